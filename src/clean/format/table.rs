//! CSV and TSV.

use super::escape;
use crate::clean::ChangeKind;
use crate::clean::draft::Editor;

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

pub struct Table {
    /// A CSV file's is the commonest in the first line that has any.
    separator: Option<u8>,
    /// Many readers of TSV know no quotes, and some take a backslash for an escape.
    is_tsv: bool,
    place: Place,
}

impl Table {
    pub fn csv() -> Self {
        Self { separator: None, is_tsv: false, place: Place::FieldStart }
    }

    pub fn tsv() -> Self {
        Self { separator: Some(b'\t'), is_tsv: true, place: Place::FieldStart }
    }

    pub fn protect(&mut self, text: &str, is_cut: bool, editor: &mut Editor) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if self.separator.is_none() && (at == 0 || is_line_end(bytes[at - 1])) {
                self.separator = self.commonest_separator(bytes, at, editor);
            }
            if let Some(end) = self.field_to_quote(bytes, at, is_cut, editor) {
                let quoted = format!("\"{}\"", text[at..end].replace('"', "\"\""));
                editor.replace(at..end, &quoted, ChangeKind::Escaped);
                (at, self.place) = (end, Place::Bare);
                continue;
            }
            let is_made = editor.is_made(at);
            if let Some(safe) = self.safe_form(byte).filter(|_| is_made) {
                escape(editor, at, safe);
            }
            self.place = match (self.place, if is_made { b'a' } else { byte }) {
                (Place::Quoted, b'\n' | b'\r' | b'\t') if self.is_tsv => Place::FieldStart,
                (Place::Quoted, b'"') => Place::AfterQuote,
                (Place::Quoted, _) | (Place::FieldStart | Place::AfterQuote, b'"') => Place::Quoted,
                (_, byte) if self.ends_field(byte) => Place::FieldStart,
                _ => Place::Bare,
            };
            at += 1;
        }
    }

    fn ends_field(&self, byte: u8) -> bool {
        byte == self.separator.unwrap_or(b',') || is_line_end(byte)
    }

    fn commonest_separator(&self, bytes: &[u8], start: usize, editor: &Editor) -> Option<u8> {
        let (mut counts, mut is_quoted) = (SEPARATORS.map(|separator| (separator, 0)), self.place == Place::Quoted);
        for at in (start..bytes.len()).take_while(|&at| !is_line_end(bytes[at])).filter(|&at| !editor.is_made(at)) {
            is_quoted ^= bytes[at] == b'"';
            counts.iter_mut().filter(|(separator, _)| !is_quoted && *separator == bytes[at]).for_each(|(_, n)| *n += 1);
        }
        counts.into_iter().filter(|(_, n)| *n > 0).max_by_key(|(_, n)| *n).map(|(separator, _)| separator)
    }

    /// The end of the bare field that starts here, if it needs quotes and can safely have them.
    fn field_to_quote(&self, bytes: &[u8], start: usize, is_cut: bool, editor: &Editor) -> Option<usize> {
        if self.is_tsv || self.place != Place::FieldStart {
            return None;
        }
        let mut needs_quotes = false;
        for (at, &byte) in bytes.iter().enumerate().skip(start) {
            match byte {
                _ if editor.is_made(at) => needs_quotes |= byte == b'"' || self.ends_field(byte),
                _ if self.ends_field(byte) => return needs_quotes.then_some(at),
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
            (b'"', Place::Bare) if self.is_tsv => None,
            (b'"', Place::Quoted) if !self.is_tsv => Some("\"\""),
            (b'"', _) => Some("'"),
            (_, Place::Quoted) if !self.is_tsv => None,
            _ => self.ends_field(byte).then_some(" "),
        }
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
