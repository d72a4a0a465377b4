//! Which languages are measured in which encodings, and how their text is cut.

use crate::corpus::{Sample, Sentences};
use crate::ffi::Converter;
use crate::ffi::charwire::Conversion;
use std::collections::HashMap;
use std::ffi::CStr;

/// Encodings, each with the languages that were written in it.
pub type Set = &'static [(&'static CStr, &'static str)];

pub const COMMON: Set = &[
    (c"windows-1250", "cs hr hu pl ro sk sl"),
    (c"windows-1251", "be bg mk ru sr uk"),
    (c"windows-1252", "af ca da de en es et eu fi fr ga is it nb nl pt sq sv"),
    (c"windows-1253", "el"),
    (c"windows-1254", "tr"),
    (c"windows-1255", "he"),
    (c"windows-1256", "ar fa"),
    (c"windows-1257", "et lt lv"),
    (c"windows-1258", "vi"),
    (c"windows-874", "th"),
    (c"ISO-8859-2", "cs hr hu pl ro sk sl"),
    (c"ISO-8859-5", "bg ru"),
    (c"ISO-8859-6", "ar"),
    (c"ISO-8859-7", "el"),
    (c"KOI8-R", "ru"),
    (c"KOI8-U", "uk"),
    (c"IBM866", "ru"),
    (c"Shift_JIS", "ja"),
    (c"EUC-JP", "ja"),
    (c"CP949", "ko"),
    (c"GB18030", "zh-Hans zh-Hant"),
    (c"Big5", "zh-Hant"),
];

pub const RARE: Set = &[
    (c"ISO-8859-3", "eo"),
    (c"ISO-8859-4", "lt lv"),
    (c"ISO-8859-13", "lt lv"),
    (c"ISO-8859-15", "et fi fr"),
    (c"IBM437", "de sv"),
    (c"CP720", "ar"),
    (c"CP737", "el"),
    (c"IBM775", "lt"),
    (c"IBM850", "de es fr pt"),
    (c"IBM852", "cs hu pl"),
    (c"IBM855", "ru"),
    (c"IBM857", "tr"),
    (c"IBM862", "he"),
    (c"macintosh", "de es fr"),
    (c"x-mac-ce", "cs pl"),
    (c"x-mac-cyrillic", "ru uk"),
    (c"IBM037", "en"),
    (c"IBM500", "de"),
    (c"KZ-1048", "kk"),
    (c"Johab", "ko"),
    (c"EUC-TW", "zh-Hant"),
];

pub const EBCDIC: Set = &[
    (c"IBM273", "de"),
    (c"IBM277", "da nb"),
    (c"IBM278", "fi sv"),
    (c"IBM280", "it"),
    (c"IBM284", "ca es"),
    (c"IBM297", "fr"),
    (c"IBM870", "cs hr pl"),
    (c"IBM871", "is"),
    (c"IBM875", "el"),
    (c"IBM1025", "bg ru"),
    (c"IBM1026", "tr"),
];

/// Languages in an encoding that was not their usual one, or that few detectors know.
pub const UNUSUAL: Set = &[
    (c"windows-1256", "fr ur"),
    (c"windows-1257", "de pl"),
    (c"ISO-8859-3", "tr"),
    (c"ISO-8859-10", "is"),
    (c"ISO-8859-13", "pl"),
    (c"ISO-8859-14", "cy"),
    (c"ISO-8859-16", "hr pl sl"),
    (c"IBM860", "pt"),
    (c"IBM865", "da"),
    (c"IBM866", "be bg"),
    (c"IBM869", "el"),
    (c"CP1125", "uk"),
    (c"MIK", "bg"),
    (c"PTCP154", "kk"),
    (c"x-mac-turkish", "tr"),
    (c"hp-roman8", "fr"),
    (c"VISCII", "vi"),
    (c"Georgian-PS", "ka"),
    (c"IBM037", "es"),
    (c"Shift_JIS", "ru"),
    (c"GB18030", "ja"),
];

