//! `charwire convert`

use crate::plumbing::{Input, Inputs, Output, Source, Stream, encoding, note, pump};
use anyhow::{Result, anyhow};
use charwire::{AutoConverter, Converter, Counts, Detector, Encoding, Error, ErrorKind, Hints, Kind, OnError, wire};
use clap::{ValueEnum, ValueHint};
use std::io::{self, Write};
use std::path::PathBuf;

/// Convert text from one encoding to another; by default, from whatever it is to UTF-8
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The encoding of the output
    #[arg(short, long, value_name = "TO", default_value = "UTF-8", value_parser = encoding)]
    to: Encoding,
    /// Write to this file, which may be an input; it is replaced only if all goes well
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// What to do with malformed input, and with characters that the target lacks
    #[arg(long, value_name = "POLICY", default_value = "stop")]
    on_error: Policy,
    /// Start Unicode output with a byte order mark
    #[arg(long)]
    bom: bool,
    /// Make the XML declaration or HTML <meta> of the output name its new encoding
    #[arg(long)]
    rewrite_declaration: bool,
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
        let hints = self.source.hints()?;
        self.inputs.each(Output::open(self.output.as_deref())?, |input, output| self.convert(&hints, input, output))
    }

    fn convert(&self, hints: &Hints, input: &mut Input, output: &mut Output) -> Result<()> {
        // Joined inputs get one BOM between them.
        let (to, bom) = if output.is_empty() { (self.to, self.bom) } else { (without_bom(self.to), false) };
        // The two converters have the same methods, but no public trait.
        macro_rules! drive {
            ($converter:expr) => {{
                let mut converter = $converter;
                converter.set_on_error(self.on_error.into());
                converter.set_write_bom(bom);
                (self.pump(&mut converter, to, input, output), converter.source().into(), converter.counts())
            }};
        }
        let (result, from, counts) = match self.source.encoding() {
            Some(from) => drive!(Converter::new(from, to)),
            None => drive!(AutoConverter::new(self.settle(hints, input)?.as_ref().unwrap_or(hints), to)?),
        };
        result.map_err(|error| self.explain(error, from))?;
        report(input, counts);
        Ok(())
    }

    /// Hints that leave only the encoding of the whole input, if it can be read twice: a stream must choose early.
    fn settle(&self, hints: &Hints, input: &mut Input) -> Result<Option<Hints>> {
        let mut detector = Detector::new()?;
        detector.set_hints(hints);
        if self.source.has_limit() || !input.preview(|chunk| Ok(detector.feed(chunk)?))? {
            return Ok(None);
        }
        detector.finish();
        let Some(encoding) = detector.encoding() else { return Ok(None) };
        if encoding != Encoding::UTF_8 && detector.kind() == Kind::Mixed {
            note(format_args!("{}: mixes UTF-8 with {encoding}; `charwire clean` reads both", input.name()));
            return Ok(None);
        }
        let mut settled = Hints::default();
        settled.allow(encoding);
        settled.set_fallback(Some(encoding));
        // Enough to see a BOM that the body overruled.
        settled.set_limit(Some(4));
        Ok(Some(settled))
    }

    fn pump(&self, converter: &mut impl Stream, to: Encoding, input: &mut Input, output: &mut Output) -> Result<()> {
        if !self.rewrite_declaration {
            return pump(converter, input, output);
        }
        let mut rewriter = Rewriter { head: Some(Vec::new()), encoding: to, output };
        let pumped = pump(converter, input, &mut rewriter);
        rewriter.release()?;
        pumped
    }

    /// Adds what the user needs in order to get past an error in the data.
    fn explain(&self, error: anyhow::Error, from: Option<Encoding>) -> anyhow::Error {
        match (error.downcast_ref().map(Error::kind), from) {
            (Some(ErrorKind::NotText), _) => anyhow!("{error} (name its encoding with --from to convert it anyway)"),
            (Some(ErrorKind::Unmappable), _) => anyhow!("{error} (writing {}; see --on-error)", self.to),
            (Some(_), Some(from)) => anyhow!("{error} (reading {from}; see --on-error)"),
            _ => error,
        }
    }
}

/// Holds the start of the output back until its declaration can be rewritten.
struct Rewriter<'a> {
    head: Option<Vec<u8>>,
    encoding: Encoding,
    output: &'a mut Output,
}

impl Rewriter<'_> {
    fn release(&mut self) -> io::Result<()> {
        let Some(head) = self.head.take() else { return Ok(()) };
        self.output.write_all(&wire::rewrite_declaration(&head, self.encoding).map_err(io::Error::other)?)
    }
}

impl Write for Rewriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(head) = &mut self.head else { return self.output.write(bytes) };
        head.extend(bytes);
        if head.len() >= wire::HEAD_LENGTH {
            self.release()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn without_bom(encoding: Encoding) -> Encoding {
    match encoding {
        Encoding::UTF_16 => Encoding::UTF_16LE,
        Encoding::UTF_32 => Encoding::UTF_32LE,
        other => other,
    }
}

fn report(input: &Input, counts: Counts) {
    for (action, count) in [("replaced", counts.replaced), ("skipped", counts.skipped), ("escaped", counts.escaped)] {
        if count > 0 {
            note(format_args!("{}: {action} {count} character{}", input.name(), if count == 1 { "" } else { "s" }));
        }
    }
}
