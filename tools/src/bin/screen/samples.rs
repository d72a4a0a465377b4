//! Makes up short pieces of text as feeds have them, and misreads them.

use crate::Result;
use charwire::{Converter, Encoding, OnError};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Encodings that text is written or misread in, each as often as it is listed.
const LEGACY: &str = "cp1252 cp1252 cp1252 cp1252 latin1 cp1250 cp1250 cp1250 cp1250 cp1250 cp1251 \
    cp1251 cp1251 cp1253 cp1254 cp1254 cp1255 cp1256 cp1257 cp874 latin2 ISO-8859-5 ISO-8859-7 ISO-8859-15 macintosh \
    macintosh x-mac-cyrillic x-mac-ce IBM437 IBM850 IBM852 IBM866 KOI8-R KOI8-R Shift_JIS Shift_JIS EUC-JP GBK GBK GBK CP949 Big5 Big5";
/// Blocks that the corpus has next to nothing of: signs, which stand alone, and further scripts, which make words.
const SIGNS: [RangeInclusive<char>; 7] =
    ['¡'..='¿', '‐'..='…', '₠'..='₿', '℀'..='⋿', '─'..='➿', '🌀'..='🙏', '\u{FEFF}'..='\u{FEFF}'];
const SCRIPTS: [RangeInclusive<char>; 16] = [
    '๐'..='๙',
    'ހ'..='ް',
    '𐑐'..='𐑿',
    'ㄅ'..='ㄩ',
    'ա'..='ֆ',
    'ਅ'..='੍',
    'અ'..='્',
    'అ'..='్',
    'ಅ'..='್',
    'അ'..='്',
    'අ'..='ෟ',
    'ກ'..='໌',
    'က'..='ှ',
    'ሀ'..='ፚ',
    'ក'..='្',
    'ἀ'..='ῷ',
];

/// Blocks that tables list in order.
const LISTED: [RangeInclusive<char>; 7] =
    ['À'..='ɏ', 'Ά'..='ӿ', '₀'..='₉', 'ぁ'..='ㄩ', '一'..='龥', '가'..='힣', 'ｱ'..='ﾝ'];
/// Letters that phonetics and science put into Latin words.
const PHONETIC: &str = "ββθθχγαπλμδεκσφωɣðŋʃʒəɛɔɲʎɾʔˈːʰʲɑɪʊæ";
/// Latin letters, and the Cyrillic ones that a keyboard with both puts for them.
const LOOK_ALIKES: [&str; 2] = ["aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ"];
/// What code and templates put right before a word.
const PREFIXES: [&str; 9] = ["\\n", "\\t", "%s", "%d", "\\fB", "_", "&", "2", "x"];
/// What typography puts before and after a word.
#[rustfmt::skip]
const AROUND: [(&str, &str); 24] = [
    ("„", "“"), ("„", "”"), ("“", "”"), ("“", "”"), ("‘", "’"), ("‚", "‘"), ("«", "»"), ("«", "»"), ("»", "«"), ("‹", "›"), ("”", "”"),
    ("«\u{A0}", "\u{A0}»"), ("「", "」"), ("（", "），"), ("", "…"), ("", "’s"), ("l’", ""), ("", "\u{A0}:"), ("1\u{A0}", ""),
    ("", "–A"), ("", "™"), ("", "®"), ("(", ")"), ("", "."),
];
/// Combining accents, and the spacing ones that text from a PDF file has before the letter instead.
const ACCENTS: [&str; 2] = ["\u{301}\u{302}\u{303}\u{308}\u{30A}\u{30C}\u{327}", "´ˆ˜¨˚ˇ¸"];

/// Each with its horizontal line, its vertical one, and its corners and joints.
const BOXES: [(&str, &str, &str); 4] =
    [("─", "│", "┌┐└┘├┤┬┴┼"), ("─", "│", "┌┐└┘├┤┬┴┼╭╮╰╯"), ("═", "║", "╔╗╚╝╠╣╦╩╬╞╡╪╤╧"), ("━", "┃", "┏┓┗┛┣┫┳┻╋")];

