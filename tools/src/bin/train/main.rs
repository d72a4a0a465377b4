//! Trains the detector's model: `cargo run --release -p charwire-tools --bin train -- CORPUS CLDR src/detect/model`.
//!
//! CORPUS has a folder for each language; `corpus` says what is in one. CLDR is the folder `common` of Unicode's locale
//! data. The same data gives the same bytes.

mod classifier;
mod cldr;
mod corpus;
mod costs;
#[path = "../../../../src/detect/model/features.rs"]
mod features;
mod glyphs;
#[path = "../../../../src/detect/model/guessed.rs"]
#[allow(dead_code)]
mod guessed;
#[path = "../../../../src/detect/model/languages.rs"]
#[allow(dead_code)]
mod languages;
#[path = "../../../../src/detect/model/layout.rs"]
mod layout;
mod letters;
mod lingua;
mod ngrams;
mod pages;
mod samples;
mod shapes;
mod sources;
mod spellings;
mod trie;
#[path = "../../../../src/detect/tuning.rs"]
#[allow(dead_code)]
mod tuning;

use anyhow::{Result, bail};
use corpus::Corpus;
use languages::{Script, WIDE};
use layout::BIAS;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SIZE_LIMIT: usize = 3_000_000;

fn main() -> Result<()> {
    let [_, corpus, cldr, out] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: train CORPUS CLDR OUT");
    };
    Ok(train(corpus, cldr)?.iter().try_for_each(|(name, table)| fs::write(out.join(name), table))?)
}

/// Each file of the model, with its name.
fn train(corpus: &Path, cldr: &Path) -> Result<[(&'static str, Vec<u8>); 5]> {
    let (locales, news) = (cldr::read(cldr)?, lingua::files()?);
    let mut corpora = Vec::new();
    for script in Script::ALL {
        for tag in script.tags() {
            let tag = tag.to_str()?;
            // The crates have no pairs of ideographs and no combining marks.
            let is_alphabet = matches!(script, Script::Latin | Script::Cyrillic | Script::Greek | Script::Armenian);
            let news = news.get(tag).filter(|_| is_alphabet && tag != "vi" || matches!(tag, "ar" | "fa" | "he" | "ur"));
            let news = news.map_or(Ok(Vec::new()), |file| lingua::read(file))?;
            corpora.push(Corpus::read(corpus, &locales, news, script, tag)?);
        }
    }

    let (mut directory, mut tries, mut alphabets) = (Vec::new(), Vec::new(), Vec::new());
    for script in Script::ALL {
        let own: Vec<&Corpus> = corpora.iter().filter(|corpus| corpus.script == script).collect();
        let (alphabet, nodes) = ngrams::train(script, &own, &locales);
        let (trie, count) = trie::pack(&nodes);
        directory.extend(u32::try_from(Script::ALL.len() * 8 + tries.len())?.to_le_bytes());
        directory.extend(u32::try_from(count)?.to_le_bytes());
        println!("{script:?}: {} letters, {} n-grams, {} bytes", alphabet.len(), nodes.len(), trie.len());
        tries.extend(trie);
        let least = |letter: u16| nodes[&vec![letter]].iter().min().map_or(0, |&cost| i32::from(cost) - BIAS);
        alphabets.push(alphabet.iter().map(|(&char, &letter)| (char, (letter, least(letter)))).collect());
    }
    let glyphs = glyphs::Glyphs::new(alphabets, &corpora);
    let shapes = shapes::Shapes::new(&corpora, &locales, &glyphs);
    let pages = pages::Page::all();
    let twins = pages::twins(&pages);
    let mut samples = samples::Samples::new(&corpora, &locales, &glyphs, &pages);
    let tables = [
        // Costs are read whole vectors at a time.
        ("ngrams.bin", [directory, tries, vec![0; WIDE]].concat()),
        ("glyphs.bin", glyphs.table()),
        ("shapes.bin", shapes.table()),
        ("classifier.bin", classifier::train(&mut samples, &twins)),
        ("twins.bin", twins.iter().flat_map(|set| set.to_le_bytes()).collect()),
    ];

    let size: usize = tables.iter().map(|(_, table)| table.len()).sum();
    println!("{size} bytes in all");
    if size > SIZE_LIMIT {
        bail!("the model must fit {SIZE_LIMIT} bytes");
    }
    Ok(tables)
}

#[test]
#[ignore = "needs the training text in CHARWIRE_CORPUS/train, and CLDR 41 in CHARWIRE_CLDR"]
fn the_committed_model_is_what_training_gives() {
    let folder = |name: &str| PathBuf::from(env::var_os(name).unwrap_or_else(|| panic!("set {name}")));
    for (name, table) in train(&folder("CHARWIRE_CORPUS").join("train"), &folder("CHARWIRE_CLDR")).unwrap() {
        let committed = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/detect/model").join(name)).unwrap();
        assert!(table == committed, "{name} is stale");
    }
}
