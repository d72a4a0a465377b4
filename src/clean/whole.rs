//! Cleaning in one call with the default options. Most inputs need nothing but decoding, and never become a stream.

use super::cleaner::Cleaner;
use super::decode::{is_legacy, suspects};
use super::input::{HEAD, LOOKAHEAD};
use super::lines::{LONGEST, line_start, utf8_start};
use super::options::CleanOptions;
use super::transform::find_mark;
use crate::simd::as_text;
use crate::transcode::decode_with_room;
use crate::{Basis, Encoding, Hints, Kind, OnError, Result, Text};

/// Cleans a whole buffer with the default options.
///
/// ```
/// assert_eq!(charwire::clean("dÃ©jÃ\u{a0} vu\x1d".as_bytes())?, "déjà vu");
/// # Ok::<(), charwire::Error>(())
/// ```
pub fn clean(input: &[u8]) -> Result<String> {
    plain_text(input, 0)?.map_or_else(|| Cleaner::new(CleanOptions::default()).clean_all(input), |plain| Ok(plain.text))
}

/// What a stream would give, if the input has one encoding, no suspect and nothing to remove. The text has
/// `room` for so many more bytes.
#[inline]
pub fn plain_text(input: &[u8], room: usize) -> Result<Option<Text>> {
    let is_plain = |text: &str, is_legacy| {
        find_mark(text, false).is_none() && suspects(text, input.len(), is_legacy).next().is_none()
    };
    let valid = as_text(input).unwrap_or_else(|| utf8_start(input));
    if valid.len() == input.len() {
        if input.is_empty() || !is_plain(valid, false) {
            return Ok(None);
        }
        let (mut text, kind) = (String::new(), if valid.is_ascii() { Kind::Ascii } else { Kind::Unicode });
        text.try_reserve_exact(valid.len() + room)?;
        text.push_str(valid);
        return Ok(Some(Text {
            text,
            encoding: Some(Encoding::UTF_8),
            basis: Basis::Detection,
            replaced: 0,
            confidence: 1.,
            kind,
        }));
    }
    // A stream shows the detector all of its input only if that is short, and has passed none of it as UTF-8.
    let line = line_start(input, valid.len());
    let is_seen =
        input.len() < LOOKAHEAD && line < HEAD && valid.len() - line < LONGEST / 2 && input[..line].is_ascii();
    let decoded = (is_seen && !valid.starts_with('\u{FEFF}'))
        .then(|| decode_with_room(input, &Hints::NONE, OnError::Stop, room).ok());
    let is_single =
        |one: &Text| one.kind != Kind::Mixed && one.encoding.is_some_and(is_legacy) && is_plain(&one.text, true);
    Ok(decoded.flatten().filter(is_single).map(|text| Text { basis: Basis::Detection, ..text }))
}
