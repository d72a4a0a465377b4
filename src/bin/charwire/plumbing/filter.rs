//! What `convert` and `clean` share: where their output goes, and which inputs they refuse or warn of.

use super::batch::{Batch, Job};
use super::declaration::Declarations;
use super::drafts;
use super::flags::Source;
use super::input::Input;
use super::output::Output;
use super::stream::convert_all;
use super::summary::Fate;
use super::tree::{Inputs, is_standard_input};
use super::update::Update;
use super::verdict::{Verdict, examine};
use anyhow::{Context, Result, bail, ensure};
use charwire::{Encoding, Hints, Kind};
use clap::ValueHint;
use std::ffi::OsString;
use std::io::Write;
use std::path::{self, PathBuf};

/// Output that is less likely than this to be right gets a warning.
const DOUBTFUL: f64 = 0.5;
const IN_PLACE: &str = "In place";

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
    fn apply(
        &self,
        input: &mut Input,
        verdict: &mut Option<Verdict>,
        output: &mut dyn Write,
        notes: &mut Vec<String>,
    ) -> Result<()>;
}

#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, which may be an input; it is replaced only if all goes well
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Make the output's XML declaration, HTML <meta>, coding line and the like name its new encoding
    #[arg(long)]
    rewrite_declaration: bool,
    /// Replace each file by its result, unless that is the same or in doubt; declarations are rewritten
    #[arg(long, requires = "files", conflicts_with_all = ["output", "limit"], help_heading = IN_PLACE)]
    in_place: bool,
    /// Change nothing, and print what would happen to each file
    #[arg(long, requires = "in_place", help_heading = IN_PLACE)]
    dry_run: bool,
    /// Keep the old content of a changed file, under its name with this suffix
    #[arg(long, value_name = "SUFFIX", requires = "in_place", help_heading = IN_PLACE, value_parser = suffix)]
    backup: Option<OsString>,
    /// Leave a file alone if its detected encoding is less likely than this, from 0 to 1
    #[arg(long, value_name = "PROBABILITY", default_value = "0.9", requires = "in_place", help_heading = IN_PLACE)]
    #[arg(value_parser = probability)]
    min_confidence: f64,
    /// Leave declarations as they are
    #[arg(long, requires = "in_place", conflicts_with = "rewrite_declaration", help_heading = IN_PLACE)]
    keep_declaration: bool,
}

fn suffix(suffix: &str) -> Result<OsString> {
    ensure!(
        !suffix.is_empty() && !suffix.contains(path::is_separator),
        "it must be the end of a file name, as .bak is"
    );
    Ok(suffix.into())
}

fn probability(number: &str) -> Result<f64> {
    number.parse().ok().filter(|number| (0.0..=1.).contains(number)).context("it must be a number from 0 to 1")
}

impl Destination {
    pub fn run<F: Filter>(&self, filter: &F, source: &Source, inputs: &Inputs) -> Result<()> {
        let mut hints = source.hints()?;
        if let Some(from) = source.encoding() {
            // The detector is then only asked whether a file is something else. UTF-7 is no label.
            hints = Hints::default();
            let _ = hints.set_declared(from.name());
        }
        if self.in_place || self.output.is_some() {
            drafts::remove_on_signal()?;
        }
        let run = Run { destination: self, filter, source, hints };
        if self.in_place {
            let changed = if self.dry_run { Fate::ToChange } else { Fate::Changed };
            let fates = [changed, Fate::Unchanged, Fate::LeftAlone];
            let batch = Batch::new(inputs, &fates).in_place(self.backup.as_deref());
            return batch.run(Output::stdout(), |input, job| run.in_place(input, job));
        }
        let mut output = Output::open(self.output.as_deref())?;
        if filter.writes_bom() || without_bom(filter.target()) != filter.target() {
            // The first U+FEFF is dropped as the source's own.
            output.keep_one_bom(convert_all(
                "\u{FEFF}\u{FEFF}".as_bytes(),
                Encoding::UTF_8,
                without_bom(filter.target()),
            ));
        }
        Batch::new(inputs, &[Fate::Written]).run(output, |input, job| run.to_output(input, job))
    }
}

