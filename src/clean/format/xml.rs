//! XML.

use crate::clean::change::ChangeKind;
use crate::clean::draft::Editor;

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
    /// Whether the last tag was a declaration of the DTD, in and after which `%` starts a reference.
    is_in_dtd: bool,
    /// Whether a tag has begun whose kind is not known yet.
    has_opened: bool,
    /// Whether something was removed at the end of the last piece.
    ended_in_gap: bool,
}

impl Xml {
    pub fn protect(&mut self, text: &str, editor: &mut Editor) {
        let bytes = text.as_bytes();
        // The name in a reference must change as it does where it is declared.
        let (mut at, mut name_end) = (0, 0);
        while let Some(&byte) = bytes.get(at) {
            let place = if at < name_end { Place::Tag } else { self.place };
            if !editor.is_made(at) {
                if matches!(place, Place::Text | Place::Attribute(_))
                    && (byte == b'&' || byte == b'%' && self.is_in_dtd)
                {
                    name_end = end_of_reference(bytes, at + 1, editor).unwrap_or(0);
                }
                if let Some(safe) = self.kept_apart(byte)
                    && (editor.follows_gap(at) || at == 0 && self.ended_in_gap)
                {
                    editor.replace(at..at + 1, safe, ChangeKind::Escaped);
                    self.recent = 0;
                }
                self.follow(byte);
            } else if let Some(length) = reference_length(bytes, at, editor) {
                let (span, reference) = (at..at + length, &text[at..at + length]);
                let number = reference.trim_matches(['&', '#', ';']);
                match place {
                    Place::Cdata => editor.write(span, format_args!("]]>{reference}<![CDATA["), ChangeKind::Escaped),
                    Place::Tag => editor.write(span, format_args!("_{number}_"), ChangeKind::Escaped),
                    _ => {}
                }
                (at, self.recent) = (at + length - 1, 0);
            } else {
                let starts_name = at == 0 || !editor.is_made(at - 1) && b"</&% \t\r\n".contains(&bytes[at - 1]);
                if place == Place::Tag && starts_name && matches!(byte, b'0'..=b'9' | b'-' | b'.') {
                    editor.replace(at..at, "_", ChangeKind::Escaped);
                } else if let Some(safe) = self.safe_form(place, byte, bytes.get(at + 1)) {
                    editor.replace(at..at + 1, safe, ChangeKind::Escaped);
                }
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
        if self.place == Place::Tag && self.has_opened {
            match recent {
                [0, 0, 0, 0, 0, 0, b'!', b'A'..=b'Z'] => (self.is_in_dtd, self.has_opened) = (true, false),
                [0, 0, 0, 0, 0, 0, 0, first] if !b"!?".contains(&first) => {
                    (self.is_in_dtd, self.has_opened) = (false, false)
                }
                _ => {}
            }
        }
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
        (self.place, self.recent, self.has_opened) = (place, 0, byte == b'<');
    }

    /// What to write here for a byte that would be syntax.
    fn safe_form(&self, place: Place, byte: u8, next: Option<&u8>) -> Option<&'static str> {
        Some(match (place, byte) {
            (Place::Text | Place::Attribute(_), b'<') => "&lt;",
            (Place::Text | Place::Attribute(_), b'>') => "&gt;",
            (Place::Text | Place::Attribute(_), b'&') => "&amp;",
            (Place::Text, b']') if matches!(next, Some(b']' | b'>') | None) => "&#93;",
            (Place::Attribute(b'"'), b'"') => "&quot;",
            (Place::Attribute(b'\''), b'\'') => "&#39;",
            (Place::Attribute(_), b'%') if self.is_in_dtd => "&#37;",
            (Place::Attribute(_), b'\t') => "&#9;",
            (Place::Attribute(_), b'\n') => "&#10;",
            (Place::Attribute(_), b'\r') => "&#13;",
            (Place::Cdata, b'>') => "]]>&gt;<![CDATA[",
            (Place::Cdata, b']') if matches!(next, Some(b']' | b'>') | None) => "]]>]<![CDATA[",
            (Place::Comment, b'-') if self.recent as u8 == b'-' || matches!(next, Some(b'-') | None) => "_",
            (Place::Instruction, b'>') => "_",
            (Place::Instruction, b'?') if matches!(next, Some(b'>') | None) => "_",
            (Place::Tag, _) if byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"-._".contains(&byte) => "_",
            _ => return None,
        })
    }
}

/// The length of a numeric reference that was written for one character, and so is meant as a reference.
fn reference_length(bytes: &[u8], at: usize, editor: &Editor) -> Option<usize> {
    let digits = bytes[at..].strip_prefix(b"&#x")?.iter().take_while(|digit| digit.is_ascii_hexdigit()).count();
    let end = at + 3 + digits;
    (digits > 0 && bytes.get(end) == Some(&b';') && editor.share_origin(at, end)).then_some(end + 1 - at)
}

/// The `;` after the name that starts here.
fn end_of_reference(bytes: &[u8], start: usize, editor: &Editor) -> Option<usize> {
    let is_in_name = |byte: u8| !byte.is_ascii() || byte.is_ascii_alphanumeric() || b"-._:".contains(&byte);
    (start..bytes.len()).find(|&at| !editor.is_made(at) && !is_in_name(bytes[at])).filter(|&end| bytes[end] == b';')
}
