//! The stream: what waits between calls, BOMs, and the error policies.

use super::decoder::{Decoder, LONGEST_STEP};
use super::encoder::Encoder;
use super::queue::{CAPACITY, Queue};
use super::{Counts, OnError, Progress, bulk};
use crate::encoding::Step;
use crate::{Encoding, Error, ErrorKind, Result};
use std::{fmt, mem};

const BOM: char = '\u{FEFF}';

/// Where the fast path gains fewer bytes than this, as many clean steps are taken before it is tried again.
const WORTHWHILE: usize = 12;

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
    decoder: Decoder,
    encoder: Encoder,
    counts: Counts,
    /// The offset in the stream of the first byte not decoded yet.
    offset: u64,
    /// The start of a character that the input cut.
    carry: Queue,
    /// The second character of a `Step::Pair`.
    mark: Option<char>,
    output: Queue,
    /// Reported once `output` is delivered.
    error: Option<Error>,
    /// Steps to take before the fast path is tried again.
    slow_steps: usize,
    /// Bytes that the fast path has taken since it last stopped for a character.
    streak: usize,
    has_read: bool,
    has_written: bool,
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
    pub fn new(from: Encoding, to: Encoding) -> Self {
        Self {
            source: from,
            target: to,
            options: Options::default(),
            decoder: Decoder::new(from),
            encoder: Encoder::new(to),
            counts: Counts::default(),
            offset: 0,
            carry: Queue::default(),
            mark: None,
            output: Queue::default(),
            error: None,
            slow_steps: 0,
            streak: 0,
            has_read: false,
            has_written: false,
            finished: false,
        }
    }

    /// Sets what happens to bad input and to characters that the target lacks, from here on.
    pub fn set_on_error(&mut self, on_error: OnError) {
        self.options.on_error = on_error;
    }

    /// Passes a Unicode source's leading BOM on as the character U+FEFF.
    pub fn set_keep_bom(&mut self, keep: bool) {
        self.options.keep_bom = keep;
    }

    /// Starts the output with one BOM if the target is a form of Unicode. Plain UTF-16 and UTF-32 always have one.
    pub fn set_write_bom(&mut self, write: bool) {
        self.options.write_bom = write;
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
        *self = Self { options: self.options, ..Self::new(self.source, self.target) };
    }

    /// Reads the rest of the stream as `source`. All else stays, so a BOM is dropped only at the very start.
    pub(crate) fn switch_source(&mut self, source: Encoding) {
        (self.source, self.decoder) = (source, Decoder::new(source));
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
            if let Some(mark) = self.mark.take() {
                self.put(mark, 2);
                continue;
            }
            if self.slow_steps == 0 && self.has_written && self.carry.is_empty() && consumed < src.len() {
                let (read, wrote) = self.convert_in_bulk(&src[consumed..], &mut dst[written..]);
                (consumed, written) = (consumed + read, written + wrote);
            }
            self.slow_steps = self.slow_steps.saturating_sub(1);
            match self.step(&src[consumed..]) {
                Some(taken) => consumed += taken,
                None => {
                    self.carry.sink().push(&src[consumed..]);
                    consumed = src.len();
                    break Ok(());
                }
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
            if let Some(mark) = self.mark.take() {
                self.put(mark, 2);
            } else if self.step(&[]).is_none() {
                break self.close(dst, &mut written);
            }
        };
        self.finished = true;
        Progress { consumed: 0, written, result }
    }

    /// Does nothing more when it is repeated.
    fn close(&mut self, dst: &mut [u8], written: &mut usize) -> Result<()> {
        let length = mem::take(&mut self.carry).len();
        if length > 0 || self.decoder.is_cut() {
            self.offset += length as u64;
            self.decoder = Decoder::new(self.source);
            self.fault(ErrorKind::Truncated, length.max(1));
        }
        if self.options.write_bom {
            self.start_output();
        }
        self.encoder.close(&mut self.output.sink());
        self.deliver(dst, written)
    }

    #[inline(never)]
    fn convert_in_bulk(&mut self, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
        let (read, written) = bulk::convert(&mut self.decoder, &mut self.encoder, src, dst, self.streak);
        self.offset += read as u64;
        self.streak = self.streak.saturating_add(read);
        if src.len() - read >= LONGEST_STEP && dst.len() - written >= CAPACITY {
            self.streak = 0;
            self.slow_steps = if read < WORTHWHILE { WORTHWHILE } else { 0 };
        }
        (read, written)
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

    /// Converts one sequence from the carry and `src`, and says how much of `src` it took; `None` if they end first.
    fn step(&mut self, src: &[u8]) -> Option<usize> {
        let carried = self.carry.len();
        let mut joined;
        let bytes = if carried == 0 {
            src
        } else {
            joined = self.carry;
            joined.sink().push(&src[..src.len().min(LONGEST_STEP)]);
            joined.bytes()
        };
        let step = if bytes.is_empty() { Step::Cut } else { self.decoder.read(bytes) };
        let length = match step {
            Step::Char(_, length) | Step::Shift(length) | Step::Malformed(length) => usize::from(length),
            Step::Pair(..) => 2,
            Step::Cut => return None,
        };
        self.carry.remove(length);
        self.offset += length as u64;
        match step {
            Step::Char(BOM, _) if !self.has_read && self.source.is_unicode() => self.take_bom(length),
            Step::Char(c, _) => self.put(c, length),
            Step::Pair(letter, mark) => {
                self.put(letter, length);
                self.mark = Some(mark);
            }
            Step::Malformed(_) => self.fault(ErrorKind::Malformed, length.max(1)),
            Step::Shift(_) | Step::Cut => {}
        }
        Some(length.saturating_sub(carried))
    }

    fn take_bom(&mut self, length: usize) {
        self.has_read = true;
        if self.options.keep_bom {
            // It serves as the target's own.
            self.has_written = true;
            self.put(BOM, length);
        }
    }

    #[inline]
    fn start_output(&mut self) {
        if !mem::replace(&mut self.has_written, true)
            && (self.options.write_bom && self.target.is_unicode()
                || matches!(self.target, Encoding::UTF_16 | Encoding::UTF_32))
        {
            self.write(BOM);
        }
    }

    fn write(&mut self, c: char) -> bool {
        self.encoder.write(c, &mut self.output.sink()).is_some()
    }

    /// Writes the character that the last `length` bytes held.
    #[inline]
    fn put(&mut self, c: char, length: usize) {
        self.has_read = true;
        self.start_output();
        if !self.write(c) {
            self.apply_policy(ErrorKind::Unmappable, c, length);
        }
    }

    /// Deals with the last `length` bytes, which held no character.
    fn fault(&mut self, kind: ErrorKind, length: usize) {
        self.has_read = true;
        self.apply_policy(kind, char::REPLACEMENT_CHARACTER, length);
    }

    fn apply_policy(&mut self, kind: ErrorKind, c: char, length: usize) {
        if self.slow_steps > 0 {
            self.slow_steps = WORTHWHILE;
        }
        match self.options.on_error {
            OnError::Stop => {
                self.encoder.release(&mut self.output.sink());
                self.error = Some(Error::at(kind, self.offset - length as u64, length as u64));
            }
            OnError::Skip => {
                self.encoder.release(&mut self.output.sink());
                self.counts.skipped += 1;
            }
            OnError::Escape if kind == ErrorKind::Unmappable => {
                self.escape(c);
                self.counts.escaped += 1;
            }
            policy @ (OnError::Replace | OnError::Escape) => {
                self.start_output();
                match self.write(self.encoder.replacement(c)) {
                    true => {}
                    false if policy == OnError::Escape => self.escape(c),
                    false => _ = self.write('?'),
                }
                self.counts.replaced += 1;
            }
        }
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
