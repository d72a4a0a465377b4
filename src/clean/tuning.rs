//! The cleaner's tuned numbers. They are costs, as in the detector: `BIT` more halves the odds. How often a stream changes
//! writers is not among them, since that is fitted to each stream.

use crate::Encoding;
use crate::detect::price::BIT;

// The screen's score of a run of characters: the odds that it is misread.

/// A line is looked into when the scores of its runs, and of those just before, add up to the first of these in a short
/// input, and to the second in a long one. In a legacy encoding it takes the third on top.
pub const SHORT_SUSPICION: i32 = 2 * BIT;
pub const LONG_SUSPICION: i32 = 10 * BIT;
pub const LEGACY_SUSPICION: i32 = 4 * BIT;
/// What two characters with a score of 0 can prove against their reading.
pub const BEYOND_SCORE: i32 = 18 * BIT;
/// A rarer accident is not looked for than a suspect could prove if it became this much better than a usual word.
pub const BEYOND_EXCESS: i32 = 8 * BIT;

// What a writer costs the stream that it first appears in. The rarity of each of its encodings comes on top.

/// UTF-8 beside a legacy encoding, and a legacy encoding beside UTF-8.
pub const MIXED: i32 = 6 * BIT;
/// On top, for each legacy encoding after the first, and the same where a label names the first.
pub const FURTHER_ENCODING: i32 = 6 * BIT;
pub const AGAINST_LABEL: i32 = 26 * BIT;
/// The odds that the detector must give a legacy encoding for bytes that are all valid UTF-8.
pub const NOT_UTF8: i32 = 2 * BIT;
/// Off each misreading of the same text after the first, and where another writer has the same misreader.
pub const MISREAD_AGAIN: i32 = 4 * BIT;
/// A misreading of UTF-8, and one of a legacy encoding.
pub const MISREAD_UTF8: i32 = 9 * BIT;
pub const MISREAD_LEGACY: i32 = 13 * BIT;
/// Each time that the window has twice this many words, a word proves a bit less for a writer that can gain by chance.
pub const ONE_CHANCE: usize = 12;
/// UTF-8 and a legacy encoding inside one word, or mojibake that was put in lower case.
pub const MISHAP: i32 = 10 * BIT;
/// An odd letter may be a habit of the language. So a suspect proves at most this for each letter that is new to the writer,
/// and the second number divided by the count of its suspects so far.
pub const NEW_LETTER: i32 = 17 * BIT;
pub const SAME_LETTERS: i32 = 9 * BIT;

// What a word costs beside its text.

/// Each time that the writer changes between two words of a field.
pub const CHANGE_IN_FIELD: i32 = 12 * BIT;
/// A changed word is doubted for what it costs beyond this and its usual letters.
pub const USUAL_WORD: i32 = 3 * BIT;
/// In a further encoding, and where the misreader is a common one, it may cost this much more, as names do.
pub const ODD_NAME: i32 = 6 * BIT;
/// A word that an unusual repair makes this much worse takes as much off its proof.
pub const OBJECTION: i32 = 6 * BIT;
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
