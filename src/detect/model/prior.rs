//! What is likely before any text is seen.

use super::lanes::Lanes;
use super::layout::{BIT, LANGUAGES, LEGACY};
use crate::Encoding;
use std::ffi::CStr;

/// `LANGUAGES`, and room for a whole vector after the last script's first lane.
pub const LANES: usize = 64;
const NO_LANGUAGE: i16 = i16::MAX / 4;

/// One of the languages that the model knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(pub(super) u8);

impl Language {
    pub fn for_tag(tag: &str) -> Option<Self> {
        LANGUAGES
            .iter()
            .position(|known| known.to_bytes().eq_ignore_ascii_case(tag.as_bytes()))
            .map(|at| Self(at as u8))
    }

    pub fn c_tag(self) -> &'static CStr {
        LANGUAGES[usize::from(self.0)]
    }

    pub fn tag(self) -> &'static str {
        self.c_tag().to_str().expect("tags are ASCII")
    }
}

/// A cost for each language.
#[derive(Clone, Debug)]
pub struct Prior(pub(super) [i16; LANES]);

/// Whether `tags`, separated by spaces, has `tag`.
const fn lists(tags: &str, tag: &CStr) -> bool {
    let (tags, tag) = (tags.as_bytes(), tag.to_bytes());
    let mut start = 0;
    while start + tag.len() <= tags.len() {
        let mut same = 0;
        while same < tag.len() && tags[start + same] == tag[same] {
            same += 1;
        }
        if same == tag.len() {
            return true;
        }
        while start < tags.len() && tags[start] != b' ' {
            start += 1;
        }
        start += 1;
    }
    false
}

static BY_LANE: [Prior; LEGACY.len()] = {
    let mut priors = [Prior::FLAT; LEGACY.len()];
    let mut lane = 0;
    while lane < LEGACY.len() {
        let (_, rarity, languages) = LEGACY[lane];
        // Any language is possible in any encoding that can spell it.
        priors[lane] = Prior::BY_USE.raised("", rarity).raised(languages, 10);
        lane += 1;
    }
    priors
};

impl Prior {
    pub const FLAT: Self = {
        let (mut costs, mut lane) = ([NO_LANGUAGE; LANES], 0);
        while lane < LANGUAGES.len() {
            costs[lane] = 0;
            lane += 1;
        }
        Self(costs)
    };

    pub(in crate::detect) const NEVER: Self = Self([NO_LANGUAGE; LANES]);

    /// A mild preference for the languages that are written most.
    pub const BY_USE: Self = Self::FLAT.raised("en", 1).raised("en de es fr it ja ko pl pt ru tr zh-Hans zh-Hant", 1);

    /// Makes all languages but `spared` dearer.
    const fn raised(mut self, spared: &str, bits: i32) -> Self {
        let mut lane = 0;
        while lane < LANGUAGES.len() {
            if !lists(spared, LANGUAGES[lane]) {
                self.0[lane] += (bits * BIT) as i16;
            }
            lane += 1;
        }
        self
    }

    /// The cost of meeting the encoding, with each language.
    pub fn of(encoding: Encoding) -> &'static Self {
        Lanes::of(encoding).first().map_or(&Self::BY_USE, Self::of_lane)
    }

    #[inline(always)]
    pub(in crate::detect) fn of_lane(lane: usize) -> &'static Self {
        &BY_LANE[lane]
    }

    /// Costs `otherwise` for each language but those listed with a cost of their own.
    pub(in crate::detect) fn favouring(languages: impl Iterator<Item = (Language, i32)>, otherwise: i32) -> Self {
        let mut costs = [otherwise as i16; LANES];
        for (language, cost) in languages {
            let lane = &mut costs[usize::from(language.0)];
            *lane = (*lane).min(cost as i16);
        }
        Self(costs)
    }

    #[inline(always)]
    pub(in crate::detect) fn lowered(&self, cost: i32) -> Self {
        Self(self.0.map(|own| own - cost as i16))
    }

    /// Both at once: probabilities multiply.
    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    /// One or the other.
    #[inline(always)]
    pub(in crate::detect) fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].min(other.0[lane]) - shared_gain(self.0[lane] - other.0[lane])))
    }

    /// The cost of one or the other.
    pub(in crate::detect) fn either(a: i32, b: i32) -> i32 {
        a.min(b) - i32::from(shared_gain((a - b).clamp(-0x100, 0x100) as i16))
    }
}

/// Probabilities add: how much that takes off the lesser of two costs. A straight line comes close enough.
#[inline(always)]
fn shared_gain(gap: i16) -> i16 {
    (BIT as i16 - (gap.abs() >> 2)).max(0)
}
