//! Repairs mojibake. A repair undoes one accident, whole, and only if the text is then likelier by more than the
//! accident is unlikely.

mod evidence;
mod undo;

use super::change::Accident;
use super::credit::Credit;
use super::draft::Editor;
use super::guesser::{Guesser, is_legacy, legacy_only};
use super::tuning::{self, MISREADERS};
use super::words::{fingerprint, foreign_words};
use crate::detect::price;
use crate::{Encoding, Hints, Result};
use evidence::{Evidence, Support};
use std::ops::Range;
use undo::{Undone, Written, c1_signs};

const RECENT: usize = 4;
const LATIN_1: Encoding = Encoding::named("ISO-8859-1");

/// How much of a line an accident is thought to have befallen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Line,
    /// Strange words with only ASCII between them.
    Run,
    /// Too little to tell a legacy encoding by.
    Word,
}

pub struct Repairer {
    /// The accident last undone, if no sound line with more than ASCII has come since.
    pub habit: Option<Accident>,
    /// The last few, however long ago, the latest first.
    recent: [Option<Accident>; RECENT],
    credit: Credit,
    is_doubtful: bool,
    /// Whether the line has a delimiter such as `þ`, which reads better as any sign and still is no accident.
    is_row: bool,
    hints: Hints,
    guesser: Guesser,
    written: Written,
    trial: Undone,
    best: Undone,
}

impl Repairer {
    pub fn new(hints: &Hints) -> Self {
        let (guesser, written, trial, best) = Default::default();
        let mut hints = legacy_only(hints);
        hints.ignores_declaration = true;
        Self {
            habit: None,
            recent: [None; _],
            credit: Credit::default(),
            is_doubtful: false,
            is_row: false,
            hints,
            guesser,
            written,
            trial,
            best,
        }
    }

    pub fn reset(&mut self) {
        (self.habit, self.recent, self.credit) = Default::default();
    }

    /// Undoes one layer of damage in a line that starts `place` bytes into the stream. Unless it `is_doubtful` in
    /// itself, only known accidents are tried.
    pub fn repair(&mut self, text: &str, place: u64, is_doubtful: bool, editor: &mut Editor) -> Result<()> {
        self.credit.earn(place);
        self.is_doubtful = is_doubtful;
        let line = text.trim_end_matches(['\n', '\r']);
        self.is_row = price::is_row(line);
        let credit = self.credit;
        if self.try_part(line, 0..line.len(), Extent::Line, editor)? {
            self.credit.refund(credit);
            return Ok(());
        }
        if !self.is_thorough() {
            return Ok(());
        }
        self.credit.spend(line.len());
        let is_strange = |word: &Range<usize>| price::strangeness(&line[word.clone()]) > 0;
        let mut words = foreign_words(line.as_bytes()).map(|word| (is_strange(&word), word)).peekable();
        // The next byte may be what is left of a character.
        let with_next = |part: Range<usize>| part.start..line.len().min(part.end + 1);
        while let Some((is_strange, mut run)) = words.next() {
            let first_end = run.end;
            while let Some((_, word)) = words.next_if(|&(is_next_strange, _)| is_strange && is_next_strange) {
                run.end = word.end;
            }
            let is_all = line[..run.start].is_ascii() && words.peek().is_none();
            if is_strange
                && (is_all || !self.try_part(line, with_next(run.clone()), Extent::Run, editor)?)
                && run.end > first_end
            {
                for word in foreign_words(line[run.clone()].as_bytes()) {
                    self.try_part(line, with_next(run.start + word.start..run.start + word.end), Extent::Word, editor)?;
                }
            }
        }
        Ok(())
    }

    fn is_thorough(&self) -> bool {
        self.is_doubtful && self.credit.is_left()
    }

