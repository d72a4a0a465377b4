//! A quick look for anything that may need cleaning, so that sound text never meets the slow steps.
//!
//! A vector scan marks the few characters that all damage involves. Each is then judged with its neighbours, by
//! tables and by remembered verdicts of the model.

use super::judge::Judge;
use super::repair::{Roles, latin1, lookalike, stray_letters, utf8, windows_1252_byte};
use super::tidy::BOM;
use crate::simd::vectorised;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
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

    pub const fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }
}

/// Bounds the memory of verdicts at about a megabyte. A language needs a few thousand.
const MOST_VERDICTS: usize = 50_000;

pub struct Screen {
    /// The doubts that some step acts on.
    wanted: Doubts,
    verdicts: HashMap<u128, bool, BuildHasherDefault<Mixer>>,
}

impl Screen {
    pub fn new(wanted: Doubts) -> Self {
        Self { wanted, verdicts: HashMap::default() }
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

    /// Those of the `wanted` doubts that the character at `at` raises. Other lines have no say.
    #[inline]
    fn examine(&mut self, judge: &mut Judge, text: &str, at: usize, wanted: Doubts) -> Doubts {
        let (mut behind, mut ahead) = (text[..at].chars(), text[at..].chars());
        let seen = |char: Option<char>| char.filter(|char| !matches!(char, '\n' | '\r')).unwrap_or(' ');
        let (previous, char, next) = (seen(behind.next_back()), seen(ahead.next()), seen(ahead.next()));
        if char.is_ascii() || char == BOM {
            let found =
                Doubts::CONTROL.when(char != '~').and(Doubts::SHIFT.when(matches!(char, '~' | '\x0E' | '\x1B')));
            return Doubts(found.0 & wanted.0);
        }
        let mut found = Doubts::CONTROL.and(Doubts::C1).and(Doubts::READ_AS_LATIN1).when(char <= '\u{9F}');

        if wanted.has(Doubts::MISREAD_UTF8) {
            let roles = Roles::of(char);
            let as_first = roles.lead & Roles::of(next).continuation;
            let as_second = Roles::of(previous).lead & roles.continuation;
            // In DOS Cyrillic, the bytes before this one may all be common letters.
            let as_third =
                if matches!(char, '─'..='▟') { Roles::of(previous).continuation & roles.continuation } else { 0 };
            let back = |steps: usize| seen(behind.clone().take_while(|char| !matches!(char, '\n' | '\r')).nth(steps));
            // Two sequences in a row need no verdict, which half of the other would only confuse.
            let is_row = as_second != 0
                && as_second
                    & !Roles::of(previous).long_lead
                    & Roles::of(next).lead
                    & Roles::of(seen(ahead.clone().next())).continuation
                    != 0;
            let is_misread = is_row
                || (as_first != 0 && self.is_sequence(judge, as_first, [previous, char, next, seen(ahead.next())]))
                || (as_second != 0 && self.is_sequence(judge, as_second, [back(0), previous, char, next]))
                || (as_third != 0
                    && self.is_sequence(
                        judge,
                        as_third & Roles::of(back(0)).long_lead,
                        [back(1), back(0), previous, char],
                    ))
                || (roles.lead != 0 && (next == char::REPLACEMENT_CHARACTER || (char == 'Ã' && next == ' ')));
            found = found.and(Doubts::MISREAD_UTF8.when(is_misread));
        }
        if windows_1252_byte(char).is_some() {
            if wanted.has(Doubts::READ_AS_LATIN1) {
                let chars = [previous, char, next].map(blur);
                let is_misread = self.verdict([chars[0], char, chars[2], '\n'], || latin1::is_plausible(judge, chars));
                found = found.and(Doubts::READ_AS_LATIN1.when(is_misread));
            }
        } else if previous.is_ascii_alphabetic() {
            let before = text.as_bytes()[..at].last_chunk();
            found = found.and(Doubts::STRAY_LETTER.when(stray_letters::is_stray(char)));
            found =
                found.and(Doubts::LOOKALIKE.when(before.is_some_and(|before| lookalike::is_plausible(*before, char))));
        }
        Doubts(found.0 & wanted.0)
    }

    /// Whether the second character may start a sequence of UTF-8 in one of `pages`.
    fn is_sequence(&mut self, judge: &mut Judge, pages: u32, [before, lead, second, after]: [char; 4]) -> bool {
        let is_worn = matches!(after, char::REPLACEMENT_CHARACTER);
        let pages = if is_worn { pages } else { pages & (!Roles::of(lead).long_lead | Roles::of(after).continuation) };
        let chars = [blur(before), lead, second, blur(after)];
        pages != 0
            && self.verdict(chars, || utf8::is_plausible(judge, &String::from_iter(chars), chars[0].len_utf8(), pages))
    }

    #[inline]
    fn verdict(&mut self, chars: [char; 4], ask: impl FnOnce() -> bool) -> bool {
        let key = chars.into_iter().fold(0, |key, char| key << 32 | u128::from(char));
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        if self.verdicts.len() == MOST_VERDICTS {
            self.verdicts.clear();
        }
        let verdict = ask();
        if self.verdicts.try_reserve(1).is_ok() {
            self.verdicts.insert(key, verdict);
        }
        verdict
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

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u128");
    }

    #[inline]
    fn write_u128(&mut self, key: u128) {
        let product =
            u128::from(key as u64 ^ 0x243F_6A88_85A3_08D3) * u128::from((key >> 64) as u64 ^ 0x9E37_79B9_7F4A_7C15);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Whether a character that calls for a look starts with `byte`. The common letters of scripts other than Latin do
/// not: mojibake always has something else among them.
#[inline(always)]
fn is_mark(previous: u8, byte: u8, next: u8) -> bool {
    let within = |byte: u8, low: u8, high: u8| byte.wrapping_sub(low) <= high - low;
    let control = ((byte < 0x20) & (byte != b'\t') & (byte != b'\n') & (byte != b'\r')) | (byte == 0x7F);
    let latin_or_symbol = within(byte, 0xC2, 0xCB) | (byte == 0xE2);
    let rare_cyrillic = ((byte == 0xD0) & (next < 0x90)) | ((byte == 0xD1) & (next >= 0x90)) | (byte == 0xD2);
    let special = (byte == 0xEF) & ((next == 0xBB) | (next == 0xAC) | (next == 0xA3));
    let after_latin = (byte >= 0xCC) & within(previous | 0x20, b'a', b'z');
    control | latin_or_symbol | rare_cyrillic | special | after_latin | ((byte == b'~') & (next == b'{'))
}

fn each_mark<T>(bytes: &[u8], mut visit: impl FnMut(usize) -> ControlFlow<T>) -> ControlFlow<T> {
    const WIDTH: usize = 64;
    vectorised(
        #[inline(always)]
        || {
            for start in (0..bytes.len()).step_by(WIDTH) {
                let mut padded = [b' '; WIDTH + 2];
                let window = start.checked_sub(1).and_then(|from| bytes[from..].first_chunk()).unwrap_or_else(|| {
                    let part = &bytes[start.saturating_sub(1)..bytes.len().min(start + WIDTH + 1)];
                    padded[usize::from(start == 0)..][..part.len()].copy_from_slice(part);
                    &padded
                });
                let (mut flags, mut any) = ([0u8; WIDTH], 0);
                for lane in 0..WIDTH {
                    flags[lane] = u8::from(is_mark(window[lane], window[lane + 1], window[lane + 2]));
                    any |= flags[lane];
                }
                if any == 0 {
                    continue;
                }
                // The multiplication gathers the low bits of eight bytes into the top byte.
                let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                let mut marks = flags.as_chunks().0.iter().rev().fold(0, |marks, eight| marks << 8 | gather(eight));
                while marks != 0 {
                    visit(start + marks.trailing_zeros() as usize)?;
                    marks &= marks - 1;
                }
            }
            ControlFlow::Continue(())
        },
    )
}
