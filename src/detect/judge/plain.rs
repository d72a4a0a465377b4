//! ASCII, and UTF-8 that leaves no doubt: most inputs, which need no model.

use super::claims::Claims;
use super::evidence::Evidence;
use super::extension;
use super::ranking::{Basis, Reading};
use crate::Encoding;
use crate::detect::model::{Glyph, Script, Size, guessed};
use crate::detect::survey::{CONTINUATIONS, UTF8_BOM};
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

/// UTF-8 with too few characters to be certain, if they are ordinary and nothing speaks for another encoding.
#[inline(always)]
pub fn ordinary_utf8(Evidence { texts, tally, hints, .. }: &Evidence, claims: &Claims) -> Option<Reading> {
    if tally.utf8.strays > 0 || tally.utf8.proof == 0 || hints.languages.is_some() {
        return None;
    }
    let mut is_contested = !hints.permits(Encoding::UTF_8);
    claims.invite(|encoding| is_contested |= encoding != Encoding::UTF_8);
    let basis = if claims.is_empty() { Basis::Detection } else { claims.prior(Encoding::UTF_8, 0).1 };
    let basis = if basis == Basis::Fallback { Basis::Detection } else { basis };
    (!is_contested && texts.iter().all(|text| is_ordinary(text))).then_some(Reading {
        encoding: Encoding::UTF_8,
        basis,
        cost: 0,
    })
}

/// Whether each of the few different characters is in common use, and fits the letters beside it.
#[inline(always)]
fn is_ordinary(text: &[u8]) -> bool {
    let glyph_at = |at: usize| {
        let (char, length) = Encoding::UTF_8.first_char(&text[at..]);
        (Glyph::of(char.unwrap_or(char::REPLACEMENT_CHARACTER)), at + length)
    };
    let start_before = |end: usize| text[..end].iter().rposition(|&byte| byte & 0xC0 != 0x80);
    let (mut unseen, mut done) = (CONTINUATIONS, 0);
    while let Some(at) = unseen.find(&text[done..]).map(|at| done + at) {
        unseen.0 &= !ByteSet::only(text[at]).0;
        let Some(start) = start_before(at) else { return false };
        let (own, end) = glyph_at(start);
        let is_odd = own.cost_alone() > tuning::ORDINARY_CHARACTER
            || start_before(start).is_some_and(|before| is_odd_pair(glyph_at(before).0, own))
            || end < text.len() && is_odd_pair(own, glyph_at(end).0)
            // A word of capitals that ends in a sign can look like one that ends in a small letter.
            || own.is_letter() && own.size() == Size::Small as usize && text[..start].last_chunk::<2>().is_some_and(|two| two.iter().all(u8::is_ascii_uppercase));
        if is_odd {
            return false;
        }
        done = end.max(at + 1);
    }
    true
}

#[inline(always)]
fn is_odd_pair(first: Glyph, second: Glyph) -> bool {
    let changes_script = first.script() != second.script() && ![first.script(), second.script()].contains(&Script::Cjk);
    let changes_case = first.size() == Size::Small as usize && second.size() == Size::OtherCapital as usize;
    first.is_letter() && second.is_letter() && (changes_script || changes_case)
}
