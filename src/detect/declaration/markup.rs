//! Where the labels are in XML, JSP and HTML.

use super::cursor::{Cursor, ends_word};
use memchr::memchr;
use std::iter;
use std::ops::Range;

/// What the XML declaration says of the encoding.
pub(crate) enum Prolog {
    /// The document has no XML declaration.
    Absent,
    /// It names no encoding, which would belong here.
    Unlabelled(usize),
    Labelled(Range<usize>),
}

impl Prolog {
    /// `None` if `head` ends too soon to tell. A byte order mark and blank lines may come first.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        let mut cursor = Cursor::new(head);
        cursor.skip_spaces()?;
        if !cursor.take_name(b"<?xml") {
            return Some(Self::Absent);
        }
        let mut after_version = cursor.at;
        loop {
            if matches!(cursor.skip_spaces()?, b'?' | b'>') {
                return Some(Self::Unlabelled(after_version));
            }
            let name = &head[cursor.take_until(|byte| ends_word(byte) || byte == b'=')?];
            cursor.skip_spaces()?;
            let value = cursor.value()?;
            if name.eq_ignore_ascii_case(b"encoding") {
                return Some(Self::Labelled(value));
            }
            if name.eq_ignore_ascii_case(b"version") {
                after_version = cursor.at;
            }
        }
    }
}

pub fn xml_label(head: &[u8]) -> Option<Range<usize>> {
    match Prolog::of(head)? {
        Prolog::Labelled(label) => Some(label),
        Prolog::Absent | Prolog::Unlabelled(_) => None,
    }
}

/// The labels of the JSP directives that start in one of these ways. As in Tomcat, the first `pageEncoding` counts, or
/// else the last `contentType`, which therefore comes twice.
pub fn jsp_labels<'a>(head: &'a [u8], openings: &'a [&[u8]]) -> impl Iterator<Item = Range<usize>> {
    let content_types = move || jsp_values(head, openings, b"contentType").filter_map(|at| charset_within(head, at));
    let last = iter::once_with(move || content_types().last()).flatten();
    jsp_values(head, openings, b"pageEncoding").chain(last).chain(content_types())
}

/// Only JSP's own comments hide a directive.
fn jsp_values<'a>(head: &'a [u8], openings: &'a [&[u8]], name: &'a [u8]) -> impl Iterator<Item = Range<usize>> {
    let mut cursor = Cursor { head, at: if openings.is_empty() { head.len() } else { 0 } };
    iter::from_fn(move || {
        loop {
            cursor.at += memchr(b'<', cursor.rest())? + 1;
            if cursor.take(b"%--") {
                cursor.skip_past(b"--%>")?;
            } else if openings.iter().any(|opening| cursor.take(opening)) {
                cursor.skip_spaces()?;
                if (cursor.take_name(b"page") || cursor.take_name(b"tag"))
                    && let [Some(value)] = cursor.attributes([name])?
                {
                    return Some(value);
                }
            }
        }
    })
}

/// The HTML Standard's prescan, which here also passes over the comments of JSP.
pub fn meta_labels(head: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut cursor = Cursor { head, at: 0 };
    iter::from_fn(move || {
        loop {
            cursor.at += memchr(b'<', cursor.rest())? + 1;
            if cursor.take_name(b"meta") {
                let [charset, pragma, content] = cursor.attributes([b"charset", b"http-equiv", b"content"])?;
                let is_content_type = pragma.is_some_and(|pragma| head[pragma].eq_ignore_ascii_case(b"content-type"));
                let label = charset.or_else(|| charset_within(head, content.filter(|_| is_content_type)?));
                if label.is_some() {
                    return label;
                }
                continue;
            }
            match cursor.rest() {
                [b'%', b'-', b'-', ..] => cursor.skip_past(b"--%>")?,
                [b'!', b'-', b'-', ..] => cursor.skip_past(b"-->")?,
                [b'/', letter, ..] | [letter, ..] if letter.is_ascii_alphabetic() => {
                    cursor.take_until(ends_word)?;
                    cursor.attributes([])?;
                }
                [b'!' | b'/' | b'?', ..] => cursor.skip_past(b">")?,
                _ => {}
            }
        }
    })
}

/// The label in a value such as `text/html; charset=utf-8`.
fn charset_within(head: &[u8], value: Range<usize>) -> Option<Range<usize>> {
    let mut cursor = Cursor { head: &head[..value.end], at: value.start };
    loop {
        cursor.skip_past_word(b"charset")?;
        if cursor.skip_spaces()? == b'=' {
            cursor.at += 1;
            break;
        }
    }
    match cursor.skip_spaces()? {
        quote @ (b'"' | b'\'') => cursor.take_quoted(quote),
        _ => cursor.take_until(|byte| byte == b';' || byte.is_ascii_whitespace()).or(Some(cursor.at..value.end)),
    }
}
