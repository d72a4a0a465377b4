//! The first step: a piece's bytes to text. Input in one encoding is read as the detector says; only mixed input is
//! judged line by line.

pub mod bulk;
mod habit;
mod mixed;
mod reader;
mod shifted;
mod wide;

use super::controls::BOM;
use super::draft::Draft;
use super::guesser::{Guesser, is_legacy};
use super::intake::LOOKAHEAD;
use super::lines::{self, Piece};
use super::options::CleanOptions;
use super::tuning;
use super::words::{ascii_length, utf8_start};
use crate::detect::{declaration, price};
use crate::fallible::Put;
use crate::{Encoding, Hints, Kind, Result};
use bulk::Routine;
use habit::Habit;
use reader::PieceReader;
use shifted::Shifted;

/// How much of the stream's start is kept, for its declaration and its language.
const HEAD: usize = 8 << 10;

/// A few bytes are something in EBCDIC or UTF-16 by chance.
const SHORTEST_WHOLE: usize = 8;
/// Neither stays valid UTF-8 for longer than this without a zero.
const LONGEST_DISGUISE: usize = 512;

/// What the start of a stream tells.
pub enum Start {
    /// Nothing, until there is more of it.
    Unsettled,
    /// Its bytes can be cut into lines.
    Lines,
    /// It must all be converted first, and the decoder gets it as UTF-8.
    Whole(Encoding),
}

#[derive(Default)]
pub struct Decoder {
    guesser: Guesser,
    habit: Habit,
    shifted: Shifted,
    head: Vec<u8>,
    state: State,
}

#[derive(Default)]
struct State {
    /// Whether the intake converts the input.
    is_converted: bool,
    passed: u64,
    /// Whether the habit has begun, and how much of the input that it began with is still to come.
    has_habit: bool,
    ahead: usize,
    /// The encoding of all of that, if it has just one.
    settled: Option<Encoding>,
    /// Whether the last line with more than ASCII had UTF-8, so that the next is believed to, and whether any had.
    trusts_utf8: bool,
    has_utf8: bool,
    is_wide: bool,
    /// The last encoding read, UTF-8 aside, and whether there was another before it.
    last: Option<Encoding>,
    has_changed: bool,
    /// Of the least sure guess.
    doubt: f64,
}

impl State {
    /// The cost of UTF-8 where the legacy encoding is expected. `is_likely` says that something speaks for it.
    fn surprise(&self, legacy: Encoding, is_likely: bool) -> i32 {
        match (self.has_utf8, legacy.byte_table()) {
            (true, Some(_)) => 0,
            (false, Some(_)) if is_likely => tuning::DEPARTURE,
            // A character of a double-byte set is often UTF-8 by chance.
            (true, None) => tuning::DEPARTURE,
            _ => tuning::FIRST_DEPARTURE,
        }
    }
}

impl Decoder {
    /// Keeps the memory.
    pub fn reset(&mut self) {
        self.habit.reset();
        self.head.clear();
        (self.shifted, self.state) = Default::default();
    }

    /// The last encoding other than UTF-8 that a piece was read in.
    pub fn last_source(&self) -> Option<Encoding> {
        self.state.last
    }

    pub fn is_converted(&self) -> bool {
        self.state.is_converted
    }

    pub fn is_mixed(&self) -> bool {
        self.state.has_changed || self.state.has_utf8 && self.state.last.is_some()
    }

    /// That of the least sure guess at an encoding.
    pub fn confidence(&self) -> f64 {
        1. - self.state.doubt.max(self.habit.doubt)
    }

    fn source(&self, options: &CleanOptions) -> Option<Encoding> {
        if self.state.is_converted { Some(Encoding::UTF_8) } else { options.source }
    }

