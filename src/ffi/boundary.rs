//! Where C's pointers become Rust's references, and Rust's panics become statuses.

use super::status::{CHARWIRE_ERROR_INTERNAL, CHARWIRE_ERROR_INVALID_ARGUMENT, charwire_status, status_of};
use crate::{Error, ErrorKind, Progress, Result};
use std::alloc::{Layout, alloc};
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{ptr, slice, thread};

thread_local! {
    /// Whether a panic on this thread would be ours. It has no destructor, which would outlive `dlclose`.
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

/// Keeps our panics from the panic hook, and passes all others on: a Rust host shares the hook with us.
///
/// The default hook writes to standard error, which kills a host whose standard error is a closed pipe.
fn silence_our_panics() {
    type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;
    // A static, since a closure that held the hook would allocate.
    static EARLIER: OnceLock<Hook> = OnceLock::new();
    // Not a `Once`, which a child forked in the middle of it would wait on for ever.
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    // A thread that is unwinding may not touch the hook.
    if IS_DONE.load(Relaxed) || thread::panicking() || IS_DONE.swap(true, Relaxed) {
        return;
    }
    EARLIER.get_or_init(panic::take_hook);
    panic::set_hook(Box::new(|info| {
        if let Some(earlier) = EARLIER.get().filter(|_| !IS_INSIDE.get()) {
            earlier(info);
        }
    }));
}

fn on_side<T>(is_inside: bool, call: impl FnOnce() -> T) -> T {
    let before = IS_INSIDE.replace(is_inside);
    let result = call();
    IS_INSIDE.set(before);
    result
}

/// Runs `call`; `None` if it panicked.
pub fn catch<T>(call: impl FnOnce() -> T) -> Option<T> {
    silence_our_panics();
    on_side(true, || panic::catch_unwind(AssertUnwindSafe(call)).ok())
}

/// Runs the host's callback, whose panics are its own to report.
pub fn call_back(call: impl FnOnce()) {
    on_side(false, call);
}

/// Runs the body of a function that returns a status.
pub fn guard(call: impl FnOnce() -> Result<()>) -> charwire_status {
    catch(call).map_or(CHARWIRE_ERROR_INTERNAL, |result| status_of(&result))
}

/// What a C handle holds: a value that a panic puts out of use until it is reset.
pub struct Guarded<T> {
    value: T,
    poisoned: bool,
}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self { value, poisoned: false }
    }

    fn enter<R>(&mut self, call: impl FnOnce(&mut T) -> R) -> Option<R> {
        if self.poisoned {
            return None;
        }
        let result = catch(|| call(&mut self.value));
        self.poisoned = result.is_none();
        result
    }
}

/// A type that C holds by pointer and that has state to protect.
pub trait Handle: Sized {
    type Value;

    fn guarded(&mut self) -> &mut Guarded<Self::Value>;

    /// The body of a method that returns a status.
    ///
    /// # Safety
    /// Here and below, `handle` is NULL or live, and no other thread uses it.
    unsafe fn call(handle: *mut Self, call: impl FnOnce(&mut Self::Value) -> Result<()>) -> charwire_status {
        let Some(handle) = (unsafe { handle.as_mut() }) else { return CHARWIRE_ERROR_INVALID_ARGUMENT };
        handle.guarded().enter(call).map_or(CHARWIRE_ERROR_INTERNAL, |result| status_of(&result))
    }

    /// The body of a streaming call, whose counts are set whatever happens.
    ///
    /// # Safety
    /// The buffers are as for `buffers`, and the counts as for `output`.
    unsafe fn stream(
        handle: *mut Self,
        (src, src_len): (*const c_void, usize),
        (dst, dst_cap): (*mut c_void, usize),
        (consumed, written): (*mut usize, *mut usize),
        mut step: impl FnMut(&mut Self::Value, &[u8], &mut [u8]) -> Progress,
    ) -> charwire_status {
        // Through the raw pointers, since a caller may pass one variable for both.
        let outputs = unsafe { output(consumed, 0).map(drop).and(output(written, 0).map(drop)) };
        let call = |value: &mut Self::Value| {
            outputs?;
            let (src, dst) = unsafe { buffers(src, src_len, dst, dst_cap) }?;
            let (read, wrote, error) = in_windows(src, dst, |src, dst| step(value, src, dst));
            unsafe { (*consumed, *written) = (read, wrote) };
            error.map_or(Ok(()), |kind| Err(kind.into()))
        };
        unsafe { Self::call(handle, call) }
    }

