//! What the screen sees of a run of characters past ASCII. Its trainer in tools/ compiles this file too.

use std::ops::Range;

/// Features are hashed to this many weights, each an `i8`.
pub const WEIGHTS: usize = 1 << 17;
/// A weight this large doubles the odds.
pub const BIT: i32 = 4;
/// So many characters of a run are looked at.
pub const HEARD: usize = 8;
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// The first place from `at` on whose byte is ASCII, or is not.
#[inline(always)]
fn find(bytes: &[u8], mut at: usize, is_ascii: bool) -> usize {
    while let Some(&eight) = bytes[at..].first_chunk() {
        match (u64::from_le_bytes(eight) ^ if is_ascii { HIGH_BITS } else { 0 }) & HIGH_BITS {
            0 => at += 8,
            found => return at + found.trailing_zeros() as usize / 8,
        }
    }
    at + bytes[at..].iter().take_while(|byte| byte.is_ascii() != is_ascii).count()
}

/// The places of the runs of bytes past ASCII.
#[inline(always)]
pub fn runs(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = find(bytes, end, false);
        end = find(bytes, start, true);
        (start < end).then_some(start..end)
    })
}

/// For each byte beside a run: the one that stands for all that say the same, and its class. A line end is a space, and
/// only letters are looked past, so no feature reaches into another line.
static NEIGHBOURS: [(u8, u8); 256] = {
    let (mut neighbours, mut at) = ([(0, 0); 256], 0);
    while at < neighbours.len() {
        neighbours[at] = match at as u8 {
            ..=b' ' | b',' | b';' | b'|' | b'"' | b'<' | b'>' => (b' ', b' '),
            b'0'..=b'9' => (b'0', b'0'),
            letter @ b'a'..=b'z' => (letter, b'a'),
            letter @ b'A'..=b'Z' => (letter | 0x20, b'A'),
            sign @ ..0x80 => (sign, b'.'),
            _ => (0x80, 0x80),
        };
        at += 1;
    }
    neighbours
};

/// Visits the place among the weights of each feature of a run.
#[inline(always)]
pub fn visit(text: &str, run: Range<usize>, mut visit: impl FnMut(usize)) {
    let mut feature = |kind: u32, first: u32, second: u32| {
        let key = u64::from(first) << 32 | u64::from(second) << 4 | u64::from(kind);
        visit((key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - WEIGHTS.ilog2())) as usize);
    };
    // The two neighbours on a side, the nearer in the low byte, and their classes.
    let side = |near: usize, far: usize| {
        let at = |at: usize| NEIGHBOURS[usize::from(text.as_bytes().get(at).copied().unwrap_or(b' '))];
        let (near, far) = (at(near), at(far));
        let far = if near.1 | 0x20 == b'a' { far } else { (0, 0) };
        (u32::from(near.0) | u32::from(far.0) << 8, u32::from(near.1) | u32::from(far.1) << 8)
    };
    let (left, left_classes) = side(run.start.wrapping_sub(1), run.start.wrapping_sub(2));
    let (right, right_classes) = side(run.end, run.end + 1);

    let mut chars = text[run].chars().map(u32::from);
    let Some(first) = chars.next() else { return };
    let (mut last, mut count) = (first, 1);
    feature(0, first, 0);
    feature(1, first, left_classes);
    for char in chars.by_ref().take(HEARD - 1) {
        // East Asia has too many pairs of characters to learn.
        let shift = if char.max(last) < 0x3100 { 0 } else { 8 };
        feature(0, char, 0);
        feature(2, last >> shift, char >> shift << 4 | shift);
        feature(3, last >> 4, char >> 4);
        (last, count) = (char, count + 1);
    }
    feature(4, first >> 7 << 4 | count, left_classes << 8 | right_classes & 0xFF);
    if chars.next().is_none() {
        feature(5, last, right_classes);
    }
    if count <= 2 {
        feature(6, first, left & 0xFF);
        feature(7, first, left);
        feature(8, last, right & 0xFF);
        feature(9, last, right);
        feature(10, first << 8 ^ last, left << 8 & 0xFF00 | right & 0xFF);
    }
}
