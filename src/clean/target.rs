//! Which characters the encoding of the output has.

use crate::{Converter, Encoding};
use std::cell::Cell;

pub struct Target {
    encoding: Encoding,
    /// Recent answers, each a character's number and then a bit.
    known: [Cell<u32>; 256],
}

impl Target {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, known: [const { Cell::new(u32::MAX) }; 256] }
    }

    #[inline]
    pub fn has(&self, char: char) -> bool {
        let (code, known) = (u32::from(char), &self.known[char as usize % self.known.len()]);
        if known.get() >> 1 != code {
            known.set(code << 1 | u32::from(self.encoding == Encoding::UTF_8 || self.has_all(&[char])));
        }
        known.get() & 1 == 1
    }

    /// Whether the characters can be written one after another.
    pub fn has_all(&self, chars: &[char]) -> bool {
        let (mut converter, mut room) = (Converter::new(Encoding::UTF_8, self.encoding), [0; 32]);
        converter.set_keep_bom(true);
        chars.iter().all(|char| converter.convert(char.encode_utf8(&mut [0; 4]).as_bytes(), &mut room).result.is_ok())
            && converter.finish(&mut room).result.is_ok()
    }
}
