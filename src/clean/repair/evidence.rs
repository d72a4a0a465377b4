//! What a text costs as evidence for or against a repair.

use super::undo::{Undone, as_windows_1252};
use crate::clean::tuning;
use crate::clean::words::{fingerprint, in_word};
use crate::detect::price;
use crate::{Encoding, Hints};
use std::ops::Range;

/// So many distinct words or bytes with more than ASCII tell enough, and so many words of ASCII tell the language.
const MOST_FOREIGN: usize = 24;
const MOST_BYTES: usize = 384;
const MOST_ASCII: usize = 16;

/// The places of the words that speak for a damaged text, each with the sign after it. Every reading is priced on the
/// same places.
pub struct Evidence<'a> {
    damaged: &'a str,
    places: [Range<usize>; MOST_FOREIGN + MOST_ASCII],
    count: usize,
}

impl<'a> Evidence<'a> {
    pub fn of(damaged: &'a str) -> Self {
        let mut evidence = Self { damaged, places: [const { 0..0 }; _], count: 0 };
        let (mut seen, mut foreign, mut room, mut end) = ([0; MOST_FOREIGN], 0, MOST_BYTES, 0);
        for word in damaged.split_inclusive(|char: char| char.is_ascii() && !in_word(char as u8)) {
            let mut place = end..end + word.len();
            end = place.end;
            if !word.is_ascii() {
                let print = fingerprint(word.trim_end_matches(|char| char < '@').as_bytes());
                if seen[..foreign].contains(&print) {
                    continue;
                }
                (seen[foreign], foreign) = (print, foreign + 1);
                place.end =
                    place.start + (room..word.len()).find(|&at| word.is_char_boundary(at)).unwrap_or(word.len());
                room = room.saturating_sub(place.len());
            } else if evidence.count - foreign == MOST_ASCII {
                continue;
            }
            evidence.places[evidence.count] = place;
            evidence.count += 1;
            if foreign == MOST_FOREIGN || room == 0 {
                break;
            }
        }
        evidence
    }

    /// The words as they stand, or as a repair would leave them.
    fn words(&self, repair: Option<&'a Undone>) -> impl Iterator<Item = &'a str> {
        let word = move |place: &Range<usize>| repair.map_or(&self.damaged[place.clone()], |repair| repair.part(place));
        self.places[..self.count].iter().map(word)
    }

    /// Their price, with the prior of the encoding that they are said to have been in.
    pub fn cost(&self, repair: Option<&'a Undone>, saved_in: Option<Encoding>, hints: &Hints) -> i32 {
        // Any other reading must beat the simplest, which is that C1 controls were windows-1252.
        let chars = self.words(repair).flat_map(price::as_meant).map(as_windows_1252).chain([' ']);
        match saved_in {
            Some(encoding) => price::of_text_in(chars, encoding, hints),
            None => price::of_text(chars, hints),
        }
    }

    /// How much more those with more than ASCII cost than words do.
    pub fn strangeness(&self, repair: Option<&'a Undone>) -> i32 {
        let letters = self.words(repair).map(|word| word.trim_end_matches(|char| char < '@'));
        letters.filter(|word| !word.is_ascii()).map(price::strangeness).sum()
    }

    /// How much a repair has to go by.
    pub fn support(&self, repair: &'a Undone) -> Support {
        let changed = || self.words(None).zip(self.words(Some(repair))).filter(|(old, new)| old != new);
        let foreign = |word: &'a str| word.chars().filter(|&char| !char.is_ascii() && price::is_letter(char));
        let mut letters = changed().flat_map(|(old, new)| foreign(new).filter(|&letter| !old.contains(letter)));
        let is_latin = |word| foreign(word).count() <= word.bytes().filter(u8::is_ascii_alphabetic).count() + 1;
        let is_word = |word: &&str| !word.is_ascii() || word.bytes().filter(u8::is_ascii_alphabetic).count() > 2;
        Support {
            spells_word: changed().any(|(_, new)| spells_word(new)),
            draws: changed().any(|(_, new)| new.contains(|char| matches!(char, '─'..='▟'))),
            is_one_word: changed().enumerate().all(|(place, (_, new))| place == 0 && is_latin(new)),
            is_rare: changed().flat_map(|(_, new)| new.chars()).filter(|char| !char.is_ascii()).all(is_rare),
            is_one_letter: letters.next().is_none_or(|first| letters.all(|letter| letter == first)),
            is_alone: self.words(None).filter(is_word).nth(1).is_none(),
        }
    }
}

/// The letters of Europe are never rare, since theirs is the commonest mojibake. Nor is the mark of a loss.
fn is_rare(char: char) -> bool {
    !matches!(char, '\0'..='ſ' | char::REPLACEMENT_CHARACTER) && price::of_char(char) > tuning::RARE_CHARACTER
}

/// Whether the text has a run of letters that is long and varied enough to be a word by more than chance.
fn spells_word(text: &str) -> bool {
    const ENOUGH: usize = 3;
    let is_word = |run: &str| {
        let is_new = |&(at, letter): &(usize, char)| !run[..at].contains(letter);
        // A character of East Asia is a syllable.
        let weight = |(_, letter)| if letter >= '\u{3000}' { 2 } else { 1 };
        run.char_indices().filter(is_new).take(ENOUGH).map(weight).sum::<usize>() >= ENOUGH
    };
    text.split(|char| !price::is_letter(char)).any(is_word)
}

/// The ways in which what a repair changes may be a typo or a habit of spelling, and no accident.
pub struct Support {
    /// It gives at least one word, and not just letters and signs that stand alone, as in a list or a pattern.
    pub spells_word: bool,
    /// It brings in lines and boxes.
    pub draws: bool,
    /// It is in one word, which is Latin or a single letter.
    pub is_one_word: bool,
    /// It brings in no more than one letter, however often.
    pub is_one_letter: bool,
    /// All that it brings in is seldom written in any language.
    pub is_rare: bool,
    /// No other word tells the language.
    pub is_alone: bool,
}
