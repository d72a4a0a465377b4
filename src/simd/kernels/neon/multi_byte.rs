//! Between UTF-16 and the CJK codes of one or two bytes. The look-ups are scalar; vectors do all around them.

use super::super::shared::batches::{self, trails};
use super::*;
use crate::encoding::MultiByte;

#[target_feature(enable = "neon")]
pub fn multi_byte_to_units(set: &MultiByte, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let widen = |src: &[u8], dst: &mut [Unit]| {
        let blocks = src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut().0);
        64 * blocks.map_while(|(block, room)| widen_ascii(block, room).then_some(())).count()
    };
    batches::decode(set, src, dst, widen, |src, codes| split(set, src, codes))
}

#[inline]
#[target_feature(enable = "neon")]
fn split(set: &MultiByte, src: &[u8], codes: &mut [Unit]) -> (usize, usize) {
    let (mut read, mut count, mut owed) = (0, 0, 0);
    while let (Some(block), Some(room)) = (src[read..].first_chunk::<65>(), codes[count..].first_chunk_mut()) {
        let may_lead = quarters(|at| {
            let among_singles = vsubq_u8(load(&block[at..]), bytes(set.singles[0]));
            let is_not_single = vcgeq_u8(among_singles, bytes(set.singles[1] - set.singles[0]));
            vandq_u8(is_not_single, vcgtq_u8(load(&block[at..]), bytes(0x80)))
        });
        let code = |at: usize| {
            let (first, second, may_lead) = (load(&block[at..]), load(&block[at + 1..]), may_lead[at / 16]);
            [vbslq_u8(may_lead, second, first), vandq_u8(veorq_u8(first, bytes(0x80)), may_lead)]
        };
        let trails = trails(bits(may_lead), owed);
        count += store_units_except(room, code, trails);
        (read, owed) = (read + 64, (bits(may_lead) & !trails) >> 63);
    }
    (read + owed as usize, count)
}

#[target_feature(enable = "neon")]
pub fn units_to_multi_byte(set: &MultiByte, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let load_block = |block: &[Unit; 64]| quarters(|at| load_units(&block[at..]));
    let narrow = |src: &[Unit], dst: &mut [u8]| {
        let blocks = src.as_chunks().0.iter().zip(dst.as_chunks_mut::<64>().0);
        64 * blocks.map_while(|(block, room)| narrow_ascii(load_block(block), room).then_some(())).count()
    };
    batches::encode(set, src, dst, narrow, |codes, dst| {
        let (blocks, mut written) = (codes.as_chunks().0, 0);
        for codes in blocks.iter().map(load_block) {
            written +=
                store_codes(start(dst, written), |at| codes[at / 16], quarters(|at| vceqzq_u8(codes[at / 16][1])));
        }
        (64 * blocks.len(), written)
    })
}
