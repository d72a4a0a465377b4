//! Undoes one supposed accident: writes a text back into bytes, and reads those another way.

use crate::clean::draft::spans;
use crate::clean::words::ascii_length;
use crate::detect::price;
use crate::encoding::unicode::read_cesu8;
use crate::encoding::{Form, Step};
use crate::fallible::Put;
use crate::{Encoding, Hints, Result};
use arrayvec::ArrayString;
use std::ops::{Range, RangeInclusive};

const BIG5: Encoding = Encoding::named("Big5");
/// The pages that differ from a part of ISO 8859 only where that has controls, and so stand for it too.
const HAS_ISO_TWIN: [Encoding; 4] = [
    Encoding::WINDOWS_1252,
    Encoding::named("windows-1254"),
    Encoding::named("windows-1255"),
    Encoding::named("windows-874"),
];
const LOST: char = char::REPLACEMENT_CHARACTER;
/// Stands in the bytes for a character that has none. UTF-8 never has it.
const NO_BYTE: u8 = 0xFF;

/// A text as the bytes that it may have been read from.
#[derive(Default)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// For each byte and for the end, the place in the text of the character that starts there.
    starts: Vec<Option<u32>>,
    /// Whether each character had its bytes.
    pub is_exact: bool,
}

impl Written {
    /// False if the encoding cannot have given the text. A loss or a sign that it lacks may have come later.
    pub fn write(&mut self, text: &str, encoding: Encoding) -> Result<bool> {
        if !may_have_given(encoding, text) {
            return Ok(false);
        }
        self.bytes.clear();
        self.starts.clear();
        self.bytes.try_reserve(2 * text.len())?;
        self.starts.try_reserve(2 * text.len() + 1)?;
        self.is_exact = true;
        for (at, char) in text.char_indices() {
            let (code, length) = match code(char, encoding) {
                Some(code) => code,
                None if char == LOST || is_punctuation(char) => {
                    self.is_exact = false;
                    ([NO_BYTE; 4], 1)
                }
                None => return Ok(false),
            };
            self.bytes.extend(&code[..length]);
            self.starts.extend((0..length).map(|byte| (byte == 0).then_some(at as u32)));
        }
        self.starts.push(Some(text.len() as u32));
        Ok(true)
    }

    /// Whether the bytes have U+FFFD in UTF-8.
    pub fn has_mark_of_loss(&self) -> bool {
        memchr::memmem::find(&self.bytes, LOST.encode_utf8(&mut [0; 4]).as_bytes()).is_some()
    }

    /// The character of `text` that is this one byte.
    fn char_at(&self, text: &str, at: usize) -> Option<char> {
        let (start, _) = self.starts[at].zip(*self.starts.get(at + 1)?)?;
        text[start as usize..].chars().next()
    }
}

/// Cheap tests that rule most encodings out.
fn may_have_given(encoding: Encoding, text: &str) -> bool {
    let mut foreign = text[ascii_length(text.as_bytes())..].chars();
    let may_be_written = |char| code(char, encoding).is_some() || char == LOST || is_punctuation(char);
    foreign.clone().take(2).all(may_be_written)
        && match encoding.form() {
            // One character, however often, is two letters of ASCII by chance.
            Form::Utf16(_) => foreign.next().is_some_and(|first| foreign.any(|char| char != first && !char.is_ascii())),
            // The sets of East Asia have Latin letters too, but no misreading gives only those.
            Form::MultiByte(_) => foreign.any(|char| char >= '\u{3000}'),
            _ => true,
        }
}

#[inline]
fn code(char: char, encoding: Encoding) -> Option<([u8; 4], usize)> {
    let unit = u16::try_from(char).ok().filter(|_| char != LOST)?;
    let single = |byte| ([byte, 0, 0, 0], 1);
    match encoding.form() {
        // 8-bit text has no zeros.
        Form::Utf16(order) => {
            let [first, second] = order.arrange(unit.to_le_bytes());
            (first != 0 && second != 0).then_some(([first, second, 0, 0], 2))
        }
        _ if char.is_ascii() => Some(single(unit as u8)),
        Form::Page(page) => page
            .byte(unit)
            .or_else(|| (unit < 0xA0 && HAS_ISO_TWIN.contains(&encoding)).then_some(unit as u8))
            .map(single),
        Form::MultiByte(set) if encoding == BIG5 => set.write(char).or_else(|| old_big5(char)),
        Form::MultiByte(set) => set.write(char),
        _ => None,
    }
}

