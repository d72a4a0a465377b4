//! The stateless CJK encodings. `tools/src/bin/tables` writes their tables:
//!
//! - `grid`: what each code of one or two bytes reads as, by the code's low 15 bits. No lead byte is 80, so the single
//!   bytes have the first row to themselves.
//! - `reverse`: for each 64 characters of the BMP, where their codes start; then the codes, with 0 after a single byte.
//! - `rare`: the longer codes and the characters past the BMP. A count; that many records, in order, each the last
//!   three bytes of a code and three of a character, big-endian; the records' numbers in the order of the characters.
//! - `ranges`: where each run of GB18030's four-byte codes starts, as the code's number and its character.
//!
//! Other numbers are 16 bits, little-endian.

use super::Step;

/// The tables of an encoding of one to four bytes a character.
pub struct MultiByte {
    grid: &'static [u8; 0x10000],
    starts: &'static [u8; 2048],
    codes: &'static [[u8; 2]],
    rest: Rest,
    /// An encoding that reads as a wider one does not write `rest`.
    writes_rest: bool,
    /// The bytes A1 to DF are characters, not leads.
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

macro_rules! table {
    ($name:literal, $layout:literal) => {
        include_bytes!(concat!("tables/", $name, ".", $layout, ".bin"))
    };
}

// Statics, so that the encodings that share a grid share one copy.
static GB18030_GRID: [u8; 0x10000] = *table!("gb18030", "grid");
static BIG5_GRID: [u8; 0x10000] = *table!("big5", "grid");
static CP949_GRID: [u8; 0x10000] = *table!("cp949", "grid");

pub static SHIFT_JIS: MultiByte = MultiByte {
    has_single_kana: true,
    ..MultiByte::new(table!("shift-jis", "grid"), table!("shift-jis", "reverse"), Rest::Nothing)
};
pub static EUC_JP: MultiByte = MultiByte::new(table!("euc-jp", "grid"), table!("euc-jp", "reverse"), Rest::JisX0212);
pub static GB18030: MultiByte = MultiByte::new(&GB18030_GRID, table!("gb18030", "reverse"), Rest::Gb18030);
pub static GBK: MultiByte = MultiByte::new(&GB18030_GRID, table!("gbk", "reverse"), Rest::Gb18030).narrow();
pub static GB2312: MultiByte = MultiByte::new(&GB18030_GRID, table!("gb2312", "reverse"), Rest::Gb18030).narrow();
pub static BIG5_HKSCS: MultiByte = MultiByte::new(&BIG5_GRID, table!("big5-hkscs", "reverse"), Rest::Hkscs);
pub static BIG5: MultiByte = MultiByte::new(&BIG5_GRID, table!("big5", "reverse"), Rest::Hkscs).narrow();
pub static EUC_TW: MultiByte = MultiByte::new(table!("euc-tw", "grid"), table!("euc-tw", "reverse"), Rest::CnsPlanes);
pub static CP949: MultiByte = MultiByte::new(&CP949_GRID, table!("cp949", "reverse"), Rest::Nothing);
pub static EUC_KR: MultiByte = MultiByte::new(&CP949_GRID, table!("euc-kr", "reverse"), Rest::Nothing);
pub static JOHAB: MultiByte = MultiByte::new(table!("johab", "grid"), table!("johab", "reverse"), Rest::Nothing);

static JIS_X_0212: Rare = Rare::new(table!("euc-jp", "rare"));
static HKSCS: Rare = Rare::new(table!("big5", "rare"));
static CNS_PLANES: Rare = Rare::new(table!("euc-tw", "rare"));
static GB18030_RANGES: &[[u8; 4]] = table!("gb18030", "ranges").as_chunks().0;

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

    const fn new(grid: &'static [u8; 0x10000], reverse: &'static [u8], rest: Rest) -> Self {
        let (starts, codes) = reverse.split_first_chunk().expect("a whole table");
        Self { grid, starts, codes: codes.as_chunks().0, rest, writes_rest: true, has_single_kana: false }
    }

    const fn narrow(self) -> Self {
        Self { writes_rest: false, ..self }
    }

