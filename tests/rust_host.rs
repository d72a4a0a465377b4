//! A Rust program whose C code calls charwire shares its panic hook with the library, and must keep its messages.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

extern crate charwire;

use std::ffi::{c_char, c_void};
use std::sync::Mutex;
use std::{panic, ptr};

type Callback = extern "C" fn(*mut c_void, i32, u64, u64, *const c_char, usize, *const c_char, usize);

unsafe extern "C" {
    fn charwire_cleaner_new(out: *mut *mut c_void) -> i32;
    fn charwire_cleaner_set_callback(cleaner: *mut c_void, callback: Callback, context: *mut c_void) -> i32;
    fn charwire_cleaner_free(cleaner: *mut c_void);
    fn charwire_text_clean(data: *const c_void, len: usize, cleaner: *mut c_void, out: *mut *mut c_void) -> i32;
    fn charwire_text_free(text: *mut c_void);
}

extern "C" fn on_change(
    _: *mut c_void,
    _: i32,
    _: u64,
    _: u64,
    _: *const c_char,
    _: usize,
    _: *const c_char,
    _: usize,
) {
    panic::catch_unwind(|| panic!("in a callback")).unwrap_err();
}

struct CallsWhenDropped;

impl Drop for CallsWhenDropped {
    fn drop(&mut self) {
        assert_ne!(unsafe { charwire_cleaner_new(ptr::null_mut()) }, 0);
    }
}

#[test]
fn the_hosts_hook_hears_the_hosts_panics() {
    static HEARD: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    panic::set_hook(Box::new(|info| HEARD.lock().unwrap().extend(info.payload().downcast_ref::<&str>())));

    let first_call = || {
        let _guard = CallsWhenDropped;
        panic!("before the first call");
    };
    panic::catch_unwind(first_call).unwrap_err();
    let (mut cleaner, mut text) = (ptr::null_mut(), ptr::null_mut());
    unsafe {
        charwire_cleaner_new(&mut cleaner);
        charwire_cleaner_set_callback(cleaner, on_change, ptr::null_mut());
        charwire_text_clean(c"a\x01".as_ptr().cast(), 2, cleaner, &mut text);
        charwire_text_free(text);
        charwire_cleaner_free(cleaner);
    }
    panic::catch_unwind(|| panic!("afterwards")).unwrap_err();

    drop(panic::take_hook());
    assert_eq!(*HEARD.lock().unwrap(), ["before the first call", "in a callback", "afterwards"]);
}