#[derive(Default)]
struct Language {
    /// Those of its running text, in order, and then of its word list.
    words: Vec<String>,
    /// The places of the words with more than ASCII.
    foreign: Vec<usize>,
    /// Pairs of characters, and those that start with each character; each with the sum of the counts so far.
    pairs: Vec<(u64, String)>,
    followers: BTreeMap<char, Vec<(u64, String)>>,
}

impl Language {
    fn read(folder: &Path) -> Self {
        let file = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let text = ["sentences.txt", "web-lines.txt", "words.txt"].map(file).join("\n");
        let (mut pairs, mut followers) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (pair, count) in file("char-pairs.tsv").lines().filter_map(|line| line.split_once('\t')) {
            let (Some(first), Ok(count)) = (pair.chars().next(), count.parse::<u64>()) else { continue };
            let add = |list: &mut Vec<(u64, String)>, text: &str| {
                list.push((list.last().map_or(0, |last| last.0) + count, text.into()));
            };
            add(&mut pairs, pair);
            add(followers.entry(first).or_default(), &pair[first.len_utf8()..]);
        }
        Self { pairs, followers, ..Self::of(&text) }
    }

    fn of(text: &str) -> Self {
        let words = Vec::from_iter(text.split_ascii_whitespace().map(String::from));
        let foreign = (0..words.len()).filter(|&at| !words[at].is_ascii()).collect();
        Self { words, foreign, ..Self::default() }
    }

    /// A few words, one of which is not ASCII.
    fn phrase(&self, random: &mut Rng) -> Option<String> {
        let at = *random.choice(&self.foreign)?;
        Some(self.words[at..self.words.len().min(at + random.usize(1..4))].join(" "))
    }

