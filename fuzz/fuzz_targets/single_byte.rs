//! The single-byte pages.
#![no_main]

libfuzzer_sys::fuzz_target!(|data| charwire_fuzz::codec::Family::SingleByte.check(data));
