//! Estimates what each letter costs after those before it, in each language of a script and in its open lane.

use crate::cldr::Locales;
use crate::corpus::{Corpus, Weighted, words_of};
use crate::costs::{byte, cost};
use crate::languages::{LARGE, Script};
use crate::layout::{BIAS, BIT, END, FIRST_LETTER, NUMBER, ORDER, SPECIAL, START, UNKNOWN};
use crate::letters::{fold, script_of};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use unicode_normalization::UnicodeNormalization;

/// Letters without capitals, with their numbers.
pub type Alphabet = BTreeMap<char, u16>;

/// Up to four letters, each plus one, the last lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Gram(u64);

impl Gram {
    const EMPTY: Self = Self(0);

    fn then(self, letter: u16) -> Self {
        const { assert!(ORDER <= 4) };
        Self(self.0 << 16 | u64::from(letter + 1))
    }

    fn len(self) -> usize {
        (64 - self.0.leading_zeros() as usize).div_ceil(16)
    }

    fn context(self) -> Self {
        Self(self.0 >> 16)
    }

    fn last(self, count: usize) -> Self {
        Self(self.0 & u64::MAX.checked_shr(64 - 16 * count as u32).unwrap_or(0))
    }

    fn shorter(self) -> Self {
        self.last(self.len() - 1)
    }

    /// Itself, and each shorter one that is not empty.
    fn suffixes(self) -> impl Iterator<Item = Self> {
        (1..=self.len()).map(move |count| self.last(count))
    }

    fn letters(self) -> Vec<u16> {
        (0..self.len()).rev().map(|place| (self.0 >> (16 * place)) as u16 - 1).collect()
    }
}

/// A letter must be this frequent in some language to get a number.
const RAREST_LETTER: f64 = 1.5e-6;
/// How many unseen letters a context expects for each kind that it has seen.
const NOVELTY: f64 = 3.;

/// How many n-grams the script's table keeps, and how long they may be.
fn plan(script: Script) -> (usize, usize) {
    match script {
        Script::Latin => (23_000, ORDER),
        Script::Cyrillic => (8_000, ORDER),
        Script::Cjk => (12_000, 2),
        Script::Devanagari => (5_000, ORDER),
        Script::Arabic => (4_000, 3),
        Script::Greek | Script::Hebrew | Script::Thai => (2_500, 3),
        // Learnt from running text but used for names, so it must expect the unexpected.
        Script::HalfWidthKana => (800, 2),
        _ => (800, 3),
    }
}

/// How often each n-gram ends a letter or a word in one language.
#[derive(Default)]
struct Counts {
    grams: FxHashMap<Gram, f64>,
    /// For each context, the count of all that follows it, and of the different letters that do.
    contexts: FxHashMap<Gram, (f64, f64)>,
    letters: usize,
    /// For each letter, the ASCII one that it behaves like, or else itself.
    bases: Vec<u16>,
}

