//! Replaces a file by its result, if that differs and is safe.

use super::run::{Filter, Run, Task, doubt};
use crate::reading::{Input, Verdict, convert_all, is_standard_input};
use crate::replacing::{Busy, Comparison, Update, is_backup};
use crate::reporting::{Fate, Record, write_diff};
use crate::safety::Declarations;
use crate::walking::Job;
use anyhow::{Context, Result, ensure};
use charwire::{Detector, Encoding, Kind};
use std::fs;
use std::io::Write;

/// Both sides of a diff are held in memory.
const LONGEST_DIFF: u64 = 64 << 20;

impl<F: Filter> Run<'_, F> {
    pub(super) fn in_place(&self, input: Input, job: &mut Job) -> Result<Fate> {
        let name = input.name();
        let fate =
            self.update(input, job).or_else(|error| Ok(job.record.leave_alone(error.downcast::<Busy>()?.to_string())));
        let Record { group, confidence, .. } = job.record;
        let confidence = confidence.filter(|_| group != Some(Kind::Mixed.name()));
        let percent = confidence.map(|confidence| format!(" at {}", Verdict::percent(confidence))).unwrap_or_default();
        let was = format!("{}{percent}", group.unwrap_or("unknown"));
        let words = match fate {
            Ok(Fate::Changed) => "changed",
            Ok(Fate::ToChange) => "would change",
            Ok(Fate::LeftAlone) if self.flags.dry_run => "would be left alone",
            Err(_) if self.flags.dry_run => "would fail",
            _ => return fate,
        };
        match self.flags {
            flags if flags.json => {}
            flags if flags.dry_run && !flags.diff => writeln!(job.output, "{name}: {words} ({was})")?,
            _ => job.record.notes.push(format!("{words} ({was})")),
        }
        fate
    }

    fn update(&self, mut input: Input, job: &mut Job) -> Result<Fate> {
        let (flags, guard, record) = (self.flags, &self.guard, &mut job.record);
        let metadata = input.metadata.clone().filter(|it| it.is_file() && !is_standard_input(input.path));
        let metadata = metadata.context("only a regular file can be changed in place")?;
        if is_backup(input.path) && (input.is_found || !flags.force) {
            record.group = Some("backup");
            return Ok(Fate::Backup);
        }
        let Some((found, mut detector)) = self.examine(&mut input)? else {
            // Not even a byte order mark makes it any better.
            self.describe(None, record);
            return Ok(Fate::Unchanged);
        };
        self.describe(Some(found), record);
        if self.skips(&input, Some(found))? {
            return Ok(Fate::Skipped);
        }
        if let Some(reason) = self.objection(&input, found, &mut detector)? {
            return Ok(record.leave_alone(reason));
        }
        let mut verdict = Some(found).filter(|_| guard.from.is_none());
        if !self.differs(&mut input, verdict, record)? {
            return Ok(Fate::Unchanged);
        }
        let old = Verdict { encoding: guard.from.or(found.encoding), ..found };
        let encoding = old.encoding.unwrap_or(Encoding::UTF_8);
        if let Some(reason) = guard.dependence(&mut input, self.ascii_of(found))? {
            return Ok(record.leave_alone(reason));
        }

        let mut update = Update::begin(input.path, metadata.clone(), flags.backup.as_deref(), flags.dry_run)?;
        ensure!(!flags.diff || metadata.len() <= LONGEST_DIFF, "--diff takes up to {} MiB", LONGEST_DIFF >> 20);
        let mut new = Vec::new();
        let output: &mut dyn Write = if flags.diff { &mut new } else { &mut update };
        let is_recoded = self.is_recoded(old);
        let rewrites = flags.rewrite_declaration || is_recoded && !flags.keep_declaration;
        let mut result = Declarations::new(output, guard.target, rewrites).with_mentions(is_recoded);
        let repairs =
            self.filter.apply(Task { input: &mut input, verdict: &mut verdict, output: &mut result, record })?;
        result.finish()?;
        self.describe(verdict.or(Some(found)), record);
        if let Some(mixed) = verdict.filter(|&verdict| guard.is_in_doubt(verdict)) {
            let (least, advice) = (
                Verdict::percent(mixed.confidence.unwrap_or(0.)),
                "see --dry-run --diff, --language and --min-confidence",
            );
            return Ok(record.leave_alone(format!("its least sure part is read at {least} ({advice})")));
        }
        if let Some(reason) = guard.fault_of(&input, &result, old).or(guard.against_repairs(&input, repairs)?) {
            return Ok(record.leave_alone(reason));
        }
        record.notes.extend(self.moved_columns(&input, old, result.length));
        if flags.diff {
            // Bytes that are not UTF-8 can be shown one by one, but UTF-16 would be all such bytes.
            let readable = |bytes: Vec<u8>, encoding| match convert_all(b"a", encoding, Encoding::UTF_8) == b"a" {
                true => bytes,
                false => convert_all(&bytes, encoding, Encoding::UTF_8),
            };
            let (old, new) = (readable(fs::read(input.path)?, encoding), readable(new, guard.target));
            write_diff(job.output, &input.name(), &old, &new)?;
        }
        // Windows will not replace an open file.
        drop(input);
        update.commit()?;
        Ok(if flags.dry_run { Fate::ToChange } else { Fate::Changed })
    }

    /// Why a file is not to be overwritten by its reading, whatever that is.
    pub(super) fn objection(&self, input: &Input, found: Verdict, detector: &mut Detector) -> Result<Option<String>> {
        match self.guard.misreading(found) {
            None if found.kind != Kind::Mixed && self.guard.is_in_doubt(found) => {
                Ok(Some(format!("it may be {}", doubt(input, detector)?)))
            }
            reason => Ok(reason),
        }
    }

    /// The encoding in which to look for ASCII in the file. UTF-16 may have either byte order.
    pub(super) fn ascii_of(&self, found: Verdict) -> Encoding {
        found
            .encoding
            .filter(|_| found.kind == Kind::Unicode)
            .or(self.guard.from)
            .or(found.encoding)
            .unwrap_or(Encoding::UTF_8)
    }

    /// Runs the filter up to the first byte that it changes. A new declaration alone is no change, unless it was asked for.
    pub(super) fn differs(&self, input: &mut Input, mut verdict: Option<Verdict>, record: &mut Record) -> Result<bool> {
        let (mut comparison, mut trial) = (Comparison::with(input.path)?, Record::default());
        let is_same = input.preview(|input| {
            let mut output =
                Declarations::new(&mut comparison, self.guard.target, self.flags.rewrite_declaration).for_stream(false);
            let task = Task { input, verdict: &mut verdict, output: &mut output, record: &mut trial };
            Ok(self.filter.apply(task).is_ok() && output.finish().is_ok())
        })?;
        let is_same = is_same == Some(true) && comparison.is_at_end()?;
        if is_same {
            record.notes.append(&mut trial.notes);
        }
        Ok(!is_same)
    }
}
