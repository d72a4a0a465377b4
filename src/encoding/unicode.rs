//! One character of UTF-8, CESU-8, UTF-16, UCS-2 or UTF-32.

use super::Step;

/// The order of the bytes in a code unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Little,
    Big,
}

impl Order {
    /// Turns little-endian bytes into this order, or back.
    #[inline]
    pub fn arrange<const N: usize>(self, mut bytes: [u8; N]) -> [u8; N] {
        if self == Self::Big {
            bytes.reverse();
        }
        bytes
    }

    #[inline]
    fn unit(self, bytes: &[u8]) -> Option<u32> {
        Some(u16::from_le_bytes(self.arrange(*bytes.first_chunk()?)).into())
    }
}

/// A malformed sequence is the longest start of a valid one, as Unicode recommends.
#[inline(always)]
pub fn read_utf8(bytes: &[u8]) -> Step {
    let lead = bytes[0];
    let (length, mut allowed) = match lead {
        0x00..=0x7F => return Step::Char(lead.into(), 1),
        0xC2..=0xDF => (2, 0x80..0xC0),
        0xE0 => (3, 0xA0..0xC0),
        0xED => (3, 0x80..0xA0),
        0xE1..=0xEF => (3, 0x80..0xC0),
        0xF0 => (4, 0x90..0xC0),
        0xF1..=0xF3 => (4, 0x80..0xC0),
        0xF4 => (4, 0x80..0x90),
        _ => return Step::Malformed(1),
    };
    let mut scalar = u32::from(lead & (0x7F >> length));
    for at in 1..length {
        match bytes.get(usize::from(at)) {
            None => return Step::Cut,
            Some(byte) if allowed.contains(byte) => scalar = scalar << 6 | u32::from(byte & 0x3F),
            Some(_) => return Step::Malformed(at),
        }
        allowed = 0x80..0xC0;
    }
    Step::of(char::from_u32(scalar), length)
}

/// A character's bytes and their count, with no branch and no trip through memory.
#[inline(always)]
pub fn write_utf8(c: char) -> ([u8; 4], usize) {
    const MARKS: [u32; 4] = [0, 0xC080, 0xE0_8080, 0xF080_8080];
    let (scalar, length) =
        (u32::from(c), 1 + usize::from(c > '\x7F') + usize::from(c > '\u{7FF}') + usize::from(c > '\u{FFFF}'));
    let spread = scalar & 0x3F | scalar << 2 & 0x3F00 | scalar << 4 & 0x3F_0000 | scalar << 6 & 0x700_0000;
    let code = std::hint::select_unpredictable(length == 1, scalar, spread) | MARKS[length - 1];
    ((code << (32 - 8 * length)).to_be_bytes(), length)
}

/// A character past the BMP is two surrogates of three bytes each, never four bytes.
#[inline]
pub fn read_cesu8(is_javas: bool, bytes: &[u8]) -> Step {
    match *bytes {
        [0xC0] if is_javas => Step::Cut,
        [0xC0, 0x80, ..] if is_javas => Step::Char('\0', 2),
        [0xED, 0xA0..=0xBF, ..] => read_surrogates(bytes),
        [0xF0..=0xFF, ..] => Step::Malformed(1),
        _ => read_utf8(bytes),
    }
}

fn read_surrogates(bytes: &[u8]) -> Step {
    let shape = [0xED..=0xED, 0xA0..=0xAF, 0x80..=0xBF, 0xED..=0xED, 0xB0..=0xBF, 0x80..=0xBF];
    let fitting = shape.iter().zip(bytes).take_while(|(range, byte)| range.contains(*byte)).count();
    let bits = |at: usize| u32::from(bytes[at + 1] & 0x0F) << 6 | u32::from(bytes[at + 2] & 0x3F);
    match (fitting, bytes.get(2)) {
        (6, _) => Step::of(join_surrogates(bits(0), 0xDC00 | bits(3)), 6),
        _ if fitting == bytes.len() => Step::Cut,
        // A lone surrogate is one fault.
        (_, None) => Step::Cut,
        (_, Some(third)) => Step::Malformed(2 + u8::from(third & 0xC0 == 0x80)),
    }
}

/// The three bytes of a surrogate.
pub fn write_surrogate(unit: u16) -> [u8; 3] {
    [0xED, 0x80 | (unit >> 6 & 0x3F) as u8, 0x80 | (unit & 0x3F) as u8]
}

#[inline]
pub fn read_utf16(order: Order, bytes: &[u8]) -> Step {
    let Some(high @ 0xD800..0xDC00) = order.unit(bytes) else { return read_ucs2(order, bytes) };
    match order.unit(&bytes[2..]) {
        None => Step::Cut,
        Some(low) => join_surrogates(high, low).map_or(Step::Malformed(2), |c| Step::Char(c, 4)),
    }
}

/// The character that a high surrogate makes with `low`, if that is a low one.
#[inline]
pub fn join_surrogates(high: u32, low: u32) -> Option<char> {
    char::from_u32(0x10000 + ((high & 0x3FF) << 10 | low & 0x3FF)).filter(|_| low & 0xFC00 == 0xDC00)
}

#[inline]
pub fn read_ucs2(order: Order, bytes: &[u8]) -> Step {
    order.unit(bytes).map_or(Step::Cut, |unit| Step::of(char::from_u32(unit), 2))
}

#[inline]
pub fn read_utf32(order: Order, bytes: &[u8]) -> Step {
    bytes.first_chunk().map_or(Step::Cut, |&unit| Step::of(char::from_u32(u32::from_le_bytes(order.arrange(unit))), 4))
}
