//! What a document says its encoding is: an XML declaration, a JSP page directive or an HTML `<meta>`.
//!
//! This runs in every detection, so it allocates nothing and leaves early when there is nothing to find.

use crate::Encoding;
use memchr::{memchr, memmem};
use std::iter;
use std::ops::Range;

/// A declaration that names a known encoding.
pub(crate) struct Declaration {
    pub encoding: Encoding,
    pub label: Range<usize>,
}

/// The declaration in force, in the first bytes of a document.
#[inline]
pub(crate) fn find(head: &[u8]) -> Option<Declaration> {
    memchr(b'<', head)?;
    labels(head).find_map(|label| Some(Declaration { encoding: meaning(&head[label.clone()])?, label }))
}

/// Every declared label, known or not, in order of precedence.
pub(crate) fn labels(head: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let xml = xml_attribute(head, b"encoding");
    let others = iter::once(head).filter(|head| has_clue(head)).flat_map(|head| {
        let content_types = page_attributes(head, b"contentType").filter_map(|value| charset_within(head, value));
        page_attributes(head, b"pageEncoding").chain(content_types).chain(meta_labels(head))
    });
    xml.into_iter().chain(others).map(|label| trimmed(head, label))
}

/// The value of an attribute of the XML declaration, which may follow a byte order mark and blank lines.
pub(crate) fn xml_attribute(head: &[u8], name: &[u8]) -> Option<Range<usize>> {
    let mut cursor = Cursor { head, at: if head.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 } };
    cursor.skip_spaces()?;
    cursor.take_name(b"<?xml").then(|| cursor.attributes([name]))??[0].take()
}

/// A label that could be read as ASCII is not in a wide encoding or in EBCDIC, whatever it says.
fn meaning(label: &[u8]) -> Option<Encoding> {
    if label.eq_ignore_ascii_case(b"x-user-defined") {
        return Some(Encoding::WINDOWS_1252);
    }
    let encoding = Encoding::for_label(str::from_utf8(label).ok()?)?;
    if ["UTF-16", "UTF-32", "UCS-"].iter().any(|wide| encoding.name().starts_with(wide)) {
        return Some(Encoding::UTF_8);
    }
    encoding.byte_table().is_none_or(|table| table[usize::from(b'<')] == u16::from(b'<')).then_some(encoding)
}

/// Whether the bytes hold `<%@` or, in any case, `charset`.
fn has_clue(mut bytes: &[u8]) -> bool {
    const STEP: usize = 64;
    const BLOCK: usize = STEP + b"harset".len();
    let holds_clue = |block: &[u8; BLOCK]| {
        // No branch, so that it compiles to vector code.
        let is_likely = (0..STEP).fold(false, |found, at| {
            let (first, second, fifth) = (block[at], block[at + 1], block[at + 4]);
            found
                | (first | 0x20 == b'c') & (fifth | 0x20 == b's') & (second | 0x20 == b'h')
                | (second == b'%') & (first == b'<')
        });
        is_likely && block.windows(7).any(|word| word.eq_ignore_ascii_case(b"charset") || word.starts_with(b"<%@"))
    };
    while let Some(block) = bytes.first_chunk() {
        if holds_clue(block) {
            return true;
        }
        bytes = &bytes[STEP..];
    }
    let mut last = [0; BLOCK];
    last[..bytes.len()].copy_from_slice(bytes);
    holds_clue(&last)
}

/// The values of an attribute in JSP page directives, which count wherever they stand.
fn page_attributes<'a>(head: &'a [u8], name: &'a [u8]) -> impl Iterator<Item = Range<usize>> {
    let mut cursor = Cursor { head, at: 0 };
    iter::from_fn(move || {
        loop {
            cursor.skip_past(b"<%@")?;
            cursor.skip_spaces()?;
            if cursor.take_name(b"page")
                && let [Some(value)] = cursor.attributes([name])?
            {
                return Some(value);
            }
        }
    })
}

/// The HTML Standard's prescan.
fn meta_labels(head: &[u8]) -> impl Iterator<Item = Range<usize>> {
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
        cursor.at += cursor.rest().windows(7).position(|word| word.eq_ignore_ascii_case(b"charset"))? + 7;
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

fn trimmed(head: &[u8], label: Range<usize>) -> Range<usize> {
    let start = label.end - head[label.clone()].trim_ascii_start().len();
    start..start + head[label].trim_ascii().len()
}

fn ends_word(byte: u8) -> bool {
    byte == b'>' || byte.is_ascii_whitespace()
}

/// A place in markup. Its methods answer `None` when the bytes run out.
struct Cursor<'a> {
    head: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.head[self.at..]
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> Option<Range<usize>> {
        let start = self.at;
        self.at += self.rest().iter().position(|&byte| is_end(byte))?;
        Some(start..self.at)
    }

    /// Stops at the next byte that is not a space, and returns it.
    fn skip_spaces(&mut self) -> Option<u8> {
        self.take_until(|byte| !byte.is_ascii_whitespace()).map(|spaces| self.head[spaces.end])
    }

    fn skip_past(&mut self, end: &[u8]) -> Option<()> {
        self.at += memmem::find(self.rest(), end)? + end.len();
        Some(())
    }

    fn take_name(&mut self, name: &[u8]) -> bool {
        let is_whole = self.rest().get(name.len()).is_some_and(|&next| next == b'/' || next.is_ascii_whitespace());
        let found = is_whole && self.rest()[..name.len()].eq_ignore_ascii_case(name);
        self.at += if found { name.len() } else { 0 };
        found
    }

    fn take_quoted(&mut self, quote: u8) -> Option<Range<usize>> {
        let start = self.at + 1;
        self.at = start + memchr(quote, &self.head[start..])? + 1;
        Some(start..self.at - 1)
    }

    /// Reads to the end of the tag, and returns the first value given for each of `names`.
    fn attributes<const N: usize>(&mut self, names: [&[u8]; N]) -> Option<[Option<Range<usize>>; N]> {
        let mut values = [const { None }; N];
        loop {
            let start = self.take_until(|byte| byte != b'/' && !byte.is_ascii_whitespace())?.end;
            self.at += 1;
            if self.head[start] == b'>' {
                return Some(values);
            }
            let name = &self.head[start..self.take_until(|byte| ends_word(byte) || matches!(byte, b'/' | b'='))?.end];
            let value = self.value()?;
            if let Some(wanted) = names.iter().position(|wanted| wanted.eq_ignore_ascii_case(name)) {
                values[wanted].get_or_insert(value);
            }
        }
    }

    /// The value after an attribute's name; empty if it has none.
    fn value(&mut self) -> Option<Range<usize>> {
        if self.skip_spaces()? != b'=' {
            return Some(self.at..self.at);
        }
        self.at += 1;
        match self.skip_spaces()? {
            quote @ (b'"' | b'\'') => self.take_quoted(quote),
            _ => self.take_until(ends_word),
        }
    }
}
