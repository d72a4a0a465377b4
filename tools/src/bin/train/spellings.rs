//! The other ways in which a language is spelled, most of them forced on it by legacy encodings.

use crate::languages::LOOK_ALIKES;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// The text in the language's second spelling, if it has one, and how common that is beside the first.
pub fn second(tag: &str, text: &str) -> Option<(String, f64)> {
    let swap = |from: &str, to: &str| -> String {
        let swapped = |char| from.chars().zip(to.chars()).find(|pair| pair.0 == char).map_or(char, |pair| pair.1);
        text.chars().map(swapped).collect()
    };
    Some(match tag {
        "ro" => (swap("șțȘȚşţŞŢ", "şţŞŢșțȘȚ"), 1.),
        "fa" => (swap("یک", "يك"), 1.),
        "mn" => (swap("өү", "єї"), 1.),
        "vi" => (text.chars().flat_map(tone_apart).collect(), 1.),
        // As capitals have them.
        "tr" | "az" => (swap("iı", "İi"), 0.15),
        "el" => (swap("άέήίόύώς", "αεηιουωσ"), 0.15),
        _ => return None,
    })
}

/// A Vietnamese letter as windows-1258 has it: precomposed if the page can, else with its tone as a mark.
fn tone_apart(letter: char) -> Vec<char> {
    if "àáèéíóùúÀÁÈÉÍÓÙÚ".contains(letter) {
        return vec![letter];
    }
    let (tones, rest): (Vec<char>, Vec<char>) =
        [letter].into_iter().nfd().partition(|c| "\u{300}\u{301}\u{303}\u{309}\u{323}".contains(*c));
    rest.into_iter().nfc().chain(tones).collect()
}

/// Kana of either kind in half width, and a space for anything else.
pub fn half_width(text: &str) -> String {
    static NARROW: LazyLock<Vec<(char, char)>> =
        LazyLock::new(|| ('ｦ'..='ﾟ').flat_map(|narrow| Some((narrow.nfkd().next()?, narrow))).collect());
    let katakana = |char: char| match char {
        'ぁ'..='ゖ' => char::from_u32(char as u32 + 0x60).expect("a katakana"),
        'ァ'..='ー' => char,
        _ => ' ',
    };
    let narrowed = |wide: char| NARROW.iter().find(|pair| pair.0 == wide).map_or(' ', |pair| pair.1);
    text.chars().map(katakana).nfd().map(narrowed).collect()
}

/// As an old system of a bank writes Japanese: its kana in half width, and no ideographs.
pub fn with_half_width(text: &str) -> String {
    let narrow =
        |char: char| if char.is_ascii() { char.into() } else { half_width(&char.to_string()).replace(' ', "") };
    text.chars().map(narrow).collect()
}

/// ASCII in the full width of East Asia.
pub fn full_width(text: &str) -> String {
    text.chars().filter_map(|char| char::from_u32(char as u32 - '!' as u32 + '！' as u32)).collect()
}

/// Cyrillic with the Latin letters that look the same.
pub fn with_latin_look_alikes(text: &str) -> String {
    let latin = |char| LOOK_ALIKES.iter().find(|pair| pair.1 == char).map_or(char, |pair| pair.0.into());
    text.chars().map(latin).collect()
}
