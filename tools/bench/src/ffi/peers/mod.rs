//! The native libraries that charwire is compared with.

mod crates;
mod iconv;
mod icu;
mod uchardet;

use super::{Converter, OpenDetector, charwire};
pub use crates::glue;
pub use iconv::glibc;
use std::ffi::CStr;

/// From one encoding to another; None if the contestant does not offer the pair.
pub type OpenConverter = fn(&CStr, &CStr) -> Option<Box<dyn Converter>>;

pub const DETECTORS: [(&str, OpenDetector); 4] = [
    ("compact_enc_det", crates::compact_enc_det),
    ("chardetng", crates::chardetng),
    ("uchardet", uchardet::detector),
    ("ICU", icu::detector),
];

pub const CONVERTERS: [(&str, OpenConverter); 6] = [
    ("charwire", |from, to| Some(Box::new(charwire::Conversion::open(from, to)))),
    ("charwire_iconv", iconv::charwire),
    ("encoding_rs", crates::encoding_rs),
    ("ICU", icu::converter),
    ("glibc", iconv::glibc),
    ("simdutf", crates::simdutf),
];

pub fn versions() -> String {
    format!("ICU {}, uchardet {}, glibc {}", env!("ICU_MAJOR"), env!("UCHARDET_VERSION"), iconv::version())
}
