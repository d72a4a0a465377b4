//! The encodings that share ASCII read the words on which they differ, and those that fall far behind drop out.

use super::evidence::Evidence;
use super::extension;
use super::favours::Favours;
use super::reading::{self, Basis, Chars, Reading};
use crate::detect::model::{BIT, Glyph, Guesses, Prior, Role, Score, sieve};
use crate::detect::survey::{Seen, Words, in_word};
use crate::detect::tuning;
use crate::simd::{ByteSet, vectorised};
use crate::{Encoding, Result};

/// How many bytes around the first contested one speak for the language.
const AROUND: usize = 160;
/// However much is still to be heard, nothing comes back from further behind.
const FURTHEST: i32 = 120 * BIT;

/// One reading of the input, for all the encodings that give it.
struct Runner {
    reading: Reading,
    /// Empty outside the sieve. With an `Option`, optimised code reads the payload of `None`, and valgrind objects.
    guess: Guesses,
    prior: Prior,
    score: Score,
    penalty: i32,
}

impl Runner {
    #[inline(always)]
    fn new(encoding: Encoding, basis: Basis, guess: Guesses, prior: Prior) -> Self {
        Self { reading: Reading { encoding, basis, cost: 0 }, guess, prior, score: Score::default(), penalty: 0 }
    }

    #[inline(always)]
    fn update_cost(&mut self) {
        self.reading.cost = self.score.cost_with(&self.prior) + self.penalty;
    }
}

pub struct Race {
    runners: Vec<Runner>,
    /// The bytes past 7F that the input has.
    values: ByteSet,
}

impl Race {
    pub fn new() -> Result<Self> {
        let mut runners = Vec::new();
        runners.try_reserve_exact(Encoding::COUNT)?;
        Ok(Self { runners, values: ByteSet::default() })
    }

    /// Fills `ranking`, the best first.
    pub fn run(&mut self, evidence: &Evidence, favours: &Favours, ranking: &mut Vec<Reading>) {
        vectorised(
            #[inline(always)]
            || {
                let mut slack = if evidence.hints.languages.is_some() { tuning::UNEXPECTED } else { 0 };
                loop {
                    self.enter(evidence, favours, slack);
                    let length = self.read_contested_words(evidence);
                    // If even the winner reads badly, the sieve may have dropped the right one.
                    if slack == FURTHEST || self.best() <= tuning::UNKNOWN + length * tuning::BADLY_READ_BYTE {
                        break;
                    }
                    slack = FURTHEST;
                }
                self.hear_shared_words(evidence.texts);
            },
        );
        ranking.extend(self.runners.iter().map(|runner| runner.reading));
        Reading::rank(ranking);
        ranking.iter_mut().for_each(|reading| reading.encoding = extension::in_use(reading.encoding, evidence));
        merge_alike(ranking, [evidence.texts[0], evidence.texts[1], evidence.delimiter.as_slice()]);
        let is_clear = ranking.get(1).is_none_or(|second| second.cost > -tuning::FALLBACK);
        for reading in ranking.iter_mut().filter(|reading| is_clear && reading.basis == Basis::Fallback) {
            reading.basis = Basis::Detection;
        }
    }

