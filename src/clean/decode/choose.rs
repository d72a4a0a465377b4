//! From a window's suspects to the writer of each of its words.

use super::candidates::{Candidate, Proposer, Search};
use super::cells::{self, Word, cells};
use super::guess::{guess_legacy, is_legacy, put_words};
use super::history::History;
use super::prices::{Price, Reading, Window};
use super::reading::{IMPOSSIBLE, LOST, chars};
use super::sequence::{Evidence, MOST_WRITERS, Sequence, odds};
use super::support::Support;
use super::writer::{Source, Writer};
use crate::clean::escapes::Escapes;
use crate::clean::options::CleanOptions;
use crate::clean::tuning;
use crate::detect::declaration;
use crate::detect::price::{self, Meter};
use crate::fallible::Put;
use crate::simd::ByteSet;
use crate::{Encoding, Hints, Result};
use arrayvec::ArrayVec;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;
use std::ops::Range;

/// Proposing may read this many bytes, and so many more for each of the window. That bounds the work on noise.
const WORK: (usize, usize) = (1 << 16, 2);
/// So many bytes of words tell their encoding.
const SAMPLE: usize = 4 << 10;

/// A stretch of a window with one writer. It starts where the one before it ends.
#[derive(Clone, Copy)]
pub struct Run {
    pub end: usize,
    pub writer: Writer,
    pub confidence: f64,
}

#[derive(Default)]
pub struct Chooser {
    /// The lines that the main writer may not have written.
    pub suspects: Vec<Range<usize>>,
    words: Vec<Word>,
    seen: FxHashSet<u64>,
    proposer: Proposer,
    readings: Vec<Reading>,
    prices: Vec<Price>,
    sequence: Sequence,
    sample: Vec<u8>,
}

impl Chooser {
    /// Fills `runs` for the second of `input`, which comes after the stream's start.
    pub fn choose(
        &mut self,
        options: &CleanOptions,
        input @ [head, bytes]: [&[u8]; 2],
        is_utf8: bool,
        history: &mut History,
        runs: &mut Vec<Run>,
    ) -> Result<()> {
        if history.writers.is_empty() {
            history.writers.put(Candidate::new(history.literal, 0, 1.))?;
        }
        if !self.suspects.is_empty() {
            let leads = leads_of(if history.has_utf8 { head } else { &[] });
            let mut window =
                Window { main: history.main().0, bytes, hints: &options.hints, escapes: Escapes::of(options), leads };
            self.cut(&mut window)?;
            let mut declared = None;
            if history.literal == Writer::SOUND && !is_utf8 {
                let found = || input.into_iter().find_map(declaration::find).map(|found| found.encoding);
                declared =
                    options.hints.declared.or_else(found).filter(|&one| is_legacy(one) && options.hints.permits(one));
                self.propose_first_encoding(&window, declared, history)?;
            }
            let is_declared = |known: &Candidate| Some(known.writer.source.encoding) == declared;
            let surcharge = if history.writers.iter().any(is_declared) { tuning::AGAINST_LABEL } else { 0 };
            let (literal, candidates) = (history.literal, &mut history.writers);
            self.propose(Search { window, literal, repairs: options.repair, surcharge, candidates })?;
            if shortlist(history) && self.passes_trial(&window, history)? {
                self.suspects.clear();
                self.suspects.put(0..bytes.len())?;
                self.cut(&mut window)?;
                history.age(self.words.len());
                self.fit(&window, history.literal, &mut history.writers)?;
                self.confirm_encodings(bytes, declared, &options.hints, history)?;
                return self.write_runs(bytes, history, runs);
            }
        }
        let (writer, confidence) = history.main();
        // Counting the words would take longer than all the rest.
        let words = bytes.len().div_ceil(16);
        history.age(words);
        history.writers[0].uses += words as f64;
        history.settle();
        history.note(writer.source.encoding, confidence);
        history.has_utf8 |= writer == Writer::SOUND && !bytes.is_ascii();
        runs.put(Run { end: bytes.len(), writer, confidence })
    }

    /// Finds the words of the suspect lines.
    fn cut(&mut self, window: &mut Window) -> Result<()> {
        self.words.clear();
        self.suspects
            .iter()
            .try_for_each(|lines| cells::cut(window.bytes, lines.clone(), window.escapes, &mut self.words))?;
        self.seen.clear();
        self.seen.try_reserve(self.words.len())?;
        for word in &mut self.words {
            let own = &window.bytes[word.own.clone()];
            let letters = own.split_last().filter(|(last, _)| last.is_ascii()).map_or(own, |(_, letters)| letters);
            word.is_repeat = !self.seen.insert(FxBuildHasher.hash_one(letters));
            window.leads.0 |= leads_of(own).0;
        }
        Ok(())
    }

