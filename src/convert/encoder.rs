//! From characters to an encoding's bytes.

use super::queue::{CAPACITY, Queue, Sink};
use super::{ebcdic, iso2022, runs, utf7};
use crate::encoding::iso2022::{HZ, Iso2022};
use crate::encoding::unicode::{write_surrogate, write_utf8};
use crate::encoding::{CodeList, Composing, Form, MultiByte, Order, Pair, Step};
use crate::simd::kernels::{self, Unit};

#[derive(Clone, Copy)]
pub struct Encoder {
    pub form: Form,
    pairs: Option<&'static CodeList>,
    /// A letter that would share its code with a mark after it.
    held: Option<char>,
    shifts: iso2022::State,
    base64: utf7::State,
    ebcdic: ebcdic::State,
}

impl Encoder {
    #[inline(always)]
    pub fn new(form: Form) -> Self {
        let (shifts, base64, ebcdic) = Default::default();
        Self { form, pairs: form.pair_list(), held: None, shifts, base64, ebcdic }
    }

    pub fn has(form: Form, c: char) -> bool {
        Self::new(form).write_alone(c, &mut Queue::default().sink()).is_some()
    }

    /// Writes a character; `None` if the encoding lacks it.
    #[inline(always)]
    pub fn write(&mut self, c: char, out: &mut Sink) -> Option<()> {
        match self.pairs {
            Some(list) => self.write_pairing(list, c, out),
            None => self.write_alone(c, out),
        }
    }

