//! UTF-8, UTF-16, UTF-32 and UCS.
#![no_main]

libfuzzer_sys::fuzz_target!(|data| charwire_fuzz::codec::Family::Unicode.check(data));
