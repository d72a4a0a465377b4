//! A piece of text on its way through the steps, each byte of which remembers where it came from.

use super::change::{ChangeKind, Journal};
use crate::fallible::grow;
use crate::{ErrorKind, Result};
use std::ops::Range;

/// The flag, on an origin, of text that the cleaner wrote and that therefore is never the file's syntax.
const MADE: u16 = 0x8000;
const _: () = assert!(2 * super::lines::LONGEST < MADE as usize);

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

    fn reserve(&mut self, more: usize) -> Result<()> {
        self.text.try_reserve(more)?;
        grow(&mut self.origins, more)
    }

    fn push(&mut self, text: &str, origin: u16) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    fn copy(&mut self, from: &Self, range: Range<usize>) {
        self.text.push_str(&from.text[range.clone()]);
        self.origins.extend_from_slice(&from.origins[range]);
    }
}

#[derive(Default)]
pub struct Draft {
    pub journal: Journal,
    current: Traced,
    spare: Traced,
    /// How much of the input has been read.
    read: usize,
    /// The end of the last decoded character, which the next one may join.
    decoded_until: Option<usize>,
}

impl Draft {
    pub fn begin(&mut self) {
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
        self.current.text.push_str(text);
        self.current.origins.extend(self.read as u16..(self.read + text.len()) as u16);
        self.read += text.len();
    }

    /// Reads input of another encoding.
    pub fn decode(&mut self, bytes: &[u8], text: &str) {
        if self.decoded_until == Some(self.read) {
            self.journal.extend(bytes, text);
        } else {
            self.journal.record(ChangeKind::Decoded, self.read, bytes, text);
        }
        self.current.push(text, self.read as u16);
        self.read += bytes.len();
        self.decoded_until = Some(self.read);
    }

    /// Reads `length` bytes of malformed input, which the user knows as `shown`.
    pub fn substitute(&mut self, length: usize, shown: &[u8], text: &str) {
        self.journal.record(ChangeKind::Malformed, self.read, shown, text);
        self.current.push(text, self.read as u16 | MADE);
        self.read += length;
    }

    /// Runs a step over the text, and tells whether it changed anything.
    pub fn edit(&mut self, step: impl FnOnce(&str, &mut Editor)) -> bool {
        self.spare.clear();
        let Self { current, spare, journal, read, .. } = self;
        let mut editor = Editor { old: current, new: spare, journal, read: *read, copied: 0, last: None };
        step(&current.text, &mut editor);
        let (copied, changed) = (editor.copied, editor.last.is_some());
        if changed {
            spare.copy(current, copied..current.text.len());
            std::mem::swap(current, spare);
        }
        changed
    }

    /// How much of the text came from the input before `origin`.
    pub fn length_before(&self, origin: usize) -> usize {
        self.current.origins.partition_point(|&from| usize::from(from & !MADE) < origin)
    }
}

/// Takes one step's replacements, from left to right.
pub struct Editor<'a> {
    old: &'a Traced,
    new: &'a mut Traced,
    journal: &'a mut Journal,
    read: usize,
    copied: usize,
    last: Option<ChangeKind>,
}

impl Editor<'_> {
    /// Replaces a range that is not empty. Repairs that touch count as one.
    pub fn replace(&mut self, range: Range<usize>, text: &str, kind: ChangeKind) {
        use ChangeKind::*;
        let (origin, before) = (self.old.origins[range.start], self.old.text[range.clone()].as_bytes());
        // Substitutes can be far longer than their text, so no headroom for the piece covers them.
        let room = self.new.reserve(self.old.text.len() - self.copied + text.len());
        if room.and_then(|()| self.journal.reserve(before, text)).is_err() {
            return self.journal.is_starved = true;
        }
        if kind == Repaired && self.last == Some(kind) && self.copied == range.start {
            self.journal.extend(before, text);
        } else {
            self.journal.record(kind, usize::from(origin & !MADE), before, text);
        }
        let made = if matches!(kind, Reference | Normalized | Mapped | Folded | NoSubstitute) { MADE } else { 0 };
        self.new.copy(self.old, self.copied..range.start);
        self.new.push(text, origin | made);
        (self.copied, self.last) = (range.end, Some(kind));
    }

    /// Has the stream stop with an error where this range came from.
    pub fn fail(&mut self, range: Range<usize>, kind: ErrorKind) {
        let start = self.origin(range.start);
        let end = (range.end..self.old.text.len()).map(|at| self.origin(at)).find(|&origin| origin > start);
        match grow(&mut self.journal.faults, 1) {
            Ok(()) => self.journal.faults.push((kind, start..end.unwrap_or(self.read))),
            Err(_) => self.journal.is_starved = true,
        }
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
        let origin = if at < self.old.text.len() { self.origin(at) } else { self.read };
        origin > at.checked_sub(1).map_or(0, |before| self.origin(before) + 1)
    }

    fn origin(&self, at: usize) -> usize {
        usize::from(self.old.origins[at] & !MADE)
    }
}

/// Each character with its place.
pub fn spans(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    text.char_indices().map(|(at, char)| (at..at + char.len_utf8(), char))
}