    /// Until a stream has a legacy encoding, the detector's guess from all the words together is the first candidate.
    fn propose_first_encoding(
        &mut self,
        window: &Window,
        declared: Option<Encoding>,
        history: &mut History,
    ) -> Result<()> {
        if history.writers.iter().any(|known| known.writer.is_legacy()) {
            return Ok(());
        }
        take_sample(&self.words, window.bytes, |_, word| str::from_utf8(word).is_err(), &mut self.sample)?;
        let last_resort = Some((Encoding::WINDOWS_1252, 0.)).filter(|&(page, _)| window.hints.permits(page));
        let Some((encoding, confidence)) = guess_legacy(&self.sample, declared, window.hints)?.or(last_resort) else {
            return Ok(());
        };
        let prior = if declared == Some(encoding) { 1 } else { tuning::MIXED + price::rarity(encoding) };
        history.writers.put(Candidate { gain: prior, ..Candidate::new(Writer::of(encoding), prior, confidence) })
    }

    fn propose(&mut self, mut search: Search) -> Result<()> {
        let work = WORK.0 + WORK.1 * search.window.bytes.len();
        self.proposer.reset();
        for cell in cells(&self.words) {
            if cell.iter().any(|word| !word.is_repeat) && self.proposer.work < work {
                self.proposer.examine(&mut search, cell)?;
            }
        }
        Ok(())
    }

    /// Drops the new writers that cannot pay even half of their prior from the suspect lines, which is quicker to find out
    /// than for all lines. Tells whether the main writer still has a rival.
    fn passes_trial(&mut self, window: &Window, history: &mut History) -> Result<bool> {
        if 2 * self.suspects.iter().map(Range::len).sum::<usize>() > window.bytes.len() {
            return Ok(true);
        }
        let halved = history.writers.iter().map(|known| Candidate { prior: known.prior / 2, ..*known });
        self.fit(window, history.literal, &mut ArrayVec::<_, MOST_WRITERS>::from_iter(halved))?;
        for (place, known) in history.writers.iter_mut().enumerate() {
            known.gain *= i32::from(self.sequence.has(place));
        }
        Ok(shortlist(history))
    }

    /// Prices every word under every writer, and fits the model to that.
    fn fit(&mut self, window: &Window, literal: Writer, writers: &mut [Candidate]) -> Result<()> {
        let literal = writers.iter().position(|known| known.writer == literal).unwrap_or(0);
        self.readings.try_reserve(MOST_WRITERS.saturating_sub(self.readings.len()))?;
        self.readings.resize_with(self.readings.len().max(writers.len()), Reading::default);
        let readings = &mut self.readings[..writers.len()];
        let mut supports = [Support::default(); MOST_WRITERS];
        self.prices.clear();
        self.prices.try_reserve(self.words.len() * writers.len())?;
        for cell in cells(&self.words) {
            readings
                .iter_mut()
                .zip(&*writers)
                .try_for_each(|(reading, known)| reading.read(window, known.writer, cell))?;
            // The model has nothing to add where all that can read a word agree.
            let is_contested = |word: usize| {
                let mut prices =
                    readings.iter().map(|reading| reading.prices[word]).filter(|price| price.cost < IMPOSSIBLE);
                prices.next().is_some_and(|first| prices.any(|price| price.fingerprint != first.fingerprint))
            };
            if (0..cell.len()).any(is_contested) {
                readings
                    .iter_mut()
                    .zip(&*writers)
                    .try_for_each(|(reading, known)| reading.price(window, known.writer, cell))?;
            }
            let as_it_stands = &readings[literal];
            for (word, literal) in as_it_stands.prices.iter().enumerate() {
                let main = readings[0].prices[word];
                self.prices.extend(readings.iter().zip(&*writers).map(|(reading, known)| match reading.prices[word] {
                    price if price.is_telling => price,
                    price if known.writer.repairs() => Price { cost: price.cost.max(literal.cost), ..price },
                    price => Price { doubt: price.doubt.max(main.cost.min(IMPOSSIBLE / 8) - price.cost), ..price },
                }));
            }
            for ((reading, known), support) in readings.iter().zip(&*writers).zip(&mut supports) {
                if known.writer.is_unusual() {
                    support.add(cell, as_it_stands, reading);
                }
            }
        }
        for (known, support) in writers.iter_mut().zip(supports).filter(|(known, _)| known.writer.is_unusual()) {
            let sparseness = if known.is_new { support.sparseness(self.words.len()) } else { 0 };
            (known.prior, known.most_gain) =
                (known.prior + sparseness, support.most_gain(known.writer) + sparseness / 2);
        }
        self.sequence.fit(&Evidence { words: &self.words, prices: &self.prices }, writers)
    }

