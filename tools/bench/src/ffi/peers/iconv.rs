//! glibc's iconv, and charwire's functions of the same form.

use crate::ffi::charwire::api;
use crate::ffi::{Converter, Handle, text};
use std::ffi::{CStr, c_char};
use std::ptr::null_mut;

type Open = unsafe extern "C" fn(*const c_char, *const c_char) -> Handle;
type Convert = unsafe extern "C" fn(Handle, *mut *mut c_char, *mut usize, *mut *mut c_char, *mut usize) -> usize;
type Close = unsafe extern "C" fn(Handle) -> i32;

struct Iconv(Handle, Convert, Close);

pub fn version() -> &'static str {
    // SAFETY: it returns a static string.
    unsafe { text(libc::gnu_get_libc_version()) }
}

pub fn glibc(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    converter(from, to, (libc::iconv_open, libc::iconv, libc::iconv_close))
}

pub fn charwire(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    converter(from, to, (api().iconv_open, api().iconv, api().iconv_close))
}

fn converter(from: &CStr, to: &CStr, (open, convert, close): (Open, Convert, Close)) -> Option<Box<dyn Converter>> {
    // SAFETY: the names are C strings.
    let handle = unsafe { open(to.as_ptr(), from.as_ptr()) };
    assert_ne!(handle as isize, -1, "{from:?} to {to:?}");
    Some(Box::new(Iconv(handle, convert, close)))
}

impl Converter for Iconv {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize> {
        let (mut from, mut to, mut room) = (src.as_ptr().cast_mut().cast(), dst.as_mut_ptr().cast(), dst.len());
        // SAFETY: the handle is live, the lengths are the slices', and the source is only read.
        let (inexact, unflushed) = unsafe {
            let inexact = self.1(self.0, &mut from, &mut src.len(), &mut to, &mut room);
            (inexact, self.1(self.0, null_mut(), null_mut(), &mut to, &mut room))
        };
        (inexact | unflushed == 0).then_some(dst.len() - room)
    }
}

impl Drop for Iconv {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { self.2(self.0) };
    }
}
