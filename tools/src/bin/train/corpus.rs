//! One language's training data. Its folder holds, in UTF-8:
//!
//! - `chars.tsv` and `char-pairs.tsv`: text, a tab, and how often the web has it;
//! - any of `sentences.txt` and `web-lines.txt`: running text;
//! - any of `words.txt` and `word-pairs.txt`: one a line, the most frequent first.

use crate::recitals;
use std::error::Error;
use std::path::Path;
use std::{fs, io};
use unicode_normalization::UnicodeNormalization;

/// Pieces of text, each with its weight.
pub type Weighted = Vec<(String, f64)>;

const RECITAL_WEIGHT: f64 = 4.;

pub struct Corpus {
    pub tag: &'static str,
    pub text: Weighted,
    pub recitals: Weighted,
    pub web_chars: Weighted,
    pub web_pairs: Weighted,
}

impl Corpus {
    pub fn read(root: &Path, tag: &'static str) -> Result<Self, Box<dyn Error>> {
        let read = |name: &str| {
            let path = root.join(tag).join(name);
            fs::read_to_string(&path)
                .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
        };
        let counts = |name: &str| -> Result<Weighted, Box<dyn Error>> {
            let row =
                |line: &str| line.rsplit_once('\t').and_then(|(text, n)| Some((text.to_owned(), n.parse().ok()?)));
            let table = read(name)?;
            Ok(table
                .lines()
                .map(|line| row(line).ok_or(format!("{tag}/{name}: bad line {line:?}")))
                .collect::<Result<_, _>>()?)
        };
        let mut text = Weighted::new();
        // Zipf's law turns a rank into a count.
        for (name, top) in
            [("sentences.txt", 0.), ("web-lines.txt", 0.), ("words.txt", 6000.), ("word-pairs.txt", 1000.)]
        {
            if root.join(tag).join(name).exists() {
                let weight = |rank: usize| 1. + top / (rank as f64 + 10.);
                text.extend(read(name)?.lines().enumerate().map(|(rank, line)| (line.nfc().collect(), weight(rank))));
            }
        }
        let respelled = |pieces: Weighted| with_other_spellings(tag, pieces);
        Ok(Self {
            tag,
            text: respelled(text),
            recitals: respelled(recitals::of(tag).map(|word| (word, RECITAL_WEIGHT)).collect()),
            web_chars: respelled(counts("chars.tsv")?),
            web_pairs: respelled(counts("char-pairs.tsv")?),
        })
    }
}

/// Adds the spellings that legacy encodings force on a language.
fn with_other_spellings(tag: &str, mut pieces: Weighted) -> Weighted {
    let swap = |text: &str, from: &str, to: &str| -> String {
        text.chars()
            .map(|char| from.chars().zip(to.chars()).find(|pair| pair.0 == char).map_or(char, |pair| pair.1))
            .collect()
    };
    let respell = |text: &str| match tag {
        "ro" => swap(text, "șțȘȚşţŞŢ", "şţŞŢșțȘȚ"),
        "fa" => swap(text, "یک", "يك"),
        "vi" => text.chars().flat_map(tone_apart).collect(),
        _ => text.chars().flat_map(half_width).collect(),
    };
    if matches!(tag, "ro" | "fa" | "vi" | "ja") {
        // Japanese gains only its half-width words, so that the rest does not count twice.
        let others: Weighted = pieces.iter().map(|(text, weight)| (respell(text), *weight)).collect();
        pieces.extend(others.into_iter().filter(|(text, _)| !text.trim().is_empty()));
    }
    pieces
}

/// A Vietnamese letter as windows-1258 has it: precomposed if the page can, else with its tone as a mark.
fn tone_apart(letter: char) -> Vec<char> {
    if "àáèéíóùúÀÁÈÉÍÓÙÚ".contains(letter) {
        return vec![letter];
    }
    let (tones, rest): (Vec<char>, Vec<char>) =
        [letter].into_iter().nfd().partition(|c| "\u{300}\u{301}\u{303}\u{309}\u{323}".contains(*c));
    rest.into_iter().nfc().chain(tones).collect()
}

/// Kana of either kind in half width, and a space for anything else.
fn half_width(char: char) -> Vec<char> {
    let katakana = match char {
        'ぁ'..='ゖ' => char::from_u32(char as u32 + 0x60).expect("a katakana"),
        'ァ'..='ー' => char,
        _ => return vec![' '],
    };
    let narrow = |wide: char| ('ｦ'..='ﾟ').find(|&narrow| [narrow].into_iter().nfkd().eq([wide])).unwrap_or(' ');
    [katakana].into_iter().nfd().map(narrow).collect()
}
