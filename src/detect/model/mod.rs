//! The language model: how probable is this text? Costs are negative log probabilities, `BIT` to the bit.

mod lanes;
mod layout;
mod prior;
mod score;
mod shape;
mod sieve;
mod tables;

pub(crate) use layout::{BIT, Glyph};
pub(crate) use prior::{Language, Prior};
pub(crate) use score::Score;
pub(super) use {lanes::Lanes, sieve::sieve};
