//! Where the stream is cut into pieces. The places depend on the bytes alone, never on how they arrived.

use super::draft::MOST_INPUT;
use crate::Encoding;
use crate::encoding::Step;
use memchr::{memchr2, memchr2_iter, memrchr, memrchr2};
use std::ops::Range;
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
pub fn first_piece(bytes: &[u8], is_last: bool) -> Option<Piece<'_>> {
    let piece = |length: usize, is_cut| Piece { bytes: &bytes[..length], is_cut };
    match memchr2(b'\n', b'\r', &bytes[..bytes.len().min(LONGEST)]) {
        Some(at) => line_end(bytes, at, is_last).map(|end| piece(end, false)),
        None if bytes.len() >= LONGEST + OVERHANG => Some(piece(cut(bytes), true)),
        None => (is_last && !bytes.is_empty()).then(|| piece(bytes.len(), false)),
    }
}

/// Whole lines from the start of `bytes`, each of which is one piece.
pub fn whole_lines(bytes: &[u8], is_last: bool) -> Option<&[u8]> {
    if is_last && bytes.len() <= LONGEST {
        return Some(bytes);
    }
    let last = memrchr2(b'\n', b'\r', &bytes[..bytes.len().min(LONGEST)])?;
    line_end(bytes, last, false).map(|end| &bytes[..end])
}

/// The start of the line that holds `bytes[at]`, which is not the second half of a line end.
pub fn line_start(bytes: &[u8], at: usize) -> usize {
    memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// Where the line that holds `bytes[at]` ends, without its line end.
pub fn end_of(bytes: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// How many lines end between `from` and `to`.
pub fn count(bytes: &[u8], from: usize, to: usize) -> u64 {
    memchr2_iter(b'\n', b'\r', &bytes[from..to]).filter(|at| !bytes[from + at..].starts_with(b"\r\n")).count() as u64
}

/// The longest start that is UTF-8.
pub fn utf8_start(bytes: &[u8]) -> &str {
    simdutf8::compat::from_utf8(bytes)
        .or_else(|error| simdutf8::compat::from_utf8(&bytes[..error.valid_up_to()]))
        .expect("valid so far")
}

/// The bytes without a character of UTF-8 that is cut off at their end.
pub fn without_cut_char(bytes: &[u8]) -> &[u8] {
    let is_cut = |at: &usize| Encoding::UTF_8.form().read(&bytes[*at..]) == Step::Cut;
    &bytes[..(bytes.len().saturating_sub(3)..bytes.len()).find(is_cut).unwrap_or(bytes.len())]
}

/// Where each line ends, in the bytes and in the `text` that they give.
fn ends<'a>(text: &'a str, bytes: &'a [u8]) -> impl Iterator<Item = (usize, usize)> {
    let ends = |bytes| memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1);
    ends(bytes).zip(ends(text.as_bytes()))
}

/// How many of the bytes the whole lines of `text` came from.
pub fn source_length(text: &str, bytes: &[u8]) -> usize {
    ends(text, bytes).last().map_or(0, |(end, _)| end)
}

/// The lines of `bytes` that hold some rising places in their `text`.
pub fn sources<'a>(
    text: &'a str,
    bytes: &'a [u8],
    places: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Range<usize>> {
    let (mut ends, mut line, mut text_end) = (ends(text, bytes).chain([(bytes.len(), text.len())]), 0..0, 0);
    places.filter_map(move |at| {
        let is_new = at >= text_end;
        while at >= text_end {
            let (end, end_of_text) = ends.next()?;
            (line, text_end) = (line.end..end, end_of_text);
        }
        is_new.then(|| line.clone())
    })
}

fn line_end(bytes: &[u8], at: usize, is_last: bool) -> Option<usize> {
    match bytes[at..] {
        [b'\r', b'\n', ..] => Some(at + 2),
        [b'\r'] if !is_last => None,
        _ => Some(at + 1),
    }
}

/// A place in the second half of a long line's first `LONGEST` bytes that no word or reference spans, if there is one.
fn cut(bytes: &[u8]) -> usize {
    const FROM: usize = LONGEST / 2;
    let half = &bytes[FROM..LONGEST];
    // A space between ASCII is never the remains of a character.
    let is_gap = |at: &usize| half[*at] == b' ' && bytes[FROM + at - 1].is_ascii();
    let is_separator = |byte: &u8| matches!(byte, 0..=0x22 | 0x27..=0x2F | b';' | b'>');
    let gap = memrchr(b' ', half).map(|last| (last.saturating_sub(NEAR)..=last).rev().find(is_gap).unwrap_or(last));
    if let Some(at) = gap.or_else(|| half.iter().rposition(is_separator)) {
        return FROM + at + 1;
    }
    if let Some(at) = half.iter().rposition(|&byte| byte == b'&') {
        return FROM + at;
    }
    let text = utf8_start(&bytes[..LONGEST + OVERHANG]);
    let stands_alone = |char| !is_combining_mark(char) && is_nfc_quick([char].into_iter()) == IsNormalized::Yes;
    let starts = true_starts(text).filter(|at| (LONGEST - NEAR..=LONGEST).contains(at));
    let is_char_start = |at: &usize| !matches!(bytes[*at], 0x80..=0xBF);
    starts
        .filter(|&at| text[at..].starts_with(stands_alone))
        .last()
        .or_else(|| (LONGEST + 1 - OVERHANG..=LONGEST).rev().find(is_char_start))
        .unwrap_or(LONGEST)
}

/// The places where a character starts, even if the text is UTF-8 or a double-byte encoding read as windows-1252.
fn true_starts(text: &str) -> impl Iterator<Item = usize> {
    let high_byte = |char: char| match u8::try_from(char) {
        Ok(byte) => Some(byte).filter(|byte| !byte.is_ascii()),
        Err(_) => (0x80..0xA0).find(|&byte| Encoding::WINDOWS_1252.first_char(&[byte]).0 == Some(char)),
    };
    let is_continuation = move |char| high_byte(char).is_some_and(|byte| byte < 0xC0);
    let owed_after = |owed: u32, char| match high_byte(char).map_or(0, u8::leading_ones) {
        1 => owed.checked_sub(1),
        length => (owed == 0).then_some(length.saturating_sub(1)),
    };
    let is_utf8 = text.chars().try_fold(0, owed_after).is_some();
    let mut chars = text.char_indices();
    std::iter::from_fn(move || {
        let (at, char) = chars.find(|&(_, char)| !(is_utf8 && is_continuation(char)))?;
        high_byte(char).filter(|_| !is_utf8).and_then(|_| chars.next());
        Some(at)
    })
}
