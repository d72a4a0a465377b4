//! CSV and TSV.

use crate::clean::change::ChangeKind;
use crate::clean::draft::Editor;
use std::fmt;

/// In a tie, the last wins.
const SEPARATORS: [u8; 4] = *b"|\t;,";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    FieldStart,
    Bare,
    Quoted,
    /// After a quote inside quotes, which ends them unless another follows.
    AfterQuote,
}

impl Place {
    fn after(self, byte: u8, ends_field: bool) -> Self {
        match (self, byte) {
            (Self::Quoted, b'"') => Self::AfterQuote,
            (Self::Quoted, _) | (Self::FieldStart | Self::AfterQuote, b'"') => Self::Quoted,
            _ if ends_field => Self::FieldStart,
            _ => Self::Bare,
        }
    }
}

pub struct Table {
    /// A CSV file's is the commonest in the first line that has any.
    separator: Option<u8>,
    /// Many readers of TSV know no quotes, and some take a backslash for an escape.
    is_tsv: bool,
    place: Place,
    /// The same for a reader of TSV that lets quotes span tabs and lines.
    quoting_place: Place,
    /// Whether the field has had no text yet, and whether something was removed from it so far.
    is_empty: bool,
    has_gap: bool,
}

impl Table {
    pub fn csv() -> Self {
        Self {
            separator: None,
            is_tsv: false,
            place: Place::FieldStart,
            quoting_place: Place::FieldStart,
            is_empty: true,
            has_gap: false,
        }
    }

    pub fn tsv() -> Self {
        Self { separator: Some(b'\t'), is_tsv: true, ..Self::csv() }
    }

