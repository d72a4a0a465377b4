//! What the model's tables mean. The trainer in tools/ compiles this file too, so the two cannot drift apart.
//!
//! - `glyphs.bin`: a `u16` page number for each `PAGE` code points, then the pages, of one `Glyph` a code point.
//! - `ngrams.bin`: for each script a `u32` offset and a `u32` slot count, then the scripts' double-array tries. A trie
//!   has each slot's last letter (`u16`) and the slot that its children count from (`u16`); then, apart so that the
//!   search stays in the cache, each slot's cost in each lane of the script, plus `BIAS`. Slot `n` is letter `n` alone.
//! - `shapes.bin`: what a letter of each `Size` costs after each `Case`; then, signed, what each
//!   `Role` adds to its own cost in each `Place`.
//! - `classifier.bin`: for each row of `features`, a byte for each of the first 32 lanes, whose high half is the
//!   weight 32 lanes on; then each lane's bias, an `i16`; then
//!   for each lane the `ByteSet`s of its usual values, away from ASCII letters and beside one.
//! - `twins.bin`: for each encoding with a lane and each high byte, in the order of a `ByteSet`, a `u64` of the lanes that
//!   read it as the same character.
//!
//! Numbers are little-endian.

pub use super::tuning::BIT;

pub const PAGE: usize = 128;

/// The longest n-gram.
pub const ORDER: usize = 4;
/// A word costs the sum of its longest n-grams. Each pays in advance for backing off from it and the next one gives back
/// what was not needed, so one may be negative.
pub const BIAS: i32 = 20 * BIT;

/// The letters that stand before and after each word.
pub const START: u16 = 0;
pub const END: u16 = 1;
/// Any letter that the script's table lacks.
pub const UNKNOWN: u16 = 2;
/// After this, a letter has its cost as one of a run of the language's own special letters, without `BIAS`.
pub const SPECIAL: u16 = 3;
/// It takes the place of `START` before an East Asian word that follows a digit, which is mostly a counter or a unit.
pub const NUMBER: u16 = 4;
/// The script's letters follow, in the order of their code points.
pub const FIRST_LETTER: u16 = 5;

/// A character as the model sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// A letter's number in its script, the same for both cases.
    pub letter: u16,
    /// A sign's `Role`. For a letter, `LETTER` plus four times its `Script` plus its `Size`.
    pub kind: u8,
    /// A sign's own cost, or a letter's in the language that uses it most. For `UNKNOWN`, what it costs beyond its n-gram.
    pub cost: u8,
}

pub const LETTER: u8 = 0x80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Small,
    AsciiCapital,
    Uncased,
    /// Unlike ASCII's, it is all but never inside a word of small letters.
    OtherCapital,
}

pub const SIZES: usize = 4;

/// Where a letter stands, as far as its size goes.
#[derive(Clone, Copy, Default)]
pub enum Case {
    #[default]
    Start,
    AfterSmall,
    AfterInitial,
    AfterCapitals,
    StartAfterCapitals,
    InitialAfterCapitals,
}

impl Case {
    pub const COUNT: usize = 6;

    /// The case after a letter of this `Size`.
    #[inline(always)]
    pub fn then(self, size: usize) -> Self {
        use Case::*;
        const NEXT: [[Case; SIZES]; Case::COUNT] = [
            [AfterSmall, AfterInitial, Start, AfterInitial],
            [AfterSmall, AfterInitial, AfterSmall, AfterInitial],
            [AfterSmall, AfterCapitals, AfterInitial, AfterCapitals],
            [AfterSmall, AfterCapitals, AfterCapitals, AfterCapitals],
            [AfterSmall, InitialAfterCapitals, Start, InitialAfterCapitals],
            [AfterSmall, AfterCapitals, InitialAfterCapitals, AfterCapitals],
        ];
        NEXT[self as usize][size % SIZES]
    }

    #[inline(always)]
    pub fn after_word(self) -> Self {
        if matches!(self, Self::AfterCapitals | Self::InitialAfterCapitals) {
            Self::StartAfterCapitals
        } else {
            Self::Start
        }
    }
}

/// How a word or a sign behaves beside others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A Latin word.
    Latin,
    /// One of a letter or two, such as a unit. That shows only at its end, so it begins as `Latin`.
    ShortLatin,
    /// A word of another script that has spaces.
    Spaced,
    /// A word of a script that has no spaces.
    RunOn,
    Digit,
    Space,
    /// Line ends, and the ASCII that data has between its fields.
    Delimiter,
    /// The ASCII that has spaces on both sides or on neither: = |
    Operator,
    Dot,
    /// What ends a clause.
    Stop,
    Quote,
    /// ASCII's apostrophe, which is a quote too.
    Tick,
    Apostrophe,
    Hyphen,
    Dash,
    Opening,
    Closing,
    /// Before or after a number: € §
    Currency,
    /// After a number: ° ‰
    Unit,
    /// Raised, after a unit or a number: ² º
    Power,
    /// Before a unit: µ
    Micro,
    /// The punctuation of East Asia.
    Wide,
    Symbol,
    /// Lines and blocks, which come in runs.
    Drawing,
    /// Controls, private use, unassigned code points and U+FFFD.
    Junk,
}

pub const ROLES: usize = Role::Junk as usize + 1;

/// What comes before: the last `Role`, and whether that followed a word, a digit or neither.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub last: u8,
    followed: u8,
}

impl Place {
    pub const COUNT: usize = 3 * ROLES;
    pub const START: Self = Self { last: Role::Delimiter as u8, followed: 2 };

    #[inline(always)]
    pub fn then(self, role: u8) -> Self {
        Self { last: role, followed: self.last.saturating_sub(Role::RunOn as u8).min(2) }
    }

    /// The place after a word of this role and length.
    #[inline(always)]
    pub fn after_word(self, role: u8, letters: usize) -> Self {
        self.then(if role == Role::Latin as u8 && letters <= 2 { Role::ShortLatin as u8 } else { role })
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        3 * usize::from(self.last) + usize::from(self.followed)
    }
}
