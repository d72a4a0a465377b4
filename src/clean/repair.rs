//! Undoes the accidents that the decoder found, and the two that need no statistics.

use super::change::{Cause, ChangeKind};
use super::decode::{Char, IMPOSSIBLE, LAYERS, LOST, Writer, Written, as_windows_1252, decode};
use super::draft::{Draft, Editor, spans};
use super::escapes::Escapes;
use super::options::CleanOptions;
use crate::detect::price;
use crate::simd::ByteSet;
use crate::{Encoding, OnError, Result};
use std::ops::Range;

/// The byte order marks of UTF-16, read as Latin-1.
const MISREAD_BOMS: [(&str, Encoding); 2] = [("þÿ", Encoding::UTF_16BE), ("ÿþ", Encoding::UTF_16LE)];

/// The place in the draft's input of a writer's text, and the confidence in that writer.
type Run = (Range<usize>, Writer, f64);

#[derive(Default)]
pub struct Repairer {
    written: Written,
    chars: Vec<Char>,
}

impl Repairer {
    pub fn repair(&mut self, options: &CleanOptions, draft: &mut Draft, runs: impl Iterator<Item = Run> + Clone) {
        let has_layer = |&layer: &usize| runs.clone().any(|(_, writer, _)| writer.accidents[layer].is_some());
        for layer in (0..LAYERS).take_while(has_layer) {
            draft.edit(|text, editor| {
                for run in runs.clone() {
                    let undone = self.undo(options, text, run, layer, editor);
                    editor.afford(undone);
                }
            });
        }
        draft.edit(misread_utf16);
        draft.edit(c1_controls);
    }

    fn undo(&mut self, options: &CleanOptions, text: &str, run: Run, layer: usize, editor: &mut Editor) -> Result<()> {
        let (origins, writer, confidence) = run;
        let (Some(accident), place) = (writer.accidents[layer], editor.place_of(origins)) else { return Ok(()) };
        // References have been decoded by now.
        let (damaged, escapes) = (&text[place.clone()], Escapes { references: false, ..Escapes::of(options) });
        decode(damaged.as_bytes(), Writer::SOUND.source, escapes, ByteSet(0), &mut self.chars)?;
        self.written.undo(&mut self.chars, accident, writer.is_lowered && layer == 0, &options.hints)?;
        // That is the end of a piece of a long line, in the middle of a character.
        if self.chars.iter().any(|own| own.penalty == IMPOSSIBLE && own.is_repaired) {
            return Ok(());
        }
        let is_latin_1 = accident.read_as == Encoding::WINDOWS_1252 && c1_signs(damaged).next().is_some();
        let read_as = Some(if is_latin_1 { Encoding::ISO_8859_1 } else { accident.read_as });
        let (cause, mut start) = (Cause { encoding: accident.was, read_as, confidence }, place.start);
        let mark = if options.on_error == OnError::Skip { "" } else { "\u{FFFD}" };
        for own in &self.chars {
            let span = std::mem::replace(&mut start, place.start + own.end as usize)..start;
            match own.char {
                _ if !own.is_repaired => {}
                LOST if own.penalty > 0 => editor.replace(span, mark, ChangeKind::Malformed),
                char => editor.repair(span, char.encode_utf8(&mut [0; 4]), cause),
            }
        }
        Ok(())
    }
}

/// The C1 controls that windows-1252 has signs for, with those signs.
fn c1_signs(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let starts = memchr::memchr_iter(0xC2, text.as_bytes());
    let chars = starts.filter_map(|at| Some((at, text[at..].chars().next()?)));
    chars.filter(|&(_, char)| as_windows_1252(char) != char).map(|(at, char)| (at..at + 2, as_windows_1252(char)))
}

/// Restores the signs of windows-1252 that were read as Latin-1. No text means those controls.
fn c1_controls(text: &str, editor: &mut Editor) {
    let cause = Cause { encoding: Encoding::WINDOWS_1252, read_as: Some(Encoding::ISO_8859_1), confidence: 1. };
    c1_signs(text).for_each(|(span, sign)| editor.repair(span, sign.encode_utf8(&mut [0; 4]), cause));
}

/// The place and the encoding of each text in UTF-16 that was read as Latin-1 with its BOM, as the titles of PDF files are.
/// Its controls tell it from two letters.
pub fn misread_boms(text: &str) -> impl Iterator<Item = (Range<usize>, Encoding)> {
    let mut end = 0;
    memchr::memchr_iter(0xBE, text.as_bytes()).flat_map(|at| [at.wrapping_sub(1), at.wrapping_sub(3)]).filter_map(
        move |start| {
            let rest = text.get(start..).filter(|_| start >= end)?;
            let &(_, encoding) = MISREAD_BOMS.iter().find(|(bom, _)| rest.starts_with(bom))?;
            let length = utf16_chars(rest, encoding).last()?.0.end;
            let has_control = rest[..length].bytes().any(|byte| byte < b'\t');
            end = start + length;
            has_control.then_some((start..end, encoding))
        },
    )
}

/// The characters that Latin-1 text starts with as UTF-16, up to the end of its field.
fn utf16_chars(text: &str, encoding: Encoding) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut bytes = spans(text).map_while(|(span, char)| {
        Some((span, (0x80..0xA0).find(|&byte| as_windows_1252(byte.into()) == char).or(u8::try_from(char).ok())?))
    });
    std::iter::from_fn(move || {
        let ((start, first), (end, second)) = bytes.next().zip(bytes.next())?;
        let ends_field = b"\t\n\r\",;|".contains(&first) && (encoding == Encoding::UTF_16BE || second >= b'\t');
        let char = encoding.first_char(&[first, second]).0.filter(|&char| !ends_field && !price::is_unusable(char))?;
        Some((start.start..end.end, char))
    })
}

fn misread_utf16(text: &str, editor: &mut Editor) {
    for (place, encoding) in misread_boms(text) {
        let cause = Cause { encoding, read_as: Some(Encoding::ISO_8859_1), confidence: 1. };
        for (span, char) in utf16_chars(&text[place.clone()], encoding) {
            let mut buffer = [0; 4];
            let meant = if span.start == 0 { "" } else { char.encode_utf8(&mut buffer) };
            editor.repair(place.start + span.start..place.start + span.end, meant, cause);
        }
    }
}
