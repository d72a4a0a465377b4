//! Between UTF-16 and the single-byte pages.

use super::super::portable;
use super::super::shared::{sparse, units_of, write_others};
use super::*;
use crate::encoding::Page;

/// A table of 128 bytes: in rows of 16, each XORed with the one before and repeated in both halves of a vector.
type Rows = [__m256i; 8];

#[inline]
#[target_feature(enable = "avx2")]
fn rows(table: &[u8; 128]) -> Rows {
    let (mut rows, mut before) = ([bytes(0); 8], bytes(0));
    for (row, plain) in rows.iter_mut().zip(table.as_chunks().0) {
        let plain = load_halves(plain, plain);
        (*row, before) = (_mm256_xor_si256(plain, before), plain);
    }
    rows
}

/// Looks each index up; a negative one gives 0.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up(rows: &[__m256i], mut indexes: __m256i) -> __m256i {
    // A shuffle gives 0 for a negative index, so each index sums the differences up to its own row.
    let mut found = bytes(0);
    for &row in rows {
        found = _mm256_xor_si256(found, _mm256_shuffle_epi8(row, indexes));
        indexes = _mm256_subs_epi8(indexes, bytes(16));
    }
    found
}

#[target_feature(enable = "avx2,popcnt")]
pub fn page_to_units(page: &Page, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    // Shuffles through 256 entries are no faster than loads, and a short input does not repay the making of the rows.
    if !page.extends_ascii || src.len().min(dst.len()) < 128 {
        return portable::page_to_units(page, src, dst);
    }
    // Each low byte is XORed with the byte that reads as it, so that ASCII, which finds 0, comes out as itself.
    let [mut lows, mut highs] = [[0; 128]; 2];
    for (at, &[low, high]) in units_of(page)[128..].iter().enumerate() {
        (lows[at], highs[at]) = (low ^ (128 + at) as u8, high);
    }
    // A page that is ISO-8859-1 from A0 on has zeros past its third row.
    let ends_as_latin_1 = lows[32..].iter().zip(&highs[32..]).fold(0, |any, (low, high)| any | low | high) == 0;
    let tables = [rows(&lows), rows(&highs)];
    let done = if ends_as_latin_1 { read_blocks::<3>(&tables, src, dst) } else { read_blocks::<8>(&tables, src, dst) };
    (done, done)
}

#[inline]
#[target_feature(enable = "avx2")]
fn read_blocks<const ROWS: usize>([lows, highs]: &[Rows; 2], src: &[u8], dst: &mut [Unit]) -> usize {
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        let mut store_half = |at: usize| {
            let block = load(&block[at..]);
            let indexes = _mm256_xor_si256(block, bytes(0x80));
            let high = look_up(&highs[..ROWS], indexes);
            store_units(&mut room[at..], _mm256_xor_si256(look_up(&lows[..ROWS], indexes), block), high);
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
    let [basic, letters, _] = &page.windows;
    let (basic_rows, letter_rows) = (rows(&basic.bytes), rows(&letters.bytes));
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        let halves = block.as_chunks().0;
        let halves = [load_units(&halves[0]), load_units(&halves[1])];
        let ascii = [places(halves[0], 0), places(halves[1], 0)];
        let is_ascii = signs(_mm256_or_si256(ascii[0], ascii[1])) == 0;
        let mut others = 0;
        for half in 0..2 {
            let mut found = if page.extends_ascii { ascii[half] } else { look_up(&basic_rows, ascii[half]) };
            if !is_ascii {
                let letter = look_up(&letter_rows, places(halves[half], letters.start));
                found = _mm256_blendv_epi8(found, letter, ascii[half]);
            }
            store(&mut room[32 * half..], found);
            others |= u64::from(signs(_mm256_cmpeq_epi8(found, bytes(0)))) << (32 * half);
        }
        if let Some(at) = write_others(page, block, room, others, 1) {
            return (done + at, done + at);
        }
        done += 64;
    }
    (done, done)
}

#[target_feature(enable = "avx2,popcnt")]
pub fn page_to_utf8(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    sparse::page_to_utf8(page, src, dst, |block| high_bits(block))
}

#[target_feature(enable = "avx2,popcnt")]
pub fn utf8_to_page(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    sparse::utf8_to_page(page, src, dst, |block| high_bits(block))
}
