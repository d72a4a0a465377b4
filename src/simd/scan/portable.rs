//! The scans for any CPU.

use super::{ByteSet, Census, is_beside_letter};

#[inline(always)]
pub fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// Sums in single bytes, which compilers turn into vector code.
fn count(bytes: &[u8], test: impl Fn(u8) -> bool) -> u32 {
    bytes.chunks(224).map(|chunk| u32::from(chunk.iter().fold(0, |sum, &byte| sum + u8::from(test(byte))))).sum()
}

pub fn census(bytes: &[u8]) -> Census {
    let is_control = |byte| (byte < 0x20) & (byte != b'\t') & (byte != b'\n') & (byte != b'\r');
    Census {
        high: count(bytes, |byte| !byte.is_ascii()),
        continuations: count(bytes, is_continuation),
        has_control: count(bytes, is_control) > 0,
    }
}

pub fn utf8_shapes(bytes: &[u8]) -> [u32; 2] {
    let (mut leads, mut continuations, mut run) = (0, 0, 0);
    for &byte in bytes.iter().rev() {
        let needed = byte.leading_ones().wrapping_sub(1);
        let is_whole = matches!(byte, 0xC2..=0xF4) & (run >= needed);
        leads += u32::from(is_whole);
        continuations += if is_whole { needed } else { 0 };
        run = if is_continuation(byte) { run + 1 } else { 0 };
    }
    [leads, continuations]
}

pub fn values(bytes: &[u8]) -> ByteSet {
    ByteSet(bytes.iter().fold(0, |set, &byte| set | ByteSet::only(byte).0))
}

pub fn find(set: ByteSet, bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| set.has(byte))
}

pub fn find_by_side(sets: [ByteSet; 2], bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len())
        .find(|&at| !bytes[at].is_ascii() && sets[usize::from(is_beside_letter(bytes, at))].has(bytes[at]))
}

pub fn near_least<const N: usize>(start: &[u16; N], rows: &[&[u8; N]], limit: impl FnOnce(u16) -> u16) -> u128 {
    let sums =
        rows.iter().fold(*start, |sums, row| std::array::from_fn(|column| sums[column] + u16::from(row[column])));
    let limit = limit(sums.iter().fold(u16::MAX, |least, &sum| least.min(sum)));
    sums.iter().rev().fold(0, |near, &sum| near << 1 | u128::from(sum <= limit))
}