    /// Has the detector judge the words of each legacy encoding together, as it would a file of their own.
    fn confirm_encodings(
        &mut self,
        bytes: &[u8],
        declared: Option<Encoding>,
        hints: &Hints,
        history: &mut History,
    ) -> Result<()> {
        let is_used = |known: &Candidate| !known.writer.repairs() && known.uses >= 0.5;
        let is_alone = history.writers.iter().filter(|known| is_used(known)).count() == 1;
        for (place, known) in history.writers.iter_mut().enumerate().filter(|(_, known)| is_used(known)) {
            let Source { encoding, prefers_utf8 } = known.writer.source;
            let is_judged =
                if known.is_new { is_alone && known.confidence < 1. } else { known.confidence >= tuning::SURE };
            if prefers_utf8 || known.writer == history.literal || is_judged {
                continue;
            }
            let label = declared.filter(|&label| label == encoding);
            let is_own = |word: usize, _: &[u8]| self.sequence.choice(&self.prices, word).0 == place;
            take_sample(&self.words, bytes, is_own, &mut self.sample)?;
            let Some((best, confidence)) = guess_legacy(&self.sample, label, hints)? else { continue };
            if chars(&self.sample, best).eq(chars(&self.sample, encoding)) {
                known.confidence = if known.is_new { confidence } else { confidence.max(known.confidence) };
            } else if known.is_new && !chars(&self.sample, best).any(|char| char == LOST) {
                (known.writer, known.confidence) = (Writer::of(best), confidence);
            } else {
                known.confidence = known.confidence.min(1. - confidence);
            }
            if let (words, Some(first)) = &history.opening {
                history.confidence =
                    history.confidence.min(stays_likelier(words, *first, known.writer.source.encoding, hints));
            }
        }
        Ok(())
    }

    fn write_runs(&mut self, bytes: &[u8], history: &mut History, runs: &mut Vec<Run>) -> Result<()> {
        let is_guess = |(place, known): (usize, &Candidate)| known.writer.is_legacy() && self.sequence.has(place);
        let has_guess = history.literal == Writer::SOUND && history.writers.iter().enumerate().any(is_guess);
        for (at, word) in self.words.iter().enumerate() {
            let (place, belief) = self.sequence.choice(&self.prices, at);
            let Candidate { writer, confidence, .. } = history.writers[place];
            let run = Run { end: word.span.end, writer, confidence: belief * confidence };
            history.note(writer.source.encoding, if has_guess && !writer.repairs() { run.confidence } else { 1. });
            history.has_utf8 |= writer.source == Writer::SOUND.source;
            // Cells that differ in confidence stay apart, so that each can be told by itself.
            let joins = |last: &&mut Run| {
                last.writer == writer
                    && (!word.starts_cell || (last.confidence - run.confidence).abs() <= 1. - tuning::SURE)
            };
            match runs.last_mut().filter(joins) {
                Some(last) => *last = Run { confidence: last.confidence.min(run.confidence), ..run },
                None => runs.put(run)?,
            }
        }
        history.settle();
        let (writer, confidence) = history.main();
        if runs.last().is_none_or(|last| last.end < bytes.len()) {
            runs.put(Run { end: bytes.len(), writer, confidence })?;
        }
        Ok(())
    }

    /// Keeps some words of the stream's first legacy text, in case a later encoding reads them better.
    pub fn remember_opening(&mut self, bytes: &[u8], history: &mut History, runs: &[Run]) -> Result<()> {
        let &[Run { writer, .. }] = runs else { return Ok(()) };
        if history.opening.1.is_none() && writer.is_legacy() && writer != history.literal {
            self.suspects.clear();
            self.suspects.put(0..bytes.len())?;
            self.cut(&mut Window {
                main: history.main().0,
                bytes,
                hints: &Hints::NONE,
                escapes: Escapes::NONE,
                leads: ByteSet(0),
            })?;
            take_sample(&self.words, bytes, |_, _| true, &mut self.sample)?;
            history.opening = (std::mem::take(&mut self.sample), Some(writer.source.encoding));
        }
        Ok(())
    }
}

/// The high bytes of the start of `bytes` that is UTF-8.
fn leads_of(bytes: &[u8]) -> ByteSet {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    ByteSet(valid.bytes().fold(0, |set, byte| set | ByteSet::only(byte).0))
}

/// Gathers the distinct words that pass a test of their number and their bytes.
fn take_sample(
    words: &[Word],
    bytes: &[u8],
    is_wanted: impl Fn(usize, &[u8]) -> bool,
    sample: &mut Vec<u8>,
) -> Result<()> {
    sample.clear();
    for (at, word) in words.iter().enumerate() {
        if !word.is_repeat && sample.len() < SAMPLE && is_wanted(at, &bytes[word.own.clone()]) {
            put_words(sample, &bytes[word.span.clone()])?;
        }
    }
    Ok(())
}

/// Keeps the writers that may be worth their prior, and tells whether the main one has a rival among them.
fn shortlist(history: &mut History) -> bool {
    let literal = history.literal;
    let is_kept = |known: &Candidate| known.prior == 0 || known.writer == literal;
    history.writers.retain(|known| known.is_promising() || is_kept(known));
    let rank = |known: &Candidate| (known.writer != literal, known.prior - known.gain - (known.uses as i32));
    history.writers[1..].sort_unstable_by_key(rank);
    history.writers.truncate(MOST_WRITERS);
    history.has_rivals()
}

/// The probability that words were in the encoding that they were read in, now that the stream has another.
fn stays_likelier(words: &[u8], read: Encoding, other: Encoding, hints: &Hints) -> f64 {
    if chars(words, read).eq(chars(words, other)) {
        return 1.;
    }
    let cost = |encoding| Meter::new(encoding, hints).add(chars(words, encoding));
    let lead = cost(other) - cost(read) - Writer::of(read).prior();
    odds(-lead) / (odds(-lead) + odds(lead))
}
