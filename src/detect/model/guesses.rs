//! Sets of the encodings that have a lane in the classifier, and what is known of each guessed encoding.

use super::guessed::{CLASSIFIED, GUESSED, VARIANTS};
use super::tables::twins;
use super::tuning;
use crate::Encoding;
use crate::simd::ByteSet;

pub(super) static ENCODINGS: [Encoding; GUESSED.len()] = {
    let (mut encodings, mut place) = ([Encoding::UTF_8; GUESSED.len()], 0);
    while place < GUESSED.len() {
        encodings[place] = Encoding::named(GUESSED[place].0);
        place += 1;
    }
    encodings
};

/// The encoding's place in `GUESSED`.
#[inline(always)]
pub(super) fn place_of(encoding: Encoding) -> Option<usize> {
    static PLACES: [Option<u8>; Encoding::COUNT] = {
        let (mut places, mut place) = ([None; Encoding::COUNT], 0);
        while place < GUESSED.len() {
            places[ENCODINGS[place].index()] = Some(place as u8);
            place += 1;
        }
        places
    };
    PLACES[encoding.index()].map(usize::from)
}

/// The legacy encodings that are guessed unasked.
pub fn guessed() -> impl Iterator<Item = Encoding> {
    ENCODINGS.iter().copied()
}

/// How seldom the encoding is met, beside windows-1252.
#[inline(always)]
pub fn rarity(encoding: Encoding) -> i32 {
    match place_of(encoding) {
        Some(place) => GUESSED[place].1,
        None if encoding == Encoding::UTF_8 => tuning::UTF8,
        None => tuning::RARE,
    }
}

/// An encoding that is guessed along with the one in `lane`.
pub struct Variant {
    pub lane: usize,
    pub encoding: Encoding,
    /// The bytes for which it has another character, and not a control or none.
    pub own: ByteSet,
}

impl Variant {
    pub const ALL: [Self; VARIANTS.len()] = {
        let mut all = [const { Self { lane: 0, encoding: Encoding::UTF_8, own: ByteSet(0) } }; VARIANTS.len()];
        let mut number = 0;
        while number < all.len() {
            all[number] = Self::new(Encoding::named(VARIANTS[number][0]), Encoding::named(VARIANTS[number][1]));
            number += 1;
        }
        all
    };

    const fn new(base: Encoding, encoding: Encoding) -> Self {
        let (mut lane, mut own, mut byte) = (0, 0, 0x80);
        while ENCODINGS[lane].index() != base.index() {
            lane += 1;
        }
        let (Some(usual), Some(table)) = (base.byte_table(), encoding.byte_table()) else { panic!("not pages") };
        while byte < table.len() {
            if table[byte] != usual[byte] && matches!(table[byte], 0xA0..0xFFFD) {
                own |= ByteSet::spanning(&[(byte as u8, byte as u8)]).0;
            }
            byte += 1;
        }
        Self { lane, encoding, own: ByteSet(own) }
    }
}

/// A bit for each lane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Guesses(pub u64);

impl Guesses {
    pub const ALL: Self = Self((1 << CLASSIFIED) - 1);

    #[inline(always)]
    pub fn lane_of(encoding: Encoding) -> Option<usize> {
        place_of(encoding).filter(|&place| place < CLASSIFIED)
    }

    #[inline(always)]
    pub fn encoding(lane: usize) -> Encoding {
        ENCODINGS[lane]
    }

    pub fn matching(test: impl Fn(Encoding) -> bool) -> Self {
        Self(ENCODINGS[..CLASSIFIED].iter().rev().fold(0, |set, &encoding| set << 1 | u64::from(test(encoding))))
    }

    /// Those that read each of `values` as the one in `lane` does. A multi-byte encoding reads nothing as another does.
    #[inline(always)]
    pub fn alike(self, lane: usize, values: ByteSet) -> Self {
        let (mut alike, twins) = (self.0, twins(lane));
        for (mut values, twins) in [values.0 as u64, (values.0 >> 64) as u64].into_iter().zip(twins.as_chunks::<64>().0)
        {
            while values != 0 && alike & !(1 << lane) != 0 {
                alike &= u64::from_le_bytes(twins[values.trailing_zeros() as usize]);
                values &= values - 1;
            }
        }
        Self(alike)
    }

    /// The bytes that these do not all read alike.
    #[inline(always)]
    pub fn contested(self) -> ByteSet {
        let Some(first) = self.first().filter(|_| !self.0.is_power_of_two()) else { return ByteSet(0) };
        let half = |twins: &[[u8; 8]]| {
            let differs = |at: usize| u64::from(self.0 & !u64::from_le_bytes(twins[at]) != 0) << at;
            u128::from((0..64).fold(0, |set, at| set | differs(at)))
        };
        ByteSet(half(twins(first)) | half(&twins(first)[64..]) << 64)
    }

    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn lanes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}