    /// The body of a getter; `None` if the handle is NULL or poisoned.
    unsafe fn get<R>(handle: *mut Self, get: impl FnOnce(&mut Self::Value) -> R) -> Option<R> {
        unsafe { handle.as_mut() }?.guarded().enter(get)
    }

    /// The body of `_reset`, which also lifts the poison.
    unsafe fn reset(handle: *mut Self, reset: impl FnOnce(&mut Self::Value)) {
        if let Some(handle) = unsafe { handle.as_mut() } {
            handle.guarded().poisoned = false;
            handle.guarded().enter(reset);
        }
    }
}

/// `Box::new` that reports a failed allocation and does not abort.
pub fn try_box<T>(value: T) -> Result<Box<T>> {
    try_box_with(|| value)
}

/// The same with the memory taken first, so that the value is built where it is to stay. `make` must not panic.
#[inline(always)]
pub fn try_box_with<T>(make: impl FnOnce() -> T) -> Result<Box<T>> {
    const { assert!(size_of::<T>() > 0) };
    // SAFETY: the layout has a size, and the box owns the memory only once it holds a `T`.
    unsafe {
        let place = alloc(Layout::new::<T>()).cast::<T>();
        if place.is_null() {
            return Err(ErrorKind::OutOfMemory.into());
        }
        place.write(make());
        Ok(Box::from_raw(place))
    }
}

/// The body of a `_new` function: `*out` is the handle, or NULL on failure.
///
/// # Safety
/// `out` is NULL or writable.
pub unsafe fn create<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T>) -> charwire_status {
    guard(|| {
        let out = unsafe { output(out, ptr::null_mut()) }?;
        *out = Box::into_raw(try_box(make()?)?);
        Ok(())
    })
}

/// The body of a `_free` function.
///
/// # Safety
/// `handle` is NULL, or came from `create` and is not used again.
pub unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        catch(|| drop(unsafe { Box::from_raw(handle) }));
    }
}

/// A required output argument, set to `initial` so that it is defined whatever happens next.
///
/// # Safety
/// `out` is NULL or writable.
pub unsafe fn output<'a, T>(out: *mut T, initial: T) -> Result<&'a mut T> {
    if out.is_null() {
        return Err(ErrorKind::InvalidArgument.into());
    }
    unsafe {
        out.write(initial);
        Ok(&mut *out)
    }
}

fn check_extent(data: *const c_void, len: usize) -> Result<()> {
    // A length past `isize::MAX` is a negative number that was cast, such as the -1 of a failed read.
    if data.is_null() || isize::try_from(len).is_err() { Err(ErrorKind::InvalidArgument.into()) } else { Ok(()) }
}

/// Input given as a pointer and a length.
///
/// # Safety
/// `data` is NULL or points to `len` readable bytes.
pub unsafe fn bytes<'a>(data: *const c_void, len: usize) -> Result<&'a [u8]> {
    if len == 0 {
        return Ok(&[]);
    }
    check_extent(data, len)?;
    Ok(unsafe { slice::from_raw_parts(data.cast(), len) })
}

/// Input that must be UTF-8; the error has the place where it is not.
///
/// # Safety
/// As for `bytes`.
pub unsafe fn utf8<'a>(text: *const c_char, len: usize) -> Result<&'a str> {
    simdutf8::compat::from_utf8(unsafe { bytes(text.cast(), len) }?).map_err(|error| {
        let (offset, length) = (error.valid_up_to(), error.error_len().unwrap_or(len - error.valid_up_to()));
        Error::at(ErrorKind::Malformed, offset as u64, length as u64).because(c"the text is not UTF-8")
    })
}

