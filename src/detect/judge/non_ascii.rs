//! UTF-16, UTF-32, EBCDIC and the encodings that shift do not share ASCII's words. Each that passes a quick test is
//! weighed against the best of the others on one excerpt of the input.

use super::chars::{Chars, read_alike, shares_ascii};
use super::claims::{Claims, has_bom};
use super::evidence::Evidence;
use super::ranking::{Basis, Ranking, Reading};
use super::{ebcdic, extension};
use crate::detect::model::{Glyph, Prior, Score, guessed, rarity};
use crate::detect::tuning::{self, BIT};
use crate::simd::census;
use crate::{Converter, Encoding, OnError};

const EXCERPT: usize = 512;
/// ISO-2022-JP with half-width katakana.
const CP50221: Encoding = Encoding::named("CP50221");
/// Any printable ASCII is as likely as any other in data.
const ANY_PRINTABLE: i32 = 13 * BIT / 2;

/// Adds to `ranking`, whose best has a cost of 0. `is_plain` says that this best is ASCII or UTF-8 of ordinary characters.
#[inline(always)]
pub fn add(evidence: &Evidence, claims: &Claims, is_plain: bool, may_be_ebcdic: bool, ranking: &mut Ranking) {
    let Evidence { head, tally, is_whole, .. } = *evidence;
    let is_plain_utf8 = tally.utf8.is_certain() || is_plain && tally.high > 0 && !tally.controls.any;
    let is_utf8 = is_plain_utf8 && ranking.best().is_some_and(|best| best.encoding == Encoding::UTF_8);
    // Without a control byte, UTF-16 is a few words of a script whose letters happen to have none.
    let is_short = head.len() <= EXCERPT / 2 && (head.len() % 2 == 0 || !is_whole);
    let may_be_utf16 =
        if is_short && !is_utf8 { looks_like_utf16(head, utf16_to_beat(evidence, ranking)) } else { [false; 2] };
    let has_signs =
        tally.controls.any || !tally.controls.shifted.is_empty() || may_be_ebcdic || may_be_utf16 != [false; 2];
    if has_signs && !is_utf8 || !claims.is_empty() {
        weigh_all(evidence, claims, (!is_utf8).then_some((may_be_utf16, may_be_ebcdic)), ranking);
    }
}

/// How much likelier than random bytes UTF-16 must look, to be worth weighing against the best so far.
#[inline(always)]
fn utf16_to_beat(Evidence { tally, .. }: &Evidence, ranking: &Ranking) -> i32 {
    let legacy = ranking.over_unknown.map_or(tuning::MAJOR, |lead| (lead - tuning::UNKNOWN).min(tuning::MAJOR));
    if tally.utf8.strays == 0 { -tuning::UTF8 } else { legacy }
}

/// Whether the first characters are common ones, in little-endian order and in big-endian.
#[inline(always)]
fn looks_like_utf16(head: &[u8], to_beat: i32) -> [bool; 2] {
    let cost = |unit: u16| if unit & 0xF800 == 0xD800 { 0 } else { Glyph::of_unit(unit).cost_alone() };
    let mut spare = [0; 2];
    let pairs = head.as_chunks::<2>().0;
    for (&pair, count) in pairs.iter().take(12).zip(1..) {
        spare[0] += 2 * tuning::BINARY_BYTE - cost(u16::from_le_bytes(pair));
        spare[1] += 2 * tuning::BINARY_BYTE - cost(u16::from_be_bytes(pair));
        if count % 2 == 0 && spare[0].max(spare[1]) < -tuning::BINARY_BYTE {
            return [false; 2];
        }
    }
    spare.map(|spare| spare > to_beat)
}

