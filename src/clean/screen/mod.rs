//! A quick, trained guess at whether text is misread, so that sound text never meets the character model.

mod features;

use super::hash;

const _: () = assert!(features::BIT == crate::detect::price::BIT);
static WEIGHTS: &[u8; features::WEIGHTS] = include_bytes!("weights.bin");

/// Where each run of bytes past ASCII starts.
#[inline(always)]
pub fn starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    // A bit for each byte of a block of 64.
    let (mut end, mut high, mut left) = (0, 0, 0u64);
    std::iter::from_fn(move || {
        while left == 0 {
            let (eights, rest) = bytes.get(end..bytes.len().min(end + 64))?.as_chunks();
            let bits = |eight: &[u8; 8]| {
                (u64::from_le_bytes(*eight) & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081) >> 56
            };
            let (carry, rest) = (high >> 63, rest.iter().rfold(0, |high, byte| high << 1 | u64::from(byte >> 7)));
            high = eights.iter().rfold(rest, |high, eight| high << 8 | bits(eight));
            (left, end) = (high & !(high << 1 | carry), end + 64);
        }
        let start = end - 64 + left.trailing_zeros() as usize;
        left &= left - 1;
        Some(start)
    })
}

/// The start of each run, and the odds that it is misread, as a cost. A run's score depends on its own line alone.
#[inline(always)]
pub fn scores(text: &str) -> impl Iterator<Item = (usize, i32)> {
    let weight = |place: usize| i32::from(WEIGHTS[place].cast_signed());
    starts(text.as_bytes()).map(
        #[inline(always)]
        move |start| {
            let mut score = features::first(text.as_bytes(), start).into_iter().map(weight).sum();
            if !features::is_clear(text.as_bytes(), start, score) {
                score = features::further(text, start, score, weight);
            }
            (start, score)
        },
    )
}
