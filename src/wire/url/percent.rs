//! Percent-encoding, in any encoding.

use crate::fallible::Put;
use crate::wire::reader::{Claim, Reader, is_plain};
use crate::wire::writer::{encode, encode_with_references, put_escape};
use crate::wire::{ReadOptions, WriteOptions, error_at, from, moved};
use crate::{Encoding, ErrorKind, Result, Text};
use memchr::memchr_iter;
use std::ops::Range;

/// Where percent-encoded text will stand, which says what is left as it is besides letters and digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// One segment, name or value: `-._~` stay.
    Component,
    /// A whole path: `/` stays too.
    Path,
    /// A whole query: all punctuation stays but `"#%'<>`.
    Query,
    /// A name or value of a form: `*-._` stay, and a space is `+`.
    Form,
}

impl Part {
    pub(super) fn keeps(self, byte: u8) -> bool {
        byte.is_ascii_alphanumeric()
            || match self {
                Self::Component => matches!(byte, b'-' | b'.' | b'_' | b'~'),
                Self::Path => matches!(byte, b'-' | b'.' | b'_' | b'~' | b'/'),
                Self::Query => byte.is_ascii_graphic() && !matches!(byte, b'"' | b'#' | b'%' | b'\'' | b'<' | b'>'),
                Self::Form => matches!(byte, b'*' | b'-' | b'.' | b'_' | b' '),
            }
    }
}

/// Percent-encodes text. Only the escaped characters are in `options.encoding`, so in UTF-16BE `a&` is `a%00%26`.
pub fn encode_percent(text: &str, part: Part, options: &WriteOptions) -> Result<String> {
    let mut out = String::new();
    escape(text, |byte| part.keeps(byte), options, &mut out)?;
    Ok(out)
}

/// Appends `text` with escapes for all but the ASCII that it `keeps`. A space that is kept becomes `+`.
pub(super) fn escape(text: &str, keeps: impl Fn(u8) -> bool, options: &WriteOptions, out: &mut String) -> Result<()> {
    let encode = if options.references { encode_with_references } else { encode };
    let shares_ascii = shares_ascii(options.encoding);
    let (mut at, mut bytes) = (0, Vec::new());
    while at < text.len() {
        let start = at + text[at..].bytes().take_while(|&byte| keeps(byte)).count();
        out.try_reserve(text.len() - at)?;
        out.extend(text[at..start].chars().map(|c| if c == ' ' { '+' } else { c }));
        at = start + text[start..].bytes().take_while(|&byte| !keeps(byte)).count();
        bytes.clear();
        encode(&text[start..at], options.encoding, &mut bytes).map_err(from(start))?;
        for &byte in &bytes {
            // A trail byte may stay, as in browsers, unless it would pass for a delimiter.
            if shares_ascii
                && keeps(byte)
                && !matches!(byte, b' ' | b'#' | b'&' | b'+' | b'.' | b'/' | b':' | b';' | b'=' | b'?')
            {
                out.put(char::from(byte))?;
            } else {
                put_escape('%', byte, out)?;
            }
        }
    }
    Ok(())
}

/// Whether what stands unescaped can be read as bytes of the encoding, together with the escapes.
pub(super) fn shares_ascii(encoding: Encoding) -> bool {
    // GSM 03.38 has the letters where ASCII has them, but not the signs.
    encoding.starts_in_ascii() || !encoding.has_state() && encoding.first_char(b"_").0 == Some('_')
}

/// Decodes percent-encoded text. `options.encoding` is taken at its word. A percent sign that starts no escape stays.
pub fn decode_percent(escaped: &[u8], options: &ReadOptions) -> Result<Text> {
    let (mut reader, mut bytes) = (Reader::new(options, escaped.len())?, Vec::new());
    let claim = match options.encoding {
        Some(encoding) if !shares_ascii(encoding) && is_in_runs(escaped, encoding) => {
            return read_runs(escaped, encoding, reader);
        }
        Some(encoding) => Claim::given(encoding),
        None => {
            unescape(escaped, options.plus, &mut bytes)?;
            if is_plain(&bytes) {
                Claim::given(Encoding::US_ASCII)
            } else {
                reader.choose(&bytes, reader.expected())?
            }
        }
    };
    read(escaped, options.plus, &mut bytes, &mut reader, |reader, bytes| reader.append(bytes, claim))?;
    Ok(reader.out)
}

