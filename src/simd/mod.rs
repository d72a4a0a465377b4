//! Byte scans and conversion kernels, each beside its portable twin; chosen at run time.

pub mod kernels;
mod scan;

pub use scan::{ByteSet, Census, census, near_least, utf8_shapes, vectorised};
