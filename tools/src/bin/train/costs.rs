//! Probabilities as the model stores them.

use crate::layout::BIT;

/// A probability as a cost.
pub fn cost(probability: f64) -> i32 {
    (-libm::log2(probability) * f64::from(BIT)).round() as i32
}

pub fn byte(cost: i32) -> u8 {
    cost.clamp(0, 255) as u8
}
