//! The stream on the core: what waits between calls, and the error policies.

use super::core::{Core, Event, SourceBom};
use super::decoder::Decoder;
use super::queue::{LONGEST_STEP, Queue};
use super::{Counts, OnError, Progress};
use crate::{Encoding, Error, ErrorKind, Result};
use std::{fmt, mem};

/// Converts a stream from one encoding to another. It never allocates, and the result does not depend on how the input
/// or the output is cut.
///
/// ```
/// use charwire::{Converter, Encoding};
///
/// let mut converter = Converter::new(Encoding::WINDOWS_1252, Encoding::UTF_8);
/// let mut output = [0; 16];
/// let progress = converter.convert(b"caf\xE9", &mut output);
/// progress.result?;
/// assert_eq!(&output[..progress.written], "café".as_bytes());
/// converter.finish(&mut output).result?;
/// # Ok::<(), charwire::Error>(())
/// ```
#[derive(Clone)]
pub struct Converter {
    source: Encoding,
    target: Encoding,
    options: Options,
    core: Core,
    counts: Counts,
    /// The offset in the stream of the first byte not decoded yet.
    offset: u64,
    /// The start of a character that the input cut.
    carry: Queue,
    output: Queue,
    /// Reported once `output` is delivered.
    error: Option<Error>,
    finished: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Options {
    on_error: OnError,
    keep_bom: bool,
    write_bom: bool,
}

impl Converter {
    /// A converter that stops at errors and drops the source's BOM.
    #[inline(always)]
    pub fn new(from: Encoding, to: Encoding) -> Self {
        Self::with_options(from, to, Options::default())
    }

    // Inlined, it is built where it is to stay.
    #[inline(always)]
    fn with_options(source: Encoding, target: Encoding, options: Options) -> Self {
        let (core, (counts, carry, output)) = (Core::new(source.codec(), target.codec()), Default::default());
        let mut converter =
            Self { source, target, options, core, counts, offset: 0, carry, output, error: None, finished: false };
        converter.apply_bom_options();
        converter
    }

    #[inline(always)]
    fn apply_bom_options(&mut self) {
        self.core.source_bom = match (self.source.is_unicode(), self.options.keep_bom) {
            (false, _) => SourceBom::Text,
            (true, false) => SourceBom::Drop,
            (true, true) => SourceBom::Keep,
        };
        self.core.writes_bom = self.target.codec().has_bom || self.options.write_bom && self.target.is_unicode();
    }

    /// Sets what happens to bad input and to characters that the target lacks, from here on.
    pub fn set_on_error(&mut self, on_error: OnError) {
        self.options.on_error = on_error;
    }

    /// Passes a Unicode source's leading BOM on as the character U+FEFF.
    pub fn set_keep_bom(&mut self, keep: bool) {
        self.options.keep_bom = keep;
        self.apply_bom_options();
    }

    /// Starts the output with one BOM if the target is a form of Unicode. Plain UTF-16 and UTF-32 always have one.
    pub fn set_write_bom(&mut self, write: bool) {
        self.options.write_bom = write;
        self.apply_bom_options();
    }

    /// The encoding that it reads.
    pub fn source(&self) -> Encoding {
        self.source
    }

    /// The encoding that it writes.
    pub fn target(&self) -> Encoding {
        self.target
    }

    /// What was replaced, skipped and escaped since the start of the stream.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Starts a new stream with the same options.
    pub fn reset(&mut self) {
        *self = Self::with_options(self.source, self.target, self.options);
    }

    /// Reads the rest of the stream as `source`. All else stays, so a BOM is dropped only at the very start.
    pub(crate) fn switch_source(&mut self, source: Encoding) {
        (self.source, *self.core.decoder()) = (source, Decoder::new(source));
        self.apply_bom_options();
    }

    /// The bytes of the stream that it has read, without those that wait for the rest of their character.
    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// Counts bytes of the stream that the converter is not shown.
    pub(crate) fn skip(&mut self, count: usize) {
        self.offset += count as u64;
    }

    /// Converts the next part of the input. It makes progress with one byte of room or more, and may use all of `dst`
    /// as scratch space.
    pub fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        let (mut consumed, mut written) = (0, 0);
        let result = loop {
            if self.finished {
                break Err(ErrorKind::WrongState.into());
            }
            if let Err(error) = self.deliver(dst, &mut written) {
                break Err(error);
            }
            if self.carry.is_empty() {
                let (read, wrote) = self.core.try_bulk(&src[consumed..], &mut dst[written..]);
                (consumed, written, self.offset) = (consumed + read, written + wrote, self.offset + read as u64);
            }
            if consumed == src.len() && self.carry.is_empty() && !self.core.has_waiting() {
                break Ok(());
            }
            let (event, taken) = self.step(&src[consumed..]);
            consumed += taken;
            if event == Event::Cut {
                self.carry.sink().push(&src[consumed..]);
                consumed = src.len();
                break Ok(());
            }
        };
        Progress { consumed, written, result }
    }

