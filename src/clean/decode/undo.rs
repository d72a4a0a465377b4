//! Undoes one misreading: writes text back into bytes, and reads those as they were meant.

use super::reading::{Char, IMPOSSIBLE, LOST};
use crate::clean::change::Accident;
use crate::clean::tuning;
use crate::detect::price::{self, Meter};
use crate::encoding::unicode::read_cesu8;
use crate::encoding::{Code, Form, Step};
use crate::{Encoding, Hints, Result};
use std::ops::RangeInclusive;

/// The pages that differ from a part of ISO 8859 only where that has controls, and so stand for it too.
const HAS_ISO_TWIN: [Encoding; 4] = [
    Encoding::WINDOWS_1252,
    Encoding::named("windows-1254"),
    Encoding::named("windows-1255"),
    Encoding::named("windows-874"),
];
/// Stands in the bytes for a character that has none. It is no part of UTF-8, or of a double-byte character.
const NO_BYTE: u8 = 0xFF;
/// Stands for a character in each of its bytes, if it has several.
const PART: char = '\u{FFFF}';
/// How many characters are context.
const NEAR: usize = 12;
const NO_BREAK_SPACE: u8 = 0xA0;

/// The bytes that `encoding` reads as a character.
#[inline]
fn code(char: char, encoding: Encoding) -> Option<Code> {
    let unit = u16::try_from(char).ok().filter(|_| char != LOST)?;
    let single = |byte| ([byte, 0, 0, 0], 1);
    match encoding.form() {
        _ if char.is_ascii() => Some(single(unit as u8)),
        Form::Utf16(order) => Some(order.arrange(unit.to_le_bytes())).map(|[first, second]| ([first, second, 0, 0], 2)),
        Form::Page(page) => page
            .byte(unit)
            .or_else(|| (unit < 0xA0 && HAS_ISO_TWIN.contains(&encoding)).then_some(unit as u8))
            .map(single),
        Form::MultiByte(set) if encoding == Encoding::BIG5 => set.write(char).or_else(|| old_big5(char)),
        Form::MultiByte(set) => set.write(char),
        _ => None,
    }
}

/// Whether a program that reads `encoding` puts this character for bytes that it cannot read.
fn marks_loss(char: char, encoding: Encoding) -> bool {
    matches!((char, encoding), ('?' | LOST, _) | ('・', Encoding::SHIFT_JIS))
}

/// Whether `encoding` can have given all the letters.
pub fn can_write(chars: &[Char], encoding: Encoding) -> bool {
    chars.iter().all(|own| code(own.char, encoding).is_some() || !price::is_letter(own.char))
}

/// Whether some misreader other than UTF-16 can have given all of the run that the text starts with. Any two bytes
/// may also be UTF-8 by chance.
pub fn may_be_misread(text: &str) -> bool {
    let mut misreaders =
        tuning::MISREADERS.iter().flat_map(|(_, encodings)| *encodings).filter(|one| one.unit_length() == 1);
    misreaders.any(|&one| {
        text.chars()
            .take_while(|char| !char.is_ascii())
            .all(|char| char < '\u{800}' || char == LOST || code(char, one).is_some())
    })
}

/// Unicode's old table of Big5, which Python and Java still read by, has kana and Cyrillic elsewhere than today's.
fn old_big5(char: char) -> Option<Code> {
    const ROW: usize = 157;
    #[rustfmt::skip]
    const FROM_C6A1: [RangeInclusive<char>; 13] = [
        'ヾ'..='ヾ', 'ゝ'..='ゞ', '々'..='々', 'ぁ'..='ん', 'ァ'..='ヶ', 'Д'..='Е', 'Ё'..='Ё', 'Ж'..='М', 'У'..='е', 'ё'..='ё',
        'ж'..='я', '①'..='⑩', '⑴'..='⑽',
    ];
    let range = FROM_C6A1.iter().position(|range| range.contains(&char))?;
    let before: usize = FROM_C6A1[..range].iter().map(|range| range.clone().count()).sum();
    let place = 63 + before + (char as usize - *FROM_C6A1[range].start() as usize);
    let (row, column) = ((place / ROW) as u8, (place % ROW) as u8);
    Some(([0xC6 + row, column + if column < 63 { 0x40 } else { 0xA1 - 63 }, 0, 0], 2))
}

