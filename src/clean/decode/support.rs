//! Limits the evidence for an unusual repair. A language that the model lacks has the same odd letters in word after word,
//! and that is no accident.

use super::cells::Word;
use super::prices::Reading;
use super::reading::Char;
use super::writer::Writer;
use crate::Encoding;
use crate::clean::tuning;
use crate::detect::price;

/// What the words that gain by a repair say for it.
#[derive(Clone, Copy, Default)]
pub struct Support {
    words: u32,
    /// The characters that it brings in, a bit for each, and how many misshapen words it mends.
    letters: u128,
    misshapen: u32,
    /// How many are well-formed as they stand, with only some odd letters.
    spellings: u32,
    /// How many cells have such a word, and how many of those have another that it spared.
    cells: u32,
    contradicted: u32,
}

impl Support {
    pub fn add(&mut self, cell: &[Word], as_it_stands: &Reading, repaired: &Reading) {
        let (mut may_be_spelling, mut has_objection) = (false, false);
        for (((meant, price), (seen, literal)), word) in repaired.words(cell).zip(as_it_stands.words(cell)).zip(cell) {
            has_objection |= price.cost > literal.cost + tuning::OBJECTION;
            if price.cost + price.doubt >= literal.cost || word.is_repeat {
                continue;
            }
            let bit = |own: &Char| u128::from(own.is_repaired) << (own.char as u32 % u128::BITS);
            let letters = meant.iter().fold(0, |set, own| set | bit(own));
            let is_misshapen = is_misshapen(seen);
            (self.words, self.letters) = (self.words + 1, self.letters | letters);
            self.misshapen += u32::from(is_misshapen);
            let is_spelling = !is_misshapen && meant.iter().any(|own| !own.is_repaired && price::is_letter(own.char));
            self.spellings += u32::from(is_spelling);
            may_be_spelling |= is_spelling;
        }
        self.cells += u32::from(may_be_spelling);
        self.contradicted += u32::from(may_be_spelling && has_objection);
    }

    /// What the repair costs for explaining only a few of so many words.
    pub fn sparseness(self, words: usize) -> i32 {
        (words / self.words.max(1) as usize).max(1).ilog2() as i32 * tuning::SPARSE
    }

    pub fn most_gain(self, writer: Writer) -> i32 {
        // A rare misreader is less likely than a spelling that the model lacks.
        if writer.misreaders_rarity() > 0 && f64::from(self.spellings) > tuning::SPELLING_SHARE * f64::from(self.words)
        {
            return 0;
        }
        // The bytes of UTF-8 must fit together, which is as much again.
        let weight = if writer.origin() == Encoding::UTF_8 { 2 } else { 1 };
        let is_spelling = f64::from(self.contradicted) > tuning::CONTRADICTED_SHARE * f64::from(self.cells);
        let letters =
            (weight * self.letters.count_ones()).saturating_sub(if is_spelling { self.contradicted } else { 0 });
        let doublings = |count: u32| count.clamp(1, 4).ilog2() as i32;
        letters as i32 * tuning::CHANGED_LETTER
            + doublings(self.words) * tuning::TWICE_THE_WORDS
            + doublings(self.misshapen).min(1) * tuning::MISSHAPEN_WORDS
    }
}

/// Whether no language spells like this: past ASCII, it has a sign, a second script or a capital beside a small letter.
fn is_misshapen(word: &[Char]) -> bool {
    word.windows(2).map(|pair| (pair[0].char, pair[1].char)).any(|(first, second)| {
        match (price::is_letter(first), price::is_letter(second)) {
            _ if first.is_ascii() && second.is_ascii() => false,
            (true, true) => !price::share_script(first, second) || first.is_lowercase() && second.is_uppercase(),
            (true, false) => !second.is_ascii() && !second.is_whitespace(),
            (false, true) => !first.is_ascii() && !first.is_whitespace(),
            (false, false) => false,
        }
    })
}
