//! The three common ways to spell a character in ASCII.

use crate::fallible::Put;
use crate::{Error, ErrorKind, Result};
use std::fmt::Write;

/// A way to spell a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// `U+30C4`, for every character, with spaces between.
    CodePoint,
    /// `\u30C4`, with surrogate pairs. The result is fit for a string in JSON or JavaScript.
    Backslash,
    /// `&#x30C4;`. The result is fit for text or a quoted attribute in HTML.
    Reference,
}

/// Text as printable ASCII. Besides what is not that, `"&'<>\` are escaped, and whatever would read as an escape.
pub fn escape(text: &str, style: Style) -> Result<String> {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        out.try_reserve(r"\uD83E\uDD14".len())?;
        let stays = matches!(c, ' '..='~') && !"\"&'<>\\".contains(c) && parse(&text[at..]).is_none();
        // Writing to a string that has the room cannot fail.
        let _ = match style {
            Style::CodePoint => write!(out, "{}U+{:04X}", if at == 0 { "" } else { " " }, u32::from(c)),
            _ if stays => out.write_char(c),
            Style::Backslash => c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04X}")),
            Style::Reference => write!(out, "&#x{:X};", u32::from(c)),
        };
    }
    Ok(out)
}

/// Undoes escapes of all three styles, and `\u{1F914}`, `\U0001F914` and `&#12484;`. All other text stays, but for one
/// space between two of the style `U+30C4`. An escape that names no character is [`ErrorKind::Malformed`].
pub fn unescape(text: &str) -> Result<String> {
    let mut out = String::new();
    let (mut rest, mut in_word) = (text, false);
    while let Some(first) = rest.chars().next() {
        // `CPU+1000` has no escape, nor has `\\u30C4`.
        let Some((value, mut after)) = parse(rest).filter(|_| !(first == 'U' && in_word)) else {
            let (plain, after) = rest.split_at(if rest.starts_with(r"\\") { 2 } else { first.len_utf8() });
            out.put(plain)?;
            (rest, in_word) = (after, first.is_ascii_alphanumeric());
            continue;
        };
        let mut c = char::from_u32(value);
        if let (0xD800..0xDC00, Some((low @ 0xDC00..0xE000, end))) = (value, parse(past_gap(first, after))) {
            (c, after) = (char::from_u32(0x10000 + ((value - 0xD800) << 10) + low - 0xDC00), end);
        }
        let (offset, length) = ((text.len() - rest.len()) as u64, (rest.len() - after.len()) as u64);
        out.put(c.ok_or(Error::at(ErrorKind::Malformed, offset, length).because(c"the escape names no character"))?)?;
        (rest, in_word) = (past_gap(first, after), false);
    }
    Ok(out)
}

/// What follows an escape that began with `first`, without the space before another code point.
fn past_gap(first: char, after: &str) -> &str {
    after
        .strip_prefix(' ')
        .filter(|next| first == 'U' && next.starts_with('U') && parse(next).is_some())
        .unwrap_or(after)
}

/// The number in the escape that `text` starts with, and what follows it.
fn parse(text: &str) -> Option<(u32, &str)> {
    // The opening, the radix, the least and the most digits, and the closing.
    const FORMS: [(&str, u32, usize, usize, &str); 7] = [
        ("U+", 16, 4, 6, ""),
        ("\\u{", 16, 1, 6, "}"),
        ("\\u", 16, 4, 4, ""),
        ("\\U", 16, 8, 8, ""),
        ("&#x", 16, 1, 8, ";"),
        ("&#X", 16, 1, 8, ";"),
        ("&#", 10, 1, 9, ";"),
    ];
    if !text.starts_with(['U', '\\', '&']) {
        return None;
    }
    FORMS.into_iter().find_map(|(opening, radix, least, most, closing)| {
        let rest = text.strip_prefix(opening)?;
        let (digits, rest) = rest.split_at(rest.chars().take(most).take_while(|c| c.is_digit(radix)).count());
        Some((u32::from_str_radix(digits, radix).ok().filter(|_| digits.len() >= least)?, rest.strip_prefix(closing)?))
    })
}