    /// The grid's entry for a single byte, or for a lead and a trail as a big-endian number.
    #[inline(always)]
    pub fn unit(&self, code: u16) -> u16 {
        u16::from_le_bytes(self.grid.as_chunks().0[usize::from(code & 0x7FFF)])
    }

    #[inline(always)]
    pub fn is_lead(&self, byte: u8) -> bool {
        self.unit(byte.into()) == Self::LEAD
    }

    /// Johab does not: it has a sign in place of the backslash.
    #[inline]
    pub fn extends_ascii(&self) -> bool {
        self.unit(0x5C) == 0x5C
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
            // Not in the reverse table, so that no kernel writes them before a mark.
            Rest::Hkscs if c == 'Ê' => Some(([0x88, 0x66, 0, 0], 2)),
            Rest::Hkscs if c == 'ê' => Some(([0x88, 0xA7, 0, 0], 2)),
            Rest::Hkscs => HKSCS.write(c).map(|[_, lead, trail]| ([lead, trail, 0, 0], 2)),
            Rest::CnsPlanes => CNS_PLANES.write(c).map(|[plane, row, cell]| ([0x8E, plane, row, cell], 4)),
        }
    }
}

struct Rare {
    records: &'static [[[u8; 3]; 2]],
    by_char: &'static [[u8; 2]],
}

impl Rare {
    const fn new(file: &'static [u8]) -> Self {
        let (count, rest) = file.split_first_chunk().expect("a whole table");
        let (records, by_char) = rest.split_at(6 * u16::from_le_bytes(*count) as usize);
        Self { records: records.as_chunks().0.as_chunks().0, by_char: by_char.as_chunks().0 }
    }

    fn read(&self, code: [u8; 3]) -> Option<char> {
        let at = self.records.binary_search_by_key(&number(code), |record| number(record[0])).ok()?;
        char::from_u32(number(self.records[at][1]))
    }

    fn write(&self, c: char) -> Option<[u8; 3]> {
        let record = |entry: &[u8; 2]| self.records[usize::from(u16::from_le_bytes(*entry))];
        let at = self.by_char.binary_search_by_key(&c.into(), |entry| number(record(entry)[1])).ok()?;
        Some(record(&self.by_char[at])[0])
    }
}

fn number([a, b, c]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, a, b, c])
}

const GB18030_SWAPPED: (u32, char) = (7457, '\u{E7C7}');
const GB18030_BMP_END: u32 = 39420;
const GB18030_ASTRAL: u32 = 189_000;

/// Maps `value` from column `from` of the ranges to the other column.
fn across_ranges(value: u32, from: usize) -> u32 {
    let column = |range: &[u8; 4], at: usize| u32::from(u16::from_le_bytes(range.as_chunks().0[at]));
    let range = &GB18030_RANGES[GB18030_RANGES.partition_point(|range| column(range, from) <= value) - 1];
    value - column(range, from) + column(range, 1 - from)
}

fn read_gb18030(code: [u8; 4]) -> Option<char> {
    let [a, b, c, d] = code.map(u32::from);
    match (((a - 0x81) * 10 + b - 0x30) * 126 + c - 0x81) * 10 + d - 0x30 {
        number if number == GB18030_SWAPPED.0 => Some(GB18030_SWAPPED.1),
        number @ ..GB18030_BMP_END => char::from_u32(across_ranges(number, 0)),
        number => char::from_u32(number.checked_sub(GB18030_ASTRAL)? + 0x10000),
    }
}

fn write_gb18030(c: char) -> Option<[u8; 4]> {
    let number = match c {
        // Its code, A3A0, reads as the ideographic space.
        '\u{E5E5}' => return None,
        _ if c == GB18030_SWAPPED.1 => GB18030_SWAPPED.0,
        ..='\u{FFFF}' => across_ranges(c.into(), 1),
        _ => u32::from(c) - 0x10000 + GB18030_ASTRAL,
    };
    Some(
        [number / 12600 + 0x81, number / 1260 % 10 + 0x30, number / 10 % 126 + 0x81, number % 10 + 0x30]
            .map(|n| n as u8),
    )
}
