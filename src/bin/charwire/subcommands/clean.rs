//! `charwire clean`

use crate::filter::{self, Destination, Filter, MISREAD_START, Task};
use crate::reading::{BOM, Input, SURE, Source, Verdict, Watched, encoding, pump};
use crate::reporting::{Record, note, visible};
use crate::safety::Repairs;
use crate::walking::Inputs;
use anyhow::{Context, Result, anyhow, ensure};
use charwire::{
    Accident, Change, ChangeKind, CleanOptions, Cleaner, Controls, Encoding, Error, ErrorKind, FileFormat, Kind,
    LineEnds, Normalization, OnError, Repertoire, Substitutions,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ValueHint};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const LARGEST_MAP: u64 = 64 << 20;
/// A file up to this long is seen whole by the cleaner's first guess.
const LOOKAHEAD: u64 = 60 << 10;
const MOST_KEYS: usize = 100;
const STEPS: &str = "Steps";

/// Clean a dirty feed: decode mixed encodings, repair mojibake and drop stray controls
#[derive(clap::Args)]
pub struct Arguments {
    /// The encoding of the output; what it lacks gets the nearest spelling that it has
    #[arg(short, long, value_name = "TO", default_value = "UTF-8", value_parser = encoding)]
    to: Encoding,
    /// Write ASCII, with the nearest spelling for other characters; --language applies its spellings
    #[arg(long)]
    ascii: bool,
    /// Write ASCII, with references such as &#x65E5; for other characters
    #[arg(long, conflicts_with = "ascii")]
    entities: bool,
    /// Apply your own substitutions first: a UTF-8 file of one tab-separated pair a line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    map: Vec<PathBuf>,
    /// Escape or avoid whatever would change how the file parses
    #[arg(long, ignore_case = true, value_parser = one_of(&[
        ("csv", FileFormat::Csv), ("tsv", FileFormat::Tsv), ("xml", FileFormat::Xml), ("json", FileFormat::Json),
    ]))]
    format: Option<FileFormat>,
    /// What to do with bytes that cannot be decoded, and with characters that have no substitute [default: replace,
    /// or in place stop]
    #[arg(long, value_name = "POLICY", value_parser = one_of(&[
        ("stop", OnError::Stop), ("replace", OnError::Replace), ("skip", OnError::Skip), ("escape", OnError::Escape),
    ]))]
    on_error: Option<OnError>,
    /// Sum up the changes on standard error, with the misreadings undone and the characters that had no substitute
    #[arg(long)]
    report: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    destination: Destination,
    /// Leave mojibake as it is
    #[arg(long = "no-repair", action = ArgAction::SetFalse, help_heading = STEPS)]
    repair: bool,
    /// What to do with control characters other than tabs and line ends: stray drops those that are no separator, page break
    /// or escape sequence, and keep also keeps BOMs [default: stray, or in place keep]
    #[arg(long, value_name = "POLICY", help_heading = STEPS, value_parser = one_of(&[
        ("stray", Controls::Stray), ("drop", Controls::Drop), ("keep", Controls::Keep), ("space", Controls::Space),
    ]))]
    controls: Option<Controls>,
    /// Decode HTML character references such as &eacute; and &#153;
    #[arg(long, help_heading = STEPS)]
    decode_references: bool,
    /// Write this Unicode normalization form
    #[arg(long, value_name = "FORM", ignore_case = true, help_heading = STEPS, value_parser = one_of(&[
        ("nfc", Normalization::Nfc), ("nfkc", Normalization::Nfkc),
    ]))]
    normalize: Option<Normalization>,
    /// Write this kind of line end
    #[arg(long, value_name = "KIND", ignore_case = true, help_heading = STEPS, value_parser = one_of(&[
        ("lf", LineEnds::Lf), ("crlf", LineEnds::CrLf),
    ]))]
    line_ends: Option<LineEnds>,
    #[command(flatten)]
    inputs: Inputs,
}

