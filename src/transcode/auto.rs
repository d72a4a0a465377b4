//! Detection and conversion in one stream.

use super::source::{source, stray_bom};
use crate::convert::Stream;
use crate::detect::UTF8_BOM;
use crate::detect::declaration::{Prolog, Syntax};
use crate::fallible::fill;
use crate::{Converter, Counts, Detector, Encoding, ErrorKind, Hints, Kind, OnError, Progress, Result};
use arrayvec::ArrayVec;
use std::fmt;

/// Input is converted this much at a time, once the detector has seen as much again.
const STRIDE: usize = 64 * 1024;

/// Room for an XML declaration, also in UTF-32.
const START: usize = 512;

/// A [`Converter`] that detects its source, in bounded memory.
///
/// It holds back up to 128 KiB unless it is flushed, and goes on detecting for as long as the choice can still change: while the input is
/// ASCII or in doubt, and among single-byte encodings. Binary input is [`ErrorKind::NotText`] until `reset`, unless the
/// hints have a fallback. Once it has finished, `confidence` and `kind` tell whether to trust its output.
pub struct AutoConverter {
    detector: Detector,
    converter: Converter,
    /// Input that the detector has seen. `held[done..ready]` has its encoding and waits for the converter.
    held: Vec<u8>,
    done: usize,
    ready: usize,
    examined: u64,
    choice: Choice,
    start: ArrayVec<u8, START>,
    /// The bytes beyond ASCII that may have been converted.
    converted: [bool; 256],
    /// Whether some of them were read otherwise than a later choice would.
    has_misread: bool,
    finished: bool,
}

/// What the input converted so far leaves open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Unmade,
    AfterAscii,
    /// Too few legacy bytes to be sure of.
    AfterDoubt,
    AfterSingleBytes,
    Settled,
    Refused,
}

impl AutoConverter {
    /// Allocates all that it will ever need.
    pub fn new(hints: &Hints, to: Encoding) -> Result<Self> {
        let (mut detector, mut held) = (Detector::new()?, Vec::new());
        detector.set_hints(hints);
        held.try_reserve_exact(2 * STRIDE)?;
        let converter = Converter::new(Encoding::US_ASCII, to);
        Ok(Self {
            detector,
            converter,
            held,
            done: 0,
            ready: 0,
            examined: 0,
            choice: Choice::Unmade,
            start: ArrayVec::new(),
            converted: [false; 256],
            has_misread: false,
            finished: false,
        })
    }

    /// As [`Converter::set_on_error`].
    pub fn set_on_error(&mut self, on_error: OnError) {
        self.converter.set_on_error(on_error);
    }

    /// As [`Converter::set_keep_bom`].
    pub fn set_keep_bom(&mut self, keep: bool) {
        self.converter.set_keep_bom(keep);
    }

    /// As [`Converter::set_write_bom`].
    pub fn set_write_bom(&mut self, write: bool) {
        self.converter.set_write_bom(write);
    }

    /// The encoding chosen so far. It is final after `finish`.
    pub fn source(&self) -> Option<Encoding> {
        (!matches!(self.choice, Choice::Unmade | Choice::Refused)).then(|| self.converter.source())
    }

    /// The probability that all the output so far reads right. It is 0 if some was written under a choice that later
    /// input proved wrong, for binary input, and before the first choice.
    pub fn confidence(&mut self) -> f64 {
        let Some(source) = self.source().filter(|_| !self.has_misread) else { return 0. };
        if self.detector.kind() == Kind::Empty {
            return 1.;
        }
        let converted = self.converted;
        // Within a limit, the detector may have seen only ASCII.
        let is_ours = |encoding| encoding == Encoding::US_ASCII || read_alike(encoding, source, &converted);
        self.detector.candidates().find(|candidate| is_ours(candidate.encoding)).map_or(0., |ours| ours.confidence)
    }

    /// What sort of input it has taken, all of it or up to the limit of the hints.
    pub fn kind(&mut self) -> Kind {
        self.detector.kind()
    }

