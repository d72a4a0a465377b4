//! Remembers what the model said about a few characters. It saves time, and never changes a result.

use crate::fallible::headroom;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Bounds the memory at about two megabytes. A language needs a few thousand.
const MOST_VERDICTS: usize = 50_000;

pub struct Memo<T>(HashMap<u128, T, BuildHasherDefault<Mixer>>);

impl<T: Copy> Memo<T> {
    pub fn new() -> Self {
        Self(HashMap::default())
    }

    /// `None` if there is no memory to ask with.
    #[inline]
    pub fn get<const N: usize>(&mut self, chars: [char; N], ask: impl FnOnce() -> T) -> Option<T> {
        let key = chars.into_iter().fold(0, |key, char| key << 32 | u128::from(char));
        if let Some(&verdict) = self.0.get(&key) {
            return Some(verdict);
        }
        if self.0.len() == MOST_VERDICTS {
            self.0.clear();
        }
        // Growing must leave what the work on a piece was promised.
        if self.0.len() == self.0.capacity() && (self.0.try_reserve(1).is_err() || headroom(1 << 20).is_err()) {
            *self = Self::new();
        }
        headroom(0).ok()?;
        let verdict = ask();
        if self.0.len() < self.0.capacity() {
            self.0.insert(key, verdict);
        }
        Some(verdict)
    }
}

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u128");
    }

    #[inline]
    fn write_u128(&mut self, key: u128) {
        let product =
            u128::from(key as u64 ^ 0x243F_6A88_85A3_08D3) * u128::from((key >> 64) as u64 ^ 0x9E37_79B9_7F4A_7C15);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