/// A text as the bytes that it was read from.
#[derive(Default)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// For each byte, the character that it came from: only the last byte has its end and its penalty.
    origins: Vec<Char>,
}

impl Written {
    pub fn write(&mut self, text: &[Char], Accident { was, read_as }: Accident) -> Result<()> {
        self.bytes.clear();
        self.origins.clear();
        self.bytes.try_reserve(4 * text.len())?;
        self.origins.try_reserve(4 * text.len())?;
        let mut start = 0;
        for &own in text {
            let is_mark = was == Encoding::UTF_8 && !own.char.is_ascii() && marks_loss(own.char, read_as);
            match code(own.char, read_as).filter(|_| !is_mark) {
                Some(([byte, ..], 1)) => self.push(byte, own),
                Some((code, length)) => {
                    code[..length - 1]
                        .iter()
                        .for_each(|&byte| self.push(byte, Char { char: PART, end: start, penalty: 0, ..own }));
                    self.push(code[length - 1], Char { char: PART, ..own });
                }
                None if was == Encoding::UTF_8 => self.push(NO_BYTE, own),
                None => self.push(b' ', Char { penalty: IMPOSSIBLE, ..own }),
            }
            start = own.end;
        }
        Ok(())
    }

    fn push(&mut self, byte: u8, origin: Char) {
        self.bytes.push(byte);
        self.origins.push(origin);
    }

    /// Replaces `text` by what it was before the accident. `is_lowered` says that it was then put in lower case.
    pub fn undo(&mut self, text: &mut Vec<Char>, accident: Accident, is_lowered: bool, hints: &Hints) -> Result<()> {
        self.write(text, accident)?;
        text.clear();
        text.try_reserve(self.bytes.len())?;
        let mut at = 0;
        while let Some(&origin) = self.origins.get(at) {
            let (char, length, penalty) = match accident.was {
                _ if origin.char.is_ascii() && !marks_loss(origin.char, accident.read_as) => (origin.char, 1, 0),
                Encoding::UTF_8 => self.read_utf8(at, accident.read_as, is_lowered, text),
                was => match was.form().read(&self.bytes[at..]) {
                    Step::Char(char, length) if char.is_ascii() || !price::is_junk(char) => (char, length.into(), 0),
                    Step::Cut => (LOST, self.bytes.len() - at, tuning::LOST_CHARACTER + tuning::UNSEEN_LEAD),
                    _ => (origin.char, 1, IMPOSSIBLE),
                },
            };
            let is_repaired = length > 1 || char != origin.char;
            // A C1 control can be what an earlier misreading left.
            let is_stray = char.is_ascii_control() && !char.is_ascii_whitespace()
                || is_repaired && !char.is_ascii() && price::is_unusable(char);
            let origins = &self.origins[at..at + length];
            let penalty =
                origins.iter().fold(if is_repaired && is_stray { IMPOSSIBLE } else { penalty }, |sum, origin| {
                    (sum + origin.penalty).min(IMPOSSIBLE)
                });
            let end = origins[length - 1].end;
            text.push(Char { char, end, penalty, is_repaired });
            at += length;
            if accident.was == Encoding::UTF_8
                && length == 2
                && self.bytes[at - 1] == b' '
                && self.ends_word(text, at, hints)
            {
                text.last_mut().expect("just pushed").end = origin.end;
                text.push(Char { char: ' ', end, penalty: 0, is_repaired: false });
            }
        }
        Ok(())
    }

