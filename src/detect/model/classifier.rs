//! A linear classifier that prices bytes in all the legacy encodings at once, one vector lane each. It knows bytes and
//! their neighbours, but no words.

use super::features::{self, CHUNK, Contexts, EBCDIC_LANE, Features, LANES, STEP, UNKNOWN_LANE, ZERO, lane_rarity};
use super::guesses::Guesses;
use super::tables::{lane_biases, weights};
use crate::simd::{ByteSet, EIGHT, Lanes, at_most, sum_rows};
use std::array::from_fn;

/// A cost for each lane. Only their differences mean anything, and sums saturate.
#[derive(Clone, Debug)]
pub struct Costs(pub [i16; LANES]);

impl Costs {
    pub const ZERO: Self = Self([0; LANES]);

    /// How seldom each encoding is met.
    #[inline(always)]
    pub fn priors() -> Self {
        Self::with_rarities::<16>()
    }

    /// The same with only so many sixteenths of each known encoding's rarity.
    #[inline(always)]
    pub fn with_rarities<const SHARE: i32>() -> Self {
        let mut costs = const {
            let (mut rarities, mut lane) = ([0; LANES], 0);
            while lane < LANES {
                rarities[lane] = (lane_rarity(lane) * if lane < UNKNOWN_LANE { SHARE } else { 16 } / 16) as i16;
                lane += 1;
            }
            Self(rarities)
        };
        costs.add(&Self(lane_biases()));
        costs
    }

    /// These costs and those of a short text, such as a word or a cell.
    #[inline(always)]
    pub fn with(self, text: &[u8]) -> Self {
        let (mut classifier, mut start) = (Classifier::new(self), 0);
        while start < text.len() {
            classifier.read(text, start, ByteSet::ALL);
            start += CHUNK;
        }
        classifier.costs
    }

    /// The least cost among these lanes.
    #[inline(always)]
    pub fn least(&self, among: Guesses) -> i32 {
        static OTHER_LANES: [i16; LANES] = {
            let mut floors = [i16::MIN; LANES];
            (floors[UNKNOWN_LANE], floors[EBCDIC_LANE]) = (i16::MAX, i16::MAX);
            floors
        };
        match among {
            Guesses::ALL => Lanes::<{ LANES / EIGHT }>::load(&self.0).max(Lanes::load(&OTHER_LANES)).least(),
            _ => among.lanes().fold(i16::MAX, |least, lane| least.min(self.0[lane])).into(),
        }
    }

    /// Those of these lanes that cost no more than `limit`.
    #[inline(always)]
    pub fn at_most(&self, limit: i32, among: Guesses) -> Guesses {
        Guesses(at_most(&self.0, limit.min(i16::MAX.into()) as i16) & among.0)
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0 = from_fn(|lane| self.0[lane].saturating_add(other.0[lane]));
    }

    #[inline(always)]
    pub fn lower(&mut self, cost: i32) {
        self.0 = from_fn(|lane| self.0[lane].saturating_sub(cost as i16));
    }
}

/// Adds up the costs of the high bytes that it is shown. A byte between the same neighbours as before says nothing new.
pub struct Classifier {
    pub costs: Costs,
    /// The values that it has read.
    pub heard: ByteSet,
    /// How many bytes have said something new.
    pub count: usize,
    contexts: Contexts,
}

impl Classifier {
    #[inline(always)]
    pub fn new(costs: Costs) -> Self {
        Self { costs, heard: ByteSet::default(), count: 0, contexts: Contexts::default() }
    }

    /// Reads the `wanted` bytes of the chunk at `start`, and returns how many there were.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8], start: usize, wanted: ByteSet) -> usize {
        let mut room = [0; _];
        let window = features::window(text, start, &mut room);
        let places = wanted.members(features::chunk(window));
        if places != 0 {
            let (features, mut left, mut new) = (Features::of(window), places, 0);
            while left != 0 {
                let at = left.trailing_zeros() as usize;
                left &= left - 1;
                self.heard.0 |= ByteSet::only(features::chunk(window)[at % CHUNK]).0;
                new |= u32::from(self.contexts.insert(&features, at)) << at;
            }
            let (sums, rows) = sum_rows(weights(), &features.rows, new);
            self.costs.add(&Costs(from_fn(|lane| (sums[lane] - rows * ZERO) * STEP)));
            self.count += new.count_ones() as usize;
        }
        places.count_ones() as usize
    }
}
