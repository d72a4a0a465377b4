//! Writes header text, as RFC 2047's encoded words where it must.

use super::check_size;
use super::quoting::SPECIALS;
use crate::Result;
use crate::fallible::Put;
use crate::wire::writer::{encode, label, put_escape, start_within};
use crate::wire::{WriteOptions, from};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const LONGEST_WORD: usize = 75;
/// A line with a word has 76 columns at most, so this leaves 24 for the header's name and its colon and space.
const FIRST_FOLDED_WORD: usize = 52;

/// Encodes text of at most 256 KiB as a header's value. Harmless ASCII stays as it is; anything else becomes words of
/// at most 75 characters, each of whole characters.
pub fn encode_header(text: &str, options: &WriteOptions) -> Result<String> {
    check_size(text.as_bytes())?;
    let mut out = String::new();
    let (separator, mut longest) = if options.fold { ("\r\n ", FIRST_FOLDED_WORD) } else { (" ", LONGEST_WORD) };
    if is_harmless(text, options) {
        return put_plain(text, options.fold, &mut out).map(|()| out);
    }
    let (label, mut bytes) = (label(options.encoding), Vec::new());
    encode(text, options.encoding, &mut bytes)?;
    // Q can be read by eye, so it wins unless it is clearly longer. ISO-2022 is always in B.
    let is_base64 = bytes.contains(&0x1B) || quoted_length(&bytes) > base64_length(&bytes) + 6;
    let (form, length): (_, fn(&[u8]) -> usize) =
        if is_base64 { ("?B?", base64_length) } else { ("?Q?", quoted_length) };
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let room = longest - label.len() - "=??B??=".len();
        let mut part = start_within(rest, 2 * room);
        loop {
            bytes.clear();
            encode(part, options.encoding, &mut bytes).map_err(from(text.len() - rest.len()))?;
            if length(&bytes) <= room || part.len() == first.len_utf8() {
                break;
            }
            part = start_within(part, (part.len() * room / length(&bytes)).max(first.len_utf8()));
        }
        out.try_reserve(separator.len() + LONGEST_WORD)?;
        out.extend([if out.is_empty() { "" } else { separator }, "=?", label, form]);
        if is_base64 {
            STANDARD.encode_string(&bytes, &mut out);
        } else {
            put_quoted(&bytes, &mut out)?;
        }
        out.put("?=")?;
        (rest, longest) = (&rest[part.len()..], LONGEST_WORD);
    }
    Ok(out)
}

/// Whether the text reads back as it is, and cannot leave a quoted string or open an address.
fn is_harmless(text: &str, options: &WriteOptions) -> bool {
    let specials: &[u8] = if options.phrase { SPECIALS } else { b"\"\\<>" };
    let can_fold = || !text.contains("  ") && text.split(' ').all(|word| word.len() <= LONGEST_WORD);
    text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !specials.contains(&byte))
        && !text.contains("=?")
        && text.trim_ascii() == text
        && (!options.fold || text.len() <= FIRST_FOLDED_WORD || can_fold())
}

fn put_plain(text: &str, fold: bool, out: &mut String) -> Result<()> {
    let mut column = LONGEST_WORD + 1 - FIRST_FOLDED_WORD;
    for (index, word) in text.split(' ').enumerate() {
        if index > 0 {
            let is_full = fold && column + word.len() > LONGEST_WORD;
            out.put(if is_full { "\r\n " } else { " " })?;
            column = if is_full { 1 } else { column + 1 };
        }
        out.put(word)?;
        column += word.len();
    }
    Ok(())
}

/// The few that Q may leave as they are wherever a word stands.
fn is_literal(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'!' | b'*' | b'+' | b'-' | b'/')
}

fn quoted_length(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| if is_literal(byte) { 1 } else { 3 }).sum()
}

fn base64_length(bytes: &[u8]) -> usize {
    bytes.len().div_ceil(3) * 4
}

fn put_quoted(bytes: &[u8], out: &mut String) -> Result<()> {
    bytes.iter().try_for_each(|&byte| match byte {
        b' ' => out.put('_'),
        _ if is_literal(byte) => out.put(char::from(byte)),
        _ => put_escape('=', byte, out),
    })
}
