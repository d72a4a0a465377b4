//! What a call that decodes gives back.

use super::hints::Hints;
use super::judge::{self, Basis, Kind};
use super::model::Language;
use super::survey::{Prose, cut_blocks};
use crate::Encoding;

/// Decoded text, and how it came about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The text itself.
    pub text: String,
    /// The encoding that the input was read in, if any was decoded.
    pub encoding: Option<Encoding>,
    /// What decided that encoding.
    pub basis: Basis,
    /// How many faults in the input were replaced or skipped.
    pub replaced: u64,
    /// The probability that the text reads right; 1 where nothing was guessed.
    pub confidence: f64,
    /// What sort of input it was. Part of the text is likely wrong if this is [`Kind::Mixed`].
    pub kind: Kind,
}

// A confidence is never NaN.
impl Eq for Text {}

impl Text {
    /// The text's language as a BCP 47 tag, or `None` if it is not language. It is worked out on each call.
    pub fn language(&self) -> Option<&'static str> {
        language_of(&self.text).map(Language::tag)
    }
}

pub fn language_of(text: &str) -> Option<Language> {
    let mut prose = Prose::default();
    let mut absorb = |block: &[u8]| prose.absorb(block, !block.is_ascii());
    let rest = cut_blocks(text.as_bytes(), &mut absorb);
    absorb(rest);
    judge::language(&[], Some(&prose), Encoding::UTF_8, &Hints::NONE)
}
