//! Makes the XML declaration name the encoding of the output, since a parser believes it.

use crate::Encoding;
use crate::clean::change::ChangeKind;
use crate::clean::draft::Editor;
use crate::detect::declaration::{Prolog, REACH, Syntax, xml_attribute_for};
use crate::fallible::Put;

pub struct Relabeller {
    target: Encoding,
    /// The lines so far that are not blank; `None` once the declaration is settled.
    head: Option<Vec<u8>>,
}

impl Relabeller {
    pub fn new(target: Encoding) -> Self {
        Self { target, head: Some(Vec::new()) }
    }

    /// Goes by lines, since how many come together depends on the chunks.
    pub fn relabel(&mut self, text: &str, editor: &mut Editor) {
        let mut at = 0;
        for line in text.split_inclusive(['\n', '\r']) {
            let Some(head) = &mut self.head else { return };
            if relabel_line(self.target, head, line, at, editor) {
                self.head = None;
            }
            at += line.len();
        }
    }
}

/// Takes the line at `at` in the editor's text, and tells whether the declaration is settled.
fn relabel_line(target: Encoding, head: &mut Vec<u8>, line: &str, at: usize, editor: &mut Editor) -> bool {
    let (earlier, text) = (head.len(), line.trim_start_matches('\u{FEFF}'));
    let (at, must_start) = (at + line.len() - text.len(), earlier == 0 && needs_declaration(target));
    if text.trim_ascii().is_empty() {
        // A declaration is to come, old or new, and nothing may stand before it.
        if must_start && !text.is_empty() {
            editor.replace(at..at + text.len(), "", ChangeKind::Escaped);
        }
        return false;
    }
    editor.afford(head.put(text.as_bytes()));
    let place = |in_head: usize| at + in_head - earlier;
    match (Prolog::of(head), xml_attribute_for(target)) {
        (Some(Prolog::Labelled(label)), _) if label.start >= earlier => {
            if let Some(new) = Syntax::Xml.relabel(&head[label.clone()], target) {
                editor.replace(place(label.start)..place(label.end), &new, ChangeKind::Escaped);
            }
        }
        (Some(Prolog::Unlabelled(gap)), Some(attribute)) if gap >= earlier => {
            editor.replace(place(gap)..place(gap), &attribute, ChangeKind::Escaped);
        }
        (Some(Prolog::Unlabelled(_)), Some(attribute)) => {
            editor.write(at..at, format_args!("{} ", attribute.trim_start()), ChangeKind::Escaped);
        }
        (Some(Prolog::Absent), Some(attribute)) if must_start => {
            editor.write(at..at, format_args!("<?xml version=\"1.0\"{}?>", &*attribute), ChangeKind::Escaped);
        }
        (None, _) => return head.len() > REACH,
        _ => {}
    }
    true
}

/// A parser assumes UTF-8, and these two others have a BOM.
fn needs_declaration(target: Encoding) -> bool {
    !matches!(target, Encoding::UTF_8 | Encoding::US_ASCII | Encoding::UTF_16 | Encoding::UTF_32)
}
