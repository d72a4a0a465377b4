//! Cuts a stream into parts that end with a line, in which ASCII can be looked for whatever the encoding.

use super::stream::{convert_all, encode};
use charwire::Encoding;
use memchr::{memchr_iter, memrchr2};
use std::borrow::Cow;
use std::io;

/// In code units: how much is gathered for a part, how much of that is left for the next, and the longest line that is
/// never cut.
const GATHERED: usize = 256 << 10;
const KEPT: usize = 4 << 10;
const LONGEST_LINE: usize = 4 << 20;

pub struct Parts {
    units: Units,
    pending: Vec<u8>,
    /// How long `pending` must be for the next try at a cut.
    wanted: usize,
    lines: u64,
    has_begun: bool,
}

pub struct Part<'a> {
    pub bytes: &'a [u8],
    /// One byte for each code unit: ASCII as itself, and anything else with its high bit set.
    pub text: &'a [u8],
    /// The bytes in a code unit.
    pub width: usize,
    pub is_first: bool,
    pub is_last: bool,
    lines_before: u64,
}

impl<'a> Part<'a> {
    /// The same part, with `text` of the same length in place of its own.
    pub fn with_text(&self, text: &'a [u8]) -> Self {
        Self { text, ..*self }
    }

    /// The number of the line that holds `text[at]`, from 1.
    pub fn line(&self, at: usize) -> u64 {
        1 + self.lines_before + count_lines(self.text, at)
    }
}

fn count_lines(text: &[u8], end: usize) -> u64 {
    let lone_returns = memchr_iter(b'\r', &text[..end]).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', &text[..end]).count() + lone_returns.count()) as u64
}

/// How an encoding writes ASCII.
enum Units {
    AsItIs,
    /// As UTF-16 and UTF-32 do: the bytes in a unit, and which of them is the lowest.
    Wide(usize, usize),
    /// As EBCDIC does: what each byte is.
    Moved(Vec<u8>),
}

impl Units {
    fn of(encoding: Encoding) -> Self {
        let read = |byte: u8| match convert_all(&[byte], encoding, Encoding::UTF_8)[..] {
            [ascii] => ascii,
            [0xC2, 0x85] => b'\n',
            _ => 0x80,
        };
        match encode("a", encoding)[..] {
            [.., b'a'] if read(b'a') == b'a' => Self::AsItIs,
            [_] => Self::Moved((0..=u8::MAX).map(read).collect()),
            ref unit => Self::Wide(unit.len(), if unit[0] == 0 { unit.len() - 1 } else { 0 }),
        }
    }

    fn width(&self) -> usize {
        if let Self::Wide(width, _) = *self { width } else { 1 }
    }

    fn narrow<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        match self {
            Self::AsItIs => bytes.into(),
            Self::Moved(table) => bytes.iter().map(|&byte| table[usize::from(byte)]).collect(),
            &Self::Wide(width, low) => {
                let narrow = |unit: &[u8]| match unit.iter().map(|&byte| u32::from(byte)).sum::<u32>() {
                    sum if sum == u32::from(unit[low]) => unit[low],
                    // A byte order mark passes for a blank, so that a document may start after it.
                    0x1FD if unit[low] == 0xFF => b' ',
                    _ => 0x80,
                };
                bytes.chunks_exact(width).map(narrow).collect()
            }
        }
    }
}

impl Parts {
    pub fn new(encoding: Encoding) -> Self {
        let units = Units::of(encoding);
        Self { wanted: GATHERED * units.width(), units, pending: Vec::new(), lines: 0, has_begun: false }
    }

    pub fn push(&mut self, bytes: &[u8], take: impl FnOnce(&Part) -> io::Result<()>) -> io::Result<()> {
        self.pending.extend(bytes);
        if self.pending.len() < self.wanted {
            return Ok(());
        }
        self.cut(Some(KEPT), take)?;
        self.wanted = self.pending.len() + GATHERED * self.units.width();
        Ok(())
    }

    /// Hands over the whole lines that wait, unless they may be the start of a tag that goes on.
    pub fn flush(&mut self, take: impl FnOnce(&Part) -> io::Result<()>) -> io::Result<()> {
        let is_in_head = !self.has_begun && self.pending.iter().take(KEPT).any(|&byte| byte == b'<');
        if is_in_head { Ok(()) } else { self.cut(Some(0), take) }
    }

    pub fn finish(&mut self, take: impl FnOnce(&Part) -> io::Result<()>) -> io::Result<()> {
        self.cut(None, take)
    }

    /// `kept` is `None` at the end of the stream.
    fn cut(&mut self, kept: Option<usize>, take: impl FnOnce(&Part) -> io::Result<()>) -> io::Result<()> {
        let (text, width) = (self.units.narrow(&self.pending), self.units.width());
        let most = text.len().saturating_sub(kept.unwrap_or(0));
        let end = match memrchr2(b'\n', b'\r', &text[..most]) {
            _ if kept.is_none() => most,
            Some(at) => at + if text[at..].starts_with(b"\r\n") { 2 } else { 1 },
            None if most > LONGEST_LINE => most,
            None => return Ok(()),
        };
        let bytes = if kept.is_none() { &self.pending } else { &self.pending[..end * width] };
        let (is_first, is_last, length) = (!self.has_begun, kept.is_none(), bytes.len());
        take(&Part { bytes, text: &text[..end], width, is_first, is_last, lines_before: self.lines })?;
        (self.lines, self.has_begun) = (self.lines + count_lines(&text, end), true);
        self.pending.drain(..length);
        Ok(())
    }
}
