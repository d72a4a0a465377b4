//! Brings sound text into the form that the caller asked for.

use super::draft::Draft;
use super::format::Syntax;
use super::normal::Normalizer;
use super::options::{CleanOptions, Repertoire};
use super::target::Target;
use super::{fold, tidy};
use crate::Encoding;
use crate::spelling::LocalSpellings;

pub struct Adapter {
    normalizer: Normalizer,
    spellings: LocalSpellings,
    target: Target,
    syntax: Option<Syntax>,
}

impl Adapter {
    pub fn new(options: &CleanOptions) -> Self {
        Self {
            normalizer: Normalizer::default(),
            spellings: options.language.as_deref().map(LocalSpellings::of).unwrap_or_default(),
            target: Target::new(options.target),
            syntax: Syntax::of(options),
        }
    }

    pub fn reset(&mut self, options: &CleanOptions) {
        self.syntax = Syntax::of(options);
    }

    /// Whether `adapt` may change this text, or needs to have seen it.
    pub fn must_see(&self, options: &CleanOptions, text: &str) -> bool {
        let rewrites_unicode = options.normalization.is_some() || options.repertoire != Repertoire::Unicode;
        self.syntax.is_some()
            || options.line_ends.is_some()
            || !options.substitutions.is_empty()
            || (rewrites_unicode && !text.is_ascii())
            || (options.target != Encoding::UTF_8 && !text.chars().all(|char| self.target.has(char)))
    }

    /// `input` starts with the bytes that the draft was made from.
    pub fn adapt(&mut self, options: &CleanOptions, draft: &mut Draft, input: &[u8], is_cut: bool) {
        if let Some(form) = options.normalization {
            draft.edit(|text, edits| tidy::normalize(&mut self.normalizer, form, options.format, text, edits));
        }
        if !options.substitutions.is_empty() {
            draft.edit(|text, edits| options.substitutions.apply(text, edits));
        }
        if options.repertoire == Repertoire::Entities {
            draft.edit(fold::write_references);
        }
        if options.repertoire == Repertoire::Ascii || options.target != Encoding::UTF_8 {
            draft.edit(|text, edits| fold::fold(self.spellings, &self.target, options, text, edits));
        }
        if let Some(syntax) = &mut self.syntax {
            syntax.protect(draft, input, is_cut);
        }
        if let Some(kind) = options.line_ends {
            draft.edit(|text, edits| tidy::line_ends(kind, text, edits));
        }
    }
}
