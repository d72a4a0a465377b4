//! What a cleaner is asked to do.

use super::map::Substitutions;
use crate::{Encoding, Hints, OnError};

/// The settings of a [`Cleaner`](super::Cleaner). By default it decodes, repairs and drops stray controls, and leaves
/// sound UTF-8 exactly as it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CleanOptions {
    /// The encoding of all the input. `None` detects it, line by line and within lines.
    pub source: Option<Encoding>,
    /// What is known about the parts that are not UTF-8.
    pub hints: Hints,
    /// Whether to repair mojibake.
    pub repair: bool,
    /// What becomes of control characters.
    pub controls: Controls,
    /// Whether to decode HTML character references.
    pub decode_references: bool,
    /// The Unicode normalization form to write.
    pub normalization: Option<Normalization>,
    /// The one kind of line end to write.
    pub line_ends: Option<LineEnds>,
    /// The caller's own replacements, which come before the built-in ones.
    pub substitutions: Substitutions,
    /// The characters that the output may hold.
    pub repertoire: Repertoire,
    /// The encoding of the output, UTF-8 by default. What it lacks gets the nearest spelling that it has.
    pub target: Encoding,
    /// A language tag or locale whose spellings apply in folding, such as `de` or `da_DK`.
    pub language: Option<String>,
    /// The syntax that replacements must not break.
    pub format: Option<FileFormat>,
    /// What becomes of bytes that cannot be decoded and of characters without a substitute. The default,
    /// `Replace`, writes U+FFFD, or `?` where the output cannot hold that.
    pub on_error: OnError,
}

impl Default for CleanOptions {
    fn default() -> Self {
        Self {
            source: None,
            hints: Hints::default(),
            repair: true,
            controls: Controls::Stray,
            decode_references: false,
            normalization: None,
            line_ends: None,
            substitutions: Substitutions::default(),
            repertoire: Repertoire::Unicode,
            target: Encoding::UTF_8,
            language: None,
            format: None,
            on_error: OnError::Replace,
        }
    }
}

/// What becomes of control characters other than tab, CR and LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controls {
    /// All are removed, an escape sequence as a whole, and so are BOMs.
    Drop,
    /// They stay, and so do BOMs.
    Keep,
    /// Each, or each escape sequence, becomes a space. BOMs are removed.
    Space,
    /// Stray ones and BOMs are removed. Those that are structure stay: separators of fields and records, form feeds,
    /// vertical tabs, overstriking and escape sequences. The default.
    Stray,
}

/// A Unicode normalization form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Normalization {
    /// Composes letters and their accents.
    Nfc,
    /// Also replaces ligatures, full-width forms and the like.
    Nfkc,
}

/// A kind of line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineEnds {
    /// As on Unix.
    Lf,
    /// As on Windows.
    CrLf,
}

/// The characters that the output may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repertoire {
    /// All that the target has.
    Unicode,
    /// ASCII, with the nearest spelling for the rest.
    Ascii,
    /// ASCII, with character references such as `&#x65E5;` for the rest.
    Entities,
}

/// A syntax around the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// Fields separated by commas or semicolons, and quoted as in RFC 4180.
    Csv,
    /// Fields separated by tabs.
    Tsv,
    /// XML.
    Xml,
    /// JSON or JSON Lines.
    Json,
}