/// Unescapes text into `bytes` for `append` to decode, and undoes the other escapes that the caller asked for.
pub(super) fn read(
    escaped: &[u8],
    plus: bool,
    bytes: &mut Vec<u8>,
    reader: &mut Reader,
    append: impl Fn(&mut Reader, &[u8]) -> Result<()>,
) -> Result<()> {
    let (start, mut at) = (reader.out.text.len(), 0);
    loop {
        let rest = &escaped[at..];
        let next_unit = || memchr_iter(b'%', rest).find_map(|place| Some((place, code_unit(&rest[place..])?)));
        let unit = reader.options.percent_u.then(next_unit).flatten();
        let piece = &rest[..unit.map_or(rest.len(), |(place, _)| place)];
        bytes.clear();
        unescape(piece, plus, bytes)?;
        append(reader, bytes).map_err(|error| from(at)(moved(error, |span| escaped_span(piece, span))))?;
        let Some((_, unit)) = unit else { return reader.undo_references(start) };
        at += piece.len();
        match char::decode_utf16([unit].into_iter().chain(code_unit(&escaped[at + 6..]))).next() {
            Some(Ok(c)) => {
                reader.out.text.put(c)?;
                at += 6 * c.len_utf16();
            }
            _ => {
                reader.fault(error_at(ErrorKind::Malformed, at..at + 6, c"half of a surrogate pair"))?;
                at += 6;
            }
        }
    }
}

/// The alternating stretches of unescaped text and of escapes.
fn runs(escaped: &[u8]) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, is_escapes) = (at, escape_at(&escaped[at..]).is_some());
        while at < escaped.len() && escape_at(&escaped[at..]).is_some() == is_escapes {
            at += if is_escapes { 3 } else { 1 };
        }
        (at > start).then_some((start..at, is_escapes))
    })
}

/// Others convert the whole text to UTF-16 and then leave the bytes that look like letters, which cuts code units.
fn is_in_runs(escaped: &[u8], encoding: Encoding) -> bool {
    let width = encoding.unit_length();
    runs(escaped).all(|(span, is_escapes)| !is_escapes || span.len() % (3 * width) == 0)
}

fn read_runs(escaped: &[u8], encoding: Encoding, mut reader: Reader) -> Result<Text> {
    let (plus, mut bytes) = (reader.options.plus, Vec::new());
    reader.note(Claim::given(encoding));
    for (span, is_escapes) in runs(escaped) {
        let claim = Claim::given(if is_escapes { encoding } else { Encoding::UTF_8 });
        read(&escaped[span.clone()], plus, &mut bytes, &mut reader, |reader, bytes| reader.append(bytes, claim))
            .map_err(from(span.start))?;
    }
    Ok(reader.out)
}

/// Appends the bytes that `escaped` stands for.
pub(in crate::wire) fn unescape(escaped: &[u8], plus: bool, out: &mut Vec<u8>) -> Result<()> {
    out.try_reserve(escaped.len())?;
    let mut rest = escaped;
    while let [first, after @ ..] = rest {
        let byte;
        (byte, rest) = match escape_at(rest) {
            Some(byte) => (byte, &rest[3..]),
            None => (if plus && *first == b'+' { b' ' } else { *first }, after),
        };
        out.push(byte);
    }
    Ok(())
}

/// How much of `escaped` stands for its first `count` bytes.
pub(super) fn escaped_length(escaped: &[u8], count: usize) -> usize {
    let step = |at: usize, _| escaped.len().min(at + if escape_at(&escaped[at..]).is_some() { 3 } else { 1 });
    (0..count).fold(0, step)
}

fn escaped_span(escaped: &[u8], span: Range<usize>) -> Range<usize> {
    escaped_length(escaped, span.start)..escaped_length(escaped, span.end)
}

#[inline]
pub(super) fn escape_at(bytes: &[u8]) -> Option<u8> {
    hex_byte(bytes.strip_prefix(b"%")?)
}

/// The value of the two hex digits that `bytes` start with.
#[inline]
pub(in crate::wire) fn hex_byte(bytes: &[u8]) -> Option<u8> {
    let &[high, low] = bytes.first_chunk()?;
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

/// The value of a `%u65E5`.
fn code_unit(bytes: &[u8]) -> Option<u16> {
    let digits = bytes.strip_prefix(b"%u")?;
    Some(u16::from_be_bytes([hex_byte(digits)?, hex_byte(&digits[2..])?]))
}
