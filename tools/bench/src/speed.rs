//! How fast each contestant is.

use crate::corpus::{Sample, Sentences};
use crate::ffi::charwire::{self, Conversion, Detection, Text};
use crate::ffi::peers::{self, CONVERTERS, DETECTORS, OpenConverter};
use crate::ffi::{Converter, Detector, room_for};
use crate::python::Peer;
use crate::records::{Records, Shape};
use crate::snippets::{COMMON, Prose};
use crate::table::{Better, Table, is_ours};
use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use std::collections::HashMap;
use std::ffi::CStr;
use std::hint::black_box;
use std::time::Duration;
use std::{env, fs, thread};

const TURNS: usize = 11;
const TURN: Duration = Duration::from_millis(15);

const UTF_8: &CStr = c"UTF-8";
/// From, to, and the language of the text.
const CONVERSIONS: [(&CStr, &CStr, &str); 18] = [
    (c"windows-1252", UTF_8, "fr"),
    (c"windows-1251", UTF_8, "ru"),
    (c"Shift_JIS", UTF_8, "ja"),
    (c"GB18030", UTF_8, "zh-Hans"),
    (c"EUC-KR", UTF_8, "ko"),
    (c"UTF-16LE", UTF_8, "ja"),
    (UTF_8, c"windows-1252", "fr"),
    (UTF_8, c"windows-1251", "ru"),
    (UTF_8, c"Shift_JIS", "ja"),
    (UTF_8, c"GB18030", "zh-Hans"),
    (UTF_8, c"EUC-KR", "ko"),
    (UTF_8, c"UTF-16LE", "ru"),
    (c"IBM037", UTF_8, "fr"),
    (c"ISO-2022-JP", UTF_8, "ja"),
    (c"UTF-16LE", UTF_8, EMOJI),
    (UTF_8, c"IBM037", "fr"),
    (UTF_8, c"ISO-2022-JP", "ja"),
    (UTF_8, c"UTF-16LE", EMOJI),
];
/// In place of a language: English with an emoji after half of its words.
const EMOJI: &str = "emoji";

type Batch = Vec<Vec<u8>>;
type Call = fn(&[u8]) -> Text;

const CALLS: [(&str, Call); 2] = [("charwire, decode", Text::decode), ("charwire, clean", Text::clean)];

/// Batches of input, by name.
pub struct Inputs(Vec<(&'static str, Batch)>);

impl Inputs {
    pub fn new(sentences: &Sentences, files: &[Sample], records: &[Records]) -> Self {
        let cells = Vec::from_iter(records.iter().flat_map(|records| records.exports(Shape::Cell)));
        let as_utf8 = |cell: &Sample| Conversion::open(cell.encoding, UTF_8).output(&cell.bytes);
        let ascii = records.iter().flat_map(|it| it.columns[1].iter().filter(|cell| cell.is_ascii()).take(40));
        let utf8 = sentences.keys().map(|tag| Prose::new(sentences, tag, UTF_8));
        let legacy = Prose::all(sentences, COMMON);
        let cut = |texts: &[Prose], length, count| -> Batch {
            texts.iter().flat_map(|prose| prose.snippets(length, count)).map(|it| it.bytes).collect()
        };
        Self(vec![
            ("ASCII cell", ascii.map(|cell| cell.clone().into_bytes()).collect()),
            ("UTF-8 cell", cells.iter().filter_map(as_utf8).collect()),
            ("Legacy cell", cells.into_iter().map(|cell| cell.bytes).collect()),
            ("Legacy, 64 B", cut(&legacy, 64, 20)),
            ("UTF-8, 1 KiB", cut(&Vec::from_iter(utf8), 1024, 4)),
            ("Legacy, 1 KiB", cut(&legacy, 1024, 4)),
            ("Real files", files.iter().step_by(5).map(|file| file.bytes.clone()).collect()),
        ])
    }

    fn named(&self, names: &[&str]) -> impl Iterator<Item = &(&'static str, Batch)> {
        self.0.iter().filter(move |(name, _)| names.contains(name))
    }
}

/// What one contestant does with one input.
type Job<'a> = Box<dyn FnMut(&[u8]) + 'a>;

fn job<'a, T>(mut work: impl FnMut(&[u8]) -> T + 'a) -> Option<Job<'a>> {
    Some(Box::new(move |input| _ = black_box(work(input))))
}

/// Each job's mean time for an input, in its best pass. They take turns, so that a busy moment slows them all.
fn nanoseconds<'a>(inputs: &[Vec<u8>], jobs: impl IntoIterator<Item = Option<Job<'a>>>) -> Vec<Option<f64>> {
    let mut jobs = Vec::from_iter(jobs.into_iter().map(|job| Some((job?, Duration::MAX))));
    for _ in 0..TURNS {
        for (job, best) in jobs.iter_mut().flatten() {
            let turn = ThreadTime::now();
            while turn.elapsed() < TURN {
                let pass = ThreadTime::now();
                inputs.iter().for_each(|input| job(input));
                *best = pass.elapsed().min(*best);
            }
        }
    }
    jobs.into_iter().map(|job| Some(job?.1.as_nanos() as f64 / inputs.len() as f64)).collect()
}

