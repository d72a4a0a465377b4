//! Conversion by copying a block as if it were ASCII, then mending each character that is not. That is fastest where
//! those are few, and takes the characters past the BMP, which the shuffles of AVX2 and NEON do not.
//!
//! Each function is given the back end's way to a bit for each item of a block that is not ASCII.

use super::super::Unit;
use super::super::portable::{four, two_or_three};
use crate::encoding::Page;
use crate::encoding::unicode::{join_surrogates, write_utf8};

/// How far past a block a copy from its last character reaches.
const SPARE: usize = 68;

/// A block of a page with more than a few high bytes is faster by way of UTF-16.
#[inline(always)]
fn if_few(page: &Page, others: u64) -> Option<u64> {
    (page.extends_ascii && others.count_ones() <= 16).then_some(others)
}

#[inline(always)]
pub fn page_to_utf8(page: &Page, src: &[u8], dst: &mut [u8], others: impl Fn(&[u8; 64]) -> u64) -> (usize, usize) {
    let mend = |[byte, ..]: [u8; 4]| match page.units[usize::from(byte)] {
        unit @ 0x80..0x800 => Some((1, ([0xC0 | (unit >> 6) as u8, 0x80 | unit as u8 & 0x3F, 0, 0], 2))),
        _ => Some((1, write_utf8(page.read(byte)?))),
    };
    // With at most 16 characters that grow, a block stays under 128 bytes.
    let blocks = |src: &[u8], dst: &mut [u8]| {
        convert::<_, _, _, { 128 + SPARE }>(src, dst, |block| if_few(page, others(block)), |byte| byte, mend)
    };
    let mut padded = [b' '; 64 + SPARE];
    let is_short = src.len() <= 64;
    match (src.first_chunk::<32>(), src.last_chunk::<32>()) {
        _ if !is_short => {}
        // Two copies of a known size cost less than one of an unknown.
        (Some(first), Some(last)) => {
            padded[..32].copy_from_slice(first);
            padded[src.len() - 32..][..32].copy_from_slice(last);
        }
        _ => padded[..src.len()].copy_from_slice(src),
    }
    let (read, written) = blocks(if is_short { &padded } else { src }, dst);
    let padding = read.saturating_sub(src.len());
    (read - padding, written - padding)
}

#[inline(always)]
pub fn utf8_to_page(page: &Page, src: &[u8], dst: &mut [u8], others: impl Fn(&[u8; 64]) -> u64) -> (usize, usize) {
    let mend = |bytes| {
        let (unit, length) = two_or_three(u32::from_le_bytes(bytes))?;
        Some((length, ([page.byte(unit)?], 1)))
    };
    convert::<_, _, _, { 128 + SPARE }>(src, dst, |block| if_few(page, others(block)), |byte| byte, mend)
}

/// Runs `bmp`, and takes the blocks at which it stops for a character past the BMP.
#[inline(always)]
pub fn utf8_to_units(
    src: &[u8],
    dst: &mut [Unit],
    bmp: impl Fn(&[u8], &mut [Unit]) -> (usize, usize),
    others: impl Fn(&[u8; 64]) -> u64,
) -> (usize, usize) {
    let has_four = |block: &[u8; 64]| block.iter().fold(0, |most, &byte| byte.max(most)) >= 0xF0;
    let mend = |bytes| {
        let word = u32::from_le_bytes(bytes);
        let short = || two_or_three(word).map(|(unit, length)| (length, ([unit.to_le_bytes(); 2], 1)));
        four(word).map(|pair| (4, (pair, 2))).or_else(short)
    };
    let others = |block: &_| has_four(block).then(|| others(block));
    in_turns(src, dst, bmp, |src, dst| convert::<_, _, _, { 256 + SPARE }>(src, dst, others, |byte| [byte, 0], mend))
}

/// Runs `bmp`, and takes the blocks at which it stops for a surrogate.
#[inline(always)]
pub fn units_to_utf8(
    src: &[Unit],
    dst: &mut [u8],
    bmp: impl Fn(&[Unit], &mut [u8]) -> (usize, usize),
    others: impl Fn(&[Unit; 64]) -> u64,
) -> (usize, usize) {
    let is_surrogate = |&unit: &Unit| u16::from_le_bytes(unit) & 0xF800 == 0xD800;
    let has_pair = |block: &[Unit; 64]| block.iter().fold(false, |any, unit| any | is_surrogate(unit));
    let mend = |[first, second, ..]: [Unit; 4]| match [first, second].map(|unit| u32::from(u16::from_le_bytes(unit))) {
        [high @ 0xD800..0xDC00, low] => Some((2, write_utf8(join_surrogates(high, low)?))),
        [unit, _] => Some((1, write_utf8(char::from_u32(unit)?))),
    };
    let others = |block: &_| has_pair(block).then(|| others(block));
    in_turns(src, dst, bmp, |src, dst| {
        convert::<_, _, _, { 256 + SPARE }>(src, dst, others, |unit| u16::from_le_bytes(unit) as u8, mend)
    })
}

#[inline(always)]
fn in_turns<From, To>(
    mut src: &[From],
    dst: &mut [To],
    bmp: impl Fn(&[From], &mut [To]) -> (usize, usize),
    beyond: impl Fn(&[From], &mut [To]) -> (usize, usize),
) -> (usize, usize) {
    let (length, mut written) = (src.len(), 0);
    loop {
        let first = bmp(src, &mut dst[written..]);
        let second = beyond(&src[first.0..], &mut dst[written + first.1..]);
        (src, written) = (&src[first.0 + second.0..], written + first.1 + second.1);
        if second.0 == 0 {
            return (length - src.len(), written);
        }
    }
}

/// `others` may refuse a block, and `mend` a character. That gives the length of the character that some items start
/// with, and its code with the length of that. `ROOM` is `SPARE` more than a power of two that no block grows to.
#[inline(always)]
fn convert<From: Copy, To: Copy, const LONGEST: usize, const ROOM: usize>(
    src: &[From],
    dst: &mut [To],
    others: impl Fn(&[From; 64]) -> Option<u64>,
    ascii: impl Fn(From) -> To,
    mend: impl Fn([From; 4]) -> Option<(usize, ([To; LONGEST], usize))>,
) -> (usize, usize) {
    let copy = |from: &[From], to: &mut [To]| {
        to[..64].iter_mut().zip(&from[..64]).for_each(|(slot, &item)| *slot = ascii(item));
    };
    let (mut read, mut written) = (0, 0);
    while let (Some(block), Some(room)) =
        (src[read..].first_chunk::<{ 64 + SPARE }>(), dst[written..].first_chunk_mut::<ROOM>())
        && let Some(mut left) = block.first_chunk().and_then(&others)
    {
        copy(block, room);
        // Where the last character that was mended ends, in the input and in the output.
        let (mut from, mut to) = (0, 0);
        while left != 0 {
            let at = left.trailing_zeros() as usize;
            // No block outgrows its room, but the mask lets the compiler see that.
            let place = (to + at - from) & (ROOM - SPARE - 1);
            let Some((length, (code, count))) = mend([block[at], block[at + 1], block[at + 2], block[at + 3]]) else {
                return (read + at, written + place);
            };
            (from, to) = (at + length, place + count);
            room[place..place + LONGEST].copy_from_slice(&code);
            // What follows has moved, so it is copied again.
            copy(&block[from..], &mut room[to..]);
            left &= u64::MAX << length << at;
        }
        (read, written) = (read + from.max(64), written + to + 64usize.saturating_sub(from));
    }
    (read, written)
}
