//! The encodings that share ASCII read the words on which they differ, and those that fall far behind drop out.

use super::chars::{self, Chars};
use super::favours::{Basis, FALLBACK, Favour, Favours};
use super::{Evidence, HOPELESS, MOST_READINGS, Reading, extension};
use crate::detect::declaration;
use crate::detect::model::{BIT, Lanes, Prior, Score, sieve};
use crate::detect::survey::{Words, in_word};
use crate::simd::{ByteSet, vectorised};
use crate::{Encoding, Result};

/// How much more is written in UTF-8 than in any legacy encoding.
const UTF8_START: i32 = 6 * BIT;
/// A last character that is cut off, in a whole input and in a prefix.
const CUT_AT_END: i32 = 24 * BIT;
const CUT_IN_PREFIX: i32 = 12 * BIT;
/// Runners this far behind drop out, and those this close are worth a look at the words around.
const FAR_BEHIND: i32 = 26 * BIT;
const CLOSE: i32 = 12 * BIT;
const DECLARATION_WITHIN: usize = 16 * 1024;
/// How many bytes around the first contested one speak for the language.
const CONTEXT: usize = 160;

/// One reading of the input, for all the encodings that give it.
struct Runner {
    reading: Reading,
    /// Empty outside the sieve. With an `Option`, optimised code reads the payload of `None`, and valgrind objects.
    lane: Lanes,
    prior: Prior,
    score: Score,
    penalty: i32,
}

impl Runner {
    #[inline(always)]
    fn new(encoding: Encoding, basis: Basis, lane: Lanes, prior: Prior) -> Self {
        Self { reading: Reading { encoding, basis, cost: 0 }, lane, prior, score: Score::default(), penalty: 0 }
    }

    #[inline(always)]
    fn update_cost(&mut self) {
        self.reading.cost = self.score.cost_with(&self.prior) + self.penalty;
    }
}

pub struct Race {
    runners: Vec<Runner>,
    /// The bytes past 7F that the input has.
    values: ByteSet,
}

impl Race {
    pub fn new() -> Result<Self> {
        let mut runners = Vec::new();
        runners.try_reserve_exact(MOST_READINGS)?;
        Ok(Self { runners, values: ByteSet::default() })
    }

