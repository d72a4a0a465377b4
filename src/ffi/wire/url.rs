//! Percent-encoding, forms, URLs and host names.

use super::options::{read, write, write_options};
use crate::ErrorKind;
use crate::fallible::Put;
use crate::ffi::boundary::{constant, utf8};
use crate::ffi::hints::charwire_hints;
use crate::ffi::status::charwire_status;
use crate::ffi::text::{charwire_text, deliver};
use crate::wire::{self, Part, Suspicion};
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

/// One segment, name or value: letters, digits and -._~ stay as they are.
pub const CHARWIRE_PART_COMPONENT: i32 = 0;
/// A whole path: / stays too.
pub const CHARWIRE_PART_PATH: i32 = 1;
/// A whole query: all punctuation stays but "#%'<>.
pub const CHARWIRE_PART_QUERY: i32 = 2;
/// A name or value of a form: letters, digits and *-._ stay, and a space is +.
pub const CHARWIRE_PART_FORM: i32 = 3;

/// Decodes percent-encoded text. The bytes never overrule `encoding`.
/// A percent sign that starts no escape stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_percent_decode(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { read((data, len), (encoding, hints, flags), out, wire::decode_percent) }
}

/// Percent-encodes text for a CHARWIRE_PART_*. Only the escaped characters are in `encoding`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_percent_encode(
    text: *const c_char,
    len: usize,
    part: i32,
    encoding: *const c_char,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let part = constant(
        part,
        [
            (CHARWIRE_PART_COMPONENT, Part::Component),
            (CHARWIRE_PART_PATH, Part::Path),
            (CHARWIRE_PART_QUERY, Part::Query),
            (CHARWIRE_PART_FORM, Part::Form),
        ],
    );
    unsafe { write((text, len), (encoding, flags), out, |text, options| wire::encode_percent(text, part?, options)) }
}

/// Decodes a form or query string of at most 100,000 fields, for the three getters below. Its encoding is that of its
/// `_charset_` field, else `encoding`, else what all fields together suggest; a field that is plainly UTF-8 is read so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_form_decode(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { read((data, len), (encoding, hints, flags), out, wire::decode_form) }
}

/// How many fields a decoded form has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_form_count(form: *const charwire_text) -> usize {
    unsafe { form.as_ref() }.map_or(0, charwire_text::field_count)
}

unsafe fn half_of_field(form: *const charwire_text, index: usize, half: usize, len: *mut usize) -> *const c_char {
    let string = unsafe { form.as_ref() }.and_then(|form| form.field(index)).map(|field| field[half]);
    if !len.is_null() {
        unsafe { len.write(string.map_or(0, <[u8]>::len)) };
    }
    string.map_or(ptr::null(), |string| string.as_ptr().cast())
}

/// A field's name, which lives until the form is freed; NULL past the last. It has a NUL after it, and may hold others,
/// so *len is set to its length unless `len` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_form_name(
    form: *const charwire_text,
    index: usize,
    len: *mut usize,
) -> *const c_char {
    unsafe { half_of_field(form, index, 0, len) }
}

/// A field's value, likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_form_value(
    form: *const charwire_text,
    index: usize,
    len: *mut usize,
) -> *const c_char {
    unsafe { half_of_field(form, index, 1, len) }
}

/// Encodes `count` fields, at most 100,000, as a form or query string. `strings` has each name followed by its value,
/// and `lengths` their lengths, or is NULL if they are NUL-terminated. An error's offset counts all strings before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_form_encode(
    strings: *const *const c_char,
    lengths: *const usize,
    count: usize,
    encoding: *const c_char,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe {
        deliver(out, || {
            wire::check_field_count(count)?;
            let (mut texts, mut offset) = (Vec::new(), 0);
            for index in 0..2 * count {
                let string = if strings.is_null() { Err(ErrorKind::InvalidArgument) } else { Ok(*strings.add(index)) }?;
                let len = match (lengths.is_null(), string.is_null()) {
                    (false, _) => *lengths.add(index),
                    (true, false) => CStr::from_ptr(string).count_bytes(),
                    (true, true) => return Err(ErrorKind::InvalidArgument.into()),
                };
                texts.put(utf8(string, len).map_err(wire::from(offset))?)?;
                offset += len;
            }
            wire::encode_form(texts.chunks(2).map(|field| (field[0], field[1])), &write_options(encoding, flags)?)
        })
    }
}

