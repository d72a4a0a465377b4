//! Lines of UTF-16 among 8-bit ones, as PowerShell appends them.

use crate::Encoding;
use crate::clean::lines::{LONGEST, Piece};

pub const WIDE: Encoding = Encoding::UTF_16LE;
/// What is left of CRLF when its line was cut up as 8-bit text, as one that starts with U+4E0A is. It is too late for that
/// line, so the half unit counts as a fault, but the next starts in step.
pub const MISSED_END: Piece = Piece { bytes: b"\0\n\0", is_cut: false };

/// Whether the piece has a zero or is thick with controls, as UTF-16 is in every alphabet.
pub fn looks_wide(piece: &[u8]) -> bool {
    let controls = piece.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1B).count();
    piece.contains(&0) || controls >= 2 && 4 * controls >= piece.len()
}

/// The line of UTF-16 that `waiting` would start with, and whether it has its end; `None` until more is known.
pub fn line(waiting: &[u8], is_end: bool) -> Option<(&[u8], bool)> {
    let near = &waiting[..waiting.len().min(LONGEST)];
    match near.as_chunks().0.iter().position(|unit| unit == b"\n\0") {
        Some(place) => Some((&near[..2 * place + 2], true)),
        None => (is_end || near.len() == LONGEST).then_some((near, false)),
    }
}
