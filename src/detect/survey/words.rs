//! Picks out the words that tell encodings apart: a few for each byte value past 7F, wherever they stand.

use crate::simd::ByteSet;
use std::ops::Range;

/// The most that a word is followed to either side of the byte that it is taken for.
const BEFORE: usize = 12;
const AFTER: usize = 16;
/// A value is wanted until its count times the length of all words reaches this: several times at first, later once.
const APPETITE: usize = 1024;
const MOST_OF_A_VALUE: usize = 8;
/// After the appetite is stilled, each value may still take one word.
pub const MOST_BYTES: usize = APPETITE + 129 * (BEFORE + AFTER + 4);

#[derive(Clone)]
pub struct Words {
    counts: [u8; 128],
    wanted: ByteSet,
    taken: usize,
}

impl Default for Words {
    #[inline(always)]
    fn default() -> Self {
        Self { counts: [0; 128], wanted: ByteSet::ALL, taken: 0 }
    }
}

/// Digits are parts of characters in GB18030 and Johab.
#[inline(always)]
pub fn in_word(byte: u8) -> bool {
    !byte.is_ascii() || byte.is_ascii_alphanumeric()
}

/// Moves a cut inside a run of high bytes back to an even distance from the run's start, where a pair would end.
fn between_pairs(text: &[u8], floor: usize, cut: usize) -> usize {
    cut - text[floor..cut].iter().rev().take_while(|byte| !byte.is_ascii()).count() % 2
}

impl Words {
    /// The next word from `done` on that has a wanted one of `values`, with a byte on either side that shows what it
    /// stands beside.
    #[inline(always)]
    pub fn next(&mut self, text: &[u8], done: usize, values: ByteSet) -> Option<Range<usize>> {
        let found = done + ByteSet(self.wanted.0 & values.0).find(&text[done..])?;
        let from = found.saturating_sub(BEFORE).max(done);
        let start = match text[from..found].iter().rposition(|&byte| !in_word(byte)) {
            Some(outside) => from + outside,
            None if from == done && done > 0 && text[done - 1] <= b' ' => done - 1,
            None => between_pairs(text, done, from),
        };
        let to = (found + AFTER).min(text.len());
        let end = match text[found..to].iter().position(|&byte| !in_word(byte)) {
            Some(outside) => found + outside + 1,
            None if to == text.len() => to,
            None => between_pairs(text, start, to),
        };
        self.taken += end - start + 1;
        for &byte in &text[found..end] {
            let count = &mut self.counts[usize::from(byte & 0x7F)];
            *count = count.saturating_add(byte >> 7);
            if usize::from(*count) * self.taken >= APPETITE || usize::from(*count) >= MOST_OF_A_VALUE {
                self.wanted.0 &= !ByteSet::only(byte).0;
            }
        }
        Some(start..end)
    }
}
