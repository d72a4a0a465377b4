use crate::ffi::{Detector, Handle, text};
use std::ffi::{c_char, c_int};

unsafe extern "C" {
    safe fn uchardet_new() -> Handle;
    fn uchardet_reset(handle: Handle);
    fn uchardet_handle_data(handle: Handle, data: *const u8, length: usize) -> c_int;
    fn uchardet_data_end(handle: Handle);
    fn uchardet_get_charset(handle: Handle) -> *const c_char;
    fn uchardet_delete(handle: Handle);
}

struct Uchardet(Handle);

pub fn detector() -> Box<dyn Detector> {
    Box::new(Uchardet(uchardet_new()))
}

impl Detector for Uchardet {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        // SAFETY: the handle is live, the length is the slice's, and the name lasts until the next reset.
        unsafe {
            uchardet_reset(self.0);
            assert_eq!(uchardet_handle_data(self.0, bytes.as_ptr(), bytes.len()), 0);
            uchardet_data_end(self.0);
            text(uchardet_get_charset(self.0))
        }
    }
}

impl Drop for Uchardet {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { uchardet_delete(self.0) }
    }
}
