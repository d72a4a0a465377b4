//! What all languages share: the case of letters, changes of script, and where symbols stand.

use super::layout::{BIT, Class, Glyph, Script};

/// Where a letter stands, as far as its case goes. Capitals are cheap after capitals, and dear inside a word.
#[derive(Clone, Copy)]
pub enum Case {
    Start,
    Small,
    Initial,
    Capitals,
    StartAfterCapitals,
    InitialAfterCapitals,
}

impl Case {
    #[inline(always)]
    pub fn step(&mut self, letter: Glyph) -> i32 {
        use Case::*;
        // By state, then for a small, a capital and an uncased letter: the cost in eighths of a bit and the next state.
        const STEPS: [[(u8, Case); 3]; 6] = [
            [(2, Small), (20, Initial), (0, Start)],
            [(0, Small), (80, Initial), (0, Small)],
            [(1, Small), (28, Capitals), (0, Initial)],
            [(56, Small), (0, Capitals), (0, Capitals)],
            [(8, Small), (8, InitialAfterCapitals), (0, Start)],
            [(14, Small), (4, Capitals), (0, InitialAfterCapitals)],
        ];
        let (cost, next) = STEPS[*self as usize][usize::from(letter.kind & 0xF).min(2)];
        *self = next;
        i32::from(cost)
    }

    #[inline(always)]
    pub fn end_word(&mut self) {
        let shouting = matches!(self, Self::Capitals | Self::InitialAfterCapitals);
        *self = if shouting { Self::StartAfterCapitals } else { Self::Start };
    }
}

/// What a symbol costs beyond its own cost, in bits, by its neighbours.
struct Manners {
    after_word: i8,
    before_word: i8,
    /// On top of the two above.
    inside_word: i8,
    by_digit: i8,
    /// After another symbol that is not ASCII.
    after_symbol: i8,
}

#[inline(always)]
fn manners(class: Class) -> &'static Manners {
    const fn row(after_word: i8, before_word: i8, inside_word: i8, by_digit: i8, after_symbol: i8) -> Manners {
        Manners { after_word, before_word, inside_word, by_digit, after_symbol }
    }
    const NONE: Manners = row(0, 0, 0, 0, 0);
    const MANNERS: [Manners; Class::ALL.len()] = {
        let mut manners = [NONE; Class::ALL.len()];
        manners[Class::Digit as usize] = row(3, 3, 0, -2, 0);
        manners[Class::Joiner as usize] = row(1, 3, -3, 0, 2);
        manners[Class::Quote as usize] = row(0, 0, 9, 0, 2);
        manners[Class::Prefix as usize] = row(9, -1, 2, 0, 2);
        manners[Class::Suffix as usize] = row(0, 6, 2, 0, 2);
        manners[Class::Measure as usize] = row(5, 4, 2, -4, 3);
        manners[Class::Symbol as usize] = row(4, 4, 2, 0, 3);
        manners[Class::Drawing as usize] = row(6, 6, 3, 0, 0);
        manners
    };
    &MANNERS[class as usize]
}

/// Whether words of the script follow one another, and symbols, without spaces.
#[inline(always)]
fn runs_on(script: Script) -> bool {
    matches!(script, Script::Cjk | Script::HalfWidthKana | Script::Thai)
}

/// What one word suggests about the next, however far apart they stand.
#[derive(Clone, Copy)]
pub struct Habit {
    pub case: Case,
    script: Script,
}

impl Default for Habit {
    fn default() -> Self {
        Self { case: Case::Start, script: Script::Latin }
    }
}

/// Follows a text one symbol or one word at a time.
pub struct Reader {
    pub habit: Habit,
    last_char: char,
    last: Class,
    /// Whether the last symbol came straight after a word of a script with spaces.
    attached: bool,
}

impl Reader {
    #[inline(always)]
    pub fn new(habit: Habit) -> Self {
        Self { habit, last_char: '\t', last: Class::Plain, attached: false }
    }

    /// The cost of a symbol, or of a word beginning here with this letter.
    #[inline(always)]
    pub fn step(&mut self, char: char, glyph: Glyph) -> i32 {
        let cost = if glyph.is_letter() { self.word(glyph.script()) } else { self.symbol(char, glyph) };
        (self.last_char, self.last) = (char, glyph.class());
        cost
    }

    #[inline(always)]
    fn after_word(&self) -> bool {
        matches!(self.last, Class::Lower | Class::Upper | Class::Uncased)
    }

    #[inline(always)]
    fn word(&mut self, script: Script) -> i32 {
        let before = std::mem::replace(&mut self.habit.script, script);
        let bits = if !self.after_word() {
            let manners = manners(self.last);
            let inside = if self.attached { manners.inside_word } else { 0 };
            // Only in Latin letters do words often start with an apostrophe.
            let elision = if self.last_char == '’' && !self.attached && script != Script::Latin { 7 } else { 0 };
            if runs_on(script) { 0 } else { manners.before_word + inside + elision }
        } else if runs_on(before) || runs_on(script) {
            5
        } else {
            14
        };
        // Half-width kana are rare, but their own table makes each letter cheap.
        (i32::from(bits) + if script == Script::HalfWidthKana && before != script { 10 } else { 0 }) * BIT
    }

    #[inline(always)]
    fn symbol(&mut self, char: char, glyph: Glyph) -> i32 {
        let (class, own) = (glyph.class(), i32::from(glyph.cost));
        self.attached = self.after_word() && !runs_on(self.habit.script);
        let bits = match self.last {
            _ if self.attached => manners(class).after_word,
            Class::Lower | Class::Upper | Class::Uncased | Class::Plain | Class::Junk if char != self.last_char => 0,
            // Padding.
            _ if char == self.last_char && char == '\0' => return 0,
            // Damage comes in bursts.
            _ if char == self.last_char && char == char::REPLACEMENT_CHARACTER => return 12 * BIT,
            _ if char == self.last_char && class == Class::Drawing => return BIT,
            _ if char == self.last_char && class != Class::Junk => return own.min(2 * BIT),
            Class::Drawing if class == Class::Drawing => return 8 * BIT,
            Class::Digit => manners(class).by_digit,
            last if class == Class::Digit => manners(last).by_digit,
            _ => manners(class).after_symbol,
        };
        own + i32::from(bits) * BIT
    }
}

/// A long borrowing is rarer than a short one, above all where a run of letters is a whole phrase.
#[inline(always)]
pub fn borrowing_per_letter(script: Script) -> i32 {
    if script == Script::Cjk { 2 * BIT } else { BIT / 2 }
}

/// The cost of a letter drawn at random.
#[inline(always)]
pub fn random_letter(script: Script) -> i32 {
    match script {
        Script::Latin => 5 * BIT,
        Script::Cjk => 13 * BIT,
        _ => 6 * BIT,
    }
}
