//! A piece of text on its way through the steps, each byte of which remembers where it came from.

use super::change::{Cause, ChangeKind, Journal};
use crate::{Encoding, ErrorKind, Result};
use std::fmt;
use std::ops::Range;

/// The flag, on an origin, of text that the cleaner wrote and that therefore is never the file's syntax.
const MADE: u16 = 0x8000;
/// How much input a draft can trace.
pub const MOST_INPUT: usize = MADE as usize;

#[derive(Default)]
struct Traced {
    text: String,
    /// For each byte, its offset in the piece's input. They never fall.
    origins: Vec<u16>,
}

impl Traced {
    fn clear(&mut self) {
        self.text.clear();
        self.origins.clear();
    }

    #[inline]
    fn append(&mut self, text: &str, origins: impl Iterator<Item = u16>) -> Result<()> {
        self.text.try_reserve(text.len())?;
        self.origins.try_reserve(text.len())?;
        self.text.push_str(text);
        self.origins.extend(origins);
        Ok(())
    }

    fn push(&mut self, text: &str, origin: u16) -> Result<()> {
        self.append(text, std::iter::repeat_n(origin, text.len()))
    }

    fn length_before(&self, origin: usize) -> usize {
        self.origins.partition_point(|&from| usize::from(from & !MADE) < origin)
    }

    fn copy(&mut self, from: &Self, range: Range<usize>) -> Result<()> {
        self.append(&from.text[range.clone()], from.origins[range].iter().copied())
    }
}

/// Formats into a text, with one origin.
struct Writer<'a>(&'a mut Traced, u16);

impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push(text, self.1).map_err(|_| fmt::Error)
    }
}

/// What finds no memory is left undone, and the journal says so.
#[derive(Default)]
pub struct Draft {
    pub journal: Journal,
    current: Traced,
    spare: Traced,
    /// How much of the input has been read.
    read: usize,
    /// The end of the last decoded character, which the next one may join.
    decoded_until: Option<usize>,
    /// The length of the BOM that the piece starts with, if that is the start of the stream.
    bom: usize,
    has_begun: bool,
}

impl Draft {
    pub fn reset(&mut self) {
        self.has_begun = false;
    }

    /// Starts on a piece at the start of `input`.
    pub fn begin(&mut self, input: &[u8]) {
        const BOM: &[u8] = "\u{FEFF}".as_bytes();
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.bom = if is_first && input.starts_with(BOM) { BOM.len() } else { 0 };
        self.current.clear();
        (self.read, self.decoded_until) = (0, None);
    }

    pub fn text(&self) -> &str {
        &self.current.text
    }

    pub fn read(&self) -> usize {
        self.read
    }

    /// Reads input that is UTF-8 already.
    pub fn keep(&mut self, text: &str) {
        self.journal.afford(self.current.append(text, self.read as u16..(self.read + text.len()) as u16));
        self.read += text.len();
    }

    /// Names the encoding of the input that is decoded next.
    pub fn set_source(&mut self, encoding: Encoding, confidence: f64) {
        self.journal.cause = Some(Cause { encoding, read_as: None, confidence });
    }

    /// Reads input of another encoding.
    pub fn decode(&mut self, bytes: &[u8], text: &str) {
        if self.decoded_until == Some(self.read) {
            self.journal.extend(bytes, text);
        } else {
            self.journal.record(ChangeKind::Decoded, self.read, bytes, text);
        }
        self.journal.afford(self.current.push(text, self.read as u16));
        self.read += bytes.len();
        self.decoded_until = Some(self.read);
    }

    /// Reads `length` bytes of malformed input, which the user knows as `shown`.
    pub fn substitute(&mut self, length: usize, shown: &[u8], text: &str) {
        self.journal.record(ChangeKind::Malformed, self.read, shown, text);
        self.journal.afford(self.current.push(text, self.read as u16 | MADE));
        self.read += length;
    }

    /// Runs a step over the text, and tells whether it changed anything.
    pub fn edit(&mut self, step: impl FnOnce(&str, &mut Editor)) -> bool {
        self.spare.clear();
        let Self { current, spare, journal, read, bom, .. } = self;
        let mut editor = Editor { old: current, new: spare, journal, read: *read, bom: *bom, copied: 0, last: None };
        step(&current.text, &mut editor);
        let (copied, changed) = (editor.copied, editor.last.is_some());
        let changed =
            changed && !journal.is_starved && journal.afford(spare.copy(current, copied..current.text.len())).is_some();
        if changed {
            std::mem::swap(current, spare);
        }
        changed
    }

