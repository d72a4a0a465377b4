//! Gives every code point its class, script and cost.

use crate::corpus::Corpus;
use crate::cost;
use crate::layout::{BIT, Class, Glyph, PAGE, Script};
use crate::ngrams::{Alphabet, UNKNOWN};
use std::collections::BTreeMap;
use unicode_properties::{GeneralCategory as Category, GeneralCategoryGroup as Group, UnicodeGeneralCategory};
use unicode_script::UnicodeScript;

/// Symbols that are common in real text, with the most that they cost, in bits. The corpus's counts leave many out.
const COMMON_SYMBOLS: [(Class, u8, &str); 22] = [
    (Class::Plain, 1, " "),
    (Class::Plain, 4, "\n\r"),
    (Class::Plain, 7, "\t!"),
    (Class::Joiner, 7, "’"),
    (Class::Joiner, 8, "\u{A0}–"),
    (Class::Joiner, 10, "—\u{200C}\u{3000}"),
    (Class::Joiner, 12, "\u{AD}´·‐‑―\u{200B}\u{200D}\u{200E}\u{200F}\u{202F}\u{FE0F}־׳״・･"),
    (Class::Quote, 8, "“”"),
    (Class::Quote, 9, "«»‘"),
    (Class::Quote, 10, "「」『』（）《》【】"),
    (Class::Prefix, 9, "„"),
    (Class::Prefix, 11, "¿¡"),
    (Class::Prefix, 14, "‚\u{FEFF}"),
    (Class::Suffix, 5, "，。、"),
    (Class::Suffix, 6, "،।"),
    (Class::Suffix, 9, "…؟！？：；"),
    (Class::Suffix, 12, "™®²³؛۔｡､"),
    (Class::Measure, 10, "€£°"),
    (Class::Measure, 13, "§¥½×±№ºªµ₪"),
    (Class::Measure, 15, "¢¼¾¹÷‰℃"),
    (Class::Symbol, 11, "©•"),
    (Class::Symbol, 13, "～→★☆※●○■□◆◇▲△▼▽♪①②③ㅋㅎㅠㅜ"),
];

/// The script of a letter, or of a mark that is part of words.
pub fn script_of(char: char) -> Option<Script> {
    use unicode_script::Script as Unicode;
    match char {
        'a'..='z' | 'A'..='Z' => return Some(Script::Latin),
        '\0'..='\u{BF}' | '\u{2B0}'..='\u{2FF}' | '\u{FE00}'..='\u{FE0F}' => return None,
        '\u{300}'..='\u{36F}' => return Some(Script::Latin),
        // Korean's laughter and tears.
        'ㅋ' | 'ㅎ' | 'ㅠ' | 'ㅜ' => return None,
        'ー' | '〇' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => return Some(Script::Cjk),
        'ｦ'..='ﾟ' => return Some(Script::HalfWidthKana),
        'ـ' | '\u{64B}'..='\u{65F}' => return Some(Script::Arabic),
        _ if !matches!(char.general_category_group(), Group::Letter | Group::Mark) => return None,
        _ => {}
    }
    Some(match char.script() {
        Unicode::Latin => Script::Latin,
        Unicode::Cyrillic => Script::Cyrillic,
        Unicode::Arabic => Script::Arabic,
        Unicode::Han | Unicode::Hiragana | Unicode::Katakana | Unicode::Hangul | Unicode::Bopomofo => Script::Cjk,
        Unicode::Greek => Script::Greek,
        Unicode::Hebrew => Script::Hebrew,
        Unicode::Thai => Script::Thai,
        Unicode::Georgian => Script::Georgian,
        Unicode::Devanagari => Script::Devanagari,
        Unicode::Bengali => Script::Bengali,
        Unicode::Tamil => Script::Tamil,
        Unicode::Common | Unicode::Inherited => return None,
        _ => Script::Other,
    })
}

