//! Whether part of the input is in another encoding than the best.

use super::chars::{self, shares_ascii};
use super::claims::Claims;
use super::evidence::Evidence;
use super::ranking::Ranking;
use super::{candidates, extension, fit, non_ascii};
use crate::Encoding;
use crate::detect::hints::Hints;
use crate::detect::model::{CHUNK, Costs, Guesses, rarity, usual_values};
use crate::detect::survey::{CONTINUATIONS, Seen, Tally, Words, without_bom, word_around};
use crate::detect::tuning;
use crate::fallible::fill;
use crate::simd::{ByteSet, find_by_side, vectorised};
use arrayvec::ArrayVec;

#[inline(always)]
pub fn is_mixed(evidence: &Evidence, best: Encoding) -> bool {
    let Evidence { head, texts, tally, .. } = *evidence;
    match best {
        _ if best.unit_length() > 1 => has_narrow_text(evidence, best),
        _ if !shares_ascii(best) => false,
        _ if evidence.before_utf16().is_some() => true,
        Encoding::UTF_8 => tally.utf8.strays > 0,
        _ if tally.high == 0 || best.is_unicode() && best != Encoding::GB18030 => false,
        _ => {
            tally.utf8.has_sure_block
                || [without_bom(head), texts[1]].into_iter().any(|text| has_utf8_word(text, best))
                || tally.high >= tuning::MIXED_BYTES && has_second_page(texts, best)
        }
    }
}

/// The best reading of a part of the input by itself.
fn best_of(part: &[u8]) -> Option<Encoding> {
    let (tally, hints, mut ranking) = (Tally::of(part), &Hints::NONE, Ranking::default());
    let (evidence, claims) = (Evidence::new(part, [part, &[]], &tally, hints, false), Claims::new(&[], hints, false));
    candidates::rank(&evidence, &claims, true, &mut ranking);
    ranking.best().map(|best| best.encoding)
}

/// Whether a word is well-formed UTF-8, and reads far better so.
#[inline(never)]
fn has_utf8_word(text: &[u8], legacy: Encoding) -> bool {
    /// No more of a run of high bytes is looked at.
    const LONGEST: usize = 128;
    let mut seen = Seen::default();
    any_utf8_start(text, |start| {
        let run = text[start..].iter().take(LONGEST).take_while(|byte| !byte.is_ascii()).count();
        let run = &text[start..start + run];
        let is_valid = str::from_utf8(run).err().is_none_or(|error| error.valid_up_to() + 4 > LONGEST);
        // The ASCII before it may be the second byte of a character.
        let is_inside = start >= 2 && legacy.first_char(&text[start - 2..]).1 == 2;
        is_valid && !is_inside && seen.insert(run) && {
            let word = word_around(text, 0, start);
            let with_sides = &text[word.start.saturating_sub(1)..text.len().min(word.end.max(start + run.len()) + 1)];
            with_sides.utf8_chunks().map(|chunk| chunk.valid().as_bytes()).any(|word| {
                let cost = |encoding| chars::score(encoding, word).cost();
                !word.is_ascii() && cost(legacy) - cost(Encoding::UTF_8) > tuning::MIXED + tuning::UTF8 / 2
            })
        }
    })
}

/// Whether `test` holds for a place where a run of high bytes starts as UTF-8 does.
#[inline(always)]
fn any_utf8_start(text: &[u8], mut test: impl FnMut(usize) -> bool) -> bool {
    const LEADS: ByteSet = ByteSet::spanning(&[(0xC2, 0xF4)]);
    vectorised(
        #[inline(always)]
        || {
            let mut done = 0;
            while let Some(found) = CONTINUATIONS.find(&text[done..]) {
                // The chunk starts with the lead and the byte before it.
                let (start, mut chunk) = ((done + found).saturating_sub(2), [0; CHUNK]);
                done = text.len().min(start + CHUNK);
                match text[start..].first_chunk() {
                    Some(whole) => chunk = *whole,
                    None => chunk[..done - start].copy_from_slice(&text[start..]),
                }
                let after_ascii = !ByteSet::ALL.members(&chunk) << 1 | u32::from(start == 0);
                let mut starts = after_ascii & LEADS.members(&chunk) & CONTINUATIONS.members(&chunk) >> 1;
                while starts != 0 {
                    if test(start + starts.trailing_zeros() as usize) {
                        return true;
                    }
                    starts &= starts - 1;
                }
            }
            false
        },
    )
}

