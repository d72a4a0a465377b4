//! The language model: how probable is this text? Costs are negative log probabilities, `BIT` to the bit.

mod layout;
mod prior;
mod score;
mod shape;
mod sieve;
mod tables;

pub(crate) use layout::{BIT, Glyph};
pub(crate) use prior::{Language, Prior};
pub(crate) use score::Score;
pub(crate) use sieve::{Lanes, Sieve};
