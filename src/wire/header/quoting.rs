//! The quoted strings and comments of RFC 5322, and how text stays text in them.

use super::check_size;
use crate::Result;
use crate::fallible::Put;

/// The characters that have a meaning in an address.
pub(super) const SPECIALS: &[u8] = b"\"\\<>()[]:;@,.";

/// Where in a structured header the bytes so far have led.
#[derive(Default)]
pub(super) struct Place {
    is_quoted: bool,
    comment_depth: usize,
    is_escaped: bool,
}

impl Place {
    pub fn pass(&mut self, byte: u8) {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = self.is_quoted || self.is_in_comment(),
            b'"' if !self.is_in_comment() => self.is_quoted ^= true,
            b'(' if !self.is_quoted => self.comment_depth += 1,
            b')' if self.is_in_comment() => self.comment_depth -= 1,
            _ => {}
        }
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment_depth > 0
    }

    /// Quotes or escapes `text[start..]`, which stands at this place, so that it has no syntax.
    pub fn protect(&mut self, text: &mut String, start: usize) -> Result<()> {
        let is_bare = !self.is_quoted && !self.is_in_comment();
        if !self.is_escaped && !text[start..].bytes().any(|byte| SPECIALS.contains(&byte)) {
            return Ok(());
        }
        let mut plain = String::new();
        plain.put(&text[start..])?;
        text.truncate(start);
        let (quote, escaped) = (if is_bare { "\"" } else { "" }, if self.is_in_comment() { "\\()" } else { "\\\"" });
        // A backslash that is waiting would undo the first escape.
        text.put(if std::mem::take(&mut self.is_escaped) { "\\" } else { quote })?;
        for c in plain.chars() {
            text.put(if escaped.contains(c) { "\\" } else { "" })?;
            text.put(c)?;
        }
        text.put(quote)
    }
}

/// The value with spaces where its comments were.
pub(super) fn without_comments(value: &[u8]) -> Result<Vec<u8>> {
    check_size(value)?;
    let (mut bare, mut place): (Vec<u8>, _) = (Vec::new(), Place::default());
    bare.put(value)?;
    let mut opened = 0;
    for (at, byte) in bare.iter_mut().enumerate() {
        let was_in_comment = place.is_in_comment();
        opened = if was_in_comment { opened } else { at };
        // ISO-2022-JP has a bracket in its escapes.
        if !value[..at].ends_with(b"\x1B") {
            place.pass(*byte);
        }
        if was_in_comment || place.is_in_comment() {
            *byte = b' ';
        }
    }
    // One that is never closed is a stray bracket, and must not hide the charset.
    if place.is_in_comment() {
        bare[opened..].copy_from_slice(&value[opened..]);
    }
    Ok(bare)
}
