//! What the judge makes of a text that is already read, for callers who compare readings of their own.

use super::judge;
use super::model::{Guesses, Prior, Score};
use super::{Hints, tuning};
use crate::Encoding;

pub const BIT: i32 = super::model::BIT;

/// How improbable the text is, in its likeliest language or in one that the model lacks.
pub fn of_text(chars: impl IntoIterator<Item = char>, hints: &Hints) -> i32 {
    let mut score = Score::default();
    score.add(chars);
    score.cost_with(&hints.weigh(Prior::by_use()))
}

/// How improbable it is to meet these bytes as text in an encoding without state.
pub fn of_bytes(bytes: &[u8], encoding: Encoding, hints: &Hints) -> i32 {
    let rarity = match Guesses::place_of(encoding) {
        Some(place) => Guesses::rarity(place),
        None if encoding == Encoding::UTF_8 => tuning::UTF8,
        None => tuning::RARE,
    };
    rarity + judge::score(encoding, bytes).cost_with(&hints.weigh(Prior::of(encoding)))
}
