//! An open iconv, glibc's or charwire's.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::ptr::null_mut;

type Convert = unsafe extern "C" fn(*mut c_void, *mut *mut c_char, *mut usize, *mut *mut c_char, *mut usize) -> usize;
type Open = unsafe extern "C" fn(*const c_char, *const c_char) -> *mut c_void;
type Close = unsafe extern "C" fn(*mut c_void) -> c_int;

unsafe extern "C" {
    fn charwire_iconv_open(to: *const c_char, from: *const c_char) -> *mut c_void;
    fn charwire_iconv(
        handle: *mut c_void,
        src: *mut *mut c_char,
        src_left: *mut usize,
        dst: *mut *mut c_char,
        dst_left: *mut usize,
    ) -> usize;
    fn charwire_iconv_close(handle: *mut c_void) -> c_int;
}

pub struct Descriptor {
    handle: *mut c_void,
    convert: Convert,
    close: Close,
}

/// All that a caller sees of one call.
#[derive(Debug, PartialEq)]
pub struct Call {
    /// The count, or errno.
    pub result: Result<usize, c_int>,
    pub consumed: usize,
    pub output: Vec<u8>,
}

impl Descriptor {
    pub fn of_glibc(from: &str, to: &str) -> Option<Self> {
        Self::open(from, to, libc::iconv_open, libc::iconv, libc::iconv_close)
    }

    pub fn of_charwire(from: &str, to: &str) -> Option<Self> {
        Self::open(from, to, charwire_iconv_open, charwire_iconv, charwire_iconv_close)
    }

    fn open(from: &str, to: &str, open: Open, convert: Convert, close: Close) -> Option<Self> {
        let [from, to] = [from, to].map(|name| CString::new(name).unwrap());
        // SAFETY: both names are NUL-terminated.
        let handle = unsafe { open(to.as_ptr(), from.as_ptr()) };
        (handle as isize != -1).then(|| Self { handle, convert, close })
    }

    /// Converts, or without input flushes. It fails if a byte past the reported output has changed.
    pub fn call(&self, input: Option<&[u8]>, room: usize) -> Call {
        let mut output = vec![0xA5u8; room + 8];
        let length = input.map_or(0, <[u8]>::len);
        let (mut src, mut src_left) = (input.map_or(null_mut(), |input| input.as_ptr().cast_mut().cast()), length);
        let (mut dst, mut dst_left) = (output.as_mut_ptr().cast(), room);
        let (src_start, dst_start) = (src, dst);
        // SAFETY: the handle is open, and each pointer comes with its length.
        let count = unsafe { (self.convert)(self.handle, &mut src, &mut src_left, &mut dst, &mut dst_left) };
        let result =
            if count == usize::MAX { Err(io::Error::last_os_error().raw_os_error().unwrap()) } else { Ok(count) };
        let (consumed, written) = (length - src_left, room - dst_left);
        assert_eq!((src.addr() - src_start.addr(), dst.addr() - dst_start.addr()), (consumed, written));
        let is_ours = std::ptr::fn_addr_eq(self.convert, charwire_iconv as Convert);
        assert!(!is_ours || output[written..].iter().all(|&byte| byte == 0xA5));
        output.truncate(written);
        Call { result, consumed, output }
    }

    /// One call with room enough, and the output of the flush after it.
    pub fn whole(&self, input: &[u8]) -> Call {
        let mut call = self.call(Some(input), 8 * input.len() + 16);
        call.output.extend(self.call(None, 16).output);
        call
    }

    /// The output, if there is no error.
    pub fn convert(&self, input: &[u8]) -> Option<Vec<u8>> {
        let call = self.whole(input);
        call.result.ok().map(|_| call.output)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // SAFETY: the handle is open and not used again.
        assert_eq!(unsafe { (self.close)(self.handle) }, 0);
    }
}
