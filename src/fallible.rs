//! Allocation that reports failure and does not abort.

use crate::Result;
use arrayvec::ArrayVec;
use std::hint::black_box;
use std::ops::{Deref, DerefMut};

/// With so many bytes to spare after a text, its handle in C needs no allocation of its own.
pub(crate) const HANDLE_ROOM: usize = 160;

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
    pub(crate) fn new() -> Result<Self> {
        Self::with(T::default)
    }
}

impl<T> Boxed<T> {
    /// Not inlined, so that a large value leaves the stack at once.
    #[inline(never)]
    pub(crate) fn with(make: impl FnMut() -> T) -> Result<Self> {
        let mut one = Vec::new();
        one.try_reserve_exact(1)?;
        one.resize_with(1, make);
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

/// Appends as much as fits.
#[inline]
pub(crate) fn fill<const CAPACITY: usize>(buffer: &mut ArrayVec<u8, CAPACITY>, bytes: &[u8]) {
    _ = buffer.try_extend_from_slice(&bytes[..bytes.len().min(buffer.remaining_capacity())]);
}
