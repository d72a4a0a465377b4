//! Lengths, truncation, validation and escapes.

use super::boundary::{bytes, constant, guard, output, utf8};
use super::encoding;
use super::status::charwire_status;
use super::text::{charwire_text, deliver};
use crate::Result;
use crate::text::{self, Style, Unit};
use std::ffi::{c_char, c_void};

/// Bytes of UTF-8.
pub const CHARWIRE_UNIT_BYTES: i32 = 0;
/// Unicode code points.
pub const CHARWIRE_UNIT_CODE_POINTS: i32 = 1;
/// Code units of UTF-16, as Java, JavaScript and Windows count.
pub const CHARWIRE_UNIT_UTF16: i32 = 2;
/// Extended grapheme clusters: what a reader takes for one character.
pub const CHARWIRE_UNIT_CLUSTERS: i32 = 3;

fn unit_of(unit: i32) -> Result<Unit> {
    constant(
        unit,
        [
            (CHARWIRE_UNIT_BYTES, Unit::Bytes),
            (CHARWIRE_UNIT_CODE_POINTS, Unit::CodePoints),
            (CHARWIRE_UNIT_UTF16, Unit::Utf16),
            (CHARWIRE_UNIT_CLUSTERS, Unit::Clusters),
        ],
    )
}

/// The body of a function whose answer is a number, or else the offset of a fault.
unsafe fn answer(out: *mut usize, find: impl FnOnce() -> Result<usize>) -> charwire_status {
    guard(|| {
        let out = unsafe { output(out, 0) }?;
        *out = find().inspect_err(|error| *out = error.span().map_or(0, |span| span.start as usize))?;
        Ok(())
    })
}

/// Checks that bytes are text in an encoding. *valid is set to the offset of the first fault, or to `len`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_string_validate(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    valid: *mut usize,
) -> charwire_status {
    unsafe { answer(valid, || text::validate(bytes(data, len)?, encoding::encoding(encoding)?).map(|()| len)) }
}

/// Sets *length to the length of UTF-8 text in a CHARWIRE_UNIT_*. Here and in the next two, a data error sets the
/// answer to the offset of the fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_string_length(
    text: *const c_char,
    len: usize,
    unit: i32,
    length: *mut usize,
) -> charwire_status {
    unsafe { answer(length, || Ok(text::length(utf8(text, len)?, unit_of(unit)?))) }
}

/// Sets *kept to how many bytes of the text to keep so that it is at most `limit` units long. No cluster is split.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_string_truncate(
    text: *const c_char,
    len: usize,
    unit: i32,
    limit: usize,
    kept: *mut usize,
) -> charwire_status {
    unsafe { answer(kept, || Ok(text::truncate(utf8(text, len)?, unit_of(unit)?, limit).len())) }
}

/// The same for a limit on its bytes once it is converted to `encoding`. That counts a BOM, and the escape that ends
/// ISO-2022 text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_string_fit(
    text: *const c_char,
    len: usize,
    encoding: *const c_char,
    limit: usize,
    kept: *mut usize,
) -> charwire_status {
    unsafe { answer(kept, || text::fit(utf8(text, len)?, encoding::encoding(encoding)?, limit).map(str::len)) }
}

/// U+30C4, for every character, with spaces between.
pub const CHARWIRE_ESCAPE_CODE_POINT: i32 = 0;
/// A backslash, u and four hex digits, with surrogate pairs: fit for a string in JSON or JavaScript.
pub const CHARWIRE_ESCAPE_BACKSLASH: i32 = 1;
/// &#x30C4; which is fit for text or a quoted attribute in HTML.
pub const CHARWIRE_ESCAPE_REFERENCE: i32 = 2;

/// Gives UTF-8 text as printable ASCII in a CHARWIRE_ESCAPE_* style. Quotes, backslashes and &<> are escaped too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_string_escape(
    text: *const c_char,
    len: usize,
    style: i32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let style = constant(
        style,
        [
            (CHARWIRE_ESCAPE_CODE_POINT, Style::CodePoint),
            (CHARWIRE_ESCAPE_BACKSLASH, Style::Backslash),
            (CHARWIRE_ESCAPE_REFERENCE, Style::Reference),
        ],
    );
    unsafe { deliver(out, || text::escape(utf8(text, len)?, style?)) }
}

/// Undoes escapes of all three styles. One that names no character is CHARWIRE_ERROR_MALFORMED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_string_unescape(
    text: *const c_char,
    len: usize,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { deliver(out, || text::unescape(utf8(text, len)?)) }
}
