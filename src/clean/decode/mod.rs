//! Decides who wrote each cell, a window of input at a time.
//!
//! The `screen` passes most text as the stream's main writer's. Otherwise the window is cut into `cells`, `candidates` are
//! proposed for the suspects, every cell gets its `prices` under each, and the `sequence` model chooses among them.

mod candidates;
mod cells;
mod choose;
mod guess;
mod history;
mod prices;
mod reading;
mod sequence;
mod support;
mod undo;
mod writer;

pub use guess::{Guess, guess};
pub use prices::as_windows_1252;
pub use reading::{Char, IMPOSSIBLE, LOST, chars, decode};
pub use undo::Written;
pub use writer::{LAYERS, Source, Writer};

use super::escapes::Escapes;
use super::lines::{self, utf8_start};
use super::options::CleanOptions;
use super::{screen, tuning};
use crate::detect::declaration;
use crate::fallible::Put;
use crate::{Converter, Encoding, OnError, Result};
use choose::{Chooser, Run};
use guess::is_legacy;
use history::History;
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

#[derive(Default)]
pub struct Decoder {
    pub history: History,
    chooser: Chooser,
    /// The writers of the last window, how much of it is done with, and how many of the runs.
    runs: Vec<Run>,
    passed: usize,
    passed_runs: usize,
    /// Legacy text in UTF-8.
    text: String,
}

impl Decoder {
    /// Keeps the memory.
    pub fn reset(&mut self, literal: Writer) {
        self.history.reset(literal);
        self.runs.clear();
        (self.passed, self.passed_runs) = (0, 0);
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
        self.passed = self.passed.saturating_add(bytes.len());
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
        let (writer, end) = match self.runs.get(self.passed_runs).filter(|_| is_decided) {
            Some(run) => (Some(run.writer), run.end - self.passed),
            None if self.history.is_blank()
                && options.source.is_none()
                && options.hints.declared.is_some_and(is_legacy) =>
            {
                (None, pieces.len())
            }
            None => (self.history.steady(), pieces.len()),
        };
        let bytes = before(pieces, Escapes::of(options).find(pieces).unwrap_or(end).min(end).min(pieces.len()));
        let ascii = screen::runs(bytes).next().map_or(bytes.len(), |run| run.start);
        let writer = writer.filter(|&writer| writer == Writer::SOUND || writer == Writer::of(writer.source.encoding));
        let Some(writer) = writer.filter(|_| ascii < bytes.len()) else {
            return Ok((before(bytes, ascii), utf8_start(before(bytes, ascii))));
        };
        let (text, is_all) = read(writer.source.encoding, bytes, &mut self.text)?;
        let is_certain = writer == self.history.literal && (writer != Writer::SOUND || self.history.has_utf8);
        let is_screened = !is_decided && (options.repair || !is_certain);
        let doubt = is_screened.then(|| first_doubt(text, is_certain)).flatten();
        let fault = (!is_all).then(|| text.find(LOST).unwrap_or(text.len()));
        let Some(end) = doubt.into_iter().chain(fault).min() else { return Ok((bytes, text)) };
        let text = &text[..lines::line_start(text.as_bytes(), end)];
        Ok((&bytes[..lines::source_length(text, bytes)], text))
    }

    /// Whether a piece in the encoding that the caller named has nothing to decide, even if it has faults.
    pub fn is_literal(&self, options: &CleanOptions, piece: &[u8]) -> bool {
        let Some(writer) =
            self.history.steady().filter(|&writer| writer != Writer::SOUND && writer == self.history.literal)
        else {
            return false;
        };
        let is_plain = || piece.utf8_chunks().all(|chunk| first_doubt(chunk.valid(), true).is_none());
        !options.repair
            || writer.source.encoding == Encoding::UTF_8 && is_plain() && Escapes::of(options).find(piece).is_none()
    }

    /// Decides on the writers of the window, which starts with the next byte.
    pub fn decide(&mut self, options: &CleanOptions, sight: Sight) -> Result<()> {
        let Self { history, chooser, runs, text, .. } = self;
        (self.passed, self.passed_runs) = (0, 0);
        runs.clear();
        let is_utf8 = simdutf8::basic::from_utf8(sight.window).is_ok();
        if history.literal == Writer::SOUND && history.is_blank() {
            let ask = || {
                let mut hints = options.hints.clone();
                hints.declared = hints.declared.or(declaration::find(sight.head).map(|found| found.encoding));
                guess(sight.window, sight.is_whole, &hints)
            };
            history.begin(sight.guess.map_or_else(ask, Ok)?, is_utf8, &options.hints)?;
        }
        // Only a line with a suspect can speak for another writer.
        let (main, escapes) = (history.main().0, Escapes::of(options));
        chooser.suspects.clear();
        if history.has_rivals()
            || !is_utf8 && main.source.encoding == Encoding::UTF_8
            || escapes.find(sight.window).is_some()
        {
            chooser.suspects.put(0..sight.window.len())?;
        } else if options.repair || history.literal == Writer::SOUND {
            suspect_lines(read(main.source.encoding, sight.window, text)?.0, sight.window, &mut chooser.suspects)?;
        }
        chooser.choose(options, [sight.head, sight.window], is_utf8, history, runs)?;
        if !sight.is_whole {
            chooser.remember_opening(sight.window, history, runs)?;
        }
        Ok(())
    }
}

/// The text of the bytes, and whether all of them were characters. Of UTF-8, it is the valid start.
fn read<'a>(encoding: Encoding, bytes: &'a [u8], buffer: &'a mut String) -> Result<(&'a str, bool)> {
    if encoding == Encoding::UTF_8 {
        let text = utf8_start(bytes);
        return Ok((text, text.len() == bytes.len()));
    }
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    converter.set_keep_bom(true);
    buffer.clear();
    converter.append_text(bytes, buffer)?;
    Ok((buffer, converter.counts().replaced == 0))
}

/// The first run whose line must wait for those after it. Little does, once the encoding `is_certain`.
fn first_doubt(text: &str, is_certain: bool) -> Option<usize> {
    let (bytes, mut line_end, mut limit) = (text.as_bytes(), 0, 0);
    let mut doubts = screen::scores(text).filter(|&(_, score)| score > tuning::CERTAIN);
    let is_doubt = |&(at, score): &(usize, i32)| {
        if at >= line_end {
            line_end = lines::end_of(bytes, at);
            let is_row = cells::is_row(&bytes[lines::line_start(bytes, at)..line_end]);
            limit = if is_row {
                tuning::CERTAIN
            } else if is_certain {
                tuning::SUSPECT
            } else {
                tuning::PLAIN
            };
        }
        score > limit
    };
    doubts.find(is_doubt).map(|(at, _)| at)
}

/// Lists the lines of `bytes` whose `text` has a suspect.
fn suspect_lines(text: &str, bytes: &[u8], lines: &mut Vec<Range<usize>>) -> Result<()> {
    let ends = |bytes| memchr::memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1).chain([bytes.len()]);
    let (mut ends, mut line, mut text_end) = (ends(bytes).zip(ends(text.as_bytes())), 0..0, 0);
    let suspects = screen::scores(text).filter(|&(_, score)| score > tuning::SUSPECT).map(|(at, _)| at);
    for at in suspects {
        if at >= text_end {
            for (end, end_of_text) in ends.by_ref() {
                (line, text_end) = (line.end..end, end_of_text);
                if at < text_end {
                    break;
                }
            }
            lines.put(line.clone())?;
        }
    }
    Ok(())
}
