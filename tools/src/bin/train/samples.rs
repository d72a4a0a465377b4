//! Makes up the inputs that the classifier learns from: prose, names, tables, signs and noise, in a given encoding. When
//! the detector fails on a kind of input, this is where to add it.

use crate::cldr::Locales;
use crate::corpus::Corpus;
use crate::glyphs::Glyphs;
use crate::guessed::{GUESSED, VARIANTS};
use crate::languages::{LARGE, REGIONAL, Script};
use crate::layout::{BIT, LETTER, Role};
use crate::letters::script_of;
use crate::pages::Page;
use crate::sources::{Source, Urn};
use crate::spellings;
use fastrand::Rng;

/// What stands between the items of a table, a page or a program. `9` is a number, and `w` and `W` an ASCII word.
#[rustfmt::skip]
const GAPS: [&str; 44] = [
    " ", " ", " ", " ", " w ", " w ", " W ", " W ", " 9 ", ", ", ". ", "\n", "\n", "\r\n", ",", ";", "\t", "|", ",9,", ";W;",
    "\t9\t", "|W|", "\",\"", "\"\nw \"", "</w><w>", "=", ": ", "-", "/", "_", " (", ") ", "'", ".w ", "   ", "!", "? ", "9",
    "\\n", " %s", "\\fI", " &", "}{", "][",
];

/// Where the signs of each role stand. `_` is the sign, and `x` a letter.
#[rustfmt::skip]
const USES: [(Role, &[&str]); 14] = [
    (Role::Space, &["w_w", "W_W", "_W", "_x", "_ W", "w_", "W_", "9_9", "9_x", "9_w", "._ W", "w_:", "_", "___", "_ _ ", "_9", "_W", "_ W", "_x W"]),
    (Role::Currency, &["_9", "_9", "_ 9", "9_", "9 _", "_", "(_)", "x_9"]),
    (Role::Unit, &["9_", "9_x", "9 _x", "9 _", "9_9", "9 _ 9", "_9", "_x", "(_x)", "x_ 9", "_"]),
    (Role::Power, &["9 x_", "9x_", "/x_", "x_", "x_ 9", "9_", "9_ w", "w_"]),
    (Role::Micro, &["9 _x", "9_x", "_x", "(_x)", "_x/x"]),
    (Role::Apostrophe, &["w_s", "W_s", "wn_t", "x_w", "x_W", "w_", "_w", "_W", "_w_", "w_ll", "w_re", "9_"]),
    (Role::Quote, &["_w", "_W", "w_", "w._", "w,_", "_ w", "_x_", "9_"]),
    (Role::Opening, &["_w", "_W"]),
    (Role::Closing, &["W_", "w_", "W _"]),
    (Role::Stop, &["w_", "w_ W", "w_w", "w _", "_w"]),
    (Role::Dash, &["w _ w", "W _ W", "w_w", "W_W", "9_9", "_ W", "_"]),
    (Role::Hyphen, &["w_w", "w _ w", "_ W"]),
    (Role::Symbol, &["_ 9", "_ W", "_9", "_W", "W_", "w _ w", "_"]),
    (Role::Wide, &["W_", "9_", "_W", "9_9", "__", "_"]),
];

/// The characters that programs have chosen to part fields with, because their data lacks them.
const DELIMITERS: &str = "¬¬§§¦¦¤·¶£¥µþþþþÇÿ│";

pub struct Samples<'a> {
    rng: Rng,
    glyphs: &'a Glyphs,
    pages: &'a [Page],
    /// The model's languages, then the other locales.
    sources: Vec<Source<'a>>,
    taught: usize,
    english: Vec<&'a str>,
    /// For each page: its usual sources, its signs, and its lines and blocks.
    usual: Vec<Urn<usize>>,
    signs: Vec<Urn<char>>,
    drawing: Vec<Vec<char>>,
}

