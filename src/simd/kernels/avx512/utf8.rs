//! Between UTF-8 and UTF-16.

use super::*;

/// What the last character of a block needs of the next.
#[derive(Clone, Copy, Default)]
struct Owed {
    continuations: u64,
    /// 1 if the second half of a surrogate pair.
    half: u64,
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn utf8_to_units(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let (mut read, mut written, mut owed) = (0, 0, Owed::default());
    // Arrays get a copy of `decode` of their own, in which nothing is masked.
    while let (Some(block), Some(room)) = (src[read..].first_chunk::<66>(), dst[written..].first_chunk_mut::<64>())
        && let Some(count) = decode(block, room, &mut owed)
    {
        (read, written) = (read + 64, written + count);
    }
    while read < src.len()
        && let Some(count) = decode(&src[read..], &mut dst[written..], &mut owed)
    {
        (read, written) = (src.len().min(read + 64), written + count);
    }
    if owed.continuations != 0 {
        // The last character was written before its end was checked, so it is taken back.
        read -= 1 + src[..read].iter().rev().take_while(|&&byte| byte < 0xC0).count();
        written -= 1 + usize::from(src[read] >= 0xF0 && owed.half == 0);
    }
    (read, written)
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn units_to_utf8(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    if let [[_, 0xDC..=0xDF], ..] = src {
        return (0, 0);
    }
    let (mut read, mut written) = (0, 0);
    while let (Some(block), Some(room)) = (src[read..].first_chunk::<65>(), dst[written..].first_chunk_mut::<208>())
        && let Ok(length) = encode(block, room)
    {
        (read, written) = (read + 64, written + length);
    }
    let mut end = src.len();
    while read < end {
        match encode(&src[read..end], &mut dst[written..]) {
            Ok(length) => (read, written) = (end.min(read + 64), written + length),
            Err(sound) => end = read + sound,
        }
    }
    // The first half of a pair has written three of its four bytes.
    if let [.., [_, 0xD8..=0xDB]] = src[..read] { (read - 1, written - 3) } else { (read, written) }
}

/// Decodes the characters that start in the first 64 bytes, if all are valid and fit, and says how many units they make.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn decode(
    src: &(impl AsRef<[u8]> + ?Sized),
    dst: &mut (impl AsMut<[Unit]> + ?Sized),
    owed: &mut Owed,
) -> Option<usize> {
    let (src, dst) = (src.as_ref(), dst.as_mut());
    let first = load(src);
    let high = _mm512_movepi8_mask(first);
    if high | owed.continuations == 0 {
        store_units(dst, join_units(first, bytes(0)));
        return Some(src.len().min(64)).filter(|&count| count <= dst.len());
    }
    // The leads of at least so many bytes. The continuations must be just where those call for them.
    let at_least = |byte| _mm512_cmpge_epu8_mask(first, bytes(byte));
    let (two, three, four) = (at_least(0xC0), at_least(0xE0), at_least(0xF0));
    let continuations = high & !two;
    let misplaced = continuations ^ (two << 1 | three << 2 | four << 3 | owed.continuations);

    // At each lead, the unit that its first two or three bytes make. Shifts of words leak bits into the next byte,
    // which the selections leave out.
    let (second, third) = (load(from(src, 1)), load(from(src, 2)));
    let halves = four << 1 | owed.half;
    let last_but_one = _mm512_mask_blend_epi8(three | halves, first, second);
    let last = _mm512_mask_blend_epi8(three | halves, second, third);
    let low = select(bytes(0x3F), last, _mm512_slli_epi16::<6>(last_but_one));
    let top = _mm512_maskz_mov_epi8(three, _mm512_slli_epi16::<4>(first));
    let top = _mm512_maskz_mov_epi8(high, select(bytes(0x0F), _mm512_srli_epi16::<2>(last_but_one), top));

    // Overlong forms, surrogates and all past U+10FFFF show in the second byte. Permutations look up six bits.
    let barred = _mm512_permutexvar_epi8(first, indexes!(|at| barred_quarters(0xC0 + at)));
    let ill_formed =
        _mm512_mask_test_epi8_mask(two, barred, _mm512_permutexvar_epi8(second, indexes!(|at| 1 << (at / 16))));
    let kept = (!continuations | halves) & first_bits(src.len());
    let count = kept.count_ones() as usize;
    if misplaced | ill_formed != 0 || count > dst.len() {
        return None;
    }
    let mut units = join_kept(_mm512_mask_blend_epi8(high, first, low), top, kept);
    if four | halves != 0 {
        // The first three of four bytes make the character less its last six bits. The last three
        // make a unit that ends in the ten bits of the second surrogate.
        let (firsts, seconds) = (_pext_u64(four, kept), _pext_u64(halves, kept));
        for (units, shift) in units.iter_mut().zip([0, 32]) {
            let second = select(words(0x3FF), *units, words(0xDC00));
            let first = _mm512_add_epi16(_mm512_srli_epi16::<4>(*units), words(0xD800 - 0x40));
            *units = _mm512_mask_mov_epi16(*units, (firsts >> shift) as u32, first);
            *units = _mm512_mask_mov_epi16(*units, (seconds >> shift) as u32, second);
        }
    }
    store_units(dst, units);
    *owed = Owed { continuations: two >> 63 | three >> 62 | four >> 61, half: four >> 63 };
    Some(count)
}

/// A bit for each quarter of the continuation bytes, from 80 up, that must not follow the lead.
const fn barred_quarters(lead: usize) -> u8 {
    match lead {
        0xE0 => 0b0011,
        0xED => 0b1100,
        0xF0 => 0b0001,
        0xF4 => 0b1110,
        0xC2..=0xF3 => 0,
        _ => 0b1111,
    }
}

/// Encodes the first 64 units, and says how many bytes they make. The error is how many come before a lone surrogate,
/// or 0 if they do not fit.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn encode(src: &(impl AsRef<[Unit]> + ?Sized), dst: &mut (impl AsMut<[u8]> + ?Sized)) -> Result<usize, usize> {
    let (src, dst) = (src.as_ref(), dst.as_mut());
    let mut units = load_units(src);
    let [low, high] = split_units(units);
    let is = |vector, mask, value| _mm512_cmpeq_epi8_mask(_mm512_and_si512(vector, bytes(mask)), bytes(value));
    // A block answers for the unit after it too, which is a second half just if its own last is a first.
    let is_second_next = u64::from(matches!(src.get(64), Some([_, 0xDC..=0xDF])));
    let surrogates = is(high, 0xF8, 0xD8);
    if surrogates | is_second_next == 0 {
        return store_utf8(dst, [low, high], src.len().min(64), 0, 0).ok_or(0);
    }
    let firsts = is(high, 0xFC, 0xD8);
    let seconds = surrogates & !firsts;
    if let unmatched @ 1.. = firsts ^ (seconds >> 1 | is_second_next << 63) {
        let at = unmatched.trailing_zeros() as usize;
        return Err(at + usize::from(firsts >> at & 1 == 0));
    }
    // A first half stands for the character less its last six bits, and the second half for those.
    for ((units, next), shift) in units.iter_mut().zip(load_units(from(src, 1))).zip([0, 32]) {
        let upper = _mm512_slli_epi16::<4>(_mm512_sub_epi16(*units, words(0xD800 - 0x40)));
        let value = select(words(0x0F), _mm512_srli_epi16::<6>(next), upper);
        *units = _mm512_mask_mov_epi16(*units, (firsts >> shift) as u32, value);
    }
    store_utf8(dst, split_units(units), src.len().min(64), firsts, seconds).ok_or(0)
}

