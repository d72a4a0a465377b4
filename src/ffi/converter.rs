//! The streaming converter.

use super::boundary::{Guarded, Handle, create, destroy, guard, output, static_str, try_box, try_box_with};
use super::encoding::encoding;
use super::hints::{self, charwire_hints};
use super::status::charwire_status;
use crate::convert::Stream;
use crate::{AutoConverter, Converter, Counts, Encoding, Error, ErrorKind, OnError, Progress, Result};
use std::ffi::{c_char, c_void};
use std::ops::Range;

/// Report bad input, or a character that the target lacks, with its status and place. The default.
pub const CHARWIRE_ON_ERROR_STOP: i32 = 0;
/// Write U+FFFD in its place, or '?' if the target lacks that.
pub const CHARWIRE_ON_ERROR_REPLACE: i32 = 1;
/// Leave it out.
pub const CHARWIRE_ON_ERROR_SKIP: i32 = 2;
/// Write a character that the target lacks as "&#x5D0;". Bad input is replaced by U+FFFD, escaped if need be.
pub const CHARWIRE_ON_ERROR_ESCAPE: i32 = 3;

/// Pass a Unicode source's leading BOM on as the character U+FEFF. By default it is dropped.
pub const CHARWIRE_BOM_KEEP: u32 = 1;
/// Start the output with one BOM if the target is a form of Unicode. Plain UTF-16 and UTF-32 always have one.
pub const CHARWIRE_BOM_WRITE: u32 = 2;

/// An argument that is a `CHARWIRE_ON_ERROR_*`.
pub(super) fn on_error(constant: i32) -> Result<OnError> {
    match constant {
        CHARWIRE_ON_ERROR_STOP => Ok(OnError::Stop),
        CHARWIRE_ON_ERROR_REPLACE => Ok(OnError::Replace),
        CHARWIRE_ON_ERROR_SKIP => Ok(OnError::Skip),
        CHARWIRE_ON_ERROR_ESCAPE => Ok(OnError::Escape),
        _ => Err(ErrorKind::InvalidArgument.into()),
    }
}

/// Converts a stream from one encoding to another, in bounded memory.
pub struct charwire_converter(Guarded<State>);

pub struct State {
    stream: AnyStream,
    last_error: Range<u64>,
}

#[allow(clippy::large_enum_variant, reason = "a second allocation would be felt on short input")]
enum AnyStream {
    Named(Converter),
    /// Behind a pointer, so that a static program that only converts does not link the detector.
    Detecting(Box<dyn Stream>),
}

impl charwire_converter {
    #[inline(always)]
    fn new(stream: AnyStream) -> Self {
        Self(Guarded::new(State { stream, last_error: 0..0 }))
    }
}

impl Handle for charwire_converter {
    type Value = State;

    fn guarded(&mut self) -> &mut Guarded<State> {
        &mut self.0
    }
}

impl State {
    pub(super) fn stream(&mut self) -> &mut dyn Stream {
        match &mut self.stream {
            AnyStream::Named(converter) => converter,
            AnyStream::Detecting(stream) => &mut **stream,
        }
    }

    pub(super) fn step(&mut self, call: impl FnOnce(&mut dyn Stream) -> Progress) -> Progress {
        let progress = call(self.stream());
        if let Some(span) = progress.result.as_ref().err().and_then(Error::span) {
            self.last_error = span;
        }
        progress
    }
}

unsafe fn counts(converter: *mut charwire_converter) -> Counts {
    unsafe { Handle::get(converter, |state| state.stream().converter().counts()) }.unwrap_or_default()
}

/// Makes a converter between two encodings, named as for charwire_encoding_for_name. It allocates nothing afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_new(
    from: *const c_char,
    to: *const c_char,
    out: *mut *mut charwire_converter,
) -> charwire_status {
    guard(|| {
        let (out, from, to) = unsafe { (output(out, std::ptr::null_mut())?, encoding(from)?, encoding(to)?) };
        *out = Box::into_raw(try_box_with(|| charwire_converter::new(AnyStream::Named(Converter::new(from, to))))?);
        Ok(())
    })
}

