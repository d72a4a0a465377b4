//! Ranks the readings of a surveyed input by one question: how probable are these bytes?
//!
//! The encodings that share ASCII `race` on the words where they differ. Those that do not `challenge` the winner on
//! an excerpt.

mod challenge;
mod confidence;
mod ebcdic;
mod evidence;
mod extension;
mod favours;
mod fit;
mod kind;
mod language;
mod mixed;
mod race;
mod reading;

pub use confidence::confidence;
pub use evidence::Evidence;
pub use favours::has_bom;
pub use kind::Kind;
pub use language::language;
pub use reading::{Basis, Chars, Reading, read, score};

use super::model::Guesses;
use super::signature::is_binary_format;
use super::survey::UTF8_BOM;
use super::tuning;
use crate::{Encoding, Result};
use favours::Favours;
use mixed::Aside;
use race::{Race, shares_ascii};

pub struct Judge {
    race: Race,
    ranking: Vec<Reading>,
    /// For the ranking of a part of the input.
    aside: Vec<Reading>,
}

impl Judge {
    pub fn new() -> Result<Self> {
        let (mut ranking, mut aside) = (Vec::new(), Vec::new());
        ranking.try_reserve_exact(Encoding::COUNT)?;
        aside.try_reserve_exact(Encoding::COUNT)?;
        Ok(Self { race: Race::new()?, ranking, aside })
    }

    pub fn ranking(&self) -> &[Reading] {
        &self.ranking
    }

    pub fn rank(&mut self, evidence: &Evidence) {
        let (Evidence { head, tally, hints, .. }, ranking) = (*evidence, &mut self.ranking);
        ranking.clear();
        if tally.length == 0 || is_binary_format(head) {
            return;
        }
        let is_text = !tally.controls.are_binary(tally.length) || evidence.before_utf16().is_some();
        let plain = plain_reading(evidence).filter(|_| is_text);
        let favours = Favours::new(head, hints, plain.is_none());
        match plain {
            Some(reading) => ranking.push(reading),
            None if is_text => self.race.run(evidence, &favours, ranking),
            None => {}
        }
        let incumbents = ranking.len();
        challenge::run(evidence, &favours, ranking);
        if ranking.len() > incumbents {
            Reading::rank(ranking);
        }
        if ranking.first().is_some_and(|best| is_noise(evidence, best)) {
            ranking.clear();
        }
    }

    /// What sort of input the one last ranked is.
    pub fn kind(&mut self, evidence: &Evidence) -> Kind {
        match self.ranking.first().map(|best| best.encoding) {
            None if evidence.tally.length == 0 => Kind::Empty,
            None => Kind::Binary,
            Some(best) if mixed::is_mixed(evidence, best, Aside(&mut self.race, &mut self.aside)) => Kind::Mixed,
            Some(best) => Kind::of_unmixed(evidence, best),
        }
    }
}

/// Whether the input has the controls of binary data, and high bytes that no encoding makes sense of.
fn is_noise(evidence: &Evidence, best: &Reading) -> bool {
    evidence.tally.controls.odd_kinds() >= 2
        && best.basis == Basis::Detection
        && best.encoding != Encoding::UTF_8
        && shares_ascii(best.encoding)
        && evidence.before_utf16().is_none()
        && fit::misfit_of_input(best.encoding, evidence.texts) > tuning::UNKNOWN
}

/// The answer where structure leaves no doubt among the encodings that share ASCII.
fn plain_reading(evidence: &Evidence) -> Option<Reading> {
    let Evidence { head, texts, tally, hints, .. } = *evidence;
    let reading = |encoding, basis| Some(Reading { encoding, basis, cost: 0 });
    let is_marked = head.starts_with(UTF8_BOM);
    if hints.permits(Encoding::UTF_8) && (tally.utf8.is_certain() || is_marked && tally.high == 0) {
        let basis = if hints.declared == Some(Encoding::UTF_8) { Basis::Label } else { Basis::Detection };
        return reading(extension::in_use(Encoding::UTF_8, evidence), if is_marked { Basis::Bom } else { basis });
    }
    if tally.high > 0 && (evidence.before_utf16().is_none() || texts.iter().any(|text| !text.is_ascii())) {
        return None;
    }
    let usual = [Some(Encoding::US_ASCII), hints.declared, hints.fallback, Some(Encoding::UTF_8)];
    let guessed = Guesses::ALL.places().map(Guesses::encoding);
    let mut choices = usual.into_iter().flatten().chain(guessed).chain(Encoding::all());
    reading(choices.find(|&encoding| hints.permits(encoding) && encoding.is_ascii_compatible())?, Basis::Given)
}