    /// Ends the input: reports a cut character, and returns the target to its first state. Repeat it until it is `Ok`.
    pub fn finish(&mut self, dst: &mut [u8]) -> Progress {
        let mut written = 0;
        let result = loop {
            if let Err(error) = self.deliver(dst, &mut written) {
                break Err(error);
            }
            if self.carry.is_empty() && !self.core.has_waiting() || self.step_at_end() == Event::Cut {
                break self.close(dst, &mut written);
            }
        };
        self.finished = true;
        Progress { consumed: 0, written, result }
    }

    #[cold]
    fn step_at_end(&mut self) -> Event {
        self.step(&[]).0
    }

    /// Does nothing more when it is repeated.
    fn close(&mut self, dst: &mut [u8], written: &mut usize) -> Result<()> {
        if !self.carry.is_empty() || self.core.decoder().is_cut() {
            let length = mem::take(&mut self.carry).len();
            self.offset += length as u64;
            *self.core.decoder() = Decoder::new(self.source);
            self.apply_policy(ErrorKind::Truncated, char::REPLACEMENT_CHARACTER, length.max(1));
        }
        if self.options.write_bom {
            self.core.begin_output(&mut self.output.sink());
        }
        self.core.encoder().close(&mut self.output.sink());
        self.deliver(dst, written)
    }

    /// Hands over the waiting output, then the waiting error.
    #[inline]
    fn deliver(&mut self, dst: &mut [u8], written: &mut usize) -> Result<()> {
        if !self.output.is_empty() {
            // A character is split only if there is no other way to make progress.
            if *written == 0 || self.output.len() <= dst.len() - *written {
                *written += self.output.drain_into(&mut dst[*written..]);
            }
            if !self.output.is_empty() {
                return Err(ErrorKind::OutputFull.into());
            }
        }
        if self.error.is_some() { self.error.take().map_or(Ok(()), Err) } else { Ok(()) }
    }

    /// Converts one sequence from the carry and `src` into the queue, and says how much of `src` it took.
    #[inline(always)]
    fn step(&mut self, src: &[u8]) -> (Event, usize) {
        let carried = self.carry.len();
        let mut joined;
        let bytes = if carried == 0 {
            src
        } else {
            joined = self.carry;
            joined.sink().push(&src[..src.len().min(LONGEST_STEP)]);
            joined.bytes()
        };
        let (event, length) = self.core.step(bytes, &mut self.output.sink());
        self.carry.remove(length);
        self.offset += length as u64;
        match event {
            Event::Malformed => self.apply_policy(ErrorKind::Malformed, char::REPLACEMENT_CHARACTER, length.max(1)),
            // What takes no bytes is the mark of the pair before.
            Event::Unmappable(c) => self.apply_policy(ErrorKind::Unmappable, c, if length == 0 { 2 } else { length }),
            Event::Converted | Event::Shifted | Event::Cut => {}
        }
        (event, length.saturating_sub(carried))
    }

    fn write(&mut self, c: char) -> bool {
        self.core.encoder().write(c, &mut self.output.sink()).is_some()
    }

    /// Deals with the last `length` bytes.
    fn apply_policy(&mut self, kind: ErrorKind, c: char, length: usize) {
        match self.options.on_error {
            OnError::Stop => {
                self.core.encoder().release(&mut self.output.sink());
                self.error = Some(Error::at(kind, self.offset - length as u64, length as u64));
            }
            OnError::Skip => {
                self.core.encoder().release(&mut self.output.sink());
                self.counts.skipped += 1;
            }
            OnError::Escape if kind == ErrorKind::Unmappable => {
                self.escape(c);
                self.counts.escaped += 1;
            }
            policy @ (OnError::Replace | OnError::Escape) => {
                self.core.begin_output(&mut self.output.sink());
                let replacement = self.core.encoder().replacement(c);
                match self.write(replacement) {
                    true => {}
                    false if policy == OnError::Escape => self.escape(c),
                    false => _ = self.write('?'),
                }
                self.counts.replaced += 1;
            }
        }
        // A mark that follows was not meant for the stand-in.
        self.core.encoder().release_letter(&mut self.output.sink());
    }

    fn escape(&mut self, c: char) {
        let scalar = u32::from(c);
        let digits =
            (0..=(scalar | 1).ilog(16)).rev().map(|at| b"0123456789ABCDEF"[(scalar >> (4 * at) & 15) as usize]);
        for byte in b"&#x".iter().copied().chain(digits).chain(*b";") {
            self.write(byte.into());
        }
    }
}

impl fmt::Debug for Converter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Converter({} to {}, {:?})", self.source, self.target, self.options)
    }
}
