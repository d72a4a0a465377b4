//! One stream on its way: from the intake, piece by piece through the decoder, the mender and the adapter, to the outbox.

use super::adapter::Adapter;
use super::change::{Change, ChangeKind, Observer};
use super::decode::bulk::{self, Bulk};
use super::decode::{Decoder, Start};
use super::draft::Draft;
use super::intake::Intake;
use super::lines;
use super::mender::Mender;
use super::options::CleanOptions;
use super::outbox::Outbox;
use super::words::foreign_runs;
use crate::{Encoding, Error, OnError, Result};

pub struct Stream {
    intake: Intake,
    pub decoder: Decoder,
    bulk: Bulk,
    mender: Mender,
    adapter: Adapter,
    draft: Draft,
    pub outbox: Outbox,
    /// Whether it is settled if the whole stream needs converting.
    is_sniffed: bool,
    pub is_finished: bool,
    /// The line that the waiting input starts in. Counted only for an observer.
    line: u64,
    /// How much is screened at once. It grows while none of that is wasted, and never changes the result.
    reach: usize,
}

impl Stream {
    pub fn new(options: &CleanOptions) -> Self {
        Self {
            intake: Intake::default(),
            decoder: Decoder::default(),
            bulk: Bulk::default(),
            mender: Mender::default(),
            adapter: Adapter::new(options),
            draft: Draft::default(),
            outbox: Outbox::new(options.target),
            is_sniffed: false,
            is_finished: false,
            line: 1,
            reach: usize::MAX,
        }
    }

