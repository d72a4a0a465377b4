//! The order in which the judge's parts are asked.

use super::chars::shares_ascii;
use super::claims::Claims;
use super::evidence::Evidence;
use super::kind::Kind;
use super::plain::Utf8Fit;
use super::ranking::{Basis, Ranking, Reading};
use super::{candidates, fit, mixed, non_ascii, plain};
use crate::Encoding;
use crate::detect::signature::is_binary_format;
use crate::detect::tuning;

/// Fills an empty ranking. It stays empty for empty and binary input.
#[inline(never)]
pub fn rank(evidence: &Evidence, ranking: &mut Ranking) {
    let Evidence { head, tally, hints, .. } = *evidence;
    if tally.length == 0 || is_binary_format(head) {
        return;
    }
    let is_text = !tally.controls.are_binary(tally.length) || evidence.before_utf16().is_some();
    let certain = plain::certain(evidence).filter(|_| is_text);
    let fit = if certain.is_none() && is_text { plain::utf8_fit(evidence) } else { Utf8Fit::Doubtful };
    let claims = Claims::new(head, hints, certain.is_none() && fit != Utf8Fit::InWord);
    let plain = if fit == Utf8Fit::Doubtful { certain } else { plain::uncontested_utf8(hints, &claims) };
    let may_be_ebcdic = match plain {
        Some(reading) => {
            ranking.readings.push(reading);
            tally.controls.has_ebcdic_space && tally.high == 0
        }
        None => tally.high > 0 && candidates::rank(evidence, &claims, is_text, ranking),
    };
    non_ascii::add(evidence, &claims, plain.is_some(), may_be_ebcdic, ranking);
    if tally.controls.any && ranking.best().is_some_and(|best| is_noise(evidence, best)) {
        ranking.readings.clear();
    }
}

/// Whether the input has the controls of binary data, and high bytes that no encoding makes sense of.
fn is_noise(evidence: &Evidence, best: Reading) -> bool {
    evidence.tally.controls.odd_kinds() >= 2
        && best.basis == Basis::Detection
        && best.encoding != Encoding::UTF_8
        && shares_ascii(best.encoding)
        && evidence.before_utf16().is_none()
        && fit::excess_of_input(best.encoding, evidence.texts) > tuning::UNKNOWN
}

/// What sort of input it is, if this is its best reading.
#[inline(always)]
pub fn kind(evidence: &Evidence, best: Option<Encoding>) -> Kind {
    match best {
        None if evidence.tally.length == 0 => Kind::Empty,
        None => Kind::Binary,
        Some(Encoding::US_ASCII) if evidence.tally.high == 0 && !evidence.tally.controls.any => Kind::Ascii,
        Some(best) if mixed::is_mixed(evidence, best) => Kind::Mixed,
        Some(best) => Kind::of_unmixed(evidence, best),
    }
}
