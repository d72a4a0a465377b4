//! Text of another legacy encoding that was read as Latin-1 or windows-1252: `Ëåòíèé äîæäü`.

use super::Proposal;
use super::pages::windows_1252_byte;
use crate::clean::draft::spans;
use crate::clean::judge::{BIT, Judge, head, is_letter, is_separator, read, tail};
use crate::detect::model::Glyph;
use crate::{Encoding, Result};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

/// What a repair must gain.
const MARGIN: i32 = 14 * BIT;
/// The cost of each passage between sound and damaged words.
const SWITCH: i32 = 8 * BIT;
/// The cost of a Latin page's letters being damaged in one place and sound in another, which is how a Czech or Polish
/// text with a French name looks.
const BESIDE_OWN_LETTERS: i32 = 30 * BIT;

/// The cost of taking one accented letter for another, which is how any foreign name could be "repaired".
const LETTER_FOR_LETTER: i32 = 5 * BIT;
/// What an accent costs in a language that the model lacks, the first time and later.
const NEW_ACCENT: i32 = 11 * BIT;
const KNOWN_ACCENT: i32 = 3 * BIT;
/// The cost of letting each word pick its own language.
const EACH_WORD: i32 = 3 * BIT;

/// Pages that leave most of a text readable as Latin-1.
const LATIN_PAGES: [Encoding; 4] = [
    Encoding::named("windows-1250"),
    Encoding::named("ISO-8859-2"),
    Encoding::named("windows-1254"),
    Encoding::named("windows-1257"),
];

/// What a glance at one character and its two neighbours says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glance {
    Fine,
    Garbled,
    /// It would be better in this page, if the rest of the word agrees.
    BetterIn(Encoding),
}

pub fn glance(judge: &mut Judge, chars: [char; 3]) -> Glance {
    let Some(bytes) = chars.into_iter().map(byte_of).collect::<Option<Vec<u8>>>() else { return Glance::Fine };
    let shown = String::from_iter(chars);
    let cost = judge.cost(&[&shown]);
    if bytes.iter().filter(|byte| !byte.is_ascii()).count() > 1 && cost > 38 * BIT {
        return Glance::Garbled;
    }
    let differs =
        |page: &Encoding| page.first_char(&bytes[1..]).0.is_some_and(|char| char != chars[1] && is_letter(char));
    let costs = LATIN_PAGES.into_iter().filter(differs).map(|page| (page, cost_in(judge, &bytes, page)));
    let best = costs.min_by_key(|&(_, cost)| cost).filter(|(_, other)| other + 3 * BIT < cost);
    best.map_or(Glance::Fine, |(page, _)| Glance::BetterIn(page))
}

/// Whether the word around `at` is clearly better in the page.
pub fn is_better_in(judge: &mut Judge, text: &str, at: usize, page: Encoding) -> bool {
    let (left, right) = (tail(&text[..at]), head(&text[at..]));
    if has_own_letters(left) || has_own_letters(right) {
        return false;
    }
    let start = at - left.len() + left.trim_end_matches(in_word).len();
    let word = &text[start..at + right.len() - right.trim_start_matches(in_word).len()];
    let bytes: Option<Vec<u8>> = word.chars().map(byte_of).collect();
    bytes.is_some_and(|bytes| cost_in(judge, &bytes, page) + 4 * BIT < judge.cost(&[word]))
}

fn cost_in(judge: &mut Judge, bytes: &[u8], page: Encoding) -> i32 {
    let mut text = String::with_capacity(2 * bytes.len());
    read(bytes, page, &mut text);
    judge.cost_in(&text, page)
}

/// Whether some letters cannot have come through Latin-1.
fn has_own_letters(text: &str) -> bool {
    text.chars().any(|char| byte_of(char).is_none() && is_letter(char))
}

fn byte_of(char: char) -> Option<u8> {
    if char.is_ascii() { Some(char as u8) } else { windows_1252_byte(char) }
}

/// A word that has more than ASCII, and nothing that windows-1252 lacks.
struct Word {
    span: Range<usize>,
    bytes: Vec<u8>,
}

impl Word {
    fn high(&self) -> usize {
        self.bytes.iter().filter(|byte| !byte.is_ascii()).count()
    }

