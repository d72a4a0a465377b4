//! A quick look for anything that may need cleaning, so that sound text never meets the slow steps.
//!
//! A vector scan marks the few characters that all damage involves. Each is then judged with its neighbours, by
//! tables and by remembered verdicts of the model.

mod marks;
mod memo;

use super::judge::{Judge, is_letter};
use super::repair::latin1::{self, Glance};
use super::repair::{Roles, lookalike, stray_letters, utf8, windows_1252_byte};
use super::tidy::BOM;
use crate::fallible::headroom;
use marks::each_mark;
use memo::Memo;
use std::ops::ControlFlow;

/// A set of reasons to look closer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Doubts(u8);

impl Doubts {
    pub const NONE: Self = Self(0);
    /// Or a BOM.
    pub const CONTROL: Self = Self(1);
    /// The start of ISO-2022 or HZ.
    pub const SHIFT: Self = Self(1 << 1);
    pub const LOOKALIKE: Self = Self(1 << 2);
    pub const C1: Self = Self(1 << 3);
    pub const MISREAD_UTF8: Self = Self(1 << 4);
    pub const READ_AS_LATIN1: Self = Self(1 << 5);
    pub const STRAY_LETTER: Self = Self(1 << 6);
    pub const DAMAGE: Self = Self::C1.and(Self::MISREAD_UTF8).and(Self::READ_AS_LATIN1).and(Self::STRAY_LETTER);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub const fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }
}

pub struct Screen {
    /// The doubts that some step acts on.
    wanted: Doubts,
    glances: Memo<Glance>,
    sequences: Memo<bool>,
}

impl Screen {
    pub fn new(wanted: Doubts) -> Self {
        Self { wanted, glances: Memo::new(), sequences: Memo::new() }
    }

    pub fn first_doubt(&mut self, judge: &mut Judge, text: &str) -> Option<usize> {
        let wanted = self.wanted;
        let visit = |at| match self.examine(judge, text, at, wanted) {
            Doubts::NONE => ControlFlow::Continue(()),
            _ => ControlFlow::Break(at),
        };
        each_mark(text.as_bytes(), visit).break_value()
    }

    pub fn doubts(&mut self, judge: &mut Judge, text: &str) -> Doubts {
        let mut found = Doubts::NONE;
        let _: ControlFlow<()> = each_mark(text.as_bytes(), |at| {
            found = found.and(self.examine(judge, text, at, Doubts(self.wanted.0 & !found.0)));
            ControlFlow::Continue(())
        });
        found
    }

    /// Those of the `wanted` doubts that the character at `at` raises. Without memory to look closer, a doubt stands.
    #[inline]
    fn examine(&mut self, judge: &mut Judge, text: &str, at: usize, wanted: Doubts) -> Doubts {
        let near = Neighbours { text, at };
        let (previous, char, next) = match text.as_bytes()[at.saturating_sub(1)..] {
            // The usual case, one accented letter in a word, is worth decoding by hand.
            [previous @ b' '..0x80, lead @ 0xC2..0xE0, trail, next @ b' '..0x80, ..] if at > 0 => {
                let char = char::from_u32(u32::from(lead & 0x1F) << 6 | u32::from(trail & 0x3F));
                (previous.into(), char.unwrap_or_default(), next.into())
            }
            _ => (near.behind(1), near.ahead(0), near.ahead(1)),
        };
        if char.is_ascii() || char == BOM {
            let is_shift = matches!(char, '~' | '\x0E' | '\x1B');
            return wanted.among(Doubts::CONTROL.when(char != '~').and(Doubts::SHIFT.when(is_shift)));
        }
        let is_utf8 = wanted.has(Doubts::MISREAD_UTF8) && self.is_in_sequence(judge, near, [previous, char, next]);
        let found = Doubts::MISREAD_UTF8.when(is_utf8).and(if char <= '\u{9F}' {
            Doubts::CONTROL.and(Doubts::C1).and(Doubts::READ_AS_LATIN1)
        } else if windows_1252_byte(char).is_some() {
            Doubts::READ_AS_LATIN1.when(
                wanted.has(Doubts::READ_AS_LATIN1) && {
                    let chars = [blur(previous), char, blur(next)];
                    match self.glances.get(chars, || latin1::glance(judge, chars)) {
                        Some(Glance::BetterIn(page)) => {
                            headroom(0).is_err() || latin1::is_better_in(judge, text, at, page)
                        }
                        glance => glance != Some(Glance::Fine),
                    }
                },
            )
        } else if previous.is_ascii_alphabetic() {
            let before = text.as_bytes()[..at].last_chunk();
            let is_lookalike = before.is_some_and(|before| lookalike::is_plausible(*before, char));
            Doubts::LOOKALIKE.when(is_lookalike).and(Doubts::STRAY_LETTER.when(stray_letters::is_telling(char)))
        } else {
            Doubts::NONE
        });
        wanted.among(found)
    }

