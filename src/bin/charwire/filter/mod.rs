//! What `convert` and `clean` share: where their output goes, and which inputs they refuse or warn of.

mod flags;
mod in_place;
mod run;
mod to_output;

pub use flags::Destination;
pub use run::{Filter, Task};

use crate::reading::{Source, encode, without_bom};
use crate::replacing::{Output, drafts};
use crate::reporting::Fate;
use crate::safety::Guard;
use crate::walking::{Batch, Inputs};
use anyhow::{Result, ensure};
use charwire::Hints;
use run::Run;

/// The warning for a pipe whose encoding had to be guessed too early.
pub const MISREAD_START: &str =
    "some of it may have been misread before its encoding showed; give it as a file to avoid that";

/// Passes each input through `filter`.
pub fn run<F: Filter>(filter: &F, source: &Source, flags: &Destination, inputs: &Inputs) -> Result<()> {
    let (mut hints, from, target) = (source.hints()?, source.encoding(), filter.target());
    if let Some(from) = from {
        // The detector is then only asked whether a file is something else. UTF-7 is no label.
        hints = Hints::default();
        let _ = hints.set_declared(from.name());
    }
    if flags.is_in_place() || flags.output.is_some() {
        drafts::remove_on_signal()?;
    }
    let writes_bom = filter.writes_bom() || without_bom(target) != target;
    let (least_confidence, is_forced) = (flags.min_confidence, flags.force);
    let guard = Guard {
        from,
        target,
        writes_bom,
        reads_mixed: F::READS_MIXED,
        least_confidence,
        is_forced,
        keeps_declarations: flags.keep_declaration,
    };
    let run = Run { flags, filter, source, hints, guard };
    if flags.is_in_place() {
        let fates = [if flags.dry_run { Fate::ToChange } else { Fate::Changed }, Fate::Unchanged, Fate::LeftAlone];
        let batch = Batch::new(inputs, &fates).in_place(flags.backup.as_deref()).with_manifest(flags.json);
        return batch.run(Output::stdout(), |input, job| run.in_place(input, job));
    }
    ensure!(!flags.json || flags.output.as_deref() != Some("-".as_ref()), "--json needs standard output for itself");
    let mut output = Output::open(flags.output.as_deref())?;
    if writes_bom {
        output.keep_one_bom(encode("\u{FEFF}", target));
    }
    Batch::new(inputs, &[Fate::Written]).with_manifest(flags.json).run(output, |input, job| run.to_output(input, job))
}
