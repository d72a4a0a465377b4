//! MARC-8 and ANSEL, whose marks stand before their letter, where Unicode's stand behind it.

use super::queue::{LONGEST_STEP, Queue, Sink};
use crate::encoding::Step;
use crate::encoding::marc8::{Marc8, Set, TIES, is_mark};
use unicode_normalization::char::{compose, decompose_canonical};

const ESC: u8 = 0x1B;

/// An escape and a byte.
const LONGEST_CODE: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Reader {
    low: Set,
    /// The set that an escape put in the high bytes.
    high: Option<Set>,
    /// Whether the low and the high bytes are in a set of three-byte codes.
    are_wide: [bool; 2],
    /// How many ties have had only their first half.
    open_ties: u8,
    /// The mark that was read last. Once a letter has gone ahead, each byte up to its own gives the mark before.
    late: Option<char>,
}

impl Reader {
    pub fn read(&mut self, encoding: &Marc8, bytes: &[u8]) -> Step {
        let step = self.read_in_place(encoding, bytes);
        let Step::Char(c, _) = step else { return step };
        let Some(mark) = self.late else {
            return if is_mark(c) { self.read_letter_of(c, encoding, bytes) } else { step };
        };
        self.late = is_mark(c).then_some(c);
        if self.open_ties > 0 && TIES.iter().any(|tie| tie[2] == mark) {
            self.open_ties -= 1;
            return Step::Shift(1);
        }
        self.open_ties = self.open_ties.saturating_add(TIES.iter().any(|tie| tie[0] == mark).into());
        Step::Char(mark, 1)
    }

    /// Gives the letter that a mark belongs to, and takes only the mark.
    fn read_letter_of(&mut self, mark: char, encoding: &Marc8, bytes: &[u8]) -> Step {
        let (mut ahead, mut rest) = (*self, &bytes[1..bytes.len().min(LONGEST_STEP)]);
        loop {
            rest = match if rest.is_empty() { Step::Cut } else { ahead.read_in_place(encoding, rest) } {
                Step::Shift(length) => &rest[length.into()..],
                Step::Char(c, _) if is_mark(c) => &rest[1..],
                Step::Char(letter, _) if !letter.is_control() => {
                    self.late = Some(mark);
                    return Step::Char(letter, 1);
                }
                Step::Cut if bytes.len() < LONGEST_STEP => return Step::Cut,
                _ => return Step::Malformed(1),
            }
        }
    }

    /// Reads in the order of the bytes.
    fn read_in_place(&mut self, encoding: &Marc8, bytes: &[u8]) -> Step {
        let (byte, half) = (bytes[0], usize::from(bytes[0] >> 7));
        match byte {
            ESC if encoding.has_escapes => return self.read_escape(&bytes[1..]),
            // Each record, field and subfield starts in the default sets.
            b'\n' | 0x1D..=0x1F => *self = Self::default(),
            _ if self.are_wide[half] && (byte & 0x7F).is_ascii_graphic() => {
                let length = bytes.iter().take(3).take_while(|&&byte| byte & 0x7F >= b' ').count();
                return if length < 3 && length == bytes.len() { Step::Cut } else { Step::Malformed(length as u8) };
            }
            _ => {}
        }
        Step::of([self.low, self.high.unwrap_or(encoding.high)][half].read(byte), 1)
    }

