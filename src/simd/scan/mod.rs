//! The detector's scans over raw bytes.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod keywords;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use super::backend::{Backend, on};
// The scans have no wider form.
#[cfg(target_arch = "x86_64")]
use avx2 as avx512;
pub use keywords::Keywords;

/// Runs `work` compiled for the widest vectors that this CPU has. Only code that is inlined into it gains, and the
/// result is that of the portable build.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    on!(Backend::fastest(), run(work))
}

/// Counts of the bytes that call for a closer look.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub high: u32,
    /// Bytes 80 to BF.
    pub continuations: u32,
    /// Whether there is a control other than tab and the line ends.
    pub has_control: bool,
    /// Whether there is a `~`, with which HZ shifts, or an `@`, which is EBCDIC's space.
    pub has_sign: bool,
}

#[inline(always)]
pub fn census(bytes: &[u8]) -> Census {
    on!(Backend::fastest(), census(bytes))
}

/// The bytes as text, if they are well-formed UTF-8.
#[inline]
pub fn as_text(bytes: &[u8]) -> Option<&str> {
    // The validator takes what is shorter than this byte by byte.
    let mut block = [0; 64];
    let Some(start) = block.get_mut(..bytes.len()) else { return simdutf8::compat::from_utf8(bytes).ok() };
    start.copy_from_slice(bytes);
    // SAFETY: they are ASCII, or well-formed with zeros after them.
    (block.is_ascii() || simdutf8::basic::from_utf8(&block).is_ok()).then(|| unsafe { str::from_utf8_unchecked(bytes) })
}

/// How many lead bytes have as many continuation bytes as UTF-8 asks for, and how many those are in all.
pub fn utf8_shapes(bytes: &[u8]) -> [u32; 2] {
    on!(Backend::fastest(), utf8_shapes(bytes))
}

/// Adds up the table's `rows` for each of 32 `places` that is set, and also returns how many rows that was. The last four
/// of a place count only if the first of them is not 0. The low halves of a row's bytes come first, then the high ones.
#[inline(always)]
pub fn sum_rows<const ROWS: usize>(table: &[[u8; 32]; ROWS], rows: &[[u16; 32]; 8], places: u32) -> ([i16; 64], i16) {
    on!(Backend::fastest(), sum_rows(table, rows, places))
}

/// A bit for each sum up to the limit.
#[inline(always)]
pub fn at_most(sums: &[i16; 64], limit: i16) -> u64 {
    on!(Backend::fastest(), at_most(sums, limit))
}

/// Where the first of the words is.
#[inline(always)]
pub fn find_keyword(keywords: &Keywords, bytes: &[u8]) -> Option<usize> {
    on!(Backend::fastest(), find_keyword(keywords, bytes))
}

/// A set of the bytes 80 to FF. Each low half of a byte has a row, in which the high half picks a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByteSet(pub u128);

impl ByteSet {
    pub const ALL: Self = Self(u128::MAX);

    /// The bytes from the first of each pair to the second.
    pub const fn spanning(mut spans: &[(u8, u8)]) -> Self {
        let mut set = 0;
        while let [(first, last), rest @ ..] = spans {
            let mut byte = *first as u32;
            while byte <= *last as u32 {
                (set, byte) = (set | 1 << ((byte & 0xF) * 8 + (byte >> 4 & 7)), byte + 1);
            }
            spans = rest;
        }
        Self(set)
    }

    /// Empty for ASCII.
    #[inline(always)]
    pub fn only(byte: u8) -> Self {
        static SETS: [u128; 256] = {
            let (mut sets, mut byte) = ([0; 256], 0x80);
            while byte < sets.len() {
                sets[byte] = ByteSet::spanning(&[(byte as u8, byte as u8)]).0;
                byte += 1;
            }
            sets
        };
        Self(SETS[usize::from(byte)])
    }

    #[inline(always)]
    pub fn has(self, byte: u8) -> bool {
        self.0 & Self::only(byte).0 != 0
    }

