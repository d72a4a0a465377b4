//! The words that tell encodings apart: a few for each byte value past 7F, wherever in the input they stand.

use super::buffer::Buffer;
use crate::simd::ByteSet;

/// The most that a word is followed to either side of the byte that it is taken for.
const BEFORE: usize = 16;
const AFTER: usize = 32;
/// A value is wanted until its count times the sample's length reaches this: several times at first, later once.
const APPETITE: usize = 512;
const MOST_OF_A_VALUE: u8 = 6;

#[derive(Clone)]
pub struct Sample {
    /// Room for a word of each value after the appetite is stilled.
    bytes: Buffer<{ APPETITE + 129 * (BEFORE + AFTER + 4) }>,
    counts: [u8; 128],
    wanted: ByteSet,
    /// Whether the sample reaches the end of the last block that it was shown.
    open: bool,
}

impl Default for Sample {
    fn default() -> Self {
        Self { bytes: Buffer::default(), counts: [0; 128], wanted: ByteSet::ALL, open: false }
    }
}

/// Digits are parts of characters in GB18030 and Johab.
fn in_word(byte: u8) -> bool {
    !byte.is_ascii() || byte.is_ascii_alphanumeric()
}

/// Moves a cut inside a run of high bytes back to an even distance from the run's start, where a pair would end.
fn between_pairs(block: &[u8], floor: usize, cut: usize) -> usize {
    cut - block[floor..cut].iter().rev().take_while(|byte| !byte.is_ascii()).count() % 2
}

impl Sample {
    pub fn absorb(&mut self, block: &[u8]) {
        let mut done = 0;
        if std::mem::take(&mut self.open) {
            self.bytes.push(b' ');
        }
        while let Some(found) = self.wanted.find(&block[done..]).map(|at| done + at) {
            // One byte beyond each end of the word shows what it stands beside.
            let from = found.saturating_sub(BEFORE).max(done);
            let start = match block[from..found].iter().rposition(|&byte| !in_word(byte)) {
                Some(outside) => from + outside,
                None => between_pairs(block, done, from),
            };
            let to = (found + AFTER).min(block.len());
            let end = match block[found..to].iter().position(|&byte| !in_word(byte)) {
                Some(outside) => found + outside + 1,
                None if to == block.len() => to,
                None => between_pairs(block, start, to),
            };
            if start > done && self.bytes.last().is_some_and(|&last| last != b' ') {
                self.bytes.push(b' ');
            }
            self.take(&block[start..end]);
            done = end;
        }
        self.open = done == block.len();
    }

    fn take(&mut self, word: &[u8]) {
        self.bytes.extend(word);
        let enough = APPETITE.div_ceil(self.bytes.len()).min(usize::from(MOST_OF_A_VALUE)) as u8;
        for &byte in word.iter().filter(|byte| !byte.is_ascii()) {
            let count = &mut self.counts[usize::from(byte & 0x7F)];
            *count = count.saturating_add(1);
            if *count >= enough {
                self.wanted.remove(byte);
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each value past 7F that the input has.
    pub fn values(&self) -> ByteSet {
        let mut values = ByteSet::default();
        self.bytes.iter().for_each(|&byte| values.insert(byte));
        values
    }

    pub fn reset(&mut self) {
        self.bytes.clear();
        (self.counts, self.wanted, self.open) = ([0; 128], ByteSet::ALL, false);
    }
}
