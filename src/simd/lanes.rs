//! Rows of 16-bit costs, eight to a vector. Compilers do not reliably keep such arrays in vector registers, so x86-64
//! spells the operations out, in the SSE2 that it always has.

use std::array::from_fn;
use std::ops::{Add, Sub};

/// The costs that one vector holds.
pub const EIGHT: usize = 8;

/// `N` vectors of lanes. Sums wrap.
#[derive(Clone, Copy)]
pub struct Lanes<const N: usize>([Vector; N]);

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    pub fn all(cost: i32) -> Self {
        Self([Vector::load([cost as i16; EIGHT]); N])
    }

    /// The first lanes of `costs`.
    #[inline(always)]
    pub fn load(costs: &[i16]) -> Self {
        let vectors = costs[..N * EIGHT].as_chunks().0;
        Self(from_fn(|at| Vector::load(vectors[at])))
    }

    #[inline(always)]
    pub fn widen(costs: &[u8]) -> Self {
        let vectors = costs[..N * EIGHT].as_chunks().0;
        Self(from_fn(|at| Vector::widen(vectors[at])))
    }

    #[inline(always)]
    pub fn store(self, costs: &mut [i16]) {
        let vectors = costs[..N * EIGHT].as_chunks_mut().0;
        (0..N).for_each(|at| vectors[at] = self.0[at].costs());
    }

    #[inline(always)]
    pub fn first(self) -> i32 {
        self.0[0].costs()[0].into()
    }

    #[inline(always)]
    pub fn least(self) -> i32 {
        self.0.into_iter().fold(self.0[0], Vector::min).least().into()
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
        Self(from_fn(|at| self.0[at].plus(other.0[at])))
    }
}

impl<const N: usize> Sub for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at].minus(other.0[at])))
    }
}

#[cfg(not(target_arch = "x86_64"))]
use portable::Vector;
#[cfg(target_arch = "x86_64")]
use sse2::Vector;

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[derive(Clone, Copy)]
    pub struct Vector(__m128i);

    macro_rules! lane_by_lane {
        ($($name:ident: $instruction:ident),*) => {$(
            #[inline(always)]
            pub fn $name(self, other: Self) -> Self {
                // SAFETY: every x86-64 has SSE2.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        )*};
    }

    impl Vector {
        lane_by_lane!(plus: _mm_add_epi16, minus: _mm_sub_epi16, min: _mm_min_epi16, max: _mm_max_epi16);

        #[inline(always)]
        pub fn load(costs: [i16; 8]) -> Self {
            // SAFETY: both are 16 plain bytes.
            Self(unsafe { transmute::<[i16; 8], __m128i>(costs) })
        }

        #[inline(always)]
        pub fn costs(self) -> [i16; 8] {
            // SAFETY: as above.
            unsafe { transmute(self.0) }
        }

        #[inline(always)]
        pub fn widen(costs: [u8; 8]) -> Self {
            // SAFETY: every x86-64 has SSE2.
            Self(unsafe { _mm_unpacklo_epi8(_mm_cvtsi64_si128(i64::from_le_bytes(costs)), _mm_setzero_si128()) })
        }

        /// Folds the vector in half three times.
        #[inline(always)]
        pub fn least(self) -> i16 {
            // SAFETY: every x86-64 has SSE2.
            unsafe {
                let four = _mm_min_epi16(self.0, _mm_srli_si128::<8>(self.0));
                let two = _mm_min_epi16(four, _mm_srli_si128::<4>(four));
                _mm_cvtsi128_si32(_mm_min_epi16(two, _mm_srli_si128::<2>(two))) as i16
            }
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod portable {
    #[derive(Clone, Copy)]
    pub struct Vector([i16; 8]);

    macro_rules! lane_by_lane {
        ($($name:ident: $operation:ident),*) => {$(
            #[inline(always)]
            pub fn $name(self, other: Self) -> Self {
                Self(std::array::from_fn(|lane| self.0[lane].$operation(other.0[lane])))
            }
        )*};
    }

    impl Vector {
        lane_by_lane!(plus: wrapping_add, minus: wrapping_sub, min: min, max: max);

        #[inline(always)]
        pub fn load(costs: [i16; 8]) -> Self {
            Self(costs)
        }

        #[inline(always)]
        pub fn costs(self) -> [i16; 8] {
            self.0
        }

        #[inline(always)]
        pub fn widen(costs: [u8; 8]) -> Self {
            Self(costs.map(i16::from))
        }

        #[inline(always)]
        pub fn least(self) -> i16 {
            self.0.into_iter().fold(i16::MAX, i16::min)
        }
    }
}
