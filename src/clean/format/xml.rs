//! XML.

use super::escape;
use crate::Encoding;
use crate::clean::ChangeKind;
use crate::clean::draft::Editor;
use crate::detect::declaration;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Text,
    Tag,
    /// Inside these quotes.
    Attribute(u8),
    Comment,
    Cdata,
    Instruction,
}

#[derive(Default)]
pub struct Xml {
    place: Place,
    /// The last bytes in this place, the latest lowest.
    recent: u64,
    has_begun: bool,
    /// Whether something was removed at the end of the last piece.
    ended_in_gap: bool,
}

impl Xml {
    pub fn protect(&mut self, text: &str, editor: &mut Editor) {
        let bytes = text.as_bytes();
        let mut at = 0;
        if !std::mem::replace(&mut self.has_begun, true) && text.starts_with("<?xml") {
            // A parser would believe the old declaration, and misread the output.
            let first_line = text.split(['\n', '\r']).next().unwrap_or_default();
            if let Some(declaration::Prolog::Labelled(label)) = declaration::Prolog::of(first_line.as_bytes())
                && declaration::Syntax::Xml.relabel(&bytes[label.clone()], Encoding::UTF_8).is_some()
            {
                bytes[..label.end].iter().for_each(|&byte| self.follow(byte));
                at = label.end;
                editor.replace(label, "UTF-8", ChangeKind::Escaped);
            }
        }
        while let Some(&byte) = bytes.get(at) {
            if !editor.is_made(at) {
                if let Some(safe) = self.kept_apart(byte)
                    && (editor.follows_gap(at) || at == 0 && self.ended_in_gap)
                {
                    escape(editor, at, safe);
                    self.recent = 0;
                }
                self.follow(byte);
            } else if let Some(length) = reference_length(bytes, at, editor) {
                let reference = &text[at..at + length];
                let safe = match self.place {
                    Place::Cdata => Some(outside_cdata(reference)),
                    Place::Tag => Some(format!("_{}_", reference.trim_matches(['&', '#', ';']))),
                    _ => None,
                };
                safe.inspect(|safe| editor.replace(at..at + length, safe, ChangeKind::Escaped));
                (at, self.recent) = (at + length - 1, 0);
            } else {
                self.safe_form(byte, bytes.get(at + 1)).inspect(|safe| escape(editor, at, safe));
                self.recent = 0;
            }
            at += 1;
        }
        self.ended_in_gap = editor.follows_gap(bytes.len());
    }

    /// What to write for a byte that must not join the one before it, now that what stood between them is gone.
    fn kept_apart(&self, byte: u8) -> Option<&'static str> {
        match (self.place, self.recent as u8, byte) {
            (Place::Text, b']', b']') => Some("&#93;"),
            (Place::Text, b']', b'>') => Some("&gt;"),
            (Place::Cdata, b']', b']') => Some("]]><![CDATA[]"),
            (Place::Cdata, b']', b'>') => Some("]]><![CDATA[>"),
            (Place::Comment, b'-', b'-') => Some(" -"),
            (Place::Instruction, b'?', b'>') => Some(" >"),
            _ => None,
        }
    }

    fn follow(&mut self, byte: u8) {
        self.recent = self.recent << 8 | u64::from(byte);
        let recent = self.recent.to_be_bytes();
        let place = match (self.place, byte) {
            (Place::Text | Place::Tag, b'<') => Place::Tag,
            (Place::Tag, b'>') => Place::Text,
            (Place::Tag, b'"' | b'\'') => Place::Attribute(byte),
            (Place::Tag, b'-') if recent.ends_with(b"!--") => Place::Comment,
            (Place::Tag, b'[') if recent.ends_with(b"![CDATA[") => Place::Cdata,
            (Place::Tag, b'?') if self.recent == u64::from(b'?') => Place::Instruction,
            (Place::Attribute(quote), _) if byte == quote => Place::Tag,
            (Place::Comment, b'>') if recent.ends_with(b"-->") => Place::Text,
            (Place::Cdata, b'>') if recent.ends_with(b"]]>") => Place::Text,
            (Place::Instruction, b'>') if recent.ends_with(b"?>") => Place::Text,
            _ => return,
        };
        (self.place, self.recent) = (place, 0);
    }

    /// What to write here for a byte that would be syntax.
    fn safe_form(&self, byte: u8, next: Option<&u8>) -> Option<String> {
        let safe = match (self.place, byte) {
            (Place::Text | Place::Attribute(_), b'<') => "&lt;",
            (Place::Text | Place::Attribute(_), b'>') => "&gt;",
            (Place::Text | Place::Attribute(_), b'&') => "&amp;",
            (Place::Text, b']') if matches!(next, Some(b']' | b'>') | None) => "&#93;",
            (Place::Attribute(b'"'), b'"') => "&quot;",
            (Place::Attribute(b'\''), b'\'') => "&#39;",
            (Place::Attribute(_), b'\t' | b'\n' | b'\r') => return Some(format!("&#{byte};")),
            (Place::Cdata, b'>') => return Some(outside_cdata("&gt;")),
            (Place::Cdata, b']') if matches!(next, Some(b']' | b'>') | None) => return Some(outside_cdata("]")),
            (Place::Comment, b'-') if self.recent as u8 == b'-' || matches!(next, Some(b'-') | None) => "_",
            (Place::Instruction, b'>') => "_",
            (Place::Instruction, b'?') if matches!(next, Some(b'>') | None) => "_",
            (Place::Tag, _) if byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"-._".contains(&byte) => "_",
            _ => return None,
        };
        Some(safe.into())
    }
}

/// The length of a numeric reference that was written for one character, and so is meant as a reference.
fn reference_length(bytes: &[u8], at: usize, editor: &Editor) -> Option<usize> {
    let digits = bytes[at..].strip_prefix(b"&#x")?.iter().take_while(|digit| digit.is_ascii_hexdigit()).count();
    let end = at + 3 + digits;
    (digits > 0 && bytes.get(end) == Some(&b';') && editor.share_origin(at, end)).then_some(end + 1 - at)
}

fn outside_cdata(text: &str) -> String {
    format!("]]>{text}<![CDATA[")
}
