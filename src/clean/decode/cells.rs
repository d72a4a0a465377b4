//! Cuts bytes of any encoding into cells, and finds the words in them that are not ASCII.
//!
//! A cut always comes after an ASCII byte. Even where that byte is the second half of a character, the next starts one.

use crate::Result;
use crate::clean::{escapes::Escapes, hash};
use crate::fallible::Put;
use std::ops::Range;

/// Columns are told apart by a number below this.
pub const COLUMNS: usize = 64;
/// So many bytes of ASCII on either side of a word tell its language.
const CONTEXT: usize = 32;
/// A longer field is several cells.
const LONGEST_CELL: usize = 160;
/// So many bytes before a value stand for its key or tag.
const KEY: usize = 6;

/// The widest boundary between a word and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Word,
    Field,
    Row,
}

pub struct Word {
    /// With the byte that ends it.
    pub own: Range<usize>,
    /// With the ASCII around it. These touch within a cell.
    pub span: Range<usize>,
    pub gap: Gap,
    pub column: usize,
    pub starts_cell: bool,
    /// Whether it has stood in the window before. Repetition proves nothing.
    pub is_repeat: bool,
}

pub fn cells(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|_, next| !next.starts_cell)
}

/// Where the bytes stand in a row of CSV, TSV, Hive, SQL, JSON or XML. A mistake here costs only some evidence.
#[derive(Default)]
struct Row {
    column: usize,
    quote: Option<u8>,
    control: u8,
}

impl Row {
    /// The boundary that the byte at `at` makes, if any.
    #[inline]
    fn step(&mut self, bytes: &[u8], at: usize) -> Option<Gap> {
        if bytes[at] > b'>' && bytes[at] != b'|' {
            return None;
        }
        let (before, after) = (bytes[..at].last().copied(), bytes.get(at + 1).copied());
        let gap = match (bytes[at], self.quote) {
            (b'\n' | b'\r', _) => Gap::Row,
            // A stray control may have split a character. One that comes again is a separator.
            (stray @ b'\x0E'..=b'\x1E', _)
                if std::mem::replace(&mut self.control, stray) != stray && before.min(after) >= Some(0x80) =>
            {
                return None;
            }
            (..b' ', _) => Gap::Field,
            (b'"', None | Some(b'"')) if before != Some(b'\\') => {
                self.quote = self.quote.xor(Some(b'"'));
                Gap::Word
            }
            (b'\'', None) if matches!(before, Some(b'(' | b',')) => {
                self.quote = Some(b'\'');
                Gap::Word
            }
            (b'\'', Some(b'\'')) if matches!(after, Some(b')' | b',')) => {
                self.quote = None;
                Gap::Word
            }
            (b'(', None) if matches!(after, Some(b'0'..=b'9' | b'\'')) => Gap::Row,
            // In prose, a space follows.
            (b',' | b';', None) if after != Some(b' ') || matches!(before, Some(b'"' | b'\'')) => Gap::Field,
            (b'|' | b'<', None) => Gap::Field,
            (sign @ (b':' | b'>'), None) if sign == b'>' || before == Some(b'"') => {
                self.column = (hash::of_bytes(&bytes[at.saturating_sub(KEY)..at]) >> 56) as usize;
                Gap::Field
            }
            (b' ' | b'"' | b',' | b';' | b'|' | b'/' | b'=' | b':' | b'<' | b'>', _) => Gap::Word,
            _ => return None,
        };
        match gap {
            Gap::Row => (self.column, self.quote) = (0, None),
            Gap::Field => self.column += 1,
            Gap::Word => {}
        }
        Some(gap)
    }
}

/// Whether the line has several fields.
pub fn is_row(line: &[u8]) -> bool {
    let mut marks =
        memchr::memchr3_iter(b',', b';', b'|', line).chain(memchr::memchr3_iter(b'\t', b'\x01', b'<', line));
    marks.any(|at| Row::default().step(line, at) == Some(Gap::Field))
}

/// Appends the words of some lines of `bytes`.
pub fn cut(bytes: &[u8], lines: Range<usize>, escapes: Escapes, words: &mut Vec<Word>) -> Result<()> {
    let (mut row, mut gap, mut is_foreign) = (Row::default(), Gap::Row, false);
    let (mut at, mut start, mut field, mut cell) = (lines.start, lines.start, lines.start, lines.start);
    while at < lines.end {
        let (column, escape) = (row.column % COLUMNS, escapes.read(&bytes[at..lines.end]));
        let boundary = if escape.is_none() { row.step(bytes, at) } else { None };
        is_foreign |= escape.map_or(!bytes[at].is_ascii(), |(char, _)| !char.is_ascii());
        at += escape.map_or(1, |(_, length)| length);
        let Some(boundary) = boundary.or((at == lines.end).then_some(Gap::Word)) else { continue };

        let last = words.last_mut().filter(|last| gap == Gap::Word && last.span.end == start);
        if std::mem::take(&mut is_foreign) {
            let starts_cell = last.is_none() || at - cell > LONGEST_CELL;
            let near = field.max(last.map_or(start.saturating_sub(CONTEXT), |last| last.span.end));
            let near = near.max(words.last().map_or(0, |last| last.span.end));
            let from = if near == field {
                near
            } else {
                memchr::memchr(b' ', &bytes[near..start]).map_or(start, |space| near + space + 1)
            };
            cell = if starts_cell { from } else { cell };
            words.put(Word { own: start..at, span: from..at, gap, column, starts_cell, is_repeat: false })?;
            gap = Gap::Word;
        } else if let Some(last) = last.filter(|last| at - last.own.end <= CONTEXT) {
            last.span.end = at;
        }
        (gap, start) = (gap.max(boundary), at);
        field = if boundary == Gap::Word { field } else { at };
    }
    Ok(())
}