    /// A word drawn pair by pair. Only scripts without ASCII need it, and some have little text.
    fn made_up_word(&self, random: &mut Rng) -> Option<String> {
        let draw = |list: &[(u64, String)], random: &mut Rng| {
            let drawn = random.u64(..list.last()?.0);
            Some(list[list.partition_point(|(sum, _)| *sum <= drawn)].1.clone())
        };
        let mut word = draw(&self.pairs, random).filter(|pair| pair.starts_with(|first| first > 'Ͱ'))?;
        for _ in 0..random.usize(..if self.followers.len() > 1000 { 18 } else { 8 }) {
            word += &draw(self.followers.get(&word.chars().next_back()?)?, random)?;
        }
        Some(word)
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

/// The names and patterns of each of CLDR's languages, most of which the corpus lacks.
fn locales(cldr: &Path) -> Result<Vec<Language>> {
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for path in [entries(&cldr.join("main"))?, entries(&cldr.join("subdivisions"))?].concat() {
        let (name, xml) = (path.file_stem().unwrap_or_default().to_string_lossy(), fs::read_to_string(&path)?);
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&xml, options)?;
        let own = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
        texts.entry(name.split('_').take(1).collect()).or_default().extend(own.map(String::from));
    }
    let languages = texts.into_values().map(|texts| Language::of(&Vec::from_iter(texts).join(" ")));
    Ok(languages.filter(|language| !language.foreign.is_empty()).collect())
}

/// The character of `to` that stands where this one does in `from`.
fn counterpart(char: char, [from, to]: [&str; 2]) -> Option<char> {
    from.chars().zip(to.chars()).find(|pair| pair.0 == char).map(|pair| pair.1)
}

/// Sound text that is not spelled as any language is.
fn odd(text: &str, random: &mut Rng) -> String {
    let mut letters = Vec::from_iter(text.chars().filter(|char| !char.is_ascii()));
    let Some(&letter) = random.choice(&letters) else { return text.into() };
    match random.u8(..16) {
        // Lists of letters.
        0 => (letter..).take(random.usize(1..9)).filter(|char| char.is_alphabetic()).collect(),
        11 => {
            let block = LISTED[random.usize(..LISTED.len())].clone();
            (random.char(block.clone())..=*block.end()).filter(|_| random.u8(..4) > 0).take(12).collect()
        }
        1 => {
            letters.sort_unstable();
            letters.dedup();
            letters.truncate(random.usize(1..5));
            letters.into_iter().flat_map(|letter| letter.to_uppercase().chain(letter.to_lowercase())).collect()
        }
        2 => letter.to_string().repeat(random.usize(1..9)),
        3 => {
            let phonetic = Vec::from_iter(PHONETIC.chars());
            let change = |char| if random.u8(..4) == 0 { phonetic[random.usize(..phonetic.len())] } else { char };
            text.nfd().filter(char::is_ascii).map(change).collect()
        }
        4 => {
            let alikes = if letter < 'Ѐ' { LOOK_ALIKES } else { [LOOK_ALIKES[1], LOOK_ALIKES[0]] };
            text.chars().map(|char| counterpart(char, alikes).filter(|_| random.bool()).unwrap_or(char)).collect()
        }
        5 => {
            let apart = |char: char| match char.nfd().nth(1).and_then(|mark| counterpart(mark, ACCENTS)) {
                Some(accent) => String::from_iter([accent].into_iter().chain(char.nfd().take(1))),
                None => char.into(),
            };
            text.chars().map(apart).collect()
        }
        6 => {
            let half_width = |char| ('｡'..='ﾟ').find(|half| half.nfkd().eq([char])).unwrap_or(char);
            text.nfd()
                .map(|char| if ('\u{3000}'..'\u{3100}').contains(&char) { half_width(char) } else { char })
                .collect()
        }
        7 => text.nfd().collect(),
        // Hyphenation and initials.
        8 => text.chars().flat_map(|char| [Some(char), (random.u8(..5) == 0).then_some('\u{AD}')]).flatten().collect(),
        9 | 10 => String::from_iter(text.chars().take(random.usize(1..3))) + ".",
        _ => PREFIXES[random.usize(..PREFIXES.len())].to_owned() + text,
    }
}

pub struct Samples {
    random: Rng,
    languages: Vec<Language>,
    locales: Vec<Language>,
    legacy: Vec<Encoding>,
}

impl Samples {
    pub fn read(corpus: &Path, cldr: &Path) -> Result<Self> {
        let languages = entries(corpus)?.iter().map(|folder| Language::read(folder)).collect();
        let legacy = LEGACY.split_whitespace().map(|name| Ok(name.parse()?)).collect::<Result<_>>()?;
        Ok(Self { random: Rng::with_seed(1), languages, locales: locales(cldr)?, legacy })
    }

