//! From bytes to sound text: decoding, references, repairs and controls. All guessing is behind this file.

use super::decode::{Decoder, Reader, is_shifting, read_uncovered_hz};
use super::draft::Draft;
use super::judge::{Judge, is_legacy};
use super::lines::{self, Piece};
use super::options::{CleanOptions, Controls};
use super::repair::{self, Proposal, latin1, lookalike, stray_letters, utf8};
use super::screen::{Doubts, Screen};
use super::{references, tidy};
use crate::fallible::headroom;
use crate::{Encoding, Result, detect};

/// How much is seen before the first guess at an encoding.
const LOOKAHEAD: usize = 8192;

/// The most that decoding and repair allocate for each byte of a piece, and for a detector.
const WORK_PER_BYTE: usize = 256;
const DETECTOR: usize = 96 << 10;

/// Each round undoes one layer of damage. Real text has up to four.
const MOST_ROUNDS: usize = 16;

/// What the start of a stream tells.
pub enum Start {
    /// Nothing, until there is more of it.
    Unsettled,
    /// Its bytes can be cut into lines.
    Lines,
    /// It must all be converted first, and the mender gets it as UTF-8.
    Whole(Encoding),
}

pub struct Mender {
    decoder: Decoder,
    judge: Judge,
    screen: Screen,
    /// The encoding of the pieces; `None` if it may change anywhere.
    source: Option<Encoding>,
    /// Whether the pieces are the input's own bytes.
    is_original: bool,
}

impl Mender {
    pub fn new(options: &CleanOptions) -> Self {
        let wanted = Doubts::DAMAGE
            .when(options.repair)
            .and(Doubts::CONTROL.when(options.controls != Controls::Keep))
            .and(Doubts::SHIFT.when(options.source.is_none()))
            .and(Doubts::LOOKALIKE.when(options.source.is_none() && options.hints.permits(Encoding::WINDOWS_1252)));
        Self {
            decoder: Decoder::default(),
            judge: Judge::new(&options.hints),
            source: options.source,
            screen: Screen::new(wanted),
            is_original: true,
        }
    }

    /// Forgets the stream. The screen's verdicts hold for any.
    pub fn reset(&mut self, options: &CleanOptions) {
        (self.decoder, self.source, self.is_original) = (Decoder::default(), options.source, true);
    }

    /// The last encoding other than UTF-8 that a piece was read in.
    pub fn last_source(&self) -> Option<Encoding> {
        self.decoder.last
    }

    /// Looks at the start of the stream.
    pub fn sniff(&mut self, options: &CleanOptions, waiting: &[u8], is_end: bool) -> Result<Start> {
        if waiting.is_empty() {
            return Ok(Start::Unsettled);
        }
        let hints = &options.hints;
        let source = if options.source.is_some() {
            options.source
        } else {
            let Some(piece) = lines::first_piece(waiting, is_end)? else { return Ok(Start::Unsettled) };
            // A line end alone may be half of one in UTF-16.
            let Some(start) = waiting.get(..piece.bytes.len().max(2)).or(is_end.then_some(waiting)) else {
                return Ok(Start::Unsettled);
            };
            let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
            if str::from_utf8(piece.bytes).is_ok()
                && start.iter().all(is_text)
                && hints.declared.is_none_or(Encoding::is_ascii_compatible)
            {
                return Ok(Start::Lines);
            }
            let Some(head) = lookahead(waiting, is_end) else { return Ok(Start::Unsettled) };
            // Any two bytes are some character of UTF-16, and any few are some EBCDIC.
            let is_telling = |guess: Encoding| match guess.byte_table() {
                _ if head.len() >= 8 || hints.declared.is_some() => true,
                Some(_) => hints.fallback == Some(guess) || !hints.permits(Encoding::WINDOWS_1252),
                None => !head.is_ascii(),
            };
            detect::guess(head, hints)?.filter(|&guess| is_telling(guess) && !is_shifting(guess) && !is_legacy(guess))
        };
        let Some(source) = source.filter(|source| !source.is_ascii_compatible()) else { return Ok(Start::Lines) };
        (self.source, self.is_original) = (Some(Encoding::UTF_8), false);
        Ok(Start::Whole(source))
    }

