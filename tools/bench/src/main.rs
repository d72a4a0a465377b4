//! Measures charwire beside its peers. `run` starts it, and docs/benchmarks.md has the method.

#![deny(unsafe_code)]
#![cfg_attr(not(feature = "peers"), allow(dead_code))]

#[allow(unsafe_code)]
mod ffi;

mod accuracy;
mod cleaning;
mod corpus;
mod feeds;
mod page;
mod plot;
mod python;
mod records;
mod snippets;
#[cfg(feature = "peers")]
mod speed;
mod table;

use accuracy::Results;
use anyhow::{Result, bail, ensure};
use corpus::{Sample, Sentences};
use page::{BENCHMARKS, README, Section};
use records::Records;
use std::path::Path;
use std::{env, fs, thread};

fn main() -> Result<()> {
    let [part, library, data] = &Vec::from_iter(env::args().skip(1))[..] else {
        bail!("usage, from the project's root: charwire-bench accuracy|speed|check LIBRARY DATA");
    };
    ffi::charwire::load(Path::new(library))?;
    let data = Path::new(data);
    let (sentences, files) =
        (corpus::sentences(&data.join("text"))?, corpus::files(&data.join("chardet-5.2.0/tests"))?);
    let records = Records::all(&data.join("lists/mimesis/datasets"), snippets::COMMON)?;
    eprintln!("Measuring: {part}");
    match part.as_str() {
        "check" => check(&measure_accuracy(&sentences, &files, &records)),
        #[cfg(feature = "peers")]
        "accuracy" => publish_accuracy(&measure_accuracy(&sentences, &files, &records)),
        #[cfg(feature = "peers")]
        "speed" => publish_speed(&sentences, &files, &records),
        _ => bail!("this build cannot measure {part}"),
    }
}

fn measure_accuracy(sentences: &Sentences, files: &[Sample], records: &[Records]) -> Vec<Section> {
    thread::scope(|scope| {
        let cleaner = scope.spawn(|| {
            [
                ("language", vec![accuracy::language(sentences)]),
                ("feeds", feeds::tables(records).into()),
                ("cleaning", cleaning::tables(sentences).into()),
            ]
        });
        let prose = |title, set| scope.spawn(move || Results::of_prose(title, sentences, set));
        let sets = [
            prose("Common encodings", snippets::COMMON),
            prose("Rare encodings", snippets::RARE),
            prose("Unicode and 7-bit", snippets::UNICODE),
            prose("National EBCDIC", snippets::EBCDIC),
            prose("Unusual pairs", snippets::UNUSUAL),
            scope.spawn(|| Results::of_records(records)),
            scope.spawn(|| Results::of_files(files)),
        ]
        .map(|set| set.join().expect("the set is measured"));
        let detector = [
            ("accuracy", sets.iter().map(Results::table).collect()),
            ("confidence", accuracy::trust(&sets).into()),
            ("pairs", vec![accuracy::lost_pairs(&sets)]),
        ];
        detector.into_iter().chain(cleaner.join().expect("the cleaner is measured")).collect()
    })
}

fn check(sections: &[Section]) -> Result<()> {
    let page = fs::read_to_string(BENCHMARKS)?;
    let tables = || sections.iter().flat_map(|(_, tables)| tables);
    let faults = Vec::from_iter(tables().flat_map(|table| table.shortfalls(&page)));
    ensure!(faults.is_empty(), "charwire falls short of {BENCHMARKS}:\n{}", faults.join("\n"));
    println!("All {} figures hold.", tables().map(|table| table.rows.len()).sum::<usize>());
    Ok(())
}

fn publish_accuracy(sections: &[Section]) -> Result<()> {
    page::write_tables(sections)?;
    fs::write("docs/accuracy.svg", plot::accuracy(&sections[0].1[..3]))?;
    let rows = [
        ("Decodes one name or address right", "Names and addresses", "One cell", "%"),
        ("Decodes 16 bytes of prose right", "Common encodings", "16 B", "%"),
        ("Decodes a real feed or page right", "Real files", "files", "%"),
        ("Cells right, each column in its own encoding", "Damaged cells", "Each column", "%"),
        ("Cells right, one column of mojibake", "Damaged cells", "One column", "%"),
        ("Sound words that cleaning changes", "Sound text", "words, each alone", " in a million"),
    ];
    page::replace(README, "accuracy", &page::summary("Accuracy", sections, &rows)?)
}

#[cfg(feature = "peers")]
fn publish_speed(sentences: &Sentences, files: &[Sample], records: &[Records]) -> Result<()> {
    let inputs = speed::Inputs::new(sentences, files, records);
    let sections = [
        ("calls", vec![speed::calls(&inputs)]),
        ("detection", vec![speed::detection(&inputs)]),
        ("conversion", speed::conversion(sentences)?.into()),
        ("wire", vec![speed::wire()]),
        ("python", speed::python(&inputs).into()),
        ("worst", vec![speed::worst()]),
    ];
    page::write_tables(&sections)?;
    page::replace(BENCHMARKS, "machine", &speed::machine()?)?;
    fs::write("docs/speed.svg", plot::speed([&sections[0].1[0], &sections[2].1[0]]))?;
    let rows = [
        ("Decoding a legacy cell", "One call", "Legacy cell", " ns"),
        ("Decoding 1 KiB of legacy text", "One call", "Legacy, 1 KiB", " ns"),
        ("Decoding a cell that is UTF-8 already", "One call", "UTF-8 cell", " ns"),
        ("Converting Shift_JIS to UTF-8", "Conversion", "Shift_JIS to UTF-8", " MB/s"),
    ];
    page::replace(README, "speed", &page::summary("Speed", &sections, &rows)?)
}
