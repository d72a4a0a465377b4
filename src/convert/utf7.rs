//! UTF-7 (RFC 2152).

use super::queue::Sink;
use crate::encoding::Step;
use crate::encoding::unicode::join_surrogates;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static VALUES: [Option<u8>; 256] = {
    let (mut values, mut value) = ([None; 256], 0);
    while value < 64 {
        values[DIGITS[value as usize] as usize] = Some(value);
        value += 1;
    }
    values
};

fn is_digit(byte: u8) -> bool {
    VALUES[usize::from(byte)].is_some()
}

#[derive(Clone, Copy, Default)]
pub struct State {
    in_base64: bool,
    /// The `count` bits that make no whole unit or digit yet.
    bits: u32,
    count: u8,
}

/// The next unit of a base64 run.
enum Next {
    Unit(u32),
    EndOfRun,
    EndOfInput,
}

impl State {
    /// Padding is zeros, so any other bits belong to a character.
    pub fn is_cut(&self) -> bool {
        self.bits != 0
    }

    #[inline]
    pub fn read(&mut self, bytes: &[u8]) -> Step {
        match *bytes {
            [first, ..] if self.in_base64 && is_digit(first) => self.read_base64(bytes),
            [first, ..] if self.in_base64 => match std::mem::take(self).is_cut() {
                true => {
                    self.in_base64 = true;
                    Step::Malformed(0)
                }
                false => Step::Shift((first == b'-').into()),
            },
            [b'+'] => Step::Cut,
            [b'+', b'-', ..] => Step::Char('+', 2),
            [b'+', next, ..] if is_digit(next) => {
                self.in_base64 = true;
                Step::Shift(1)
            }
            [first @ ..0x80, ..] if first != b'+' => Step::Char(first.into(), 1),
            _ => Step::Malformed(1),
        }
    }

    fn read_base64(&mut self, bytes: &[u8]) -> Step {
        let (mut after, mut length) = (*self, 0);
        let step = match after.next_unit(bytes, &mut length) {
            Next::EndOfInput => return Step::Cut,
            Next::EndOfRun => {
                (after.bits, after.count) = (0, 0);
                Step::Malformed(length)
            }
            Next::Unit(high @ 0xD800..0xDC00) => {
                let (mut after_low, mut both) = (after, length);
                let c = match after_low.next_unit(bytes, &mut both) {
                    Next::EndOfInput => return Step::Cut,
                    Next::EndOfRun => None,
                    Next::Unit(low) => join_surrogates(high, low),
                };
                if c.is_some() {
                    (after, length) = (after_low, both);
                }
                Step::of(c, length)
            }
            Next::Unit(unit) => Step::of(char::from_u32(unit), length),
        };
        *self = after;
        step
    }

    fn next_unit(&mut self, bytes: &[u8], at: &mut u8) -> Next {
        while self.count < 16 {
            let Some(&byte) = bytes.get(usize::from(*at)) else { return Next::EndOfInput };
            let Some(value) = VALUES[usize::from(byte)] else { return Next::EndOfRun };
            (self.bits, self.count, *at) = (self.bits << 6 | u32::from(value), self.count + 6, *at + 1);
        }
        Next::Unit(self.take_bits(16))
    }

    fn take_bits(&mut self, count: u8) -> u32 {
        self.count -= count;
        let taken = self.bits >> self.count;
        self.bits &= (1 << self.count) - 1;
        taken
    }

    /// As glibc does, it writes directly only the characters that every mail gateway passes.
    #[inline]
    pub fn write(&mut self, c: char, out: &mut Sink) {
        if c.is_ascii_alphanumeric() || matches!(c, '\''..=')' | ','..='/' | ':' | '?' | ' ' | '\t' | '\r' | '\n') {
            if self.leave_base64(out) && (c == '-' || is_digit(c as u8)) {
                out.push(b"-");
            }
            out.push(&[c as u8]);
        } else if c == '+' && !self.in_base64 {
            out.push(b"+-");
        } else {
            if !std::mem::replace(&mut self.in_base64, true) {
                out.push(b"+");
            }
            for &mut unit in c.encode_utf16(&mut [0; 2]) {
                (self.bits, self.count) = (self.bits << 16 | u32::from(unit), self.count + 16);
                while self.count >= 6 {
                    out.push(&[DIGITS[self.take_bits(6) as usize]]);
                }
            }
        }
    }

    /// Says whether there was a run to leave.
    fn leave_base64(&mut self, out: &mut Sink) -> bool {
        if self.count > 0 {
            out.push(&[DIGITS[(self.bits << (6 - self.count)) as usize]]);
        }
        std::mem::take(self).in_base64
    }

    pub fn close(&mut self, out: &mut Sink) {
        if self.leave_base64(out) {
            out.push(b"-");
        }
    }
}
