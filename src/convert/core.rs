//! The one conversion loop. It commits only whole characters, and leaves the input at what it cannot take.

use super::bulk;
use super::decoder::Decoder;
use super::encoder::Encoder;
use super::queue::{CAPACITY, LONGEST_STEP, Queue, Sink};
use crate::encoding::{Codec, Step};
use std::mem;

const BOM: char = '\u{FEFF}';

/// Where the fast path gains fewer bytes than this, it gets a respite, which grows each time that this happens in a row.
const WORTHWHILE: usize = 12;
const LONGEST_RESPITE: usize = 32;

/// What becomes of U+FEFF at the very start of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceBom {
    Drop,
    /// It is written, and serves as the target's own.
    Keep,
    /// It is a character like any other.
    Text,
}

/// What one step did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Converted,
    /// It read a change of state with no text.
    Shifted,
    /// The input ended first.
    Cut,
    Malformed,
    Unmappable(char),
}

/// Why a conversion stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    InputEmpty,
    OutputFull,
    Cut,
    Malformed,
    Unmappable(char),
}

/// Input and output that may be one piece of memory, and of which no byte may be written but the result.
pub trait Buffers {
    fn input(&self) -> &[u8];
    fn room(&self) -> usize;
    /// Drops `read` bytes of the input, and appends `output`, which fits.
    fn advance(&mut self, read: usize, output: &[u8]);
}

#[derive(Clone, Copy)]
struct Input {
    decoder: Decoder,
    /// A character that was read and comes before the next: the second of a `Step::Pair`.
    waiting: Option<char>,
    has_begun: bool,
}

#[derive(Clone, Copy)]
struct Output {
    encoder: Encoder,
    has_begun: bool,
}

#[derive(Clone)]
pub struct Core {
    pub source_bom: SourceBom,
    pub writes_bom: bool,
    input: Input,
    output: Output,
    /// Steps to take before the fast path is tried again.
    slow_steps: usize,
    /// How many such steps must go by without a fault.
    respite: usize,
    /// Bytes that the fast path has taken since it last stopped for a character.
    streak: usize,
}

impl Core {
    /// A BOM is dropped and written where the encoding always has one.
    #[inline(always)]
    pub fn new(source: Codec, target: Codec) -> Self {
        Self {
            source_bom: if source.heeds_bom { SourceBom::Drop } else { SourceBom::Text },
            writes_bom: target.has_bom,
            input: Input { decoder: Decoder::of(source), waiting: None, has_begun: false },
            output: Output { encoder: Encoder::new(target.form), has_begun: false },
            slow_steps: 0,
            respite: 0,
            streak: 0,
        }
    }

    pub fn decoder(&mut self) -> &mut Decoder {
        &mut self.input.decoder
    }

    pub fn encoder(&mut self) -> &mut Encoder {
        &mut self.output.encoder
    }

    /// Converts as far as it can, and gives the bytes read and written. It may use all of `dst` as scratch space.
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> (usize, usize, Stop) {
        let (mut read, mut written) = (0, 0);
        loop {
            let (length, count) = self.try_bulk(&src[read..], &mut dst[written..]);
            (read, written) = (read + length, written + count);
            if read == src.len() && self.input.waiting.is_none() {
                return (read, written, Stop::InputEmpty);
            }
            let (length, count, stop) = self.convert_one(&src[read..], &mut dst[written..]);
            (read, written) = (read + length, written + count);
            if let Some(stop) = stop {
                return (read, written, stop);
            }
        }
    }

    /// Whether the next character can be neither a BOM nor one that needs a BOM or another character before it.
    #[inline]
    fn is_under_way(&self) -> bool {
        (self.input.has_begun || self.source_bom == SourceBom::Text)
            && (self.output.has_begun || !self.writes_bom)
            && self.input.waiting.is_none()
    }

    /// Converts a start of `src` on the fast path, if that is worth trying. It comes before each step.
    #[inline(always)]
    pub fn try_bulk(&mut self, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
        if self.slow_steps > 0 {
            self.slow_steps -= 1;
        } else if !src.is_empty() && self.is_under_way() {
            return self.convert_in_bulk(src, dst);
        }
        (0, 0)
    }

    /// `convert` by way of `scratch`, so that it writes nothing past what it reports.
    pub fn convert_exactly(&mut self, buffers: &mut impl Buffers, scratch: &mut [u8]) -> Stop {
        loop {
            let window = buffers.room().min(scratch.len());
            let is_last = window == buffers.room();
            let (read, written, stop) = self.convert(buffers.input(), &mut scratch[..window]);
            buffers.advance(read, &scratch[..written]);
            if stop != Stop::OutputFull || is_last {
                return stop;
            }
        }
    }

    #[inline(never)]
    fn convert_in_bulk(&mut self, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
        let (read, written) = bulk::convert(&mut self.input.decoder, &mut self.output.encoder, src, dst, self.streak);
        self.streak = self.streak.saturating_add(read);
        self.input.has_begun |= read > 0;
        self.output.has_begun |= read > 0;
        if src.len() - read >= LONGEST_STEP && dst.len() - written >= CAPACITY {
            self.streak = 0;
            self.respite =
                if read < WORTHWHILE { (4 * self.respite).clamp(2, LONGEST_RESPITE) } else { self.respite / 4 };
            self.slow_steps = self.respite;
        }
        (read, written)
    }

