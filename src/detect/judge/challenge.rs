//! UTF-16, UTF-32, EBCDIC and the encodings that shift do not share ASCII, so they cannot join the race. Each
//! that passes a quick test is weighed against the best of the others on one excerpt of the input.

use super::ebcdic;
use super::evidence::Evidence;
use super::favours::{Favours, has_bom};
use super::race::shares_ascii;
use super::reading::{Basis, Chars, Reading};
use crate::detect::model::{BIT, Glyph, Prior, Score};
use crate::detect::tuning;
use crate::simd::census;
use crate::{Converter, Encoding, OnError};

const EXCERPT: usize = 512;
const ISO_2022: [Encoding; 3] = [Encoding::ISO_2022_JP, Encoding::ISO_2022_KR, Encoding::ISO_2022_CN];

/// Adds to `ranking`, whose best has a cost of 0.
pub fn run(evidence: &Evidence, favours: &Favours, ranking: &mut Vec<Reading>) {
    let Evidence { head, tally, hints, .. } = *evidence;
    let incumbent = ranking.first().copied();
    let mut challenge = |encoding: Encoding| {
        if hints.permits(encoding) && ranking.iter().all(|reading| reading.encoding != encoding) {
            let weighed = with_excerpt(evidence, encoding, |excerpt| {
                let reads_alike = |other: &Reading| {
                    other.encoding.is_ebcdic() && Chars::new(other.encoding, excerpt).eq(Chars::new(encoding, excerpt))
                };
                let is_new = !encoding.is_ebcdic() || !ranking.iter().any(reads_alike);
                is_new.then(|| weigh(evidence, excerpt, encoding, incumbent, favours))?
            });
            ranking.extend(weighed);
        }
    };
    favours.invite(|encoding| {
        if !shares_ascii(encoding) {
            challenge(encoding);
        }
    });
    if tally.utf8.is_certain() && incumbent.is_some_and(|best| best.encoding == Encoding::UTF_8) {
        return;
    }
    let has_control = tally.controls.any && census(&head[..head.len().min(EXCERPT)]).has_control;
    // ASCII's space is a control in EBCDIC, and rare in UTF-16 that has no controls.
    let start = &head[..head.len().min(64)];
    let has_spaces = start.iter().fold(0, |spaces, &byte| spaces + u8::from(byte == b' ')) >= 3;
    if has_control || !has_spaces && may_be_utf16(evidence, u16::from_le_bytes) {
        challenge(Encoding::UTF_16LE);
    }
    if has_control || !has_spaces && may_be_utf16(evidence, u16::from_be_bytes) {
        challenge(Encoding::UTF_16BE);
    }
    if head.first_chunk::<4>().is_some_and(|unit| unit[0] == 0 || unit[3] == 0) {
        [Encoding::UTF_32LE, Encoding::UTF_32BE].into_iter().for_each(&mut challenge);
    }
    match tally.controls.shifted.first() {
        Some(b'~') => challenge(Encoding::HZ),
        Some(_) => ISO_2022.into_iter().for_each(&mut challenge),
        None => {}
    }
    if !has_spaces && ebcdic::is_possible(head) {
        ebcdic::PAGES.into_iter().for_each(challenge);
    }
}

/// Without a control byte, UTF-16 is a few words of a script whose letters happen to have none.
#[inline(always)]
fn may_be_utf16(Evidence { head, is_whole, .. }: &Evidence, unit: impl Fn([u8; 2]) -> u16) -> bool {
    const LONGEST: usize = 256;
    if head.len() > LONGEST || (*is_whole && head.len() % 2 == 1) {
        return false;
    }
    let mut debt = 0;
    head.as_chunks().0.iter().take(16).all(|&pair| {
        debt +=
            char::from_u32(unit(pair).into()).map_or(0, |char| Glyph::of(char).cost_alone() - 2 * tuning::BINARY_BYTE);
        debt < 2 * tuning::BINARY_BYTE
    })
}

fn with_excerpt<T>(evidence: &Evidence, encoding: Encoding, work: impl FnOnce(&[u8]) -> T) -> T {
    match &evidence.tally.controls.shifted[..] {
        _ if encoding.is_ebcdic() => work(&ebcdic::digest(evidence)),
        shifted @ [_, ..] if encoding.shifts() => work(shifted),
        _ => work(&evidence.head[..evidence.head.len().min(EXCERPT)]),
    }
}

