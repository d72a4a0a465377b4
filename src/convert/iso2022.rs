//! The 7-bit encodings that shift between sets: ISO-2022-JP (RFC 1468, 2237, 1554 and JIS X 0213), -KR (RFC 1557), -CN
//! (RFC 1922) and HZ (RFC 1843).

use super::queue::Sink;
use crate::encoding::iso2022::{HZ, Iso2022, Set};
use crate::encoding::{Form, Step};

const ESC: u8 = 0x1B;
const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

fn read_kana(byte: u8) -> Step {
    Step::of(char::from_u32(0xFF40 + u32::from(byte)).filter(|_| matches!(byte, 0x21..=0x5F)), 1)
}

/// Reads the start of non-empty `bytes` in a set. Spaces and controls are themselves in every set.
#[inline(always)]
fn read_in(encoding: &Iso2022, set: Set, bytes: &[u8]) -> Step {
    match (set, bytes[0]) {
        (_, 0x80..) => Step::Malformed(1),
        (_, ESC | SO | SI) if !encoding.is_glibcs => Step::Malformed(1),
        (Set::JisRoman, b'\\') => Step::Char('¥', 1),
        (Set::JisRoman, b'~') => Step::Char('‾', 1),
        (Set::Ascii | Set::JisRoman, byte) | (_, byte @ (..=b' ' | 0x7F)) => Step::Char(byte.into(), 1),
        (Set::JisKana, byte) => read_kana(byte),
        (_, row) => match bytes.get(1) {
            None => Step::Cut,
            Some(&cell @ 0x21..=0x7E) => {
                encoding.read(set, row, cell).unwrap_or(Step::Malformed(2 - u8::from(encoding.is_glibcs)))
            }
            Some(_) => Step::Malformed(1),
        },
    }
}

/// The set that an escape announces and its length, or what else the bytes start with.
#[inline(always)]
fn read_escape(encoding: &Iso2022, bytes: &[u8]) -> Result<(Set, Step), Step> {
    // Most have three bytes, which are compared at once.
    let is_short = |escape: &[u8]| escape.len() == 3 && bytes.first_chunk::<3>() == escape.first_chunk();
    match encoding.escapes.iter().find(|(escape, _)| is_short(escape)) {
        Some(&(_, set)) => Ok((set, Step::Shift(3))),
        None => read_any_escape(encoding, bytes),
    }
}

#[cold]
fn read_any_escape(encoding: &Iso2022, bytes: &[u8]) -> Result<(Set, Step), Step> {
    let agrees = |escape: &[u8]| escape.iter().zip(bytes).all(|(a, b)| a == b);
    match encoding.escapes.iter().find(|(escape, _)| agrees(escape)) {
        Some((escape, _)) if bytes.len() < escape.len() => Err(Step::Cut),
        Some(&(escape, set)) => Ok((set, Step::Shift(escape.len() as u8))),
        None if encoding.is_glibcs => Err(Step::Char(ESC.into(), 1)),
        None => Err(Step::Malformed(1)),
    }
}

#[inline(always)]
fn announce(encoding: &Iso2022, set: Set, out: &mut Sink) {
    match encoding.escapes.iter().find(|known| known.1 == set).map_or(&[][..], |(escape, _)| escape) {
        // The usual length, spared a copy of unknown size.
        &[a, b, c] => out.push_shift(&[a, b, c]),
        escape => out.push_shift(escape),
    }
}

/// Changes sets where katakana stand between SO and SI. Readers differ on what SI returns to, so SO comes from ASCII.
fn shift_kana(encoding: &Iso2022, from: Set, to: Set, out: &mut Sink) {
    let announced = |set| if set == Set::JisKana { Set::Ascii } else { set };
    if from == Set::JisKana {
        out.push_shift(&[SI]);
    }
    if announced(from) != announced(to) {
        announce(encoding, announced(to), out);
    }
    if to == Set::JisKana {
        out.push_shift(&[SO]);
    }
}

