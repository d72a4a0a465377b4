//! The letter n-grams of a million news sentences in each of many languages, from lingua's crates. The benchmark's
//! manifest names those by language tag, and Cargo fetches them.

use crate::corpus::Weighted;
use crate::layout::ORDER;
use anyhow::{Context, Result};
use fst::Streamer;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The least share that is worth keeping.
const RAREST: f64 = 5e-8;

/// Each language's file of n-grams.
pub fn files() -> Result<BTreeMap<String, PathBuf>> {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/bench/Cargo.toml");
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--locked", "--format-version=1", "--manifest-path", manifest])
        .output()?;
    let metadata: Value =
        serde_json::from_slice(&output.stdout).with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    let packages = metadata["packages"].as_array().context("no packages")?;
    let file = |dependency: &Value| {
        let package = packages.iter().find(|package| package["name"] == dependency["name"])?;
        let file = Path::new(package["manifest_path"].as_str()?).with_file_name("models/ngrams.fst");
        Some((dependency["rename"].as_str()?.to_owned(), file)).filter(|(_, file)| file.exists())
    };
    Ok(packages.iter().filter_map(|package| package["dependencies"].as_array()).flatten().filter_map(file).collect())
}

/// The longest n-gram that ends at each letter and at each word's end, with its share. A space stands for either end of
/// a word.
pub fn read(file: &Path) -> Result<Weighted> {
    let map = fst::Map::new(fs::read(file)?)?;
    // The file has the logarithm of each letter's probability after those before it, and lists prefixes first.
    let mut shares = BTreeMap::<String, f64>::new();
    let (mut entries, mut prefixes) = (map.stream(), [1.; ORDER + 1]);
    while let Some((gram, bits)) = entries.next() {
        let gram = str::from_utf8(gram)?;
        if gram.chars().count() <= ORDER {
            let length = gram.chars().count();
            prefixes[length] = prefixes[length - 1] * libm::exp(f64::from_bits(bits));
            if prefixes[length] > RAREST {
                shares.insert(gram.to_owned(), prefixes[length]);
            }
        }
    }
    // It has no word ends, but what no letter precedes starts a word, and what none follows ends one.
    let starts = remainders(&shares, |gram| gram.char_indices().nth(1).map_or("", |(at, _)| &gram[at..]));
    shares.extend(starts.into_iter().map(|(gram, share)| (format!(" {gram}"), share)));
    let ends = remainders(&shares, without_last);
    shares.extend(ends.into_iter().map(|(gram, share)| (format!("{gram} "), share)));
    Ok(shares.into_iter().filter(|(gram, _)| gram.starts_with(' ') || gram.chars().count() == ORDER).collect())
}

fn without_last(gram: &str) -> &str {
    &gram[..gram.char_indices().next_back().map_or(0, |(at, _)| at)]
}

/// What is left of each gram's share after those of the grams that it is this part of.
fn remainders(shares: &BTreeMap<String, f64>, part: impl Fn(&str) -> &str) -> Weighted {
    let short = shares.iter().filter(|(gram, _)| gram.chars().count() < ORDER);
    let mut left: BTreeMap<&str, f64> = short.map(|(gram, &share)| (&gram[..], share)).collect();
    for (gram, share) in shares {
        left.entry(part(gram)).and_modify(|left| *left -= share);
    }
    left.into_iter().filter(|&(_, share)| share > RAREST).map(|(gram, share)| (gram.to_owned(), share)).collect()
}
