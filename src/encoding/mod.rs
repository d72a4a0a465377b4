//! What encodings exist: their names, their tables, and how one character of each is read.

mod code_list;
mod composing;
mod encoding_set;
mod gb18030;
mod glibc;
pub(crate) mod iso2022;
mod locale;
pub(crate) mod marc8;
mod mixed;
mod multi_byte;
mod name_list;
mod names;
mod page;
mod patch;
mod properties;
mod registry;
mod runtime;
mod sets;
pub(crate) mod unicode;
mod utf7;

#[rustfmt::skip]
#[path = "tables/charsets.rs"]
mod charsets;
#[rustfmt::skip]
#[path = "tables/pages.rs"]
mod pages;

pub(crate) use code_list::{Code, CodeList, Pair};
pub(crate) use composing::Composing;
pub(crate) use encoding_set::EncodingSet;
pub(crate) use glibc::Meaning;
pub(crate) use mixed::Mixed;
pub(crate) use multi_byte::MultiByte;
pub(crate) use page::Page;
pub use runtime::Runtime;
pub(crate) use unicode::Order;
pub(crate) use utf7::Utf7;

use glibc::Charset;
use iso2022::Iso2022;
use marc8::Marc8;
use registry::REGISTRY;
use std::ffi::CStr;
use std::fmt;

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
    /// UTF-8 of each unit of UTF-16. Java's writes NUL in two bytes.
    Cesu8 {
        is_javas: bool,
    },
    Page(&'static Page),
    MultiByte(&'static MultiByte),
    /// A page in which some bytes change the meaning of the next.
    Prefixed(&'static Mixed),
    /// EBCDIC with double codes between SO and SI.
    Mixed(&'static Mixed),
    Composing(&'static Composing),
    Utf7(&'static Utf7),
    Iso2022Jp(&'static Iso2022),
    Iso2022Kr(&'static Iso2022),
    Iso2022Cn(&'static Iso2022),
    Hz,
    Marc8(&'static Marc8),
}

/// All that conversion needs to know of an encoding.
#[derive(Clone, Copy)]
pub(crate) struct Codec {
    pub form: Form,
    /// Its text is written with a BOM.
    pub has_bom: bool,
    /// A BOM may give the other byte order than the form's.
    pub heeds_bom: bool,
}

impl Codec {
    const fn new(form: Form, has_bom: bool) -> Self {
        Self { form, has_bom, heeds_bom: has_bom }
    }
}

/// What some bytes start with. Each number is a length in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Char(char, u8),
    /// A letter and its mark in one code of two bytes, as Big5-HKSCS and JIS X 0213 have.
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
        (0..self.c_aliases().count()).map(move |index| self.c_aliases().nth(index).map_or("", ascii))
    }

    pub(crate) const fn c_name(self) -> &'static CStr {
        REGISTRY[self.index()].names.first()
    }

    pub(crate) fn c_aliases(self) -> impl Iterator<Item = &'static CStr> {
        REGISTRY[self.index()].names.iter().skip(1)
    }

    /// Below `COUNT`.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn form(self) -> Form {
        self.codec().form
    }

    #[inline]
    pub(crate) const fn codec(self) -> Codec {
        REGISTRY[self.index()].codec
    }

    /// What each byte of a single-byte page reads as: U+FFFD where it is unassigned.
    pub(crate) const fn byte_table(self) -> Option<&'static [u16; 256]> {
        match self.form() {
            Form::Page(page) => Some(&page.units),
            _ => None,
        }
    }

    /// The character that non-empty `bytes` start with, and its length; `None` and the length to skip if it is
    /// malformed or cut. An encoding with state reads as before any shift.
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
    /// Reads the start of non-empty `bytes`. The forms with state, which need a decoder, read as before
    /// any shift.
    #[inline(always)]
    pub(crate) fn read(self, bytes: &[u8]) -> Step {
        match self {
            Self::Utf8 => unicode::read_utf8(bytes),
            Self::Utf16(order) => unicode::read_utf16(order, bytes),
            Self::Ucs2(order) => unicode::read_ucs2(order, bytes),
            Self::Utf32(order) => unicode::read_utf32(order, bytes),
            Self::Page(page) => Step::of(page.read(bytes[0]), 1),
            Self::MultiByte(set) => set.read(bytes),
            Self::Cesu8 { is_javas } => unicode::read_cesu8(is_javas, bytes),
            Self::Prefixed(mixed) => mixed.read_prefixed(bytes),
            Self::Mixed(Mixed { page, .. }) | Self::Composing(Composing { page, .. }) => {
                Step::of(page.read(bytes[0]), 1)
            }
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
