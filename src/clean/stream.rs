//! One stream on its way: input waits until the decoder has chosen its writers, and is then read, transformed and written.

use super::change::{Cause, Change, ChangeKind, Observer};
use super::decode::{Decoder, Guess, Sight, Writer, guess};
use super::draft::Draft;
use super::input::{InputBuffer, LOOKAHEAD};
use super::lines::{self, LONGEST, Piece};
use super::options::CleanOptions;
use super::output::OutputBuffer;
use super::read::{PieceReader, Shifted, start, utf16};
use super::screen;
use super::transform::{Transformer, first_mark};
use crate::{Encoding, Error, ErrorKind, OnError, Result};

/// How much input is decided on at once. The rest of the lookahead holds the lines that start in it.
pub const WINDOW: usize = LOOKAHEAD - LONGEST;

/// What comes after the input of a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    More,
    /// More, but nothing may wait for it.
    Later,
    Nothing,
}

pub struct Stream {
    input: InputBuffer,
    pub decoder: Decoder,
    transformer: Transformer,
    pub draft: Draft,
    pub output: OutputBuffer,
    shifted: Shifted,
    state: State,
    pub is_finished: bool,
}

#[derive(Default)]
struct State {
    /// Whether it is settled if the whole stream needs converting, and whether it is text.
    is_sniffed: bool,
    is_admitted: bool,
    /// What the detector said of the input that now waits.
    guess: Option<Guess>,
    /// Whether the last piece was UTF-16.
    is_wide: bool,
    /// How many lines came before the waiting input. Counted only for an observer.
    lines: u64,
    /// How much less than the most is screened at once. It shrinks while none of that is wasted, and never changes the result.
    restraint: usize,
    /// What ended the stream.
    failure: Option<ErrorKind>,
}

impl Stream {
    pub fn new(options: &CleanOptions) -> Self {
        let (input, draft, shifted, state) = Default::default();
        let (transformer, output) = (Transformer::new(options), OutputBuffer::new(options.target));
        let decoder = Decoder::new(options.source.map_or(Writer::SOUND, Writer::of));
        Self { input, decoder, transformer, draft, output, shifted, state, is_finished: false }
    }

    /// Keeps the memory.
    pub fn reset(&mut self, options: &CleanOptions) {
        self.decoder.reset(options.source.map_or(Writer::SOUND, Writer::of));
        self.draft.journal.reset();
        self.output.reset(options.target);
        self.restart(options, None);
    }

