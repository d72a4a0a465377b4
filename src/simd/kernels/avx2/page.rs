//! Between UTF-16 and the single-byte pages that extend ASCII.

use super::*;
use crate::encoding::Page;

#[target_feature(enable = "avx2,popcnt")]
pub fn page_to_units(page: &Page, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let mut done = 0;
    while let (Some(block), Some(room)) = (src[done..].first_chunk::<32>(), dst[done..].first_chunk_mut::<32>())
        && page.extends_ascii
    {
        let block = load(block);
        let (mut low, mut high) = (_mm256_max_epi8(block, bytes(0)), bytes(0));
        // A shuffle gives 0 for a negative index, so each byte sums the differences up to its own row.
        let mut index = _mm256_xor_si256(block, bytes(0x80));
        for [lows, highs] in &page.row_differences {
            low = _mm256_xor_si256(low, _mm256_shuffle_epi8(load_halves(lows, lows), index));
            high = _mm256_xor_si256(high, _mm256_shuffle_epi8(load_halves(highs, highs), index));
            index = _mm256_subs_epi8(index, bytes(16));
        }
        if signs(_mm256_cmpeq_epi8(high, bytes(Page::UNASSIGNED.to_be_bytes()[0]))) != 0 {
            break;
        }
        store_units(room, low, high);
        done += 32;
        while widen_ascii(&src[done..], &mut dst[done..]) {
            done += 64;
        }
    }
    (done, done)
}

#[target_feature(enable = "avx2,popcnt")]
pub fn units_to_page(page: &Page, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let (run, mut done) = (page.run, 0);
    // ASCII and the page's run are arithmetic. Anything else is 0 for now.
    let narrow = |units: __m256i| {
        let place = _mm256_sub_epi16(units, words(run.first_unit));
        let in_run = _mm256_and_si256(
            _mm256_add_epi16(place, words(run.first_byte.into())),
            at_most(place, run.length.saturating_sub(1)),
        );
        _mm256_or_si256(in_run, _mm256_and_si256(units, at_most(units, 0x7F)))
    };
    while let (Some(block), Some(room)) = (src[done..].first_chunk(), dst[done..].first_chunk_mut::<32>())
        && page.extends_ascii
    {
        let [first, second] = load_units(block);
        let narrowed = in_order(_mm256_packus_epi16(narrow(first), narrow(second)));
        store(room, narrowed);
        let mut others = signs(_mm256_cmpeq_epi8(narrowed, bytes(0)));
        while others != 0 {
            let at = others.trailing_zeros() as usize;
            let Some(byte) = page.byte(u16::from_le_bytes(block[at])) else { return (done + at, done + at) };
            room[at] = byte;
            others &= others - 1;
        }
        done += 32;
    }
    (done, done)
}
