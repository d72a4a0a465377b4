//! The general check for a number that counts the bytes after it, as in netstrings, bencode and the dumps of Redis and git.
//!
//! Any number may happen to be the length of what follows. So numbers are grouped by the signs around them, and a group
//! counts bytes only if nearly all of it does.

use crate::reading::Part;
use std::collections::HashMap;
use std::ops::Range;

const LONGEST_NUMBER: usize = 8;
const LONGEST_GAP: usize = 4;
const MOST_GROUPS: usize = 4096;
/// How many different lengths must be right, where no single one is convincing.
const ENOUGH: usize = 3;
/// A number is seldom by chance the length of the rest of its line, if that is as long as this.
const LONG: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    context: Context,
    /// The signs between the number and what it may count. `None` if it counts itself too.
    gap: Option<[u8; LONGEST_GAP]>,
}

/// Other numbers may have the same gap, so each is also grouped in narrower ways.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Context {
    Any,
    After(u8),
    /// It has a line to itself, and what it may count lies within the next.
    BeforeLine,
}

#[derive(Default)]
struct Group {
    numbers: u64,
    right: u64,
    /// What follows the counted bytes.
    end: Option<u8>,
    lengths: Vec<usize>,
    is_convincing: bool,
    first_line: u64,
}

#[derive(Default)]
pub struct Counts(HashMap<Shape, Group>);

impl Counts {
    /// Only numbers whose bytes go beyond ASCII matter, since the others stay right.
    pub fn scan(&mut self, part: &Part) {
        let (text, mut end, mut next_high) = (part.text, 0, 0);
        let first_high = text.iter().position(|byte| !byte.is_ascii()).filter(|_| part.is_first);
        while let Some(start) = text[end..].iter().position(u8::is_ascii_digit).map(|skipped| end + skipped) {
            end = start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if next_high < end {
                let Some(skipped) = text[end..].iter().position(|byte| !byte.is_ascii()) else { return };
                next_high = end + skipped;
            }
            let digits = Some(&text[start..end]).filter(|digits| digits.len() <= LONGEST_NUMBER).unwrap_or_default();
            let length = digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
            let signs = text[end..].iter().take(LONGEST_GAP).take_while(|byte| !class(**byte).is_ascii_alphanumeric());
            // Fortran writes `5Hhello`.
            let gap = if text[end] == b'H' { 1 } else { signs.count() };
            let opens_line = class_before(text, start) == b'\n';
            for from in (end + usize::from(!opens_line)..=end + gap).chain(opens_line.then_some(start)) {
                if from + length > next_high && (part.is_last || from + length < text.len()) {
                    // A format that counts its text counts the first of it too. A fraction counts nothing.
                    let may_convince =
                        first_high == Some(next_high) && !matches!(text[..start], [.., b'0'..=b'9', b'.']);
                    self.add(part, start..end, from..from + length, may_convince);
                }
            }
        }
    }

    fn add(&mut self, part: &Part, number: Range<usize>, counted: Range<usize>, may_convince: bool) {
        let (text, before) = (part.text, class_before(part.text, number.start));
        let gap = text.get(number.end..counted.start);
        let end = end_of(text, counted.end, gap == Some(b":"));
        let is_one_line = || {
            text.get(counted.clone()).is_some_and(|bytes| memchr::memchr(b'\n', &bytes[..bytes.len() - 1]).is_none())
        };
        let is_before_line = before == b'\n' && gap.is_some_and(|gap| gap.ends_with(b"\n")) && is_one_line();
        for context in
            [Context::Any, Context::After(before)].into_iter().chain(is_before_line.then_some(Context::BeforeLine))
        {
            let gap = gap.map(|gap| std::array::from_fn(|at| gap.get(at).copied().unwrap_or(0)));
            if self.0.len() == MOST_GROUPS && !self.0.contains_key(&Shape { context, gap }) {
                continue;
            }
            let group = self.0.entry(Shape { context, gap }).or_default();
            group.numbers += 1;
            if !end.is_some_and(|end| end == END_OF_FILE || *group.end.get_or_insert(end) == end) {
                continue;
            }
            group.right += 1;
            if group.lengths.len() < ENOUGH && !group.lengths.contains(&counted.len()) {
                group.lengths.push(counted.len());
            }
            if group.right == 1 {
                let fills_line =
                    counted.len() >= LONG && matches!(end, Some(END_OF_FILE | b'\n' | b'<')) && is_one_line();
                group.is_convincing =
                    may_convince && (fills_line || looks_like_count(text, number.clone(), counted.start));
                group.first_line = part.line(number.start);
            }
        }
    }

    pub fn first_line(&self) -> Option<u64> {
        let counts = |group: &&Group| {
            group.right * 10 >= group.numbers * 9 && (group.is_convincing || group.lengths.len() == ENOUGH)
        };
        self.0.values().filter(counts).map(|group| group.first_line).min()
    }
}

/// Whether a number is written as the known formats write a count: `5:hello`, or at the end of a line after a mark.
fn looks_like_count(text: &[u8], number: Range<usize>, from: usize) -> bool {
    const MARKS: [&[u8]; 7] = [b"$", b"{", b"\ndata ", b"\nV ", b"ength: ", b"ize: ", b"ytes: "];
    let is_marked = MARKS.iter().any(|mark| text[..number.start].ends_with(mark));
    // A time of day goes on with a digit.
    let gap = text.get(number.end..from).filter(|_| !text[from].is_ascii_digit());
    gap.is_some_and(|gap| gap == b":" || is_marked && gap.ends_with(b"\n"))
}

const END_OF_FILE: u8 = 0x80;

/// What sort of end the bytes before `end` have. `None` if they stop inside a word or a number.
fn end_of(text: &[u8], end: usize, follows_colon: bool) -> Option<u8> {
    match *text.get(end - 1..)? {
        [] => None,
        [_] => Some(END_OF_FILE),
        // Bencode goes on with a letter or a digit.
        [_, b'e'] | [_, b'e' | b'i' | b'l' | b'd', b'e' | b'0'..=b'9', ..] if follows_colon => Some(b':'),
        [_, next, ..] if follows_colon => (!matches!(class(next), b'a' | b' ' | b'.')).then_some(b':'),
        [b'\n', ..] => Some(b'\n'),
        [last, next, ..] => Some(class(next)).filter(|&next| next != b'a' && next != class(last)),
    }
}

fn class_before(text: &[u8], at: usize) -> u8 {
    at.checked_sub(1).map_or(b'\n', |before| class(text[before]))
}

/// Letters are alike, and so are digits and line ends.
fn class(byte: u8) -> u8 {
    match byte {
        b'0'..=b'9' => b'0',
        b'\r' => b'\n',
        _ if byte.is_ascii_alphabetic() || !byte.is_ascii() => b'a',
        _ => byte,
    }
}
