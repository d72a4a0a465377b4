//! The record of what was changed.

use crate::fallible::Put;
use crate::{Encoding, ErrorKind, Result};
use std::fmt;
use std::ops::Range;

/// Why the text was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A run of characters was not in UTF-8. A stream that is all UTF-16, UTF-32 or EBCDIC is one such change, with no
    /// text before or after.
    Decoded,
    /// Bytes could not be decoded.
    Malformed,
    /// A run of mojibake was repaired.
    Repaired,
    /// A control character was dropped or became a space.
    Control,
    /// A BOM was dropped.
    Bom,
    /// An HTML character reference was decoded.
    Reference,
    /// A character and its marks were normalized.
    Normalized,
    /// A line end became the kind asked for.
    LineEnd,
    /// One of the caller's substitutions applied.
    Mapped,
    /// A character was spelled in ASCII, or in the characters of the target.
    Folded,
    /// A character had no substitute.
    NoSubstitute,
    /// The result of another change was escaped or avoided, to keep the file's syntax.
    Escaped,
    /// Other changes made a key of JSON the same as an earlier one of its object. It stays, and is both the text before
    /// and the text after.
    DuplicateKey,
}

impl ChangeKind {
    /// Every kind.
    pub const ALL: &[Self] = {
        use ChangeKind::*;
        &[
            Decoded,
            Malformed,
            Repaired,
            Control,
            Bom,
            Reference,
            Normalized,
            LineEnd,
            Mapped,
            Folded,
            NoSubstitute,
            Escaped,
            DuplicateKey,
        ]
    };
}

/// A misreading that a repair undid. It tells which part of a pipeline to fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Accident {
    /// The encoding that the text was in.
    pub was: Encoding,
    /// The encoding that something took it for; the commonest, if several would have done the same damage.
    pub read_as: Encoding,
}

impl fmt::Display for Accident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "was {}, read as {}", self.was, self.read_as)
    }
}

/// One change to the text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<'a> {
    /// Why it was made.
    pub kind: ChangeKind,
    /// The line of the input, from 1. LF, CR and CRLF each end a line.
    pub line: u64,
    /// The bytes of input before it.
    pub offset: u64,
    /// The input's own bytes for `Decoded` and `Malformed`; otherwise UTF-8, as earlier changes left it.
    pub before: &'a [u8],
    /// What took its place.
    pub after: &'a str,
    /// What a `Repaired` change undid.
    pub accident: Option<Accident>,
    /// What a `Decoded` change read, or what the text of a `Repaired` one was in.
    pub encoding: Option<Encoding>,
    /// The probability that such a change is right. It is 1 for the other kinds.
    pub confidence: f64,
}

// A confidence is never NaN.
impl Eq for Change<'_> {}

/// What lies behind a `Decoded` or `Repaired` change.
#[derive(Clone, Copy)]
pub struct Cause {
    pub encoding: Encoding,
    pub read_as: Option<Encoding>,
    pub confidence: f64,
}

impl Cause {
    pub fn accident(self) -> Option<Accident> {
        self.read_as.map(|read_as| Accident { was: self.encoding, read_as })
    }
}

/// What a [`Cleaner`](super::Cleaner) tells of each change.
pub type Observer = Box<dyn FnMut(&Change) + Send>;

struct Entry {
    kind: ChangeKind,
    cause: Option<Cause>,
    origin: usize,
    number: usize,
    before: Range<usize>,
    after: Range<usize>,
}

/// Counts a stream's changes, and holds those of the current piece for whoever watches. An origin is an offset in the
/// piece's input.
#[derive(Default)]
pub struct Journal {
    pub is_watched: bool,
    /// Whether work was left undone for want of memory, which ends the stream.
    pub is_starved: bool,
    /// Where the piece must stop with an error.
    pub faults: Vec<(ErrorKind, Range<usize>)>,
    /// That of the changes being made.
    pub cause: Option<Cause>,
    /// The encoding and confidence of the last run that was decoded, and the accident of the last that was repaired.
    pub last_source: Option<(Encoding, f64)>,
    pub last_accident: Option<Accident>,
    counts: [u64; ChangeKind::ALL.len()],
    entries: Vec<Entry>,
    befores: Vec<u8>,
    afters: String,
}

impl Journal {
    pub fn reset(&mut self) {
        (self.is_starved, self.last_source, self.last_accident) = Default::default();
        self.counts.fill(0);
        self.faults.clear();
        self.entries.clear();
        self.drain(|_, _, _, _, _| {});
    }

    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.counts[kind as usize]
    }

    /// Counts decoded runs that nobody watches.
    pub fn add_decoded(&mut self, count: usize, encoding: Encoding, confidence: f64) {
        self.counts[ChangeKind::Decoded as usize] += count as u64;
        self.last_source = Some((encoding, confidence));
    }

    pub fn check_memory(&self) -> Result<()> {
        if self.is_starved { Err(ErrorKind::OutOfMemory.into()) } else { Ok(()) }
    }

    /// The value of what allocates. If there was no memory, the stream ends after this piece.
    pub fn afford<T>(&mut self, result: Result<T>) -> Option<T> {
        self.is_starved |= result.is_err();
        result.ok()
    }

    pub fn fail(&mut self, kind: ErrorKind, origins: Range<usize>) {
        self.is_starved |= self.faults.put((kind, origins)).is_err();
    }

    pub fn record(&mut self, kind: ChangeKind, origin: usize, before: &[u8], after: &str) {
        self.counts[kind as usize] += 1;
        let cause = self.cause.filter(|_| matches!(kind, ChangeKind::Decoded | ChangeKind::Repaired));
        match cause {
            Some(Cause { encoding, read_as: None, confidence }) => self.last_source = Some((encoding, confidence)),
            _ => self.last_accident = cause.and_then(Cause::accident).or(self.last_accident),
        }
        if self.is_watched {
            let (number, old, new) = (self.entries.len(), self.befores.len(), self.afters.len());
            self.is_starved |=
                self.entries.put(Entry { kind, cause, origin, number, before: old..old, after: new..new }).is_err();
            self.extend(before, after);
        }
    }

    /// Makes the last change longer.
    pub fn extend(&mut self, before: &[u8], after: &str) {
        if let Some(entry) = self.entries.last_mut() {
            self.is_starved |= self.befores.put(before).and(self.afters.put(after)).is_err();
            (entry.before.end, entry.after.end) = (self.befores.len(), self.afters.len());
        }
    }

    /// Hands over the piece's changes in the order of their origins; at one origin, in the order they were made.
    pub fn drain(&mut self, mut visit: impl FnMut(ChangeKind, Option<Cause>, usize, &[u8], &str)) {
        // A stable sort would allocate.
        self.entries.sort_unstable_by_key(|entry| (entry.origin, entry.number));
        for entry in self.entries.drain(..) {
            visit(entry.kind, entry.cause, entry.origin, &self.befores[entry.before], &self.afters[entry.after]);
        }
        self.befores.clear();
        self.afters.clear();
    }
}
