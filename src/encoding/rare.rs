//! The CJK codes that are longer than two bytes, or stand for characters past the BMP. They are searched for, since
//! their tables should be small. Numbers in them are little-endian.

pub static JIS_X_0212: Rare = Rare::new(include_bytes!("tables/euc-jp.rare.bin"));
pub static HKSCS: Rare = Rare::new(include_bytes!("tables/big5-hkscs.rare.bin"));
pub static CNS_PLANES: Rare = Rare::new(include_bytes!("tables/euc-tw.rare.bin"));

/// Characters by the last three bytes of their codes. The file has the first two lengths, then the three lists.
pub struct Rare {
    /// For each run of consecutive codes, the first code and where its character is. The last only ends the others.
    runs: &'static [[u8; 5]],
    chars: &'static [[u8; 3]],
    /// Where the characters that are written are, in their own order.
    by_char: &'static [[u8; 2]],
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn first_code(run: &[u8; 5]) -> usize {
    number(&run[..3])
}

fn first_place(run: &[u8; 5]) -> usize {
    number(&run[3..])
}

impl Rare {
    const fn new(file: &'static [u8]) -> Self {
        let [a, b, c, d, rest @ ..] = file else { panic!("not a whole table") };
        let (runs, rest) = rest.split_at(5 * u16::from_le_bytes([*a, *b]) as usize);
        let (chars, by_char) = rest.split_at(3 * u16::from_le_bytes([*c, *d]) as usize);
        Self { runs: runs.as_chunks().0, chars: chars.as_chunks().0, by_char: by_char.as_chunks().0 }
    }

    pub fn read(&self, [a, b, c]: [u8; 3]) -> Option<char> {
        let code = number(&[c, b, a]);
        let after = self.runs.partition_point(|run| first_code(run) <= code);
        let [run, next] = self.runs[after.checked_sub(1)?..].first_chunk()?;
        let chars = &self.chars[first_place(run)..first_place(next)];
        char::from_u32(number(chars.get(code - first_code(run))?) as u32)
    }

    pub fn write(&self, c: char) -> Option<[u8; 3]> {
        let found =
            self.by_char.binary_search_by_key(&(c as usize), |place| number(&self.chars[number(place)])).ok()?;
        let place = number(&self.by_char[found]);
        let run = &self.runs[self.runs.partition_point(|run| first_place(run) <= place) - 1];
        let [.., a, b, c] = (first_code(run) + place - first_place(run)).to_be_bytes();
        Some([a, b, c])
    }
}

/// Where each run of GB18030's four-byte codes starts, as the code's number and its character.
static GB18030_RANGES: &[[u8; 4]] = include_bytes!("tables/gb18030.ranges.bin").as_chunks().0;
const GB18030_SWAPPED: (u32, char) = (7457, '\u{E7C7}');
const GB18030_BMP_END: u32 = 39420;
const GB18030_ASTRAL: u32 = 189_000;

/// Maps `value` from column `from` of the ranges to the other column.
fn across_ranges(value: u32, from: usize) -> u32 {
    let column = |range: &[u8; 4], at: usize| u32::from(u16::from_le_bytes(range.as_chunks().0[at]));
    let range = &GB18030_RANGES[GB18030_RANGES.partition_point(|range| column(range, from) <= value) - 1];
    value - column(range, from) + column(range, 1 - from)
}

pub fn read_gb18030(code: [u8; 4]) -> Option<char> {
    let [a, b, c, d] = code.map(u32::from);
    match (((a - 0x81) * 10 + b - 0x30) * 126 + c - 0x81) * 10 + d - 0x30 {
        number if number == GB18030_SWAPPED.0 => Some(GB18030_SWAPPED.1),
        number @ ..GB18030_BMP_END => char::from_u32(across_ranges(number, 0)),
        number => char::from_u32(number.checked_sub(GB18030_ASTRAL)? + 0x10000),
    }
}

pub fn write_gb18030(c: char) -> Option<[u8; 4]> {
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
