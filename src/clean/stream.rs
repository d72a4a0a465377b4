//! One stream on its way: from the intake, piece by piece through the mender and the adapter, to the outbox.

use super::adapter::Adapter;
use super::change::{Change, ChangeKind, Observer};
use super::draft::Draft;
use super::intake::Intake;
use super::lines;
use super::mender::{Mender, Start};
use super::options::CleanOptions;
use super::outbox::Outbox;
use crate::{Encoding, Error, OnError, Result};

pub struct Stream {
    intake: Intake,
    mender: Mender,
    adapter: Adapter,
    draft: Draft,
    pub outbox: Outbox,
    /// Whether it is settled if the whole stream needs converting.
    is_sniffed: bool,
    pub is_finished: bool,
    /// The line that the waiting input starts in. Counted only for an observer.
    line: u64,
}

impl Stream {
    pub fn new(options: &CleanOptions) -> Self {
        Self {
            intake: Intake::default(),
            mender: Mender::new(options),
            adapter: Adapter::new(options),
            draft: Draft::default(),
            outbox: Outbox::new(options.target),
            is_sniffed: false,
            is_finished: false,
            line: 1,
        }
    }

    /// Keeps the memory.
    pub fn reset(&mut self, options: &CleanOptions) {
        self.intake.reset();
        self.mender.reset(options);
        self.adapter.reset(options);
        self.draft.reset();
        self.outbox.reset(options.target);
        (self.is_sniffed, self.is_finished, self.line) = (false, false, 1);
    }

    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.draft.journal.count(kind) + if kind == ChangeKind::NoSubstitute { self.outbox.replaced() } else { 0 }
    }

    pub fn source(&self) -> Option<Encoding> {
        self.intake.converted_from().or(self.mender.last_source())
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
        match self.mender.sniff(options, self.intake.waiting(), is_end)? {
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
        let Self { intake, mender, adapter, draft, outbox, .. } = self;
        let waiting = intake.waiting();
        let Some(piece) = lines::first_piece(waiting, is_end)? else { return Ok(None) };
        let sound = mender.sound_start(options, lines::whole_lines(waiting).unwrap_or(piece.bytes));
        if sound.is_empty() {
            if !mender.look_ahead(piece, waiting, is_end)? {
                return Ok(None);
            }
            draft.begin(waiting);
            mender.mend(options, piece, draft)?;
        } else if adapter.must_see(options, sound) {
            draft.begin(waiting);
            draft.keep(sound);
        } else {
            return outbox.fill(sound).map(|()| Some(sound.len()));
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
            outbox.add_error(draft.length_before(origins.start), Error::at(*kind, start, end - start))?;
        }
        draft.journal.faults.clear();
        if let Some(observer) = observer {
            let mut counted = 0;
            draft.journal.drain(|kind, origin, before, after| {
                *line += lines::count(intake.waiting(), std::mem::replace(&mut counted, origin), origin);
                observer(&Change { kind, line: *line, offset: intake.offset(origin), before, after });
            });
            *line += lines::count(intake.waiting(), counted, length);
        }
        Ok(())
    }
}
