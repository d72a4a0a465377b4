//! `charwire check`

use crate::reading::{Input, SURE, Verdict, Watched, name_of, pump};
use crate::replacing::Output;
use crate::reporting::{Fate, Reported, as_text, json_text, visible};
use crate::safety::Declarations;
use crate::walking::{Batch, Inputs, Job, Named, history, read_names};
use anyhow::Result;
use charwire::{Change, ChangeKind, CleanOptions, Cleaner, Controls, Encoding, Hints, Kind, OnError};
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// List each text file and file name that is not sound UTF-8, with the line and the cause, and fail if there is one
#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON object a line, with path, line, cause, encoding and message
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone)]
struct Fault {
    line: u64,
    cause: &'static str,
    message: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (mut output, mut has_bad_name) = (Output::stdout(), false);
        for Named { entry, reading } in read_names(&self.inputs, None, Hints::default(), |_| false)? {
            let Some(reading) = reading.filter(|_| entry.path.symlink_metadata().is_ok()) else { continue };
            let message = format!("\"{}\" in {}", reading.text, history(&reading));
            let encoding = reading.accident.map_or(reading.encoding, |accident| accident.was);
            self.print(&mut output, &entry.path, Some(encoding), Fault { line: 0, cause: "name", message })?;
            has_bad_name = true;
        }
        let batch = Batch::new(&self.inputs, &[Fate::Sound, Fate::Unsound]);
        let checked = batch.run(output, |input, job| self.check(input, job));
        if has_bad_name { checked.and(Err(Reported.into())) } else { checked }
    }

    fn print(&self, output: &mut dyn Write, path: &Path, encoding: Option<Encoding>, fault: Fault) -> io::Result<()> {
        let Fault { line, cause, message } = fault;
        if self.json {
            let (path, encoding) = (as_text(path.as_os_str()), encoding.map(Encoding::name));
            let object =
                json!({ "path": path, "line": line, "cause": cause, "encoding": encoding, "message": message });
            writeln!(output, "{}", json_text(&object))
        } else {
            writeln!(output, "{}:{line}: {cause}: {}", name_of(path), visible(message))
        }
    }

    fn check(&self, mut input: Input, job: &mut Job) -> Result<Fate> {
        let (mut watched, mut lines) = (Watched::new(&mut input, &Hints::default())?, Lines::default());
        let (mut cleaner, mojibake) = mojibake_finder()?;
        let mut text = Declarations::new(&mut lines, Encoding::UTF_8, false);
        let is_utf8 = match pump(&mut cleaner, &mut watched, &mut text) {
            Err(error) if error.downcast_ref().and_then(charwire::Error::span).is_none() => return Err(error),
            read => read.is_ok(),
        };
        io::copy(&mut watched, &mut io::sink())?;
        text.finish()?;
        let false_declaration = text.false_declaration().map(|stale| Fault {
            line: stale.line,
            cause: "declaration",
            message: format!("{}, but the text is UTF-8", stale.claim),
        });
        let (kind, encoding) = (watched.detector.kind(), watched.detector.encoding());
        job.record.group = Some(Verdict::group(kind, encoding));
        let line = 1 + if is_utf8 { lines.before_escape.unwrap_or(0) } else { lines.ended };
        let fault = |cause, message| Some(Fault { line, cause, message });
        let fault = match (kind, encoding) {
            (Kind::Binary, _) => return Ok(Fate::Skipped),
            (Kind::Mixed, _) => fault("mixed", "the file mixes encodings".into()),
            (_, Some(other)) if !matches!(other, Encoding::UTF_8 | Encoding::US_ASCII) => {
                fault("legacy", format!("{}, not UTF-8", Verdict::of(&mut watched.detector, Encoding::UTF_8)))
            }
            _ if !is_utf8 => fault("malformed", "UTF-8 with a bad or cut sequence".into()),
            _ => false_declaration.or(mojibake.get().cloned()),
        };
        let Some(fault) = fault else { return Ok(Fate::Sound) };
        self.print(job.output, input.path, encoding, fault)?;
        Ok(Fate::Unsound)
    }
}

/// A cleaner that stops at whatever is not UTF-8, and the place where it puts the first mojibake that it is sure of.
fn mojibake_finder() -> Result<(Cleaner, Arc<OnceLock<Fault>>)> {
    let mut options = CleanOptions::default();
    (options.source, options.controls, options.on_error) = (Some(Encoding::UTF_8), Controls::Keep, OnError::Stop);
    let (mut cleaner, first) = (Cleaner::new(options), Arc::new(OnceLock::new()));
    let found = Arc::clone(&first);
    cleaner.set_observer(Some(Box::new(move |change: &Change| {
        if change.kind == ChangeKind::Repaired && change.confidence >= SURE {
            found.get_or_init(|| {
                let message =
                    format!("\"{:.40}\" for \"{:.40}\"", String::from_utf8_lossy(change.before), change.after);
                Fault { line: change.line, cause: "mojibake", message }
            });
        }
    })))?;
    Ok((cleaner, first))
}

/// Counts lines, which LF, CR and CRLF each end.
#[derive(Default)]
struct Lines {
    ended: u64,
    follows_cr: bool,
    /// How many ended before the first ESC, where text in ISO-2022 starts to show.
    before_escape: Option<u64>,
}

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for at in memchr::memchr3_iter(b'\r', b'\n', 0x1B, bytes) {
            let follows_cr = if at == 0 { self.follows_cr } else { bytes[at - 1] == b'\r' };
            match bytes[at] {
                0x1B => _ = self.before_escape.get_or_insert(self.ended),
                b'\n' if follows_cr => {}
                _ => self.ended += 1,
            }
        }
        self.follows_cr = bytes.last().map_or(self.follows_cr, |&last| last == b'\r');
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
