//! Rows of 16-bit costs, eight to a vector. Compilers do not reliably keep plain arrays in vector registers.

use std::array::from_fn;
use std::ops::{Add, Sub};
use wide::{i16x8, u8x16};

/// The costs that one vector holds.
pub const EIGHT: usize = 8;

/// `N` vectors of lanes. Sums wrap.
#[derive(Clone, Copy)]
pub struct Lanes<const N: usize>([i16x8; N]);

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    pub fn all(cost: i32) -> Self {
        Self([i16x8::splat(cost as i16); N])
    }

    /// The first lanes of `costs`.
    #[inline(always)]
    pub fn load(costs: &[i16]) -> Self {
        let vectors = costs[..N * EIGHT].as_chunks().0;
        Self(from_fn(|at| i16x8::from(vectors[at])))
    }

    #[inline(always)]
    pub fn widen(costs: &[u8]) -> Self {
        let vectors = costs[..N * EIGHT].as_chunks().0;
        let padded = |at: usize| u128::from(u64::from_le_bytes(vectors[at])).to_le_bytes();
        Self(from_fn(|at| i16x8::from_u8x16_low(u8x16::from(padded(at)))))
    }

    #[inline(always)]
    pub fn store(self, costs: &mut [i16]) {
        let vectors = costs[..N * EIGHT].as_chunks_mut().0;
        (0..N).for_each(|at| vectors[at] = self.0[at].to_array());
    }

    #[inline(always)]
    pub fn first(self) -> i32 {
        self.0[0].to_array()[0].into()
    }

    #[inline(always)]
    pub fn least(self) -> i32 {
        self.0.into_iter().fold(self.0[0], i16x8::min).reduce_min().into()
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at].min(other.0[at])))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at].max(other.0[at])))
    }
}

impl<const N: usize> Add for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] + other.0[at]))
    }
}

impl<const N: usize> Sub for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] - other.0[at]))
    }
}
