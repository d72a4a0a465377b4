//! `charwire_iconv` between any two names: cuts, small buffers and the CPU change nothing, and no other byte is written.
#![no_main]

use charwire::Encoding;
use charwire_fuzz::{Case, portably};
use libc::{E2BIG, EILSEQ, EINVAL};
use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::ptr::null;

unsafe extern "C" {
    fn charwire_iconv_open(to: *const c_char, from: *const c_char) -> *mut c_void;
    fn charwire_iconv(
        handle: *mut c_void,
        src: &mut *const u8,
        src_left: &mut usize,
        dst: &mut *mut u8,
        dst_left: &mut usize,
    ) -> usize;
    fn charwire_iconv_close(handle: *mut c_void) -> c_int;
}

/// Converts, or without input flushes; gives errno or 0, and how much it took.
fn call(handle: *mut c_void, input: Option<&[u8]>, room: usize, output: &mut Vec<u8>) -> (c_int, usize) {
    let (mut buffer, length) = (vec![0xA5; room], input.map_or(0, <[u8]>::len));
    let (mut src_left, mut dst_left) = (length, room);
    let (mut src, mut dst) = (input.map_or(null(), <[u8]>::as_ptr), buffer.as_mut_ptr());
    // SAFETY: the handle is open, and each pointer comes with its length.
    let count = unsafe { charwire_iconv(handle, &mut src, &mut src_left, &mut dst, &mut dst_left) };
    let errno = if count == usize::MAX { io::Error::last_os_error().raw_os_error().unwrap() } else { 0 };
    assert!([0, E2BIG, EILSEQ, EINVAL].contains(&errno));
    let (written, untouched) = buffer.split_at(room - dst_left);
    assert!(untouched.iter().all(|&byte| byte == 0xA5));
    output.extend(written);
    (errno, length - src_left)
}

/// All output up to the first fault that is not ignored, and whether there was one.
fn convert(to: &CString, from: &CString, input: &[u8], chunk: usize, least_room: usize) -> (Vec<u8>, bool) {
    // SAFETY: both names are NUL-terminated.
    let handle = unsafe { charwire_iconv_open(to.as_ptr(), from.as_ptr()) };
    assert!(handle as isize != -1);
    let ignores = to.as_bytes().ends_with(b"IGNORE");
    let (mut output, mut start, mut end, mut room) = (Vec::new(), 0, input.len().min(chunk), least_room);
    let has_stopped = loop {
        let before = output.len();
        let (errno, consumed) = call(handle, Some(&input[start..end]), room, &mut output);
        start += consumed;
        let is_stuck = consumed == 0 && output.len() == before;
        room = if errno == E2BIG && is_stuck { room + 1 } else { least_room };
        assert!(room < least_room + 400);
        match errno {
            E2BIG => {}
            EILSEQ if !ignores => break true,
            _ if end == input.len() => break false,
            _ => end = input.len().min(end.saturating_add(chunk)),
        }
    };
    let before_flush = output.len();
    assert!(call(handle, None, 400, &mut output).0 != E2BIG);
    // A letter and a mark may make a character that the target lacks. If an earlier call took the letter, the fault is
    // at the mark, and the flush writes the letter alone.
    let source = Encoding::for_name(from.to_str().unwrap()).map(Encoding::name);
    if has_stopped && matches!(source, Some("windows-1255" | "windows-1258" | "TCVN")) {
        output.truncate(before_flush);
    }
    // SAFETY: the handle is open and not used again.
    assert_eq!(unsafe { charwire_iconv_close(handle) }, 0);
    (output, has_stopped)
}

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let mut name = || match case.optional_encoding() {
        Some(encoding) => encoding.aliases().nth(case.number() % 4).unwrap_or(encoding.name()),
        None => case.pick(&["UTF-8", "WCHAR_T", "UNICODE", "CP1255", "CP1258", "TCVN", "ISO-2022-CN-EXT"]),
    };
    let (from, to) = (name(), name());
    let suffix = case.pick(&["", "//IGNORE", "//TRANSLIT", "//TRANSLIT//IGNORE"]);
    let (from, to) = (CString::new(from).unwrap(), CString::new(format!("{to}{suffix}")).unwrap());
    let input = case.bytes(12_000);
    let expected = convert(&to, &from, &input, usize::MAX, 40_000);
    assert_eq!(convert(&to, &from, &input, case.size(), case.size()), expected, "{from:?} to {to:?}");
    assert_eq!(portably(|| convert(&to, &from, &input, usize::MAX, 40_000)), expected, "{from:?} to {to:?}");
});
