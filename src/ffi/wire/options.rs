//! The flags, and the arguments that all calls on the wire share.

use crate::ffi::boundary::{bytes, utf8};
use crate::ffi::encoding;
use crate::ffi::hints::{self, charwire_hints};
use crate::ffi::status::charwire_status;
use crate::ffi::text::{Output, charwire_text, deliver};
use crate::wire::{ReadOptions, WriteOptions};
use crate::{Encoding, ErrorKind, Result};
use std::ffi::{c_char, c_void};

/// Follow labels and `encoding` whatever the bytes say, and hold host names to all the rules of UTS #46. An unknown label
/// is then CHARWIRE_ERROR_UNKNOWN_ENCODING; otherwise it is passed over and counted by charwire_text_replaced.
pub const CHARWIRE_READ_STRICT: u32 = 1;
/// Replace malformed input by U+FFFD and count it, where it would be an error.
pub const CHARWIRE_READ_REPLACE: u32 = 2;
/// Leave CR, LF and NUL in a header or file name, where each would become a space and count as replaced.
pub const CHARWIRE_READ_KEEP_BREAKS: u32 = 4;
/// Make a file name safe to create in a folder: no folders, controls, reserved characters or device names, and at most
/// 255 bytes. It is empty if nothing is left.
pub const CHARWIRE_READ_BASE_NAME: u32 = 8;
/// Undo "&#26085;" in forms, file names and percent-encoded text, unless it stands for ASCII.
pub const CHARWIRE_READ_REFERENCES: u32 = 16;
/// Undo "%u65E5" in forms and percent-encoded text.
pub const CHARWIRE_READ_PERCENT_U: u32 = 32;
/// Read "+" as a space in percent-encoded text, as a form always does.
pub const CHARWIRE_READ_PLUS: u32 = 64;
/// Read a body, header or file name by the rules of mail: Content-Type is read as by charwire_mail_charset, UTF-7
/// counts, comments are no part of a file name, and an unknown charset is CHARWIRE_ERROR_UNKNOWN_ENCODING
/// unless CHARWIRE_READ_REPLACE is set. Since 1.1.
pub const CHARWIRE_READ_MAIL: u32 = 128;
/// Read a header of addresses: a name that was encoded comes back in quotes if it has punctuation. Since 1.1.
pub const CHARWIRE_READ_PHRASE: u32 = 256;

/// Hold host names to all the rules of UTS #46.
pub const CHARWIRE_WRITE_STRICT: u32 = 65536;
/// In forms, URLs and percent-encoded text, write what the encoding lacks as "&#26085;", as browsers do.
pub const CHARWIRE_WRITE_REFERENCES: u32 = 131072;
/// Fold a header into lines for mail, with CR LF and a space. The first leaves 24 columns for "Name: ".
pub const CHARWIRE_WRITE_FOLD: u32 = 262144;
/// Make a header fit for a name in an address, by encoding punctuation too.
pub const CHARWIRE_WRITE_PHRASE: u32 = 524288;
/// Offer a file as "inline", not as an "attachment".
pub const CHARWIRE_WRITE_INLINE: u32 = 1048576;
/// Write a file name for mail: as `filename*` alone, since mail readers would prefer an ASCII `filename` beside it. With
/// CHARWIRE_WRITE_FOLD a long one is split into lines. Since 1.1.
pub const CHARWIRE_WRITE_MAIL: u32 = 2097152;

/// Which of the `known` flags are set; any other is an error.
fn switches<const N: usize>(flags: u32, known: [u32; N]) -> Result<[bool; N]> {
    if known.iter().fold(flags, |rest, flag| rest & !flag) != 0 {
        return Err(ErrorKind::InvalidArgument.into());
    }
    Ok(known.map(|flag| flags & flag != 0))
}

unsafe fn optional_encoding(name: *const c_char) -> Result<Option<Encoding>> {
    (!name.is_null()).then(|| unsafe { encoding::encoding(name) }).transpose()
}

/// The body of a decoder.
///
/// # Safety
/// Here and below, each pointer is NULL or valid.
pub unsafe fn read<T: Into<Output>>(
    (data, len): (*const c_void, usize),
    (encoding, hints, flags): (*const c_char, *const charwire_hints, u32),
    out: *mut *mut charwire_text,
    decode: impl FnOnce(&[u8], &ReadOptions) -> Result<T>,
) -> charwire_status {
    let known = [
        CHARWIRE_READ_STRICT,
        CHARWIRE_READ_REPLACE,
        CHARWIRE_READ_KEEP_BREAKS,
        CHARWIRE_READ_BASE_NAME,
        CHARWIRE_READ_REFERENCES,
        CHARWIRE_READ_PERCENT_U,
        CHARWIRE_READ_PLUS,
        CHARWIRE_READ_MAIL,
        CHARWIRE_READ_PHRASE,
    ];
    unsafe {
        deliver(out, || {
            let [strict, replace, keep_breaks, base_name, references, percent_u, plus, mail, phrase] =
                switches(flags, known)?;
            let (encoding, hints) = (optional_encoding(encoding)?, hints::hints(hints).clone());
            let options = ReadOptions {
                encoding,
                hints,
                strict,
                replace,
                keep_breaks,
                base_name,
                references,
                percent_u,
                plus,
                mail,
                phrase,
            };
            decode(bytes(data, len)?, &options)
        })
    }
}

pub unsafe fn write_options(encoding: *const c_char, flags: u32) -> Result<WriteOptions> {
    let known = [
        CHARWIRE_WRITE_STRICT,
        CHARWIRE_WRITE_REFERENCES,
        CHARWIRE_WRITE_FOLD,
        CHARWIRE_WRITE_PHRASE,
        CHARWIRE_WRITE_INLINE,
        CHARWIRE_WRITE_MAIL,
    ];
    let [strict, references, fold, phrase, inline, mail] = switches(flags, known)?;
    let encoding = unsafe { optional_encoding(encoding) }?.unwrap_or(Encoding::UTF_8);
    Ok(WriteOptions { encoding, strict, references, fold, phrase, inline, mail })
}

/// The body of an encoder.
pub unsafe fn write(
    (text, len): (*const c_char, usize),
    (encoding, flags): (*const c_char, u32),
    out: *mut *mut charwire_text,
    encode: impl FnOnce(&str, &WriteOptions) -> Result<String>,
) -> charwire_status {
    unsafe { deliver(out, || encode(utf8(text, len)?, &write_options(encoding, flags)?)) }
}