/// Unicode's old table of Big5, which Python and Java still read by, has kana and Cyrillic elsewhere than today's.
fn old_big5(char: char) -> Option<([u8; 4], usize)> {
    const ROW: usize = 157;
    const FROM_C6A1: [RangeInclusive<char>; 13] = [
        'ヾ'..='ヾ',
        'ゝ'..='ゞ',
        '々'..='々',
        'ぁ'..='ん',
        'ァ'..='ヶ',
        'Д'..='Е',
        'Ё'..='Ё',
        'Ж'..='М',
        'У'..='е',
        'ё'..='ё',
        'ж'..='я',
        '①'..='⑩',
        '⑴'..='⑽',
    ];
    let range = FROM_C6A1.iter().position(|range| range.contains(&char))?;
    let before: usize = FROM_C6A1[..range].iter().map(|range| range.clone().count()).sum();
    let place = 63 + before + (char as usize - *FROM_C6A1[range].start() as usize);
    let (row, column) = ((place / ROW) as u8, (place % ROW) as u8);
    Some(([0xC6 + row, column + if column < 63 { 0x40 } else { 0xA1 - 63 }, 0, 0], 2))
}

/// A short word as the UTF-8 that it is in a single-byte page, perhaps with a last A0 that passed for a space.
pub fn as_utf8(word: &str, page: Encoding) -> Option<ArrayString<64>> {
    let (mut bytes, mut length) = ([0xA0; 64], 0);
    for char in word.chars() {
        *bytes[..63].get_mut(length)? = code(char, page)?.0[0];
        length += 1;
    }
    ArrayString::from(str::from_utf8(&bytes[..length]).or_else(|_| str::from_utf8(&bytes[..=length])).ok()?).ok()
}

/// What editors and templates put around words.
fn is_punctuation(char: char) -> bool {
    matches!(char, '\u{A0}' | '«' | '»' | '\u{85}' | '\u{91}'..='\u{97}' | '\u{2010}'..='\u{2026}')
}

/// The text that was meant.
#[derive(Default)]
pub struct Undone {
    pub text: String,
    /// Each place where a character ends both in the damaged text and in this.
    joints: Vec<(u32, u32)>,
    /// How many further mishaps it supposes.
    pub wear: i32,
}

impl Undone {
    /// False unless all of it comes back as characters that text has.
    pub fn read(&mut self, written: &Written, encoding: Encoding) -> Result<bool> {
        self.clear();
        let mut at = 0;
        while at < written.bytes.len() {
            let (Some(char), length) = encoding.first_char(&written.bytes[at..]) else { return Ok(false) };
            if price::is_junk(char) && !char.is_ascii_whitespace() || price::is_unusable(char) {
                return Ok(false);
            }
            at += length;
            self.push(char, written.starts[at])?;
        }
        Ok(true)
    }

    /// `read` for UTF-8, whose structure shows through some wear. `damaged` is the text that was written.
    pub fn read_utf8(&mut self, written: &Written, damaged: &str, hints: &Hints) -> Result<bool> {
        self.clear();
        let (bytes, mut at) = (&written.bytes[..], 0);
        while at < bytes.len() {
            let (char, length) = match read_cesu8(false, &bytes[at..]) {
                Step::Char(char, length) => (char, length.into()),
                _ => match Encoding::UTF_8.first_char(&bytes[at..]) {
                    (Some(char), length) => (char, length),
                    _ => {
                        let Some(worn) = worn(written, damaged, at) else { return Ok(false) };
                        // A character that is cut off is believed only after one like it.
                        let is_cut =
                            worn.0 == LOST && at + worn.1 == bytes.len() && written.is_exact && !bytes.ends_with(b"?");
                        if is_cut && self.text.chars().next_back().is_none_or(|last| last.len_utf8() <= worn.1) {
                            return Ok(false);
                        }
                        self.wear += 1;
                        worn
                    }
                },
            };
            // A C1 control or a loss can be what an earlier misreading left.
            let is_stray = char.is_ascii_control() && !char.is_ascii_whitespace();
            if (is_stray || price::is_unusable(char)) && written.char_at(damaged, at) != Some(char) {
                return Ok(false);
            }
            at += length;
            self.push(char, written.starts[at])?;
            if bytes[at - 1] == b' ' && length > 1 && self.ends_word(&bytes[at..], hints) {
                self.joints.pop();
                self.joints.put((written.starts[at - 1].unwrap_or_default(), self.text.len() as u32))?;
                self.push(' ', written.starts[at])?;
            }
        }
        Ok(self.text != damaged)
    }

