//! GB18030's codes of four bytes, which run through Unicode in order.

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
