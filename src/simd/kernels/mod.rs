//! Conversion in bulk, to and from UTF-16.
//!
//! Each kernel converts whole characters until the input ends, the output is full, or it meets something that it
//! leaves to the converter: an error, or a rare form. It returns how many items it read and wrote, and may scribble on
//! the rest of the output.

mod portable;

pub use portable::*;

/// A code unit of UTF-16, little-endian and unaligned, so that callers' buffers can be slices of it.
pub type Unit = [u8; 2];
