//! `charwire_text`, and the one call from unknown bytes to UTF-8.

use super::boundary::{Handle, bytes, catch, guard, output, static_str};
use super::converter;
use super::detector::{charwire_detector, charwire_kind, kind_code};
use super::hints::{self, charwire_hints};
use super::status::charwire_status;
use crate::detect::language_of;
use crate::fallible::HANDLE_ROOM;
use crate::transcode::decode_with_room;
use crate::wire::Form;
use crate::{Basis, Encoding, Error, ErrorKind, Kind, Result, Text};
use std::ffi::{c_char, c_void};
use std::ops::Range;
use std::ptr;

/// Output that the library allocates, and how it came about.
///
/// A function that makes one sets *out also when it fails: to an empty text that has the error's offset and message,
/// or to NULL if there is no memory even for that. So free *out whatever the status.
pub struct charwire_text {
    /// Ends in a NUL.
    output: Output,
    error: Option<Error>,
}

/// What a call hands to C.
pub(super) struct Output {
    bytes: Vec<u8>,
    encoding: Option<Encoding>,
    basis: Basis,
    replaced: u64,
    confidence: f64,
    kind: Kind,
    /// Where the names and values of a form are in `bytes`.
    fields: Vec<[Range<usize>; 2]>,
}

impl Output {
    /// For output that is not UTF-8.
    pub(super) fn with_bytes(self, bytes: Vec<u8>) -> Self {
        Self { bytes, ..self }
    }
}

impl From<Text> for Output {
    fn from(Text { text, encoding, basis, replaced, confidence, kind }: Text) -> Self {
        Self { bytes: text.into_bytes(), encoding, basis, replaced, confidence, kind, fields: Vec::new() }
    }
}

impl From<Form> for Output {
    fn from(Form { strings, fields }: Form) -> Self {
        Self { fields, ..strings.into() }
    }
}

impl From<Vec<u8>> for Output {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            encoding: None,
            basis: Basis::Given,
            replaced: 0,
            confidence: 1.,
            kind: Kind::Empty,
            fields: Vec::new(),
        }
    }
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl charwire_text {
    /// What a handle takes after the text's bytes: the NUL, and itself.
    const ROOM: usize = 1 + align_of::<Self>() + size_of::<Self>();

    /// Moves it behind its own bytes, so that a text is one allocation.
    #[inline(always)]
    fn into_handle(mut self) -> Result<*mut Self> {
        const { assert!(Self::ROOM <= HANDLE_ROOM) };
        let bytes = &mut self.output.bytes;
        bytes.try_reserve_exact(Self::ROOM)?;
        bytes.push(0);
        // SAFETY: the place is aligned and inside the spare room, which the vector never touches again.
        unsafe {
            let end = bytes.as_mut_ptr().add(bytes.len());
            let handle = end.add(end.addr().wrapping_neg() % align_of::<Self>()).cast::<Self>();
            handle.write(self);
            Ok(handle)
        }
    }

    pub(super) fn field_count(&self) -> usize {
        self.output.fields.len()
    }

    pub(super) fn field(&self, index: usize) -> Option<[&[u8]; 2]> {
        Some(self.output.fields.get(index)?.clone().map(|span| &self.output.bytes[span]))
    }
}

/// The body of a function that makes a text.
///
/// # Safety
/// `out` is NULL or writable.
pub(super) unsafe fn deliver<T: Into<Output>>(
    out: *mut *mut charwire_text,
    make: impl FnOnce() -> Result<T>,
) -> charwire_status {
    guard(|| {
        let out = unsafe { output(out, ptr::null_mut()) }?;
        match make().and_then(|made| charwire_text { output: made.into(), error: None }.into_handle()) {
            Ok(text) => *out = text,
            Err(error) => {
                *out = charwire_text { output: Vec::new().into(), error: Some(error.clone()) }.into_handle()?;
                return Err(error);
            }
        }
        Ok(())
    })
}

/// What decided the encoding of a text: one of CHARWIRE_BASIS_*.
pub type charwire_basis = i32;

/// Nothing was left to decide: the caller named the encoding, or the input is ASCII.
pub const CHARWIRE_BASIS_GIVEN: charwire_basis = 0;
/// A byte order mark.
pub const CHARWIRE_BASIS_BOM: charwire_basis = 1;
/// A label that came with the input, as in a header.
pub const CHARWIRE_BASIS_LABEL: charwire_basis = 2;
/// A declaration inside the document.
pub const CHARWIRE_BASIS_DECLARATION: charwire_basis = 3;
/// The bytes themselves: a guess.
pub const CHARWIRE_BASIS_DETECTION: charwire_basis = 4;
/// The fallback of the hints, because nothing else told.
pub const CHARWIRE_BASIS_FALLBACK: charwire_basis = 5;