/// Gives a URL of at most 2 MiB as text to show a person, with the host of a web or file: URL as charwire_host_display
/// has it. `encoding` is that of the query, and of the path of a file: URL. Whatever would change the URL's structure,
/// could not be seen or is malformed stays escaped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_url_decode(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { read((data, len), (encoding, hints, flags), out, wire::decode_url) }
}

/// Gives readable text as a URL in ASCII, with the escapes that it has. `encoding` is as for charwire_url_decode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_url_encode(
    text: *const c_char,
    len: usize,
    encoding: *const c_char,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { write((text, len), (encoding, flags), out, wire::encode_url) }
}

/// Gives a host name in Unicode by UTS #46, whether it came in Punycode or raw. Here and below, it may be an IP address
/// and have a port, and has at most 4096 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_host_decode(
    data: *const c_void,
    len: usize,
    encoding: *const c_char,
    hints: *const charwire_hints,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { read((data, len), (encoding, hints, flags), out, wire::decode_host) }
}

/// Gives a host name in ASCII by UTS #46.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_host_encode(
    text: *const c_char,
    len: usize,
    flags: u32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    unsafe { write((text, len), (ptr::null(), flags), out, wire::encode_host) }
}

/// The host name is shown in Unicode, or is plain ASCII. Later releases may add to the reasons below.
pub const CHARWIRE_HOST_SAFE: i32 = 0;
/// Its Punycode does not decode to a valid name.
pub const CHARWIRE_HOST_INVALID: i32 = 1;
/// A label mixes scripts that no language mixes.
pub const CHARWIRE_HOST_MIXED_SCRIPTS: i32 = 2;
/// A label looks like one in ASCII.
pub const CHARWIRE_HOST_LOOK_ALIKE: i32 = 3;
/// It has a symbol, an invisible or obsolete character, or a mark that cannot be seen.
pub const CHARWIRE_HOST_UNUSUAL_CHARACTER: i32 = 4;
/// The hints have languages, and none of them is written in its script.
pub const CHARWIRE_HOST_UNFAMILIAR_SCRIPT: i32 = 5;

/// Gives a host name to show a person: in Unicode, or else in Punycode. Unless `reason` is NULL, *reason is set to a
/// CHARWIRE_HOST_*; to CHARWIRE_HOST_INVALID on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_host_display(
    data: *const c_void,
    len: usize,
    hints: *const charwire_hints,
    flags: u32,
    reason: *mut i32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let mut suspicion = Some(Suspicion::Invalid);
    let status = unsafe {
        read((data, len), (ptr::null(), hints, flags), out, |host, options| {
            let text;
            (text, suspicion) = wire::display_host(host, options)?;
            Ok(text)
        })
    };
    let code = match suspicion {
        None => CHARWIRE_HOST_SAFE,
        Some(Suspicion::Invalid) => CHARWIRE_HOST_INVALID,
        Some(Suspicion::MixedScripts) => CHARWIRE_HOST_MIXED_SCRIPTS,
        Some(Suspicion::LookAlike) => CHARWIRE_HOST_LOOK_ALIKE,
        Some(Suspicion::UnusualCharacter) => CHARWIRE_HOST_UNUSUAL_CHARACTER,
        Some(Suspicion::UnfamiliarScript) => CHARWIRE_HOST_UNFAMILIAR_SCRIPT,
    };
    if !reason.is_null() {
        unsafe { reason.write(code) };
    }
    status
}
