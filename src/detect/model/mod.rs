//! What was trained: the classifier of bytes, and the character model that says how probable a text is. Costs are negative
//! log probabilities, `BIT` to the bit.

mod classifier;
mod features;
mod guessed;
mod guesses;
mod languages;
#[allow(dead_code, reason = "the trainer uses the rest")]
mod layout;
mod prior;
mod score;
mod tables;

use super::tuning;

pub(crate) use classifier::{Classifier, Costs};
pub(crate) use features::{CHUNK, EBCDIC_LANE, UNKNOWN_LANE, lane_rarity};
pub(crate) use guesses::{Guesses, Variant, guessed, rarity};
pub(crate) use layout::{BIT, Glyph, Role, Size};
pub(crate) use prior::{Language, Prior};
pub(crate) use {languages::Script, score::Score, tables::usual_values};
