//! Gives every code point its script or role, and its cost.

use crate::corpus::Corpus;
use crate::costs::{byte, cost};
use crate::languages::Script;
use crate::layout::{BIT, Glyph, LETTER, PAGE, Role, Size, UNKNOWN};
use crate::letters::{fold, script_of};
use std::collections::BTreeMap;
use unicode_properties::{GeneralCategory as Category, GeneralCategoryGroup as Group, UnicodeGeneralCategory};

/// The signs whose role their category does not tell, with the most that they cost, in bits. The web's counts leave
/// most of them out, and tables have more of them than pages do.
#[rustfmt::skip]
const SIGNS: [(Role, u8, &str); 43] = [
    (Role::Space, 1, " "), (Role::Space, 9, "\u{A0}"), (Role::Space, 12, "\u{202F}"),
    (Role::Delimiter, 4, "\n\r"), (Role::Delimiter, 7, "\t,;:\""), (Role::Delimiter, 10, "<>*"),
    (Role::Operator, 8, "|=/"), (Role::Operator, 10, "\\_+&@"), (Role::Operator, 14, "^~`"),
    (Role::Dot, 5, "."),
    (Role::Stop, 8, "!?،।"), (Role::Stop, 10, "…؟"), (Role::Stop, 12, "؛۔։"),
    (Role::Quote, 9, "“”«»"),
    // The marks of Armenian stand inside a word too.
    (Role::Tick, 8, "'"), (Role::Apostrophe, 8, "’"),
    (Role::Apostrophe, 11, "‘ʻʼ׳״՛՜՞"), (Role::Apostrophe, 14, "´"),
    (Role::Hyphen, 7, "-"), (Role::Hyphen, 10, "\u{200C}"),
    (Role::Hyphen, 13, "\u{AD}·‐‑\u{200B}\u{200D}\u{200E}\u{200F}\u{FE0F}־"),
    (Role::Dash, 9, "–"), (Role::Dash, 10, "—"), (Role::Dash, 13, "―"),
    (Role::Opening, 10, "([{„"), (Role::Opening, 12, "¿¡"), (Role::Opening, 15, "‚\u{FEFF}"),
    (Role::Closing, 10, ")]}"), (Role::Closing, 13, "™®"),
    (Role::Currency, 11, "$#€£"), (Role::Currency, 13, "§¥№₪"),
    (Role::Unit, 11, "%°"), (Role::Unit, 13, "½±×"), (Role::Unit, 15, "¢¼¾÷‰℃"),
    (Role::Power, 12, "²³º"), (Role::Power, 14, "ª"), (Role::Power, 17, "¹"),
    (Role::Micro, 12, "µ"),
    (Role::Wide, 9, "，。、"), (Role::Wide, 12, "\u{3000}・「」（）！？："), (Role::Wide, 14, "『』《》【】；～｡､･"),
    (Role::Symbol, 11, "©•"), (Role::Symbol, 14, "→★☆※●○■□◆◇▲△▼▽♪①②③ㅋㅎㅠㅜ"),
];

/// Letters without capitals, each with its number and what it costs in the language that uses it most.
type Letters = BTreeMap<char, (u16, i32)>;

pub struct Glyphs {
    alphabets: Vec<Letters>,
    /// Each sign's share of the words and signs in the languages' web text.
    shares: BTreeMap<char, f64>,
}

impl Glyphs {
    pub fn new(alphabets: Vec<Letters>, corpora: &[Corpus]) -> Self {
        const WORDS_AND_SIGNS: f64 = 0.4;
        let mut shares = BTreeMap::new();
        for corpus in corpora {
            let total = WORDS_AND_SIGNS * corpus.web_chars.iter().map(|(_, count)| count).sum::<f64>();
            for (text, count) in &corpus.web_chars {
                // A sign of one script, such as its digits, is not rare for those who use it.
                let sharers = |char| if ('\u{370}'..'\u{2000}').contains(&char) { 8. } else { corpora.len() as f64 };
                for char in text.chars().filter(|&char| script_of(char).is_none()) {
                    *shares.entry(char).or_default() += count / total / sharers(char);
                }
            }
        }
        Self { alphabets, shares }
    }

    pub fn get(&self, char: char) -> Glyph {
        let Some(script) = script_of(char) else {
            let (role, bits) = sign(char);
            let counted = self.shares.get(&char).filter(|_| role != Role::Junk).map_or(i32::MAX, |&share| cost(share));
            return Glyph { letter: 0, kind: role as u8, cost: byte(counted.min(i32::from(bits) * BIT)) };
        };
        let size = match char.general_category() {
            _ if script == Script::Other || script == Script::Georgian => Size::Uncased,
            Category::LowercaseLetter => Size::Small,
            Category::UppercaseLetter if char.is_ascii() => Size::AsciiCapital,
            Category::UppercaseLetter => Size::OtherCapital,
            _ => Size::Uncased,
        };
        let known = self.alphabets[script as usize].get(&fold(char)).copied();
        let (letter, cost) = known.unwrap_or_else(|| (UNKNOWN, unknown_letter(char, script) * BIT));
        Glyph { letter, kind: LETTER + 4 * script as u8 + size as u8, cost: byte(cost) }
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
fn unknown_letter(char: char, script: Script) -> i32 {
    match (script, char) {
        // Scripts of living languages, then those that mostly appear by accident.
        (Script::Other, '\u{A00}'..='\u{13FF}' | '\u{1780}'..='\u{17FF}') => 2,
        (Script::Other, _) => 10,
        (Script::Cjk, 'Ａ'..='ｚ') => 0,
        (Script::Cjk, '一'..='\u{9FFF}' | '가'..='힣') => 9,
        (Script::Cjk, _) => 13,
        // Vowel points, and the accents of decomposed text.
        _ if char.general_category_group() == Group::Mark => 0,
        _ => 6,
    }
}

/// The role of what is not a letter, and the most that it costs, in bits.
fn sign(char: char) -> (Role, u8) {
    if let Some(&(role, bits, _)) = SIGNS.iter().find(|(_, _, signs)| signs.contains(char)) {
        return (role, bits);
    }
    match (char, char.general_category()) {
        ('0'..='9', _) => (Role::Digit, 7),
        ('０'..='９', _) => (Role::Digit, 12),
        ('\x0C' | '\x1A' | '\x1B', _) => (Role::Junk, 14),
        ('\0'..='\x7F', _) => (Role::Junk, 20),
        (char::REPLACEMENT_CHARACTER, _) | (_, Category::PrivateUse) => (Role::Junk, 28),
        (_, Category::Control | Category::Unassigned) => (Role::Junk, 32),
        ('─'..='▟', _) => (Role::Drawing, 15),
        ('\u{1_F000}'.., _) => (Role::Symbol, 15),
        (_, Category::DecimalNumber) => (Role::Digit, 15),
        (_, Category::CurrencySymbol) => (Role::Currency, 18),
        (_, Category::InitialPunctuation | Category::FinalPunctuation) => (Role::Quote, 16),
        ('\u{3000}'..='\u{303F}' | '\u{FF00}'..='\u{FF65}', _) => (Role::Wide, 16),
        // Spacing accents stand alone only where they are spoken of.
        (_, Category::ModifierSymbol) | ('ˇ', _) => (Role::Symbol, 21),
        _ => (Role::Symbol, 18),
    }
}
