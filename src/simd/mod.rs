//! Byte scans and conversion kernels, each beside its portable twin; chosen at run time.

pub mod kernels;
mod scan;

pub use scan::{ByteSet, Census, census, find_by_side, is_beside_letter, near_least, utf8_shapes, vectorised};

/// Makes the library run as on a CPU without vector kernels, so that a fuzzer can compare the two.
#[cfg(fuzzing)]
pub static PORTABLE_ONLY: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn vectors_allowed() -> bool {
    #[cfg(fuzzing)]
    if PORTABLE_ONLY.load(std::sync::atomic::Ordering::Relaxed) {
        return false;
    }
    true
}