/// In megabytes a second.
fn rates<'a>(inputs: &[Vec<u8>], jobs: impl IntoIterator<Item = Option<Job<'a>>>) -> Vec<Option<f64>> {
    let mean_length = inputs.iter().map(Vec::len).sum::<usize>() as f64 / inputs.len() as f64;
    nanoseconds(inputs, jobs).into_iter().map(|time| Some(1e3 * mean_length / time?)).collect()
}

fn call(call: Call) -> Option<Job<'static>> {
    job(move |input| call(input).confidence())
}

pub fn calls(inputs: &Inputs) -> Table {
    let names = [&CALLS.map(|it| it.0)[..], &DETECTORS.map(|it| it.0)].concat();
    let mut table = Table::new("One call", "ns", &names, Better::Lower, 0);
    for (name, batch) in inputs.0.iter().filter(|(name, _)| *name != "Legacy, 64 B") {
        let glued = DETECTORS.map(|(_, open)| open()).map(|mut it| job(move |input| peers::glue(&mut *it, input)));
        table.push(*name, nanoseconds(batch, CALLS.map(|it| call(it.1)).into_iter().chain(glued)));
    }
    table
}

pub fn detection(inputs: &Inputs) -> Table {
    let names = [&["charwire"][..], &DETECTORS.map(|it| it.0)].concat();
    let mut table = Table::new("Detection", "MB/s", &names, Better::Higher, 1);
    for (name, batch) in inputs.named(&["Legacy, 64 B", "UTF-8, 1 KiB", "Legacy, 1 KiB", "Real files"]) {
        let ours: Box<dyn Detector> = Box::new(Detection::open());
        let detectors = [ours].into_iter().chain(DETECTORS.map(|(_, open)| open()));
        table.push(*name, rates(batch, detectors.map(|mut it| job(move |input| it.detect(input).len()))));
    }
    table
}

/// Of long text with a handle that is open, and of 64 bytes with a handle of their own.
pub fn conversion(sentences: &Sentences) -> Result<[Table; 2]> {
    let names = CONVERTERS.map(|it| it.0);
    let mut long = Table::new("Conversion", "MB/s of input", &names, Better::Higher, 0);
    for (from, to, tag) in CONVERSIONS {
        let (name, other) =
            (format!("{} to {}", from.to_string_lossy(), to.to_string_lossy()), if from == UTF_8 { to } else { from });
        let (name, text) = match tag {
            EMOJI => (name + ", emoji", with_emoji(&undisputed(sentences, "en", other))),
            _ => (name, undisputed(sentences, tag, other)),
        };
        let text = text.repeat(400_000usize.div_ceil(text.chars().count()));
        let [input, expected] = [from, to].map(|encoding| iconv(&text, encoding));
        let (input, expected) = input.zip(expected).with_context(|| format!("iconv cannot write {name}"))?;
        let mut converters = CONVERTERS.map(|(_, open)| open(from, to));
        for (converter, who) in converters.iter_mut().zip(names) {
            let is_right = converter.as_mut().is_none_or(|it| it.output(&input).as_ref() == Some(&expected));
            ensure!(is_right, "{name}: the output of {who} is wrong");
        }
        let jobs = converters.map(|converter| {
            let (mut converter, mut output) = (converter?, room_for(&input));
            job(move |input| converter.convert(input, black_box(&mut output)))
        });
        long.push(name, rates(&[input], jobs));
    }

    let mut short = Table::new("Open, convert 64 B, free", "ns", &names, Better::Lower, 0);
    for (from, _, tag) in &CONVERSIONS[..4] {
        let prose = Prose { language: (*tag).into(), encoding: from, text: undisputed(sentences, tag, from) };
        let inputs = Vec::from_iter(prose.snippets(64, 500).map(|it| it.bytes));
        let jobs = CONVERTERS.map(|(_, open)| {
            let mut output = room_for(&[0; 64]);
            open(from, UTF_8)?;
            job(move |input| open(from, UTF_8).and_then(|mut it| it.convert(input, &mut output)).expect("a length"))
        });
        short.push(format!("{} to UTF-8", from.to_string_lossy()), nanoseconds(&inputs, jobs));
    }
    Ok([long, short])
}

fn with_emoji(text: &str) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut emoji = |c| (c == ' ' && random.bool()).then(|| random.char('\u{1F600}'..='\u{1F64F}'));
    text.chars().flat_map(|c| emoji(c).into_iter().chain([c])).collect()
}

fn iconv(text: &str, encoding: &CStr) -> Option<Vec<u8>> {
    peers::glibc(UTF_8, encoding)?.output(text.as_bytes())
}

