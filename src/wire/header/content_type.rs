//! Content-Type, as the MIME Sniffing Standard parses and serialises it.

use super::{check_size, is_token, split_at_first};
use crate::fallible::Put;
use crate::wire::label::Label;
use crate::wire::{error_at, writer};
use crate::{Encoding, ErrorKind, Result};
use std::collections::HashSet;

/// The encoding that a Content-Type value names, in its web meaning; `None` if it has no charset. A value that is no
/// MIME type is [`ErrorKind::Malformed`], and a charset that is no known label [`ErrorKind::UnknownEncoding`].
pub fn content_type_charset(value: &[u8]) -> Result<Option<Encoding>> {
    let encoding = |label: Vec<u8>| str::from_utf8(&label).ok().and_then(Encoding::for_label);
    charset(essence(value)?.1)?.map(|label| encoding(label).ok_or(ErrorKind::UnknownEncoding.into())).transpose()
}

/// The type and subtype, and what the charset says.
pub(super) fn read(value: &[u8]) -> Result<(Vec<u8>, Label)> {
    let (essence, rest) = essence(value)?;
    Ok((lower_case(essence)?, Label::of(&charset(rest)?.unwrap_or_default(), false)))
}

fn charset(mut parameters: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut label = Vec::new();
    while let Some(name) = next_parameter(&mut parameters, &mut label)? {
        if name.eq_ignore_ascii_case(b"charset") {
            return Ok(Some(label));
        }
    }
    Ok(None)
}

/// The Content-Type value in its standard form, with this charset in place of any that it had. Bytes above 7F in other
/// parameters stay as they are, and their folds are undone.
pub fn set_content_type_charset(value: &[u8], encoding: Encoding) -> Result<Vec<u8>> {
    let (essence, mut rest) = essence(value)?;
    let label = writer::label(encoding).as_bytes();
    let (mut out, mut value, mut seen) = (lower_case(essence)?, Vec::new(), HashSet::new());
    while let Some(name) = next_parameter(&mut rest, &mut value)? {
        let name = lower_case(name)?;
        if !seen.contains(&name) {
            put_parameter(&name, if name == b"charset" { label } else { &value }, &mut out)?;
            seen.try_reserve(1)?;
            seen.insert(name);
        }
    }
    if !seen.contains(&b"charset"[..]) {
        put_parameter(b"charset", label, &mut out)?;
    }
    Ok(out)
}

fn lower_case(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut lower: Vec<u8> = Vec::new();
    lower.put(bytes)?;
    lower.make_ascii_lowercase();
    Ok(lower)
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

fn trim_start(bytes: &[u8]) -> &[u8] {
    split_at_first(bytes, |byte| !is_space(byte)).1
}

fn trim_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

fn is_name(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().copied().all(is_token)
}

/// Splits `type/subtype` from its parameters.
fn essence(value: &[u8]) -> Result<(&[u8], &[u8])> {
    check_size(value)?;
    let (essence, rest) = split_at_first(trim_end(trim_start(value)), |&byte| byte == b';');
    let essence = trim_end(essence);
    match split_at_first(essence, |&byte| byte == b'/') {
        (kind, [_, subtype @ ..]) if is_name(kind) && is_name(subtype) => Ok((essence, rest)),
        _ => Err(error_at(ErrorKind::Malformed, 0..value.len(), c"the value is not a MIME type")),
    }
}

/// The name of the next valid parameter, whose unquoted value replaces `value`. `rest` starts at a semicolon.
fn next_parameter<'a>(rest: &mut &'a [u8], value: &mut Vec<u8>) -> Result<Option<&'a [u8]>> {
    while let [_, parameter @ ..] = *rest {
        let name;
        (name, *rest) = split_at_first(trim_start(parameter), |byte| matches!(byte, b';' | b'='));
        let [b'=', after @ ..] = *rest else { continue };
        value.clear();
        let is_quoted = after.starts_with(b"\"");
        let tail;
        (tail, *rest) =
            split_at_first(if is_quoted { unquote(&after[1..], value)? } else { after }, |&byte| byte == b';');
        if !is_quoted {
            value.put(trim_end(tail))?;
        }
        unfold(value);
        let is_text = value.iter().all(|&byte| byte == b'\t' || !byte.is_ascii_control());
        if is_name(name) && is_text && (is_quoted || !value.is_empty()) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// Takes out each line break that a space or tab follows.
fn unfold(value: &mut Vec<u8>) {
    let mut kept = 0;
    for at in 0..value.len() {
        if !matches!(value[at..], [b'\r', b'\n', b' ' | b'\t', ..] | [b'\n', b' ' | b'\t', ..]) {
            value[kept] = value[at];
            kept += 1;
        }
    }
    value.truncate(kept);
}

/// Reads a quoted string after its opening quote, and returns what follows it.
fn unquote<'a>(mut rest: &'a [u8], value: &mut Vec<u8>) -> Result<&'a [u8]> {
    loop {
        rest = match rest {
            [] => return Ok(rest),
            [b'"', after @ ..] => return Ok(after),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => value.put(*byte).map(|()| after)?,
        }
    }
}

fn put_parameter(name: &[u8], value: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let quote: &[u8] = if is_name(value) { b"" } else { b"\"" };
    out.try_reserve(name.len() + 2 * value.len() + 4)?;
    out.extend([b";", name, b"=", quote].into_iter().flatten());
    for &byte in value {
        out.extend(matches!(byte, b'"' | b'\\').then_some(b'\\').into_iter().chain([byte]));
    }
    out.extend(quote);
    Ok(())
}