    /// Keeps the memory.
    pub fn reset(&mut self, options: &CleanOptions) {
        self.intake.reset();
        self.decoder.reset();
        self.mender.reset();
        self.adapter.reset(options);
        self.draft.reset();
        self.outbox.reset(options.target);
        (self.is_sniffed, self.is_finished, self.line) = (false, false, 1);
    }

    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.draft.journal.count(kind) + if kind == ChangeKind::NoSubstitute { self.outbox.replaced() } else { 0 }
    }

    pub fn source(&self) -> Option<Encoding> {
        self.intake.converted_from().or(self.decoder.last_source())
    }

    /// Fills the empty outbox, taking from `src` as needed; false if that is not enough.
    pub fn refill(
        &mut self,
        options: &CleanOptions,
        observer: &mut Option<Observer>,
        src: &mut &[u8],
        is_last: bool,
    ) -> Result<bool> {
        self.draft.journal.is_watched = observer.is_some();
        self.draft.journal.check_memory()?;
        // A piece that was begun has changed the stream's state, and cannot be tried again.
        self.try_refill(options, observer, src, is_last).inspect_err(|_| self.draft.journal.is_starved = true)
    }

    fn try_refill(
        &mut self,
        options: &CleanOptions,
        observer: &mut Option<Observer>,
        src: &mut &[u8],
        is_last: bool,
    ) -> Result<bool> {
        loop {
            let is_end = is_last && src.is_empty();
            self.is_finished |= is_end;
            self.is_sniffed = self.is_sniffed || self.sniff(options, is_end)?;
            if is_end {
                self.intake.finish()?;
            }
            if self.is_sniffed
                && let Some(length) = self.clean_next(options, is_end)?
            {
                self.report(observer, length)?;
                self.decoder.pass(&self.intake.waiting()[..length])?;
                self.intake.advance(length);
                return Ok(true);
            }
            if src.is_empty() {
                return Ok(false);
            }
            *src = &src[self.intake.take(src)?..];
        }
    }

    /// Has the intake convert a stream that cannot be cut into lines as it is; false until there is enough to tell.
    fn sniff(&mut self, options: &CleanOptions, is_end: bool) -> Result<bool> {
        match self.decoder.sniff(options, self.intake.waiting(), is_end)? {
            Start::Unsettled => return Ok(false),
            Start::Lines => {}
            Start::Whole(source) => {
                let needs_offsets = self.draft.journal.is_watched || options.on_error == OnError::Stop;
                self.intake.convert_from(source, needs_offsets)?;
                self.draft.journal.record(ChangeKind::Decoded, 0, b"", "");
            }
        }
        Ok(true)
    }

    /// Cleans the next piece, or several sound ones, and tells how much input that was; `None` if more must come first.
    fn clean_next(&mut self, options: &CleanOptions, is_end: bool) -> Result<Option<usize>> {
        let Self { intake, decoder, bulk, mender, adapter, draft, outbox, reach, .. } = self;
        let waiting = intake.waiting();
        let Some(piece) = lines::first_piece(waiting, is_end) else { return Ok(None) };
        let pieces = lines::whole_lines(&waiting[..waiting.len().min(*reach)]).unwrap_or(piece.bytes);
        let mut sound = mender.sound_start(options, pieces, decoder.plain_start(options, pieces), false);
        let mut length = sound.len();
        let routine = decoder.routine(options).filter(|_| sound.is_empty());
        if let Some(routine) = routine {
            let (bytes, text) = bulk.read(routine, pieces)?;
            sound = mender.sound_start(options, text.as_bytes(), text, routine.guess.is_some());
            length = if sound.len() == text.len() { bytes.len() } else { bulk::length_of(sound, bytes) };
        }
        *reach = 4 * length;
        let is_traced = adapter.must_see(options, sound) || routine.is_some() && draft.journal.is_watched;
        if !sound.is_empty() && !is_traced {
            draft.journal.add(ChangeKind::Decoded, routine.map_or(0, |_| foreign_runs(sound)));
            outbox.fill(sound)?;
            return Ok(Some(length));
        }
        match routine {
            _ if sound.is_empty() => {
                let next_line = match lines::first_piece(&waiting[piece.bytes.len()..], is_end) {
                    _ if !mender.controls.needs_next_line(options, piece.bytes) => &[],
                    None if !is_end => return Ok(None),
                    next => next.map_or(&[][..], |next| next.bytes),
                };
                if !decoder.read(options, piece, (waiting, is_end), draft)? {
                    return Ok(None);
                }
                let decoded = draft.text().len();
                mender.mend(options, draft, decoder.passed(), next_line);
                if draft.text().len() < decoded {
                    decoder.read_uncovered(options, draft)?;
                }
            }
            Some(routine) => Decoder::read_routine(options, routine.encoding, &waiting[..length], draft),
            None => {
                draft.begin(waiting);
                draft.keep(sound);
            }
        }
        adapter.adapt(options, draft, waiting, piece.is_cut);
        draft.journal.check_memory()?;
        outbox.fill(draft.text())?;
        Ok(Some(draft.read()))
    }

    /// Passes on the errors and the changes in the first `length` bytes that wait.
    fn report(&mut self, observer: &mut Option<Observer>, length: usize) -> Result<()> {
        let Self { intake, draft, outbox, line, .. } = self;
        draft.journal.check_memory()?;
        draft.journal.faults.sort_unstable_by_key(|(_, origins)| (origins.start, origins.end));
        for (kind, origins) in &draft.journal.faults {
            let (start, end) = (intake.offset(origins.start), intake.offset(origins.end));
            // In UTF-7, two faults can blame one byte.
            outbox.add_error(draft.length_before(origins.start), Error::at(*kind, start, (end - start).max(1)))?;
        }
        draft.journal.faults.clear();
        if let Some(observer) = observer {
            let mut counted = 0;
            draft.journal.drain(|kind, accident, origin, before, after| {
                *line += lines::count(intake.waiting(), std::mem::replace(&mut counted, origin), origin);
                observer(&Change { kind, line: *line, offset: intake.offset(origin), before, after, accident });
            });
            *line += lines::count(intake.waiting(), counted, length);
        }
        Ok(())
    }
}
