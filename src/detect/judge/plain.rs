//! ASCII, and UTF-8 that leaves no doubt: most inputs, which need no model.

use super::claims::Claims;
use super::evidence::Evidence;
use super::extension;
use super::ranking::{Basis, Reading};
use crate::Encoding;
use crate::detect::hints::Hints;
use crate::detect::model::{Glyph, Script, Size, guessed};
use crate::detect::survey::UTF8_BOM;
use crate::detect::tuning;
use crate::simd::ByteSet;

/// The answer where structure leaves no doubt among the encodings that share ASCII, whatever a label says.
#[inline(always)]
pub fn certain(evidence: &Evidence) -> Option<Reading> {
    let Evidence { head, texts, tally, hints, .. } = *evidence;
    let reading = |encoding, basis| Some(Reading { encoding, basis, cost: 0 });
    let is_marked = head.starts_with(UTF8_BOM);
    if (tally.utf8.is_certain() || is_marked && tally.high == 0) && hints.permits(Encoding::UTF_8) {
        let basis = if hints.declared == Some(Encoding::UTF_8) { Basis::Label } else { Basis::Detection };
        return reading(extension::in_use(Encoding::UTF_8, evidence), if is_marked { Basis::Bom } else { basis });
    }
    if tally.high > 0 && (evidence.before_utf16().is_none() || texts.iter().any(|text| !text.is_ascii())) {
        return None;
    }
    if hints.permits(Encoding::US_ASCII) {
        return reading(Encoding::US_ASCII, Basis::Given);
    }
    let usual = [hints.declared, hints.fallback, Some(Encoding::UTF_8)];
    let mut choices = usual.into_iter().flatten().chain(guessed()).chain(Encoding::all());
    reading(choices.find(|&encoding| hints.permits(encoding) && encoding.is_ascii_compatible())?, Basis::Given)
}

/// How well-formed UTF-8 reads that has too few different characters to be certain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Utf8Fit {
    /// A character is rare or does not fit those beside it, or the input is not such UTF-8.
    Doubtful,
    /// Its characters are all in common use.
    Ordinary,
    /// One is also inside a word of ASCII letters, which no other encoding would make sense of.
    InWord,
}

#[inline(always)]
pub fn utf8_fit(Evidence { texts, tally, .. }: &Evidence) -> Utf8Fit {
    let (mut fit, mut unseen) = (Utf8Fit::Doubtful, tally.utf8.values);
    for text in texts.iter().filter(|_| tally.utf8.strays == 0) {
        let glyph_at = |at: usize| match text[at..] {
            [lead @ 0xC0..0xE0, trail, ..] => {
                (Glyph::of_unit(u16::from(lead & 0x1F) << 6 | u16::from(trail & 0x3F)), at + 2)
            }
            [ascii @ ..0x80, ..] => (Glyph::of_unit(ascii.into()), at + 1),
            _ => {
                let (char, length) = Encoding::UTF_8.first_char(&text[at..]);
                (Glyph::of(char.unwrap_or(char::REPLACEMENT_CHARACTER)), at + length)
            }
        };
        let start_before = |end: usize| text[..end].iter().rposition(|&byte| byte & 0xC0 != 0x80);
        let mut done = 0;
        while unseen.0 != 0
            && let Some(at) = unseen.find(&text[done..]).map(|at| done + at)
        {
            let Some(start) = start_before(at) else { return Utf8Fit::Doubtful };
            let (own, end) = glyph_at(start);
            let before = start_before(start).map_or(Glyph::default(), |before| glyph_at(before).0);
            let after = if end < text.len() { glyph_at(end).0 } else { Glyph::default() };
            // A word of capitals that ends in a sign can look like one that ends in a small letter.
            let ends_capitals = matches!(text[..start], [.., b'A'..=b'Z', b'A'..=b'Z']) && is_small(own);
            // Every Latin letter is in use somewhere, if only in phonetics.
            let is_latin = own.is_letter() && own.script() == Script::Latin && own.size() != Size::Uncased as usize;
            let is_among_ascii =
                text[..start].last().is_none_or(u8::is_ascii) && text.get(end).is_none_or(u8::is_ascii);
            if !(is_latin && is_among_ascii) && own.cost_alone() > tuning::ORDINARY_CHARACTER
                || is_odd_pair(before, own)
                || is_odd_pair(own, after)
                || ends_capitals
            {
                return Utf8Fit::Doubtful;
            }
            let is_in_word = is_latin && before.ascii_letter().or(after.ascii_letter()).is_some();
            fit = if is_in_word || fit == Utf8Fit::InWord { Utf8Fit::InWord } else { Utf8Fit::Ordinary };
            done = end.max(at + 1);
            text[at..done].iter().for_each(|&byte| unseen.0 &= !ByteSet::only(byte).0);
        }
    }
    fit
}

/// UTF-8 as the answer, if nothing speaks for another encoding or for some languages.
#[inline(always)]
pub fn uncontested_utf8(hints: &Hints, claims: &Claims) -> Option<Reading> {
    let mut is_contested = hints.languages.is_some() || !hints.permits(Encoding::UTF_8);
    claims.invite(|encoding| is_contested |= encoding != Encoding::UTF_8);
    let basis = claims.prior(Encoding::UTF_8, 0).1.min(Basis::Detection);
    (!is_contested).then_some(Reading { encoding: Encoding::UTF_8, basis, cost: 0 })
}

#[inline(always)]
fn is_small(glyph: Glyph) -> bool {
    glyph.is_letter() && glyph.size() == Size::Small as usize
}

#[inline(always)]
fn is_odd_pair(first: Glyph, second: Glyph) -> bool {
    let changes_case = is_small(first) && second.size() == Size::OtherCapital as usize;
    first.is_letter() && second.is_letter() && (first.script() != second.script() || changes_case)
}
