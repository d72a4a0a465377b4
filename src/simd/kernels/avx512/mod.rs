//! The kernels for AVX-512 with VBMI2. Loads and stores are masked, so they also take the last, partial block.
//!
//! They work out a result for every position at once, then compress the unwanted ones away, so that nothing branches on
//! the length of a character. None gathers, which is slow on many CPUs.

/// A vector of indexes for a permutation, from the place of each byte.
macro_rules! indexes {
    (|$at:ident| $index:expr) => {
        load(
            &const {
                let (mut table, mut $at) = ([0u8; 64], 0);
                while $at < 64 {
                    table[$at] = $index as u8;
                    $at += 1;
                }
                table
            },
        )
    };
}

mod multi_byte;
mod page;
mod utf8;

pub use multi_byte::{multi_byte_to_units, units_to_multi_byte};
pub use page::{page_to_units, page_to_utf8, units_to_page, utf8_to_page};
pub use utf8::{units_to_utf8, utf8_to_units};

use super::Unit;
use std::arch::x86_64::*;

/// What is left of `items` from `start` on, which may be past the end.
#[inline(always)]
fn from<T>(items: &[T], start: usize) -> &[T] {
    &items[start.min(items.len())..]
}

/// The lowest `count` bits, or all 64.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn first_bits(count: usize) -> u64 {
    _bzhi_u64(u64::MAX, count.min(64) as u32)
}

/// The first 64 bytes, with zeros for those that are missing.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn load(bytes: &[u8]) -> __m512i {
    // SAFETY: only bytes of the slice are read, and neither load needs alignment.
    unsafe {
        match bytes.len() {
            64.. => _mm512_loadu_si512(bytes.as_ptr().cast()),
            // The pointer of an empty slice may be on no page, which a masked load is slow to find harmless.
            0 => _mm512_setzero_si512(),
            length => _mm512_maskz_loadu_epi8(first_bits(length), bytes.as_ptr().cast()),
        }
    }
}

/// Stores as much of the vector as fits.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn store(bytes: &mut [u8], vector: __m512i) {
    // SAFETY: only bytes of the slice are written, and neither store needs alignment.
    unsafe {
        match bytes.len() {
            64.. => _mm512_storeu_si512(bytes.as_mut_ptr().cast(), vector),
            0 => {}
            length => _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), first_bits(length), vector),
        }
    }
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn bytes(byte: u8) -> __m512i {
    _mm512_set1_epi8(byte as i8)
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn words(word: u16) -> __m512i {
    _mm512_set1_epi16(word as i16)
}

/// The bits of `ones` where `mask` has a bit, and of `zeros` elsewhere.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn select(mask: __m512i, ones: __m512i, zeros: __m512i) -> __m512i {
    _mm512_ternarylogic_epi32::<0xCA>(mask, ones, zeros)
}

/// The low bytes and the high bytes of 64 units.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn split_units([first, second]: [__m512i; 2]) -> [__m512i; 2] {
    [
        _mm512_permutex2var_epi8(first, indexes!(|at| 2 * at), second),
        _mm512_permutex2var_epi8(first, indexes!(|at| 2 * at + 1), second),
    ]
}

/// The 64 units that these bytes make. An index from 64 up picks from the second vector.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn join_units(low: __m512i, high: __m512i) -> [__m512i; 2] {
    [
        _mm512_permutex2var_epi8(low, indexes!(|at| at / 2 + at % 2 * 64), high),
        _mm512_permutex2var_epi8(low, indexes!(|at| 32 + at / 2 + at % 2 * 64), high),
    ]
}

/// The units that these bytes make at the positions in `kept`.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn join_kept(low: __m512i, high: __m512i, kept: u64) -> [__m512i; 2] {
    join_units(_mm512_maskz_compress_epi8(kept, low), _mm512_maskz_compress_epi8(kept, high))
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn load_units(src: &[Unit]) -> [__m512i; 2] {
    [load(src.as_flattened()), load(from(src, 32).as_flattened())]
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn store_units(dst: &mut [Unit], [first, second]: [__m512i; 2]) {
    let (start, rest) = dst.split_at_mut(dst.len().min(32));
    store(start.as_flattened_mut(), first);
    store(rest.as_flattened_mut(), second);
}

/// Stores the bytes at the positions in `kept`, as far as they fit, and says how many there are.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn store_kept(dst: &mut [u8], vector: __m512i, kept: u64) -> usize {
    // Compressing straight to memory is very slow on Zen 4.
    store(dst, _mm512_maskz_compress_epi8(kept, vector));
    kept.count_ones() as usize
}

/// Widens whole blocks of ASCII, and says how many bytes.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn widen_ascii(src: &[u8], dst: &mut [Unit]) -> usize {
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        if _mm512_movepi8_mask(load(block)) != 0 {
            break;
        }
        store_units(room, join_units(load(block), bytes(0)));
        done += 64;
    }
    done
}

/// Narrows whole blocks of ASCII, and says how many units.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn narrow_ascii(src: &[Unit], dst: &mut [u8]) -> usize {
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        let units @ [first, second] = load_units(block);
        if _mm512_test_epi16_mask(_mm512_or_si512(first, second), words(0xFF80)) != 0 {
            break;
        }
        store(room, split_units(units)[0]);
        done += 64;
    }
    done
}
