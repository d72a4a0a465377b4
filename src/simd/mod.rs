//! Byte scans and conversion kernels, each beside its portable twin; chosen at run time.

pub mod kernels;
