use crate::ffi::{Converter, Detector, Handle, text};
use std::ffi::{CStr, c_char};
use std::ptr::null_mut;

/// ICU's symbols end in its version.
macro_rules! versioned {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {$(
            #[link_name = concat!(stringify!($name), "_", env!("ICU_MAJOR"))]
            fn $name($(_: $parameter),*) $(-> $result)?;
        )*}
    };
}

/// Above 0 is an error.
type Status = i32;

versioned! {
    ucsdet_open(&mut Status) -> Handle;
    ucsdet_enableInputFilter(Handle, i8) -> i8;
    ucsdet_setText(Handle, *const u8, i32, &mut Status);
    ucsdet_detect(Handle, &mut Status) -> Handle;
    ucsdet_getName(Handle, &mut Status) -> *const c_char;
    ucsdet_getConfidence(Handle, &mut Status) -> i32;
    ucsdet_close(Handle);
    ucnv_open(*const c_char, &mut Status) -> Handle;
    ucnv_convertEx(
        Handle, Handle, &mut *mut u8, *const u8, &mut *const u8, *const u8,
        *mut u16, *mut *mut u16, *mut *mut u16, *const u16, i8, i8, &mut Status
    );
    ucnv_close(Handle);
}

struct Detection {
    handle: Handle,
    confidence: i32,
}

pub fn detector() -> Box<dyn Detector> {
    let mut status = 0;
    // SAFETY: the handle is used only if it opened.
    unsafe {
        let handle = ucsdet_open(&mut status);
        assert!(status <= 0);
        // It then skips markup.
        ucsdet_enableInputFilter(handle, 1);
        Box::new(Detection { handle, confidence: 0 })
    }
}

impl Detector for Detection {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        // SAFETY: the handle is live, the bytes outlast these calls, the match is not NULL, and names are static.
        unsafe {
            ucsdet_setText(self.handle, bytes.as_ptr(), bytes.len().try_into().expect("under 2 GiB"), &mut 0);
            let best = ucsdet_detect(self.handle, &mut 0);
            if best.is_null() {
                self.confidence = 0;
                return "";
            }
            self.confidence = ucsdet_getConfidence(best, &mut 0);
            text(ucsdet_getName(best, &mut 0))
        }
    }

    fn confidence(&mut self) -> Option<f64> {
        Some(f64::from(self.confidence) / 100.)
    }
}

impl Drop for Detection {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { ucsdet_close(self.handle) }
    }
}

struct Conversion([Handle; 2]);

pub fn converter(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    let mut status = 0;
    // SAFETY: the names are C strings.
    let handles = [from, to].map(|name| unsafe { ucnv_open(name.as_ptr(), &mut status) });
    assert!(status <= 0, "{from:?} to {to:?}");
    Some(Box::new(Conversion(handles)))
}

impl Converter for Conversion {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize> {
        let ([from, to], mut status) = (self.0, 0);
        let (mut input, mut output) = (src.as_ptr_range(), dst.as_mut_ptr_range());
        let (pivot, reset, flush) = (null_mut::<u16>(), 1, 1);
        // SAFETY: the handles are live and the ranges are the slices'. With `flush`, ICU brings its own pivot.
        unsafe {
            ucnv_convertEx(
                to,
                from,
                &mut output.start,
                output.end,
                &mut input.start,
                input.end,
                pivot,
                null_mut(),
                null_mut(),
                pivot,
                reset,
                flush,
                &mut status,
            );
        }
        (status <= 0).then(|| output.start.addr() - dst.as_ptr().addr())
    }
}

impl Drop for Conversion {
    fn drop(&mut self) {
        for handle in self.0 {
            // SAFETY: the handle's last use.
            unsafe { ucnv_close(handle) }
        }
    }
}
