//! Reads the start of a document without allocating.

use memchr::{memchr, memchr2, memmem};
use std::ops::Range;

pub fn ends_word(byte: u8) -> bool {
    byte == b'>' || byte.is_ascii_whitespace()
}

/// A place in a document. Its methods answer `None` when the bytes run out.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub head: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// The start, after any byte order mark.
    pub fn new(head: &'a [u8]) -> Self {
        Self { head, at: head.len() - head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).len() }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.head[self.at..]
    }

    pub fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> Option<Range<usize>> {
        let start = self.at;
        self.at += self.rest().iter().position(|&byte| is_end(byte))?;
        Some(start..self.at)
    }

    /// Stops at the next byte that is not a space, and returns it.
    pub fn skip_spaces(&mut self) -> Option<u8> {
        self.take_until(|byte| !byte.is_ascii_whitespace()).map(|spaces| self.head[spaces.end])
    }

    pub fn skip_past(&mut self, end: &[u8]) -> Option<()> {
        self.at += memmem::find(self.rest(), end)? + end.len();
        Some(())
    }

    /// Skips past `word` in any case.
    pub fn skip_past_word(&mut self, word: &[u8]) -> Option<()> {
        self.at += self.rest().windows(word.len()).position(|found| found.eq_ignore_ascii_case(word))? + word.len();
        Some(())
    }

    /// Takes `word` in any case, if it comes next.
    pub fn take(&mut self, word: &[u8]) -> bool {
        let found = self.rest().get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        self.at += if found { word.len() } else { 0 };
        found
    }

    /// A cursor for the next line alone.
    pub fn take_line(&mut self) -> Option<Self> {
        let rest = Some(self.rest()).filter(|rest| !rest.is_empty())?;
        let end = self.at + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = Self { head: &self.head[..end], at: self.at };
        self.at = end;
        _ = self.take(b"\r\n") || self.take(b"\n") || self.take(b"\r");
        Some(line)
    }

    pub fn is_in_label(byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)
    }

    /// Takes a label that has no quotes.
    pub fn take_label(&mut self) -> Range<usize> {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&byte| Self::is_in_label(byte)).count();
        start..self.at
    }

    pub fn take_name(&mut self, name: &[u8]) -> bool {
        let is_whole = self.rest().get(name.len()).is_some_and(|&next| next == b'/' || next.is_ascii_whitespace());
        is_whole && self.take(name)
    }

    pub fn take_quoted(&mut self, quote: u8) -> Option<Range<usize>> {
        let start = self.at + 1;
        self.at = start + memchr(quote, &self.head[start..])? + 1;
        Some(start..self.at - 1)
    }

    /// Reads to the end of the tag, and returns the first value given for each of `names`.
    pub fn attributes<const N: usize>(&mut self, names: [&[u8]; N]) -> Option<[Option<Range<usize>>; N]> {
        let mut values = [const { None }; N];
        loop {
            let start = self.take_until(|byte| byte != b'/' && !byte.is_ascii_whitespace())?.end;
            self.at += 1;
            if self.head[start] == b'>' {
                return Some(values);
            }
            let name = &self.head[start..self.take_until(|byte| ends_word(byte) || matches!(byte, b'/' | b'='))?.end];
            let value = self.value()?;
            if let Some(wanted) = names.iter().position(|wanted| wanted.eq_ignore_ascii_case(name)) {
                values[wanted].get_or_insert(value);
            }
        }
    }

    /// The value after an attribute's name; empty if it has none.
    pub fn value(&mut self) -> Option<Range<usize>> {
        if self.skip_spaces()? != b'=' {
            return Some(self.at..self.at);
        }
        self.at += 1;
        match self.skip_spaces()? {
            quote @ (b'"' | b'\'') => self.take_quoted(quote),
            _ => self.take_until(ends_word),
        }
    }
}
