//! How often each detector is right.

use crate::corpus::{Sample, Sentences};
use crate::ffi::charwire::{self, Conversion, Detection};
use crate::ffi::{Converter, DETECTORS, Detector};
use crate::snippets::{Prose, Set};
use crate::table::{Better, Table};
use std::ffi::{CStr, CString};

const LENGTHS: [usize; 5] = [16, 32, 64, 256, 1024];
/// For each language, encoding and length.
const SNIPPETS: usize = 100;

#[derive(Clone, Copy)]
struct Verdict {
    right: bool,
    confidence: Option<f64>,
}

/// One sample, and how each detector did on it.
type Trial = [Verdict; DETECTORS.len()];

/// The trials of one set, by pair of language and encoding, then by length.
pub struct Results(Vec<(String, [Vec<Trial>; LENGTHS.len()])>);

impl Results {
    pub fn of(sentences: &Sentences, set: Set) -> Self {
        let pair = |prose: &Prose| {
            let name = format!("{} in {}", prose.language, prose.encoding.to_string_lossy());
            (name, LENGTHS.map(|length| try_all(&Vec::from_iter(prose.snippets(length, SNIPPETS)))))
        };
        Self(Prose::all(sentences, set).iter().map(pair).collect())
    }

    pub fn by_length(&self, title: &'static str) -> Table {
        let mut table = percentages(title);
        for (index, length) in LENGTHS.iter().enumerate() {
            table.push(format!("{length} B"), percent_right(self.0.iter().flat_map(|(_, trials)| &trials[index])));
        }
        table
    }

    pub fn by_pair(&self) -> impl Iterator<Item = (&str, Vec<Option<f64>>)> {
        self.0.iter().map(|(name, trials)| (name.as_str(), percent_right(trials.iter().flatten())))
    }

    /// The expected calibration error: the gap between confidence and accuracy in each tenth of the confidence.
    pub fn calibration(&self) -> Table {
        let trials: Vec<&Trial> = self.0.iter().flat_map(|(_, trials)| trials).flatten().collect();
        let error = |detector: usize| {
            let mut gaps = [0.; 10];
            for trial in &trials {
                let Verdict { right, confidence } = trial[detector];
                gaps[((confidence? * 10.) as usize).min(9)] += confidence? - f64::from(right);
            }
            Some(100. * gaps.map(f64::abs).iter().sum::<f64>() / trials.len() as f64)
        };
        let mut table = Table::new("Calibration error", "points", &DETECTORS.map(|it| it.0), Better::Lower, 1);
        table.push("Common encodings", (0..DETECTORS.len()).map(error).collect());
        table
    }
}

pub fn percentages(title: &'static str) -> Table {
    Table::new(title, "% right", &DETECTORS.map(|it| it.0), Better::Higher, 2)
}

pub fn files(files: &[Sample]) -> Table {
    let mut table = percentages("Real files");
    table.push(format!("{} files", files.len()), percent_right(try_all(files).iter()));
    table
}

pub fn language(sentences: &Sentences) -> Table {
    let texts: Vec<Prose> = sentences.keys().map(|tag| Prose::new(sentences, tag, c"UTF-8")).collect();
    let mut detector = Detection::open();
    let mut table = Table::new("Language", "% right", &["charwire"], Better::Higher, 2);
    for length in LENGTHS {
        let (mut right, mut all) = (0, 0);
        for prose in &texts {
            for piece in prose.pieces(length).take(SNIPPETS) {
                detector.detect(&piece.bytes);
                right += u32::from(detector.language().split('-').next() == prose.language.split('-').next());
                all += 1;
            }
        }
        table.push(format!("{length} B"), vec![Some(100. * f64::from(right) / f64::from(all))]);
    }
    table
}

fn percent_right<'a>(trials: impl Iterator<Item = &'a Trial>) -> Vec<Option<f64>> {
    let trials: Vec<&Trial> = trials.collect();
    let right = |detector: usize| trials.iter().filter(|trial| trial[detector].right).count() as f64;
    (0..DETECTORS.len()).map(|detector| Some(100. * right(detector) / trials.len() as f64)).collect()
}

fn try_all(samples: &[Sample]) -> Vec<Trial> {
    let mut detectors = DETECTORS.map(|(name, open)| (name != "charwire", open()));
    let trial = |sample: &Sample| {
        detectors.each_mut().map(|(is_peer, detector)| Verdict {
            right: is_right(detector.detect(&sample.bytes), *is_peer, sample),
            confidence: detector.confidence(),
        })
    };
    samples.iter().map(trial).collect()
}

/// Whether the answer reads the sample as its true encoding does. A peer's may also be taken as a browser would.
fn is_right(answer: &str, is_peer: bool, sample: &Sample) -> bool {
    let name = CString::new(usual_name(answer)).expect("a name");
    let read = |encoding: &CStr| Conversion::open(encoding, c"UTF-8").replacing().output(&sample.bytes);
    let meanings = [charwire::for_name(&name), charwire::for_label(&name).filter(|_| is_peer)];
    meanings
        .into_iter()
        .flatten()
        .any(|encoding| encoding == sample.encoding || read(encoding) == read(sample.encoding))
}

/// Peers have names of their own for a few encodings.
fn usual_name(name: &str) -> &str {
    match name {
        "CNS" | "EUC" => "EUC-TW",
        "BIG5-CP950" => "Big5",
        "IBM424_rtl" | "IBM424_ltr" => "IBM424",
        _ => name,
    }
}