    #[inline(always)]
    fn enter(&mut self, evidence: &Evidence, favours: &Favours, slack: i32) {
        let Evidence { texts, tally, hints, is_whole, .. } = *evidence;
        self.runners.clear();
        let mut enter_alone = |encoding: Encoding| {
            let is_entered = self.runners.iter().any(|runner| runner.reading.encoding == encoding);
            if !is_entered && shares_ascii(encoding) {
                let is_utf8 = encoding == Encoding::UTF_8;
                let (cost, basis) = favours.prior(encoding, if is_utf8 { tuning::UTF8 } else { tuning::RARE });
                // No label makes up for bytes that plainly break it, and one last byte is more likely a letter.
                let cost = match basis {
                    _ if !is_utf8 || tally.utf8.is_likely() => cost,
                    Basis::Label if tally.utf8.is_possible() => tuning::UTF8,
                    _ => 0,
                };
                let encoding = if is_utf8 { extension::in_use(encoding, evidence) } else { encoding };
                self.runners.push(Runner::new(
                    encoding,
                    basis,
                    Guesses::NONE,
                    hints.weigh(&Prior::by_use().raised(cost)),
                ));
            }
        };
        if tally.utf8.is_possible() && hints.permits(Encoding::UTF_8) {
            enter_alone(Encoding::UTF_8);
        }
        let mut invited = Guesses::NONE;
        favours.invite(|encoding| match Guesses::place_of(encoding) {
            Some(place) => invited.0 |= 1 << place,
            None => enter_alone(encoding),
        });

        let allowed =
            if hints.restricts() { Guesses::matching(|encoding| hints.permits(encoding)) } else { Guesses::ALL };
        self.values = ByteSet(ByteSet::of(texts[0]).0 | ByteSet::of(texts[1]).0);
        let is_utf8 = tally.utf8.strays == 0 && tally.utf8.is_likely() && hints.permits(Encoding::UTF_8);
        let utf8_byte = is_utf8.then(|| dearest_utf8_byte(texts, self.values));
        let mut waiting = Guesses(sieve(texts, allowed, slack, utf8_byte).0 | invited.0);
        if let Some(delimiter) = evidence.delimiter {
            // With only that to read, the sieve has nothing to go by.
            waiting.0 |= if self.values.0 == 0 { allowed.0 } else { 0 };
            self.values.0 |= ByteSet::only(delimiter).0;
        }
        let mut done = Guesses::NONE;
        while let Some(first) = Guesses(waiting.0 & !done.0).first() {
            let group = Guesses(Guesses::alike(first, self.values).0 & allowed.0);
            done.0 |= group.0 | 1 << first;
            let (mut named, mut basis, mut prior) = (group.first().unwrap_or(first), Basis::Detection, Prior::NEVER);
            if let Some(common) = allowed.common_stand_in(named, self.values).filter(|_| group.0 & invited.0 == 0) {
                waiting.0 |= 1 << common;
                continue;
            }
            for place in group.places() {
                let (encoding, rarity) = (Guesses::encoding(place), Guesses::rarity(place));
                let (cost, reason) =
                    if invited.has(place) { favours.prior(encoding, rarity) } else { (rarity, Basis::Detection) };
                prior = prior.or(&Prior::of(encoding).raised(cost));
                if reason != Basis::Detection && (basis == Basis::Detection || reason < basis) {
                    basis = reason;
                    // What follows a prefix may yet tell them apart.
                    named = if is_whole { named } else { place };
                }
            }
            self.runners.push(Runner::new(Guesses::encoding(named), basis, Guesses(1 << first), hints.weigh(&prior)));
        }
    }

    /// The values that the runners for which `counts` holds do not all read alike.
    #[inline(always)]
    fn contested(&self, counts: impl Fn(&Runner) -> bool) -> ByteSet {
        let mut runners = self.runners.iter().filter(|runner| counts(runner));
        let count = runners.clone().count();
        match runners.try_fold(0, |all, runner| (runner.guess.0 != 0).then_some(all | runner.guess.0)) {
            _ if count < 2 => ByteSet::default(),
            Some(all) => Guesses(all).contested(self.values),
            None => self.values,
        }
    }

    #[inline(always)]
    fn best(&self) -> i32 {
        self.runners.iter().map(|runner| runner.reading.cost).min().unwrap_or(0)
    }

    /// Returns how many bytes were read.
    #[inline(always)]
    fn read_contested_words(&mut self, evidence: &Evidence) -> i32 {
        if self.runners.len() < 2 {
            return 0;
        }
        for runner in &mut self.runners {
            runner.penalty = evidence.delimiter.map_or(0, |byte| delimiter_cost(runner.reading.encoding, byte));
            runner.update_cost();
        }
        let cut = if evidence.is_whole { tuning::CUT } else { tuning::CUT / 2 };
        let (mut words, mut contested, mut length) = (Words::default(), self.contested(|_| true), 0);
        for text in evidence.texts {
            let mut done = 0;
            while self.runners.len() > 1
                && let Some(word) = words.next(text, done, contested)
            {
                done = word.end;
                let word = &text[word];
                if evidence.tally.utf8.is_outweighed() && str::from_utf8(word).is_ok() {
                    continue;
                }
                length += word.len() as i32;
                for runner in &mut self.runners {
                    let is_cut = reading::read(&mut runner.score, runner.reading.encoding, word);
                    runner.penalty += if is_cut && done == text.len() { cut } else { 0 };
                    runner.update_cost();
                }
                // A value that no word has shown yet may still turn the race.
                let unheard = (contested.0 & !words.heard.0).count_ones() as i32;
                let limit = self.best() + (tuning::RACE + unheard * tuning::RACE_VALUE).min(FURTHEST);
                let count = self.runners.len();
                for behind in (0..count).rev() {
                    if self.runners[behind].reading.cost >= limit {
                        self.runners.swap_remove(behind);
                    }
                }
                if self.runners.len() < count {
                    contested = self.contested(|_| true);
                }
            }
        }
        length
    }

