//! One way to read the input, and the text that it gives in the encodings without state.

use crate::Encoding;
use crate::detect::model::{BIT, Score};
use crate::encoding::{Form, Step};

/// Hebrew in the order in which it is shown, from left to right.
pub const VISUAL: Encoding = Encoding::named("ISO-8859-8");
/// A reading this far behind the best is no candidate.
pub const HOPELESS: i32 = 40 * BIT;

/// What decided an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// Nothing was left to decide: the caller named the encoding, or the input is ASCII.
    Given,
    /// A byte order mark.
    Bom,
    /// A label that came with the input, as in a header.
    Label,
    /// A declaration inside the document.
    Declaration,
    /// The bytes themselves: a guess.
    Detection,
    /// The caller's fallback, because nothing else told.
    Fallback,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub encoding: Encoding,
    pub basis: Basis,
    /// Once it is ranked, how far it is behind the best.
    pub(in crate::detect) cost: i32,
}

impl Reading {
    /// Puts the best first, counts costs from it, and drops the hopeless.
    pub(super) fn rank(readings: &mut Vec<Self>) {
        readings.sort_unstable_by_key(|reading| (reading.cost, reading.encoding.index()));
        let best = readings.first().map_or(0, |best| best.cost);
        readings.retain_mut(|reading| {
            reading.cost = reading.cost.saturating_sub(best);
            reading.cost < HOPELESS
        });
    }
}

/// Adds the bytes' characters, and returns whether they end inside one. What is malformed reads as U+FFFD.
#[inline(always)]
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
        score.add(bytes.iter().rev().map(char_of));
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
            Step::Char(char, length) => (char, length),
            Step::Pair(letter, _) => (letter, 2),
            Step::Malformed(length) | Step::Shift(length) => (char::REPLACEMENT_CHARACTER, length),
            Step::Cut => return None,
        };
        self.rest = &self.rest[length.into()..];
        Some(char)
    }
}
