//! Estimates what each letter costs after the two before it, in each language of a script.

use crate::corpus::{Corpus, Weighted};
use crate::cost;
use crate::glyphs::{fold, script_of};
use crate::layout::{BOUNDARY, Script};
use std::collections::BTreeMap;

/// Letters in lower case, with their numbers.
pub type Alphabet = BTreeMap<char, u16>;
/// One to three letters.
pub type Gram = Vec<u16>;

/// Any letter that the script's table lacks.
pub const UNKNOWN: u16 = BOUNDARY + 1;
/// A letter must be this frequent in some language to get a number.
const RAREST_LETTER: f64 = 1.5e-6;
/// The web's counts weigh as much as a text of this many letters. They are far larger, but noisier.
const WEB_LETTERS: f64 = 1e6;

/// How much of any text is spelled as the other languages of its script are.
const FOREIGN: f64 = 0.02;

struct Plan {
    /// How many pairs and triples the table keeps.
    size: usize,
    longest: usize,
    /// What a letter keeps of its probability when the table lacks its pair, and its triple.
    back_off: [f64; 2],
    unknown: f64,
}

fn plan(script: Script) -> Plan {
    let alphabetic = |size| Plan { size, longest: 3, back_off: [1. / 32., 0.5], unknown: 1. / 4096. };
    match script {
        Script::Latin => alphabetic(11_500),
        Script::Cyrillic => alphabetic(6_000),
        Script::Arabic => alphabetic(4_000),
        Script::Cjk => Plan { size: 8_000, longest: 2, back_off: [0.6, 1.], unknown: 1. / 4096. },
        Script::Greek | Script::Hebrew | Script::Thai => alphabetic(3_000),
        // Learnt from running text but used for names, so it must expect the unexpected.
        Script::HalfWidthKana => Plan { size: 1_500, longest: 2, back_off: [0.5, 1.], unknown: 1. / 4096. },
        Script::Other => Plan { size: 0, longest: 1, back_off: [1., 1.], unknown: 1. / 16. },
        _ => alphabetic(1_500),
    }
}

fn numbers(script: Script, alphabet: &Alphabet, text: &str) -> Vec<u16> {
    let number = |char: char| match script_of(char) == Some(script) {
        true => alphabet.get(&fold(char)).copied().unwrap_or(UNKNOWN),
        false => BOUNDARY,
    };
    text.chars().map(number).collect()
}

fn for_each_gram(script: Script, alphabet: &Alphabet, text: &str, mut take: impl FnMut(&[u16])) {
    for word in numbers(script, alphabet, text).split(|&letter| letter == BOUNDARY).filter(|word| !word.is_empty()) {
        let word = [&[BOUNDARY], word, &[BOUNDARY]].concat();
        for end in 2..=word.len() {
            (1..=plan(script).longest.min(end)).for_each(|n| take(&word[end - n..end]));
        }
    }
}

/// How often each n-gram ends a letter or a word in one language.
#[derive(Default)]
struct Counts {
    grams: BTreeMap<Gram, f64>,
    /// For each context, the count of all that follows it, and of the different letters that do.
    contexts: BTreeMap<Gram, (f64, f64)>,
}

impl Counts {
    fn new(script: Script, alphabet: &Alphabet, corpus: &Corpus) -> Self {
        let mut counts = Self::default();
        for (line, weight) in corpus.text.iter().chain(&corpus.recitals) {
            for_each_gram(script, alphabet, line, |gram| counts.add(gram, *weight));
        }
        let scale = WEB_LETTERS / corpus.web_chars.iter().map(|(_, count)| count).sum::<f64>();
        for (pair, count) in &corpus.web_pairs {
            let letters = numbers(script, alphabet, pair);
            // The web's counts lack the starts of words.
            for pair in letters.windows(2).filter(|pair| pair[0] != BOUNDARY) {
                counts.add(pair, count * scale);
                counts.add(&pair[1..], count * scale);
            }
        }
        counts.grams.retain(|gram, _| !gram.contains(&UNKNOWN));
        for (gram, &count) in &counts.grams {
            let context = counts.contexts.entry(gram[..gram.len() - 1].to_vec()).or_default();
            *context = (context.0 + count, context.1 + count.min(1.));
        }
        counts
    }

