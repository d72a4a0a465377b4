//! Decodes HTML character references.

use super::change::ChangeKind;
use super::draft::Editor;
use super::hash;
use crate::Encoding;
use entities::ENTITIES;

/// Room for the longest name, and for a number with some leading zeros.
const LONGEST: usize = 32;

pub fn decode(text: &str, editor: &mut Editor) {
    let (mut end, mut buffer) = (0, [0; 4]);
    while let Some(found) = text[end..].find('&') {
        let start = end + found;
        let rest = &text[start..];
        end = start + 1;
        let decoded = numeric(rest).map(|(char, length)| (&*char.encode_utf8(&mut buffer), length));
        if let Some((decoded, length)) = decoded.or_else(|| named(rest)) {
            end = start + length;
            editor.replace(start..end, decoded, ChangeKind::Reference);
        }
    }
}

/// The character of the reference that `bytes` start with, if it stands for one, and its length.
pub fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let text = bytes[..bytes.len().min(2 * LONGEST + 8)].utf8_chunks().next()?.valid();
    numeric(text).or_else(|| named(text).and_then(|(decoded, length)| Some((decoded.parse().ok()?, length))))
}

/// The letters and digits from `start` on, and the length of the reference that they end. Without a semicolon and
/// before `=`, they are a parameter of a URL.
fn body(text: &str, start: usize) -> Option<(&str, usize)> {
    let end = start + text.bytes().skip(start).take(LONGEST).take_while(u8::is_ascii_alphanumeric).count();
    match text.as_bytes().get(end) {
        Some(b';') => Some((&text[start..end], end + 1)),
        Some(next) if *next == b'=' || next.is_ascii_alphanumeric() => None,
        _ => Some((&text[start..end], end)),
    }
}

fn number(text: &str) -> Option<(u32, usize)> {
    let (digits, length) = text.starts_with("&#").then(|| body(text, 2))??;
    let code = digits.strip_prefix(['x', 'X']).map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
    Some((code.ok()?, length))
}

/// A number that names no character is left as it is.
fn numeric(text: &str) -> Option<(char, usize)> {
    match number(text)? {
        (0, _) => None,
        // Programs that think in UTF-16 write each half.
        (high @ 0xD800..=0xDBFF, first) => {
            let (low, second) = number(&text[first..])?;
            Some((char::decode_utf16([high as u16, low.try_into().ok()?]).next()?.ok()?, first + second))
        }
        (code @ 0x80..0xA0, length) => Some((Encoding::WINDOWS_1252.first_char(&[code as u8]).0?, length)),
        (code, length) => Some((char::from_u32(code)?, length)),
    }
}

fn named(text: &str) -> Option<(&'static str, usize)> {
    let name = &text.as_bytes()[1..body(text, 1)?.1];
    let mut slot = first_slot(name);
    loop {
        let [name_length, text_length, rest @ ..] = TABLE.records.get(usize::from(TABLE.slots[slot])..)? else {
            return None;
        };
        let (known, rest) = rest.split_at(usize::from(*name_length));
        if known == name {
            return Some((str::from_utf8(&rest[..usize::from(*text_length)]).ok()?, 1 + name.len()));
        }
        slot = (slot + 1) % SLOTS;
    }
}

const SLOTS: usize = 4096;
const VACANT: u16 = u16::MAX;

/// The crate's list as a hash table without pointers, which is a sixth of its size in a shared library.
struct Table {
    slots: [u16; SLOTS],
    /// Each is two lengths, the name after its `&`, and the text.
    records: [u8; RECORDS_SIZE],
}

const RECORDS_SIZE: usize = {
    let (mut size, mut index) = (0, 0);
    while index < ENTITIES.len() {
        size += 1 + ENTITIES[index].entity.len() + ENTITIES[index].characters.len();
        index += 1;
    }
    assert!(size < VACANT as usize);
    size
};

static TABLE: Table = {
    let mut table = Table { slots: [VACANT; SLOTS], records: [0; RECORDS_SIZE] };
    let (mut at, mut index) = (0, 0);
    while index < ENTITIES.len() {
        let (name, text) = (ENTITIES[index].entity.as_bytes().split_at(1).1, ENTITIES[index].characters.as_bytes());
        let mut slot = first_slot(name);
        while table.slots[slot] != VACANT {
            slot = (slot + 1) % SLOTS;
        }
        table.slots[slot] = at as u16;
        at = append(&mut table.records, at, &[name.len() as u8, text.len() as u8]);
        at = append(&mut table.records, at, name);
        at = append(&mut table.records, at, text);
        index += 1;
    }
    table
};

const fn append(records: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    records.split_at_mut(at).1.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    at + bytes.len()
}

const fn first_slot(name: &[u8]) -> usize {
    (hash::of_bytes(name) >> (64 - SLOTS.ilog2())) as usize
}
