//! What the judge makes of a text that is already read, for callers who compare readings of their own.

use super::judge;
use super::model::{Glyph, Prior, Role, Score, Script};
use super::survey::Words;
use super::{Detector, Hints, tuning};
use crate::Encoding;
use icu_properties::props::{EnumeratedProperty, GeneralCategory};

pub const BIT: i32 = super::model::BIT;

/// How improbable the text is, in its likeliest language or in one that the model lacks.
pub fn of_text(chars: impl IntoIterator<Item = char>, hints: &Hints) -> i32 {
    let mut score = Score::default();
    score.add(chars);
    score.cost_with(&hints.weigh(Prior::by_use()))
}

/// How improbable it is to meet the text in this encoding.
pub fn of_text_in(chars: impl IntoIterator<Item = char>, encoding: Encoding, hints: &Hints) -> i32 {
    let mut score = Score::default();
    score.add(chars);
    in_encoding(&score, encoding, hints)
}

pub fn is_obscure(encoding: Encoding) -> bool {
    rarity(encoding) >= tuning::OBSCURE
}

/// How improbable it is to meet these bytes as text in an encoding without state.
pub fn of_bytes(bytes: &[u8], encoding: Encoding, hints: &Hints) -> i32 {
    in_encoding(&judge::score(encoding, bytes), encoding, hints)
}

/// `of_bytes` for just the distinct words that have more than ASCII.
pub fn of_words(bytes: &[u8], encoding: Encoding, hints: &Hints) -> i32 {
    let mut score = Score::default();
    for word in Words::all([bytes, &[]]) {
        judge::read(&mut score, encoding, word);
    }
    in_encoding(&score, encoding, hints)
}

fn in_encoding(score: &Score, encoding: Encoding, hints: &Hints) -> i32 {
    rarity(encoding) + score.cost_with(&hints.weigh(Prior::of(encoding)))
}

pub(crate) use super::model::rarity;

/// How far the detector's best reading is ahead of the next.
pub fn lead(detector: &mut Detector) -> i32 {
    detector.ranking().get(1).map_or(i32::MAX, |second| second.cost)
}

/// How much more a word costs than a rare but real word of its length and script does.
pub fn strangeness(word: &str) -> i32 {
    strangeness_of(as_meant(word))
}

fn strangeness_of(word: impl Iterator<Item = char>) -> i32 {
    const WORD: i32 = 14 * BIT;
    let usual = |char| match Glyph::of(char) {
        glyph if !glyph.is_letter() => 6 * BIT,
        glyph => match glyph.script() {
            Script::Cjk => 9 * BIT,
            Script::Other => glyph.cost_alone(),
            _ => 3 * BIT,
        },
    };
    let (mut score, mut allowed) = (Score::default(), WORD);
    score.add(word.inspect(|&char| allowed += usual(char)).chain([' ']));
    score.cost() - allowed
}

/// Whether the bytes' words, read in the encoding, are on average no more than `slack` stranger than words are.
pub fn is_ordinary(bytes: &[u8], encoding: Encoding, slack: i32) -> bool {
    let word = |word| strangeness_of(judge::Chars::new(encoding, word)) - slack;
    Words::all([bytes, &[]]).map(word).sum::<i32>() <= 0
}

