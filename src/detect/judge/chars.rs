//! The text that bytes give in an encoding without state.

use crate::Encoding;
use crate::detect::model::Score;
use crate::encoding::{Form, Step};

/// Hebrew in the order in which it is shown, from left to right.
pub const VISUAL: Encoding = Encoding::named("ISO-8859-8");

/// Whether the encoding reads ASCII text as that. A few have a letter in place of a control or a sign.
#[inline(always)]
pub fn shares_ascii(encoding: Encoding) -> bool {
    !encoding.has_state() && !encoding.moves_ascii_letters()
}

/// Adds the bytes' characters, and returns whether they end inside one. What is malformed reads as U+FFFD.
#[inline(never)]
pub fn read(score: &mut Score, encoding: Encoding, bytes: &[u8]) -> bool {
    let Some(table) = encoding.byte_table() else {
        let mut chars = Chars::new(encoding, bytes);
        score.add(std::iter::from_fn(
            #[inline(always)]
            || chars.next(),
        ));
        return !chars.rest.is_empty();
    };
    let char_of = |&byte: &u8| char::from_u32(table[usize::from(byte)].into()).unwrap_or_default();
    if encoding == VISUAL {
        score.add_any(&mut bytes.iter().rev().map(char_of));
    } else {
        score.add(bytes.iter().map(char_of));
    }
    false
}

pub fn score(encoding: Encoding, bytes: &[u8]) -> Score {
    let mut score = Score::default();
    read(&mut score, encoding, bytes);
    score
}

/// Stops before a character that is cut off.
pub struct Chars<'a> {
    form: Form,
    rest: &'a [u8],
}

impl<'a> Chars<'a> {
    pub fn new(encoding: Encoding, bytes: &'a [u8]) -> Self {
        Self { form: encoding.form(), rest: bytes }
    }
}

impl Iterator for Chars<'_> {
    type Item = char;

    #[inline(always)]
    fn next(&mut self) -> Option<char> {
        self.rest.first()?;
        let (char, length) = match self.form.read(self.rest) {
            // One that was written so is no fault of this reading.
            Step::Char(char::REPLACEMENT_CHARACTER, length) => ('?', length),
            Step::Char(char, length) => (char, length),
            Step::Pair(letter, _) => (letter, 2),
            Step::Malformed(length) | Step::Shift(length) => (char::REPLACEMENT_CHARACTER, length),
            Step::Cut => return None,
        };
        self.rest = &self.rest[length.into()..];
        Some(char)
    }
}

/// Whether two encodings give the same characters for these bytes.
pub fn read_alike(one: Encoding, other: Encoding, bytes: &[u8]) -> bool {
    Chars::new(one, bytes).eq(Chars::new(other, bytes))
}
