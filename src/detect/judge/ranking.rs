//! The readings of an input, in order.

use crate::Encoding;
use crate::detect::model::Prior;
use crate::detect::tuning::{self, BIT};
use arrayvec::ArrayVec;

/// A reading this far behind the best is no candidate.
pub const HOPELESS: i32 = 40 * BIT;
pub const MOST_READINGS: usize = 16;

/// What decided an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// Nothing was left to decide: the caller named the encoding, or the input is ASCII.
    Given,
    /// A byte order mark.
    Bom,
    /// A label that came with the input, as in a header.
    Label,
    /// A declaration inside the document.
    Declaration,
    /// The bytes themselves: a guess.
    Detection,
    /// The caller's fallback, because nothing else told.
    Fallback,
}

/// One way to read the input.
#[derive(Clone, Copy)]
pub struct Reading {
    pub encoding: Encoding,
    pub basis: Basis,
    /// Once it is ranked, how far it is behind the best.
    pub cost: i32,
}

#[derive(Clone)]
pub struct Ranking {
    /// The best first.
    pub readings: ArrayVec<Reading, MOST_READINGS>,
    /// How far the best is ahead of an unknown encoding, if the classifier can tell.
    pub over_unknown: Option<i32>,
    /// How far it is ahead of those that the hints rule out, which the caller may have been wrong to do.
    pub over_excluded: i32,
}

impl Default for Ranking {
    #[inline(always)]
    fn default() -> Self {
        Self { readings: ArrayVec::new(), over_unknown: None, over_excluded: HOPELESS }
    }
}

impl Ranking {
    #[inline(always)]
    pub fn best(&self) -> Option<Reading> {
        self.readings.first().copied()
    }

    /// Puts a reading in its place. The worst goes if there are too many.
    pub(super) fn add(&mut self, new: Reading) {
        let key = |reading: &Reading| (reading.cost, reading.encoding.index());
        let place = self.readings.partition_point(|other| key(other) < key(&new));
        if place < MOST_READINGS {
            self.readings.truncate(MOST_READINGS - 1);
            self.readings.insert(place, new);
        }
    }

    /// Makes one reading of those whose encodings give the same text. Their probabilities add up.
    pub(super) fn merge(&mut self, read_alike: impl Fn(Encoding, Encoding) -> bool) {
        let mut next = 1;
        while let Some(&reading) = self.readings.get(next) {
            match self.readings[..next].iter().position(|known| read_alike(known.encoding, reading.encoding)) {
                Some(at) => {
                    self.readings.remove(next);
                    let known = self.readings.remove(at);
                    self.add(Reading { cost: Prior::either(known.cost, reading.cost), ..known });
                }
                None => next += 1,
            }
        }
    }

    /// Counts costs from the best, and drops the hopeless.
    pub(super) fn normalise(&mut self) {
        let best = self.best().map_or(0, |best| best.cost);
        self.readings.retain(|reading| {
            reading.cost = reading.cost.saturating_sub(best);
            reading.cost < HOPELESS
        });
        // The fallback gets the credit only where the bytes left a doubt.
        let is_clear = self.readings.get(1).is_none_or(|second| second.cost > -tuning::FALLBACK);
        for reading in self.readings.iter_mut().filter(|reading| is_clear && reading.basis == Basis::Fallback) {
            reading.basis = Basis::Detection;
        }
    }
}
