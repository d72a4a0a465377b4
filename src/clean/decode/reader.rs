//! Moves a piece's bytes into a draft, one way or another.

use crate::clean::draft::Draft;
use crate::clean::lines::Piece;
use crate::clean::words::{ascii_length, utf8_start};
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

    /// Reads up to the next byte that is not ASCII; false if there is none.
    pub fn skip_ascii(&mut self) -> bool {
        let rest = self.rest();
        if rest.first().is_some_and(|byte| !byte.is_ascii()) {
            return true;
        }
        let (ascii, other) = rest.split_at(ascii_length(rest));
        self.draft.keep(str::from_utf8(ascii).expect("ASCII"));
        !other.is_empty()
    }

    /// Reads one character; false if the next piece has the rest of it.
    pub fn read_char(&mut self, encoding: Encoding) -> bool {
        let (rest, mut buffer) = (self.rest(), [0; 4]);
        match encoding.form().read(rest) {
            Step::Char(char, _) if encoding == Encoding::UTF_8 => self.draft.keep(char.encode_utf8(&mut buffer)),
            Step::Char(char, 1) if char.is_ascii() && char as u8 == rest[0] => {
                self.draft.keep(char.encode_utf8(&mut buffer))
            }
            Step::Char(char, length) => self.draft.decode(&rest[..length.into()], char.encode_utf8(&mut buffer)),
            Step::Pair(letter, mark) => {
                let mut pair = ArrayString::<8>::new();
                pair.push(letter);
                pair.push(mark);
                self.draft.decode(&rest[..2], &pair);
            }
            Step::Malformed(length) | Step::Shift(length) => self.malformed(length.max(1).into(), false),
            Step::Cut if self.piece.is_cut => return false,
            Step::Cut => {
                // A line end is never part of a character.
                let length = rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count().max(1);
                self.malformed(length, length == rest.len());
            }
        }
        true
    }

    /// Reads the rest, and returns the encoding.
    pub fn read_all(&mut self, encoding: Encoding) -> Encoding {
        if encoding == Encoding::UTF_8 {
            self.draft.keep(utf8_start(self.rest()));
        }
        let is_compatible = encoding.is_ascii_compatible();
        while (if is_compatible { self.skip_ascii() } else { !self.rest().is_empty() }) && self.read_char(encoding) {}
        encoding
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