    /// Looks at the start of the stream.
    pub fn sniff(&mut self, options: &CleanOptions, waiting: &[u8], is_end: bool) -> Result<Start> {
        let whole = match options.source {
            _ if waiting.is_empty() => return Ok(Start::Unsettled),
            Some(source) => Some(source).filter(|source| !source.is_ascii_compatible()),
            None => {
                let Some(piece) = lines::first_piece(waiting, is_end) else { return Ok(Start::Unsettled) };
                // A line end alone may be half of one in UTF-16.
                let Some(start) = waiting.get(..piece.bytes.len().max(2)).or(is_end.then_some(waiting)) else {
                    return Ok(Start::Unsettled);
                };
                let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
                let is_plain = str::from_utf8(piece.bytes).is_ok() && start.iter().all(is_text);
                if is_plain && options.hints.declared.is_none_or(Encoding::is_ascii_compatible) {
                    return Ok(Start::Lines);
                }
                let Some((ahead, is_whole)) = lookahead(waiting, is_end) else { return Ok(Start::Unsettled) };
                self.whole_encoding(piece.bytes, ahead, is_whole, &options.hints)?
            }
        };
        self.state.is_converted = whole.is_some();
        Ok(whole.map_or(Start::Lines, Start::Whole))
    }

    /// The encoding of a stream that starts with `ahead` and cannot be cut into lines, of which `first` would be one.
    fn whole_encoding(
        &mut self,
        first: &[u8],
        ahead: &[u8],
        is_whole: bool,
        hints: &Hints,
    ) -> Result<Option<Encoding>> {
        let detector = self.guesser.examine(ahead, is_whole, hints)?;
        let guess =
            detector.encoding().filter(|guess| (guess.moves_ascii_letters() || guess.has_state()) && !guess.shifts());
        let Some(guess) = guess else { return Ok(None) };
        let is_named = detector.has_bom() || hints.declared == Some(guess) || guess.has_state();
        let is_chance =
            !ahead.contains(&0) && (ahead.len() < SHORTEST_WHOLE || utf8_start(ahead).len() > LONGEST_DISGUISE);
        // UTF-16 that was appended to 8-bit lines is read line by line.
        let is_appended = guess.unit_length() == 2
            && !wide::looks_wide(first)
            && (first.ends_with(b"\r\n") || detector.kind() == Kind::Mixed);
        if !is_named && (is_chance || is_appended || price::spoils_utf8(ahead, guess)) {
            return Ok(None);
        }
        self.state.doubt = detector.confidence(0).map_or(0., |sure| 1. - sure);
        Ok(Some(guess))
    }

