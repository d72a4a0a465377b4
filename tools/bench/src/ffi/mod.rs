//! The contestants, each behind the same two traits. A failed call ends the run.

pub mod charwire;
#[cfg(feature = "peers")]
pub mod peers;

use std::ffi::{CStr, c_char, c_void};

type Handle = *mut c_void;

pub trait Detector {
    /// The encoding of a whole input, or "" for none.
    fn detect(&mut self, bytes: &[u8]) -> &str;

    /// Of the last answer, from 0 to 1.
    fn confidence(&mut self) -> Option<f64> {
        None
    }
}

pub trait Converter {
    /// Converts a whole input and returns the output's length, or None if it cannot be converted.
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize>;

    fn output(&mut self, src: &[u8]) -> Option<Vec<u8>> {
        let mut dst = room_for(src);
        let length = self.convert(src, &mut dst)?;
        dst.truncate(length);
        Some(dst)
    }
}

pub fn room_for(src: &[u8]) -> Vec<u8> {
    vec![0; 8 * src.len() + 64]
}

pub type OpenDetector = fn() -> Box<dyn Detector>;

/// # Safety
/// `name` is NULL or a C string that lives for `'a`.
unsafe fn text<'a>(name: *const c_char) -> &'a str {
    if name.is_null() {
        return "";
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(name) }.to_str().expect("an ASCII name")
}
