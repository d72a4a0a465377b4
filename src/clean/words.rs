//! Words, as far as they can be told without knowing the encoding.

use crate::simd::vectorised;
use std::ops::{ControlFlow, Range};

/// Whether the byte may be part of a letter. The others stand for themselves even after a lead byte.
pub fn in_word(byte: u8) -> bool {
    byte >= b'@'
}

/// The places of the words.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|&byte| in_word(byte))?;
        end = start + bytes[start..].iter().take_while(|&&byte| in_word(byte)).count();
        Some(start..end)
    })
}

/// The places of the words with more than ASCII.
pub fn foreign_words(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    words(bytes).filter(|word| !bytes[word.clone()].is_ascii())
}

pub fn ascii_length(bytes: &[u8]) -> usize {
    let blocks = bytes.chunks_exact(32).take_while(|block| block.is_ascii()).count() * 32;
    blocks + bytes[blocks..].iter().take_while(|byte| byte.is_ascii()).count()
}

/// How many runs of characters past ASCII the text has.
pub fn foreign_runs(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let starts = |(before, bytes): (&[u8], &[u8])| {
        u64::from(before.iter().zip(bytes).fold(0u8, |count, (before, byte)| count + ((!before & byte) >> 7)))
    };
    let first = bytes.first().map_or(0, |&byte| u64::from(byte >> 7));
    first + bytes.chunks(256).zip(bytes.get(1..).unwrap_or_default().chunks(256)).map(starts).sum::<u64>()
}

/// The longest start that is UTF-8.
pub fn utf8_start(bytes: &[u8]) -> &str {
    simdutf8::compat::from_utf8(bytes)
        .or_else(|error| simdutf8::compat::from_utf8(&bytes[..error.valid_up_to()]))
        .expect("valid so far")
}

/// Tells words apart, short of a coincidence in 64 bits.
#[inline]
pub fn fingerprint(word: &[u8]) -> u64 {
    let mix = |hash: u64, eight: u64| {
        let product = u128::from(hash ^ eight) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let (eights, rest) = word.as_chunks();
    let last = rest.iter().fold(1, |last, &byte| last << 8 | u64::from(byte));
    mix(eights.iter().fold(0x243F_6A88_85A3_08D3, |hash, &eight| mix(hash, u64::from_le_bytes(eight))), last)
}

/// A vector scan that visits the places for which `is_mark` holds of the byte before, the byte and the two after it.
pub fn each_mark<T>(
    bytes: &[u8],
    is_mark: impl Fn(u8, u8, u8, u8) -> bool,
    mut visit: impl FnMut(usize) -> ControlFlow<T>,
) -> ControlFlow<T> {
    const WIDTH: usize = 64;
    vectorised(
        #[inline(always)]
        || {
            for start in (0..bytes.len()).step_by(WIDTH) {
                let mut padded = [b' '; WIDTH + 3];
                let window = start.checked_sub(1).and_then(|from| bytes[from..].first_chunk()).unwrap_or_else(|| {
                    let part = &bytes[start.saturating_sub(1)..bytes.len().min(start + WIDTH + 2)];
                    padded[usize::from(start == 0)..][..part.len()].copy_from_slice(part);
                    &padded
                });
                let (mut flags, mut any) = ([0u8; WIDTH], 0);
                for lane in 0..WIDTH {
                    flags[lane] = u8::from(is_mark(window[lane], window[lane + 1], window[lane + 2], window[lane + 3]));
                    any |= flags[lane];
                }
                if any == 0 {
                    continue;
                }
                // The multiplication gathers the low bits of eight bytes into the top byte.
                let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                let mut marks = flags.as_chunks().0.iter().rev().fold(0, |marks, eight| marks << 8 | gather(eight));
                while marks != 0 {
                    visit(start + marks.trailing_zeros() as usize)?;
                    marks &= marks - 1;
                }
            }
            ControlFlow::Continue(())
        },
    )
}
