//! Text in HTTP and mail: bodies, headers, file names, forms, URLs and host names.
//!
//! Each `decode_*` takes bytes from outside and gives valid UTF-8, with the detector behind it for what has no label or
//! an impossible one. Each `encode_*` gives printable ASCII that cannot break out of its place.
//!
//! ```
//! use charwire::wire::{ReadOptions, decode_form, decode_header};
//!
//! let options = ReadOptions::default();
//! assert_eq!(decode_header(b"=?iso-8859-1?q?caf=E9?=", &options)?.text, "café");
//! let form = decode_form(b"city=%CC%EE%F1%EA%E2%E0", &options)?;
//! assert_eq!(form.fields().next(), Some(("city", "Москва")));
//! # Ok::<(), charwire::Error>(())
//! ```

mod body;
mod header;
mod label;
mod options;
mod reader;
mod url;
mod writer;

pub use body::{HEAD_LENGTH, decode_body, rewrite_declaration};
pub use header::{
    content_type_charset, decode_filename, decode_header, encode_filename, encode_header, mail_charset,
    set_content_type_charset, set_mail_charset,
};
pub use options::{ReadOptions, WriteOptions};
pub(crate) use url::check_field_count;
pub use url::{
    Form, Part, Suspicion, decode_form, decode_host, decode_percent, decode_url, display_host, encode_form,
    encode_host, encode_percent, encode_url,
};

use crate::{Error, ErrorKind};
use std::ffi::CStr;
use std::ops::Range;

fn error_at(kind: ErrorKind, span: Range<usize>, cause: &'static CStr) -> Error {
    Error::at(kind, span.start as u64, span.len() as u64).because(cause)
}

/// Turns an error's place in a piece of the input, perhaps unescaped, into its place in the input.
fn moved(error: Error, place: impl FnOnce(Range<usize>) -> Range<usize>) -> Error {
    match error.span() {
        Some(span) => error_at(error.kind(), place(span.start as usize..span.end as usize), error.message()),
        None => error,
    }
}

/// `moved`, for a piece that stands in the input as it is.
pub(crate) fn from(start: usize) -> impl Fn(Error) -> Error {
    move |error| moved(error, |span| start + span.start..start + span.end)
}

/// Whether a character is a control, or changes the order or the lines of the text around it.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
