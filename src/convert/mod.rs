//! Streaming conversion from any encoding to any other.
//!
//! `core` takes one character at a time from a `Decoder` to an `Encoder`, and that is the whole of its behaviour.
//! Between the awkward spots, `bulk` does the same work much faster. `Converter` and `iconv` are layers on it.

mod adapters;
mod append;
mod bulk;
mod composing;
mod converter;
mod core;
mod decoder;
mod ebcdic;
mod encoder;
pub(crate) mod iconv;
mod iso2022;
mod marc8;
mod neighbour;
mod queue;
mod runs;
mod utf7;

pub(crate) use self::core::Buffers;
pub use adapters::{ConvertingReader, ConvertingWriter};
pub use converter::Converter;
pub(crate) use decoder::Decoder;

use crate::{Encoding, Result};

/// What a converter does with input that is malformed or cut, and with characters that the target lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnError {
    /// Reports it, with its place.
    #[default]
    Stop,
    /// Writes U+FFFD, or `?` if the target lacks that.
    Replace,
    /// Leaves it out.
    Skip,
    /// Writes a character that the target lacks as `&#x5D0;`. Bad input is replaced by U+FFFD, escaped if need be.
    Escape,
}

/// How far a streaming call got, and why it stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Progress {
    /// Bytes taken from the input.
    pub consumed: usize,
    /// Bytes put in the output.
    pub written: usize,
    /// `Ok` if all input was taken and nothing more can be written yet. After an error, `OutputFull` included, a call
    /// with the rest of the input goes on from there.
    pub result: Result<()>,
}

/// How many characters or bad sequences did not come through as they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Written as a replacement.
    pub replaced: u64,
    /// Left out.
    pub skipped: u64,
    /// Written as a character reference.
    pub escaped: u64,
}

/// A converter, whether it was told its source or detects it.
pub(crate) trait Stream: std::any::Any {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Progress;
    fn finish(&mut self, dst: &mut [u8]) -> Progress;
    fn reset(&mut self);
    /// `None` while it is not known.
    fn source(&self) -> Option<Encoding>;
    /// The converter that holds the options and the counts.
    fn converter(&mut self) -> &mut Converter;
}

impl Stream for Converter {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.convert(src, dst)
    }

    fn finish(&mut self, dst: &mut [u8]) -> Progress {
        self.finish(dst)
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn source(&self) -> Option<Encoding> {
        Some(self.source())
    }

    fn converter(&mut self) -> &mut Converter {
        self
    }
}