/// Parses the name of one of the library's values.
fn one_of<T: Copy + Send + Sync>(values: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let value = |given: String| values.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).expect("listed").1;
    PossibleValuesParser::new(values.iter().map(|(name, _)| name)).map(value)
}

/// What a report names one by one, and what a change in place must be sure of.
#[derive(Default)]
struct Details {
    repairs: Repairs,
    /// Each character that had no substitute: how often, and on which line first.
    missing: BTreeMap<char, (u64, u64)>,
    /// The first JSON keys that became the same as another, each with its line.
    keys: Vec<(u64, String)>,
    /// Each misreading that was undone, in the order first met: how often, and on which line first.
    accidents: Vec<(Accident, u64, u64)>,
}

type Tally = Arc<Mutex<Details>>;

impl Arguments {
    pub fn run(self) -> Result<()> {
        let cleaning = Cleaning { arguments: &self, options: self.options()?, idle: Mutex::default() };
        filter::run(&cleaning, &self.source, &self.destination, &self.inputs)
    }

    fn options(&self) -> Result<CleanOptions> {
        let mut options = CleanOptions::default();
        options.source = self.source.encoding();
        options.hints = self.source.hints()?;
        options.language = self.source.first_language().map(String::from);
        options.target = self.to;
        options.repair = self.repair;
        let is_in_place = self.destination.is_in_place();
        options.controls = self.controls.unwrap_or(if is_in_place { Controls::Keep } else { Controls::Stray });
        options.decode_references = self.decode_references;
        options.normalization = self.normalize;
        options.line_ends = self.line_ends;
        options.format = self.format;
        options.on_error = self.on_error.unwrap_or(if is_in_place { OnError::Stop } else { OnError::Replace });
        options.repertoire = match (self.ascii, self.entities) {
            (true, _) => Repertoire::Ascii,
            (_, true) => Repertoire::Entities,
            _ => Repertoire::Unicode,
        };
        for path in &self.map {
            load_map(path, &mut options.substitutions).with_context(|| visible(path))?;
            options
                .substitutions
                .warnings()
                .iter()
                .for_each(|warning| note(format_args!("{}: {warning}", visible(path))));
        }
        Ok(options)
    }
}

struct Cleaning<'a> {
    arguments: &'a Arguments,
    options: CleanOptions,
    /// Each holds a copy of the maps, so there is one a thread and not one a file. With it is the label that it was given.
    idle: Mutex<Vec<(Cleaner, Tally, Option<Encoding>)>>,
}

