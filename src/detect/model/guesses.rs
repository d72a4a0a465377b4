//! Sets of the encodings that have a lane in the classifier, and what is known of each guessed encoding.

use super::guessed::{CLASSIFIED, GUESSED, VARIANTS};
use super::tables::differences;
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
        Self(self.lanes().fold(0, |set, other| set | u64::from(differences(lane, other) & values.0 == 0) << other))
    }

    /// The bytes that some of these read otherwise than the one in `lane`.
    #[inline(always)]
    pub fn contested(self, lane: usize) -> ByteSet {
        ByteSet(self.lanes().fold(0, |set, other| set | differences(lane, other)))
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
