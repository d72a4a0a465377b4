//! Turns costs into probabilities.

use super::favours::Basis;
use super::{Evidence, HOPELESS, Reading, challenge, chars};
use crate::Encoding;
use crate::detect::model::{BIT, Score};
use crate::detect::survey::Words;
use crate::simd::ByteSet;

/// The model is surer of itself than it is right, so a bit of cost does not quite halve the odds. A table, since `exp`
/// may differ between CPUs.
static ODDS: [f32; HOPELESS as usize] = {
    const STEP: f32 = 0.93;
    let (mut odds, mut cost) = ([1.; HOPELESS as usize], 1);
    while cost < odds.len() {
        odds[cost] = odds[cost - 1] * STEP;
        cost += 1;
    }
    odds
};
/// Statistics never prove.
const SUREST_GUESS: f64 = 0.999;

fn odds(cost: i32) -> f64 {
    ODDS[cost.clamp(0, HOPELESS - 1) as usize].into()
}

/// The probability that the candidate of this rank reads right.
pub fn confidence(evidence: &Evidence, ranking: &[Reading], rank: usize) -> f64 {
    let share = odds(ranking[rank].cost) / ranking.iter().map(|reading| odds(reading.cost)).sum::<f64>();
    let best = &ranking[0];
    let is_proven =
        best.basis == Basis::Given || (best.encoding == Encoding::UTF_8 && evidence.survey.utf8.is_certain());
    if is_proven { share } else { share * SUREST_GUESS * not_noise(evidence, best.encoding) }
}

/// The probability that even the best reading is not garbage, as it is for an encoding that the detector lacks.
fn not_noise(evidence: &Evidence, best: Encoding) -> f64 {
    const RARITY: i32 = 24 * BIT;
    let lead_over_noise = if best.is_ascii_compatible() { lead_of_words } else { challenge::lead_over_noise };
    let lead = RARITY + lead_over_noise(evidence, best);
    odds(-lead) / (odds(-lead) + odds(lead))
}

fn lead_of_words(evidence: &Evidence, best: Encoding) -> i32 {
    const ENOUGH: usize = 256;
    let (mut words, mut score, mut length) = (Words::default(), Score::default(), 0);
    for text in evidence.survey.texts(evidence.head) {
        let mut done = 0;
        while length < ENOUGH
            && let Some(word) = words.next(text, done, ByteSet::ALL)
        {
            (done, length) = (word.end, length + word.len());
            chars::read(&mut score, best, &text[word]);
        }
    }
    length as i32 * 15 * BIT / 2 - score.cost()
}
