//! The cleaner's tuned numbers. They are costs, as in the detector: `BIT` more halves the odds. How often a stream changes
//! writers is not among them, since that is fitted to each stream.

use crate::Encoding;
use crate::detect::price::BIT;

// The screen's score of a run of characters: the odds that it is misread.

/// Above this, a cell is looked into.
pub const SUSPECT: i32 = 2 * BIT;
/// Below this, a reading needs no second opinion.
pub const PLAIN: i32 = -BIT;
/// A repair is not looked for if its prior is more than so many times the scores.
pub const GAIN_OVER_SCORE: i32 = 4;
/// Below this, the row of a table does not wait to hear what the rest of its column says.
pub const CERTAIN: i32 = -10 * BIT;

// What a writer costs the stream that it first appears in. The rarity of each of its encodings comes on top.

/// UTF-8 beside a legacy encoding, and the first legacy encoding beside UTF-8.
pub const MIXED: i32 = 6 * BIT;
/// Each further legacy encoding.
pub const FURTHER_ENCODING: i32 = 12 * BIT;
/// On top, where a label names the first.
pub const AGAINST_LABEL: i32 = 20 * BIT;
/// A legacy encoding for bytes that are all valid UTF-8.
pub const VALID_BY_CHANCE: i32 = 18 * BIT;
/// A misreading of UTF-8, and one of a legacy encoding.
pub const MISREAD_UTF8: i32 = 9 * BIT;
pub const MISREAD_LEGACY: i32 = 14 * BIT;
/// UTF-8 and a legacy encoding inside one word, or mojibake that was put in lower case.
pub const MISHAP: i32 = 10 * BIT;
/// How many times the rarity of the misreader counts for each.
pub const UTF8_MISREADER: i32 = 3;
pub const LEGACY_MISREADER: i32 = 3;
/// An odd letter may be a habit of the language. So the evidence for such a repair is at most this for each distinct
/// character that it brings in, and the second number each time that the count of its words doubles, up to four.
pub const CHANGED_LETTER: i32 = 17 * BIT;
pub const TWICE_THE_WORDS: i32 = 3 * BIT;
/// On top, if several of them are misshapen as they stand.
pub const MISSHAPEN_WORDS: i32 = 8 * BIT;
/// Among many words, some are odd. Its prior grows by this each time that the words outnumber its own twice as much.
pub const SPARSE: i32 = 2 * BIT;
/// With a misreader other than windows-1252, no more than this share of its words may be well-formed as they stand.
pub const SPELLING_SHARE: f64 = 0.8;
/// A word that the repair makes this much worse was spared by the accident. Once this share of the cells with odd letters
/// has such a word too, each of them takes one character off.
pub const OBJECTION: i32 = 8 * BIT;
pub const CONTRADICTED_SHARE: f64 = 1. / 16.;

// What a word costs beside its text.

/// Each time that the writer changes between two words of a field.
pub const CHANGE_IN_FIELD: i32 = 12 * BIT;
/// A repair other than of UTF-8 read in a single-byte page, since odd text is commoner than the model thinks. This is for each bit
/// of the misreader's rarity.
pub const REPAIRED_WORD: i32 = BIT / 2;
/// Such a repair must give good text, so it pays twice for what the word costs beyond this and its usual letters.
pub const USUAL_WORD: i32 = 9 * BIT;
/// In a legacy stream, the same holds for a word in another encoding, which also pays this.
pub const OTHER_ENCODING: i32 = 8 * BIT;
/// What each bit of a word's score from the screen adds. The screen has learned misreadings, and the model has not.
pub const SCREEN_BIT: i32 = BIT / 2;
/// A Latin word with Cyrillic letters that look the same.
pub const LOOK_ALIKES: i32 = 10 * BIT;
/// A character that was cut off or lost, and on top if nothing else speaks for UTF-8 with its first byte.
pub const LOST_CHARACTER: i32 = 9 * BIT;
pub const UNSEEN_LEAD: i32 = 22 * BIT;
/// Each byte that is left of a lost character, after the first.
pub const REMAINS: i32 = 5 * BIT;
/// Any other bytes that are no character.
pub const MALFORMED: i32 = 64 * BIT;
/// A byte of misread UTF-8 that became a space, a sound sign amid the damage, or a C1 control that stands for a sign.
pub const WEAR: i32 = 7 * BIT;

// What a stream remembers.

/// So many words halve the weight of those before them.
pub const HALF_LIFE: f64 = 1000.;
/// A writer with this share of the words is tried on every cell, and not only on suspects.
pub const REGULAR_SHARE: f64 = 1. / 64.;
/// A writer is forgotten when it has fewer words than this to its name.
pub const FORGOTTEN: f64 = 1. / 16.;
/// How many words of the whole stream's habits a column starts with.
pub const COLUMN_PRIOR: f64 = 2.;
/// A guess this sure reads later lines without a wait.
pub const SURE: f64 = 0.99;

/// The encodings that text is misread in, by how rare that is. Of those that give the same bytes, the first is blamed.
pub const MISREADERS: [(i32, &[Encoding]); 5] = {
    macro_rules! named {
        ($($name:literal)*) => { &[$(Encoding::named($name)),*] };
    }
    [
        (0, named!("windows-1252")),
        (4 * BIT, named!("windows-1251" "windows-1250" "macintosh" "IBM437" "IBM850")),
        (
            6 * BIT,
            named!("ISO-8859-2" "windows-1254" "windows-1257" "windows-1253" "KOI8-R" "IBM866" "GBK" "Shift_JIS"),
        ),
        (
            8 * BIT,
            named!(
                "ISO-8859-15" "windows-1256" "windows-874" "IBM852" "CP949" "Big5" "EUC-JP" "KOI8-U" "windows-1255"
                "windows-1258" "ISO-8859-7" "ISO-8859-13" "x-mac-cyrillic" "x-mac-ce" "Big5-HKSCS"
            ),
        ),
        (10 * BIT, named!("UTF-16LE" "UTF-16BE")),
    ]
};
