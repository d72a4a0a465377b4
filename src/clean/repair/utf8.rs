//! UTF-8 that was read in a single-byte page: `cafÃ©`.

use super::Proposal;
use super::pages::{Page, Roles, windows_1252_byte};
use super::sequence::{self, Sequence, Wear};
use crate::clean::judge::{BIT, Judge, head, is_letter, tail};
use crate::detect::model::Glyph;

/// What a line's repairs must gain in all, besides the page's rarity.
const MARGIN: i32 = 11 * BIT;
/// What each word must gain to count towards that, in a line that also has sound characters.
const BESIDE_SOUND: i32 = 4 * BIT;
/// The cost of each sound character in the damaged word.
const SPLIT_WORD: i32 = 14 * BIT;
/// The cost of overruling an innocent explanation.
const INNOCENT: i32 = 9 * BIT;
/// The weight of a mark that only this damage leaves.
const HALLMARK: i32 = 6 * BIT;
/// The cost of a rarer page that only reads the same sequences another way.
const SECOND_OPINION: i32 = 3 * BIT;
/// The cost of one word having been misread in another page than its line.
const OTHER_PAGE: i32 = 14 * BIT;
/// More than the repair of one sequence gains inside a word that stays garbled.
const MOST_GAIN: i32 = 32 * BIT;

/// How many rarer pages get a hearing on one line.
const MOST_PAGES: usize = 6;

/// Punctuation that follows or leads sound words.
const PUNCTUATION: &str = "\u{A0} ?…’‘”“„»«®™–—\u{85}\u{92}\u{93}\u{94}\u{99}\u{FFFD}";

/// Whether a sequence of one of `pages` at `start` makes the few characters of `text` any likelier.
pub fn is_plausible(judge: &mut Judge, text: &str, start: usize, pages: u32) -> bool {
    let before = judge.cost(&[text]);
    Page::each(pages).any(|page| match Sequence::at(text, start, page) {
        Some(found) => {
            let after = judge.cost(&[&text[..start], found.char.encode_utf8(&mut [0; 4]), &text[found.span.end..]]);
            before + rebate(found.char) - after > page.rarity() + 2 * BIT
        }
        // The other half of a surrogate pair is out of sight.
        None => text[start..].chars().map(|char| page.byte(char)).take(2).eq([Some(0xED), Some(0xA0)]),
    })
}

/// Undoes one layer of damage, by the page that explains most.
pub fn propose(judge: &mut Judge, text: &str) -> Proposal {
    let (mut best, mut best_worth) = (Proposal::default(), 0);
    let mut tried = Vec::new();
    let roles = text.chars().filter(|char| !char.is_ascii()).map(Roles::of);
    let have_all = roles.fold(u32::MAX, |pages, roles| pages & (roles.lead | roles.continuation));
    for page in Page::each(possible_pages(text)) {
        if best.is_complete && !page.is_among(have_all) {
            continue;
        }
        let sequences = sequence::find(text, page);
        let covered: usize = sequences.iter().map(|found| found.span.len()).sum();
        let covered_best: usize = best.repairs.iter().map(|(span, _)| span.len()).sum();
        if covered < covered_best.max(1) || tried.contains(&sequences) {
            continue;
        }
        let (proposal, worth) = weigh(judge, text, page, &sequences);
        if worth > best_worth + if covered == covered_best { SECOND_OPINION } else { 0 } {
            (best, best_worth) = (proposal, worth);
        }
        tried.push(sequences);
    }
    best
}

/// windows-1252, and the few pages in which most pairs of characters could begin a sequence.
pub(super) fn possible_pages(text: &str) -> u32 {
    let (mut pairs, mut leads) = ([0u16; 32], 0);
    for roles in text.chars().map(Roles::of) {
        let mut pages = leads & roles.continuation;
        while pages != 0 {
            pairs[pages.trailing_zeros() as usize] += 1;
            pages &= pages - 1;
        }
        leads = roles.lead;
    }
    let mut pages = 1;
    for _ in 0..MOST_PAGES {
        let others = (0..pairs.len()).rev().filter(|&page| pairs[page] > 0 && pages >> page & 1 == 0);
        pages |= others.max_by_key(|&page| pairs[page]).map_or(0, |page| 1 << page);
    }
    pages
}

