//! Reading a page so that a letter and its marks become one character. The letter waits for the byte after it.

use crate::encoding::{Composing, Step};
use crate::simd::kernels::{self, Unit};

#[derive(Clone, Copy, Default)]
pub struct State {
    pub held: Option<char>,
}

impl State {
    pub fn read(&mut self, composing: &Composing, byte: u8) -> Step {
        let Some(c) = composing.page.read(byte) else { return Step::Malformed(1) };
        let (c, waits) = match self.held.take().map(|letter| (letter, composing.join(letter, byte))) {
            None => (c, composing.waits(byte)),
            Some((_, Some(joined))) => joined,
            Some((letter, None)) => return Step::Char(letter, self.hold(composing, byte).into()),
        };
        self.held = waits.then_some(c);
        if waits { Step::Shift(1) } else { Step::Char(c, 1) }
    }

    /// Takes the byte if it is a letter that waits, and says whether it is.
    fn hold(&mut self, composing: &Composing, byte: u8) -> bool {
        self.held = composing.page.read(byte).filter(|_| composing.waits(byte));
        self.held.is_some()
    }

    /// Decodes in bulk the letters that no mark follows.
    pub fn read_units(&mut self, composing: &Composing, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
        let plain = src.iter().take(dst.len() + 1).take_while(|&&byte| composing.is_plain(byte)).count();
        let (Some(sure), Some(first)) = (plain.checked_sub(1), dst.first_mut()) else { return (0, 0) };
        let start = self.held.take().map(|letter| *first = (letter as u16).to_le_bytes()).map_or(0, |()| 1);
        let (read, written) = kernels::page_to_units(composing.page, &src[..sure], &mut dst[start..]);
        // As in `read`, the byte that lets a letter out is taken with it if it waits in turn.
        let ends_in_letter = read.checked_sub(1).map_or(start == 1, |last| composing.waits(src[last]));
        (read + usize::from(ends_in_letter && self.hold(composing, src[read])), start + written)
    }
}
