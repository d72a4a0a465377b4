//! From an encoding's bytes to characters.

use super::{iso2022, utf7};
use crate::Encoding;
use crate::encoding::{Form, Order, Step};
use crate::simd::kernels::{self, Unit};

/// No step needs to see more bytes than this.
pub const LONGEST_STEP: usize = 8;

#[derive(Clone, Copy)]
pub struct Decoder {
    pub form: Form,
    /// Plain UTF-16 or UTF-32, before its first unit.
    order_is_open: bool,
    shifts: iso2022::State,
    base64: utf7::State,
}

impl Decoder {
    pub fn new(encoding: Encoding) -> Self {
        let order_is_open = matches!(encoding, Encoding::UTF_16 | Encoding::UTF_32);
        Self { form: encoding.form(), order_is_open, shifts: Default::default(), base64: Default::default() }
    }

    /// Reads the start of non-empty `bytes`. `Cut` leaves the state as it was. `Malformed(0)` blames the byte before.
    #[inline(always)]
    pub fn read(&mut self, bytes: &[u8]) -> Step {
        match self.form {
            Form::Utf7 => self.base64.read(bytes),
            Form::Iso2022Jp => self.shifts.read_jp(bytes),
            Form::Iso2022Kr => self.shifts.read_kr(bytes),
            Form::Iso2022Cn => self.shifts.read_cn(bytes),
            Form::Hz => self.shifts.read_hz(bytes),
            _ if self.order_is_open => self.read_first(bytes),
            form => form.read(bytes),
        }
    }

    #[cold]
    fn read_first(&mut self, bytes: &[u8]) -> Step {
        match (self.form, bytes) {
            (Form::Utf16(_), [0xFE, 0xFF, ..]) => self.form = Form::Utf16(Order::Big),
            (Form::Utf32(_), [0, 0, 0xFE, 0xFF, ..]) => self.form = Form::Utf32(Order::Big),
            _ => {}
        }
        let step = self.form.read(bytes);
        self.order_is_open = step == Step::Cut;
        step
    }

    /// Whether the last byte read holds the start of another character.
    pub fn is_cut(&self) -> bool {
        self.base64.is_cut()
    }

    /// Decodes in bulk, as a kernel does.
    pub fn read_units(&mut self, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
        match self.form {
            _ if self.order_is_open => (0, 0),
            Form::Utf8 => kernels::utf8_to_units(src, dst),
            Form::Page(page) => kernels::page_to_units(page, src, dst),
            Form::MultiByte(set) => kernels::multi_byte_to_units(set, src, dst),
            Form::Utf16(order) | Form::Ucs2(order) => {
                let (count, _) = kernels::copy_bmp(order, Order::Little, src.as_chunks().0, dst);
                (2 * count, count)
            }
            Form::Utf32(order) => each_step(&mut (), src, dst, |_, bytes| Form::Utf32(order).read(bytes)),
            Form::Utf7 => each_step(&mut self.base64, src, dst, utf7::State::read),
            Form::Iso2022Jp => each_step(&mut self.shifts, src, dst, iso2022::State::read_jp),
            Form::Iso2022Kr => each_step(&mut self.shifts, src, dst, iso2022::State::read_kr),
            Form::Iso2022Cn => each_step(&mut self.shifts, src, dst, iso2022::State::read_cn),
            Form::Hz => each_step(&mut self.shifts, src, dst, iso2022::State::read_hz),
        }
    }
}

fn each_step<State: Copy>(
    state: &mut State,
    src: &[u8],
    dst: &mut [Unit],
    step: impl Fn(&mut State, &[u8]) -> Step,
) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while read < src.len() {
        let mut next = *state;
        let (length, units) = match step(&mut next, &src[read..]) {
            Step::Char(c, length) => (length, kernels::put_units(c, &mut dst[written..])),
            Step::Shift(length) => (length, Some(0)),
            _ => break,
        };
        let Some(units) = units else { break };
        (*state, read, written) = (next, read + usize::from(length), written + units);
    }
    (read, written)
}
