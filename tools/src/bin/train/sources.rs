//! The words, names and lines of each language that made-up inputs are drawn from.

use crate::cldr::Locale;
use crate::corpus::Corpus;
use crate::layout::Role;
use crate::letters::{fold, script_of};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

/// Things to draw from, each by its weight.
pub struct Urn<T>(Vec<(f64, T)>);

impl<T> Urn<T> {
    pub fn new(items: impl Iterator<Item = (T, f64)>) -> Self {
        let mut total = 0.;
        let running = |(item, weight)| {
            total += weight;
            (total, item)
        };
        Self(items.map(running).collect())
    }

    pub fn draw(&self, rng: &mut Rng) -> Option<&T> {
        let point = rng.f64() * self.0.last()?.0;
        Some(&self.0.get(self.0.partition_point(|&(total, _)| total < point))?.1)
    }
}

/// What there is to write in one language. All of it has more than ASCII.
pub struct Source<'a> {
    pub tag: &'a str,
    /// Whether its words have no spaces between them.
    pub runs_on: bool,
    pub lines: Vec<Vec<char>>,
    pub words: Vec<&'a str>,
    pub names: Vec<&'a str>,
    pub measures: Vec<&'a str>,
    pub letters: Urn<char>,
    pub counters: Urn<&'a str>,
    /// The words and names that have each letter.
    pub by_letter: BTreeMap<char, Vec<&'a str>>,
}

impl<'a> Source<'a> {
    pub fn new(tag: &'a str, locale: &'a Locale, corpus: Option<&'a Corpus>) -> Self {
        let marked = |texts: BTreeSet<&'a str>| texts.into_iter().filter(|text| !text.is_ascii()).collect();
        let prose = || corpus.into_iter().flat_map(|corpus| corpus.sentences.lines().chain(corpus.web_lines.lines()));
        let runs_on = corpus.is_some_and(|corpus| corpus.script.role() == Role::RunOn) && tag != "ko";
        let listed = corpus.into_iter().flat_map(|corpus| corpus.listed.lines());
        let words = listed.chain(prose().filter(|_| !runs_on)).flat_map(|line| line.split(' '));
        let counted = corpus.into_iter().flat_map(|corpus| &corpus.web_chars);
        let letters = counted.filter_map(|(text, count)| Some((text.chars().next()?, libm::pow(*count, 0.6))));
        let words: Vec<&str> = marked(words.map(|word| word.trim_matches(|char| script_of(char).is_none())).collect());
        let names: Vec<&str> = marked(locale.names.iter().flat_map(|name| name.split(' ')).collect());
        let counters = corpus.into_iter().flat_map(|corpus| &corpus.counters);
        let mut by_letter = BTreeMap::<char, Vec<&str>>::new();
        for word in words.iter().chain(&names) {
            word.chars()
                .map(fold)
                .filter(|letter| locale.letters.contains(letter) && !letter.is_ascii())
                .for_each(|letter| by_letter.entry(letter).or_default().push(word));
        }
        Self {
            tag,
            runs_on,
            lines: prose().filter(|line| !line.is_ascii()).map(|line| line.chars().collect()).collect(),
            words,
            names,
            by_letter,
            counters: Urn::new(counters.map(|(letter, share)| (&letter[..], *share))),
            measures: marked(locale.measures.iter().chain(&locale.currencies).map(String::as_str).collect()),
            letters: Urn::new(letters.filter(|(char, _)| !char.is_ascii() && script_of(*char).is_some())),
        }
    }
}
