//! The 7-bit encodings that shift between sets: ISO-2022-JP (RFC 1468), -KR (RFC 1557), -CN (RFC 1922) and HZ
//! (RFC 1843). Each set is that of an EUC encoding with the high bits off.

use super::queue::Sink;
use crate::encoding::{Form, MultiByte, Step, sets};

const ESC: u8 = 0x1B;
const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Set {
    #[default]
    Ascii,
    JisRoman,
    JisKana,
    JisX0208,
    JisX0212,
    KsX1001,
    Gb2312,
    /// A plane of CNS 11643.
    Cns(u8),
}

const JP_ESCAPES: [(&[u8], Set); 7] = [
    (b"\x1B(B", Set::Ascii),
    (b"\x1B$B", Set::JisX0208),
    (b"\x1B(J", Set::JisRoman),
    (b"\x1B$@", Set::JisX0208),
    (b"\x1B(I", Set::JisKana),
    (b"\x1B$(D", Set::JisX0212),
    (b"\x1B&@\x1B$B", Set::JisX0208),
];
const KR_ESCAPES: [(&[u8], Set); 1] = [(b"\x1B$)C", Set::KsX1001)];
const CN_ESCAPES: [(&[u8], Set); 8] = [
    (b"\x1B$)A", Set::Gb2312),
    (b"\x1B$)G", Set::Cns(1)),
    (b"\x1B$*H", Set::Cns(2)),
    (b"\x1B$+I", Set::Cns(3)),
    (b"\x1B$+J", Set::Cns(4)),
    (b"\x1B$+K", Set::Cns(5)),
    (b"\x1B$+L", Set::Cns(6)),
    (b"\x1B$+M", Set::Cns(7)),
];

impl Set {
    /// Reads the start of non-empty `bytes`. Spaces and controls are themselves in every set.
    #[inline(always)]
    fn read(self, bytes: &[u8]) -> Step {
        match (self, bytes[0]) {
            (_, ESC | SO | SI | 0x80..) => Step::Malformed(1),
            (Self::JisRoman, b'\\') => Step::Char('¥', 1),
            (Self::JisRoman, b'~') => Step::Char('‾', 1),
            (Self::Ascii | Self::JisRoman, byte) | (_, byte @ (..=b' ' | 0x7F)) => Step::Char(byte.into(), 1),
            (Self::JisKana, byte) => Step::of(read_euc(&sets::EUC_JP, &[0x8E, byte | 0x80]), 1),
            (_, row) => match bytes.get(1) {
                None => Step::Cut,
                Some(&cell @ 0x21..=0x7E) => Step::of(self.character(row, cell), 2),
                Some(_) => Step::Malformed(1),
            },
        }
    }

    #[inline(always)]
    fn character(self, row: u8, cell: u8) -> Option<char> {
        let (row, cell) = (row | 0x80, cell | 0x80);
        match self {
            Self::JisX0208 => sets::EUC_JP.character(u16::from_be_bytes([row, cell])),
            Self::JisX0212 => read_euc(&sets::EUC_JP, &[0x8F, row, cell]),
            Self::KsX1001 => sets::EUC_KR.character(u16::from_be_bytes([row, cell])),
            // GB18030 fills the gaps of GB 2312 with private use.
            Self::Gb2312 => read_euc(&sets::GB2312, &[row, cell]).filter(|c| !matches!(c, '\u{E000}'..='\u{F8FF}')),
            Self::Cns(plane) => read_euc(&sets::EUC_TW, &[0x8E, 0xA0 + plane, row, cell]),
            Self::Ascii | Self::JisRoman | Self::JisKana => None,
        }
    }

