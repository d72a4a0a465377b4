//! Many lines at once in the stream's usual encoding, at the converter's speed.

use super::mixed::LONG_RUN;
use crate::clean::lines;
use crate::clean::words::{each_mark, utf8_start};
use crate::simd::ByteSet;
use crate::{Converter, Encoding, Result};
use std::ops::ControlFlow;

/// What a line must be like for its encoding to be taken for granted.
#[derive(Clone, Copy)]
pub struct Routine {
    pub encoding: Encoding,
    /// The high bytes that the stream has had and whether it has had UTF-8, unless the caller named the encoding.
    pub guess: Option<(ByteSet, bool)>,
}

#[derive(Default)]
pub struct Bulk {
    buffer: Vec<u8>,
}

impl Bulk {
    /// The first of the pieces that are routine, and their text.
    pub fn read<'a>(&mut self, routine: Routine, mut bytes: &'a [u8]) -> Result<(&'a [u8], &str)> {
        let before = |bytes: &'a [u8], at: usize| &bytes[..lines::line_start(bytes, at)];
        if let Some((values, is_mixed)) = routine.guess {
            bytes = ByteSet(!values.0).find(bytes).map_or(bytes, |at| before(bytes, at));
            bytes = first_utf8(bytes, is_mixed).map_or(bytes, |at| before(bytes, at));
        }
        let room = 3 * bytes.len() + 64;
        self.buffer.try_reserve(room.saturating_sub(self.buffer.len()))?;
        self.buffer.resize(room.max(self.buffer.len()), 0);
        let mut converter = Converter::new(routine.encoding, Encoding::UTF_8);
        let progress = converter.convert(bytes, &mut self.buffer);
        let mut text = utf8_start(&self.buffer[..progress.written]);
        if progress.result.is_err() || converter.finish(&mut [0; 16]).result.is_err() {
            text = &text[..lines::line_start(text.as_bytes(), text.len())];
            bytes = &bytes[..length_of(text, bytes)];
        }
        Ok((bytes, text))
    }
}

/// How many of the bytes the text's whole lines came from.
pub fn length_of(text: &str, bytes: &[u8]) -> usize {
    let ends = |bytes| memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends(bytes).zip(ends(text.as_bytes())).last().map_or(0, |(end, _)| end + 1)
}

/// The first place that may be UTF-8: in a mixed stream any character, and otherwise a whole line or a long run.
fn first_utf8(bytes: &[u8], is_mixed: bool) -> Option<usize> {
    let is_pair = |_, lead: u8, next: u8, _| (lead.wrapping_sub(0xC2) <= 0xF4 - 0xC2) & (next & 0xC0 == 0x80);
    let found = each_mark(bytes, is_pair, |at| {
        let high = bytes[at..].iter().take(LONG_RUN + 3).take_while(|byte| !byte.is_ascii()).count();
        let valid = str::from_utf8(&bytes[at..at + high]).map_or_else(|error| error.valid_up_to(), str::len);
        let line = || &bytes[lines::line_start(bytes, at)..lines::end_of(bytes, at)];
        let is_line = valid == high && bytes[..at].last().is_none_or(u8::is_ascii) && str::from_utf8(line()).is_ok();
        if is_line || valid >= if is_mixed { 1 } else { LONG_RUN } {
            ControlFlow::Break(at)
        } else {
            ControlFlow::Continue(())
        }
    });
    found.break_value()
}