impl Counts {
    fn new(
        script: Script,
        alphabet: &Alphabet,
        words: &Weighted,
        web_pairs: &[(String, f64)],
        counters: &[(String, f64)],
        news: &[(String, f64)],
        order: usize,
    ) -> Self {
        let number = |char: char| match script_of(char) == Some(script) {
            true => alphabet.get(&fold(char)).copied().unwrap_or(UNKNOWN),
            false => END,
        };
        let mut longest = FxHashMap::<Gram, f64>::default();
        for (word, weight) in words {
            word.chars().map(number).chain([END]).fold(Gram::EMPTY.then(START), |before, letter| {
                let gram = before.last(order - 1).then(letter);
                *longest.entry(gram).or_default() += weight;
                gram
            });
        }
        // The web's counts are far larger, but noisier, and lack the starts of words.
        let worth = if script == Script::Cjk { 3e6 } else { 1e6 };
        let scale = worth / web_pairs.iter().map(|(_, count)| count).sum::<f64>();
        for (pair, count) in web_pairs {
            let letters: Vec<u16> = pair.chars().map(number).collect();
            for pair in letters.windows(2).filter(|pair| pair[0] != END) {
                *longest.entry(Gram::EMPTY.then(pair[0]).then(pair[1])).or_default() += count * scale;
            }
        }
        // So few that they leave as much to all other letters.
        for (letter, share) in counters {
            *longest.entry(letter.chars().map(number).fold(Gram::EMPTY.then(NUMBER), Gram::then)).or_default() +=
                share * NOVELTY * counters.len() as f64;
        }
        let scale = 8e6 / news.iter().map(|(_, share)| share).sum::<f64>();
        for (text, share) in news.iter().filter(|(text, _)| text.trim().chars().all(|char| number(char) != END)) {
            let letters =
                text.chars().zip(0..).map(|(char, at)| if at == 0 && char == ' ' { START } else { number(char) });
            *longest.entry(letters.fold(Gram::EMPTY, Gram::then).last(order)).or_default() += share * scale;
        }
        let mut counts = Self { letters: alphabet.len() + 1, bases: bases(alphabet), ..Self::default() };
        for (gram, count) in in_order(&longest) {
            gram.suffixes().for_each(|suffix| *counts.grams.entry(suffix).or_default() += count);
        }
        for (gram, count) in in_order(&counts.grams) {
            let context = counts.contexts.entry(gram.context()).or_default();
            *context = (context.0 + count, context.1 + count.min(1.));
        }
        counts
    }

    fn count(&self, gram: Gram) -> f64 {
        self.grams.get(&gram).copied().unwrap_or(0.)
    }

    fn total(&self) -> f64 {
        self.contexts.get(&Gram::EMPTY).map_or(0., |context| context.0)
    }

    /// The probability of the gram's last letter after the others, by Witten and Bell's interpolation.
    fn probability(&self, gram: Gram) -> f64 {
        if gram.len() == 1 {
            return self.count(gram) / self.total() + 0.001 / self.letters as f64;
        }
        let mut shorter = self.probability(gram.shorter());
        // An unseen pair with an accent is as likely as it is without.
        if gram.len() == 2 {
            let base = |letter: Gram| self.bases[letter.0 as usize - 1];
            let plain = Gram::EMPTY.then(base(gram.context())).then(base(gram.shorter()));
            if plain != gram {
                shorter *= (self.probability(plain) / self.probability(plain.shorter())).clamp(0.02, 4.);
            }
        }
        self.contexts.get(&gram.context()).map_or(shorter, |(total, kinds)| {
            (self.count(gram) + NOVELTY * kinds * shorter) / (total + NOVELTY * kinds)
        })
    }
}

fn bases(alphabet: &Alphabet) -> Vec<u16> {
    let base = |(&letter, &number): (&char, &u16)| {
        let stroked = "æøœßłđðþıħə".chars().zip("aoosldttihe".chars()).find(|pair| pair.0 == letter).map(|pair| pair.1);
        let plain = stroked.or(letter.nfd().next()).filter(char::is_ascii);
        plain.and_then(|plain| alphabet.get(&fold(plain))).map_or(number, |&plain| plain)
    };
    (0..FIRST_LETTER).chain(alphabet.iter().map(base)).collect()
}

/// Sums of floats depend on their order.
fn in_order(counts: &FxHashMap<Gram, f64>) -> Vec<(Gram, f64)> {
    let mut counts: Vec<_> = counts.iter().map(|(&gram, &count)| (gram, count)).collect();
    counts.sort_unstable_by_key(|&(gram, _)| gram);
    counts
}

fn alphabet(script: Script, corpora: &[&Corpus], locales: &Locales) -> Alphabet {
    let frequent = |pieces: &Weighted| {
        let mut counts = BTreeMap::<char, f64>::new();
        for (text, weight) in pieces {
            text.chars().for_each(|char| *counts.entry(fold(char)).or_default() += weight);
        }
        let least = (RAREST_LETTER * counts.values().sum::<f64>()).max(3.);
        counts.into_iter().filter(move |&(_, count)| count > least).map(|(letter, _)| letter)
    };
    let counted = corpora.iter().flat_map(|corpus| frequent(&corpus.web_chars).chain(frequent(&corpus.words)));
    // Korean needs every syllable.
    let needed =
        locales.values().filter(|_| script != Script::Cjk).flat_map(|locale| locale.letters.iter().copied().map(fold));
    let letters: BTreeSet<char> = counted.chain(needed).filter(|&char| script_of(char) == Some(script)).collect();
    letters.into_iter().zip(FIRST_LETTER..).collect()
}

