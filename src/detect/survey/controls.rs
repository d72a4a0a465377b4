//! Control bytes: the signs of binary data, of UTF-16, and of the encodings that shift between character sets.

use crate::fallible::fill;
use crate::simd::{Census, vectorised};
use arrayvec::ArrayVec;
use memchr::memchr_iter;

pub const ESC: u8 = 0x1B;
pub const EBCDIC_SPACE: u8 = 0x40;
/// Bell, backspace, tab, line ends, form feed, the shifts, DOS's end of file, and escape.
const IN_TEXT: u32 = 0b1_1111_1111 << 7 | 1 << 0x1A | 1 << ESC;
/// The first of the controls that separate records and fields.
const SEPARATOR: u32 = 1 << 0x1C;
/// How long the first line of appended UTF-16 may be.
const WIDE_LINE: u64 = 2048;

#[derive(Clone, Default)]
pub struct Controls {
    /// Whether there is any control but tab and the line ends.
    pub any: bool,
    /// Controls that text seldom has. A run of NULs counts once, as it may be padding.
    odd: u64,
    odd_values: u32,
    nuls: u64,
    first_odd: u64,
    /// Where the odd controls start, if a line end of UTF-16 soon follows.
    pub wide_start: Option<u64>,
    /// Whether it starts without high bytes, but with EBCDIC's spaces in place of ASCII's, as Hebrew does there.
    pub has_ebcdic_space: bool,
    /// The input from its first ISO 2022 designation on, or else from its first `~{`.
    pub shifted: ArrayVec<u8, 512>,
    /// The input since its last NUL, or the end of that, if it has one.
    pub after_nul: ArrayVec<u8, 256>,
}

impl Controls {
    /// Takes the block that starts at `offset`.
    #[inline(always)]
    pub fn absorb(
        &mut self,
        block: &[u8],
        offset: u64,
        &Census { has_control, has_sign, .. }: &Census,
        is_seven_bit: bool,
    ) {
        if !self.shifted.is_empty() {
            fill(&mut self.shifted, block);
        }
        if has_control {
            self.count(block, offset);
        }
        if self.nuls > 0 {
            let nul = memchr::memrchr(0, block);
            if nul.is_some() {
                self.after_nul.clear();
            }
            fill(&mut self.after_nul, &block[nul.map_or(0, |nul| nul + 1)..]);
        }
        let has_sign = has_sign && is_seven_bit;
        self.has_ebcdic_space |= has_sign && offset == 0 && is_spaced_as_ebcdic(block);
        if has_control || has_sign {
            self.find_shift(block, has_control, is_seven_bit);
        }
    }

    fn find_shift(&mut self, block: &[u8], has_control: bool, is_seven_bit: bool) {
        let designates = |&at: &usize| matches!(block[at + 1..], [b'$', ..] | [b'(' | b')', b'I' | b'J', ..]);
        let opens_hz = |&at: &usize| block[at..].starts_with(b"~{");
        let start = match self.shifted.first() {
            None | Some(b'~') if has_control => memchr_iter(ESC, block).find(designates),
            _ => None,
        };
        let is_open = self.shifted.is_empty() && is_seven_bit;
        if let Some(start) = start.or_else(|| memchr_iter(b'~', if is_open { block } else { &[] }).find(opens_hz)) {
            self.shifted.clear();
            fill(&mut self.shifted, &block[start..]);
        }
    }

    fn count(&mut self, block: &[u8], offset: u64) {
        // Each of these has no branch, so that it compiles to vector code. UTF-16 has a control in every other byte.
        let odd_bit = |byte: u8| !IN_TEXT & 1u32.unbounded_shl(byte.into());
        let (values, nuls, repeats, odd) = vectorised(
            #[inline(always)]
            || {
                let values = block.iter().fold(0, |values, &byte| values | odd_bit(byte));
                let nuls: u32 = block.iter().map(|&byte| u32::from(byte == 0)).sum();
                let repeats: u32 = block.iter().zip(&block[1..]).map(|(&a, &b)| u32::from(a | b == 0)).sum();
                (values, nuls, repeats, block.iter().map(|&byte| u32::from(odd_bit(byte) != 0)).sum::<u32>())
            },
        );
        if self.odd == 0 && odd > 0 {
            self.first_odd = offset + block.iter().take_while(|&&byte| odd_bit(byte) == 0).count() as u64;
        }
        self.any = true;
        self.odd += u64::from(odd - repeats);
        // The four separators of records and fields come together.
        self.odd_values |= values & (SEPARATOR - 1) | if values >= SEPARATOR { SEPARATOR } else { 0 };
        self.nuls += u64::from(nuls);
        if self.wide_start.is_none() && self.nuls > 0 && offset < self.first_odd + WIDE_LINE {
            let near = &block[..block.len().min((self.first_odd + WIDE_LINE - offset) as usize)];
            let ends_line = |unit: &[u8]| matches!(unit, [b'\r' | b' '..=b'~', 0, b'\n', 0]);
            self.wide_start = near.windows(4).any(ends_line).then_some(self.first_odd);
        }
    }

    /// How many different controls there are that text seldom has.
    pub fn odd_kinds(&self) -> u32 {
        self.odd_values.count_ones()
    }

    /// Text may use a control or two as separators. Binary data uses little else, or more kinds; the more, the fewer of
    /// them it takes to tell.
    pub fn are_binary(&self, length: u64) -> bool {
        let bytes_for_each = self.odd_kinds().checked_sub(3).map_or(2, |more| 50 << more.min(5));
        // In an array of 16-bit integers, just half of the bytes can be controls. In a word or two that is chance.
        self.odd.saturating_mul(bytes_for_each) + u64::from(self.odd >= 8) > length - self.nuls
    }

    pub fn reset(&mut self) {
        (self.any, self.odd, self.odd_values, self.nuls, self.first_odd, self.wide_start) = Default::default();
        self.has_ebcdic_space = false;
        self.shifted.clear();
        self.after_nul.clear();
    }
}

/// An address has one such byte, and a list of them more dots.
fn is_spaced_as_ebcdic(block: &[u8]) -> bool {
    let start = &block[..block.len().min(64)];
    let count = |value| memchr_iter(value, start).count();
    count(EBCDIC_SPACE) > 1 + count(b'.') && count(b' ') == 0
}
