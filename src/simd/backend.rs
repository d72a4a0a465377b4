//! The one list of back ends. Scans and kernels have a module of each one's name.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

/// The fastest first.
const KINDS: &[Kind] = &[
    #[cfg(target_arch = "x86_64")]
    Kind::Avx512,
    #[cfg(target_arch = "x86_64")]
    Kind::Avx2,
    #[cfg(target_arch = "aarch64")]
    Kind::Neon,
    Kind::Portable,
];

impl Kind {
    /// Whether the CPU has every feature that a function of this back end enables.
    fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            // CPUs with VBMI2 are past those that slow their clock down much for wide vectors.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Self::Avx2.is_available() && has!("avx512vbmi") && has!("avx512vbmi2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon"),
            Self::Portable => true,
        }
    }
}

/// Calls the function of that name in the back end's module.
macro_rules! on {
    ($backend:expr, $function:ident($($argument:expr),*)) => {
        match $backend.kind() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: there is a `Backend` only for what the CPU can run.
            $crate::simd::backend::Kind::Avx512 => unsafe { avx512::$function($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            $crate::simd::backend::Kind::Avx2 => unsafe { avx2::$function($($argument),*) },
            #[cfg(target_arch = "aarch64")]
            #[allow(unused_unsafe, reason = "some of its functions are the portable ones")]
            // SAFETY: as above.
            $crate::simd::backend::Kind::Neon => unsafe { neon::$function($($argument),*) },
            $crate::simd::backend::Kind::Portable => portable::$function($($argument),*),
        }
    };
}
pub(super) use on;

/// A back end that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Kind);

/// The place in `KINDS` of the back end in use, once it is known.
static CHOSEN: AtomicUsize = AtomicUsize::new(usize::MAX);

impl Backend {
    /// The fastest first.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().copied().filter(|kind| kind.is_available()).map(Self)
    }

    #[inline(always)]
    pub fn fastest() -> Self {
        KINDS.get(CHOSEN.load(Relaxed)).map_or_else(Self::choose_fastest, |&kind| Self(kind))
    }

    #[cold]
    fn choose_fastest() -> Self {
        Self::all().next().unwrap_or(Self(Kind::Portable)).choose()
    }

    fn choose(self) -> Self {
        CHOSEN.store(KINDS.iter().take_while(|&&kind| kind != self.0).count(), Relaxed);
        self
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.0
    }
}

/// Runs `work` with the whole library on a slower back end, so that a fuzzer can compare them. Rank 0 is the fastest,
/// and any past the last is the portable one.
#[cfg(fuzzing)]
pub fn on_back_end<T>(rank: usize, work: impl FnOnce() -> T) -> T {
    Backend::all().nth(rank).unwrap_or(Backend(Kind::Portable)).choose();
    let result = work();
    Backend::choose_fastest();
    result
}
