//! The detector's scans over raw bytes.

/// Runs `work` compiled for the widest vectors that this CPU has. Only code that is inlined into it gains, and the
/// result is that of the portable build.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn has_avx2() -> bool {
    std::arch::is_x86_feature_detected!("avx2")
}

const WIDTH: usize = 32;

/// Sums the `N` small numbers that `weigh` gives for each byte, from it and the three after it (spaces past the end).
#[inline(always)]
fn tally<const N: usize>(bytes: &[u8], weigh: impl Fn([u8; 4]) -> [u8; N]) -> [u32; N] {
    const MOST_WEIGHT: usize = 4;
    let add = |sums: &mut [[u8; WIDTH]; N], window: &[u8; WIDTH + 3]| {
        for lane in 0..WIDTH {
            let weights = weigh([window[lane], window[lane + 1], window[lane + 2], window[lane + 3]]);
            (0..N).for_each(|n| sums[n][lane] += weights[n]);
        }
    };
    let (mut totals, mut rest) = ([0; N], bytes);
    while !rest.is_empty() {
        let mut sums = [[0u8; WIDTH]; N];
        let mut padded = [b' '; 2 * WIDTH + 3];
        for _ in 0..255 / MOST_WEIGHT {
            let window = match rest.first_chunk() {
                Some(window) => window,
                None if rest.is_empty() => break,
                None => {
                    padded[..rest.len()].copy_from_slice(rest);
                    padded[rest.len()..][..WIDTH].fill(b' ');
                    padded.first_chunk().expect("a window")
                }
            };
            add(&mut sums, window);
            rest = rest.get(WIDTH..).unwrap_or_default();
        }
        (0..N).for_each(|n| totals[n] += sums[n].iter().map(|&sum| u32::from(sum)).sum::<u32>());
    }
    totals
}

/// Counts of the bytes that call for a closer look.
#[derive(Debug, PartialEq, Eq)]
pub struct Census {
    pub high: u32,
    /// Bytes 80 to BF.
    pub continuations: u32,
    /// Controls other than tab and the line ends, and `~{`.
    pub unusual: u32,
}

#[inline(always)]
fn weigh_census([byte, next, ..]: [u8; 4]) -> [u8; 3] {
    let control = (byte < 0x20) & (byte != b'\t') & (byte != b'\n') & (byte != b'\r');
    [byte >= 0x80, is_continuation(byte), control | ((byte == b'~') & (next == b'{'))].map(u8::from)
}

pub fn census(bytes: &[u8]) -> Census {
    let [high, continuations, unusual] = vectorised(
        #[inline(always)]
        || tally(bytes, weigh_census),
    );
    Census { high, continuations, unusual }
}

#[inline(always)]
fn is_continuation(byte: u8) -> bool {
    (byte as i8) < -0x40
}

#[inline(always)]
fn weigh_utf8([lead, second, third, fourth]: [u8; 4]) -> [u8; 2] {
    let [second, third, fourth] = [second, third, fourth].map(is_continuation);
    let two = (lead.wrapping_sub(0xC2) < 30) & second;
    let three = (lead & 0xF0 == 0xE0) & second & third;
    let four = (lead.wrapping_sub(0xF0) < 5) & second & third & fourth;
    [u8::from(two | three | four), u8::from(two) | (2 * u8::from(three)) | (3 * u8::from(four))]
}

/// How many lead bytes have as many continuation bytes as UTF-8 asks for, and how many those are in all.
pub fn utf8_shapes(bytes: &[u8]) -> [u32; 2] {
    vectorised(
        #[inline(always)]
        || tally(bytes, weigh_utf8),
    )
}

/// A set of the bytes 80 to FF, laid out for a table look-up by the low four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByteSet(u128);

impl ByteSet {
    pub const ALL: Self = Self(u128::MAX);

    #[inline(always)]
    fn bit(byte: u8) -> u128 {
        u128::from(byte >> 7) << ((byte & 0xF) * 8 + (byte >> 4 & 7))
    }

    #[inline(always)]
    pub fn insert(&mut self, byte: u8) {
        self.0 |= Self::bit(byte);
    }

    #[inline(always)]
    pub fn remove(&mut self, byte: u8) {
        self.0 &= !Self::bit(byte);
    }

    pub fn complement(self) -> Self {
        Self(!self.0)
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = u8> + use<> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(0x80 | (bit & 7) << 4 | bit >> 3)
        })
    }

    /// The position of the first byte that is in the set.
    pub fn find(&self, bytes: &[u8]) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if has_avx2() && bytes.len() >= WIDTH {
            // SAFETY: the CPU has AVX2.
            return unsafe { self.find_avx2(bytes) };
        }
        self.find_portable(bytes)
    }

    fn find_portable(&self, bytes: &[u8]) -> Option<usize> {
        let rows = self.0.to_le_bytes();
        bytes.iter().position(|&byte| rows[usize::from(byte & 0xF)] >> (byte >> 4 & 7) & byte >> 7 != 0)
    }

    /// For `WIDTH` bytes or more.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn find_avx2(&self, bytes: &[u8]) -> Option<usize> {
        use std::arch::x86_64::*;
        let rows = _mm256_broadcastsi128_si256(_mm_set_epi64x((self.0 >> 64) as i64, self.0 as i64));
        let columns = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
        let find_from = |start: usize| {
            // SAFETY: the slice is as long as the vector, which may be unaligned.
            let vector = unsafe { _mm256_loadu_si256(bytes[start..start + WIDTH].as_ptr().cast()) };
            // A shuffle gives zero where the index has its top bit set: after the flip, that is for ASCII.
            let row = _mm256_shuffle_epi8(rows, _mm256_xor_si256(vector, _mm256_set1_epi8(i8::MIN)));
            let column =
                _mm256_shuffle_epi8(columns, _mm256_and_si256(_mm256_srli_epi16(vector, 4), _mm256_set1_epi8(7)));
            let hits = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(row, column), column));
            (hits != 0).then(|| start + hits.trailing_zeros() as usize)
        };
        let last = bytes.len() - WIDTH;
        (0..last).step_by(WIDTH).find_map(find_from).or_else(|| find_from(last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn one_by_one<const N: usize>(bytes: &[u8], weigh: fn([u8; 4]) -> [u8; N]) -> [u32; N] {
        let padded = [bytes, b"    "].concat();
        let weights = || (0..bytes.len()).map(|at| weigh(padded[at..at + 4].try_into().unwrap()));
        std::array::from_fn(|n| weights().map(|weight| u32::from(weight[n])).sum())
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn scans_equal_their_portable_twins(piece in prop::collection::vec(any::<u8>(), 0..100), times in 1..60usize, a: u128, b: u128, c: u128) {
            let bytes = piece.repeat(times);
            let Census { high, continuations, unusual } = census(&bytes);
            prop_assert_eq!([high, continuations, unusual], one_by_one(&bytes, weigh_census));
            prop_assert_eq!(utf8_shapes(&bytes), one_by_one(&bytes, weigh_utf8));
            let set = ByteSet(a & b & c & (a >> 1) & (b >> 1));
            let first = bytes.iter().position(|&byte| set.iter().any(|member| member == byte));
            prop_assert_eq!((set.find(&bytes), set.find_portable(&bytes)), (first, first));
        }
    }
}
