//! A converter's handle is all the memory that it ever takes.
#![allow(unsafe_code)]

use charwire::Encoding;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::{CString, c_char, c_void};
use std::ptr::null_mut;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

type Handle = *mut c_void;

unsafe extern "C" {
    fn charwire_converter_new(from: *const c_char, to: *const c_char, out: &mut Handle) -> i32;
    fn charwire_converter_set_on_error(handle: Handle, policy: i32) -> i32;
    fn charwire_converter_convert(
        handle: Handle,
        src: *const u8,
        src_len: usize,
        dst: *mut u8,
        dst_cap: usize,
        consumed: &mut usize,
        written: &mut usize,
    ) -> i32;
    fn charwire_converter_finish(handle: Handle, dst: *mut u8, dst_cap: usize, written: &mut usize) -> i32;
    fn charwire_converter_reset(handle: Handle);
    fn charwire_converter_free(handle: Handle);
}

#[test]
fn an_open_handle_allocates_nothing() {
    let input = ["déjà слово 漢字 😀".repeat(500).into_bytes(), (0..=255).collect()].concat();
    let mut output = vec![0; 32 * input.len()];
    for name in Encoding::all().map(|encoding| CString::new(encoding.name()).unwrap()) {
        for (from, to) in [(&*name, c"UTF-8"), (c"UTF-8", &*name)] {
            let (mut handle, mut consumed, mut written) = (null_mut(), 0, 0);
            let before_opening = ALLOCATIONS.get();
            // SAFETY: each call is as the header describes it.
            unsafe {
                assert_eq!(charwire_converter_new(from.as_ptr(), to.as_ptr(), &mut handle), 0);
                let once_open = ALLOCATIONS.get();
                assert!(once_open > before_opening);
                for policy in 0..4 {
                    let (src, dst) = (input.as_ptr(), output.as_mut_ptr());
                    assert_eq!(charwire_converter_set_on_error(handle, policy), 0);
                    let status = charwire_converter_convert(
                        handle,
                        src,
                        input.len(),
                        dst,
                        output.len(),
                        &mut consumed,
                        &mut written,
                    );
                    assert!(status == 0 || policy == 0);
                    assert_eq!(charwire_converter_finish(handle, dst, output.len(), &mut written), 0);
                    charwire_converter_reset(handle);
                }
                assert_eq!(ALLOCATIONS.get(), once_open, "{from:?} to {to:?}");
                charwire_converter_free(handle);
            }
        }
    }
}
