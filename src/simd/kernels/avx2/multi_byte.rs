//! Between UTF-16 and the CJK codes of one or two bytes. The look-ups are scalar; vectors do all around them.

use super::super::shared::batches::{self, trails};
use super::*;
use crate::encoding::MultiByte;

#[target_feature(enable = "avx2,popcnt")]
pub fn multi_byte_to_units(set: &MultiByte, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    batches::decode(set, src, dst, |src, dst| widen_ascii(src, dst), |src, codes| split(set, src, codes))
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen_ascii(src: &[u8], dst: &mut [Unit]) -> usize {
    let blocks = src.as_chunks().0.iter().zip(dst.as_chunks_mut().0);
    64 * blocks.take_while(|(block, _)| is_ascii(block)).map(|(block, room)| widen(block, room)).count()
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn split(set: &MultiByte, src: &[u8], codes: &mut [Unit]) -> (usize, usize) {
    let (before_singles, after_singles) = (bytes((set.singles[0] - 1) ^ 0x80), bytes(set.singles[1] ^ 0x80));
    let (mut read, mut count, mut owed) = (0, 0, 0);
    while let (Some(block), Some(room)) =
        (src[read..].first_chunk::<33>(), codes[count..].as_flattened_mut().first_chunk_mut())
    {
        let (first, second) = (load(block), load(&block[1..]));
        let signed = _mm256_xor_si256(first, bytes(0x80));
        let is_single =
            _mm256_and_si256(_mm256_cmpgt_epi8(signed, before_singles), _mm256_cmpgt_epi8(after_singles, signed));
        let may_lead = _mm256_andnot_si256(is_single, _mm256_cmpgt_epi8(signed, bytes(0)));
        let trails = trails(signs(may_lead).into(), owed);
        let (low, high) = (_mm256_blendv_epi8(first, second, may_lead), _mm256_and_si256(signed, may_lead));
        count += store_units_except(room, low, high, trails as u32);
        (read, owed) = (read + 32, trails >> 32);
    }
    (read + owed as usize, count)
}

#[target_feature(enable = "avx2,popcnt")]
pub fn units_to_multi_byte(set: &MultiByte, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let narrow = |src: &[Unit], dst: &mut [u8]| {
        let blocks = src.as_chunks().0.iter().zip(dst.as_chunks_mut::<32>().0);
        32 * blocks.map_while(|(block, room)| narrow_ascii(load_units(block), room).then_some(())).count()
    };
    batches::encode(set, src, dst, narrow, |codes, dst| {
        let (blocks, mut written) = (codes.as_chunks().0, 0);
        for codes @ [first, second] in blocks.iter().map(|block| load_units(block)) {
            written += store_codes(start(dst, written), codes, [at_most(first, 0xFF), at_most(second, 0xFF)]);
        }
        (32 * blocks.len(), written)
    })
}
