//! Where the labels are in style sheets and source code.

use super::cursor::Cursor;
use std::iter;
use std::ops::Range;

pub fn css_label(head: &[u8]) -> Option<Range<usize>> {
    let mut cursor = Cursor::new(head);
    cursor.skip_spaces()?;
    cursor.take(b"@charset").then_some(())?;
    let quote = cursor.skip_spaces().filter(|quote| matches!(quote, b'"' | b'\''))?;
    cursor.take_quoted(quote)
}

/// A `#` comment such as `# coding: latin-1`, on the first line, or on the second if no code comes before it.
pub fn script_label(head: &[u8]) -> Option<Range<usize>> {
    let lines = first_two_lines(head).filter_map(|mut line| line.skip_spaces().map(|first| (first, line)));
    lines.take_while(|(first, _)| *first == b'#').find_map(|(_, mut line)| {
        loop {
            line.skip_past_word(b"coding")?;
            line.skip_spaces()?;
            if line.take(b":") || line.take(b"=") {
                line.skip_spaces()?;
                return Some(line.take_label());
            }
        }
    })
}

/// The variable `coding` between two `-*-`, behind any sort of comment sign.
pub fn emacs_label(head: &[u8]) -> Option<Range<usize>> {
    first_two_lines(head).find_map(|mut line| {
        line.skip_past(b"-*-")?;
        let start = line.at;
        line.skip_past(b"-*-")?;
        let mut variables = Cursor { head: &head[..line.at - b"-*-".len()], at: start };
        loop {
            variables.skip_spaces()?;
            if variables.take(b"coding") && variables.skip_spaces().is_some() && variables.take(b":") {
                variables.skip_spaces()?;
                return Some(variables.take_label());
            }
            variables.skip_past(b";")?;
        }
    })
}

fn first_two_lines(head: &[u8]) -> impl Iterator<Item = Cursor<'_>> {
    let mut cursor = Cursor::new(head);
    iter::from_fn(move || cursor.take_line()).take(2)
}
