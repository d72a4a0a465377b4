//! From a window's suspects to the writer of each of its words.

use super::candidates::Proposer;
use super::cells::{self, Word, cells};
use super::guess::{guess_legacy, take_sample};
use super::history::{History, Known};
use super::prices::{Price, Reading, Window};
use super::reading::{LOST, chars};
use super::sequence::{Sequence, odds};
use super::writer::Writer;
use crate::clean::{hash, tuning};
use crate::detect::price::Meter;
use crate::fallible::Put;
use crate::simd::ByteSet;
use crate::{Encoding, Hints, Result};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A stretch of a window with one writer. It starts where the one before it ends.
#[derive(Clone, Copy)]
pub struct Run {
    pub end: usize,
    pub writer: Writer,
    pub confidence: f64,
}

#[derive(Default)]
pub struct Chooser {
    /// The lines of the window that its main writer may not have written.
    pub suspects: Vec<Range<usize>>,
    words: Vec<Word>,
    seen: FxHashSet<u64>,
    proposer: Proposer,
    reading: Reading,
    /// Of the words of a cell, under each writer in turn.
    prices: Vec<Price>,
    sequence: Sequence,
    sample: Vec<u8>,
    /// Some words of the stream's first legacy text, and the encoding that they were read in.
    pub opening: (Vec<u8>, Option<Encoding>),
}

impl Chooser {
    /// Fills `runs`, if the main writer has a rival.
    pub fn choose(&mut self, mut window: Window, history: &mut History, runs: &mut Vec<Run>) -> Result<()> {
        let all = 0..window.bytes.len();
        // The suspects tell quickly whether there may be a rival, which must then prove itself among all the words.
        if history.writers.len() == 1 && self.suspects.first() != Some(&all) {
            cut(&mut window, &self.suspects, &mut self.words, &mut self.seen)?;
            self.proposer.propose(&window, &self.words, history)?;
            if history.writers.drain(1..).next().is_none() {
                return Ok(());
            }
        }
        cut(&mut window, &[all], &mut self.words, &mut self.seen)?;
        self.proposer.propose(&window, &self.words, history)?;
        if history.writers.len() > 1 {
            self.fit(&window, &mut history.writers)?;
            self.confirm_encodings(&window, history)?;
            self.write_runs(history, runs)?;
        }
        Ok(())
    }

    /// Prices every word under every writer, and fits the model to that.
    fn fit(&mut self, window: &Window, writers: &mut [Known]) -> Result<()> {
        let Self { reading, prices, sequence, words, .. } = self;
        sequence.begin(words.len(), writers)?;
        for cell in cells(words) {
            // The model has nothing to add where all that can read a word agree.
            for asks_model in [false, true] {
                prices.clear();
                for &Known { writer, .. } in &*writers {
                    reading.read(window, writer, cell)?;
                    if asks_model {
                        reading.price(window, writer, cell);
                    }
                    reading.prices.iter().try_for_each(|&price| prices.put(price))?;
                }
                let is_agreed = |word: usize| {
                    let mut own = prices[word..].iter().step_by(cell.len()).filter(|price| !price.is_malformed);
                    own.next().is_some_and(|first| own.all(|price| price.fingerprint == first.fingerprint))
                };
                if (0..cell.len()).all(is_agreed) {
                    break;
                }
            }
            (0..cell.len()).for_each(|word| sequence.push(prices[word..].iter().step_by(cell.len()).copied()));
        }
        self.sequence.fit(&self.words, writers);
        Ok(())
    }

