//! What the start of a stream says about all of it.

use super::utf16;
use crate::clean::decode::Guess;
use crate::clean::lines::utf8_start;
use crate::clean::repair::misread_boms;
use crate::{Encoding, Hints, Kind};

/// A few bytes are something in EBCDIC or UTF-16 by chance.
const SHORTEST_WHOLE: usize = 8;
/// Neither stays valid UTF-8 for longer than this without a zero.
const LONGEST_DISGUISE: usize = 512;

/// Whether the bytes are UTF-8 with no control that a terminal would not get.
pub fn is_ordinary(bytes: &[u8]) -> bool {
    let is_odd = |byte: u8| (byte < b'\t') | ((byte > b'\r') & (byte < b' ') & (byte != 0x1B));
    !bytes.iter().fold(false, |any, &byte| any | is_odd(byte)) && simdutf8::basic::from_utf8(bytes).is_ok()
}

/// Whether a stream that has these bytes near its start is refused.
pub fn is_binary(guess: Guess, ahead: &[u8], hints: &Hints) -> bool {
    guess.kind == Kind::Binary && hints.fallback.is_none() && misread_boms(utf8_start(ahead)).next().is_none()
}

/// The encoding of a stream that starts with `ahead` and cannot be cut into lines, of which `first` would be one.
pub fn whole_encoding(guess: Guess, first: &[u8], ahead: &[u8], hints: &Hints) -> Option<Encoding> {
    let encoding = guess.encoding.filter(|one| (one.moves_ascii_letters() || one.has_state()) && !one.shifts())?;
    let has_bom = encoding.is_unicode() && encoding.first_char(ahead).0 == Some('\u{FEFF}');
    if has_bom || hints.declared == Some(encoding) || encoding.has_state() {
        return Some(encoding);
    }
    let valid = utf8_start(ahead);
    let is_chance = !ahead.contains(&0) && (ahead.len() < SHORTEST_WHOLE || valid.len() > LONGEST_DISGUISE);
    // UTF-16 that was appended to 8-bit lines is read line by line.
    let is_appended = encoding.unit_length() == 2
        && !utf16::may_start_line(first)
        && (first.ends_with(b"\r\n") || guess.kind == Kind::Mixed);
    let is_utf8 = misread_boms(valid).next().is_some() || utf16::spoils_utf8(ahead, encoding);
    (!is_chance && !is_appended && !is_utf8).then_some(encoding)
}
