//! From a name or a label to an encoding.

use super::name_list::{Key, NameIndex};
use super::{Encoding, Form, REGISTRY};
use crate::{Error, ErrorKind};
use std::str::FromStr;

static INDEX: NameIndex<4096> = {
    let (mut index, mut number) = (NameIndex::EMPTY, 0);
    while number < REGISTRY.len() {
        index.add(number, REGISTRY[number].names);
        number += 1;
    }
    index
};

impl Encoding {
    /// The encoding that a programmer means by `name`, without regard to case, `-`, `_` and spaces.
    pub fn for_name(name: &str) -> Option<Self> {
        Self::for_bytes(name.as_bytes())
    }

    #[inline]
    pub(crate) fn for_bytes(name: &[u8]) -> Option<Self> {
        // Nearly every converter has it on one side.
        if name == b"UTF-8" { Some(Self::UTF_8) } else { Self::for_key(Key::new(name)) }
    }

    pub(super) fn for_key(key: Key) -> Option<Self> {
        INDEX.find(key, |number| REGISTRY[number].names).map(|number| Self(number as u8))
    }

    /// The encoding that a label from the wire means on the web: `iso-8859-1` is windows-1252. A label that the web
    /// lacks or blocks means what the name means, but never UTF-7, which can hide markup.
    pub fn for_label(label: &str) -> Option<Self> {
        const LATIN_5: Encoding = Encoding::named("ISO-8859-9");
        const THAI: Encoding = Encoding::named("ISO-8859-11");
        const TIS_620: Encoding = Encoding::named("TIS-620");
        const UTF_8_SIG: Encoding = Encoding::named("UTF-8-SIG");
        const IANA_UCS_2: Encoding = Encoding::named("ISO-10646-UCS-2");
        let label = label.trim_ascii();
        Some(match Self::for_name(label)? {
            encoding if matches!(encoding.form(), Form::Utf7(_)) => return None,
            UTF_8_SIG => Self::UTF_8,
            Self::US_ASCII | Self::ISO_8859_1 => Self::WINDOWS_1252,
            LATIN_5 => const { Self::named("windows-1254") },
            THAI | TIS_620 => const { Self::named("windows-874") },
            Self::GB2312 => Self::GBK,
            Self::BIG5_HKSCS => Self::BIG5,
            Self::CP949 if label.eq_ignore_ascii_case("windows-949") => Self::EUC_KR,
            Self::UTF_16 | Self::UCS_2 | IANA_UCS_2 => Self::UTF_16LE,
            other => other,
        })
    }

    /// The encoding with this canonical name. In a constant, any other name fails to compile.
    pub(crate) const fn named(name: &str) -> Self {
        let mut encoding = Self(0);
        while !REGISTRY[encoding.index()].names.start_with(name) {
            encoding.0 += 1;
        }
        encoding
    }
}

impl FromStr for Encoding {
    type Err = Error;

    /// As `for_name`.
    fn from_str(name: &str) -> Result<Self, Error> {
        Self::for_name(name).ok_or(ErrorKind::UnknownEncoding.into())
    }
}
