//! Sets of the encodings that are guessed unasked.

use super::guessed::{GUESSED, Rarity};
use super::layout::Glyph;
use super::prior::lanes_of;
use super::tables::twins;
use crate::Encoding;
use crate::detect::tuning;
use crate::simd::ByteSet;

static ENCODINGS: [Encoding; GUESSED.len()] = {
    let (mut encodings, mut place) = ([Encoding::UTF_8; GUESSED.len()], 0);
    while place < GUESSED.len() {
        encodings[place] = Encoding::named(GUESSED[place].0);
        place += 1;
    }
    encodings
};

/// The lanes of each one's usual languages.
static LANGUAGES: [u128; GUESSED.len()] = {
    let (mut languages, mut place) = ([0; GUESSED.len()], 0);
    while place < GUESSED.len() {
        languages[place] = lanes_of(GUESSED[place].2);
        place += 1;
    }
    languages
};

/// A bit for each place in `GUESSED`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Guesses(pub u128);

impl Guesses {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX >> (128 - GUESSED.len()));
    /// All but the obscure.
    const COMMON: Self = {
        let (mut common, mut place) = (0, 0);
        while place < GUESSED.len() {
            common |= (!matches!(GUESSED[place].1, Rarity::Obscure) as u128) << place;
            place += 1;
        }
        Self(common)
    };

    /// The encoding's place in `GUESSED`.
    pub fn place_of(encoding: Encoding) -> Option<usize> {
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

    pub fn encoding(place: usize) -> Encoding {
        ENCODINGS[place]
    }

    /// The cost of meeting the encoding at this place.
    pub const fn rarity(place: usize) -> i32 {
        match GUESSED[place].1 {
            Rarity::Usual => 0,
            Rarity::Major => tuning::MAJOR,
            Rarity::Minor => tuning::MINOR,
            Rarity::Rare => tuning::RARE,
            Rarity::Obscure => tuning::OBSCURE,
        }
    }

    /// A more common encoding that has the same letters at `values` as this obscure one, if all such are for other
    /// languages. The text then lacks the letters that the obscure one was made for, and signs are no reason to believe it.
    #[inline(always)]
    pub fn common_stand_in(self, place: usize, values: ByteSet) -> Option<usize> {
        let table = ENCODINGS[place].byte_table().filter(|_| !Self::COMMON.has(place))?;
        let is_letter = |&value: &u8| {
            char::from_u32(table[usize::from(value)].into()).is_some_and(|char| Glyph::of(char).is_letter())
        };
        let alike = Self(self.0 & Self::COMMON.0).agreeing(place, values.values().filter(is_letter));
        alike.first().filter(|_| alike.places().all(|other| LANGUAGES[other] & LANGUAGES[place] == 0))
    }

    pub fn matching(test: impl Fn(Encoding) -> bool) -> Self {
        Self(ENCODINGS.iter().rev().fold(0, |set, &encoding| set << 1 | u128::from(test(encoding))))
    }

    /// The encodings that read each of `values` as the one at `place` does. Only single-byte encodings have company.
    #[inline(always)]
    pub fn alike(place: usize, values: ByteSet) -> Self {
        Self(Self(Self::ALL.0 & !(1 << place)).agreeing(place, values.values()).0 | 1 << place)
    }

    #[inline(always)]
    fn agreeing(mut self, place: usize, mut values: impl Iterator<Item = u8>) -> Self {
        while self != Self::NONE
            && let Some(value) = values.next()
        {
            self.0 &= twins(place, value);
        }
        self
    }

    /// Those of `values` that these encodings do not all read alike.
    #[inline(always)]
    pub fn contested(self, values: ByteSet) -> ByteSet {
        let (first, mut contested) = (self.first().unwrap_or(0), ByteSet::default());
        // A multi-byte encoding has no byte in common with any other.
        if self.places().any(|place| ENCODINGS[place].byte_table().is_none()) {
            return values;
        }
        for value in values.values() {
            contested.0 |= ByteSet::only(if self.0 & !twins(first, value) == 0 { 0 } else { value }).0;
        }
        contested
    }

    pub fn has(self, place: usize) -> bool {
        self.0 >> place & 1 != 0
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn places(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}