/// What a constant stands for.
pub fn constant<T, const N: usize>(given: i32, known: [(i32, T); N]) -> Result<T> {
    let found = known.into_iter().find(|(number, _)| *number == given);
    found.map(|(_, meaning)| meaning).ok_or(ErrorKind::InvalidArgument.into())
}

/// The input and the output of a streaming call, which must not overlap.
///
/// # Safety
/// `src` is as for `bytes`; `dst` is NULL or points to `dst_cap` writable bytes.
unsafe fn buffers<'a>(
    src: *const c_void,
    src_len: usize,
    dst: *mut c_void,
    dst_cap: usize,
) -> Result<(&'a [u8], &'a mut [MaybeUninit<u8>])> {
    let input = unsafe { bytes(src, src_len) }?;
    if dst_cap == 0 {
        return Ok((input, &mut []));
    }
    check_extent(dst, dst_cap)?;
    if src_len > 0 && src.addr() < dst.addr().saturating_add(dst_cap) && dst.addr() < src.addr() + src_len {
        return Err(ErrorKind::InvalidArgument.into());
    }
    Ok((input, unsafe { slice::from_raw_parts_mut(dst.cast(), dst_cap) }))
}

/// A start of a buffer that may be uninitialised, as bytes: at least `wanted` of them, if it has so many.
fn initialised(buffer: &mut [MaybeUninit<u8>], wanted: usize) -> &mut [u8] {
    let start = buffer.as_mut_ptr().cast::<u8>();
    let is_free = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
    let length = if is_free { buffer.len() } else { buffer.len().min(wanted) };
    // SAFETY: the compiler must take it that the assembly, which is empty, has filled the buffer. Nothing rests on what
    // with, since no step reads a byte of output before it has written it. Zeroing would cost a tenth of the speed.
    unsafe {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        std::arch::asm!("/* {} */", in(reg) start, options(nostack, preserves_flags));
        if !is_free {
            start.write_bytes(0, length);
        }
        slice::from_raw_parts_mut(start, length)
    }
}

/// Runs a streaming `step` on a buffer that may be uninitialised, a window at a time: where that must be zeroed, the
/// cost follows the output and not the room. Gives the bytes read and written, and what stopped it.
fn in_windows(
    src: &[u8],
    dst: &mut [MaybeUninit<u8>],
    mut step: impl FnMut(&[u8], &mut [u8]) -> Progress,
) -> (usize, usize, Option<ErrorKind>) {
    const SMALLEST: usize = 128;
    const LARGEST: usize = 16 << 10;
    let (mut consumed, mut written) = (0, 0);
    loop {
        let likely = (src.len() - consumed).saturating_mul(4).max(written).clamp(SMALLEST, LARGEST);
        let window = initialised(&mut dst[written..], likely);
        let end = written + window.len();
        let progress = step(&src[consumed..], window);
        (consumed, written) = (consumed + progress.consumed, written + progress.written);
        let error = progress.result.as_ref().err().map(Error::kind);
        if end == dst.len() || error != Some(ErrorKind::OutputFull) {
            return (consumed, written, error);
        }
    }
}

/// A required NUL-terminated argument, such as a name.
///
/// # Safety
/// `text` is NULL or NUL-terminated.
pub unsafe fn c_str<'a>(text: *const c_char) -> Result<&'a str> {
    unsafe { optional_c_str(text) }?.ok_or(ErrorKind::InvalidArgument.into())
}

/// A NUL-terminated argument that may be NULL.
///
/// # Safety
/// As for `c_str`.
pub unsafe fn optional_c_str<'a>(text: *const c_char) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    unsafe { CStr::from_ptr(text) }.to_str().map(Some).map_err(|_| ErrorKind::InvalidArgument.into())
}

/// A static string for C, or NULL.
pub fn static_str(text: Option<&'static CStr>) -> *const c_char {
    text.map_or(ptr::null(), CStr::as_ptr)
}

#[cfg(test)]
mod tests;
