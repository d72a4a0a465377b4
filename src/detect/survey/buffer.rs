//! Bytes up to a fixed count, without an allocation.

use std::ops::Deref;

#[derive(Clone)]
pub struct Buffer<const CAPACITY: usize> {
    len: usize,
    bytes: [u8; CAPACITY],
}

impl<const CAPACITY: usize> Default for Buffer<CAPACITY> {
    fn default() -> Self {
        Self { len: 0, bytes: [0; CAPACITY] }
    }
}

impl<const CAPACITY: usize> Buffer<CAPACITY> {
    pub fn room(&self) -> usize {
        CAPACITY - self.len
    }

    /// Appends as much as fits.
    #[inline]
    pub fn extend(&mut self, bytes: &[u8]) {
        let count = bytes.len().min(self.room());
        self.bytes[self.len..][..count].copy_from_slice(&bytes[..count]);
        self.len += count;
    }

    #[inline]
    pub fn push(&mut self, byte: u8) {
        if let Some(place) = self.bytes.get_mut(self.len) {
            *place = byte;
            self.len += 1;
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<const CAPACITY: usize> Deref for Buffer<CAPACITY> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
