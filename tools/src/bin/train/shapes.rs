//! Estimates what all languages share: where capitals stand, and what stands beside what.

use crate::cldr::Locales;
use crate::corpus::Corpus;
use crate::glyphs::Glyphs;
use crate::languages::Script;
use crate::layout::{BIT, Case, Glyph, LETTER, Place, ROLES, Role};
use crate::{byte, cost, knob};
use rustc_hash::FxHashMap;

/// How many lines of each language's sentences are read. The web's lines have more signs, and all count.
const SENTENCES: usize = 2000;
/// One line in so many is also read in capitals, and one as a row of fields.
const IN_CAPITALS: usize = 8;
const AS_FIELDS: usize = 3;

pub struct Shapes {
    sizes: [[f64; 3]; Case::COUNT],
    /// In the languages that have spaces between their words, and in the others.
    roles: [[[f64; ROLES]; Place::COUNT]; 2],
}

impl Shapes {
    pub fn new(corpora: &[Corpus], locales: &Locales, glyphs: &Glyphs) -> Self {
        let mut shapes = Self { sizes: [[0.; 3]; Case::COUNT], roles: [[[0.; ROLES]; Place::COUNT]; 2] };
        let mut known = FxHashMap::default();
        let mut read = |line: &str, runs_on: bool, weight: f64| {
            let chars = line.chars().chain(['\n']);
            shapes.count(
                chars.map(|char| (char, *known.entry(char).or_insert_with(|| glyphs.get(char)))),
                runs_on,
                weight,
            );
        };
        let mut delimiters = ",;|\t\"".chars().cycle();
        for corpus in corpora.iter().filter(|corpus| corpus.script != Script::HalfWidthKana) {
            let sentences = corpus.sentences.lines().step_by(corpus.sentences.lines().count() / SENTENCES + 1);
            let web_lines = corpus.web_lines.lines().take(200).map(|line| (line, knob("WEBLINES", 2.)));
            let measures = locales[corpus.tag].measures.iter().map(|measure| (&measure[..], knob("MEASURES", 1.)));
            for (number, (line, weight)) in
                sentences.map(|line| (line, 1.)).chain(web_lines).chain(measures).enumerate()
            {
                let mut styles = vec![line.to_owned()];
                styles.extend((number % IN_CAPITALS == 0).then(|| line.to_uppercase()));
                let delimit = |char| if char == ' ' { delimiters.next().unwrap_or(char) } else { char };
                styles.extend((number % AS_FIELDS == 0).then(|| line.chars().map(delimit).collect()));
                styles.iter().for_each(|line| read(line, corpus.script.runs_on(), weight));
            }
        }
        shapes
    }

    fn count(&mut self, chars: impl Iterator<Item = (char, Glyph)>, runs_on: bool, weight: f64) {
        let (mut place, mut case, mut script, mut last) = (Place::START, Case::Start, None, '\n');
        let (mut before_word, mut letters) = (place, 0);
        for (char, glyph) in chars {
            let own = glyph.kind.checked_sub(LETTER).map(|kind| Script::ALL[usize::from(kind / 4)]);
            if script.is_some() && own != script {
                case = case.after_word();
            }
            let role = own.map_or(glyph.kind, |own| if own.runs_on() { Role::RunOn } else { Role::Word } as u8);
            // A sign that repeats has a price of its own.
            if own.map_or(char != last, |_| own != script) {
                (before_word, letters) = (place, 0);
                self.roles[usize::from(runs_on)][place.index()][usize::from(role)] += weight;
                place = place.then(role);
            }
            if own.is_some() {
                let size = usize::from(glyph.kind % 4);
                self.sizes[case as usize][size] += weight;
                letters += 1;
                (case, place) = (case.then(size), before_word.after_word(role, letters));
            }
            (script, last) = (own, char);
        }
    }

    /// What a role costs here beyond its own cost, which is nothing for a word.
    pub fn lift(&self, place: usize, role: usize) -> i32 {
        const DRAWING: usize = Role::Drawing as usize;
        const SYMBOL: usize = Role::Symbol as usize;
        const JUNK: usize = Role::Junk as usize;
        // The corpus has no drawings and no damage.
        let (place, role) = match (place / 3, role) {
            (DRAWING, DRAWING) => return -8 * BIT,
            (JUNK, JUNK) => return -8 * BIT,
            (JUNK, _) | (_, JUNK) => return 0,
            (DRAWING, _) => (3 * SYMBOL + place % 3, role),
            (_, DRAWING) => (place, SYMBOL),
            _ => (place, role),
        };
        let is_run_on = role == Role::RunOn as usize;
        let counts = |place: usize, role: usize| {
            self.roles[1][place][role] + if is_run_on { 0. } else { self.roles[0][place][role] }
        };
        // The share of the role in some places, drawn toward `prior` where they are seldom seen.
        let share = |places: std::ops::Range<usize>, prior: f64| {
            const DOUBT: f64 = 30.;
            let all: f64 = places.clone().flat_map(|place| (0..ROLES).map(move |role| counts(place, role))).sum();
            (places.map(|place| counts(place, role)).sum::<f64>() + DOUBT * prior) / (all + DOUBT)
        };
        let anywhere = share(0..Place::COUNT, 0.);
        let here = share(place..place + 1, share(place / 3 * 3..place / 3 * 3 + 3, anywhere));
        // What the corpus has of a sign that is out of place is mostly damage.
        let is_sign = |role: usize| role >= Role::Stop as usize;
        let sharpened = |lift: i32| match lift > 0 && (is_sign(role) || is_sign(place / 3)) {
            true => (f64::from(lift) * knob("SHARP", 1.5)) as i32,
            false => lift,
        };
        let lift = sharpened(cost(here / anywhere)).clamp(-8 * BIT, knob("LIFTCAP", 11.) as i32 * BIT);
        match role {
            _ if role == Role::ShortWord as usize => 0,
            _ if role <= Role::RunOn as usize => cost(anywhere) + lift,
            _ => lift,
        }
    }

    /// The bytes of `shapes.bin`.
    pub fn table(&self) -> Vec<u8> {
        let sizes = self.sizes.iter().flat_map(|&[small, capital, _]| {
            [cost(small / (small + capital)), cost(capital / (small + capital)), 0].map(byte)
        });
        let lifts = (0..Place::COUNT).flat_map(|place| (0..ROLES).map(move |role| self.lift(place, role) as u8));
        sizes.chain(lifts).collect()
    }
}
