//! Detects the encoding and language of unknown bytes, converts between encodings, cleans dirty feeds, and reads and
//! writes text in headers, forms and URLs. `include/charwire.h` offers the same to C.

// A module imports only those above it.
mod error;

#[allow(unsafe_code)]
mod ffi;

pub use error::{Error, ErrorKind, Result};
