//! What the words of a cell cost if a given writer wrote them.

use super::cells::Word;
use super::reading::{self, Char, IMPOSSIBLE, LOST};
use super::undo::Written;
use super::writer::Writer;
use crate::clean::escapes::Escapes;
use crate::clean::{screen, tuning};
use crate::detect::price::{self, Meter};
use crate::simd::ByteSet;
use crate::{Encoding, Hints, Result};
use arrayvec::ArrayVec;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// So many bytes of a word are priced. Scripts without spaces have words as long as lines.
const LONGEST_WORD: usize = 192;

/// Some input whose writers are to be chosen.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    pub bytes: &'a [u8],
    pub hints: &'a Hints,
    pub escapes: Escapes,
    /// The writer that the others must prove themselves against.
    pub main: Writer,
    /// The first bytes of the characters of UTF-8 that the stream has.
    pub leads: ByteSet,
}

#[derive(Clone, Copy)]
pub struct Price {
    pub cost: i32,
    /// What it costs on top as evidence for a new writer.
    pub doubt: i32,
    /// Writers that read the word alike have the same.
    pub fingerprint: u32,
    /// Whether it counts if it is less than that of the word as it stands, or as the main writer has it.
    pub is_telling: bool,
}

/// One writer's reading of one cell.
#[derive(Default)]
pub struct Reading {
    pub chars: Vec<Char>,
    pub prices: Vec<Price>,
    written: Written,
    text: String,
}

impl Reading {
    /// Reads the cell. Its prices are the penalties alone, until `price` is called.
    pub fn read(&mut self, window: &Window, writer: Writer, cell: &[Word]) -> Result<()> {
        let bytes = &window.bytes[cell[0].span.start..cell[cell.len() - 1].span.end];
        reading::decode(bytes, writer.source, window.escapes, window.leads, &mut self.chars)?;
        for (layer, accident) in writer.accidents().enumerate() {
            self.written.undo(&mut self.chars, accident, writer.is_lowered && layer == 0, window.hints)?;
        }
        self.prices.clear();
        self.prices.try_reserve(cell.len())?;
        self.prices.extend(words(&self.chars, cell).zip(cell).map(|(word, place)| {
            let mut hasher = FxHasher::default();
            word.iter().for_each(|own| own.char.hash(&mut hasher));
            let cost = word.iter().fold(0, |sum, own| (sum + own.penalty).min(IMPOSSIBLE));
            // A character that goes on in the next word is priced there.
            let is_whole = word.last().is_some_and(|last| last.end as usize + cell[0].span.start == place.span.end);
            Price { cost, doubt: 0, fingerprint: hasher.finish() as u32, is_telling: is_whole }
        }));
        Ok(())
    }

    pub fn is_possible(&self) -> bool {
        self.prices.iter().any(|price| price.cost < IMPOSSIBLE)
    }

    /// The characters and the price of each word.
    pub fn words<'a>(&'a self, cell: &'a [Word]) -> impl Iterator<Item = (&'a [Char], &'a Price)> {
        words(&self.chars, cell).zip(&self.prices)
    }

    /// The start of the run that the screen doubts most, with the character after a short one, and its score.
    pub fn most_suspect(&mut self) -> Result<(ArrayVec<char, 8>, i32)> {
        spell(&self.chars, &mut self.text)?;
        let (at, score) = screen::scores(&self.text).max_by_key(|&(_, score)| score).unwrap_or((0, i32::MIN));
        let run = self.text[at..].split_inclusive(|char: char| char.is_ascii()).next().unwrap_or_default();
        Ok((run.chars().take(8).collect(), score))
    }

    /// The screen's worst score in each word, or else the word's penalty. It sees only the start of a long run, which
    /// therefore counts several times.
    pub fn scores<'a>(&'a mut self, cell: &'a [Word]) -> impl Iterator<Item = i32> {
        let Self { chars, prices, text, .. } = self;
        words(chars, cell).zip(&*prices).map(|(word, price)| {
            let score = spell(word, text).ok().and_then(|()| screen::scores(text).map(|(_, score)| score).max());
            let times = word.iter().filter(|own| !own.char.is_ascii()).count().div_ceil(screen::HEARD).max(1) as i32;
            score.map_or(i32::MIN, |score| score * times).max(if price.cost > 0 {
                price.cost.min(tuning::MALFORMED)
            } else {
                i32::MIN
            })
        })
    }

    /// Adds what the text costs under the character model.
    pub fn price(&mut self, window: &Window, writer: Writer, cell: &[Word]) -> Result<()> {
        let mut meter = Meter::new(writer.origin(), window.hints);
        for ((chars, price), word) in words(&self.chars, cell).zip(&mut self.prices).zip(cell) {
            if price.cost == IMPOSSIBLE {
                continue;
            }
            let is_whole = price.cost == 0;
            let offset = |place: usize| chars.partition_point(|own| own.end as usize + cell[0].span.start <= place);
            let (from, to) = (offset(word.own.start), offset(word.own.end.min(word.own.start + LONGEST_WORD)));
            let (own, after) = (&chars[from..to], if word.own.len() > LONGEST_WORD { &[] } else { &chars[to..] });
            let has_twins = writer == Writer::SOUND && has_look_alikes(own);
            let before = cost(&mut meter, &chars[..from], false);
            let as_word = cost(&mut meter, own, writer == Writer::SOUND);
            price.cost += before + as_word + cost(&mut meter, after, false);

            spell(own, &mut self.text)?;
            let score = screen::scores(&self.text).fold(0, |most, (_, score)| most.max(score));
            price.cost += if has_twins { tuning::LOOK_ALIKES } else { score * tuning::SCREEN_BIT / price::BIT };
            let is_rival = window.main.is_legacy() && writer != window.main && !writer.repairs();
            if is_rival || chars.iter().any(|own| own.is_repaired) {
                let usual = tuning::USUAL_WORD + own.iter().map(|own| price::usual(own.char)).sum::<i32>();
                let (excess, is_word) = ((as_word - usual).max(0), has_word(own));
                // Where each byte is a character, a whole one of UTF-8 is seldom chance.
                let is_utf8 = writer == Writer::SOUND && window.main.source.encoding.byte_table().is_some() && is_whole;
                price.is_telling &= is_word || if is_rival { is_utf8 } else { !writer.is_unusual() };
                price.doubt = match is_word {
                    _ if is_rival => excess + tuning::OTHER_ENCODING,
                    true if writer.is_unusual() => {
                        excess + writer.misreaders_rarity() * tuning::REPAIRED_WORD / price::BIT
                    }
                    true => 0,
                    false => excess,
                };
            }
            price.cost = price.cost.min(IMPOSSIBLE - 1);
        }
        Ok(())
    }
}

