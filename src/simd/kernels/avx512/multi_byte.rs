//! Between UTF-16 and the CJK codes of one or two bytes. The look-ups are scalar; vectors do all around them.

use super::super::batches::{self, trails};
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
    while read < src.len() {
        let (first, second) = (load(&src[read..]), load(&src[read + 1..]));
        let among_singles = _mm512_sub_epi8(first, bytes(set.singles[0]));
        let is_not_single = _mm512_cmpge_epu8_mask(among_singles, bytes(set.singles[1] - set.singles[0]));
        let may_lead = _mm512_mask_cmpgt_epu8_mask(is_not_single, first, bytes(0x80));
        let kept = !trails(may_lead, owed) & first_bits(src.len() - read);
        if kept.count_ones() as usize > codes.len() - count {
            break;
        }
        let high = _mm512_maskz_sub_epi8(may_lead, first, bytes(0x80));
        store_units(&mut codes[count..], join_kept(_mm512_mask_blend_epi8(may_lead, first, second), high, kept));
        (read, count, owed) = (read + 64, count + kept.count_ones() as usize, (may_lead & kept) >> 63);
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