/// The first of the sets that has the character, and its code there.
#[inline(always)]
fn choose(encoding: &Iso2022, preferred: [Option<Set>; 2], c: char) -> Option<(Set, [u8; 2])> {
    // Most characters are in the set of the one before.
    if let Some(set) = preferred[0]
        && let Some(code) = encoding.code(set, c)
    {
        return Some((set, code));
    }
    for &set in preferred[1].iter().chain(encoding.written) {
        if let Some(code) = encoding.code(set, c) {
            return Some((set, code));
        }
    }
    None
}

#[cold]
fn choose_widened(encoding: &Iso2022, c: char) -> Option<(Set, [u8; 2])> {
    choose(encoding, [None; 2], widen_kana(c).filter(|_| encoding.widens_kana())?)
}

/// Writes a code whose second byte is 0 if it has only one.
#[inline]
fn push([first, second]: [u8; 2], out: &mut Sink) -> Option<()> {
    out.push_code(([first, second, 0, 0], 1 + usize::from(second != 0)));
    Some(())
}

/// The full-width form of a half-width katakana or its punctuation.
pub fn widen_kana(c: char) -> Option<char> {
    let wide = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
    ('\u{FF61}'..='\u{FF9F}').contains(&c).then(|| wide.chars().nth(c as usize - 0xFF61))?
}

/// The full-width katakana that a half-width one makes with a half-width voiced or semi-voiced mark.
pub fn voice_kana(kana: char, mark: char) -> Option<char> {
    let after_wide = |places: u32| char::from_u32(u32::from(widen_kana(kana)?) + places);
    match (kana, mark) {
        ('ｳ', 'ﾞ') => Some('ヴ'),
        ('ｶ'..='ﾄ' | 'ﾊ'..='ﾎ', 'ﾞ') => after_wide(1),
        ('ﾊ'..='ﾎ', 'ﾟ') => after_wide(2),
        _ => None,
    }
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub current: Set,
    /// The set that was announced for SO; in Microsoft's ISO-2022-JP, the one that SI returns to.
    shifted: Option<Set>,
    /// The sets that were announced for the single shifts, ESC N and ESC O.
    singles: [Option<Set>; 2],
}

impl State {
    #[inline(always)]
    pub fn read_jp(&mut self, encoding: &Iso2022, bytes: &[u8]) -> Step {
        match *bytes {
            [ESC, ..] => self.read_jp_escape(encoding, bytes),
            [byte, ..] if encoding.has_loose_kana && matches!(byte, SO | SI | 0x80..) => match byte {
                SO => {
                    self.shifted.get_or_insert(self.current);
                    self.enter(Set::JisKana, Step::Shift(1))
                }
                SI => {
                    let before = self.shifted.take().unwrap_or(self.current);
                    self.enter(before, Step::Shift(1))
                }
                _ => read_kana(byte & 0x7F),
            },
            _ => read_in(encoding, self.current, bytes),
        }
    }

    #[inline(always)]
    fn read_jp_escape(&mut self, encoding: &Iso2022, bytes: &[u8]) -> Step {
        match *bytes {
            [_] | [_, _] if encoding.is_glibcs => Step::Cut,
            // DICOM announces the katakana that it has as high bytes.
            [_, b')'] if encoding.has_loose_kana => Step::Cut,
            [_, b')', b'I', ..] if encoding.has_loose_kana => Step::Shift(3),
            [_, b'N', ref rest @ ..] if encoding.written.contains(&Set::Latin) => {
                match (self.singles[0].and_then(Set::page), rest.first()) {
                    (_, None) => Step::Cut,
                    (Some(page), Some(byte)) if matches!(byte, 0x20..0x80) || encoding.has_c1_in(self.singles[0]) => {
                        Step::of(page.read(byte | 0x80), 3)
                    }
                    _ => Step::Malformed(1),
                }
            }
            _ => match read_escape(encoding, bytes) {
                Ok((set, step)) if set.page().is_some() => {
                    self.singles[0] = Some(set);
                    step
                }
                Ok((set, step)) => {
                    self.shifted = None;
                    self.enter(set, step)
                }
                Err(step) => step,
            },
        }
    }

