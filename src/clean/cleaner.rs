//! The stream: takes input, has it cleaned piece by piece, and hands out the text, the errors and the changes.

use super::decode::is_shifting;
use super::intake::Intake;
use super::judge::is_legacy;
use super::lines::{self, Piece};
use super::steps::Steps;
use super::{Change, ChangeKind, CleanOptions};
use crate::fallible::headroom;
use crate::{Encoding, Error, ErrorKind, OnError, Progress, Result, detect};
use std::collections::VecDeque;

/// How much is seen before the first guess at an encoding.
const LOOKAHEAD: usize = 8192;

/// The most that the steps allocate for each byte of a piece, and for a detector.
const WORK_PER_BYTE: usize = 256;
const DETECTOR: usize = 96 << 10;

/// What a [`Cleaner`] tells of each change.
pub type Observer = Box<dyn FnMut(&Change) + Send>;

/// Cleans a stream in bounded memory. The result does not depend on how the input is cut into chunks. After
/// [`ErrorKind::OutOfMemory`] it must be reset.
///
/// ```
/// use charwire::{ChangeKind, CleanOptions, Cleaner, Repertoire};
///
/// let mut options = CleanOptions::default();
/// options.repertoire = Repertoire::Ascii;
/// let mut cleaner = Cleaner::new(options);
/// assert_eq!(cleaner.clean_all(b"cr\xc3\xa8me \x93br\xfbl\xe9e\x94")?, "creme \"brulee\"");
/// assert_eq!(cleaner.count(ChangeKind::Folded), 5);
/// # Ok::<(), charwire::Error>(())
/// ```
pub struct Cleaner {
    options: CleanOptions,
    observer: Option<Observer>,
    /// Made by the first input, and kept for its memory until the options change.
    stream: Option<Stream>,
    has_begun: bool,
}

struct Stream {
    intake: Intake,
    steps: Steps,
    /// Whether it is settled if the whole stream needs converting.
    is_sniffed: bool,
    is_finished: bool,
    /// The line that the waiting input starts in. Counted only for an observer.
    line: u64,
    outbox: Outbox,
}

/// One piece's output, with each error at the length of the text before it.
#[derive(Default)]
struct Outbox {
    text: String,
    sent: usize,
    errors: VecDeque<(usize, Error)>,
}

/// Cleans a whole buffer with the default options.
///
/// ```
/// assert_eq!(charwire::clean("dÃ©jÃ\u{a0} vu\x1d".as_bytes())?, "déjà vu");
/// # Ok::<(), charwire::Error>(())
/// ```
pub fn clean(input: &[u8]) -> Result<String> {
    Cleaner::new(CleanOptions::default()).clean_all(input)
}

impl Cleaner {
    /// A cleaner at the start of a stream. It allocates nothing until it has input.
    pub fn new(options: CleanOptions) -> Self {
        Self { options, observer: None, stream: None, has_begun: false }
    }

    /// The options, which can be changed until the stream begins.
    pub(crate) fn options_mut(&mut self) -> Result<&mut CleanOptions> {
        if self.has_begun {
            return Err(ErrorKind::WrongState.into());
        }
        self.stream = None;
        Ok(&mut self.options)
    }

    pub(crate) fn detects(&self) -> bool {
        self.options.source.is_none()
    }

    /// Has `observer` called with each change, in the order of the input and before the changed text is written. Once
    /// the stream has begun this is a `WrongState` error.
    pub fn set_observer(&mut self, observer: Option<Observer>) -> Result<()> {
        self.options_mut()?;
        self.observer = observer;
        Ok(())
    }

    /// Cleans the next part of the input. It holds back an unfinished line, and up to 8 KiB when it first meets bytes
    /// that are not UTF-8.
    pub fn clean(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.run(src, dst, false)
    }

    /// Ends the input and writes what waits. Repeat it until it is `Ok`.
    pub fn finish(&mut self, dst: &mut [u8]) -> Progress {
        self.run(&[], dst, true)
    }

    /// Cleans a whole buffer as a new stream. Its counts stay until the next.
    pub fn clean_all(&mut self, mut input: &[u8]) -> Result<String> {
        self.reset();
        self.has_begun = true;
        let (stream, mut output) = (self.stream.get_or_insert_with(|| Stream::new(&self.options)), String::new());
        output.try_reserve(input.len())?;
        while stream.refill(&self.options, &mut self.observer, &mut input, true)? {
            if let Some((_, error)) = stream.outbox.errors.pop_front() {
                return Err(error);
            }
            output.try_reserve(stream.outbox.text.len())?;
            output.push_str(&stream.outbox.text);
            stream.outbox.sent = stream.outbox.text.len();
        }
        Ok(output)
    }

