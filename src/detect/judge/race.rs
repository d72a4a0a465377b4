//! The encodings that share ASCII read the sample side by side, and those that fall far behind drop out.

use super::chars::{self, Chars};
use super::favours::{Basis, FALLBACK, Favour, Favours};
use super::{Evidence, HOPELESS, MOST_READINGS, Reading};
use crate::detect::declaration;
use crate::detect::model::{BIT, Lanes, Prior, Score, Sieve};
use crate::simd::vectorised;
use crate::{Encoding, Result};

/// The least that is read between two looks at who is behind.
const LAP: usize = 16;
/// How much more is written in UTF-8 than in any legacy encoding.
const UTF8_START: i32 = 6 * BIT;
/// A last character that is cut off, in a whole input and in a prefix.
const CUT_AT_END: i32 = 22 * BIT;
const CUT_IN_PREFIX: i32 = 12 * BIT;
/// How far a declaration is looked for, and how many bytes of ASCII words speak for the language.
const DECLARATION_WITHIN: usize = 16 * 1024;
const ASCII_WORDS: usize = 256;

/// One reading of the sample, for all the encodings that give it.
struct Runner {
    reading: Reading,
    prior: Prior,
    score: Score,
    /// How much of the sample it has read.
    at: usize,
    penalty: i32,
    sieved: u32,
}

impl Runner {
    #[inline(always)]
    fn new(encoding: Encoding, basis: Basis, prior: Prior, sieved: u32) -> Self {
        Self {
            reading: Reading { encoding, basis, cost: 0 },
            prior,
            score: Score::default(),
            at: 0,
            penalty: 0,
            sieved,
        }
    }

    #[inline(always)]
    fn update_cost(&mut self) {
        self.reading.cost = self.score.cost_with(&self.prior) + self.penalty;
    }
}

pub struct Race {
    runners: Vec<Runner>,
}

impl Race {
    pub fn new() -> Result<Self> {
        let mut runners = Vec::new();
        runners.try_reserve_exact(MOST_READINGS)?;
        Ok(Self { runners })
    }

    /// Fills `ranking`, the best first.
    pub fn run(&mut self, evidence: &mut Evidence, ranking: &mut Vec<Reading>) {
        vectorised(
            #[inline(always)]
            || {
                self.enter(evidence);
                self.read_sample(evidence);
                self.hear_ascii_words(evidence);
            },
        );
        let sample = evidence.survey.sample.bytes();
        ranking.extend(self.runners.iter().map(|runner| runner.reading));
        ranking.sort_unstable_by_key(|reading| (reading.cost, reading.encoding.index()));
        merge_alike(ranking, sample);
        let best = ranking.first().map_or(0, |reading| reading.cost);
        let lead = ranking.get(1).map_or(HOPELESS, |second| second.cost - best);
        for reading in ranking.iter_mut() {
            reading.cost -= best;
            reading.encoding = widened(reading.encoding, sample);
            if reading.basis == Basis::Fallback && lead > FALLBACK {
                reading.basis = Basis::Detection;
            }
        }
        ranking.retain(|reading| reading.cost < HOPELESS);
    }

    #[inline(always)]
    fn enter(&mut self, Evidence { head, survey, hints, is_whole }: &Evidence) {
        self.runners.clear();
        let declaration = declaration::find(&head[..head.len().min(DECLARATION_WITHIN)]).map(|found| found.encoding);
        let favours = Favours { head, hints, declaration };
        let mut invited = Lanes(0);
        let mut enter_alone = |encoding: Encoding| {
            let entered = self.runners.iter().any(|runner| runner.reading.encoding == encoding);
            if !entered && encoding.is_ascii_compatible() {
                let Favour { start, basis } = favours.of(encoding);
                let start = start + if encoding == Encoding::UTF_8 { UTF8_START } else { 0 };
                self.runners.push(Runner::new(encoding, basis, hints.weigh(&Prior::BY_USE.lowered(start)), u32::MAX));
            }
        };
        if survey.utf8.is_possible() && hints.permits(Encoding::UTF_8) {
            enter_alone(Encoding::UTF_8);
        }
        favours.invite(|encoding| match Lanes::of(encoding) {
            Lanes(0) => enter_alone(encoding),
            lane => invited.0 |= lane.0,
        });

        let allowed = if hints.restricts() { Lanes::matching(|encoding| hints.permits(encoding)) } else { Lanes::ALL };
        let sieve = Sieve::new(survey.sample.bytes());
        let slack = if hints.languages.is_some() { 10 * BIT } else { 0 };
        let values = survey.sample.values();
        let mut waiting = Lanes(sieve.survivors(allowed, slack).0 | invited.0);
        while let Some(first) = waiting.first() {
            let group = Lanes(Lanes::alike(first, &values).0 & allowed.0);
            waiting.0 &= !group.0;
            let (mut named, mut basis, mut prior) = (group.first().unwrap_or(first), Basis::Detection, Prior::NEVER);
            for lane in group.iter() {
                let favour = if invited.has(lane) { favours.of(Lanes::encoding(lane)) } else { Favour::NONE };
                prior = prior.or(&Prior::of_lane(lane).lowered(favour.start));
                if favour.start > 0 && (basis == Basis::Detection || favour.basis < basis) {
                    basis = favour.basis;
                    // What follows a prefix may yet tell them apart.
                    named = if *is_whole { named } else { lane };
                }
            }
            self.runners.push(Runner::new(Lanes::encoding(named), basis, hints.weigh(&prior), sieve.cost(first)));
        }
    }

