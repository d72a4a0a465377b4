//! The scans with AVX2, 32 bytes at a time.

use super::{ByteSet, Census, portable};
use std::arch::x86_64::*;

const WIDTH: usize = 32;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slice is as long as the vector, which may be unaligned.
    unsafe { _mm256_loadu_si256(bytes[..WIDTH].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn mask(vector: __m256i) -> u32 {
    _mm256_movemask_epi8(vector) as u32
}

/// The bytes from 80 up to `limit`, which is left out.
#[inline]
#[target_feature(enable = "avx2")]
fn high_below(limit: u8, vector: __m256i) -> u32 {
    mask(_mm256_cmpgt_epi8(_mm256_set1_epi8(limit as i8), vector))
}

/// What is left after the whole vectors, filled up with spaces.
#[inline]
#[target_feature(enable = "avx2")]
fn padded(rest: &[u8]) -> __m256i {
    let mut bytes = [b' '; WIDTH];
    bytes[..rest.len()].copy_from_slice(rest);
    load(&bytes)
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum(bytes: __m256i) -> u32 {
    let four = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    let two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    (_mm_cvtsi128_si64(two) + _mm_extract_epi64(two, 1)) as u32
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn census(bytes: &[u8]) -> Census {
    // By the low half of a byte, the one control that is a space. Row 0 must not match NUL.
    let spaces = _mm256_broadcastsi128_si256(_mm_setr_epi8(-1, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 0, 13, 0, 0));
    let (mut census, mut least) = (Census::default(), _mm256_set1_epi8(-1));
    // Each lane counts in one byte, so the counts are summed before they can overflow.
    for part in bytes.chunks(255 * WIDTH) {
        let [mut high, mut continuations] = [_mm256_setzero_si256(); 2];
        let mut add = |vector| {
            // A comparison that holds gives -1.
            high = _mm256_sub_epi8(high, _mm256_cmpgt_epi8(_mm256_setzero_si256(), vector));
            continuations = _mm256_sub_epi8(continuations, _mm256_cmpgt_epi8(_mm256_set1_epi8(0xC0_u8 as i8), vector));
            let is_space = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(spaces, vector), vector);
            least = _mm256_min_epu8(least, _mm256_or_si256(vector, is_space));
        };
        let (vectors, rest) = part.as_chunks::<WIDTH>();
        for vector in vectors {
            add(load(vector));
        }
        if !rest.is_empty() {
            add(padded(rest));
        }
        census.high += sum(high);
        census.continuations += sum(continuations);
    }
    census.has_control = mask(_mm256_cmpeq_epi8(_mm256_min_epu8(least, _mm256_set1_epi8(0x1F)), least)) != 0;
    census
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn utf8_shapes(bytes: &[u8]) -> [u32; 2] {
    let (mut leads, mut continuations, mut later) = (0, 0, 0u64);
    let mut add = |vector| {
        let below = |limit| high_below(limit, vector);
        later = later << WIDTH | u64::from(below(0xC0));
        let [one, two, three] = [later >> 1, later >> 1 & later >> 2, later >> 1 & later >> 2 & later >> 3];
        let two_bytes = below(0xE0) & !below(0xC2) & one as u32;
        let three_bytes = below(0xF0) & !below(0xE0) & two as u32;
        let four_bytes = below(0xF5) & !below(0xF0) & three as u32;
        leads += (two_bytes | three_bytes | four_bytes).count_ones();
        continuations += (two_bytes | four_bytes).count_ones() + 2 * (three_bytes | four_bytes).count_ones();
    };
    let (vectors, rest) = bytes.as_chunks::<WIDTH>();
    add(padded(rest));
    for vector in vectors.iter().rev() {
        add(load(vector));
    }
    [leads, continuations]
}

/// Each byte's row of the set.
#[inline]
#[target_feature(enable = "avx2")]
fn rows(set: ByteSet, vector: __m256i) -> __m256i {
    let rows = _mm256_broadcastsi128_si256(_mm_set_epi64x((set.0 >> 64) as i64, set.0 as i64));
    // A shuffle gives zero where the index has its top bit set: after the flip, that is for ASCII.
    _mm256_shuffle_epi8(rows, _mm256_xor_si256(vector, _mm256_set1_epi8(i8::MIN)))
}

/// The bytes whose bit is set in their row.
#[inline]
#[target_feature(enable = "avx2")]
fn in_rows(rows: __m256i, vector: __m256i) -> u32 {
    let columns = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    let column = _mm256_shuffle_epi8(columns, _mm256_and_si256(_mm256_srli_epi16(vector, 4), _mm256_set1_epi8(7)));
    mask(_mm256_cmpeq_epi8(_mm256_and_si256(rows, column), column))
}

#[inline]
#[target_feature(enable = "avx2")]
fn members(set: ByteSet, vector: __m256i) -> u32 {
    in_rows(rows(set, vector), vector)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn values(bytes: &[u8]) -> ByteSet {
    let (vectors, rest) = bytes.as_chunks::<WIDTH>();
    let mut set = portable::values(rest);
    for vector in vectors {
        // Taking all that a vector has is quicker than a branch for each value that is new.
        if members(ByteSet(!set.0), load(vector)) != 0 {
            set.0 |= portable::values(vector).0;
        }
    }
    set
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn find(set: ByteSet, bytes: &[u8]) -> Option<usize> {
    let Some(last) = bytes.len().checked_sub(WIDTH) else { return portable::find(set, bytes) };
    let mut start = 0;
    loop {
        match members(set, load(&bytes[start..])) {
            0 if start == last => return None,
            0 => start = last.min(start + WIDTH),
            hits => return Some(start + hits.trailing_zeros() as usize),
        }
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn find_by_side(sets: [ByteSet; 2], bytes: &[u8], from: usize) -> Option<usize> {
    let Some(last) = bytes.len().checked_sub(WIDTH + 2) else { return portable::find_by_side(sets, bytes, from) };
    // This moves both cases of the letters to the 26 least values, as signed numbers.
    let moved = |vector| _mm256_add_epi8(_mm256_or_si256(vector, _mm256_set1_epi8(0x20)), _mm256_set1_epi8(0x1F));
    let hits_after = |before: usize| {
        let with_sides = &bytes[before..before + WIDTH + 2];
        let sides = _mm256_min_epi8(moved(load(with_sides)), moved(load(&with_sides[2..])));
        let is_beside = _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 26), sides);
        let vector = load(&with_sides[1..]);
        in_rows(_mm256_blendv_epi8(rows(sets[0], vector), rows(sets[1], vector), is_beside), vector)
    };
    // The first and the last byte lack a side, and are in no vector.
    if from == 0 && portable::find_by_side(sets, &bytes[..2], 0) == Some(0) {
        return Some(0);
    }
    let mut before = from.saturating_sub(1);
    while before < last {
        match hits_after(before) {
            0 => before += WIDTH,
            hits => return Some(before + 1 + hits.trailing_zeros() as usize),
        }
    }
    // The last vector overlaps the one before.
    match hits_after(last).unbounded_shr((before - last) as u32) {
        0 => portable::find_by_side(sets, bytes, from.max(bytes.len() - 1)),
        hits => Some(before + 1 + hits.trailing_zeros() as usize),
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn near_least<const N: usize>(start: &[u16; N], rows: &[&[u8; N]], limit: impl FnOnce(u16) -> u16) -> u128 {
    let mut sums = [_mm256_setzero_si256(); 8];
    let sums = &mut sums[..N / 16];
    for (sum, part) in sums.iter_mut().zip(start.as_chunks::<16>().0) {
        // SAFETY: the part is as long as the vector, which may be unaligned.
        *sum = unsafe { _mm256_loadu_si256(part.as_ptr().cast()) };
    }
    for row in rows {
        for (sum, part) in sums.iter_mut().zip(row.as_chunks::<16>().0) {
            // SAFETY: as above.
            *sum = _mm256_add_epi16(*sum, _mm256_cvtepu8_epi16(unsafe { _mm_loadu_si128(part.as_ptr().cast()) }));
        }
    }
    let least = sums.iter().fold(_mm256_set1_epi16(-1), |least, &sum| _mm256_min_epu16(least, sum));
    let least = _mm_minpos_epu16(_mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1)));
    let limit = _mm256_set1_epi16(limit(_mm_cvtsi128_si32(least) as u16) as i16);
    let mut near = 0;
    for &sum in sums.iter().rev() {
        let flags = _mm256_cmpeq_epi16(_mm256_min_epu16(sum, limit), sum);
        let bytes = _mm_packs_epi16(_mm256_castsi256_si128(flags), _mm256_extracti128_si256(flags, 1));
        near = near << 16 | _mm_movemask_epi8(bytes) as u128;
    }
    near
}
