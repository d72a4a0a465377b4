//! How probable a text is in each language.

use super::languages::{LANES, LOOK_ALIKES, NARROW, Script, WIDE};
use super::layout::{BIAS, BIT, Case, END, Glyph, NUMBER, Place, Role, START};
use super::prior::{Language, Prior};
use super::tables::{Walk, role_cost, size_cost};
use super::tuning;
use crate::simd::{EIGHT, Lanes, vectorised};

/// Longer runs of letters are cut, so that a word's costs fit 16 bits.
const LONGEST_WORD: usize = 64;
const ENGLISH: usize = Script::Latin.lanes().start;

/// More than any word costs, with room to add a prior.
const BEYOND: i16 = i16::MAX / 4 * 3;

/// A window on this raises the lanes past a script's to `BEYOND`.
static OTHER_SCRIPTS: [i16; 2 * WIDE] = {
    let (mut floors, mut lane) = ([BEYOND; 2 * WIDE], 0);
    while lane < WIDE {
        floors[lane] = 0;
        lane += 1;
    }
    floors
};

/// The cost of the text added so far, in each language.
#[derive(Clone)]
pub struct Score {
    /// The cost in a language that has none of the words as its own.
    ceiling: i32,
    /// How far each lane is below the ceiling, and a bound on that.
    savings: [i16; LANES],
    most_saved: i32,
    /// What the words' letters would cost if drawn at random, less what they cost in the likeliest languages.
    sense: i32,
    case: Case,
    /// Some of the signs met so far, and how often each came again.
    signs: [(u16, u16); 8],
}

impl Default for Score {
    #[inline(always)]
    fn default() -> Self {
        Self { ceiling: 0, savings: [0; LANES], most_saved: 0, sense: 0, case: Case::default(), signs: [(0, 0); 8] }
    }
}

impl Score {
    /// Adds text that starts at a word boundary. It may stop inside a word. Costs saturate after some megabytes.
    pub fn add(&mut self, chars: impl IntoIterator<Item = char>) {
        vectorised(
            #[inline(always)]
            || self.add_chars(chars.into_iter()),
        );
    }

    /// `add`, a little slower, for the many callers that are not worth a copy of its code each.
    #[inline(never)]
    pub fn add_any(&mut self, chars: &mut dyn Iterator<Item = char>) {
        self.add(chars);
    }

    #[inline(always)]
    fn add_chars(&mut self, mut chars: impl Iterator<Item = char>) {
        let (mut place, mut last_sign) = (Place::START, None);
        let mut letters = [Glyph::default(); LONGEST_WORD];
        let mut next = next_glyph(&mut chars);
        while let Some((char, glyph)) = next {
            next = next_glyph(&mut chars);
            if glyph.is_letter() {
                let (mut length, mut kinds) = (1, 0);
                letters[0] = glyph;
                while let Some((_, letter)) = next.filter(|(_, next)| next.is_letter() && length < LONGEST_WORD) {
                    letters[length] = letter;
                    (length, kinds, next) = (length + 1, kinds | letter.kind ^ glyph.kind, next_glyph(&mut chars));
                }
                // The low bits are the letters' sizes.
                place = self.add_letters(&mut letters[..length], kinds >= 4, place, next.is_none());
                last_sign = None;
            } else if last_sign == Some(char) && glyph.kind != Role::Junk as u8 {
                self.pay(tuning::REPEATED_SIGN);
            } else if last_sign != Some('\0') || char != '\0' {
                let (cost, role) = self.sign_cost(char, glyph, place);
                self.pay(cost);
                (place, last_sign) = (place.then(role), Some(char));
            }
        }
    }

    /// A text that has used a rare sign once is likely to use it again, and one that has drawn a line to draw more.
    /// A sign that keeps coming may be what parts its fields. Returns the cost, and the role that it has here.
    #[inline(always)]
    fn sign_cost(&mut self, char: char, glyph: Glyph, place: Place) -> (i32, u8) {
        const DELIMITER: u8 = Role::Delimiter as u8;
        let (own, placed) = (i32::from(glyph.cost), role_cost(place, glyph.kind));
        if char.is_ascii() || glyph.kind == Role::Junk as u8 {
            return (own + placed, glyph.kind);
        }
        let is_drawing = glyph.kind == Role::Drawing as u8;
        let sign = if is_drawing { '─' } else { char } as u16;
        let (known, uses) = &mut self.signs[usize::from(sign % 8)];
        *uses = if std::mem::replace(known, sign) == sign { uses.saturating_add(1) } else { 0 };
        let as_itself = placed + if *uses > 0 { own.min(tuning::KNOWN_SIGN) } else { own };
        let as_delimiter = tuning::OWN_DELIMITER + role_cost(place, DELIMITER);
        if *uses > 1 && !is_drawing && as_delimiter < as_itself {
            (as_delimiter, DELIMITER)
        } else {
            (as_itself, glyph.kind)
        }
    }