/// The language's text, less the characters that the peers do not all write and read alike.
fn undisputed(sentences: &Sentences, tag: &str, encoding: &'static CStr) -> String {
    let both_ways = |(_, open): &(_, OpenConverter)| open(UTF_8, encoding).zip(open(encoding, UTF_8));
    let mut peers: Vec<_> = CONVERTERS.iter().filter(|(name, _)| !is_ours(name)).filter_map(both_ways).collect();
    let mut agree = |c: String| {
        iconv(&c, encoding).is_some_and(|code| {
            peers.iter_mut().all(|(writer, reader)| {
                writer.output(c.as_bytes()).is_some_and(|it| it == code)
                    && reader.output(&code).is_some_and(|it| it == c.as_bytes())
            })
        })
    };
    let (mut text, mut known) = (Prose::new(sentences, tag, encoding).text, HashMap::new());
    text.retain(|c| *known.entry(c).or_insert_with(|| agree(c.into())));
    text
}

pub fn wire() -> Table {
    let mut table = Table::new("The wire", "ns", &["charwire"], Better::Lower, 0);
    let rows: [(&str, Call, &str); 4] = [
        ("A header in ASCII", Text::header, "Your order has been shipped"),
        ("A header with an encoded word", Text::header, "=?iso-8859-1?q?Votre_commande_est_exp=E9di=E9e?="),
        ("A form in UTF-8", Text::form, "name=J%C3%BCrgen&town=K%C3%B6ln&page=2"),
        ("A form in unlabelled Shift_JIS", Text::form, "name=%8ER%93c&town=%93%8C%8B%9E&page=2"),
    ];
    for (name, decode, input) in rows {
        table.push(name, nanoseconds(&vec![input.into(); 1000], [call(decode)]));
    }
    table
}

pub fn python(inputs: &Inputs) -> [Table; 2] {
    let times = |jobs: [&str; 3], batch: &[Vec<u8>]| {
        Vec::from(jobs.map(|job| Some(1e6 * Peer::time(job, batch)? / batch.len() as f64)))
    };
    let mut detect = Table::new("Python's detect", "µs", &["charwire", "faust-cchardet", "chardet"], Better::Lower, 1);
    for (name, batch) in &inputs.0 {
        let batch = Vec::from_iter(batch.iter().filter(|input| !input.contains(&0)).cloned());
        detect.push(*name, times(["charwire.detect", "cchardet.detect", "chardet.detect"], &batch));
    }

    let names = ["charwire, clean_many", "charwire, clean", "ftfy"];
    let mut clean = Table::new("Python's cleaning", "µs a cell", &names, Better::Lower, 1);
    let mut misread = Conversion::open(c"windows-1252", UTF_8);
    let cells = inputs.named(&["ASCII cell", "UTF-8 cell"]).flat_map(|(_, batch)| batch).enumerate();
    let column = cells.filter_map(|(row, cell)| if row % 30 == 0 { misread.output(cell) } else { Some(cell.clone()) });
    let jobs = ["charwire.clean_many", "charwire.clean", "ftfy.fix_encoding"];
    clean.push("Names, 1 in 30 misread", times(jobs, &Vec::from_iter(column)));
    [detect, clean]
}

/// Seeded noise at two sizes. If time is linear, the larger costs no more a byte.
pub fn worst() -> Table {
    let high = Vec::from_iter((0xa0..=0xff).chain([b' '; 12]));
    let pieces = |text: &'static str| Vec::from_iter(text.split('/').map(str::as_bytes));
    let alphabets = [
        ("Random letters above ASCII", Vec::from_iter(high.chunks(1))),
        ("Cells of broken mojibake", pieces("Ã/©/Ð/â€/¼/é/a/,/,/\n")),
        ("Open markup", pieces("<meta /<!--/charset=/\"/<?xml /é")),
    ];
    let mut table = Table::new("Noise", "ns a byte", &CALLS.map(|it| it.0), Better::Lower, 1);
    for (name, alphabet) in alphabets {
        for (size, bytes) in [("20 kB", 20_000), ("400 kB", 400_000)] {
            let mut random = fastrand::Rng::with_seed(1);
            let noise = std::iter::from_fn(|| random.choice(&alphabet)).flat_map(|piece| piece.iter().copied());
            let rates = rates(&[noise.take(bytes).collect()], CALLS.map(|it| call(it.1)));
            table.push(format!("{name}, {size}"), rates.into_iter().map(|rate| Some(1e3 / rate?)).collect());
        }
    }
    table
}

pub fn machine() -> Result<String> {
    let info = fs::read_to_string("/proc/cpuinfo")?;
    let field = |name| info.lines().find_map(|line| Some(line.strip_prefix(name)?.split_once(':')?.1.trim()));
    let has = |flag: &&str| field("flags").is_some_and(|flags| flags.split(' ').any(|it| it == *flag));
    let flags = ["avx2", "avx512bw", "avx512_vbmi2", "hypervisor"].into_iter().filter(has);
    let flags: String = flags.map(|it| format!(", {it}")).collect();
    let cpu = field("model name").unwrap_or(env::consts::ARCH);
    let load = fs::read_to_string("/proc/loadavg")?;
    let load = load.split(' ').next().unwrap_or_default();
    Ok(format!(
        "Measured on {cpu} ({} threads{flags}) at a load average of {load}, this run included.\n\
         Versions: charwire {}, {}.\n",
        thread::available_parallelism()?,
        charwire::version(),
        peers::versions()
    ))
}
