//! Repairs mojibake. Each kind proposes another reading of the text, which is taken only if the language model finds
//! it far more probable.

pub mod latin1;
pub mod lookalike;
mod pages;
mod sequence;
pub mod stray_letters;
pub mod utf8;

pub use pages::{Roles, as_windows_1252, windows_1252_byte};

use super::ChangeKind;
use super::draft::{Editor, spans};
use pages::Page;
use sequence::Wear;
use std::ops::Range;

/// Another reading of a text.
#[derive(Default)]
pub struct Proposal {
    repairs: Vec<(Range<usize>, char)>,
    /// How much likelier it makes the text.
    gain: i32,
    /// Whether it accounts for all that is not ASCII, so that no other kind of damage need be considered.
    pub is_complete: bool,
}

impl Proposal {
    /// Legacy text holds sequences of UTF-8 by accident, and UTF-8 can be read in any legacy encoding.
    pub fn or_better(self, other: Self) -> Self {
        if other.gain > self.gain { other } else { self }
    }

    pub fn apply(self, editor: &mut Editor) {
        for (span, char) in self.repairs {
            editor.replace(span, char.encode_utf8(&mut [0; 4]), ChangeKind::Repaired);
        }
    }
}

/// Restores the punctuation of windows-1252 that was read as Latin-1.
pub fn c1_controls(text: &str, editor: &mut Editor) {
    for (span, char) in spans(text).filter(|&(_, char)| as_windows_1252(char) != char) {
        editor.replace(span, as_windows_1252(char).encode_utf8(&mut [0; 4]), ChangeKind::Repaired);
    }
}

/// The places from `from` on where a character starts, even if the text is mojibake.
pub fn true_starts(text: &str, from: usize) -> Vec<usize> {
    let tail = &text[from..];
    for page in Page::each(utf8::possible_pages(tail)) {
        let mut whole = sequence::find(tail, page);
        whole.retain(|found| found.wear == Wear::None);
        if whole.iter().map(|found| found.span.len()).sum::<usize>() > tail.len() * 3 / 4 {
            return whole.into_iter().map(|found| from + found.span.start).collect();
        }
    }
    // In a misread double-byte encoding, each high byte takes the next with it.
    let mut chars = text.char_indices();
    let starts = std::iter::from_fn(|| {
        let (at, char) = chars.next()?;
        windows_1252_byte(char).and_then(|_| chars.next());
        Some(at)
    });
    starts.filter(|&at| at >= from).collect()
}
