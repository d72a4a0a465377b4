//! The readings of an input between which a person may have to choose.

use super::verdict::{SURE, Verdict};
use charwire::{Basis, Candidate, Detector};

const MOST: usize = 5;
/// A candidate that is less likely is not worth a look, unless it is the only rival of a doubtful one.
const SERIOUS: f64 = 0.01;

pub struct Rival {
    pub candidate: Candidate,
    /// Its reading of a few words that the others read otherwise.
    pub words: Vec<String>,
    pub basis: Basis,
}

/// The serious candidates, best first.
pub fn rivals(detector: &mut Detector) -> charwire::Result<Vec<Rival>> {
    let candidates = Vec::from_iter(detector.candidates().take(MOST));
    let least = if candidates.first().is_some_and(|best| best.confidence < SURE) { 2 } else { 1 };
    let serious = candidates.into_iter().enumerate().filter(|(rank, it)| *rank < least || it.confidence >= SERIOUS);
    let explain = |(rank, candidate)| {
        let text = detector.explain(rank)?;
        Ok(Rival { candidate, words: text.text.lines().map(String::from).collect(), basis: text.basis })
    };
    serious.map(explain).collect()
}

impl Rival {
    /// For a message of one line.
    pub fn in_short(&self) -> String {
        let words = Vec::from_iter(self.words.iter().take(3).map(|word| format!("\"{word:.30}\""))).join(", ");
        let words = if words.is_empty() { words } else { format!(" ({words})") };
        format!("{} at {}{words}", self.candidate.encoding, Verdict::percent(self.candidate.confidence))
    }
}
