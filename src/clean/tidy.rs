//! The plain steps: normalization and line ends.

use super::change::ChangeKind;
use super::draft::{Editor, spans};
use super::format::ends_in_syntax;
use super::normal::{Form, Normalizer};
use super::options::{FileFormat, LineEnds, Normalization};
use std::iter::once;
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc_quick, is_nfkc_quick};

pub fn normalize(
    normalizer: &mut Normalizer,
    form: Normalization,
    format: Option<FileFormat>,
    text: &str,
    editor: &mut Editor,
) {
    let is_settled = |char: char| {
        let check = if form == Normalization::Nfc { is_nfc_quick(once(char)) } else { is_nfkc_quick(once(char)) };
        check == IsNormalized::Yes && canonical_combining_class(char) == 0
    };
    let mut chars = spans(text).map(|(span, char)| (span, char.is_ascii() || is_settled(char))).peekable();
    let form = if form == Normalization::Nfc { Form::Nfc } else { Form::Nfkc };
    // Nothing reaches back across a settled character, so each and what follows it is normalized on its own.
    while let Some((mut span, mut is_normal)) = chars.next() {
        while let Some((next, _)) = chars.next_if(|(_, settled)| !settled && !ends_in_syntax(format, &text[..span.end]))
        {
            (span.end, is_normal) = (next.end, false);
        }
        if !is_normal {
            let cluster = &text[span.clone()];
            let Some(normal) = editor.afford(normalizer.normalize(cluster, form)) else { return };
            if normal != cluster {
                // ASCII that stays is not part of the change, for it may be the file's syntax.
                let kept =
                    usize::from(cluster.as_bytes()[0].is_ascii() && cluster.as_bytes()[0] == normal.as_bytes()[0]);
                editor.replace(span.start + kept..span.end, &normal[kept..], ChangeKind::Normalized);
            }
        }
    }
}

pub fn line_ends(kind: LineEnds, text: &str, editor: &mut Editor) {
    let wanted = if kind == LineEnds::Lf { "\n" } else { "\r\n" };
    let mut end = 0;
    while let Some(found) = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[end..]) {
        let start = end + found;
        end = start + if text[start..].starts_with("\r\n") { 2 } else { 1 };
        if &text[start..end] != wanted {
            editor.replace(start..end, wanted, ChangeKind::LineEnd);
        }
    }
}
