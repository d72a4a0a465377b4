//! The file name in Content-Disposition.

use super::parameters::{Value, forms, has_only_whole_escapes, join, parameters};
use super::quoting::without_comments;
use super::{base_name, check_size, read_words, split_at_first, upload, without_breaks};
use crate::fallible::Put;
use crate::wire::label::Label;
use crate::wire::reader::{Claim, Reader, as_utf8};
use crate::wire::url::unescape;
use crate::wire::{Part, ReadOptions, WriteOptions, encode_percent, moved};
use crate::{Converter, Encoding, ErrorKind, Result, Text};
use std::fmt::Write;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// How much of a name fits on a folded line of 78 columns, beside `filename*NN*=UTF-8''` and a semicolon.
const LONGEST_SECTION: usize = 54;
/// How much fits on the first line, beside `Content-Disposition: attachment; filename=""`.
const LONGEST_UNFOLDED: usize = 34;

/// The file name in a Content-Disposition value of at most 256 KiB, or the `name` in a mail's Content-Type. It is empty
/// if there is none. Unless `options.base_name` is set, it may hold folders.
pub fn decode_filename(value: &[u8], options: &ReadOptions) -> Result<Text> {
    check_size(value)?;
    let uncommented = options.mail.then(|| without_comments(value)).transpose()?;
    let bare = uncommented.as_deref().unwrap_or(value);
    let kind = split_at_first(bare, |byte| matches!(byte, b';' | b'=')).0.trim_ascii();
    let mut found = Vec::new();
    for parameter in parameters(bare).filter(|parameter| !parameter.span.is_empty()) {
        let is = |name: &[u8]| parameter.name.eq_ignore_ascii_case(name);
        if is(b"filename") || is(b"name") && kind.contains(&b'/') {
            found.put(parameter.with_value_from(value))?;
        }
    }
    let mut reader = Reader::new(options, value.len())?;
    // The best form that says anything, unless it is faulty and a later one is not.
    let mut chosen: Option<(Value, Label, _)> = None;
    for sections in forms(&mut found) {
        if let Some((value, label, _)) = &chosen
            && is_sound(value, *label)?
        {
            break;
        }
        let value = join(sections)?;
        let label = Label::of(&value.label, options.mail);
        if !value.bytes.is_empty() && (chosen.is_none() || is_sound(&value, label)?) {
            let passed_over = chosen.replace((value, label, sections[0].span.clone()));
            reader.out.replaced += u64::from(passed_over.is_some_and(|(_, label, _)| label == Label::Unknown));
        }
    }
    if let Some((value, label, span)) = chosen {
        let read = match label.heed(span.clone(), &mut reader)? {
            Some(encoding) => reader.read(&value.bytes, Some(Claim::label(encoding))),
            None if value.is_extended => reader.read_unlabelled(&value.bytes),
            None => read_plain(&value.bytes, kind.eq_ignore_ascii_case(b"form-data"), &mut reader),
        };
        read.map_err(|error| moved(error, |_| span))?;
    }
    if options.base_name { base_name::of(reader.out) } else { Ok(without_breaks(reader)) }
}

/// Whether a value keeps its syntax, and is text in the charset that it names.
fn is_sound(value: &Value, label: Label) -> Result<bool> {
    let is_text = match label {
        Label::Known(Encoding::UTF_8) => str::from_utf8(&value.bytes).is_ok(),
        Label::Known(encoding) => match Converter::new(encoding, Encoding::UTF_8).append(&value.bytes, &mut Vec::new())
        {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => return Err(error),
            read => read.is_ok(),
        },
        _ => label == Label::Absent,
    };
    Ok(is_text && value.is_well_formed)
}

/// Reads what clients put in a plain `filename`.
fn read_plain(bytes: &[u8], is_upload: bool, reader: &mut Reader) -> Result<()> {
    // In ISO-2022-JP, every katakana starts with a percent sign.
    if !reader.options.strict && bytes.contains(&b'%') && !bytes.contains(&0x1B) && has_only_whole_escapes(bytes) {
        let mut unescaped = Vec::new();
        unescape(bytes, false, &mut unescaped)?;
        // A name may simply have a percent sign in it, so the escapes must spell something beyond ASCII.
        if bytes.is_ascii() && !unescaped.is_ascii() && (as_utf8(&unescaped).is_some() || is_legacy(reader)) {
            reader.read_unlabelled(&unescaped)?;
            return reader.undo_references(0);
        }
    }
    let unescaped = is_upload.then(|| upload::unescape_quotes(bytes)).transpose()?;
    read_words::read(unescaped.as_deref().unwrap_or(bytes), reader.options.mail, false, reader)?;
    reader.undo_references(0)
}

fn is_legacy(reader: &Reader) -> bool {
    reader.expected().is_some_and(|claim| claim.encoding != Encoding::UTF_8)
}

/// A Content-Disposition value for a name of at most 256 KiB: an ASCII `filename`, and unless that says it all, a
/// `filename*`, which is always in UTF-8. With `options.mail` it is only ever one of the two.
pub fn encode_filename(name: &str, options: &WriteOptions) -> Result<String> {
    check_size(name.as_bytes())?;
    let (mut out, stand_in) = (String::new(), in_ascii(name)?);
    out.put(if options.inline { "inline" } else { "attachment" })?;
    let folds = options.mail && options.fold;
    let says_all = stand_in == name && name.trim_ascii() == name && !(folds && name.len() > LONGEST_UNFOLDED);
    if says_all || !options.mail {
        ["; filename=\"", &stand_in, "\""].into_iter().try_for_each(|piece| out.put(piece))?;
    }
    if !says_all {
        let escaped = encode_percent(name, Part::Component, &WriteOptions::default())?;
        if folds && escaped.len() > LONGEST_SECTION {
            put_sections(&escaped, &mut out)?;
        } else {
            [if folds { ";\r\n " } else { "; " }, "filename*=UTF-8''", &escaped]
                .into_iter()
                .try_for_each(|piece| out.put(piece))?;
        }
    }
    Ok(out)
}

/// The name without accents, and with `_` for whatever else cannot stand between quotes.
fn in_ascii(name: &str) -> Result<String> {
    let mut ascii = String::new();
    for c in name.chars().filter(|&c| !is_combining_mark(c)) {
        let mut base = None;
        decompose_canonical(c, |part| _ = base.get_or_insert(part));
        // Clients differ on the backslash and the percent sign, and would read `=?` as the start of a word.
        let is_safe = |c: &char| matches!(c, ' '..='~') && !matches!(c, '"' | '\\' | '%' | '?');
        ascii.put(base.filter(is_safe).unwrap_or('_'))?;
    }
    Ok(ascii)
}

/// Appends continuations, one a line. Each has whole characters, since some readers decode them one by one.
fn put_sections(mut escaped: &str, out: &mut String) -> Result<()> {
    let mut number = 0;
    while !escaped.is_empty() {
        let is_between_characters = |&end: &usize| {
            !escaped[end.saturating_sub(2)..end].contains('%')
                && !matches!(escaped.as_bytes()[end..], [b'%', b'8'..=b'B', ..])
        };
        let end = (0..=LONGEST_SECTION.min(escaped.len())).rfind(is_between_characters).unwrap_or(escaped.len());
        out.try_reserve(2 * LONGEST_SECTION)?;
        let charset = if number == 0 { "UTF-8''" } else { "" };
        write!(out, ";\r\n filename*{number}*={charset}{}", &escaped[..end]).expect("a string takes any text");
        (escaped, number) = (&escaped[end..], number + 1);
    }
    Ok(())
}