    /// The row and cell of a character in one of the two-byte sets that are written.
    #[inline(always)]
    fn code(self, c: char) -> Option<(Self, [u8; 2])> {
        let euc = match self {
            Self::JisX0208 => &sets::EUC_JP,
            Self::KsX1001 => &sets::EUC_KR,
            Self::Gb2312 => &sets::GB2312,
            _ => &sets::EUC_TW,
        };
        match (self, euc.write(c)?) {
            (Self::Cns(2), ([0x8E, 0xA2, row, cell], 4)) => Some((self, [row & 0x7F, cell & 0x7F])),
            (_, ([row @ 0xA1..=0xFE, cell, ..], 2)) if self != Self::Cns(2) => Some((self, [row & 0x7F, cell & 0x7F])),
            _ => None,
        }
    }

    fn announce(self, escapes: &[(&[u8], Set)], out: &mut Sink) {
        out.push(escapes.iter().find(|(_, set)| *set == self).map_or(&[], |(escape, _)| escape));
    }
}

#[inline(always)]
fn read_euc(set: &MultiByte, code: &[u8]) -> Option<char> {
    match set.read(code) {
        Step::Char(c, _) => Some(c),
        _ => None,
    }
}

#[inline]
fn read_escape(escapes: &[(&[u8], Set)], bytes: &[u8], designate: impl FnOnce(Set)) -> Step {
    let agrees = |escape: &[u8]| escape.iter().zip(bytes).all(|(a, b)| a == b);
    match escapes.iter().find(|(escape, _)| agrees(escape)) {
        Some((escape, _)) if bytes.len() < escape.len() => Step::Cut,
        Some(&(escape, set)) => {
            designate(set);
            Step::Shift(escape.len() as u8)
        }
        None => Step::Malformed(1),
    }
}

/// An ASCII character's byte. Those that shift are left out: in the text, they would change how the rest reads.
fn plain(c: char) -> Option<u8> {
    u8::try_from(c).ok().filter(|byte| !matches!(*byte, ESC | SO | SI | 0x80..))
}

/// The full-width form of a half-width katakana or its punctuation.
pub fn widen_kana(c: char) -> Option<char> {
    let wide = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
    ('\u{FF61}'..='\u{FF9F}').contains(&c).then(|| wide.chars().nth(c as usize - 0xFF61))?
}

#[derive(Clone, Copy, Default)]
pub struct State {
    current: Set,
    /// The set that was announced for SO.
    shifted: Option<Set>,
    /// The plane that was announced for a single shift: on reading the third, on writing the second.
    single: Option<Set>,
}

impl State {
    #[inline(always)]
    pub fn read_jp(&mut self, bytes: &[u8]) -> Step {
        match bytes[0] {
            ESC => read_escape(&JP_ESCAPES, bytes, |set| self.current = set),
            _ => self.current.read(bytes),
        }
    }

    /// The header may be missing or repeated, as it is in parts cut from a message.
    #[inline(always)]
    pub fn read_kr(&mut self, bytes: &[u8]) -> Step {
        match bytes[0] {
            ESC => read_escape(&KR_ESCAPES, bytes, |_| {}),
            _ => self.read_shifting(Set::KsX1001, bytes),
        }
    }

    #[inline(always)]
    pub fn read_cn(&mut self, bytes: &[u8]) -> Step {
        match *bytes {
            [ESC, b'N' | b'O'] | [ESC, b'N' | b'O', 0x21..=0x7E] => Step::Cut,
            [ESC, shift @ (b'N' | b'O'), row @ 0x21..=0x7E, cell @ 0x21..=0x7E, ..] => {
                let plane = if shift == b'N' { Some(Set::Cns(2)) } else { self.single };
                Step::of(plane.and_then(|plane| plane.character(row, cell)), 4)
            }
            [ESC, ..] => read_escape(&CN_ESCAPES, bytes, |set| match set {
                Set::Cns(2) => {}
                Set::Cns(3..) => self.single = Some(set),
                _ if self.current == Set::Ascii => self.shifted = Some(set),
                _ => (self.shifted, self.current) = (Some(set), set),
            }),
            _ => self.read_shifting(self.shifted.unwrap_or(Set::Gb2312), bytes),
        }
    }

