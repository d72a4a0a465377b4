//! iconv(3).

use super::boundary::{Guarded, Handle, bytes, catch, destroy, try_box};
use crate::convert::Buffers;
use crate::convert::iconv::{Failure, Iconv, Request};
use crate::encoding::Meaning;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::{ptr, slice};

/// A conversion with the contract of POSIX's iconv(3). charwire/iconv.h gives these functions the standard names.
///
/// They are apart from the rules above: they set errno, the target comes first, and a name means what it does to glibc,
/// so SHIFT_JIS is not CP932 and the holes of CP1252 are errors. A name that only charwire knows opens too. Since 1.1.
pub type charwire_iconv_t = *mut c_void;

const NO_HANDLE: charwire_iconv_t = ptr::without_provenance_mut(usize::MAX);
const FAILED: usize = usize::MAX;

struct Descriptor(Guarded<Iconv>);

impl Handle for Descriptor {
    type Value = Iconv;

    fn guarded(&mut self) -> &mut Guarded<Iconv> {
        &mut self.0
    }
}

/// Sets errno, and gives back what the function then returns.
fn fail<T>(errno: c_int, result: T) -> T {
    unsafe extern "C" {
        #[cfg_attr(windows, link_name = "_errno")]
        #[cfg_attr(any(target_os = "linux", target_os = "dragonfly"), link_name = "__errno_location")]
        #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__error")]
        #[cfg_attr(any(target_os = "android", target_os = "netbsd", target_os = "openbsd"), link_name = "__errno")]
        #[cfg_attr(any(target_os = "solaris", target_os = "illumos"), link_name = "___errno")]
        fn errno_location() -> *mut c_int;
    }
    unsafe { *errno_location() = errno };
    result
}

#[cfg(not(windows))]
fn meaning_in_locale() -> Option<Meaning> {
    let name = unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) };
    Meaning::of(if name.is_empty() { b"US-ASCII" } else { name.to_bytes() })
}

#[cfg(windows)]
fn meaning_in_locale() -> Option<Meaning> {
    use std::io::Write;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetACP() -> u32;
    }
    // Spaces in a name do not count.
    let mut name = [b' '; 12];
    write!(&mut name[..], "CP{}", GetACP()).ok()?;
    Meaning::of(&name)
}

unsafe fn request<'a>(text: *const c_char) -> Option<(Meaning, Request<'a>)> {
    let request = Request::parse((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_bytes());
    let meaning = if request.is_for_locale() { meaning_in_locale() } else { request.meaning() };
    Some((meaning?, request))
}

/// The caller's pointers and counts, which move as the conversion does.
struct Cursors {
    src: *mut c_char,
    src_left: usize,
    dst: *mut c_char,
    dst_left: usize,
}

impl Buffers for Cursors {
    fn input(&self) -> &[u8] {
        if self.src_left == 0 { &[] } else { unsafe { slice::from_raw_parts(self.src.cast(), self.src_left) } }
    }

    fn room(&self) -> usize {
        self.dst_left
    }

    fn advance(&mut self, read: usize, output: &[u8]) {
        assert!(read <= self.src_left && output.len() <= self.dst_left);
        unsafe { ptr::copy_nonoverlapping(output.as_ptr(), self.dst.cast(), output.len()) };
        (self.src, self.src_left) = (self.src.wrapping_add(read), self.src_left - read);
        (self.dst, self.dst_left) = (self.dst.wrapping_add(output.len()), self.dst_left - output.len());
    }
}

/// Opens a conversion, or gives (charwire_iconv_t)-1 with EINVAL for an unknown name or with ENOMEM. "" is the locale's
/// encoding (on Windows, the ANSI code page) and "WCHAR_T" that of wchar_t. "//TRANSLIT" after the target's name spells
/// what it lacks, the same in every locale, and "//IGNORE" leaves that and bad input out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_iconv_open(to: *const c_char, from: *const c_char) -> charwire_iconv_t {
    let open = || {
        let ((target, request), (source, _)) = unsafe { request(to).zip(request(from)) }.ok_or(libc::EINVAL)?;
        try_box(Descriptor(Guarded::new(Iconv::new(source, target, &request)))).map_err(|_| libc::ENOMEM)
    };
    match catch(open).unwrap_or(Err(libc::EINVAL)) {
        Ok(descriptor) => Box::into_raw(descriptor).cast(),
        Err(errno) => fail(errno, NO_HANDLE),
    }
}

/// Converts, and moves both pointers and counts past the whole characters that it did; it writes no other byte. It
/// returns how many characters were spelled otherwise, or (size_t)-1 with errno: E2BIG if the next does not fit, EILSEQ
/// at bad input or a character that the target lacks, and EINVAL at a cut character, which the caller keeps. Under
/// "//IGNORE", EILSEQ comes after all input was taken, if any was left out.
///
/// With no input (`src` or `*src` NULL) it writes what returns the target to its first state, and resets. With no
/// output either it only resets. A missing count or output is EFAULT, and a handle of NULL or -1 EBADF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_iconv(
    handle: charwire_iconv_t,
    src: *mut *mut c_char,
    src_left: *mut usize,
    dst: *mut *mut c_char,
    dst_left: *mut usize,
) -> usize {
    if handle.is_null() || handle == NO_HANDLE {
        return fail(libc::EBADF, FAILED);
    }
    let start = |place: *mut *mut c_char| unsafe { place.as_ref() }.map_or(ptr::null_mut(), |start| *start);
    let mut cursors = Cursors { src: start(src), src_left: 0, dst: start(dst), dst_left: 0 };
    let (has_input, has_output) = (!cursors.src.is_null(), !cursors.dst.is_null());
    if !has_input && !has_output {
        unsafe { Descriptor::reset(handle.cast(), Iconv::reset) };
        return 0;
    }
    let is_sound = |count: &usize| unsafe { bytes(cursors.src.cast(), *count) }.is_ok();
    let input_length = if has_input { unsafe { src_left.as_ref() }.copied().filter(is_sound) } else { Some(0) };
    let room = unsafe { dst_left.as_ref() }.copied().filter(|&room| !dst.is_null() && (has_output || room == 0));
    let Some(counts) = input_length.zip(room) else { return fail(libc::EFAULT, FAILED) };
    (cursors.src_left, cursors.dst_left) = counts;

    let convert = |iconv: &mut Iconv| if has_input { iconv.convert(&mut cursors) } else { iconv.flush(&mut cursors) };
    let result = unsafe { Descriptor::get(handle.cast(), convert) };
    unsafe { (*dst, *dst_left) = (cursors.dst, cursors.dst_left) };
    if has_input {
        unsafe { (*src, *src_left) = (cursors.src, cursors.src_left) };
    }
    match result {
        Some(Ok(spelled)) => spelled,
        Some(Err(Failure::OutputFull)) => fail(libc::E2BIG, FAILED),
        Some(Err(Failure::Illegal)) => fail(libc::EILSEQ, FAILED),
        Some(Err(Failure::Incomplete)) => fail(libc::EINVAL, FAILED),
        None => fail(libc::EBADF, FAILED),
    }
}

/// Frees a conversion and gives 0, or -1 with EBADF for a handle of NULL or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_iconv_close(handle: charwire_iconv_t) -> c_int {
    if handle.is_null() || handle == NO_HANDLE {
        return fail(libc::EBADF, -1);
    }
    unsafe { destroy(handle.cast::<Descriptor>()) };
    0
}
