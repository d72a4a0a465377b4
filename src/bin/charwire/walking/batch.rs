//! Does one job for each input, in a tree several at once, and delivers the results in order.

use super::tree::Inputs;
use crate::reading::{Entry, Input, is_standard_input, name_of, size_of_input};
use crate::replacing::{Output, Taken};
use crate::reporting::progress::{self, Unit};
use crate::reporting::{Fate, Record, Reported, Summary, as_text, is_closed_pipe, json_text, write_failure};
use anyhow::{Context, Result, anyhow};
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use tempfile::SpooledTempFile;

/// How many jobs may be under way or waiting for their turn.
const WINDOW: usize = 64;
/// How much of a job's output waits in memory; more goes to a temporary file.
const HELD: usize = 256 << 10;

/// Where the work on one input puts its results.
pub struct Job<'a> {
    pub output: &'a mut dyn Write,
    pub record: Record,
}

trait Work: Fn(Input, &mut Job) -> Result<Fate> + Sync {}

impl<F: Fn(Input, &mut Job) -> Result<Fate> + Sync> Work for F {}

/// A job that is done.
struct Done {
    path: PathBuf,
    record: Record,
    /// `None` if it was no input after all.
    fate: Result<Option<Fate>>,
}

pub struct Batch<'a> {
    inputs: &'a Inputs,
    /// Those that the summary always names.
    fates: &'a [Fate],
    is_in_place: bool,
    has_manifest: bool,
    backup: Option<&'a OsStr>,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a Inputs, fates: &'a [Fate]) -> Self {
        Self { inputs, fates, is_in_place: false, has_manifest: false, backup: None }
    }

    /// For work that changes its inputs, and so must meet each once and no backup.
    pub fn in_place(self, backup: Option<&'a OsStr>) -> Self {
        Self { is_in_place: true, backup, ..self }
    }

    /// Has standard output tell of each input in JSON.
    pub fn with_manifest(self, has_manifest: bool) -> Self {
        Self { has_manifest, ..self }
    }

    /// Runs `work` on each input, and commits the output if all went well. A failed input is reported under its name
    /// and does not stop the rest.
    pub fn run(self, mut output: Output, work: impl Fn(Input, &mut Job) -> Result<Fate> + Sync) -> Result<()> {
        let mut summary = Summary::new(self.fates);
        let ran = if self.inputs.is_recursive() || self.is_in_place && self.inputs.paths().len() > 1 {
            self.at_once(&mut output, &mut summary, work)
        } else {
            self.in_turn(&mut output, &mut summary, work)
        };
        progress::hide();
        match ran {
            Err(error) if summary.has_failure() && is_closed_pipe(&error) => {}
            Err(error) => return Err(error),
            Ok(()) if self.inputs.is_recursive() || self.is_in_place => summary.print(),
            Ok(()) => {}
        }
        if summary.has_failure() {
            output.discard();
            return Err(Reported.into());
        }
        output.commit()
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.inputs.entries(self.is_in_place, self.backup)
    }

    fn in_turn(&self, output: &mut Output, summary: &mut Summary, work: impl Work) -> Result<()> {
        let (paths, taken) = (self.inputs.paths(), output.taken());
        if !(io::stdin().is_terminal() && paths.iter().any(|path| is_standard_input(path))) {
            progress::start(Unit::Bytes, || paths.iter().map(|path| size_of_input(path)).sum());
        }
        self.entries().try_for_each(|entry| {
            output.begin_part();
            let done = self.perform(entry, &taken, output, &work);
            self.deliver(done, output.flush(), summary)
        })
    }

    fn at_once(&self, output: &mut Output, summary: &mut Summary, work: impl Work) -> Result<()> {
        progress::start(Unit::Files, || Some(self.entries().count() as u64));
        let (taken, work) = (&*output.taken(), &work);
        let threads = rayon::ThreadPoolBuilder::new().build().context("cannot start threads")?;
        threads.in_place_scope_fifo(|scope| {
            let mut started = self.entries().map(|entry| {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn_fifo(move |_| {
                    let mut held = SpooledTempFile::new(HELD);
                    let done = self.perform(entry, taken, &mut held, work);
                    // Nobody listens once the output has failed.
                    let _ = sender.send((done, held));
                });
                receiver
            });
            let mut waiting: VecDeque<_> = started.by_ref().take(WINDOW).collect();
            while let Some(receiver) = waiting.pop_front() {
                let (done, mut held) = receiver.recv()?;
                output.begin_part();
                let written = held.rewind().and_then(|()| io::copy(&mut held, output)).and_then(|_| output.flush());
                self.deliver(done, written, summary)?;
                progress::advance(Unit::Files, 1);
                waiting.extend(started.next());
            }
            Ok(())
        })
    }

    fn perform(&self, mut entry: Entry, taken: &Taken, output: &mut dyn Write, work: &impl Work) -> Done {
        let mut job = Job { output, record: Record::default() };
        // Opening a named pipe would wait for a writer.
        let is_special = || entry.path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let fate = match entry.error.take() {
            Some(error) => Err(error.into()),
            None if self.is_in_place && is_special() => Err(anyhow!("only a regular file can be changed in place")),
            None => Input::open(&entry, taken).and_then(|input| input.map(|input| work(input, &mut job)).transpose()),
        };
        Done { path: entry.path, record: job.record, fate }
    }

    /// Tells of a job and counts it. Only a failure of the output is an error.
    fn deliver(
        &self,
        Done { path, mut record, fate }: Done,
        written: io::Result<()>,
        summary: &mut Summary,
    ) -> Result<()> {
        let fate = match fate.transpose() {
            None => return Ok(written?),
            Some(Err(error)) if write_failure(&error).is_some() => return Err(error),
            Some(fate) => record.tell(&name_of(&path), fate),
        };
        summary.add(record.group, fate);
        if self.has_manifest {
            let mut manifest = Output::stdout();
            writeln!(manifest, "{}", json_text(&record.json(&as_text(path.as_os_str()), fate)))?;
            manifest.commit()?;
        }
        Ok(written?)
    }
}