/// The words of all the script's languages. Names come mostly from the large ones.
fn all_words(script: Script, corpora: &[&Corpus], locales: &Locales) -> Weighted {
    let weighed = |words: &Weighted, most: f64| -> Weighted {
        let scale = (most / words.iter().map(|(_, weight)| weight).sum::<f64>()).min(1.);
        words.iter().map(|(word, weight)| (word.clone(), weight * scale)).collect()
    };
    let untaught = locales.iter().filter(|(tag, _)| corpora.iter().all(|corpus| corpus.tag != *tag));
    let names = untaught.flat_map(|(_, locale)| {
        let words: BTreeSet<String> = locale.names.iter().flat_map(|name| words_of(script, name)).collect();
        weighed(&words.into_iter().map(|word| (word, 1.)).collect(), 2_000.)
    });
    let is_large = |corpus: &Corpus| LARGE.split(' ').chain(["en"]).any(|tag| tag == corpus.tag);
    let most = |corpus: &Corpus| if is_large(corpus) { 40_000. } else { 10_000. };
    corpora.iter().flat_map(|corpus| weighed(&corpus.words, most(corpus))).chain(names).collect()
}

/// The n-grams that save the most over backing off, with all their parts.
fn most_useful(script: Script, lanes: &[Counts], alphabet: &Alphabet) -> BTreeSet<Gram> {
    let is_special = |letter: &u16| script == Script::Latin && *letter >= FIRST_LETTER + 26;
    let mut gains = FxHashMap::<Gram, f64>::default();
    for counts in lanes {
        for (&gram, count) in counts.grams.iter().filter(|(gram, _)| gram.len() > 1) {
            let gain = libm::log2(counts.probability(gram) / counts.probability(gram.shorter())).abs();
            *gains.entry(gram).or_default() += gain * count / counts.total();
        }
    }
    let mut ranked = in_order(&gains);
    // Encodings are told apart by the letters that ASCII lacks.
    for (gram, gain) in &mut ranked {
        *gain *= if gram.letters().iter().any(is_special) { 25. } else { 1. };
    }
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut kept: BTreeSet<Gram> = (0..FIRST_LETTER + alphabet.len() as u16).map(|n| Gram::EMPTY.then(n)).collect();
    let size = kept.len() + plan(script).0;
    // What cannot stand beside a letter tells as much as what often does.
    let accented = alphabet.range('\u{80}'..'\u{180}').filter(|_| script == Script::Latin).map(|(_, &letter)| letter);
    let is_common = |&letter: &u16| lanes.iter().any(|counts| counts.probability(Gram::EMPTY.then(letter)) > 0.002);
    for (plain, accented) in accented.filter(is_common).flat_map(|letter| (FIRST_LETTER..).take(26).zip([letter; 26])) {
        kept.extend([Gram::EMPTY.then(plain).then(accented), Gram::EMPTY.then(accented).then(plain)]);
    }
    kept.extend(ranked.iter().map(|&(gram, _)| gram).filter(|gram| gram.context() == Gram::EMPTY.then(NUMBER)));
    for (mut gram, _) in ranked {
        while gram != Gram::EMPTY {
            kept.extend(gram.suffixes());
            gram = gram.context();
        }
        if kept.len() >= size {
            break;
        }
    }
    kept
}

/// One lane's cost for each of `kept`, as `BIAS` describes it.
fn column(kept: &BTreeSet<Gram>, probability: impl Fn(Gram) -> f64) -> Vec<i32> {
    let probabilities: FxHashMap<Gram, f64> = kept.iter().map(|&gram| (gram, probability(gram))).collect();
    let mut listed = FxHashMap::<Gram, (f64, f64)>::default();
    for gram in kept.iter().filter(|gram| gram.len() > 1) {
        let (own, shorter) = listed.entry(gram.context()).or_default();
        (*own, *shorter) = (*own + probabilities[gram], *shorter + probabilities[&gram.shorter()]);
    }
    let back_off = |context: Gram| {
        listed
            .get(&context)
            .map_or(1., |(own, shorter)| ((1. - own).max(1e-6) / (1. - shorter).max(1e-6)).clamp(0.002, 4.))
    };
    let all_back_offs = |gram: Gram| gram.suffixes().map(back_off).product::<f64>();
    kept.iter().map(|&gram| cost(probabilities[&gram] * all_back_offs(gram) / all_back_offs(gram.context()))).collect()
}