    /// Has the detector judge the words of each legacy encoding together, as it would a file of their own.
    fn confirm_encodings(&mut self, window: &Window, history: &mut History) -> Result<()> {
        let is_used = |known: &Known| !known.writer.repairs() && known.uses >= 0.5;
        let is_alone = history.writers.iter().filter(|known| is_used(known)).count() == 1;
        for (place, known) in history.writers.iter_mut().enumerate().filter(|(_, known)| is_used(known)) {
            let encoding = known.writer.origin();
            // The first guess was of all the bytes, and holds only if all are its own.
            known.confidence.take_if(|_| known.prior > 0 && !is_alone);
            let is_judged = known.confidence.is_some_and(|confidence| is_alone || confidence >= tuning::SURE);
            if known.writer != Writer::of(encoding) || known.writer == history.literal || is_judged {
                continue;
            }
            let is_own = |&(at, word): &(usize, &Word)| !word.is_repeat && self.sequence.choice(at).0 == place;
            take_sample(self.words.iter().enumerate().filter(is_own).map(|own| own.1), window.bytes, &mut self.sample)?;
            let label = window.label.filter(|&label| label == encoding);
            let Some((best, confidence)) = guess_legacy(&self.sample, label, window.hints)? else { continue };
            let is_same = chars(&self.sample, best).eq(chars(&self.sample, encoding));
            (known.writer, known.confidence) = match known.confidence {
                None if is_same || !chars(&self.sample, best).any(|char| char == LOST) => {
                    (Writer::of(best), Some(confidence))
                }
                Some(earlier) if is_same => (known.writer, Some(earlier.max(confidence))),
                earlier => (known.writer, Some(earlier.unwrap_or(1.).min(1. - confidence))),
            };
            if let (words, Some(first)) = &self.opening {
                history.confidence =
                    history.confidence.min(stays_likelier(words, *first, known.writer.origin(), window.hints));
            }
        }
        Ok(())
    }

    fn write_runs(&mut self, history: &mut History, runs: &mut Vec<Run>) -> Result<()> {
        let has_guess = history.literal == Writer::SOUND && history.has(Writer::is_legacy);
        for (at, word) in self.words.iter().enumerate() {
            let (place, belief) = self.sequence.choice(at);
            let Known { writer, confidence, uses, .. } = history.writers[place];
            // A repair was judged by the words that proved it, and each further one makes it surer.
            let doubt =
                (1. - confidence.unwrap_or(1.)) / if writer.repairs() { (uses * uses).clamp(1., 1e4) } else { 1. };
            let run = Run { end: word.span.end, writer, confidence: belief * (1. - doubt) };
            history.note(writer.source.encoding, if has_guess && !writer.repairs() { run.confidence } else { 1. });
            history.has_utf8 |= writer.source == Writer::SOUND.source;
            // Cells that differ in confidence stay apart, so that each can be told by itself.
            let is_as_sure =
                |last: &Run| !word.starts_cell || (last.confidence - run.confidence).abs() <= 1. - tuning::SURE;
            match runs.last_mut().filter(|last| last.writer == writer && is_as_sure(last)) {
                Some(last) => *last = Run { confidence: last.confidence.min(run.confidence), ..run },
                None => runs.put(run)?,
            }
        }
        Ok(())
    }

    /// Keeps some words of the stream's first legacy text, in case a later encoding reads them better.
    pub fn remember_opening(&mut self, mut window: Window) -> Result<()> {
        let all = 0..window.bytes.len();
        cut(&mut window, &[all], &mut self.words, &mut self.seen)?;
        self.opening.1 = Some(window.main.origin());
        take_sample(self.words.iter().filter(|word| !word.is_repeat), window.bytes, &mut self.opening.0)
    }
}

/// Finds the words of some lines.
fn cut(window: &mut Window, lines: &[Range<usize>], words: &mut Vec<Word>, seen: &mut FxHashSet<u64>) -> Result<()> {
    words.clear();
    lines.iter().try_for_each(|lines| cells::cut(window.bytes, lines.clone(), window.escapes, words))?;
    seen.clear();
    seen.try_reserve(words.len())?;
    for word in words {
        let own = &window.bytes[word.own.clone()];
        let letters = own.split_last().filter(|(last, _)| last.is_ascii()).map_or(own, |(_, letters)| letters);
        word.is_repeat = !seen.insert(hash::of_bytes(letters));
        window.leads.0 |= leads_of(own).0;
    }
    window.words = seen.len();
    Ok(())
}

/// The high bytes of the start of `bytes` that is UTF-8.
pub fn leads_of(bytes: &[u8]) -> ByteSet {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    ByteSet(valid.bytes().fold(0, |set, byte| set | ByteSet::only(byte).0))
}

/// The probability that words were in the encoding that they were read in, now that the stream has another.
fn stays_likelier(words: &[u8], read: Encoding, other: Encoding, hints: &Hints) -> f64 {
    let cost = |encoding| Meter::new(encoding, hints).add(chars(words, encoding));
    let lead = cost(other) - cost(read) - Writer::of(read).prior();
    if chars(words, read).eq(chars(words, other)) { 1. } else { odds(-lead) / (odds(-lead) + odds(lead)) }
}