    /// Where the race is close, lets the words that the leaders read alike weigh the languages.
    #[inline(always)]
    fn hear_shared_words(&mut self, texts: [&[u8]; 2]) {
        let best = self.best();
        let contested = self.contested(|runner| runner.reading.cost - best < tuning::CLOSE);
        let Some(leader) = self.runners.iter().find(|runner| contested.0 != 0 && runner.reading.cost == best) else {
            return;
        };
        let Some((text, at)) = texts.into_iter().find_map(|text| Some((text, contested.find(text)?))) else { return };
        let end = (at.max(AROUND / 2) + AROUND / 2).min(text.len());
        let start = end.saturating_sub(AROUND);
        let (mut score, mut seen, mut in_tag) = (Score::default(), Seen::default(), false);
        for word in text[start..end].split_inclusive(|&byte| !in_word(byte)).skip((start > 0).into()) {
            let (&last, letters) = word.split_last().expect("no piece is empty");
            let letters = if in_word(last) { word } else { letters };
            let is_cut = in_word(last) && end < text.len();
            let is_shared = !letters.iter().any(|&byte| contested.has(byte) || byte.is_ascii_digit());
            if !in_tag && !is_cut && !letters.is_empty() && is_shared && seen.insert(letters) {
                reading::read(&mut score, leader.reading.encoding, word);
            }
            in_tag = last == b'<' || in_tag && last != b'>';
        }
        let languages = score.as_prior();
        for runner in &mut self.runners {
            runner.prior = runner.prior.and(&languages);
            runner.update_cost();
        }
    }
}

/// Any character may be chosen to part fields, however rare it is in text.
fn delimiter_cost(encoding: Encoding, byte: u8) -> i32 {
    let char = Chars::new(encoding, &[byte]).next();
    if char.is_some_and(|char| Glyph::of(char).kind != Role::Junk as u8) { 0 } else { FURTHEST }
}

/// What a byte costs in the dearest character, of those in which each of `values` first stands.
fn dearest_utf8_byte(texts: [&[u8]; 2], mut values: ByteSet) -> i32 {
    let mut dearest = 0;
    for mut text in texts {
        while let Some(at) = values.find(text) {
            let start = text[..=at].iter().rposition(|&byte| byte >= 0xC0).unwrap_or(at);
            let (char, length) = Encoding::UTF_8.first_char(&text[start..]);
            dearest = dearest.max(Glyph::of(char.unwrap_or(char::REPLACEMENT_CHARACTER)).cost_alone() / length as i32);
            text[start..start + length].iter().for_each(|&byte| values.0 &= !ByteSet::only(byte).0);
            text = &text[(at + 1).max(start + length)..];
        }
    }
    dearest
}

/// Whether the encoding can join the race. A few have a letter in place of a control or a sign of ASCII.
pub fn shares_ascii(encoding: Encoding) -> bool {
    !encoding.has_state() && !encoding.moves_ascii_letters()
}

/// Makes one of the readings that the sieve's groups do not know to be the same.
fn merge_alike(ranking: &mut Vec<Reading>, texts: [&[u8]; 3]) {
    let is_grouped = |encoding: Encoding| encoding.byte_table().is_some() && Guesses::place_of(encoding).is_some();
    let read_alike = |a, b, text: &[u8]| {
        let text = &text[ByteSet::ALL.find(text).unwrap_or(text.len())..];
        Chars::new(a, text).eq(Chars::new(b, text))
    };
    let mut later = 1;
    while let Some(&Reading { encoding, cost, .. }) = ranking.get(later) {
        let alike = |earlier: &&mut Reading| {
            !(is_grouped(encoding) && is_grouped(earlier.encoding) && encoding != earlier.encoding)
                && texts.iter().all(|text| read_alike(encoding, earlier.encoding, text))
        };
        match ranking[..later].iter_mut().find(alike) {
            Some(earlier) => {
                earlier.cost = Prior::either(earlier.cost, cost);
                ranking.remove(later);
                Reading::rank(ranking);
            }
            None => later += 1,
        }
    }
}
