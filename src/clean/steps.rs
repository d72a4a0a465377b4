//! The steps of cleaning, in their order.

use super::ascii::{self, Habits};
use super::decode::{Decoder, Reader, read_uncovered_hz};
use super::draft::Draft;
use super::format::Syntax;
use super::judge::Judge;
use super::lines::{self, Piece};
use super::repair::{self, Proposal, latin1, lookalike, stray_letters, utf8};
use super::screen::{Doubts, Screen};
use super::{CleanOptions, Controls, Repertoire, references, tidy};
use crate::{Encoding, Result};

/// Each round undoes one layer of damage. Real text has up to four.
const MOST_ROUNDS: usize = 16;

pub struct Steps {
    pub draft: Draft,
    pub decoder: Decoder,
    pub judge: Judge,
    /// The encoding of the pieces; `None` if it may change anywhere.
    pub source: Option<Encoding>,
    screen: Screen,
    habits: Habits,
    syntax: Option<Syntax>,
}

impl Steps {
    pub fn new(options: &CleanOptions) -> Self {
        let wanted = Doubts::DAMAGE
            .when(options.repair)
            .and(Doubts::CONTROL.when(options.controls != Controls::Keep))
            .and(Doubts::SHIFT.when(options.source.is_none()))
            .and(Doubts::LOOKALIKE.when(options.source.is_none() && options.hints.permits(Encoding::WINDOWS_1252)));
        Self {
            draft: Draft::default(),
            decoder: Decoder::default(),
            judge: Judge::new(&options.hints),
            source: options.source,
            screen: Screen::new(wanted),
            habits: options.language.as_deref().map(Habits::of).unwrap_or_default(),
            syntax: options.format.map(Syntax::new),
        }
    }

    /// Forgets the stream. The screen's verdicts hold for any.
    pub fn reset(&mut self, options: &CleanOptions) {
        self.draft.journal.reset();
        (self.decoder, self.source, self.syntax) =
            (Decoder::default(), options.source, options.format.map(Syntax::new));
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

    /// Makes a draft of sound text from the piece.
    pub fn mend(&mut self, options: &CleanOptions, piece: Piece, is_original: bool) -> Result<()> {
        let Self { draft, judge, screen, .. } = self;
        draft.begin();
        let mut reader = Reader { piece, draft, on_error: options.on_error, is_original };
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

    /// Whether `adapt` may change or must see sound text.
    pub fn adapts(&self, options: &CleanOptions, text: &str) -> bool {
        let rewrites_unicode = options.normalization.is_some() || options.repertoire != Repertoire::Unicode;
        self.syntax.is_some()
            || options.line_ends.is_some()
            || !options.substitutions.is_empty()
            || (rewrites_unicode && !text.is_ascii())
    }

    /// Brings the draft into the form that the caller asked for.
    pub fn adapt(&mut self, options: &CleanOptions, is_cut: bool) {
        let draft = &mut self.draft;
        if let Some(form) = options.normalization {
            draft.edit(|text, edits| tidy::normalize(form, options.format, text, edits));
        }
        if !options.substitutions.is_empty() {
            draft.edit(|text, edits| options.substitutions.apply(text, edits));
        }
        match options.repertoire {
            Repertoire::Unicode => false,
            Repertoire::Ascii => draft.edit(|text, edits| ascii::fold(self.habits, options, text, edits)),
            Repertoire::Entities => draft.edit(ascii::write_references),
        };
        if let Some(syntax) = &mut self.syntax {
            draft.edit(|text, edits| syntax.protect(text, is_cut, edits));
        }
        if let Some(kind) = options.line_ends {
            draft.edit(|text, edits| tidy::line_ends(kind, text, edits));
        }
    }
}
