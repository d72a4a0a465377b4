//! Mixed EBCDIC: single bytes, and double codes between SO and SI.

use super::queue::Sink;
use crate::encoding::{Mixed, Step};

const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

#[derive(Clone, Copy, Default)]
pub struct State {
    is_double: bool,
}

impl State {
    #[inline]
    pub fn read(&mut self, mixed: &Mixed, bytes: &[u8]) -> Step {
        match *bytes {
            [shift @ (SO | SI), ..] => {
                self.is_double = shift == SO;
                Step::Shift(1)
            }
            [_, SI, ..] if self.is_double && mixed.heeds_stray_shift => Step::Malformed(1),
            _ if self.is_double => mixed.doubles.read(bytes),
            _ => Step::of(mixed.page.read(bytes[0]), 1),
        }
    }

    #[inline]
    pub fn write(&mut self, mixed: &Mixed, c: char, out: &mut Sink) -> Option<()> {
        let code @ (_, length) = mixed.write(c)?;
        self.shift(length == 2, out);
        out.push_code(code);
        Some(())
    }

    fn shift(&mut self, is_double: bool, out: &mut Sink) {
        if std::mem::replace(&mut self.is_double, is_double) != is_double {
            out.push_shift(&[if is_double { SO } else { SI }]);
        }
    }

    pub fn close(&mut self, out: &mut Sink) {
        self.shift(false, out);
    }
}
