//! How probable a text is in each language.

use super::languages::{LANES, NARROW, Script, WIDE};
use super::layout::{BIAS, BIT, Case, END, Glyph, Place, Role, START};
use super::prior::{Language, Prior};
use super::tables::{Walk, role_cost, size_cost};
use crate::detect::tuning;
use crate::simd::vectorised;

/// Longer runs of letters are cut, so that a word's costs fit 16 bits.
const LONGEST_WORD: usize = 64;
const ENGLISH: usize = Script::Latin.lanes().start;

/// Any window on this masks the lanes past a script's.
static OTHER_SCRIPTS: [i16; 2 * WIDE] = {
    let (mut mask, mut lane) = ([i16::MAX; 2 * WIDE], 0);
    while lane < WIDE {
        mask[lane] = 0;
        lane += 1;
    }
    mask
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
    /// Some of the signs met so far.
    signs: [u16; 8],
}

impl Default for Score {
    #[inline(always)]
    fn default() -> Self {
        Self { ceiling: 0, savings: [0; LANES], most_saved: 0, sense: 0, case: Case::default(), signs: [0; 8] }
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

    #[inline(always)]
    fn add_chars(&mut self, mut chars: impl Iterator<Item = char>) {
        let (mut place, mut last_sign) = (Place::START, None);
        let (mut letters, mut length, mut kinds) = ([Glyph::default(); LONGEST_WORD], 0, 0);
        loop {
            let next = chars.next().map(|char| (char, Glyph::of(char)));
            let is_letter = next.is_some_and(|(_, glyph)| glyph.is_letter());
            if length == LONGEST_WORD || length > 0 && !is_letter {
                // The low bits are the letters' sizes.
                place = self.add_letters(&mut letters[..length], kinds >= 4, place, next.is_none());
                (length, kinds, last_sign) = (0, 0, None);
            }
            let Some((char, glyph)) = next else { return };
            if is_letter {
                letters[length % LONGEST_WORD] = glyph;
                (length, kinds) = (length + 1, kinds | glyph.kind ^ letters[0].kind);
            } else if last_sign == Some(char) && glyph.kind != Role::Junk as u8 {
                self.pay(tuning::REPEATED_SIGN);
            } else if last_sign != Some('\0') || char != '\0' {
                let own = self.sign_cost(char, glyph);
                self.pay(own + role_cost(place, glyph.kind));
                (place, last_sign) = (place.then(glyph.kind), Some(char));
            }
        }
    }

    /// A text that has used a rare sign once is likely to use it again, and one that has drawn a line to draw more.
    #[inline(always)]
    fn sign_cost(&mut self, char: char, glyph: Glyph) -> i32 {
        if char.is_ascii() || glyph.kind == Role::Junk as u8 {
            return glyph.cost.into();
        }
        let sign = if glyph.kind == Role::Drawing as u8 { '─' } else { char } as u16;
        let is_known = std::mem::replace(&mut self.signs[usize::from(sign % 8)], sign) == sign;
        i32::from(glyph.cost).min(if is_known { tuning::KNOWN_SIGN } else { i32::MAX })
    }

    #[inline(always)]
    fn pay(&mut self, cost: i32) {
        self.ceiling = self.ceiling.saturating_add(cost);
    }

    /// Adds a run of letters, which is a word for each script in it, and returns the place after it.
    #[inline(always)]
    fn add_letters(&mut self, mut letters: &mut [Glyph], is_mixed: bool, mut place: Place, is_last: bool) -> Place {
        if is_mixed && undo_latin_twins(letters) {
            self.pay(tuning::LATIN_TWINS);
        }
        while let Some(script) = letters.first().map(|first| first.script()) {
            let length = if is_mixed { letters.iter().position(|letter| letter.script() != script) } else { None };
            let (word, rest) = letters.split_at_mut(length.unwrap_or(letters.len()));
            let role = script.role() as u8;
            self.pay(role_cost(place, role));
            let may_be_cut = is_last && rest.is_empty();
            match script {
                Script::Latin => self.add_word::<WIDE>(Script::Latin, word, may_be_cut),
                _ => self.add_word::<NARROW>(script, word, may_be_cut),
            }
            (letters, place) = (rest, place.after_word(role, word.len()));
        }
        place
    }

    #[inline(always)]
    fn add_word<const WIDTH: usize>(&mut self, script: Script, word: &[Glyph], may_be_cut: bool) {
        let lanes = script.own_lanes();
        let other_scripts: &[i16; WIDTH] = OTHER_SCRIPTS[WIDE - lanes.len()..].first_chunk().expect("enough lanes");
        let length = word.len() as i32;
        let at_random =
            ((length + 2) * BIAS + (length + 1) * (random_letter(script) + 2 * BIT) + tuning::RANDOM_WORD) as i16;
        let mut costs = spelling_costs::<WIDTH>(script, word, may_be_cut);
        (0..WIDTH).for_each(|lane| costs[lane] = costs[lane].min(at_random) | other_scripts[lane]);
        let best = costs.iter().fold(i16::MAX, |best, &cost| best.min(cost));
        let by_use: &[i16; WIDTH] = Prior::by_use().0[lanes.start..].first_chunk().expect("enough lanes");
        let lender = (0..WIDTH).fold(i16::MAX, |best, lane| best.min(costs[lane].saturating_add(by_use[lane]))) - best;

        // Any text may borrow the word, so no language falls far behind by it.
        let by_length = length * tuning::BORROWED_LETTER * if script == Script::Cjk { 4 } else { 1 };
        let loan = i32::from(lender) + by_length;
        let (mut borrowed, mut alien) = (tuning::FROM_SAME_SCRIPT + loan, tuning::FROM_OTHER_SCRIPT + loan);
        if script == Script::Latin {
            borrowed = borrowed.min(i32::from(costs[0] - best) + tuning::FROM_ENGLISH);
            alien = borrowed;
        }
        let savings: &mut [i16; WIDTH] = self.savings[lanes.start..].first_chunk_mut().expect("enough lanes");
        for lane in 0..WIDTH {
            let most = borrowed as i16 + ((alien - borrowed) as i16 & other_scripts[lane]);
            savings[lane] += alien as i16 - (costs[lane] - best).min(most);
        }
        self.most_saved += alien;
        if self.most_saved > i32::from(i16::MAX) / 2 {
            self.lower_ceiling();
        }

        let spelling = i32::from(best) - (length + 2) * BIAS;
        let (mut rare_letters, mut sizes) = (0, 0);
        for letter in word {
            rare_letters += i32::from(letter.cost);
            sizes += size_cost(self.case, letter.size());
            self.case = self.case.then(letter.size());
        }
        self.case = self.case.after_word();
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

/// The word's cost in each lane of its script, plus `BIAS` for each letter and each end.
#[inline(always)]
fn spelling_costs<const WIDTH: usize>(script: Script, word: &[Glyph], may_be_cut: bool) -> [i16; WIDTH] {
    let add =
        |costs: &mut [i16; WIDTH], row: &[u8; WIDTH]| (0..WIDTH).for_each(|lane| costs[lane] += i16::from(row[lane]));
    let mut walk = Walk::new(script);
    let mut costs = walk.costs::<WIDTH>(START.into()).map(i16::from);
    for letter in word {
        add(&mut costs, walk.step(letter.letter));
    }
    // A word that goes on has already paid for an unexpected letter.
    let most = if may_be_cut { BIAS as u8 } else { u8::MAX };
    add(&mut costs, &walk.step::<WIDTH>(END).map(|cost| cost.min(most)));

    if script == Script::Latin && word.len() > 2 && word[0].ascii_letter().is_none() {
        let mut run = [((word.len() as i32 + 2) * BIAS + tuning::SPECIAL_RUN) as i16; WIDTH];
        if word.iter().all(|letter| walk.special(letter.letter).map(|row| add(&mut run, row)).is_some()) {
            (0..WIDTH).for_each(|lane| costs[lane] = costs[lane].min(run[lane]));
        }
    }
    costs
}

/// Reads a Cyrillic word's Latin letters as the Cyrillic ones that they look like, if all do.
#[inline(never)]
fn undo_latin_twins(letters: &mut [Glyph]) -> bool {
    const LATIN: &[u8] = b"aceiopxyABCEHIKMOPTX";
    const CYRILLIC: &str = "асеіорхуАВСЕНІКМОРТХ";
    let cyrillic = |letter: &Glyph| match letter.ascii_letter() {
        Some(latin) => CYRILLIC.chars().nth(memchr::memchr(latin, LATIN)?).map(Glyph::of),
        None => (letter.script() == Script::Cyrillic).then_some(*letter),
    };
    let has_twins = letters.iter().all(|letter| cyrillic(letter).is_some());
    if has_twins {
        letters.iter_mut().for_each(|letter| *letter = cyrillic(letter).unwrap_or(*letter));
    }
    has_twins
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
