//! Sets of the encodings that are guessed unasked.

use super::guessed::{GUESSED, Rarity};
use super::layout::Glyph;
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

/// A bit for each place in `GUESSED`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Guesses(pub u128);

impl Guesses {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX >> (128 - GUESSED.len()));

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

    /// A more common encoding that differs from this obscure one only in signs, which are no reason to believe in it.
    #[inline(always)]
    pub fn common_stand_in(self, place: usize, values: ByteSet) -> Option<usize> {
        let is_obscure = |place: &usize| matches!(GUESSED[*place].1, Rarity::Obscure);
        let table = ENCODINGS[place].byte_table().filter(|_| is_obscure(&place))?;
        let mut alike = self;
        values.for_each(|value| {
            if char::from_u32(table[usize::from(value)].into()).is_some_and(|char| Glyph::of(char).is_letter()) {
                alike.0 &= twins(place, value);
            }
        });
        alike.places().find(|other| !is_obscure(other))
    }

    pub fn matching(test: impl Fn(Encoding) -> bool) -> Self {
        Self(ENCODINGS.iter().rev().fold(0, |set, &encoding| set << 1 | u128::from(test(encoding))))
    }

    /// The encodings that read each of `values` as the one at `place` does. Only single-byte encodings have company.
    #[inline(always)]
    pub fn alike(place: usize, values: ByteSet) -> Self {
        let mut alike = Self::ALL;
        values.for_each(|value| alike.0 &= twins(place, value));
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
