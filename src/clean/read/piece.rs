//! Moves a piece's bytes into a draft, one way or another.

use crate::clean::decode::Source;
use crate::clean::draft::Draft;
use crate::clean::lines::{Piece, utf8_start};
use crate::encoding::Step;
use crate::{Encoding, ErrorKind, OnError};
use arrayvec::ArrayString;

pub struct PieceReader<'a> {
    pub piece: Piece<'a>,
    pub draft: &'a mut Draft,
    pub on_error: OnError,
    /// Whether the piece holds the input's own bytes, and not a conversion of them.
    pub is_original: bool,
}

impl<'a> PieceReader<'a> {
    pub fn rest(&self) -> &'a [u8] {
        &self.piece.bytes[self.draft.read()..]
    }

    /// Reads up to `end`, or to a character whose rest is in the next piece.
    pub fn read(&mut self, source: Source, end: usize) {
        while let Some(rest @ [first, ..]) = self.piece.bytes.get(self.draft.read()..end) {
            let same = match source.encoding {
                Encoding::UTF_8 => utf8_start(rest),
                encoding if first.is_ascii() && encoding.is_ascii_compatible() => {
                    utf8_start(&rest[..rest.iter().take_while(|byte| byte.is_ascii()).count()])
                }
                _ => "",
            };
            if !same.is_empty() {
                self.draft.keep(same);
            } else if !self.read_char(source) {
                break;
            }
        }
    }

    /// False if the next piece has the rest of the character.
    fn read_char(&mut self, source: Source) -> bool {
        let (rest, mut text) = (self.rest(), ArrayString::<8>::new());
        let length = match source.read(rest) {
            Step::Char(char, length) => {
                text.push(char);
                length.into()
            }
            Step::Pair(letter, mark) => {
                [letter, mark].into_iter().for_each(|char| text.push(char));
                2
            }
            Step::Malformed(length) | Step::Shift(length) => {
                self.malformed(length.max(1).into(), false);
                return true;
            }
            Step::Cut if self.piece.is_cut => return false,
            Step::Cut => {
                // A line end is never part of a character.
                let length = rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count().max(1);
                self.malformed(length, length == rest.len());
                return true;
            }
        };
        if text.as_bytes() == &rest[..length] {
            self.draft.keep(&text)
        } else {
            self.draft.decode(&rest[..length], &text)
        }
        true
    }

    /// Reads bytes that are no character.
    pub fn malformed(&mut self, length: usize, ends_input: bool) {
        let start = self.draft.read();
        if self.on_error == OnError::Stop {
            let kind = if ends_input { ErrorKind::Truncated } else { ErrorKind::Malformed };
            self.draft.journal.fail(kind, start..start + length.max(1));
        }
        let text = if matches!(self.on_error, OnError::Stop | OnError::Skip) { "" } else { "\u{FFFD}" };
        self.draft.substitute(length, if self.is_original { &self.rest()[..length] } else { &[] }, text);
    }
}
