//! Chooses a writer for each word, by a hidden Markov model that is fitted to the window.
//!
//! A word keeps the writer of the word before it, or else draws one as the rest of its column does. How often words keep
//! their writer, and what each column draws, is learned from the words themselves. A writer stays in the model only if all
//! the words together gain more by it than its prior.

use super::candidates::Candidate;
use super::cells::{COLUMNS, Gap, Word};
use super::prices::Price;
use super::reading::IMPOSSIBLE;
use crate::Result;
use crate::clean::tuning;
use crate::detect::price::BIT;

/// The most writers that a window can have.
pub const MOST_WRITERS: usize = 16;
const ROUNDS: usize = 4;
/// No word proves more than this, which keeps products of probabilities within range.
const DECISIVE: i32 = 200 * BIT;

type Vector = [f64; MOST_WRITERS];

/// The probability that has this cost. It is linear between powers of two, since `exp` may differ between CPUs.
pub fn odds(cost: i32) -> f64 {
    let cost = cost.clamp(0, 2 * DECISIVE);
    f64::from_bits(1f64.to_bits() - (cost as u64) * (1 << 52) / BIT as u64)
}

/// The inverse of `odds`, before rounding.
fn cost(probability: f64) -> f64 {
    (1f64.to_bits() as i64 - probability.to_bits() as i64) as f64 / (1u64 << 52) as f64 * f64::from(BIT)
}

/// The words of a window, and what they cost under each of its candidates in turn.
pub struct Evidence<'a> {
    pub words: &'a [Word],
    pub prices: &'a [Price],
}

#[derive(Default)]
pub struct Sequence {
    count: usize,
    /// 1 for a candidate that is in the model, and else 0.
    present: Vector,
    /// The probability of keeping the writer, across each `Gap`.
    keeps: [f64; 3],
    /// How many words drew each writer: in each column, and in the stream.
    columns: Vec<f64>,
    totals: Vector,
    /// For each word and writer: how well it reads the word, that the word drew it, and that it wrote the word.
    likelihoods: Vec<f64>,
    draws: Vec<f64>,
    beliefs: Vec<f64>,
}

fn fill(vector: &mut Vec<f64>, length: usize) -> Result<()> {
    vector.clear();
    vector.try_reserve(length)?;
    vector.resize(length, 0.);
    Ok(())
}

impl Sequence {
    /// Fits the model, and updates the candidates' uses and confidences. Those left out have no uses.
    pub fn fit(&mut self, evidence: &Evidence, candidates: &mut [Candidate]) -> Result<()> {
        (self.count, self.totals) = (candidates.len(), [0.; _]);
        self.present = std::array::from_fn(|place| f64::from(place < self.count));
        self.keeps = [1. - odds(tuning::CHANGE_IN_FIELD), 0.75, 0.5];
        [&mut self.likelihoods, &mut self.draws, &mut self.beliefs]
            .into_iter()
            .try_for_each(|vector| fill(vector, evidence.prices.len()))?;
        fill(&mut self.columns, COLUMNS * self.count)?;
        self.weigh(evidence, true);
        let mut rounds = ROUNDS;
        loop {
            (0..rounds).for_each(|_| self.learn(evidence, candidates));
            let Some(useless) = self.least_useful(evidence, candidates) else { break };
            (self.present[useless], rounds) = (0., 2);
        }
        self.weigh(evidence, false);
        (0..2).for_each(|_| self.learn(evidence, candidates));
        for (place, candidate) in candidates.iter_mut().enumerate() {
            candidate.uses += self.beliefs.iter().skip(place).step_by(self.count).sum::<f64>();
        }
        Ok(())
    }

    pub fn has(&self, candidate: usize) -> bool {
        self.present[candidate] > 0.
    }

    /// The likeliest writer of a word, and the probability that the word reads as that writer has it.
    pub fn choice(&self, prices: &[Price], word: usize) -> (usize, f64) {
        let (beliefs, prices) = (&self.beliefs[word * self.count..][..self.count], &prices[word * self.count..]);
        let best = (1..self.count).fold(0, |best, place| if beliefs[place] > beliefs[best] { place } else { best });
        let alike = beliefs.iter().zip(prices).filter(|(_, price)| price.fingerprint == prices[best].fingerprint);
        (best, alike.map(|(belief, _)| belief).sum::<f64>().min(1.))
    }

    /// While writers are `on_trial`, repeats say nothing and doubts count.
    fn weigh(&mut self, evidence: &Evidence, on_trial: bool) {
        let rows = self.likelihoods.chunks_mut(self.count).zip(evidence.prices.chunks(self.count));
        for ((likelihoods, prices), word) in rows.zip(evidence.words) {
            let cost = |price: &Price| price.cost + if on_trial { price.doubt } else { price.doubt / 4 };
            let least = prices.iter().map(cost).min().unwrap_or(0);
            for (likelihood, price) in likelihoods.iter_mut().zip(prices) {
                let excess = if price.cost == IMPOSSIBLE { 2 * DECISIVE } else { (cost(price) - least).min(DECISIVE) };
                *likelihood = if word.is_repeat && on_trial { 1. } else { odds(excess) };
            }
        }
    }

