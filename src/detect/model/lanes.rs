//! Sets of the legacy encodings that are guessed unasked.

use super::layout::LEGACY;
use super::tables::twins;
use crate::Encoding;
use crate::simd::ByteSet;

static ENCODINGS: [Encoding; LEGACY.len()] = {
    let (mut encodings, mut lane) = ([Encoding::UTF_8; LEGACY.len()], 0);
    while lane < LEGACY.len() {
        encodings[lane] = Encoding::named(LEGACY[lane].0);
        lane += 1;
    }
    encodings
};

/// A bit for each of `LEGACY`. Lower lanes are used more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lanes(pub u64);

impl Lanes {
    pub const ALL: Self = Self((1 << LEGACY.len()) - 1);

    pub fn of(encoding: Encoding) -> Self {
        static BY_INDEX: [u64; Encoding::COUNT] = {
            let (mut sets, mut lane) = ([0; Encoding::COUNT], 0);
            while lane < LEGACY.len() {
                sets[ENCODINGS[lane].index()] = 1 << lane;
                lane += 1;
            }
            sets
        };
        Self(BY_INDEX[encoding.index()])
    }

    pub fn matching(test: impl Fn(Encoding) -> bool) -> Self {
        Self(ENCODINGS.iter().rev().fold(0, |set, &encoding| set << 1 | u64::from(test(encoding))))
    }

    /// The encodings that read each of `values` as the one in `lane` does. Only single-byte encodings have company.
    #[inline(always)]
    pub fn alike(lane: usize, values: ByteSet) -> Self {
        let mut alike = Self::ALL;
        values.for_each(|value| alike.0 &= twins(lane, value));
        alike
    }

    /// Those of `values` that these encodings do not all read alike.
    #[inline(always)]
    pub fn contested(self, values: ByteSet) -> ByteSet {
        let (first, mut contested) = (self.first().unwrap_or(0), ByteSet::default());
        values.for_each(|value| {
            contested.0 |= ByteSet::only(if self.0 & !twins(first, value) == 0 { 0 } else { value }).0
        });
        contested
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
