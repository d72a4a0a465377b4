//! The numbers that are tuned, not derived or trained. Most are costs: `BIT` more halves the odds. The trainer
//! compiles this file too, so a change to the rarities needs a new model.

/// A cost is a negative log probability, this many to the bit.
pub const BIT: i32 = 4;

// How seldom an encoding is met, beside windows-1252.

/// Valid UTF-8 is far likelier.
pub const UTF8: i32 = -12 * BIT;
pub const MAJOR: i32 = 5 * BIT;
pub const MINOR: i32 = 6 * BIT;
pub const RARE: i32 = 8 * BIT;
/// A national page of EBCDIC.
pub const NATIONAL: i32 = 10 * BIT;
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
pub const LESS_WRITTEN: i32 = BIT;
/// One that the model lacks.
pub const OPEN: i32 = 8 * BIT;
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
pub const LOOK_ALIKES: i32 = 10 * BIT;
/// A sign that repeats the one before.
pub const REPEATED_SIGN: i32 = BIT;
/// The most that a sign costs once the text has used it.
pub const KNOWN_SIGN: i32 = 10 * BIT;
/// A sign that the text keeps using, as the delimiter of its fields.
pub const OWN_DELIMITER: i32 = 6 * BIT;
/// What a closing bracket gains if it has been opened, and costs if not.
pub const BRACKET_PAIR: i32 = 4 * BIT;
/// A last character that is cut off: in a whole input, and half that in a prefix.
pub const CUT: i32 = 24 * BIT;

// The words that all readings share may be names, code or the English of a template, so they say only so much.

/// The most that they set any language back.
pub const CONTEXT: i32 = 12 * BIT;
/// The same where they are English.
pub const ENGLISH_CONTEXT: i32 = 6 * BIT;

// Text that nothing explains.

/// A word with bytes past 7F in an unknown encoding, and each of them.
pub const UNKNOWN_WORD: i32 = 6 * BIT;
pub const UNKNOWN_BYTE: i32 = 7 * BIT;
/// A byte of binary data.
pub const BINARY_BYTE: i32 = 7 * BIT;
/// An ideograph that is a chance pair of bytes.
pub const RANDOM_IDEOGRAPH: i32 = 15 * BIT;
/// The most that one word can speak for an unknown encoding.
pub const ODD_WORD: i32 = 16 * BIT;
/// What part of the input must gain in another encoding for the whole to be mixed.
pub const MIXED: i32 = 24 * BIT;
/// It takes about this many high bytes for two legacy parts to show that they differ.
pub const MIXED_BYTES: u64 = 8;
/// This many bytes around the first high one of a word show whether it is in another encoding.
pub const MIXED_GLANCE: usize = 16;
/// What the classifier may hold against the right encoding in one word.
pub const ODD_BY_CHANCE: i32 = 7 * BIT / 2;

// Which stage decides. Wider margins are surer and slower.

/// UTF-8 is beyond doubt with this many different continuation bytes, each of which would be a coincidence otherwise.
pub const COINCIDENCES: u32 = 6;
/// The most that a character may cost in a short text of UTF-8 that is taken without asking the models.
pub const ORDINARY_CHARACTER: i32 = 15 * BIT;
/// A lead of the classifier's that settles the answer, and more for each byte that it has read. Readings within it go to
/// the character model.
pub const SETTLED: i32 = 7 * BIT;
pub const SETTLED_BYTE: i32 = 3 * BIT / 4;
/// How many sixteenths of an encoding's rarity count towards that lead. The classifier's errors lean to the common ones.
pub const RARITY_SHARE: i32 = 10;
/// Once it has read this many bytes, its costs count half beside the character model's.
pub const HALF_AS_TELLING: i32 = 12;
/// With this lead over an unknown encoding, the character model is not asked whether the best makes sense.
pub const SURELY_KNOWN: i32 = 18 * BIT;
/// The classifier reads only what tells apart the encodings that are within this much more than the lead that settles.
pub const BEAM: i32 = 10 * BIT;
/// It reads about this many bytes between two choices of what to read next.
pub const BATCH: usize = 8;
/// After this many choices, only values that it has not read since are of interest.
pub const PATIENCE: usize = 3;
/// About how many bytes of words the character model reads, besides one word for each byte value.
pub const WORDS: usize = 192;
/// How many of those may be a character alone. More are a chart of characters, which says nothing of a language.
pub const LONE_LETTERS: usize = 4;
/// How many of the classifier's readings it weighs.
pub const LEADERS: usize = 8;
/// How many bytes around the first contested one speak for the language.
pub const AROUND: usize = 96;
/// A call this close is also judged by the words that the leaders share.
pub const CLOSE: i32 = 9 * BIT;
/// The say that each stage then has, in sixteenths.
pub const MODEL_SHARE: i32 = 12;
pub const CLASSIFIER_SHARE: i32 = 6;
/// What the classifier then still holds against any encoding but windows-1252. The model adds their rarity.
pub const NOT_USUAL: i32 = 2 * BIT;

/// The model is surer of itself than it is right, so it takes this much, not `BIT`, to halve a confidence.
pub const HALF_AS_SURE: i32 = 5 * BIT / 4;