    /// How much of the bytes is certain to need no decoding.
    pub fn plain_start<'a>(&self, options: &CleanOptions, bytes: &'a [u8]) -> &'a str {
        let length = match self.source(options) {
            _ if self.shifted.is_open || self.state.is_wide => 0,
            Some(Encoding::UTF_8) => bytes.len(),
            None if self.state.trusts_utf8 => bytes.len(),
            _ => ascii_length(bytes),
        };
        utf8_start(&bytes[..length])
    }

    /// The legacy encoding that the next lines are in, if nothing in them is new or odd.
    pub fn routine(&self, options: &CleanOptions) -> Option<Routine> {
        let (state, habit) = (&self.state, &self.habit);
        let encoding = state.last.filter(|&last| is_legacy(last) && last.is_ascii_compatible())?;
        let is_steady = !(state.trusts_utf8 || state.is_wide || self.shifted.is_open)
            && (state.settled.is_some() || state.ahead == 0)
            && habit.usual == Some(encoding);
        let guess = self.source(options).is_none().then_some((habit.values, state.has_utf8));
        (is_steady || guess.is_none()).then_some(Routine { encoding, guess })
    }

    /// Reads lines that have been found routine.
    pub fn read_routine(options: &CleanOptions, encoding: Encoding, bytes: &[u8], draft: &mut Draft) {
        draft.begin(bytes);
        let piece = Piece { bytes, is_cut: false };
        PieceReader { piece, draft, on_error: options.on_error, is_original: true }.read_all(encoding);
    }

    /// How much input is done with.
    pub fn passed(&self) -> u64 {
        self.state.passed
    }

    /// Notes input that is done with.
    pub fn pass(&mut self, bytes: &[u8]) -> Result<()> {
        self.state.ahead = self.state.ahead.saturating_sub(bytes.len());
        self.state.passed += bytes.len() as u64;
        self.habit.credit.earn(self.state.passed);
        self.head.put(&bytes[..bytes.len().min(HEAD - self.head.len())])
    }

    /// Reads all of the piece but perhaps a cut character at its end, or else a line of UTF-16 that starts with it.
    /// False if more than `waiting` must be seen first.
    pub fn read(
        &mut self,
        options: &CleanOptions,
        piece: Piece,
        (waiting, is_end): (&[u8], bool),
        draft: &mut Draft,
    ) -> Result<bool> {
        let (source, hints) = (self.source(options), &options.hints);
        let text = simdutf8::basic::from_utf8(piece.bytes).ok();
        let (mut wide, mut is_missed) = (None, false);
        if source.is_none() {
            if !self.state.has_habit && self.is_in_doubt(piece.bytes, text.is_some(), hints)? {
                let Some((ahead, is_whole)) = lookahead(waiting, is_end) else { return Ok(false) };
                self.survey(ahead, is_whole, hints)?;
            }
            let is_in_sight = text.is_none() && self.state.settled.is_none() && self.state.ahead > 0;
            if self.state.is_wide || is_in_sight || wide::looks_wide(piece.bytes) {
                let Some((line, has_end)) = wide::line(waiting, is_end) else { return Ok(false) };
                let is_cut = !has_end && line.len() == lines::LONGEST;
                wide = self.is_wide(piece.bytes, line, has_end, hints)?.then_some(Piece { bytes: line, is_cut });
                is_missed = wide.is_none() && line.starts_with(wide::MISSED_END.bytes) && hints.permits(wide::WIDE);
                wide = wide.or(is_missed.then_some(wide::MISSED_END));
            }
            self.state.is_wide = wide.is_some();
        }
        draft.begin(waiting);
        let (on_error, is_original) = (options.on_error, !self.state.is_converted);
        let reader = &mut PieceReader { piece: wide.unwrap_or(piece), draft, on_error, is_original };
        if is_missed {
            reader.malformed(1, false);
        }
        let encoding = match (source, text) {
            _ if wide.is_some() => reader.read_all(wide::WIDE),
            (Some(source), _) => reader.read_all(source),
            (None, Some(text)) if text.is_ascii() => match self.shifted.read(reader, &mut self.guesser, hints)? {
                Some(encoding) => encoding,
                None => reader.read_all(Encoding::UTF_8),
            },
            (None, _) => {
                self.shifted.is_open = false;
                self.read_unknown(reader, text.is_some())?
            }
        };
        if encoding != Encoding::UTF_8 {
            self.state.has_changed |= self.state.last.replace(encoding).is_some_and(|last| last != encoding);
        }
        Ok(true)
    }

    /// Decodes a line that dropping a control has left as HZ, so that cleaning it again changes nothing.
    pub fn read_uncovered(&mut self, options: &CleanOptions, draft: &mut Draft) -> Result<()> {
        if self.source(options).is_none() {
            shifted::read_uncovered_hz(draft, &mut self.guesser, &options.hints)
        } else {
            Ok(())
        }
    }

    /// Whether a line may be the first in a legacy encoding.
    fn is_in_doubt(&mut self, line: &[u8], is_valid: bool, hints: &Hints) -> Result<bool> {
        if !is_valid || self.state.trusts_utf8 || self.state.ahead > 0 || line.is_ascii() {
            return Ok(!is_valid && (self.state.ahead == 0 || self.state.settled.is_none()));
        }
        let detector = self.guesser.examine(&self.head, false, hints)?;
        detector.feed(line)?;
        Ok(detector.encoding() != Some(Encoding::UTF_8) || price::lead(detector) < tuning::PLAINLY_UTF8)
    }

    /// Asks the detector about the stream so far and what is ahead.
    fn survey(&mut self, ahead: &[u8], is_whole: bool, hints: &Hints) -> Result<()> {
        let detector = self.guesser.examine(&self.head, false, hints)?;
        detector.feed(ahead)?;
        if is_whole {
            detector.finish();
        }
        let is_mixed = self.state.has_utf8 && self.head.len() == HEAD || detector.kind() == Kind::Mixed;
        let settled = detector.encoding().filter(|best| !is_mixed && !best.has_state() && !best.moves_ascii_letters());
        let settled = settled.filter(|&best| best != Encoding::US_ASCII && !(self.state.has_utf8 && is_legacy(best)));
        let valid = utf8_start(ahead);
        let is_valid = valid.len() + if is_whole { 0 } else { 3 } >= ahead.len() && hints.permits(Encoding::UTF_8);
        // Odd UTF-8, and mojibake above all, reads badly either way.
        let reads_well = |legacy: &Encoding| {
            let slack = legacy.byte_table().map_or(0, |_| tuning::LEGACY_OVER_UTF8);
            hints.declared == Some(*legacy)
                || price::is_ordinary(ahead, *legacy, slack) && !price::spoils_utf8(ahead, *legacy)
        };
        let settled = if is_valid { settled.filter(reads_well).or(Some(Encoding::UTF_8)) } else { settled };
        if let Some(confidence) = settled.and_then(|_| detector.confidence(0)) {
            self.state.doubt = self.state.doubt.max(1. - confidence);
        }
        // Only whole lines have been seen.
        let seen = if is_whole { ahead.len() } else { ahead.len() - lines::LONGEST };
        (self.state.settled, self.state.ahead) = (settled, seen);
        if settled.is_none_or(is_legacy) {
            let mut hints = hints.clone();
            let start = if self.head.len() < HEAD / 8 && !self.head.contains(&b'<') { ahead } else { &self.head };
            let declaration = declaration::find(&self.head).or_else(|| declaration::find(start));
            hints.declared = hints.declared.or(declaration.map(|found| found.encoding));
            // Leaving out what looks like UTF-8 would cut the characters of a double-byte set.
            let double = detector.encoding().filter(|&best| is_legacy(best) && best.byte_table().is_none());
            self.habit.begin(&hints, ahead, settled.or(double), settled.is_none())?;
            self.state.has_habit = true;
        }
        Ok(())
    }

    /// Whether a piece is likelier as the start of this line of UTF-16 than as 8-bit text.
    fn is_wide(&mut self, piece: &[u8], line: &[u8], has_end: bool, hints: &Hints) -> Result<bool> {
        let goes_on = self.state.is_wide && (has_end || piece.len() >= line.len());
        if !hints.permits(wide::WIDE) || !(has_end || self.state.is_wide) || price::spoils_utf8(line, wide::WIDE) {
            return Ok(false);
        }
        let start = &line[..line.len().min(piece.len().next_multiple_of(2))];
        let narrow = self.guesser.examine(piece, false, hints)?.encoding().filter(|best| !best.moves_ascii_letters());
        let narrow = price::of_bytes(start, narrow.unwrap_or(Encoding::WINDOWS_1252), hints);
        Ok(price::of_bytes(start, wide::WIDE, hints) - if goes_on { tuning::FIRST_DEPARTURE } else { 0 } < narrow)
    }

    /// Reads a line with more than ASCII, and tells its encoding, UTF-8 aside if it has two.
    fn read_unknown(&mut self, reader: &mut PieceReader, is_valid: bool) -> Result<Encoding> {
        let (line, state, habit) = (reader.piece.bytes, &mut self.state, &mut self.habit);
        let is_marked = line.starts_with(BOM.encode_utf8(&mut [0; 4]).as_bytes());
        let (encoding, has_utf8) = match state.settled.filter(|_| state.ahead > 0) {
            Some(settled) => {
                if is_marked {
                    reader.read_char(Encoding::UTF_8);
                }
                (reader.read_all(settled), !is_legacy(settled))
            }
            None if is_valid => {
                let cost = |encoding| price::of_words(line, encoding, &habit.hints);
                let legacy = habit.previous.or(habit.usual).filter(|_| !state.trusts_utf8 && !is_marked);
                let legacy =
                    legacy.filter(|&legacy| cost(legacy) < cost(Encoding::UTF_8) + state.surprise(legacy, true));
                (reader.read_all(legacy.unwrap_or(Encoding::UTF_8)), legacy.is_none())
            }
            None => match habit.choose(line, state.ahead == 0)? {
                Some(legacy) => {
                    let surprise = state.surprise(legacy, habit.is_mixed);
                    (legacy, mixed::read_line(reader, legacy, surprise, &habit.hints))
                }
                None => (reader.read_all(Encoding::UTF_8), true),
            },
        };
        (state.trusts_utf8, state.has_utf8) = (has_utf8, state.has_utf8 || has_utf8);
        habit.is_mixed |= has_utf8;
        Ok(encoding)
    }
}

/// What is seen before a guess, and whether that is all the input; `None` until it has come.
fn lookahead(waiting: &[u8], is_end: bool) -> Option<(&[u8], bool)> {
    waiting.get(..LOOKAHEAD).map(|ahead| (ahead, false)).or(is_end.then_some((waiting, true)))
}