    /// Whether it has more high bytes than words in Latin letters do.
    fn is_dense(&self) -> bool {
        self.high() >= 3 && 2 * self.high() >= self.bytes.len()
    }

    /// The most that it can cost as sound text. People do write rows of accented letters, as lists and in tests, and
    /// the model would rather see any language in those.
    fn cost_as_list(&self, text: &str) -> Option<i32> {
        let (word, length) = (&text[self.span.clone()], self.bytes.len() as i32);
        let is_one_case = word.chars().all(char::is_lowercase) || word.chars().all(char::is_uppercase);
        let each = if is_one_case { 5 } else { 7 };
        (self.is_dense() || self.high() == self.bytes.len()).then_some(((3 * length).min(10) + length * each) * BIT)
    }
}

/// The other Latin letters are part of words too, which they show to be sound.
fn in_word(char: char) -> bool {
    byte_of(char).map_or(matches!(char, 'Ā'..='ɏ' | 'Ḁ'..='ỿ'), |byte| !is_separator(byte))
}

fn words(text: &str) -> Vec<Word> {
    let word = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Some(Word { span: start..start + word.len(), bytes: word.chars().map(byte_of).collect::<Option<_>>()? })
    };
    text.split(|char| !in_word(char)).filter(|word| !word.is_ascii()).filter_map(word).collect()
}

pub fn propose(judge: &mut Judge, text: &str) -> Result<Proposal> {
    let words = words(text);
    let dense: Vec<u8> =
        words.iter().filter(|word| word.is_dense()).flat_map(|word| word.bytes.iter().chain(b" ")).copied().collect();
    let has_own_letters = has_own_letters(text);
    if words.is_empty() || (has_own_letters && dense.is_empty() && words.len() < 4) {
        return Ok(Proposal::default());
    }
    let printable = |byte: u8| if byte < b' ' { b' ' } else { byte };
    let all: Vec<u8> = text.chars().map(|char| byte_of(char).map_or(b' ', printable)).collect();
    let first = judge.guess(&all)?;
    let second = if dense.is_empty() { None } else { judge.guess(&dense)?.filter(|&guess| Some(guess) != first) };

    let candidates = first.into_iter().chain(second).filter(|&guess| guess != Encoding::WINDOWS_1252);
    let proposals = candidates.filter_map(|encoding| weigh(judge, text, &words, encoding, has_own_letters));
    Ok(proposals.fold(Proposal::default(), Proposal::or_better))
}

fn weigh(judge: &mut Judge, text: &str, words: &[Word], encoding: Encoding, has_own_letters: bool) -> Option<Proposal> {
    struct Reading<'a> {
        word: &'a Word,
        text: String,
        gain: i32,
        overrated: i32,
    }
    let readings: Vec<Reading> = words
        .iter()
        .filter_map(|word| {
            let (shown, mut other) = (&text[word.span.clone()], String::new());
            read(&word.bytes, encoding, &mut other);
            if other == shown {
                return None;
            }
            let cost = judge.cost(&[shown]);
            let overrated = word.cost_as_list(text).map_or(0, |most| (cost - most).max(0));
            let is_malformed = other.chars().any(|char| char.is_control() || char == char::REPLACEMENT_CHARACTER);
            let gain = if is_malformed { -4 * SWITCH } else { cost - judge.cost(&[&other]) };
            Some(Reading { word, text: other, gain, overrated })
        })
        .collect();
    let is_damaged = best_stretches(&readings.iter().map(|reading| reading.gain).collect::<Vec<_>>());

    let (mut repaired, mut at, mut chosen) = (String::new(), 0, Vec::new());
    let mut objections = SWITCH / 2 * is_damaged.windows(2).filter(|pair| pair[0] != pair[1]).count().min(2) as i32;
    let mut gain_apart = 0;
    for (reading, _) in readings.iter().zip(&is_damaged).filter(|(_, is_damaged)| **is_damaged) {
        repaired.push_str(&text[at..reading.word.span.start]);
        repaired.push_str(&reading.text);
        at = reading.word.span.end;
        objections += reading.overrated;
        gain_apart += reading.gain - EACH_WORD;
        // A name that recurs is no new evidence.
        if !reading.word.is_dense() && chosen.iter().rev().take(16).any(|word: &&Word| word.bytes == reading.word.bytes)
        {
            objections += reading.gain.max(0) / 2;
        }
        chosen.push(reading.word);
    }
    repaired.push_str(&text[at..]);
    let rarity = judge.cost_in("", encoding) - judge.cost_in("", Encoding::WINDOWS_1252);
    let repairs: Vec<_> = chosen.iter().flat_map(|word| repairs(text, word, encoding)).collect();
    if 2 * repairs.iter().filter(|&&(_, char)| is_letter(char)).count() < repairs.len() {
        return None;
    }
    let cost = judge.cost(&[&repaired]);
    let mut gain = judge.cost(&[text]) - cost;
    if chosen.iter().any(|word| word.is_dense()) {
        // One field of a record need not be in the language of the rest.
        gain = gain.max(gain_apart);
    } else {
        // Scattered bytes can only be the accented letters of a Latin page. They fit many, so a rare one must be the
        // more convincing.
        let is_other_script = |glyph: Glyph| glyph.is_letter() && glyph.script() != Glyph::of('a').script();
        if repairs.iter().any(|&(_, char)| is_other_script(Glyph::of(char))) {
            return None;
        }
        gain = gain.min(cost_in_unknown_language(judge, text, &repairs) - cost);
        let swaps_letters = repairs.iter().all(|(span, _)| text[span.clone()].starts_with(is_letter));
        objections += i32::from(has_own_letters) * BESIDE_OWN_LETTERS + i32::from(swaps_letters) * LETTER_FOR_LETTER;
        objections += 2 * (rarity - 2 * BIT).max(0);
    }
    gain -= rarity;
    (gain > objections + MARGIN).then_some(Proposal { repairs, gain, is_complete: false })
}

