//! What writing to an output and replacing in place have in common.

use super::flags::Destination;
use crate::reading::{Input, Rival, Source, Verdict, encode, examine_whole, rivals};
use crate::reporting::{Record, repeat};
use crate::safety::{Guard, Repairs, fixed_width};
use anyhow::Result;
use charwire::{Detector, Encoding, Hints, Kind};
use std::io::Write;

/// One input on its way through a filter.
pub struct Task<'a, 'path> {
    pub input: &'a mut Input<'path>,
    pub verdict: &'a mut Option<Verdict>,
    pub output: &'a mut dyn Write,
    pub record: &'a mut Record,
}

/// Turns one input into one output.
pub trait Filter: Sync {
    /// Whether it reads each part of a mixed input in its own encoding, where the parts are lines.
    const READS_MIXED: bool;

    fn target(&self) -> Encoding;

    /// Whether it was asked to start with a byte order mark.
    fn writes_bom(&self) -> bool {
        false
    }

    /// Unless the source is named, `verdict` is that of the whole input, or is to be found on the way.
    fn apply(&self, task: Task) -> Result<Repairs>;
}

pub struct Run<'a, F> {
    pub flags: &'a Destination,
    pub filter: &'a F,
    pub source: &'a Source,
    pub hints: Hints,
    pub guard: Guard,
}

impl<F: Filter> Run<'_, F> {
    /// `None` unless the input can be read twice.
    pub fn examine(&self, input: &mut Input) -> Result<Option<(Verdict, Detector)>> {
        let examined = examine_whole(input, &self.hints, &self.source.hints)?;
        Ok(examined.map(|(mut detector, is_declared_late)| {
            (Verdict { is_declared_late, ..Verdict::of(&mut detector, self.guard.target) }, detector)
        }))
    }

    pub fn describe(&self, verdict: Option<Verdict>, record: &mut Record) {
        let from = self.guard.from;
        record.group = match (verdict, from) {
            (Some(Verdict { kind: kind @ (Kind::Binary | Kind::Mixed), .. }), _) => Some(kind.name()),
            (_, Some(from)) => Some(from.name()),
            (Some(Verdict { kind, encoding, .. }), None) => Some(Verdict::group(kind, encoding)),
            (None, None) => Some(Kind::Empty.name()),
        };
        record.encoding = from.or(verdict.and_then(|verdict| verdict.encoding));
        record.confidence = verdict.and_then(|verdict| verdict.confidence).filter(|_| from.is_none());
    }

    /// Whether it is binary data in a tree. If it was named, so must its encoding be.
    pub fn skips(&self, input: &Input, verdict: Option<Verdict>) -> Result<bool> {
        let is_binary = verdict.is_some_and(|verdict| verdict.kind == Kind::Binary);
        if is_binary && !input.is_found {
            self.source.admit_binary()?;
        }
        Ok(is_binary && input.is_found)
    }

    /// Whether the result is in another encoding. ASCII is in most already.
    pub fn is_recoded(&self, old: Verdict) -> bool {
        let target = self.guard.target;
        match old.kind {
            Kind::Ascii | Kind::Empty => encode("a", target) != b"a",
            kind => kind == Kind::Mixed || old.encoding != Some(target),
        }
    }

    /// The warning for records of a fixed width, whose result has `length` bytes.
    pub fn moved_columns(&self, input: &Input, old: Verdict, length: u64) -> Option<String> {
        let width = fixed_width(input.head()).filter(|_| length != input.length_read() && old.kind != Kind::Ascii)?;
        Some(format!("its lines had a fixed width of {width} bytes, and now their byte lengths differ"))
    }
}

/// The rival readings of a doubtful input, and the command that settles it.
pub fn doubt(input: &Input, detector: &mut Detector) -> Result<String> {
    let rivals = rivals(detector)?;
    let readings = Vec::from_iter(rivals.iter().take(3).map(Rival::in_short)).join(" or ");
    let command = rivals.first().map(|best| repeat::command_for(input.path, best.candidate.encoding));
    Ok(format!("{readings}; to settle it: {}", command.unwrap_or_default()))
}
