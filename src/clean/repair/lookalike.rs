//! windows-1252 that happens to be valid UTF-8: the bytes of `CAFÉ™` also spell `CAFə`.

use super::pages::as_windows_1252;
use crate::clean::ChangeKind;
use crate::clean::draft::{Editor, spans};
use crate::clean::judge::{BIT, Judge};

const MARGIN: i32 = 8 * BIT;

/// Whether the character's bytes are, in windows-1252, a letter that ends words and the punctuation after it, while
/// the character itself is out of place after `before`.
#[inline]
pub fn is_plausible(before: [u8; 2], char: char) -> bool {
    let closes = |byte: &u8| matches!(byte, 0x85 | 0x91..=0x94 | 0x96 | 0x97 | 0x99 | 0xA0 | 0xA9 | 0xAB | 0xAE | 0xBB);
    let mut buffer = [0; 4];
    let [letter, after @ ..] = char.encode_utf8(&mut buffer).as_bytes() else { return false };
    // The leads of Greek and Cyrillic are missing: TNFα is sound.
    let fits = match letter {
        0xC4..=0xCD | 0xD2..=0xD6 | 0xD8..=0xDC => before.iter().all(u8::is_ascii_uppercase),
        0xDF..=0xED => before.iter().all(u8::is_ascii_alphabetic) && before[1].is_ascii_lowercase(),
        _ => false,
    };
    fits && after.iter().all(closes) && !(char.is_uppercase() && char < 'Ͱ') && !matches!(char, 'Ạ'..='ỹ')
}

/// A line is one encoding or the other, for any sound UTF-8 in it would tell how its writer saved it.
pub fn repair(judge: &mut Judge, text: &str, editor: &mut Editor) {
    let high = || spans(text).filter(|(_, char)| !char.is_ascii());
    let fits = |(span, char): (std::ops::Range<usize>, char)| {
        let ends_word = !text[span.end..].starts_with(char::is_lowercase);
        let is_possessive = text.as_bytes()[span.end - 1] == 0x92;
        text.as_bytes()[..span.start].last_chunk().is_some_and(|before| is_plausible(*before, char))
            && (ends_word || is_possessive)
    };
    let reread = |text: &str| text.bytes().map(|byte| as_windows_1252(byte.into())).collect::<String>();
    if high().all(fits) && judge.cost(&[text]) - judge.cost(&[&reread(text)]) > MARGIN {
        high().for_each(|(span, _)| editor.replace(span.clone(), &reread(&text[span]), ChangeKind::Decoded));
    }
}
