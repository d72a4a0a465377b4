//! What a document says its encoding is, and how to make it say another.
//!
//! `find` runs in every detection, so it allocates nothing and leaves after one scan when there is nothing to find.

mod cursor;
mod keyword;
mod markup;
#[cfg(feature = "cli")]
pub mod scanner;
mod source;
mod statement;
mod syntax;

pub(crate) use markup::Prolog;
pub(crate) use syntax::{Label, Syntax};

use crate::fallible::Put;
use crate::{Encoding, Result};
use cursor::Cursor;
use std::fmt::Write;
use std::ops::Range;

/// How far into a document a declaration counts.
pub(crate) const REACH: usize = 16 << 10;

/// `<?xml`, the same in every EBCDIC page that has small letters in their usual place.
const EBCDIC_XML: &[u8] = b"\x4C\x6F\xA7\x94\x93";

/// A declaration that names a known encoding.
pub(crate) struct Declaration {
    pub encoding: Encoding,
    pub syntax: Syntax,
}

/// Text to write in place of some bytes.
pub(crate) struct Edit {
    pub place: Range<usize>,
    pub text: Label,
}

/// The declaration in force, in the first bytes of a document.
#[inline]
pub(crate) fn find(head: &[u8]) -> Option<Declaration> {
    first_where(head, &|_| true)
}

/// `find` for a reader that obeys only these syntaxes, in this order.
pub(crate) fn find_among(head: &[u8], syntaxes: &[Syntax]) -> Option<Declaration> {
    syntaxes.iter().find_map(|&syntax| first_where(head, &|found| found.syntax == syntax))
}

/// What makes all declarations name `encoding`, in order of place. `head` is read as ASCII. An XML declaration that
/// names no encoding gets one unless that is UTF-8.
pub(crate) fn edits(head: &[u8], encoding: Encoding) -> Result<Vec<Edit>> {
    let (head, mut edits) = (&head[..head.len().min(REACH)], Vec::new());
    for (syntax, place) in labels(head) {
        if let Some(text) = syntax.relabel(&head[place.clone()], encoding) {
            edits.put(Edit { place, text })?;
        }
    }
    if let (Some(Prolog::Unlabelled(at)), Some(text)) = (Prolog::of(head), xml_attribute_for(encoding)) {
        edits.put(Edit { place: at..at, text })?;
    }
    edits.sort_unstable_by_key(|edit| edit.place.start);
    // One label can be found twice, and a JSP directive can stand inside the value of a `<meta>`.
    edits.dedup_by(|later, earlier| later.place.start < earlier.place.end);
    Ok(edits)
}

/// What an XML declaration needs, with a space before it, unless a parser assumes the encoding.
pub(crate) fn xml_attribute_for(encoding: Encoding) -> Option<Label> {
    let label = Syntax::Xml.label(encoding).filter(|_| !matches!(encoding, Encoding::UTF_8 | Encoding::US_ASCII))?;
    let mut attribute = Label::new();
    write!(attribute, " encoding=\"{label}\"").ok().map(|()| attribute)
}

#[inline]
fn first_where(head: &[u8], counts: &dyn Fn(&Declaration) -> bool) -> Option<Declaration> {
    let head = &head[..head.len().min(REACH)];
    if head.starts_with(EBCDIC_XML) {
        return in_ebcdic(head).filter(counts);
    }
    keyword::find(head).and_then(|_| in_ascii(head, counts))
}

#[inline(never)]
fn in_ascii(head: &[u8], counts: &dyn Fn(&Declaration) -> bool) -> Option<Declaration> {
    const USER_DEFINED: Encoding = Encoding::named("x-user-defined");
    labels(head).find_map(|(syntax, place)| {
        // A label that could be read as ASCII is not in a wide encoding or in EBCDIC, whatever it says.
        let encoding = match Encoding::for_label(&syntax.name_in(&head[place])?)? {
            USER_DEFINED => Encoding::WINDOWS_1252,
            wide if wide.unit_length() > 1 => Encoding::UTF_8,
            ebcdic if ebcdic.is_ebcdic() => return None,
            encoding => encoding,
        };
        Some(Declaration { encoding, syntax }).filter(counts)
    })
}

/// Where every label is, known or not, in order of precedence.
pub(crate) fn labels(head: &[u8]) -> impl Iterator<Item = (Syntax, Range<usize>)> {
    const JSP_OPENINGS: [&[u8]; 2] = [b"%@", b"jsp:directive."];
    let of = |syntax| move |place| (syntax, place);
    let is_known = |(syntax, place): &(Syntax, Range<usize>)| syntax.name_in(&head[place.clone()]).is_some();
    let script = source::script_label(head).map(of(Syntax::Script)).filter(is_known);
    let coding_line = script.or_else(|| source::emacs_label(head).map(of(Syntax::Emacs)).filter(is_known));
    let starts_as_markup = Cursor::new(head).skip_spaces() == Some(b'<');
    let mut first = None;
    let statements = statement::labels(head).filter(move |(syntax, _)| syntax.counts_in(&mut first, starts_as_markup));
    let mut own =
        source::css_label(head).map(of(Syntax::Css)).into_iter().chain(coding_line).chain(statements).peekable();

    // The markup in the strings of a program, a dump or a translation is about some other document.
    let is_markup = starts_as_markup || own.peek().is_none();
    let page = if is_markup { head } else { &[] };
    let xml = markup::xml_label(page);
    // To Tomcat an XML declaration is mere output, unless the page itself is written as XML.
    let (before_xml, after_xml) = JSP_OPENINGS.split_at(if xml.is_some() { 1 } else { 2 });
    let jsp = |openings| markup::jsp_labels(page, openings).map(of(Syntax::Jsp));
    let in_markup = jsp(before_xml).chain(xml.map(of(Syntax::Xml))).chain(jsp(after_xml));
    let in_markup = in_markup.chain(markup::meta_labels(page).map(of(Syntax::Html)));
    in_markup.chain(own).map(|(syntax, place)| (syntax, trimmed(head, place)))
}

fn trimmed(head: &[u8], label: Range<usize>) -> Range<usize> {
    let start = label.end - head[label.clone()].trim_ascii_start().len();
    start..start + head[label].trim_ascii().len()
}

#[cold]
fn in_ebcdic(head: &[u8]) -> Option<Declaration> {
    let common = const { Encoding::named("IBM037") }.byte_table()?;
    // Room for several records of 80 columns.
    let mut ascii = [0; 512];
    for (ascii, &byte) in ascii.iter_mut().zip(head) {
        *ascii = match byte {
            0x15 => b'\n',
            // Where the Turkish pages have it.
            0xFC => b'"',
            _ => common[usize::from(byte)] as u8,
        };
    }
    let encoding = Encoding::for_label(str::from_utf8(&ascii[markup::xml_label(&ascii)?]).ok()?)?;
    encoding.is_ebcdic().then_some(Declaration { encoding, syntax: Syntax::Xml })
}
