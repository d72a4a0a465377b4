//! How probable a text is in each language.

use super::layout::{BIT, BOUNDARY, Glyph, LANGUAGES, MAX_LANES, Script};
use super::prior::{LANES, Language, Prior};
use super::shape::{self, Case, Habit};
use super::tables::Walk;
use crate::simd::vectorised;

/// Longer runs are cut, so that a word's costs fit 16 bits.
const LONGEST_WORD: i32 = 100;
/// Any text may borrow a word, which then costs what it does at home plus one of these.
const FROM_ENGLISH: i32 = 8 * BIT;
const FROM_SAME_SCRIPT: i32 = 11 * BIT;
const FROM_OTHER_SCRIPT: i32 = 18 * BIT;
const CUT: u8 = 3 * BIT as u8;
const ENGLISH: usize = 0;

/// Any window on this masks the lanes past a script's languages.
static FOREIGN: [u16; 2 * MAX_LANES] = {
    let (mut mask, mut lane) = ([u16::MAX; 2 * MAX_LANES], 0);
    while lane < MAX_LANES {
        mask[lane] = 0;
        lane += 1;
    }
    mask
};

/// The cost of the text added so far, in each language.
#[derive(Clone)]
pub struct Score {
    /// The cost in a language that has none of the words as its own.
    ceiling: i32,
    /// How far each language is below the ceiling.
    savings: [i32; LANES],
    /// What the words' letters would cost if drawn at random, less what they cost in the likeliest languages.
    sense: i32,
    habit: Habit,
}

impl Default for Score {
    fn default() -> Self {
        Self { ceiling: 0, savings: [0; LANES], sense: 0, habit: Habit::default() }
    }
}

impl Score {
    /// Adds text that starts at a word boundary. It may stop inside a word. Costs saturate after some megabytes.
    pub fn add(&mut self, chars: impl IntoIterator<Item = char>) {
        vectorised(
            #[inline(always)]
            || self.add_chars(chars.into_iter()),
        );
    }

    #[inline(always)]
    fn add_chars(&mut self, mut chars: impl Iterator<Item = char>) {
        let mut shape = shape::Reader::new(self.habit);
        let mut next = chars.next().map(|char| (char, Glyph::of(char)));
        while let Some((char, glyph)) = next {
            self.ceiling = self.ceiling.saturating_add(shape.step(char, glyph));
            next = if !glyph.is_letter() {
                chars.next().map(|char| (char, Glyph::of(char)))
            } else if glyph.script() == Script::Latin {
                self.add_word::<MAX_LANES>(glyph, &mut chars, &mut shape.habit.case)
            } else {
                self.add_word::<8>(glyph, &mut chars, &mut shape.habit.case)
            };
        }
        self.habit = shape.habit;
    }

    /// Adds the word that begins with `first`, and returns the character after it.
    #[inline(always)]
    fn add_word<const WIDTH: usize>(
        &mut self,
        first: Glyph,
        chars: &mut impl Iterator<Item = char>,
        case: &mut Case,
    ) -> Option<(char, Glyph)> {
        let script = if WIDTH == MAX_LANES { Script::Latin } else { first.script() };
        let mut walk = Walk::new(script);
        let mut costs = [0u16; WIDTH];
        let mut add = |row: &[u8; WIDTH]| (0..WIDTH).for_each(|lane| costs[lane] += u16::from(row[lane]));
        let (mut glyph, mut length, mut shared) = (first, 0, 0);
        let next = loop {
            add(walk.step(glyph.letter));
            shared += i32::from(glyph.cost) + case.step(glyph);
            length += 1;
            let Some(char) = chars.next() else {
                // The word may be whole, or cut.
                add(&walk.step::<WIDTH>(BOUNDARY).map(|cost| cost.min(CUT)));
                break None;
            };
            glyph = Glyph::of(char);
            if !glyph.is_letter() || glyph.script() != script || length == LONGEST_WORD {
                add(walk.step(BOUNDARY));
                break Some((char, glyph));
            }
        };
        case.end_word();

        let languages = script.languages();
        let foreign: &[u16; WIDTH] = FOREIGN[MAX_LANES - languages.len()..].first_chunk().expect("enough lanes");
        (0..WIDTH).for_each(|lane| costs[lane] |= foreign[lane]);
        let best = costs.iter().fold(u16::MAX, |best, &cost| best.min(cost));
        let by_length = length * shape::borrowing_per_letter(script);
        let (borrowed, alien) = if script == Script::Latin {
            let borrowed = (FROM_SAME_SCRIPT + by_length).min(i32::from(costs[ENGLISH] - best) + FROM_ENGLISH);
            (borrowed, borrowed)
        } else {
            (FROM_SAME_SCRIPT + by_length, FROM_OTHER_SCRIPT + by_length)
        };
        let savings = &mut self.savings[languages.start..][..WIDTH];
        for lane in 0..WIDTH {
            let most = borrowed as u16 + ((alien - borrowed) as u16 & foreign[lane]);
            savings[lane] = savings[lane].wrapping_add(i32::from(alien as u16 - (costs[lane] - best).min(most)));
        }
        self.ceiling = self.ceiling.saturating_add(i32::from(best) + shared + alien);
        self.sense = self.sense.saturating_add((length + 1) * shape::random_letter(script) - i32::from(best));
        next
    }

    /// The cost under the likeliest language.
    pub fn cost(&self) -> i32 {
        self.cost_with(&Prior::FLAT)
    }

    /// The cost under the likeliest language, its prior included.
    #[inline(always)]
    pub fn cost_with(&self, prior: &Prior) -> i32 {
        let least = (0..LANES).fold(i32::MAX, |least, lane| least.min(self.lane(prior, lane)));
        self.ceiling.saturating_add(least)
    }

    #[inline(always)]
    fn lane(&self, prior: &Prior, lane: usize) -> i32 {
        i32::from(prior.0[lane]).wrapping_sub(self.savings[lane])
    }

    /// The likeliest language.
    pub fn language(&self, prior: &Prior) -> Language {
        Language((0..LANGUAGES.len()).min_by_key(|&lane| self.lane(prior, lane)).unwrap_or(ENGLISH) as u8)
    }

    /// Whether the words are more like those of a known language than like letters drawn at random.
    pub fn is_language(&self) -> bool {
        let unknown_script = self.savings[Script::Other.languages().start];
        self.sense > 2 * BIT && self.savings[..LANGUAGES.len()].iter().any(|&saving| saving > unknown_script)
    }

    /// What these words say about the language of others near them. It is little, for they may be names, code or the
    /// English of a template: no language is set back by more than `MOST`.
    #[inline(always)]
    pub fn as_prior(&self) -> Prior {
        const MOST: i32 = 18 * BIT;
        const AROUND_ENGLISH: i32 = 9 * BIT;
        let most = self.savings.iter().fold(0, |most, &saving| most.max(saving));
        let behind = |lane: usize| (most - self.savings[lane]) * 3 / 4;
        let limit = (behind(ENGLISH) + AROUND_ENGLISH).min(MOST);
        Prior(std::array::from_fn(|lane| behind(lane).min(limit) as i16))
    }
}