impl<'a> Samples<'a> {
    pub fn new(corpora: &'a [Corpus], locales: &'a Locales, glyphs: &'a Glyphs, pages: &'a [Page]) -> Self {
        let corpus = |tag: &str| corpora.iter().find(|corpus| corpus.tag == tag);
        let mut sources: Vec<_> = locales.iter().map(|(tag, locale)| Source::new(tag, locale, corpus(tag))).collect();
        sources.retain(|source| source.names.len() > 20);
        sources.sort_by_key(|source| corpus(source.tag).is_none());
        let is_in = |list: &str, tag: &str| list.split(' ').any(|listed| listed == tag);
        let weight = |tag: &str| {
            if is_in(LARGE, tag) {
                2.
            } else if is_in(REGIONAL, tag) {
                0.5
            } else {
                1.
            }
        };
        let usual = |page: &Page| {
            let places = sources.iter().zip(0..).filter(|(source, _)| page.tags.contains(&source.tag));
            Urn::new(places.map(|(source, place)| (place, weight(source.tag))))
        };
        let is_drawing = |char: &char| glyphs.get(*char).kind == Role::Drawing as u8;
        let signs = |page: &Page| {
            // A script's own punctuation is met in its prose, and not among ASCII words.
            let is_common = |char: char| !matches!(char, '\u{370}'..'\u{2000}') && !is_drawing(&char);
            let signs = page.chars.iter().filter(|&&char| glyphs.get(char).kind < LETTER && is_common(char));
            Urn::new(signs.map(|&sign| (sign, libm::exp2(-0.7 * f64::from(glyphs.get(sign).cost) / f64::from(BIT)))))
        };
        let english = corpus("en").into_iter().flat_map(|corpus| corpus.sentences.split_whitespace());
        Self {
            rng: Rng::with_seed(1),
            taught: sources.partition_point(|source| corpus(source.tag).is_some()),
            english: english.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect(),
            usual: pages.iter().map(usual).collect(),
            signs: pages.iter().map(signs).collect(),
            drawing: pages.iter().map(|page| page.chars.iter().copied().filter(is_drawing).collect()).collect(),
            glyphs,
            pages,
            sources,
        }
    }

    /// Text in the encoding at this place in `GUESSED`, with a high byte.
    fn in_page(&mut self, place: usize) -> Vec<u8> {
        let mut writer = Writer { rng: self.rng.fork(), all: self, place, page: &self.pages[place] };
        std::iter::repeat_with(|| writer.sample()).flatten().find(|bytes| !bytes.is_ascii()).unwrap_or_default()
    }

    /// Text in the lane's encoding, or in the variant that is guessed along with it.
    pub fn in_lane(&mut self, lane: usize) -> Vec<u8> {
        let variant = VARIANTS.iter().find(|[base, _]| *base == GUESSED[lane].0).filter(|_| self.rng.f64() < 0.25);
        self.in_page(variant.and_then(|[_, name]| GUESSED.iter().position(|page| page.0 == *name)).unwrap_or(lane))
    }

    pub fn in_ebcdic(&mut self) -> Vec<u8> {
        let places: Vec<usize> = (0..self.pages.len()).filter(|&place| self.pages[place].is_ebcdic).collect();
        let place = places[self.rng.usize(..places.len())];
        self.in_page(place)
    }

    /// Text in a page that nobody has, or a chart of bytes, which every page reads equally well.
    pub fn in_no_page(&mut self, like: usize) -> Vec<u8> {
        if self.rng.f64() < 0.15 {
            let (first, gap) =
                (self.rng.u8(0x80..0xF8), [&b""[..], b"", b" ", b"\n", b",", b" = 0\n"][self.rng.usize(..6)]);
            return (first..=0xFF).take(self.rng.usize(4..32)).flat_map(|byte| [&[byte], gap].concat()).collect();
        }
        let mut shuffled: Vec<u8> = (0..=0xFF).collect();
        self.rng.shuffle(&mut shuffled[0x80..]);
        self.in_page(like).into_iter().map(|byte| shuffled[usize::from(byte)]).collect()
    }
}