    /// Whether the middle character may be part of a sequence of UTF-8.
    #[inline]
    fn is_in_sequence(&mut self, judge: &mut Judge, near: Neighbours, [previous, char, next]: [char; 3]) -> bool {
        if previous.is_ascii() && next.is_ascii() {
            return char == 'Ã' && next == ' ';
        }
        let (before, roles, after) = (Roles::of(previous), Roles::of(char), Roles::of(next));
        let (as_first, as_second) = (roles.lead & after.continuation, before.lead & roles.continuation);
        if as_first != 0 && self.is_sequence(judge, as_first, [previous, char, next, near.ahead(2)]) {
            return true;
        }
        if as_second != 0 {
            // Two sequences in a row need no verdict, which half of the other would only confuse.
            let in_a_row =
                as_second & !(before.long_lead | after.long_lead) & after.lead & Roles::of(near.ahead(2)).continuation;
            if (in_a_row != 0 && !(previous.is_lowercase() && char.is_lowercase()))
                || self.is_sequence(judge, as_second, [near.behind(2), previous, char, next])
            {
                return true;
            }
        }
        // In DOS Cyrillic, the bytes before the third may both be common letters.
        if matches!(char, '─'..='▟') {
            let as_third = Roles::of(near.behind(2)).long_lead & before.continuation & roles.continuation;
            if self.is_sequence(judge, as_third, [near.behind(3), near.behind(2), previous, char]) {
                return true;
            }
        }
        roles.lead != 0 && (next == char::REPLACEMENT_CHARACTER || (char == 'Ã' && next == ' '))
    }

    /// Whether the second character may start a sequence in one of `pages`.
    fn is_sequence(&mut self, judge: &mut Judge, pages: u32, [before, lead, second, after]: [char; 4]) -> bool {
        let long = Roles::of(lead).long_lead;
        let complete = if after == char::REPLACEMENT_CHARACTER { long } else { long & Roles::of(after).continuation };
        // A short one beside another letter of its page is in a sound word, or else in a row of sequences.
        let is_of_words = is_letter(lead) || lead == '’';
        let in_sound_word = [before, after].into_iter().filter(|&char| is_of_words && is_letter(char));
        let short = in_sound_word.map(Roles::of).fold(!long, |short, roles| short & !(roles.lead | roles.continuation));
        let (pages, chars) = (pages & (complete | short), [blur(before), lead, second, blur(after)]);
        let ask = || utf8::is_plausible(judge, &String::from_iter(chars), chars[0].len_utf8(), pages);
        pages != 0 && self.sequences.get(chars, ask).unwrap_or(true)
    }
}

/// The characters around one, within its line; spaces beyond.
#[derive(Clone, Copy)]
struct Neighbours<'a> {
    text: &'a str,
    at: usize,
}

impl Neighbours<'_> {
    #[inline(always)]
    fn ahead(self, steps: usize) -> char {
        Self::nth(self.text[self.at..].chars(), steps)
    }

    #[inline(always)]
    fn behind(self, steps: usize) -> char {
        Self::nth(self.text[..self.at].chars().rev(), steps - 1)
    }

    #[inline(always)]
    fn nth(mut chars: impl Iterator<Item = char>, steps: usize) -> char {
        let mut next = || chars.next().filter(|char| !matches!(char, '\n' | '\r'));
        if (0..steps).all(|_| next().is_some()) { next().unwrap_or(' ') } else { ' ' }
    }
}

/// A neighbour as far as it matters, so that fewer verdicts are needed.
#[inline]
fn blur(char: char) -> char {
    match char {
        '0'..='9' => '1',
        'A'..='Z' | 'a'..='z' => char,
        '\0'..='\x7F' => ' ',
        '一'..='\u{9FFF}' | 'ぁ'..='ヺ' | '가'..='힣' => '的',
        _ => char,
    }
}
