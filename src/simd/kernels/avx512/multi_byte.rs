//! Between UTF-16 and the CJK codes of one or two bytes. The look-ups are scalar; vectors do all around them.

use super::super::shared::batches::{self, trails};
use super::*;
use crate::encoding::MultiByte;

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn multi_byte_to_units(set: &MultiByte, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    batches::decode(set, src, dst, |src, dst| widen_ascii(src, dst), |src, codes| split(set, src, codes))
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn split(set: &MultiByte, src: &[u8], codes: &mut [Unit]) -> (usize, usize) {
    let (mut read, mut count, mut owed) = (0, 0, 0);
    let (first_single, singles) = (bytes(set.singles[0]), bytes(set.singles[1] - set.singles[0]));
    let mut split_block = |src: &[u8], codes: &mut [Unit]| {
        let (first, second) = (load(src), load(&src[1..]));
        let is_not_single = _mm512_cmpge_epu8_mask(_mm512_sub_epi8(first, first_single), singles);
        let may_lead = _mm512_mask_cmpgt_epu8_mask(is_not_single, first, bytes(0x80));
        let kept = !trails(may_lead, owed) & first_bits(src.len());
        let high = _mm512_maskz_sub_epi8(may_lead, first, bytes(0x80));
        store_units(codes, join_kept(_mm512_mask_blend_epi8(may_lead, first, second), high, kept));
        owed = (may_lead & kept) >> 63;
        kept.count_ones() as usize
    };
    while let (Some(block), Some(room)) = (src[read..].first_chunk::<65>(), codes[count..].first_chunk_mut::<64>()) {
        (read, count) = (read + 64, count + split_block(block, room));
    }
    if (1..=64.min(codes.len() - count)).contains(&(src.len() - read)) {
        (read, count) = (src.len(), count + split_block(&src[read..], &mut codes[count..]));
    }
    (src.len().min(read + owed as usize), count)
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn units_to_multi_byte(set: &MultiByte, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    batches::encode(set, src, dst, |src, dst| narrow_ascii(src, dst), |codes, dst| join(codes, dst))
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn join(codes: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    const LOW_BYTES: u64 = 0x5555_5555_5555_5555;
    let mut written = 0;
    for block in codes.chunks(32) {
        let vector = load(block.as_flattened());
        let kept = (_mm512_test_epi8_mask(vector, vector) | LOW_BYTES) & first_bits(2 * block.len());
        written += store_kept(&mut dst[written..], vector, kept);
    }
    (codes.len(), written)
}