    /// How many changes of a kind the stream has had.
    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.stream.as_ref().map_or(0, |stream| stream.steps.draft.journal.count(kind))
    }

    /// The last encoding other than UTF-8 that was read, if any.
    pub fn source(&self) -> Option<Encoding> {
        self.stream.as_ref().and_then(|stream| stream.intake.converted_from().or(stream.steps.decoder.last))
    }

    /// Starts a new stream with the same options and observer.
    pub fn reset(&mut self) {
        self.has_begun = false;
        if let Some(stream) = &mut self.stream {
            stream.reset(&self.options);
        }
    }

    fn run(&mut self, src: &[u8], dst: &mut [u8], is_last: bool) -> Progress {
        self.has_begun = true;
        let stream = self.stream.get_or_insert_with(|| Stream::new(&self.options));
        let (mut rest, mut written) = (src, 0);
        let mut pump = || {
            if stream.is_finished && !is_last {
                return Err(ErrorKind::WrongState.into());
            }
            stream.outbox.deliver(dst, &mut written)?;
            while stream.refill(&self.options, &mut self.observer, &mut rest, is_last)? {
                stream.outbox.deliver(dst, &mut written)?;
            }
            Ok(())
        };
        let result = pump();
        stream.is_finished |= is_last;
        Progress { consumed: src.len() - rest.len(), written, result }
    }
}

impl Outbox {
    fn deliver(&mut self, dst: &mut [u8], written: &mut usize) -> Result<()> {
        let end = self.errors.front().map_or(self.text.len(), |(at, _)| *at);
        let length = (end - self.sent).min(dst.len() - *written);
        dst[*written..][..length].copy_from_slice(&self.text.as_bytes()[self.sent..][..length]);
        (self.sent, *written) = (self.sent + length, *written + length);
        if self.sent < end {
            return Err(ErrorKind::OutputFull.into());
        }
        self.errors.pop_front().map_or(Ok(()), |(_, error)| Err(error))
    }

    fn fill(&mut self, text: &str) -> Result<()> {
        self.text.clear();
        self.sent = 0;
        self.text.try_reserve(text.len())?;
        self.text.push_str(text);
        Ok(())
    }
}

impl Stream {
    fn new(options: &CleanOptions) -> Self {
        let (intake, steps, outbox) = (Intake::default(), Steps::new(options), Outbox::default());
        Self { intake, steps, is_sniffed: false, is_finished: false, line: 1, outbox }
    }

    fn reset(&mut self, options: &CleanOptions) {
        self.intake.reset();
        self.steps.reset(options);
        (self.is_sniffed, self.is_finished, self.line) = (false, false, 1);
        self.outbox.sent = self.outbox.text.len();
        self.outbox.errors.clear();
    }

    /// Fills the empty outbox, taking from `src` as needed; false if that is not enough.
    fn refill(
        &mut self,
        options: &CleanOptions,
        observer: &mut Option<Observer>,
        src: &mut &[u8],
        is_last: bool,
    ) -> Result<bool> {
        self.steps.draft.journal.is_watched = observer.is_some();
        self.steps.draft.journal.check_memory()?;
        // A piece that was begun has changed the stream's state, and cannot be tried again.
        self.try_refill(options, observer, src, is_last).inspect_err(|_| self.steps.draft.journal.is_starved = true)
    }

    fn try_refill(
        &mut self,
        options: &CleanOptions,
        observer: &mut Option<Observer>,
        src: &mut &[u8],
        is_last: bool,
    ) -> Result<bool> {
        loop {
            if lines::starts_long(self.intake.waiting()) {
                headroom(0)?;
            }
            let is_end = is_last && src.is_empty();
            self.is_finished |= is_end;
            self.is_sniffed = self.is_sniffed || self.sniff(options, is_end)?;
            if is_end {
                self.intake.finish()?;
            }
            if self.is_sniffed && self.clean_next(options, observer, is_end)? {
                return Ok(true);
            }
            if src.is_empty() {
                return Ok(false);
            }
            *src = &src[self.intake.take(src)?..];
        }
    }

