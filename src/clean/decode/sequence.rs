//! Chooses a writer for each word, by a hidden Markov model that is fitted to the window.
//!
//! A word keeps the writer of the word before it, or else draws one as the rest of its column does. How often words keep
//! their writer, and what each column draws, is learned from the words themselves. A word that draws a writer which no
//! other has drawn pays half of that writer's prior again.

use super::cells::{COLUMNS, Gap, Word};
use super::history::{Known, MOST_WRITERS};
use super::prices::Price;
use super::reading::IMPOSSIBLE;
use crate::Result;
use crate::clean::tuning;
use crate::detect::price::BIT;

const ROUNDS: usize = 4;
/// No word proves more than this, which keeps products of probabilities within range.
const DECISIVE: i32 = 200 * BIT;

type Vector = [f64; MOST_WRITERS];

/// The probability that has this cost. It is linear between powers of two, since `exp` may differ between CPUs.
pub fn odds(cost: i32) -> f64 {
    f64::from_bits(1f64.to_bits() - cost.clamp(0, 2 * DECISIVE) as u64 * ((1 << 52) / BIT as u64))
}

/// One word under one writer.
struct Entry {
    /// How much worse than the best it reads the word.
    excess: i32,
    fingerprint: u32,
    /// The probability that the word drew this writer, and that this writer wrote it.
    draw: f32,
    belief: f32,
}

#[derive(Default)]
pub struct Sequence {
    /// A row for each word, with `count` writers.
    entries: Vec<Entry>,
    count: usize,
    /// The probability of keeping the writer, across each `Gap`.
    keeps: [f64; 3],
    /// How many words drew each writer: in each column, and in this window.
    columns: Vec<Vector>,
    totals: Vector,
    /// What each writer starts with: its uses in earlier windows, or its prior.
    starts: Vector,
}

impl Sequence {
    pub fn begin(&mut self, words: usize, writers: &[Known]) -> Result<()> {
        self.entries.clear();
        self.entries.try_reserve_exact(words * writers.len())?;
        self.columns.clear();
        self.columns.try_reserve(COLUMNS)?;
        self.columns.resize(COLUMNS, [0.; _]);
        // The first round takes all for equally likely, so that the words of a new writer can find each other.
        (self.count, self.totals) = (writers.len(), [1.; _]);
        self.starts
            .iter_mut()
            .zip(writers)
            .for_each(|(start, known)| *start = known.uses + odds(known.prior / 2 + BIT));
        self.keeps = [1. - odds(tuning::CHANGE_IN_FIELD), 0.75, 0.5];
        Ok(())
    }

    /// Adds the next word, with its price under each writer.
    pub fn push(&mut self, prices: impl Iterator<Item = Price> + Clone) {
        let least = prices.clone().map(|price| price.cost).min().unwrap_or(0);
        self.entries.extend(prices.map(|Price { cost, fingerprint, .. }| {
            let excess = if cost == IMPOSSIBLE { 2 * DECISIVE } else { DECISIVE.min(cost - least) };
            Entry { excess, fingerprint, draw: 0., belief: 0. }
        }));
    }

    /// Fits the model by expectation maximization, and adds to the writers' uses.
    pub fn fit(&mut self, words: &[Word], writers: &mut [Known]) {
        for _ in 0..ROUNDS {
            self.forward(words);
            self.backward(words);
            self.count_draws(words);
        }
        for row in self.entries.chunks(self.count) {
            writers.iter_mut().zip(row).for_each(|(known, entry)| known.uses += f64::from(entry.belief));
        }
    }

    /// The likeliest writer of a word, and the probability that the word reads as that writer has it.
    pub fn choice(&self, word: usize) -> (usize, f64) {
        let row = &self.entries[word * self.count..][..self.count];
        let best = (0..self.count).rev().max_by_key(|&place| row[place].belief.to_bits()).unwrap_or(0);
        let alike = row.iter().filter(|entry| entry.fingerprint == row[best].fingerprint);
        (best, alike.map(|entry| f64::from(entry.belief)).sum::<f64>().min(1.))
    }

