//! Reads a line in which UTF-8 and one legacy encoding may take turns anywhere.

use super::{Reader, count_high, is_no_accident, utf8_run};
use crate::Encoding;
use crate::clean::judge::{BIT, Judge, is_letter, is_separator, read, tail};

/// How far ahead each choice looks.
const SIGHT: usize = 64;
/// The pull of the encoding that the last character was in, and of that which fits the whole word.
const STAYING: i32 = 7 * BIT;
const WHOLE_WORD: i32 = 7 * BIT;
/// The pull of each byte of valid UTF-8 in the words that follow.
const EACH_LATER: i32 = 2 * BIT;

/// Returns whether any character was read as UTF-8. `surprise` is the cost of the first.
pub fn read_line(reader: &mut Reader, judge: &mut Judge, legacy: Encoding, surprise: i32) -> bool {
    let (mut last_was_utf8, mut any_utf8) = (None, false);
    while reader.skip_ascii() {
        let rest = reader.rest();
        let near = &rest[..rest.len().min(SIGHT)];
        let run = utf8_run(near);
        let choice = Choice { left: reader.draft.text(), rest, legacy };
        let mut is_utf8 = || {
            let ahead = near.utf8_chunks().next().map_or("", |chunk| chunk.valid()).as_bytes();
            if is_no_accident(if last_was_utf8 == Some(false) { run.as_bytes() } else { ahead }) {
                return true;
            }
            // A change to UTF-8 is free if the next words would make it anyway, but it seldom comes inside a word.
            let later = (count_high(ahead) - run.len()) as i32 * EACH_LATER;
            let surprise = if any_utf8 { 0 } else { surprise };
            let pull = match last_was_utf8 {
                Some(true) => STAYING,
                Some(false) if choice.left.ends_with(is_letter) => -2 * STAYING + (later - surprise).min(0),
                Some(false) => (later - surprise - 2 * STAYING).min(0),
                None => later - surprise,
            };
            choice.gain(judge, run) + pull > 0
        };
        if !run.is_empty() && is_utf8() {
            reader.draft.keep(run);
            (last_was_utf8, any_utf8) = (Some(true), true);
        } else if let Some(char) = surrogate_pair(rest) {
            reader.draft.decode(&rest[..6], char.encode_utf8(&mut [0; 4]));
        } else if let Some(length) = cut_character(choice.left, rest, last_was_utf8) {
            reader.malformed(length, length == rest.len());
        } else if reader.read_char(legacy) {
            last_was_utf8 = Some(false);
        } else {
            break;
        }
    }
    any_utf8
}

struct Choice<'a> {
    left: &'a str,
    rest: &'a [u8],
    legacy: Encoding,
}

impl Choice<'_> {
    /// How much likelier the word is if its next bytes are the UTF-8 `text` than if they are legacy.
    fn gain(&self, judge: &mut Judge, text: &str) -> i32 {
        const RIGHT: usize = 12;
        let length = text.len();
        let more = self.rest[length..].iter().take(RIGHT).take_while(|&&byte| !is_separator(byte)).count();
        let (mut word, mut end) = (String::new(), 0);
        // Both readings must end with a whole character.
        while end < length + more {
            end += self.legacy.first_char(&self.rest[end..]).1;
        }
        read(&self.rest[..end], self.legacy, &mut word);
        let after = self.rest[length..].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut right = String::new();
        let is_whole_word = after.len() >= more;
        match after.char_indices().map(|(at, _)| at).chain([after.len()]).find(|&at| at >= more) {
            Some(at) => right.push_str(&after[..at]),
            None => read(&self.rest[length..end], self.legacy, &mut right),
        }
        let left = tail(self.left);
        let gain = judge.cost(&[left, &word]) - judge.cost(&[left, text, &right]);
        gain + if is_whole_word { WHOLE_WORD } else { -WHOLE_WORD }
    }
}

/// The length of what may be the start of a character of UTF-8, whose end was cut off to fit a field.
fn cut_character(left: &str, rest: &[u8], last_was_utf8: Option<bool>) -> Option<usize> {
    if last_was_utf8 == Some(false) {
        return None;
    }
    let chunk = rest[..rest.len().min(4)].utf8_chunks().next().filter(|chunk| chunk.valid().is_empty())?;
    let (lead, length) = (rest[0], chunk.invalid().len());
    let previous = left.chars().next_back().map_or(0, |char| char.encode_utf8(&mut [0; 4]).as_bytes()[0]);
    let same_script = previous >= 0xCE
        && (previous.abs_diff(lead) <= 1 || (0xE3..=0xED).contains(&previous) && (0xE3..=0xEF).contains(&lead));
    let is_sign = rest.starts_with(b"\xE2\x80") || rest.starts_with(b"\xF0\x9F");
    let is_last = rest.get(length).is_none_or(|&next| is_separator(next));
    (is_last && (same_script && previous != 0xE2 || is_sign)).then_some(length)
}

/// A character that a program thinking in UTF-16 wrote as two halves.
fn surrogate_pair(bytes: &[u8]) -> Option<char> {
    let &[0xED, a @ 0xA0..=0xAF, b @ 0x80..=0xBF, 0xED, c @ 0xB0..=0xBF, d @ 0x80..=0xBF] = bytes.first_chunk()? else {
        return None;
    };
    let half = |high: u8, low: u8| u32::from(high & 0xF) << 6 | u32::from(low & 0x3F);
    char::from_u32(0x1_0000 + (half(a, b) << 10 | half(c, d)))
}
