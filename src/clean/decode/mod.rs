//! Decides who wrote each cell, a window of input at a time.
//!
//! The `screen` passes most text as the stream's main writer's. Otherwise the window is cut into `cells`, `candidates` are
//! proposed for the suspects, those that bring enough `proof` join the `history`, every word gets its `prices` under each of
//! those, and the `sequence` model chooses among them.

mod candidates;
mod cells;
mod choose;
mod guess;
mod history;
mod prices;
mod proof;
mod reading;
mod sequence;
mod undo;
mod writer;

pub use guess::{Guess, guess, is_legacy};
pub use prices::as_windows_1252;
pub use reading::{Char, IMPOSSIBLE, LOST, chars, decode};
pub use undo::Written;
pub use writer::{LAYERS, Source, Writer};

use super::escapes::Escapes;
use super::lines::{self, utf8_start};
use super::options::CleanOptions;
use super::{screen, tuning};
use crate::detect::declaration;
use crate::detect::price::{self, BIT};
use crate::fallible::Put;
use crate::simd::ByteSet;
use crate::{Converter, Encoding, Hints, Kind, OnError, Result};
use choose::{Chooser, Run, leads_of};
use history::History;
use prices::Window;
use sequence::odds;
use std::ops::Range;

/// The input that a decision rests on.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// The start of the stream, which is done with, and the input to decide on.
    pub head: &'a [u8],
    pub window: &'a [u8],
    /// Whether nothing follows.
    pub is_whole: bool,
    /// What the detector makes of the two, if it has been asked.
    pub guess: Option<Guess>,
}

pub struct Decoder {
    pub history: History,
    chooser: Chooser,
    /// The writers of the last window, how much of it is done with, and how many of the runs.
    runs: Vec<Run>,
    passed: usize,
    passed_runs: usize,
    /// How much of the stream is done with.
    length: usize,
    /// Legacy text in UTF-8.
    text: String,
}

impl Decoder {
    pub fn new(literal: Writer) -> Self {
        let (chooser, runs, passed, passed_runs, length, text) = Default::default();
        Self { history: History::new(literal), chooser, runs, passed, passed_runs, length, text }
    }

    /// Keeps the memory.
    pub fn reset(&mut self, literal: Writer) {
        self.history = History::new(literal);
        self.runs.clear();
        (self.passed, self.passed_runs, self.length, self.chooser.opening.1) = (0, 0, 0, None);
    }

    /// Whether the writers of so many more bytes are decided.
    pub fn covers(&self, length: usize) -> bool {
        self.runs.last().is_some_and(|last| self.passed + length <= last.end)
    }

    /// The runs in the next `length` bytes, each with its writer and the confidence in it.
    pub fn runs(&self, length: usize) -> impl Iterator<Item = (Range<usize>, Writer, f64)> + Clone {
        let (writer, confidence) = self.history.main();
        let steady = (!self.covers(length)).then_some((0..length, writer, confidence));
        let decided = self.runs[self.passed_runs..].iter().filter(move |_| self.covers(length));
        let decided = decided.scan(0, move |start, run| {
            let range = std::mem::replace(start, length.min(run.end - self.passed))..*start;
            (!range.is_empty()).then_some((range, run.writer, run.confidence))
        });
        steady.into_iter().chain(decided)
    }

    /// Notes input that is done with. `is_steady` says that `plain_start` passed it with no decision.
    pub fn pass(&mut self, bytes: &[u8], is_steady: bool) {
        let history = &mut self.history;
        history.has_utf8 = history.has_utf8 || is_steady && history.main().0 == Writer::SOUND && !bytes.is_ascii();
        [self.passed, self.length] = [self.passed, self.length].map(|count| count.saturating_add(bytes.len()));
        self.passed_runs += self.runs[self.passed_runs..].iter().take_while(|run| run.end <= self.passed).count();
    }

