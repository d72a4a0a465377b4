//! From characters to an encoding's bytes.

use super::queue::{CAPACITY, Queue, Sink};
use super::{ebcdic, iso2022, marc8, runs, utf7};
use crate::encoding::iso2022::{HZ, Iso2022};
use crate::encoding::marc8::{Marc8, is_mark};
use crate::encoding::unicode::{write_surrogate, write_utf8};
use crate::encoding::{CodeList, Composing, Form, MultiByte, Order, Pair, Step};
use crate::simd::kernels::{self, Unit};

/// Why an encoding's letters must wait for the character after them.
#[derive(Clone, Copy)]
enum Joining {
    /// Some share one code with a mark.
    Pairs(&'static CodeList),
    /// A half-width katakana and its voiced mark become one full-width one.
    Kana,
    /// Marks are written before their letter.
    MarksFirst(&'static Marc8),
}

#[derive(Clone, Copy)]
pub struct Encoder {
    pub form: Form,
    joining: Option<Joining>,
    /// A letter that a mark may still join.
    held: Option<char>,
    shifts: iso2022::State,
    base64: utf7::State,
    ebcdic: ebcdic::State,
    marc8: marc8::Writer,
}

impl Encoder {
    #[inline(always)]
    pub fn new(form: Form) -> Self {
        let (shifts, base64, ebcdic, marc8) = Default::default();
        let joining = match form {
            Form::Marc8(encoding) => Some(Joining::MarksFirst(encoding)),
            Form::Iso2022Jp(encoding) if encoding.widens_kana() => Some(Joining::Kana),
            _ => form.pair_list().map(Joining::Pairs),
        };
        Self { form, joining, held: None, shifts, base64, ebcdic, marc8 }
    }

    pub fn has(form: Form, c: char) -> bool {
        Self::new(form).write(c, &mut Queue::default().sink()).is_some()
    }

    /// Writes a character; `None` if the encoding lacks it.
    #[inline(always)]
    pub fn write(&mut self, c: char, out: &mut Sink) -> Option<()> {
        match self.joining {
            Some(joining) => self.write_joining(joining, c, out),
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
            Form::Marc8(encoding) => self.marc8.write(encoding, c, out)?,
        }
        Some(())
    }

    #[inline(never)]
    fn write_joining(&mut self, joining: Joining, c: char, out: &mut Sink) -> Option<()> {
        self.write_ahead(c, out);
        self.held = match (joining, self.held) {
            (Joining::Pairs(list), Some(letter)) => {
                let Pair { code, .. } = pair(list, letter, c)?;
                match self.form {
                    Form::Iso2022Jp(encoding) => self.shifts.write_jp_pair(encoding, code, out),
                    _ => out.push(&code),
                }
                None
            }
            (Joining::Pairs(list), None) if !c.is_ascii() && list.pairs().any(|pair| pair.letter == c) => Some(c),
            (Joining::Kana, Some(kana)) => self.write_alone(iso2022::voice_kana(kana, c)?, out).map(|()| None)?,
            (Joining::Kana, None) if can_be_voiced(c) => Some(c),
            (Joining::MarksFirst(encoding), Some(letter)) => Some(self.marc8.add_mark(encoding, letter, c, out)?),
            (Joining::MarksFirst(encoding), None) => match self.marc8.start(encoding, c, out)? {
                control if control.is_control() => return self.write_alone(control, out),
                letter => Some(letter),
            },
            _ => return self.write_alone(c, out),
        };
        Some(())
    }

    fn joins(&self, letter: char, c: char) -> bool {
        self.joining.is_some_and(|joining| match joining {
            Joining::Pairs(list) => pair(list, letter, c).is_some(),
            Joining::Kana => iso2022::voice_kana(letter, c).is_some(),
            Joining::MarksFirst(encoding) => {
                is_mark(c) && { self.marc8 }.add_mark(encoding, letter, c, &mut Queue::default().sink()).is_some()
            }
        })
    }

    /// Writes what comes before a character and is no part of it, if anything does, and says so: a letter that it does
    /// not join, or glibc's header of ISO-2022-KR. `write` does this too.
    #[inline]
    pub fn write_ahead(&mut self, c: char, out: &mut Sink) -> bool {
        match self.form {
            Form::Iso2022Kr(encoding) => encoding.is_glibcs && self.shifts.write_kr_header(encoding, out),
            _ if self.held.is_none_or(|letter| self.joins(letter, c)) => false,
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

    pub fn release_letter(&mut self, out: &mut Sink) {
        if let Some(letter) = self.held.take() {
            self.write_alone(letter, out);
        }
    }

    /// Writes out any part of a character that waits for the next one.
    pub fn release(&mut self, out: &mut Sink) {
        self.release_letter(out);
        if let Form::Utf7(dialect) = self.form {
            self.base64.close(dialect, out);
        }
    }

    /// Ends the text in the state that it started in.
    pub fn close(&mut self, out: &mut Sink) {
        self.release(out);
        self.shifts.close(self.form, out);
        self.ebcdic.close(out);
        self.marc8.close(out);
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
            Form::Iso2022Jp(encoding) if self.joining.is_none() => {
                self.each_run(encoding, src, dst, |state, c, out| state.write_jp(encoding, c, out))
            }
            Form::Iso2022Jp(encoding) if self.held.is_none() && encoding.widens_kana() => {
                self.each_run(encoding, src, dst, |state, c, out| {
                    if can_be_voiced(c) { None } else { state.write_jp(encoding, c, out) }
                })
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
        let Some(Joining::Pairs(list)) = self.joining else { return true };
        list.pairs().all(|pair| set.code(pair.letter as u16) == MultiByte::NO_CODE)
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

fn pair(list: &CodeList, letter: char, mark: char) -> Option<Pair> {
    list.pairs().find(|pair| (pair.letter, pair.mark) == (letter, mark))
}

fn can_be_voiced(kana: char) -> bool {
    iso2022::voice_kana(kana, 'ﾞ').is_some()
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
