//! Encodings and their names.

use super::boundary::{c_str, catch, constant, static_str};
use crate::{Encoding, ErrorKind, Result, Runtime};
use std::ffi::{CStr, c_char};

/// An argument that names an encoding.
///
/// # Safety
/// `name` is NULL or NUL-terminated.
pub(super) unsafe fn encoding(name: *const c_char) -> Result<Encoding> {
    if name.is_null() {
        return Err(ErrorKind::InvalidArgument.into());
    }
    let found = Encoding::for_bytes(unsafe { CStr::from_ptr(name) }.to_bytes());
    found.ok_or(ErrorKind::UnknownEncoding.into())
}

/// The body of a function from one string to a static one.
unsafe fn look_up(text: *const c_char, find: impl FnOnce(&str) -> Option<&'static CStr>) -> *const c_char {
    static_str(catch(|| find(unsafe { c_str(text) }.ok()?)).flatten())
}

/// The canonical name of each supported encoding, for an index from 0 up; NULL past the last. A later release may
/// number them differently.
#[unsafe(no_mangle)]
pub extern "C" fn charwire_encoding_at(index: usize) -> *const c_char {
    static_str(Encoding::all().nth(index).map(Encoding::c_name))
}

/// Each other name of an encoding, for an index from 0 up; NULL past the last, or if the encoding is unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_encoding_alias(name: *const c_char, index: usize) -> *const c_char {
    unsafe { look_up(name, |name| Encoding::for_name(name)?.c_aliases().nth(index)) }
}

/// The canonical name for any name of an encoding, or NULL if it is unknown. Case, '-', '_' and spaces do not count.
///
/// A name is exact: ISO-8859-1 has C1 controls and US-ASCII refuses high bytes. A CJK name also reads its
/// extensions: GB2312 and GBK read as GB18030, EUC-KR as CP949 and Big5 as Big5-HKSCS, but each writes only its own set.
/// Shift_JIS is code page 932.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_encoding_for_name(name: *const c_char) -> *const c_char {
    unsafe { look_up(name, |name| Encoding::for_name(name).map(Encoding::c_name)) }
}

/// The name of the encoding that a label from the wire means on the web, or NULL: "iso-8859-1" gives "windows-1252".
/// A label that the web lacks or blocks means what the name means, except that UTF-7, which can hide markup, gives NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_encoding_for_label(label: *const c_char) -> *const c_char {
    unsafe { look_up(label, |label| Encoding::for_label(label).map(Encoding::c_name)) }
}

/// The name of the usual legacy encoding of a locale or language tag, or NULL if it has none: "ko" and "ko_KR.UTF-8"
/// give "EUC-KR".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_encoding_for_locale(locale: *const c_char) -> *const c_char {
    unsafe { look_up(locale, |locale| Encoding::for_locale(locale).map(Encoding::c_name)) }
}

/// The name under which glibc's iconv reads an encoding the same way ("CP932" for Shift_JIS), or NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_encoding_iconv_name(name: *const c_char) -> *const c_char {
    unsafe { look_up(name, |name| Encoding::for_name(name)?.c_name_in(Runtime::Iconv)) }
}

/// glibc's iconv_open.
pub const CHARWIRE_RUNTIME_ICONV: i32 = 0;
/// Python's codecs.
pub const CHARWIRE_RUNTIME_PYTHON: i32 = 1;
/// Java's Charset.forName, with the JDK's extended charsets.
pub const CHARWIRE_RUNTIME_JAVA: i32 = 2;
/// ICU's ucnv_open.
pub const CHARWIRE_RUNTIME_ICU: i32 = 3;
/// The Encoding Standard, as in TextDecoder and a page's charset.
pub const CHARWIRE_RUNTIME_BROWSER: i32 = 4;
/// PostgreSQL's client_encoding, COPY and convert_from.
pub const CHARWIRE_RUNTIME_POSTGRESQL: i32 = 5;
/// Windows, where the name is a code page's number.
pub const CHARWIRE_RUNTIME_WINDOWS: i32 = 6;
/// MySQL's CHARACTER SET. Since 1.2.
pub const CHARWIRE_RUNTIME_MYSQL: i32 = 7;
/// Ruby's Encoding. Since 1.2.
pub const CHARWIRE_RUNTIME_RUBY: i32 = 8;

/// The name under which a `CHARWIRE_RUNTIME_*` reads an encoding the same way: for Shift_JIS, "cp932" in Python and
/// "windows-31j" in Java. NULL if there is none, or the name or the runtime is unknown. Every answer opens in charwire,
/// though MySQL's latin1, ucs2, utf16 and utf32 mean something else there. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_encoding_name_in(name: *const c_char, runtime: i32) -> *const c_char {
    let known = [
        (CHARWIRE_RUNTIME_ICONV, Runtime::Iconv),
        (CHARWIRE_RUNTIME_PYTHON, Runtime::Python),
        (CHARWIRE_RUNTIME_JAVA, Runtime::Java),
        (CHARWIRE_RUNTIME_ICU, Runtime::Icu),
        (CHARWIRE_RUNTIME_BROWSER, Runtime::Browser),
        (CHARWIRE_RUNTIME_POSTGRESQL, Runtime::PostgreSql),
        (CHARWIRE_RUNTIME_WINDOWS, Runtime::Windows),
        (CHARWIRE_RUNTIME_MYSQL, Runtime::MySql),
        (CHARWIRE_RUNTIME_RUBY, Runtime::Ruby),
    ];
    unsafe { look_up(name, |name| Encoding::for_name(name)?.c_name_in(constant(runtime, known).ok()?)) }
}