/// A word's characters without the habits that the model lacks: an escape such as `\n`, `%s` or troff's `\fI` is a
/// space, ASCII that runs into another script is parted from it, and Cyrillic twins in a Latin word are Latin.
pub fn as_meant(word: &str) -> impl Iterator<Item = char> {
    const TWINS: [&str; 2] = ["аеіјорсухәАЕІЈОРСУХӘ", "aeijopcyxəAEIJOPCYXƏ"];
    let twin = |char| TWINS[0].chars().zip(TWINS[1].chars()).find(|&(cyrillic, _)| cyrillic == char).map(|pair| pair.1);
    let is_foreign = |char: char| !char.is_ascii() && is_letter(char) && Glyph::of(char).script() != Script::Latin;
    let is_latin = word.bytes().any(|byte| byte.is_ascii_alphabetic())
        && word.chars().filter(|&char| is_foreign(char)).all(|char| twin(char).is_some());
    let (mut chars, mut is_parted) = (word.chars(), false);
    std::iter::from_fn(move || {
        if std::mem::take(&mut is_parted) {
            return Some(' ');
        }
        let escape = match chars.as_str().as_bytes() {
            [b'\\', b'f', b'A'..=b'Z', ..] => 3,
            // With a no-break space.
            [b'%', b'a'..=b'z', 0xC2, 0xA0, ..] => 3,
            [b'\\' | b'%', b'a'..=b'z', ..] => 2,
            _ => 0,
        };
        let char = chars.nth(escape.max(1) - 1)?;
        is_parted = escape == 0
            && !is_latin
            && char.is_ascii_alphabetic()
            && chars.clone().take(2).take_while(|&next| is_foreign(next)).count() == 2;
        Some(match char {
            _ if escape > 0 => ' ',
            'Ѐ'..='ӿ' if is_latin => twin(char).unwrap_or(char),
            _ => char,
        })
    })
}

/// Whether one character of Latin-1 is most of what the line has past ASCII, and parts its fields.
pub fn is_row(line: &str) -> bool {
    const FIRST_DELIMITER: u8 = 0xA0;
    let is_edge = |side: u8| side.is_ascii_digit() | (side < b' ');
    let is_seam = |a: u8, b: u8| is_edge(a) | is_edge(b) | (a.is_ascii_lowercase() & b.is_ascii_uppercase());
    let foreign = || line.chars().filter(|char| !char.is_ascii());
    let mut counts = [0usize; 256];
    foreign().filter_map(|char| u8::try_from(char).ok()).for_each(|byte| counts[usize::from(byte)] += 1);
    let commonest = (FIRST_DELIMITER..=u8::MAX).map(|byte| (counts[usize::from(byte)], char::from(byte))).max();
    let Some((count @ 2.., delimiter)) = commonest else { return false };
    let fields = || line.split(delimiter).map(str::as_bytes).filter(|field| !field.is_empty());
    let has_seam = || fields().zip(fields().skip(1)).any(|(left, right)| is_seam(left[left.len() - 1], right[0]));
    let is_quoted = line.starts_with(delimiter) && line.ends_with(delimiter);
    2 * count >= foreign().count() && (is_quoted || has_seam())
}

pub fn is_letter(char: char) -> bool {
    Glyph::of(char).is_letter()
}

/// Whether it is a combining mark that is for phonetics, not for spelling. The model prices them all alike.
pub fn is_rare_mark(char: char) -> bool {
    matches!(char, '\u{30D}'..='\u{374}') && !matches!(char, '\u{31B}' | '\u{323}' | '\u{326}'..='\u{328}')
}

/// Whether it is a control, for private use, unassigned, or U+FFFD.
pub fn is_junk(char: char) -> bool {
    Glyph::of(char).kind == Role::Junk as u8
}

/// What a character costs by itself in the language that uses it most: a quick stand-in for the price of a text.
#[inline]
pub fn of_char(char: char) -> i32 {
    Glyph::of(char).cost_alone()
}

/// Whether it is for private use or unassigned. The model lumps rare blocks together, and cannot tell.
pub fn is_unusable(char: char) -> bool {
    matches!(GeneralCategory::for_char(char), GeneralCategory::PrivateUse | GeneralCategory::Unassigned)
}

/// Whether bytes that are valid UTF-8 would have such a character in this encoding.
pub fn spoils_utf8(bytes: &[u8], encoding: Encoding) -> bool {
    simdutf8::basic::from_utf8(bytes).is_ok() && judge::Chars::new(encoding, bytes).any(is_unusable)
}

/// Whether the encoding has a character for all of the bytes.
pub fn has_no_fault(bytes: &[u8], encoding: Encoding) -> bool {
    judge::Chars::new(encoding, bytes).all(|char| char != char::REPLACEMENT_CHARACTER)
}
