//! Reads bytes into a score, for the encodings that share ASCII.

use crate::Encoding;
use crate::detect::model::Score;

/// How far a reading got.
pub struct Read {
    pub length: usize,
    /// Whether the bytes end inside a character.
    pub is_cut: bool,
}

/// Adds the characters that start in the first `count` of `bytes`. What is malformed reads as U+FFFD.
#[inline(always)]
pub fn read(score: &mut Score, encoding: Encoding, bytes: &[u8], count: usize) -> Read {
    match encoding.byte_table() {
        Some(table) => {
            let char_of = |&byte: &u8| char::from_u32(table[usize::from(byte)].into()).unwrap_or_default();
            if encoding == const { Encoding::named("ISO-8859-8") } {
                score.add(bytes[..count].iter().rev().map(char_of));
            } else {
                score.add(bytes[..count].iter().map(char_of));
            }
            Read { length: count, is_cut: false }
        }
        None => {
            let mut chars = Chars { encoding, rest: bytes, spare: bytes.len() - count, is_cut: false };
            score.add(&mut chars);
            Read { length: bytes.len() - chars.rest.len(), is_cut: chars.is_cut }
        }
    }
}

pub fn score(encoding: Encoding, bytes: &[u8]) -> Score {
    let mut score = Score::default();
    read(&mut score, encoding, bytes, bytes.len());
    score
}

pub struct Chars<'a> {
    encoding: Encoding,
    rest: &'a [u8],
    /// No character starts in this many last bytes.
    spare: usize,
    is_cut: bool,
}

impl<'a> Chars<'a> {
    pub fn new(encoding: Encoding, bytes: &'a [u8]) -> Self {
        Self { encoding, rest: bytes, spare: 0, is_cut: false }
    }
}

impl Iterator for Chars<'_> {
    type Item = char;

    #[inline(always)]
    fn next(&mut self) -> Option<char> {
        if self.rest.len() <= self.spare {
            return None;
        }
        let (char, length) = self.encoding.first_char(self.rest);
        if char.is_none() && self.encoding.is_cut(self.rest) {
            (self.rest, self.is_cut) = (&[], true);
            return None;
        }
        self.rest = &self.rest[length..];
        Some(char.unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}
