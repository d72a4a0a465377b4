//! Sequences of calls from C, as c-tests/script.h reads them.
#![no_main]

use charwire_fuzz::portably;
use std::{panic, process};

unsafe extern "C" {
    fn digest_of_script(data: *const u8, len: usize) -> u64;
}

fn digest(script: &[u8]) -> u64 {
    // SAFETY: it only reads the slice.
    unsafe { digest_of_script(script.as_ptr(), script.len()) }
}

libfuzzer_sys::fuzz_target!(
    init: {
        // The first call from C silences panics. A getter that panics has no status to show it by.
        digest(&[]);
        panic::set_hook(Box::new(|panic| {
            eprintln!("{panic}");
            process::abort();
        }));
    },
    |script| assert_eq!(digest(script), portably(|| digest(script)))
);
