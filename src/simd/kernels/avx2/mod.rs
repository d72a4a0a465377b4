//! The kernels for AVX2. Each takes whole blocks, and stops before one that holds anything unusual.
//!
//! They work out a result for every position at once, then squeeze out the unwanted ones with a shuffle from a table,
//! so that nothing branches on the length of a character. None gathers, which is slow on many CPUs.

mod multi_byte;
mod page;
mod utf8;

pub use multi_byte::{multi_byte_to_units, units_to_multi_byte};
pub use page::{page_to_units, page_to_utf8, units_to_page, utf8_to_page};
pub use utf8::{units_to_utf8, utf8_to_units};

use super::Unit;
use super::shared::shuffles::{CODES, Shuffles, THREES, UNITS};
use std::arch::x86_64::*;

#[inline]
fn start(room: &mut [u8], at: usize) -> &mut [u8; 64] {
    room[at..].first_chunk_mut().expect("room for the longest result")
}

/// The first 32 bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slice has the size of the vector, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load_halves(low: &[u8; 16], high: &[u8; 16]) -> __m256i {
    // SAFETY: as in `load`.
    unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(bytes: &mut [u8], vector: __m256i) {
    // SAFETY: as in `load`.
    unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), vector) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store_half<const HALF: i32>(bytes: &mut [u8], vector: __m256i) {
    // SAFETY: as in `load`.
    unsafe { _mm_storeu_si128(bytes[..16].as_mut_ptr().cast(), _mm256_extracti128_si256::<HALF>(vector)) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn bytes(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline]
#[target_feature(enable = "avx2")]
fn words(word: u16) -> __m256i {
    _mm256_set1_epi16(word as i16)
}

/// The top bit of each byte.
#[inline]
#[target_feature(enable = "avx2")]
fn signs(vector: __m256i) -> u32 {
    _mm256_movemask_epi8(vector) as u32
}

/// All ones in each word that is at most `limit`.
#[inline]
#[target_feature(enable = "avx2")]
fn at_most(vector: __m256i, limit: u16) -> __m256i {
    _mm256_cmpeq_epi16(_mm256_min_epu16(vector, words(limit)), vector)
}

#[inline]
#[target_feature(enable = "avx2")]
fn has_none_of(vector: __m256i, bits: u16) -> bool {
    _mm256_testz_si256(vector, words(bits)) != 0
}

/// Swaps the middle quarters, since packing and unpacking work on each half of a vector alone.
#[inline]
#[target_feature(enable = "avx2")]
fn in_order(packed: __m256i) -> __m256i {
    _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
}

/// Whether 64 bytes are ASCII. A shorter test would be a coin toss in text with a few accents.
#[inline]
#[target_feature(enable = "avx2")]
fn is_ascii(block: &[u8; 64]) -> bool {
    signs(_mm256_or_si256(load(block), load(&block[32..]))) == 0
}

/// Widens the first 64 bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn widen(ascii: &[u8], dst: &mut [Unit; 64]) {
    store_units(dst, load(ascii), bytes(0));
    store_units(&mut dst[32..], load(&ascii[32..]), bytes(0));
}

/// Stores the 32 units that these bytes make.
#[inline]
#[target_feature(enable = "avx2")]
fn store_units(dst: &mut [Unit], low: __m256i, high: __m256i) {
    let (low, high, dst) = (in_order(low), in_order(high), dst.as_flattened_mut());
    store(dst, _mm256_unpacklo_epi8(low, high));
    store(&mut dst[32..], _mm256_unpackhi_epi8(low, high));
}

/// Shuffles each half of a vector by its own choice.
#[inline]
#[target_feature(enable = "avx2")]
fn squeeze(shuffles: &Shuffles, vector: __m256i, low: u8, high: u8) -> __m256i {
    _mm256_shuffle_epi8(vector, load_halves(shuffles.get(low), shuffles.get(high)))
}

/// Stores the first halves of two vectors, then the second halves, each after what is kept of the one before. The
/// bits of `dropped` say how many of its `most` bytes each one lost, `size` a bit. Gives the length of it all.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn store_squeezed(dst: &mut [u8; 64], [first, second]: [__m256i; 2], dropped: u32, most: usize, size: usize) -> usize {
    let end = |quarters: usize| most * quarters - size * (dropped << (32 - 8 * quarters)).count_ones() as usize;
    store_half::<0>(dst, first);
    store_half::<0>(&mut dst[end(1)..], second);
    store_half::<1>(&mut dst[end(2)..], first);
    store_half::<1>(&mut dst[end(3)..], second);
    end(4)
}

/// Stores the units that these bytes make, except at the positions in `dropped`, and says how many.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn store_units_except(dst: &mut [u8; 64], low: __m256i, high: __m256i, dropped: u32) -> usize {
    let [a, b, c, d] = dropped.to_le_bytes();
    let halves = [
        squeeze(&UNITS, _mm256_unpacklo_epi8(low, high), a, c),
        squeeze(&UNITS, _mm256_unpackhi_epi8(low, high), b, d),
    ];
    store_squeezed(dst, halves, dropped, 16, 2) / 2
}

/// Stores 32 codes of one or two bytes, and says how many bytes. `is_single` has all ones in a code of one.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn store_codes(dst: &mut [u8; 64], codes: [__m256i; 2], is_single: [__m256i; 2]) -> usize {
    let dropped = signs(in_order(_mm256_packs_epi16(is_single[0], is_single[1])));
    let [a, b, c, d] = dropped.to_le_bytes();
    let first = _mm256_permute2x128_si256::<0x20>(codes[0], codes[1]);
    let second = _mm256_permute2x128_si256::<0x31>(codes[0], codes[1]);
    store_squeezed(dst, [squeeze(&CODES, first, a, c), squeeze(&CODES, second, b, d)], dropped, 16, 1)
}

/// The next 32 units.
#[inline]
#[target_feature(enable = "avx2")]
fn load_units(src: &[Unit; 32]) -> [__m256i; 2] {
    [load(src.as_flattened()), load(src[16..].as_flattened())]
}

/// Narrows 32 units if they are all ASCII.
#[inline]
#[target_feature(enable = "avx2")]
fn narrow_ascii([first, second]: [__m256i; 2], dst: &mut [u8]) -> bool {
    let is_ascii = has_none_of(_mm256_or_si256(first, second), 0xFF80);
    if is_ascii {
        store(dst, in_order(_mm256_packus_epi16(first, second)));
    }
    is_ascii
}

/// The top bit of each byte.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn high_bits(block: &[u8; 64]) -> u64 {
    u64::from(signs(load(block))) | u64::from(signs(load(&block[32..]))) << 32
}
