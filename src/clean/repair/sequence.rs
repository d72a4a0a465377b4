//! Finds the characters whose bytes in some page would spell one character of UTF-8.

use super::pages::{Page, Roles};
use crate::clean::draft::spans;
use std::ops::Range;

const LOST: char = char::REPLACEMENT_CHARACTER;

/// What further damage a sequence must have met, the mildest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wear {
    None,
    /// A byte became U+FFFD.
    Replaced,
    /// A0, the no-break space, became a plain one.
    Spaced,
    /// A byte became `?`, or went missing.
    Guessed,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Sequence {
    pub span: Range<usize>,
    /// U+FFFD if a byte is lost.
    pub char: char,
    pub wear: Wear,
    pub lead: u8,
    /// How many continuation bytes are still there.
    pub intact: usize,
}

impl Sequence {
    /// The sequence that starts at `start`, whole or worn.
    pub fn at(text: &str, start: usize, page: Page) -> Option<Self> {
        let (first, code) = Self::read(text, start, page)?;
        if first.wear == Wear::None && (0xD800..0xDC00).contains(&code) {
            // Programs that think in UTF-16 encode each half.
            let (second, low) = Self::read(text, first.span.end, page).filter(|(next, _)| next.wear == Wear::None)?;
            let char = char::decode_utf16([code as u16, low.try_into().ok()?]).next()?.ok()?;
            return Some(Self { span: start..second.span.end, char, ..first });
        }
        Some(Self { char: char::from_u32(code)?, ..first })
    }

    fn read(text: &str, start: usize, page: Page) -> Option<(Self, u32)> {
        let mut chars = spans(&text[start..]);
        let (span, first) = chars.next()?;
        let lead = page.byte(first)?;
        let (wanted, least) = match lead {
            0xC2..=0xDF => (1, 0x80),
            0xE0..=0xEF => (2, 0x800),
            0xF0..=0xF4 => (3, 0x1_0000),
            _ => return None,
        };
        let mut found = Self { span: start..start + span.end, char: LOST, wear: Wear::None, lead, intact: 0 };
        let (mut code, mut is_known) = (u32::from(lead) & (0x3F >> wanted), true);
        for _ in 0..wanted {
            let (span, char) = chars.next().unwrap_or((0..0, '\0'));
            let (byte, wear) = match (char, page.byte(char)) {
                (_, Some(byte @ 0x80..=0xBF)) => (Some(byte), Wear::None),
                (' ', _) if found.wear != Wear::Spaced && page.byte('\u{A0}') == Some(0xA0) => {
                    (Some(0xA0), Wear::Spaced)
                }
                (LOST, _) => (None, Wear::Replaced),
                ('?', _) => (None, Wear::Guessed),
                _ => {
                    return (found.wear != Wear::Spaced)
                        .then_some((Self { wear: Wear::Guessed, ..found }, LOST.into()));
                }
            };
            found.span.end = start + span.end;
            found.wear = found.wear.max(wear);
            found.intact += usize::from(wear == Wear::None);
            is_known &= byte.is_some();
            code = code << 6 | u32::from(byte.unwrap_or(0) & 0x3F);
        }
        if is_known { (code >= least).then_some((found, code)) } else { Some((found, LOST.into())) }
    }
}

/// The sequences of a text, from left to right. A worn one that could as well be a letter and its punctuation is left
/// out, unless it touches another.
pub fn find(text: &str, page: Page) -> Vec<Sequence> {
    let mut found: Vec<Sequence> = Vec::new();
    for (span, _) in spans(text).filter(|(_, char)| page.is_among(Roles::of(*char).lead)) {
        let at = span.start;
        let previous = found.last().filter(|last| last.span.end >= at);
        let goes_on = |next: char| next.is_ascii() || next == LOST || page.is_among(Roles::of(next).continuation);
        if previous.is_some_and(|last| last.span.end > at) || !text[span.end..].chars().next().is_none_or(goes_on) {
            continue;
        }
        let Some(sequence) = Sequence::at(text, at, page) else { continue };
        let has_next = || Sequence::at(text, sequence.span.end, page).is_some_and(|next| next.wear == Wear::None);
        let is_bare_lead = text[sequence.span.clone()].chars().count() == 1;
        let is_credible = match sequence.wear {
            Wear::None | Wear::Replaced => true,
            // No sound word ends in the leads of Latin-1, of Š, or of punctuation and emoji.
            Wear::Spaced => {
                matches!(sequence.lead, 0xC2 | 0xC3 | 0xC5)
                    || (sequence.lead == 0xE2 && sequence.intact > 0)
                    || previous.is_some()
                    || has_next()
            }
            Wear::Guessed if is_bare_lead => {
                previous.is_some_and(|last| last.lead >= 0xCE && last.lead.abs_diff(sequence.lead) <= 1)
                    && !text[sequence.span.end..].starts_with(char::is_alphanumeric)
            }
            Wear::Guessed => {
                let is_marked = text[sequence.span.clone()].contains('?');
                let is_last = text[sequence.span.end..].chars().next().is_none_or(|next| next.is_ascii());
                let is_sign = matches!(sequence.lead, 0xE2 | 0xF0) && sequence.intact > 0;
                (is_marked || is_last) && (previous.is_some() || has_next() || is_sign)
            }
        };
        if is_credible {
            found.push(sequence);
        }
    }
    found
}
