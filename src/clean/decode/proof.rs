//! What it takes to prove that a stream has another writer.

use super::history::History;
use super::prices::{Price, Window};
use super::reading::{Char, IMPOSSIBLE};
use super::sequence::odds;
use super::writer::Writer;
use crate::Encoding;
use crate::clean::change::Accident;
use crate::clean::tuning;
use crate::detect::price::{self, BIT};

/// What some suspects say for a writer.
#[derive(Clone, Copy)]
pub struct Claim {
    pub writer: Writer,
    pub prior: i32,
    pub proof: i32,
    /// What each word loses for being the pick of many.
    luck: i32,
    /// Whether the stream has several legacy encodings already, so that one more is no surprise.
    has_company: bool,
    suspects: i32,
    /// A bit for each letter that it brings into them.
    pub letters: u128,
}

impl Claim {
    /// For a writer that is new to a stream with this history. A program that misread one text may have misread more.
    pub fn new(writer: Writer, window: &Window, history: &History) -> Self {
        let misreader = |writer: &Writer| writer.accidents[0].map(|last| last.read_as);
        let company = match window.label {
            _ if writer.repairs() && history.has(|known| misreader(known) == misreader(&writer)) => {
                -tuning::MISREAD_AGAIN - 2 * writer.misreaders_rarity()
            }
            _ if !writer.is_legacy() => 0,
            Some(label) if writer == Writer::of(label) => -writer.prior(),
            Some(_) => tuning::AGAINST_LABEL,
            None => i32::from(history.has(Writer::is_legacy)) * tuning::FURTHER_ENCODING,
        };
        let may_be_chance = writer.is_unusual() || writer.is_legacy() && window.main.is_legacy();
        let luck = if may_be_chance { (window.words / tuning::ONE_CHANCE).max(1).ilog2() as i32 * BIT } else { 0 };
        let has_company = history.writers.iter().filter(|known| known.writer.is_legacy()).count() > 1;
        Self { writer, has_company, prior: writer.prior() + company, luck, proof: 0, suspects: 0, letters: 0 }
    }

    /// Adds a word that has this `price` under the writer, and the `standing` one under the known writers.
    pub fn hear(&mut self, window: &Window, word: &[Char], price: Price, standing: Price) {
        let (writer, rarity, excess) = (self.writer, self.writer.misreaders_rarity(), price.excess.max(0));
        let is_new = |own: &&Char| if writer.repairs() { own.is_repaired } else { !own.char.is_ascii() };
        // A change must give good text. Lists of letters, signs and drawings are something in any encoding.
        let doubt = match has_word(word) {
            _ if !writer.repairs() && !window.main.is_legacy() => 0,
            is_word if !writer.repairs() && self.has_company && (is_word || word.iter().any(is_syllable)) => {
                (excess - tuning::ODD_NAME).max(0)
            }
            true if !writer.repairs() => (excess - tuning::ODD_NAME).max(0) * 3 / 2,
            true if writer.is_unusual() => (excess + rarity - tuning::ODD_NAME).max(0) * 3 / 2 + rarity / 2,
            true if rarity == 0 => 0,
            _ if writer.repairs() && !writer.is_unusual() => (excess - (tuning::ODD_NAME / 2 - rarity).max(0)).max(0),
            // Text that was misread once may have been so before, but one character is no sign of that.
            _ if writer.accidents[0].is_some_and(Accident::is_usual) && word.iter().filter(is_new).count() > 1 => {
                excess
            }
            _ => IMPOSSIBLE,
        };
        // The bytes of UTF-8 must fit together, which proves as much again.
        let most = standing.most_proof << u8::from(writer.origin() == Encoding::UTF_8 && price.is_whole);
        let letters = word.iter().filter(is_new).fold(0, |set, own| set | 1 << (own.char as u32 % u128::BITS));
        match (standing.cost - price.cost).min(most) - doubt - self.luck {
            proof @ 1.. if letters != 0 => (self.proof, self.letters) = (self.proof + proof, self.letters | letters),
            _ if writer.is_unusual() && price.cost > standing.cost + tuning::OBJECTION => {
                self.proof -= tuning::OBJECTION
            }
            _ => {}
        }
    }

    /// Adds what one more suspect says. A language that the model lacks has the same odd letters in word after word, so
    /// those that bring in no new letter prove less and less. Nor does one letter prove much in a tiny window.
    pub fn add(&mut self, more: Self, window: &Window) {
        let layers = self.writer.accidents().count().max(1) as i32;
        let (each, shortage) = match self.writer.accidents[0].map_or(self.writer.origin(), |last| last.was) {
            Encoding::UTF_8 => ((1 + layers) * tuning::NEW_LETTER, 0),
            _ => (tuning::NEW_LETTER, (tuning::NEW_LETTER - window.bytes.len() as i32 * 3 / 2).max(0)),
        };
        let new = (more.letters & !self.letters).count_ones() as i32;
        (self.prior, self.suspects, self.letters) = (more.prior, self.suspects + 1, self.letters | more.letters);
        self.proof += more.proof.min(new * each + tuning::SAME_LETTERS / self.suspects - shortage);
    }

    /// That a proved repair is right. An encoding is for the detector to judge.
    pub fn confidence(&self) -> Option<f64> {
        self.writer.repairs().then(|| 1. - odds((self.proof - self.prior + BIT).min(tuning::MALFORMED / 2)))
    }
}

/// Whether it has a run of letters that is too long and varied to be a word by chance, and that a repair has a part in.
fn has_word(word: &[Char]) -> bool {
    const ENOUGH: usize = 3;
    let has_repair = word.iter().any(|own| own.is_repaired);
    let is_telling = |own: &Char| if has_repair { own.is_repaired } else { !own.char.is_ascii() };
    word.split(|own| !price::is_letter(own.char)).filter(|run| run.iter().any(is_telling)).any(|run| {
        let is_new = |&(at, own): &(usize, &Char)| run[..at].iter().all(|other| other.char != own.char);
        let weight = |(_, own): (_, &Char)| 1 + usize::from(is_syllable(own));
        run.iter().enumerate().filter(is_new).take(ENOUGH).map(weight).sum::<usize>() >= ENOUGH
    })
}

/// Han and Hangul have thousands of characters, so each says more than a letter.
fn is_syllable(own: &Char) -> bool {
    own.char >= '\u{3400}' && price::is_letter(own.char)
}
