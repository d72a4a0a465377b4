//! The kernels for NEON. Each takes whole blocks, and stops before one that holds anything unusual.
//!
//! They work out a result for every position at once, then squeeze out the unwanted ones with a shuffle from a table,
//! so that nothing branches on the length of a character. Units are kept as a vector of low bytes and one of high.

mod multi_byte;
mod page;
mod utf8;

pub use multi_byte::{multi_byte_to_units, units_to_multi_byte};
pub use page::{page_to_units, page_to_utf8, units_to_page, utf8_to_page};
pub use utf8::{units_to_utf8, utf8_to_units};

use super::Unit;
use super::shared::shuffles::{CODES, Shuffles, THREES, UNITS};
use std::arch::aarch64::*;

type Vector = uint8x16_t;

/// The first 16 bytes.
#[inline]
#[target_feature(enable = "neon")]
fn load(bytes: &[u8]) -> Vector {
    // SAFETY: the slice has the size of the vector, and the load needs no alignment.
    unsafe { vld1q_u8(bytes[..16].as_ptr()) }
}

#[inline]
#[target_feature(enable = "neon")]
fn store(bytes: &mut [u8], vector: Vector) {
    // SAFETY: as in `load`.
    unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), vector) }
}

/// The low bytes and the high bytes of the first 16 units.
#[inline]
#[target_feature(enable = "neon")]
fn load_units(units: &[Unit]) -> [Vector; 2] {
    // SAFETY: as in `load`.
    let uint8x16x2_t(low, high) = unsafe { vld2q_u8(units[..16].as_ptr().cast()) };
    [low, high]
}

#[inline]
#[target_feature(enable = "neon")]
fn store_units(units: &mut [Unit], [low, high]: [Vector; 2]) {
    // SAFETY: as in `load`.
    unsafe { vst2q_u8(units[..16].as_mut_ptr().cast(), uint8x16x2_t(low, high)) }
}

#[inline]
#[target_feature(enable = "neon")]
fn bytes(byte: u8) -> Vector {
    vdupq_n_u8(byte)
}

/// What a function gives for the start of each 16 of a block.
#[inline(always)]
fn quarters<T>(mut each: impl FnMut(usize) -> T) -> [T; 4] {
    [each(0), each(16), each(32), each(48)]
}

/// The greatest byte of the vectors ORed together: it is below a power of two just if all of theirs are.
#[inline]
#[target_feature(enable = "neon")]
fn greatest([a, b, c, d]: [Vector; 4]) -> u8 {
    vmaxvq_u8(vorrq_u8(vorrq_u8(a, b), vorrq_u8(c, d)))
}

/// A bit for each of 64 bytes that are all ones or all zeros. Each keeps the bit of its place among eight, and three
/// rounds of adding neighbours sum the eights.
#[inline]
#[target_feature(enable = "neon")]
fn bits(flags: [Vector; 4]) -> u64 {
    let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
    let [a, b, c, d] = quarters(|at| vandq_u8(flags[at / 16], weights));
    let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
    vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
}

/// Stores eight vectors, each squeezed by its byte of `dropped` and after what is kept of the one before. Each bit
/// takes `size` of a vector's `most` bytes. Gives the length of it all. The vectors are made two at a time, for each
/// quarter of a block, since there are not registers enough to make them all first.
#[inline]
#[target_feature(enable = "neon")]
fn store_squeezed(
    dst: &mut [u8; 128],
    shuffles: &Shuffles,
    mut pair: impl FnMut(usize) -> [Vector; 2],
    dropped: u64,
    (most, size): (u8, u8),
) -> usize {
    let lengths = vmls_u8(vdup_n_u8(most), vcnt_u8(vcreate_u8(dropped)), vdup_n_u8(size));
    // The product's bytes are the running sums of the lengths.
    let ends = vget_lane_u64::<0>(vreinterpret_u64_u8(lengths)).wrapping_mul(0x0101_0101_0101_0101);
    let mut put = |number: usize, vector| {
        let squeezed = vqtbl1q_u8(vector, load(shuffles.get((dropped >> (8 * number)) as u8)));
        let start = usize::from((ends << 8 >> (8 * number)) as u8);
        debug_assert!(start <= 16 * number);
        // SAFETY: no vector keeps more than its 16 bytes, so even the last starts at 112 or before.
        unsafe { vst1q_u8(dst.as_mut_ptr().add(start), squeezed) };
    };
    quarters(|at| {
        let [first, second] = pair(at);
        put(at / 8, first);
        put(at / 8 + 1, second);
    });
    (ends >> 56) as usize
}

#[inline]
#[target_feature(enable = "neon")]
fn zip([low, high]: [Vector; 2]) -> [Vector; 2] {
    [vzip1q_u8(low, high), vzip2q_u8(low, high)]
}

#[inline(always)]
fn start(room: &mut [u8], at: usize) -> &mut [u8; 128] {
    room[at..].first_chunk_mut().expect("room for the longest result")
}

/// Stores 64 units, except at the positions in `dropped`, and says how many.
#[inline]
#[target_feature(enable = "neon")]
fn store_units_except(dst: &mut [Unit; 64], mut units: impl FnMut(usize) -> [Vector; 2], dropped: u64) -> usize {
    store_squeezed(start(dst.as_flattened_mut(), 0), &UNITS, |at| zip(units(at)), dropped, (16, 2)) / 2
}

/// Stores 64 codes of one or two bytes, and says how many bytes. `is_single` has all ones for a code of one.
#[inline]
#[target_feature(enable = "neon")]
fn store_codes(dst: &mut [u8; 128], codes: impl Fn(usize) -> [Vector; 2], is_single: [Vector; 4]) -> usize {
    store_squeezed(dst, &CODES, |at| zip(codes(at)), bits(is_single), (16, 1))
}

/// Widens the first 64 bytes if they are all ASCII.
#[inline]
#[target_feature(enable = "neon")]
fn widen_ascii(block: &[u8], dst: &mut [Unit; 64]) -> bool {
    let vectors = quarters(|at| load(&block[at..]));
    let is_ascii = greatest(vectors).is_ascii();
    if is_ascii {
        quarters(|at| store_units(&mut dst[at..], [vectors[at / 16], bytes(0)]));
    }
    is_ascii
}

/// Narrows 64 units if they are all ASCII.
#[inline]
#[target_feature(enable = "neon")]
fn narrow_ascii(units: [[Vector; 2]; 4], dst: &mut [u8]) -> bool {
    // A low byte's top bit is added to 1 for any high byte.
    let is_ascii =
        greatest(quarters(|at| vsraq_n_u8::<7>(vminq_u8(units[at / 16][1], bytes(1)), units[at / 16][0]))) == 0;
    if is_ascii {
        quarters(|at| store(&mut dst[at..], units[at / 16][0]));
    }
    is_ascii
}

/// The top bit of each byte.
#[inline]
#[target_feature(enable = "neon")]
fn high_bits(block: &[u8; 64]) -> u64 {
    bits(quarters(|at| vcgeq_u8(load(&block[at..]), bytes(0x80))))
}
