//! UTF-7, for mail (RFC 2152) and for IMAP (RFC 3501).

use super::queue::Sink;
use crate::encoding::unicode::join_surrogates;
use crate::encoding::{Step, Utf7};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static VALUES: [Option<u8>; 256] = {
    let (mut values, mut value) = ([None; 256], 0);
    while value < 64 {
        values[DIGITS[value as usize] as usize] = Some(value);
        value += 1;
    }
    values
};

#[inline]
fn value_of(dialect: &Utf7, byte: u8) -> Option<u8> {
    match byte {
        b',' if dialect.is_imap => Some(63),
        b'/' if dialect.is_imap => None,
        _ => VALUES[usize::from(byte)],
    }
}

#[inline]
fn digit(dialect: &Utf7, value: u32) -> u8 {
    if value == 63 && dialect.is_imap { b',' } else { DIGITS[value as usize] }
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
    /// Padding is zeros, so any other bits belong to a character. IMAP's runs must be closed.
    pub fn is_cut(&self, dialect: &Utf7) -> bool {
        self.bits != 0 || self.in_base64 && dialect.is_imap
    }

    #[inline]
    pub fn read(&mut self, dialect: &Utf7, bytes: &[u8]) -> Step {
        let is_digit = |byte| value_of(dialect, byte).is_some();
        match *bytes {
            [first, ..] if self.in_base64 && is_digit(first) => self.read_base64(dialect, bytes),
            [first, ..] if self.in_base64 => {
                let is_sound = std::mem::take(self).bits == 0 && (first == b'-' || !dialect.is_imap);
                // After a fault, the dash still ends the run.
                self.in_base64 = !is_sound && first == b'-';
                if is_sound { Step::Shift((first == b'-').into()) } else { Step::Malformed(0) }
            }
            [first, ..] if first != dialect.shift() => {
                Step::of(dialect.reads_directly(first).then_some(first.into()), 1)
            }
            [_] => Step::Cut,
            [shift, b'-', ..] => Step::Char(shift.into(), 2),
            [_, next, ..] if is_digit(next) => {
                self.in_base64 = true;
                Step::Shift(1)
            }
            _ => Step::Malformed(1),
        }
    }

    fn read_base64(&mut self, dialect: &Utf7, bytes: &[u8]) -> Step {
        let (mut after, mut length) = (*self, 0);
        let step = match after.next_unit(dialect, bytes, &mut length) {
            Next::EndOfInput => return Step::Cut,
            Next::EndOfRun => {
                (after.bits, after.count) = (0, 0);
                Step::Malformed(length)
            }
            Next::Unit(high @ 0xD800..0xDC00) => {
                let (mut after_low, mut both) = (after, length);
                let c = match after_low.next_unit(dialect, bytes, &mut both) {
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

    fn next_unit(&mut self, dialect: &Utf7, bytes: &[u8], at: &mut u8) -> Next {
        while self.count < 16 {
            let Some(&byte) = bytes.get(usize::from(*at)) else { return Next::EndOfInput };
            let Some(value) = value_of(dialect, byte) else { return Next::EndOfRun };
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

    #[inline]
    pub fn write(&mut self, dialect: &Utf7, c: char, out: &mut Sink) {
        let is_shift = c == char::from(dialect.shift());
        if dialect.writes_directly(c) || is_shift && (dialect.is_imap || !self.in_base64) {
            let needs_dash = dialect.is_imap || c == '-' || value_of(dialect, c as u8).is_some();
            if self.leave_base64(dialect, out) && needs_dash {
                out.push(b"-");
            }
            out.push_code(([c as u8, b'-', 0, 0], 1 + usize::from(is_shift)));
        } else {
            if !std::mem::replace(&mut self.in_base64, true) {
                out.push(&[dialect.shift()]);
            }
            for &mut unit in c.encode_utf16(&mut [0; 2]) {
                (self.bits, self.count) = (self.bits << 16 | u32::from(unit), self.count + 16);
                while self.count >= 6 {
                    out.push(&[digit(dialect, self.take_bits(6))]);
                }
            }
        }
    }

    /// Says whether there was a run to leave.
    fn leave_base64(&mut self, dialect: &Utf7, out: &mut Sink) -> bool {
        if self.count > 0 {
            out.push(&[digit(dialect, self.bits << (6 - self.count))]);
        }
        std::mem::take(self).in_base64
    }

    pub fn close(&mut self, dialect: &Utf7, out: &mut Sink) {
        if self.leave_base64(dialect, out) {
            out.push(b"-");
        }
    }
}
