//! Keeps what other steps wrote from becoming the syntax of the file around it.

mod json;
mod prolog;
mod table;
mod xml;

use super::draft::Draft;
use super::options::{CleanOptions, FileFormat};

/// The place that a stream has reached in its syntax.
pub enum Syntax {
    Table(table::Table),
    Xml(xml::Xml, prolog::Relabeller),
    Json(json::Json),
}

impl Syntax {
    pub fn of(options: &CleanOptions) -> Option<Self> {
        Some(match options.format? {
            FileFormat::Csv => Self::Table(table::Table::csv()),
            FileFormat::Tsv => Self::Table(table::Table::tsv()),
            FileFormat::Xml => Self::Xml(xml::Xml::default(), prolog::Relabeller::new(options.target)),
            FileFormat::Json => Self::Json(json::Json::default()),
        })
    }

    /// Must see all of the stream, in order.
    pub fn protect(&mut self, draft: &mut Draft, input: &[u8], is_cut: bool) {
        match self {
            Self::Table(table) => draft.edit(|text, editor| table.protect(text, is_cut, editor)),
            Self::Json(json) => draft.edit(|text, editor| json.protect(text, input, editor)),
            Self::Xml(xml, relabeller) => {
                draft.edit(|text, editor| xml.protect(text, editor));
                draft.edit(|text, editor| relabeller.relabel(text, editor))
            }
        };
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