    fn try_part(&mut self, line: &str, part: Range<usize>, extent: Extent, editor: &mut Editor) -> Result<bool> {
        let damaged = &line[part.clone()];
        let Some(mut accident) = self.likeliest(damaged, extent)? else { return Ok(false) };
        self.habit = Some(accident);
        let known = self.recent.iter().position(|&known| known == self.habit).unwrap_or(RECENT - 1);
        self.recent[..=known].rotate_right(1);
        self.recent[0] = self.habit;
        if accident.read_as == Encoding::WINDOWS_1252 && c1_signs(damaged).next().is_some() {
            accident.read_as = LATIN_1;
        }
        for (span, meant) in self.best.changes(damaged) {
            editor.repair(part.start + span.start..part.start + span.end, meant, accident);
        }
        Ok(true)
    }

    /// The accident that explains the text best, if one does better than none. Leaves its result in `best`.
    fn likeliest(&mut self, damaged: &str, extent: Extent) -> Result<Option<Accident>> {
        // A stream seldom has more than one, so the last comes first, and needs no detector.
        let recent = self.recent.into_iter().flatten().take(if self.is_thorough() { 1 } else { RECENT });
        let again = recent.map(|recent| (recent.read_as, Some(recent.was)));
        let others = MISREADERS.iter().map(|&(read_as, _)| (read_as, None));
        let others = others.take(if self.is_thorough() { MISREADERS.len() } else { 1 });
        let (mut priced, mut likeliest, mut most) = (None, None, 0);
        let (mut tried, mut may_be_legacy) = ([0; MISREADERS.len() + RECENT], extent != Extent::Word);
        if extent == Extent::Run {
            may_be_legacy = Evidence::of(damaged).strangeness(None) > tuning::PART_OF_LEGACY;
        }
        for (place, (read_as, was)) in again.chain(others).enumerate() {
            if !self.written.write(damaged, read_as)? {
                continue;
            }
            self.credit.spend(damaged.len() / 4 + 4);
            tried[place] = fingerprint(&self.written.bytes) ^ was.map_or(0, |was| 1 + was.index() as u64);
            if tried[..place].contains(&tried[place]) {
                continue;
            }
            let Some(was) = self.read_back(damaged, read_as, was, may_be_legacy)? else { continue };
            self.credit.spend(damaged.len() + tuning::GUESS_WORK / 8);
            // Marks of lost bytes are dear, but no legacy text has their shape by chance.
            may_be_legacy &= !(was == Encoding::UTF_8 && self.written.has_mark_of_loss());
            let (evidence, as_it_stands) = priced.get_or_insert_with(|| {
                let evidence = Evidence::of(damaged);
                let cost = evidence.cost(None, None, &self.hints);
                (evidence, cost)
            });
            let (accident, saved_in) = (Accident { was, read_as }, Some(was).filter(|&was| was != Encoding::UTF_8));
            let cost = evidence.cost(Some(&self.trial), saved_in, &self.hints) + self.trial.wear * tuning::WEAR;
            let mut gain = *as_it_stands - cost - self.prior(accident, extent);
            if gain <= most {
                continue;
            }
            // Any bytes are something in some legacy encoding, and a character of a double-byte set is often UTF-8 by
            // chance, so there the result must also be ordinary text.
            let strangeness = evidence.strangeness(Some(&self.trial)).max(0);
            gain -= if saved_in.is_some() || read_as.byte_table().is_none() { strangeness } else { 0 };
            let is_text = || match price::is_obscure(was) {
                true => strangeness == 0 && gain > tuning::PLAIN_GAIN,
                false => strangeness < tuning::NONSENSE + evidence.strangeness(None) / 6,
            };
            if gain > most && (saved_in.is_none() || is_text()) {
                (likeliest, most) = (Some(accident), gain);
                std::mem::swap(&mut self.best, &mut self.trial);
                let is_plain = strangeness == 0 && gain > tuning::PLAIN_GAIN;
                may_be_legacy &= !(is_plain && saved_in.is_none());
                if is_plain && self.habit == likeliest {
                    break;
                }
            }
        }
        let Some((accident, (evidence, _))) = likeliest.zip(priced) else { return Ok(None) };
        Ok((self.habit == likeliest || most > self.margin(accident, evidence.support(&self.best))).then_some(accident))
    }

