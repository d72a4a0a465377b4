//! Ranks the encodings that share ASCII. A clear lead in the prefilter is the answer. Otherwise the character model reads
//! the words in which the leaders differ.

use super::chars::{self, read_alike, shares_ascii};
use super::claims::Claims;
use super::evidence::Evidence;
use super::extension;
use super::prefilter::Prefilter;
use super::ranking::{Basis, MOST_READINGS, Ranking, Reading};
use crate::Encoding;
use crate::detect::model::{Guesses, Prior, Score, Variant, lane_rarity, rarity};
use crate::detect::survey::{MOST_WORDS, Seen, Words, in_word};
use crate::detect::tuning;
use crate::encoding::EncodingSet;
use crate::simd::{ByteSet, vectorised};
use arrayvec::ArrayVec;

/// One reading of the input, for all the encodings that give it.
#[derive(Clone, Copy)]
struct Candidate {
    /// Its cost is how far the classifier has it behind.
    reading: Reading,
    /// Empty for an encoding without a lane.
    lanes: Guesses,
}

type Candidates = ArrayVec<Candidate, { Encoding::COUNT }>;

/// What the character model made of a candidate: a cost for all languages, and one for each.
struct Scored {
    candidate: Candidate,
    common: i32,
    languages: Prior,
    cost: i32,
}

/// Ranks them if the input `is_text` to them. Returns whether it may be EBCDIC, which has other controls.
#[inline(never)]
pub fn rank(evidence: &Evidence, claims: &Claims, is_text: bool, ranking: &mut Ranking) -> bool {
    vectorised(
        #[inline(always)]
        || {
            let prefilter = Prefilter::run(evidence, claims);
            if is_text {
                rank_leaders(evidence, claims, &prefilter, ranking);
            }
            prefilter.may_be_ebcdic()
        },
    )
}

#[inline(always)]
fn rank_leaders(evidence: &Evidence, claims: &Claims, prefilter: &Prefilter, ranking: &mut Ranking) {
    let mut candidates = Candidates::new();
    let values = telling_values(evidence, prefilter);
    add_leaders(evidence, claims, prefilter, values, &mut candidates);
    add_others(evidence, claims, prefilter, values, &mut candidates);
    match candidates[..] {
        [Candidate { reading, .. }] => ranking.readings.push(Reading { cost: 0, ..reading }),
        _ => weigh(evidence, claims, &candidates, values, ranking),
    }
    if let Some(lane) = ranking.best().and_then(|best| Guesses::lane_of(best.encoding)) {
        ranking.over_unknown = Some(prefilter.over_unknown(lane));
        ranking.over_excluded = prefilter.over_excluded(lane);
    }
    ranking.readings.iter_mut().for_each(|reading| reading.encoding = extension::in_use(reading.encoding, evidence));
    if ranking.readings.len() > 1 {
        merge_alike(ranking, [evidence.texts[0], evidence.texts[1], evidence.delimiter.as_slice()]);
    }
    ranking.normalise();
}

/// The input's values, or at least those that tell the leaders apart.
#[inline(always)]
fn telling_values(evidence: &Evidence, prefilter: &Prefilter) -> ByteSet {
    if prefilter.is_complete {
        return prefilter.heard;
    }
    let leaders = prefilter.leaders();
    let first = leaders.first().unwrap_or(0);
    // An earlier one may give the reading its name.
    let alike = Guesses(leaders.0 | ((1 << first) - 1)).alike(first, prefilter.heard);
    let (mut values, mut unheard) = (prefilter.heard, Guesses(leaders.0 | alike.0).contested());
    for mut text in evidence.texts {
        unheard.0 &= !values.0;
        while let Some(at) = unheard.find(text) {
            values.0 |= ByteSet::only(text[at]).0;
            (unheard.0, text) = (unheard.0 & !values.0, &text[at..]);
        }
    }
    values
}

