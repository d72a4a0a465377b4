//! What the model's tables mean. The trainer in tools/ compiles this file too, so the two cannot drift apart.
//!
//! A cost is a negative log probability in eighths of a bit.
//!
//! - `glyphs.bin`: a `u16` page number for each `PAGE` code points, then the pages, of one `Glyph` a code point.
//! - `ngrams.bin`: for each script a `u32` offset and a `u32` slot count, then the scripts' double-array tries. A trie
//!   has each slot's last letter (`u16`) and the slot that its children count from (`u16`); then, apart so that the
//!   search stays in the cache, each slot's cost in each language of the script. Slot `n` is letter `n` alone.
//! - `sieve.bin`: for each context and high byte, `SIEVE_LANES` costs, in the order of `LEGACY`.
//! - `twins.bin`: for each lane and high byte, a `u64` of the lanes that read the byte as the same character.
//!
//! Numbers are little-endian.

use std::ffi::CStr;
use std::ops::Range;

pub const BIT: i32 = 8;

/// BCP 47 tags, grouped by script so that a script's languages are adjacent vector lanes.
#[rustfmt::skip]
pub const LANGUAGES: [&CStr; 54] = [
    c"en", c"af", c"ca", c"cs", c"cy", c"da", c"de", c"eo", c"es", c"et", c"eu", c"fi", c"fr", c"ga", c"hr", c"hu",
    c"id", c"is", c"it", c"lt", c"lv", c"mt", c"nb", c"nl", c"pl", c"pt", c"ro", c"sk", c"sl", c"sq", c"sv", c"tr",
    c"vi",
    c"ru", c"be", c"bg", c"kk", c"mk", c"sr", c"uk",
    c"ar", c"fa", c"ur",
    c"zh-Hans", c"zh-Hant", c"ja", c"ko",
    c"el", c"he", c"th", c"ka", c"hi", c"bn", c"ta",
];

/// An alphabet with an n-gram table of its own. A word is a run of letters of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Latin,
    Cyrillic,
    Arabic,
    Cjk,
    HalfWidthKana,
    Greek,
    Hebrew,
    Thai,
    Georgian,
    Devanagari,
    Bengali,
    Tamil,
    /// Written by none of `LANGUAGES`.
    Other,
}

impl Script {
    pub const ALL: [Self; 13] = {
        use Script::*;
        [Latin, Cyrillic, Arabic, Cjk, HalfWidthKana, Greek, Hebrew, Thai, Georgian, Devanagari, Bengali, Tamil, Other]
    };

    /// Its part of `LANGUAGES`.
    pub const fn languages(self) -> Range<usize> {
        match self {
            Self::Latin => 0..33,
            Self::Cyrillic => 33..40,
            Self::Arabic => 40..43,
            Self::Cjk => 43..47,
            Self::HalfWidthKana => 45..46,
            Self::Greek => 47..48,
            Self::Hebrew => 48..49,
            Self::Thai => 49..50,
            Self::Georgian => 50..51,
            Self::Devanagari => 51..52,
            Self::Bengali => 52..53,
            Self::Tamil => 53..54,
            // A lane that no language reads.
            Self::Other => 54..55,
        }
    }
}

/// How a character behaves beside others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Lower,
    Upper,
    Uncased,
    Digit,
    /// ASCII's spaces and punctuation, which every reading shares.
    Plain,
    /// At home inside a word: apostrophes, dashes, soft hyphens, no-break spaces.
    Joiner,
    /// At either end of a word.
    Quote,
    /// Before a word: ¿ ¡ „
    Prefix,
    /// After a word: … ™ ® and the punctuation of other scripts.
    Suffix,
    /// Beside a number: currencies, degrees, fractions.
    Measure,
    Symbol,
    /// Box drawing and blocks, which come in runs.
    Drawing,
    /// Controls, private use, unassigned code points and U+FFFD.
    Junk,
}

pub const PAGE: usize = 128;

/// The letter that stands before and after each word.
pub const BOUNDARY: u16 = 0;
/// Costs are read a whole vector at a time, so this many spare bytes follow the last node.
pub const MAX_LANES: usize = 48;

/// A character as the model sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// A letter's number in its script, the same for both cases.
    pub letter: u16,
    /// The `Class` in the low four bits, and a letter's `Script` in the high four.
    pub kind: u8,
    /// A symbol's whole cost, or what a letter costs beyond its n-gram.
    pub cost: u8,
}

pub const SIEVE_LANES: usize = 48;

