//! Between UTF-16 and the single-byte pages that extend ASCII.

use super::*;
use crate::encoding::Page;

#[target_feature(enable = "avx2,popcnt")]
pub fn page_to_units(page: &Page, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let done = match page {
        Page { extends_ascii: false, .. } => 0,
        Page { ends_as_latin_1: true, .. } => read_blocks::<3>(page, src, dst),
        _ => read_blocks::<8>(page, src, dst),
    };
    (done, done)
}

#[inline]
#[target_feature(enable = "avx2")]
fn read_blocks<const ROWS: usize>(page: &Page, src: &[u8], dst: &mut [Unit]) -> usize {
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        let mut store_half = |at: usize| {
            let block = load(&block[at..]);
            let indexes = _mm256_xor_si256(block, bytes(0x80));
            let low = _mm256_xor_si256(look_up(&page.low_bytes.0[..ROWS], indexes), block);
            let high = look_up(&page.high_bytes.0[..ROWS], indexes);
            store_units(&mut room[at..], low, high);
            _mm256_cmpeq_epi8(high, bytes(Page::UNASSIGNED.to_be_bytes()[0]))
        };
        if is_ascii(block) {
            widen(block, room);
        } else if signs(_mm256_or_si256(store_half(0), store_half(32))) != 0 {
            break;
        }
        done += 64;
    }
    done
}

#[target_feature(enable = "avx2,popcnt")]
pub fn units_to_page(page: &Page, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    // Each unit's place among the 128 from `start` on, or a negative number.
    let places = |units: [__m256i; 2], start: u16| {
        let place = |units| _mm256_min_epu16(_mm256_sub_epi16(units, words(start)), words(0x80));
        in_order(_mm256_packus_epi16(place(units[0]), place(units[1])))
    };
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        if !page.extends_ascii {
            break;
        }
        let halves = block.as_chunks().0;
        let halves = [load_units(&halves[0]), load_units(&halves[1])];
        let ascii = [places(halves[0], 0), places(halves[1], 0)];
        let is_ascii = signs(_mm256_or_si256(ascii[0], ascii[1])) == 0;
        let mut others = 0;
        for half in 0..2 {
            let mut narrowed = ascii[half];
            if !is_ascii {
                let common = look_up(&page.window.0, places(halves[half], page.window_start));
                others |= u64::from(signs(_mm256_andnot_si256(common, narrowed))) << (32 * half);
                narrowed = _mm256_blendv_epi8(narrowed, common, narrowed);
            }
            store(&mut room[32 * half..], narrowed);
        }
        while others != 0 {
            let at = others.trailing_zeros() as usize;
            let Some(byte) = page.byte(u16::from_le_bytes(block[at])) else { return (done + at, done + at) };
            room[at] = byte;
            others &= others - 1;
        }
        done += 64;
    }
    (done, done)
}

/// Looks each index up in the rows of a page's table; a negative one gives 0.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up(rows: &[[u8; 16]], mut indexes: __m256i) -> __m256i {
    // A shuffle gives 0 for a negative index, so each index sums the differences up to its own row.
    let mut found = bytes(0);
    for row in rows {
        found = _mm256_xor_si256(found, _mm256_shuffle_epi8(load_halves(row, row), indexes));
        indexes = _mm256_subs_epi8(indexes, bytes(16));
    }
    found
}