    /// Learns from what follows the first piece that is not UTF-8; false if more of that must come.
    pub fn look_ahead(&mut self, piece: Piece, waiting: &[u8], is_end: bool) -> Result<bool> {
        if self.source.is_none()
            && !self.decoder.habit.has_looked_ahead
            && simdutf8::basic::from_utf8(piece.bytes).is_err()
        {
            let Some(head) = lookahead(waiting, is_end) else { return Ok(false) };
            headroom(DETECTOR + WORK_PER_BYTE * head.len())?;
            self.decoder.habit.look_ahead(&mut self.judge, head)?;
        }
        Ok(true)
    }

    /// The pieces at the start of `pieces` that `mend` would leave as they are.
    pub fn sound_start<'a>(&mut self, options: &CleanOptions, pieces: &'a [u8]) -> &'a str {
        let mut text = self.decoder.plain_start(pieces, self.source);
        let stop_at = |text: &mut &'a str, trouble: Option<usize>| {
            if let Some(at) = trouble {
                *text = &text[..lines::line_start(pieces, at)];
            }
        };
        let trouble = (text.len() < pieces.len()).then_some(text.len());
        stop_at(&mut text, trouble);
        let trouble = options.decode_references.then(|| text.find('&')).flatten();
        stop_at(&mut text, trouble);
        let trouble = self.screen.first_doubt(&mut self.judge, text);
        stop_at(&mut text, trouble);
        text
    }

    /// Fills an empty draft with sound text from the piece.
    pub fn mend(&mut self, options: &CleanOptions, piece: Piece, draft: &mut Draft) -> Result<()> {
        let Self { judge, screen, .. } = self;
        headroom(DETECTOR + WORK_PER_BYTE * piece.bytes.len())?;
        let mut reader = Reader { piece, draft, on_error: options.on_error, is_original: self.is_original };
        self.decoder.read(&mut reader, self.source, judge, &options.hints)?;
        if options.decode_references {
            draft.edit(references::decode);
        }
        // One change at a time until none is left, so that cleaning the result again changes nothing.
        for round in 0..MOST_ROUNDS {
            let doubts = screen.doubts(judge, draft.text());
            let mut proposal = Proposal::default();
            if doubts.has(Doubts::MISREAD_UTF8) {
                proposal = utf8::propose(judge, draft.text());
            }
            if doubts.has(Doubts::READ_AS_LATIN1) && !proposal.is_complete {
                proposal = proposal.or_better(latin1::propose(judge, draft.text())?);
            }
            let changed = draft.edit(|_, edits| proposal.apply(edits))
                || (doubts.has(Doubts::STRAY_LETTER)
                    && draft.edit(|text, edits| stray_letters::repair(judge, text, edits)))
                || (doubts.has(Doubts::C1) && draft.edit(repair::c1_controls))
                || (doubts.has(Doubts::CONTROL)
                    && draft.edit(|text, edits| tidy::controls(options.controls, text, edits)))
                || (doubts.has(Doubts::LOOKALIKE) && draft.edit(|text, edits| lookalike::repair(judge, text, edits)))
                || (doubts.has(Doubts::SHIFT) && round > 0 && read_uncovered_hz(draft, &options.hints)?);
            if !changed {
                return Ok(());
            }
        }
        draft.edit(|text, edits| tidy::controls(options.controls, text, edits));
        Ok(())
    }
}

fn lookahead(waiting: &[u8], is_end: bool) -> Option<&[u8]> {
    waiting.get(..LOOKAHEAD).or(is_end.then_some(waiting))
}
