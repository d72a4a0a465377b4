//! Detection of an input that is all there, where it lies.

use super::hints::Hints;
use super::judge::{self, Evidence, Kind, Ranking, Reading};
use super::signature::is_binary_format;
use super::survey::table::Fields;
use super::survey::{HEAD, Survey, cut_blocks, sample_room};
use crate::Result;
use crate::simd::{as_text, census, vectorised};

/// What the judge makes of an input. What is not asked for is not worked out.
pub struct Verdict<'a, 'input> {
    /// All of the input, if it is well-formed UTF-8.
    pub text: Option<&'input str>,
    evidence: Evidence<'a>,
    ranking: Ranking,
}

impl Verdict<'_, '_> {
    /// The best first. Empty and binary input have none.
    #[inline(always)]
    pub fn readings(&self) -> &[Reading] {
        &self.ranking.readings
    }

    /// 0 past the last rank.
    #[inline(always)]
    pub fn confidence(&self, rank: usize) -> f64 {
        if rank < self.readings().len() { judge::confidence(&self.evidence, &self.ranking, rank) } else { 0. }
    }

    pub fn is_mixed(&self) -> bool {
        self.ranking.best().is_some_and(|best| judge::is_mixed(&self.evidence, best.encoding))
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        judge::kind(&self.evidence, self.ranking.best().map(|best| best.encoding))
    }
}

/// Calls `work` with the answer that a `Detector` would give. It allocates only for a long input.
#[inline(always)]
pub fn examine<'input, T>(all: &'input [u8], hints: &Hints, work: impl FnOnce(&Verdict<'_, 'input>) -> T) -> Result<T> {
    let bytes = &all[..hints.limit.map_or(all.len(), |limit| limit.min(all.len() as u64) as usize)];
    let mut sample = if bytes.len() > HEAD { sample_room()? } else { Vec::new() };
    let mut survey = Survey::default();
    let text = survey_all(all, bytes, &mut survey, &mut sample);
    let head = &bytes[..bytes.len().min(HEAD)];
    let evidence = Evidence::new(head, survey.texts(head, &sample), &survey.tally, hints, bytes.len() == all.len());
    let mut fields = Fields::new();
    let mut verdict = Verdict { text, evidence: evidence.without_delimiter(&mut fields), ranking: Ranking::default() };
    judge::rank(&verdict.evidence, &mut verdict.ranking);
    Ok(work(&verdict))
}

/// Surveys `start`, and returns `all` if it is well-formed UTF-8.
#[inline(never)]
fn survey_all<'a>(all: &'a [u8], start: &[u8], survey: &mut Survey, sample: &mut Vec<u8>) -> Option<&'a str> {
    let text = as_text(all);
    // Blocks of UTF-8 end between characters, but a limit may not.
    let is_utf8 = text.is_some() && start.len() == all.len();
    vectorised(
        #[inline(always)]
        || {
            let rest = cut_blocks(start, |block| survey.absorb(block, is_utf8, sample));
            survey.absorb(rest, is_utf8, sample);
        },
    );
    text
}

/// Whether a `Detector` would call the input binary. For most text it takes one scan.
pub fn is_binary(bytes: &[u8], hints: &Hints) -> Result<bool> {
    let is_possible = is_binary_format(bytes) || bytes.chunks(1 << 20).any(|chunk| census(chunk).has_control);
    Ok(is_possible && examine(bytes, hints, |verdict| verdict.readings().is_empty())?)
}
