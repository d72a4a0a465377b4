//! The scans for any CPU.

use super::{ByteSet, Census, Keywords, is_beside_letter};

// Inlined, its frame would lie on the stack beside that of the vector code.
#[inline(never)]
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
        has_sign: count(bytes, |byte| (byte == b'~') | (byte == b'@')) > 0,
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

pub fn find(set: ByteSet, bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| set.has(byte))
}

pub fn find_by_side(sets: [ByteSet; 2], bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len())
        .find(|&at| !bytes[at].is_ascii() && sets[usize::from(is_beside_letter(bytes, at))].has(bytes[at]))
}

pub fn find_keyword(keywords: &Keywords, bytes: &[u8]) -> Option<usize> {
    keywords.find(bytes, |block| {
        // No branch, so that it compiles to vector code. Three of a word's bytes rule out most places.
        let mut likely = [false; 32];
        for word in &keywords.words {
            let agrees = |at: usize, place: usize| block[at + place] | 0x20 == word[place] | 0x20;
            (0..32).for_each(|at| likely[at] |= agrees(at, 0) & agrees(at, 2) & agrees(at, 5));
        }
        let is_any = likely.iter().fold(false, |any, &own| any | own);
        if is_any { likely.iter().rev().fold(0, |bits, &own| bits << 1 | u32::from(own)) } else { 0 }
    })
}

pub fn members(set: ByteSet, bytes: &[u8; 32]) -> u32 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(set.has(byte)))
}

pub fn sum_rows<const ROWS: usize>(table: &[[u8; 32]; ROWS], rows: &[[u16; 32]; 8], places: u32) -> ([i16; 64], i16) {
    let (mut sums, mut count) = ([0; 64], 0);
    for place in (0..32).filter(|place| places >> place & 1 != 0) {
        for row in &rows[..if rows[4][place] == 0 { 4 } else { 8 }] {
            for (column, byte) in table[usize::from(row[place]) % ROWS].into_iter().enumerate() {
                sums[column] += i16::from(byte & 0xF);
                sums[column + 32] += i16::from(byte >> 4);
            }
            count += 1;
        }
    }
    (sums, count)
}

pub fn at_most(sums: &[i16; 64], limit: i16) -> u64 {
    sums.iter().rev().fold(0, |bits, &sum| bits << 1 | u64::from(sum <= limit))
}
