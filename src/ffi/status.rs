//! Statuses and the version.

use crate::{ErrorKind, Result};
use std::ffi::c_char;

/// `CHARWIRE_OK`, `CHARWIRE_OUTPUT_FULL` or a `CHARWIRE_ERROR_*`. Later releases may add errors.
pub type charwire_status = i32;

/// Success.
pub const CHARWIRE_OK: charwire_status = 0;
/// The output buffer is full. Take what was written and repeat the call with the rest of the input.
pub const CHARWIRE_OUTPUT_FULL: charwire_status = 1;
/// The input breaks the rules of its encoding or syntax.
pub const CHARWIRE_ERROR_MALFORMED: charwire_status = 2;
/// The input ends inside a character.
pub const CHARWIRE_ERROR_TRUNCATED: charwire_status = 3;
/// The target cannot hold a character of the input.
pub const CHARWIRE_ERROR_UNMAPPABLE: charwire_status = 4;
/// No encoding has that name.
pub const CHARWIRE_ERROR_UNKNOWN_ENCODING: charwire_status = 5;
/// A required pointer is NULL, buffers overlap, or a constant or flag is unknown.
pub const CHARWIRE_ERROR_INVALID_ARGUMENT: charwire_status = 6;
/// The call does not fit the handle's state, such as input after `_finish`.
pub const CHARWIRE_ERROR_WRONG_STATE: charwire_status = 7;
/// An allocation failed.
pub const CHARWIRE_ERROR_OUT_OF_MEMORY: charwire_status = 8;
/// The input is past a limit that the function states.
pub const CHARWIRE_ERROR_TOO_LARGE: charwire_status = 9;
/// The input is binary data, so there is no encoding to detect.
pub const CHARWIRE_ERROR_NOT_TEXT: charwire_status = 10;
/// A bug in charwire was caught. The handle answers with this until it is reset.
pub const CHARWIRE_ERROR_INTERNAL: charwire_status = 11;

const STATUSES: [(ErrorKind, charwire_status); 10] = [
    (ErrorKind::OutputFull, CHARWIRE_OUTPUT_FULL),
    (ErrorKind::Malformed, CHARWIRE_ERROR_MALFORMED),
    (ErrorKind::Truncated, CHARWIRE_ERROR_TRUNCATED),
    (ErrorKind::Unmappable, CHARWIRE_ERROR_UNMAPPABLE),
    (ErrorKind::UnknownEncoding, CHARWIRE_ERROR_UNKNOWN_ENCODING),
    (ErrorKind::InvalidArgument, CHARWIRE_ERROR_INVALID_ARGUMENT),
    (ErrorKind::WrongState, CHARWIRE_ERROR_WRONG_STATE),
    (ErrorKind::OutOfMemory, CHARWIRE_ERROR_OUT_OF_MEMORY),
    (ErrorKind::TooLarge, CHARWIRE_ERROR_TOO_LARGE),
    (ErrorKind::NotText, CHARWIRE_ERROR_NOT_TEXT),
];

pub(super) fn status_of<T>(result: &Result<T>) -> charwire_status {
    let Err(error) = result else { return CHARWIRE_OK };
    STATUSES.iter().find(|(kind, _)| *kind == error.kind()).map_or(CHARWIRE_ERROR_INTERNAL, |&(_, status)| status)
}

/// A static English description of a status; never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn charwire_status_message(status: charwire_status) -> *const c_char {
    let message = match status {
        CHARWIRE_OK => c"success",
        CHARWIRE_ERROR_INTERNAL => c"internal error in charwire",
        _ => STATUSES.iter().find(|(_, known)| *known == status).map_or(c"unknown status", |(kind, _)| kind.message()),
    };
    message.as_ptr()
}

/// The version of the library in use, as "MAJOR.MINOR.PATCH". `CHARWIRE_VERSION` is that of the header.
#[unsafe(no_mangle)]
pub extern "C" fn charwire_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