impl Filter for Cleaning<'_> {
    const READS_MIXED: bool = true;

    fn target(&self) -> Encoding {
        self.options.target
    }

    fn apply(&self, Task { input, verdict, output, record }: Task) -> Result<Repairs> {
        let Record { notes, counts, .. } = record;
        // The cleaner guesses from the start of a long file, but the verdict is of all of it.
        let is_long = input.metadata.as_ref().is_some_and(|metadata| metadata.len() > LOOKAHEAD);
        let is_legacy = |verdict: &Verdict| matches!(verdict.kind, Kind::Iso8859 | Kind::Extended | Kind::Legacy);
        let label = verdict
            .filter(|verdict| (is_long || verdict.is_declared_late) && is_legacy(verdict))
            .and_then(|verdict| verdict.encoding);
        let idle = self.idle.lock().expect("no thread panics").pop().filter(|(.., own)| *own == label);
        let (mut cleaner, tally, _) = idle.map_or_else(|| self.new_cleaner(label), Ok)?;
        let CleanOptions { controls, target, repertoire, .. } = self.options;
        let drops_bom = controls != Controls::Keep && target == Encoding::UTF_8 && repertoire == Repertoire::Unicode;
        if drops_bom && self.arguments.destination.keeps_bom_of(input) {
            output.write_all(BOM)?;
        }
        let is_unseen = verdict.is_none();
        let result = match verdict {
            None if self.options.source.is_none() => {
                self.clean_unseen(&mut cleaner, input, output).map(|found| *verdict = Some(found))
            }
            _ => pump(&mut cleaner, input, output),
        };
        if let Some(verdict) = verdict {
            // What counts for a mixed file is its least sure part, and for a pipe what was guessed before its end.
            let confidence = cleaner.confidence();
            if is_unseen && verdict.kind != Kind::Mixed && confidence < 0.5 && !verdict.is_under(SURE) {
                notes.push(MISREAD_START.into());
            }
            if verdict.kind == Kind::Mixed || is_unseen && confidence < verdict.confidence.unwrap_or(SURE) {
                verdict.confidence = Some(confidence);
            }
        }
        let details = std::mem::take(&mut *tally.lock().expect("one thread"));
        match (self.arguments.report, &result) {
            (true, _) => report(&cleaner, &details, self.options.repertoire != Repertoire::Unicode, notes),
            (false, Ok(())) => warn_of_losses(&cleaner, self.options.controls, notes),
            (false, Err(_)) => {}
        }
        *counts =
            KINDS.iter().map(|&(kind, name, _)| (name, cleaner.count(kind))).filter(|&(_, count)| count > 0).collect();
        let may_stand = self.options.on_error != OnError::Stop || cleaner.count(ChangeKind::DuplicateKey) == 0;
        let is_lossy = self.options.on_error == OnError::Stop && cleaner.count(ChangeKind::Malformed) > 0;
        cleaner.reset();
        self.idle.lock().expect("no thread panics").push((cleaner, tally, label));
        result.map_err(|error| explain(error, &self.arguments.source))?;
        ensure!(may_stand, "a parser would now drop a value (see --report and --on-error)");
        // A repair shows where an earlier program lost bytes, and cannot stop there.
        ensure!(!is_lossy, "a repair would write U+FFFD for bytes that were lost before (see --on-error)");
        Ok(details.repairs)
    }
}

impl Cleaning<'_> {
    fn new_cleaner(&self, label: Option<Encoding>) -> Result<(Cleaner, Tally, Option<Encoding>)> {
        let mut options = self.options.clone();
        if let Some(label) = label {
            options.hints.set_declared(label.name())?;
            options.hints.exclude(Encoding::UTF_8);
        }
        let (mut cleaner, tally) = (Cleaner::new(options), Tally::default());
        let own = Arc::clone(&tally);
        cleaner.set_observer(Some(Box::new(move |change| count(change, &mut own.lock().expect("one thread")))))?;
        Ok((cleaner, tally, label))
    }

    /// Cleans a stream that could not be examined first. Text goes through as it comes.
    fn clean_unseen(&self, cleaner: &mut Cleaner, input: &mut Input, output: &mut dyn Write) -> Result<Verdict> {
        let mut watched = Watched::new(input, &self.options.hints)?;
        pump(cleaner, &mut watched, output)?;
        // The cleaner refuses only what starts as binary data.
        if watched.detector.kind() == Kind::Binary {
            self.arguments.source.admit_binary()?;
        }
        Ok(Verdict::of(&mut watched.detector, self.target()))
    }
}

fn load_map(path: &Path, substitutions: &mut Substitutions) -> Result<()> {
    let mut file = Vec::new();
    File::open(path)?.take(LARGEST_MAP + 1).read_to_end(&mut file)?;
    ensure!(file.len() as u64 <= LARGEST_MAP, "a map may have at most {} MiB", LARGEST_MAP >> 20);
    Ok(substitutions.load(&file)?)
}

/// Adds what the user needs in order to get past an error in the data.
fn explain(error: anyhow::Error, source: &Source) -> anyhow::Error {
    match error.downcast_ref().map(Error::kind) {
        Some(ErrorKind::NotText) => source.admit_binary().err().unwrap_or(error),
        Some(ErrorKind::Unmappable) => anyhow!("{error} (it has no substitute; see --map and --on-error)"),
        Some(ErrorKind::Malformed | ErrorKind::Truncated) => anyhow!("{error} (see --from and --on-error)"),
        _ => error,
    }
}

