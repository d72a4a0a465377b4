//! Makes up short pieces of text as feeds have them, and misreads them.

use crate::Result;
use charwire::{Converter, Encoding, OnError};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

/// Encodings that text is written or misread in, each as often as it is listed.
const LEGACY: &str = "cp1252 cp1252 cp1252 cp1252 latin1 cp1250 cp1250 cp1250 cp1250 cp1250 cp1251 \
    cp1251 cp1251 cp1253 cp1254 cp1254 cp1255 cp1256 cp1257 cp874 latin2 ISO-8859-5 ISO-8859-7 ISO-8859-15 macintosh \
    macintosh x-mac-cyrillic x-mac-ce IBM437 IBM850 IBM852 IBM866 KOI8-R KOI8-R Shift_JIS Shift_JIS EUC-JP GBK GBK GBK CP949 Big5 Big5";
/// Blocks that the corpus has next to nothing of: signs, which stand alone, and further scripts, which make words.
const SIGNS: [RangeInclusive<char>; 7] =
    ['¡'..='¿', '‐'..='…', '₠'..='₿', '℀'..='⋿', '─'..='➿', '🌀'..='🙏', '\u{FEFF}'..='\u{FEFF}'];
const SCRIPTS: [RangeInclusive<char>; 12] = [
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

/// Each with its horizontal line, its vertical one, and its corners and joints.
const BOXES: [(&str, &str, &str); 4] =
    [("─", "│", "┌┐└┘├┤┬┴┼"), ("─", "│", "┌┐└┘├┤┬┴┼╭╮╰╯"), ("═", "║", "╔╗╚╝╠╣╦╩╬╞╡╪╤╧"), ("━", "┃", "┏┓┗┛┣┫┳┻╋")];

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
        let words = Vec::from_iter(text.split_ascii_whitespace().map(String::from));
        let foreign = (0..words.len()).filter(|&at| !words[at].is_ascii()).collect();
        let (mut pairs, mut followers) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (pair, count) in file("char-pairs.tsv").lines().filter_map(|line| line.split_once('\t')) {
            let (Some(first), Ok(count)) = (pair.chars().next(), count.parse::<u64>()) else { continue };
            let add = |list: &mut Vec<(u64, String)>, text: &str| {
                list.push((list.last().map_or(0, |last| last.0) + count, text.into()));
            };
            add(&mut pairs, pair);
            add(followers.entry(first).or_default(), &pair[first.len_utf8()..]);
        }
        Self { words, foreign, pairs, followers }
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
        for _ in 0..random.usize(..8) {
            word += &draw(self.followers.get(&word.chars().next_back()?)?, random)?;
        }
        Some(word)
    }
}

pub struct Samples {
    random: Rng,
    languages: Vec<Language>,
    legacy: Vec<Encoding>,
}

impl Samples {
    pub fn read(corpus: &Path) -> Result<Self> {
        let mut folders = fs::read_dir(corpus)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        folders.sort();
        let legacy = LEGACY.split_whitespace().map(|name| Ok(name.parse()?)).collect::<Result<_>>()?;
        Ok(Self { random: Rng::with_seed(1), languages: folders.iter().map(|at| Language::read(at)).collect(), legacy })
    }

    pub fn sound(&mut self) -> String {
        let Self { random, languages, .. } = self;
        // East Asia has thousands of characters to learn.
        let draws = [(); 3].map(|()| &languages[random.usize(..languages.len())]);
        let language = draws.into_iter().find(|language| language.followers.len() > 1000).unwrap_or(draws[0]);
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
            30..36 => (0..random.usize(1..10)).map(|_| random.char(script.clone())).collect(),
            36 => [" ", "1", "1 ", "("][random.usize(..4)].to_owned() + &random.char(signs).to_string(),
            // Formulas, and lines and boxes.
            37 => [random.char(signs), random.char('α'..='ω')][..random.usize(1..3)].iter().collect(),
            38..44 => {
                let (line, side, joints) = BOXES[random.usize(..BOXES.len())];
                let (joints, width) = (Vec::from_iter(joints.chars()), random.usize(1..10));
                let part = |random: &mut Rng| joints[random.usize(..joints.len())].to_string() + &line.repeat(width);
                match random.u8(..3) {
                    0 => format!("{side}{}{side}", random.alphanumeric().to_string().repeat(width % 3)),
                    _ => part(random) + &part(random) + &part(random).replace(line, ""),
                }
            }
            _ => text,
        }
    }

    /// The text as it looks when it is written in one encoding and read in another.
    pub fn misread(&mut self, text: &str) -> Option<String> {
        let Self { random, legacy, .. } = self;
        let is_utf8 = random.u8(..4) == 0;
        let mut draw = || legacy[random.usize(..legacy.len())];
        let write = |was| Converter::new(Encoding::UTF_8, was).convert_all(text.as_bytes()).ok();
        let bytes = (0..if is_utf8 { 0 } else { 30 }).find_map(|_| write(draw())).unwrap_or_else(|| text.into());
        if bytes != text.as_bytes() && str::from_utf8(&bytes).is_ok() {
            return String::from_utf8(bytes).ok();
        }
        let other = draw();
        let read_as = if random.u8(..3) == 0 { Encoding::WINDOWS_1252 } else { other };
        let mut reader = Converter::new(read_as, Encoding::UTF_8);
        reader.set_on_error(OnError::Replace);
        let seen = String::from_utf8(reader.convert_all(&bytes).ok()?).ok()?;
        Some(match random.u8(..100) {
            ..2 => seen.to_lowercase(),
            // UTF-16 in the wrong byte order, and 8-bit text taken for it.
            2 => String::from_utf16_lossy(&Vec::from_iter(text.encode_utf16().map(u16::swap_bytes))),
            3 => String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes))),
            // A capital and a sign that are UTF-8 by chance.
            4..8 => {
                let chance = random.char('\u{180}'..='\u{7FF}');
                let start = text.chars().take_while(char::is_ascii).take(random.usize(..4));
                start.chain([chance, random.choice([' ', ' ', 'a', 'T'])?]).collect()
            }
            8..50 => seen.replace('\u{FFFD}', if read_as == Encoding::SHIFT_JIS { "・" } else { "?" }),
            _ => seen,
        })
    }
}
