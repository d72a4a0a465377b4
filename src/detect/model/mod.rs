//! The language model: how probable is this text? Costs are negative log probabilities, `BIT` to the bit.

mod guessed;
mod guesses;
mod languages;
#[allow(dead_code, reason = "the trainer uses the rest")]
mod layout;
mod prior;
mod score;
mod sieve;
mod tables;

pub(crate) use layout::{BIT, Glyph};
pub(crate) use prior::{Language, Prior};
pub(crate) use score::Score;
pub(super) use {guesses::Guesses, languages::Script, layout::Role, sieve::sieve};