/// Makes up one input. A step gives `None` where the page cannot spell what was drawn.
struct Writer<'a> {
    all: &'a Samples<'a>,
    place: usize,
    page: &'a Page,
    rng: Rng,
}

impl<'a> Writer<'a> {
    fn chance(&mut self, probability: f64) -> bool {
        self.rng.f64() < probability
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.rng.choice(items).copied()
    }

    fn sample(&mut self) -> Option<Vec<u8>> {
        let count = self.pick(&[1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 6, 9, 16])?;
        let is_unusual = self.chance(0.07);
        let source = self.source(is_unusual)?;
        // English has little but signs and other people's names.
        let signs = if self.page.tags.contains(&"en") { 0.25 } else { 0.05 };
        let mut text = match () {
            _ if self.page.is_ebcdic && self.chance(0.5) => self.fill(&"W w 9   ".repeat(count), ' '),
            _ if self.chance(signs) => self.items(count, |writer| writer.sign())?,
            _ if self.chance(0.05) && !self.page.is_multi_byte => {
                self.drawing().or_else(|| self.prose(source, count))?
            }
            _ if self.chance(signs / 5.) => self.delimited(source, count)?,
            _ if self.chance(0.015) => self.keys(source, count)?,
            _ if self.chance(0.35) => self.prose(source, count)?,
            _ => self.list(source, count)?,
        };
        if self.chance(0.12) {
            text = capitals(source.tag, &text);
        }
        if source.tag == "ja" && self.chance(0.12) {
            text = spellings::with_half_width(&text);
        }
        if self.chance(0.005) {
            text = spellings::with_latin_look_alikes(&text);
        }
        let mut bytes = self.encode(&text).or_else(|| self.encode(&spellings::second(source.tag, &text)?.0))?;
        if self.chance(0.005) {
            // Any character can turn up anywhere, and so can damage.
            let stray = self.pick(&self.page.chars)?;
            let damage = [self.rng.u8(0x80..)];
            let stray = if self.chance(0.2) { &damage } else { self.page.code(stray)? };
            let ends = (0..bytes.len()).filter(|&at| !self.page.is_multi_byte || bytes[at] < b'0');
            let at = self.rng.choice(ends.collect::<Vec<_>>()).unwrap_or(bytes.len());
            bytes.splice(at..at, stray.iter().copied());
        }
        if self.chance(if self.page.is_multi_byte { 0.01 } else { 0.03 }) {
            bytes.truncate(self.rng.usize(..=bytes.len()));
        }
        Some(bytes)
    }

    /// A language of the page, or else any that it can spell.
    fn source(&mut self, is_unusual: bool) -> Option<&'a Source<'a>> {
        let Samples { sources, taught, usual, .. } = self.all;
        for _ in 0..if is_unusual { 20 } else { 0 } {
            let among = if self.chance(0.6) { *taught } else { sources.len() };
            let source = &sources[self.rng.usize(..among)];
            // The East Asian sets have a few accented letters, which nobody writes words with.
            let is_spelled = |char: char| {
                char.is_ascii()
                    || self.page.code(char).is_some_and(|code| code.len() <= 2)
                        && !(self.page.is_multi_byte && script_of(char) == Some(Script::Latin))
            };
            if (0..3).all(|_| self.rng.choice(&source.names).is_some_and(|name| name.chars().all(is_spelled))) {
                return Some(source);
            }
        }
        Some(&sources[*usual[self.place].draw(&mut self.rng)?])
    }

