//! Detection and conversion in one call.

use super::source::{source, stray_bom};
use crate::detect;
use crate::{Converter, Encoding, Hints, Kind, OnError, Result, Text};

/// Detects the encoding of `bytes` and decodes them, without a BOM. Binary data is
/// [`NotText`](crate::ErrorKind::NotText) unless the hints have a fallback.
///
/// ```
/// use charwire::{Hints, OnError, decode};
/// assert_eq!(decode(b"cr\xe8me br\xfbl\xe9e", &Hints::default(), OnError::Stop)?.text, "crème brûlée");
/// # Ok::<(), charwire::Error>(())
/// ```
pub fn decode(bytes: &[u8], hints: &Hints, on_error: OnError) -> Result<Text> {
    decode_with_room(bytes, hints, on_error, 0)
}

/// `decode`, with so many bytes to spare after most texts.
pub(crate) fn decode_with_room(bytes: &[u8], hints: &Hints, on_error: OnError, room: usize) -> Result<Text> {
    let is_partial = hints.limit.is_some_and(|limit| bytes.len() as u64 > limit);
    let (source, confidence, kind, text) = detect::examine(bytes, hints, |verdict| {
        let kind = verdict.kind();
        let confidence = if kind == Kind::Empty { 1. } else { verdict.confidence(0) };
        (source(verdict.readings().first(), kind == Kind::Empty, is_partial, hints), confidence, kind, verdict.text)
    })?;
    let (encoding, basis) = source?;
    let mut out = Text { text: String::new(), encoding: Some(encoding), basis, replaced: 0, confidence, kind };
    if let Some(text) = text
        .filter(|_| encoding == Encoding::UTF_8 || encoding == Encoding::US_ASCII && !is_partial && kind == Kind::Ascii)
    {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        out.text.try_reserve_exact(text.len() + room)?;
        out.text.push_str(text);
    } else {
        // Enough for most texts, so that they need one allocation.
        out.text.try_reserve_exact(bytes.len() + bytes.len().min(1 << 20) + room)?;
        out.replaced = convert(bytes, encoding, on_error, &mut out.text)?;
    }
    Ok(out)
}

/// Returns how many faults were replaced or skipped.
#[inline(never)]
fn convert(bytes: &[u8], encoding: Encoding, on_error: OnError, text: &mut String) -> Result<u64> {
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(on_error);
    let stray = stray_bom(bytes, encoding);
    converter.skip(stray);
    converter.append_text(&bytes[stray..], text)?;
    Ok(converter.counts().replaced + converter.counts().skipped)
}
