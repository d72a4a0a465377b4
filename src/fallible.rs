//! Allocation that reports failure and does not abort.

use crate::Result;
use std::fmt;
use std::hint::black_box;
use std::ops::{Deref, DerefMut};

/// Checks that `bytes`, and some small blocks besides, can be allocated. It goes before bounded work whose own
/// allocations would abort, and holds unless another thread takes the last memory meanwhile.
pub(crate) fn headroom(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes + (16 << 10))?;
    black_box(probe);
    Ok(())
}

/// A `Box` whose allocation may fail.
pub(crate) struct Boxed<T>(Box<[T]>);

impl<T: Default> Boxed<T> {
    /// Not inlined, so that a large value leaves the stack at once.
    #[inline(never)]
    pub(crate) fn new() -> Result<Self> {
        let mut one = Vec::new();
        one.try_reserve_exact(1)?;
        one.resize_with(1, T::default);
        Ok(Self(one.into_boxed_slice()))
    }
}

impl<T> Deref for Boxed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0[0]
    }
}

impl<T> DerefMut for Boxed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }
}

/// A short string that needs no allocation. What adds to it answers `None` if there is no room.
#[derive(Clone, Copy)]
pub(crate) struct Inline<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Inline<N> {
    pub(crate) const EMPTY: Self = Self { bytes: [0; N], length: 0 };

    pub(crate) fn of(text: &str) -> Option<Self> {
        let mut new = Self::EMPTY;
        new.push(text).map(|()| new)
    }

    pub(crate) fn written(text: fmt::Arguments) -> Option<Self> {
        let mut new = Self::EMPTY;
        fmt::write(&mut new, text).ok().map(|()| new)
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> Option<()> {
        self.bytes.get_mut(self.length..self.length + text.len())?.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Some(())
    }
}

impl<const N: usize> fmt::Write for Inline<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text).ok_or(fmt::Error)
    }
}

impl<const N: usize> Deref for Inline<N> {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("made of strings")
    }
}

impl<const N: usize> DerefMut for Inline<N> {
    fn deref_mut(&mut self) -> &mut str {
        str::from_utf8_mut(&mut self.bytes[..self.length]).expect("made of strings")
    }
}

pub(crate) trait Put<T> {
    fn put(&mut self, more: T) -> Result<()>;
}

impl Put<&str> for String {
    #[inline]
    fn put(&mut self, more: &str) -> Result<()> {
        self.try_reserve(more.len())?;
        self.push_str(more);
        Ok(())
    }
}

impl Put<char> for String {
    #[inline]
    fn put(&mut self, more: char) -> Result<()> {
        self.try_reserve(4)?;
        self.push(more);
        Ok(())
    }
}

impl<T> Put<T> for Vec<T> {
    #[inline]
    fn put(&mut self, more: T) -> Result<()> {
        self.try_reserve(1)?;
        self.push(more);
        Ok(())
    }
}

impl Put<&[u8]> for Vec<u8> {
    #[inline]
    fn put(&mut self, more: &[u8]) -> Result<()> {
        self.try_reserve(more.len())?;
        self.extend_from_slice(more);
        Ok(())
    }
}
