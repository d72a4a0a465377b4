//! Turns costs into probabilities.

use super::evidence::Evidence;
use super::race::shares_ascii;
use super::reading::{Basis, HOPELESS, Reading};
use super::{challenge, fit};
use crate::Encoding;
use crate::detect::tuning;

/// Statistics never prove.
const SUREST_GUESS: f64 = 0.999;

/// A straight line between the powers of two, since `exp` may differ between CPUs.
fn odds(cost: i32) -> f64 {
    let (cost, half) = (cost.clamp(0, HOPELESS), tuning::HALF_AS_SURE);
    (1. - f64::from(cost % half) / f64::from(2 * half)) / (1u64 << (cost / half)) as f64
}

/// The probability that the candidate of this rank reads right.
pub fn confidence(evidence: &Evidence, ranking: &[Reading], rank: usize) -> f64 {
    let share = odds(ranking[rank].cost) / ranking.iter().map(|reading| odds(reading.cost)).sum::<f64>();
    let (Reading { encoding, basis, .. }, utf8) = (ranking[0], &evidence.tally.utf8);
    if basis == Basis::Given
        || encoding == Encoding::UTF_8 && (utf8.is_certain() || basis == Basis::Bom && utf8.strays == 0)
    {
        return share;
    }
    // "None of these" is a candidate too.
    let misfit = match encoding {
        Encoding::UTF_8 if utf8.strays == 0 => return share * SUREST_GUESS,
        _ if shares_ascii(encoding) => fit::misfit_of_input(encoding, evidence.texts),
        _ => challenge::misfit(evidence, encoding),
    };
    let lead = tuning::UNKNOWN - misfit - if basis < Basis::Detection { tuning::DECLARED } else { 0 };
    share * SUREST_GUESS * odds(-lead) / (odds(-lead) + odds(lead))
}
