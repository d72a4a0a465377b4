//! What the screen sees of a run of characters past ASCII. Its trainer in tools/ compiles this file too.

use super::hash::mix;

/// Features are hashed to this many weights, each an `i8`.
pub const WEIGHTS: usize = 1 << 17;
/// A weight this large doubles the odds.
pub const BIT: i32 = 4;
/// A short run whose `first` features score less than this is not read further.
const CLEAR: i32 = -5 * BIT;
/// So many characters of a run are looked at.
const HEARD: usize = 16;
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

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

#[inline(always)]
fn neighbour(bytes: &[u8], at: usize) -> (u64, u64) {
    let (byte, class) = NEIGHBOURS[usize::from(bytes.get(at).copied().unwrap_or(0))];
    (byte.into(), class.into())
}

#[inline(always)]
fn place(kind: u64, first: u64, second: u64) -> usize {
    (mix(0, first << 32 | second << 4 | kind) >> (64 - WEIGHTS.ilog2())) as usize
}

/// The places among the weights of the few features that most runs are judged by. They take no branch to find.
#[inline(always)]
pub fn first(bytes: &[u8], start: usize) -> [usize; 4] {
    let padded = || bytes[start..].iter().rev().fold(0, |eight, &byte| eight << 8 | u64::from(byte));
    let eight = bytes[start..].first_chunk().map_or_else(padded, |&eight| u64::from_le_bytes(eight));
    let (length, width) = ((!eight & HIGH_BITS | 1 << 55).trailing_zeros() & !7, 16 + (eight as u32 >> 2 & 8));
    let (own, char) = (eight & !(u64::MAX << length), eight & !(u64::MAX << width));
    let (left, right) = (neighbour(bytes, start.wrapping_sub(1)), neighbour(bytes, start + length as usize / 8));
    let (rest, sides) = if own == char { (char << 8 | left.1, left.0 << 8 | right.0) } else { (own >> width, right.1) };
    // The rough places in Unicode of the letters tell their scripts and their case. Those of three bytes are too many for more.
    let (near, pair, blocks) =
        if width == 16 { (left.0, 0xFFFF_FFFF, 0xF0FF_F0FF_F0FF) } else { (0, 0xFFFF, 0xF0_FF00_F0FF) };
    let classes = (own & blocks) >> 32 << 12 ^ left.1 << 4 ^ right.1;
    [place(0, char, near), place(1, own & pair, right.0), place(2, rest, sides), place(3, own & blocks, classes)]
}

/// Whether the first features settle the run. A long one is always read on, since it may be all that its line has.
#[inline(always)]
pub fn is_clear(bytes: &[u8], start: usize, score: i32) -> bool {
    let is_high = |eight: &[u8; 8]| u64::from_le_bytes(*eight) & HIGH_BITS == HIGH_BITS;
    let is_long = bytes[start..]
        .first_chunk::<24>()
        .is_some_and(|long| long.as_chunks().0.iter().fold(true, |all, eight| all & is_high(eight)));
    score < CLEAR && !is_long
}

/// Adds the weights of the other features to the score. Over a long run, a slight leaning means more.
#[inline(never)]
pub fn further(text: &str, start: usize, mut score: i32, mut weight: impl FnMut(usize) -> i32) -> i32 {
    // The two neighbours on a side, the nearer in the low byte, and their classes.
    let side = |near: usize, far: usize| {
        let (near, far) = (neighbour(text.as_bytes(), near), neighbour(text.as_bytes(), far));
        let far = if near.1 as u8 | 0x20 == b'a' { far } else { (0, 0) };
        (near.0 | far.0 << 8, near.1 | far.1 << 8)
    };
    let (mut first, mut last, mut count, mut end) = (0, 0, 0, start);
    for char in text[start..].chars().take(HEARD).take_while(|char| !char.is_ascii()) {
        end += char.len_utf8();
        let (before, char) = (last, u64::from(char));
        // East Asia has too many pairs of characters to learn.
        let shift = if char.max(before) < 0x3100 { 0 } else { 8 };
        let pair = [
            place(5, before >> shift, char >> shift << 4 | shift),
            place(6, before >> 4 >> shift, char >> 4 >> shift << 4 | shift),
        ];
        // Lists and drawings have the same character again, or the next in Unicode.
        let step = place(13, char.wrapping_sub(before).min(3), shift);
        score += [pair[0], pair[1], place(4, char, 0), step].map(&mut weight).iter().sum::<i32>();
        (first, last, count) = (if count == 0 { char } else { first }, char, count + 1);
    }
    let (left, right) = (side(start.wrapping_sub(1), start.wrapping_sub(2)), side(end, end + 1));
    let ends = [
        place(7, first, left.1),
        place(8, last, right.1),
        place(9, first >> 7 << 4 | count, left.1 << 8 | right.1 & 0xFF),
    ];
    let in_word = [place(10, first, left.0), place(11, last, right.0), place(12, last, right.0 & 0xFF)];
    score += ends.into_iter().chain(in_word.into_iter().filter(|_| count <= 2)).map(weight).sum::<i32>();
    score * (count as i32 / 4).max(1)
}
