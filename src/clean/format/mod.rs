//! Keeps what other steps wrote from becoming the syntax of the file around it.

mod table;
mod xml;

use super::draft::Editor;
use super::{ChangeKind, FileFormat};

/// The place that a stream has reached in its syntax.
pub enum Syntax {
    Table(table::Table),
    Xml(xml::Xml),
    Json,
}

impl Syntax {
    pub fn new(format: FileFormat) -> Self {
        match format {
            FileFormat::Csv => Self::Table(table::Table::csv()),
            FileFormat::Tsv => Self::Table(table::Table::tsv()),
            FileFormat::Xml => Self::Xml(xml::Xml::default()),
            FileFormat::Json => Self::Json,
        }
    }

    /// Must see all of the stream, in order.
    pub fn protect(&mut self, text: &str, is_cut: bool, editor: &mut Editor) {
        match self {
            Self::Table(table) => table.protect(text, is_cut, editor),
            Self::Xml(xml) => xml.protect(text, editor),
            Self::Json => protect_json(text, editor),
        }
    }
}

/// Whether a combining mark after `text` must stay apart, since it would make a tag's `>` or an escape's letter into
/// another character.
pub fn ends_in_syntax(format: Option<FileFormat>, text: &str) -> bool {
    match format {
        Some(FileFormat::Xml) => text.ends_with('>'),
        Some(FileFormat::Json) => matches!(text.as_bytes(), [.., b'\\', ..0x80] | [.., b'\\', b'u', _, _, _, ..0x80]),
        _ => false,
    }
}

/// In JSON, text can only stand in strings.
fn protect_json(text: &str, editor: &mut Editor) {
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' | b'\\' if editor.is_made(at) => escape(editor, at, if byte == b'"' { "\\\"" } else { "\\\\" }),
            0..0x20 if editor.is_made(at) => escape(editor, at, &format!("\\u{byte:04x}")),
            _ => {}
        }
    }
}

fn escape(editor: &mut Editor, at: usize, text: &str) {
    editor.replace(at..at + 1, text, ChangeKind::Escaped);
}
