//! Does one job for each input, in a tree several at once, and delivers the results in order.

use super::input::{self, Input};
use super::output::{Output, Taken};
use super::progress::{self, Unit};
use super::report::{Reported, is_closed_pipe, note, write_failure};
use super::summary::{Fate, Summary};
use super::tree::{Entry, Inputs, is_standard_input};
use anyhow::{Context, Result};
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
    /// For standard error, each after the input's name.
    pub notes: Vec<String>,
    /// What the summary counts the input under, such as its encoding.
    pub group: Option<&'static str>,
}

trait Work: Fn(Input, &mut Job) -> Result<Fate> + Sync {}

impl<F: Fn(Input, &mut Job) -> Result<Fate> + Sync> Work for F {}

/// A job that is done.
struct Done {
    path: PathBuf,
    notes: Vec<String>,
    group: Option<&'static str>,
    /// `None` if it was no input after all.
    fate: Result<Option<Fate>>,
}

pub struct Batch<'a> {
    inputs: &'a Inputs,
    /// Those that the summary always names.
    fates: &'a [Fate],
    is_in_place: bool,
    backup: Option<&'a OsStr>,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a Inputs, fates: &'a [Fate]) -> Self {
        Self { inputs, fates, is_in_place: false, backup: None }
    }

    /// For work that changes its inputs, and so must meet each once and no backup.
    pub(super) fn in_place(self, backup: Option<&'a OsStr>) -> Self {
        Self { is_in_place: true, backup, ..self }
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
            progress::start(Unit::Bytes, || paths.iter().map(|path| input::size(path)).sum());
        }
        self.entries().try_for_each(|entry| {
            output.begin_part();
            let done = perform(entry, &taken, output, &work);
            deliver(done, output.flush(), summary)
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
                    let done = perform(entry, taken, &mut held, work);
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
                deliver(done, written, summary)?;
                progress::advance(Unit::Files, 1);
                waiting.extend(started.next());
            }
            Ok(())
        })
    }
}

fn perform(mut entry: Entry, taken: &Taken, output: &mut dyn Write, work: &impl Work) -> Done {
    let mut job = Job { output, notes: Vec::new(), group: None };
    let fate = match entry.error.take() {
        Some(error) => Err(error.into()),
        None => Input::open(&entry, taken).and_then(|input| input.map(|input| work(input, &mut job)).transpose()),
    };
    Done { path: entry.path, notes: job.notes, group: job.group, fate }
}

/// Tells of a job and counts it. Only a failure of the output is an error.
fn deliver(done: Done, written: io::Result<()>, summary: &mut Summary) -> Result<()> {
    let name = || input::name(&done.path);
    done.notes.iter().for_each(|text| note(format_args!("{}: {text}", name())));
    match done.fate {
        Ok(None) => {}
        Ok(Some(fate)) => summary.add(done.group, fate),
        Err(error) if write_failure(&error).is_some() => return Err(error),
        Err(error) => {
            note(error.context(name()));
            summary.add(done.group, Fate::Failed);
        }
    }
    Ok(written?)
}
