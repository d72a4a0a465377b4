//! Options. A call passes over those that do not concern it, so one set can serve a whole request.

use crate::{Encoding, Hints};

/// How to read text from outside.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of whatever has no label of its own, such as that of the page that a form was on.
    pub encoding: Option<Encoding>,
    /// For the detector.
    pub hints: Hints,
    /// Follows labels and `encoding` whatever the bytes say, and holds host names to all the rules of UTS #46.
    pub strict: bool,
    /// Replaces malformed input by U+FFFD and counts it, where it would be an error.
    pub replace: bool,
    /// Leaves CR, LF and NUL in a header or file name, where each would become a space.
    pub keep_breaks: bool,
    /// Makes a file name safe to create in a folder.
    pub base_name: bool,
    /// Undoes `&#26085;` in forms, file names and percent-encoded text.
    pub references: bool,
    /// Undoes `%u65E5` in forms and percent-encoded text.
    pub percent_u: bool,
    /// Reads `+` as a space in percent-encoded text, as a form always does.
    pub plus: bool,
    /// Reads a body, header or file name by the rules of mail: Content-Type may have comments and the forms of RFC 2231,
    /// UTF-7 counts, and an unknown charset is an error unless `replace` is set.
    pub mail: bool,
    /// Reads a header of addresses: a name that was encoded comes back in quotes if it has punctuation.
    pub phrase: bool,
}

/// How to write text for the wire.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The encoding under the escapes; UTF-8 by default.
    pub encoding: Encoding,
    /// Holds host names to all the rules of UTS #46.
    pub strict: bool,
    /// In forms, URLs and percent-encoded text, writes what the encoding lacks as `&#26085;`, as browsers do.
    pub references: bool,
    /// Folds a header into lines for mail, or with `mail` a file name.
    pub fold: bool,
    /// Makes a header fit for a name in an address, by encoding punctuation too.
    pub phrase: bool,
    /// Offers a file as `inline`, not as an `attachment`.
    pub inline: bool,
    /// Writes a file name for mail, whose readers take the ASCII stand-in if there is one: as `filename*` alone.
    pub mail: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            encoding: Encoding::UTF_8,
            strict: false,
            references: false,
            fold: false,
            phrase: false,
            inline: false,
            mail: false,
        }
    }
}
