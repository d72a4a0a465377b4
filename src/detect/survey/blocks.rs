//! Cuts the input anew, at places that depend on its bytes alone, so that the caller's chunks cannot matter.

use crate::Result;

const BLOCK: usize = 4096;

pub struct Blocks {
    pending: Vec<u8>,
}

impl Blocks {
    pub fn new() -> Result<Self> {
        let mut pending = Vec::new();
        pending.try_reserve_exact(BLOCK)?;
        Ok(Self { pending })
    }

    /// Passes on each block that `data` completes.
    pub fn feed(&mut self, mut data: &[u8], mut take: impl FnMut(&[u8])) {
        while !self.pending.is_empty() && self.pending.len() + data.len() > BLOCK {
            let held = self.pending.len();
            self.pending.extend_from_slice(&data[..BLOCK - held]);
            let end = block_end(&self.pending);
            take(&self.pending[..end]);
            self.pending.truncate(held);
            self.pending.drain(..end.min(held));
            data = &data[end.saturating_sub(held)..];
        }
        self.pending.extend_from_slice(cut_blocks(data, take));
    }

    /// The bytes after the last whole block.
    pub fn rest(&self) -> &[u8] {
        &self.pending
    }

    pub fn reset(&mut self) {
        self.pending.clear();
    }
}

/// Passes on the whole blocks of a text, and returns the rest.
#[inline(always)]
pub fn cut_blocks(mut text: &[u8], mut take: impl FnMut(&[u8])) -> &[u8] {
    while text.len() > BLOCK {
        let (block, rest) = text.split_at(block_end(&text[..BLOCK]));
        take(block);
        text = rest;
    }
    text
}

/// A place late in the window that is between characters in as many encodings as can be.
fn block_end(window: &[u8]) -> usize {
    if let Some(space) = memchr::memrchr3(b' ', b'\n', b',', &window[BLOCK / 2..]) {
        return BLOCK / 2 + space + 1;
    }
    let run = window.iter().rposition(u8::is_ascii).map_or(0, |ascii| ascii + 1);
    let starts_utf8 = |end: &usize| window[*end] & 0xC0 != 0x80;
    let ends = || (BLOCK - 32..BLOCK).rev().filter(starts_utf8);
    ends().find(|&end| end <= run || (end - run) % 2 == 0).or(ends().next()).unwrap_or(BLOCK)
}
