//! `charwire convert`

use crate::filter::{self, Destination, Filter, MISREAD_START, Task};
use crate::reading::{Source, Verdict, encoding, pump};
use crate::reporting::Record;
use crate::safety::Repairs;
use crate::walking::Inputs;
use anyhow::{Result, anyhow};
use charwire::{AutoConverter, Converter, Counts, Encoding, Error, ErrorKind, Hints, Kind, OnError};
use clap::ValueEnum;

/// Convert text from one encoding to another; by default, from whatever it is to UTF-8
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The encoding of the output
    #[arg(short, long, value_name = "TO", default_value = "UTF-8", value_parser = encoding)]
    to: Encoding,
    /// What to do with malformed input, and with characters that the target lacks
    #[arg(long, value_name = "POLICY", default_value = "stop")]
    on_error: Policy,
    /// Start Unicode output with a byte order mark
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Policy {
    /// Report the offset, and go on to the next file
    Stop,
    /// Write U+FFFD, or a question mark if the target lacks that
    Replace,
    /// Leave it out
    Skip,
    /// Write a character that the target lacks as &#x5D0; and replace malformed input
    Escape,
}

impl From<Policy> for OnError {
    fn from(policy: Policy) -> Self {
        match policy {
            Policy::Stop => Self::Stop,
            Policy::Replace => Self::Replace,
            Policy::Skip => Self::Skip,
            Policy::Escape => Self::Escape,
        }
    }
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let conversion = Conversion { arguments: &self, hints: self.source.hints()? };
        filter::run(&conversion, &self.source, &self.destination, &self.inputs)
    }

    /// Adds what the user needs in order to get past an error in the data.
    fn explain(&self, error: anyhow::Error, from: Option<Encoding>) -> anyhow::Error {
        match (error.downcast_ref().map(Error::kind), from) {
            (Some(ErrorKind::NotText), _) => self.source.admit_binary().err().unwrap_or(error),
            (Some(ErrorKind::Unmappable), _) => anyhow!("{error} (writing {}; see --on-error)", self.to),
            (Some(_), Some(from)) => anyhow!("{error} (reading {from}; see --on-error)"),
            _ => error,
        }
    }
}

struct Conversion<'a> {
    arguments: &'a Arguments,
    hints: Hints,
}

impl Filter for Conversion<'_> {
    const READS_MIXED: bool = false;

    fn target(&self) -> Encoding {
        self.arguments.to
    }

    fn writes_bom(&self) -> bool {
        self.arguments.bom
    }

    fn apply(&self, Task { input, verdict, output, record }: Task) -> Result<Repairs> {
        let Arguments { ref source, ref destination, to, on_error, bom, .. } = *self.arguments;
        let bom = bom || to == Encoding::UTF_8 && destination.keeps_bom_of(input);
        // The two converters have the same methods, but no public trait.
        macro_rules! drive {
            ($converter:expr) => {{
                $converter.set_on_error(on_error.into());
                $converter.set_write_bom(bom);
                (pump(&mut $converter, input, output), $converter.source().into(), $converter.counts())
            }};
        }
        let whole = verdict.filter(|verdict| verdict.kind != Kind::Mixed && source.limit().is_none());
        let (result, from, counts) = if let Some(from) = source.encoding() {
            let mut converter = Converter::new(from, to);
            drive!(converter)
        } else {
            let settled = whole.and_then(|verdict| verdict.encoding).map(only);
            let mut converter = AutoConverter::new(settled.as_ref().unwrap_or(&self.hints), to)?;
            let driven = drive!(converter);
            match verdict {
                Some(verdict) => verdict.encoding = converter.source(),
                None => *verdict = Some(judge(&mut converter, to, &mut record.notes)),
            }
            driven
        };
        result.map_err(|error| self.arguments.explain(error, from))?;
        report(counts, record);
        Ok(Repairs::default())
    }
}

/// Hints that leave only the encoding of the whole input, since a stream must choose early.
fn only(encoding: Encoding) -> Hints {
    let mut hints = Hints::default();
    hints.allow(encoding);
    hints.set_fallback(Some(encoding));
    // Enough to see a BOM that the body overruled.
    hints.set_limit(Some(4));
    hints
}

/// A stream that ends in the target's encoding may still have begun under a wrong guess.
fn judge(converter: &mut AutoConverter, to: Encoding, notes: &mut Vec<String>) -> Verdict {
    let (kind, confidence) = (converter.kind(), converter.confidence());
    if confidence == 0. && converter.source().is_some() && !matches!(kind, Kind::Binary | Kind::Mixed) {
        notes.push(MISREAD_START.into());
    }
    Verdict::new(kind, converter.source(), to, || confidence)
}

fn report(counts: Counts, record: &mut Record) {
    for (action, count) in [("replaced", counts.replaced), ("skipped", counts.skipped), ("escaped", counts.escaped)] {
        if count > 0 {
            record.counts.push((action, count));
            record.notes.push(format!("{action} {count} character{}", if count == 1 { "" } else { "s" }));
        }
    }
}
