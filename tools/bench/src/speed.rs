//! How fast each contestant is.

use crate::corpus::{Sample, Sentences};
use crate::ffi::clock::{thread_time, wall_time};
use crate::ffi::{CONVERTERS, Converter, DETECTORS, OpenConverter, OpenDetector, room_for};
use crate::snippets::{COMMON, Prose};
use crate::table::{Better, Table};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::ffi::CStr;
use std::hint::black_box;
use std::thread;
use std::time::Duration;

const TURNS: usize = 21;
const TURN: Duration = Duration::from_millis(30);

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

type Job<'a> = Box<dyn FnMut() + 'a>;

fn job<'a>(work: impl FnMut() + 'a) -> Job<'a> {
    Box::new(work)
}

/// Each job's best time in seconds. They take turns, so that a busy moment slows them all.
fn race<const N: usize>(clock: fn() -> Duration, mut jobs: [Option<Job>; N]) -> [Option<f64>; N] {
    let mut best = [None::<f64>; N];
    for _ in 0..TURNS {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let Some(job) = job else { continue };
            let end = clock() + TURN;
            while let Some(start) = Some(clock()).filter(|&now| now < end) {
                job();
                let time = (clock() - start).as_secs_f64();
                *best = Some(best.map_or(time, |best| best.min(time)));
            }
        }
    }
    best
}

fn rates<const N: usize>(bytes: usize, jobs: [Option<Job>; N]) -> Vec<Option<f64>> {
    race(thread_time, jobs).map(|time| Some(bytes as f64 / 1e6 / time?)).into()
}

fn detect_all(open: OpenDetector, inputs: &[Vec<u8>]) -> Job<'_> {
    let mut detector = open();
    job(move || inputs.iter().for_each(|input| _ = black_box(detector.detect(input))))
}

fn convert_all(mut converter: Box<dyn Converter>, input: &[u8]) -> Job<'_> {
    let mut output = room_for(input);
    job(move || _ = black_box(converter.convert(input, black_box(&mut output))))
}

fn legacy(sentences: &Sentences, length: usize, count: usize) -> Vec<Vec<u8>> {
    Prose::all(sentences, COMMON).iter().flat_map(|prose| prose.snippets(length, count)).map(|it| it.bytes).collect()
}

pub fn detection(sentences: &Sentences, files: &[Sample]) -> Table {
    let utf8 = |tag: &String| Vec::from_iter(Prose::new(sentences, tag, UTF_8).pieces(1024).take(5).map(|it| it.bytes));
    let mebibyte = |tag, encoding| {
        let bytes = Prose::new(sentences, tag, encoding).bytes();
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').cycle();
        let mut length = 0;
        let fits = |line: &&[u8]| {
            length += line.len();
            length <= 1 << 20
        };
        vec![lines.take_while(fits).flatten().copied().collect()]
    };
    let mut table = Table::new("Detection", "MB/s", &DETECTORS.map(|it| it.0), Better::Higher, 1);
    for (name, inputs) in [
        ("Legacy, 64 B", legacy(sentences, 64, 20)),
        ("Legacy, 1 KiB", legacy(sentences, 1024, 5)),
        ("Legacy, 1 MiB", mebibyte("cs", c"windows-1250")),
        ("Real files", files.iter().step_by(5).map(|file| file.bytes.clone()).collect()),
        ("UTF-8, 1 KiB", sentences.keys().flat_map(utf8).collect()),
        ("UTF-8, 1 MiB", mebibyte("ru", UTF_8)),
    ] {
        // compact_enc_det reads only a sample of these, so its time is no rate.
        let competes = |detector| detector != "compact_enc_det" || !name.ends_with("MiB");
        let jobs = DETECTORS.map(|(detector, open)| competes(detector).then(|| detect_all(open, &inputs)));
        table.push(name, rates(inputs.iter().map(Vec::len).sum(), jobs));
    }
    table
}

pub fn conversion(sentences: &Sentences) -> Result<Table> {
    let mut table = Table::new("Conversion", "MB/s of input", &CONVERTERS.map(|it| it.0), Better::Higher, 0);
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
        for (converter, (who, _)) in converters.iter_mut().zip(CONVERTERS) {
            let is_right = converter.as_mut().is_none_or(|it| it.output(&input).as_ref() == Some(&expected));
            ensure!(is_right, "{name}: the output of {who} is wrong");
        }
        table.push(name, rates(input.len(), converters.map(|converter| Some(convert_all(converter?, &input)))));
    }
    Ok(table)
}

