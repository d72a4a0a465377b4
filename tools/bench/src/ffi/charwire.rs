//! libcharwire.so, called as a C program calls it.

use super::{Converter, Detector, Handle, text};
use anyhow::Result;
use libloading::Library;
use std::ffi::{CStr, c_char};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

macro_rules! api {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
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
    detector_free(Handle);
    converter_new(*const c_char, *const c_char, &mut Handle) -> i32;
    converter_set_on_error(Handle, i32) -> i32;
    converter_reset(Handle);
    converter_convert(Handle, *const u8, usize, *mut u8, usize, &mut usize, &mut usize) -> i32;
    converter_finish(Handle, *mut u8, usize, &mut usize) -> i32;
    converter_free(Handle);
    iconv_open(*const c_char, *const c_char) -> Handle;
    iconv(Handle, *mut *mut c_char, *mut usize, *mut *mut c_char, *mut usize) -> usize;
    iconv_close(Handle) -> i32;
    header_decode(*const u8, usize, *const c_char, Handle, u32, &mut Handle) -> i32;
    form_decode(*const u8, usize, *const c_char, Handle, u32, &mut Handle) -> i32;
    text_decode(*const u8, usize, Handle, i32, &mut Handle) -> i32;
    text_clean(*const u8, usize, Handle, &mut Handle) -> i32;
    text_data(Handle) -> *const u8;
    text_length(Handle) -> usize;
    text_encoding(Handle) -> *const c_char;
    text_language(Handle) -> *const c_char;
    text_confidence(Handle) -> f64;
    text_free(Handle);
}

const ON_ERROR_REPLACE: i32 = 1;

static API: OnceLock<Api> = OnceLock::new();

pub fn api() -> &'static Api {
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

/// What a call made of a whole input, without hints or options. It is empty if the call failed.
pub struct Text(Handle);

impl Text {
    fn from(call: impl FnOnce(&mut Handle) -> i32) -> Self {
        let mut handle = null_mut();
        call(&mut handle);
        Self(handle)
    }

    pub fn decode(bytes: &[u8]) -> Self {
        // SAFETY: the length is the slice's.
        Self::from(|out| unsafe { (api().text_decode)(bytes.as_ptr(), bytes.len(), null_mut(), ON_ERROR_REPLACE, out) })
    }

    pub fn clean(bytes: &[u8]) -> Self {
        // SAFETY: the length is the slice's.
        Self::from(|out| unsafe { (api().text_clean)(bytes.as_ptr(), bytes.len(), null_mut(), out) })
    }

    pub fn header(bytes: &[u8]) -> Self {
        // SAFETY: the length is the slice's.
        Self::from(|out| unsafe { (api().header_decode)(bytes.as_ptr(), bytes.len(), null(), null_mut(), 0, out) })
    }

    pub fn form(bytes: &[u8]) -> Self {
        // SAFETY: the length is the slice's.
        Self::from(|out| unsafe { (api().form_decode)(bytes.as_ptr(), bytes.len(), null(), null_mut(), 0, out) })
    }

    pub fn string(&self) -> String {
        // SAFETY: the handle is live, and the data is never NULL.
        let bytes = unsafe { std::slice::from_raw_parts((api().text_data)(self.0), (api().text_length)(self.0)) };
        str::from_utf8(bytes).expect("UTF-8").into()
    }

    pub fn encoding(&self) -> &'static str {
        // SAFETY: the handle is live, and names are static.
        unsafe { text((api().text_encoding)(self.0)) }
    }

    pub fn language(&self) -> &'static str {
        // SAFETY: the handle is live, and tags are static.
        unsafe { text((api().text_language)(self.0)) }
    }

    pub fn confidence(&self) -> f64 {
        // SAFETY: the handle is live.
        unsafe { (api().text_confidence)(self.0) }
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        // SAFETY: the handle's last use.
        unsafe { (api().text_free)(self.0) }
    }
}

/// `charwire_text_decode` as a detector, with the last confidence.
pub struct Decoding(pub f64);

impl Detector for Decoding {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        let text = Text::decode(bytes);
        self.0 = text.confidence();
        text.encoding()
    }

    fn confidence(&mut self) -> Option<f64> {
        Some(self.0)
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
        // SAFETY: the handle is live.
        assert_eq!(unsafe { (api().converter_set_on_error)(self.handle, ON_ERROR_REPLACE) }, 0);
        self
    }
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