fn weigh(
    evidence: &Evidence,
    excerpt: &[u8],
    encoding: Encoding,
    incumbent: Option<Reading>,
    favours: &Favours,
) -> Option<Reading> {
    let Evidence { tally, hints, .. } = evidence;
    // Without a shift and something to show for it, it reads as ASCII, which is no reading of its own.
    if encoding.shifts() && incumbent.is_some() && decoded(excerpt, encoding, false, |text, _| text.is_ascii()) {
        return None;
    }
    let own = excerpt_cost(evidence, excerpt, encoding);
    let is_last_resort = hints.names(encoding) && !tally.controls.are_binary(tally.length);
    let is_blank = excerpt.iter().all(|&byte| byte == 0);
    if (is_blank || own > binary_cost(evidence, excerpt, encoding)) && !is_last_resort {
        return None;
    }
    let rarity = match encoding {
        _ if tally.high == 0 && !tally.controls.any => tuning::DISGUISED,
        // It has no high bytes.
        _ if encoding.shifts() => tuning::MAJOR + tuning::OBSCURE * tally.high.min(1 << 16) as i32,
        _ if encoding.is_ebcdic() && !ebcdic::PAGES[..2].contains(&encoding) => tuning::OBSCURE + BIT,
        _ if encoding.is_ebcdic() => tuning::RARE + if encoding == ebcdic::PAGES[0] { BIT } else { 3 * BIT },
        _ => tuning::RARE,
    };
    let (prior, basis) = favours.prior(encoding, rarity);
    let prior = prior + if encoding.shifts() && basis != Basis::Detection { rarity } else { 0 };
    let basis = if basis == Basis::Fallback { Basis::Detection } else { basis };
    let to_beat = |best: Reading| {
        let is_declared = matches!(best.basis, Basis::Label | Basis::Declaration);
        excerpt_cost(evidence, excerpt, best.encoding) + if is_declared { tuning::DECLARED } else { 0 }
    };
    Some(Reading { encoding, basis, cost: own + prior - incumbent.map_or(0, to_beat) })
}

/// How much worse the input reads in a challenger than as binary data. Only a hint gets one in that reads worse.
pub fn misfit(evidence: &Evidence, encoding: Encoding) -> i32 {
    with_excerpt(evidence, encoding, |excerpt| {
        excerpt_cost(evidence, excerpt, encoding) - binary_cost(evidence, excerpt, encoding)
    })
}

/// Calls `work` with the excerpt's text and the number of its faults.
fn decoded<T>(excerpt: &[u8], encoding: Encoding, is_whole: bool, work: impl FnOnce(&str, u64) -> T) -> T {
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    let mut utf8 = [0; 8 * EXCERPT];
    let mut length = converter.convert(excerpt, &mut utf8).written;
    if is_whole {
        length += converter.finish(&mut utf8[length..]).written;
    }
    work(str::from_utf8(&utf8[..length]).unwrap_or_default(), converter.counts().replaced)
}

/// The cost as language, or else as data, where any printable ASCII is as likely as any other.
pub fn excerpt_cost(Evidence { hints, is_whole, .. }: &Evidence, excerpt: &[u8], encoding: Encoding) -> i32 {
    const ANY_PRINTABLE: i32 = 13 * BIT / 2;
    decoded(excerpt, encoding, *is_whole && excerpt.len() < EXCERPT, |padded, faults| {
        let text = padded.trim_end_matches('\0');
        let mut score = Score::default();
        score.add(text.chars());
        let as_data = |char| match char {
            ' '..='~' => ANY_PRINTABLE,
            _ => Glyph::of(char).cost_alone() + tuning::BINARY_BYTE,
        };
        let cost = score.cost_with(&hints.weigh(Prior::by_use())).min(text.chars().map(as_data).sum());
        let padding = if text.len() < padded.len() { tuning::BINARY_BYTE } else { 0 };
        // A wide unit that is no character stands for several bytes, so a burst of them must not come cheap.
        cost + padding + if shares_ascii(encoding) { 0 } else { faults as i32 * tuning::CUT }
    })
}

/// The cost as binary data, which is rich in zeros. A mark at its start would be a coincidence.
fn binary_cost(evidence: &Evidence, excerpt: &[u8], encoding: Encoding) -> i32 {
    let runs = excerpt.chunk_by(|&a, &b| a | b == 0);
    let costs = runs.map(|run| if run[0] == 0 { run.len().min(3) as i32 * 3 * BIT / 2 } else { tuning::BINARY_BYTE });
    (tuning::RARE + costs.sum::<i32>()) * if has_bom(evidence.head, encoding) { 2 } else { 1 }
}
