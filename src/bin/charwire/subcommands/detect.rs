//! `charwire detect`

use super::list::runtime_parser;
use crate::reading::{HintFlags, Verdict, examine, examine_whole};
use crate::replacing::Output;
use crate::reporting::{Fate, json_text};
use crate::walking::{Batch, Inputs};
use anyhow::{Context, Result};
use charwire::{Candidate, Kind, Runtime};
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
    /// Print the name under which this runtime reads the text alike; in JSON, as runtime_name
    #[arg(long, value_name = "RUNTIME", value_parser = runtime_parser(), ignore_case = true)]
    name_for: Option<Runtime>,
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
            let mut detector = match examine_whole(&mut input, &hints, &self.hints)? {
                Some((detector, _)) => detector,
                None => examine(&mut input, &hints, self.hints.limit)?,
            };
            let candidates = detector.candidates().take(if self.all { usize::MAX } else { 1 }).collect();
            let finding = Finding { kind: detector.kind(), bom: detector.has_bom(), candidates };
            job.record.group = Some(Verdict::group(finding.kind, detector.encoding()));
            if self.json {
                writeln!(job.output, "{}", json_text(&finding.json(&input.path(), self.all, self.name_for)))?;
            } else {
                finding
                    .lines(self.name_for)?
                    .iter()
                    .try_for_each(|line| writeln!(job.output, "{}: {line}", input.name()))?;
            }
            Ok(Fate::Read)
        })
    }
}

impl Finding {
    fn name_in(&self, runtime: Runtime, candidate: &Candidate) -> Option<&'static str> {
        let has_bom = self.bom && self.candidates[0].encoding == candidate.encoding;
        if has_bom { candidate.encoding.name_with_bom_in(runtime) } else { candidate.encoding.name_in(runtime) }
    }

    fn json(&self, path: &str, all: bool, runtime: Option<Runtime>) -> Value {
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
        let add_name = |object: &mut Value, candidate: Option<&Candidate>| {
            if let Some(runtime) = runtime {
                object["runtime_name"] = json!(candidate.and_then(|candidate| self.name_in(runtime, candidate)));
            }
        };
        add_name(&mut object, best);
        if all {
            let describe = |candidate: &Candidate| {
                let encoding = candidate.encoding.name();
                let mut object = json!({ "encoding": encoding, "language": candidate.language, "confidence": confidence(candidate) });
                add_name(&mut object, Some(candidate));
                object
            };
            object["candidates"] = self.candidates.iter().map(describe).collect();
        }
        object
    }

    /// A candidate that the runtime has no name for is left out, unless it is the best: a script must not take the next.
    fn lines(&self, runtime: Option<Runtime>) -> Result<Vec<String>> {
        let name =
            |candidate: &Candidate| runtime.map_or(Some(candidate.encoding.name()), |it| self.name_in(it, candidate));
        let Some(best) = self.candidates.first() else { return Ok(vec![self.kind.name().into()]) };
        name(best)
            .with_context(|| format!("{} has no name for {}", runtime.map_or("", Runtime::name), best.encoding))?;
        let describe = |(rank, candidate): (usize, &Candidate)| {
            let confidence = format!("{:.1}%", candidate.confidence * 100.);
            let bom = (rank == 0 && self.bom).then_some("BOM");
            let mixed = (rank == 0 && self.kind == Kind::Mixed).then_some("mixed with another encoding");
            let details: Vec<_> = [candidate.language, Some(&confidence), bom, mixed].into_iter().flatten().collect();
            Some(format!("{} ({})", name(candidate)?, details.join(", ")))
        };
        Ok(self.candidates.iter().enumerate().filter_map(describe).collect())
    }
}
