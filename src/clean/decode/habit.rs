//! Which legacy encoding a line is in. The stream so far is the prior, and a line leaves it only on plain evidence.

use super::mixed::put_legacy_part;
use crate::clean::credit::Credit;
use crate::clean::guesser::{Guesser, is_legacy, legacy_only};
use crate::clean::tuning;
use crate::detect::price;
use crate::simd::ByteSet;
use crate::{Detector, Encoding, Hints, Result};

/// After this much more legacy text, the usual encoding is asked for again.
const STRIDE: usize = 16 << 10;

/// So many different high bytes have settled it, and so many lines in a row in another encoding make that the usual one.
const TELLING_VALUES: usize = 12;
const NEW_HABIT: usize = 16;

#[derive(Default)]
pub struct Habit {
    pub hints: Hints,
    /// Has had the legacy text of the stream.
    stream: Guesser,
    line: Guesser,
    sample: Vec<u8>,
    pub usual: Option<Encoding>,
    pub previous: Option<Encoding>,
    /// The high bytes of that text, and how much of it has come since the last answer.
    pub values: ByteSet,
    unasked: usize,
    /// The high bytes at that answer.
    asked: ByteSet,
    /// How many lines in a row were in the previous encoding.
    streak: usize,
    /// Whether the stream seems to have a second encoding, and whether a line was in a second legacy one.
    pub is_mixed: bool,
    has_departed: bool,
    pub credit: Credit,
    /// Of the least sure guess.
    pub doubt: f64,
}

impl Habit {
    pub fn reset(&mut self) {
        (self.credit, self.asked, self.streak) = Default::default();
        (self.usual, self.previous, self.values, self.unasked, self.is_mixed, self.has_departed, self.doubt) =
            Default::default();
    }

    /// Learns from the input that starts with the first legacy line. `usual` is its main encoding, if that is known.
    pub fn begin(&mut self, hints: &Hints, ahead: &[u8], usual: Option<Encoding>, is_mixed: bool) -> Result<()> {
        self.hints = legacy_only(hints);
        self.hints.ignores_declaration = true;
        self.stream.start(&self.hints)?;
        // Those with the controls of UTF-16 would mislead.
        for line in ahead.split_inclusive(|&byte| byte == b'\n').filter(|line| line.iter().all(|&byte| byte >= b'\t')) {
            self.learn(line)?;
        }
        (self.usual, self.is_mixed) = (usual, is_mixed);
        self.asked = self.values;
        if usual.is_none() { self.ask() } else { Ok(()) }
    }

    /// Adds to what is known of the stream, and tells whether that may change its usual encoding.
    fn learn(&mut self, line: &[u8]) -> Result<bool> {
        self.sample.clear();
        put_legacy_part(line, &mut self.sample)?;
        let values = self.sample.iter().fold(0, |set, &byte| set | ByteSet::only(byte).0);
        if values != 0 {
            self.stream.resume().feed(&self.sample)?;
            self.unasked += self.sample.len();
        }
        let is_news = values & !self.values.0 != 0;
        self.values.0 |= values;
        Ok(is_news || self.unasked >= STRIDE)
    }

    fn ask(&mut self) -> Result<()> {
        let best = best(self.stream.resume(), &mut self.doubt);
        // Lines in a second encoding can make a compromise win, which would spoil the first.
        let agrees = |usual: Encoding, best: Encoding| {
            let tables = usual.byte_table().zip(best.byte_table());
            let mut known = (0x80..=0xFF).filter(|&byte| self.asked.has(byte)).map(usize::from);
            known.clone().count() < TELLING_VALUES
                || tables.is_some_and(|(old, new)| known.all(|at| old[at] == new[at]))
        };
        self.usual = best.filter(|&best| self.usual.is_none_or(|usual| agrees(usual, best))).or(self.usual);
        self.asked = self.values;
        self.unasked = 0;
        Ok(())
    }

    /// The encoding of a line that is not UTF-8, if the hints permit any. `is_new` says that `begin` has not had it.
    pub fn choose(&mut self, line: &[u8], is_new: bool) -> Result<Option<Encoding>> {
        if let Some(previous) = self.previous.filter(|_| !self.credit.is_left()) {
            return Ok(Some(previous));
        }
        if !is_new {
            self.sample.clear();
            put_legacy_part(line, &mut self.sample)?;
        } else if self.learn(line)? {
            self.ask()?;
        }
        self.sample.iter_mut().filter(|byte| byte.is_ascii_control()).for_each(|byte| *byte = b' ');
        drop_repeats(&mut self.sample);
        let departure = if self.has_departed { tuning::DEPARTURE } else { tuning::FIRST_DEPARTURE };
        let is_declared = self.usual.is_some() && self.usual == self.hints.declared;
        let departure = departure + if is_declared { tuning::FIRST_DEPARTURE } else { 0 };
        let (hints, sample) = (&self.hints, &self.sample[..]);
        let detector = self.line.examine(sample, true, hints)?;
        let own = detector.encoding().filter(|&own| is_legacy(own));
        let is_whole = |rival: &Encoding| self.usual.is_none() || price::has_no_fault(sample, *rival);
        let rivals =
            [(self.usual, 0), (self.previous.filter(is_whole), departure / 2), (own.filter(is_whole), departure)];
        let rivals = rivals.into_iter().filter_map(|(rival, cost)| Some((rival?, cost)));
        let chosen = match self.usual {
            Some(_) if own == self.usual && self.previous.is_none_or(|previous| own == Some(previous)) => own,
            _ => {
                rivals.min_by_key(|&(rival, cost)| price::of_words(sample, rival, hints) + cost).map(|(rival, _)| rival)
            }
        };
        if chosen.is_none_or(|chosen| !price::is_ordinary(sample, chosen, tuning::NOISE)) {
            self.credit.spend(tuning::NOISE_WORK * (sample.len() + tuning::GUESS_WORK / 8));
        }
        if chosen != self.usual && chosen == own {
            best(detector, &mut self.doubt);
        }
        self.has_departed |= chosen != self.usual;
        self.is_mixed |= self.has_departed;
        self.streak = if chosen == self.previous { self.streak + 1 } else { 0 };
        if self.streak >= NEW_HABIT {
            self.usual = chosen.or(self.usual);
        }
        let mut others = [hints.declared, hints.fallback, Some(Encoding::WINDOWS_1252)].into_iter().flatten();
        self.previous = chosen.or_else(|| others.find(|&other| hints.permits(other)));
        Ok(self.previous)
    }
}

/// Leaves two of each run of one character of one or two bytes, since repetition is not evidence.
fn drop_repeats(sample: &mut Vec<u8>) {
    let mut kept = 0;
    for at in 0..sample.len() {
        sample[kept] = sample[at];
        kept += 1;
        if matches!(sample[..kept], [.., a, b, c, d, e, f] if [a, b, c, d] == [c, d, e, f]) {
            kept -= 2;
        }
    }
    sample.truncate(kept);
}

fn best(detector: &mut Detector, doubt: &mut f64) -> Option<Encoding> {
    let best = detector.encoding().filter(|&best| is_legacy(best))?;
    *doubt = doubt.max(1. - detector.confidence(0)?);
    Some(best)
}
