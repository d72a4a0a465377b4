//! Control bytes: the signs of binary data, and of the encodings that shift between character sets.

use super::buffer::Buffer;
use memchr::memchr_iter;

pub const ESC: u8 = 0x1B;
/// Bell, backspace, tab, line ends, form feed, the shifts, DOS's end of file, and escape.
const IN_TEXT: u32 = 0b1_1111_1111 << 7 | 1 << 0x1A | 1 << ESC;

#[derive(Clone, Default)]
pub struct Controls {
    /// Whether there is any control but tab and the line ends.
    pub any: bool,
    /// Controls that text seldom has. A run of NULs counts once, as it may be padding.
    odd: u64,
    odd_values: u32,
    nuls: u64,
    /// The input from its first ISO 2022 designation on, or else from its first `~{`.
    pub shifted: Buffer<512>,
}

impl Controls {
    #[inline]
    pub fn absorb(&mut self, block: &[u8], has_control: bool, is_seven_bit: bool) {
        if !self.shifted.is_empty() {
            self.shifted.extend(block);
        }
        if has_control {
            self.count(block);
        }
        let designates = |&at: &usize| matches!(block[at + 1..], [b'$', ..] | [b'(', b'I' | b'J', ..]);
        let opens_hz = |&at: &usize| block[at..].starts_with(b"~{");
        let start = match self.shifted.first() {
            None | Some(b'~') if has_control => memchr_iter(ESC, block).find(designates),
            _ => None,
        };
        let is_open = self.shifted.is_empty() && is_seven_bit;
        if let Some(start) = start.or_else(|| memchr_iter(b'~', if is_open { block } else { &[] }).find(opens_hz)) {
            self.shifted.clear();
            self.shifted.extend(&block[start..]);
        }
    }

    fn count(&mut self, block: &[u8]) {
        let mut before = b' ';
        for &byte in block {
            if byte < 0x20 && !matches!(byte, b'\t' | b'\n' | b'\r') {
                let odd = !IN_TEXT & 1 << byte;
                self.any = true;
                self.odd += u64::from(odd != 0 && byte | before != 0);
                // The four separators of records and fields come together.
                self.odd_values |= odd.min(1 << 0x1C);
                self.nuls += u64::from(byte == 0);
            }
            before = byte;
        }
    }

    /// Text may use a control or two as separators; binary data uses many kinds, or little else.
    pub fn are_binary(&self, length: u64) -> bool {
        let unpadded = length - self.nuls;
        (self.odd_values.count_ones() >= 3 && self.odd * 50 > unpadded) || self.odd * 2 > unpadded
    }

    pub fn reset(&mut self) {
        (self.any, self.odd, self.odd_values, self.nuls) = Default::default();
        self.shifted.clear();
    }
}
