//! The strangeness of words, remembered.

use crate::clean::repair::is_misread_utf8;
use crate::clean::tuning;
use crate::clean::words::{fingerprint, in_word};
use crate::detect::price::{self, BIT};
use std::ops::Range;

/// How many bytes of a word are priced on either side of a mark.
const REACH: usize = 24;
/// How many words are remembered, once so many bytes have been screened that it pays.
const REMEMBERED: usize = 1 << 15;
const WORTH_REMEMBERING: usize = 16 << 10;

#[derive(Default)]
pub struct Prices {
    /// Fingerprints whose low byte is the strangeness in bits.
    known: Vec<u64>,
    screened: usize,
}

impl Prices {
    pub fn prepare_for(&mut self, text: &str) {
        self.screened = self.screened.saturating_add(text.len());
        let is_due = self.known.is_empty() && self.screened >= WORTH_REMEMBERING && !text.is_ascii();
        // Without the memory it is only slower.
        if is_due && self.known.try_reserve_exact(REMEMBERED).is_ok() {
            self.known.resize(REMEMBERED, 0);
        }
    }

    /// A word that is misread UTF-8 is past glaring, whatever it costs.
    #[inline]
    pub fn strangeness(&mut self, word: &str) -> i32 {
        let print = fingerprint(word.as_bytes());
        let slot = (print >> 8) as usize % REMEMBERED;
        let bits = match self.known.get(slot) {
            Some(&known) if known >> 8 == print >> 8 => known as i8,
            _ => self.price(word, print, slot),
        };
        i32::from(bits) * BIT
    }

    #[inline(never)]
    fn price(&mut self, word: &str, print: u64, slot: usize) -> i8 {
        let strangeness = price::strangeness(word);
        let is_glaring = strangeness <= 2 * tuning::GLARING && is_misread_utf8(word, strangeness);
        let is_symbol = |char| matches!(char, '¢'..='©' | '¬' | '¯' | '±'..='³' | '¶' | '¸' | '¹' | '¼'..='¿');
        let has_symbol = word.bytes().filter(u8::is_ascii_lowercase).count() >= 2 && word.contains(is_symbol);
        let strangeness = strangeness + if has_symbol { tuning::SYMBOL_IN_WORD } else { 0 };
        let bits = if is_glaring {
            i8::MAX
        } else {
            (strangeness + BIT - 1).div_euclid(BIT).clamp(i8::MIN.into(), i8::MAX.into()) as i8
        };
        if let Some(known) = self.known.get_mut(slot) {
            *known = print & !0xFF | u64::from(bits as u8);
        }
        bits
    }
}

/// The word that holds the character at `at`, or the part of it that is near and not before `floor`.
#[inline]
pub fn word_around(text: &str, floor: usize, at: usize) -> Range<usize> {
    let bytes = text.as_bytes();
    let mut start = at - bytes[floor..at].iter().rev().take(REACH).take_while(|&&byte| in_word(byte)).count();
    let mut end = at + bytes[at..].iter().take(REACH).take_while(|&&byte| in_word(byte)).count();
    while !text.is_char_boundary(start) {
        start += 1;
    }
    while !text.is_char_boundary(end) {
        end += 1;
    }
    // The `s` of `%s` is no letter of the word.
    start - usize::from(bytes[..start].ends_with(b"%"))..end
}
