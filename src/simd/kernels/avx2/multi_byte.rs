//! Between UTF-16 and the CJK codes of one or two bytes. The look-ups are scalar; vectors do all around them.

use super::*;
use crate::encoding::MultiByte;

#[target_feature(enable = "avx2,popcnt")]
pub fn multi_byte_to_units(set: &MultiByte, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let (mut read, mut written, mut codes) = (0, 0, [[0; 2]; 256]);
    loop {
        while let (Some(block), Some(room)) = (src[read..].first_chunk(), dst[written..].first_chunk_mut())
            && set.extends_ascii()
            && is_ascii(block)
        {
            widen(block, room);
            (read, written) = (read + 64, written + 64);
        }
        let room = codes.len().min(dst.len() - written);
        let (length, count) = split(set, &src[read..], &mut codes[..room]);
        let found = look_up(set, &codes[..count], &mut dst[written..]);
        written += found;
        if found < count || count == 0 {
            return (read + found + codes[..found].iter().filter(|code| code[1] != 0).count(), written);
        }
        read += length;
    }
}

/// Cuts the input into codes as `MultiByte::unit` takes them, and says how many bytes made how many.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn split(set: &MultiByte, src: &[u8], codes: &mut [Unit]) -> (usize, usize) {
    const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;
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
        // In a run of possible leads every other one is a trail. The subtraction's borrow runs the length of the run.
        let runs = u64::from(signs(may_lead)) & !owed;
        let trails = ((runs << 1 | ODD).wrapping_sub(runs) ^ ODD ^ runs) | owed;
        let (low, high) = (_mm256_blendv_epi8(first, second, may_lead), _mm256_and_si256(signed, may_lead));
        count += store_units_except(room, low, high, trails as u32);
        (read, owed) = (read + 32, trails >> 32);
    }
    (read + owed as usize, count)
}

/// Says how many codes were characters.
#[inline]
fn look_up(set: &MultiByte, codes: &[Unit], dst: &mut [Unit]) -> usize {
    let dst = &mut dst[..codes.len()];
    for (slot, &code) in dst.iter_mut().zip(codes) {
        *slot = set.unit(u16::from_le_bytes(code)).to_le_bytes();
    }
    let is_character = |unit: &Unit| u16::from_le_bytes(*unit) < MultiByte::NO_UNIT;
    // With no early exit, the first pass compiles to vector code.
    if dst.iter().fold(true, |all, unit| all & is_character(unit)) {
        dst.len()
    } else {
        dst.iter().take_while(|unit| is_character(unit)).count()
    }
}

#[target_feature(enable = "avx2,popcnt")]
pub fn units_to_multi_byte(set: &MultiByte, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let (Some(block), Some(room)) = (src[read..].first_chunk(), dst[written..].first_chunk_mut()) {
        let room: &mut [u8; 64] = room;
        written += if set.extends_ascii() && narrow_ascii(load_units(block), room) {
            32
        } else {
            let mut codes = [[0; 2]; 32];
            for (code, &unit) in codes.iter_mut().zip(block) {
                *code = set.code(u16::from_le_bytes(unit));
            }
            let codes @ [first, second] = load_units(&codes);
            let no_code = words(u16::from_le_bytes(MultiByte::NO_CODE));
            if signs(_mm256_cmpeq_epi16(_mm256_max_epu16(first, second), no_code)) != 0 {
                break;
            }
            store_codes(room, codes, [at_most(first, 0xFF), at_most(second, 0xFF)])
        };
        read += 32;
    }
    (read, written)
}