pub fn fold(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

pub struct Glyphs {
    alphabets: Vec<Alphabet>,
    /// Each symbol's share of the symbols in the languages' web text, spaces included.
    shares: BTreeMap<char, f64>,
}

impl Glyphs {
    pub fn new(alphabets: Vec<Alphabet>, corpora: &[Corpus]) -> Self {
        const SYMBOLS_IN_TEXT: f64 = 0.3;
        let mut shares = BTreeMap::new();
        for corpus in corpora {
            let total = SYMBOLS_IN_TEXT * corpus.web_chars.iter().map(|(_, count)| count).sum::<f64>();
            for (text, count) in &corpus.web_chars {
                // A symbol of one language, such as its digits, is not rare for those who use it.
                let sharers = |char: char| if char < '\u{370}' { corpora.len() as f64 } else { 8. };
                // The web's menus are full of bars, which text is not.
                for char in text.chars().filter(|&char| script_of(char).is_none() && char != '|') {
                    *shares.entry(char).or_default() += count / total / sharers(char);
                }
            }
        }
        Self { alphabets, shares }
    }

    pub fn get(&self, char: char) -> Glyph {
        let Some(script) = script_of(char) else {
            let (class, bits) = symbol(char);
            let counted = self.shares.get(&char).filter(|_| class != Class::Junk).map_or(u8::MAX, |&share| cost(share));
            return Glyph { letter: 0, kind: class as u8, cost: counted.min(bits * BIT as u8) };
        };
        let class = match char.general_category() {
            _ if script == Script::Other || script == Script::Georgian => Class::Uncased,
            Category::LowercaseLetter => Class::Lower,
            Category::UppercaseLetter => Class::Upper,
            _ => Class::Uncased,
        };
        let letter = self.alphabets[script as usize].get(&fold(char)).copied().unwrap_or(UNKNOWN);
        let bits = if letter == UNKNOWN { unknown_letter(char, script) } else { 0 };
        Glyph { letter, kind: (script as u8) << 4 | class as u8, cost: bits * BIT as u8 }
    }

    /// The bytes of `glyphs.bin`. Equal pages are stored once.
    pub fn table(&self) -> Vec<u8> {
        let (mut index, mut pages) = (Vec::new(), Vec::<Vec<u8>>::new());
        for start in (0..0x11_0000).step_by(PAGE) {
            let glyphs = (start..start + PAGE as u32).map(|code| self.get(stand_in(code)));
            let page: Vec<u8> =
                glyphs.flat_map(|glyph| [glyph.letter.to_le_bytes(), [glyph.kind, glyph.cost]].concat()).collect();
            let number = pages.iter().position(|known| *known == page).unwrap_or(pages.len());
            if number == pages.len() {
                pages.push(page);
            }
            index.extend((number as u16).to_le_bytes());
        }
        [index, pages.concat()].concat()
    }
}

/// One character speaks for each range that text seldom visits, which keeps the table small.
fn stand_in(code: u32) -> char {
    match code {
        0xA000..=0xABFF | 0x1_0000..=0x1_CFFF | 0x1_E000..=0x1_EFFF => 'ꀀ',
        0x1_D000..=0x1_DFFF => '⨀',
        0x1_F000..=0x1_FAFF => '😀',
        0x2_0000..=0x3_23FF => '\u{2_0000}',
        0xE_0000..=0xE_01FF => '\u{FE0F}',
        _ => char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}

/// What a letter that the corpus lacks costs beyond the table's row for all such, in bits.
fn unknown_letter(char: char, script: Script) -> u8 {
    match (script, char) {
        // Scripts of living languages, then those that mostly appear by accident.
        (Script::Other, '\u{530}'..='\u{58F}' | '\u{A00}'..='\u{13FF}' | '\u{1780}'..='\u{17FF}') => 2,
        (Script::Other, _) => 12,
        (Script::Cjk, 'Ａ'..='ｚ') => 0,
        (Script::Cjk, '一'..='\u{9FFF}' | '가'..='힣') => 11,
        (Script::Cjk, _) => 15,
        // Vowel points, and the accents of decomposed text.
        (Script::Hebrew | Script::Latin, _) if char.general_category_group() == Group::Mark => 0,
        _ => 10,
    }
}

/// The class of what is not a letter, and the most that it costs, in bits.
fn symbol(char: char) -> (Class, u8) {
    if let Some(&(class, bits, _)) = COMMON_SYMBOLS.iter().find(|(_, _, symbols)| symbols.contains(char)) {
        return (class, bits);
    }
    match (char, char.general_category()) {
        ('0'..='9', _) => (Class::Digit, 5),
        ('|' | '^' | '`', _) => (Class::Plain, 12),
        ('!'..='~', _) => (Class::Plain, 10),
        ('０'..='９', _) => (Class::Digit, 9),
        ('\x0C' | '\x1A' | '\x1B', _) => (Class::Junk, 14),
        ('\0'..='\x7F' | '\u{85}', _) => (Class::Junk, 20),
        (char::REPLACEMENT_CHARACTER, _) | (_, Category::PrivateUse) => (Class::Junk, 26),
        (_, Category::Control | Category::Unassigned) => (Class::Junk, 31),
        ('─'..='▟', _) => (Class::Drawing, 13),
        ('\u{1_F000}'.., _) => (Class::Symbol, 15),
        (_, Category::DecimalNumber) => (Class::Digit, 13),
        (_, Category::CurrencySymbol | Category::OtherNumber) => (Class::Measure, 18),
        (_, Category::InitialPunctuation | Category::FinalPunctuation) => (Class::Quote, 15),
        ('\u{3000}'..='\u{303F}' | '\u{FF00}'..='\u{FF65}', _) => (Class::Symbol, 15),
        _ => (Class::Symbol, 19),
    }
}
