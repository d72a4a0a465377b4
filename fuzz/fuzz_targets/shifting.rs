//! ISO 2022, HZ and UTF-7.
#![no_main]

libfuzzer_sys::fuzz_target!(|data| charwire_fuzz::codec::Family::Shifting.check(data));