    /// The header may be missing or repeated, as it is in parts cut from a message.
    #[inline(always)]
    pub fn read_kr(&mut self, encoding: &Iso2022, bytes: &[u8]) -> Step {
        match bytes[0] {
            ESC => read_escape(encoding, bytes).map_or_else(|step| self.stray_escape(step), |(_, step)| step),
            _ => self.read_shifting(encoding, Set::KsX1001, bytes),
        }
    }

    #[inline(always)]
    pub fn read_cn(&mut self, encoding: &Iso2022, bytes: &[u8]) -> Step {
        match *bytes {
            [ESC, b'N' | b'O'] | [ESC, b'N' | b'O', 0x21..=0x7E] => Step::Cut,
            [ESC, shift @ (b'N' | b'O'), row @ 0x21..=0x7E, cell @ 0x21..=0x7E, ..] => {
                let plane = if shift == b'N' { Some(Set::Cns(2)) } else { self.singles[1] };
                match plane.and_then(|plane| encoding.read(plane, row, cell)) {
                    Some(Step::Char(c, _)) => Step::Char(c, 4),
                    _ => Step::Malformed(4),
                }
            }
            [ESC, b'N', ..] if encoding.is_glibcs => {
                if bytes.len() < 4 {
                    Step::Cut
                } else {
                    Step::Malformed(2)
                }
            }
            [ESC, ..] => {
                let (set, step) = match read_escape(encoding, bytes) {
                    Ok(announced) => announced,
                    Err(step) => return self.stray_escape(step),
                };
                match set {
                    Set::Cns(2) => {}
                    Set::Cns(3..) => self.singles[1] = Some(set),
                    _ if self.current == Set::Ascii => self.shifted = Some(set),
                    _ => (self.shifted, self.current) = (Some(set), set),
                }
                step
            }
            _ => self.read_shifting(encoding, self.shifted.unwrap_or(Set::Gb2312), bytes),
        }
    }

    /// After SO, an ESC that starts no escape is no text either.
    fn stray_escape(&self, step: Step) -> Step {
        if self.current == Set::Ascii || step == Step::Cut { step } else { Step::Malformed(1) }
    }

    #[inline(always)]
    fn read_shifting(&mut self, encoding: &Iso2022, shifted: Set, bytes: &[u8]) -> Step {
        match bytes[0] {
            SO => self.enter(shifted, Step::Shift(1)),
            SI => self.enter(Set::Ascii, Step::Shift(1)),
            ..=b' ' | 0x7F if encoding.is_glibcs && self.current != Set::Ascii => Step::Malformed(1),
            b'\n' => self.enter(Set::Ascii, Step::Char('\n', 1)),
            _ => read_in(encoding, self.current, bytes),
        }
    }

    #[inline(always)]
    pub fn read_hz(&mut self, bytes: &[u8]) -> Step {
        match *bytes {
            [b'~'] => Step::Cut,
            [b'~', b'{', ..] => self.enter(Set::Gb2312, Step::Shift(2)),
            [b'~', b'}', ..] => self.enter(Set::Ascii, Step::Shift(2)),
            [b'~', b'~', ..] => Step::Char('~', 2),
            [b'~', b'\n', ..] => Step::Shift(2),
            [b'~', b'\r'] => Step::Cut,
            [b'~', b'\r', b'\n', ..] => Step::Shift(3),
            [b'~', ..] => Step::Malformed(1),
            [b'\n', ..] => self.enter(Set::Ascii, Step::Char('\n', 1)),
            [control @ (ESC | SO | SI), ..] => Step::Char(control.into(), 1),
            _ => read_in(&HZ, self.current, bytes),
        }
    }

    fn enter(&mut self, set: Set, step: Step) -> Step {
        self.current = set;
        step
    }

    #[inline(always)]
    pub fn write_jp(&mut self, encoding: &Iso2022, c: char, out: &mut Sink) -> Option<()> {
        let (set, code) = match choose(encoding, [Some(self.current), self.singles[0]], c) {
            Some(chosen) => chosen,
            None => choose_widened(encoding, c)?,
        };
        if set.page().is_some() {
            self.single_shift(encoding, set, out);
        } else {
            self.designate(encoding, set, out);
        }
        if c == '\n' {
            // Each line announces its own set for the single shift.
            self.singles = [None; 2];
        }
        push(code, out)
    }

