//! Between UTF-16 and the single-byte pages.

use super::super::shared::{sparse, units_of, write_others};
use super::utf8::store_utf8;
use super::*;
use crate::encoding::Page;

/// Makes the function that gives the low and high bytes of what 64 bytes read as, and a bit for each that is unassigned.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn reader(page: &Page) -> impl Fn(__m512i) -> ([__m512i; 2], u64) {
    let quarter = |start| split_units(load_units(&units_of(page)[start..]));
    let (quarters, extends_ascii) = ([quarter(0), quarter(64), quarter(128), quarter(192)], page.extends_ascii);
    move |indexes| {
        // A permutation looks up seven bits, and the eighth chooses between two of them.
        let half =
            |at: usize, byte: usize| _mm512_permutex2var_epi8(quarters[at][byte], indexes, quarters[at + 1][byte]);
        let [low, high] = if extends_ascii { [indexes, bytes(0)] } else { [half(0, 0), half(0, 1)] };
        let is_high = _mm512_movepi8_mask(indexes);
        let [low, high] =
            [_mm512_mask_blend_epi8(is_high, low, half(2, 0)), _mm512_mask_blend_epi8(is_high, high, half(2, 1))];
        let unassigned = Page::UNASSIGNED.to_le_bytes();
        (
            [low, high],
            _mm512_mask_cmpeq_epi8_mask(_mm512_cmpeq_epi8_mask(low, bytes(unassigned[0])), high, bytes(unassigned[1])),
        )
    }
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn page_to_units(page: &Page, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let (read, length, mut done) = (reader(page), src.len().min(dst.len()), 0);
    for (block, room) in src[..length].chunks(64).zip(dst.chunks_mut(64)) {
        let ([low, high], holes) = read(load(block));
        store_units(room, join_units(low, high));
        if holes != 0 {
            done += block.len().min(holes.trailing_zeros() as usize);
            break;
        }
        done += block.len();
    }
    (done, done)
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn page_to_utf8(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    let (read, mut done, mut written) = (reader(page), 0, 0);
    for block in src.chunks(64) {
        let (units, 0) = read(load(block)) else { break };
        let Some(length) = store_utf8(&mut dst[written..], units, block.len(), 0, 0) else { break };
        (done, written) = (done + block.len(), written + length);
    }
    (done, written)
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn units_to_page(page: &Page, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let tables = page.windows.each_ref().map(|window| (window.start, load(&window.bytes), load(&window.bytes[64..])));
    let length = src.len().min(dst.len());
    let mut done = 0;
    for (block, room) in src[..length].chunks(64).zip(dst.chunks_mut(64)) {
        let [first, second] = load_units(block);
        let mut found = bytes(0);
        for (start, low_half, high_half) in tables {
            // Each unit's place in the window. Packing makes all that are outside 80, and leaves them out of order.
            let place = |units| _mm512_min_epu16(_mm512_sub_epi16(units, words(start)), words(0x80));
            let places = _mm512_packus_epi16(place(first), place(second));
            let inside = _mm512_maskz_permutex2var_epi8(!_mm512_movepi8_mask(places), low_half, places, high_half);
            found = _mm512_or_si512(found, inside);
        }
        let found = _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), found);
        store(room, found);
        let others = _mm512_testn_epi8_mask(found, found) & first_bits(block.len());
        if let Some(at) = write_others(page, block, room, others, 1) {
            return (done + at, done + at);
        }
        done += block.len();
    }
    (done, done)
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn high_bits(block: &[u8; 64]) -> u64 {
    _mm512_movepi8_mask(load(block))
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn utf8_to_page(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    sparse::utf8_to_page(page, src, dst, |block| high_bits(block))
}
