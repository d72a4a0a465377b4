//! The stateless CJK encodings.
#![no_main]

libfuzzer_sys::fuzz_target!(|data| charwire_fuzz::codec::Family::MultiByte.check(data));