    fn prose(&mut self, source: &Source, count: usize) -> Option<String> {
        let line = self.rng.choice(&source.lines)?;
        let marked: Vec<usize> = (0..line.len()).filter(|&at| !line[at].is_ascii()).collect();
        let first = self.rng.usize(..marked.len());
        let is_dense = 2 * marked.len() > line.len();
        let last = (first + count * if is_dense { 3 } else { 1 } - 1).min(marked.len() - 1);
        let (mut start, mut end) = (marked[first], marked[last] + 1);
        if !(source.runs_on && is_dense) {
            start = line[..start].iter().rposition(|&char| char == ' ').map_or(0, |space| space + 1);
            end += line[end..].iter().position(|&char| char == ' ').unwrap_or(line.len() - end);
        } else {
            start -= line[..start].iter().rev().take_while(|char| char.is_ascii()).count();
        }
        let piece = String::from_iter(&line[start..end.min(start + 120)]);
        let before = self.pick(&["", "", "w ", "w ", ", ", "\"", ">"])?;
        let after = self.pick(&["", "", " w", " w", " W", "\n"])?;
        Some(self.fill(before, ' ') + &piece + &self.fill(after, ' '))
    }

    /// Words and names, now and then of another language.
    fn list(&mut self, source: &'a Source, count: usize) -> Option<String> {
        let is_names = self.chance(0.6);
        let other = if self.chance(0.15) { self.source(true)? } else { source };
        self.items(count, |writer| {
            let source = if writer.chance(0.5) { source } else { other };
            let word = writer.word(source)?;
            Some(if is_names { initial(source.tag, &word) } else { word })
        })
    }

    fn word(&mut self, source: &Source) -> Option<String> {
        let is_east_asian = matches!(source.tag, "ja" | "ko" | "zh-Hans" | "zh-Hant");
        let length = self.rng.usize(1..5);
        let word = match () {
            _ if self.chance(0.03) => self.sign()?,
            _ if is_east_asian && self.chance(0.15) => {
                let counter = source.counters.draw(&mut self.rng)?.to_string();
                let any = source.letters.draw(&mut self.rng)?.to_string();
                self.fill("9", ' ') + if self.chance(0.7) { &counter } else { &any }
            }
            _ if self.chance(0.02) => {
                let measure = self.pick(&source.measures)?;
                if measure.contains(|char: char| char.is_ascii_digit()) {
                    measure.into()
                } else {
                    format!("7 {measure}")
                }
            }
            // The names of East Asia, and elsewhere initials, codes and what people type to try an encoding.
            _ if self.chance(if is_east_asian { 0.3 } else { 0.025 }) => {
                (0..length).map(|_| source.letters.draw(&mut self.rng).copied()).collect::<Option<_>>()?
            }
            _ if !is_east_asian && self.chance(0.025) => {
                let mut special: Vec<char> = source.by_letter.keys().copied().collect();
                self.rng.shuffle(&mut special);
                special.into_iter().take(2 + length).collect()
            }
            // Names have a language's rare letters far more often than its words do.
            _ if !is_east_asian && self.chance(0.3) => {
                let words = self.rng.choice(source.by_letter.values())?;
                self.pick(words)?.into()
            }
            _ if source.words.is_empty() || self.chance(0.25) => self.pick(&source.names)?.into(),
            _ => self.pick(&source.words)?.into(),
        };
        let is_wide = is_east_asian && self.chance(0.03);
        Some(if is_wide { spellings::full_width(&self.fill(["9", "W", "x9"][length % 3], ' ')) } else { word })
    }

    fn items(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> Option<String>) -> Option<String> {
        let gap = |writer: &mut Self| writer.pick(&GAPS).map(|gap| writer.fill(gap, '_'));
        let mut text = if self.chance(0.3) { String::new() } else { gap(self)? };
        for left in (0..count).rev() {
            text += &item(self)?;
            if left > 0 || self.chance(0.7) {
                text += &gap(self)?;
            }
        }
        Some(text)
    }

    fn sign(&mut self) -> Option<String> {
        let sign = *self.all.signs[self.place].draw(&mut self.rng)?;
        let role = self.all.glyphs.get(sign).kind;
        let uses = USES.iter().find(|(known, _)| *known as u8 == role).map_or(&["_"][..], |(_, uses)| uses);
        // A column has the same sign in many rows.
        let rows = self.pick(&[1, 1, 1, 1, 2, 3, 6, 12])?;
        let (pattern, gap) = (self.pick(uses)?, self.pick(&GAPS[..22])?);
        Some(self.fill(&vec![pattern; rows].join(gap), sign))
    }