    /// The first of the pieces that have one writer and need no repair, and their text. `first` is the length of one.
    pub fn plain_start<'a>(
        &'a mut self,
        options: &CleanOptions,
        pieces: &'a [u8],
        first: usize,
    ) -> Result<(&'a [u8], &'a str)> {
        let before =
            |bytes: &'a [u8], at: usize| &bytes[..if at < bytes.len() { lines::line_start(bytes, at) } else { at }];
        let is_decided = self.covers(first);
        let (main, confidence) = self.history.main();
        let is_open = self.history.is_blank() && options.hints.declared.is_some_and(is_legacy);
        let is_steady = confidence >= tuning::SURE && !self.history.has_rivals() && !is_open;
        let run = self.runs.get(self.passed_runs).filter(|_| is_decided);
        let writer = run.map(|run| run.writer).or(is_steady.then_some(main));
        let end = run.map_or(pieces.len(), |run| run.end - self.passed);
        let bytes = before(pieces, Escapes::of(options).find(pieces).unwrap_or(end).min(end).min(pieces.len()));
        let ascii = screen::starts(bytes).next().unwrap_or(bytes.len());
        let writer = writer.filter(|&writer| writer == Writer::SOUND || writer == Writer::of(writer.source.encoding));
        let Some(writer) = writer.filter(|_| ascii < bytes.len()) else {
            return Ok((before(bytes, ascii), utf8_start(before(bytes, ascii))));
        };
        let (text, is_all) = read(writer.source.encoding, bytes, &mut self.text)?;
        let is_certain = writer == self.history.literal && (writer != Writer::SOUND || self.history.has_utf8);
        let doubt = (!is_decided && (options.repair || !is_certain)).then(|| first_doubt(text)).flatten();
        let fault = (!is_all).then(|| text.find(LOST).unwrap_or(text.len()));
        let Some(end) = doubt.into_iter().chain(fault).min() else { return Ok((bytes, text)) };
        let text = &text[..lines::line_start(text.as_bytes(), end)];
        Ok((&bytes[..lines::source_length(text, bytes)], text))
    }

    /// Whether a piece in the encoding that the caller named has nothing to decide, even if it has faults.
    pub fn is_literal(&self, options: &CleanOptions, piece: &[u8]) -> bool {
        let is_plain = || piece.utf8_chunks().all(|chunk| first_doubt(chunk.valid()).is_none());
        let is_utf8 = self.history.literal == Writer::of(Encoding::UTF_8) && !self.history.has_rivals();
        self.history.literal != Writer::SOUND && !options.repair
            || is_utf8 && is_plain() && Escapes::of(options).find(piece).is_none()
    }

    /// Decides on the writers of the window, which starts with the next byte.
    pub fn decide(&mut self, options: &CleanOptions, sight @ Sight { head, window: bytes, .. }: Sight) -> Result<()> {
        let (hints, escapes, length) = (&options.hints, Escapes::of(options), self.length.saturating_add(bytes.len()));
        let utf8 = simdutf8::basic::from_utf8(bytes).ok();
        let is_sound = |text| suspects(text, length, false).next().is_none();
        if self.history.is_blank() && (hints.declared.is_some_and(is_legacy) || !utf8.is_some_and(is_sound)) {
            self.begin(sight, utf8.is_some(), hints)?;
        }
        let Self { history, chooser, runs, text, .. } = self;
        if history.writers.is_empty() {
            history.add(history.literal, 0, None);
        }
        (self.passed, self.passed_runs) = (0, 0);
        runs.clear();
        chooser.suspects.clear();
        // Only a line with a suspect can speak for another writer.
        let (main, is_guess) = (history.main().0, history.literal == Writer::SOUND);
        if history.has_rivals() || main == Writer::SOUND && utf8.is_none() || escapes.find(bytes).is_some() {
            chooser.suspects.put(0..bytes.len())?;
        } else if options.repair || is_guess {
            let text = read(main.origin(), bytes, text)?.0;
            let mut lines = lines::sources(text, bytes, suspects(text, length, main.is_legacy()));
            lines.try_for_each(|line| chooser.suspects.put(line))?;
        }
        let window =
            Window { main, bytes, hints, escapes, repairs: options.repair, words: 0, label: None, leads: ByteSet(0) };
        if !chooser.suspects.is_empty() {
            let found = || [head, bytes].into_iter().find_map(declaration::find).map(|found| found.encoding);
            let label = (is_guess && utf8.is_none()).then(|| hints.declared.or_else(found)).flatten();
            let is_overruled = |label| history.has(Writer::is_legacy) && !history.has(|known| known.origin() == label);
            let label = label.filter(|&label| is_legacy(label) && hints.permits(label) && !is_overruled(label));
            let leads = leads_of(if history.has_utf8 { head } else { &[] });
            chooser.choose(Window { label, leads, ..window }, history, runs)?;
        }
        // Counting the words would take longer than all the rest.
        let words = bytes.len().div_ceil(16);
        if runs.is_empty() {
            history.writers[0].uses += words as f64;
            history.note(main.origin(), history.main().1);
            history.has_utf8 |= main == Writer::SOUND && !bytes.is_ascii();
        }
        history.settle(words);
        let (writer, confidence) = history.main();
        if !sight.is_whole && is_guess && writer.is_legacy() && runs.len() <= 1 && chooser.opening.1.is_none() {
            chooser.remember_opening(Window { main: writer, ..window })?;
        }
        runs.put(Run { end: bytes.len(), writer, confidence })
    }

    /// Takes the detector's word for the stream's first writer. For input that `is_utf8`, it must be sure.
    fn begin(&mut self, sight: Sight, is_utf8: bool, hints: &Hints) -> Result<()> {
        let ask = || {
            let mut hints = hints.clone();
            hints.declared = hints.declared.or(declaration::find(sight.head).map(|found| found.encoding));
            guess(sight.window, sight.is_whole, &hints)
        };
        let Guess { encoding, kind, confidence } = sight.guess.map_or_else(ask, Ok)?;
        let is_sure = |one: Encoding| 1. - confidence < odds(tuning::NOT_UTF8 + price::rarity(one));
        let is_believed = |&one: &Encoding| is_legacy(one) && (!is_utf8 || hints.declared == Some(one) || is_sure(one));
        if let Some(encoding) = encoding.or(hints.fallback.filter(|_| kind == Kind::Binary)).filter(is_believed) {
            self.history.add(Writer::of(encoding), 1, (kind != Kind::Mixed).then_some(confidence));
            if kind == Kind::Mixed {
                self.history.add(Writer::SOUND, tuning::MIXED, None);
            }
        }
        Ok(())
    }
}