fn count(change: &Change, details: &mut Details) {
    details.repairs.add(change);
    if let Some(accident) = change.accident {
        match details.accidents.iter_mut().find(|(known, ..)| *known == accident) {
            Some((_, runs, _)) => *runs += 1,
            None => details.accidents.push((accident, 1, change.line)),
        }
    }
    match change.kind {
        ChangeKind::NoSubstitute => {
            let chars = String::from_utf8_lossy(change.before);
            chars.chars().for_each(|char| details.missing.entry(char).or_insert((0, change.line)).0 += 1);
        }
        ChangeKind::DuplicateKey if details.keys.len() < MOST_KEYS => {
            details.keys.push((change.line, change.after.into()))
        }
        _ => {}
    }
}

/// Each kind of change, with its name in the manifest and its words in a report.
const KINDS: [(ChangeKind, &str, &str); 13] = [
    (ChangeKind::Decoded, "decoded", "runs decoded"),
    (ChangeKind::Malformed, "malformed", "malformed sequences"),
    (ChangeKind::Repaired, "repaired", "runs of mojibake repaired"),
    (ChangeKind::Control, "control", "control characters"),
    (ChangeKind::Bom, "bom", "BOMs dropped"),
    (ChangeKind::Reference, "reference", "references decoded"),
    (ChangeKind::Normalized, "normalized", "characters normalized"),
    (ChangeKind::LineEnd, "line_end", "line ends changed"),
    (ChangeKind::Mapped, "mapped", "substitutions from the map"),
    (ChangeKind::Folded, "folded", "characters spelled for the target"),
    (ChangeKind::DuplicateKey, "duplicate_key", "JSON keys that became the same as another"),
    (ChangeKind::NoSubstitute, "no_substitute", "characters with no substitute"),
    (ChangeKind::Escaped, "escaped", "escapes for the format"),
];

fn describe(kind: ChangeKind, is_ascii: bool) -> &'static str {
    match kind {
        ChangeKind::Folded if is_ascii => "characters written in ASCII",
        _ => KINDS.iter().find(|row| row.0 == kind).map_or("other changes", |row| row.2),
    }
}

fn report(cleaner: &Cleaner, details: &Details, is_ascii: bool, notes: &mut Vec<String>) {
    let made: Vec<_> = ChangeKind::ALL.iter().filter(|&&kind| cleaner.count(kind) > 0).collect();
    if made.is_empty() {
        notes.push("no changes".into());
    }
    for &kind in made {
        let source = cleaner.source().filter(|_| kind == ChangeKind::Decoded);
        let source = source.map(|source| format!(" (last from {source})")).unwrap_or_default();
        notes.push(format!("{}: {}{source}", describe(kind, is_ascii), cleaner.count(kind)));
    }
    for (accident, runs, line) in &details.accidents {
        notes.push(format!("{accident}: {runs}, first on line {line}"));
    }
    notes.extend(details.keys.iter().map(|(line, key)| format!("line {line}: the key {key} is now there twice")));
    let mut missing = Vec::from_iter(details.missing.clone());
    missing.sort_by_key(|&(_, (count, _))| Reverse(count));
    for (char, (count, line)) in missing {
        notes.push(format!("no substitute for U+{:04X} {char}: {count}, first on line {line}", u32::from(char)));
    }
}

fn warn_of_losses(cleaner: &Cleaner, controls: Controls, notes: &mut Vec<String>) {
    let losses = [ChangeKind::Malformed, ChangeKind::NoSubstitute, ChangeKind::DuplicateKey];
    for kind in losses.into_iter().filter(|&kind| cleaner.count(kind) > 0) {
        notes.push(format!("{}: {} (see --report and --on-error)", describe(kind, false), cleaner.count(kind)));
    }
    if let count @ 1.. = cleaner.count(ChangeKind::Control)
        && controls == Controls::Stray
    {
        notes.push(format!("stray controls dropped: {count} (see --controls)"));
    }
}