    fn add(&mut self, gram: &[u16], count: f64) {
        match self.grams.get_mut(gram) {
            Some(total) => *total += count,
            None => _ = self.grams.insert(gram.to_vec(), count),
        }
    }

    /// The probability of the gram's last letter after the others, by Witten and Bell's interpolation.
    fn probability(&self, gram: &[u16], floor: f64) -> f64 {
        // The lists repeat their words, which makes novelty look rarer than it is.
        const NOVELTY: f64 = 4.;
        let count = self.grams.get(gram).copied().unwrap_or(0.);
        let (total, kinds) = self.contexts.get(&gram[..gram.len() - 1]).copied().unwrap_or((0., 1.));
        match gram {
            [_] => count / total.max(1.) + floor,
            _ => (count + NOVELTY * kinds * self.probability(&gram[1..], floor)) / (total + NOVELTY * kinds),
        }
    }
}

fn alphabet(script: Script, corpora: &[Corpus]) -> Alphabet {
    let shares = |pieces: &Weighted| {
        let mut counts = BTreeMap::<char, f64>::new();
        for (text, weight) in pieces {
            text.chars()
                .filter(|&c| script_of(c) == Some(script))
                .for_each(|c| *counts.entry(fold(c)).or_default() += weight);
        }
        let total: f64 = counts.values().sum();
        counts
            .into_iter()
            .filter(move |&(_, count)| count > 2. && count / total > RAREST_LETTER)
            .map(|(letter, _)| letter)
    };
    let letters = corpora.iter().flat_map(|corpus| shares(&corpus.web_chars).chain(shares(&corpus.text)));
    let letters: std::collections::BTreeSet<char> = letters.collect();
    letters.into_iter().zip(UNKNOWN + 1..).collect()
}

/// The script's letters, and the costs by language of every letter alone and of the most used pairs and triples.
pub fn train(script: Script, corpora: &[Corpus]) -> (Alphabet, BTreeMap<Gram, Vec<u8>>) {
    let (plan, alphabet) = (plan(script), alphabet(script, corpora));
    let mut languages: Vec<Counts> = corpora.iter().map(|corpus| Counts::new(script, &alphabet, corpus)).collect();
    languages.resize_with(script.languages().len(), Counts::default);

    let mut use_of = BTreeMap::<&Gram, f64>::new();
    for counts in &languages {
        let mut totals = [0.; 4];
        counts.grams.iter().for_each(|(gram, count)| totals[gram.len()] += count);
        for (gram, count) in counts.grams.iter().filter(|(gram, _)| gram.len() > 1) {
            // A missing pair loses more than a missing triple.
            let worth = if gram.len() == 2 { 8. } else { 1. };
            *use_of.entry(gram).or_default() += worth * count / totals[gram.len()];
        }
    }
    for (recital, _) in corpora.iter().flat_map(|corpus| &corpus.recitals) {
        for_each_gram(script, &alphabet, recital, |gram| _ = use_of.get_mut(&gram.to_vec()).map(|used| *used += 1.));
    }
    let mut ranked: Vec<(&Gram, f64)> = use_of.into_iter().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let longer = ranked.iter().take(plan.size).flat_map(|(gram, _)| [gram[..2].to_vec(), gram.to_vec()]);
    let singles = (0..alphabet.len() as u16 + 2).map(|letter| vec![letter]);

    // Names bring the letters of the script's other languages into any text.
    let floor = |letter: u16| {
        let average =
            languages.iter().map(|counts| counts.probability(&[letter], 0.)).sum::<f64>() / languages.len() as f64;
        0.002 / (alphabet.len() + 1) as f64 + FOREIGN * average
    };
    let row = |gram: &Gram| -> Vec<u8> {
        let kept = match gram[..] {
            [UNKNOWN] => return vec![cost(plan.unknown); languages.len()],
            [BOUNDARY] if script == Script::Other => return vec![cost(0.2)],
            [_] => plan.back_off[0],
            [first, _] if first != BOUNDARY => plan.back_off[1],
            _ => 1.,
        };
        let floor = floor(gram[gram.len() - 1]);
        languages.iter().map(|counts| cost(kept * counts.probability(gram, floor))).collect()
    };
    (alphabet.clone(), singles.chain(longer).map(|gram| (gram.clone(), row(&gram))).collect())
}
