//! The numbers that are tuned, not derived or trained. Each is a cost: `BIT` more halves the odds.

use super::model::BIT;

// How seldom an encoding is met, beside windows-1252.

/// Valid UTF-8 is far likelier.
pub const UTF8: i32 = -12 * BIT;
pub const MAJOR: i32 = 5 * BIT;
pub const MINOR: i32 = 6 * BIT;
pub const RARE: i32 = 8 * BIT;
pub const OBSCURE: i32 = 12 * BIT;
/// UTF-16 or EBCDIC whose bytes are all printable ASCII.
pub const DISGUISED: i32 = 20 * BIT;
/// An encoding that the detector does not know.
pub const UNKNOWN: i32 = 20 * BIT;

// What speaks for an encoding. These take the place of its rarity.

/// A label, a declaration or a BOM.
pub const DECLARED: i32 = -20 * BIT;
pub const FALLBACK: i32 = -7 * BIT;

// How seldom a language is met.

/// For each step down: English, the large languages, the national ones, the regional ones.
pub const LESS_WRITTEN: i32 = 3 * BIT / 2;
/// One that the model lacks.
pub const OPEN: i32 = 8 * BIT;
/// A regional one in the encoding of a large one, whose text it is only a small part of.
pub const GUEST: i32 = 3 * BIT;
/// In an encoding that it was seldom written in.
pub const UNUSUAL: i32 = 10 * BIT;
/// One that the caller did not expect.
pub const UNEXPECTED: i32 = 10 * BIT;

// A word that is not of the text's language costs what it does at home, and one of these.

pub const FROM_ENGLISH: i32 = 8 * BIT;
pub const FROM_SAME_SCRIPT: i32 = 13 * BIT;
pub const FROM_OTHER_SCRIPT: i32 = 16 * BIT;
/// On top, for each letter; four times that in East Asia, where a run of letters is a whole phrase.
pub const BORROWED_LETTER: i32 = BIT / 2;

// Habits of writing.

/// A run of a language's own special letters, such as `æøå`.
pub const SPECIAL_RUN: i32 = 10 * BIT;
/// A word whose letters, or whose capitals, are drawn at random, as in a code or an alphabet.
pub const RANDOM_WORD: i32 = 14 * BIT;
/// A Cyrillic word with Latin letters that look the same.
pub const LATIN_TWINS: i32 = 10 * BIT;
/// A sign that repeats the one before.
pub const REPEATED_SIGN: i32 = BIT;
/// The most that a sign costs once the text has used it.
pub const KNOWN_SIGN: i32 = 10 * BIT;
/// A sign that the text keeps using, as the delimiter of its fields.
pub const OWN_DELIMITER: i32 = 6 * BIT;
/// A last character that is cut off: in a whole input, and half that in a prefix.
pub const CUT: i32 = 24 * BIT;

// The words that all readings share may be names, code or the English of a template, so they say only so much.

/// The most that they set any language back.
pub const CONTEXT: i32 = 18 * BIT;
/// The same where they are English.
pub const ENGLISH_CONTEXT: i32 = 6 * BIT;

// Text that nothing explains.

/// A word with bytes past 7F in an unknown encoding, and each of them.
pub const UNKNOWN_WORD: i32 = 6 * BIT;
pub const UNKNOWN_BYTE: i32 = 7 * BIT;
/// A byte of binary data.
pub const BINARY_BYTE: i32 = 7 * BIT;
/// The most that one word can speak for an unknown encoding.
pub const ODD_WORD: i32 = 16 * BIT;
/// What part of the input must gain in another encoding for the whole to be mixed.
pub const MIXED: i32 = 26 * BIT;

// How far behind the best a reading is given up. Wider is surer and slower.

/// In the sieve, and more for each byte that it has seen.
pub const SIEVE: i32 = 13 * BIT;
pub const SIEVE_BYTE: i32 = BIT / 2;
/// A winner that pays more than this for each byte sends for those that the sieve dropped.
pub const BADLY_READ_BYTE: i32 = 6 * BIT;
/// In the race, and more for each byte value that is still to be heard.
pub const RACE: i32 = 18 * BIT;
pub const RACE_VALUE: i32 = 3 * BIT;
/// A race this close is also judged by the words that the leaders share.
pub const CLOSE: i32 = 12 * BIT;

/// The model is surer of itself than it is right, so it takes this much, not `BIT`, to halve a confidence.
pub const HALF_AS_SURE: i32 = 5 * BIT / 4;
