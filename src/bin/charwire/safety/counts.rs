//! The general check for a number that counts the bytes after it, as in netstrings, bencode and the dumps of Redis and git.
//!
//! Any number may happen to be the length of what follows. So numbers are grouped by the signs around them, and a group
//! counts bytes only if nearly all of it does.

use crate::reading::Part;
use std::collections::HashMap;

const LONGEST_NUMBER: usize = 8;
const LONGEST_GAP: usize = 4;
const MOST_GROUPS: usize = 4096;
/// How many different lengths must be right, where the signs alone do not suggest a count.
const ENOUGH: usize = 3;

/// The sign before a number, and those between it and what it may count. `None` if it counts itself too.
type Shape = (u8, Option<[u8; LONGEST_GAP]>);

#[derive(Default)]
struct Group {
    numbers: u64,
    right: u64,
    /// What follows the counted bytes.
    end: Option<u8>,
    lengths: Vec<usize>,
    is_suggestive: bool,
    first_line: u64,
}

#[derive(Default)]
pub struct Counts(HashMap<Shape, Group>);

impl Counts {
    /// Only numbers whose bytes go beyond ASCII matter, since the others stay right.
    pub fn scan(&mut self, part: &Part) {
        let (text, mut at, mut next_high) = (part.text, 0, 0);
        while let Some(start) = text[at..].iter().position(u8::is_ascii_digit).map(|skipped| at + skipped) {
            at = start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if next_high < at {
                let Some(skipped) = text[at..].iter().position(|byte| !byte.is_ascii()) else { return };
                next_high = at + skipped;
            }
            let digits = Some(&text[start..at]).filter(|digits| digits.len() <= LONGEST_NUMBER).unwrap_or_default();
            let length = digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
            if at + LONGEST_GAP + length <= next_high {
                continue;
            }
            let before = start.checked_sub(1).map_or(b'\n', |before| class(text[before]));
            let signs =
                text[at..].iter().take(LONGEST_GAP).take_while(|byte| !class(**byte).is_ascii_alphanumeric()).count();
            // Fortran writes `5Hhello`.
            let signs = if text[at] == b'H' { 1 } else { signs };
            let starts = (at + usize::from(before != b'\n')..=at + signs).chain((before == b'\n').then_some(start));
            for from in starts.filter(|from| from + length > next_high && (part.is_last || from + length < text.len()))
            {
                let gap = text.get(at..from);
                let shape = (before, gap.map(|gap| std::array::from_fn(|at| gap.get(at).copied().unwrap_or(0))));
                if self.0.len() == MOST_GROUPS && !self.0.contains_key(&shape) {
                    continue;
                }
                let group = self.0.entry(shape).or_default();
                if group.add(text, from + length, length, gap == Some(b":")) && group.right == 1 {
                    let opens = matches!(before, b'\n' | b'$' | b'{') || text[..start].ends_with(b"\ndata ");
                    let is_time = text[from].is_ascii_digit();
                    group.is_suggestive =
                        gap.is_some_and(|gap| (gap == b":" || opens && gap.ends_with(b"\n")) && !is_time);
                    group.first_line = part.line(start);
                }
            }
        }
    }

    pub fn first_line(&self) -> Option<u64> {
        let counts = |group: &&Group| {
            group.right * 10 >= group.numbers * 9 && (group.is_suggestive || group.lengths.len() == ENOUGH)
        };
        self.0.values().filter(counts).map(|group| group.first_line).min()
    }
}

impl Group {
    /// Whether the counted bytes stop at `end` as those of the others do.
    fn add(&mut self, text: &[u8], end: usize, length: usize, follows_colon: bool) -> bool {
        self.numbers += 1;
        let is_right = match text.get(end - 1..) {
            Some([_]) => true,
            // Bencode goes on with a letter or a digit.
            Some(
                [_, b',' | b'\n' | b'\r' | b'0'..=b'9', ..]
                | [_, b'e']
                | [_, b'e' | b'i' | b'l' | b'd', b'e' | b'0'..=b'9', ..],
            ) if follows_colon => true,
            Some(&[last, next, ..]) => {
                let [last, next] = [last, next].map(class);
                let end = if last == b'\n' { last } else { next };
                last != next && !matches!(end, b'a' | b' ') && !follows_colon && *self.end.get_or_insert(end) == end
                    || last == b'\n' && self.end == Some(last)
            }
            _ => false,
        };
        if is_right && self.lengths.len() < ENOUGH && !self.lengths.contains(&length) {
            self.lengths.push(length);
        }
        self.right += u64::from(is_right);
        is_right
    }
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
