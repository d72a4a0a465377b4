//! Western text that was read as Cyrillic or Greek: `fenкtre fermйe`.
//!
//! The model dislikes any word of two scripts, so it cannot tell these from formulas or from words typed on two
//! keyboards. The shape of the whole line has to.

use super::pages::Page;
use crate::clean::ChangeKind;
use crate::clean::draft::{Editor, spans};
use crate::clean::judge::{BIT, Judge, is_letter};

/// Letters that are typed for the Latin ones that they look like, and the μ of units.
const DOUBLES: &str = "аеіјорсухѕАВЕІКМНОРСТХονμΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
/// The most that a letter of a real word costs, on average.
const WORD_LIKE: i32 = 9 * BIT / 2;

#[inline]
pub fn is_telling(char: char) -> bool {
    is_stray(char) && !DOUBLES.contains(char)
}

fn is_stray(char: char) -> bool {
    matches!(char, 'Ά'..='ӿ')
}

pub fn repair(judge: &mut Judge, text: &str, editor: &mut Editor) {
    let page = [Page::WINDOWS_1251, Page::WINDOWS_1253]
        .into_iter()
        .find(|page| text.chars().all(|char| char.is_ascii() || page.byte(char).is_some()));
    let Some(page) = page else { return };
    let meant = |char| page.byte(char).filter(|_| is_stray(char)).map_or(char, char::from);
    let mut telling = Vec::new();
    for word in text.split(|char: char| !is_letter(char)).filter(|word| word.contains(is_stray)) {
        let (strays, latin) = (word.matches(is_stray).count(), word.bytes().filter(u8::is_ascii_lowercase).count());
        if strays > latin.max(2) || word.chars().any(|char| !is_letter(meant(char))) {
            return;
        }
        let repaired: String = word.chars().map(meant).collect();
        let is_long = latin >= 3 && word.contains(is_telling);
        if is_long && judge.cost(&[&repaired]) <= (strays + latin + 1) as i32 * WORD_LIKE && !telling.contains(&word) {
            telling.push(word);
        }
    }
    if telling.len() >= 2 {
        for (span, char) in spans(text).filter(|(_, char)| is_stray(*char)) {
            editor.replace(span, meant(char).encode_utf8(&mut [0; 4]), ChangeKind::Repaired);
        }
    }
}