/// The page's proposal, and by how much the evidence for it exceeds the margin.
fn weigh(judge: &mut Judge, text: &str, page: Page, sequences: &[Sequence]) -> (Proposal, i32) {
    let gap = |left: &Sequence, right: &Sequence| &text[left.span.end..right.span.start];
    let high = |text: &str| text.chars().filter(|char| !char.is_ascii()).count();
    let is_complete = high(text) == sequences.iter().map(|found| high(&text[found.span.clone()])).sum();

    let (mut proposal, mut evidence, mut seen) = (Proposal { is_complete, ..Proposal::default() }, 0, 0usize);
    let joins = |char: char| char.is_ascii_alphabetic() || (page.byte(char).is_some() && !char.is_whitespace());
    for word in sequences.chunk_by(|left, right| gap(left, right).chars().all(joins)) {
        let start = seen.checked_sub(1).map_or(0, |previous| sequences[previous].span.end);
        seen += word.len();
        let end = sequences.get(seen).map_or(text.len(), |next| next.span.start);
        let (left, right) = (&text[start..word[0].span.start], &text[word[word.len() - 1].span.end..end]);
        let site = Site { text, page, left: tail(left), right: head(right), word };
        let objections = site.objections();
        // In DOS or Mac Cyrillic most sound words hold a sequence, and asking the model about each is slow.
        let is_hopeless = objections > 2 * MARGIN + MOST_GAIN * word.len() as i32;
        let (repairs, gain) = if is_hopeless { (Vec::new(), 0) } else { site.best_reading(judge) };
        let support = gain + site.hallmarks() - objections - if is_complete { 0 } else { BESIDE_SOUND };
        evidence += if site.is_evidence() { support.max(if is_complete { -MARGIN } else { 0 }) } else { 0 };
        // Once a line is known to be damaged, its other sequences are hardly accidents.
        if support > if is_complete { -2 * MARGIN } else { -MARGIN / 2 } {
            proposal.repairs.extend(repairs.into_iter().map(|found| (found.span, found.char)));
            proposal.gain += gain;
        }
    }
    (proposal, evidence - MARGIN - page.rarity())
}

/// How much likelier a character is than the model thinks, which knows only its own languages' letters.
fn rebate(char: char) -> i32 {
    match char {
        // The ō of Tōkyō and its like.
        'Ā'..='ž' => Glyph::of(char).cost.into(),
        // Letters and marks that only scholars use.
        'ſ'..='Ǝ' | 'ƕ'..='Ɵ' | 'Ƣ'..='Ʈ' | 'Ʊ'..='ǃ' => -10 * BIT,
        '\u{30D}'..='\u{31A}' | '\u{31C}'..='\u{322}' | '\u{329}'..='\u{36F}' => -14 * BIT,
        _ => 0,
    }
}

/// The sequences of one word, with the text on either side.
struct Site<'a> {
    text: &'a str,
    page: Page,
    left: &'a str,
    word: &'a [Sequence],
    right: &'a str,
}

