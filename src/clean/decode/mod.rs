//! The first step: a piece's bytes to text, in whatever encodings they are.

mod habit;
mod mixed;
mod reader;
mod shifted;

pub use reader::Reader;
pub use shifted::{is_shifting, read_uncovered_hz};

use super::judge::{BIT, Judge, read};
use crate::{Encoding, Hints, Result};
use habit::{Habit, count_high, high_set};
use reader::{ascii_length, utf8_run};
use shifted::Shifted;

/// What a legacy reading of a line of valid UTF-8 must gain, unless the stream has long been without UTF-8.
const OVER_UTF8: i32 = 8 * BIT;

#[derive(Default)]
pub struct Decoder {
    pub habit: Habit,
    shifted: Shifted,
    /// Whether the last line with more than ASCII had no UTF-8, so that the next may only look like it.
    is_wary: bool,
    /// The last encoding read, UTF-8 aside.
    pub last: Option<Encoding>,
}

impl Decoder {
    /// How much of the bytes is certain to need no decoding.
    pub fn plain_start<'a>(&self, bytes: &'a [u8], source: Option<Encoding>) -> &'a str {
        let length = match source {
            _ if self.shifted.is_open => 0,
            Some(Encoding::UTF_8) => bytes.len(),
            None if !self.is_wary => bytes.len(),
            _ => ascii_length(bytes),
        };
        simdutf8::compat::from_utf8(&bytes[..length])
            .or_else(|error| simdutf8::compat::from_utf8(&bytes[..error.valid_up_to()]))
            .expect("valid so far")
    }

    /// Reads all of the piece but perhaps a cut character at its end.
    pub fn read(
        &mut self,
        reader: &mut Reader,
        source: Option<Encoding>,
        judge: &mut Judge,
        hints: &Hints,
    ) -> Result<()> {
        let bytes = reader.piece.bytes;
        let encoding = match (source, simdutf8::basic::from_utf8(bytes)) {
            (Some(Encoding::UTF_8), Ok(_)) => None,
            (Some(source), _) => Some(source),
            (None, Ok(text)) if text.is_ascii() => {
                if let Some(encoding) = self.shifted.read(reader, hints)? {
                    self.last = Some(encoding);
                    return Ok(());
                }
                None
            }
            (None, Ok(text)) => {
                let margin = OVER_UTF8 - self.habit.without_utf8.0 * 2 / 3;
                let legacy =
                    self.habit.previous.filter(|&legacy| self.is_wary && is_accident(judge, text, legacy, margin));
                // Only the first line of UTF-8 after legacy ones counts: sound lines after it may never come here.
                if self.is_wary {
                    self.habit.without_utf8.update(legacy.is_some());
                }
                self.is_wary = legacy.is_some();
                legacy
            }
            (None, Err(_)) => match self.habit.choose(judge, bytes)? {
                Some(legacy) => {
                    self.is_wary = !mixed::read_line(reader, judge, legacy, self.habit.without_utf8.0);
                    self.habit.without_utf8.update(self.is_wary);
                    (self.last, self.shifted.is_open) = (Some(legacy), false);
                    return Ok(());
                }
                None => Some(Encoding::UTF_8),
            },
        };
        self.shifted.is_open = false;
        match encoding {
            Some(encoding) => reader.read_all(encoding),
            None => reader.draft.keep(simdutf8::basic::from_utf8(bytes).expect("found valid")),
        }
        self.last = encoding.filter(|&encoding| encoding != Encoding::UTF_8).or(self.last);
        Ok(())
    }
}

/// Whether there is too much of some valid UTF-8 for it to be anything else. A row of one character proves nothing.
fn is_no_accident(utf8: &[u8]) -> bool {
    count_high(utf8) >= 20 && high_set(utf8).count_ones() >= 6
}

fn is_accident(judge: &mut Judge, text: &str, legacy: Encoding, margin: i32) -> bool {
    !is_no_accident(text.as_bytes()) && !text.starts_with(super::tidy::BOM) && {
        let mut other = String::new();
        read(text.as_bytes(), legacy, &mut other);
        judge.cost_in(text, legacy) - judge.cost_in(&other, legacy) > margin
    }
}