    /// Converts a character with the shifts before it. If it is not written, they stay in the input too.
    #[inline]
    pub fn convert_one(&mut self, src: &[u8], dst: &mut [u8]) -> (usize, usize, Option<Stop>) {
        let (input, output, mut queue, mut read) = (self.input, self.output, Queue::default(), 0);
        let mut after_shifts = input;
        let event = loop {
            match self.step(&src[read..], &mut queue.sink()) {
                (Event::Shifted, length) => (read, after_shifts) = (read + length, self.input),
                (Event::Cut, _) => {
                    return (read, 0, Some(if read == src.len() { Stop::InputEmpty } else { Stop::Cut }));
                }
                (Event::Malformed, _) => {
                    self.input = after_shifts;
                    return (read, 0, Some(Stop::Malformed));
                }
                (event, length) => {
                    read += length;
                    break event;
                }
            }
        };
        if queue.len() > dst.len() || dst.is_empty() && self.output.encoder.is_holding() {
            self.input = input;
            // The shift that a character needs may go ahead of it, so that no buffer has to hold both.
            let shift = queue.settled();
            if shift.is_empty() || shift.len() > dst.len() {
                self.output = output;
                return (0, 0, Some(Stop::OutputFull));
            }
            dst[..shift.len()].copy_from_slice(shift);
            return (0, shift.len(), Some(Stop::OutputFull));
        }
        let written = queue.drain_into(dst);
        let Event::Unmappable(c) = event else { return (read, written, None) };
        self.input = input;
        let is_full = dst.len() - written < self.output.encoder.form.unit_length();
        (0, written, Some(if is_full { Stop::OutputFull } else { Stop::Unmappable(c) }))
    }

    /// Takes one sequence, whatever comes of it, and gives its length. That is 0 for a character that was read before,
    /// and for a fault in the byte before.
    #[inline(always)]
    pub fn step(&mut self, src: &[u8], out: &mut Sink) -> (Event, usize) {
        if self.input.has_begun && self.output.has_begun && !self.output.encoder.may_write_ahead() {
            self.take::<false>(src, out)
        } else {
            self.step_with_care(src, out)
        }
    }

    #[inline(never)]
    fn step_with_care(&mut self, src: &[u8], out: &mut Sink) -> (Event, usize) {
        self.take::<true>(src, out)
    }

    /// With `CARE`, the character may be a BOM, or go back into the input because something is written ahead of it.
    #[inline(always)]
    fn take<const CARE: bool>(&mut self, src: &[u8], out: &mut Sink) -> (Event, usize) {
        let before = self.input;
        let (c, length) = match self.input.waiting.take() {
            Some(c) => (c, 0),
            None => match if src.is_empty() { Step::Cut } else { self.input.decoder.read(src) } {
                Step::Char(c, length) => (c, length.into()),
                Step::Pair(letter, mark) => {
                    self.input.waiting = Some(mark);
                    (letter, 2)
                }
                Step::Shift(length) => return (Event::Shifted, length.into()),
                Step::Malformed(length) => return (self.fault(Event::Malformed), length.into()),
                Step::Cut => return (Event::Cut, 0),
            },
        };
        if CARE && !mem::replace(&mut self.input.has_begun, true) && c == BOM {
            match self.source_bom {
                SourceBom::Drop => return (Event::Converted, length),
                SourceBom::Keep => self.output.has_begun = true,
                SourceBom::Text => {}
            }
        }
        if CARE && (self.begin_output(out) || self.output.encoder.write_ahead(c, out)) {
            self.input = Input { has_begun: true, ..before };
            return (Event::Converted, 0);
        }
        let is_written = self.output.encoder.write(c, out).is_some();
        (if is_written { Event::Converted } else { self.fault(Event::Unmappable(c)) }, length)
    }

    fn fault(&mut self, event: Event) -> Event {
        self.input.has_begun = true;
        if self.slow_steps > 0 {
            self.slow_steps = self.respite;
        }
        event
    }

    /// Writes the BOM if it is due, and says whether it was.
    #[inline(always)]
    pub fn begin_output(&mut self, out: &mut Sink) -> bool {
        !mem::replace(&mut self.output.has_begun, true) && self.writes_bom && self.write_bom(out)
    }

    #[cold]
    fn write_bom(&mut self, out: &mut Sink) -> bool {
        self.output.encoder.write(BOM, out).is_some()
    }

    /// Takes the bad sequence or the unmappable character that `convert` stopped at, and gives its length.
    pub fn pass(&mut self, src: &[u8]) -> usize {
        let mut read = 0;
        loop {
            let (event, length) = self.step(&src[read..], &mut Queue::default().sink());
            read += length;
            if event != Event::Shifted {
                return read;
            }
        }
    }

    /// Whether a character that was read is still to be written.
    pub fn has_waiting(&self) -> bool {
        self.input.waiting.is_some()
    }

    /// Lets out the letter that waits for a mark, for the next `convert` to write.
    pub fn end_input(&mut self) {
        self.input.waiting = self.input.waiting.or_else(|| self.input.decoder.take_held());
    }
}