pub const UNICODE: Set = &[
    (c"UTF-8", "ar de en hi ja ru zh-Hans"),
    (c"UTF-16LE", "ar de en hi ja ko ru th zh-Hans"),
    (c"UTF-16BE", "en ja ru zh-Hant"),
    (c"UTF-32LE", "en ja"),
    (c"UTF-32BE", "ru zh-Hans"),
    (c"ISO-2022-JP", "ja"),
    (c"ISO-2022-KR", "ko"),
    (c"ISO-2022-CN", "zh-Hans"),
    (c"HZ-GB-2312", "zh-Hans"),
];

/// One language in one encoding.
pub struct Prose {
    pub language: String,
    pub encoding: &'static CStr,
    /// The sentences that the encoding can hold, one a line.
    pub text: String,
}

impl Prose {
    pub fn all(sentences: &Sentences, set: Set) -> Vec<Self> {
        let pairs = set.iter().flat_map(|&(encoding, tags)| tags.split(' ').map(move |tag| (tag, encoding)));
        pairs.map(|(tag, encoding)| Self::new(sentences, tag, encoding)).collect()
    }

    pub fn new(sentences: &Sentences, language: &str, encoding: &'static CStr) -> Self {
        let mut encoder = Conversion::open(c"UTF-8", encoding);
        let mut spellings = HashMap::new();
        let mut spell = |c: char| {
            let mut choices = [Some(String::from(c)), stand_in(c).map(String::from)].into_iter().flatten();
            spellings.entry(c).or_insert_with(|| choices.find(|it| encoder.output(it.as_bytes()).is_some())).clone()
        };
        let lines: Vec<String> =
            sentences[language].iter().filter_map(|line| line.chars().map(&mut spell).collect()).collect();
        Self { language: language.to_owned(), encoding, text: lines.join("\n") }
    }

    /// Pieces of at most `length` bytes, from a word's start to a character's end, in a random but fixed order.
    pub fn pieces(&self, length: usize) -> impl Iterator<Item = Piece> {
        let chars: Vec<char> = self.text.chars().collect();
        let last = chars.len().saturating_sub(length);
        let mut starts: Vec<usize> = (1..=last).filter(|&at| " \n，、。".contains(chars[at - 1])).collect();
        fastrand::Rng::with_seed(length as u64).shuffle(&mut starts);
        let counts: Vec<usize> = (1..=length).collect();
        let mut encoder = Conversion::open(c"UTF-8", self.encoding);
        starts.into_iter().map(move |start| {
            let mut piece = |count: usize| {
                let text = String::from_iter(&chars[start..start + count]);
                let bytes = encoder.output(text.as_bytes()).expect("the encoding holds the text");
                Piece { is_ascii: text.is_ascii() && bytes.ends_with(text.as_bytes()), bytes }
            };
            let count = counts.partition_point(|&count| piece(count).bytes.len() <= length);
            piece(count)
        })
    }

    /// Up to `count` pieces that hold something to detect.
    pub fn snippets(&self, length: usize, count: usize) -> impl Iterator<Item = Sample> {
        let pieces = self.pieces(length).filter(|piece| !piece.is_ascii);
        pieces.take(count).map(|piece| Sample { bytes: piece.bytes, encoding: self.encoding })
    }
}

pub struct Piece {
    pub bytes: Vec<u8>,
    is_ascii: bool,
}

/// What people type where their encoding lacks the character.
fn stand_in(c: char) -> Option<&'static str> {
    Some(match c {
        '‘' | '’' | '‚' => "'",
        '“' | '”' | '„' | '«' | '»' => "\"",
        '–' | '—' | '‑' => "-",
        '…' => "...",
        '\u{a0}' | '\u{200c}' => " ",
        'ș' => "ş",
        'ț' => "ţ",
        'Ș' => "Ş",
        'Ț' => "Ţ",
        'ی' => "ي",
        'ک' => "ك",
        _ => return None,
    })
}