    /// The probability that the word keeps the writer before it, and that it draws each. Its own draw is no evidence.
    #[inline(always)]
    fn transition(&self, at: usize, word: &Word, draws: &mut [f64]) -> f64 {
        let own = |place: usize| f64::from(self.entries[at * self.count + place].draw);
        for (place, draw) in draws.iter_mut().enumerate() {
            *draw = (self.totals[place] - own(place)).max(0.) + self.starts[place];
        }
        if word.gap != Gap::Word {
            let share = tuning::COLUMN_PRIOR / draws.iter().sum::<f64>();
            for (place, draw) in draws.iter_mut().enumerate() {
                *draw = (self.columns[word.column][place] - own(place)).max(0.) + *draw * share;
            }
        }
        let keeps = if at == 0 { 0. } else { self.keeps[word.gap as usize] };
        let scale = (1. - keeps) / draws.iter().sum::<f64>();
        draws.iter_mut().for_each(|draw| *draw *= scale);
        keeps
    }

    /// Finds the belief in each writer of each word, given the words so far.
    fn forward(&mut self, words: &[Word]) {
        let (mut beliefs, mut draws): (Vector, Vector) = Default::default();
        for (at, word) in words.iter().enumerate() {
            let keeps = self.transition(at, word, &mut draws[..self.count]);
            let row = &mut self.entries[at * self.count..][..self.count];
            for (place, entry) in row.iter().enumerate() {
                beliefs[place] = (keeps * beliefs[place] + draws[place]) * odds(entry.excess);
            }
            let scale = 1. / beliefs[..self.count].iter().sum::<f64>();
            for (belief, entry) in beliefs.iter_mut().zip(row) {
                *belief *= scale;
                entry.belief = *belief as f32;
            }
        }
    }

    /// Adds what the later words say, and learns how often words keep their writer. A repeat teaches nothing.
    fn backward(&mut self, words: &[Word]) {
        // How well each writer of this word explains the words after it, and how often words kept and could have.
        let (count, mut ahead, mut kept) = (self.count, [1.; MOST_WRITERS], [(1., 2.); 3]);
        let (mut stays, mut draws): (Vector, Vector) = Default::default();
        for (at, word) in words.iter().enumerate().rev() {
            let (keeps, mut stayed, mut drawn) = (self.transition(at, word, &mut draws[..count]), 0., 0.);
            for (place, before) in self.entries[at.saturating_sub(1) * count..][..count].iter().enumerate() {
                ahead[place] *= odds(self.entries[at * count + place].excess);
                stays[place] = keeps * f64::from(before.belief) * ahead[place];
                draws[place] *= ahead[place];
                (stayed, drawn) = (stayed + stays[place], drawn + draws[place]);
            }
            let (scale, weight) = (1. / (stayed + drawn), f64::from(!word.is_repeat));
            for (place, entry) in self.entries[at * count..][..count].iter_mut().enumerate() {
                entry.belief = ((stays[place] + draws[place]) * scale) as f32;
                entry.draw = (draws[place] * scale * weight) as f32;
                ahead[place] = ((keeps * ahead[place] + drawn) * scale).max(odds(2 * DECISIVE));
            }
            let (stays, chances) = &mut kept[word.gap as usize];
            (*stays, *chances) = (*stays + stayed * scale * weight, *chances + weight);
        }
        self.keeps = [self.keeps[0], kept[1].0 / kept[1].1, kept[2].0 / kept[2].1];
    }

    fn count_draws(&mut self, words: &[Word]) {
        self.columns.fill([0.; _]);
        self.totals = [0.; _];
        for (word, row) in words.iter().zip(self.entries.chunks(self.count)) {
            for (place, entry) in row.iter().enumerate() {
                self.totals[place] += f64::from(entry.draw);
                self.columns[word.column][place] += if word.gap == Gap::Word { 0. } else { entry.draw.into() };
            }
        }
    }
}