    /// Reads what follows an ESC.
    fn read_escape(&mut self, bytes: &[u8]) -> Step {
        let is_wide = bytes.first() == Some(&b'$');
        let (is_high, rest) = match &bytes[is_wide.into()..] {
            [b')' | b'-', rest @ ..] => (true, rest),
            [b'(' | b',', rest @ ..] => (false, rest),
            rest @ ([] | [b'b' | b'g' | b'p' | b's', ..]) => (false, rest),
            rest if is_wide => (false, rest),
            _ => return Step::Malformed(1),
        };
        let (set, rest) = match rest.strip_prefix(b"!").unwrap_or(rest) {
            [] => return Step::Cut,
            [b'0'..=b'~', rest @ ..] if is_wide => (Set::UNKNOWN, rest),
            [b's', rest @ ..] => (Set::ASCII, rest),
            [last @ b'0'..=b'~', rest @ ..] => (Set::with_final(*last).unwrap_or(Set::UNKNOWN), rest),
            _ => return Step::Malformed(1),
        };
        *if is_high { self.high.insert(set) } else { &mut self.low } = set;
        self.are_wide[usize::from(is_high)] = is_wide;
        Step::Shift((1 + bytes.len() - rest.len()) as u8)
    }
}

/// Writes marks at once, while the encoder holds their letter back. ANSEL stays in the high bytes throughout.
#[derive(Clone, Copy, Default)]
pub struct Writer {
    low: Set,
    /// The bytes that stand before the held letter. A reader looks only so far for it.
    marks_length: u8,
    /// The code of a tie's second half, which the next letter gets.
    tie_end: Option<u8>,
}

impl Writer {
    /// Starts on a character that is no mark, and gives the letter to hold.
    pub fn start(&mut self, encoding: &Marc8, c: char, out: &mut Sink) -> Option<char> {
        let (mut trial, mut marks) = (Self { low: self.low, ..Self::default() }, Queue::default());
        if let Some(half) = self.tie_end.filter(|_| !c.is_control()) {
            marks.sink().push(&[half]);
            trial.marks_length = 1;
        }
        let mut letter = encoding.code(c).map(|_| c);
        if letter.is_none() && c.is_alphabetic() {
            let mut count = 0;
            decompose_canonical(c, |part| {
                letter = match count {
                    0 => encoding.code(part).map(|_| part),
                    _ => letter.and_then(|letter| trial.add_mark(encoding, letter, part, &mut marks.sink())),
                };
                count += 1;
            });
            // The Kelvin sign is not K.
            letter = letter.filter(|_| count > 1);
        }
        let letter = letter.filter(|&letter| !is_mark(letter))?;
        *self = trial;
        out.push(marks.bytes());
        Some(letter)
    }

    /// Puts a mark on the held letter, and gives the letter to hold: o and a horn are one code.
    pub fn add_mark(&mut self, encoding: &Marc8, letter: char, mark: char, out: &mut Sink) -> Option<char> {
        if !is_mark(mark) || encoding.code(mark).is_none() {
            return compose(letter, mark).filter(|&both| encoding.code(both).is_some());
        }
        if usize::from(self.marks_length) + 2 * LONGEST_CODE > LONGEST_STEP {
            return None;
        }
        let start = *out.length;
        self.write(encoding, mark, out)?;
        self.marks_length += (*out.length - start) as u8;
        if let Some(tie) = TIES.iter().find(|tie| tie[0] == mark) {
            self.tie_end = encoding.code(tie[2]).map(|code| code.0);
        }
        Some(letter)
    }

    /// Writes a character that has a code of its own.
    pub fn write(&mut self, encoding: &Marc8, c: char, out: &mut Sink) -> Option<()> {
        let (byte, set) = encoding.code(c)?;
        self.designate(set.unwrap_or(self.low), out);
        out.push(&[byte]);
        Some(())
    }

    fn designate(&mut self, set: Set, out: &mut Sink) {
        match std::mem::replace(&mut self.low, set) {
            before if before == set => {}
            _ if set.has_short_escape() => out.push(&[ESC, set.final_byte()]),
            before if before.has_short_escape() && set == Set::ASCII => out.push(&[ESC, b's']),
            _ => out.push(&[ESC, b'(', set.final_byte()]),
        }
    }

    /// Returns the output to ASCII.
    pub fn close(&mut self, out: &mut Sink) {
        self.designate(Set::ASCII, out);
    }
}
