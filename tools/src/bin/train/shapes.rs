//! Estimates what all languages share: where capitals stand, and what stands beside what.

use crate::cldr::Locales;
use crate::corpus::Corpus;
use crate::costs::{byte, cost};
use crate::glyphs::Glyphs;
use crate::languages::Script;
use crate::layout::{BIT, Case, Glyph, LETTER, Place, ROLES, Role, SIZES};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many lines of each language's sentences are read. The web's lines have more signs, and all count.
const SENTENCES: usize = 2000;
/// One line in so many is also read in capitals, and one as a row of fields.
const IN_CAPITALS: usize = 8;
const AS_FIELDS: usize = 3;

/// The roles of words come first.
const WORDS: usize = Role::RunOn as usize + 1;

pub struct Shapes {
    sizes: [[f64; SIZES]; Case::COUNT],
    /// By the role of the language's own words.
    roles: [[[f64; ROLES]; Place::COUNT]; WORDS],
}

impl Shapes {
    pub fn new(corpora: &[Corpus], locales: &Locales, glyphs: &Glyphs) -> Self {
        let mut shapes = Self { sizes: [[0.; SIZES]; Case::COUNT], roles: [[[0.; ROLES]; Place::COUNT]; WORDS] };
        let mut known = FxHashMap::default();
        let mut read = |line: &str, own_role: Role, weight: f64| {
            let chars = line.chars().chain(['\n']);
            shapes.count(
                chars.map(|char| (char, *known.entry(char).or_insert_with(|| glyphs.get(char)))),
                own_role,
                weight,
            );
        };
        let mut delimiters = ",;|\t\"".chars().cycle();
        for corpus in corpora.iter().filter(|corpus| corpus.script != Script::HalfWidthKana) {
            let sentences = corpus.sentences.lines().step_by(corpus.sentences.lines().count() / SENTENCES + 1);
            let web_lines = corpus.web_lines.lines().take(200).map(|line| (line, 2.));
            let measures = locales[corpus.tag].measures.iter().map(|measure| (&measure[..], 1.));
            for (number, (line, weight)) in
                sentences.map(|line| (line, 1.)).chain(web_lines).chain(measures).enumerate()
            {
                let mut styles = vec![line.to_owned()];
                styles.extend((number % IN_CAPITALS == 0).then(|| line.to_uppercase()));
                let delimit = |char| if char == ' ' { delimiters.next().unwrap_or(char) } else { char };
                styles.extend((number % AS_FIELDS == 0).then(|| line.chars().map(delimit).collect()));
                styles.iter().for_each(|line| read(line, corpus.script.role(), weight));
            }
        }
        shapes
    }

    fn count(&mut self, chars: impl Iterator<Item = (char, Glyph)>, own_role: Role, weight: f64) {
        let (mut place, mut case, mut script, mut last) = (Place::START, Case::Start, None, '\n');
        let (mut before_word, mut letters) = (place, 0);
        for (char, glyph) in chars {
            let own = glyph.kind.checked_sub(LETTER).map(|kind| Script::ALL[usize::from(kind / 4)]);
            if script.is_some() && own != script {
                case = case.after_word();
            }
            let role = own.map_or(glyph.kind, |own| own.role() as u8);
            // A sign that repeats has a price of its own.
            if own.map_or(char != last, |_| own != script) {
                (before_word, letters) = (place, 0);
                self.roles[own_role as usize][place.index()][usize::from(role)] += weight;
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
        const SYMBOL: usize = Role::Symbol as usize;
        const DRAWING: usize = Role::Drawing as usize;
        const SPACE: usize = Role::Space as usize;
        const DELIMITER: usize = Role::Delimiter as usize;
        const STOP: usize = Role::Stop as usize;
        const APOSTROPHE: usize = Role::Apostrophe as usize;
        const JUNK: usize = Role::Junk as usize;
        const SPACED: usize = Role::Spaced as usize;
        // The corpus has no drawings and no damage, and its symbols were strewn in at random.
        match (place / 3, role) {
            (_, role) if role == Role::ShortLatin as usize => 0,
            (DRAWING, DRAWING) => -2 * BIT,
            (JUNK, JUNK) => -8 * BIT,
            (JUNK, _) | (_, JUNK) => 0,
            (SYMBOL, ..=SPACED) => 10 * BIT,
            (DRAWING, ..=SPACED) | (..=SPACED, SYMBOL | DRAWING) => 7 * BIT,
            (SYMBOL | DRAWING, _) | (_, SYMBOL | DRAWING) => 0,
            // Few words start with an apostrophe, but the corpus has it for each Greek Ά that was misread.
            (APOSTROPHE, SPACED) if !place.is_multiple_of(3) => self.counted_lift(place, role) + 6 * BIT,
            // A field may be blank.
            (SPACE, DELIMITER) if place % 3 == 2 => self.counted_lift(place, role).min(0),
            // Anything may end a field.
            (STOP.., SPACE | DELIMITER) => self.counted_lift(place, role).min(2 * BIT),
            _ => self.counted_lift(place, role),
        }
    }

    fn counted_lift(&self, place: usize, role: usize) -> i32 {
        // A word is priced as in the languages whose own it is, and a sign as in all.
        let languages = if (Role::Spaced as usize..WORDS).contains(&role) { role..role + 1 } else { 0..WORDS };
        let counts = |places: Range<usize>| {
            let rows = || self.roles[languages.clone()].iter().flat_map(|own| &own[places.clone()]);
            (rows().map(|row| row[role]).sum::<f64>(), rows().flatten().sum::<f64>())
        };
        // How much more often than expected it stands in these places. Little is learnt where little is expected.
        let ratio = |places: Range<usize>, share: f64| {
            let (seen, all) = counts(places);
            (seen + 1.) / (all * share + 1.)
        };
        let (seen, all) = counts(0..Place::COUNT);
        let anywhere = seen / all;
        let after_role = ratio(place / 3 * 3..place / 3 * 3 + 3, anywhere);
        let lift = cost(after_role * ratio(place..place + 1, anywhere * after_role));
        // What the corpus has of a sign that touches a word where it should not is mostly damage.
        let touches = role.min(place / 3) < WORDS && role.max(place / 3) >= Role::Stop as usize;
        let lift = if lift > 0 && touches { (f64::from(lift) * 1.3) as i32 } else { lift };
        lift.clamp(-8 * BIT, 11 * BIT) + if role < WORDS { cost(anywhere) } else { 0 }
    }

    /// The bytes of `shapes.bin`.
    pub fn table(&self) -> Vec<u8> {
        let sizes = self.sizes.iter().enumerate().flat_map(|(case, &[small, ascii, _, other])| {
            let capital = cost((ascii + other) / (small + ascii + other));
            // Program names have capitals inside. What else the corpus has there is mojibake.
            let inside = if case == Case::AfterSmall as usize { 7 * BIT } else { 0 };
            [cost(small / (small + ascii + other)), capital, 0, capital + inside].map(byte)
        });
        let lifts = (0..Place::COUNT).flat_map(|place| (0..ROLES).map(move |role| self.lift(place, role) as u8));
        sizes.chain(lifts).collect()
    }
}
