//! `charwire_detector`.

use super::boundary::{Guarded, Handle, bytes, create, destroy, output, static_str};
use super::hints::{self, charwire_hints};
use super::status::charwire_status;
use crate::{Detector, Kind};
use std::ffi::{c_char, c_void};

/// Names the encoding and language of unknown bytes, in bounded memory. It can be asked at any time.
pub struct charwire_detector(Guarded<Detector>);

impl Handle for charwire_detector {
    type Value = Detector;

    fn guarded(&mut self) -> &mut Guarded<Detector> {
        &mut self.0
    }
}

/// What sort of input the detector was given: one of CHARWIRE_KIND_*.
pub type charwire_kind = i32;

/// No bytes, and so no candidates.
pub const CHARWIRE_KIND_EMPTY: charwire_kind = 0;
/// ASCII alone.
pub const CHARWIRE_KIND_ASCII: charwire_kind = 1;
/// UTF-8, UTF-16 or UTF-32.
pub const CHARWIRE_KIND_UNICODE: charwire_kind = 2;
/// A single-byte extension of ASCII, with bytes 80 to 9F unused.
pub const CHARWIRE_KIND_ISO_8859: charwire_kind = 3;
/// A single-byte extension of ASCII, with bytes 80 to 9F in use.
pub const CHARWIRE_KIND_EXTENDED: charwire_kind = 4;
/// Any other legacy encoding: multi-byte, shifting or EBCDIC.
pub const CHARWIRE_KIND_LEGACY: charwire_kind = 5;
/// More than one encoding: UTF-8 and legacy bytes, two legacy encodings, or UTF-16 and 8-bit text. The candidates are
/// for one part; a charwire_cleaner reads each part in its own, unless the input starts as UTF-16.
pub const CHARWIRE_KIND_MIXED: charwire_kind = 6;
/// Not text, and so no candidates.
pub const CHARWIRE_KIND_BINARY: charwire_kind = 7;

pub(super) fn kind_code(kind: Kind) -> charwire_kind {
    match kind {
        Kind::Empty => CHARWIRE_KIND_EMPTY,
        Kind::Ascii => CHARWIRE_KIND_ASCII,
        Kind::Unicode => CHARWIRE_KIND_UNICODE,
        Kind::Iso8859 => CHARWIRE_KIND_ISO_8859,
        Kind::Extended => CHARWIRE_KIND_EXTENDED,
        Kind::Legacy => CHARWIRE_KIND_LEGACY,
        Kind::Mixed => CHARWIRE_KIND_MIXED,
        Kind::Binary => CHARWIRE_KIND_BINARY,
    }
}

/// Makes a detector. No later call on it allocates, except charwire_detector_explain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_new(out: *mut *mut charwire_detector) -> charwire_status {
    unsafe { create(out, || Ok(charwire_detector(Guarded::new(Detector::new()?)))) }
}

/// Replaces the hints, at any time. A limit cannot take back input that was fed before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_set_hints(
    detector: *mut charwire_detector,
    hints: *const charwire_hints,
) -> charwire_status {
    unsafe {
        Handle::call(detector, |detector| {
            detector.set_hints(hints::hints(hints));
            Ok(())
        })
    }
}

/// Takes the next chunk of the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_feed(
    detector: *mut charwire_detector,
    data: *const c_void,
    len: usize,
) -> charwire_status {
    unsafe { Handle::call(detector, |detector| detector.feed(bytes(data, len)?)) }
}

/// Ends the input. Until then it counts as a prefix, which may stop inside a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_finish(detector: *mut charwire_detector) -> charwire_status {
    unsafe {
        Handle::call(detector, |detector| {
            detector.finish();
            Ok(())
        })
    }
}

/// The number of candidates. Each is one distinct reading of the bytes; rank 0 is the best. There is none for empty or
/// binary input, or when the hints permit no encoding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_count(detector: *mut charwire_detector) -> usize {
    unsafe { Handle::get(detector, |detector| detector.ranking().len()) }.unwrap_or(0)
}

/// The most used of the encodings that give this reading, by a name that the converter opens. NULL past the last rank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_encoding(detector: *mut charwire_detector, rank: usize) -> *const c_char {
    static_str(
        unsafe { Handle::get(detector, |detector| Some(detector.ranking().get(rank)?.encoding.c_name())) }.flatten(),
    )
}

/// The reading's language as a BCP 47 tag, such as "fr" or "zh-Hans". NULL if it is not language, or past the last rank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_language(detector: *mut charwire_detector, rank: usize) -> *const c_char {
    static_str(unsafe { Handle::get(detector, |detector| Some(detector.language(rank)?.c_tag())) }.flatten())
}

/// The probability, from 0 to 1, that the text reads right in this candidate's encoding. 0 past the last rank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_confidence(detector: *mut charwire_detector, rank: usize) -> f64 {
    unsafe { Handle::get(detector, |detector| detector.confidence(rank)) }.flatten().unwrap_or(0.)
}

/// Sets *kind to the sort of input that the detector has seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_kind(
    detector: *mut charwire_detector,
    kind: *mut charwire_kind,
) -> charwire_status {
    let kind = unsafe { output(kind, CHARWIRE_KIND_EMPTY) };
    unsafe {
        Handle::call(detector, |detector| {
            *kind? = kind_code(detector.kind());
            Ok(())
        })
    }
}

/// 1 if the input starts with the best candidate's byte order mark, or with that of UTF-8 whatever follows; else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_has_bom(detector: *mut charwire_detector) -> i32 {
    unsafe { Handle::get(detector, Detector::has_bom) }.unwrap_or(false).into()
}

/// Forgets the input and keeps the hints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_reset(detector: *mut charwire_detector) {
    unsafe { Handle::reset(detector, Detector::reset) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_detector_free(detector: *mut charwire_detector) {
    unsafe { destroy(detector) }
}