    pub fn sound(&mut self) -> String {
        let Self { random, languages, locales, .. } = self;
        // East Asia has thousands of characters to learn, and a language with more text is met more often.
        let draws = [(); 4].map(|()| &languages[random.usize(..languages.len())]);
        let larger = if draws[0].words.len() > draws[1].words.len() { draws[0] } else { draws[1] };
        let language = draws.into_iter().find(|language| language.followers.len() > 1000).unwrap_or(larger);
        let language = if random.u8(..5) == 0 { &locales[random.usize(..locales.len())] } else { language };
        let made_up = random.bool().then(|| language.made_up_word(random)).flatten();
        let text = made_up.or_else(|| language.phrase(random)).unwrap_or_default();
        let capitalized = |word: &str| {
            String::from_iter(word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)))
        };
        let script = SCRIPTS[random.usize(..SCRIPTS.len())].clone();
        let signs = SIGNS[random.usize(..SIGNS.len())].clone();
        match random.u8(..100) {
            ..10 => text.to_uppercase(),
            10..30 => text.split_inclusive(' ').map(capitalized).collect(),
            30..34 => (0..random.usize(1..10)).map(|_| random.char(script.clone())).collect(),
            34..37 => {
                let sign = random.char(signs).to_string().repeat([1, 1, 1, 2, 5][random.usize(..5)]);
                [" ", "1", "1 ", "("][random.usize(..4)].to_owned() + &sign
            }
            // Formulas, and lines and boxes.
            37 => [random.char(signs), random.char('α'..='ω')][..random.usize(1..3)].iter().collect(),
            38..41 => {
                let (line, side, joints) = BOXES[random.usize(..BOXES.len())];
                let (joints, width) = (Vec::from_iter(joints.chars()), random.usize(1..10));
                let part = |random: &mut Rng| joints[random.usize(..joints.len())].to_string() + &line.repeat(width);
                match random.u8(..3) {
                    0 => format!("{side}{}{side}", random.alphanumeric().to_string().repeat(width % 3)),
                    _ => part(random) + &part(random) + &part(random).replace(line, ""),
                }
            }
            41..51 => odd(&text, random),
            51..59 => {
                let (before, after) = AROUND[random.usize(..AROUND.len())];
                let plain: String = if random.bool() { text.nfd().filter(char::is_ascii).collect() } else { text };
                [before, [&plain, &plain, &plain, "%s"][random.usize(..4)], after].concat()
            }
            _ => text,
        }
    }

    /// The text as it looks when it is written in one encoding and read in another.
    pub fn misread(&mut self, text: &str) -> Option<String> {
        let Self { random, legacy, .. } = self;
        let is_utf8 = random.u8(..3) == 0;
        let mut draw = || legacy[random.usize(..legacy.len())];
        let write = |was| Converter::new(Encoding::UTF_8, was).convert_all(text.as_bytes()).ok();
        let bytes = (0..if is_utf8 { 0 } else { 30 }).find_map(|_| write(draw())).unwrap_or_else(|| text.into());
        if bytes != text.as_bytes() && str::from_utf8(&bytes).is_ok() {
            return String::from_utf8(bytes).ok();
        }
        let other = draw();
        // Programs misread text in another encoding of its own region more often than in any.
        let is_local = |&encoding: &Encoding| !is_utf8 && write(encoding).is_some_and(|own| own != bytes);
        let local = [(); 8].map(|()| draw()).into_iter().find(is_local).unwrap_or(other);
        let read_as = [Encoding::WINDOWS_1252, Encoding::WINDOWS_1252, other, other, local][random.usize(..5)];
        let mut reader = Converter::new(read_as, Encoding::UTF_8);
        reader.set_on_error(OnError::Replace);
        let seen = String::from_utf8(reader.convert_all(&bytes).ok()?).ok()?;
        Some(match random.u8(..100) {
            ..2 => seen.to_lowercase(),
            // UTF-16 in the wrong byte order, and 8-bit text taken for it.
            2 => String::from_utf16_lossy(&Vec::from_iter(text.encode_utf16().map(u16::swap_bytes))),
            3 => String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes))),
            // A letter and some signs that are UTF-8 by chance.
            4..9 => {
                let chances = ['\u{180}'..='\u{7FF}', '\u{180}'..='\u{7FF}', '㐀'..='龥', '가'..='힣'];
                let block = random.choice(chances)?;
                let chance = random.char(block);
                let start = text.chars().filter(char::is_ascii_alphabetic).take(random.usize(..5));
                start.chain([chance, random.choice([' ', ' ', 'a', 'e', 'r', 'n', 'T'])?]).collect()
            }
            // A repair that blamed the wrong encoding.
            9..30 if is_utf8 => {
                let undone = |page| Converter::new(Encoding::UTF_8, page).convert_all(seen.as_bytes()).ok();
                let is_wrong = |undone: &String| undone != text;
                let mut pages = (0..8).map(|_| legacy[random.usize(..legacy.len())]);
                pages.find_map(|page| String::from_utf8(undone(page)?).ok().filter(is_wrong)).unwrap_or(seen)
            }
            9..50 => seen.replace('\u{FFFD}', if read_as == Encoding::SHIFT_JIS { "・" } else { "?" }),
            _ => seen,
        })
    }
}
