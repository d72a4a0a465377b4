//! What bytes hold in an encoding.

use super::length::count;
use crate::convert::Decoder;
use crate::encoding::Step;
use crate::{Converter, Encoding, Result};
use std::iter;
use std::ops::Range;

/// Checks that bytes are text in an encoding. The error is the first fault, with its place.
pub fn validate(mut bytes: &[u8], encoding: Encoding) -> Result<()> {
    if encoding == Encoding::UTF_8 && simdutf8::basic::from_utf8(bytes).is_ok() {
        return Ok(());
    }
    let (mut converter, mut buffer) = (Converter::new(encoding, Encoding::UTF_8), [0; 4096]);
    count(|| {
        let progress = converter.convert(bytes, &mut buffer);
        bytes = &bytes[progress.consumed..];
        progress
    })?;
    count(|| converter.finish(&mut buffer)).map(drop)
}

/// What some bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// A character; a BOM is U+FEFF.
    Char(char),
    /// A change of state, such as an escape sequence of ISO-2022.
    Shift,
    /// No character, or one that is cut.
    Malformed,
}

/// Cuts bytes into pieces, each with its place. Where one code holds a letter and a mark, the mark's place is empty.
pub fn inspect(bytes: &[u8], encoding: Encoding) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let (mut decoder, mut at, mut mark) = (Decoder::new(encoding), 0, None);
    iter::from_fn(move || {
        let rest = &bytes[at..];
        let (piece, length) = match mark.take() {
            Some(mark) => (Piece::Char(mark), 0),
            None if rest.is_empty() && !decoder.is_cut() => return None,
            None => match if rest.is_empty() { Step::Cut } else { decoder.read(rest) } {
                Step::Char(c, length) => (Piece::Char(c), length.into()),
                Step::Pair(letter, second) => {
                    mark = Some(second);
                    (Piece::Char(letter), 2)
                }
                Step::Shift(length) => (Piece::Shift, length.into()),
                Step::Malformed(length) => (Piece::Malformed, length.into()),
                Step::Cut => {
                    decoder = Decoder::new(encoding);
                    (Piece::Malformed, rest.len())
                }
            },
        };
        at += length;
        Some((piece, at - length..at))
    })
}
