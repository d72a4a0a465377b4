//! Lines of UTF-16 among 8-bit ones, as PowerShell appends them.

use crate::clean::decode::{chars, guess};
use crate::clean::lines::{self, LONGEST, Piece};
use crate::clean::tuning;
use crate::detect::price::{self, Meter};
use crate::{Encoding, Hints, Result};
use memchr::memmem;

/// What is left of CRLF when its line was cut up as 8-bit text, as one that starts with U+4E0A is. It is too late for that
/// line, so the half unit counts as a fault, but the next starts in step.
pub const MISSED_END: &[u8] = b"\0\n\0";

/// Whether the piece has a zero or is thick with controls, as UTF-16 is in every alphabet.
pub fn may_start_line(piece: &[u8]) -> bool {
    let controls = piece.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1B).count();
    piece.contains(&0) || controls >= 2 && 4 * controls >= piece.len()
}

/// Whether bytes that are valid UTF-8 would have an unassigned or private-use character in this encoding.
pub fn spoils_utf8(bytes: &[u8], encoding: Encoding) -> bool {
    simdutf8::basic::from_utf8(bytes).is_ok() && chars(bytes, encoding).any(price::is_unusable)
}

/// The bytes that a line of UTF-16 at the start of `waiting` would have, and whether its end is among them.
fn span(waiting: &[u8]) -> (&[u8], bool) {
    let near = &waiting[..waiting.len().min(LONGEST)];
    let end = memmem::find_iter(near, b"\n\0").find(|at| at % 2 == 0);
    (&near[..end.map_or(near.len(), |end| end + 2)], end.is_some())
}

/// Whether enough is waiting for `line` to be asked.
pub fn is_in_sight(waiting: &[u8]) -> bool {
    waiting.len() >= LONGEST || span(waiting).1
}

/// The line of UTF-16 that `waiting` starts with, if that is likelier than the 8-bit `piece`. `goes_on` says that the
/// line before was one.
pub fn line<'a>(waiting: &'a [u8], piece: &[u8], goes_on: bool, hints: &Hints) -> Result<Option<Piece<'a>>> {
    let (line, has_end) = span(waiting);
    if !(has_end || goes_on) || !hints.permits(Encoding::UTF_16LE) || spoils_utf8(line, Encoding::UTF_16LE) {
        return Ok(line.starts_with(MISSED_END).then_some(Piece { bytes: MISSED_END, is_cut: false }));
    }
    let start = &line[..line.len().min(piece.len().next_multiple_of(2))];
    let narrow = guess(piece, true, hints)?.encoding.filter(|best| !best.moves_ascii_letters());
    let cost = |encoding| Meter::new(encoding, hints).add(chars(start, encoding));
    let lead = if goes_on && (has_end || piece.len() >= line.len()) { tuning::MALFORMED } else { 0 };
    Ok(match cost(Encoding::UTF_16LE) - lead < cost(narrow.unwrap_or(Encoding::WINDOWS_1252)) {
        true => Some(Piece { bytes: line, is_cut: !has_end && line.len() == LONGEST }),
        false => line.starts_with(MISSED_END).then_some(Piece { bytes: MISSED_END, is_cut: false }),
    })
}

/// How much of the first `length` bytes that wait comes before a line of UTF-16. The first line is none.
pub fn length_before(waiting: &[u8], length: usize, hints: &Hints) -> Result<usize> {
    let Some(first_end) = memmem::find(waiting, b"\n\0") else { return Ok(length) };
    let mut at = lines::line_start(waiting, first_end.saturating_sub(LONGEST));
    while let Some(piece) = lines::first_piece(&waiting[at..], true).filter(|_| at < length) {
        let is_ascii = piece.bytes.is_ascii() && !may_start_line(piece.bytes);
        if at > 0 && !is_ascii && line(&waiting[at..], piece.bytes, false, hints)?.is_some() {
            return Ok(at);
        }
        at += piece.bytes.len();
    }
    Ok(length)
}
