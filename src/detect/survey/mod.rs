//! What the detector keeps of its input: counts, and bounded samples. Nothing is judged here.

mod blocks;
mod buffer;
mod controls;
mod prose;
mod table;
mod tally;
mod utf8;
mod words;

pub use blocks::Blocks;
pub use buffer::Buffer;
pub use prose::Prose;
pub use table::{FIRST_DELIMITER, is_seam};
pub use tally::{Tally, UTF8_BOM, without_bom};
pub use words::{Seen, Words, in_word};

use crate::Result;
use crate::simd::ByteSet;

/// How much of the start of the input is kept as it is.
pub const HEAD: usize = 32 * 1024;

/// The bytes that are kept, apart from the survey so that it is small enough to copy.
pub struct Kept {
    /// The start of the input.
    pub head: Vec<u8>,
    /// Words from the rest, one a line.
    sample: Vec<u8>,
    /// Room for a copy of both, if they are a `table`.
    fields: Vec<u8>,
}

/// What is kept, as the judge is given it.
pub struct Texts<'a> {
    pub head: &'a [u8],
    /// The start of the input and the sample of the rest. They have every value past 7F, outside of what is plainly UTF-8.
    pub parts: [&'a [u8]; 2],
    /// The value that parts the fields of a table, for which `parts` have a tab.
    pub delimiter: Option<u8>,
}

impl Kept {
    pub fn new() -> Result<Self> {
        let (mut head, mut sample, mut fields) = (Vec::new(), Vec::new(), Vec::new());
        head.try_reserve_exact(HEAD)?;
        sample.try_reserve_exact(words::MOST_BYTES)?;
        fields.try_reserve_exact(HEAD + words::MOST_BYTES)?;
        Ok(Self { head, sample, fields })
    }
}

#[derive(Clone, Default)]
pub struct Survey {
    pub tally: Tally,
    /// The length of the blocks that fit the head. Later ones leave only a sample.
    in_head: usize,
    /// How much of the `Kept::sample` is this survey's, so that a copy can go ahead and leave no trace.
    sampled: usize,
    words: Words,
    /// Gathered on the way only once the input outgrows the head; until then it can wait to be asked for.
    prose: Prose,
}

impl Survey {
    /// Takes the next block. The head reaches to this block's end at least, or has `HEAD` bytes.
    pub fn absorb(&mut self, block: &[u8], Kept { head, sample, .. }: &mut Kept) {
        let (start, high) = (self.tally.length, self.tally.high);
        let may_be_legacy = self.tally.absorb(block);
        if self.tally.length <= HEAD as u64 {
            self.in_head = self.tally.length as usize;
            return;
        }
        if start <= HEAD as u64 {
            self.prose.absorb(&head[..self.in_head], true);
        }
        self.prose.absorb(block, self.tally.high > high);
        if may_be_legacy {
            self.take_sample(self.tally.utf8.after_valid_start(block), sample);
        }
    }

    fn take_sample(&mut self, block: &[u8], sample: &mut Vec<u8>) {
        sample.truncate(self.sampled);
        let mut done = 0;
        while let Some(word) = self.words.next(block, done, ByteSet::ALL) {
            if word.start > done || done == 0 {
                sample.push(b'\n');
            }
            sample.extend(&block[word.start.max(done)..word.end]);
            done = word.end;
        }
        self.sampled = sample.len();
    }

    #[inline(always)]
    pub fn texts<'a>(&self, Kept { head, sample, fields }: &'a mut Kept) -> Texts<'a> {
        let parts = [without_bom(&head[..self.in_head]), &sample[..self.sampled]];
        let delimiter = if self.tally.utf8.is_possible() { None } else { table::delimiter(parts[0]) };
        Texts { head, parts: delimiter.map_or(parts, |value| table::with_tabs(parts, value, fields)), delimiter }
    }

    /// The words of the input, without its markup.
    pub fn prose(&mut self, head: &[u8]) -> &Prose {
        if self.tally.length <= HEAD as u64 && self.prose.is_untouched() {
            self.prose.absorb(without_bom(head), true);
        }
        &self.prose
    }

    pub fn reset(&mut self) {
        if self.tally.length > HEAD as u64 {
            self.words = Words::default();
        }
        (self.in_head, self.sampled) = (0, 0);
        self.tally.reset();
        self.prose.reset();
    }
}
