//! What is counted over all of the input.

use super::controls::Controls;
use super::utf8::Utf8;
use crate::simd::census;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

pub fn without_bom(start: &[u8]) -> &[u8] {
    start.strip_prefix(UTF8_BOM).unwrap_or(start)
}

#[derive(Clone, Default)]
pub struct Tally {
    pub length: u64,
    /// Bytes past 7F, a UTF-8 BOM aside.
    pub high: u64,
    pub utf8: Utf8,
    pub controls: Controls,
}

impl Tally {
    pub fn of(block: &[u8]) -> Self {
        let mut tally = Self::default();
        tally.absorb(block, false);
        tally
    }

    /// Takes the next block, and returns whether it may be legacy text. `is_utf8` says that it is known to be well-formed.
    #[inline(always)]
    pub fn absorb(&mut self, block: &[u8], is_utf8: bool) -> bool {
        let start = self.length;
        self.length += block.len() as u64;
        let block = if start == 0 { without_bom(block) } else { block };
        let census = census(block);
        self.high += u64::from(census.high);
        self.controls.absorb(block, self.length - block.len() as u64, &census, self.high == 0);
        census.high > 0 && !self.utf8.absorb(block, &census, is_utf8)
    }

    pub fn reset(&mut self) {
        (self.length, self.high, self.utf8) = Default::default();
        self.controls.reset();
    }
}