    /// Whether the output starts with an XML declaration by which a parser would now misread it. See
    /// [`rewrite_declaration`](crate::wire::rewrite_declaration).
    pub fn has_false_declaration(&mut self) -> bool {
        let (Some(source), target) = (self.source(), self.converter.target()) else { return false };
        if self.kind() == Kind::Ascii && target.starts_in_ascii() {
            return false;
        }
        let (start, mut text) = (&self.start[stray_bom(&self.start, source)..], [0; START]);
        let length = Converter::new(source, Encoding::UTF_8).convert(start, &mut text).written;
        match Prolog::of(&text[..length]) {
            Some(Prolog::Labelled(label)) => Syntax::Xml.relabel(&text[label], target).is_some(),
            Some(Prolog::Unlabelled(_)) => {
                !matches!(target, Encoding::UTF_8 | Encoding::US_ASCII) && target.unit_length() == 1
            }
            _ => false,
        }
    }

    /// As [`Converter::counts`].
    pub fn counts(&self) -> Counts {
        self.converter.counts()
    }

    /// Starts a new stream with the same hints and options.
    pub fn reset(&mut self) {
        self.detector.reset();
        self.converter.reset();
        self.held.clear();
        self.start.clear();
        (self.done, self.ready, self.examined, self.choice, self.finished) = (0, 0, 0, Choice::Unmade, false);
        (self.converted, self.has_misread) = ([false; 256], false);
    }

