//! Whether a file may be rewritten, and why not.
//!
//! Changing its characters is safe only if they were read right, nothing else in the file depends on its bytes, and all
//! that it says of its own encoding is true afterwards. `Guard` asks these three questions.

mod counts;
mod declarations;
mod fields;
mod formats;
mod mentions;
mod repairs;
mod widths;

pub use declarations::Declarations;
pub use repairs::Repairs;
pub use widths::fixed_width;

use crate::reading::{Input, Part, Parts, Verdict, chunks, convert_all, encode};
use anyhow::Result;
use charwire::{Encoding, Kind};
use counts::Counts;
use fields::BinaryFields;
use formats::Formats;
use std::fs::File;
use std::io::Write;

const OVERRULE: &str = "--force overrules that";

/// What the user has asked for, as far as it bears on what may be rewritten.
pub struct Guard {
    /// The encoding that was named.
    pub from: Option<Encoding>,
    pub target: Encoding,
    pub writes_bom: bool,
    /// Whether each part of a mixed input is read in its own encoding, where the parts are lines.
    pub reads_mixed: bool,
    pub least_confidence: f64,
    pub is_forced: bool,
    pub keeps_declarations: bool,
}

impl Guard {
    /// What to tell the user, if the input is mixed in a way that cannot be read.
    pub fn garbles(&self, verdict: Verdict) -> Option<&'static str> {
        const WIDE: [Encoding; 4] = [Encoding::UTF_16LE, Encoding::UTF_16BE, Encoding::UTF_32LE, Encoding::UTF_32BE];
        match verdict.encoding.filter(|_| verdict.kind == Kind::Mixed)? {
            wide if WIDE.contains(&wide) => Some("cut the 8-bit text out of it first"),
            _ => (!self.reads_mixed).then_some("`charwire clean` reads each part in its own"),
        }
    }

    /// Why the file would be misread, whatever the confidence.
    pub fn misreading(&self, verdict: Verdict) -> Option<String> {
        if let Some(remedy) = self.garbles(verdict) {
            return Some(format!("it mixes encodings; {remedy}"));
        }
        match (verdict.kind, self.from) {
            (Kind::Binary, _) if !self.is_forced => Some(format!("it is binary data ({OVERRULE})")),
            (Kind::Mixed, Some(from)) => Some(format!("it mixes encodings, so not all of it is {from}")),
            // As when the same command is run twice.
            (Kind::Unicode, Some(from)) if self.least_confidence > 0. && !reads_alike(from, verdict.encoding?) => {
                Some(format!("it is {}, not {from} (--min-confidence 0 overrules that)", verdict.encoding?))
            }
            _ => None,
        }
    }

    pub fn is_in_doubt(&self, verdict: Verdict) -> bool {
        self.from.is_none() && verdict.is_under(self.least_confidence)
    }

    /// What in the file, which is in `encoding`, depends on its bytes as they are.
    pub fn dependence(&self, input: &mut Input, encoding: Encoding) -> Result<Option<String>> {
        if self.is_forced {
            return Ok(None);
        }
        let mut formats = Formats::new(input.path, encoding != self.target, self.writes_bom);
        let (mut counts, mut fields, mut parts) = (Counts::default(), BinaryFields::default(), Parts::new(encoding));
        let mut take = |part: &Part| {
            formats.scan(part);
            counts.scan(part);
            fields.scan(part);
            Ok(())
        };
        input.preview(|input| chunks(input, |chunk| Ok(parts.push(chunk, &mut take)?)))?;
        parts.finish(&mut take)?;
        let count = || counts.first_line().map(|line| format!("line {line} counts the bytes that follow it"));
        let binary = fields.are_found().then(|| "its text stands in binary fields".into());
        Ok(formats.reason.or_else(count).or(binary).map(|reason| format!("{reason} ({OVERRULE})")))
    }

    /// What is wrong with the `result` of a file that was `old`.
    pub fn fault_of(&self, input: &Input, result: &Declarations<impl Write>, old: Verdict) -> Option<String> {
        let is_guess = self.from.is_none() && !matches!(old.kind, Kind::Mixed | Kind::Unicode | Kind::Ascii);
        if let Some(read_as) = old.encoding.filter(|_| is_guess && self.least_confidence > 0.)
            && let Some(claim) = result.overruled(input.path, read_as)
        {
            return Some(format!("{claim}, but it reads like {read_as} (name the right one with --from)"));
        }
        let found = result.falsehood(old).filter(|_| !self.is_forced && !self.keeps_declarations)?;
        let advice = if found.can_be_rewritten { "see --rewrite-declaration; " } else { "" };
        Some(format!("{found}, but it would be {} ({advice}{OVERRULE})", self.target))
    }

    /// Why the `repairs` are not to be made. A file that was only come upon in a folder needs more proof.
    pub fn against_repairs(&self, input: &Input, repairs: Repairs) -> Result<Option<String>> {
        const ADVICE: &str = "name the file to repair it, or to see the lines with --dry-run --diff";
        let Some((confidence, line)) = repairs.least_sure else { return Ok(None) };
        if confidence < self.least_confidence {
            let percent = Verdict::percent(confidence);
            return Ok(Some(format!(
                "line {line} may be mojibake, at {percent} (see --no-repair and --min-confidence)"
            )));
        }
        if !input.is_found || self.is_forced {
            return Ok(None);
        }
        if formats::is_program(input.path, input.head()) {
            return Ok(Some(format!("a program may hold mojibake on purpose, as on line {line} ({ADVICE})")));
        }
        let mut high = 0;
        chunks(File::open(input.path)?, |chunk| {
            high += repairs::count_high(chunk);
            Ok(())
        })?;
        Ok(repairs.are_sparse(high).then(|| format!("only a few words look misread, and may be sound ({ADVICE})")))
    }
}

/// Whether `from` reads text that is in `unicode` and starts with its byte order mark, as UTF-16 does UTF-16BE.
fn reads_alike(from: Encoding, unicode: Encoding) -> bool {
    convert_all(&encode("\u{FEFF}aé日", unicode), from, Encoding::UTF_8) == "aé日".as_bytes()
}
