//! From characters to an encoding's bytes.

use super::queue::{CAPACITY, Sink};
use super::{iso2022, utf7};
use crate::Encoding;
use crate::encoding::unicode::write_utf8;
use crate::encoding::{Form, MultiByte, Order, Step, sets};
use crate::simd::kernels::{self, Unit};

#[derive(Clone, Copy)]
pub struct Encoder {
    pub form: Form,
    /// A letter of Big5-HKSCS that would share its code with a mark after it.
    held: Option<char>,
    shifts: iso2022::State,
    base64: utf7::State,
}

impl Encoder {
    pub fn new(encoding: Encoding) -> Self {
        Self { form: encoding.form(), held: None, shifts: Default::default(), base64: Default::default() }
    }

    /// Writes a character; `None` if the encoding lacks it.
    #[inline(always)]
    pub fn write(&mut self, c: char, out: &mut Sink) -> Option<()> {
        match self.form {
            Form::Utf8 => out.push_code(write_utf8(c)),
            Form::Utf16(order) => {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| out.push(&order.arrange(unit.to_le_bytes())));
            }
            Form::Ucs2(order) => out.push(&order.arrange(u16::try_from(c).ok()?.to_le_bytes())),
            Form::Utf32(order) => out.push(&order.arrange(u32::from(c).to_le_bytes())),
            Form::Page(page) => {
                let unit = u16::try_from(c).ok()?;
                match page.byte(unit) {
                    Some(byte) => out.push_code(([byte, 0, 0, 0], 1)),
                    None => out.push(page.spell(unit)?),
                }
            }
            Form::MultiByte(set) => self.write_multi_byte(set, c, out)?,
            Form::Utf7 => self.base64.write(c, out),
            Form::Iso2022Jp => self.shifts.write_jp(c, out)?,
            Form::Iso2022Kr => self.shifts.write_kr(c, out)?,
            Form::Iso2022Cn => self.shifts.write_cn(c, out)?,
            Form::Hz => self.shifts.write_hz(c, out)?,
        }
        Some(())
    }

    fn write_multi_byte(&mut self, set: &MultiByte, c: char, out: &mut Sink) -> Option<()> {
        if let Some(letter) = self.held {
            if let Some((code, ..)) = sets::HKSCS_PAIRS.iter().find(|pair| (pair.1, pair.2) == (letter, c)) {
                self.held = None;
                out.push(code);
                return Some(());
            }
            self.release(out);
        }
        if matches!(c, 'Ê' | 'ê') && std::ptr::eq(set, &sets::BIG5_HKSCS) {
            self.held = Some(c);
        } else {
            out.push_code(set.write(c)?);
        }
        Some(())
    }

    /// Writes out any part of a character that waits for the next one.
    pub fn release(&mut self, out: &mut Sink) {
        if let Some(code) = self.held.take().and_then(|letter| sets::BIG5_HKSCS.write(letter)) {
            out.push_code(code);
        }
        self.base64.close(out);
    }

    /// Ends the text in the state that it started in.
    pub fn close(&mut self, out: &mut Sink) {
        self.release(out);
        self.shifts.close(self.form, out);
    }

    /// What stands in for a character that the encoding lacks.
    pub fn replacement(&self, c: char) -> char {
        let wide = matches!(self.form, Form::Iso2022Jp).then(|| iso2022::widen_kana(c));
        wide.flatten().unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Encodes in bulk, as a kernel does.
    pub fn write_units(&mut self, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
        match self.form {
            _ if self.held.is_some() => (0, 0),
            Form::Utf8 => kernels::units_to_utf8(src, dst),
            Form::Page(page) => kernels::units_to_page(page, src, dst),
            Form::MultiByte(set) => kernels::units_to_multi_byte(set, src, dst),
            Form::Utf16(order) | Form::Ucs2(order) => {
                let (count, _) = kernels::copy_bmp(Order::Little, order, src, dst.as_chunks_mut().0);
                (count, 2 * count)
            }
            Form::Utf32(order) => {
                let (read, count) = kernels::units_to_utf32(order, src, dst.as_chunks_mut().0);
                (read, 4 * count)
            }
            _ => self.write_each(src, dst),
        }
    }

    fn write_each(&mut self, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
        let (mut read, mut written) = (0, 0);
        while dst.len() - written >= CAPACITY
            && let Step::Char(c, length) = Form::Utf16(Order::Little).read(src[read..].as_flattened())
            && self.write(c, &mut Sink { bytes: dst, length: &mut written }).is_some()
        {
            read += usize::from(length / 2);
        }
        (read, written)
    }
}
