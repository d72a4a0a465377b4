//! The parameters of Content-Disposition, read leniently: clients leave out quotes and semicolons, and few of them
//! escape a backslash.

use super::{is_line_break, is_token, split_at_first};
use crate::Result;
use crate::fallible::Put;
use std::iter;
use std::ops::Range;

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
    value: &'a [u8],
    is_quoted: bool,
}

impl Parameter<'_> {
    /// Appends the value. A backslash that escapes neither a quote nor a backslash shows that the sender does not
    /// escape at all, as with a Windows path or the trail byte of 表 in Shift_JIS.
    pub fn put_value(&self, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        let mut rest = if self.is_quoted { self.value } else { return out.put(self.value) };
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

pub(super) fn parameters(header: &[u8]) -> impl Iterator<Item = Parameter<'_>> {
    let may_have_trail_bytes = simdutf8::basic::from_utf8(header).is_err();
    let mut rest = header;
    iter::from_fn(move || {
        let (before, [_, after @ ..]) = split_at_first(rest, |&byte| byte == b'=') else { return None };
        let name = before.trim_ascii_end().rsplit(|&byte| !is_token(byte)).next()?;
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
        Some(Parameter { name, section, is_extended, span: start..start + value.len(), value, is_quoted })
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
            [b'\\', _, ..] => 2,
            _ => 1,
        }
    }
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
