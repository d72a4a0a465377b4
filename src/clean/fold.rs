//! Writes text in a smaller repertoire: by the nearest spelling, or as character references.

use super::change::ChangeKind;
use super::draft::{Editor, spans};
use super::format::ends_in_syntax;
use super::options::{CleanOptions, Repertoire};
use super::target::Target;
use crate::spelling::{LocalSpellings, fit};
use crate::{ErrorKind, OnError};
use std::ops::Range;
use unicode_normalization::char::{compose, is_combining_mark};

pub fn write_references(text: &str, editor: &mut Editor) {
    for (span, char) in spans(text).filter(|(_, char)| !char.is_ascii()) {
        write_reference(span, char, ChangeKind::Folded, editor);
    }
}

fn write_reference(span: Range<usize>, char: char, kind: ChangeKind, editor: &mut Editor) {
    editor.write(span, format_args!("&#x{:X};", u32::from(char)), kind);
}

/// Keeps what both the target and the repertoire have, and spells the rest.
pub fn fold(spellings: LocalSpellings, target: &Target, options: &CleanOptions, text: &str, editor: &mut Editor) {
    let is_ascii = options.repertoire == Repertoire::Ascii;
    let has = |char: char| (char.is_ascii() || !is_ascii) && target.has(char);
    let (mut chars, mut previous) = (spans(text).peekable(), ' ');
    while let Some((mut span, mut char)) = chars.next() {
        let mut is_kept = has(char);
        // A letter folds alike whether or not its accents are composed.
        while let Some((at, mark)) = chars.peek().cloned().filter(|(_, next)| !next.is_ascii())
            && let Some(composed) = compose(char, mark).filter(|_| !ends_in_syntax(options.format, &text[..span.end]))
        {
            (span.end, char, is_kept) = (at.end, composed, is_kept && has(mark));
            chars.next();
        }
        let before = std::mem::replace(&mut previous, char);
        // Some codes stand for a letter with a mark that has no code of its own.
        if is_kept || (!is_ascii && is_combining_mark(char) && target.has_all(&[before, char])) {
            continue;
        }
        if has(char) {
            editor.replace(span, char.encode_utf8(&mut [0; 4]), ChangeKind::Normalized);
        } else if let Some(mut spelling) =
            if is_ascii && !char.is_ascii() { spellings.in_ascii(char) } else { spellings.spell(char, &has) }
        {
            match fit(&mut spelling, [before, char, chars.peek().map_or(' ', |(_, next)| *next)]) {
                ["", spelling] => editor.replace(span, spelling, ChangeKind::Folded),
                [sign, spelling] => editor.write(span, format_args!("{sign}{spelling}"), ChangeKind::Folded),
            }
        } else {
            give_up(span, char, options.on_error, editor);
        }
    }
}

fn give_up(span: Range<usize>, char: char, on_error: OnError, editor: &mut Editor) {
    if on_error == OnError::Stop {
        editor.fail(span.clone(), ErrorKind::Unmappable);
    }
    match on_error {
        OnError::Escape => write_reference(span, char, ChangeKind::NoSubstitute, editor),
        OnError::Stop | OnError::Skip => editor.replace(span, "", ChangeKind::NoSubstitute),
        _ => editor.replace(span, "?", ChangeKind::NoSubstitute),
    }
}
