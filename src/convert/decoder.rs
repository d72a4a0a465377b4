//! From an encoding's bytes to characters.

use super::{composing, ebcdic, iso2022, marc8, runs, utf7};
use crate::Encoding;
use crate::encoding::iso2022::{HZ, Iso2022};
use crate::encoding::{Codec, Form, MultiByte, Order, Step};
use crate::simd::kernels::{self, Unit};

#[derive(Clone, Copy)]
pub struct Decoder {
    pub form: Form,
    /// A BOM may give the byte order, and the first unit is still to come.
    order_is_open: bool,
    shifts: iso2022::State,
    base64: utf7::State,
    ebcdic: ebcdic::State,
    composing: composing::State,
    marc8: marc8::Reader,
}

impl Decoder {
    pub fn new(encoding: Encoding) -> Self {
        Self::of(encoding.codec())
    }

    pub(super) fn of(Codec { form, heeds_bom, .. }: Codec) -> Self {
        let (shifts, base64, ebcdic, composing, marc8) = Default::default();
        Self { form, order_is_open: heeds_bom, shifts, base64, ebcdic, composing, marc8 }
    }

    /// Reads the start of non-empty `bytes`. `Cut` leaves the state as it was. `Malformed(0)` blames the byte before.
    #[inline(always)]
    pub fn read(&mut self, bytes: &[u8]) -> Step {
        match self.form {
            Form::Utf7(dialect) => self.base64.read(dialect, bytes),
            Form::Iso2022Jp(encoding) => self.shifts.read_jp(encoding, bytes),
            Form::Iso2022Kr(encoding) => self.shifts.read_kr(encoding, bytes),
            Form::Iso2022Cn(encoding) => self.shifts.read_cn(encoding, bytes),
            Form::Hz => self.shifts.read_hz(bytes),
            Form::Mixed(mixed) => self.ebcdic.read(mixed, bytes),
            Form::Composing(composing) => self.composing.read(composing, bytes[0]),
            Form::Marc8(encoding) => self.marc8.read(encoding, bytes),
            _ if self.order_is_open => self.read_first(bytes),
            form => form.read(bytes),
        }
    }

    #[cold]
    fn read_first(&mut self, bytes: &[u8]) -> Step {
        let in_order = |order| match self.form {
            Form::Utf16(_) => Form::Utf16(order),
            Form::Ucs2(_) => Form::Ucs2(order),
            Form::Utf32(_) => Form::Utf32(order),
            form => form,
        };
        let reads_bom = |form: &Form| matches!(form.read(bytes), Step::Char('\u{FEFF}', _));
        self.form = [Order::Little, Order::Big].map(in_order).into_iter().find(reads_bom).unwrap_or(self.form);
        let step = self.form.read(bytes);
        self.order_is_open = step == Step::Cut;
        step
    }

    /// Whether the last byte read holds the start of another character.
    pub fn is_cut(&self) -> bool {
        matches!(self.form, Form::Utf7(dialect) if self.base64.is_cut(dialect))
    }

    /// Gives up the letter that waits for a mark.
    pub(super) fn take_held(&mut self) -> Option<char> {
        self.composing.held.take()
    }

    /// Whether `read_units` never looks at much more than it takes, however much room it has.
    pub(super) fn wastes_nothing(&self) -> bool {
        match self.form {
            Form::MultiByte(set) => set.patches().next().is_none(),
            Form::Cesu8 { .. } => false,
            _ => true,
        }
    }