fn without_bom(encoding: Encoding) -> Encoding {
    match encoding {
        Encoding::UTF_16 => Encoding::UTF_16LE,
        Encoding::UTF_32 => Encoding::UTF_32LE,
        _ if encoding.name() == "UTF-8-SIG" => Encoding::UTF_8,
        other => other,
    }
}

struct Run<'a, F> {
    destination: &'a Destination,
    filter: &'a F,
    source: &'a Source,
    hints: Hints,
}

impl<F: Filter> Run<'_, F> {
    fn to_output(&self, mut input: Input, job: &mut Job) -> Result<Fate> {
        let is_examined = input.is_found || self.source.encoding().is_none();
        let mut verdict = if is_examined { self.examine(&mut input)? } else { None };
        job.group = self.group(verdict);
        if self.skips(&input, verdict)? {
            return Ok(Fate::Skipped);
        }
        verdict.take_if(|_| self.source.encoding().is_some());
        if let Some(remedy) = verdict.and_then(Self::garbles).filter(|_| input.is_replaced) {
            bail!("it mixes encodings, so converting would garble it; {remedy}");
        }
        let target = self.filter.target();
        let mut output = match self.destination.rewrite_declaration {
            true => Declarations::rewrite(&mut *job.output, target, true),
            false => Declarations::watch(&mut *job.output, target),
        };
        let applied = self.filter.apply(&mut input, &mut verdict, &mut output, &mut job.notes);
        output.release()?;
        job.group = self.group(verdict);
        job.notes.extend(verdict.and_then(Self::warning));
        applied?;
        if let Some(stale) = output.false_one() {
            let (line, claim) = (stale.line, stale.claim());
            job.notes.push(format!("line {line} {claim}, but the output is {target} (see --rewrite-declaration)"));
        }
        Ok(Fate::Written)
    }

    fn in_place(&self, mut input: Input, job: &mut Job) -> Result<Fate> {
        let name = input.name();
        let verdict = self.examine(&mut input)?;
        job.group = self.group(verdict);
        let fate = self.update(input, verdict, &mut job.notes);
        if self.destination.dry_run {
            let words = match fate {
                Ok(Fate::ToChange) => "would change",
                Ok(Fate::Unchanged) => "would not change",
                Ok(Fate::Skipped) => "would be skipped",
                Ok(_) => "would be left alone",
                Err(_) => "would fail",
            };
            let detected = verdict.filter(|_| self.source.encoding().is_none()).map(|verdict| verdict.to_string());
            writeln!(job.output, "{name}: {words} ({})", detected.as_deref().or(job.group).unwrap_or("empty"))?;
        }
        fate
    }

    fn update(&self, mut input: Input, mut verdict: Option<Verdict>, notes: &mut Vec<String>) -> Result<Fate> {
        let Destination { rewrite_declaration, keep_declaration, dry_run, ref backup, .. } = *self.destination;
        let metadata = input.metadata.clone().filter(|it| it.is_file() && !is_standard_input(input.path));
        let metadata = metadata.context("only a regular file can be changed in place")?;
        if self.skips(&input, verdict)? {
            return Ok(Fate::Skipped);
        }
        // Not even a byte order mark makes it any better.
        if metadata.len() == 0 {
            return Ok(Fate::Unchanged);
        }
        if let Some(reason) = verdict.and_then(|verdict| self.objection(verdict)) {
            notes.push(format!("left alone: {reason}"));
            return Ok(Fate::LeftAlone);
        }
        let target = self.filter.target();
        let is_recoded = verdict.is_some_and(|verdict| verdict.confidence.is_some());
        verdict.take_if(|_| self.source.encoding().is_some());
        let mut update = Update::new(input.path, metadata, backup.as_deref(), dry_run)?;
        let mut output = match keep_declaration {
            // Markup that a program holds in a string is in the encoding of the program.
            false => Declarations::rewrite(&mut update, target, rewrite_declaration || is_recoded),
            true => Declarations::watch(&mut update, target),
        };
        self.filter.apply(&mut input, &mut verdict, &mut output, notes)?;
        output.release()?;
        // Windows will not replace an open file.
        drop(input);
        if !update.commit()? {
            return Ok(Fate::Unchanged);
        }
        notes.extend(verdict.and_then(Self::warning));
        Ok(if dry_run { Fate::ToChange } else { Fate::Changed })
    }

    /// `None` unless the input can be read twice.
    fn examine(&self, input: &mut Input) -> Result<Option<Verdict>> {
        let detector = input.preview(|input| examine(input, &self.hints, self.source.limit()))?;
        Ok(detector.map(|mut detector| Verdict::of(&mut detector, self.filter.target())))
    }

    fn group(&self, verdict: Option<Verdict>) -> Option<&'static str> {
        match (verdict, self.source.encoding()) {
            (Some(Verdict { kind: kind @ (Kind::Binary | Kind::Mixed), .. }), _) => Some(kind.name()),
            (_, Some(from)) => Some(from.name()),
            (Some(Verdict { kind, encoding, .. }), None) => Some(Verdict::group(kind, encoding)),
            (None, None) => Some(Kind::Empty.name()),
        }
    }

    /// Whether it is binary data in a tree. If it was named, so must its encoding be.
    fn skips(&self, input: &Input, verdict: Option<Verdict>) -> Result<bool> {
        let is_binary = verdict.is_some_and(|verdict| verdict.kind == Kind::Binary);
        if is_binary && !input.is_found {
            self.source.admit_binary()?;
        }
        Ok(is_binary && input.is_found)
    }

    /// What to tell the user, if the input is mixed in a way that the filter cannot read.
    fn garbles(verdict: Verdict) -> Option<&'static str> {
        const WIDE: [Encoding; 4] = [Encoding::UTF_16LE, Encoding::UTF_16BE, Encoding::UTF_32LE, Encoding::UTF_32BE];
        match verdict.encoding.filter(|_| verdict.kind == Kind::Mixed)? {
            wide if WIDE.contains(&wide) => Some("cut the 8-bit text out of it first"),
            _ => (!F::READS_MIXED).then_some("`charwire clean` reads each part in its own"),
        }
    }

    /// Why the result must not replace the file.
    fn objection(&self, verdict: Verdict) -> Option<String> {
        let least = self.destination.min_confidence;
        if let Some(remedy) = Self::garbles(verdict) {
            return Some(format!("it mixes encodings; {remedy}"));
        }
        match self.source.encoding() {
            Some(from) if verdict.kind == Kind::Mixed => {
                Some(format!("it mixes encodings, so not all of it is {from}"))
            }
            None if verdict.kind != Kind::Mixed && verdict.is_under(least) => {
                Some(format!("it may be {verdict} (see --from, --language and --min-confidence)"))
            }
            // As when the same command is run twice.
            Some(from) if verdict.kind == Kind::Unicode && least > 0. && !reads_alike(from, verdict.encoding?) => {
                Some(format!("it is {}, not {from} (--min-confidence 0 overrules that)", verdict.encoding?))
            }
            _ => None,
        }
    }

    fn warning(verdict: Verdict) -> Option<String> {
        match verdict.kind {
            Kind::Mixed => {
                Some(format!("mixes encodings, and was read as {}; {}", verdict.encoding?, Self::garbles(verdict)?))
            }
            _ if verdict.is_under(DOUBTFUL) => {
                Some(format!("{verdict} is a doubtful guess (see --from and --language)"))
            }
            _ => None,
        }
    }
}

/// Whether `from` reads text that is in `unicode` and starts with its byte order mark, as UTF-16 does UTF-16BE.
fn reads_alike(from: Encoding, unicode: Encoding) -> bool {
    const SAMPLE: &[u8] = "\u{FEFF}\u{FEFF}aé日".as_bytes();
    convert_all(&convert_all(SAMPLE, Encoding::UTF_8, unicode), from, Encoding::UTF_8) == SAMPLE[6..]
}
