//! The encodings that share ASCII's letters and are guessed unasked. The trainer compiles this file too.

use Rarity::*;

/// How seldom an encoding is met. `tuning::rarity` has the costs.
#[derive(Clone, Copy)]
pub enum Rarity {
    /// More than all the rest together.
    Usual,
    /// The main encoding of a large language.
    Major,
    /// The main one of a small language, or the second one of a large.
    Minor,
    Rare,
    Obscure,
}

const WESTERN: &str = "en af br ca cy da de es et eu fi fr fy ga gl id is it nb nl pt sq sv sw tl uz";
const CENTRAL: &str = "cs hr hsb hu pl ro sk sl sq";
const BALTIC: &str = "et lt lv";
const SLAVIC: &str = "ru be bg mk sr uk";

/// Each with its rarity and the languages that were commonly written in it. Of those that read an input alike, the first
/// gives the answer its name.
pub const GUESSED: [(&str, Rarity, &str); 67] = [
    ("windows-1252", Usual, WESTERN),
    ("ISO-8859-1", Rare, WESTERN),
    ("windows-1251", Major, "ru be bg mk mn sr uk"),
    ("Shift_JIS", Major, "ja"),
    ("EUC-JP", Major, "ja"),
    ("GB18030", Major, "zh-Hans zh-Hant"),
    ("EUC-KR", Major, "ko"),
    ("Big5", Major, "zh-Hant"),
    ("windows-1250", Major, CENTRAL),
    ("ISO-8859-2", Major, CENTRAL),
    ("windows-1256", Major, "ar fa ur"),
    ("windows-1254", Major, "tr az ku"),
    ("ISO-8859-9", Rare, "tr ku"),
    ("windows-874", Minor, "th"),
    ("windows-1253", Minor, "el"),
    ("ISO-8859-7", Minor, "el"),
    ("windows-1255", Minor, "he yi"),
    ("windows-1257", Minor, BALTIC),
    ("windows-1258", Minor, "vi"),
    ("ISO-8859-15", Minor, WESTERN),
    ("KOI8-R", Minor, "ru bg"),
    ("KOI8-U", Minor, "uk ru be"),
    ("ISO-8859-5", Rare, SLAVIC),
    ("IBM866", Minor, "ru be bg uk"),
    ("ISO-8859-6", Minor, "ar"),
    ("ISO-8859-8-I", Rare, "he"),
    ("ISO-8859-8", Rare, "he"),
    ("macintosh", Minor, WESTERN),
    ("IBM437", Minor, "en de es fi fr it nl sv"),
    ("IBM850", Minor, WESTERN),
    ("IBM00858", Rare, WESTERN),
    ("IBM852", Rare, CENTRAL),
    ("ISO-8859-13", Rare, "et lt lv pl"),
    ("ISO-8859-4", Rare, BALTIC),
    ("ISO-8859-3", Rare, "eo mt tr"),
    ("ISO-8859-16", Obscure, "hr hu pl ro sl sq"),
    ("x-mac-cyrillic", Rare, SLAVIC),
    ("x-mac-ce", Rare, "cs hu pl sk"),
    ("IBM855", Rare, "ru bg mk sr"),
    ("IBM857", Rare, "tr"),
    ("IBM775", Rare, BALTIC),
    ("CP737", Rare, "el"),
    ("IBM862", Rare, "he"),
    ("CP720", Rare, "ar"),
    ("KZ-1048", Rare, "kk"),
    ("Johab", Rare, "ko"),
    ("EUC-TW", Obscure, "zh-Hant"),
    ("PTCP154", Rare, "kk ky mn tg tt"),
    ("CP1125", Obscure, "uk"),
    ("MIK", Obscure, "bg"),
    ("KOI8-T", Obscure, "tg"),
    ("ISO-8859-10", Obscure, "is lt lv"),
    ("ISO-8859-14", Obscure, "br cy ga"),
    ("IBM860", Obscure, "pt"),
    ("IBM861", Obscure, "is"),
    ("IBM863", Obscure, "fr"),
    ("IBM865", Obscure, "da nb"),
    ("IBM869", Obscure, "el"),
    ("CP856", Obscure, "he"),
    ("x-mac-greek", Obscure, "el"),
    ("x-mac-icelandic", Obscure, "is"),
    ("x-mac-turkish", Obscure, "tr"),
    ("hp-roman8", Obscure, "en de es fr it"),
    ("VISCII", Obscure, "vi"),
    ("TCVN", Obscure, "vi"),
    ("ARMSCII-8", Obscure, "hy"),
    ("Georgian-PS", Rare, "ka"),
];

/// The sieve has a column for each, and reads its rows in whole vectors.
pub const COLUMNS: usize = GUESSED.len().next_multiple_of(super::languages::VECTOR);

/// What stands beside a high byte. The last two are told apart only before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Other,
    /// An ASCII letter; before it, a small one.
    Letter,
    High,
    /// A high byte and one more, which may be a character together.
    Pair,
    Capital,
}

impl Side {
    #[allow(dead_code, reason = "the trainer uses it")]
    pub const BEFORE: [Self; 5] = [Self::Other, Self::Letter, Self::High, Self::Pair, Self::Capital];
    pub const AFTER: [Self; 3] = [Self::Other, Self::Letter, Self::High];
}

/// Calls `visit`, until it answers no, with the place of each high byte and its row in the sieve, which goes by the
/// `Side` before it, the one after it, and its value.
#[inline(always)]
pub fn sieve_rows(bytes: &[u8], mut visit: impl FnMut(usize, usize) -> bool) {
    const fn sides(capital: Side) -> [Side; 256] {
        let (mut sides, mut byte) = ([Side::High; 256], 0u8);
        while byte.is_ascii() {
            sides[byte as usize] = match byte {
                b'a'..=b'z' => Side::Letter,
                b'A'..=b'Z' => capital,
                _ => Side::Other,
            };
            byte += 1;
        }
        sides
    }
    static BEFORE: [Side; 256] = sides(Side::Capital);
    static AFTER: [Side; 256] = sides(Side::Letter);
    let byte_at = |at: usize| bytes.get(at).map_or(0, |&byte| usize::from(byte));
    let mut ended_pair = false;
    for (chunk, start) in bytes.chunks(64).zip((0..).step_by(64)) {
        let mut high = high_bits(chunk);
        while high != 0 {
            let at = start + high.trailing_zeros() as usize;
            high &= high - 1;
            let (before, second_last) = (BEFORE[byte_at(at.wrapping_sub(1))], byte_at(at.wrapping_sub(2)));
            let is_pair =
                if before == Side::High { ended_pair } else { (before != Side::Other) & (second_last > 0x7F) };
            ended_pair = (before == Side::High) & !is_pair;
            // The letter of `\n` or `%s` is no part of a word.
            let is_escape = (before == Side::Letter) & matches!(second_last as u8, b'\\' | b'%');
            let before = if is_pair {
                Side::Pair
            } else if is_escape {
                Side::Other
            } else {
                before
            };
            let after = AFTER[byte_at(at + 1)];
            if !visit(at, (before as usize * Side::AFTER.len() + after as usize) * 128 + usize::from(bytes[at] & 0x7F))
            {
                return;
            }
        }
    }
}

/// The top bits of up to 64 bytes.
#[inline(always)]
fn high_bits(bytes: &[u8]) -> u64 {
    let (eights, rest) = bytes.as_chunks();
    let last = rest.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte >> 7));
    let gather = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight) & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56
    };
    eights.iter().rev().fold(last, |bits, eight| bits << 8 | gather(eight))
}
