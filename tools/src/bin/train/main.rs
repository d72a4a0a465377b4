//! Trains the detector's model: `cargo run --release -p charwire-tools --bin train -- CORPUS src/detect/model`.
//!
//! CORPUS has a folder for each language; `corpus` says what is in one. The same corpus gives the same bytes.

mod corpus;
mod glyphs;
#[path = "../../../../src/detect/model/layout.rs"]
mod layout;
mod ngrams;
mod recitals;
mod sieve;
mod trie;

use corpus::Corpus;
use layout::{BIT, LANGUAGES, MAX_LANES, Script};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SIZE_LIMIT: usize = 1_500_000;

/// A probability as a cost.
fn cost(probability: f64) -> u8 {
    (-libm::log2(probability) * f64::from(BIT)).round() as u8
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, corpus, out] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err("usage: train CORPUS OUT".into());
    };
    Ok(train(corpus)?.iter().try_for_each(|(name, table)| fs::write(out.join(name), table))?)
}

/// Each file of the model, with its name.
type Model = [(&'static str, Vec<u8>); 4];

fn train(corpus: &Path) -> Result<Model, Box<dyn Error>> {
    let corpora = LANGUAGES.iter().map(|tag| Corpus::read(corpus, tag.to_str()?)).collect::<Result<Vec<_>, _>>()?;

    let (mut directory, mut tries, mut alphabets) = (Vec::new(), Vec::new(), Vec::new());
    for script in Script::ALL {
        let (alphabet, nodes) = ngrams::train(script, corpora.get(script.languages()).unwrap_or_default());
        let (trie, count) = trie::pack(&nodes);
        directory.extend(u32::try_from(Script::ALL.len() * 8 + tries.len())?.to_le_bytes());
        directory.extend(u32::try_from(count)?.to_le_bytes());
        println!("{script:?}: {} letters, {} n-grams, {} bytes", alphabet.len(), nodes.len(), trie.len());
        tries.extend(trie);
        alphabets.push(alphabet);
    }
    let glyphs = glyphs::Glyphs::new(alphabets, &corpora);
    let tables = [
        ("ngrams.bin", [directory, tries, vec![0; MAX_LANES]].concat()),
        ("glyphs.bin", glyphs.table()),
        ("sieve.bin", sieve::train(&corpora, &glyphs)),
        ("twins.bin", sieve::twins()),
    ];

    let size: usize = tables.iter().map(|(_, table)| table.len()).sum();
    println!("{size} bytes in all");
    if size > SIZE_LIMIT {
        return Err(format!("the model must fit {SIZE_LIMIT} bytes").into());
    }
    Ok(tables)
}

#[test]
#[ignore = "needs the training text in CHARWIRE_CORPUS/train"]
fn the_committed_model_is_what_training_gives() {
    let corpus = PathBuf::from(env::var_os("CHARWIRE_CORPUS").expect("set CHARWIRE_CORPUS")).join("train");
    for (name, table) in train(&corpus).unwrap() {
        let committed = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/detect/model").join(name)).unwrap();
        assert!(table == committed, "{name} is stale");
    }
}
