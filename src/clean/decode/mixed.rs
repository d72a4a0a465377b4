//! Lines in which UTF-8 and one legacy encoding may take turns anywhere.

use super::reader::PieceReader;
use crate::clean::tuning;
use crate::clean::words::{in_word, utf8_start, words};
use crate::detect::price;
use crate::encoding::Step;
use crate::encoding::unicode::read_cesu8;
use crate::fallible::Put;
use crate::{Encoding, Hints, Result};

/// How many bytes are priced for each choice.
const SIGHT: usize = 48;
/// A run of UTF-8 this long is left out when the legacy encoding is guessed.
pub const LONG_RUN: usize = 9;

/// Appends what is surely not UTF-8 of a line, and its ASCII.
pub fn put_legacy_part(line: &[u8], sample: &mut Vec<u8>) -> Result<()> {
    let mut copied = 0;
    for word in words(line) {
        let is_valid = str::from_utf8(&line[word.clone()]).is_ok();
        let mut at = word.start;
        for chunk in line[word].utf8_chunks() {
            let high = chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
            if high >= LONG_RUN || high > 0 && is_valid {
                sample.put(&line[copied..at])?;
                copied = at + chunk.valid().len();
            }
            at += chunk.valid().len() + chunk.invalid().len();
        }
    }
    sample.put(&line[copied..])
}

/// Returns whether any character was read as UTF-8. `surprise` is the cost of the first.
pub fn read_line(reader: &mut PieceReader, legacy: Encoding, surprise: i32, hints: &Hints) -> bool {
    let (line, mut has_utf8) = (reader.piece.bytes, false);
    while reader.skip_ascii() {
        let (at, rest) = (reader.draft.read(), reader.rest());
        // One character among those of a double-byte set is chance, however rare they are.
        let may_be_chance = |run: &str| !has_utf8 && legacy.byte_table().is_none() && run.chars().nth(1).is_none();
        let is_utf8 = |run: &str| {
            !may_be_chance(run) && gain(line, at, run.len(), legacy, hints) > if has_utf8 { 0 } else { surprise }
        };
        if let Step::Char(char, 6) = read_cesu8(false, rest) {
            reader.draft.decode(&rest[..6], char.encode_utf8(&mut [0; 4]));
        } else if let Some(run) = utf8_run(rest).filter(|run| is_utf8(run)) {
            reader.draft.keep(run);
            has_utf8 = true;
            if let Some(length) = cut_character(run, reader.rest()).filter(|_| !reader.piece.is_cut) {
                reader.malformed(length, length == reader.rest().len());
            }
        } else if !reader.read_char(legacy) {
            break;
        }
    }
    has_utf8
}

/// The UTF-8 other than ASCII that `bytes` start with, or a good part of it.
fn utf8_run(bytes: &[u8]) -> Option<&str> {
    matches!(bytes, [0xC2..=0xF4, 0x80..=0xBF, ..]).then_some(())?;
    let high = bytes.iter().take(SIGHT).take_while(|byte| !byte.is_ascii()).count();
    Some(utf8_start(&bytes[..high])).filter(|run| !run.is_empty())
}

/// How much likelier a run and the UTF-8 around it are as that than in the legacy encoding.
fn gain(line: &[u8], at: usize, length: usize, legacy: Encoding, hints: &Hints) -> i32 {
    let start = at - line[..at].iter().rev().take(SIGHT).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let end = at + utf8_start(&line[at..line.len().min(at + length + SIGHT)]).len();
    // The words that follow speak for it, but not a part of one.
    let word_end = at + line[at..end].iter().take_while(|&&byte| in_word(byte)).count();
    let end = line[word_end..end].iter().rposition(|&byte| !in_word(byte)).map_or(word_end, |last| word_end + last);
    let is_letter = |byte: u8| !byte.is_ascii() && legacy.first_char(&[byte]).0.is_none_or(price::is_letter);
    let is_broken = |bytes: &[u8]| !bytes.is_empty() && is_letter(bytes[0]) && utf8_run(bytes).is_none();
    let follows_legacy = start > 0 && is_letter(line[start - 1]) && !ends_in_utf8(&line[..start]);
    let split = if follows_legacy || is_broken(&line[word_end..]) { tuning::SPLIT_WORD } else { 0 };
    let cost = |encoding| price::of_bytes(&line[start..end], encoding, hints);
    // However rare the legacy encoding is, the line is in it.
    cost(legacy) - price::rarity(legacy) - cost(Encoding::UTF_8) - split
}

fn ends_in_utf8(bytes: &[u8]) -> bool {
    bytes[bytes.len().saturating_sub(4)..].utf8_chunks().last().is_some_and(|chunk| chunk.invalid().is_empty())
}

/// The length of a character like those of `run` whose end was cut off to fit a field, if `rest` starts with one.
fn cut_character(run: &str, rest: &[u8]) -> Option<usize> {
    let length = rest.iter().take(4).take_while(|byte| !byte.is_ascii()).count();
    let is_cut =
        str::from_utf8(&rest[..length]).is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none());
    let last = run.chars().next_back().filter(|&last| last.is_alphabetic() && run.len() > last.len_utf8())?;
    (is_cut && rest[0].leading_ones() as usize == last.len_utf8()).then_some(length)
}
