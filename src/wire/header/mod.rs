//! The values of HTTP and mail headers.

mod base_name;
mod content_type;
mod filename;
mod mail_type;
mod parameters;
mod quoting;
mod read_words;
mod upload;
mod write_words;

pub use content_type::{content_type_charset, set_content_type_charset};
pub use filename::{decode_filename, encode_filename};
pub use mail_type::{mail_charset, set_mail_charset};
pub use read_words::decode_header;
pub use write_words::encode_header;

use super::label::Label;
use super::reader::Reader;
use crate::{Error, ErrorKind, Result, Text};

/// The `type/subtype` of a Content-Type value in lower case, or nothing if it has none, and what its charset says.
pub(super) fn media_type(value: &[u8], is_mail: bool) -> Result<(Vec<u8>, Label)> {
    match if is_mail { mail_type::read(value) } else { content_type::read(value) } {
        Err(error) if error.kind() == ErrorKind::Malformed => Ok((Vec::new(), Label::Absent)),
        read => read,
    }
}

fn check_size(value: &[u8]) -> Result<()> {
    if value.len() > 256 << 10 {
        return Err(Error::from(ErrorKind::TooLarge).because(c"the header is longer than 256 KiB"));
    }
    Ok(())
}

/// The finished text, with a space for each character that could end a header or a C string.
fn without_breaks(Reader { options, mut out }: Reader) -> Text {
    if !options.keep_breaks && memchr::memchr3(b'\r', b'\n', 0, out.text.as_bytes()).is_some() {
        let mut bytes = out.text.into_bytes();
        for byte in bytes.iter_mut().filter(|byte| matches!(byte, b'\r' | b'\n' | 0)) {
            *byte = b' ';
            out.replaced += 1;
        }
        out.text = String::from_utf8(bytes).expect("only ASCII has changed");
    }
    out
}

fn is_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
        || matches!(byte, b'!' | b'#'..=b'\'' | b'*' | b'+' | b'-' | b'.' | b'^'..=b'`' | b'|' | b'~')
}

fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Splits before the first byte that `is_end`, or at the end.
fn split_at_first(bytes: &[u8], is_end: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(is_end).unwrap_or(bytes.len()))
}
