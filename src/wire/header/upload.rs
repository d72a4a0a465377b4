//! File names as browsers upload them: HTML has each byte 22 sent as `%22`, whether or not it is a quote.

use crate::Result;

const KATAKANA_ROW: u8 = b'%';

/// The name with each `%22` undone.
pub(super) fn unescape_quotes(mut rest: &[u8]) -> Result<Vec<u8>> {
    let mut name = Vec::new();
    name.try_reserve(rest.len())?;
    // Where the double-byte text of ISO-2022-JP began, while it lasts.
    let mut shifted_at = None;
    while let [first, after @ ..] = rest {
        if *first == 0x1B {
            shifted_at = after.starts_with(b"$").then_some(name.len() + 3);
        }
        let byte;
        (byte, rest) = match rest.strip_prefix(b"%22") {
            Some(after) if !shifted_at.and_then(|at| name.get(at..)).is_some_and(|before| is_ge(before, after)) => {
                (b'"', after)
            }
            _ => (*first, after),
        };
        name.push(byte);
    }
    Ok(name)
}

/// Between characters, `%22` is also ゲ and the first byte of a kanji. After katakana that is likelier than a symbol of
/// row 22, but for the common ones: shapes, arrows and the note.
fn is_ge(before: &[u8], after: &[u8]) -> bool {
    before.len().is_multiple_of(2)
        && matches!(before, [.., KATAKANA_ROW, _] | [.., b'!', b'<'])
        && !matches!(after, [0x21..=0x2E | 0x76, ..])
}
