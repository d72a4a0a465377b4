//! The cleaner's questions to the language model and the detector.

use super::repair::as_windows_1252;
use crate::detect::model::{Glyph, Prior, Score};
use crate::{Detector, Encoding, Hints, Result};

pub(crate) use crate::detect::model::BIT;

pub struct Judge {
    /// The caller's hints, less the encodings that cannot share a line with UTF-8.
    hints: Hints,
    usual: Prior,
    scratch: String,
    /// Made when it is first needed.
    detector: Option<Detector>,
}

impl Judge {
    pub fn new(hints: &Hints) -> Self {
        let mut hints = hints.clone();
        Encoding::all().filter(|encoding| !is_legacy(*encoding)).for_each(|encoding| hints.exclude(encoding));
        hints.limit = None;
        Self { usual: hints.weigh(Prior::by_use()), hints, scratch: String::new(), detector: None }
    }

    /// How improbable the parts are, joined.
    pub fn cost(&mut self, parts: &[&str]) -> i32 {
        self.score(parts).cost_with(&self.usual)
    }

    /// How improbable it is to meet the text in this encoding.
    pub fn cost_in(&mut self, text: &str, encoding: Encoding) -> i32 {
        self.score(&[text]).cost_with(&self.hints.weigh(Prior::of(encoding)))
    }

    fn score(&mut self, parts: &[&str]) -> Score {
        self.scratch.clear();
        parts.iter().chain([&" "]).for_each(|part| self.scratch.push_str(part));
        let mut score = Score::default();
        // Any other reading must beat the simplest, which is that C1 controls were windows-1252.
        score.add(self.scratch.chars().map(as_windows_1252));
        score
    }

    /// Whether the caller has said anything about the legacy encoding.
    pub fn has_hints(&self) -> bool {
        let Hints { declared, fallback, languages, .. } = &self.hints;
        declared.is_some() || fallback.is_some() || languages.is_some() || !self.hints.permits(Encoding::WINDOWS_1252)
    }

    /// The likeliest legacy encoding, if the hints permit any.
    pub fn guess(&mut self, bytes: &[u8]) -> Result<Option<Encoding>> {
        let detector = match &mut self.detector {
            Some(detector) => detector,
            unmade => unmade.insert(Detector::of(b"", &self.hints)?),
        };
        detector.reset();
        detector.feed(bytes)?;
        detector.finish();
        let guesses = [detector.encoding(), self.hints.declared, self.hints.fallback];
        let candidates = guesses.into_iter().flatten().chain([Encoding::WINDOWS_1252]).chain(Encoding::all());
        Ok({ candidates }.find(|&encoding| is_legacy(encoding) && self.hints.permits(encoding)))
    }
}

/// Whether the encoding can share a line with UTF-8. Johab can, if its won sign is taken for the backslash.
pub fn is_legacy(encoding: Encoding) -> bool {
    const JOHAB: Encoding = Encoding::named("Johab");
    (encoding.is_ascii_compatible() || encoding == JOHAB)
        && encoding != Encoding::UTF_8
        && encoding != Encoding::US_ASCII
}

/// Appends the bytes' text, with U+FFFD for what is malformed.
pub fn read(mut bytes: &[u8], encoding: Encoding, text: &mut String) {
    while !bytes.is_empty() {
        let (char, length) = encoding.first_char(bytes);
        text.push(char.unwrap_or(char::REPLACEMENT_CHARACTER));
        bytes = &bytes[length..];
    }
}

/// Whether the model takes it for part of a word. Much quicker than `char::is_alphabetic`.
#[inline]
pub fn is_letter(char: char) -> bool {
    Glyph::of(char).is_letter()
}

/// Whether the byte stands for itself even after a lead byte, in every legacy encoding but Johab.
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, ..b'0' | b':'..=b'?')
}

/// The last characters of `text`: enough to know the word and its script.
pub fn tail(text: &str) -> &str {
    &text[text.char_indices().rev().take(CONTEXT).last().map_or(0, |(at, _)| at)..]
}

/// The first characters of `text`.
pub fn head(text: &str) -> &str {
    &text[..text.char_indices().nth(CONTEXT).map_or(text.len(), |(at, _)| at)]
}

const CONTEXT: usize = 12;
