//! The stateless CJK encodings. `tools/src/bin/tables` writes their tables:
//!
//! - `grid`: what each code of one or two bytes reads as, by the code's low 15 bits. No lead byte is 80, so the single
//!   bytes have the first row to themselves.
//! - `codes`: the codes of one or two bytes, with 0 after a single byte, in blocks for 64 characters each.
//! - `starts`: for each 64 characters of the BMP, where their block starts.
//! - `list`, `patch` and `ranges`: see `code_list.rs`, `patch.rs` and `gb18030.rs`.
//!
//! Numbers are 16 bits, little-endian.

use super::Step;
use super::code_list::{Code, CodeList};
use super::gb18030::{read_gb18030, write_gb18030};
use super::patch::Patch;
use std::ops::Range;

/// The tables of an encoding of one to four bytes a character. The kernels know only `grid`, `starts` and `codes`.
#[derive(Clone, Copy)]
pub struct MultiByte {
    grid: &'static [u8; 0x10000],
    starts: &'static [u8; 2048],
    codes: &'static [[u8; 2]],
    rest: Rest,
    /// An encoding that reads as a wider one does not write `rest`.
    writes_rest: bool,
    /// The start and the end of the high bytes that are characters, between ranges of leads.
    #[allow(dead_code, reason = "only vector kernels read it")]
    pub singles: [u8; 2],
    /// What amends all of the above, in order.
    patches: [Option<&'static Patch>; 2],
}

/// What the grid has no room for.
#[derive(Clone, Copy)]
pub enum Rest {
    Nothing,
    /// Codes of two bytes for pairs and for characters past the BMP.
    Doubles(&'static CodeList),
    /// 8F, a row and a cell.
    AfterSingleShift(&'static CodeList),
    /// 8E, a plane, a row and a cell.
    Planes(&'static CodeList),
    Gb18030,
}

impl MultiByte {
    /// From here up, a unit in the grid is not a character.
    pub const NO_UNIT: u16 = 0xFFFD;
    const LEAD: u16 = 0xFFFE;
    pub const NO_CODE: [u8; 2] = [0xFF; 2];

    pub(super) const fn new(
        grid: &'static [u8; 0x10000],
        starts: &'static [u8; 2048],
        codes: &'static [u8],
        rest: Rest,
    ) -> Self {
        let codes = codes.as_chunks().0;
        Self { grid, starts, codes, rest, writes_rest: true, singles: [0x81; 2], patches: [None; 2] }
    }

    pub(super) const fn with_singles(self, bytes: Range<u8>) -> Self {
        Self { singles: [bytes.start, bytes.end], ..self }
    }

    /// An encoding that reads as this one and writes less.
    pub(super) const fn narrow(self, starts: &'static [u8; 2048]) -> Self {
        Self { starts, writes_rest: false, ..self }
    }

    pub(super) const fn without_rest(self) -> Self {
        Self { rest: Rest::Nothing, ..self }
    }

    pub(super) const fn patched(self, patch: &'static Patch) -> Self {
        let patches = match self.patches {
            [None, _] => [Some(patch), None],
            [first, None] => [first, Some(patch)],
            _ => panic!("no room for a third patch"),
        };
        Self { patches, ..self }
    }

    #[inline(always)]
    pub fn patches(&self) -> impl Iterator<Item = &'static Patch> {
        self.patches.into_iter().map_while(|patch| patch)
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

    /// The list that has the pairs which it writes.
    pub const fn pair_list(&self) -> Option<&'static CodeList> {
        match (self.patches[0], self.rest) {
            (Some(Patch { list, .. }), _) if list.has_pairs() => Some(list),
            (_, Rest::Doubles(list)) if self.writes_rest && list.has_pairs() => Some(list),
            _ => None,
        }
    }

    /// The code of one or two bytes for a character, or `NO_CODE`.
    #[inline(always)]
    pub fn code(&self, unit: u16) -> [u8; 2] {
        let start = u16::from_le_bytes(self.starts.as_chunks().0[usize::from(unit >> 6)]);
        self.codes[usize::from(start) + usize::from(unit & 63)]
    }

    #[inline(always)]
    fn character(&self, code: u16) -> Option<char> {
        let unit = self.unit(code);
        char::from_u32(unit.into()).filter(|_| unit < Self::NO_UNIT)
    }

    /// The quick way to a code of two bytes, if it is in the grid and no patch amends it.
    #[inline(always)]
    pub fn read_common(&self, code: [u8; 2]) -> Option<char> {
        let c = self.character(u16::from_be_bytes(code))?;
        (self.patches[0].is_none() || self.patches().all(|patch| !patch.misread.contains(c.into()))).then_some(c)
    }

    /// Reads the start of non-empty `bytes`.
    #[inline(always)]
    pub fn read(&self, bytes: &[u8]) -> Step {
        if self.patches[0].is_none() { self.read_unpatched(bytes) } else { self.read_patched(bytes) }
    }

    #[inline(never)]
    fn read_patched(&self, bytes: &[u8]) -> Step {
        self.patches().fold(self.read_unpatched(bytes), |below, patch| patch.read(bytes, below))
    }

    #[inline(always)]
    fn read_unpatched(&self, bytes: &[u8]) -> Step {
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
            (Rest::Doubles(list), &[lead, trail, ..]) => list.double([lead, trail]).unwrap_or(ending(None, 2)),
            (Rest::AfterSingleShift(_), [0x8F, 0xA1..=0xFE]) => Step::Cut,
            (Rest::AfterSingleShift(list), [0x8F, 0xA1..=0xFE, _, ..]) => ending(list.character(&bytes[..3]), 3),
            (Rest::Planes(_), [0x8E, 0xA1..=0xB0] | [0x8E, 0xA1..=0xB0, 0xA1..=0xFE]) => Step::Cut,
            (Rest::Planes(_), &[0x8E, 0xA1, row @ 0xA1..=0xFE, cell, ..]) => {
                ending(self.character(u16::from_be_bytes([row, cell])), 4)
            }
            (Rest::Planes(list), [0x8E, 0xA2..=0xB0, 0xA1..=0xFE, _, ..]) => ending(list.character(&bytes[..4]), 4),
            (Rest::Gb18030, [_, b'0'..=b'9'] | [_, b'0'..=b'9', 0x81..=0xFE]) => Step::Cut,
            (Rest::Gb18030, &[a, b @ b'0'..=b'9', c @ 0x81..=0xFE, d @ b'0'..=b'9', ..]) => {
                Step::of(read_gb18030([a, b, c, d]), 4)
            }
            _ => ending(None, 2),
        }
    }

    #[inline(always)]
    pub fn write(&self, c: char) -> Option<Code> {
        let unpatched = match u16::try_from(c).map_or(Self::NO_CODE, |unit| self.code(unit)) {
            Self::NO_CODE => self.write_rest(c),
            [lead, trail] => Some(([lead, trail, 0, 0], 1 + usize::from(trail != 0))),
        };
        match self.patches {
            [None, _] => unpatched,
            _ => self.patches().fold(unpatched, |below, patch| patch.write(c, below)),
        }
    }

    fn write_rest(&self, c: char) -> Option<Code> {
        match self.rest {
            Rest::Doubles(list) | Rest::AfterSingleShift(list) | Rest::Planes(list) if self.writes_rest => {
                list.write(c)
            }
            Rest::Gb18030 if self.writes_rest => write_gb18030(c).map(|code| (code, 4)),
            _ => None,
        }
    }
}
