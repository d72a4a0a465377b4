//! Turns costs into probabilities.

use super::chars::shares_ascii;
use super::evidence::Evidence;
use super::ranking::{Basis, HOPELESS, Ranking, Reading};
use super::{fit, non_ascii};
use crate::Encoding;
use crate::detect::tuning;

/// Statistics never prove.
const SUREST_GUESS: f64 = 0.999;

/// A straight line between the powers of two, since `exp` may differ between CPUs.
#[inline(always)]
fn odds(cost: i32) -> f64 {
    let (cost, half) = (cost.clamp(0, HOPELESS), tuning::HALF_AS_SURE);
    (1. - f64::from(cost % half) / f64::from(2 * half)) / (1u64 << (cost / half)) as f64
}

/// The probability that the candidate of this rank reads right.
#[inline(always)]
pub fn confidence(evidence: &Evidence, ranking: &Ranking, rank: usize) -> f64 {
    let share = match &ranking.readings[..] {
        [_] => 1.,
        readings => odds(readings[rank].cost) / readings.iter().map(|reading| odds(reading.cost)).sum::<f64>(),
    };
    let (Reading { encoding, basis, .. }, utf8) = (ranking.readings[0], &evidence.tally.utf8);
    match encoding {
        _ if basis == Basis::Given => share,
        Encoding::UTF_8 if utf8.is_certain() || basis == Basis::Bom && utf8.strays == 0 => share,
        Encoding::UTF_8 if utf8.strays == 0 => share * SUREST_GUESS,
        _ => {
            let lead = over_none(evidence, ranking).min(ranking.over_excluded);
            share * SUREST_GUESS * odds(-lead) / (odds(-lead) + odds(lead))
        }
    }
}

/// "None of these" is a candidate too: how far the best is ahead of it.
fn over_none(evidence: &Evidence, ranking: &Ranking) -> i32 {
    let Reading { encoding, basis, .. } = ranking.readings[0];
    let excess = match ranking.over_unknown {
        _ if !shares_ascii(encoding) => non_ascii::excess_cost(evidence, encoding),
        Some(lead) if lead >= tuning::SURELY_KNOWN => return lead,
        _ => fit::excess_of_input(encoding, evidence.texts),
    };
    let lead = tuning::UNKNOWN - excess - if basis < Basis::Detection { tuning::DECLARED } else { 0 };
    ranking.over_unknown.filter(|_| shares_ascii(encoding)).map_or(lead, |own| lead.min(own + tuning::SETTLED))
}
