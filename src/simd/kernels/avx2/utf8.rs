//! Between UTF-8 and UTF-16, within the BMP.

use super::*;

#[target_feature(enable = "avx2,popcnt")]
pub fn utf8_to_units(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    // `owed` has a bit for each byte at the start of a block that ends the last character of the block before.
    let (mut read, mut written, mut owed) = (0, 0, 0);
    while let (Some(block), Some(room)) =
        (src[read..].first_chunk::<34>(), dst[written..].as_flattened_mut().first_chunk_mut())
    {
        let (first, second, third) = (load(block), load(&block[1..]), load(&block[2..]));
        let is_high = _mm256_cmpgt_epi8(bytes(0), first);
        let leads_three = _mm256_subs_epu8(first, bytes(0x60));
        let top_nibble = _mm256_subs_epu8(first, bytes(0xE0));

        // The unit of the character that would start at each byte.
        let (last_but_one, last) =
            (_mm256_blendv_epi8(first, second, leads_three), _mm256_blendv_epi8(second, third, leads_three));
        let low = _mm256_or_si256(
            _mm256_and_si256(last, bytes(0x3F)),
            _mm256_slli_epi16::<6>(_mm256_and_si256(last_but_one, bytes(3))),
        );
        let high = _mm256_and_si256(_mm256_srli_epi16::<2>(last_but_one), _mm256_and_si256(is_high, bytes(0x0F)));
        let high = _mm256_or_si256(high, _mm256_slli_epi16::<4>(top_nibble));

        let plane = _mm256_and_si256(high, bytes(0xF8));
        let overlong_or_surrogate =
            _mm256_or_si256(_mm256_cmpeq_epi8(plane, bytes(0)), _mm256_cmpeq_epi8(plane, bytes(0xD8)));
        let overlong_two = _mm256_cmpeq_epi8(_mm256_and_si256(first, bytes(0xFE)), bytes(0xC0));
        let leads_four = _mm256_subs_epu8(first, bytes(0x70));
        let unusual = _mm256_or_si256(
            _mm256_and_si256(overlong_or_surrogate, leads_three),
            _mm256_or_si256(overlong_two, leads_four),
        );

        let continues = signs(_mm256_cmpgt_epi8(bytes(0xC0), first));
        let continues_later = u64::from(signs(_mm256_cmpgt_epi8(bytes(0xC0), third))) << 2;
        let expected = u64::from(signs(first) ^ continues) << 1 | u64::from(signs(leads_three)) << 2 | owed;
        if signs(unusual) | (expected as u32 ^ continues) | ((expected & !continues_later) >> 32) as u32 != 0 {
            break;
        }
        written += store_units_except(room, _mm256_blendv_epi8(first, low, first), high, continues);
        (read, owed) = (read + 32, expected >> 32);
        while widen_ascii(&src[read..], &mut dst[written..]) {
            (read, written) = (read + 64, written + 64);
        }
    }
    (read + owed.count_ones() as usize, written)
}

#[target_feature(enable = "avx2,popcnt")]
pub fn units_to_utf8(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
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
fn start(room: &mut [u8; 112], at: usize) -> &mut [u8; 64] {
    room[at..].first_chunk_mut().expect("16 units are at most 48 bytes")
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
    const KEPT: u8 = Shuffles::NEVER;
    const PAD: u8 = Shuffles::ALWAYS;
    static THREES: Shuffles = Shuffles::dropping([1, 0, KEPT, PAD, 3, 2, KEPT, PAD, 5, 4, KEPT, PAD, 7, 6, KEPT, PAD]);
    let (is_one, is_short) = (at_most(units, 0x7F), at_most(units, 0x7FF));
    let payload =
        _mm256_or_si256(_mm256_srli_epi16::<12>(units), _mm256_and_si256(_mm256_slli_epi16::<2>(units), words(0x3F00)));
    let first_two = _mm256_or_si256(payload, _mm256_or_si256(words(0x80E0), _mm256_and_si256(is_short, words(0x4000))));
    // Only ASCII is less than its own continuation byte.
    let last = _mm256_min_epu16(units, _mm256_or_si256(_mm256_and_si256(units, words(0x3F)), words(0x80)));
    let dropped = signs(_mm256_or_si256(_mm256_srli_epi16::<8>(is_one), _mm256_slli_epi16::<8>(is_short)));
    let [a, b, c, d] = dropped.to_le_bytes();
    let halves = [
        THREES.apply(_mm256_unpacklo_epi16(first_two, last), a, c),
        THREES.apply(_mm256_unpackhi_epi16(first_two, last), b, d),
    ];
    store_squeezed(dst, halves, dropped, 12, 1)
}
