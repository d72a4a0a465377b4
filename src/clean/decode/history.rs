//! The writers that a stream has had.

use super::writer::Writer;
use crate::Encoding;
use crate::clean::tuning;
use arrayvec::ArrayVec;

/// The most writers that a window can have.
pub const MOST_WRITERS: usize = 16;

#[derive(Clone, Copy)]
pub struct Known {
    pub writer: Writer,
    /// What it cost, if this window is the first to prove it.
    pub prior: i32,
    /// How many words it wrote, with those of earlier windows counting less.
    pub uses: f64,
    /// That the stream has this encoding and not a similar one, if the detector has been asked.
    pub confidence: Option<f64>,
}

pub struct History {
    /// The writer that takes the bytes at their word: sound UTF-8, or the source that the caller named.
    pub literal: Writer,
    /// The main one comes first.
    pub writers: ArrayVec<Known, MOST_WRITERS>,
    /// Whether more than ASCII was read as UTF-8.
    pub has_utf8: bool,
    /// The last encoding read, UTF-8 aside, and whether there was another before it.
    pub last: Option<Encoding>,
    has_changed: bool,
    /// Of the least sure guess at an encoding.
    pub confidence: f64,
}

impl History {
    pub fn new(literal: Writer) -> Self {
        Self { literal, writers: ArrayVec::new(), has_utf8: false, last: None, has_changed: false, confidence: 1. }
    }

    /// Whether the stream has had nothing but ASCII, in an encoding that is to be guessed.
    pub fn is_blank(&self) -> bool {
        self.writers.is_empty() && !self.has_utf8 && self.literal == Writer::SOUND
    }

    pub fn is_mixed(&self) -> bool {
        self.has_changed || self.has_utf8 && self.last.is_some()
    }

    pub fn add(&mut self, writer: Writer, prior: i32, confidence: Option<f64>) {
        let _ = self.writers.try_push(Known { writer, prior, uses: 0., confidence });
    }

    pub fn has(&self, test: impl Fn(&Writer) -> bool) -> bool {
        self.writers.iter().any(|known| test(&known.writer))
    }

    /// The writer of most cells that needs no repair, and the confidence in it.
    pub fn main(&self) -> (Writer, f64) {
        self.writers.first().map_or((self.literal, 1.), |main| (main.writer, main.confidence.unwrap_or(1.)))
    }

    /// Whether another writer is common enough to be tried on every cell, and not only on suspects.
    pub fn has_rivals(&self) -> bool {
        let regular = tuning::REGULAR_SHARE * self.writers.iter().map(|known| known.uses).sum::<f64>();
        self.writers.iter().skip(1).any(|known| known.uses >= regular)
    }

    /// Notes that text was read in this encoding.
    pub fn note(&mut self, encoding: Encoding, confidence: f64) {
        if encoding != Encoding::UTF_8 {
            self.has_changed |= self.last.replace(encoding).is_some_and(|last| last != encoding);
        }
        self.confidence = self.confidence.min(confidence);
    }

    /// Ends a window with so many words. The past counts less, and writers that wrote next to nothing are forgotten.
    pub fn settle(&mut self, words: usize) {
        let plain = self.writers.iter().enumerate().filter(|(_, known)| !known.writer.repairs());
        let main = plain.rev().max_by_key(|(_, known)| known.uses.to_bits()).map_or(0, |(place, _)| place);
        self.writers.swap(0, main);
        let (main, fading) = (self.writers[0].writer, tuning::HALF_LIFE / (tuning::HALF_LIFE + words as f64));
        self.writers.retain(|known| known.uses >= tuning::FORGOTTEN || known.writer == main);
        self.writers.iter_mut().for_each(|known| (known.prior, known.uses) = (0, known.uses * fading));
    }
}
