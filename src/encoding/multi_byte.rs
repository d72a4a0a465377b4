//! The stateless CJK encodings. `tools/src/bin/tables` writes their tables:
//!
//! - `grid`: what each code of one or two bytes reads as, by the code's low 15 bits. No lead byte is 80, so the single
//!   bytes have the first row to themselves.
//! - `codes`: the codes of one or two bytes, with 0 after a single byte, in blocks for 64 characters each.
//! - `starts`: for each 64 characters of the BMP, where their block starts.
//! - `rare` and `ranges`: see `rare.rs`.
//!
//! Numbers are 16 bits, little-endian.

use super::Step;
use super::rare::{CNS_PLANES, HKSCS, JIS_X_0212, read_gb18030, write_gb18030};

/// The tables of an encoding of one to four bytes a character.
pub struct MultiByte {
    grid: &'static [u8; 0x10000],
    starts: &'static [u8; 2048],
    codes: &'static [[u8; 2]],
    rest: Rest,
    /// An encoding that reads as a wider one does not write `rest`.
    writes_rest: bool,
    /// The bytes A1 to DF are characters, not leads.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub has_single_kana: bool,
}

/// What the grid has no room for.
#[derive(Clone, Copy)]
enum Rest {
    Nothing,
    JisX0212,
    Gb18030,
    Hkscs,
    CnsPlanes,
}

macro_rules! tables {
    ($name:literal, $rest:ident) => {
        MultiByte {
            grid: include_bytes!(concat!("tables/", $name, ".grid.bin")),
            starts: include_bytes!(concat!("tables/", $name, ".starts.bin")),
            codes: include_bytes!(concat!("tables/", $name, ".codes.bin")).as_chunks().0,
            rest: Rest::$rest,
            writes_rest: true,
            has_single_kana: false,
        }
    };
}

pub static SHIFT_JIS: MultiByte = MultiByte { has_single_kana: true, ..tables!("shift-jis", Nothing) };
pub static EUC_JP: MultiByte = tables!("euc-jp", JisX0212);
pub static GB18030: MultiByte = tables!("gb18030", Gb18030);
pub static GBK: MultiByte = GB18030.narrow(include_bytes!("tables/gbk.starts.bin"));
pub static GB2312: MultiByte = GB18030.narrow(include_bytes!("tables/gb2312.starts.bin"));
pub static BIG5_HKSCS: MultiByte = tables!("big5-hkscs", Hkscs);
pub static BIG5: MultiByte = BIG5_HKSCS.narrow(include_bytes!("tables/big5.starts.bin"));
pub static EUC_TW: MultiByte = tables!("euc-tw", CnsPlanes);
pub static CP949: MultiByte = tables!("cp949", Nothing);
pub static EUC_KR: MultiByte = CP949.narrow(include_bytes!("tables/euc-kr.starts.bin"));
pub static JOHAB: MultiByte = tables!("johab", Nothing);

/// The codes of Big5-HKSCS that are a letter and a mark.
pub const HKSCS_PAIRS: [([u8; 2], char, char); 4] = [
    ([0x88, 0x62], 'Ê', '\u{304}'),
    ([0x88, 0x64], 'Ê', '\u{30C}'),
    ([0x88, 0xA3], 'ê', '\u{304}'),
    ([0x88, 0xA5], 'ê', '\u{30C}'),
];

impl MultiByte {
    /// From here up, a unit in the grid is not a character.
    pub const NO_UNIT: u16 = 0xFFFD;
    const LEAD: u16 = 0xFFFE;
    pub const NO_CODE: [u8; 2] = [0xFF; 2];

    /// An encoding that reads as this one and writes less.
    const fn narrow(&self, starts: &'static [u8; 2048]) -> Self {
        Self { starts, writes_rest: false, ..*self }
    }

    /// The grid's entry for a single byte, or for a lead and a trail as a big-endian number.
    #[inline(always)]
    pub const fn unit(&self, code: u16) -> u16 {
        u16::from_le_bytes(self.grid.as_chunks().0[code as usize & 0x7FFF])
    }

    #[inline(always)]
    pub fn is_lead(&self, byte: u8) -> bool {
        self.unit(byte.into()) == Self::LEAD
    }

    /// Johab does not: it has a sign in place of the backslash.
    #[inline]
    pub const fn extends_ascii(&self) -> bool {
        self.unit(0x5C) == 0x5C
    }

    pub const fn has_all_of_unicode(&self) -> bool {
        self.writes_rest && matches!(self.rest, Rest::Gb18030)
    }

    pub const fn has_pairs(&self) -> bool {
        matches!(self.rest, Rest::Hkscs)
    }

