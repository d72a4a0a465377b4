//! The counts over all of an input, and a sample of what follows its head.

use super::tally::{Tally, without_bom};
use super::words::{self, Words};
use crate::Result;
use crate::simd::ByteSet;

/// How much of the start of the input is judged as it is.
pub const HEAD: usize = 32 * 1024;

/// Room for words from the rest, one a line. It is apart from the survey, so that the survey is small enough to copy.
pub fn sample_room() -> Result<Vec<u8>> {
    let mut sample = Vec::new();
    sample.try_reserve_exact(words::MOST_BYTES)?;
    Ok(sample)
}

#[derive(Clone, Default)]
pub struct Survey {
    pub tally: Tally,
    /// The length of the blocks that fit the head. Later ones leave only a sample.
    pub in_head: usize,
    /// How much of the sample is this survey's, so that a copy can go ahead and leave no trace.
    sampled: usize,
    words: Option<Words>,
}

impl Survey {
    /// Takes the next block. `is_utf8` says that it is known to be well-formed.
    #[inline(always)]
    pub fn absorb(&mut self, block: &[u8], is_utf8: bool, sample: &mut Vec<u8>) {
        let may_be_legacy = self.tally.absorb(block, is_utf8);
        if self.tally.length <= HEAD as u64 {
            self.in_head = self.tally.length as usize;
        } else if may_be_legacy {
            self.take_sample(self.tally.utf8.after_valid_start(block), sample);
        }
    }

    fn take_sample(&mut self, block: &[u8], sample: &mut Vec<u8>) {
        sample.truncate(self.sampled);
        let (words, mut done) = (self.words.get_or_insert_default(), 0);
        while let Some(word) = words.next(block, done, ByteSet::ALL) {
            if word.start > done || done == 0 {
                sample.push(b'\n');
            }
            sample.extend(&block[word.start.max(done)..word.end]);
            done = word.end;
        }
        self.sampled = sample.len();
    }

    /// The start of the input and the sample of the rest. They have every value past 7F, outside of what is plainly UTF-8.
    #[inline(always)]
    pub fn texts<'a>(&self, head: &'a [u8], sample: &'a [u8]) -> [&'a [u8]; 2] {
        [without_bom(&head[..self.in_head]), &sample[..self.sampled]]
    }

    pub fn reset(&mut self) {
        (self.in_head, self.sampled, self.words) = (0, 0, None);
        self.tally.reset();
    }
}
