//! The writers that a stream has had.

use super::candidates::Candidate;
use super::guess::{Guess, is_legacy};
use super::writer::Writer;
use crate::clean::tuning;
use crate::detect::price;
use crate::fallible::Put;
use crate::{Encoding, Hints, Kind, Result};

pub struct History {
    /// The writer that takes the bytes at their word: sound UTF-8, or the source that the caller named.
    pub literal: Writer,
    /// The main one comes first. The literal one is there if any is.
    pub writers: Vec<Candidate>,
    /// Whether more than ASCII was read as UTF-8.
    pub has_utf8: bool,
    /// The last encoding read, UTF-8 aside, and whether there was another before it.
    pub last: Option<Encoding>,
    has_changed: bool,
    /// Of the least sure guess at an encoding.
    pub confidence: f64,
    /// Some words of the first legacy text, and the encoding that they were read in.
    pub opening: (Vec<u8>, Option<Encoding>),
}

impl Default for History {
    fn default() -> Self {
        let (writers, has_utf8, opening) = Default::default();
        Self { literal: Writer::SOUND, writers, has_utf8, last: None, has_changed: false, confidence: 1., opening }
    }
}

impl History {
    /// Keeps the memory.
    pub fn reset(&mut self, literal: Writer) {
        self.writers.clear();
        *self = Self { literal, writers: std::mem::take(&mut self.writers), ..Self::default() };
    }

    /// Whether the stream has had nothing but ASCII.
    pub fn is_blank(&self) -> bool {
        self.writers.is_empty() && !self.has_utf8
    }

    pub fn is_mixed(&self) -> bool {
        self.has_changed || self.has_utf8 && self.last.is_some()
    }

    /// Takes the detector's word, if it found one legacy encoding. For input that `is_utf8`, that is only a rival.
    pub fn begin(&mut self, guess: Guess, is_utf8: bool, hints: &Hints) -> Result<()> {
        let found = guess.encoding.filter(|_| guess.kind != Kind::Mixed);
        let found = found.or(hints.fallback.filter(|_| guess.kind == Kind::Binary));
        let Some(encoding) = found.filter(|&one| is_legacy(one)) else { return Ok(()) };
        let legacy = |prior| Candidate { gain: prior, ..Candidate::new(Writer::of(encoding), prior, guess.confidence) };
        let writers = match is_utf8 && hints.declared != Some(encoding) {
            true => [Candidate::new(Writer::SOUND, 0, 1.), legacy(tuning::VALID_BY_CHANCE + price::rarity(encoding))],
            false => [legacy(0), Candidate::new(Writer::SOUND, Writer::SOUND.prior(), 1.)],
        };
        writers.into_iter().try_for_each(|candidate| self.writers.put(candidate))
    }

    /// The writer of most cells that needs no repair, and the confidence in it.
    pub fn main(&self) -> (Writer, f64) {
        self.writers.first().map_or((self.literal, 1.), |main| (main.writer, main.confidence))
    }

    /// Whether this writer is common enough to be tried on every cell.
    pub fn is_regular(&self, known: &Candidate) -> bool {
        known.uses > tuning::REGULAR_SHARE * self.writers.iter().map(|known| known.uses).sum::<f64>()
    }

    pub fn has_rivals(&self) -> bool {
        self.writers.iter().skip(1).any(|known| self.is_regular(known) || known.is_promising())
    }

    /// The writer that can be taken for granted wherever the screen passes its reading.
    pub fn steady(&self) -> Option<Writer> {
        let (writer, confidence) = self.main();
        (confidence >= tuning::SURE && !self.has_rivals()).then_some(writer)
    }

    /// Notes that text was read in this encoding.
    pub fn note(&mut self, encoding: Encoding, confidence: f64) {
        if encoding != Encoding::UTF_8 {
            self.has_changed |= self.last.replace(encoding).is_some_and(|last| last != encoding);
        }
        self.confidence = self.confidence.min(confidence);
    }

    /// Makes the past count less, before a window with so many words.
    pub fn age(&mut self, words: usize) {
        self.writers.iter_mut().for_each(|known| known.uses *= tuning::HALF_LIFE / (tuning::HALF_LIFE + words as f64));
    }

    /// Ends a window. Writers that wrote something have paid for good, and the others are forgotten.
    pub fn settle(&mut self) {
        let literal = self.literal;
        self.writers.retain(|known| known.uses >= tuning::FORGOTTEN || known.writer == literal);
        for known in &mut self.writers {
            (known.gain, known.is_new, known.prior) =
                (0, false, if known.uses >= tuning::FORGOTTEN { 0 } else { known.prior });
        }
        let uses = |place: &usize| {
            if self.writers[*place].writer.repairs() { 0 } else { 1 + self.writers[*place].uses.to_bits() }
        };
        if let Some(main) = (0..self.writers.len()).max_by_key(uses) {
            self.writers.swap(0, main);
        }
    }
}
