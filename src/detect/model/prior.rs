//! Which languages are likely before any text is seen.

use super::guessed::GUESSED;
use super::guesses::place_of;
use super::languages::{LANES, LARGE, REGIONAL, Script};
use super::layout::BIT;
use super::tuning;
use crate::Encoding;
use std::ffi::CStr;

/// The cost of a lane that is only there to fill a vector.
const UNUSED: i16 = i16::MAX / 4;

/// Each lane's language. An open lane has none.
const TAGS: [Option<&CStr>; LANES] = {
    let (mut tags, mut script) = ([None; LANES], 0);
    while script < Script::ALL.len() {
        let (own, mut place) = (Script::ALL[script], 0);
        while place < own.tags().len() {
            tags[own.lanes().start + place] = Some(own.tags()[place]);
            place += 1;
        }
        script += 1;
    }
    tags
};

/// A language that the model knows, as a BCP 47 tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(&'static CStr);

impl Language {
    pub(super) fn of_lane(lane: usize) -> Option<Self> {
        TAGS[lane].map(Self)
    }

    /// The language of a letter whose script is used for little else, and has no lane of its own.
    pub(in crate::detect) fn by_script(letter: char) -> Option<Self> {
        Some(Self(match letter {
            '\u{A00}'..='\u{A7F}' => c"pa",
            '\u{A80}'..='\u{AFF}' => c"gu",
            '\u{C00}'..='\u{C7F}' => c"te",
            '\u{C80}'..='\u{CFF}' => c"kn",
            '\u{D00}'..='\u{D7F}' => c"ml",
            '\u{D80}'..='\u{DFF}' => c"si",
            '\u{E80}'..='\u{EFF}' => c"lo",
            '\u{1000}'..='\u{109F}' => c"my",
            '\u{1200}'..='\u{137F}' => c"am",
            '\u{1780}'..='\u{17FF}' => c"km",
            _ => return None,
        }))
    }

    pub fn c_tag(self) -> &'static CStr {
        self.0
    }

    pub fn tag(self) -> &'static str {
        self.0.to_str().expect("tags are ASCII")
    }
}

/// A cost for each lane.
#[derive(Clone, Debug)]
pub struct Prior(pub(super) [i16; LANES]);

/// The lanes of some tags that are separated by spaces, a bit each. A tag that the model lacks fails to compile.
const fn lanes_of(tags: &str) -> u128 {
    const { assert!(LANES <= 128) };
    let (mut lanes, mut rest) = (0, tags.as_bytes());
    while !rest.is_empty() {
        let mut length = 0;
        while length < rest.len() && rest[length] != b' ' {
            length += 1;
        }
        let (tag, after) = rest.split_at(length);
        let mut lane = 0;
        while !matches!(TAGS[lane], Some(known) if known.to_bytes().eq_ignore_ascii_case(tag)) {
            lane += 1;
        }
        (lanes, rest) = (lanes | 1 << lane, after.trim_ascii_start());
    }
    lanes
}

const fn by_use() -> Prior {
    let (english, large, regional) = (lanes_of("en"), lanes_of(LARGE), lanes_of(REGIONAL));
    let (mut costs, mut lane) = ([UNUSED; LANES], 0);
    while lane < Script::Latin.lanes().end {
        let steps = 2 - 2 * (english >> lane & 1) - (large >> lane & 1) + (regional >> lane & 1);
        costs[lane] = if TAGS[lane].is_some() { steps as i32 * tuning::LESS_WRITTEN } else { tuning::OPEN } as i16;
        lane += 1;
    }
    Prior(costs)
}

const fn by_encoding() -> [Prior; GUESSED.len()] {
    let (mut priors, mut place) = ([const { Prior([0; LANES]) }; GUESSED.len()], 0);
    let by_use = by_use();
    while place < GUESSED.len() {
        let usual = lanes_of(GUESSED[place].2);
        let mut open = usual.trailing_zeros() as usize;
        while TAGS[open].is_some() {
            open += 1;
        }
        let mut lane = 0;
        while lane < LANES {
            // Any language is possible in any encoding that can spell it.
            let is_usual = usual >> lane & 1 != 0 || lane == open;
            priors[place].0[lane] = by_use.0[lane] + if is_usual { 0 } else { tuning::UNUSUAL as i16 };
            lane += 1;
        }
        place += 1;
    }
    priors
}

static BY_USE: Prior = by_use();
static BY_ENCODING: [Prior; GUESSED.len()] = by_encoding();

impl Prior {
    /// A mild preference for the languages that are written most.
    pub fn by_use() -> &'static Self {
        &BY_USE
    }

    /// The cost of meeting each language in this encoding.
    #[inline(always)]
    pub fn of(encoding: Encoding) -> &'static Self {
        place_of(encoding).map_or(&BY_USE, |place| &BY_ENCODING[place])
    }

    /// Makes all languages unexpected but those with these tags and costs. `None` if the model knows none of them.
    pub(in crate::detect) fn expecting<'a>(tags: impl Iterator<Item = (&'a str, i32)>) -> Option<Self> {
        let (mut costs, mut any) = ([tuning::UNEXPECTED as i16; LANES], false);
        for (tag, cost) in tags {
            let is_named = |known: &Option<&CStr>| {
                known.is_some_and(|known| known.to_bytes().eq_ignore_ascii_case(tag.as_bytes()))
            };
            if let Some(lane) = TAGS.iter().position(is_named) {
                (costs[lane], any) = (costs[lane].min(cost as i16), true);
            }
        }
        any.then_some(Self(costs))
    }

    #[inline(always)]
    pub(in crate::detect) fn raised(&self, cost: i32) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].saturating_add(cost as i16)))
    }

    #[inline(always)]
    pub(in crate::detect) fn least(&self) -> i32 {
        self.0.iter().fold(i16::MAX, |least, &cost| least.min(cost)).into()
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
