use super::{Converter, text};
use std::ffi::CStr;
use std::ptr::null_mut;

struct Iconv(libc::iconv_t);

pub fn version() -> &'static str {
    // SAFETY: it returns a static string.
    unsafe { text(libc::gnu_get_libc_version()) }
}

pub fn converter(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    // SAFETY: the names are C strings.
    let handle = unsafe { libc::iconv_open(to.as_ptr(), from.as_ptr()) };
    assert_ne!(handle as isize, -1, "{from:?} to {to:?}");
    Some(Box::new(Iconv(handle)))
}

impl Converter for Iconv {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize> {
        let (mut from, mut to, mut room) = (src.as_ptr().cast_mut().cast(), dst.as_mut_ptr().cast(), dst.len());
        // SAFETY: the handle is live, the lengths are the slices', and the source is only read.
        let (inexact, unflushed) = unsafe {
            let inexact = libc::iconv(self.0, &mut from, &mut src.len(), &mut to, &mut room);
            (inexact, libc::iconv(self.0, null_mut(), null_mut(), &mut to, &mut room))
        };
        (inexact | unflushed == 0).then_some(dst.len() - room)
    }
}

impl Drop for Iconv {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { libc::iconv_close(self.0) };
    }
}
