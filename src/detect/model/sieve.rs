//! A first, quick look at all legacy encodings at once, one vector lane each, that knows bytes but no words.

use super::layout::{BIT, LEGACY, SIEVE_LANES, sieve_rows};
use super::tables::{sieve_costs, twins};
use crate::Encoding;
use crate::simd::ByteSet;

const ENCODINGS: [Encoding; LEGACY.len()] = {
    let (mut encodings, mut lane) = ([Encoding::UTF_8; LEGACY.len()], 0);
    while lane < LEGACY.len() {
        encodings[lane] = Encoding::named(LEGACY[lane].0);
        lane += 1;
    }
    encodings
};

/// A set of the legacy encodings that are guessed unasked. Lower lanes are used more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lanes(pub u64);

impl Lanes {
    pub const ALL: Self = Self((1 << LEGACY.len()) - 1);

    pub fn of(encoding: Encoding) -> Self {
        static BY_INDEX: [u64; 128] = {
            let (mut sets, mut lane) = ([0; 128], 0);
            while lane < LEGACY.len() {
                sets[ENCODINGS[lane].index()] = 1 << lane;
                lane += 1;
            }
            sets
        };
        Self(BY_INDEX[encoding.index()])
    }

    pub fn matching(test: impl Fn(Encoding) -> bool) -> Self {
        Self(ENCODINGS.iter().enumerate().fold(0, |set, (lane, &known)| set | u64::from(test(known)) << lane))
    }

    #[inline(always)]
    fn from_flags(flags: [bool; SIEVE_LANES]) -> Self {
        // The multiplication gathers the low bits of eight bytes into the top byte.
        let gather =
            |eight: &[bool; 8]| u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        Self(flags.as_chunks().0.iter().rev().fold(0, |set, eight| set << 8 | gather(eight)) & Self::ALL.0)
    }

    /// The encodings that read each of `bytes` as the one in `lane` does. Only single-byte encodings have company.
    #[inline(always)]
    pub fn alike(lane: usize, bytes: &ByteSet) -> Self {
        let mut same = [true; SIEVE_LANES];
        for row in bytes.iter().map(twins) {
            (0..SIEVE_LANES).for_each(|other| same[other] &= row[other] == row[lane]);
        }
        Self::from_flags(same)
    }

    pub fn encoding(lane: usize) -> Encoding {
        ENCODINGS[lane]
    }

    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

/// What some bytes cost in each lane.
pub struct Sieve([u32; SIEVE_LANES]);

impl Sieve {
    #[inline(always)]
    pub fn new(bytes: &[u8]) -> Self {
        let mut totals = [0; SIEVE_LANES];
        // This many costs fit 16 bits. The count is even, so that pairs stay whole.
        for chunk in bytes.chunks(256) {
            let mut sums = [0u16; SIEVE_LANES];
            sieve_rows(
                chunk,
                #[inline(always)]
                |row| {
                    let costs = sieve_costs(row);
                    (0..SIEVE_LANES).for_each(|lane| sums[lane] += u16::from(costs[lane]));
                },
            );
            (0..SIEVE_LANES).for_each(|lane| totals[lane] += u32::from(sums[lane]));
        }
        Self(totals)
    }

    pub fn cost(&self, lane: usize) -> u32 {
        self.0[lane]
    }

    /// Those of `allowed` that are close enough to the best of them to deserve a proper reading. `slack` widens that.
    #[inline(always)]
    pub fn survivors(&self, allowed: Lanes, slack: i32) -> Lanes {
        let best = match allowed {
            Lanes::ALL => self.0.iter().fold(u32::MAX, |best, &cost| best.min(cost)),
            _ => allowed.iter().map(|lane| self.0[lane]).min().unwrap_or(0),
        };
        let limit = best + best / 8 + (14 * BIT + slack) as u32;
        Lanes(Lanes::from_flags(self.0.map(|cost| cost <= limit)).0 & allowed.0)
    }
}
