//! What the judge is given.

use crate::detect::hints::Hints;
use crate::detect::survey::Tally;
use crate::detect::survey::table::{self, Fields};

#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    /// The start of the input, as it is.
    pub head: &'a [u8],
    /// What there is to judge the encodings that share ASCII by.
    pub texts: [&'a [u8]; 2],
    /// The byte between the fields of a table, which `texts` then lack.
    pub delimiter: Option<u8>,
    pub tally: &'a Tally,
    pub hints: &'a Hints,
    /// Whether the input is known to end here.
    pub is_whole: bool,
}

impl<'a> Evidence<'a> {
    #[inline(always)]
    pub fn new(head: &'a [u8], texts: [&'a [u8]; 2], tally: &'a Tally, hints: &'a Hints, is_whole: bool) -> Self {
        let mut evidence = Self { head, texts, delimiter: None, tally, hints, is_whole };
        if let Some(length) = evidence.before_utf16() {
            let start = texts[0];
            evidence.texts = if length < start.len() { [&start[..length], &[]] } else { texts };
        }
        evidence.texts[0] = tally.utf8.after_valid_start(evidence.texts[0]);
        evidence
    }

    /// If the input is a table with a high byte between its fields, puts the fields alone in place of `texts`.
    #[inline(always)]
    pub fn without_delimiter(mut self, fields: &'a mut Fields) -> Self {
        self.delimiter = if self.tally.utf8.is_possible() { None } else { table::delimiter(self.texts[0]) };
        if let Some(delimiter) = self.delimiter {
            table::take_fields(self.texts, delimiter, fields);
            self.texts = [fields, &[]];
        }
        self
    }

    /// If UTF-16 was appended to lines of 8-bit text, how much of the head those take.
    #[inline(always)]
    pub fn before_utf16(&self) -> Option<usize> {
        let start = self.tally.controls.wide_start?.min(self.head.len() as u64) as usize;
        // The first control of UTF-16 can be the second byte of its first line's end.
        let is_own_end = self.head.get(start) == Some(&0) && !self.head[..start].ends_with(b"\r\n");
        let line_end = memchr::memrchr(b'\n', &self.head[..start.saturating_sub(is_own_end.into())])?;
        Some(if start == self.head.len() { start } else { line_end + 1 })
    }
}
