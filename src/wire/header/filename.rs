//! The file name in Content-Disposition.

use super::parameters::{Parameter, parameters};
use super::{base_name, check_size, read_words, split_at_first, without_breaks};
use crate::fallible::{Put, headroom};
use crate::wire::reader::{Claim, Reader, as_utf8};
use crate::wire::url::{hex_byte, unescape};
use crate::wire::{Part, ReadOptions, WriteOptions, encode_percent, error_at, moved};
use crate::{Encoding, ErrorKind, Result, Text};
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// The file name in a Content-Disposition value of at most 256 KiB, or the `name` in a mail's Content-Type. It is empty
/// if there is none. Unless `options.base_name` is set, it may hold folders.
pub fn decode_filename(value: &[u8], options: &ReadOptions) -> Result<Text> {
    check_size(value)?;
    let kind = split_at_first(value, |byte| matches!(byte, b';' | b'=')).0.trim_ascii();
    let mut found = Vec::new();
    for parameter in parameters(value).filter(|parameter| !parameter.span.is_empty()) {
        let is = |name: &[u8]| parameter.name.eq_ignore_ascii_case(name);
        if is(b"filename") || is(b"name") && kind.contains(&b'/') {
            found.put(parameter)?;
        }
    }
    // `filename` before `name`; then `filename*`, continuations in their order, and the plain one; then the first.
    let rank = |it: &Parameter| (it.name.len() == 4, it.section.is_some() || !it.is_extended, it.section.is_none());
    found.sort_unstable_by_key(|it| (rank(it), it.section, it.span.start));
    found.dedup_by_key(|it| (rank(it), it.section));
    let sections = found.chunk_by(|first, second| rank(first) == rank(second)).next().unwrap_or_default();

    let mut reader = Reader::new(options, value.len())?;
    if let Some(first) = sections.first() {
        let is_upload = kind.eq_ignore_ascii_case(b"form-data");
        read(sections, is_upload, &mut reader).map_err(|error| moved(error, |_| first.span.clone()))?;
    }
    if options.base_name { base_name::of(reader.out) } else { Ok(without_breaks(reader)) }
}

fn read(sections: &[Parameter], is_upload: bool, reader: &mut Reader) -> Result<()> {
    let (mut bytes, mut value, mut claim) = (Vec::new(), Vec::new(), None);
    for (index, section) in sections.iter().enumerate() {
        value.clear();
        section.put_value(&mut value)?;
        let mut parts = value.splitn(3, |&byte| byte == b'\'');
        match (section.is_extended, parts.next(), parts.nth(1)) {
            (true, Some(label), Some(escaped)) if index == 0 => {
                claim = str::from_utf8(label).ok().and_then(Encoding::for_label).map(Claim::label);
                if claim.is_none() && !label.is_empty() && reader.options.strict {
                    return Err(error_at(ErrorKind::UnknownEncoding, 0..0, c"the file name has an unknown charset"));
                }
                unescape(escaped, false, &mut bytes)?;
            }
            (true, ..) => unescape(&value, false, &mut bytes)?,
            (false, ..) => bytes.put(&value[..])?,
        }
    }
    match claim {
        Some(claim) => reader.read(&bytes, Some(claim)),
        None if sections.iter().any(|section| section.is_extended) => reader.read_unlabelled(&bytes),
        None => read_plain(&bytes, is_upload, reader),
    }
}

/// Reads what clients put in a plain `filename`.
fn read_plain(bytes: &[u8], is_upload: bool, reader: &mut Reader) -> Result<()> {
    let mut escapes = bytes.split(|&byte| byte == b'%').skip(1).peekable();
    if !reader.options.strict && escapes.peek().is_some() && escapes.all(|after| hex_byte(after).is_some()) {
        let mut unescaped = Vec::new();
        unescape(bytes, false, &mut unescaped)?;
        // A name may simply have a percent sign in it, so the escapes must spell something beyond ASCII.
        if bytes.is_ascii() && !unescaped.is_ascii() && (as_utf8(&unescaped).is_some() || is_legacy(reader)) {
            reader.read_unlabelled(&unescaped)?;
            return reader.undo_references(0);
        }
    }
    read_words::read(bytes, false, reader)?;
    if is_upload && reader.out.text.contains("%22") {
        // How HTML has browsers send a quote.
        headroom(3 * reader.out.text.len())?;
        reader.out.text = reader.out.text.replace("%22", "\"");
    }
    reader.undo_references(0)
}

fn is_legacy(reader: &Reader) -> bool {
    reader.expected().is_some_and(|claim| claim.encoding != Encoding::UTF_8)
}

/// A Content-Disposition value for a name of at most 256 KiB: an ASCII `filename`, and unless that says it all, a
/// `filename*`, which is always in UTF-8.
pub fn encode_filename(name: &str, options: &WriteOptions) -> Result<String> {
    check_size(name.as_bytes())?;
    let mut out = String::new();
    out.put(if options.inline { "inline; filename=\"" } else { "attachment; filename=\"" })?;
    let start = out.len();
    for c in name.chars().filter(|&c| !is_combining_mark(c)) {
        let mut base = None;
        decompose_canonical(c, |part| _ = base.get_or_insert(part));
        // Clients differ on the backslash and the percent sign, and would read `=?` as the start of a word.
        let is_safe = |c: &char| matches!(c, ' '..='~') && !matches!(c, '"' | '\\' | '%' | '?');
        out.put(base.filter(is_safe).unwrap_or('_'))?;
    }
    let says_all = out[start..] == *name && name.trim_ascii() == name;
    out.put('"')?;
    if !says_all {
        out.put("; filename*=UTF-8''")?;
        out.put(&*encode_percent(name, Part::Component, &WriteOptions::default())?)?;
    }
    Ok(out)
}