    /// As [`Converter::convert`].
    pub fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        let mut progress = Progress { consumed: 0, written: 0, result: Ok(()) };
        progress.result =
            if self.finished { Err(ErrorKind::WrongState.into()) } else { self.take(src, dst, &mut progress) };
        progress
    }

    /// Decides on the input so far and writes it, for a stream that has gone quiet. The stream goes on, and later input
    /// may still change the choice. Only what may be the start of a character stays behind. Repeat it until it is `Ok`.
    pub fn flush(&mut self, dst: &mut [u8]) -> Progress {
        let mut progress = Progress { consumed: 0, written: 0, result: Ok(()) };
        progress.result =
            if self.finished { Err(ErrorKind::WrongState.into()) } else { self.write_held(dst, &mut progress) };
        progress
    }

    /// As [`Converter::finish`], but any data error of the input that was held back can come too.
    pub fn finish(&mut self, dst: &mut [u8]) -> Progress {
        let mut progress = Progress { consumed: 0, written: 0, result: Ok(()) };
        self.finished = true;
        progress.result = self.end(dst, &mut progress);
        progress
    }

    fn take(&mut self, src: &[u8], dst: &mut [u8], progress: &mut Progress) -> Result<()> {
        loop {
            self.release(dst, progress)?;
            let rest = &src[progress.consumed..];
            if self.choice == Choice::Settled {
                let Progress { consumed, written, result } = self.converter.convert(rest, &mut dst[progress.written..]);
                (progress.consumed, progress.written) = (progress.consumed + consumed, progress.written + written);
                self.detector.feed(&rest[..consumed])?;
                return result;
            }
            // A BOM is held whole, however little of it the detector may see.
            let limit = self.detector.hints().limit.map(|limit| limit.max(UTF8_BOM.len() as u64));
            let to_limit = limit.map_or(u64::MAX, |limit| limit - self.examined);
            let chunk = &rest[..to_limit.min(rest.len().min(2 * STRIDE - self.held.len()) as u64) as usize];
            self.detector.feed(chunk)?;
            self.held.extend_from_slice(chunk);
            fill(&mut self.start, chunk);
            self.examined += chunk.len() as u64;
            progress.consumed += chunk.len();
            if chunk.len() == rest.len() {
                return Ok(());
            }
            self.choose(if chunk.len() as u64 == to_limit { None } else { Some(STRIDE) });
        }
    }

    fn write_held(&mut self, dst: &mut [u8], progress: &mut Progress) -> Result<()> {
        self.release(dst, progress)?;
        let cut = str::from_utf8(&self.held).err().filter(|error| error.error_len().is_none());
        if let length @ 1.. = cut.map_or(self.held.len(), |error| error.valid_up_to()) {
            self.choose(Some(length));
            self.release(dst, progress)?;
        }
        let Progress { written, result, .. } = self.converter.convert(&[], &mut dst[progress.written..]);
        progress.written += written;
        result
    }

    fn end(&mut self, dst: &mut [u8], progress: &mut Progress) -> Result<()> {
        self.release(dst, progress)?;
        self.detector.finish();
        if self.choice != Choice::Settled {
            self.choose(None);
            self.release(dst, progress)?;
        }
        let Progress { written, result, .. } = self.converter.finish(&mut dst[progress.written..]);
        progress.written += written;
        result
    }

    /// Converts what is ready.
    fn release(&mut self, dst: &mut [u8], progress: &mut Progress) -> Result<()> {
        if self.choice == Choice::Refused {
            return Err(ErrorKind::NotText.into());
        }
        if self.ready > 0 {
            let Progress { consumed, written, result } =
                self.converter.convert(&self.held[self.done..self.ready], &mut dst[progress.written..]);
            (self.done, progress.written) = (self.done + consumed, progress.written + written);
            result?;
            self.held.drain(..self.ready);
            (self.done, self.ready) = (0, 0);
        }
        Ok(())
    }

    /// Gives this much of what is held its encoding, or all of it if the detector will see no more.
    fn choose(&mut self, length: Option<usize>) {
        let (is_last, length) = (length.is_none(), length.unwrap_or(self.held.len()));
        let next = &self.held[..length];
        let (is_ascii, is_first) = (next.is_ascii(), self.choice == Choice::Unmade);
        let is_single_byte = |encoding: Encoding| encoding.is_ascii_compatible() && encoding.byte_table().is_some();
        let is_past_limit = self.detector.hints().limit.is_some_and(|limit| self.examined > limit);
        let (best, is_partial) = (self.detector.ranking().first().copied(), is_past_limit || is_last && !self.finished);
        let is_empty = best.is_none() && self.detector.kind() == Kind::Empty;
        let best =
            source(best.as_ref(), is_empty, is_partial, self.detector.hints()).ok().map(|(encoding, _)| encoding);
        let encoding = match best {
            _ if self.choice == Choice::AfterSingleBytes => {
                best.filter(|&best| is_single_byte(best)).unwrap_or(self.converter.source())
            }
            _ if self.choice == Choice::AfterDoubt => {
                best.filter(|&best| best.is_ascii_compatible()).unwrap_or(self.converter.source())
            }
            // An escape near the end of what is held is too little to settle on.
            Some(Encoding::ISO_2022_JP | Encoding::ISO_2022_KR | Encoding::ISO_2022_CN | Encoding::HZ)
                if is_ascii && !is_last && memchr::memchr2(0x1B, b'~', next).is_none() =>
            {
                Encoding::US_ASCII
            }
            Some(best) => best,
            None if is_ascii && !is_first => self.converter.source(),
            None => return self.choice = Choice::Refused,
        };
        self.has_misread |= !is_first && !read_alike(self.converter.source(), encoding, &self.converted);
        self.converter.switch_source(encoding);
        if is_first {
            self.done = stray_bom(next, encoding);
            self.converter.skip(self.done);
        }
        let is_in_doubt = length < STRIDE || encoding != Encoding::UTF_8 && self.detector.ranking().len() > 1;
        self.choice = match () {
            _ if is_last || !encoding.is_ascii_compatible() => Choice::Settled,
            _ if is_ascii && matches!(self.choice, Choice::Unmade | Choice::AfterAscii) => Choice::AfterAscii,
            _ if is_in_doubt && self.choice != Choice::AfterSingleBytes => Choice::AfterDoubt,
            _ if is_single_byte(encoding) => Choice::AfterSingleBytes,
            _ => Choice::Settled,
        };
        self.ready = if self.choice == Choice::Settled { self.held.len() } else { length };
        if self.choice == Choice::Settled {
            self.converted.fill(true);
        } else if !is_ascii {
            self.held[..length].iter().for_each(|&byte| self.converted[usize::from(byte)] = true);
        }
    }
}

/// Whether two encodings give the same text for input that has only these bytes beyond ASCII.
fn read_alike(first: Encoding, second: Encoding, occurs: &[bool; 256]) -> bool {
    let mut leads = (0x80..=0xFF).filter(|&lead| occurs[usize::from(lead)]).peekable();
    let agree = |code: [u8; 2]| first.first_char(&code) == second.first_char(&code);
    match leads.peek() {
        _ if first == second => true,
        None => !first.moves_ascii_letters() && !second.moves_ascii_letters(),
        _ if !first.is_ascii_compatible() || !second.is_ascii_compatible() => false,
        _ => leads.all(|lead| (0..=0xFF).all(|trail| agree([lead, trail]))),
    }
}

impl fmt::Debug for AutoConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("AutoConverter");
        fields.field("source", &self.source()).field("target", &self.converter.target()).finish_non_exhaustive()
    }
}

impl Stream for AutoConverter {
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
        self.source()
    }

    fn converter(&mut self) -> &mut Converter {
        &mut self.converter
    }
}