    /// Fills `ranking`, the best first.
    pub fn run(&mut self, evidence: &Evidence, ranking: &mut Vec<Reading>) {
        let texts = evidence.survey.texts(evidence.head);
        vectorised(
            #[inline(always)]
            || {
                self.enter(evidence, texts);
                self.read_contested_words(evidence, texts);
                self.hear_shared_words(texts);
            },
        );
        let named = |reading: Reading| Reading {
            encoding: extension::in_use(reading.encoding, texts, evidence.hints),
            ..reading
        };
        ranking.extend(self.runners.iter().map(|runner| named(runner.reading)));
        merge_alike(ranking, texts);
        let best = ranking.first().map_or(0, |reading| reading.cost);
        let lead = ranking.get(1).map_or(HOPELESS, |second| second.cost - best);
        ranking.retain(|reading| reading.cost - best < HOPELESS);
        for reading in ranking {
            reading.cost -= best;

            if reading.basis == Basis::Fallback && lead > FALLBACK {
                reading.basis = Basis::Detection;
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, Evidence { head, survey, hints, is_whole }: &Evidence, texts: [&[u8]; 2]) {
        self.runners.clear();
        let declaration = declaration::find(&head[..head.len().min(DECLARATION_WITHIN)]).map(|found| found.encoding);
        let favours = Favours { head, hints, declaration };
        let mut invited = Lanes(0);
        let mut enter_alone = |encoding: Encoding| {
            let entered = self.runners.iter().any(|runner| runner.reading.encoding == encoding);
            if !entered && encoding.is_ascii_compatible() {
                let Favour { start, basis } = favours.of(encoding);
                let start = match encoding {
                    Encoding::UTF_8 if survey.utf8.is_possible() => start + UTF8_START,
                    // No label makes up for bytes that plainly break it.
                    Encoding::UTF_8 => 0,
                    _ => start,
                };
                self.runners.push(Runner::new(encoding, basis, Lanes(0), hints.weigh(&Prior::BY_USE.lowered(start))));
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
        let slack = if hints.languages.is_some() { 10 * BIT } else { 0 };
        let mut waiting = Lanes(sieve(texts, allowed, slack).0 | invited.0);
        self.values = ByteSet(ByteSet::of(texts[0]).0 | ByteSet::of(texts[1]).0);
        while let Some(first) = waiting.first() {
            let group = Lanes(Lanes::alike(first, self.values).0 & allowed.0);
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
            self.runners.push(Runner::new(Lanes::encoding(named), basis, Lanes(1 << first), hints.weigh(&prior)));
        }
    }

    /// The values that the runners for which `counts` holds do not all read alike.
    #[inline(always)]
    fn contested(&self, counts: impl Fn(&Runner) -> bool) -> ByteSet {
        let mut runners = self.runners.iter().filter(|runner| counts(runner));
        let count = runners.clone().count();
        match runners.try_fold(0, |lanes, runner| (runner.lane.0 != 0).then_some(lanes | runner.lane.0)) {
            _ if count < 2 => ByteSet::default(),
            Some(lanes) => Lanes(lanes).contested(self.values),
            None => self.values,
        }
    }

    #[inline(always)]
    fn best(&self) -> i32 {
        self.runners.iter().map(|runner| runner.reading.cost).min().unwrap_or(0)
    }

    #[inline(always)]
    fn read_contested_words(&mut self, evidence: &Evidence, texts: [&[u8]; 2]) {
        // The first words of a long input may be a banner or a menu, and there is time to read on.
        let reach = FAR_BEHIND + (evidence.survey.length / 16).min(160 * BIT as u64) as i32;
        let cut = if evidence.is_whole { CUT_AT_END } else { CUT_IN_PREFIX };
        let (mut words, mut contested) = (Words::default(), self.contested(|_| true));
        for text in texts {
            let mut done = 0;
            while self.runners.len() > 1
                && let Some(word) = words.next(text, done, contested)
            {
                done = word.end;
                for runner in &mut self.runners {
                    let is_cut = chars::read(&mut runner.score, runner.reading.encoding, &text[word.clone()]);
                    runner.penalty += if is_cut && done == text.len() { cut } else { 0 };
                    runner.update_cost();
                }
                let (best, count) = (self.best(), self.runners.len());
                for behind in (0..count).rev() {
                    if self.runners[behind].reading.cost - best >= reach {
                        self.runners.swap_remove(behind);
                    }
                }
                if self.runners.len() < count {
                    contested = self.contested(|_| true);
                }
            }
        }
    }

    /// Where the race is close, lets the words that the leaders read alike weigh the languages.
    #[inline(always)]
    fn hear_shared_words(&mut self, texts: [&[u8]; 2]) {
        let best = self.best();
        let contested = self.contested(|runner| runner.reading.cost - best < CLOSE);
        let Some(leader) = self.runners.iter().find(|runner| contested.0 != 0 && runner.reading.cost == best) else {
            return;
        };
        let Some((text, at)) = texts.into_iter().find_map(|text| Some((text, contested.find(text)?))) else { return };
        let end = (at.max(CONTEXT / 2) + CONTEXT / 2).min(text.len());
        let (mut score, mut in_tag) = (Score::default(), false);
        for word in text[end.saturating_sub(CONTEXT)..end].split_inclusive(|&byte| !in_word(byte)) {
            if !in_tag && word.len() > 1 && !word.iter().any(|&byte| contested.has(byte)) {
                chars::read(&mut score, leader.reading.encoding, word);
            }
            in_tag = word.ends_with(b"<") || in_tag && !word.ends_with(b">");
        }
        let languages = score.as_prior();
        for runner in &mut self.runners {
            runner.prior = runner.prior.and(&languages);
            runner.update_cost();
        }
    }
}

/// Sorts the readings, and makes one of those that the sieve's groups do not know to be the same.
fn merge_alike(ranking: &mut Vec<Reading>, texts: [&[u8]; 2]) {
    let grouped = |encoding: Encoding| encoding.byte_table().is_some() && Lanes::of(encoding) != Lanes(0);
    let read_alike = |a, b, text: &[u8]| {
        let text = &text[ByteSet::ALL.find(text).unwrap_or(text.len())..];
        Chars::new(a, text).eq(Chars::new(b, text))
    };
    let mut later = 1;
    Reading::sort(ranking);
    while let Some(&Reading { encoding, cost, .. }) = ranking.get(later) {
        let alike = |earlier: &&mut Reading| {
            !(grouped(encoding) && grouped(earlier.encoding) && encoding != earlier.encoding)
                && texts.iter().all(|text| read_alike(encoding, earlier.encoding, text))
        };
        match ranking[..later].iter_mut().find(alike) {
            Some(earlier) => {
                earlier.cost = Prior::either(earlier.cost, cost);
                ranking.remove(later);
                Reading::sort(ranking);
            }
            None => later += 1,
        }
    }
}
