//! What encodings exist: their names, their tables, and how one character of each is read.

mod locale;
mod multi_byte;
mod names;
mod page;
mod properties;
mod rare;
mod registry;
#[allow(dead_code)]
mod set;
pub(crate) mod unicode;

#[rustfmt::skip]
#[path = "tables/pages.rs"]
mod pages;

pub(crate) use multi_byte::MultiByte;
pub(crate) use page::Page;
pub(crate) use set::EncodingSet;
pub(crate) use unicode::Order;

use registry::REGISTRY;
use std::ffi::CStr;
use std::fmt;

pub(crate) mod sets {
    pub(crate) use super::multi_byte::{BIG5_HKSCS, EUC_JP, EUC_KR, EUC_TW, GB2312, HKSCS_PAIRS};
}

/// A character encoding. `Display` gives its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(u8);

/// How an encoding turns bytes into characters.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Utf8,
    Utf16(Order),
    Ucs2(Order),
    Utf32(Order),
    Page(&'static Page),
    MultiByte(&'static MultiByte),
    Utf7,
    Iso2022Jp,
    Iso2022Kr,
    Iso2022Cn,
    Hz,
}

/// What some bytes start with. Each number is a length in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Char(char, u8),
    /// A letter and its mark in one code of two bytes, which only Big5-HKSCS has.
    Pair(char, char),
    /// A change of state with no text.
    Shift(u8),
    Malformed(u8),
    /// More bytes are needed to tell.
    Cut,
}

impl Step {
    #[inline]
    pub(crate) fn of(c: Option<char>, length: u8) -> Self {
        c.map_or(Self::Malformed(length), |c| Self::Char(c, length))
    }
}

macro_rules! constants {
    ($($constant:ident $name:literal)*) => {
        $(#[doc = concat!($name, ".")] pub const $constant: Self = Self::named($name);)*
    };
}

impl Encoding {
    constants! {
        UTF_8 "UTF-8" UTF_7 "UTF-7" US_ASCII "US-ASCII" WINDOWS_1252 "windows-1252" ISO_8859_1 "ISO-8859-1"
        UTF_16 "UTF-16" UTF_16LE "UTF-16LE" UTF_16BE "UTF-16BE" UCS_2 "UCS-2" UCS_2LE "UCS-2LE" UCS_2BE "UCS-2BE"
        UTF_32 "UTF-32" UTF_32LE "UTF-32LE" UTF_32BE "UTF-32BE" UCS_4 "UCS-4" UCS_4LE "UCS-4LE" UCS_4BE "UCS-4BE"
        SHIFT_JIS "Shift_JIS" EUC_JP "EUC-JP" ISO_2022_JP "ISO-2022-JP"
        GB2312 "GB2312" GBK "GBK" GB18030 "GB18030" HZ "HZ-GB-2312" ISO_2022_CN "ISO-2022-CN"
        BIG5 "Big5" BIG5_HKSCS "Big5-HKSCS" EUC_KR "EUC-KR" CP949 "CP949" ISO_2022_KR "ISO-2022-KR"
    }

    pub(crate) const COUNT: usize = REGISTRY.len();

    /// Every encoding.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        const { assert!(Self::COUNT <= u8::MAX as usize) };
        (0..Self::COUNT as u8).map(Self)
    }

    /// The canonical name: IANA's, where it has one.
    pub fn name(self) -> &'static str {
        ascii(self.c_name())
    }

    /// The other names that `for_name` knows, leaving out mere changes of case and punctuation.
    pub fn aliases(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.c_aliases().iter().map(|alias| ascii(alias))
    }

    /// The name under which glibc's iconv reads text the same way, if it can.
    pub fn iconv_name(self) -> Option<&'static str> {
        self.c_iconv_name().map(ascii)
    }

    pub(crate) const fn c_name(self) -> &'static CStr {
        REGISTRY[self.index()].names[0]
    }

    pub(crate) fn c_aliases(self) -> &'static [&'static CStr] {
        &REGISTRY[self.index()].names[1..]
    }

    pub(crate) fn c_iconv_name(self) -> Option<&'static CStr> {
        Some(REGISTRY[self.index()].iconv).filter(|name| !name.is_empty())
    }

    /// Below `COUNT`.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn form(self) -> Form {
        REGISTRY[self.index()].form
    }

    /// What each byte of a single-byte page reads as: U+FFFD where it is unassigned.
    pub(crate) const fn byte_table(self) -> Option<&'static [u16; 256]> {
        match self.form() {
            Form::Page(page) => Some(&page.units),
            _ => None,
        }
    }

    /// The character that non-empty `bytes` start with, and its length; `None` and the length to skip if it is
    /// malformed or cut. An encoding with state reads as ASCII.
    #[inline]
    pub(crate) fn first_char(self, bytes: &[u8]) -> (Option<char>, usize) {
        match self.form().read(bytes) {
            Step::Char(c, length) => (Some(c), length.into()),
            Step::Pair(letter, _) => (Some(letter), 2),
            Step::Shift(length) | Step::Malformed(length) => (None, length.into()),
            Step::Cut => (None, bytes.len()),
        }
    }
}

impl Form {
    /// Reads the start of non-empty `bytes`. The forms with state, which need a decoder, read as ASCII.
    #[inline(always)]
    pub(crate) fn read(self, bytes: &[u8]) -> Step {
        match self {
            Self::Utf8 => unicode::read_utf8(bytes),
            Self::Utf16(order) => unicode::read_utf16(order, bytes),
            Self::Ucs2(order) => unicode::read_ucs2(order, bytes),
            Self::Utf32(order) => unicode::read_utf32(order, bytes),
            Self::Page(page) => Step::of(page.read(bytes[0]), 1),
            Self::MultiByte(set) => set.read(bytes),
            _ => Step::of(pages::US_ASCII.read(bytes[0]), 1),
        }
    }
}

fn ascii(name: &'static CStr) -> &'static str {
    name.to_str().unwrap_or_default()
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