/// Makes a converter that detects its source; charwire_converter_source tells what it chose. It holds back up to 128 KiB,
/// so `_finish` may report any data error. Detection goes on while the input is ASCII or in doubt, and among single-byte
/// encodings. Binary input is CHARWIRE_ERROR_NOT_TEXT until `_reset`, unless the hints have a fallback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_new_auto(
    hints: *const charwire_hints,
    to: *const c_char,
    out: *mut *mut charwire_converter,
) -> charwire_status {
    let stream = || try_box(unsafe { AutoConverter::new(hints::hints(hints), encoding(to)?) }?);
    unsafe { create(out, || Ok(charwire_converter::new(AnyStream::Detecting(stream()?)))) }
}

/// Sets what happens from here on to malformed or cut input and to characters that the target lacks: a
/// `CHARWIRE_ON_ERROR_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_set_on_error(
    converter: *mut charwire_converter,
    policy: i32,
) -> charwire_status {
    let set = |state: &mut State| on_error(policy).map(|policy| state.stream().converter().set_on_error(policy));
    unsafe { Handle::call(converter, set) }
}

/// Sets what happens to BOMs at the start of a stream: any of the `CHARWIRE_BOM_*` flags, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_set_bom(converter: *mut charwire_converter, flags: u32) -> charwire_status {
    let set = |state: &mut State| {
        if flags & !(CHARWIRE_BOM_KEEP | CHARWIRE_BOM_WRITE) != 0 {
            return Err(ErrorKind::InvalidArgument.into());
        }
        state.stream().converter().set_keep_bom(flags & CHARWIRE_BOM_KEEP != 0);
        state.stream().converter().set_write_bom(flags & CHARWIRE_BOM_WRITE != 0);
        Ok(())
    };
    unsafe { Handle::call(converter, set) }
}

/// Converts the next part of the input; see "Streaming calls" above. The data errors are CHARWIRE_ERROR_MALFORMED and
/// CHARWIRE_ERROR_UNMAPPABLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_convert(
    converter: *mut charwire_converter,
    src: *const c_void,
    src_len: usize,
    dst: *mut c_void,
    dst_cap: usize,
    consumed: *mut usize,
    written: *mut usize,
) -> charwire_status {
    let convert = |state: &mut State, src: &[u8], dst: &mut [u8]| state.step(|stream| stream.convert(src, dst));
    unsafe { Handle::stream(converter, (src, src_len), (dst, dst_cap), (consumed, written), convert) }
}

/// Ends the input: writes what waits, returns the target to its first state, and reports a cut character as
/// CHARWIRE_ERROR_TRUNCATED. The output is complete once this returns CHARWIRE_OK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_finish(
    converter: *mut charwire_converter,
    dst: *mut c_void,
    dst_cap: usize,
    written: *mut usize,
) -> charwire_status {
    let finish = |state: &mut State, _: &[u8], dst: &mut [u8]| state.step(|stream| stream.finish(dst));
    unsafe { Handle::stream(converter, (std::ptr::null(), 0), (dst, dst_cap), (&mut 0, written), finish) }
}

/// Where the bytes of the last data error start, counted from the start of the input stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_error_offset(converter: *mut charwire_converter) -> u64 {
    unsafe { Handle::get(converter, |state| state.last_error.start) }.unwrap_or(0)
}

/// How many bytes of input the last data error covers; 0 if there was none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_error_length(converter: *mut charwire_converter) -> u64 {
    unsafe { Handle::get(converter, |state| state.last_error.end - state.last_error.start) }.unwrap_or(0)
}

/// How many characters and bad sequences of this stream were replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_replaced(converter: *mut charwire_converter) -> u64 {
    unsafe { counts(converter) }.replaced
}

/// How many characters and bad sequences of this stream were skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_skipped(converter: *mut charwire_converter) -> u64 {
    unsafe { counts(converter) }.skipped
}

/// How many characters of this stream were escaped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_escaped(converter: *mut charwire_converter) -> u64 {
    unsafe { counts(converter) }.escaped
}

/// The canonical name of the encoding that it reads. NULL while a converter that detects has not chosen yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_source(converter: *mut charwire_converter) -> *const c_char {
    static_str(unsafe { Handle::get(converter, |state| state.stream().source()) }.flatten().map(Encoding::c_name))
}

/// Starts a new stream with the same encodings and options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_reset(converter: *mut charwire_converter) {
    let reset = |state: &mut State| {
        state.stream().reset();
        state.last_error = 0..0;
    };
    unsafe { Handle::reset(converter, reset) }
}

/// Frees a converter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_free(converter: *mut charwire_converter) {
    unsafe { destroy(converter) }
}