    #[inline(always)]
    fn write_alone(&mut self, c: char, out: &mut Sink) -> Option<()> {
        match self.form {
            Form::Cesu8 { is_javas: true } if c == '\0' => out.push(&[0xC0, 0x80]),
            Form::Cesu8 { .. } if c > '\u{FFFF}' => {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| out.push(&write_surrogate(unit)));
            }
            Form::Utf8 | Form::Cesu8 { .. } => out.push_code(write_utf8(c)),
            Form::Utf16(order) => {
                let mut units = [0; 2];
                let length = 2 * c.encode_utf16(&mut units).len();
                let [[first, second], [third, fourth]] = units.map(|unit| order.arrange(unit.to_le_bytes()));
                out.push_code(([first, second, third, fourth], length));
            }
            Form::Ucs2(order) => out.push(&order.arrange(u16::try_from(c).ok()?.to_le_bytes())),
            Form::Utf32(order) => out.push(&order.arrange(u32::from(c).to_le_bytes())),
            Form::Page(page) | Form::Composing(&Composing { page, .. }) => {
                let unit = u16::try_from(c).ok()?;
                match page.byte(unit) {
                    Some(byte) => out.push_code(([byte, 0, 0, 0], 1)),
                    None => out.push(page.spell(unit)?),
                }
            }
            Form::MultiByte(set) => out.push_code(set.write(c)?),
            Form::Prefixed(mixed) => out.push_code(mixed.write(c)?),
            Form::Mixed(mixed) => self.ebcdic.write(mixed, c, out)?,
            Form::Utf7(dialect) => self.base64.write(dialect, c, out),
            Form::Iso2022Jp(encoding) => self.shifts.write_jp(encoding, c, out)?,
            Form::Iso2022Kr(encoding) => self.shifts.write_kr(encoding, c, out)?,
            Form::Iso2022Cn(encoding) => self.shifts.write_cn(encoding, c, out)?,
            Form::Hz => self.shifts.write_hz(c, out)?,
        }
        Some(())
    }

    #[inline(never)]
    fn write_pairing(&mut self, list: &CodeList, c: char, out: &mut Sink) -> Option<()> {
        self.write_ahead(c, out);
        if let Some(Pair { code, .. }) = self.pair_with(c) {
            self.held = None;
            match self.form {
                Form::Iso2022Jp(encoding) => self.shifts.write_jp_pair(encoding, code, out),
                _ => out.push(&code),
            }
            return Some(());
        }
        if c.is_ascii() || list.pairs().all(|pair| pair.letter != c) {
            return self.write_alone(c, out);
        }
        self.held = Some(c);
        Some(())
    }

    fn pair_with(&self, mark: char) -> Option<Pair> {
        let letter = self.held?;
        self.pairs?.pairs().find(|pair| (pair.letter, pair.mark) == (letter, mark))
    }

    /// Writes what comes before a character and is no part of it, if anything does, and says so: a letter that it does
    /// not pair with, or glibc's header of ISO-2022-KR. `write` does this too.
    #[inline]
    pub fn write_ahead(&mut self, c: char, out: &mut Sink) -> bool {
        match self.form {
            Form::Iso2022Kr(encoding) => encoding.is_glibcs && self.shifts.write_kr_header(encoding, out),
            _ if self.held.is_none() || self.pair_with(c).is_some() => false,
            _ => {
                self.release(out);
                out.settle();
                true
            }
        }
    }

    /// Whether `write_ahead` may write anything.
    #[inline(always)]
    pub fn may_write_ahead(&self) -> bool {
        self.is_holding() || matches!(self.form, Form::Iso2022Kr(_))
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Writes out any part of a character that waits for the next one.
    pub fn release(&mut self, out: &mut Sink) {
        if let Some(letter) = self.held.take() {
            self.write_alone(letter, out);
        }
        if let Form::Utf7(dialect) = self.form {
            self.base64.close(dialect, out);
        }
    }

    /// Ends the text in the state that it started in.
    pub fn close(&mut self, out: &mut Sink) {
        self.release(out);
        self.shifts.close(self.form, out);
        self.ebcdic.close(out);
    }

    /// What stands in for a character that the encoding lacks.
    pub fn replacement(&self, c: char) -> char {
        let wide = matches!(self.form, Form::Iso2022Jp(_)).then(|| iso2022::widen_kana(c));
        wide.flatten().unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Encodes in bulk, as a kernel does.
    pub fn write_units(&mut self, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
        match self.form {
            Form::Utf8 => kernels::units_to_utf8(src, dst),
            Form::Cesu8 { .. } => {
                let plain = src.iter().take_while(|&&unit| !matches!(u16::from_le_bytes(unit), 0 | 0xD800..0xE000));
                kernels::units_to_utf8(&src[..plain.count()], dst)
            }
            Form::Page(page) | Form::Composing(&Composing { page, .. }) => kernels::units_to_page(page, src, dst),
            Form::MultiByte(set) if self.held.is_none() && self.kernel_stops_at_pairs(set) => {
                let sound = set.patches().fold(src.len(), |sound, patch| patch.miswritten.count_outside(&src[..sound]));
                kernels::units_to_multi_byte(set, &src[..sound], dst)
            }
            Form::Utf16(order) | Form::Ucs2(order) => {
                let (count, _) = kernels::copy_bmp(Order::Little, order, src, dst.as_chunks_mut().0);
                (count, 2 * count)
            }
            Form::Utf32(order) => {
                let (read, count) = kernels::units_to_utf32(order, src, dst.as_chunks_mut().0);
                (read, 4 * count)
            }
            Form::Iso2022Jp(encoding) if self.pairs.is_none() => {
                self.each_run(encoding, src, dst, |state, c, out| state.write_jp(encoding, c, out))
            }
            Form::Iso2022Kr(encoding) => {
                self.each_run(encoding, src, dst, |state, c, out| state.write_kr(encoding, c, out))
            }
            Form::Iso2022Cn(encoding) => {
                self.each_run(encoding, src, dst, |state, c, out| state.write_cn(encoding, c, out))
            }
            Form::Hz => self.each_run(&HZ, src, dst, iso2022::State::write_hz),
            _ => steps_and_runs(self, src, dst, Self::write, |_, _, _| (0, 0)),
        }
    }

    /// Whether the kernel's tables lack every letter that may start a pair.
    fn kernel_stops_at_pairs(&self, set: &MultiByte) -> bool {
        self.pairs.is_none_or(|list| list.pairs().all(|pair| set.code(pair.letter as u16) == MultiByte::NO_CODE))
    }

    fn each_run(
        &mut self,
        encoding: &Iso2022,
        src: &[Unit],
        dst: &mut [u8],
        write: impl Fn(&mut iso2022::State, char, &mut Sink) -> Option<()>,
    ) -> (usize, usize) {
        steps_and_runs(&mut self.shifts, src, dst, write, |state, src, dst| {
            runs::write(encoding, state.current, src, dst)
        })
    }
}

/// Writes a character, which brings its shifts, then what `run` takes, and so on.
#[inline(never)]
fn steps_and_runs<State>(
    state: &mut State,
    src: &[Unit],
    dst: &mut [u8],
    write: impl Fn(&mut State, char, &mut Sink) -> Option<()>,
    run: impl Fn(&State, &[Unit], &mut [u8]) -> (usize, usize),
) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while dst.len() - written >= CAPACITY
        && let Step::Char(c, length) = Form::Utf16(Order::Little).read(src[read..].as_flattened())
        && write(state, c, &mut Sink { bytes: dst, length: &mut written, settled: &mut 0 }).is_some()
    {
        read += usize::from(length / 2);
        let (units, length) = run(state, &src[read..], &mut dst[written..]);
        (read, written) = (read + units, written + length);
    }
    (read, written)
}