    /// Writes a pair, whose code in EUC is given.
    pub fn write_jp_pair(&mut self, encoding: &Iso2022, code: [u8; 2], out: &mut Sink) {
        let has_pairs = |set: &Set| matches!(set, Set::JisX0213Of2000 | Set::JisX0213Of2004);
        if let Some(set) = [self.current].into_iter().chain(encoding.written.iter().copied()).find(has_pairs) {
            self.designate(encoding, set, out);
            out.push(&code.map(|byte| byte & 0x7F));
        }
    }

    #[inline(always)]
    fn designate(&mut self, encoding: &Iso2022, set: Set, out: &mut Sink) {
        match std::mem::replace(&mut self.current, set) {
            before if before == set => {}
            before if encoding.shifts_kana => shift_kana(encoding, before, set, out),
            _ => announce(encoding, set, out),
        }
    }

    fn single_shift(&mut self, encoding: &Iso2022, set: Set, out: &mut Sink) {
        let is_third = matches!(set, Set::Cns(3..));
        if self.singles[usize::from(is_third)].replace(set) != Some(set) {
            announce(encoding, set, out);
        }
        out.push(&[ESC, if is_third { b'O' } else { b'N' }]);
    }

    /// Says whether it was due.
    #[inline]
    pub fn write_kr_header(&mut self, encoding: &Iso2022, out: &mut Sink) -> bool {
        let is_due = self.shifted.replace(Set::KsX1001).is_none();
        if is_due {
            announce(encoding, Set::KsX1001, out);
        }
        is_due
    }

    #[inline]
    pub fn write_kr(&mut self, encoding: &Iso2022, c: char, out: &mut Sink) -> Option<()> {
        let (set, code) = choose(encoding, [Some(self.current), None], c)?;
        self.write_kr_header(encoding, out);
        self.shift(set, &[SI], &[SO], out);
        push(code, out)
    }

    #[inline]
    pub fn write_cn(&mut self, encoding: &Iso2022, c: char, out: &mut Sink) -> Option<()> {
        // Staying in a set saves escapes, but other readers lack many of the symbols in CNS 11643.
        let staying = self.shifted.filter(|_| encoding.is_glibcs || matches!(c, '\u{4E00}'..='\u{9FFF}'));
        let (set, code) = choose(encoding, [staying, None], c)?;
        if let Set::Cns(2..) = set {
            self.single_shift(encoding, set, out);
            if encoding.is_glibcs && self.current == Set::Ascii {
                // glibc writes SI after these too.
                self.current = set;
            }
            return push(code, out);
        }
        if set != Set::Ascii && self.shifted.replace(set) != Some(set) {
            // glibc takes up a new set only at the next SO.
            self.shift(Set::Ascii, &[SI], &[SO], out);
            announce(encoding, set, out);
        }
        self.shift(set, &[SI], &[SO], out);
        if c == '\n' {
            // Each line announces its own sets.
            *self = Self::default();
        }
        push(code, out)
    }

    #[inline]
    pub fn write_hz(&mut self, c: char, out: &mut Sink) -> Option<()> {
        let (set, code) = match c {
            '~' => (Set::Ascii, *b"~~"),
            ..='\x7F' => (Set::Ascii, [c as u8, 0]),
            _ => (Set::Gb2312, HZ.code(Set::Gb2312, c)?),
        };
        self.shift(set, b"~}", b"~{", out);
        push(code, out)
    }

    #[inline]
    fn shift(&mut self, set: Set, to_ascii: &[u8], from_ascii: &[u8], out: &mut Sink) {
        if self.current != set {
            self.current = set;
            out.push_shift(if set == Set::Ascii { to_ascii } else { from_ascii });
        }
    }

    /// Returns the output to ASCII.
    pub fn close(&mut self, form: Form, out: &mut Sink) {
        match form {
            Form::Iso2022Jp(encoding) => self.designate(encoding, Set::Ascii, out),
            Form::Hz => self.shift(Set::Ascii, b"~}", &[], out),
            _ => self.shift(Set::Ascii, &[SI], &[], out),
        }
    }
}
