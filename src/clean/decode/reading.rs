//! The characters that a writer meant, each with the place in the input where it ends.

use super::writer::Source;
use crate::clean::escapes::Escapes;
use crate::clean::tuning;
use crate::encoding::Step;
use crate::simd::ByteSet;
use crate::{Encoding, Result};

/// The penalty of what a writer cannot have written.
pub const IMPOSSIBLE: i32 = 1 << 14;
pub const LOST: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy)]
pub struct Char {
    pub char: char,
    pub end: u32,
    /// The cost of the mishaps that it supposes.
    pub penalty: i32,
    /// Whether the last repair made it.
    pub is_repaired: bool,
}

/// The characters of bytes in an encoding without state, with U+FFFD for what is none.
pub fn chars(mut bytes: &[u8], encoding: Encoding) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let (char, length) = encoding.first_char(Some(bytes).filter(|rest| !rest.is_empty())?);
        bytes = &bytes[length..];
        Some(char.unwrap_or(LOST))
    })
}

/// Reads bytes in their source encoding. `leads` are the first bytes of the UTF-8 that the stream has.
pub fn decode(bytes: &[u8], source: Source, escapes: Escapes, leads: ByteSet, chars: &mut Vec<Char>) -> Result<()> {
    chars.clear();
    chars.try_reserve(bytes.len())?;
    let (mut at, is_compatible) = (0, source.encoding.is_ascii_compatible());
    while let rest @ &[first, ..] = &bytes[at..] {
        let (char, length, penalty) = match escapes.read(rest) {
            Some((char, length)) => (char, length, 0),
            None if first.is_ascii() && is_compatible => (first.into(), 1, 0),
            None => match source.read(rest) {
                Step::Char(char, length) => (char, length.into(), 0),
                Step::Pair(letter, _) => (letter, 2, 0),
                Step::Cut => (LOST, rest.len(), fault(source.encoding, rest, rest.len(), leads)),
                Step::Malformed(length) | Step::Shift(length) => {
                    (LOST, length.max(1).into(), fault(source.encoding, rest, length.max(1).into(), leads))
                }
            },
        };
        at += length;
        chars.push(Char { char, end: at as u32, penalty, is_repaired: false });
    }
    Ok(())
}

/// The cost of the `length` bytes that `rest` starts with, which are no character. A limit on bytes may have cut one.
fn fault(encoding: Encoding, rest: &[u8], length: usize, leads: ByteSet) -> i32 {
    let ends_word = rest.get(length).is_none_or(|next| next.is_ascii() && !next.is_ascii_alphanumeric());
    match ends_word && encoding.form().read(&rest[..length]) == Step::Cut {
        true if encoding == Encoding::UTF_8 && leads.has(rest[0]) => tuning::LOST_CHARACTER,
        true => tuning::LOST_CHARACTER + tuning::UNSEEN_LEAD / length as i32,
        false => tuning::MALFORMED,
    }
}