/// Whether the words that the classifier would read otherwise make sense in one other encoding. It is shown words for each
/// value that is unusual in the best one. Those with ASCII letters are judged apart from the rest, since the best may be a
/// compromise that reads neither sort right.
#[inline(never)]
fn has_second_page(texts: [&[u8]; 2], best: Encoding) -> bool {
    let lane = Guesses::lane_of(extension::base_of(best));
    let usual = lane.map_or([ByteSet::default(); 2], usual_values);
    if texts.iter().all(|text| find_by_side(usual.map(|usual| ByteSet(!usual.0)), text, 0).is_none()) {
        return false;
    }
    let mut suspects = [(); 2].map(|()| (ArrayVec::<u8, 256>::new(), Costs::ZERO));
    vectorised(
        #[inline(always)]
        || {
            for word in Words::within(tuning::WORDS).without(usual).with(ByteSet::ALL, texts) {
                let from_high = &word[word.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(3)..];
                let costs = Costs::ZERO.with(&from_high[..from_high.len().min(tuning::MIXED_GLANCE)]);
                if lane.is_none_or(|lane| i32::from(costs.0[lane]) - costs.least(Guesses::ALL) > tuning::ODD_BY_CHANCE)
                {
                    let (words, sum) = &mut suspects[usize::from(word.iter().any(u8::is_ascii_alphabetic))];
                    if words.remaining_capacity() > word.len() {
                        fill(words, word);
                        words.push(b'\n');
                        sum.add(&costs);
                    }
                }
            }
        },
    );
    let is_foreign =
        |sum: &Costs, lane: usize| i32::from(sum.0[lane]) - sum.least(Guesses::ALL) > 2 * tuning::ODD_BY_CHANCE;
    suspects.iter().filter(|(words, sum)| !words.is_empty() && lane.is_none_or(|lane| is_foreign(sum, lane))).any(
        |(words, _)| {
            best_of(words).is_some_and(|other| {
                let cost = |encoding| chars::score(encoding, words).cost();
                cost(best) - cost(other) - rarity(other).max(0) > tuning::MIXED
                    && fit::excess_cost(other, &mut words.split_inclusive(|&byte| byte == b'\n')) < -tuning::MIXED / 3
            })
        },
    )
}

/// Whether a stretch without the zeros of UTF-16 reads far better as 8-bit text.
#[inline(never)]
fn has_narrow_text(evidence: &Evidence, wide: Encoding) -> bool {
    const SHORTEST: usize = 6;
    const MOST_STRETCHES: usize = 16;
    let end = &evidence.tally.controls.after_nul[..];
    let lines = evidence.head.split(|&byte| byte == 0).filter(|stretch| stretch.contains(&b'\n'));
    let stretches = [end].into_iter().chain(lines).filter(|stretch| stretch.len() >= SHORTEST);
    stretches.take(MOST_STRETCHES).any(|stretch| {
        let stretch = &stretch[..stretch.len().min(128)];
        let cost =
            |bytes, encoding| non_ascii::excerpt_cost(&Evidence { is_whole: false, ..*evidence }, bytes, encoding);
        // A zero is the first or the second byte of a unit.
        let as_wide = cost(stretch, wide).min(cost(&stretch[1..], wide));
        best_of(stretch).is_some_and(|narrow| as_wide - cost(stretch, narrow) > tuning::MIXED)
    })
}