    #[inline(always)]
    fn read_shifting(&mut self, shifted: Set, bytes: &[u8]) -> Step {
        match bytes[0] {
            SO => self.enter(shifted, Step::Shift(1)),
            SI => self.enter(Set::Ascii, Step::Shift(1)),
            b'\n' => self.enter(Set::Ascii, Step::Char('\n', 1)),
            _ => self.current.read(bytes),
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
            _ => self.current.read(bytes),
        }
    }

    fn enter(&mut self, set: Set, step: Step) -> Step {
        self.current = set;
        step
    }

    #[inline]
    pub fn write_jp(&mut self, c: char, out: &mut Sink) -> Option<()> {
        let (set, code) = match c {
            '¥' => (Set::JisRoman, [b'\\', 0]),
            '‾' => (Set::JisRoman, [b'~', 0]),
            '\\' | '~' => (Set::Ascii, [c as u8, 0]),
            ..='\x7F' if self.current == Set::JisRoman => (Set::JisRoman, [plain(c)?, 0]),
            ..='\x7F' => (Set::Ascii, [plain(c)?, 0]),
            _ => Set::JisX0208.code(c)?,
        };
        if self.current != set {
            self.current = set;
            set.announce(&JP_ESCAPES, out);
        }
        push(code, out)
    }

    #[inline]
    pub fn write_kr(&mut self, c: char, out: &mut Sink) -> Option<()> {
        let (set, code) = if c.is_ascii() { (Set::Ascii, [plain(c)?, 0]) } else { Set::KsX1001.code(c)? };
        if self.shifted.replace(Set::KsX1001).is_none() {
            Set::KsX1001.announce(&KR_ESCAPES, out);
        }
        self.shift(set, &[SI], &[SO], out);
        push(code, out)
    }

    #[inline]
    pub fn write_cn(&mut self, c: char, out: &mut Sink) -> Option<()> {
        // Staying in a set saves escapes, but other readers lack many of the symbols in CNS 11643.
        let staying = self.shifted.filter(|_| matches!(c, '\u{4E00}'..='\u{9FFF}'));
        let mut sets = staying.into_iter().chain([Set::Gb2312, Set::Cns(1), Set::Cns(2)]);
        let (set, code) = if c.is_ascii() { (Set::Ascii, [plain(c)?, 0]) } else { sets.find_map(|set| set.code(c))? };
        if set == Set::Cns(2) {
            if self.single.replace(set).is_none() {
                set.announce(&CN_ESCAPES, out);
            }
            out.push(&[ESC, b'N']);
            return push(code, out);
        }
        if set != Set::Ascii && self.shifted.replace(set) != Some(set) {
            // glibc takes up a new set only at the next SO.
            self.shift(Set::Ascii, &[SI], &[SO], out);
            set.announce(&CN_ESCAPES, out);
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
            _ => Set::Gb2312.code(c)?,
        };
        self.shift(set, b"~}", b"~{", out);
        push(code, out)
    }

    #[inline]
    fn shift(&mut self, set: Set, to_ascii: &[u8], from_ascii: &[u8], out: &mut Sink) {
        if self.current != set {
            self.current = set;
            out.push(if set == Set::Ascii { to_ascii } else { from_ascii });
        }
    }

    /// Returns the output to ASCII.
    pub fn close(&mut self, form: Form, out: &mut Sink) {
        let to_ascii: &[u8] = match form {
            Form::Iso2022Jp => JP_ESCAPES[0].0,
            Form::Hz => b"~}",
            _ => &[SI],
        };
        self.shift(Set::Ascii, to_ascii, &[], out);
    }
}

/// Writes a code whose second byte is 0 if it has only one.
#[inline]
fn push([first, second]: [u8; 2], out: &mut Sink) -> Option<()> {
    out.push_code(([first, second, 0, 0], 1 + usize::from(second != 0)));
    Some(())
}
