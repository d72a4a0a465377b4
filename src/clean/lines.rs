//! Where the stream is cut into pieces. The places depend on the bytes alone, never on how they arrived.

use super::draft::MOST_INPUT;
use super::repair::true_starts;
use crate::Result;
use crate::fallible::headroom;
use memchr::{memchr2, memchr2_iter, memrchr, memrchr2};
use unicode_normalization::{IsNormalized, char::is_combining_mark, is_nfc_quick};

/// A longer line is cleaned in several pieces.
pub const LONGEST: usize = 4096;
const _: () = assert!(2 * LONGEST < MOST_INPUT);
/// What must be seen past `LONGEST` to choose a cut: one character.
const OVERHANG: usize = 4;
/// How far back a cut looks for a better place.
const NEAR: usize = 128;

/// A line with its end, or part of a long one.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub bytes: &'a [u8],
    /// Whether the line goes on.
    pub is_cut: bool,
}

/// The first piece of `bytes`, or `None` until more is known.
pub fn first_piece(bytes: &[u8], is_last: bool) -> Result<Option<Piece<'_>>> {
    let piece = |length: usize, is_cut| Piece { bytes: &bytes[..length], is_cut };
    Ok(match memchr2(b'\n', b'\r', &bytes[..bytes.len().min(LONGEST)]) {
        Some(at) => line_end(bytes, at, is_last).map(|end| piece(end, false)),
        None if bytes.len() >= LONGEST + OVERHANG => Some(piece(cut(bytes)?, true)),
        None => (is_last && !bytes.is_empty()).then(|| piece(bytes.len(), false)),
    })
}

/// Whole lines from the start of `bytes`, each of which is one piece.
pub fn whole_lines(bytes: &[u8]) -> Option<&[u8]> {
    let last = memrchr2(b'\n', b'\r', &bytes[..bytes.len().min(LONGEST)])?;
    line_end(bytes, last, false).map(|end| &bytes[..end])
}

/// The start of the line that holds `bytes[at]`, which is no line end.
pub fn line_start(bytes: &[u8], at: usize) -> usize {
    memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// How many lines end between `from` and `to`.
pub fn count(bytes: &[u8], from: usize, to: usize) -> u64 {
    memchr2_iter(b'\n', b'\r', &bytes[from..to]).filter(|at| !bytes[from + at..].starts_with(b"\r\n")).count() as u64
}

fn line_end(bytes: &[u8], at: usize, is_last: bool) -> Option<usize> {
    match bytes[at..] {
        [b'\r', b'\n', ..] => Some(at + 2),
        [b'\r'] if !is_last => None,
        _ => Some(at + 1),
    }
}

/// A place in the second half of a long line's first `LONGEST` bytes that no word or reference spans, if there is one.
fn cut(bytes: &[u8]) -> Result<usize> {
    const FROM: usize = LONGEST / 2;
    let half = &bytes[FROM..LONGEST];
    // A space between ASCII is never the remains of a character.
    let is_gap = |at: &usize| half[*at] == b' ' && bytes[FROM + at - 1].is_ascii();
    let is_separator = |byte: &u8| matches!(byte, 0..=0x22 | 0x27..=0x2F | b';' | b'>');
    let gap = memrchr(b' ', half).map(|last| (last.saturating_sub(NEAR)..=last).rev().find(is_gap).unwrap_or(last));
    if let Some(at) = gap.or_else(|| half.iter().rposition(is_separator)) {
        return Ok(FROM + at + 1);
    }
    if let Some(at) = half.iter().rposition(|&byte| byte == b'&') {
        return Ok(FROM + at);
    }
    let text = bytes[..LONGEST + OVERHANG].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let stands_alone = |char| !is_combining_mark(char) && is_nfc_quick([char].into_iter()) == IsNormalized::Yes;
    // For `true_starts`.
    headroom(0)?;
    let starts = (LONGEST - NEAR..text.len()).find(|&at| text.is_char_boundary(at)).map(|from| true_starts(text, from));
    let mut starts = starts.into_iter().flatten().rev().filter(|&at| at <= LONGEST);
    let is_char_start = |at: &usize| !matches!(bytes[*at], 0x80..=0xBF);
    Ok(starts
        .find(|&at| text[at..].starts_with(stands_alone))
        .or_else(|| (LONGEST + 1 - OVERHANG..=LONGEST).rev().find(is_char_start))
        .unwrap_or(LONGEST))
}
