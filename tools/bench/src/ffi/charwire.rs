//! libcharwire.so, called as a C program calls it.

use super::{Converter, Detector, Handle, text};
use anyhow::Result;
use libloading::Library;
use std::ffi::{CStr, c_char};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::OnceLock;

macro_rules! api {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        struct Api {
            $($name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        pub fn load(path: &Path) -> Result<()> {
            // SAFETY: the file is charwire, which stays loaded, and the signatures are those of its header.
            let api = unsafe {
                let library = Box::leak(Box::new(Library::new(path)?));
                Api { $($name: *library.get(concat!("charwire_", stringify!($name)).as_bytes())?,)* }
            };
            API.get_or_init(|| api);
            Ok(())
        }
    };
}

api! {
    version() -> *const c_char;
    encoding_for_name(*const c_char) -> *const c_char;
    encoding_for_label(*const c_char) -> *const c_char;
    detector_new(&mut Handle) -> i32;
    detector_reset(Handle);
    detector_feed(Handle, *const u8, usize) -> i32;
    detector_finish(Handle) -> i32;
    detector_encoding(Handle, usize) -> *const c_char;
    detector_language(Handle, usize) -> *const c_char;
    detector_confidence(Handle, usize) -> f64;
    detector_free(Handle);
    converter_new(*const c_char, *const c_char, &mut Handle) -> i32;
    converter_set_on_error(Handle, i32) -> i32;
    converter_reset(Handle);
    converter_convert(Handle, *const u8, usize, *mut u8, usize, &mut usize, &mut usize) -> i32;
    converter_finish(Handle, *mut u8, usize, &mut usize) -> i32;
    converter_free(Handle);
    text_clean(*const u8, usize, Handle, &mut Handle) -> i32;
    text_data(Handle) -> *const u8;
    text_length(Handle) -> usize;
    text_free(Handle);
}

static API: OnceLock<Api> = OnceLock::new();

fn api() -> &'static Api {
    API.get().expect("the library is loaded")
}

pub fn version() -> &'static str {
    // SAFETY: it returns a static string.
    unsafe { text((api().version)()) }
}

/// The canonical name of exactly this encoding.
pub fn for_name(name: &CStr) -> Option<&'static CStr> {
    // SAFETY: it takes a C string, and returns a static one or NULL.
    unsafe { (api().encoding_for_name)(name.as_ptr()).as_ref().map(|name| CStr::from_ptr(name)) }
}

/// The canonical name of the encoding that a browser takes the label for.
pub fn for_label(label: &CStr) -> Option<&'static CStr> {
    // SAFETY: it takes a C string, and returns a static one or NULL.
    unsafe { (api().encoding_for_label)(label.as_ptr()).as_ref().map(|name| CStr::from_ptr(name)) }
}

/// With the default options.
pub fn clean(input: &str) -> String {
    let (api, mut text) = (api(), null_mut());
    // SAFETY: the length is the slice's, and the result is copied before it is freed.
    unsafe {
        assert_eq!((api.text_clean)(input.as_ptr(), input.len(), null_mut(), &mut text), 0);
        let output = std::slice::from_raw_parts((api.text_data)(text), (api.text_length)(text)).to_vec();
        (api.text_free)(text);
        String::from_utf8(output).expect("UTF-8")
    }
}

pub struct Detection(Handle);

impl Detection {
    pub fn open() -> Self {
        let mut handle = null_mut();
        // SAFETY: it only writes the handle.
        assert_eq!(unsafe { (api().detector_new)(&mut handle) }, 0);
        Self(handle)
    }

    pub fn language(&mut self) -> &'static str {
        // SAFETY: the handle is live, and tags are static.
        unsafe { text((api().detector_language)(self.0, 0)) }
    }
}

impl Detector for Detection {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        let api = api();
        // SAFETY: the handle is live, the length is the slice's, and names are static.
        unsafe {
            (api.detector_reset)(self.0);
            assert_eq!((api.detector_feed)(self.0, bytes.as_ptr(), bytes.len()), 0);
            assert_eq!((api.detector_finish)(self.0), 0);
            text((api.detector_encoding)(self.0, 0))
        }
    }

    fn confidence(&mut self) -> Option<f64> {
        // SAFETY: the handle is live.
        Some(unsafe { (api().detector_confidence)(self.0, 0) })
    }
}

impl Drop for Detection {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { (api().detector_free)(self.0) }
    }
}

pub struct Conversion {
    handle: Handle,
    is_used: bool,
}

impl Conversion {
    pub fn open(from: &CStr, to: &CStr) -> Self {
        let mut handle = null_mut();
        // SAFETY: the names are C strings.
        let status = unsafe { (api().converter_new)(from.as_ptr(), to.as_ptr(), &mut handle) };
        assert_eq!(status, 0, "{from:?} to {to:?}");
        Self { handle, is_used: false }
    }

    pub fn replacing(self) -> Self {
        const ON_ERROR_REPLACE: i32 = 1;
        // SAFETY: the handle is live.
        assert_eq!(unsafe { (api().converter_set_on_error)(self.handle, ON_ERROR_REPLACE) }, 0);
        self
    }
}

pub fn converter(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    Some(Box::new(Conversion::open(from, to)))
}

impl Converter for Conversion {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize> {
        let (api, mut body, mut tail) = (api(), 0, 0);
        // SAFETY: the handle is live, and the lengths are the slices'.
        let done = unsafe {
            if std::mem::replace(&mut self.is_used, true) {
                (api.converter_reset)(self.handle);
            }
            (api.converter_convert)(
                self.handle,
                src.as_ptr(),
                src.len(),
                dst.as_mut_ptr(),
                dst.len(),
                &mut 0,
                &mut body,
            ) == 0
                && (api.converter_finish)(self.handle, dst[body..].as_mut_ptr(), dst.len() - body, &mut tail) == 0
        };
        done.then_some(body + tail)
    }
}

impl Drop for Conversion {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { (api().converter_free)(self.handle) }
    }
}
