//! A quick look for anything that may need cleaning, so that sound text never meets the slow steps.
//!
//! It prices the words that a vector scan marks. Where letters are misread as other letters of their script nothing is
//! marked, so it also prices the first words of each line in another script than Latin.

mod marks;
mod words;

use super::controls::BOM;
use super::lines::{end_of, line_start};
use super::options::{CleanOptions, Controls};
use super::tuning;
use super::words::{ascii_length, each_mark, fingerprint};
use crate::detect::price;
use marks::is_mark;
use std::ops::ControlFlow;
use words::{Prices, word_around};

/// How many bytes of a line's start are priced, and how many of its words if one is odd.
const OPENING: usize = 40;
const WORDS_OF_A_LINE: usize = 8;
/// A word of fewer bytes is common in any reading.
const TELLING: usize = 8;

/// Its verdict on a line depends on that line and on what it was told, never on what else it has looked at.
#[derive(Default)]
pub struct Screen {
    prices: Prices,
    /// Whether one odd word is not enough to doubt a line.
    pub is_trusting: bool,
    /// The fingerprints of the last word that was odd, and of some that were looked into in vain.
    last_odd: u64,
    acquitted: [u64; 32],
}

impl Screen {
    /// Forgets what it was told. The prices hold for any stream.
    pub fn reset(&mut self) {
        *self = Self { prices: std::mem::take(&mut self.prices), ..Self::default() };
    }

    /// Takes the word that makes the line doubtful for sound from now on, since tables repeat their odd cells.
    pub fn acquit(&mut self, options: &CleanOptions, line: &str) {
        self.last_odd = 0;
        if self.first_doubt(options, line, true).is_some() && self.last_odd != 0 {
            self.acquitted.rotate_right(1);
            self.acquitted[0] = self.last_odd;
        }
    }

    /// A place in the first line that some step may want to change. Words are priced only if it `minds_mojibake`.
    pub fn first_doubt(&mut self, options: &CleanOptions, text: &str, minds_mojibake: bool) -> Option<usize> {
        let (minds_controls, minds_shifts) = (options.controls != Controls::Keep, options.source.is_none());
        self.prices.prepare_for(text);
        let (mut seen, mut heard) = (0, 0);
        let marked = each_mark(text.as_bytes(), is_mark, |at| {
            let is_doubtful = match text.as_bytes()[at..] {
                [b'~', ..] => minds_shifts,
                [b'\x0E' | b'\x1B', ..] => minds_shifts || minds_controls,
                [..0x80, ..] => minds_controls,
                [0xC2, ..0xA0, ..] => minds_controls || minds_mojibake,
                [0xEF, ..] if minds_controls && text[at..].starts_with(BOM) => true,
                _ if at < seen || !minds_mojibake => false,
                // Among the common characters of East Asia a sign is no clue.
                [0xE2, ..] if self.is_trusting && has_common_start(&text[at + 3..]) => false,
                _ => {
                    let word = word_around(text, seen, at);
                    seen = word.end;
                    let strangeness = self.strangeness(&text[word]);
                    self.is_suspect(strangeness, text, at, &mut heard)
                }
            };
            if is_doubtful { ControlFlow::Break(at) } else { ControlFlow::Continue(()) }
        });
        let marked = marked.break_value();
        let before = &text[..marked.map_or(text.len(), |at| line_start(text.as_bytes(), at))];
        minds_mojibake.then(|| self.first_odd_opening(before)).flatten().or(marked)
    }

    fn first_odd_opening(&mut self, text: &str) -> Option<usize> {
        let (bytes, mut at, mut heard) = (text.as_bytes(), 0, 0);
        loop {
            at += first_beyond_latin(&bytes[at..])?;
            let (start, mut floor, end) = (at, 0, end_of(bytes, at));
            let last = if self.is_trusting && has_common_start(&text[at..end]) { at } else { end.min(at + OPENING) };
            while let Some(skipped) = bytes.get(at..last).and_then(first_beyond_latin) {
                let word = word_around(text, floor, at + skipped);
                let strangeness = self.strangeness(&text[word.clone()]);
                if self.is_suspect(strangeness, text, start, &mut heard) {
                    return Some(start);
                }
                if strangeness < tuning::COMMON && word.len() >= TELLING {
                    break;
                }
                (at, floor) = (word.end, word.end);
            }
            at = end;
        }
    }

    #[inline]
    fn strangeness(&mut self, word: &str) -> i32 {
        let strangeness = self.prices.strangeness(word);
        if !self.is_trusting {
            return strangeness;
        }
        // The price of a long word varies more.
        let strangeness = strangeness - word.len() as i32 * tuning::FORGIVEN_A_BYTE;
        if strangeness > tuning::ODD_WORD {
            let print = fingerprint(word.as_bytes());
            if self.acquitted.contains(&print) {
                return 0;
            }
            self.last_odd = print;
        }
        strangeness
    }

    /// Whether a word at `at` makes its line doubtful. Lines that end before `heard` have been heard and passed.
    #[inline]
    fn is_suspect(&mut self, strangeness: i32, text: &str, at: usize, heard: &mut usize) -> bool {
        strangeness > tuning::SUSPECT
            && (!self.is_trusting
                || strangeness > tuning::GLARING
                || strangeness > tuning::ODD_WORD && at >= *heard && self.is_odd_line(text, at, heard))
    }

    #[inline(never)]
    fn is_odd_line(&mut self, text: &str, within: usize, end: &mut usize) -> bool {
        let (bytes, mut excess) = (text.as_bytes(), 0);
        let mut at = line_start(bytes, within);
        *end = end_of(bytes, within);
        for _ in 0..WORDS_OF_A_LINE {
            let foreign = at + ascii_length(&bytes[at..*end]);
            if foreign == *end {
                break;
            }
            let word = word_around(text, at, foreign);
            at = word.end;
            excess += self.strangeness(&text[word]).max(0) - tuning::FORGIVEN;
        }
        excess > tuning::ODD_LINE
    }
}

/// The place of the first character past the Latin letters and their marks.
#[inline]
fn first_beyond_latin(bytes: &[u8]) -> Option<usize> {
    const GREEK_LEAD: u8 = 0xCE;
    let is_latin = |block: &&[u8; 32]| block.iter().fold(0, |most, &byte| most.max(byte)) < GREEK_LEAD;
    let blocks = bytes.as_chunks().0.iter().take_while(is_latin).count() * 32;
    bytes[blocks..].iter().position(|&byte| byte >= GREEK_LEAD).map(|at| blocks + at)
}

/// Whether the line starts with common characters of East Asia. Its words are too many to remember.
fn has_common_start(line: &str) -> bool {
    const HEARD: usize = 6;
    let is_east_asian = |char: &char| matches!(char, '\u{3000}'..='\u{D7FF}');
    let chars = line.chars().take(HEARD).take_while(is_east_asian);
    chars
        .map(|char| price::of_char(char) - tuning::COMMON_CHARACTER)
        .reduce(|sum, cost| sum + cost)
        .is_some_and(|sum| sum <= 0)
}