/// The classifier's best readings, and those of the lanes that are claimed.
#[inline(always)]
fn add_leaders(evidence: &Evidence, claims: &Claims, prefilter: &Prefilter, values: ByteSet, all: &mut Candidates) {
    let mut waiting = Guesses(prefilter.leaders().0 | prefilter.claimed.0);
    while let Some(first) = waiting.first() {
        let lanes = prefilter.permitted.alike(first, values);
        let best = Guesses(lanes.0 & waiting.0).lanes().min_by_key(|&lane| prefilter.costs.0[lane]).unwrap_or(first);
        waiting.0 &= !(lanes.0 | 1 << first);
        let (mut named, mut basis) = (lanes.first().unwrap_or(best), Basis::Detection);
        for lane in Guesses(lanes.0 & prefilter.claimed.0).lanes() {
            let reason = claims.prior(Guesses::encoding(lane), 0).1;
            if reason != Basis::Detection && (basis == Basis::Detection || reason < basis) {
                // What follows a prefix may yet tell them apart.
                (basis, named) = (reason, if evidence.is_whole { named } else { lane });
            }
        }
        let reading = Reading { encoding: Guesses::encoding(named), basis, cost: prefilter.behind(best) };
        all.push(Candidate { reading, lanes });
    }
    while all.len() > tuning::LEADERS {
        let unclaimed = (0..all.len()).filter(|&at| all[at].lanes.0 & prefilter.claimed.0 == 0);
        let Some(last) = unclaimed.max_by_key(|&at| all[at].reading.cost + rarity(all[at].reading.encoding)) else {
            break;
        };
        all.swap_remove(last);
    }
}

/// UTF-8, and the encodings without a lane that are claimed or that are variants of a leader.
#[inline(always)]
fn add_others(evidence: &Evidence, claims: &Claims, prefilter: &Prefilter, values: ByteSet, all: &mut Candidates) {
    let (Evidence { tally, hints, is_whole, .. }, mut added) = (*evidence, EncodingSet::EMPTY);
    // Those that the classifier does not know start level with its best.
    let least = prefilter.costs.at_most(0, prefilter.permitted).first().map_or(0, |best| prefilter.behind(best));
    let mut add = |encoding: Encoding, behind: i32, lanes: u64| {
        if shares_ascii(encoding) && hints.permits(encoding) && !added.contains(encoding) {
            added.extend([encoding]);
            let reading = Reading { encoding, basis: claims.prior(encoding, 0).1, cost: behind };
            all.push(Candidate { reading, lanes: Guesses(lanes) });
        }
    };
    if tally.utf8.is_likely() || tally.utf8.is_possible() && !is_whole {
        add(Encoding::UTF_8, least, 0);
    }
    claims.invite(|encoding| {
        if Guesses::lane_of(encoding).is_none() {
            add(encoding, least, 0);
        }
    });
    for &Variant { lane, encoding, own } in &Variant::ALL {
        if i32::from(prefilter.costs.0[lane]) > prefilter.margin {
            continue;
        } else if !prefilter.permitted.has(lane) {
            // It takes the place of a base that the hints rule out.
            add(encoding, prefilter.behind(lane), 1 << lane);
        } else if own.0 & values.0 != 0 {
            add(encoding, prefilter.behind(lane), 0);
        }
    }
}

#[inline(never)]
fn weigh(evidence: &Evidence, claims: &Claims, candidates: &[Candidate], values: ByteSet, ranking: &mut Ranking) {
    vectorised(
        #[inline(always)]
        || {
            let Evidence { texts, tally, .. } = *evidence;
            let mut words = ArrayVec::<&[u8], MOST_WORDS>::new();
            let mut lone_letters = 0;
            for word in Words::within(tuning::WORDS).with(contested(candidates.iter(), values), texts) {
                let is_lone = word.iter().filter(|&&byte| in_word(byte)).count() == 1;
                lone_letters += usize::from(is_lone);
                let is_other_part = tally.utf8.is_outweighed() && str::from_utf8(word).is_ok();
                if !is_other_part && (!is_lone || lone_letters <= tuning::LONE_LETTERS) {
                    _ = words.try_push(word);
                }
            }
            let mut scored = ArrayVec::<Scored, MOST_READINGS>::new();
            for candidate in candidates {
                if scored.is_full() {
                    scored.swap_remove((0..scored.len()).max_by_key(|&at| scored[at].cost).unwrap_or(0));
                }
                scored.push(score(evidence, claims, candidate, &words));
            }
            let shared = shared_languages(texts, &scored, values);
            for Scored { candidate, common, languages, cost } in &scored {
                let cost =
                    shared.as_ref().map_or(*cost, |shared| combined(candidate, common + languages.and(shared).least()));
                ranking.add(Reading { cost, ..candidate.reading });
            }
        },
    );
}

/// The values that these candidates do not all read alike.
#[inline(always)]
fn contested<'a>(mut candidates: impl Iterator<Item = &'a Candidate>, values: ByteSet) -> ByteSet {
    let firsts = candidates.try_fold(0, |all, candidate| Some(all | 1 << candidate.lanes.first()?)).map(Guesses);
    firsts.map_or(ByteSet::ALL, |firsts| {
        ByteSet(values.0 & if values.0.is_power_of_two() { u128::MAX } else { firsts.contested().0 })
    })
}

