//! Finds every declaration of a long document, for the command. This is no part of the library's API.

use super::cursor::Cursor;
use super::{Prolog, REACH, Syntax, labels, statement, xml_attribute_for};
use crate::Encoding;
use std::ops::Range;

/// Takes a document in parts that end with a line. The first is at least 16 KiB long and the last 3 KB, unless they are all.
#[derive(Default)]
pub struct Scanner {
    has_begun: bool,
    /// The syntax of the first statement, which tells what sort of document this is.
    first: Option<Syntax>,
    /// Whether the document starts with a tag.
    pub is_markup: bool,
}

/// One declaration.
pub struct Declared {
    /// Where the label is in its part; empty where XML names no encoding.
    pub place: Range<usize>,
    /// The label as it is written.
    pub label: Vec<u8>,
    /// Whether it is markup in a document that does not start as markup, such as a manual or a program.
    pub is_quoted: bool,
    syntax: Syntax,
}

impl Scanner {
    /// The declarations in the next part, in order of place.
    pub fn scan(&mut self, part: &[u8]) -> Vec<Declared> {
        let mut found = Vec::new();
        if !std::mem::replace(&mut self.has_begun, true) {
            let head = &part[..part.len().min(REACH)];
            self.is_markup = Cursor::new(head).skip_spaces() == Some(b'<');
            // The head may end inside a statement.
            found.extend(labels(head).filter(|(_, place)| place.end < REACH && !place.is_empty()));
            if let Some(Prolog::Unlabelled(at)) = Prolog::of(head) {
                found.push((Syntax::Xml, at..at));
            }
        }
        found.extend(statement::labels(part).filter(|(syntax, _)| syntax.counts_in(&mut self.first, self.is_markup)));
        // Data that holds markup may come before the first statement of a long document.
        found.retain(|(syntax, _)| !is_tag(*syntax) || self.first.is_none());
        found.sort_by_key(|(_, place)| place.start);
        found.dedup_by(|later, earlier| later.1.start < earlier.1.end);
        let declared = |(syntax, place): (Syntax, Range<usize>)| Declared {
            label: part[place.clone()].into(),
            place,
            is_quoted: is_tag(syntax) && !self.is_markup,
            syntax,
        };
        found.into_iter().map(declared).collect()
    }

    /// Whether the document is a dump or a catalogue, whose declaration alone says how it is read. Any other name of an
    /// encoding in it is data.
    pub fn is_container(&self) -> bool {
        matches!(self.first, Some(Syntax::PostgreSql | Syntax::MySql | Syntax::Po))
    }
}

impl Declared {
    /// The encoding that it names, if that is known.
    pub fn encoding(&self) -> Option<Encoding> {
        self.syntax.encoding_of(&self.label)
    }

    /// Whether it is untrue of a document in `encoding`.
    pub fn contradicts(&self, encoding: Encoding) -> bool {
        match self.place.is_empty() {
            true => xml_attribute_for(encoding).is_some(),
            false => self.syntax.contradicts(&self.label, encoding),
        }
    }

    /// What to write in its place so that it names `encoding`. `None` if it does already, or cannot.
    pub fn relabel(&self, encoding: Encoding) -> Option<String> {
        let new = if self.place.is_empty() {
            xml_attribute_for(encoding)
        } else {
            self.syntax.relabel(&self.label, encoding)
        };
        new.map(|new| new.to_string())
    }
}

fn is_tag(syntax: Syntax) -> bool {
    matches!(syntax, Syntax::Xml | Syntax::Jsp | Syntax::Html)
}
