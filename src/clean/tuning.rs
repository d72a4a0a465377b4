//! The cleaner's tuned numbers. Most are costs, as in the detector: `BIT` more halves the odds.

use crate::Encoding;
use crate::detect::price::BIT;

// Decoding.

/// The lead over any legacy reading with which a stream's first UTF-8 is believed without a look at what follows.
pub const PLAINLY_UTF8: i32 = 20 * BIT;
/// How strange the words of a single-byte reading may be for it to overrule valid UTF-8.
pub const LEGACY_OVER_UTF8: i32 = 12 * BIT;
/// A line that is not in the stream's usual encoding: in a stream that has kept to it, and in one that has not.
pub const FIRST_DEPARTURE: i32 = 40 * BIT;
pub const DEPARTURE: i32 = 14 * BIT;
/// A change to UTF-8 and back inside a word.
pub const SPLIT_WORD: i32 = 40 * BIT;

// Repair.

/// A line is looked into if one of its words costs this much more than words of its length do.
pub const SUSPECT: i32 = 6 * BIT;
/// Added for a symbol of Latin-1 among small letters, where other pages have letters.
pub const SYMBOL_IN_WORD: i32 = 10 * BIT;
/// It is also looked into if a word costs this much less as UTF-8.
pub const BETTER_AS_UTF8: i32 = 3 * BIT;
/// One that costs this much less vouches for its line.
pub const COMMON: i32 = -6 * BIT;
/// After so many lines looked into in vain, and so many bytes, a stream is trusted. Repairs take that back.
pub const IN_VAIN: u32 = 8;
pub const TRUSTED_AFTER: u64 = 16 << 10;
/// Then it takes a glaring word, or an odd one in a line whose words are together odd beyond what each is forgiven.
pub const GLARING: i32 = 36 * BIT;
pub const ODD_WORD: i32 = 10 * BIT;
pub const ODD_LINE: i32 = 14 * BIT;
pub const FORGIVEN: i32 = 4 * BIT;
pub const FORGIVEN_A_BYTE: i32 = BIT / 4;
/// And a line of East Asian text is passed if its first characters cost no more than this each.
pub const COMMON_CHARACTER: i32 = 14 * BIT;
/// The accident of UTF-8 being misread, and of a legacy encoding being misread.
pub const MISREAD_UTF8: i32 = 10 * BIT;
pub const MISREAD_LEGACY: i32 = 16 * BIT;
/// On top, if it befell only part of a line.
pub const PART_OF_UTF8: i32 = 6 * BIT;
pub const PART_OF_LEGACY: i32 = 16 * BIT;
/// How many more times the misreader's rarity counts if a repair of legacy text changes one word or several, and if one
/// of UTF-8 brings in one letter of the only word.
pub const ONE_WORD: i32 = 10;
pub const SEVERAL_WORDS: i32 = 3;
pub const ONE_LETTER_OF_UTF8: i32 = 3;
/// On top, if a repair of UTF-8 brings in only characters that cost more than this by themselves.
pub const RARE_LETTER: i32 = 10 * BIT;
pub const RARE_CHARACTER: i32 = 16 * BIT;
/// On top, if a repair of legacy text brings in just one letter.
pub const ONE_LETTER: i32 = 4 * BIT;
/// And if it brings in lines and boxes, which are cheap once there is one.
pub const DRAWING: i32 = 24 * BIT;
/// Legacy text that comes back this much stranger than words are, beyond a sixth of what it was, has not come back.
pub const NONSENSE: i32 = 36 * BIT;
/// A repair to ordinary text that gains this much ends the search, if it is of UTF-8 or the same as the last.
pub const PLAIN_GAIN: i32 = 16 * BIT;
/// All that an accident costs if it is the one last undone, in this line or the one before.
pub const AGAIN: i32 = 5 * BIT;
/// Each byte of UTF-8 that must have been lost or changed afterwards, and each sound sign amid the damage.
pub const WEAR: i32 = 7 * BIT;

/// In bytes that are priced: the `Credit` that a stream may save up, and what a detector's guess costs beside its bytes.
pub const CREDIT: i64 = 2 << 20;
pub const GUESS_WORK: usize = 300;
/// How much input earns one more.
pub const BYTES_A_CREDIT: u64 = 4;
/// How many times that a line costs whose best reading has words this much stranger than words are.
pub const NOISE_WORK: usize = 32;
pub const NOISE: i32 = 12 * BIT;

/// How many of `MISREADERS` the screen tries on a word.
pub const USUAL_MISREADERS: usize = 12;
/// The encodings that text is misread in, and how many bits each adds to an accident. Of those that give the same
/// bytes, the first is blamed.
pub const MISREADERS: [(Encoding, i32); 31] = {
    const fn by(name: &str, bits: i32) -> (Encoding, i32) {
        (Encoding::named(name), bits * BIT)
    }
    [
        by("windows-1252", 0),
        by("windows-1251", 4),
        by("windows-1250", 4),
        by("macintosh", 4),
        by("IBM437", 4),
        by("IBM850", 4),
        by("ISO-8859-2", 6),
        by("windows-1254", 6),
        by("windows-1257", 6),
        by("windows-1253", 6),
        by("KOI8-R", 8),
        by("IBM866", 8),
        by("ISO-8859-15", 14),
        by("windows-1256", 10),
        by("windows-874", 10),
        by("IBM852", 10),
        by("GBK", 10),
        by("Shift_JIS", 10),
        by("CP949", 10),
        by("Big5", 10),
        by("EUC-JP", 12),
        by("KOI8-U", 12),
        by("windows-1255", 12),
        by("windows-1258", 12),
        by("ISO-8859-7", 12),
        by("ISO-8859-13", 12),
        by("x-mac-cyrillic", 12),
        by("x-mac-ce", 12),
        by("Big5-HKSCS", 12),
        by("UTF-16LE", 20),
        by("UTF-16BE", 24),
    ]
};
