//! What only a converter that detects needs: a flush, and whether to trust its output.

use super::boundary::{Handle, output};
use super::converter::{State, charwire_converter};
use super::detector::{CHARWIRE_KIND_EMPTY, charwire_kind, kind_code};
use super::status::charwire_status;
use crate::{AutoConverter, ErrorKind};
use std::any::Any;
use std::ffi::c_void;

fn auto(state: &mut State) -> Option<&mut AutoConverter> {
    (state.stream() as &mut dyn Any).downcast_mut()
}

/// Makes a converter that detects decide on the input so far and write it. Call it when a socket or a pipe has gone quiet.
/// The stream goes on, and later input may still change the choice. Only what may be the start of a character stays
/// behind. Repeat the call after CHARWIRE_OUTPUT_FULL or a data error. Any other converter holds nothing back, so the call
/// does no harm there. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_flush(
    converter: *mut charwire_converter,
    dst: *mut c_void,
    dst_cap: usize,
    written: *mut usize,
) -> charwire_status {
    let flush = |state: &mut State, _: &[u8], dst: &mut [u8]| {
        state.step(|stream| match (stream as &mut dyn Any).downcast_mut::<AutoConverter>() {
            Some(auto) => auto.flush(dst),
            None => stream.convert(&[], dst),
        })
    };
    unsafe { Handle::stream(converter, (std::ptr::null(), 0), (dst, dst_cap), (&mut 0, written), flush) }
}

/// The probability, from 0 to 1, that all the output so far reads right; ask after `_finish`. It is 0 if some was written
/// under a choice that later input proved wrong, for binary input, and before the first choice. It is 1 if the source
/// was named. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_confidence(converter: *mut charwire_converter) -> f64 {
    unsafe { Handle::get(converter, |state| auto(state).map_or(1., AutoConverter::confidence)) }.unwrap_or(0.)
}

/// Sets *kind to the sort of input that a converter that detects has taken. After CHARWIRE_KIND_MIXED some of the output
/// is garbled, and a charwire_cleaner would do better. For any other converter it is CHARWIRE_ERROR_WRONG_STATE. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_kind(
    converter: *mut charwire_converter,
    kind: *mut charwire_kind,
) -> charwire_status {
    let kind = unsafe { output(kind, CHARWIRE_KIND_EMPTY) };
    let get = |state: &mut State| {
        *kind? = kind_code(auto(state).ok_or(ErrorKind::WrongState)?.kind());
        Ok(())
    };
    unsafe { Handle::call(converter, get) }
}

/// 1 if a converter that detects has passed on an XML declaration by which a parser would now misread the output, so that
/// it needs charwire_body_rewrite_declaration; else 0. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_converter_has_false_declaration(converter: *mut charwire_converter) -> i32 {
    let get = |state: &mut State| auto(state).is_some_and(AutoConverter::has_false_declaration);
    unsafe { Handle::get(converter, get) }.unwrap_or(false).into()
}