/// The text of the bytes, and whether all of them were characters.
fn read<'a>(encoding: Encoding, bytes: &'a [u8], buffer: &'a mut String) -> Result<(&'a str, bool)> {
    if encoding == Encoding::UTF_8
        && let Ok(text) = simdutf8::basic::from_utf8(bytes)
    {
        return Ok((text, true));
    }
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    converter.set_keep_bom(true);
    buffer.clear();
    converter.append_text(bytes, buffer)?;
    Ok((buffer, converter.counts().replaced == 0))
}

/// The first run whose line must wait for those after it: a suspect, or a cell that the rest of its column may tell about.
fn first_doubt(text: &str) -> Option<usize> {
    let (bytes, mut line_end) = (text.as_bytes(), 0);
    let mut is_in_row = |at: usize| {
        at >= line_end && {
            line_end = lines::end_of(bytes, at);
            cells::is_row(&bytes[lines::line_start(bytes, at)..line_end])
        }
    };
    let is_suspect =
        |at: usize, score| score > tuning::LONG_SUSPICION || score > 0 && undo::may_be_misread(&text[at..]);
    screen::scores(text).find(|&(at, score)| is_suspect(at, score) || is_in_row(at)).map(|(at, _)| at)
}

/// The runs that, with those just before them, score enough to look for another writer. Among more bytes, more are odd by
/// chance; `length` is how many the stream has had. A legacy encoding has been chosen to fit, so it takes more to doubt it.
pub fn suspects(text: &str, length: usize, is_legacy: bool) -> impl Iterator<Item = usize> {
    let chance = ((length.max(1).ilog2() as i32 - 3) * BIT).clamp(tuning::SHORT_SUSPICION, tuning::LONG_SUSPICION);
    let (enough, mut sum) = (chance + i32::from(is_legacy) * tuning::LEGACY_SUSPICION, 0);
    screen::scores(text).filter_map(move |(at, score)| {
        sum = sum * 15 / 16 + score.max(0);
        (sum > enough).then_some(at)
    })
}
