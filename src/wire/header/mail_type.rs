//! Content-Type in mail, where RFC 2045 allows comments and spaces between any two tokens, and RFC 2231 splits values.

use super::parameters::{Parameter, forms, join, parameters};
use super::quoting::without_comments;
use super::{is_token, split_at_first};
use crate::fallible::Put;
use crate::wire::label::Label;
use crate::wire::{error_at, writer};
use crate::{Encoding, ErrorKind, Result};

/// [`content_type_charset`](super::content_type_charset) for mail: it also reads comments, spaces around `=`, the forms
/// of RFC 2231, and UTF-7.
pub fn mail_charset(value: &[u8]) -> Result<Option<Encoding>> {
    let bare = without_comments(value)?;
    essence_end(&bare)?;
    label(&bare)?.encoding()
}

/// The Content-Type value of a mail, with this charset in place of any that it had. All else stays as it is, folds and
/// comments too. A line break that is no fold is [`ErrorKind::Malformed`].
pub fn set_mail_charset(value: &[u8], encoding: Encoding) -> Result<Vec<u8>> {
    let value = value.trim_ascii_end();
    let bare = without_comments(value)?;
    let breaks_out = |&at: &usize| match value[at..] {
        [b'\r', b'\n', b' ' | b'\t', ..] | [b'\n', b' ' | b'\t', ..] => false,
        _ => matches!(value[at], b'\r' | b'\n' | 0),
    };
    if let Some(at) = (0..value.len()).find(breaks_out) {
        return Err(error_at(ErrorKind::Malformed, at..at + 1, c"a line break that is no fold, or a NUL"));
    }
    let (mut copied, mut out) = (essence_end(&bare)?, Vec::new());
    for piece in [value[..copied].trim_ascii_start(), b"; charset=", writer::label(encoding).as_bytes()] {
        out.put(piece)?;
    }
    for Parameter { whole, .. } in parameters(&bare).filter(is_charset) {
        let before = value[copied..whole.start.max(copied)].trim_ascii_end();
        out.put(before.strip_suffix(b";").unwrap_or(before))?;
        copied = whole.end;
    }
    out.put(&value[copied..])?;
    Ok(out)
}

/// The type and subtype, and what the charset says.
pub(super) fn read(value: &[u8]) -> Result<(Vec<u8>, Label)> {
    let mut bare = without_comments(value)?;
    // A part whose type cannot be read is plain text, and its charset still counts.
    let label = label(&bare)?;
    bare.truncate(essence_end(&bare).unwrap_or(0));
    bare.make_ascii_lowercase();
    bare.retain(|byte| !byte.is_ascii_whitespace());
    Ok((bare, label))
}

fn is_charset(parameter: &Parameter) -> bool {
    parameter.name.eq_ignore_ascii_case(b"charset")
}

fn label(bare: &[u8]) -> Result<Label> {
    let mut found = Vec::new();
    parameters(bare).filter(is_charset).try_for_each(|parameter| found.put(parameter))?;
    let Some(sections) = forms(&mut found).next() else { return Ok(Label::Absent) };
    Ok(match &join(sections)?.bytes[..] {
        // Some mailers quote as their scripts do.
        [b'\'', label @ .., b'\''] | label => Label::of(label, true),
    })
}

/// Where `type/subtype` ends.
fn essence_end(bare: &[u8]) -> Result<usize> {
    fn after_token(bytes: &[u8]) -> Option<&[u8]> {
        let (token, rest) = split_at_first(bytes.trim_ascii_start(), |&byte| !is_token(byte));
        (!token.is_empty()).then_some(rest)
    }
    match after_token(bare).and_then(|rest| after_token(rest.trim_ascii_start().strip_prefix(b"/")?)) {
        Some(rest) => Ok(bare.len() - rest.len()),
        None => Err(error_at(ErrorKind::Malformed, 0..bare.len(), c"the value is not a MIME type")),
    }
}
