//! Whether to trust the output of a converter that detects.

use super::boundary::{Handle, output};
use super::converter::{State, charwire_converter};
use super::detector::{CHARWIRE_KIND_EMPTY, charwire_kind, kind_code};
use super::status::charwire_status;
use crate::{AutoConverter, ErrorKind};
use std::any::Any;

fn auto(state: &mut State) -> Option<&mut AutoConverter> {
    (state.stream() as &mut dyn Any).downcast_mut()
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
