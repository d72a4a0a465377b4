//! The general check for text in binary fields, as in Protocol Buffers, BSON and the records of C and Fortran. They may
//! have too few other bytes to be told from text, but unlike text with a stray control they do not end like a line.

use crate::reading::Part;

#[derive(Default)]
pub struct BinaryFields {
    has_padding: bool,
    is_array: bool,
    /// Whether there is a control that is no layout and no separator, or any at the start of a file without lines.
    has_number: bool,
    last: u8,
}

impl BinaryFields {
    pub fn scan(&mut self, part: &Part) {
        let is_layout = |byte: u8| byte >= b' ' || matches!(byte, 0x08..=0x0D | 0x1A | 0x1B);
        let is_separator = |byte: u8| matches!(byte, 0x01..=0x03 | 0x14 | 0x1C..=0x1F);
        let starts_with_control =
            part.is_first && !part.text.iter().take(3).all(|&byte| is_layout(byte)) && !part.text.contains(&b'\n');
        let is_number = |&byte: &u8| !is_layout(byte) && !is_separator(byte);
        self.has_number |= starts_with_control || part.text.iter().fold(false, |any, byte| any | is_number(byte));
        self.has_number |= part.is_first && part.is_last && is_counted_strings(part.text);
        // An array of small integers reads as UTF-16 or UTF-32, but without a byte order mark, a space or a line end.
        self.is_array |= part.width > 1 && part.is_first && !part.text.iter().any(u8::is_ascii_whitespace);
        self.has_padding |= memchr::memmem::find(part.text, b"\0\0").is_some();
        self.last = part.text.last().copied().unwrap_or(self.last);
    }

    pub fn are_found(&self) -> bool {
        self.is_array || self.has_padding || self.has_number && self.last >= b' '
    }
}

/// Whether it is all strings that each follow their length: in a byte as in Pascal, or as the first field of a message of
/// Protocol Buffers, whose tag looks like a line end.
fn is_counted_strings(mut bytes: &[u8]) -> bool {
    let is_message = bytes.starts_with(b"\n");
    loop {
        let (length, rest) = match (is_message, bytes) {
            (true, &[b'\n', low @ 0x80..=0xFF, high, ref rest @ ..]) => {
                (usize::from(low & 0x7F) | usize::from(high) << 7, rest)
            }
            (true, &[b'\n', length, ref rest @ ..]) | (false, &[length, ref rest @ ..]) => (length.into(), rest),
            _ => return bytes.is_empty(),
        };
        let Some(rest) = rest.get(length..) else { return false };
        bytes = rest;
    }
}
