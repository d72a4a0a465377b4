//! What glibc's iconv does, found by trying.

use crate::lists::{Mapping, Pair, plane};
use std::ffi::CString;
use std::ptr::null_mut;
use std::{fs, io};

/// One of glibc's charsets.
pub struct Glibc {
    reader: libc::iconv_t,
    /// Reads with `//IGNORE`.
    skipper: libc::iconv_t,
    writer: libc::iconv_t,
}

struct Outcome {
    errno: Option<i32>,
    output: Vec<u8>,
    /// How much of the output came before the flush.
    unflushed: usize,
}

fn open(from: &str, to: &str) -> libc::iconv_t {
    let [c_from, c_to] = [from, to].map(|name| CString::new(name).expect("no NUL"));
    // SAFETY: both names are NUL-terminated.
    let handle = unsafe { libc::iconv_open(c_to.as_ptr(), c_from.as_ptr()) };
    assert!(handle as isize != -1, "iconv lacks {from} to {to}");
    handle
}

fn convert(handle: libc::iconv_t, input: &[u8]) -> Outcome {
    let mut output = [0u8; 32];
    let (mut src, mut src_left) = (input.as_ptr().cast_mut().cast(), input.len());
    let (mut dst, mut dst_left) = (output.as_mut_ptr().cast(), output.len());
    // SAFETY: the handle is open, and each pointer comes with its length.
    let result = unsafe { libc::iconv(handle, &mut src, &mut src_left, &mut dst, &mut dst_left) };
    let errno = io::Error::last_os_error().raw_os_error().filter(|_| result == usize::MAX);
    let unflushed = output.len() - dst_left;
    // SAFETY: as above. This call flushes and resets.
    unsafe { libc::iconv(handle, null_mut(), null_mut(), &mut dst, &mut dst_left) };
    Outcome { errno, output: output[..output.len() - dst_left].into(), unflushed }
}

/// The name and its aliases.
pub fn names(name: &str) -> Vec<String> {
    let folder = format!("/usr/lib/{}-linux-gnu/gconv", std::env::consts::ARCH);
    let read = |file| fs::read_to_string(format!("{folder}/{file}")).expect("glibc's list of modules").to_uppercase();
    let lines = read("gconv-modules") + &read("gconv-modules.d/gconv-modules-extra.conf");
    let alias = |line: &str| match Vec::from_iter(line.split_whitespace().map(|word| word.trim_end_matches('/')))[..] {
        ["ALIAS", alias, of] if of == name => Some(alias.to_string()),
        _ => None,
    };
    [name.to_string()].into_iter().chain(lines.lines().filter_map(alias)).collect()
}

impl Glibc {
    pub fn open(name: &str) -> Self {
        Self { reader: open(name, "UTF-8"), skipper: open(name, "UTF-8//IGNORE"), writer: open("UTF-8", name) }
    }

    fn text(&self, code: &[u8]) -> Option<Vec<char>> {
        let outcome = convert(self.reader, code);
        outcome.errno.is_none().then(|| str::from_utf8(&outcome.output).expect("UTF-8").chars().collect())
    }

    pub fn read(&self, code: &[u8]) -> Option<char> {
        self.text(code).filter(|text| text.len() == 1).map(|text| text[0])
    }

    pub fn pair(&self, code: &[u8]) -> Option<Pair> {
        let [letter, mark] = self.text(code).filter(|_| self.is_cut(&code[..1]))?.try_into().ok()?;
        Some((code.try_into().ok()?, letter, mark))
    }

    /// Whether the code's character comes out only with the flush, since a mark might have followed.
    pub fn holds(&self, code: &[u8]) -> bool {
        self.read(code).is_some() && convert(self.reader, code).unflushed == 0
    }

    fn is_cut(&self, code: &[u8]) -> bool {
        convert(self.reader, code).errno == Some(libc::EINVAL)
    }

    /// Each character up to `last` that it writes, with its bytes.
    pub fn writes(&self, last: char) -> impl Iterator<Item = (char, Vec<u8>)> {
        let write = |c: char| (c, convert(self.writer, c.encode_utf8(&mut [0; 4]).as_bytes()));
        ('\0'..=last).map(write).filter(|(_, outcome)| outcome.errno.is_none()).map(|(c, outcome)| (c, outcome.output))
    }

    /// The first and last byte that `//IGNORE` drops with the lead, of those that it would not drop alone.
    fn taken_trails(&self, lead: u8) -> [u8; 2] {
        let is_dropped = |bytes: &[u8]| {
            let outcome = convert(self.skipper, bytes);
            outcome.output.is_empty() && outcome.errno != Some(libc::EINVAL)
        };
        let taken = Vec::from_iter((0..=255).filter(|&trail| is_dropped(&[lead, trail]) && !is_dropped(&[trail])));
        [*taken.first().unwrap_or(&0xFF), *taken.last().unwrap_or(&0xFE)]
    }

    /// The mapping of a stateless charset. It tries the long codes that it writes or that `like` reads.
    pub fn mapping(&self, like: &Mapping) -> Mapping {
        let leads = Vec::from_iter((0..=255).filter(|&byte| self.is_cut(&[byte])));
        let pairs = || leads.iter().flat_map(|&lead| (0..=255).map(move |trail| vec![lead, trail]));
        let mut mapping = Mapping { writes: self.writes('\u{2FFFF}').collect(), ..Mapping::default() };
        let long = like.reads.keys().chain(mapping.writes.values()).cloned();
        let after_8f = plane(vec![0x8F]);
        let codes = (0..=255).map(|byte| vec![byte]).chain(pairs()).chain(after_8f).chain(long);
        mapping.reads = codes.filter_map(|code| self.read(&code).map(|c| (code, c))).collect();
        mapping.pairs = pairs().filter_map(|code| self.pair(&code)).collect();
        mapping.leads = leads.iter().map(|&lead| (lead, self.taken_trails(lead))).collect();
        mapping
    }

    /// The codes that an EBCDIC charset has between SO and SI.
    pub fn shifted_mapping(&self) -> Mapping {
        let codes = (0x4040..=u16::MAX).map(u16::to_be_bytes);
        let reads = codes.filter_map(|[lead, trail]| Some((vec![lead, trail], self.read(&[0x0E, lead, trail])?)));
        let writes = self.writes('\u{FFFF}').filter_map(|(c, bytes)| Some((c, bytes.get(1..3)?.to_vec())));
        let leads = (0..=255).map(|lead| (lead, [0, 0xFF])).collect();
        Mapping { reads: reads.collect(), writes: writes.collect(), leads, ..Mapping::default() }
    }
}