    /// Starts on another input. With the `index` of a value, the decoder has seen that already, and it is text.
    pub fn restart(&mut self, options: &CleanOptions, index: Option<usize>) {
        self.input.reset();
        self.transformer.reset(options);
        self.draft.reset();
        let (is_sniffed, lines) = (index.is_some(), index.unwrap_or(0) as u64);
        self.state = State { is_sniffed, is_admitted: is_sniffed, lines, ..State::default() };
        (self.shifted, self.is_finished) = Default::default();
    }

    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.draft.journal.count(kind) + if kind == ChangeKind::NoSubstitute { self.output.replaced() } else { 0 }
    }

    /// The encoding of a stream that is converted as a whole.
    pub fn converted_from(&self) -> Option<Encoding> {
        self.input.converted_from()
    }

    /// Fills the empty output buffer, taking from `src` as needed; false if that is not enough.
    pub fn refill(
        &mut self,
        options: &CleanOptions,
        observer: &mut Option<Observer>,
        src: &mut &[u8],
        rest: Rest,
    ) -> Result<bool> {
        self.draft.journal.is_watched = observer.is_some();
        self.state.failure.map_or(Ok(()), |kind| Err(Error::from(kind)))?;
        // A piece that was begun has changed the stream's state, and cannot be tried again.
        self.try_refill(options, observer, src, rest).inspect_err(|error| self.state.failure = Some(error.kind()))
    }

    fn try_refill(
        &mut self,
        options: &CleanOptions,
        observer: &mut Option<Observer>,
        src: &mut &[u8],
        after: Rest,
    ) -> Result<bool> {
        loop {
            let rest = if src.is_empty() { after } else { Rest::More };
            self.is_finished |= rest == Rest::Nothing;
            if !self.input.waiting().is_empty() || rest == Rest::Nothing {
                self.state.is_sniffed = self.state.is_sniffed || self.sniff(options, rest)?;
                if rest == Rest::Nothing {
                    self.input.finish()?;
                }
                if self.state.is_sniffed
                    && let Some((length, is_steady)) = self.clean_next(options, rest)?
                {
                    self.report(observer, length)?;
                    self.decoder.pass(&self.input.waiting()[..length], is_steady);
                    self.input.advance(length);
                    self.state.guess = None;
                    return Ok(true);
                }
            }
            if src.is_empty() {
                return Ok(false);
            }
            *src = &src[self.input.take(src)?..];
        }
    }

    /// Converts a stream that cannot be cut into lines as it is; false until there is enough to tell.
    fn sniff(&mut self, options: &CleanOptions, rest: Rest) -> Result<bool> {
        let waiting = self.input.waiting();
        let (whole, confidence) = match (options.source, lines::first_piece(waiting, rest != Rest::More)) {
            _ if waiting.is_empty() => return Ok(false),
            (Some(source), _) => (Some(source).filter(|source| !source.is_ascii_compatible()), 1.),
            // A line end alone may be half of one in UTF-16.
            (None, Some(piece)) if waiting.len() >= 2 || rest != Rest::More => {
                let first = piece.bytes.len();
                let is_ordinary =
                    start::is_ordinary(piece.bytes) && waiting.get(1).is_none_or(|&second| second >= b'\t');
                if is_ordinary && options.hints.declared.is_none_or(Encoding::is_ascii_compatible) {
                    return Ok(true);
                }
                let Some(guess) = self.admit(options, rest)? else { return Ok(false) };
                let ahead = &self.input.waiting()[..self.input.waiting().len().min(LOOKAHEAD)];
                (start::whole_encoding(guess, &ahead[..first], ahead, &options.hints), guess.confidence)
            }
            (None, _) => return Ok(false),
        };
        if let Some(source) = whole {
            self.input.convert_from(source, self.draft.journal.is_watched || options.on_error == OnError::Stop)?;
            self.decoder.reset(Writer::of(Encoding::UTF_8));
            self.decoder.history.note(source, confidence);
            self.draft.set_source(source, confidence);
            self.draft.journal.record(ChangeKind::Decoded, 0, b"", "");
        }
        Ok(true)
    }

    /// Asks the detector about the start of the stream, and refuses binary data. `None` until enough has come.
    fn admit(&mut self, options: &CleanOptions, rest: Rest) -> Result<Option<Guess>> {
        let Some((ahead, is_whole)) = lookahead(self.input.waiting(), rest) else { return Ok(None) };
        let guess = guess(self.input.with_head(ahead.len()).unwrap_or(ahead), is_whole, &options.hints)?;
        if start::is_binary(guess, ahead, &options.hints) {
            return Err(ErrorKind::NotText.into());
        }
        (self.state.is_admitted, self.state.guess) = (true, Some(guess));
        Ok(Some(guess))
    }

    /// Cleans the next piece, or several plain ones. Tells how much input that was, and whether the decoder passed it
    /// with no decision; `None` if more must come first.
    fn clean_next(&mut self, options: &CleanOptions, rest: Rest) -> Result<Option<(usize, bool)>> {
        let is_guess = self.decoder.history.literal == Writer::SOUND;
        let Some(piece) = first_piece(self.input.waiting(), options, rest) else { return Ok(None) };
        let (length, is_cut) = (piece.bytes.len(), piece.is_cut);
        let mut is_decided = self.decoder.covers(length);
        let is_apart = self.state.is_wide || self.shifted.is_open;
        let (written, is_plain) = if is_apart { (0, false) } else { self.write_plain(options, length, rest)? };
        if written > 0 {
            return Ok(Some((written, !is_decided)));
        }
        let piece = &self.input.waiting()[..length];
        let is_early = is_guess && !self.state.is_admitted && self.input.with_head(0).is_some();
        if is_early
            && !start::is_ordinary(if is_cut { lines::without_cut_char(piece) } else { piece })
            && self.admit(options, rest)?.is_none()
        {
            return Ok(None);
        }
        let waiting = self.input.waiting();
        let piece = &waiting[..length];
        let is_plain = is_plain || self.shifted.is_open && piece.is_ascii() || self.decoder.is_literal(options, piece);
        if is_guess && !is_decided && (!is_plain || utf16::may_start_line(piece)) {
            if rest == Rest::More && !utf16::is_in_sight(waiting) {
                return Ok(None);
            }
            let wide = utf16::line(waiting, piece, self.state.is_wide, &options.hints)?;
            if let Some(wide) = wide {
                let is_cut = wide.is_cut || rest == Rest::Later && wide.bytes.len() == waiting.len();
                return Ok(self
                    .write_piece(options, wide.bytes.len(), is_cut, true, rest)?
                    .map(|length| (length, false)));
            }
            if std::mem::take(&mut self.state.is_wide) {
                return self.clean_next(options, rest);
            }
        }
        if !is_decided && !is_plain {
            is_decided = self.decide(options, length, rest)?;
            return if is_decided { self.clean_next(options, rest) } else { Ok(None) };
        }
        Ok(self.write_piece(options, length, is_cut, false, rest)?.map(|length| (length, !is_decided)))
    }

    /// Has the decoder decide on a window that holds at least the `first` bytes; false until it has come.
    fn decide(&mut self, options: &CleanOptions, first: usize, rest: Rest) -> Result<bool> {
        let Some((ahead, is_whole)) = lookahead(self.input.waiting(), rest) else { return Ok(false) };
        let mut end = ahead.len();
        if !is_whole {
            let near = WINDOW.min(end).saturating_sub(LONGEST);
            let line_end = memchr::memrchr(b'\n', &ahead[near..WINDOW.min(end)]).filter(|_| end > WINDOW);
            end = line_end.map_or_else(|| lines::without_cut_char(&ahead[..WINDOW.min(end)]).len(), |at| near + at + 1);
        }
        if self.decoder.history.literal == Writer::SOUND {
            end = utf16::length_before(ahead, end, &options.hints)?;
        }
        let guess = self.state.guess.filter(|guess| guess.encoding.is_none_or(|one| !one.moves_ascii_letters()));
        self.decoder
            .decide(options, Sight { head: self.input.head(), window: &ahead[..end.max(first)], is_whole, guess })?;
        Ok(true)
    }

    /// Writes the next pieces at the converter's speed, if they need nothing but decoding. Tells how much input they were,
    /// and whether the decoder has no doubt about the `first` bytes.
    fn write_plain(&mut self, options: &CleanOptions, first: usize, rest: Rest) -> Result<(usize, bool)> {
        let Self { input, decoder, transformer, draft, output, state, .. } = self;
        let waiting = input.waiting();
        let near = &waiting[..waiting.len().min(LONGEST + 1 - state.restraint)];
        let pieces = lines::whole_lines(near, rest == Rest::Nothing && near.len() == waiting.len());
        let pieces = pieces.filter(|pieces| pieces.len() >= first).unwrap_or(&waiting[..first]);
        let (mut bytes, mut text) = decoder.plain_start(options, pieces, first)?;
        let is_plain = !bytes.is_empty();
        if let Some(mark) = first_mark(options, text) {
            text = &text[..lines::line_start(text.as_bytes(), mark)];
            bytes = &bytes[..lines::source_length(text, bytes)];
        }
        state.restraint = LONGEST.saturating_sub(4 * bytes.len());
        let (length, is_decoded) = (bytes.len(), bytes != text.as_bytes());
        if length == 0 {
            return Ok((0, is_plain));
        }
        if transformer.adapter.must_see(options, text) || is_decoded && draft.journal.is_watched {
            let is_cut = first_piece(waiting, options, rest).is_some_and(|piece| piece.is_cut);
            draft.begin(waiting);
            self.read(options, length, is_cut);
            self.adapt(options, is_cut)?;
        } else {
            let count = if is_decoded { screen::starts(text.as_bytes()).count() } else { 0 };
            output.fill(text)?;
            if let Some((_, writer, confidence)) = decoder.runs(length).next().filter(|_| is_decoded) {
                draft.journal.add_decoded(count, writer.source.encoding, confidence);
            }
        }
        Ok((length, true))
    }

    /// Takes the next `length` bytes through all the steps, and tells how many of them were read.
    fn write_piece(
        &mut self,
        options: &CleanOptions,
        length: usize,
        is_cut: bool,
        is_wide: bool,
        rest: Rest,
    ) -> Result<Option<usize>> {
        let Self { input, decoder, transformer, draft, shifted, .. } = self;
        let (piece, after) = input.waiting().split_at(length);
        let next_line = match lines::first_piece(after, rest != Rest::More) {
            _ if is_wide || !transformer.controls.needs_next_line(options, piece) => 0,
            None if rest == Rest::More => return Ok(None),
            next => next.map_or(0, |next| next.bytes.len()),
        };
        draft.begin(input.waiting());
        let (on_error, is_original) = (options.on_error, input.converted_from().is_none());
        let mut reader = PieceReader { piece: Piece { bytes: piece, is_cut }, draft, on_error, is_original };
        let apart = if is_wide {
            if piece == utf16::MISSED_END {
                reader.malformed(1, false);
            }
            reader.draft.set_source(Encoding::UTF_16LE, 1.);
            reader.read(Writer::of(Encoding::UTF_16LE).source, length);
            Some((Encoding::UTF_16LE, 1.))
        } else if decoder.history.literal == Writer::SOUND && piece.is_ascii() {
            shifted.read(&mut reader, &options.hints)?
        } else {
            shifted.is_open = false;
            None
        };
        match apart {
            Some((encoding, confidence)) => decoder.history.note(encoding, confidence),
            None => self.read(options, length, is_cut),
        }
        self.state.is_wide = is_wide;
        let (next_line, decoder) =
            (&self.input.waiting()[length..][..next_line], apart.is_none().then_some(&self.decoder));
        self.transformer.restore(options, &mut self.draft, decoder, next_line);
        self.adapt(options, is_cut)?;
        Ok(Some(self.draft.read()).filter(|&read| read > 0))
    }

    /// Reads the next `length` bytes into the draft, as the decoder has it.
    fn read(&mut self, options: &CleanOptions, length: usize, is_cut: bool) {
        let Self { input, decoder, draft, .. } = self;
        let (piece, is_original) =
            (Piece { bytes: &input.waiting()[..length], is_cut }, input.converted_from().is_none());
        let mut reader = PieceReader { piece, draft, on_error: options.on_error, is_original };
        for (range, writer, confidence) in decoder.runs(length) {
            reader.draft.set_source(writer.source.encoding, confidence);
            reader.read(writer.source, range.end);
        }
    }

    fn adapt(&mut self, options: &CleanOptions, is_cut: bool) -> Result<()> {
        self.transformer.adapter.adapt(options, &mut self.draft, self.input.waiting(), is_cut);
        self.draft.journal.check_memory()?;
        self.output.fill(self.draft.text())
    }

    /// Passes on the errors and the changes in the first `length` bytes that wait.
    fn report(&mut self, observer: &mut Option<Observer>, length: usize) -> Result<()> {
        let Self { input, draft, output, state: State { lines, .. }, .. } = self;
        draft.journal.check_memory()?;
        draft.journal.faults.sort_unstable_by_key(|(_, origins)| (origins.start, origins.end));
        for (kind, origins) in &draft.journal.faults {
            let (start, end) = (input.offset(origins.start), input.offset(origins.end));
            // In UTF-7, two faults can blame one byte.
            output.add_error(draft.length_before(origins.start), Error::at(*kind, start, (end - start).max(1)))?;
        }
        draft.journal.faults.clear();
        if let Some(observer) = observer {
            let mut counted = 0;
            draft.journal.drain(|kind, cause, origin, before, after| {
                *lines += lines::count(input.waiting(), std::mem::replace(&mut counted, origin), origin);
                let (accident, encoding) = (cause.and_then(Cause::accident), cause.map(|cause| cause.encoding));
                let (offset, confidence) = (input.offset(origin), cause.map_or(1., |cause| cause.confidence));
                observer(&Change { kind, line: *lines + 1, offset, before, after, accident, encoding, confidence });
            });
            *lines += lines::count(input.waiting(), counted, length);
        }
        Ok(())
    }
}

/// The next piece. A flush takes an unfinished line too, but for a cut character and a CR that may yet become CRLF.
fn first_piece<'a>(waiting: &'a [u8], options: &CleanOptions, rest: Rest) -> Option<Piece<'a>> {
    match lines::first_piece(waiting, rest == Rest::Nothing) {
        None if rest == Rest::Later => {
            let bytes = lines::without_cut_char(&waiting[..waiting.len().min(LONGEST)]);
            let bytes = bytes.strip_suffix(b"\r").filter(|_| options.line_ends.is_some()).unwrap_or(bytes);
            (!bytes.is_empty()).then_some(Piece { bytes, is_cut: !bytes.ends_with(b"\r") })
        }
        piece => piece,
    }
}

/// What is seen before a guess, and whether that is all the input; `None` until it has come.
fn lookahead(waiting: &[u8], rest: Rest) -> Option<(&[u8], bool)> {
    waiting
        .get(..LOOKAHEAD)
        .map(|ahead| (ahead, false))
        .or((rest != Rest::More).then_some((waiting, rest == Rest::Nothing)))
}
