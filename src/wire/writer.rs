//! From text to the bytes under the escapes.

use crate::detect::UTF8_BOM;
use crate::fallible::{Put, headroom};
use crate::{Converter, Encoding, ErrorKind, Result};

/// UTF-8 for its form that starts with a BOM, which has no place in a header, a URL or a label.
pub(super) fn without_signature(encoding: Encoding) -> Encoding {
    if encoding == const { Encoding::named("UTF-8-SIG") } { Encoding::UTF_8 } else { encoding }
}

/// The name under which others know an encoding.
pub(super) fn label(encoding: Encoding) -> &'static str {
    if encoding == Encoding::CP949 { "windows-949" } else { without_signature(encoding).name() }
}

/// Appends `text` in an encoding, and returns that to its first state.
pub(super) fn encode(text: &str, encoding: Encoding, out: &mut Vec<u8>) -> Result<()> {
    if without_signature(encoding) == Encoding::UTF_8 {
        return out.put(text.as_bytes());
    }
    let mut converter = Converter::new(Encoding::UTF_8, encoding);
    converter.set_keep_bom(true);
    // A U+FEFF at the start is text, and must not pass for the BOM that these two begin with.
    if matches!(encoding, Encoding::UTF_16 | Encoding::UTF_32) && text.starts_with('\u{FEFF}') {
        converter.clone().append(UTF8_BOM, out)?;
    }
    converter.append(text.as_bytes(), out)
}

/// `encode`, with `&#26085;` for what the encoding lacks.
pub(super) fn encode_with_references(text: &str, encoding: Encoding, out: &mut Vec<u8>) -> Result<()> {
    let mut start = 0;
    while start < text.len() {
        // After one such character more are likely, and a converter that stops early wastes what it read ahead.
        let (rest, written) = (if start == 0 { text } else { start_within(&text[start..], 64) }, out.len());
        let lacking = match encode(rest, encoding, out) {
            Err(error) if error.kind() == ErrorKind::Unmappable => error.span().map_or(0, |span| span.start as usize),
            result => {
                result?;
                start += rest.len();
                continue;
            }
        };
        // Once more, so that it ends in the first state.
        out.truncate(written);
        encode(&rest[..lacking], encoding, out)?;
        let c = rest[lacking..].chars().next().unwrap_or_default();
        // The Encoding Standard never lets the shifts of ISO-2022 through, even as references.
        let shown = if c.is_ascii_control() { char::REPLACEMENT_CHARACTER } else { c };
        headroom(0)?;
        encode(&format!("&#{};", u32::from(shown)), encoding, out)?;
        start += lacking + c.len_utf8();
    }
    Ok(())
}

/// Appends a byte as `sign` and two hex digits.
pub(super) fn put_escape(sign: char, byte: u8, out: &mut String) -> Result<()> {
    let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
    out.try_reserve(3)?;
    out.extend([sign, digit(byte >> 4), digit(byte & 15)]);
    Ok(())
}

/// The longest start of `text` within `limit` bytes.
pub(super) fn start_within(text: &str, limit: usize) -> &str {
    (0..=limit.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}
