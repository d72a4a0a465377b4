//! The scans with AVX2, 32 bytes at a time.

use super::{ByteSet, Census, Keywords, portable};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::num::NonZero;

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
    // Bytes that are copied to memory first would take longer to load. A masked load takes them four at a time.
    let last = match rest.last_chunk() {
        Some(&last) => u32::from_le_bytes(last).unbounded_shr(32 - 8 * (rest.len() % 4) as u32),
        None => rest.iter().rev().fold(0, |all, &byte| all << 8 | u32::from(byte)),
    };
    let (places, fours) = (_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((rest.len() / 4) as i32));
    // SAFETY: only the whole fours of the slice are read.
    let whole = unsafe { _mm256_maskload_epi32(rest.as_ptr().cast(), _mm256_cmpgt_epi32(fours, places)) };
    let last = _mm256_and_si256(_mm256_set1_epi32(last as i32), _mm256_cmpeq_epi32(fours, places));
    static SPACES: [[u8; WIDTH]; 2] = [[0; WIDTH], [b' '; WIDTH]];
    _mm256_or_si256(_mm256_or_si256(whole, last), load(&SPACES.as_flattened()[WIDTH - rest.len() % WIDTH..]))
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum(bytes: __m256i) -> u32 {
    let four = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    let two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    (_mm_cvtsi128_si64(two) + _mm_extract_epi64(two, 1)) as u32
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn census(bytes: &[u8]) -> Census {
    // By the low half of a byte, the one control that is a space, or the one sign that is looked for.
    let listed = _mm256_broadcastsi128_si256(_mm_setr_epi8(0x40, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 0, 13, 0x7E, 0));
    let (mut census, mut least, mut found) = (Census::default(), _mm256_set1_epi8(-1), _mm256_setzero_si256());
    // Each lane counts in one byte, so the counts are summed before they can overflow.
    for part in bytes.chunks(255 * WIDTH) {
        let [mut high, mut continuations] = [_mm256_setzero_si256(); 2];
        let mut add = |vector| {
            // A comparison that holds gives -1.
            high = _mm256_sub_epi8(high, _mm256_cmpgt_epi8(_mm256_setzero_si256(), vector));
            continuations = _mm256_sub_epi8(continuations, _mm256_cmpgt_epi8(_mm256_set1_epi8(0xC0_u8 as i8), vector));
            let is_listed = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(listed, vector), vector);
            least = _mm256_min_epu8(least, _mm256_or_si256(vector, is_listed));
            found = _mm256_or_si256(found, _mm256_and_si256(vector, is_listed));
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
    census.has_sign = mask(_mm256_add_epi8(found, found)) != 0;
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
    if !rest.is_empty() {
        add(padded(rest));
    }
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
fn matches(set: ByteSet, vector: __m256i) -> u32 {
    in_rows(rows(set, vector), vector)
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn find(set: ByteSet, bytes: &[u8]) -> Option<usize> {
    let Some(last) = bytes.len().checked_sub(WIDTH) else {
        return NonZero::new(matches(set, padded(bytes))).map(|hits| hits.trailing_zeros() as usize);
    };
    let mut start = 0;
    loop {
        match matches(set, load(&bytes[start..])) {
            0 if start == last => return None,
            0 => start = last.min(start + WIDTH),
            hits => return Some(start + hits.trailing_zeros() as usize),
        }
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn find_by_side(sets: [ByteSet; 2], bytes: &[u8], from: usize) -> Option<usize> {
    // This moves both cases of the letters to the 26 least values, as signed numbers.
    let moved = |vector| _mm256_add_epi8(_mm256_or_si256(vector, _mm256_set1_epi8(0x20)), _mm256_set1_epi8(0x1F));
    let are_letters = |moved| _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 26), moved);
    if bytes.len() < WIDTH {
        let vector = padded(bytes);
        let letters = mask(are_letters(moved(vector)));
        let beside = letters << 1 | letters >> 1;
        let hits = (matches(sets[0], vector) & !beside | matches(sets[1], vector) & beside) >> from;
        return NonZero::new(hits).map(|hits| from + hits.trailing_zeros() as usize);
    }
    let Some(last) = bytes.len().checked_sub(WIDTH + 2) else { return portable::find_by_side(sets, bytes, from) };
    let hits_after = |before: usize| {
        let with_sides = &bytes[before..before + WIDTH + 2];
        let is_beside = are_letters(_mm256_min_epi8(moved(load(with_sides)), moved(load(&with_sides[2..]))));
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

#[target_feature(enable = "avx2,bmi1")]
pub fn find_keyword(keywords: &Keywords, bytes: &[u8]) -> Option<usize> {
    let halves = keywords.halves.map(|halves| load([halves; 2].as_flattened()));
    keywords.find(bytes, |block| {
        let agree = |place: usize| _mm256_shuffle_epi8(halves[place], load(&block[place..]));
        let words = (1..halves.len()).fold(agree(0), |words, place| _mm256_and_si256(words, agree(place)));
        !mask(_mm256_cmpeq_epi8(words, _mm256_setzero_si256()))
    })
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn members(set: ByteSet, bytes: &[u8; WIDTH]) -> u32 {
    matches(set, load(bytes))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn sum_rows<const ROWS: usize>(
    table: &[[u8; 32]; ROWS],
    rows: &[[u16; 32]; 8],
    mut places: u32,
) -> ([i16; 64], i16) {
    let (mut sums, mut count, half) = ([_mm256_setzero_si256(); 4], 0, _mm256_set1_epi8(0xF));
    while places != 0 {
        let (place, [mut low, mut high]) = (places.trailing_zeros() as usize, [_mm256_setzero_si256(); 2]);
        places &= places - 1;
        let mut add = |rows: &[[u16; 32]]| {
            for row in rows {
                let row = load(&table[usize::from(row[place]) % ROWS]);
                low = _mm256_add_epi8(low, _mm256_and_si256(row, half));
                high = _mm256_add_epi8(high, _mm256_and_si256(_mm256_srli_epi16(row, 4), half));
            }
            count += 4;
        };
        add(&rows[..4]);
        if rows[4][place] != 0 {
            add(&rows[4..]);
        }
        // SAFETY: both are the same number of plain bytes.
        for (sum, part) in sums.iter_mut().zip(unsafe { transmute::<[__m256i; 2], [__m128i; 4]>([low, high]) }) {
            *sum = _mm256_add_epi16(*sum, _mm256_cvtepu8_epi16(part));
        }
    }
    // SAFETY: as above.
    (unsafe { transmute::<[__m256i; 4], [i16; 64]>(sums) }, count)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn at_most(sums: &[i16; 64], limit: i16) -> u64 {
    // SAFETY: both are the same number of plain bytes.
    let [first, second, third, fourth] = unsafe { transmute::<[i16; 64], [__m256i; 4]>(*sums) };
    let above = |vector| _mm256_cmpgt_epi16(vector, _mm256_set1_epi16(limit));
    // Packing takes the halves of its two vectors in turn.
    let bits = |low, high| u64::from(mask(_mm256_permute4x64_epi64(_mm256_packs_epi16(above(low), above(high)), 0xD8)));
    !(bits(third, fourth) << 32 | bits(first, second))
}
