//! Sets of the legacy encodings that are guessed unasked.

use super::layout::{LEGACY, SIEVE_LANES};
use super::tables::differences;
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
        Self::from_test(|lane| ENCODINGS.get(lane).is_some_and(|&encoding| test(encoding)))
    }

    #[inline(always)]
    pub(super) fn from_test(test: impl Fn(usize) -> bool) -> Self {
        let mut flags = [0; SIEVE_LANES];
        (0..SIEVE_LANES).for_each(|lane| flags[lane] = u8::from(test(lane)));
        // The multiplication gathers the low bits of eight bytes into the top byte.
        let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        Self(flags.as_chunks().0.iter().rev().fold(0, |set, eight| set << 8 | gather(eight)) & Self::ALL.0)
    }

    /// The values that two encodings read differently. Only single-byte encodings agree on any.
    #[inline(always)]
    pub fn differences(a: usize, b: usize) -> ByteSet {
        ByteSet(u128::from_le_bytes(differences(a)[b]))
    }

    /// The encodings that read each of `values` as the one in `lane` does.
    #[inline(always)]
    pub fn alike(lane: usize, values: ByteSet) -> Self {
        let differences = differences(lane);
        Self::from_test(|other| u128::from_le_bytes(differences[other]) & values.0 == 0)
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