    /// Decodes in bulk, as a kernel does.
    pub fn read_units(&mut self, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
        let shifts = &mut self.shifts;
        match self.form {
            _ if self.order_is_open => (0, 0),
            Form::Utf8 => kernels::utf8_to_units(src, dst),
            Form::Cesu8 { .. } => {
                let short = src.iter().take(3 * dst.len()).take_while(|&&byte| byte < 0xF0).count();
                kernels::utf8_to_units(&src[..short], dst)
            }
            Form::Page(page) => kernels::page_to_units(page, src, dst),
            Form::MultiByte(set) => read_multi_byte(set, src, dst),
            Form::Utf16(order) | Form::Ucs2(order) => {
                let (count, _) = kernels::copy_bmp(order, Order::Little, src.as_chunks().0, dst);
                (2 * count, count)
            }
            Form::Utf32(order) => each_step(&mut (), src, dst, |_, bytes| Form::Utf32(order).read(bytes)),
            Form::Prefixed(mixed) => each_step(&mut (), src, dst, |_, bytes| mixed.read_prefixed(bytes)),
            Form::Mixed(mixed) => each_step(&mut self.ebcdic, src, dst, |state, bytes| state.read(mixed, bytes)),
            Form::Composing(composing) => self.composing.read_units(composing, src, dst),
            Form::Marc8(encoding) => each_step(&mut self.marc8, src, dst, |state, bytes| state.read(encoding, bytes)),
            Form::Utf7(dialect) => each_step(&mut self.base64, src, dst, |state, bytes| state.read(dialect, bytes)),
            Form::Iso2022Jp(encoding) => {
                each_run(encoding, shifts, src, dst, |state, bytes| state.read_jp(encoding, bytes))
            }
            Form::Iso2022Kr(encoding) => {
                each_run(encoding, shifts, src, dst, |state, bytes| state.read_kr(encoding, bytes))
            }
            Form::Iso2022Cn(encoding) => {
                each_run(encoding, shifts, src, dst, |state, bytes| state.read_cn(encoding, bytes))
            }
            Form::Hz => each_run(&HZ, shifts, src, dst, iso2022::State::read_hz),
        }
    }
}

/// Runs the kernel, which knows no patch, and keeps what it read up to the first character that one amends.
fn read_multi_byte(set: &MultiByte, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let (read, written) = kernels::multi_byte_to_units(set, src, dst);
    let sound = set.patches().fold(written, |sound, patch| patch.misread.count_outside(&dst[..sound]));
    if sound == written { (read, written) } else { kernels::multi_byte_to_units(set, src, &mut dst[..sound]) }
}

/// Decodes a character at a time.
fn each_step<State: Copy>(
    state: &mut State,
    src: &[u8],
    dst: &mut [Unit],
    step: impl Fn(&mut State, &[u8]) -> Step,
) -> (usize, usize) {
    runs_and_steps(state, src, dst, |_, _, _| (0, 0), step)
}

fn each_run(
    encoding: &Iso2022,
    state: &mut iso2022::State,
    src: &[u8],
    dst: &mut [Unit],
    step: impl Fn(&mut iso2022::State, &[u8]) -> Step,
) -> (usize, usize) {
    runs_and_steps(state, src, dst, |state, src, dst| runs::read(encoding, state.current, src, dst), step)
}

/// Takes what `run` takes, then a step, and so on. A shift is taken only with the character after it.
#[inline(never)]
fn runs_and_steps<State: Copy>(
    state: &mut State,
    src: &[u8],
    dst: &mut [Unit],
    run: impl Fn(&State, &[u8], &mut [Unit]) -> (usize, usize),
    step: impl Fn(&mut State, &[u8]) -> Step,
) -> (usize, usize) {
    let (mut read, mut written, mut next, mut at) = (0, 0, *state, 0);
    loop {
        if let (length @ 1.., units) = run(&next, &src[at..], &mut dst[written..]) {
            at += length;
            (*state, read, written) = (next, at, written + units);
        }
        match if at < src.len() { step(&mut next, &src[at..]) } else { Step::Cut } {
            Step::Shift(length) => at += usize::from(length),
            Step::Char(c, length) => {
                let Some(units) = kernels::put_units(c, &mut dst[written..]) else { break };
                at += usize::from(length);
                (*state, read, written) = (next, at, written + units);
            }
            _ => break,
        }
    }
    (read, written)
}
