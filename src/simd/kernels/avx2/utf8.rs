//! Between UTF-8 and UTF-16.

use super::super::shared::{of_utf8, sparse};
use super::*;

#[target_feature(enable = "avx2,popcnt")]
pub fn utf8_to_units(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    sparse::utf8_to_units(src, dst, |src, dst| read_bmp(src, dst), |block| high_bits(block))
}

#[target_feature(enable = "avx2,popcnt")]
pub fn units_to_utf8(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    sparse::units_to_utf8(src, dst, |src, dst| write_bmp(src, dst), |block| past_ascii(block))
}

/// A bit for each unit that is not ASCII.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn past_ascii(block: &[Unit; 64]) -> u64 {
    let half = |[first, second]: [__m256i; 2]| {
        signs(in_order(_mm256_packs_epi16(at_most(first, 0x7F), at_most(second, 0x7F))))
    };
    let halves = block.as_chunks().0;
    !(u64::from(half(load_units(&halves[0]))) | u64::from(half(load_units(&halves[1]))) << 32)
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn read_bmp(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    of_utf8(src, dst, |block, room| {
        if signs(load(&block[34..])) | signs(_mm256_or_si256(load(block), load(&block[2..]))) == 0 {
            widen(block, room);
            return Some(64);
        }
        let ([first, second], room) = ([decode(block), decode(&block[32..])], room.as_flattened_mut());
        if signs(_mm256_or_si256(first.unusual, second.unusual)) != 0 {
            return None;
        }
        let count = store_units_except(start(room, 0), first.low, first.high, first.continuations);
        Some(count + store_units_except(start(room, 2 * count), second.low, second.high, second.continuations))
    })
}

/// For each of 32 bytes, the unit of the character that would start there.
struct Decoded {
    low: __m256i,
    high: __m256i,
    continuations: u32,
    /// Has a sign bit for anything but a valid character of up to three bytes.
    unusual: __m256i,
}

#[inline]
#[target_feature(enable = "avx2")]
fn decode(block: &[u8]) -> Decoded {
    let (first, second, third) = (load(block), load(&block[1..]), load(&block[2..]));
    // These have the answer in their sign bits.
    let at_least = |vector, limit: u8| _mm256_subs_epu8(vector, bytes(limit - 0x80));
    let continues = |vector| _mm256_cmpgt_epi8(bytes(0xC0), vector);
    let leads_three = at_least(first, 0xE0);

    let last_but_one = _mm256_blendv_epi8(first, second, leads_three);
    let last = _mm256_and_si256(_mm256_blendv_epi8(second, third, leads_three), bytes(0x3F));
    let low = _mm256_or_si256(last, _mm256_slli_epi16::<6>(_mm256_and_si256(last_but_one, bytes(3))));
    let middle_bits = _mm256_and_si256(_mm256_cmpgt_epi8(bytes(0), first), bytes(0x0F));
    let middle = _mm256_and_si256(_mm256_srli_epi16::<2>(last_but_one), middle_bits);
    let high = _mm256_or_si256(middle, _mm256_slli_epi16::<4>(_mm256_subs_epu8(first, bytes(0xE0))));

    let is = |vector, mask, value| _mm256_cmpeq_epi8(_mm256_and_si256(vector, bytes(mask)), bytes(value));
    let bad_three = _mm256_and_si256(leads_three, _mm256_or_si256(is(high, 0xF8, 0), is(high, 0xF8, 0xD8)));
    let bad_lead = _mm256_or_si256(is(first, 0xFE, 0xC0), at_least(first, 0xF0));
    let bad_third = _mm256_xor_si256(continues(third), _mm256_or_si256(leads_three, at_least(second, 0xC0)));
    Decoded {
        low: _mm256_blendv_epi8(first, low, first),
        high,
        continuations: signs(continues(first)),
        unusual: _mm256_or_si256(bad_three, _mm256_or_si256(bad_lead, bad_third)),
    }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn write_bmp(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let (Some(block), Some(room)) = (src[read..].first_chunk(), dst[written..].first_chunk_mut::<112>()) {
        let units @ [first, second] = load_units(block);
        written += if narrow_ascii(units, room) {
            32
        } else if has_none_of(_mm256_or_si256(first, second), 0xF800) {
            let is_ascii = [at_most(first, 0x7F), at_most(second, 0x7F)];
            store_codes(start(room, 0), [up_to_two(first, is_ascii[0]), up_to_two(second, is_ascii[1])], is_ascii)
        } else if signs(_mm256_or_si256(is_surrogate(first), is_surrogate(second))) == 0 {
            let length = store_up_to_three(start(room, 0), first);
            length + store_up_to_three(start(room, length), second)
        } else {
            break;
        };
        read += 32;
    }
    (read, written)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_surrogate(units: __m256i) -> __m256i {
    _mm256_cmpeq_epi16(_mm256_and_si256(units, words(0xF800)), words(0xD800))
}

#[inline]
#[target_feature(enable = "avx2")]
fn up_to_two(units: __m256i, is_ascii: __m256i) -> __m256i {
    let payload =
        _mm256_or_si256(_mm256_srli_epi16::<6>(units), _mm256_and_si256(_mm256_slli_epi16::<8>(units), words(0x3F00)));
    _mm256_blendv_epi8(_mm256_or_si256(payload, words(0x80C0)), units, is_ascii)
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn store_up_to_three(dst: &mut [u8; 64], units: __m256i) -> usize {
    let (is_one, is_short) = (at_most(units, 0x7F), at_most(units, 0x7FF));
    let payload =
        _mm256_or_si256(_mm256_srli_epi16::<12>(units), _mm256_and_si256(_mm256_slli_epi16::<2>(units), words(0x3F00)));
    let first_two = _mm256_or_si256(payload, _mm256_or_si256(words(0x80E0), _mm256_and_si256(is_short, words(0x4000))));
    // Only ASCII is less than its own continuation byte.
    let last = _mm256_min_epu16(units, _mm256_or_si256(_mm256_and_si256(units, words(0x3F)), words(0x80)));
    let dropped = signs(_mm256_or_si256(_mm256_srli_epi16::<8>(is_one), _mm256_slli_epi16::<8>(is_short)));
    let [a, b, c, d] = dropped.to_le_bytes();
    let halves = [
        squeeze(&THREES, _mm256_unpacklo_epi16(first_two, last), a, c),
        squeeze(&THREES, _mm256_unpackhi_epi16(first_two, last), b, d),
    ];
    store_squeezed(dst, halves, dropped, 12, 1)
}
