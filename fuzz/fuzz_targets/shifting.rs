//! ISO 2022, HZ, UTF-7 and mixed EBCDIC.
#![no_main]

libfuzzer_sys::fuzz_target!(|data| charwire_fuzz::codec::Family::Shifting.check(data));
