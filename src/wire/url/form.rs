//! Forms and query strings: `application/x-www-form-urlencoded`.

use super::percent::{self, Part, escape, unescape};
use crate::fallible::Put;
use crate::wire::label::Label;
use crate::wire::reader::{Claim, Reader, as_utf8, is_plain};
use crate::wire::{ReadOptions, WriteOptions, from};
use crate::{Basis, Encoding, Error, ErrorKind, Result, Text};
use memchr::{memchr, memchr_iter};
use std::ops::Range;

const MOST_FIELDS: usize = 100_000;

/// The names and values of a form, in order.
#[derive(Clone, Debug)]
pub struct Form {
    /// Every name and value, each followed by a NUL for C.
    pub(crate) strings: Text,
    /// Where each is in `strings`.
    pub(crate) fields: Vec<[Range<usize>; 2]>,
}

impl Form {
    /// Each name with its value.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        let text = &self.strings.text;
        self.fields.iter().map(|[name, value]| (&text[name.clone()], &text[value.clone()]))
    }

    /// The encoding that it was read in: the legacy one, if some fields were in UTF-8 all the same.
    pub fn encoding(&self) -> Encoding {
        self.strings.encoding.unwrap_or(Encoding::US_ASCII)
    }

    /// What decided that; [`Basis::Detection`] if any field was a guess.
    pub fn basis(&self) -> Basis {
        self.strings.basis
    }

    /// How many faults were replaced.
    pub fn replaced(&self) -> u64 {
        self.strings.replaced
    }
}

/// Decodes a form or a query string of at most 100,000 fields. The encoding is that of its `_charset_` field, else
/// `options.encoding`, else what all fields together suggest.
pub fn decode_form(escaped: &[u8], options: &ReadOptions) -> Result<Form> {
    let mut fields = split(escaped)?;
    let (mut reader, mut bytes) = (Reader::new(options, escaped.len() + 2 * fields.len())?, Vec::new());
    let claim = choose(escaped, &fields, &mut bytes, &mut reader)?;
    let append = |reader: &mut Reader, bytes: &[u8]| {
        if is_plain(bytes) {
            return reader.append_plain(bytes);
        }
        let is_stray = !options.strict && reader.is_plainly_utf8(bytes, claim.encoding)?;
        reader.append(bytes, if is_stray { Claim::GUESSED_UTF_8 } else { claim })
    };
    for span in fields.as_flattened_mut() {
        let start = reader.out.text.len();
        percent::read(&escaped[span.clone()], true, &mut bytes, &mut reader, append).map_err(from(span.start))?;
        *span = start..reader.out.text.len();
        reader.out.text.put('\0')?;
    }
    Ok(Form { strings: reader.out, fields })
}

/// Where each name and value is.
fn split(escaped: &[u8]) -> Result<Vec<[Range<usize>; 2]>> {
    let (mut fields, mut start) = (Vec::new(), usize::from(escaped.starts_with(b"?")));
    for end in memchr_iter(b'&', escaped).chain([escaped.len()]) {
        if end > start {
            check_field_count(fields.len() + 1)?;
            let sign = memchr(b'=', &escaped[start..end]).map_or(end, |length| start + length);
            fields.put([start..sign, end.min(sign + 1)..end])?;
        }
        start = end + 1;
    }
    Ok(fields)
}

pub(crate) fn check_field_count(fields: usize) -> Result<()> {
    if fields > MOST_FIELDS {
        return Err(Error::from(ErrorKind::TooLarge).because(c"the form has more than 100,000 fields"));
    }
    Ok(())
}

/// The encoding of the fields that are not plainly UTF-8.
fn choose(escaped: &[u8], fields: &[[Range<usize>; 2]], bytes: &mut Vec<u8>, reader: &mut Reader) -> Result<Claim> {
    let (mut label, mut evidence, mut utf8): (_, Vec<u8>, Vec<u8>) = (None, Vec::new(), Vec::new());
    for field in fields {
        let mut is_label = false;
        for (index, span) in field.iter().enumerate() {
            bytes.clear();
            unescape(&escaped[span.clone()], true, bytes)?;
            match as_utf8(bytes) {
                Some(text) if is_label && label.is_none() => {
                    label = Label::of(text.as_bytes(), false).heed(span.clone(), reader)?
                }
                Some(text) if !text.is_ascii() => {
                    utf8.put(&bytes[..])?;
                    utf8.put(b'\n')?;
                }
                Some(text) => is_label = index == 0 && text.eq_ignore_ascii_case("_charset_"),
                None => {
                    evidence.put(&bytes[..])?;
                    evidence.put(b'\n')?;
                }
            }
        }
    }
    // A lone field is judged as it would be anywhere else.
    evidence.pop();
    utf8.pop();
    let claim = label.map(|label| Claim::label(label).as_submitted()).or_else(|| reader.expected());
    if !evidence.is_empty() {
        return reader.choose(&evidence, claim);
    }
    let fallback = reader.options.hints.fallback.filter(|&encoding| !encoding.moves_ascii_letters());
    let claim = claim.or(fallback.map(|encoding| Claim::new(encoding, Basis::Fallback)));
    claim.map_or_else(|| reader.choose(&utf8, None), Ok)
}

/// Encodes at most 100,000 names and values as a form or query string. The offset of an error counts the bytes of all
/// names and values before it.
pub fn encode_form<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>, options: &WriteOptions) -> Result<String> {
    let options = as_submitted(options);
    let (mut out, mut offset) = (String::new(), 0);
    for (index, (name, value)) in fields.into_iter().enumerate() {
        check_field_count(index + 1)?;
        for (sign, text) in [(if index == 0 { "" } else { "&" }, name), ("=", value)] {
            out.put(sign)?;
            escape(text, |byte| Part::Form.keeps(byte), &options, &mut out).map_err(from(offset))?;
            offset += text.len();
        }
    }
    Ok(out)
}

/// A page in UTF-16 sends UTF-8, as does any whose encoding cannot spell the syntax of a query.
pub(super) fn as_submitted(options: &WriteOptions) -> WriteOptions {
    let encoding = if percent::shares_ascii(options.encoding) { options.encoding } else { Encoding::UTF_8 };
    WriteOptions { encoding, ..*options }
}
