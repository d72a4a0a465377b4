//! No input makes the library panic, so these provoke one behind the boundary and watch it through the C API.

use super::{Handle, guard};
use crate::ffi::cleaner::*;
use crate::ffi::converter::*;
use crate::ffi::detector::*;
use crate::ffi::status::{CHARWIRE_ERROR_INTERNAL, CHARWIRE_OK, charwire_status};
use std::process::Command;
use std::{env, ptr};

/// `work` is a call that a sound handle answers with success.
unsafe fn check_poison<T: Handle>(
    new: impl FnOnce(*mut *mut T) -> charwire_status,
    work: impl Fn(*mut T) -> charwire_status,
    reset: unsafe extern "C" fn(*mut T),
    free: unsafe extern "C" fn(*mut T),
) {
    let mut handle = ptr::null_mut();
    assert_eq!(new(&mut handle), CHARWIRE_OK);
    assert_eq!(work(handle), CHARWIRE_OK);
    unsafe {
        assert_eq!(Handle::call(handle, |_| panic!("our bug")), CHARWIRE_ERROR_INTERNAL);
        assert_eq!([work(handle), work(handle)], [CHARWIRE_ERROR_INTERNAL; 2]);
        assert_eq!(Handle::get(handle, |_| ()), None);
        reset(handle);
        assert_eq!(work(handle), CHARWIRE_OK);
        assert_eq!(Handle::get::<()>(handle, |_| panic!("our bug")), None);
        assert_eq!(work(handle), CHARWIRE_ERROR_INTERNAL);
        free(handle);
    }
}

#[test]
fn a_panic_is_a_status_and_poisons_the_handle_until_reset() {
    assert_eq!(guard(|| panic!("our bug")), CHARWIRE_ERROR_INTERNAL);
    let (src, mut room) = (c"caf\xE9".as_ptr().cast(), [0u8; 16]);
    let dst = room.as_mut_ptr().cast();
    unsafe {
        check_poison(
            |out| charwire_detector_new(out),
            |detector| charwire_detector_feed(detector, src, 4),
            charwire_detector_reset,
            charwire_detector_free,
        );
        check_poison(
            |out| charwire_converter_new(c"latin1".as_ptr(), c"UTF-8".as_ptr(), out),
            |converter| charwire_converter_convert(converter, src, 4, dst, 16, &mut 0, &mut 0),
            charwire_converter_reset,
            charwire_converter_free,
        );
        check_poison(
            |out| charwire_cleaner_new(out),
            |cleaner| charwire_cleaner_clean(cleaner, src, 4, dst, 16, &mut 0, &mut 0),
            charwire_cleaner_reset,
            charwire_cleaner_free,
        );
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "an emulated program cannot start another")]
fn a_panic_prints_nothing() {
    let arguments = ["--nocapture", "a_panic_is_a_status"];
    let child = Command::new(env::current_exe().unwrap()).args(arguments).output().unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"));
    assert_eq!(String::from_utf8_lossy(&child.stderr), "");
}