    pub fn protect(&mut self, text: &str, is_cut: bool, editor: &mut Editor) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if self.separator.is_none() && (at == 0 || is_line_end(bytes[at - 1])) {
                self.separator = self.commonest_separator(bytes, at, editor);
            }
            let is_made = editor.is_made(at) || self.is_uncovered_quote(bytes, at, is_cut, editor);
            let is_first = self.is_empty && (self.place != Place::FieldStart || byte != b'"' || is_made);
            self.has_gap |= self.is_empty && editor.follows_gap(at);
            self.is_empty &= !is_first;
            let is_new_start = is_first && (is_made || self.has_gap);
            let guard = if is_new_start && self.is_formula(bytes, at, is_cut, editor) { "'" } else { "" };
            if let Some(end) = self.field_to_quote(bytes, at, is_made, is_cut, editor) {
                editor.write(
                    at..end,
                    format_args!("\"{guard}{}\"", QuotesDoubled(&text[at..end])),
                    ChangeKind::Escaped,
                );
                (at, self.place) = (end, Place::Bare);
                continue;
            }
            if !guard.is_empty() {
                editor.replace(at..at, guard, ChangeKind::Escaped);
            }
            if let Some(safe) = self.safe_form(byte).filter(|_| is_made) {
                editor.replace(at..at + 1, safe, ChangeKind::Escaped);
            }
            let byte = if is_made { b'a' } else { byte };
            let ends_field = self.ends_field(byte);
            self.quoting_place = self.quoting_place.after(byte, ends_field);
            self.place = if self.is_tsv && ends_field { Place::FieldStart } else { self.place.after(byte, ends_field) };
            if self.place == Place::FieldStart {
                (self.is_empty, self.has_gap) = (true, false);
            }
            at += 1;
        }
        self.has_gap |= self.is_empty && editor.follows_gap(at);
    }

    fn ends_field(&self, byte: u8) -> bool {
        byte == self.separator.unwrap_or(b',') || is_line_end(byte)
    }

    /// Whether a quote that was text would open quotes, now that what stood before it is gone. One that encloses its
    /// whole field may, since the rows and fields stay the same.
    fn is_uncovered_quote(&self, bytes: &[u8], at: usize, is_cut: bool, editor: &Editor) -> bool {
        // In lines of UTF-16, every character seems to follow a gap.
        if bytes[at] != b'"' || !(editor.follows_gap(at) || self.is_empty && self.has_gap) || editor.follows_gap(at + 1)
        {
            return false;
        }
        let end = (at..bytes.len()).find(|&at| self.ends_field(bytes[at]) && !editor.is_made(at));
        let encloses = |end: usize| matches!(&bytes[at + 1..end], [inner @ .., b'"'] if !inner.contains(&b'"'));
        match self.place {
            Place::FieldStart => !end.or((!is_cut).then_some(bytes.len())).is_some_and(encloses),
            place => place == Place::AfterQuote,
        }
    }

    fn commonest_separator(&self, bytes: &[u8], start: usize, editor: &Editor) -> Option<u8> {
        let (mut counts, mut is_quoted) = (SEPARATORS.map(|separator| (separator, 0)), self.place == Place::Quoted);
        for at in (start..bytes.len()).take_while(|&at| !is_line_end(bytes[at])).filter(|&at| !editor.is_made(at)) {
            is_quoted ^= bytes[at] == b'"';
            counts.iter_mut().filter(|(separator, _)| !is_quoted && *separator == bytes[at]).for_each(|(_, n)| *n += 1);
        }
        counts.into_iter().filter(|(_, n)| *n > 0).max_by_key(|(_, n)| *n).map(|(separator, _)| separator)
    }

    /// Whether a spreadsheet would run the field whose text starts here.
    fn is_formula(&self, bytes: &[u8], start: usize, is_cut: bool, editor: &Editor) -> bool {
        if !matches!(bytes[start], b'+' | b'-') {
            return matches!(bytes[start], b'=' | b'@');
        }
        let is_quoted = self.place == Place::Quoted;
        let ends = |&at: &usize| match bytes[at] {
            _ if editor.is_made(at) => false,
            b'"' if is_quoted => bytes.get(at + 1) != Some(&b'"') && bytes[at - 1] != b'"',
            byte => !is_quoted && self.ends_field(byte),
        };
        let end = (start..bytes.len()).find(ends).or((!is_quoted && !is_cut).then_some(bytes.len()));
        !end.is_some_and(|end| is_number_or_dashes(&bytes[start + 1..end]))
    }

    /// The end of the bare field that starts here, if it needs quotes and can safely have them.
    fn field_to_quote(
        &self,
        bytes: &[u8],
        start: usize,
        is_made: bool,
        is_cut: bool,
        editor: &Editor,
    ) -> Option<usize> {
        if self.is_tsv || self.place != Place::FieldStart {
            return None;
        }
        let is_uncovered = is_made && !editor.is_made(start);
        let mut needs_quotes = is_uncovered;
        for (at, &byte) in bytes.iter().enumerate().skip(start) {
            match byte {
                _ if editor.is_made(at) => needs_quotes |= byte == b'"' || self.ends_field(byte),
                _ if self.ends_field(byte) => return needs_quotes.then_some(at),
                b'"' if is_uncovered => {}
                // If a title line misled us about the separator, this is several fields.
                b'"' | b';' | b'\t' | b'|' => return None,
                _ => {}
            }
        }
        (needs_quotes && !is_cut).then_some(bytes.len())
    }

    /// What to write here for a byte that would be syntax.
    fn safe_form(&self, byte: u8) -> Option<&'static str> {
        match (byte, self.place) {
            (b'\\', _) if self.is_tsv => Some("/"),
            (b'"', Place::Bare) if self.is_tsv && self.quoting_place == Place::Bare => None,
            (b'"', Place::Quoted) if !self.is_tsv => Some("\"\""),
            (b'"', _) => Some("'"),
            (_, Place::Quoted) if !self.is_tsv => None,
            _ => self.ends_field(byte).then_some(" "),
        }
    }
}

struct QuotesDoubled<'a>(&'a str);

impl fmt::Display for QuotesDoubled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .split_inclusive('"')
            .try_for_each(|part| write!(f, "{part}{}", if part.ends_with('"') { "\"" } else { "" }))
    }
}

/// Whether what follows a sign leaves nothing to compute: digits in any local style, or a rule of dashes.
fn is_number_or_dashes(rest: &[u8]) -> bool {
    let is_figure = |byte: &u8| byte.is_ascii_digit() || b".,' %".contains(byte);
    let is_exponent = |exponent: &[u8]| match exponent {
        [] => true,
        [b'e' | b'E', b'+' | b'-', digits @ ..] | [b'e' | b'E', digits @ ..] => {
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    let (figures, exponent) = rest.split_at(rest.iter().take_while(|byte| is_figure(byte)).count());
    let is_number = figures.iter().any(u8::is_ascii_digit) && is_exponent(exponent);
    is_number || rest.iter().all(|byte| b"- ".contains(byte))
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
