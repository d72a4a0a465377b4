//! Writes a result to standard output or to the file of `-o`, and warns of what may be wrong with it.

use super::run::{Filter, Run, Task, doubt};
use crate::reading::{Input, SURE, Verdict, examine};
use crate::reporting::{Fate, Record};
use crate::safety::Declarations;
use crate::walking::Job;
use anyhow::{Result, bail};
use charwire::{Detector, Kind};

impl<F: Filter> Run<'_, F> {
    pub(super) fn to_output(&self, mut input: Input, job: &mut Job) -> Result<Fate> {
        let (guard, record) = (&self.guard, &mut job.record);
        let is_examined = input.is_found || input.is_replaced || guard.from.is_none();
        let (mut verdict, mut detector) = if is_examined { self.examine(&mut input)? } else { None }.unzip();
        self.describe(verdict, record);
        if self.skips(&input, verdict)? {
            return Ok(Fate::Skipped);
        }
        let found = verdict;
        verdict.take_if(|_| guard.from.is_some());
        // An input that is also the output is guarded as it is in place.
        let is_guarded = input.is_replaced && self.differs(&mut input, verdict, &mut Record::default())?;
        if let Some((found, detector)) = found.zip(detector.as_mut()).filter(|_| is_guarded) {
            refuse(self.objection(&input, found, detector)?)?;
            refuse(guard.dependence(&mut input, self.ascii_of(found))?)?;
        }
        let named = guard.from.map(Verdict::named);
        let mut output = Declarations::new(&mut *job.output, guard.target, self.flags.rewrite_declaration)
            .with_mentions(verdict.or(named).is_none_or(|old| self.is_recoded(old)))
            .for_stream(input.tell_of_pauses()?);
        let applied = self.filter.apply(Task { input: &mut input, verdict: &mut verdict, output: &mut output, record });
        output.finish()?;
        self.describe(verdict, record);
        if let Some(verdict) = verdict {
            record.notes.extend(self.warning(&input, verdict, detector)?);
        }
        let repairs = applied?;
        if let Some((confidence, line)) = repairs.least_sure.filter(|&(confidence, _)| confidence < SURE) {
            let percent = Verdict::percent(confidence);
            record
                .notes
                .push(format!("a doubtful guess: line {line} was repaired as mojibake at {percent} (see --no-repair)"));
        }
        let Some(old) = verdict.or(named) else { return Ok(Fate::Written) };
        if is_guarded {
            refuse(guard.fault_of(&input, &output, old).or(guard.against_repairs(&input, repairs)?))?;
        }
        if let Some(found) = if self.is_recoded(old) { output.falsehood(old) } else { output.false_declaration() } {
            let advice = if found.can_be_rewritten { " (see --rewrite-declaration)" } else { "" };
            record.notes.push(format!("{found}, but the output is {}{advice}", guard.target));
        }
        record.notes.extend(self.moved_columns(&input, old, output.length));
        Ok(Fate::Written)
    }

    fn warning(&self, input: &Input, verdict: Verdict, mut detector: Option<Detector>) -> Result<Option<String>> {
        if let (Some(remedy), Some(encoding)) = (self.guard.garbles(verdict), verdict.encoding) {
            return Ok(Some(format!("mixes encodings, and was read as {encoding}; {remedy}")));
        }
        if !verdict.is_under(SURE) {
            return Ok(None);
        }
        // Of a pipe, only the start is left.
        if detector.is_none() && input.length_read() == input.head().len() as u64 {
            detector = Some(examine(input.head(), &self.hints, self.source.limit())?);
        }
        let agrees = |detector: &mut Detector| verdict.kind != Kind::Mixed && detector.encoding() == verdict.encoding;
        let words = match detector.take_if(agrees) {
            Some(mut detector) => doubt(input, &mut detector)?,
            None => format!("{verdict} (see --from and --language)"),
        };
        Ok(Some(format!("a doubtful guess: {words}")))
    }
}

fn refuse(reason: Option<String>) -> Result<()> {
    reason.map_or(Ok(()), |reason| bail!(reason))
}
