//! UTF-16, UTF-32, EBCDIC and the encodings that shift do not share ASCII, so they cannot join the race. Each
//! that passes a quick test is weighed against the best of the others on one excerpt of the input.

use super::chars::Chars;
use super::favours::{Basis, Favours, has_bom};
use super::{Evidence, Reading};
use crate::detect::model::{BIT, Glyph, Prior, Score};
use crate::simd::census;
use crate::{Converter, Encoding, OnError};

const EXCERPT: usize = 512;
const EBCDIC: [Encoding; 2] = [Encoding::named("IBM037"), Encoding::named("IBM500")];
const SHIFTING: [Encoding; 3] = [Encoding::ISO_2022_JP, Encoding::ISO_2022_KR, Encoding::ISO_2022_CN];

/// Adds to `ranking`, whose best has a cost of 0.
pub fn run(evidence: &Evidence, ranking: &mut Vec<Reading>) {
    let Evidence { head, survey, hints, .. } = evidence;
    let favours = Favours { head, hints, declaration: None };
    let incumbent = ranking.first().map(|reading| reading.encoding);
    let mut challenge = |encoding: Encoding| {
        if hints.permits(encoding) && ranking.iter().all(|reading| reading.encoding != encoding) {
            ranking.extend(weigh(evidence, encoding, incumbent, &favours));
        }
    };
    favours.invite(|encoding| {
        if !encoding.is_ascii_compatible() {
            challenge(encoding);
        }
    });
    if survey.utf8.is_certain() && incumbent == Some(Encoding::UTF_8) {
        return;
    }
    let has_control = survey.controls.any && census(&head[..head.len().min(EXCERPT)]).has_control;
    // ASCII's space is a control in EBCDIC, and rare in UTF-16 that has no controls.
    let has_spaces = head[..head.len().min(64)].iter().fold(0, |spaces, &byte| spaces + u8::from(byte == b' ')) >= 3;
    if has_control || !has_spaces && may_be_utf16(evidence, u16::from_le_bytes) {
        challenge(Encoding::UTF_16LE);
    }
    if has_control || !has_spaces && may_be_utf16(evidence, u16::from_be_bytes) {
        challenge(Encoding::UTF_16BE);
    }
    if head.first_chunk::<4>().is_some_and(|unit| unit[0] == 0 || unit[3] == 0) {
        [Encoding::UTF_32LE, Encoding::UTF_32BE].into_iter().for_each(&mut challenge);
    }
    match survey.controls.shifted.first() {
        Some(b'~') => challenge(Encoding::HZ),
        Some(_) => SHIFTING.into_iter().for_each(&mut challenge),
        None => {}
    }
    if survey.high > 0 && !has_spaces && may_be_ebcdic(head) {
        challenge(EBCDIC[0]);
        if !hints.permits(EBCDIC[0]) || !Chars::new(EBCDIC[0], head).eq(Chars::new(EBCDIC[1], head)) {
            challenge(EBCDIC[1]);
        }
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
        debt += char::from_u32(unit(pair).into()).map_or(0, |char| Glyph::of(char).cost_alone() - 14 * BIT);
        debt < 12 * BIT
    })
}

/// Whether most bytes are what EBCDIC has for printable ASCII, and next to none is a control, as ASCII's space is.
fn may_be_ebcdic(head: &[u8]) -> bool {
    let table = EBCDIC[0].byte_table().expect("a single-byte page");
    let mut credit = 9;
    head.iter().take(64).all(|&byte| {
        credit += match table[usize::from(byte)] {
            0x20..=0x7E | 0x9 | 0xA | 0xD | 0x85 => 1,
            0x80 => -16,
            _ => -3,
        };
        credit >= 0
    })
}

/// What the few symbols on which EBCDIC pages differ cost past the excerpt, beyond their cost in the first page.
fn later_symbols(head: &[u8], encoding: Encoding) -> i32 {
    let rest = head.get(EXCERPT..).unwrap_or_default();
    let pairs = Chars::new(encoding, rest).zip(Chars::new(EBCDIC[0], rest)).filter(|(own, first)| own != first);
    pairs.map(|(own, first)| Glyph::of(own).cost_alone() - Glyph::of(first).cost_alone()).sum()
}