/// `signs` says which orders of UTF-16 and whether EBCDIC are worth trying. Without them only claims are.
#[inline(never)]
fn weigh_all(evidence: &Evidence, claims: &Claims, signs: Option<([bool; 2], bool)>, ranking: &mut Ranking) {
    let Evidence { head, tally, hints, .. } = *evidence;
    let (incumbent, count) = (ranking.best(), ranking.readings.len());
    let mut add = |encoding: Encoding| {
        if hints.permits(encoding) && ranking.readings.iter().all(|reading| reading.encoding != encoding) {
            let weighed =
                with_excerpt(evidence, encoding, |excerpt| weigh(evidence, excerpt, encoding, incumbent, claims));
            weighed.into_iter().for_each(|reading| ranking.add(reading));
        }
    };
    claims.invite(|encoding| {
        if !shares_ascii(encoding) {
            add(encoding);
        }
    });
    if let Some((may_be_utf16, may_be_ebcdic)) = signs {
        let has_control = tally.controls.any && census(&head[..head.len().min(EXCERPT)]).has_control;
        for (encoding, is_possible) in [Encoding::UTF_16LE, Encoding::UTF_16BE].into_iter().zip(may_be_utf16) {
            if has_control || is_possible {
                add(encoding);
            }
        }
        if head.first_chunk::<4>().is_some_and(|unit| unit[0] == 0 || unit[3] == 0) {
            [Encoding::UTF_32LE, Encoding::UTF_32BE].into_iter().for_each(&mut add);
        }
        match tally.controls.shifted.first() {
            Some(b'~') => add(Encoding::HZ),
            Some(_) => {
                let has_katakana = extension::reads_more(CP50221, Encoding::ISO_2022_JP, [head, &[]]);
                let japanese = if has_katakana && hints.permits(CP50221) { CP50221 } else { Encoding::ISO_2022_JP };
                [japanese, Encoding::ISO_2022_KR, Encoding::ISO_2022_CN].into_iter().for_each(&mut add);
            }
            None => {}
        }
        guessed().filter(|encoding| may_be_ebcdic && encoding.is_ebcdic()).for_each(add);
    }
    if ranking.readings.iter().filter(|reading| reading.encoding.is_ebcdic()).count() > 1 {
        let digest = ebcdic::digest(evidence);
        ranking.merge(|one, other| one.is_ebcdic() && read_alike(one, other, &digest));
    }
    if ranking.readings.len() != count || ranking.best().is_some_and(|best| best.cost != 0) {
        ranking.normalise();
    }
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
    claims: &Claims,
) -> Option<Reading> {
    let Evidence { tally, hints, .. } = evidence;
    let is_claimed = claims.prior(encoding, 0).1 != Basis::Detection || hints.names(encoding);
    if encoding.shifts() && incumbent.is_some() {
        // Without a shift and something to show for it, it reads as ASCII, which is no reading of its own. The shifts
        // of HZ are common in code, so there the characters themselves must be Chinese.
        let is_empty = |text: &str, _| text.is_ascii() || encoding == Encoding::HZ && !is_claimed && !is_language(text);
        if decoded(excerpt, encoding, false, is_empty) {
            return None;
        }
    }
    let own = excerpt_cost(evidence, excerpt, encoding);
    let is_last_resort = hints.names(encoding) && !tally.controls.are_binary(tally.length);
    let is_blank = excerpt.iter().all(|&byte| byte == 0);
    if (is_blank || own > binary_cost(evidence, excerpt, encoding, is_claimed)) && !is_last_resort {
        return None;
    }
    let rarity = match encoding {
        _ if tally.high == 0 && !tally.controls.any => tuning::DISGUISED,
        // A stray escape must not outweigh the text around it. High bytes are faults here, unless they are katakana.
        _ if encoding.shifts() && tally.high > 0 => {
            tuning::CUT * (2 + tally.high.min(if encoding == CP50221 { 2 } else { 1 << 16 }) as i32)
        }
        _ if encoding.shifts() => tuning::MAJOR,
        _ => rarity(encoding),
    };
    let (prior, basis) = claims.prior(encoding, rarity);
    let prior = prior + if encoding.shifts() && basis != Basis::Detection { rarity / 2 } else { 0 };
    let basis = if basis == Basis::Fallback { Basis::Detection } else { basis };
    let to_beat = |best: Reading| {
        let is_declared = matches!(best.basis, Basis::Label | Basis::Declaration);
        excerpt_cost(evidence, excerpt, best.encoding) + if is_declared { tuning::DECLARED } else { 0 }
    };
    Some(Reading { encoding, basis, cost: own + prior - incumbent.map_or(0, to_beat) })
}

/// Whether the characters past ASCII are likelier as words than as characters drawn at random.
fn is_language(text: &str) -> bool {
    let foreign = || text.chars().filter(|char| !char.is_ascii());
    let mut score = Score::default();
    score.add_any(&mut foreign());
    score.cost() < foreign().count() as i32 * tuning::RANDOM_IDEOGRAPH - 2 * BIT
}