    #[inline(always)]
    fn pay(&mut self, cost: i32) {
        self.ceiling = self.ceiling.saturating_add(cost);
    }

    /// Adds a run of letters, which is a word for each script in it, and returns the place after it.
    #[inline(always)]
    fn add_letters(&mut self, mut letters: &mut [Glyph], is_mixed: bool, mut place: Place, is_last: bool) -> Place {
        if is_mixed && undo_look_alikes(letters) {
            self.pay(tuning::LOOK_ALIKES);
        }
        while let Some(script) = letters.first().map(|first| first.script()) {
            let length = if is_mixed { letters.iter().position(|letter| letter.script() != script) } else { None };
            let (word, rest) = letters.split_at_mut(length.unwrap_or(letters.len()));
            let role = script.role() as u8;
            self.pay(role_cost(place, role));
            let may_be_cut = is_last && rest.is_empty();
            let start = if script == Script::Cjk && place.last == Role::Digit as u8 { NUMBER } else { START };
            match script {
                Script::Latin => self.add_word::<{ WIDE / EIGHT }>(Script::Latin, START, word, may_be_cut),
                _ => self.add_word::<{ NARROW / EIGHT }>(script, start, word, may_be_cut),
            }
            (letters, place) = (rest, place.after_word(role, word.len()));
        }
        place
    }

    #[inline(always)]
    fn add_word<const N: usize>(&mut self, script: Script, start: u16, word: &[Glyph], may_be_cut: bool) {
        let (lanes, length) = (script.own_lanes(), word.len() as i32);
        let other_scripts = Lanes::<N>::load(&OTHER_SCRIPTS[WIDE - lanes.len()..]);
        let (mut rare_letters, mut sizes, mut case) = (0, 0, self.case);
        let costs = spelling_costs(
            script,
            start,
            word,
            may_be_cut,
            #[inline(always)]
            |letter| {
                rare_letters += letter.rarity();
                sizes += size_cost(case, letter.size());
                case = case.then(letter.size());
            },
        );
        self.case = case.after_word();
        let at_random = (length + 2) * BIAS + (length + 1) * (random_letter(script) + 2 * BIT) + tuning::RANDOM_WORD;
        let costs = costs.min(Lanes::all(at_random)).max(other_scripts);
        let best = costs.least();
        let lender = (costs + Lanes::load(&Prior::by_use().0[lanes.start..])).least() - best;

        // Any text may borrow the word, so no language falls far behind by it.
        let by_length = length * tuning::BORROWED_LETTER * if script == Script::Cjk { 4 } else { 1 };
        let loan = lender + by_length;
        let (mut borrowed, mut alien) = (tuning::FROM_SAME_SCRIPT + loan, tuning::FROM_OTHER_SCRIPT + loan);
        if script == Script::Latin {
            borrowed = borrowed.min(costs.first() - best + tuning::FROM_ENGLISH);
            alien = borrowed;
        }
        let most = Lanes::all(borrowed).max(Lanes::all(alien).min(other_scripts));
        let savings = &mut self.savings[lanes.start..];
        (Lanes::load(savings) + Lanes::all(alien) - (costs - Lanes::all(best)).min(most)).store(savings);
        self.most_saved += alien;
        if self.most_saved > i32::from(i16::MAX) / 2 {
            self.lower_ceiling();
        }

        let spelling = best - (length + 2) * BIAS;
        self.pay(spelling + rare_letters + sizes.min(tuning::RANDOM_WORD + length * BIT / 2) + alien);
        self.sense = self.sense.saturating_add((length + 1) * random_letter(script) - spelling);
    }

    /// Keeps the savings within 16 bits. Lanes that are hopelessly far behind come a little closer.
    #[cold]
    fn lower_ceiling(&mut self) {
        let most = self.savings.iter().fold(0, |most, &saving| most.max(saving));
        let step = (most - i16::MAX / 4).max(0);
        self.savings.iter_mut().for_each(|saving| *saving = (*saving - step).max(0));
        self.pay(-i32::from(step));
        self.most_saved = (most - step).into();
    }

