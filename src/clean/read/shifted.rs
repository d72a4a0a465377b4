//! Lines of ISO-2022 or HZ, which are all ASCII bytes.

use super::piece::PieceReader;
use crate::clean::decode::guess;
use crate::{Converter, Encoding, ErrorKind, Hints, Result};
use memchr::memmem;

#[derive(Default)]
pub struct Shifted {
    /// Kept from line to line, since ISO-2022-KR names its set only once.
    converter: Option<Converter>,
    /// The bytes that it has had.
    fed: u64,
    confidence: f64,
    /// Whether the last piece was part of such a line.
    pub is_open: bool,
}

impl Shifted {
    /// Reads the piece and returns its encoding and the confidence in that, if it is of this kind.
    pub fn read(&mut self, reader: &mut PieceReader, hints: &Hints) -> Result<Option<(Encoding, f64)>> {
        let bytes = reader.piece.bytes;
        let has = |marker: &[u8]| memmem::find(bytes, marker).is_some();
        let current = self.converter.as_ref().map(Converter::source);
        let mut is_shifted = self.is_open || current.is_some_and(|current| current != Encoding::HZ && has(b"\x0E"));
        // Templates and code have `~{` too, but never close it as HZ does.
        let may_be_hz = || has(b"~{") && (has(b"~}") || reader.piece.is_cut || current == Some(Encoding::HZ));
        if !self.is_open && (has(b"\x1B$") || may_be_hz()) {
            let found = guess(bytes, true, hints)?;
            let guess = found.encoding.filter(|guess| guess.shifts());
            if let Some(guess) = guess.filter(|_| guess != current) {
                (self.converter, self.fed) = (Some(Converter::new(guess, Encoding::UTF_8)), 0);
                self.confidence = found.confidence;
            }
            is_shifted |= guess.is_some();
        }
        let Some(converter) = self.converter.as_mut().filter(|_| is_shifted) else { return Ok(None) };
        self.is_open = reader.piece.is_cut;

        let start = self.fed;
        self.fed += bytes.len() as u64;
        reader.draft.set_source(converter.source(), self.confidence);
        read_piece(reader, converter, start);
        Ok(Some((converter.source(), self.confidence)))
    }
}

/// Goes a byte at a time, to know which bytes each character came from. The converter has had `start` bytes before.
fn read_piece(reader: &mut PieceReader, converter: &mut Converter, start: u64) {
    let (bytes, mut fed, mut buffer) = (reader.piece.bytes, 0, [0; 64]);
    let ends_input = !reader.piece.is_cut && !matches!(bytes.last(), Some(b'\n' | b'\r'));
    loop {
        let (next, is_end) = (&bytes[fed..bytes.len().min(fed + 1)], fed == bytes.len());
        let progress =
            if is_end && ends_input { converter.finish(&mut buffer) } else { converter.convert(next, &mut buffer) };
        fed += progress.consumed;
        // A fault may have begun in the piece before.
        let place = |offset: u64| offset.saturating_sub(start) as usize;
        let fault = progress.result.err().and_then(|error| Some((error.kind(), error.span()?)));
        let end = fault.as_ref().map_or(converter.offset(), |(_, span)| span.start);
        let taken = &bytes[reader.draft.read()..place(end)];
        let text = str::from_utf8(&buffer[..progress.written]).expect("a roomy buffer gets whole characters");
        if taken == text.as_bytes() {
            reader.draft.keep(text);
        } else {
            reader.draft.decode(taken, text);
        }
        match fault {
            Some((kind, span)) => reader.malformed(place(span.end) - place(span.start), kind == ErrorKind::Truncated),
            None if is_end => break,
            None => {}
        }
    }
    // The next piece gets the character that this one ends in.
    if !reader.rest().is_empty() {
        reader.draft.decode(reader.rest(), "");
    }
}