    /// How much of the text came from the input before `origin`.
    pub fn length_before(&self, origin: usize) -> usize {
        self.current.length_before(origin)
    }
}

/// Takes one step's replacements, from left to right.
pub struct Editor<'a> {
    old: &'a Traced,
    new: &'a mut Traced,
    journal: &'a mut Journal,
    read: usize,
    bom: usize,
    copied: usize,
    last: Option<ChangeKind>,
}

impl Editor<'_> {
    /// Replaces a range, or inserts at an empty one.
    pub fn replace(&mut self, range: Range<usize>, text: &str, kind: ChangeKind) {
        self.change(range, kind, |new, origin| new.push(text, origin));
    }

    /// `replace` for a repair. Repairs that touch count as one.
    pub fn repair(&mut self, range: Range<usize>, text: &str, cause: Cause) {
        self.journal.cause = Some(cause);
        self.replace(range, text, ChangeKind::Repaired);
    }

    /// The place in the text of what came from these bytes of the input.
    pub fn place_of(&self, origins: Range<usize>) -> Range<usize> {
        self.old.length_before(origins.start)..self.old.length_before(origins.end)
    }

    /// `replace` with formatted text.
    pub fn write(&mut self, range: Range<usize>, text: fmt::Arguments, kind: ChangeKind) {
        self.change(range, kind, |new, origin| {
            fmt::write(&mut Writer(new, origin), text).map_err(|_| ErrorKind::OutOfMemory.into())
        });
    }

    fn change(&mut self, range: Range<usize>, kind: ChangeKind, add: impl FnOnce(&mut Traced, u16) -> Result<()>) {
        use ChangeKind::*;
        let is_made = matches!(kind, Reference | Normalized | Mapped | Folded | NoSubstitute)
            || (!range.is_empty() && self.is_made(range.start));
        let (origin, start) = (self.origin(range.start), self.new.text.len() + range.start - self.copied);
        let copied = self.new.copy(self.old, self.copied..range.start);
        if self
            .journal
            .afford(copied.and_then(|()| add(self.new, origin as u16 | if is_made { MADE } else { 0 })))
            .is_none()
        {
            return;
        }
        let (before, after) = (self.old.text[range.clone()].as_bytes(), &self.new.text[start..]);
        if kind == Repaired && self.last == Some(kind) && self.copied == range.start {
            self.journal.extend(before, after);
        } else {
            self.journal.record(kind, origin, before, after);
        }
        (self.copied, self.last) = (range.end, Some(kind));
    }

    /// Tells of a range that stays as it is.
    pub fn remark(&mut self, range: Range<usize>, kind: ChangeKind) {
        let text = &self.old.text[range.clone()];
        self.journal.record(kind, self.origin(range.start), text.as_bytes(), text);
    }

    /// The value of what allocates. If there was no memory, the stream ends after this piece.
    pub fn afford<T>(&mut self, result: Result<T>) -> Option<T> {
        self.journal.afford(result)
    }

    /// Has the stream stop with an error where this range came from.
    pub fn fail(&mut self, range: Range<usize>, kind: ErrorKind) {
        let start = self.origin(range.start);
        let end = (range.end..self.old.text.len()).map(|at| self.origin(at)).find(|&origin| origin > start);
        self.journal.fail(kind, start..end.unwrap_or(self.read));
    }

    /// Whether an earlier step wrote the byte.
    pub fn is_made(&self, at: usize) -> bool {
        self.old.origins[at] & MADE != 0
    }

    /// Whether two bytes stand for the same character of the input.
    pub fn share_origin(&self, first: usize, second: usize) -> bool {
        self.origin(first) == self.origin(second)
    }

    /// Whether an earlier step removed something just before `at`, where that is the start, the end or after ASCII.
    pub fn follows_gap(&self, at: usize) -> bool {
        self.origin(at) > self.end_of_origin_before(at)
    }

    /// The input of a range that is at the start or after ASCII, with what was removed at its ends.
    pub fn origins(&self, range: Range<usize>) -> Range<usize> {
        let end = self.origin(range.end);
        self.end_of_origin_before(range.start).min(end)..end
    }

    fn end_of_origin_before(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(self.bom, |before| self.origin(before) + 1)
    }

    fn origin(&self, at: usize) -> usize {
        self.old.origins.get(at).map_or(self.read, |origin| usize::from(origin & !MADE))
    }
}

/// Each character with its place.
pub fn spans(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    text.char_indices().map(|(at, char)| (at..at + char.len_utf8(), char))
}