    /// A bit for each byte that is in the set.
    #[inline(always)]
    pub fn members(self, bytes: &[u8; 32]) -> u32 {
        on!(Backend::fastest(), members(self, bytes))
    }

    /// The position of the first byte that is in the set.
    #[inline(always)]
    pub fn find(self, bytes: &[u8]) -> Option<usize> {
        if self.0 == 0 || bytes.is_empty() { None } else { on!(Backend::fastest(), find(self, bytes)) }
    }
}

/// The position of the first byte from `from` on that is in `sets[1]` if it stands beside an ASCII letter, and in
/// `sets[0]` if not.
#[inline(always)]
pub fn find_by_side(sets: [ByteSet; 2], bytes: &[u8], from: usize) -> Option<usize> {
    if from >= bytes.len() { None } else { on!(Backend::fastest(), find_by_side(sets, bytes, from)) }
}

/// Whether there is an ASCII letter on either side of the byte at `at`.
#[inline(always)]
pub fn is_beside_letter(bytes: &[u8], at: usize) -> bool {
    let is_letter = |at: usize| bytes.get(at).is_some_and(|byte| (byte | 0x20).wrapping_sub(b'a') < 26);
    is_letter(at.wrapping_sub(1)) | is_letter(at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use std::array::from_fn;

    #[test]
    fn a_census_counts_past_what_a_lane_holds() {
        for backend in Backend::all() {
            let census = on!(backend, census(&[0x80; 20_001]));
            assert_eq!((census.high, census.continuations), (20_001, 20_001));
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn scans_equal_their_portable_twins(text in "\\PC{0,40}[\t\n\r]?", noise: Vec<u8>, times in 1..90usize, a: u128, b: u128) {
            let set = ByteSet(a & b & (a >> 1) & (b >> 1));
            let inputs = [text.repeat(times).into_bytes(), [text.as_bytes(), &noise].concat(), noise[..noise.len().min(times % 36)].to_vec()];
            for (backend, bytes) in Backend::all().flat_map(|backend| inputs.clone().map(|bytes| (backend, bytes))) {
                prop_assert_eq!(on!(backend, census(&bytes)), portable::census(&bytes));
                prop_assert_eq!(as_text(&bytes), str::from_utf8(&bytes).ok());
                prop_assert_eq!(on!(backend, utf8_shapes(&bytes)), portable::utf8_shapes(&bytes));
                prop_assert_eq!(on!(backend, find(set, &bytes)), portable::find(set, &bytes));
                let keywords = Keywords::new(from_fn(|word| *if word == times % 8 { b"a word" } else { b"others" }));
                let with_word = [&bytes[..], &b"A Word"[..5 + times % 2], &noise[..noise.len() * (times % 3) / 2]].concat();
                let place = with_word.windows(6).position(|word| word.eq_ignore_ascii_case(b"a word"));
                prop_assert_eq!(on!(backend, find_keyword(&keywords, &with_word)), place);
                let sets = [set, ByteSet(a & b & (a >> 2))];
                for from in [0, times.min(bytes.len()), bytes.len().saturating_sub(times % 40)] {
                    prop_assert_eq!(on!(backend, find_by_side(sets, &bytes, from)), portable::find_by_side(sets, &bytes, from));
                }
                for chunk in bytes.as_chunks().0 {
                    prop_assert_eq!(on!(backend, members(set, chunk)), portable::members(set, chunk));
                }
                let table: [[u8; 32]; 4] = from_fn(|row| from_fn(|column| (b >> (column + 16 * row)) as u8));
                let rows = from_fn(|row| from_fn(|place| (a >> (place + 11 * row)) as u16 % 8));
                prop_assert_eq!(on!(backend, sum_rows(&table, &rows, b as u32)), portable::sum_rows(&table, &rows, b as u32));
                let sums = from_fn(|column| (a >> column) as i16);
                prop_assert_eq!(on!(backend, at_most(&sums, sums[times % 64])), portable::at_most(&sums, sums[times % 64]));
            }
        }
    }
}
