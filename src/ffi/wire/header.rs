//! Bodies, Content-Type, header text and file names.

use super::options::{read, write};
use crate::ffi::boundary::{bytes, guard, output, static_str};
use crate::ffi::encoding;
use crate::ffi::hints::charwire_hints;
use crate::ffi::status::charwire_status;
use crate::ffi::text::{charwire_text, deliver};
use crate::{Encoding, Result, wire};
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

/// Sets *encoding to the charset of a Content-Type value as a browser reads it, or to NULL if it has none. A value that is
/// no MIME type is CHARWIRE_ERROR_MALFORMED, and an unknown charset CHARWIRE_ERROR_UNKNOWN_ENCODING. Here and below, a
/// header of more than 256 KiB is CHARWIRE_ERROR_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_content_type_charset(
    data: *const c_void,
    len: usize,
    encoding: *mut *const c_char,
) -> charwire_status {
    unsafe { charset((data, len), encoding, wire::content_type_charset) }
}

unsafe fn charset(
    (data, len): (*const c_void, usize),
    encoding: *mut *const c_char,
    find: fn(&[u8]) -> Result<Option<Encoding>>,
) -> charwire_status {
    guard(|| {
        let encoding = unsafe { output(encoding, ptr::null()) }?;
        *encoding = static_str(find(unsafe { bytes(data, len) }?)?.map(Encoding::c_name));
        Ok(())
    })
}

/// Gives a Content-Type value in its standard form, with this charset in place of any that it had. Bytes above 7F in
/// other parameters stay as they are, and their folds are undone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_content_type_set_charset(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { deliver(out, || wire::set_content_type_charset(bytes(data, len)?, encoding::encoding(encoding)?)) }
}

/// charwire_content_type_charset for mail: it also reads comments, spaces around "=", the forms of RFC 2231, and UTF-7.
/// Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_mail_charset(
    data: *const c_void,
    len: usize,
    encoding: *mut *const c_char,
) -> charwire_status {
    unsafe { charset((data, len), encoding, wire::mail_charset) }
}

/// Gives the Content-Type value of a mail with this charset in place of any that it had. All else stays as it is, folds
/// and comments too. A line break that is no fold is CHARWIRE_ERROR_MALFORMED. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_mail_set_charset(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { deliver(out, || wire::set_mail_charset(bytes(data, len)?, encoding::encoding(encoding)?)) }
}

/// Decodes a whole body. Its encoding is the first of these that the bytes do not rule out:
/// its BOM, the charset of `content_type` (which may be NULL), a declaration inside it, what detection finds, and the
/// fallback of the hints. charwire_text_basis says which it was. The media type says which kind of declaration counts.
/// JSON is UTF-8, and so is XML that declares nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_body_decode(
    data: *const c_void,
    len: usize,
    content_type: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe {
        let content_type = if content_type.is_null() { c"" } else { CStr::from_ptr(content_type) };
        read((data, len), (ptr::null(), hints, flags), out, |body, options| {
            wire::decode_body(body, content_type.to_bytes(), options)
        })
    }
}

/// Takes a document that you have converted to `encoding`, and makes its declarations, such as <meta charset> or a
/// script's coding line, name that encoding. The result is in `encoding` too. Of a stream, pass the first 65 KiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_body_rewrite_declaration(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { deliver(out, || wire::rewrite_declaration(bytes(data, len)?, encoding::encoding(encoding)?)) }
}

/// Decodes a header's value: unfolds it, trims it, and reads its RFC 2047 words and raw bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_header_decode(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { read((data, len), (encoding, hints, flags), out, wire::decode_header) }
}

/// Encodes text as a header's value. Harmless ASCII stays; anything else becomes words of at most 75 characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_header_encode(
    text: *const c_char,
    len: usize,
    encoding: *const c_char,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { write((text, len), (encoding, flags), out, wire::encode_header) }
}

/// Gives the file name in a Content-Disposition value, or the `name` in a mail's Content-Type; "" if there is none.
/// Without CHARWIRE_READ_BASE_NAME it may hold folders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_filename_decode(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { read((data, len), (encoding, hints, flags), out, wire::decode_filename) }
}

/// Gives a Content-Disposition value for a file name: an ASCII `filename`, and if need be a `filename*` in UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_filename_encode(
    text: *const c_char,
    len: usize,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { write((text, len), (ptr::null(), flags), out, wire::encode_filename) }
}
