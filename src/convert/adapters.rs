//! Conversion as `io::Read` and `io::Write`.

use super::{Converter, Progress, Stream};
use crate::ErrorKind;
use std::fmt;
use std::io::{self, Read, Write};
use std::ops::Range;

const BUFFER_LENGTH: usize = 16384;

/// Reads converted text. The converter may also be an `AutoConverter`.
///
/// A data error comes after all text before it, as an `io::Error` of the kind `InvalidData` that holds an [`Error`].
/// Reading again goes on from there.
///
/// ```
/// use charwire::{Converter, ConvertingReader, Encoding};
///
/// let converter = Converter::new(Encoding::WINDOWS_1252, Encoding::UTF_8);
/// let text = std::io::read_to_string(ConvertingReader::new(&b"caf\xE9"[..], converter))?;
/// assert_eq!(text, "café");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// [`Error`]: crate::Error
pub struct ConvertingReader<R, C = Converter> {
    inner: R,
    converter: C,
    buffer: Box<[u8]>,
    /// The input in `buffer` that is not converted yet.
    unread: Range<usize>,
    state: Reading,
    /// Follows the text that was delivered with it.
    error: Option<io::Error>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    NeedsInput,
    Converts,
    Finishes,
    Done,
}

impl<R, C> ConvertingReader<R, C> {
    /// Converts what `inner` reads.
    pub fn new(inner: R, converter: C) -> Self {
        let buffer = vec![0; BUFFER_LENGTH].into();
        Self { inner, converter, buffer, unread: 0..0, state: Reading::NeedsInput, error: None }
    }

    /// The converter, for its counts.
    pub fn converter(&self) -> &C {
        &self.converter
    }

    /// Gives the reader back. What was read from it and not delivered is lost.
    pub fn into_inner(self) -> R {
        self.inner
    }
}

impl<R: Read, C: Stream> Read for ConvertingReader<R, C> {
    fn read(&mut self, dst: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(error) = self.error.take() {
                return Err(error);
            }
            let Progress { consumed, written, result } = match self.state {
                _ if dst.is_empty() => return Ok(0),
                Reading::Done => return Ok(0),
                Reading::Converts => self.converter.convert(&self.buffer[self.unread.clone()], dst),
                Reading::Finishes => self.converter.finish(dst),
                Reading::NeedsInput => {
                    self.unread = 0..self.inner.read(&mut self.buffer)?;
                    self.state = if self.unread.is_empty() { Reading::Finishes } else { Reading::Converts };
                    continue;
                }
            };
            self.unread.start += consumed;
            match result {
                Ok(()) if self.state == Reading::Converts => self.state = Reading::NeedsInput,
                Ok(()) => self.state = Reading::Done,
                Err(error) if error.kind() == ErrorKind::OutputFull => {}
                Err(error) => self.error = Some(error.into()),
            }
            if written > 0 {
                return Ok(written);
            }
        }
    }
}

/// Converts what is written to it. The converter may also be an `AutoConverter`.
///
/// Only `finish` ends the text and reports what is left to report; dropping the writer does neither. A data error is as
/// for [`ConvertingReader`], and comes from the call after the one that took the bad bytes.
///
/// ```
/// use charwire::{Converter, ConvertingWriter, Encoding};
/// use std::io::Write;
///
/// let mut writer = ConvertingWriter::new(Vec::new(), Converter::new(Encoding::UTF_8, Encoding::ISO_2022_JP));
/// write!(writer, "日本")?;
/// writer.finish()?;
/// assert_eq!(writer.into_inner(), b"\x1B$BF|K\\\x1B(B");
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "call `finish` to end the text"]
pub struct ConvertingWriter<W, C = Converter> {
    inner: W,
    converter: C,
    buffer: Box<[u8]>,
    /// The output in `buffer` that `inner` has not taken yet.
    unwritten: Range<usize>,
    /// The converter may have more to write without more input.
    is_behind: bool,
    error: Option<io::Error>,
}

impl<W, C> ConvertingWriter<W, C> {
    /// Writes the converted text to `inner`.
    pub fn new(inner: W, converter: C) -> Self {
        let buffer = vec![0; BUFFER_LENGTH].into();
        Self { inner, converter, buffer, unwritten: 0..0, is_behind: false, error: None }
    }

    /// The converter, for its counts.
    pub fn converter(&self) -> &C {
        &self.converter
    }

    /// Gives the writer back. It has all of the text only after `finish`.
    pub fn into_inner(self) -> W {
        self.inner
    }
}

#[allow(private_bounds)]
impl<W: Write, C: Stream> ConvertingWriter<W, C> {
    /// Ends the text and flushes. After an error, calling it again goes on from there.
    pub fn finish(&mut self) -> io::Result<()> {
        loop {
            self.deliver()?;
            let progress = self.converter.finish(&mut self.buffer);
            let is_done = progress.result.is_ok();
            self.note(progress);
            self.is_behind = false;
            if is_done {
                return self.flush();
            }
        }
    }

    /// Keeps the output and the error of a call for `deliver`.
    fn note(&mut self, progress: Progress) {
        (self.unwritten, self.is_behind) = (0..progress.written, progress.result.is_err());
        self.error = progress.result.err().filter(|error| error.kind() != ErrorKind::OutputFull).map(io::Error::from);
    }

    /// Hands over the waiting output, then the waiting error.
    fn deliver(&mut self) -> io::Result<()> {
        while !self.unwritten.is_empty() {
            match self.inner.write(&self.buffer[self.unwritten.clone()]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.unwritten.start += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.error.take().map_or(Ok(()), Err)
    }
}

impl<W: Write, C: Stream> Write for ConvertingWriter<W, C> {
    // An error must mean that no input was taken, so the output of one call is delivered by the next.
    fn write(&mut self, src: &[u8]) -> io::Result<usize> {
        loop {
            self.deliver()?;
            let progress = self.converter.convert(src, &mut self.buffer);
            let consumed = progress.consumed;
            self.note(progress);
            if consumed > 0 || src.is_empty() {
                return Ok(consumed);
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.deliver()?;
        while self.is_behind {
            let progress = self.converter.convert(&[], &mut self.buffer);
            self.note(progress);
            self.deliver()?;
        }
        self.inner.flush()
    }
}

impl<R: fmt::Debug, C: fmt::Debug> fmt::Debug for ConvertingReader<R, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ConvertingReader").field(&self.inner).field(&self.converter).finish()
    }
}

impl<W: fmt::Debug, C: fmt::Debug> fmt::Debug for ConvertingWriter<W, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ConvertingWriter").field(&self.inner).field(&self.converter).finish()
    }
}
