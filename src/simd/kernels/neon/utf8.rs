//! Between UTF-8 and UTF-16.

use super::super::shared::{of_utf8, sparse};
use super::*;

#[target_feature(enable = "neon")]
pub fn utf8_to_units(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    sparse::utf8_to_units(src, dst, |src, dst| read_bmp(src, dst), |block| high_bits(block))
}

#[target_feature(enable = "neon")]
pub fn units_to_utf8(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    sparse::units_to_utf8(src, dst, |src, dst| write_bmp(src, dst), |block| past_ascii(block))
}

/// A bit for each unit that is not ASCII.
#[inline]
#[target_feature(enable = "neon")]
fn past_ascii(block: &[Unit; 64]) -> u64 {
    bits(quarters(|at| {
        let [low, high] = load_units(&block[at..]);
        vtstq_u8(vorrq_u8(vandq_u8(low, bytes(0x80)), high), bytes(0xFF))
    }))
}

#[inline]
#[target_feature(enable = "neon")]
fn read_bmp(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    of_utf8(src, dst, |block, room| {
        if (block[64] | block[65]).is_ascii() && widen_ascii(block, room) {
            return Some(64);
        }
        let (continuations, mut unusual) = (bits(quarters(|at| continues(load(&block[at..])))), bytes(0));
        let count = store_units_except(room, |at| decode(&block[at..], &mut unusual), continuations);
        (vmaxvq_u8(unusual) == 0).then_some(count)
    })
}

#[inline]
#[target_feature(enable = "neon")]
fn continues(vector: Vector) -> Vector {
    vcltq_s8(vreinterpretq_s8_u8(vector), vdupq_n_s8(0xC0_u8 as i8))
}

/// For each of 16 bytes, the unit of the character that would start there, and in `unusual` some bit for anything
/// but a valid character of up to three bytes.
#[inline]
#[target_feature(enable = "neon")]
fn decode(block: &[u8], unusual: &mut Vector) -> [Vector; 2] {
    let (first, second, third) = (load(block), load(&block[1..]), load(&block[2..]));
    let (is_high, leads_three) = (vcgeq_u8(first, bytes(0x80)), vcgeq_u8(first, bytes(0xE0)));
    let (last_but_one, last) = (vbslq_u8(leads_three, second, first), vbslq_u8(leads_three, third, second));
    // An insertion shifts its second argument over the first, whose lowest bits stay.
    let low = vbslq_u8(is_high, vsliq_n_u8::<6>(last, last_but_one), first);
    let top = vqsubq_u8(first, bytes(0xE0));
    let high = vandq_u8(vsliq_n_u8::<4>(vshrq_n_u8::<2>(last_but_one), top), is_high);

    // One more than its top three bits is 101 for a continuation below A0, and 110 for the rest. For each lead from C0
    // on, the table has a bit of those that must not follow it: overlong forms, surrogates, and all codes of four.
    const BARRED: [u8; 64] = {
        let mut table = [4; 64];
        let mut lead = 0xC2;
        while lead < 0xF0 {
            table[lead - 0xC0] = (lead == 0xE0) as u8 | ((lead == 0xED) as u8) << 1;
            lead += 1;
        }
        table
    };
    let [a, b, c, d] = quarters(|at| load(&BARRED[at..]));
    let barred = vqtbl4q_u8(uint8x16x4_t(a, b, c, d), veorq_u8(first, bytes(0xC0)));
    let bad_second = vandq_u8(barred, vsraq_n_u8::<5>(bytes(1), second));
    let bad_third = veorq_u8(continues(third), vorrq_u8(leads_three, vcgeq_u8(second, bytes(0xC0))));
    *unusual = vmaxq_u8(*unusual, vorrq_u8(bad_second, bad_third));
    [low, high]
}

#[inline]
#[target_feature(enable = "neon")]
fn write_bmp(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let (Some(block), Some(room)) = (src[read..].first_chunk::<64>(), dst[written..].first_chunk_mut::<224>()) {
        let units = quarters(|at| load_units(&block[at..]));
        let is_surrogate = |at: usize| vceqq_u8(vshrq_n_u8::<3>(units[at / 16][1]), bytes(0xD8 >> 3));
        written += if greatest(quarters(|at| units[at / 16][1])) >= 8 {
            if greatest(quarters(is_surrogate)) != 0 {
                break;
            }
            let length = store_up_to_three(start(room, 0), [units[0], units[1]]);
            length + store_up_to_three(start(room, length), [units[2], units[3]])
        } else if narrow_ascii(units, room) {
            64
        } else {
            let is_ascii = quarters(|at| vcltq_u8(middle(units[at / 16]), bytes(2)));
            let code = |at: usize| {
                let units @ [low, _] = units[at / 16];
                [vbslq_u8(is_ascii[at / 16], low, vorrq_u8(middle(units), bytes(0xC0))), continuation(low)]
            };
            store_codes(start(room, 0), code, is_ascii)
        };
        read += 64;
    }
    (read, written)
}

/// The eight bits of each unit above its last six.
#[inline]
#[target_feature(enable = "neon")]
fn middle([low, high]: [Vector; 2]) -> Vector {
    vsliq_n_u8::<2>(vshrq_n_u8::<6>(low), high)
}

#[inline]
#[target_feature(enable = "neon")]
fn continuation(bits: Vector) -> Vector {
    vbslq_u8(bytes(0x3F), bits, bytes(0x80))
}

/// Stores 32 units, and says how many bytes they make.
#[inline]
#[target_feature(enable = "neon")]
fn store_up_to_three(dst: &mut [u8; 128], [first, second]: [[Vector; 2]; 2]) -> usize {
    let encode = |units @ [low, high]: [Vector; 2]| {
        let is_short = vcltq_u8(high, bytes(8));
        let is_one = vandq_u8(is_short, vcltq_u8(middle(units), bytes(2)));
        let lead = vsriq_n_u8::<4>(bytes(0xE0), high);
        let last_but_one = vbslq_u8(bytes(0x3F), middle(units), vbslq_u8(is_short, bytes(0xC0), bytes(0x80)));
        // Two rounds of zipping put the bytes of each code side by side.
        let (outer, inner) = (zip([lead, vbslq_u8(is_one, low, continuation(low))]), zip([last_but_one; 2]));
        ([zip([outer[0], inner[0]]), zip([outer[1], inner[1]])], zip([is_one, is_short]))
    };
    let (([a, b], [e, f]), ([c, d], [g, h])) = (encode(first), encode(second));
    store_squeezed(dst, &THREES, |at| [a, b, c, d][at / 16], bits([e, f, g, h]), (12, 1))
}
