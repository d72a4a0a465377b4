//! Picks out the words that tell encodings apart: a few for each byte value past 7F, wherever they stand, and each once.

use crate::simd::{ByteSet, find_by_side, is_beside_letter};
use std::ops::Range;

/// The most that a word is followed to either side of the byte that it is taken for.
const BEFORE: usize = 14;
const AFTER: usize = 18;
/// With the bytes around it, and a line end.
const LONGEST: usize = BEFORE + AFTER + 8;
/// A value is wanted until its count times the length of all words reaches this: several times at first, later once.
const BUDGET: usize = 1024;
const MOST_OF_A_VALUE: u8 = 8;
/// Once the budget is spent, each value may still take one word beside a letter, and one not.
pub const MOST_BYTES: usize = BUDGET + (2 * 128 + 1) * LONGEST;
pub const MOST_WORDS: usize = BUDGET / (LONGEST - BEFORE - AFTER) + 2 * 128 + 1;

/// The words met so far, by a hash. Numbers in them do not count.
#[derive(Clone, Default)]
pub struct Seen([u64; 32]);

impl Seen {
    /// Adds the word, and returns whether it is new. Now and then a new one passes for old.
    #[inline(always)]
    pub fn insert(&mut self, word: &[u8]) -> bool {
        let mix = |hash: u32, &byte: &u8| if byte > b'9' { hash.rotate_left(7) ^ u32::from(byte) } else { hash };
        let hash = (word.iter().fold(0, mix).wrapping_mul(0x9E37_79B1) >> 21) as usize;
        let is_new = self.0[hash / 64] >> (hash % 64) & 1 == 0;
        self.0[hash / 64] |= 1 << (hash % 64);
        is_new
    }
}

/// A value counts apart where it stands beside an ASCII letter, since Latin words use the same values as others.
#[derive(Clone)]
pub struct Words {
    counts: [[u8; 128]; 2],
    wanted: [ByteSet; 2],
    budget: usize,
    taken: usize,
    seen: Seen,
}

impl Default for Words {
    #[inline(always)]
    fn default() -> Self {
        Self { counts: [[0; 128]; 2], wanted: [ByteSet::ALL; 2], budget: BUDGET, taken: 0, seen: Seen::default() }
    }
}

/// Digits are parts of characters in GB18030 and Johab.
#[inline(always)]
pub fn in_word(byte: u8) -> bool {
    !byte.is_ascii() || byte.is_ascii_alphanumeric()
}

/// A place at or just before `cut` that is between characters in as many encodings as can be: where a pair would end,
/// and if possible not inside UTF-8.
pub fn between_chars(text: &[u8], floor: usize, cut: usize) -> usize {
    let run = text[floor..cut].iter().rev().take_while(|byte| !byte.is_ascii()).count();
    let mut pair_ends = (run % 2..=run.min(5)).step_by(2).map(|back| cut - back);
    pair_ends.find(|&end| text[end] & 0xC0 != 0x80).unwrap_or(cut - run % 2)
}

impl Words {
    /// The next new word from `done` on that has a wanted one of `values`, with what stands beside it.
    #[inline(always)]
    pub fn next(&mut self, text: &[u8], mut done: usize, values: ByteSet) -> Option<Range<usize>> {
        loop {
            let found = find_by_side(self.wanted.map(|wanted| ByteSet(wanted.0 & values.0)), text, done)?;
            let word = word_around(text, done, found);
            let count = || self.counts[usize::from(is_beside_letter(text, found))][usize::from(text[found] & 0x7F)];
            if self.seen.insert(&text[word.clone()]) || count() == 0 {
                self.take(text, found..word.end, word.len());
                return Some(with_sides(text, word));
            }
            done = word.end;
        }
    }

    /// The words with any high byte, from several texts.
    pub fn all(texts: [&[u8]; 2]) -> impl Iterator<Item = &[u8]> {
        Self::default().with(ByteSet::ALL, texts)
    }

    /// Takes about this many bytes of words before it takes only one for each value.
    #[inline(always)]
    pub fn within(budget: usize) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Takes no word for the values that are `known`, away from ASCII letters and beside one.
    #[inline(always)]
    pub fn without(self, known: [ByteSet; 2]) -> Self {
        Self { wanted: known.map(|known| ByteSet(!known.0)), ..self }
    }

    /// The words with one of `values`, from several texts.
    #[inline(always)]
    pub fn with(self, values: ByteSet, [text, later]: [&[u8]; 2]) -> With<'_> {
        With { words: self, values, text, later, done: 0 }
    }

    #[inline(always)]
    fn take(&mut self, text: &[u8], from_found: Range<usize>, length: usize) {
        self.taken += length + LONGEST - BEFORE - AFTER;
        let enough = self.budget.div_ceil(self.taken).min(MOST_OF_A_VALUE.into()) as u8;
        for at in from_found.filter(|&at| !text[at].is_ascii()) {
            let side = usize::from(is_beside_letter(text, at));
            let count = &mut self.counts[side][usize::from(text[at] & 0x7F)];
            *count = count.saturating_add(1);
            self.wanted[side].0 &= !ByteSet::only(if *count >= enough { text[at] } else { 0 }).0;
        }
    }
}

/// Not a closure, whose iterator would not be inlined into vector code.
pub struct With<'a> {
    words: Words,
    values: ByteSet,
    text: &'a [u8],
    later: &'a [u8],
    done: usize,
}

impl<'a> Iterator for With<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        while !self.text.is_empty() || !self.later.is_empty() {
            if let Some(word) = self.words.next(self.text, self.done, self.values) {
                self.done = word.end;
                return Some(&self.text[word]);
            }
            (self.text, self.later, self.done) = (self.later, &[], 0);
        }
        None
    }
}

#[inline(always)]
pub fn word_around(text: &[u8], done: usize, found: usize) -> Range<usize> {
    let from = found.saturating_sub(BEFORE).max(done);
    let start = match text[from..found].iter().rposition(|&byte| !in_word(byte)) {
        Some(outside) => from + outside + escape_length(&text[from + outside..=found]),
        None => between_chars(text, done, from),
    };
    let to = (found + AFTER).min(text.len());
    let end = match text[found..to].iter().position(|&byte| !in_word(byte)) {
        Some(outside) => found + outside,
        None if to == text.len() => to,
        None => between_chars(text, start, to),
    };
    start..end
}

/// The length of the sign that `text` starts with. In code, the letters of `\n`, `%s` or `\fI` are part of it.
#[inline(always)]
pub fn escape_length(text: &[u8]) -> usize {
    match text {
        [b'\\', b'f', b'A'..=b'Z', ..] => 3,
        [b'\\' | b'%', b'a'..=b'z', next, ..] if !next.is_ascii_lowercase() => 2,
        _ => 1,
    }
}

/// Adds the sign on either side, and the digit of a number before a space.
#[inline(always)]
fn with_sides(text: &[u8], word: Range<usize>) -> Range<usize> {
    let before = match text[..word.start] {
        [.., b'0'..=b'9', b' '] => 2,
        [.., sign] => usize::from(!in_word(sign)),
        [] => 0,
    };
    word.start - before..word.end + usize::from(text.get(word.end).is_some_and(|&sign| !in_word(sign)))
}
