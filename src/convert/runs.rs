//! Runs of characters in one set of a 7-bit encoding that shifts. They are most of its text, and change no state.

use crate::encoding::MultiByte;
use crate::encoding::iso2022::{Iso2022, Set};
use crate::simd::kernels::Unit;

/// Whether a byte is itself in ASCII's set and has no other effect, in any of the encodings. A tilde shifts in HZ.
#[inline(always)]
fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..b'~')
}

/// Decodes as a kernel does, while the text stays in the set.
#[inline(always)]
pub fn read(encoding: &Iso2022, set: Set, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    if set == Set::Ascii {
        let plain = src.iter().take_while(|&&byte| is_plain(byte));
        let count = dst.iter_mut().zip(plain).map(|(slot, &byte)| *slot = [byte, 0]).count();
        return (count, count);
    }
    let Some(table) = encoding.main_table(set) else { return (0, 0) };
    let mut count = 0;
    for (slot, &[row, cell]) in dst.iter_mut().zip(src.as_chunks().0) {
        // The grid is indexed by the EUC code less its top bit. Private use is left to the steps, as some sets lack it.
        let unit = table.unit(u16::from_be_bytes([row, cell | 0x80]));
        if !matches!((row, cell), (0x21..0x7E, 0x21..=0x7E)) || matches!(unit, 0xE000..=0xF8FF | MultiByte::NO_UNIT..) {
            break;
        }
        *slot = unit.to_le_bytes();
        count += 1;
    }
    let count = table.patches().fold(count, |count, patch| patch.misread.count_outside(&dst[..count]));
    (2 * count, count)
}

/// Encodes as a kernel does, while the text stays in the set.
#[inline(always)]
pub fn write(encoding: &Iso2022, set: Set, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    if set == Set::Ascii {
        let plain = src.iter().take_while(|&&[low, high]| high == 0 && is_plain(low));
        let count = dst.iter_mut().zip(plain).map(|(slot, unit)| *slot = unit[0]).count();
        return (count, count);
    }
    let Some(table) = encoding.main_table(set) else { return (0, 0) };
    let mut count = 0;
    for (slot, &unit) in dst.as_chunks_mut().0.iter_mut().zip(src) {
        let unit = u16::from_le_bytes(unit);
        // EUC-JP has the yen sign and the overline as their full-width forms, which ISO-2022-JP has no need of.
        let ([row @ 0xA1..=0xFE, cell], false) = (table.code(unit), matches!(unit, 0xA5 | 0x203E)) else { break };
        *slot = [row & 0x7F, cell & 0x7F];
        count += 1;
    }
    let count = table.patches().fold(count, |count, patch| patch.miswritten.count_outside(&src[..count]));
    (count, 2 * count)
}