    /// Settles whether the stream is one that cannot be cut into lines as it is; false until there is enough to tell.
    fn sniff(&mut self, options: &CleanOptions, is_end: bool) -> Result<bool> {
        let (waiting, hints) = (self.intake.waiting(), &options.hints);
        let source = if options.source.is_some() {
            options.source
        } else {
            let Some(piece) = lines::first_piece(waiting, is_end) else { return Ok(false) };
            // A line end alone may be half of one in UTF-16.
            let Some(start) = waiting.get(..piece.bytes.len().max(2)).or(is_end.then_some(waiting)) else {
                return Ok(false);
            };
            let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
            if str::from_utf8(piece.bytes).is_ok()
                && start.iter().all(is_text)
                && hints.declared.is_none_or(Encoding::is_ascii_compatible)
            {
                return Ok(true);
            }
            let Some(head) = lookahead(waiting, is_end) else { return Ok(false) };
            // Any two bytes are some character of UTF-16, and any few are some EBCDIC.
            let is_telling = |guess: Encoding| match guess.byte_table() {
                _ if head.len() >= 8 || hints.declared.is_some() => true,
                Some(_) => hints.fallback == Some(guess) || !hints.permits(Encoding::WINDOWS_1252),
                None => !head.is_ascii(),
            };
            detect::guess(head, hints)?.filter(|&guess| is_telling(guess) && !is_shifting(guess) && !is_legacy(guess))
        };
        if let Some(source) = source.filter(|source| !source.is_ascii_compatible() && !waiting.is_empty()) {
            let needs_offsets = self.steps.draft.journal.is_watched || options.on_error == OnError::Stop;
            self.intake.convert_from(source, needs_offsets)?;
            self.steps.source = Some(Encoding::UTF_8);
            self.steps.draft.journal.reserve(b"", "")?;
            self.steps.draft.journal.record(ChangeKind::Decoded, 0, b"", "");
        }
        Ok(!self.intake.waiting().is_empty() || self.intake.converted_from().is_some())
    }

    /// Cleans the next piece, or several sound ones; false if more input must come first.
    fn clean_next(&mut self, options: &CleanOptions, observer: &mut Option<Observer>, is_end: bool) -> Result<bool> {
        let Self { intake, steps, outbox, .. } = self;
        let waiting = intake.waiting();
        let Some(piece) = lines::first_piece(waiting, is_end) else { return Ok(false) };
        let sound = steps.sound_start(options, lines::whole_lines(waiting).unwrap_or(piece.bytes));
        let length = if !sound.is_empty() && !steps.adapts(options, sound) {
            outbox.fill(sound)?;
            sound.len()
        } else {
            if sound.is_empty() {
                if steps.source.is_none() && !steps.decoder.habit.has_looked_ahead && !is_utf8(piece) {
                    let Some(head) = lookahead(waiting, is_end) else { return Ok(false) };
                    headroom(DETECTOR + WORK_PER_BYTE * head.len())?;
                    steps.decoder.habit.look_ahead(&mut steps.judge, head)?;
                }
                headroom(DETECTOR + WORK_PER_BYTE * piece.bytes.len())?;
                steps.mend(options, piece, intake.converted_from().is_none())?;
            } else {
                headroom(WORK_PER_BYTE * sound.len())?;
                steps.draft.begin();
                steps.draft.keep(sound);
            }
            steps.adapt(options, piece.is_cut);
            steps.draft.journal.check_memory()?;
            outbox.errors.try_reserve(steps.draft.journal.faults.len())?;
            outbox.fill(steps.draft.text())?;
            steps.draft.read()
        };

        let mut faults = std::mem::take(&mut steps.draft.journal.faults);
        faults.sort_by_key(|(_, origins)| origins.start);
        outbox.errors.extend(faults.into_iter().map(|(kind, origins)| {
            let (start, end) = (intake.offset(origins.start), intake.offset(origins.end));
            (steps.draft.length_before(origins.start), Error::at(kind, start, end - start))
        }));
        if let Some(observer) = observer {
            let mut counted = 0;
            steps.draft.journal.drain(|kind, origin, before, after| {
                self.line += lines::count(waiting, std::mem::replace(&mut counted, origin), origin);
                observer(&Change { kind, line: self.line, offset: intake.offset(origin), before, after });
            });
            self.line += lines::count(waiting, counted, length);
        }
        intake.advance(length);
        Ok(true)
    }
}

fn is_utf8(piece: Piece) -> bool {
    simdutf8::basic::from_utf8(piece.bytes).is_ok()
}

fn lookahead(waiting: &[u8], is_end: bool) -> Option<&[u8]> {
    waiting.get(..LOOKAHEAD).or(is_end.then_some(waiting))
}
