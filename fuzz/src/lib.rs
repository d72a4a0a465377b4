//! What the fuzz targets share: how a fuzzer's bytes become a case, and how a stream is driven.

mod case;
pub mod codec;
pub mod stream;
pub mod wire;

pub use case::Case;
#[cfg(fuzzing)]
pub use charwire::on_back_end;
use charwire::{Converter, Encoding, OnError};

pub const POLICIES: [OnError; 4] = [OnError::Stop, OnError::Replace, OnError::Skip, OnError::Escape];

/// Only a build for fuzzing can choose.
#[cfg(not(fuzzing))]
pub fn on_back_end<T>(_rank: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs `work` as on a CPU without vector kernels.
pub fn portably<T>(work: impl FnOnce() -> T) -> T {
    on_back_end(usize::MAX, work)
}

pub fn convert(from: Encoding, to: Encoding, on_error: OnError, input: &[u8]) -> stream::Outcome {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(on_error);
    stream::whole(&mut converter, input)
}