/// Detects the encoding of `data` and converts it to UTF-8, without a BOM. Binary data is CHARWIRE_ERROR_NOT_TEXT unless
/// the hints have a fallback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_decode(
    data: *const c_void,
    len: usize,
    hints: *const charwire_hints,
    on_error: i32,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let decode = || unsafe {
        decode_with_room(bytes(data, len)?, hints::hints(hints), converter::on_error(on_error)?, HANDLE_ROOM)
    };
    unsafe { deliver(out, decode) }
}

/// Shows a person what sets the candidate of this rank apart, so that an editor can offer the choice. The text is up to
/// five words of the input that the candidates do not all read alike, one a line, as this one reads them. Every rank gets
/// the same words, and a candidate without a rival gets none. The text's encoding and confidence are the candidate's, and
/// its basis is what spoke for it. A rank past the last is CHARWIRE_ERROR_INVALID_ARGUMENT. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_explain(
    detector: *mut charwire_detector,
    rank: usize,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let explain = || unsafe { Handle::get(detector, |detector| detector.explain(rank)) };
    unsafe { deliver(out, || explain().ok_or(ErrorKind::InvalidArgument)?) }
}

/// The text, with a NUL after it; it may hold others. It lives until the text is freed. Never NULL: no text gives "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_data(text: *const charwire_text) -> *const c_char {
    unsafe { text.as_ref() }.map_or(c"".as_ptr(), |text| text.output.bytes.as_ptr().cast())
}

/// Its length in bytes, without the final NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_length(text: *const charwire_text) -> usize {
    unsafe { text.as_ref() }.map_or(0, |text| text.output.bytes.len().saturating_sub(1))
}

/// The encoding that the input was read in, or NULL if the call decoded nothing. After a data error, the one that was tried.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_encoding(text: *const charwire_text) -> *const c_char {
    let name = |text: &charwire_text| {
        text.output.encoding.map(Encoding::c_name).or(text.error.as_ref().and_then(|error| error.tried))
    };
    static_str(unsafe { text.as_ref() }.and_then(name))
}

/// The text's language as a BCP 47 tag, such as "fr" or "zh-Hans". NULL if it is not language, if the call failed, or if
/// its output is not UTF-8. It is worked out on each call. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_language(text: *const charwire_text) -> *const c_char {
    let language =
        |text: &charwire_text| language_of(simdutf8::basic::from_utf8(text.output.bytes.split_last()?.1).ok()?);
    static_str(unsafe { text.as_ref() }.and_then(|text| catch(|| language(text))?).map(|language| language.c_tag()))
}

/// What decided that encoding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_basis(text: *const charwire_text) -> charwire_basis {
    match unsafe { text.as_ref() }.map_or(Basis::Given, |text| text.output.basis) {
        Basis::Given => CHARWIRE_BASIS_GIVEN,
        Basis::Bom => CHARWIRE_BASIS_BOM,
        Basis::Label => CHARWIRE_BASIS_LABEL,
        Basis::Declaration => CHARWIRE_BASIS_DECLARATION,
        Basis::Detection => CHARWIRE_BASIS_DETECTION,
        Basis::Fallback => CHARWIRE_BASIS_FALLBACK,
    }
}

/// The probability, from 0 to 1, that the text reads right: 1 where nothing was guessed, the least of its parts if it has
/// several, and 0 if the call failed. Under 0.9 the text is doubtful, so set it aside rather than store it. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_confidence(text: *const charwire_text) -> f64 {
    unsafe { text.as_ref() }.filter(|text| text.error.is_none()).map_or(0., |text| text.output.confidence)
}

/// What sort of input it was; CHARWIRE_KIND_EMPTY if the call decoded nothing or failed. After CHARWIRE_KIND_MIXED part
/// of the text is likely wrong, unless it comes from charwire_text_clean. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_kind(text: *const charwire_text) -> charwire_kind {
    kind_code(unsafe { text.as_ref() }.map_or(Kind::Empty, |text| text.output.kind))
}

/// How many faults in the input were replaced or skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_replaced(text: *const charwire_text) -> u64 {
    unsafe { text.as_ref() }.map_or(0, |text| text.output.replaced)
}

/// Where in the input the call failed; 0 if it did not, or if the error has no place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_error_offset(text: *const charwire_text) -> u64 {
    unsafe { text.as_ref() }.and_then(|text| text.error.as_ref()?.span()).map_or(0, |span| span.start)
}

/// Why the call failed, as a static English message; NULL if it did not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_error_message(text: *const charwire_text) -> *const c_char {
    static_str(unsafe { text.as_ref() }.and_then(|text| text.error.as_ref()).map(Error::message))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_free(text: *mut charwire_text) {
    if !text.is_null() {
        drop(unsafe { text.read() });
    }
}
