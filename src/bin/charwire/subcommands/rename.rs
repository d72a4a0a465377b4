//! `charwire rename`

use crate::reading::{Entry, HintFlags, SURE, encoding, probability};
use crate::replacing::{Output, Renames, real_path};
use crate::reporting::{Fate, Record, Reported, Summary, as_text, json_text, note, visible};
use crate::walking::{Inputs, Named, history, read_names};
use anyhow::Result;
use charwire::{Cleaned, Encoding};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

/// Bring file names that are in a legacy encoding, or are mojibake, to UTF-8
#[derive(clap::Args)]
#[command(mut_arg("files", |files| {
    files.value_name("PATH").default_value(None).required_unless_present("recursive").help("Files and folders to rename")
}))]
#[command(mut_arg("recursive", |flag| flag.help("Also rename all that is below each folder, but for version control")))]
#[command(mut_arg("limit", |flag| flag.hide(true)))]
pub struct Arguments {
    /// The encoding of the names that are not UTF-8; by default it is detected
    #[arg(short, long, value_name = "FROM", value_parser = encoding)]
    from: Option<Encoding>,
    /// Change nothing, and list the names that would change
    #[arg(long)]
    dry_run: bool,
    /// Leave a name alone if its reading is less likely than this, from 0 to 1
    #[arg(long, value_name = "PROBABILITY", default_value_t = SURE, value_parser = probability)]
    min_confidence: f64,
    /// Print a JSON object for each name that is not sound, with path, new_path, encoding, confidence, action and reason
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    hints: HintFlags,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let is_wanted = |entry: &Entry| entry.error.is_some() || !entry.is_found || entry.path.is_symlink();
        let names = read_names(&self.inputs, self.from, self.hints.hints()?, is_wanted)?;
        let done = if self.dry_run { Fate::ToChange } else { Fate::Changed };
        let mut log =
            Log { output: Output::stdout(), summary: Summary::new(&[done, Fate::LeftAlone]), is_json: self.json };
        // Each once, however the arguments overlap, and a folder before its content.
        let mut files = BTreeMap::new();
        for Named { entry, reading } in names {
            match entry.error.map_or_else(|| real_path(&entry.path), Err) {
                Ok(real) => _ = files.insert(real.clone(), (real.is_symlink(), entry.path, reading)),
                Err(error) => log.tell(&entry.path, None, Record::default(), Err(error.into())),
            }
        }
        let (mut renames, here) = (Renames::new(self.dry_run), Path::new(".").canonicalize()?);
        for (real, (_, path, reading)) in &files {
            let Some(reading) = reading else { continue };
            let encoding = reading.accident.map_or(reading.encoding, |accident| accident.was);
            let mut record = Record { group: Some(encoding.name()), encoding: Some(encoding), ..Record::default() };
            record.confidence = Some(reading.confidence);
            let fate = match self.objection(path, reading) {
                Some(reason) => Ok(record.leave_alone(reason)),
                None => renames.rename(real, &reading.text).map(|()| done),
            };
            let new = matches!(fate, Ok(fate) if fate == done)
                .then(|| renames.follow(&here, path).with_file_name(&reading.text));
            log.tell(path, new.as_deref().map(|new| (new, history(reading))), record, fate);
        }
        for (real, (_, path, _)) in files.iter().filter(|(_, (is_link, ..))| *is_link) {
            match renames.mend_link(real) {
                Ok(None) => {}
                Ok(Some(target)) => {
                    note(format_args!("{}: the link follows its target to {}", visible(path), visible(target)))
                }
                Err(error) => log.tell(path, None, Record::default(), Err(error)),
            }
        }
        log.summary.print();
        let committed = log.output.commit();
        if log.summary.has_failure() { Err(Reported.into()) } else { committed }
    }

    fn objection(&self, path: &Path, reading: &Cleaned) -> Option<String> {
        let (old, new) = (as_text(path.file_name()?), &reading.text);
        let is_bad = |char: char| char.is_control() || char == '\u{FFFD}' || std::path::is_separator(char);
        if new.matches(is_bad).count() > old.matches(is_bad).count() || matches!(&**new, "" | "." | "..") {
            return Some(format!("as {} it is \"{new}\", which has lost characters", history(reading)));
        }
        let advice = "see --from, --language and --min-confidence";
        (reading.confidence < self.min_confidence)
            .then(|| format!("it may be \"{new}\", {} ({advice})", history(reading)))
    }
}

struct Log {
    output: Output,
    summary: Summary,
    is_json: bool,
}

impl Log {
    /// A failure of the output waits for the end, so that no link is left broken.
    fn tell(&mut self, path: &Path, new: Option<(&Path, String)>, mut record: Record, fate: Result<Fate>) {
        let fate = record.tell(&visible(path), fate);
        self.summary.add(record.group, fate);
        _ = if self.is_json {
            let mut object = record.json(&as_text(path.as_os_str()), fate);
            object["new_path"] = new.map(|(new, _)| as_text(new.as_os_str())).into();
            writeln!(self.output, "{}", json_text(&object))
        } else {
            new.map_or(Ok(()), |(new, was)| writeln!(self.output, "{} -> {} ({was})", visible(path), visible(new)))
        };
    }
}