    /// The character at `at`, its length and its penalty. The structure of UTF-8 shows through some wear.
    fn read_utf8(&self, at: usize, read_as: Encoding, is_lowered: bool, text: &[Char]) -> (char, usize, i32) {
        let (bytes, own) = (&self.bytes[at..], self.origins[at].char);
        let is_mark =
            |offset: usize| self.origins.get(at + offset).is_some_and(|origin| marks_loss(origin.char, read_as));
        let continues = |offset: usize| matches!(bytes.get(offset), Some(0x80..=0xBF));
        // Unless text near it came back whole, what is left of a character must speak for itself.
        let has_repair = || text.iter().rev().take(NEAR).any(|own| own.is_repaired && own.char != LOST);
        let lost = |length: usize, is_telling: bool| {
            let doubt = if is_telling || has_repair() { 0 } else { tuning::UNSEEN_LEAD };
            (LOST, length, tuning::LOST_CHARACTER + (length as i32 - 1) * tuning::REMAINS + doubt)
        };
        // A double-byte set loses pairs of bytes, so what is left runs on to the next lead byte.
        let loss = |from: usize, is_telling: bool| {
            let is_remains =
                |offset: &usize| (continues(*offset) || is_mark(*offset)) && read_as.byte_table().is_none();
            lost(from + (from..).take_while(is_remains).count(), is_telling)
        };
        let with = |place: usize, byte: u8| {
            let (mut mended, length) = ([0; 4], bytes.len().min(4));
            mended[..length].copy_from_slice(&bytes[..length]);
            mended[place] = byte;
            match Form::Utf8.read(&mended[..length]) {
                Step::Char(char, length @ 2..) => Some((char, usize::from(length))),
                _ => None,
            }
        };
        let marks = (0..).take_while(|&offset| is_mark(offset)).take(4).count();
        let whole = match (Form::Utf8.read(bytes), read_cesu8(false, bytes)) {
            _ if marks > 0 => return if continues(marks) { loss(marks + 1, false) } else { (own, 1, 0) },
            (Step::Char(char, length), _) | (_, Step::Char(char, length)) => return (char, length.into(), 0),
            (Step::Malformed(length), _) => usize::from(length),
            _ => bytes.len(),
        };
        let capital =
            is_lowered.then(|| own.to_uppercase().next()).flatten().and_then(|capital| code(capital, read_as));
        if let Some((char, length)) = capital.and_then(|(code, _)| with(0, code[0])) {
            return (char, length, 0);
        }
        if let [_, b'\x0E'..=b'\x1E', next @ 0x80..=0xBF, ..] = *bytes
            && let Some((char, 2)) = with(1, next)
        {
            return (char, 3, tuning::WEAR);
        }
        // A no-break space looks like a space, and is trimmed like one.
        if let Some((char, length)) = (bytes.get(whole) == Some(&b' ')).then(|| with(whole, NO_BREAK_SPACE)).flatten() {
            return (char, length, tuning::WEAR);
        }
        let length = if matches!(bytes[0], 0xC2..=0xF4) { bytes[0].leading_ones() as usize } else { 0 };
        let ends_word = bytes.get(whole).is_none_or(|next| next.is_ascii() && !next.is_ascii_alphanumeric());
        // A limit cuts a field's last word short. A letter before a space, or one that is a word, is just that.
        let may_be_cut = bytes.get(1) != Some(&b' ') && text.last().is_some_and(|last| price::is_letter(last.char));
        match whole < length {
            true if is_mark(whole) => {
                let end = (whole..length).find(|&offset| !is_mark(offset) && !continues(offset));
                loss(end.unwrap_or(length), end.is_none())
            }
            // Some programs put this for a control. Inside a word it is common in sound text.
            true if matches!(bytes[whole..], [b'_'] | [b'_', ..b'0', ..]) && whole + 1 == length => lost(length, true),
            true if ends_word && (whole > 1 || may_be_cut && has_repair()) => lost(whole, false),
            // Editors and templates put signs around words.
            _ if own != PART && !price::is_letter(own) => (own, 1, tuning::WEAR),
            _ => (own, 1, IMPOSSIBLE),
        }
    }

    /// Whether the space that ended the last character also parted it from the word at `at`, two spaces having been made one.
    fn ends_word(&self, text: &[Char], at: usize, hints: &Hints) -> bool {
        let before = text[text.len().saturating_sub(NEAR)..].iter().map(|own| own.char);
        let after =
            self.bytes[at..self.bytes.len().min(at + NEAR)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let cost =
            |gap: &str| Meter::new(Encoding::UTF_8, hints).add(before.clone().chain(gap.chars()).chain(after.chars()));
        !after.is_empty() && !after.starts_with(' ') && cost(" ") < cost("")
    }
}
