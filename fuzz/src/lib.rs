//! What the fuzz targets share: how a fuzzer's bytes become a case, and how a stream is driven.

mod case;
pub mod codec;
pub mod stream;
pub mod wire;

pub use case::Case;
use charwire::{Converter, Encoding, OnError};

pub const POLICIES: [OnError; 4] = [OnError::Stop, OnError::Replace, OnError::Skip, OnError::Escape];

/// Runs `work` as on a CPU without vector kernels.
pub fn portably<T>(work: impl FnOnce() -> T) -> T {
    let set = |_is_portable| {
        #[cfg(fuzzing)]
        charwire::PORTABLE_ONLY.store(_is_portable, std::sync::atomic::Ordering::Relaxed);
    };
    set(true);
    let result = work();
    set(false);
    result
}

pub fn convert(from: Encoding, to: Encoding, on_error: OnError, input: &[u8]) -> stream::Outcome {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(on_error);
    stream::whole(&mut converter, input)
}
