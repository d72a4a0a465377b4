//! The converters that the tables are read from.

use std::ffi::CString;
use std::io::Write;
use std::process::{Command, Stdio};
use std::ptr::null_mut;
use std::thread;

fn only_char(text: &str) -> Option<char> {
    text.parse().ok()
}

pub fn web_read(encoding: &'static encoding_rs::Encoding, code: &[u8]) -> Option<char> {
    only_char(&encoding.decode_without_bom_handling_and_without_replacement(code)?)
}

pub fn web_write(encoding: &'static encoding_rs::Encoding, c: char) -> Option<Vec<u8>> {
    let text = c.to_string();
    let (code, _, unmappable) = encoding.encode(&text);
    (!unmappable).then(|| code.into_owned())
}

/// One of glibc's decoders.
pub struct Glibc(libc::iconv_t);

impl Glibc {
    pub fn open(name: &str) -> Self {
        let c_name = CString::new(name).expect("no NUL");
        // SAFETY: both names are NUL-terminated.
        let handle = unsafe { libc::iconv_open(c"UTF-8".as_ptr(), c_name.as_ptr()) };
        assert!(handle as isize != -1, "iconv lacks {name}");
        Self(handle)
    }

    pub fn read(&self, code: &[u8]) -> Option<char> {
        let mut text = [0u8; 16];
        let (mut src, mut src_left) = (code.as_ptr().cast_mut().cast(), code.len());
        let (mut dst, mut dst_left) = (text.as_mut_ptr().cast(), text.len());
        // SAFETY: the handle is open, and each pointer comes with its length. The second call flushes and resets.
        let result = unsafe {
            let result = libc::iconv(self.0, &mut src, &mut src_left, &mut dst, &mut dst_left);
            libc::iconv(self.0, null_mut(), null_mut(), &mut dst, &mut dst_left);
            result
        };
        only_char(str::from_utf8(&text[..text.len() - dst_left]).ok().filter(|_| result == 0)?)
    }
}

fn uconv(arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut child = (Command::new("uconv").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
        .expect("uconv, from the package icu-devtools");
    let mut stdin = child.stdin.take().expect("piped");
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).expect("uconv reads its input"));
        child.wait_with_output().expect("uconv ends")
    });
    assert!(output.status.success(), "uconv {arguments:?}");
    output.stdout
}

/// What ICU reads each code as. `separator` is the encoding's line feed.
pub fn icu_read(name: &str, separator: u8, codes: &[Vec<u8>]) -> Vec<Option<char>> {
    let others: Vec<&[u8]> = codes.iter().map(Vec::as_slice).filter(|code| *code != [separator]).collect();
    // An escape is several characters, so it cannot pass for a mapping.
    let text = uconv(&["-f", name, "-t", "UTF-8", "--from-callback", "escape-c"], &others.join(&separator));
    let text = String::from_utf8(text).expect("UTF-8");
    assert_eq!(text.split('\n').count(), others.len());
    let mut lines = text.split('\n');
    codes.iter().map(|code| if *code == [separator] { Some('\n') } else { only_char(lines.next()?) }).collect()
}

/// What ICU writes for each character, in an encoding that extends ASCII; nothing where it has no mapping.
pub fn icu_write(name: &str, chars: &[char]) -> Vec<Vec<u8>> {
    let text: String = chars.iter().flat_map(|&c| [c, '\n']).collect();
    let codes = uconv(&["-f", "UTF-8", "-t", name, "--to-callback", "skip"], text.as_bytes());
    codes.split(|&byte| byte == b'\n').take(chars.len()).map(<[u8]>::to_vec).collect()
}
