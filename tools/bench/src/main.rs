//! Measures charwire beside its peers. `run` starts it, and docs/benchmarks.md has the method.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod ffi;

mod accuracy;
mod cleaning;
mod corpus;
mod plot;
mod python;
mod records;
mod snippets;
mod speed;
mod table;

use accuracy::Results;
use anyhow::{Context, Result, bail};
use records::Records;
use std::path::PathBuf;
use std::{env, fs, thread};

/// With 500 snippets to a pair of language and encoding, a smaller gap is mostly chance.
const PAIR_MARGIN: f64 = 1.;

fn main() -> Result<()> {
    let [library, text, files, lists, docs] = &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: charwire-bench LIBRARY TEXT_CACHE FILES LISTS DOCS");
    };
    ffi::charwire::load(library)?;
    let (sentences, files) = (corpus::sentences(text)?, corpus::files(files)?);

    eprintln!("Measuring accuracy");
    let sets = [
        Results::of_prose("Common encodings", &sentences, snippets::COMMON),
        Results::of_prose("Rare encodings", &sentences, snippets::RARE),
        Results::of_prose("Unicode and 7-bit", &sentences, snippets::UNICODE),
        Results::of_prose("Unusual pairs", &sentences, snippets::UNUSUAL),
        Results::of_records(&Records::all(lists, snippets::COMMON)?),
        Results::of_files(&files),
    ];
    let (right, by_pair, trust) =
        (sets.each_ref().map(Results::table), accuracy::by_pair(&sets), accuracy::trust(&sets));
    let (language, cleaning) = (accuracy::language(&sentences), cleaning::tables(&sentences));

    eprintln!("Measuring speed");
    let (detection, conversion) = (speed::detection(&sentences, &files), speed::conversion(&sentences)?);
    let (short_lives, threads) = (speed::short_lives(&sentences), speed::threads(&sentences));

    let mean = format!("Geometric mean against each row's best peer: {:.2}×.\n", conversion.geometric_mean_lead());
    let contests = right.iter().chain(&trust).chain(&cleaning).chain([&language, &detection, &conversion]);
    let contests = contests.chain(&short_lives);
    let sections = [
        ("machine", vec![machine()?]),
        ("accuracy", right.iter().map(|table| table.markdown()).collect()),
        ("confidence", trust.iter().map(|table| table.markdown()).collect()),
        ("language", vec![language.markdown()]),
        ("cleaning", cleaning.iter().map(|table| table.markdown()).collect()),
        ("detection", vec![detection.markdown_with_lead()]),
        ("conversion", vec![conversion.markdown_with_lead(), mean]),
        ("handles", short_lives.iter().map(|table| table.markdown_with_lead()).chain([threads.markdown()]).collect()),
        ("losses", vec![table::losses(contests.map(|table| (table, 0.)).chain([(&by_pair, PAIR_MARGIN)]))]),
    ];

    let path = docs.join("benchmarks.md");
    let mut page = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    for (name, blocks) in sections {
        let text = blocks.join("\n");
        println!("{text}");
        replace_section(&mut page, name, &text)?;
    }
    fs::write(path, page)?;
    fs::write(docs.join("accuracy.svg"), plot::accuracy(&right[..3]))?;
    Ok(fs::write(docs.join("speed.svg"), plot::speed([&detection, &conversion]))?)
}

/// Replaces what lies between `<!-- name -->` and the next `<!-- end -->`.
fn replace_section(page: &mut String, name: &str, text: &str) -> Result<()> {
    let marker = format!("<!-- {name} -->");
    let start = page.find(&marker).with_context(|| format!("the page lacks {marker}"))? + marker.len();
    let length = page[start..].find("<!-- end -->").with_context(|| format!("{marker} has no end"))?;
    page.replace_range(start..start + length, &format!("\n\n{text}\n"));
    Ok(())
}

fn machine() -> Result<String> {
    let info = fs::read_to_string("/proc/cpuinfo")?;
    let field = |name| info.lines().find_map(|line| Some(line.strip_prefix(name)?.split_once(':')?.1.trim()));
    let has = |flag: &&str| field("flags").is_some_and(|flags| flags.split(' ').any(|it| it == *flag));
    let flags: String =
        ["avx2", "avx512bw", "avx512_vbmi2"].into_iter().filter(has).map(|it| format!(", {it}")).collect();
    let cpu = field("model name").unwrap_or(env::consts::ARCH);
    let load = fs::read_to_string("/proc/loadavg")?;
    let load = load.split(' ').next().unwrap_or_default();
    Ok(format!(
        "Measured on {cpu} ({} threads{flags}) at a load average of {load}, this run included.\nVersions: {}.\n",
        thread::available_parallelism()?,
        ffi::versions()
    ))
}
