//! The scans with NEON, 16 bytes at a time. Compilers make vector code of the portable ones that are not here.

pub use super::portable::*;

use super::{ByteSet, is_beside_letter, portable};
use std::arch::aarch64::*;

const WIDTH: usize = 16;

#[inline]
#[target_feature(enable = "neon")]
fn load(bytes: &[u8; WIDTH]) -> uint8x16_t {
    // SAFETY: the array is as long as the vector, which may be unaligned.
    unsafe { vld1q_u8(bytes.as_ptr()) }
}

/// Four bits for each byte that is in the set.
#[inline]
#[target_feature(enable = "neon")]
fn matches(set: ByteSet, bytes: &[u8; WIDTH]) -> u64 {
    let (vector, columns) = (load(bytes), load(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]));
    let row = vqtbl1q_u8(load(&set.0.to_le_bytes()), vandq_u8(vector, vdupq_n_u8(0x0F)));
    let is_member = vtstq_u8(row, vqtbl1q_u8(columns, vshrq_n_u8::<4>(vector)));
    // Narrowing keeps the middle of each two bytes, which is half of either.
    vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(vreinterpretq_u16_u8(is_member))))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn find(set: ByteSet, bytes: &[u8]) -> Option<usize> {
    let (vectors, rest) = bytes.as_chunks();
    for (number, vector) in vectors.iter().enumerate() {
        if let hits @ 1.. = matches(set, vector) {
            return Some(WIDTH * number + hits.trailing_zeros() as usize / 4);
        }
    }
    portable::find(set, rest).map(|at| bytes.len() - rest.len() + at)
}

#[inline]
#[target_feature(enable = "neon")]
pub fn find_by_side(sets: [ByteSet; 2], bytes: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + find(ByteSet(sets[0].0 | sets[1].0), bytes.get(from..)?)?;
        if sets[usize::from(is_beside_letter(bytes, at))].has(bytes[at]) {
            return Some(at);
        }
        from = at + 1;
    }
}
