//! `charwire detect`

use super::list::runtime_parser;
use crate::reading::{Declaration, HintFlags, Rival, Verdict, examine, examine_whole, first_declaration, rivals};
use crate::replacing::Output;
use crate::reporting::{Fate, json_text, visible};
use crate::walking::{Batch, Inputs};
use anyhow::{Context, Result};
use charwire::{Basis, Candidate, Encoding, Kind, Runtime};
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
    /// Print each serious candidate with the words in which it differs from the others, and what spoke for it
    #[arg(long, conflicts_with = "all")]
    explain: bool,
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
    /// One for each candidate, or none.
    explanations: Vec<Explanation>,
}

struct Explanation {
    words: Vec<String>,
    evidence: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let hints = self.hints.hints()?;
        Batch::new(&self.inputs, &[Fate::Read]).run(Output::stdout(), |mut input, job| {
            let mut detector = match examine_whole(&mut input, &hints, &self.hints)? {
                Some((detector, _)) => detector,
                None => examine(&mut input, &hints, self.hints.limit)?,
            };
            let (candidates, explanations) = if self.explain {
                let declaration = first_declaration(&mut input)?;
                let explain = |(rank, rival): (usize, Rival)| {
                    let evidence = self.evidence(&rival, rank == 0, declaration.as_ref());
                    (rival.candidate, Explanation { evidence, words: rival.words })
                };
                rivals(&mut detector)?.into_iter().enumerate().map(explain).unzip()
            } else {
                (detector.candidates().take(if self.all { usize::MAX } else { 1 }).collect(), Vec::new())
            };
            let finding = Finding { kind: detector.kind(), bom: detector.has_bom(), candidates, explanations };
            job.record.group = Some(Verdict::group(finding.kind, detector.encoding()));
            if self.json {
                writeln!(
                    job.output,
                    "{}",
                    json_text(&finding.json(&input.path(), self.all || self.explain, self.name_for))
                )?;
            } else {
                finding
                    .lines(self.name_for)?
                    .iter()
                    .try_for_each(|line| writeln!(job.output, "{}: {line}", input.name()))?;
            }
            Ok(Fate::Read)
        })
    }

    /// What spoke for a candidate besides its words, and what the best one overruled.
    fn evidence(&self, rival: &Rival, is_best: bool, declaration: Option<&Declaration>) -> Vec<String> {
        let (Candidate { encoding, language, .. }, hints) = (rival.candidate, &self.hints);
        let claim = |claim: String, named: Option<Encoding>, basis| {
            let is_for = rival.basis == basis
                || named.is_some_and(|it| it == encoding || Encoding::for_label(it.name()) == Some(encoding));
            match rival.basis {
                _ if is_for => Some(claim),
                Basis::Detection if is_best && encoding != Encoding::US_ASCII => {
                    Some(format!("{claim}, which the bytes overruled"))
                }
                _ => None,
            }
        };
        let is_expected = |tag: &str| {
            let mut expected = hints.language.iter().flat_map(|list| list.split([',', ':']));
            expected.any(|it| {
                it.trim()
                    .split(['_', '-', ';', '.'])
                    .next()
                    .zip(tag.split('-').next())
                    .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            })
        };
        // The detector is given a late declaration as a label.
        let as_declared =
            if hints.declared.is_none() && rival.basis == Basis::Label { Basis::Label } else { Basis::Declaration };
        [
            (rival.basis == Basis::Bom).then(|| "a byte order mark".into()),
            declaration.and_then(|it| {
                claim(format!("line {} declares {}", it.line, it.label), Some(it.encoding), as_declared)
            }),
            hints
                .declared
                .as_ref()
                .and_then(|label| claim(format!("--declared {label}"), Encoding::for_label(label), Basis::Label)),
            language.filter(|tag| is_expected(tag)).map(|tag| format!("--language {tag}")),
            hints.allow.contains(&encoding).then(|| format!("--allow {encoding}")),
            (rival.basis == Basis::Fallback).then(|| format!("--fallback {encoding}")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl Explanation {
    /// Each after a line end.
    fn lines(&self) -> String {
        let line = |(title, items): (&str, &Vec<String>)| format!("\n  {title}: {}", visible(items.join(" | ")));
        [("words", &self.words), ("evidence", &self.evidence)]
            .into_iter()
            .filter(|(_, items)| !items.is_empty())
            .map(line)
            .collect()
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
            let describe = |(rank, candidate): (usize, &Candidate)| {
                let encoding = candidate.encoding.name();
                let mut object = json!({ "encoding": encoding, "language": candidate.language, "confidence": confidence(candidate) });
                add_name(&mut object, Some(candidate));
                if let Some(Explanation { words, evidence }) = self.explanations.get(rank) {
                    (object["words"], object["evidence"]) = (json!(words), json!(evidence));
                }
                object
            };
            object["candidates"] = self.candidates.iter().enumerate().map(describe).collect();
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
            let explanation = self.explanations.get(rank).map(Explanation::lines).unwrap_or_default();
            Some(format!("{} ({}){explanation}", name(candidate)?, details.join(", ")))
        };
        Ok(self.candidates.iter().enumerate().filter_map(describe).collect())
    }
}