#[inline(always)]
fn score(evidence: &Evidence, claims: &Claims, &candidate: &Candidate, words: &[&[u8]]) -> Scored {
    let (mut score, mut cut) = (Score::default(), 0);
    let encoding = match candidate.reading.encoding {
        Encoding::UTF_8 => extension::in_use(Encoding::UTF_8, evidence),
        encoding => encoding,
    };
    for word in words {
        let is_last = || evidence.texts.iter().any(|text| text.as_ptr_range().end == word.as_ptr_range().end);
        if chars::read(&mut score, encoding, word) && is_last() {
            cut = if evidence.is_whole { tuning::CUT } else { tuning::CUT / 2 };
        }
    }
    let mut languages = prior(evidence, claims, &candidate);
    if let Some(expected) = &evidence.hints.languages {
        languages = languages.and(expected);
    }
    let common = score.add_to(&mut languages).saturating_add(cut);
    Scored { candidate, common, cost: combined(&candidate, common + languages.least()), languages }
}

/// The cost of meeting each language in any of the candidate's encodings.
#[inline(always)]
fn prior(Evidence { tally, .. }: &Evidence, claims: &Claims, Candidate { reading, lanes }: &Candidate) -> Prior {
    let is_claimed = reading.basis != Basis::Detection;
    let cost = |encoding| if is_claimed { claims.prior(encoding, rarity(encoding)).0 } else { rarity(encoding) };
    let own = match reading.encoding {
        // No label makes up for bytes that plainly break it, and one last byte is more likely a letter.
        Encoding::UTF_8 if !tally.utf8.is_likely() => {
            if reading.basis == Basis::Label && tally.utf8.is_possible() {
                tuning::UTF8
            } else {
                0
            }
        }
        encoding => cost(encoding),
    };
    let mut prior = Prior::of(reading.encoding).raised(own);
    for lane in lanes.lanes() {
        let encoding = Guesses::encoding(lane);
        let cost = if is_claimed { cost(encoding) } else { lane_rarity(lane) };
        // One that is far rarer adds nothing, even in its own languages.
        if cost < own + tuning::RARE && encoding != reading.encoding {
            prior = prior.or(&Prior::of(encoding).raised(cost));
        }
    }
    prior
}

/// The two stages know different things, so both have a say.
#[inline(always)]
fn combined(candidate: &Candidate, model: i32) -> i32 {
    (model * tuning::MODEL_SHARE + candidate.reading.cost * tuning::CLASSIFIER_SHARE) / 16
}

/// In a close call, what the words that the leaders read alike say about the language.
#[inline(always)]
fn shared_languages(texts: [&[u8]; 2], scored: &[Scored], values: ByteSet) -> Option<Prior> {
    let leader = scored.iter().min_by_key(|scored| scored.cost)?;
    let close =
        scored.iter().filter(|scored| scored.cost - leader.cost < tuning::CLOSE).map(|scored| &scored.candidate);
    close.clone().nth(1)?;
    let contested = contested(close, values);
    let (text, at) = texts.into_iter().find_map(|text| Some((text, contested.find(text)?)))?;
    let end = (at.max(tuning::AROUND / 2) + tuning::AROUND / 2).min(text.len());
    let start = end.saturating_sub(tuning::AROUND);
    let (mut score, mut seen, mut in_tag) = (Score::default(), Seen::default(), false);
    for word in text[start..end].split_inclusive(|&byte| !in_word(byte)).skip((start > 0).into()) {
        let (&last, letters) = word.split_last().expect("no piece is empty");
        let letters = if in_word(last) { word } else { letters };
        let is_cut = in_word(last) && end < text.len();
        let is_shared = !letters.iter().any(|&byte| contested.has(byte) || byte.is_ascii_digit());
        if !in_tag && !is_cut && !letters.is_empty() && is_shared && seen.insert(letters) {
            chars::read(&mut score, leader.candidate.reading.encoding, word);
        }
        in_tag = last == b'<' || in_tag && last != b'>';
    }
    Some(score.as_prior())
}

/// Makes one of the readings that are the same though no table of the classifier's says so.
fn merge_alike(ranking: &mut Ranking, texts: [&[u8]; 3]) {
    let may_be_alike = |one: Encoding, other: Encoding| match (one.byte_table(), other.byte_table()) {
        (None, None) => true,
        (Some(_), Some(_)) => Guesses::lane_of(one).and(Guesses::lane_of(other)).is_none(),
        _ => false,
    };
    ranking.merge(|one, other| {
        let is_alike = |text: &&[u8]| read_alike(one, other, &text[ByteSet::ALL.find(text).unwrap_or(text.len())..]);
        one == other || may_be_alike(one, other) && texts.iter().all(is_alike)
    });
}
