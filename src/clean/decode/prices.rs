//! What the words of a cell cost if a given writer wrote them.

use super::cells::Word;
use super::reading::{self, Char, IMPOSSIBLE, LOST};
use super::undo::Written;
use super::writer::Writer;
use crate::clean::escapes::Escapes;
use crate::clean::{hash, screen, tuning};
use crate::detect::price::{self, Meter};
use crate::simd::ByteSet;
use crate::{Encoding, Hints, Result};

/// So many bytes of a word are priced. Scripts without spaces have words as long as lines.
const LONGEST_WORD: usize = 192;

/// Some input whose writers are to be chosen.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    pub bytes: &'a [u8],
    pub hints: &'a Hints,
    pub escapes: Escapes,
    pub repairs: bool,
    /// How many different words it has.
    pub words: usize,
    /// The legacy encoding that the stream is declared to have, unless the detector found another.
    pub label: Option<Encoding>,
    /// The writer that the others must prove themselves against.
    pub main: Writer,
    /// The first bytes of the characters of UTF-8 that the stream has.
    pub leads: ByteSet,
}

#[derive(Clone, Copy)]
pub struct Price {
    pub cost: i32,
    /// What the word itself costs beyond a usual one of its length.
    pub excess: i32,
    /// The screen's score, or the penalty if the reading supposes a mishap.
    pub score: i32,
    /// The most that any other reading can prove against this one. Sound text that the model lacks is costly, but not suspect.
    pub most_proof: i32,
    /// Whether the reading supposes no mishap, and whether it has bytes that no mishap explains.
    pub is_whole: bool,
    pub is_malformed: bool,
    /// Writers that read the word alike have the same.
    pub fingerprint: u32,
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
    /// Reads and screens the cell. Its costs are the penalties alone, until `price` is called.
    pub fn read(&mut self, window: &Window, writer: Writer, cell: &[Word]) -> Result<()> {
        let bytes = &window.bytes[cell[0].span.start..cell[cell.len() - 1].span.end];
        reading::decode(bytes, writer.source, window.escapes, window.leads, &mut self.chars)?;
        for (layer, accident) in writer.accidents().enumerate() {
            self.written.undo(&mut self.chars, accident, writer.is_lowered && layer == 0, window.hints)?;
        }
        self.prices.clear();
        self.prices.try_reserve(cell.len())?;
        self.text.try_reserve(4 * self.chars.len())?;
        self.prices.extend(words(&self.chars, cell).map(|word| {
            let cost = word.iter().fold(0, |sum, own| (sum + own.penalty).min(IMPOSSIBLE));
            let (mut score, mut most_proof) = (cost, cost);
            if cost < IMPOSSIBLE {
                self.text.clear();
                self.text
                    .extend(word.iter().map(|own| if own.char == LOST && own.penalty > 0 { ' ' } else { own.char }));
                let worst = screen::scores(&self.text).map(|(_, score)| score).max().unwrap_or(-IMPOSSIBLE);
                // The screen's score does not grow with the length of a word, but the proof does.
                let times = word.iter().filter(|own| !own.char.is_ascii()).count().div_ceil(2) as i32;
                most_proof += (worst * 3 / 2 + tuning::BEYOND_SCORE).max(0) * times;
                score = if cost > 0 { cost.max(worst) } else { worst };
            }
            let fingerprint = (word.iter().fold(1, |hash, own| hash::mix(hash, own.char.into())) >> 32) as u32;
            let is_malformed = word.iter().any(|own| own.penalty >= tuning::MALFORMED);
            Price { cost, is_malformed, excess: 0, score, most_proof, is_whole: cost == 0, fingerprint }
        }));
        Ok(())
    }

    /// Adds what the text costs under the character model.
    pub fn price(&mut self, window: &Window, writer: Writer, cell: &[Word]) {
        let (mut meter, mut was_latin) = (Meter::new(writer.origin(), window.hints), None);
        let words = words(&self.chars, cell).zip(&mut self.prices).zip(cell);
        for ((chars, price), word) in words.filter(|((_, price), _)| price.cost < IMPOSSIBLE) {
            let offset = |place: usize| chars.partition_point(|own| own.end as usize + cell[0].span.start <= place);
            let (from, to) = (offset(word.own.start), offset(word.own.end.min(word.own.start + LONGEST_WORD)));
            let (own, after) = (&chars[from..to], if word.own.len() > LONGEST_WORD { &[] } else { &chars[to..] });
            // Another script is another language, also for a writer that could not read the words before.
            let is_latin = own.iter().find(|own| price::is_letter(own.char)).map(|first| first.char < '\u{370}');
            if is_latin.is_some_and(|now| was_latin.replace(now) == Some(!now)) {
                meter = Meter::new(writer.origin(), window.hints);
            }
            let parts = [&chars[..from], own, after].map(|part| cost(&mut meter, part));
            price.excess = parts[1] - tuning::USUAL_WORD - own.iter().map(|own| price::usual(own.char)).sum::<i32>();
            // The screen has learned misreadings, and the model has not. Nor does it know how rare the rarest letters are.
            let suspicion = if price.is_whole { price.score.max(0) } else { 0 };
            let is_bold = writer.misreaders_rarity() > 0 && own.iter().any(|own| own.is_repaired);
            let oddness = if is_bold { suspicion + price.excess.max(0) / 2 } else { suspicion / 2 };
            price.cost = (price.cost + parts.iter().sum::<i32>() + oddness).min(IMPOSSIBLE - 1);
        }
    }
}

/// The characters of each word of a cell.
pub fn words<'a>(mut chars: &'a [Char], cell: &'a [Word]) -> impl Iterator<Item = &'a [Char]> {
    cell.iter().map(move |word| {
        let length = chars.partition_point(|own| own.end as usize + cell[0].span.start <= word.span.end);
        chars.split_off(..length).unwrap_or_default()
    })
}

/// Controls and quotes only end a field. A lost character has paid its penalty, and what stands before it need not end a word.
fn cost(meter: &mut Meter, chars: &[Char]) -> i32 {
    let cost_of = |part: &[Char]| {
        let is_open = part.last().is_some_and(|last| price::is_letter(last.char));
        let text = part
            .iter()
            .filter(|own| own.char != LOST)
            .map(|own| if own.char < ' ' || own.char == '"' { '\n' } else { as_windows_1252(own.char) });
        let wear = |own: &Char| match own.char {
            LOST if own.penalty == 0 => tuning::LOST_CHARACTER,
            '\u{80}'..='\u{9F}' => tuning::WEAR,
            _ => 0,
        };
        meter.add(text.chain(is_open.then_some('\n'))) + part.iter().map(wear).sum::<i32>()
    };
    chars.split_inclusive(|own| own.char == LOST).map(cost_of).sum()
}

/// What a C1 control's byte is in windows-1252. Other characters stay.
pub fn as_windows_1252(char: char) -> char {
    match char {
        '\u{80}'..='\u{9F}' => Encoding::WINDOWS_1252.first_char(&[char as u8]).0.unwrap_or(char),
        _ => char,
    }
}