    /// Letters by themselves, as in a keyboard map or a table for sorting.
    fn keys(&mut self, source: &Source, count: usize) -> Option<String> {
        let pattern = self.pick(&["'_' ", "_ ", "_\t", "_,", "_", "_9 ", "+_ ", "[_]"])?;
        let mut text = String::new();
        for _ in 0..count {
            let letter = *source.letters.draw(&mut self.rng)?;
            let both = letter.to_lowercase().chain(letter.to_uppercase());
            both.take(self.rng.usize(1..3)).for_each(|letter| text += &self.fill(pattern, letter));
        }
        Some(text)
    }

    /// Boxes and block art, also between the escapes that colour it.
    fn drawing(&mut self) -> Option<String> {
        let mut text = String::new();
        for _ in 0..self.rng.usize(1..8) {
            let any = self.pick(&self.all.drawing[self.place])?;
            let common = self.pick(&['─', '═', '│', '║', '█', '▄', '▀', '░', '▒', '▓', '▌', '▐'])?;
            let piece = if self.chance(0.5) { any } else { common };
            let pattern = self.pick(&[
                "_", "_", "__", "____", "_ ", "_\n", "_ W ", "_W", "9_", "  _", "\x1B[9m_", "\x1B[9C_", "-_",
            ])?;
            text += &self.fill(pattern, piece);
        }
        Some(text)
    }

    /// A table with a high byte between its fields.
    fn delimited(&mut self, source: &Source, count: usize) -> Option<String> {
        let usual = self.rng.choice(DELIMITERS.chars().collect::<Vec<_>>())?;
        let delimiter = if self.chance(0.95) { usual } else { self.pick(&self.page.chars)? };
        self.page.code(delimiter).filter(|code| code.len() == 1)?;
        let (mut text, marked) = (String::new(), self.pick(&[0., 0.3, 0.5])?);
        for _ in 0..2 * count + 1 {
            let pattern = self.pick(&["9", "9", "W", "W", "W", "w", "", "w", "W\n9", "w\n9", "W\nW", "\n9"])?;
            text +=
                &if self.chance(marked) { initial(source.tag, &self.word(source)?) } else { self.fill(pattern, ' ') };
            text.push(delimiter);
        }
        Some(text + &self.fill("W", ' '))
    }

    /// Fills in a pattern of `GAPS` or `USES`.
    fn fill(&mut self, pattern: &str, sign: char) -> String {
        let piece = |char: char| match char {
            '_' => sign.into(),
            '9' => self.rng.u32(..1000).to_string(),
            'x' => self.rng.alphabetic().into(),
            'w' => self.pick(&self.all.english).unwrap_or_default().into(),
            'W' => initial("en", self.pick(&self.all.english).unwrap_or_default()),
            _ => char.to_string(),
        };
        pattern.chars().map(piece).collect()
    }

    /// A writer types ASCII for a sign that the page lacks.
    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for char in text.chars() {
            let typed =
                || self.page.code(if char.is_whitespace() { ' ' } else { '"' }).filter(|_| script_of(char).is_none());
            bytes.extend(self.page.code(char).or_else(typed)?);
        }
        if self.page.is_visual {
            bytes.reverse();
        }
        Some(bytes)
    }
}

/// Turkish has its own capital I, and Greek capitals mostly lose their accents.
fn capitals(tag: &str, text: &str) -> String {
    let spelled =
        spellings::second(tag, text).filter(|_| matches!(tag, "tr" | "az" | "el") && !text.len().is_multiple_of(4));
    spelled.map_or(text.into(), |(text, _)| text).to_uppercase()
}

fn initial(tag: &str, word: &str) -> String {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    (if first == "i" && tag == "tr" { "İ".into() } else { first.to_uppercase() }) + rest
}