/// How much worse the input reads in one of these encodings than as binary data. Only a hint gets one in that reads worse.
pub fn excess_cost(evidence: &Evidence, encoding: Encoding) -> i32 {
    with_excerpt(evidence, encoding, |excerpt| {
        excerpt_cost(evidence, excerpt, encoding) - binary_cost(evidence, excerpt, encoding, true)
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
    work(simdutf8::basic::from_utf8(&utf8[..length]).unwrap_or_default(), converter.counts().replaced)
}

/// The cost as language, or else as data.
pub fn excerpt_cost(Evidence { hints, is_whole, .. }: &Evidence, excerpt: &[u8], encoding: Encoding) -> i32 {
    decoded(excerpt, encoding, *is_whole && excerpt.len() < EXCERPT, |padded, faults| {
        let text = padded.trim_end_matches('\0');
        let mut score = Score::default();
        score.add_any(&mut text.chars().map(|char| if char == '\u{85}' && encoding.is_ebcdic() { '\n' } else { char }));
        let as_data = |char| match char {
            ' '..='~' => ANY_PRINTABLE,
            _ => Glyph::of(char).cost_alone() + tuning::BINARY_BYTE,
        };
        let cost = score.cost_with(&hints.weigh(Prior::of(encoding))).min(text.chars().map(as_data).sum());
        let padding = if text.len() < padded.len() { tuning::BINARY_BYTE } else { 0 };
        let cost = cost + if encoding.is_ebcdic() { brackets_cost(text) } else { 0 };
        // A wide unit that is no character stands for several bytes, so a burst of them must not come cheap.
        cost + padding + if shares_ascii(encoding) { 0 } else { faults as i32 * tuning::CUT }
    })
}

/// The national pages of EBCDIC have letters and other signs where the rest have brackets. The character model cannot see
/// that brackets come in pairs, so each of the first few that close gains if it has been opened, and costs if not.
fn brackets_cost(text: &str) -> i32 {
    let of_kind = |[open, close]: [char; 2]| {
        let (mut depth, mut cost) = (0u32, 0);
        for char in text.matches([open, close]).take(6) {
            let is_opening = char.starts_with(open);
            cost += if is_opening {
                0
            } else if depth > 0 {
                -tuning::BRACKET_PAIR
            } else {
                tuning::BRACKET_PAIR
            };
            depth = if is_opening { depth + 1 } else { depth.saturating_sub(1) };
        }
        cost.min(tuning::BRACKET_PAIR)
    };
    of_kind(['[', ']']) + of_kind(['{', '}'])
}

/// The cost as binary data, which is rich in zeros, or as an array of integers. A mark at its start would be a coincidence.
fn binary_cost(evidence: &Evidence, excerpt: &[u8], encoding: Encoding, is_claimed: bool) -> i32 {
    let runs = excerpt.chunk_by(|&a, &b| a | b == 0);
    let costs = runs.map(|run| if run[0] == 0 { run.len().min(3) as i32 * 3 * BIT / 2 } else { tuning::BINARY_BYTE });
    let cost = tuning::RARE + costs.sum::<i32>();
    match encoding.unit_length() {
        _ if has_bom(evidence.head, encoding) => 2 * cost,
        // Any four bytes that start with a zero are nearly sure to be some character.
        4 if !is_claimed && excerpt.len() < 8 => 0,
        4 if !is_claimed => (cost - tuning::RARE).min(integers_cost(&mut Chars::new(encoding, excerpt))),
        2 if !is_claimed => {
            let as_bytes = integers_cost(&mut excerpt.iter().map(|&byte| char::from(byte)));
            cost.min(as_bytes).min(integers_cost(&mut Chars::new(encoding, excerpt)))
        }
        _ => cost,
    }
}

/// The cost as integers that are drawn from their range, or that rise in like steps. Lines of characters are text.
fn integers_cost(chars: &mut dyn Iterator<Item = char>) -> i32 {
    // A straight line between the powers of two.
    let log = |number: u32| (number.ilog2() as i32 - 1) * BIT + ((number * BIT as u32) >> number.ilog2()) as i32;
    let (mut least, mut most, mut count, mut steps, mut last, mut last_step) = (u32::MAX, 0, 0, 0, 0, 0);
    let (mut has_line_end, mut has_control) = (false, false);
    for char in chars.filter(|&char| char != '\0') {
        let step = char as i32 - last;
        steps += BIT + if step == last_step { 0 } else { 2 * log(step.unsigned_abs() + 1) + BIT };
        (least, most, count, last, last_step) =
            (least.min(char.into()), most.max(char.into()), count + 1, char as i32, step);
        has_line_end |= matches!(char, '\n' | '\r');
        has_control |= char.is_control() && !char.is_ascii_whitespace();
    }
    // Text must do better than a tie.
    let ranged = tuning::OBSCURE + 2 * log(most + 1) + count * (log(most.saturating_sub(least) + 1) - BIT / 2);
    if has_line_end && !has_control { i32::MAX } else { tuning::MAJOR + ranged.min(steps) }
}
