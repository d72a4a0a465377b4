//! `charwire detect`

use crate::plumbing::{HintFlags, Inputs, Output, json_text};
use anyhow::Result;
use charwire::{Candidate, Detector, Kind};
use serde_json::{Value, json};
use std::io::Write;

/// Tell the encoding and language of each input
#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON object a line, with path, kind, encoding, language, confidence and bom
    #[arg(long)]
    json: bool,
    /// Print every candidate, best first
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    hints: HintFlags,
}

struct Finding {
    kind: Kind,
    bom: bool,
    candidates: Vec<Candidate>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut detector = Detector::new()?;
        detector.set_hints(&self.hints.hints()?);
        // One byte past the limit tells the detector that what it examined is only a prefix.
        let to_read = self.hints.limit.map_or(u64::MAX, |limit| limit.saturating_add(1));
        self.inputs.each(Output::stdout(), |input, output| {
            detector.reset();
            input.chunks(to_read, |chunk| Ok(detector.feed(chunk)?))?;
            detector.finish();
            let candidates = detector.candidates().take(if self.all { usize::MAX } else { 1 }).collect();
            let finding = Finding { kind: detector.kind(), bom: detector.has_bom(), candidates };
            if self.json {
                writeln!(output, "{}", json_text(&finding.json(&input.path(), self.all)))?;
            } else {
                finding.lines().iter().try_for_each(|line| writeln!(output, "{}: {line}", input.name()))?;
            }
            Ok(())
        })
    }
}

impl Finding {
    fn json(&self, path: &str, all: bool) -> Value {
        let confidence = |candidate: &Candidate| (candidate.confidence * 1e4).round() / 1e4;
        let best = self.candidates.first();
        let mut object = json!({
            "path": path,
            "kind": self.kind.name(),
            "encoding": best.map(|best| best.encoding.name()),
            "language": best.and_then(|best| best.language),
            "confidence": best.map_or(0., confidence),
            "bom": self.bom,
        });
        if all {
            let describe = |candidate: &Candidate| {
                let encoding = candidate.encoding.name();
                json!({ "encoding": encoding, "language": candidate.language, "confidence": confidence(candidate) })
            };
            object["candidates"] = self.candidates.iter().map(describe).collect();
        }
        object
    }

    fn lines(&self) -> Vec<String> {
        let describe = |(rank, candidate): (usize, &Candidate)| {
            let confidence = format!("{:.1}%", candidate.confidence * 100.);
            let bom = (rank == 0 && self.bom).then_some("BOM");
            let mixed = (rank == 0 && self.kind == Kind::Mixed).then_some("mixed with another encoding");
            let details: Vec<_> = [candidate.language, Some(&confidence), bom, mixed].into_iter().flatten().collect();
            format!("{} ({})", candidate.encoding, details.join(", "))
        };
        if self.candidates.is_empty() {
            return vec![self.kind.name().into()];
        }
        self.candidates.iter().enumerate().map(describe).collect()
    }
}
