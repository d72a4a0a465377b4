//! One language's training data. Its folder holds, in UTF-8, any of:
//!
//! - `sentences.txt` and `web-lines.txt`: running text;
//! - `words.txt` and `word-pairs.txt`: one a line, the most frequent first;
//! - `chars.tsv` and `char-pairs.tsv`: text, a tab, and how often the web has it.

use crate::cldr::Locales;
use crate::languages::Script;
use crate::letters::{fold, script_of};
use crate::spellings;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// Pieces of text, each with its weight.
pub type Weighted = Vec<(String, f64)>;

/// The weight of a word with a letter that is not the language's. The web has many such that are mojibake.
const FOREIGN: f64 = 0.02;
const FOREIGN_IN_NEWS: f64 = 0.004;
/// Counts are raised to this power, since names and tables have more rare words than prose has.
const FLATTEN: f64 = 0.65;
const FLATTEN_NEWS: f64 = 0.6;

pub struct Corpus {
    pub tag: &'static str,
    pub script: Script,
    /// The letters that it needs.
    pub letters: BTreeSet<char>,
    /// Without capitals, in order.
    pub words: Weighted,
    /// The words and pairs of words that the folder lists, one a line.
    pub listed: String,
    pub sentences: String,
    pub web_lines: String,
    pub web_chars: Weighted,
    pub web_pairs: Weighted,
    /// The letters that follow a number, as counters and units do, with their shares.
    pub counters: Weighted,
    /// N-grams, as `lingua` gives them.
    pub news: Weighted,
}

impl Corpus {
    pub fn read(root: &Path, locales: &Locales, news: Weighted, script: Script, tag: &'static str) -> Result<Self> {
        let locale = locales.get(tag).context(format!("CLDR lacks {tag}"))?;
        let read = |name: &str| -> Result<String> {
            let path = root.join(tag).join(name);
            let text = if path.exists() { fs::read_to_string(&path)?.nfc().collect() } else { String::new() };
            Ok(text)
        };
        let counts = |name: &str| -> Result<Weighted> {
            let row = |line: &str| line.rsplit_once('\t').and_then(|(text, n)| Some((text.into(), n.parse().ok()?)));
            read(name)?
                .lines()
                .map(|line| row(line).with_context(|| format!("{tag}/{name}: bad line {line:?}")))
                .collect()
        };
        let (sentences, web_lines) = (read("sentences.txt")?, read("web-lines.txt")?);

        let mut counted = FxHashMap::<String, f64>::default();
        let mut count = |text: &str, weight: f64| {
            let text = if script == Script::HalfWidthKana { &spellings::half_width(text) } else { text };
            words_of(script, text).for_each(|word| *counted.entry(word).or_default() += weight);
        };
        count(&sentences, 1.);
        count(&web_lines, 1.);
        // Zipf's law turns a rank into a count.
        for (name, top) in [("words.txt", 6000.), ("word-pairs.txt", 1000.)] {
            read(name)?.lines().zip(10..).for_each(|(line, rank)| count(line, 1. + top / f64::from(rank)));
        }
        let names: BTreeSet<&str> = locale.names.iter().flat_map(|name| name.split(' ')).collect();
        names.iter().for_each(|name| count(name, 1.));

        // Seldom in prose, but a whole column in a price list.
        locale.currencies.iter().filter(|symbol| !symbol.is_ascii()).for_each(|symbol| count(symbol, 30_000.));

        let mut letters = locale.letters.clone();
        let second = spellings::second(tag, &letters.iter().collect::<String>());
        letters.extend(second.iter().flat_map(|(text, _)| text.chars()));
        let is_own = |text: &str| {
            let is_foreign = |char: char| !char.is_ascii() && char.is_alphabetic() && !letters.contains(&fold(char));
            !matches!(script, Script::Latin | Script::Cyrillic) || !text.chars().any(is_foreign)
        };
        let respelled = |pieces: Weighted, foreign: f64| -> Weighted {
            let spell = |(text, weight): (String, f64)| {
                let weight = if is_own(&text) { weight } else { weight * foreign };
                let second = spellings::second(tag, &text).map(|(text, share)| (text, weight * share));
                second.into_iter().chain([(text, weight)])
            };
            pieces.into_iter().flat_map(spell).collect()
        };
        let mut words: Weighted = counted.into_iter().map(|(word, n)| (word, libm::pow(n, FLATTEN))).collect();
        words.sort_by(|a, b| a.0.cmp(&b.0));
        let (web_chars, web_pairs) = (counts("chars.tsv")?, respelled(counts("char-pairs.tsv")?, FOREIGN));
        let news = news.into_iter().map(|(gram, share)| (gram, libm::pow(share, FLATTEN_NEWS))).collect();
        let (words, news) = (respelled(words, FOREIGN), respelled(news, FOREIGN_IN_NEWS));
        let listed = read("words.txt")? + &read("word-pairs.txt")?;
        let counters = if script == Script::Cjk { counters(&web_chars, &locale.measures) } else { Vec::new() };
        Ok(Self { tag, script, letters, words, listed, sentences, web_lines, web_chars, web_pairs, counters, news })
    }
}

/// The text has all but no digits, so these are CLDR's units of one letter, as often as the web has that letter.
fn counters(web_chars: &Weighted, measures: &BTreeSet<String>) -> Weighted {
    let units: BTreeSet<&str> = measures.iter().map(|text| text.trim_start_matches(char::is_numeric)).collect();
    let is_unit = |text: &str| units.contains(text) && text.chars().all(|char| script_of(char) == Some(Script::Cjk));
    let counts = || web_chars.iter().filter(|(text, _)| is_unit(text));
    let all: f64 = counts().map(|(_, count)| count).sum();
    counts().map(|(letter, count)| (letter.clone(), count / all)).collect()
}

/// The text's words of one script, without capitals.
pub fn words_of(script: Script, text: &str) -> impl Iterator<Item = String> {
    let words = text.split(move |char| script_of(char) != Some(script)).filter(|word| !word.is_empty());
    words.map(|word| word.chars().map(fold).collect())
}
