//! The CJK kernels' look-ups, which are scalar. They work in batches, so that a vector is never loaded from stores that
//! are still under way.

use super::super::{Unit, portable};
use crate::encoding::MultiByte;

const BATCH: usize = 256;

/// A bit for each trail byte among 64, given those that may lead and, in `owed`, whether the first is a trail.
///
/// In a run of possible leads every other one is a trail, so it matters whether the run starts at an even place. The
/// subtraction's borrow runs the length of the run just if it does, and so flips the pattern of odd places there.
#[inline(always)]
pub fn trails(may_lead: u64, owed: u64) -> u64 {
    const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    let runs = may_lead & !owed;
    ((runs << 1 | ODD).wrapping_sub(runs) ^ ODD ^ runs) | owed
}

/// `widen` takes blocks of ASCII. `split` cuts input into codes as `MultiByte::unit` takes them, and says how many bytes
/// made how many.
#[inline(always)]
pub fn decode(
    set: &MultiByte,
    src: &[u8],
    dst: &mut [Unit],
    widen: impl Fn(&[u8], &mut [Unit]) -> usize,
    split: impl Fn(&[u8], &mut [Unit]) -> (usize, usize),
) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while read < src.len() {
        let ascii = if set.extends_ascii() { widen(&src[read..], &mut dst[written..]) } else { 0 };
        (read, written) = (read + ascii, written + ascii);
        // Batches grow, so that the work thrown away at a stop is in proportion to the work kept.
        let room = written.clamp(BATCH / 2, 4 * BATCH).min(dst.len() - written);
        let (length, count) = split(&src[read..], &mut dst[written..written + room]);
        let units = &mut dst[written..written + count];
        read_in_place(set, units);
        if count == 0 || greatest(units) >= MultiByte::NO_UNIT {
            let (length, count) = portable::multi_byte_to_units(set, &src[read..], units);
            return (read + length, written + count);
        }
        (read, written) = (read + length, written + count);
    }
    (read, written)
}

/// `narrow` takes blocks of ASCII. `join` writes codes without the 0 after a single byte, given room for two bytes each,
/// and says how many made how many bytes.
#[inline(always)]
pub fn encode(
    set: &MultiByte,
    src: &[Unit],
    dst: &mut [u8],
    narrow: impl Fn(&[Unit], &mut [u8]) -> usize,
    join: impl Fn(&[Unit], &mut [u8]) -> (usize, usize),
) -> (usize, usize) {
    let (mut read, mut written, mut codes) = (0, 0, [[0; 2]; BATCH]);
    // The twin needs room for two bytes to write one.
    let last = dst.len().saturating_sub(1);
    loop {
        let ascii = if set.extends_ascii() { narrow(&src[read..], &mut dst[written.min(last)..last]) } else { 0 };
        (read, written) = (read + ascii, written + ascii);
        let units = &src[read..src.len().min(read + BATCH.min((dst.len() - written) / 2))];
        let codes = &mut codes[..units.len()];
        write_codes(set, units, codes);
        let has_all = greatest(codes).to_le_bytes() != MultiByte::NO_CODE;
        let found =
            if has_all { codes.len() } else { codes.iter().take_while(|&&it| it != MultiByte::NO_CODE).count() };
        let (count, length) = join(&codes[..found], &mut dst[written..]);
        (read, written) = (read + count, written + length);
        if count < BATCH {
            return (read, written);
        }
    }
}

/// With no early exit, and a last block that overlaps the one before, this compiles to vector code alone.
#[inline(always)]
fn greatest(units: &[Unit]) -> u16 {
    let Some(last) = units.last_chunk::<32>() else {
        return units.iter().fold(0, |most, &unit| most.max(u16::from_le_bytes(unit)));
    };
    let mut most = last.map(u16::from_le_bytes);
    for block in units.as_chunks::<32>().0 {
        most.iter_mut().zip(block).for_each(|(most, &unit)| *most = u16::from_le_bytes(unit).max(*most));
    }
    most.into_iter().fold(0, u16::max)
}

// These two go by eights, which are unrolled. Inlined, they would be compiled to slow moves in and out of wide vectors.

#[inline(never)]
fn read_in_place(set: &MultiByte, codes: &mut [Unit]) {
    let read = |code: &mut Unit| *code = set.unit(u16::from_le_bytes(*code)).to_le_bytes();
    let (eights, rest) = codes.as_chunks_mut::<8>();
    eights.iter_mut().for_each(|eight| eight.iter_mut().for_each(read));
    rest.iter_mut().for_each(read);
}

#[inline(never)]
fn write_codes(set: &MultiByte, units: &[Unit], codes: &mut [Unit]) {
    let write = |codes: &mut [Unit], units: &[Unit]| {
        codes.iter_mut().zip(units).for_each(|(code, &unit)| *code = set.code(u16::from_le_bytes(unit)));
    };
    let ((code_eights, last_codes), (unit_eights, last_units)) = (codes.as_chunks_mut::<8>(), units.as_chunks::<8>());
    code_eights.iter_mut().zip(unit_eights).for_each(|(codes, units)| write(codes, units));
    write(last_codes, last_units);
}