impl Site<'_> {
    fn damaged(&self) -> &str {
        &self.text[self.word[0].span.start..self.word[self.word.len() - 1].span.end]
    }

    /// A line may hold damage from a rare page beside the commonest kind, which that page would read wrongly.
    fn best_reading(&self, judge: &mut Judge) -> (Vec<Sequence>, i32) {
        let own = self.gain(judge);
        let again = |found: &Sequence| {
            Sequence::at(self.text, found.span.start, Page::WINDOWS_1252)
                .filter(|other| other.span == found.span && other.wear == Wear::None && !other.char.is_control())
        };
        let common: Option<Vec<_>> = self.word.iter().map(again).collect();
        let other = common.filter(|word| word != self.word).map(|word| Site { word: &word, ..*self }.gain(judge));
        other.filter(|(_, gain)| *gain > own.1 + OTHER_PAGE).unwrap_or(own)
    }

    /// The repairs, and how much likelier they make the text.
    fn gain(&self, judge: &mut Judge) -> (Vec<Sequence>, i32) {
        let mut repairs = self.word.to_vec();
        for index in (0..repairs.len()).filter(|&index| self.word[index].wear == Wear::Spaced) {
            if self.keeps_space(judge, &repairs[index]) {
                repairs[index].span.end -= 1;
            }
        }
        let (mut repaired, mut at) = (String::new(), repairs[0].span.start);
        for found in &repairs {
            repaired.push_str(&self.text[at..found.span.start]);
            repaired.push(found.char);
            at = found.span.end;
        }
        repaired.push_str(&self.text[at..self.word[self.word.len() - 1].span.end]);
        let before = judge.cost(&[self.left, self.damaged(), self.right]);
        let rebate: i32 = repairs.iter().map(|found| rebate(found.char)).sum();
        (repairs, before + rebate - judge.cost(&[self.left, &repaired, self.right]))
    }

    /// Whether the space in `Ã ` is both the end of `à` and the end of the word, two spaces having been made one.
    fn keeps_space(&self, judge: &mut Judge, found: &Sequence) -> bool {
        let (left, right) = (tail(&self.text[..found.span.start]), head(&self.text[found.span.end..]));
        if found.char != 'à' || !right.starts_with(|char: char| char.is_alphanumeric() || "«\"(".contains(char)) {
            return false;
        }
        if left.ends_with(is_letter) {
            return judge.cost(&[left, "à ", right]) < judge.cost(&[left, "à", right]) + 6 * BIT;
        }
        // Only Portuguese has common words that begin with it.
        !["s ", "quele", "quela", "quilo"].iter().any(|rest| right.starts_with(rest))
    }

    /// Whether the word can show that the line is damaged; if not, it can only follow other words.
    fn is_evidence(&self) -> bool {
        self.word.iter().any(|found| match found.wear {
            Wear::None => true,
            // Dropping letters beside a U+FFFD always looks like a gain.
            Wear::Replaced if self.page != Page::WINDOWS_1252 => false,
            Wear::Replaced if found.lead < 0xE0 => self.left.ends_with(char::is_lowercase),
            Wear::Replaced => found.intact > 0,
            Wear::Spaced => found.char == 'à' && self.left.ends_with(|char: char| char.is_ascii_lowercase()),
            Wear::Guessed => false,
        })
    }

    /// What speaks for the repair that the model does not see: no sound text has a C1 control, or `Ã` inside a word
    /// before a sign or a foreign capital.
    fn hallmarks(&self) -> i32 {
        let has_control = self.damaged().contains(char::is_control);
        let is_a_tilde = |found: &Sequence| found.wear == Wear::None && self.text[found.span.clone()].starts_with('Ã');
        (i32::from(has_control) + i32::from(self.word.iter().any(is_a_tilde) && !self.ends_word())) * HALLMARK
    }

    /// What speaks against the repair that the model does not see.
    fn objections(&self) -> i32 {
        let in_word = |char: &char| is_letter(*char) || !(char.is_ascii() || PUNCTUATION.contains(*char));
        let neighbours = || self.left.chars().rev().take_while(in_word).chain(self.right.chars().take_while(in_word));
        let between = self.word.windows(2).flat_map(|pair| self.text[pair[0].span.end..pair[1].span.start].chars());
        let sound = neighbours()
            .chain(between.filter(in_word))
            .filter(|&char| self.page.byte(char).or(windows_1252_byte(char)).is_some())
            .count() as i32;
        let innocence = match self.word[0] {
            // To drop the letter before a space or a sign changes nothing else, so the model is quick to.
            Sequence { char: '\u{A0}', .. } if self.ends_word() => 3,
            Sequence { lead: 0xC2, .. } if self.ends_word() => 2,
            _ if self.ends_word() => 1,
            _ if self.word.len() > 1 || neighbours().count() > 1 || !self.may_be_doodle() => 0,
            _ if [self.left, self.right].iter().all(|side| side.matches(is_letter).count() <= 3) => 3,
            // In prose, only a formula or a word.
            _ if self.damaged().ends_with(|char: char| "πµΩ∂∑∏∫∞°".contains(char)) => 2,
            _ => i32::from(self.damaged().starts_with(is_letter)) * 2,
        };
        // Where much of a word stays garbled, its sequences are accidents, or hide damage that is past repair.
        let hopeless = (sound - 2 * self.word.len() as i32).max(0);
        (sound + 3 * hopeless) * SPLIT_WORD + innocence * INNOCENT
    }

    /// Whether it could be the last letter of a word, and the punctuation or space after it: `AMANHÃ»`.
    fn ends_word(&self) -> bool {
        let mut chars = self.damaged().chars();
        let fits = |last: char| match self.left.chars().next_back().filter(|&char| is_letter(char)) {
            Some(previous) => previous.is_uppercase() || last.is_lowercase(),
            // Ã and Â are hardly words, but for the Welsh `Â’R`, and `Â©` is the commonest damage of all.
            None => !matches!(last, 'Ã' | 'Â') || self.damaged().ends_with('’'),
        };
        let goes_on = self.right.starts_with(char::is_lowercase) && !self.damaged().ends_with(['’', '–', '—', '…']);
        chars.next().is_some_and(|last| is_letter(last) && fits(last) && !(goes_on && matches!(last, 'Ã' | 'Å')))
            && chars.all(|char| PUNCTUATION.contains(char))
    }

    /// Whether, standing alone, it could be a formula, an emoticon or a cry: `√π`, `¬´`, `Ôôô`. The model overrates
    /// what those cost.
    fn may_be_doodle(&self) -> bool {
        let is_formula = self.word[0].intact == 1 && !self.damaged().starts_with(is_letter);
        self.page != Page::WINDOWS_1252 && (is_formula || self.damaged().chars().all(|char| matches!(char, 'À'..='ɏ')))
    }
}
