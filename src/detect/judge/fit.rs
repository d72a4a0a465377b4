//! Whether a reading makes sense at all, whatever its rivals do.

use super::chars;
use crate::Encoding;
use crate::detect::model::{Prior, Score};
use crate::detect::survey::Words;
use crate::detect::tuning;

/// This many bytes of words tell.
const ENOUGH: usize = 512;

/// What some words cost in this encoding beyond their cost in an unknown one, where only their ASCII can be read.
pub fn excess_cost(encoding: Encoding, words: &mut dyn Iterator<Item = &[u8]>) -> i32 {
    let (mut known, mut ascii, mut excess, mut gap) = (Score::default(), Score::default(), 0, 0);
    for word in words {
        chars::read(&mut known, encoding, word);
        ascii.add_any(&mut word.iter().filter(|byte| byte.is_ascii()).map(|&byte| char::from(byte)));
        let high = word.iter().filter(|byte| !byte.is_ascii()).count() as i32;
        let before = std::mem::replace(&mut gap, known.cost_with(Prior::of(encoding)) - ascii.cost());
        excess += (gap - before - tuning::UNKNOWN_WORD - high * tuning::UNKNOWN_BYTE).min(tuning::ODD_WORD);
    }
    excess
}

/// The excess cost of the input's first words.
pub fn excess_of_input(encoding: Encoding, texts: [&[u8]; 2]) -> i32 {
    let mut length = 0;
    let mut words = Words::all(texts).take_while(|word| {
        length += word.len();
        length <= ENOUGH
    });
    excess_cost(encoding, &mut words)
}