/// Calls `visit`, until it answers no, with the sieve's row for each high byte: its value, what stands on either side,
/// and whether it would be the second byte of a pair. Runs of one byte or pair are decoration, and are left out.
#[inline(always)]
pub fn sieve_rows(bytes: &[u8], mut visit: impl FnMut(usize) -> bool) {
    const HIGH: usize = 2;
    const SIDES: [u8; 256] = {
        let (mut sides, mut byte) = ([HIGH as u8; 256], 0u8);
        while byte.is_ascii() {
            sides[byte as usize] = byte.is_ascii_alphabetic() as u8;
            byte += 1;
        }
        sides
    };
    let side = |byte: u8| usize::from(SIDES[usize::from(byte)]);
    let (mut ended_pair, mut recent) = (false, 0u32);
    for (chunk, start) in bytes.chunks(64).zip((0..).step_by(64)) {
        let mut high = high_bits(chunk);
        while high != 0 {
            let at = start + high.trailing_zeros() as usize;
            high &= high - 1;
            let side_at = |at: usize| bytes.get(at).map_or(0, |&byte| side(byte));
            let before = side_at(at.wrapping_sub(1));
            let before = before + usize::from((before == HIGH) & ended_pair);
            ended_pair = before == HIGH;
            recent = recent << 8 | u32::from(bytes[at]);
            let repeats = (before >= HIGH) & (recent >> 16 == recent & 0xFFFF);
            if !repeats && !visit((before * 3 + side_at(at + 1)) * 128 + usize::from(bytes[at] & 0x7F)) {
                return;
            }
        }
    }
}

/// The top bits of up to 64 bytes.
#[inline(always)]
fn high_bits(bytes: &[u8]) -> u64 {
    let (eights, rest) = bytes.as_chunks();
    let last = rest.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte >> 7));
    let gather = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight) & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56
    };
    eights.iter().rev().fold(last, |bits, eight| bits << 8 | gather(eight))
}

const WESTERN: &str = "en af ca cy da de es et eu fi fr ga id is it nb nl pt sq sv";
const CENTRAL: &str = "cs hr hu pl ro sk sl";

/// The ASCII-compatible legacy encodings that are guessed unasked, the most used first. Each has the cost of meeting
/// it, in bits, and the languages that were written in it.
pub const LEGACY: [(&str, i32, &str); 47] = [
    ("windows-1252", 0, WESTERN),
    ("ISO-8859-1", 4, WESTERN),
    ("windows-1251", 1, "ru be bg mk sr uk"),
    ("Shift_JIS", 1, "ja"),
    ("EUC-JP", 2, "ja"),
    ("GB18030", 1, "zh-Hans zh-Hant"),
    ("EUC-KR", 1, "ko"),
    ("Big5", 1, "zh-Hant"),
    ("windows-1250", 1, CENTRAL),
    ("ISO-8859-2", 2, CENTRAL),
    ("windows-1256", 1, "ar fa ur"),
    ("windows-1254", 1, "tr"),
    ("ISO-8859-9", 4, "tr"),
    ("windows-874", 1, "th"),
    ("windows-1253", 1, "el"),
    ("ISO-8859-7", 2, "el"),
    ("windows-1255", 1, "he"),
    ("windows-1257", 1, "et lt lv"),
    ("windows-1258", 1, "vi"),
    ("ISO-8859-15", 4, WESTERN),
    ("KOI8-R", 3, "ru bg"),
    ("KOI8-U", 3, "uk ru be"),
    ("ISO-8859-5", 4, "ru be bg mk sr uk"),
    ("IBM866", 3, "ru be bg uk"),
    ("ISO-8859-6", 3, "ar"),
    ("ISO-8859-8-I", 4, "he"),
    ("ISO-8859-8", 5, "he"),
    ("macintosh", 5, WESTERN),
    ("IBM437", 5, "en de es fi fr it nl sv"),
    ("IBM850", 5, WESTERN),
    ("IBM00858", 8, WESTERN),
    ("IBM852", 5, CENTRAL),
    ("ISO-8859-13", 4, "et lt lv"),
    ("ISO-8859-4", 4, "et lt lv"),
    ("ISO-8859-3", 2, "eo mt"),
    ("ISO-8859-16", 6, "ro"),
    ("x-mac-cyrillic", 6, "ru be bg mk sr uk"),
    ("x-mac-ce", 6, "cs hu pl sk"),
    ("IBM855", 6, "ru bg mk sr"),
    ("IBM857", 5, "tr"),
    ("IBM775", 5, "et lt lv"),
    ("CP737", 5, "el"),
    ("IBM862", 5, "he"),
    ("CP720", 5, "ar"),
    ("KZ-1048", 3, "kk"),
    ("Johab", 6, "ko"),
    ("EUC-TW", 6, "zh-Hant"),
];
