//! Runs of characters in one set of a 7-bit encoding that shifts. They are most of its text, and change no state.
//!
//! Codes of two bytes go four at a time, as the lanes of a number. Each test leaves a bit in the lanes that fail it.

use crate::encoding::MultiByte;
use crate::encoding::iso2022::{Iso2022, Set};
use crate::simd::kernels::Unit;

/// How many fours a run may have. It bounds the work that is thrown away at a character that a patch amends.
const MOST_FOURS: usize = 16;

/// Times this, a number is in each lane.
const LANES: u64 = 0x0001_0001_0001_0001;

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
    let count = by_fours(
        src,
        dst.as_flattened_mut(),
        #[inline(always)]
        |codes| {
            // The grid is indexed by the EUC code, as a big-endian number, less its top bit.
            let units = each_lane(codes, |code| table.unit(code.swap_bytes() | 0x80));
            let missing = ((units & (0x7FFF * LANES)) + u64::from(MultiByte::NO_UNIT.wrapping_neg()) * LANES) & units;
            (units, outside_sets(codes) | missing & (0x8000 * LANES))
        },
    );
    // GB18030 fills the gaps of GB 2312 with private use.
    let is_public = |unit: &&Unit| !matches!(unit, [_, 0xE0..=0xF8]);
    let count = if set == Set::Gb2312 { dst[..count].iter().take_while(is_public).count() } else { count };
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
    let count = by_fours(
        src.as_flattened(),
        dst,
        #[inline(always)]
        |units| {
            let codes = each_lane(units, |unit| u16::from_le_bytes(table.code(unit))) ^ (0x8080 * LANES);
            // EUC-JP writes these two as their full-width twins, but ISO-2022-JP has them in another set.
            (codes, outside_sets(codes) | equal_to(units, '¥') | equal_to(units, '‾'))
        },
    );
    let count = table.patches().fold(count, |count, patch| patch.miswritten.count_outside(&src[..count]));
    (count, 2 * count)
}

/// Converts lanes up to the first that fails a test, and says how many. So a test may be wrong about the lanes after.
#[inline(always)]
fn by_fours(src: &[u8], dst: &mut [u8], convert: impl Fn(u64) -> (u64, u64)) -> usize {
    let mut count = 0;
    for (&four, room) in src.as_chunks().0.iter().zip(dst.as_chunks_mut().0).take(MOST_FOURS) {
        let (result, failed) = convert(u64::from_le_bytes(four));
        *room = result.to_le_bytes();
        if failed != 0 {
            return count + failed.trailing_zeros() as usize / 16;
        }
        count += 4;
    }
    count
}

#[inline(always)]
fn each_lane(lanes: u64, convert: impl Fn(u16) -> u16) -> u64 {
    let lane = |shift: u32| u64::from(convert((lanes >> shift) as u16)) << shift;
    lane(0) | lane(16) | lane(32) | lane(48)
}

/// Fails unless the row is 21 to 7D and the cell 21 to 7E. Adding 5F carries into a byte's top bit from 21 up, and
/// adding 2 or 1 past those ends.
#[inline(always)]
fn outside_sets(codes: u64) -> u64 {
    (codes | !codes.wrapping_add(0x5F5F * LANES) | codes.wrapping_add(0x0102 * LANES)) & (0x8080 * LANES)
}

/// Only a difference of zero gains its top bit by losing one.
#[inline(always)]
fn equal_to(units: u64, c: char) -> u64 {
    let differences = units ^ (u64::from(c) * LANES);
    differences.wrapping_sub(LANES) & !differences & (0x8000 * LANES)
}