    /// The probability that the word keeps the writer before it, and that it draws each. Its own draw is no evidence for that.
    #[inline]
    fn transition(&self, evidence: &Evidence, at: usize, present: &Vector) -> (f64, Vector) {
        let (word, own, mut odds) = (&evidence.words[at], &self.draws[at * self.count..][..self.count], [0.; _]);
        let (odds_of, column) = (&mut odds[..self.count], &self.columns[word.column * self.count..][..self.count]);
        let mut sum = 0.;
        for place in 0..self.count {
            odds_of[place] = (self.totals[place] - own[place] + 0.5) * present[place];
            sum += odds_of[place];
        }
        if word.gap != Gap::Word {
            let share = tuning::COLUMN_PRIOR / std::mem::take(&mut sum);
            for place in 0..self.count {
                odds_of[place] = (column[place] - own[place]).max(0.) * present[place] + odds_of[place] * share;
                sum += odds_of[place];
            }
        }
        let keeps = if at == 0 { 0. } else { self.keeps[word.gap as usize] };
        let scale = (1. - keeps) / sum;
        odds_of.iter_mut().for_each(|odds| *odds *= scale);
        (keeps, odds)
    }

    /// The cost of all the words under these writers. `visit` gets the belief in each, given the words so far.
    fn forward(&self, evidence: &Evidence, present: &Vector, mut visit: impl FnMut(usize, &[f64])) -> f64 {
        let (mut beliefs, mut total, mut product) = ([0.; MOST_WRITERS], 0., 1.);
        let beliefs = &mut beliefs[..self.count];
        for (at, likelihoods) in self.likelihoods.chunks(self.count).enumerate() {
            let ((keeps, draws), mut sum) = (self.transition(evidence, at, present), 0.);
            for ((belief, likelihood), draw) in beliefs.iter_mut().zip(likelihoods).zip(draws) {
                *belief = (keeps * *belief + draw) * likelihood;
                sum += *belief;
            }
            let scale = 1. / sum;
            beliefs.iter_mut().for_each(|belief| *belief *= scale);
            visit(at, beliefs);
            product *= sum;
            if product < odds(DECISIVE) {
                total += cost(std::mem::replace(&mut product, 1.));
            }
        }
        total + cost(product)
    }

    /// One round of expectation maximization.
    fn learn(&mut self, evidence: &Evidence, candidates: &[Candidate]) {
        let (count, mut beliefs) = (self.count, std::mem::take(&mut self.beliefs));
        self.forward(evidence, &self.present, |at, own| beliefs[at * count..][..count].copy_from_slice(own));
        // How well each writer of this word explains the words after it, and how often words kept and could have.
        let (mut ahead, mut kept) = ([1.; MOST_WRITERS], [(0., 0.); 3]);
        for (at, word) in evidence.words.iter().enumerate().rev() {
            let ((keeps, draws), row) = (self.transition(evidence, at, &self.present), at * count);
            let (mut stayed, mut drawn) = (0., 0.);
            for place in 0..count {
                let before = if at == 0 { 0. } else { beliefs[row - count + place] };
                ahead[place] *= self.likelihoods[row + place] * self.present[place];
                beliefs[row + place] = (keeps * before + draws[place]) * ahead[place];
                (stayed, drawn) = (stayed + keeps * before * ahead[place], drawn + draws[place] * ahead[place]);
            }
            let (scale, weight) = (1. / (stayed + drawn), f64::from(!word.is_repeat));
            for place in 0..count {
                beliefs[row + place] *= scale;
                self.draws[row + place] = draws[place] * ahead[place] * scale * weight;
                ahead[place] = ((keeps * ahead[place] + drawn) * scale).max(odds(2 * DECISIVE));
            }
            let (stays, chances) = &mut kept[word.gap as usize];
            (*stays, *chances) = (*stays + stayed * scale * weight, *chances + weight);
        }
        self.beliefs = beliefs;
        for gap in [Gap::Field, Gap::Row].map(|gap| gap as usize) {
            self.keeps[gap] = (kept[gap].0 + 1.) / (kept[gap].1 + 2.);
        }
        self.columns.fill(0.);
        self.totals = std::array::from_fn(|place| candidates.get(place).map_or(0., |known| known.uses));
        for (word, draws) in evidence.words.iter().zip(self.draws.chunks(count)) {
            for (place, draw) in draws.iter().enumerate() {
                self.totals[place] += draw;
                self.columns[word.column * count + place] += if word.gap == Gap::Word { 0. } else { *draw };
            }
        }
    }

    /// The writer that falls furthest short of its prior, if any does. If none does, each one's lead is its confidence.
    fn least_useful(&self, evidence: &Evidence, candidates: &mut [Candidate]) -> Option<usize> {
        let present = || (0..self.count).filter(|&place| self.has(place));
        present().nth(1)?;
        let with_all = self.forward(evidence, &self.present, |_, _| {});
        let mut leads = [0; MOST_WRITERS];
        for place in present().filter(|&place| candidates[place].prior > 0) {
            let mut others = self.present;
            others[place] = 0.;
            let gain = (self.forward(evidence, &others, |_, _| {}) - with_all) as i32;
            leads[place] = gain.min(candidates[place].most_gain) - candidates[place].prior;
        }
        let useless = present().filter(|&place| leads[place] < 0).min_by_key(|&place| leads[place]);
        for place in present().filter(|_| useless.is_none()) {
            if candidates[place].writer.repairs() && candidates[place].prior > 0 {
                candidates[place].confidence = 1. / (1. + odds(leads[place]));
            }
        }
        useless
    }
}
