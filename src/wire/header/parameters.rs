//! The parameters of Content-Disposition and of a mail's Content-Type, read leniently: clients leave out quotes and
//! semicolons, and few of them escape a backslash.

use super::{is_line_break, is_token, split_at_first};
use crate::Result;
use crate::fallible::Put;
use crate::simd::as_text;
use crate::wire::url::{hex_byte, unescape};
use std::iter;
use std::ops::Range;

const ESC: u8 = 0x1B;

#[derive(Clone)]
pub(super) struct Parameter<'a> {
    /// Without the stars and the number of RFC 2231.
    pub name: &'a [u8],
    /// Its place among continuations.
    pub section: Option<u32>,
    /// Whether the name ends in a star, so that the value is percent-encoded.
    pub is_extended: bool,
    /// Where the value is, without its quotes.
    pub span: Range<usize>,
    /// From the name to the closing quote.
    pub whole: Range<usize>,
    value: &'a [u8],
    is_quoted: bool,
}

impl<'a> Parameter<'a> {
    /// The same with its value as it stands in `header`, of which the one that was parsed is a copy without comments.
    /// Brackets inside a bare value are then kept: `report (1).pdf` is a name.
    pub fn with_value_from(self, header: &'a [u8]) -> Self {
        Self { value: &header[self.span.clone()], ..self }
    }

    /// Appends the value. A backslash that escapes neither a quote nor a backslash shows that the sender does not
    /// escape at all, as with a Windows path or the trail byte of 表 in Shift_JIS.
    fn put_value(&self, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        // In ISO-2022-JP, two of them in a row are the end of one character and the start of the next.
        let may_escape = !self.value.contains(&ESC) || self.value.contains(&b'"');
        let mut rest = if self.is_quoted && may_escape { self.value } else { return out.put(self.value) };
        loop {
            rest = match rest {
                [] => return Ok(()),
                [b'\\', byte @ (b'\\' | b'"'), after @ ..] => out.put(*byte).map(|()| after)?,
                [b'\\', ..] => {
                    out.truncate(start);
                    return out.put(self.value);
                }
                [byte, after @ ..] => out.put(*byte).map(|()| after)?,
            }
        }
    }
}

/// The ways in which parameters give one value, the best first: `filename` before `name`, and of each the one with a
/// star, then continuations in their order, then the plain one. Of several alike, the first counts.
pub(super) fn forms<'a, 'b>(found: &'a mut Vec<Parameter<'b>>) -> impl Iterator<Item = &'a [Parameter<'b>]> {
    let rank = |it: &Parameter| (it.name.len() == 4, it.section.is_some() || !it.is_extended, it.section.is_none());
    found.sort_unstable_by_key(|it| (rank(it), it.section, it.span.start));
    found.dedup_by_key(|it| (rank(it), it.section));
    found.chunk_by(move |first, second| rank(first) == rank(second))
}

/// The value of one form.
pub(super) struct Value {
    pub bytes: Vec<u8>,
    /// The charset in front of it.
    pub label: Vec<u8>,
    /// Whether any of it was percent-encoded.
    pub is_extended: bool,
    /// Whether it keeps the syntax of RFC 2231.
    pub is_well_formed: bool,
}

pub(super) fn join(sections: &[Parameter]) -> Result<Value> {
    let mut joined = Value { bytes: Vec::new(), label: Vec::new(), is_extended: false, is_well_formed: true };
    let mut value = Vec::new();
    for (section, index) in sections.iter().zip(0..) {
        joined.is_well_formed &= section.section.is_none_or(|number| number == index);
        if !section.is_extended {
            section.put_value(&mut joined.bytes)?;
            continue;
        }
        value.clear();
        section.put_value(&mut value)?;
        let mut parts = value.splitn(3, |&byte| byte == b'\'');
        let escaped = match (parts.next(), parts.nth(1)) {
            (Some(label), Some(escaped)) if index == 0 => joined.label.put(label).map(|()| escaped)?,
            _ => {
                joined.is_well_formed &= index > 0;
                &value
            }
        };
        joined.is_extended = true;
        joined.is_well_formed &= has_only_whole_escapes(escaped);
        unescape(escaped, false, &mut joined.bytes)?;
    }
    Ok(joined)
}

pub(super) fn has_only_whole_escapes(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'%').skip(1).all(|after| hex_byte(after).is_some())
}

pub(super) fn parameters(header: &[u8]) -> impl Iterator<Item = Parameter<'_>> {
    let may_have_trail_bytes = as_text(header).is_none();
    let mut rest = header;
    iter::from_fn(move || {
        let (before, [_, after @ ..]) = split_at_first(rest, |&byte| byte == b'=') else { return None };
        let name = before.trim_ascii_end().rsplit(|&byte| !is_token(byte)).next()?;
        let name_start = header.len() - rest.len() + before.trim_ascii_end().len() - name.len();
        let (is_quoted, after) = match after.trim_ascii_start() {
            [b'"', quoted @ ..] => (true, quoted),
            bare => (false, bare),
        };
        let value = if is_quoted { quoted(after, may_have_trail_bytes) } else { bare(after) };
        rest = &after[value.len()..];
        let start = header.len() - after.len();
        let (is_extended, name) = name.strip_suffix(b"*").map_or((false, name), |name| (true, name));
        let (stem, number) = split_at_first(name, |&byte| byte == b'*');
        let section = number.get(1..).and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        let name = if section.is_some() { stem } else { name };
        let span = start..start + value.len();
        let whole = name_start..header.len().min(span.end + usize::from(is_quoted));
        Some(Parameter { name, section, is_extended, span, whole, value, is_quoted })
    })
}

/// Up to the closing quote.
fn quoted(bytes: &[u8], may_have_trail_bytes: bool) -> &[u8] {
    let mut at = 0;
    loop {
        at += match &bytes[at..] {
            [] | [b'"', ..] => return &bytes[..at],
            // No header ends inside quotes on purpose.
            [b'\\', b'"', after @ ..] if after.trim_ascii_start().is_empty() => 1,
            [0x81..=0xFF, b'\\', b'"', b';', ..] if may_have_trail_bytes => 2,
            [b'\\', ESC, ..] => 1,
            [b'\\', _, ..] => 2,
            [ESC, b'$', shifted @ ..] => 2 + double_bytes(shifted),
            _ => 1,
        }
    }
}

/// The length of double-byte text in ISO-2022-JP, whose quotes are halves of characters. It must shift back in time.
fn double_bytes(shifted: &[u8]) -> usize {
    let (text, after) = split_at_first(shifted, |byte| !byte.is_ascii_graphic());
    if after.starts_with(&[ESC]) { text.len() } else { 0 }
}

/// Up to a semicolon, or to a line break unless an encoded word follows it.
fn bare(bytes: &[u8]) -> &[u8] {
    let mut rest = bytes;
    loop {
        let (_, end) = split_at_first(rest, |byte| *byte == b';' || is_line_break(byte));
        rest = end.trim_ascii_start();
        if !rest.starts_with(b"=?") {
            return bytes[..bytes.len() - end.len()].trim_ascii_end();
        }
    }
}
