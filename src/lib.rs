//! Detects the encoding and language of unknown bytes, converts between encodings, cleans dirty feeds, and reads and
//! writes text in headers, forms and URLs. `include/charwire.h` offers the same to C.

// A module imports only those above it.
mod error;
mod fallible;

mod encoding;

#[allow(unsafe_code)]
mod simd;

mod spelling;

mod convert;

mod detect;

mod transcode;

mod clean;

pub mod wire;

pub mod text;

#[allow(unsafe_code)]
mod ffi;

pub use clean::{
    Accident, Change, ChangeKind, CleanOptions, Cleaned, Cleaner, Controls, FileFormat, LineEnds, MapError,
    Normalization, Observer, Repertoire, Substitutions, clean,
};
pub use convert::{Converter, ConvertingReader, ConvertingWriter, Counts, OnError, Progress};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use detect::declaration::scanner;
pub use detect::{Basis, Candidate, Detector, Hints, Kind, Text};
pub use encoding::{Encoding, Runtime};
pub use error::{Error, ErrorKind, Result};
#[cfg(fuzzing)]
pub use simd::on_back_end;
pub use transcode::{AutoConverter, decode};
