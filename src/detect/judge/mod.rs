//! Ranks the readings of a surveyed input by one question: how probable are these bytes?
//!
//! The encodings that share ASCII `race` on the words where they differ. Those that do not `challenge` the winner on
//! an excerpt.

mod challenge;
mod chars;
mod confidence;
mod extension;
mod favours;
mod kind;
mod language;
mod race;

pub use confidence::confidence;
pub use favours::{Basis, has_bom};
pub use kind::Kind;
pub use language::language;

use super::hints::Hints;
use super::model::{BIT, Lanes};
use super::survey::{Survey, UTF8_BOM};
use crate::{Encoding, Result};
use race::Race;

/// A reading this far behind the best is no candidate.
const HOPELESS: i32 = 40 * BIT;
/// More than there are encodings, so that no list of readings ever grows.
const MOST_READINGS: usize = 128;

pub struct Evidence<'a> {
    pub head: &'a [u8],
    pub survey: &'a mut Survey,
    pub hints: &'a Hints,
    /// Whether the input is known to end here.
    pub is_whole: bool,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub encoding: Encoding,
    pub basis: Basis,
    /// How far it is behind the best.
    cost: i32,
}

impl Reading {
    fn sort(ranking: &mut [Self]) {
        ranking.sort_unstable_by_key(|reading| (reading.cost, reading.encoding.index()));
    }
}

pub struct Judge {
    race: Race,
    ranking: Vec<Reading>,
}

impl Judge {
    pub fn new() -> Result<Self> {
        let mut ranking = Vec::new();
        ranking.try_reserve_exact(MOST_READINGS)?;
        Ok(Self { race: Race::new()?, ranking })
    }

    pub fn ranking(&self) -> &[Reading] {
        &self.ranking
    }

    pub fn rank(&mut self, evidence: &Evidence) {
        let ranking = &mut self.ranking;
        ranking.clear();
        if evidence.survey.length == 0 {
            return;
        }
        if !evidence.survey.controls.are_binary(evidence.survey.length) {
            match plain_reading(evidence) {
                Some(reading) => ranking.push(reading),
                None => self.race.run(evidence, ranking),
            }
        }
        let incumbents = ranking.len();
        challenge::run(evidence, ranking);
        if ranking.len() > incumbents {
            Reading::sort(ranking);
            let best = ranking[0].cost;
            ranking.iter_mut().for_each(|reading| reading.cost -= best);
            ranking.retain(|reading| reading.cost < HOPELESS);
        }
    }
}

/// The answer where structure leaves no doubt among the encodings that share ASCII.
fn plain_reading(Evidence { head, survey, hints, .. }: &Evidence) -> Option<Reading> {
    let reading = |encoding, basis| Some(Reading { encoding, basis, cost: 0 });
    let marked = head.starts_with(UTF8_BOM);
    if hints.permits(Encoding::UTF_8) && (survey.utf8.is_certain() || marked && survey.high == 0) {
        let basis = if hints.declared == Some(Encoding::UTF_8) { Basis::Label } else { Basis::Detection };
        return reading(Encoding::UTF_8, if marked { Basis::Bom } else { basis });
    }
    if survey.high > 0 {
        return None;
    }
    let usual = [Some(Encoding::US_ASCII), hints.declared, hints.fallback, Some(Encoding::UTF_8)];
    let mut choices = usual.into_iter().flatten().chain(Lanes::ALL.iter().map(Lanes::encoding)).chain(Encoding::all());
    reading(choices.find(|&encoding| hints.permits(encoding) && encoding.is_ascii_compatible())?, Basis::Given)
}
