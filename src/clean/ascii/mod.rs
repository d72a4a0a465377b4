//! Writes text in ASCII: by the nearest spelling, or as character references.

mod symbols;

pub use symbols::Habits;

use super::draft::{Editor, spans};
use super::format::ends_in_syntax;
use super::{ChangeKind, CleanOptions};
use crate::{ErrorKind, OnError};
use std::fmt::Write;
use unicode_normalization::char::{compose, decompose_compatible, is_combining_mark};

/// The stroke that turns = into ≠.
const NEGATION: char = '\u{338}';

pub fn write_references(text: &str, editor: &mut Editor) {
    let mut spelling = String::new();
    for (span, char) in spans(text).filter(|(_, char)| !char.is_ascii()) {
        spelling.clear();
        push_reference(char, &mut spelling);
        editor.replace(span, &spelling, ChangeKind::Folded);
    }
}

fn push_reference(char: char, text: &mut String) {
    write!(text, "&#x{:X};", u32::from(char)).expect("a string takes all");
}

pub fn fold(habits: Habits, options: &CleanOptions, text: &str, editor: &mut Editor) {
    let (mut chars, mut spelling, mut previous) = (spans(text).peekable(), String::new(), ' ');
    while let Some((mut span, mut char)) = chars.next() {
        // A letter folds alike whether or not its accents are composed.
        while let Some((mark, composed)) = chars
            .peek()
            .filter(|(_, next)| !next.is_ascii() && !ends_in_syntax(options.format, &text[..span.end]))
            .and_then(|(at, next)| Some((at, compose(char, *next)?)))
        {
            (span.end, char) = (mark.end, composed);
            chars.next();
        }
        let before = std::mem::replace(&mut previous, char);
        if char.is_ascii() {
            continue;
        }
        spelling.clear();
        if spell(char, habits, &mut spelling) {
            fit(&mut spelling, before, char, chars.peek().map_or(' ', |(_, next)| *next));
            editor.replace(span, &spelling, ChangeKind::Folded);
            continue;
        }
        spelling.clear();
        match options.on_error {
            OnError::Replace => spelling.push('?'),
            OnError::Escape => push_reference(char, &mut spelling),
            OnError::Stop => editor.fail(span.clone(), ErrorKind::Unmappable),
            OnError::Skip => {}
        }
        editor.replace(span, &spelling, ChangeKind::NoSubstitute);
    }
}

/// Appends the character's spelling; false if it has none.
fn spell(char: char, habits: Habits, spelling: &mut String) -> bool {
    if char.is_ascii() {
        spelling.push(char);
        return true;
    }
    if let Some(known) = habits.spelling(char).or_else(|| symbols::spelling(char)) {
        spelling.push_str(known);
        return true;
    }
    let is_han = matches!(char, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..);
    let is_letter = char.is_alphanumeric() || (is_combining_mark(char) && char != NEGATION);
    let letter = deunicode::deunicode_char(char).filter(|_| is_letter && !(is_han && habits.lacks_han));
    if let Some(letter) = letter.filter(|letter| letter.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' '))
    {
        spelling.push_str(letter);
        return true;
    }
    let (start, mut is_spelled) = (spelling.len(), true);
    decompose_compatible(char, |part| match part {
        _ if part == char => match letter.filter(|letter| !letter.contains('?')) {
            Some(letter) => spelling.push_str(letter),
            None => is_spelled = false,
        },
        NEGATION => spelling.insert(start, '!'),
        _ => is_spelled &= spell(part, habits, spelling),
    });
    is_spelled
}

/// Adapts a spelling to its neighbours.
fn fit(spelling: &mut String, before: char, char: char, after: char) {
    if char.is_uppercase() && spelling.bytes().all(|byte| byte.is_ascii_alphabetic()) && !char.is_numeric() {
        // Zhuk, but ZHUK.
        if after.is_lowercase() {
            spelling.make_ascii_lowercase();
        } else if before.is_uppercase() || after.is_uppercase() {
            spelling.make_ascii_uppercase();
        }
        spelling.get_mut(..1).map(str::make_ascii_uppercase);
    }
    // The readings of Han characters end in a space, to part them from the next.
    if char.is_alphabetic() && !after.is_alphanumeric() {
        spelling.truncate(spelling.trim_end().len());
    }
    // 1½ is not 11/2, nor 10² 102.
    if before.is_ascii_digit() {
        match char {
            '¼'..='¾' | '⅐'..='⅟' | '①'..='⑳' => spelling.insert(0, ' '),
            '²' | '³' | '¹' | '⁰' | '⁴'..='⁻' => spelling.insert(0, '^'),
            '₀'..='₉' => spelling.insert(0, '_'),
            _ => {}
        }
    }
}
