//! What bytes hold in an encoding.

use super::length::count;
use crate::convert::Decoder;
use crate::encoding::Step;
use crate::{Converter, Encoding, Result};
use std::ops::Range;
use std::{fmt, iter};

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
    let (mut inspector, mut at) = (Inspector::new(encoding), 0);
    iter::from_fn(move || {
        let (piece, length) = inspector.next(&bytes[at..], true)?;
        at += length;
        Some((piece, at - length..at))
    })
}

/// [`inspect`], for a stream.
#[derive(Clone)]
pub struct Inspector {
    encoding: Encoding,
    decoder: Decoder,
    mark: Option<char>,
}

impl Inspector {
    /// At the start of a stream.
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, decoder: Decoder::new(encoding), mark: None }
    }

    /// The piece that the `rest` of the stream starts with, and its length. `None` if that takes more bytes, or if
    /// `rest` `is_last` and has no more pieces.
    pub fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(Piece, usize)> {
        if let Some(mark) = self.mark.take() {
            return Some((Piece::Char(mark), 0));
        }
        Some(match if rest.is_empty() { Step::Cut } else { self.decoder.read(rest) } {
            Step::Char(c, length) => (Piece::Char(c), length.into()),
            Step::Pair(letter, mark) => {
                self.mark = Some(mark);
                (Piece::Char(letter), 2)
            }
            Step::Shift(length) => (Piece::Shift, length.into()),
            Step::Malformed(length) => (Piece::Malformed, length.into()),
            Step::Cut if !is_last || rest.is_empty() && !self.decoder.is_cut() => return None,
            Step::Cut => {
                self.decoder = Decoder::new(self.encoding);
                (Piece::Malformed, rest.len())
            }
        })
    }
}

impl fmt::Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("encoding", &self.encoding).finish_non_exhaustive()
    }
}
