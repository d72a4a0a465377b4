//! The one call between two named encodings.

use super::boundary::bytes;
use super::converter;
use super::encoding::encoding;
use super::status::charwire_status;
use super::text::{Output, charwire_text, deliver};
use crate::{Basis, Converter, Counts, Kind, Text};
use std::ffi::{c_char, c_void};

/// Converts all of `data` from one named encoding to another, as a charwire_converter would. `on_error` is a
/// `CHARWIRE_ON_ERROR_*`, and charwire_text_replaced counts what it replaced, skipped or escaped.
///
/// The text's bytes are in `to`. One NUL byte follows them, which ends no string of UTF-16, so use charwire_text_length.
/// Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_convert(
    data: *const c_void,
    len: usize,
    from: *const c_char,
    to: *const c_char,
    on_error: i32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let convert = || {
        let (input, from, to) = unsafe { (bytes(data, len)?, encoding(from)?, encoding(to)?) };
        let mut converter = Converter::new(from, to);
        converter.set_on_error(converter::on_error(on_error)?);
        let mut converted = Vec::new();
        converter.append(input, &mut converted)?;
        let Counts { replaced, skipped, escaped } = converter.counts();
        let (replaced, kind) = (replaced + skipped + escaped, Kind::of_text(from, [input, &[]]));
        let text =
            Text { text: String::new(), encoding: Some(from), basis: Basis::Given, replaced, confidence: 1., kind };
        Ok(Output::from(text).with_bytes(converted))
    };
    unsafe { deliver(out, convert) }
}