/// The script's letters, and each kept n-gram's cost in each lane.
pub fn train(script: Script, corpora: &[&Corpus], locales: &Locales) -> (Alphabet, BTreeMap<Vec<u16>, Vec<u8>>) {
    let unknown = libm::exp2(-f64::from(script.unknown_letter() / BIT));
    if script == Script::Other {
        let rows = [(START, 1.), (END, 0.2), (UNKNOWN, unknown), (SPECIAL, 1.), (NUMBER, 1.)];
        return (Alphabet::new(), rows.map(|(letter, p)| (vec![letter], vec![byte(cost(p) + BIAS)])).into());
    }
    let (alphabet, order) = (alphabet(script, corpora, locales), plan(script).1);
    let counts = |corpus: &&Corpus| {
        Counts::new(script, &alphabet, &corpus.words, &corpus.web_pairs, &corpus.counters, &corpus.news, order)
    };
    let mut lanes: Vec<Counts> = corpora.iter().map(counts).collect();
    // The open lane knows what words look like, but no language's habits.
    let open_order = if script == Script::Latin { order } else { order - 1 };
    let web_pairs: Weighted = corpora.iter().flat_map(|corpus| corpus.web_pairs.clone()).collect();
    let web_pairs = if script == Script::Cjk { &web_pairs[..] } else { &[] };
    lanes.push(Counts::new(script, &alphabet, &all_words(script, corpora, locales), web_pairs, &[], &[], open_order));
    let kept = most_useful(script, &lanes, &alphabet);

    // Names bring other languages' spellings into any text.
    let foreign = if script == Script::HalfWidthKana { 0.3 } else { 0.04 };
    let open: FxHashMap<Gram, f64> = kept.iter().map(|&gram| (gram, lanes[corpora.len()].probability(gram))).collect();
    // Half-width kana are rare, though their own table makes each letter cheap.
    let start = if script == Script::HalfWidthKana { 1. / 128. } else { 1. };
    let columns: Vec<Vec<i32>> = (lanes.iter().take(script.lanes().len()))
        .map(|counts| {
            column(&kept, |gram| match gram {
                _ if gram == Gram::EMPTY.then(START) || gram == Gram::EMPTY.then(NUMBER) => start,
                _ if gram == Gram::EMPTY.then(UNKNOWN) => unknown,
                _ => (1. - foreign) * counts.probability(gram) + foreign * open[&gram],
            })
        })
        .collect();
    let row = |index: usize| columns.iter().map(|column| byte(column[index] + BIAS)).collect();
    let mut nodes: BTreeMap<_, _> = kept.iter().enumerate().map(|(index, gram)| (gram.letters(), row(index))).collect();
    if script == Script::Latin {
        nodes.extend(special_letters(corpora, &alphabet));
    }
    (alphabet, nodes)
}

/// In a run of a language's own special letters, as typed to try a keyboard, each is as likely as any other.
fn special_letters(corpora: &[&Corpus], alphabet: &Alphabet) -> BTreeMap<Vec<u16>, Vec<u8>> {
    let mut rows = BTreeMap::new();
    for (lane, corpus) in corpora.iter().enumerate() {
        let special: Vec<&u16> = corpus.letters.range('\u{80}'..).filter_map(|letter| alphabet.get(letter)).collect();
        // Vietnamese has so many that any bytes would be such a run.
        for &&letter in special.iter().filter(|_| special.len() < 32) {
            let row = rows.entry(vec![SPECIAL, letter]).or_insert_with(|| vec![u8::MAX; corpora.len() + 1]);
            row[lane] = byte(cost(1. / special.len() as f64));
        }
    }
    rows
}