fn weigh(evidence: &Evidence, encoding: Encoding, incumbent: Option<Encoding>, favours: &Favours) -> Option<Reading> {
    let Evidence { head, survey, hints, .. } = evidence;
    // Without a shift it reads as ASCII, which is no reading of its own.
    if shifts(encoding) && survey.controls.shifted.is_empty() && incumbent.is_some() {
        return None;
    }
    let excerpt = excerpt(evidence, encoding);
    let cost_in = |encoding| excerpt_cost(evidence, excerpt, encoding);
    let (own, noise) = (cost_in(encoding), noise(excerpt));
    let marked = has_bom(head, encoding);
    // Binary data is a rival too, though a mark at its start would be a coincidence.
    let is_last_resort = hints.names(encoding) && !survey.controls.are_binary(survey.length);
    let is_blank = excerpt.iter().all(|&byte| byte == 0);
    if (is_blank || own > if marked { 2 * noise } else { noise }) && !is_last_resort {
        return None;
    }
    let bits = match encoding {
        _ if marked => -16,
        // An ASCII word often spells two or three ideographs.
        _ if survey.high == 0 && !survey.controls.any => 20,
        _ if shifts(encoding) => 4 + 12 * survey.high.min(1 << 16) as i32,
        _ if encoding == EBCDIC[1] => 11 + later_symbols(head, encoding) / BIT,
        _ => 10,
    };
    let favour = favours.of(encoding);
    let basis = if favour.basis == Basis::Fallback { Basis::Detection } else { favour.basis };
    Some(Reading { encoding, basis, cost: own + bits * BIT - favour.start - incumbent.map_or(0, cost_in) })
}

/// How much better the input reads in a challenger than as binary data. Only a hint gets one in that reads worse.
pub fn lead_over_noise(evidence: &Evidence, encoding: Encoding) -> i32 {
    let excerpt = excerpt(evidence, encoding);
    noise(excerpt) * if has_bom(evidence.head, encoding) { 2 } else { 1 } - excerpt_cost(evidence, excerpt, encoding)
}

fn shifts(encoding: Encoding) -> bool {
    encoding == Encoding::HZ || SHIFTING.contains(&encoding)
}

fn excerpt<'a>(Evidence { head, survey, .. }: &'a Evidence, encoding: Encoding) -> &'a [u8] {
    match &survey.controls.shifted[..] {
        shifted @ [_, ..] if shifts(encoding) => shifted,
        _ => &head[..head.len().min(EXCERPT)],
    }
}

/// The cost as language, or else as data, where any printable ASCII is as likely as any other.
fn excerpt_cost(Evidence { hints, is_whole, .. }: &Evidence, excerpt: &[u8], encoding: Encoding) -> i32 {
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    let mut utf8 = [0; 4 * EXCERPT];
    let mut length = converter.convert(excerpt, &mut utf8).written;
    if *is_whole && excerpt.len() < EXCERPT {
        length += converter.finish(&mut utf8[length..]).written;
    }
    let padded = str::from_utf8(&utf8[..length]).unwrap_or_default();
    let text = padded.trim_end_matches('\0');
    let mut score = Score::default();
    score.add(text.chars());
    let as_data = |char| if matches!(char, ' '..='~') { 53 } else { Glyph::of(char).cost_alone() + 8 * BIT };
    let cost = score.cost_with(&hints.weigh(&Prior::BY_USE)).min(text.chars().map(as_data).sum());
    let padding = if text.len() < padded.len() { 8 * BIT } else { 0 };
    // A wide unit that is no character stands for several bytes, so a burst of them must not come cheap.
    cost + padding + converter.counts().replaced as i32 * if encoding.is_ascii_compatible() { 0 } else { 20 * BIT }
}

/// The cost as binary data, which is rich in zeros.
fn noise(excerpt: &[u8]) -> i32 {
    let runs = excerpt.chunk_by(|&a, &b| a | b == 0);
    runs.map(|run| if run[0] == 0 { run.len().min(3) as i32 * 3 * BIT / 2 } else { 7 * BIT }).sum::<i32>() + 4 * BIT
}
