//! Another Rust static library, with its own copy of the standard library and of the panic machinery.

#[unsafe(no_mangle)]
pub extern "C" fn other_catches_its_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err()
}
