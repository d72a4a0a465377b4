//! What other runtimes call an encoding.

use super::{Encoding, Form, REGISTRY, ascii};
use crate::{Error, ErrorKind};
use std::ffi::CStr;
use std::str::FromStr;

/// Other software that opens encodings by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Runtime {
    /// glibc's `iconv_open`.
    Iconv,
    /// Python's `codecs`.
    Python,
    /// Java's `Charset.forName`, with the JDK's extended charsets.
    Java,
    /// ICU's `ucnv_open`.
    Icu,
    /// The Encoding Standard, as in `TextDecoder` and `<meta charset>`.
    Browser,
    /// PostgreSQL's `client_encoding`, `COPY` and `convert_from`.
    PostgreSql,
    /// Windows, where the name is a code page's number.
    Windows,
    /// MySQL's `CHARACTER SET`. Its `latin1`, `ucs2`, `utf16` and `utf32` mean something else in charwire.
    MySql,
    /// Ruby's `Encoding`, with a converter to UTF-8.
    Ruby,
}

impl Runtime {
    /// Every runtime.
    pub const ALL: &[Self] = &[
        Self::Iconv,
        Self::Python,
        Self::Java,
        Self::Icu,
        Self::Browser,
        Self::PostgreSql,
        Self::Windows,
        Self::MySql,
        Self::Ruby,
    ];

    /// Its name in small letters, which `parse` takes.
    pub fn name(self) -> &'static str {
        ["iconv", "python", "java", "icu", "browser", "postgresql", "windows", "mysql", "ruby"][self as usize]
    }
}

impl FromStr for Runtime {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|runtime| runtime.name().eq_ignore_ascii_case(name));
        found.copied().ok_or(ErrorKind::InvalidArgument.into())
    }
}

impl Encoding {
    /// The name under which a runtime reads text the same way, if it can.
    ///
    /// ```
    /// use charwire::{Encoding, Runtime};
    ///
    /// assert_eq!(Encoding::SHIFT_JIS.name_in(Runtime::Python), Some("cp932"));
    /// assert_eq!(Encoding::HZ.name_in(Runtime::Java), None);
    /// ```
    pub fn name_in(self, runtime: Runtime) -> Option<&'static str> {
        self.c_name_in(runtime).map(ascii)
    }

    /// [`name_in`](Self::name_in) for text that starts with a BOM: a name under which the runtime drops that, if it has
    /// one.
    ///
    /// ```
    /// use charwire::{Encoding, Runtime};
    ///
    /// assert_eq!(Encoding::UTF_8.name_with_bom_in(Runtime::Python), Some("utf-8-sig"));
    /// assert_eq!(Encoding::UTF_16BE.name_with_bom_in(Runtime::Java), Some("UTF-16"));
    /// ```
    pub fn name_with_bom_in(self, runtime: Runtime) -> Option<&'static str> {
        use Runtime::{Iconv, Icu, Java, Python, Ruby};
        match (self.form(), runtime) {
            (Form::Utf8, Python) => Some("utf-8-sig"),
            (Form::Utf16(_) | Form::Ucs2(_), Python) => Some("utf-16"),
            (Form::Utf32(_), Python) => Some("utf-32"),
            (Form::Utf16(_) | Form::Ucs2(_), Iconv | Java | Icu | Ruby) => Some("UTF-16"),
            (Form::Utf32(_), Iconv | Java | Icu | Ruby) => Some("UTF-32"),
            _ => self.name_in(runtime),
        }
    }

    /// The name under which glibc's iconv reads text the same way, if it can.
    pub fn iconv_name(self) -> Option<&'static str> {
        self.name_in(Runtime::Iconv)
    }

    pub(crate) fn c_name_in(self, runtime: Runtime) -> Option<&'static CStr> {
        REGISTRY[self.index()].elsewhere.iter().nth(runtime as usize).filter(|&name| name != c"-")
    }
}
