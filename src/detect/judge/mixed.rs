//! Whether part of the input is in another encoding than the best.

use super::evidence::Evidence;
use super::favours::Favours;
use super::race::{Race, shares_ascii};
use super::reading::{self, Reading};
use super::{challenge, fit};
use crate::Encoding;
use crate::detect::hints::Hints;
use crate::detect::model::Guesses;
use crate::detect::survey::{Buffer, Tally, Texts, Words, without_bom};
use crate::detect::tuning;

/// The race, and room for its result, to judge a part of the input by itself.
pub struct Aside<'a>(pub &'a mut Race, pub &'a mut Vec<Reading>);

impl Aside<'_> {
    fn best(&mut self, part: &[u8]) -> Option<Encoding> {
        let (tally, hints) = (Tally::of(part), &Hints::NONE);
        let texts = Texts { head: part, parts: [part, &[]], delimiter: None };
        self.1.clear();
        self.0.run(&Evidence::new(texts, &tally, hints, false), &Favours::new(&[], hints, false), self.1);
        self.1.first().map(|best| best.encoding)
    }
}

pub fn is_mixed(evidence: &Evidence, best: Encoding, mut aside: Aside) -> bool {
    let Evidence { head, texts, tally, .. } = *evidence;
    match best {
        _ if best.unit_length() > 1 => has_narrow_text(evidence, best, &mut aside),
        _ if !shares_ascii(best) => false,
        _ if evidence.before_utf16().is_some() => true,
        Encoding::UTF_8 => tally.utf8.strays > 0,
        _ if tally.high == 0 || best.is_unicode() && best != Encoding::GB18030 => false,
        _ => {
            tally.utf8.has_sure_block
                || [without_bom(head), texts[1]].into_iter().any(|text| has_utf8_word(text, best))
                || has_second_page(texts, best, &mut aside)
        }
    }
}

fn has_utf8_word(text: &[u8], legacy: Encoding) -> bool {
    let cost = |encoding, word| reading::score(encoding, word).cost();
    let mut words = text.split(|&byte| byte <= b' ').filter(|word| !word.is_ascii() && str::from_utf8(word).is_ok());
    words.any(|word| cost(legacy, word) - cost(Encoding::UTF_8, word) > tuning::MIXED + tuning::UTF8 / 2)
}

/// Whether the words that read badly in the best encoding make sense in one other. Those with ASCII letters are judged
/// apart from the rest, since the best may be a compromise that reads neither sort right.
fn has_second_page(texts: [&[u8]; 2], best: Encoding, aside: &mut Aside) -> bool {
    let mut suspects: [Buffer<256>; 2] = Default::default();
    for word in Words::all(texts) {
        let suspects = &mut suspects[usize::from(word.iter().any(u8::is_ascii_alphabetic))];
        if suspects.room() > word.len() && fit::misfit(best, [word]) > -tuning::UNKNOWN_WORD / 2 {
            suspects.extend(word);
            suspects.push(b'\n');
        }
    }
    suspects.iter().filter(|words| !words.is_empty()).any(|words| {
        aside.best(words).is_some_and(|other| {
            let cost = |encoding| reading::score(encoding, words).cost();
            let gain = cost(best) - cost(other) - Guesses::place_of(other).map_or(0, Guesses::rarity);
            gain > tuning::MIXED
                && fit::misfit(other, words.split_inclusive(|&byte| byte == b'\n')) < -tuning::MIXED / 3
        })
    })
}

/// Whether a stretch without the zeros of UTF-16 reads far better as 8-bit text.
fn has_narrow_text(evidence: &Evidence, wide: Encoding, aside: &mut Aside) -> bool {
    const SHORTEST: usize = 6;
    const MOST_TRIED: usize = 16;
    let end = &evidence.tally.controls.after_nul[..];
    let lines = evidence.head.split(|&byte| byte == 0).filter(|stretch| stretch.contains(&b'\n'));
    let stretches = [end].into_iter().chain(lines).filter(|stretch| stretch.len() >= SHORTEST);
    stretches.take(MOST_TRIED).any(|stretch| {
        let stretch = &stretch[..stretch.len().min(128)];
        let cost =
            |bytes, encoding| challenge::excerpt_cost(&Evidence { is_whole: false, ..*evidence }, bytes, encoding);
        // A zero is the first or the second byte of a unit.
        let as_wide = cost(stretch, wide).min(cost(&stretch[1..], wide));
        aside.best(stretch).is_some_and(|narrow| as_wide - cost(stretch, narrow) > tuning::MIXED)
    })
}
