//! What the detector keeps of its input: counts, and bounded samples. Nothing is judged here.

mod blocks;
mod buffer;
mod controls;
mod prose;
mod utf8;
mod words;

pub use blocks::Blocks;
pub use prose::Prose;
pub use words::{Words, in_word};

use crate::simd::{ByteSet, census};
use buffer::Buffer;
use controls::Controls;
use utf8::Utf8;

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
    /// The length of the blocks that fit the head. Later ones leave only a sample of their words.
    in_head: usize,
    sample: Buffer<{ words::MOST_BYTES }>,
    words: Words,
    /// Gathered on the way only once the input outgrows the head; until then it can wait to be asked for.
    prose: Prose,
}

fn without_bom(start: &[u8]) -> &[u8] {
    start.strip_prefix(UTF8_BOM).unwrap_or(start)
}

impl Survey {
    /// Takes the next block. `head` has the start of the input, up to this block's end at least, or `HEAD` bytes.
    pub fn absorb(&mut self, block: &[u8], head: &[u8]) {
        let start = self.length;
        self.length += block.len() as u64;
        let block = if start == 0 { without_bom(block) } else { block };
        let census = census(block);
        self.high += u64::from(census.high);
        self.controls.absorb(block, census.has_control, self.high == 0);
        let is_settled = census.high == 0 || self.utf8.absorb(block, &census);
        if self.length <= HEAD as u64 {
            self.in_head = self.length as usize;
            return;
        }
        if start <= HEAD as u64 {
            self.prose.absorb(&head[..self.in_head], true);
        }
        self.prose.absorb(block, census.high > 0);
        if !is_settled {
            self.take_sample(self.utf8.after_valid_start(block));
        }
    }

    fn take_sample(&mut self, block: &[u8]) {
        let mut done = 0;
        while let Some(word) = self.words.next(block, done, ByteSet::ALL) {
            if word.start != done || done == 0 {
                self.sample.push(b' ');
            }
            done = word.end;
            self.sample.extend(&block[word]);
        }
    }

    /// What there is to judge legacy encodings by. It has every value past 7F, outside of what is plainly UTF-8.
    #[inline(always)]
    pub fn texts<'a>(&'a self, head: &'a [u8]) -> [&'a [u8]; 2] {
        [self.utf8.after_valid_start(without_bom(&head[..self.in_head])), &self.sample]
    }

    /// The words of the input, without its markup.
    pub fn prose(&mut self, head: &[u8]) -> &Prose {
        if self.length <= HEAD as u64 && self.prose.is_untouched() {
            self.prose.absorb(without_bom(head), true);
        }
        &self.prose
    }

    pub fn reset(&mut self) {
        (self.length, self.high, self.utf8, self.in_head, self.words) = Default::default();
        self.controls.reset();
        self.sample.clear();
        self.prose.reset();
    }
}
