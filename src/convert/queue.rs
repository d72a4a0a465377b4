//! A few bytes that wait: the start of a cut character, or output with no room yet.

use crate::encoding::Code;

/// No step of a decoder needs to see more bytes than this.
pub const LONGEST_STEP: usize = 16;

/// Room for the most that one character becomes: an escape of ten characters in UCS-2, after a BOM.
pub const CAPACITY: usize = 32;

/// Where an encoder writes: a buffer with room for a character, and how much of it is used.
pub struct Sink<'a> {
    pub bytes: &'a mut [u8],
    pub length: &'a mut usize,
    /// How much of it may be delivered without the character that it leads up to.
    pub settled: &'a mut usize,
}

impl Sink<'_> {
    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes[*self.length..][..bytes.len()].copy_from_slice(bytes);
        *self.length += bytes.len();
    }

    /// Pushes a change of state, which may go ahead of the character that needs it.
    #[inline]
    pub fn push_shift(&mut self, bytes: &[u8]) {
        self.push(bytes);
        self.settle();
    }

    #[inline]
    pub fn settle(&mut self) {
        *self.settled = *self.length;
    }

    /// Pushes the first `length` bytes of a code, without the cost of a copy of unknown size.
    #[inline(always)]
    pub fn push_code(&mut self, (code, length): Code) {
        self.bytes[*self.length..][..4].copy_from_slice(&code);
        *self.length += length;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Queue {
    bytes: [u8; CAPACITY],
    length: usize,
    settled: usize,
}

impl Queue {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// The bytes up to the last change of state.
    pub fn settled(&self) -> &[u8] {
        &self.bytes[..self.settled]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline]
    pub fn sink(&mut self) -> Sink<'_> {
        Sink { bytes: &mut self.bytes, length: &mut self.length, settled: &mut self.settled }
    }

    /// Removes up to `count` bytes from the front.
    #[inline]
    pub fn remove(&mut self, count: usize) {
        if count < self.length {
            self.bytes.copy_within(count..self.length, 0);
        }
        self.length = self.length.saturating_sub(count);
    }

    /// Moves as much as fits to the start of `dst`, and says how much. It may scribble on the rest.
    #[inline]
    pub fn drain_into(&mut self, dst: &mut [u8]) -> usize {
        let count = self.length.min(dst.len());
        match dst.first_chunk_mut::<4>() {
            Some(room) if count <= 4 => room.copy_from_slice(&self.bytes[..4]),
            _ => dst[..count].copy_from_slice(&self.bytes[..count]),
        }
        self.remove(count);
        count
    }
}