    /// Whether the space that ended the last character also parted it from `rest`, two spaces having been made one.
    fn ends_word(&self, rest: &[u8], hints: &Hints) -> bool {
        const NEAR: usize = 12;
        if !self.text.ends_with(|char| ('À'..='ÿ').contains(&char)) || rest.first().is_none_or(|&next| next == b' ') {
            return false;
        }
        let start = self.text.char_indices().rev().take(NEAR).last().map_or(0, |(at, _)| at);
        let after = &rest[..rest.len().min(NEAR)];
        let after = after.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let cost = |gap| price::of_text([&self.text[start..], gap, after].into_iter().flat_map(str::chars), hints);
        cost(" ") < cost("")
    }

    fn clear(&mut self) {
        self.text.clear();
        self.joints.clear();
        self.wear = 0;
    }

    fn push(&mut self, char: char, damaged_end: Option<u32>) -> Result<()> {
        self.text.put(char)?;
        damaged_end.map_or(Ok(()), |end| self.joints.put((end, self.text.len() as u32)))
    }

    /// What a part of the damaged text became.
    pub fn part(&self, part: &Range<usize>) -> &str {
        let place = |at| {
            let before = self.joints.partition_point(|&(old, _)| old as usize <= at);
            before.checked_sub(1).map_or(0, |joint| self.joints[joint].1 as usize)
        };
        &self.text[place(part.start)..place(part.end)]
    }

    /// Each part of the damaged text that differs, with what was meant.
    pub fn changes<'a>(&'a self, damaged: &'a str) -> impl Iterator<Item = (Range<usize>, &'a str)> {
        let starts = [(0, 0)].into_iter().chain(self.joints.iter().copied());
        let parts = starts.zip(&self.joints).map(|((old, new), &(old_end, new_end))| {
            (old as usize..old_end as usize, &self.text[new as usize..new_end as usize])
        });
        parts.filter(|(part, meant)| damaged[part.clone()] != **meant)
    }
}

/// What stood where UTF-8 is now broken, and how many bytes are left of it.
fn worn(written: &Written, damaged: &str, at: usize) -> Option<(char, usize)> {
    let bytes = &written.bytes[at..];
    let length = match bytes[0] {
        0xC2..=0xF4 => bytes[0].leading_ones() as usize,
        _ => return written.char_at(damaged, at).filter(|&char| char == LOST || is_punctuation(char)).zip(Some(1)),
    };
    let (mut mended, mut is_lost, mut spaces) = ([bytes[0]; 4], false, 0);
    for (place, mend) in mended.iter_mut().enumerate().take(length).skip(1) {
        *mend = match bytes.get(place) {
            Some(&byte @ 0x80..=0xBF) => byte,
            // A0 looks like a space, and is trimmed like one.
            Some(b' ') if spaces == 0 => {
                spaces += 1;
                0xA0
            }
            None if place > 1 && spaces == 0 => return Some((LOST, place)),
            Some(&byte) if written.char_at(damaged, at + place) == Some(LOST) || byte == b'?' && place > 1 => {
                is_lost = true;
                0x90
            }
            _ => return written.char_at(damaged, at).filter(|&char| is_punctuation(char)).zip(Some(1)),
        };
    }
    if is_lost { Some((LOST, length)) } else { Encoding::UTF_8.first_char(&mended[..length]).0.zip(Some(length)) }
}

/// What a C1 control's byte is in windows-1252. Other characters stay.
pub fn as_windows_1252(char: char) -> char {
    match char {
        '\u{80}'..='\u{9F}' => Encoding::WINDOWS_1252.first_char(&[char as u8]).0.unwrap_or(char),
        _ => char,
    }
}

/// The C1 controls that windows-1252 has signs for, with those signs.
pub fn c1_signs(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    spans(text).filter(|&(_, char)| as_windows_1252(char) != char).map(|(span, char)| (span, as_windows_1252(char)))
}