/// Stores the first `count` of the units that these bytes make, if they fit, and says how many bytes. Those in `firsts`
/// are written as the first three bytes of four, and those in `seconds` as the last.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,popcnt")]
pub fn store_utf8(dst: &mut [u8], [low, high]: [__m512i; 2], count: usize, firsts: u64, seconds: u64) -> Option<usize> {
    let (room, counted) = (dst.len(), first_bits(count));
    let is_multiple = (_mm512_test_epi8_mask(high, high) | _mm512_movepi8_mask(low)) & counted;
    if is_multiple == 0 {
        store(dst, low);
        return Some(count).filter(|&count| count <= room);
    }
    // Every code is given the same length, with FF, which UTF-8 never has, for the bytes that it lacks. Shifts of words
    // leak bits into the next byte, which the selections leave out.
    let is_long = (_mm512_cmpge_epu8_mask(high, bytes(8)) & !seconds | firsts) & counted;
    let middle = select(bytes(0x03), _mm512_srli_epi16::<6>(low), _mm512_slli_epi16::<2>(high));
    let middle = select(bytes(0x3F), middle, _mm512_mask_blend_epi8(is_long, bytes(0xC0), bytes(0x80)));
    let middle = _mm512_mask_blend_epi8(is_multiple & !seconds, bytes(0xFF), middle);
    let last = _mm512_mask_blend_epi8(is_multiple | !counted, low, select(bytes(0x3F), low, bytes(0x80)));
    let mut length = 0;
    let mut push =
        |codes| length += store_kept(&mut dst[length.min(room)..], codes, _mm512_cmpneq_epi8_mask(codes, bytes(0xFF)));
    if is_long == 0 {
        join_units(middle, last).into_iter().for_each(push);
    } else {
        let marks = _mm512_mask_blend_epi8(firsts, bytes(0xE0), bytes(0xF0));
        let lead =
            _mm512_mask_blend_epi8(is_long, bytes(0xFF), select(bytes(0x0F), _mm512_srli_epi16::<4>(high), marks));
        // The 192 bytes fill three vectors. Byte `at` of them is from code `at / 3`, and every third is a last.
        const EVERY_THIRD: u64 = 0x9249_2492_4924_9249;
        let thirds = [
            (indexes!(|at| at / 3 + at % 3 * 64), EVERY_THIRD << 2),
            (indexes!(|at| (64 + at) / 3 + (64 + at) % 3 * 64), EVERY_THIRD << 1),
            (indexes!(|at| (128 + at) / 3 + (128 + at) % 3 * 64), EVERY_THIRD),
        ];
        for (indexes, lasts) in thirds {
            push(_mm512_mask_permutexvar_epi8(_mm512_permutex2var_epi8(lead, indexes, middle), lasts, indexes, last));
        }
    }
    // What lay past `count` made a byte each, at the end.
    Some(length - (64 - count)).filter(|&length| length <= room)
}
