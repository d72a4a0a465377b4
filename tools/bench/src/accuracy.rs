//! How often each detector is right.

use crate::corpus::{Sample, Sentences};
use crate::ffi::charwire::{self, Conversion, Decoding, Text};
use crate::ffi::{Converter, Detector, OpenDetector};
use crate::python::Peer;
use crate::records::{Records, SHAPES};
use crate::snippets::{Prose, Set};
use crate::table::{Better, Table};
use std::ffi::{CStr, CString};

const LENGTHS: [usize; 5] = [16, 32, 64, 256, 1024];
/// For each language, encoding and length.
const SNIPPETS: usize = 100;
/// An answer of this confidence or more counts as sure.
const SURE: f64 = 0.9;

#[derive(Clone, Copy)]
struct Verdict {
    right: bool,
    confidence: Option<f64>,
}

/// One sample, and how each detector did on it.
type Trial = Vec<Verdict>;

fn detectors() -> Vec<(&'static str, OpenDetector)> {
    let ours: (_, OpenDetector) = ("charwire", || Box::new(Decoding(0.)));
    let all = [ours].into_iter();
    #[cfg(feature = "peers")]
    let all = all.chain(crate::ffi::peers::DETECTORS).chain([("chardet", Peer::chardet as OpenDetector)]);
    all.collect()
}

fn contestants() -> Vec<&'static str> {
    detectors().iter().map(|detector| detector.0).collect()
}

/// All the contestants, open.
struct Panel(Vec<Box<dyn Detector>>);

impl Panel {
    fn open() -> Self {
        Self(detectors().iter().map(|(_, open)| open()).collect())
    }

    fn try_all(&mut self, samples: &[Sample]) -> Vec<Trial> {
        let trial = |sample: &Sample| {
            let verdict = |(place, detector): (usize, &mut Box<dyn Detector>)| Verdict {
                right: is_right(detector.detect(&sample.bytes), place > 0, sample),
                confidence: detector.confidence(),
            };
            self.0.iter_mut().enumerate().map(verdict).collect()
        };
        samples.iter().map(trial).collect()
    }
}

/// The trials of one set, by the rows of its table, and for prose also by pair of language and encoding.
pub struct Results {
    title: &'static str,
    rows: Vec<(String, Vec<Trial>)>,
    pairs: Vec<(String, Vec<Trial>)>,
}

impl Results {
    pub fn of_prose(title: &'static str, sentences: &Sentences, set: Set) -> Self {
        let (mut panel, mut pairs) = (Panel::open(), Vec::new());
        let mut rows = Vec::from(LENGTHS.map(|length| (format!("{length} B"), Vec::new())));
        for prose in Prose::all(sentences, set) {
            let trials = LENGTHS.map(|length| panel.try_all(&Vec::from_iter(prose.snippets(length, SNIPPETS))));
            pairs.push((format!("{} in {}", prose.language, prose.encoding.to_string_lossy()), trials.concat()));
            rows.iter_mut().zip(trials).for_each(|((_, row), trials)| row.extend(trials));
        }
        Self { title, rows, pairs }
    }

    pub fn of_records(records: &[Records]) -> Self {
        let mut panel = Panel::open();
        let row = |(name, shape)| {
            (String::from(name), records.iter().flat_map(|records| panel.try_all(&records.exports(shape))).collect())
        };
        Self { title: "Names and addresses", rows: SHAPES.map(row).into(), pairs: Vec::new() }
    }

    pub fn of_files(files: &[Sample]) -> Self {
        let rows = vec![(format!("{} files", files.len()), Panel::open().try_all(files))];
        Self { title: "Real files", rows, pairs: Vec::new() }
    }

    pub fn table(&self) -> Table {
        percent_right(self.title, &self.rows)
    }
}

/// The pairs of language and encoding in which a peer is ahead by more than chance, which at 500 snippets is a point.
pub fn lost_pairs(sets: &[Results]) -> Table {
    let mut table = percent_right("All lengths", sets.iter().flat_map(|set| &set.pairs));
    table.rows.retain(|row| row.figures.iter().any(|&figure| figure > row.figures[0].map(|ours| ours + 1.)));
    table
}

fn percent_right<'a>(title: &'static str, rows: impl IntoIterator<Item = &'a (String, Vec<Trial>)>) -> Table {
    let mut table = Table::new(title, "% right", &contestants(), Better::Higher, 2);
    for (name, trials) in rows {
        table.push(name, per_detector(trials.iter(), |verdicts| percent(verdicts, |verdict| Some(verdict.right))));
    }
    table
}

/// How far the confidence can be trusted: the share that is sure and wrong, and the expected calibration error.
pub fn trust(sets: &[Results]) -> [Table; 2] {
    let table = |title, unit, decimals, figure: fn(&[Verdict]) -> Option<f64>| {
        let mut table = Table::new(title, unit, &contestants(), Better::Lower, decimals);
        for set in sets {
            table.push(set.title, per_detector(set.rows.iter().flat_map(|(_, trials)| trials), figure));
        }
        table
    };
    let sure_and_wrong = |verdicts: &[Verdict]| percent(verdicts, |it| Some(it.confidence? >= SURE && !it.right));
    [table("Sure and wrong", "%", 2, sure_and_wrong), table("Calibration error", "points", 1, calibration_error)]
}

/// The gap between confidence and accuracy in each tenth of the confidence.
fn calibration_error(verdicts: &[Verdict]) -> Option<f64> {
    let mut gaps = [0.; 10];
    for &Verdict { right, confidence } in verdicts {
        gaps[((confidence? * 10.) as usize).min(9)] += confidence? - f64::from(right);
    }
    Some(100. * gaps.map(f64::abs).iter().sum::<f64>() / verdicts.len() as f64)
}

fn per_detector<'a>(
    trials: impl Iterator<Item = &'a Trial> + Clone,
    figure: impl Fn(&[Verdict]) -> Option<f64>,
) -> Vec<Option<f64>> {
    (0..contestants().len()).map(|place| figure(&Vec::from_iter(trials.clone().map(|trial| trial[place])))).collect()
}

fn percent(verdicts: &[Verdict], holds: impl Fn(&Verdict) -> Option<bool>) -> Option<f64> {
    let count: Option<f64> = verdicts.iter().map(|verdict| holds(verdict).map(f64::from)).sum();
    Some(100. * count? / verdicts.len() as f64)
}

pub fn language(sentences: &Sentences) -> Table {
    let texts: Vec<Prose> = sentences.keys().map(|tag| Prose::new(sentences, tag, c"UTF-8")).collect();
    let mut cld2 = Peer::start("pycld2");
    let mut table = Table::new("Language", "% right", &["charwire", "CLD2"], Better::Higher, 2);
    for length in LENGTHS {
        let mut trials = Vec::new();
        for prose in &texts {
            let is_right = |tag: &str| tag.split('-').next() == prose.language.split('-').next();
            for piece in prose.pieces(length).take(SNIPPETS) {
                let theirs = cld2.as_mut().map(|cld2| is_right(cld2.ask(&piece.bytes)));
                trials.push([Some(is_right(Text::decode(&piece.bytes).language())), theirs]);
            }
        }
        table.push_shares(format!("{length} B"), &trials, 100.);
    }
    table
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