    /// The cost under the likeliest language.
    pub fn cost(&self) -> i32 {
        self.cost_with(Prior::by_use())
    }

    /// The cost under the likeliest language, its prior included.
    #[inline(always)]
    pub fn cost_with(&self, prior: &Prior) -> i32 {
        let least = (0..LANES).fold(i16::MAX, |least, lane| least.min(self.lane(prior, lane)));
        self.ceiling.saturating_add(least.into())
    }

    /// `cost_with` for a prior that is still to grow. Adds each language's part to it, and returns the part that all share.
    #[inline(always)]
    pub fn add_to(&self, prior: &mut Prior) -> i32 {
        (0..LANES).for_each(|lane| prior.0[lane] = self.lane(prior, lane));
        self.ceiling
    }

    #[inline(always)]
    fn lane(&self, prior: &Prior, lane: usize) -> i16 {
        prior.0[lane].saturating_sub(self.savings[lane])
    }

    /// Whether most words are in a script that has no languages in the model.
    pub fn is_in_other_script(&self) -> bool {
        let other = self.savings[Script::Other.lanes().start];
        other > 0 && self.savings.iter().all(|&saving| saving <= other)
    }

    /// The likeliest language, unless the words are more like letters drawn at random.
    pub fn language(&self, prior: &Prior) -> Option<Language> {
        let known = (0..LANES).filter_map(|lane| Some((self.lane(prior, lane), Language::of_lane(lane)?)));
        known.min_by_key(|&(cost, _)| cost).filter(|_| self.sense > 2 * BIT).map(|(_, language)| language)
    }

    /// What these words say about the language of others near them.
    #[inline(always)]
    pub fn as_prior(&self) -> Prior {
        let most = self.savings.iter().fold(0, |most, &saving| most.max(saving));
        let behind = |lane: usize| most - self.savings[lane] - (most - self.savings[lane]) / 4;
        let limit = (behind(ENGLISH) + tuning::ENGLISH_CONTEXT as i16).min(tuning::CONTEXT as i16);
        Prior(std::array::from_fn(|lane| behind(lane).min(limit)))
    }
}

#[inline(always)]
fn next_glyph(chars: &mut impl Iterator<Item = char>) -> Option<(char, Glyph)> {
    chars.next().map(|char| (char, Glyph::of(char)))
}

/// The word's cost in each lane of its script, plus `BIAS` for each letter and each end. `visit` sees each letter.
#[inline(always)]
fn spelling_costs<const N: usize>(
    script: Script,
    start: u16,
    word: &[Glyph],
    may_be_cut: bool,
    mut visit: impl FnMut(Glyph),
) -> Lanes<N> {
    let mut walk = Walk::new(script, start);
    let mut costs = walk.costs(start.into());
    for &letter in word {
        costs = costs + walk.step(letter.letter);
        visit(letter);
    }
    // A word that goes on has already paid for an unexpected letter.
    costs = costs + walk.step(END).min(Lanes::all(if may_be_cut { BIAS } else { u8::MAX.into() }));

    if script == Script::Latin && word.len() > 2 && word[0].ascii_letter().is_none() {
        let empty = Lanes::all((word.len() as i32 + 2) * BIAS + tuning::SPECIAL_RUN);
        if let Some(run) = word.iter().try_fold(empty, |run, letter| Some(run + walk.special(letter.letter)?)) {
            costs = costs.min(run);
        }
    }
    costs
}

/// Reads a Cyrillic word's Latin letters as the Cyrillic ones that they look like, if all do.
#[inline(never)]
fn undo_look_alikes(letters: &mut [Glyph]) -> bool {
    let cyrillic = |letter: &Glyph| match letter.ascii_letter() {
        Some(latin) => LOOK_ALIKES.iter().find(|pair| pair.0 == latin).map(|pair| Glyph::of(pair.1)),
        None => (letter.script() == Script::Cyrillic).then_some(*letter),
    };
    let is_cyrillic = letters.iter().all(|letter| cyrillic(letter).is_some());
    if is_cyrillic {
        letters.iter_mut().for_each(|letter| *letter = cyrillic(letter).unwrap_or(*letter));
    }
    is_cyrillic
}

/// The cost of a letter drawn at random.
#[inline(always)]
fn random_letter(script: Script) -> i32 {
    match script {
        Script::Latin => 5 * BIT,
        Script::Cjk => 13 * BIT,
        Script::HalfWidthKana => 8 * BIT,
        _ => 6 * BIT,
    }
}