    /// The code of one or two bytes for a character, or `NO_CODE`.
    #[inline(always)]
    pub fn code(&self, unit: u16) -> [u8; 2] {
        let start = u16::from_le_bytes(self.starts.as_chunks().0[usize::from(unit >> 6)]);
        self.codes[usize::from(start) + usize::from(unit & 63)]
    }

    #[inline(always)]
    pub fn character(&self, code: u16) -> Option<char> {
        let unit = self.unit(code);
        char::from_u32(unit.into()).filter(|_| unit < Self::NO_UNIT)
    }

    /// Reads the start of non-empty `bytes`.
    #[inline]
    pub fn read(&self, bytes: &[u8]) -> Step {
        if !self.is_lead(bytes[0]) {
            return Step::of(self.character(bytes[0].into()), 1);
        }
        let Some(&code) = bytes.first_chunk() else { return Step::Cut };
        match self.character(u16::from_be_bytes(code)) {
            Some(c) => Step::Char(c, 2),
            None => self.read_rest(bytes),
        }
    }

    #[cold]
    fn read_rest(&self, bytes: &[u8]) -> Step {
        // As in the Encoding Standard, a bad sequence does not take an ASCII byte with it: that may be a quote.
        let ending = |c: Option<char>, length: u8| match c {
            Some(c) => Step::Char(c, length),
            None => Step::Malformed(length - u8::from(bytes[usize::from(length) - 1].is_ascii())),
        };
        match (self.rest, bytes) {
            (Rest::JisX0212, [0x8F, 0xA1..=0xFE]) => Step::Cut,
            (Rest::JisX0212, &[0x8F, row @ 0xA1..=0xFE, cell, ..]) => ending(JIS_X_0212.read([0x8F, row, cell]), 3),
            (Rest::Gb18030, [_, b'0'..=b'9'] | [_, b'0'..=b'9', 0x81..=0xFE]) => Step::Cut,
            (Rest::Gb18030, &[a, b @ b'0'..=b'9', c @ 0x81..=0xFE, d @ b'0'..=b'9', ..]) => {
                Step::of(read_gb18030([a, b, c, d]), 4)
            }
            (Rest::Hkscs, &[lead, trail, ..]) => match HKSCS_PAIRS.iter().find(|pair| pair.0 == [lead, trail]) {
                Some(&(_, letter, mark)) => Step::Pair(letter, mark),
                None => ending(HKSCS.read([0, lead, trail]), 2),
            },
            (Rest::CnsPlanes, [0x8E, 0xA1..=0xB0] | [0x8E, 0xA1..=0xB0, 0xA1..=0xFE]) => Step::Cut,
            (Rest::CnsPlanes, &[0x8E, 0xA1, row @ 0xA1..=0xFE, cell, ..]) => match self.read(&[row, cell]) {
                Step::Char(c, _) => Step::Char(c, 4),
                _ => ending(None, 4),
            },
            (Rest::CnsPlanes, &[0x8E, plane @ 0xA2..=0xB0, row @ 0xA1..=0xFE, cell, ..]) => {
                ending(CNS_PLANES.read([plane, row, cell]), 4)
            }
            _ => ending(None, 2),
        }
    }

    /// The code for a character, and its length.
    #[inline]
    pub fn write(&self, c: char) -> Option<([u8; 4], usize)> {
        match u16::try_from(c).map_or(Self::NO_CODE, |unit| self.code(unit)) {
            Self::NO_CODE if self.writes_rest => self.write_rest(c),
            Self::NO_CODE => None,
            [lead, trail] => Some(([lead, trail, 0, 0], 1 + usize::from(trail != 0))),
        }
    }

    fn write_rest(&self, c: char) -> Option<([u8; 4], usize)> {
        match self.rest {
            Rest::Nothing => None,
            Rest::JisX0212 => JIS_X_0212.write(c).map(|[shift, row, cell]| ([shift, row, cell, 0], 3)),
            Rest::Gb18030 => write_gb18030(c).map(|code| (code, 4)),
            // Not in `codes`, so that no kernel writes them before a mark.
            Rest::Hkscs if c == 'Ê' => Some(([0x88, 0x66, 0, 0], 2)),
            Rest::Hkscs if c == 'ê' => Some(([0x88, 0xA7, 0, 0], 2)),
            Rest::Hkscs => HKSCS.write(c).map(|[_, lead, trail]| ([lead, trail, 0, 0], 2)),
            Rest::CnsPlanes => CNS_PLANES.write(c).map(|[plane, row, cell]| ([0x8E, plane, row, cell], 4)),
        }
    }
}
