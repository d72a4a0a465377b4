//! `charwire detect`

use crate::plumbing::{Batch, Fate, HintFlags, Inputs, Output, Verdict, examine, json_text};
use anyhow::Result;
use charwire::{Candidate, Kind};
use serde_json::{Value, json};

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
        let hints = self.hints.hints()?;
        Batch::new(&self.inputs, &[Fate::Read]).run(Output::stdout(), |mut input, job| {
            let mut detector = examine(&mut input, &hints, self.hints.limit)?;
            let candidates = detector.candidates().take(if self.all { usize::MAX } else { 1 }).collect();
            let finding = Finding { kind: detector.kind(), bom: detector.has_bom(), candidates };
            job.group = Some(Verdict::group(finding.kind, detector.encoding()));
            if self.json {
                writeln!(job.output, "{}", json_text(&finding.json(&input.path(), self.all)))?;
            } else {
                finding.lines().iter().try_for_each(|line| writeln!(job.output, "{}: {line}", input.name()))?;
            }
            Ok(Fate::Read)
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
