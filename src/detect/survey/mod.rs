//! What the detector keeps of its input: counts, and bounded samples. Nothing is judged here.

mod blocks;
mod buffer;
mod controls;
mod prose;
mod sample;

pub use blocks::Blocks;
pub use prose::Prose;

use crate::simd::{Census, census, utf8_shapes};
use controls::Controls;
use sample::Sample;

/// How much of the start of the input is kept as it is.
pub const HEAD: usize = 32 * 1024;
pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Default)]
pub struct Survey {
    pub length: u64,
    /// Bytes past 7F, a UTF-8 BOM aside.
    pub high: u64,
    pub utf8: Utf8,
    pub controls: Controls,
    pub sample: Sample,
    /// Gathered on the way only once the input outgrows the head; until then it can wait to be asked for.
    prose: Prose,
}

/// How well the input does as UTF-8.
#[derive(Clone, Default)]
pub struct Utf8 {
    /// Continuation bytes in well-formed sequences: each would be a coincidence in another encoding.
    pub proof: u64,
    /// Bytes that fit no sequence. A sequence that the end of the input cuts off does not count.
    pub strays: u64,
    /// Whether a whole block was beyond doubt UTF-8, and so was not sampled.
    pub unsampled: bool,
}

impl Utf8 {
    pub fn is_certain(&self) -> bool {
        match self.strays {
            0 => self.proof >= 6,
            // The sample lacks the UTF-8, so it cannot decide: the greater part does.
            strays if self.unsampled => self.proof >= strays,
            strays => self.proof >= 16 + 3 * strays,
        }
    }

    pub fn is_possible(&self) -> bool {
        !self.unsampled && self.proof * 2 >= self.strays
    }

    /// Returns whether the block is well-formed.
    fn absorb(&mut self, block: &[u8], census: &Census) -> bool {
        let (whole, cut) = block.split_at(blocks::utf8_boundary(block));
        let (high, continuations) =
            (census.high - cut.len() as u32, census.continuations - cut.len().saturating_sub(1) as u32);
        let was_valid = self.strays == 0;
        if was_valid && simdutf8::basic::from_utf8(whole).is_ok() {
            self.proof += u64::from(continuations);
            return true;
        }
        // Shapes do not show overlong forms and surrogates, so the validator's word stands.
        let [leads, proof] = utf8_shapes(whole);
        let strays = (high - leads - proof).max(u32::from(was_valid));
        self.proof += u64::from(proof);
        self.strays += u64::from(strays);
        strays == 0
    }
}

impl Survey {
    /// Takes the next block. `head` has the start of the input, up to this block's end at least, or `HEAD` bytes.
    pub fn absorb(&mut self, block: &[u8], head: &[u8]) {
        let start = self.length;
        self.length += block.len() as u64;
        let block = if start == 0 { block.strip_prefix(UTF8_BOM).unwrap_or(block) } else { block };
        let census = census(block);
        self.controls.absorb(block, census.unusual > 0);
        if census.high > 0 {
            self.high += u64::from(census.high);
            if self.utf8.absorb(block, &census) && self.utf8.is_certain() {
                self.utf8.unsampled = true;
            } else {
                self.sample.absorb(block);
            }
        }
        if self.length > HEAD as u64 {
            if start <= HEAD as u64 {
                self.prose.absorb(&head[..start as usize], true);
            }
            self.prose.absorb(block, census.high > 0);
        }
    }

    /// The words of the input, without its markup.
    pub fn prose(&mut self, head: &[u8]) -> &Prose {
        if self.length <= HEAD as u64 && self.prose.is_untouched() {
            self.prose.absorb(head, true);
        }
        &self.prose
    }

    pub fn reset(&mut self) {
        (self.length, self.high, self.utf8) = Default::default();
        self.controls.reset();
        self.sample.reset();
        self.prose.reset();
    }
}
