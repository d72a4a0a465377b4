//! `charwire_hints`.

use super::boundary::{create, destroy, guard, optional_c_str};
use super::encoding::encoding as named;
use super::status::charwire_status;
use crate::{ErrorKind, Hints, Result};
use std::ffi::c_char;

/// What the caller knows about its input, for whatever may detect. A label, languages and a fallback tip the balance;
/// the bytes can overrule them. Hints that nobody changes may serve many threads at once.
pub struct charwire_hints(Hints);

/// The hints behind an argument that may be NULL.
///
/// # Safety
/// `hints` is NULL or live.
pub(super) unsafe fn hints<'a>(hints: *const charwire_hints) -> &'a Hints {
    unsafe { hints.as_ref() }.map_or(&Hints::NONE, |hints| &hints.0)
}

unsafe fn set(hints: *mut charwire_hints, set: impl FnOnce(&mut Hints) -> Result<()>) -> charwire_status {
    guard(|| set(&mut unsafe { hints.as_mut() }.ok_or(ErrorKind::InvalidArgument)?.0))
}

/// Makes hints that say nothing yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_new(out: *mut *mut charwire_hints) -> charwire_status {
    unsafe { create(out, || Ok(charwire_hints(Hints::NONE))) }
}

/// Sets the label that came with the input, in its web meaning: "iso-8859-1" is windows-1252. NULL or "" clears it. So
/// does an unknown label, which is CHARWIRE_ERROR_UNKNOWN_ENCODING.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_set_declared(
    hints: *mut charwire_hints,
    label: *const c_char,
) -> charwire_status {
    // A label comes from the wire, so it may be any bytes.
    unsafe { set(hints, |hints| hints.set_declared(optional_c_str(label).unwrap_or(Some("?")).unwrap_or_default())) }
}

/// Sets the languages to expect, as a locale ("ko_KR") or an Accept-Language value ("de-CH, fr;q=0.8") of at most 4096
/// bytes. Languages that the detector lacks are passed over. NULL or "" clears them, and so does a refused list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_set_languages(
    hints: *mut charwire_hints,
    languages: *const c_char,
) -> charwire_status {
    unsafe {
        set(hints, |hints| {
            hints.set_languages("")?;
            hints.set_languages(optional_c_str(languages)?.unwrap_or_default())
        })
    }
}

/// Adds an encoding to those that may be answered. Until the first call, all may. ASCII input is then answered with an
/// allowed encoding that reads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_allow(hints: *mut charwire_hints, encoding: *const c_char) -> charwire_status {
    unsafe { set(hints, |hints| named(encoding).map(|encoding| hints.allow(encoding))) }
}

/// Rules an encoding out, even an allowed one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_exclude(
    hints: *mut charwire_hints,
    encoding: *const c_char,
) -> charwire_status {
    unsafe { set(hints, |hints| named(encoding).map(|encoding| hints.exclude(encoding))) }
}

/// Sets the encoding to prefer when the bytes do not tell, and to convert binary input from. NULL clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_set_fallback(
    hints: *mut charwire_hints,
    encoding: *const c_char,
) -> charwire_status {
    unsafe {
        set(hints, |hints| {
            (!encoding.is_null()).then(|| named(encoding)).transpose().map(|named| hints.set_fallback(named))
        })
    }
}

/// Examines only the first `bytes` of the input. 0 lifts the limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_set_limit(hints: *mut charwire_hints, bytes: u64) -> charwire_status {
    unsafe {
        set(hints, |hints| {
            hints.set_limit((bytes > 0).then_some(bytes));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_hints_free(hints: *mut charwire_hints) {
    unsafe { destroy(hints) }
}