/// Writes the text for the screen, without the characters whose loss has been paid for.
fn spell(chars: &[Char], text: &mut String) -> Result<()> {
    text.clear();
    text.try_reserve(4 * chars.len())?;
    text.extend(chars.iter().map(|own| if own.char == LOST && own.penalty > 0 { ' ' } else { own.char }));
    Ok(())
}

/// The characters of each word of a cell.
fn words<'a>(mut chars: &'a [Char], cell: &'a [Word]) -> impl Iterator<Item = &'a [Char]> {
    cell.iter().map(move |word| {
        let length = chars.partition_point(|own| own.end as usize + cell[0].span.start <= word.span.end);
        chars.split_off(..length).unwrap_or_default()
    })
}

/// Whether it has a run of letters that is too long and varied to be a word by chance, and that a repair has a part in. Lists of letters, signs and
/// drawings are something in any encoding.
fn has_word(word: &[Char]) -> bool {
    const ENOUGH: usize = 3;
    word.split(|own| !price::is_letter(own.char)).any(|run| {
        let is_new = |&(at, own): &(usize, &Char)| run[..at].iter().all(|other| other.char != own.char);
        // A character of East Asia is a syllable.
        let weight = |(_, own): (_, &Char)| if own.char < '\u{3000}' { 1 } else { 2 };
        run.iter().enumerate().filter(is_new).take(ENOUGH).map(weight).sum::<usize>() >= ENOUGH
            && (run.iter().any(|own| own.is_repaired) || !word.iter().any(|own| own.is_repaired))
    })
}

/// Whether it is a Latin word whose only Cyrillic letters look Latin, as a keyboard of both leaves them.
fn has_look_alikes(word: &[Char]) -> bool {
    let mut cyrillic = word.iter().filter(|own| ('Ѐ'..='ӿ').contains(&own.char)).peekable();
    cyrillic.peek().is_some()
        && cyrillic.all(|own| price::latin_twin(own.char).is_some())
        && word.iter().any(|own| own.char.is_ascii_alphabetic())
}

/// A lost character has paid its penalty, and what stands before it need not end a word.
fn cost(meter: &mut Meter, chars: &[Char], is_literal: bool) -> i32 {
    let (mut total, has_twins) = (0, is_literal && has_look_alikes(chars));
    for part in chars.split_inclusive(|own| own.char == LOST) {
        let (mut rest, mut extra, mut before) = (part, 0, ' ');
        let is_open = part.last().is_some_and(|last| price::is_letter(last.char));
        let text = std::iter::from_fn(|| {
            let next = |at: usize| rest.get(at).map_or(0, |own| own.char.min('\u{80}') as u8);
            let escape = if matches!(next(0), b'\\' | b'%') { price::escape_length(&[0, 1, 2].map(next)) } else { 1 };
            let own = rest.split_off(..escape)?[0];
            // Repetition proves nothing.
            while own.char == before && !own.char.is_ascii() && rest.first().is_some_and(|next| next.char == before) {
                rest = &rest[1..];
            }
            let last = std::mem::replace(&mut before, own.char);
            match own.char {
                _ if escape > 1 => Some(' '),
                LOST => {
                    extra += if own.penalty == 0 { tuning::LOST_CHARACTER } else { 0 };
                    None
                }
                '\u{80}'..='\u{9F}' => {
                    extra += tuning::WEAR;
                    Some(as_windows_1252(own.char))
                }
                '\u{A0}' if !own.is_repaired && last.is_ascii_alphanumeric() && is_literal => Some(' '),
                '\0'..' ' => Some('\n'),
                char if has_twins => price::latin_twin(char).or(Some(char)),
                char => Some(char),
            }
        });
        total += meter.add(text.chain(is_open.then_some('\n')));
        total += extra;
    }
    total
}

/// What a C1 control's byte is in windows-1252. Other characters stay.
pub fn as_windows_1252(char: char) -> char {
    match char {
        '\u{80}'..='\u{9F}' => Encoding::WINDOWS_1252.first_char(&[char as u8]).0.unwrap_or(char),
        _ => char,
    }
}
