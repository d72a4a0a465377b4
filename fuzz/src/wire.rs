//! Options for the wire, and what holds for all its calls.

use crate::Case;
use charwire::wire::{ReadOptions, WriteOptions};
use charwire::{Encoding, ErrorKind, Result};

pub fn read_options(case: &mut Case) -> ReadOptions {
    let mut it = ReadOptions::default();
    [it.strict, it.replace, it.keep_breaks, it.base_name, it.references, it.percent_u, it.plus, _] = case.flags();
    (it.encoding, it.hints) = (case.optional_encoding(), case.hints());
    it
}

pub fn write_options(case: &mut Case) -> WriteOptions {
    let mut it = WriteOptions::default();
    [it.strict, it.references, it.fold, it.phrase, it.inline, ..] = case.flags();
    it.encoding = case.optional_encoding().unwrap_or(Encoding::UTF_8);
    it
}

/// The result of a call on `length` bytes. An error must be about them, and lie within them.
#[track_caller]
pub fn checked<T>(length: usize, result: Result<T>) -> Option<T> {
    let Err(error) = result else { return result.ok() };
    assert!(!matches!(error.kind(), ErrorKind::OutputFull | ErrorKind::WrongState | ErrorKind::OutOfMemory), "{error}");
    assert!(error.span().is_none_or(|span| span.end <= length as u64), "{error:?} in {length} bytes");
    None
}

pub fn is_printable(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// Options that read back exactly what was written.
pub fn literal(encoding: Encoding) -> ReadOptions {
    let mut it = ReadOptions::default();
    (it.encoding, it.strict, it.keep_breaks) = (Some(encoding), true, true);
    it
}

/// Whether each character comes back from the encoding as it is, which is more than that it can be written.
pub fn holds(encoding: Encoding, text: &str) -> bool {
    let convert = |from, to, input: &[u8]| crate::convert(from, to, charwire::OnError::Skip, input).output;
    let back = convert(encoding, Encoding::UTF_8, &convert(Encoding::UTF_8, encoding, text.as_bytes()));
    back == text.as_bytes() && (encoding == Encoding::UTF_8 || !text.contains(['\u{FEFF}', '\u{FFFE}']))
}
