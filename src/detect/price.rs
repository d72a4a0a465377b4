//! What the character model makes of text that is already read, for callers who compare readings of their own.

use super::hints::Hints;
use super::model::{Costs, Glyph, Guesses, Prior, Role, Score, Script};
use super::tuning;
use crate::Encoding;
use crate::simd::{ByteSet, vectorised};
use arrayvec::ArrayVec;
use icu_properties::props::{EnumeratedProperty, GeneralCategory};

pub(crate) use super::model::{BIT, rarity};

/// Prices a text part by part. The parts add up to how improbable all of it is in its likeliest language.
pub struct Meter {
    score: Score,
    prior: Prior,
    total: i32,
}

impl Meter {
    /// For text that was written in this encoding.
    pub fn new(encoding: Encoding, hints: &Hints) -> Self {
        Self { score: Score::default(), prior: hints.weigh(Prior::of(encoding)), total: 0 }
    }

    /// The cost of the next part, which starts at a word boundary and may stop inside a word.
    pub fn add(&mut self, chars: impl IntoIterator<Item = char>) -> i32 {
        self.score.add(chars);
        let total = self.score.cost_with(&self.prior);
        total - std::mem::replace(&mut self.total, total)
    }
}

/// The few legacy encodings that the classifier finds likeliest for a cell, the best first. Of those that read it alike,
/// only the most used is listed.
pub fn leaders(cell: &[u8], hints: &Hints) -> ArrayVec<Encoding, 3> {
    let mut left = if hints.restricts() { Guesses::matching(|encoding| hints.permits(encoding)) } else { Guesses::ALL };
    let values = ByteSet(cell.iter().fold(0, |set, &byte| set | ByteSet::only(byte).0));
    let mut leaders = ArrayVec::new();
    vectorised(
        #[inline(always)]
        || {
            let mut costs = Costs::priors().with(cell);
            hints.lanes.iter().for_each(|expected| costs.add(expected));
            left = costs.at_most(costs.least(left) + 2 * tuning::CLOSE, left);
            while let Some(best) = left.lanes().min_by_key(|&lane| costs.0[lane]).filter(|_| !leaders.is_full()) {
                let alike = Guesses(left.alike(best, values).0 | 1 << best);
                leaders.extend(alike.first().map(Guesses::encoding));
                left.0 &= !alike.0;
            }
        },
    );
    leaders
}

/// What a character of its sort costs in ordinary text.
pub fn usual(char: char) -> i32 {
    match Glyph::of(char) {
        glyph if !glyph.is_letter() => 4 * BIT,
        glyph if glyph.script() == Script::Cjk => 10 * BIT,
        _ => 7 * BIT / 2,
    }
}

pub fn is_letter(char: char) -> bool {
    Glyph::of(char).is_letter()
}

/// Whether it is a control, for private use, unassigned, or U+FFFD.
pub fn is_junk(char: char) -> bool {
    Glyph::of(char).kind == Role::Junk as u8
}

/// Whether it is for private use or unassigned. The model lumps rare blocks together, and cannot tell.
pub fn is_unusable(char: char) -> bool {
    matches!(GeneralCategory::for_char(char), GeneralCategory::PrivateUse | GeneralCategory::Unassigned)
}
