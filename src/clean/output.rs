//! The output that waits to be taken, and its way into the target encoding.

use crate::fallible::Put;
use crate::{Converter, Encoding, Error, ErrorKind, OnError, Result};
use std::collections::VecDeque;

/// One piece's text, with each error at the length of the text before it.
pub struct OutputBuffer {
    text: String,
    sent: usize,
    errors: VecDeque<(usize, Error)>,
    /// `None` for UTF-8.
    encoder: Option<Converter>,
    is_closing: bool,
}

impl OutputBuffer {
    pub fn new(target: Encoding) -> Self {
        Self { text: String::new(), sent: 0, errors: VecDeque::new(), encoder: encoder(target), is_closing: false }
    }

    pub fn reset(&mut self, target: Encoding) {
        (self.sent, self.encoder, self.is_closing) = (self.text.len(), encoder(target), false);
        self.errors.clear();
    }

    pub fn fill(&mut self, text: &str) -> Result<()> {
        self.text.clear();
        self.sent = 0;
        self.text.put(text)
    }

    pub fn add_error(&mut self, at: usize, error: Error) -> Result<()> {
        self.errors.try_reserve(1)?;
        self.errors.push_back((at, error));
        Ok(())
    }

    /// All of the text, still in UTF-8, or else its first error.
    pub fn take(&mut self) -> Result<&str> {
        if let Some((_, error)) = self.errors.pop_front() {
            return Err(error);
        }
        self.sent = self.text.len();
        Ok(&self.text)
    }

    /// Writes the text up to the next error, and then returns that.
    pub fn deliver(&mut self, dst: &mut [u8], written: &mut usize) -> Result<()> {
        let end = self.errors.front().map_or(self.text.len(), |(at, _)| *at);
        let (text, room) = (&self.text.as_bytes()[self.sent..end], &mut dst[*written..]);
        if let Some(encoder) = self.encoder.as_mut().filter(|_| !self.is_closing) {
            let progress = encoder.convert(text, room);
            (self.sent, *written) = (self.sent + progress.consumed, *written + progress.written);
            progress.result?;
        } else {
            let length = text.len().min(room.len());
            room[..length].copy_from_slice(&text[..length]);
            (self.sent, *written) = (self.sent + length, *written + length);
        }
        if self.sent < end {
            return Err(ErrorKind::OutputFull.into());
        }
        self.errors.pop_front().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Returns the target to its first state, after all of the text.
    pub fn close(&mut self, dst: &mut [u8], written: &mut usize) -> Result<()> {
        self.is_closing = true;
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        let progress = encoder.finish(&mut dst[*written..]);
        *written += progress.written;
        progress.result
    }

    /// `deliver` and `close` for a whole stream's text.
    pub fn encode(&mut self, text: String) -> Result<Vec<u8>> {
        let Some(encoder) = &mut self.encoder else { return Ok(text.into_bytes()) };
        let mut bytes = Vec::new();
        self.is_closing = true;
        encoder.append(text.as_bytes(), &mut bytes).map(|()| bytes)
    }

    /// The characters that folding could not foresee: a few targets lack some of the ASCII in an escape.
    pub fn replaced(&self) -> u64 {
        self.encoder.as_ref().map_or(0, |encoder| encoder.counts().replaced)
    }
}

fn encoder(target: Encoding) -> Option<Converter> {
    (target != Encoding::UTF_8).then(|| {
        let mut encoder = Converter::new(Encoding::UTF_8, target);
        encoder.set_keep_bom(true);
        encoder.set_on_error(OnError::Replace);
        encoder
    })
}