/// What the text costs if the letters in doubt are sound after all, in a language that the model lacks: the î of
/// Kurdish is no ī of Latvian. Such a language spells much like the known ones, with accents of its own.
fn cost_in_unknown_language(judge: &mut Judge, text: &str, repairs: &[(Range<usize>, char)]) -> i32 {
    let (mut bare, mut at, mut accents, mut cost) = (String::new(), 0, Vec::new(), 0);
    for (span, _) in repairs {
        let mut parts = text[span.clone()].nfd();
        if let (Some(base @ 'A'..='z'), Some(accent)) = (parts.next(), parts.next()) {
            bare.push_str(&text[at..span.start]);
            bare.push(base);
            at = span.end;
            cost += if accents.contains(&accent) { KNOWN_ACCENT } else { NEW_ACCENT };
            accents.retain(|&known| known != accent);
            accents.push(accent);
        }
    }
    cost + judge.cost(&[&bare, &text[at..]])
}

/// Which words to take so as to gain most, when each change between taking and leaving costs `SWITCH`.
fn best_stretches(gains: &[i32]) -> Vec<bool> {
    // How far the best choice that takes the latest word is ahead of the best that leaves it.
    let lead = |lead: &mut i32, gain: &i32| {
        *lead = (*lead).clamp(-SWITCH, SWITCH) + gain;
        Some(*lead)
    };
    let leads: Vec<i32> = gains.iter().scan(0, lead).collect();
    let (mut taken, mut pull) = (vec![false; gains.len()], 0);
    for (take, lead) in taken.iter_mut().zip(leads).rev() {
        *take = lead + pull > 0;
        pull = if *take { SWITCH } else { -SWITCH };
    }
    taken
}

fn repairs(text: &str, word: &Word, encoding: Encoding) -> Vec<(Range<usize>, char)> {
    let (mut shown, mut bytes) = (spans(&text[word.span.clone()]), &word.bytes[..]);
    let (mut start, mut repairs) = (word.span.start, Vec::new());
    while !bytes.is_empty() {
        let (char, length) = encoding.first_char(bytes);
        let end = shown.nth(length - 1).map_or(word.span.end, |(span, _)| word.span.start + span.end);
        let meant = char.unwrap_or(char::REPLACEMENT_CHARACTER);
        if !text[start..end].chars().eq([meant]) {
            repairs.push((start..end, meant));
        }
        (start, bytes) = (end, &bytes[length..]);
    }
    repairs
}