    fn prior(&self, accident: Accident, extent: Extent) -> i32 {
        rarity(accident.read_as)
            + match (accident.was == Encoding::UTF_8, extent == Extent::Line) {
                (true, _) | (_, true) if self.habit == Some(accident) => tuning::AGAIN,
                (true, true) => tuning::MISREAD_UTF8,
                (true, false) => tuning::MISREAD_UTF8 + tuning::PART_OF_UTF8,
                (false, true) => tuning::MISREAD_LEGACY,
                (false, false) => tuning::MISREAD_LEGACY + tuning::PART_OF_LEGACY,
            }
    }

    /// What a repair must gain on top, for having little to go by.
    fn margin(&self, accident: Accident, support: Support) -> i32 {
        let Support { spells_word, draws, is_one_word, is_one_letter, is_rare, is_alone } = support;
        let rare_letter = if is_rare { tuning::RARE_LETTER } else { 0 };
        let rarity = rarity(accident.read_as);
        let for_words = rarity * if is_one_word { tuning::ONE_WORD } else { tuning::SEVERAL_WORDS };
        match (accident.was, is_one_letter) {
            (Encoding::UTF_8, true) if is_alone => tuning::ONE_LETTER_OF_UTF8 * rarity + rare_letter,
            (Encoding::UTF_8, _) => rare_letter,
            _ if !spells_word => i32::MAX,
            (_, true) if is_alone || draws => i32::MAX,
            (_, true) => for_words + tuning::ONE_LETTER,
            (_, false) => for_words + if draws { tuning::DRAWING } else { 0 },
        }
    }

    /// Reads the written bytes into `trial`, as UTF-8 or else as `was` or what the detector says, and tells which.
    fn read_back(
        &mut self,
        damaged: &str,
        read_as: Encoding,
        was: Option<Encoding>,
        may_be_legacy: bool,
    ) -> Result<Option<Encoding>> {
        if self.trial.read_utf8(&self.written, damaged, &self.hints)? {
            // A capital before a sign is such a mark by chance, and in the Mac pages so is the commonest mojibake.
            let marks = self.trial.text.chars().filter(|&char| price::is_rare_mark(char)).count();
            let is_far_fetched = marks == 1 || marks > 1 && rarity(read_as) > 0;
            return Ok((!is_far_fetched).then_some(Encoding::UTF_8));
        }
        if !may_be_legacy || self.is_row || !self.written.is_exact {
            return Ok(None);
        }
        let was = match was {
            None if self.is_thorough() => {
                self.credit.spend(4 * damaged.len() + tuning::GUESS_WORK);
                self.guesser.examine(&self.written.bytes, true, &self.hints)?.encoding()
            }
            known => known,
        };
        let Some(was) = was.filter(|&was| was != read_as && is_legacy(was)) else { return Ok(None) };
        let is_read = self.trial.read(&self.written, was)?;
        Ok((is_read && !self.trial.text.chars().eq(damaged.chars().map(undo::as_windows_1252))).then_some(was))
    }
}

fn rarity(misreader: Encoding) -> i32 {
    MISREADERS.iter().find(|(page, _)| *page == misreader).map_or(0, |&(_, rarity)| rarity)
}

/// Whether a word of this strangeness is a better one as UTF-8 in one of the usual pages. Signs are too cheap to
/// give that away by their price alone.
pub fn is_misread_utf8(word: &str, strangeness: i32) -> bool {
    let is_better = |&(page, _): &(Encoding, i32)| {
        undo::as_utf8(word, page).is_some_and(|meant| price::strangeness(&meant) + tuning::BETTER_AS_UTF8 < strangeness)
    };
    (strangeness > tuning::SUSPECT || word.chars().any(|char| !char.is_ascii() && !price::is_letter(char)))
        && MISREADERS[..tuning::USUAL_MISREADERS].iter().any(is_better)
}

/// Restores the signs of windows-1252 that were read as Latin-1. No text means those controls.
pub fn c1_controls(text: &str, editor: &mut Editor) {
    for (span, sign) in c1_signs(text) {
        editor.repair(span, sign.encode_utf8(&mut [0; 4]), Accident { was: Encoding::WINDOWS_1252, read_as: LATIN_1 });
    }
}