fn with_emoji(text: &str) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut emoji = |c| (c == ' ' && random.bool()).then(|| random.char('\u{1F600}'..='\u{1F64F}'));
    text.chars().flat_map(|c| emoji(c).into_iter().chain([c])).collect()
}

fn iconv(text: &str, encoding: &CStr) -> Option<Vec<u8>> {
    let (_, open) = CONVERTERS.iter().find(|(name, _)| *name == "iconv")?;
    open(UTF_8, encoding)?.output(text.as_bytes())
}

/// The language's text, less the characters that the peers do not all write and read alike.
fn undisputed(sentences: &Sentences, tag: &str, encoding: &'static CStr) -> String {
    let both_ways = |(_, open): &(_, OpenConverter)| open(UTF_8, encoding).zip(open(encoding, UTF_8));
    let mut peers: Vec<_> = CONVERTERS[1..].iter().filter_map(both_ways).collect();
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

/// The cost of opening a handle, using it on 64 bytes and freeing it: of detectors, and of converters.
pub fn short_lives(sentences: &Sentences) -> [Table; 2] {
    fn nanoseconds<const N: usize>(inputs: &[Vec<u8>], jobs: [Option<Job>; N]) -> Vec<Option<f64>> {
        race(thread_time, jobs).map(|time| Some(time? * 1e9 / inputs.len() as f64)).into()
    }
    let inputs = &legacy(sentences, 64, 20);
    let mut detectors = Table::new("Open, detect, free", "ns", &DETECTORS.map(|it| it.0), Better::Lower, 0);
    let jobs =
        DETECTORS.map(|(_, open)| Some(job(move || inputs.iter().for_each(|it| _ = black_box(open().detect(it))))));
    detectors.push("Legacy, 64 B", nanoseconds(inputs, jobs));

    let mut converters = Table::new("Open, convert, free", "ns", &CONVERTERS.map(|it| it.0), Better::Lower, 0);
    for (from, tag) in [(c"windows-1252", "fr"), (c"Shift_JIS", "ja")] {
        let prose = Prose { language: tag.into(), encoding: from, text: undisputed(sentences, tag, from) };
        let inputs = &Vec::from_iter(prose.snippets(64, 500).map(|it| it.bytes));
        let jobs = CONVERTERS.map(|(_, open)| {
            let mut output = room_for(&[0; 64]);
            let mut once = move |input| open(from, UTF_8)?.convert(input, black_box(&mut output));
            once(&inputs[0])?;
            Some(job(move || inputs.iter().for_each(|input| assert!(once(input).is_some()))))
        });
        converters.push(format!("{} to UTF-8, 64 B", from.to_string_lossy()), nanoseconds(inputs, jobs));
    }
    [detectors, converters]
}

/// How much more two threads get done than one, each with a handle of its own.
pub fn threads(sentences: &Sentences) -> Table {
    let (snippets, text) = (legacy(sentences, 1024, 5), Prose::new(sentences, "ja", c"Shift_JIS").bytes());
    let mut table = Table::new("Two threads", "times one thread", &["charwire"], Better::Higher, 2);
    table.push("Detect legacy, 1 KiB", vec![speed_up(|| detect_all(DETECTORS[0].1, &snippets))]);
    let converter = || CONVERTERS[0].1(c"Shift_JIS", UTF_8).expect("a converter");
    table.push("Convert Shift_JIS to UTF-8", vec![speed_up(|| convert_all(converter(), &text))]);
    table
}

fn speed_up<'a>(open: impl Fn() -> Job<'a> + Sync) -> Option<f64> {
    // Enough work to dwarf the start of a thread.
    let repeats = (TURN.as_secs_f64() / race(thread_time, [Some(open())])[0]?).ceil() as usize;
    let work = || {
        let mut job = open();
        (0..repeats).for_each(|_| job());
    };
    let on =
        |threads: usize| Some(job(move || thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)))));
    let [one, two] = race(wall_time, [on(1), on(2)]);
    Some(2. * one? / two?)
}