    #[inline(always)]
    fn read_sample(&mut self, evidence: &Evidence) {
        let sample = evidence.survey.sample.bytes();
        let cut = if evidence.is_whole { CUT_AT_END } else { CUT_IN_PREFIX };
        let mut end = 0;
        while self.runners.len() > 1 && end < sample.len() {
            end = lap_end(sample, end);
            let (mut best, mut best_sieved) = (i32::MAX, 0);
            for runner in &mut self.runners {
                let (rest, count) = (&sample[runner.at..], end.saturating_sub(runner.at));
                let read = chars::read(&mut runner.score, runner.reading.encoding, rest, count);
                runner.at += read.length;
                runner.penalty += if read.is_cut { cut } else { 0 };
                runner.update_cost();
                (best, best_sieved) = (best, best_sieved).min((runner.reading.cost, runner.sieved));
            }
            // The sieve has seen the whole sample: if it prefers a runner, that one may yet catch up.
            let reach = |runner: &Runner| if runner.sieved < best_sieved { HOPELESS * 5 / 2 } else { HOPELESS };
            self.runners.retain(|runner| runner.reading.cost - best < reach(runner));
        }
    }

    /// Lets the ASCII words weigh the languages, if that could change the winner.
    #[inline(always)]
    fn hear_ascii_words(&mut self, evidence: &mut Evidence) {
        let costs = || self.runners.iter().map(|runner| runner.reading.cost);
        let best = costs().min().unwrap_or(0);
        if costs().filter(|cost| cost - best < Prior::ASCII_SWAY).count() < 2 {
            return;
        }
        let words = evidence.survey.prose(evidence.head).plain();
        let languages = chars::score(Encoding::US_ASCII, &words[..words.len().min(ASCII_WORDS)]).as_prior();
        for runner in &mut self.runners {
            runner.prior = runner.prior.and(&languages);
            runner.update_cost();
        }
    }
}

/// The end of a word some way past `start`. Laps get longer, as those still running are hard to tell apart.
#[inline(always)]
fn lap_end(sample: &[u8], start: usize) -> usize {
    let from = (start + LAP + start / 2).min(sample.len());
    let to = (from + 2 * LAP).min(sample.len());
    sample[from..to].iter().position(|&byte| byte < b'0').map_or(to, |at| from + at + 1)
}

/// Makes one of the readings that the sieve's groups do not know to be the same.
fn merge_alike(ranking: &mut Vec<Reading>, sample: &[u8]) {
    let grouped = |encoding: Encoding| encoding.byte_table().is_some() && Lanes::of(encoding) != Lanes(0);
    let mut later = 1;
    while let Some(&Reading { encoding, cost, .. }) = ranking.get(later) {
        let alike = |earlier: &&mut Reading| {
            !(grouped(encoding) && grouped(earlier.encoding))
                && Chars::new(encoding, sample).eq(Chars::new(earlier.encoding, sample))
        };
        match ranking[..later].iter_mut().find(alike) {
            Some(earlier) => {
                earlier.cost = Prior::either(earlier.cost, cost);
                ranking.remove(later);
                ranking.sort_unstable_by_key(|reading| (reading.cost, reading.encoding.index()));
            }
            None => later += 1,
        }
    }
}

/// The name of the extension, if the sample uses it.
fn widened(encoding: Encoding, mut sample: &[u8]) -> Encoding {
    let (wide, is_extension): (_, fn(u16) -> bool) = match encoding {
        Encoding::EUC_KR => (Encoding::CP949, |pair| pair < 0xA100 || pair & 0xFF < 0xA1),
        Encoding::BIG5 => (Encoding::BIG5_HKSCS, |pair| matches!(pair, ..0xA100 | 0xC6A1..0xC940 | 0xFA00..)),
        _ => return encoding,
    };
    loop {
        sample = match *sample {
            [0x81..=0xFE, trail, ..] if is_extension(u16::from_be_bytes([sample[0], trail])) => {
                if encoding.first_char(sample).0.is_some() {
                    return wide;
                }
                &sample[1..]
            }
            [0x81..=0xFE, _, ref rest @ ..] | [_, ref rest @ ..] => rest,
            [] => return encoding,
        }
    }
}
