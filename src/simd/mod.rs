//! Byte scans and conversion kernels, each beside its portable twin; chosen at run time.

mod backend;
pub mod kernels;
mod lanes;
mod scan;

#[cfg(fuzzing)]
pub use backend::on_back_end;
pub use lanes::{EIGHT, Lanes};
pub use scan::{
    ByteSet, Census, Keywords, as_text, at_most, census, find_by_side, find_keyword, is_beside_letter, sum_rows,
    utf8_shapes, vectorised,
};
