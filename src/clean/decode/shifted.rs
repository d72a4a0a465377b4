//! Lines of ISO-2022 or HZ, which are all ASCII bytes.

use super::Reader;
use crate::clean::ChangeKind;
use crate::clean::draft::Draft;
use crate::{Converter, Encoding, Hints, Result, detect};
use memchr::memmem;

#[derive(Default)]
pub struct Shifted {
    /// Kept from line to line, since ISO-2022-KR names its set only once.
    converter: Option<Converter>,
    /// Whether the last piece was part of such a line.
    pub is_open: bool,
}

pub fn is_shifting(encoding: Encoding) -> bool {
    [Encoding::ISO_2022_JP, Encoding::ISO_2022_KR, Encoding::ISO_2022_CN, Encoding::HZ].contains(&encoding)
}

/// Decodes a line that other steps have left as HZ, as by dropping a control from it.
pub fn read_uncovered_hz(draft: &mut Draft, hints: &Hints) -> Result<bool> {
    let (text, mut decoded) = (draft.text(), String::new());
    let is_hz = text.is_ascii()
        && text.contains("~}")
        && detect::guess(text.as_bytes(), hints)? == Some(Encoding::HZ)
        && Converter::new(Encoding::HZ, Encoding::UTF_8).append_text(text.as_bytes(), &mut decoded).is_ok();
    Ok(is_hz && draft.edit(|text, edits| edits.replace(0..text.len(), &decoded, ChangeKind::Decoded)))
}

impl Shifted {
    /// Reads the piece and returns its encoding, if it is of this kind.
    pub fn read(&mut self, reader: &mut Reader, hints: &Hints) -> Result<Option<Encoding>> {
        let bytes = reader.piece.bytes;
        let has = |marker: &[u8]| memmem::find(bytes, marker).is_some();
        let current = self.converter.as_ref().map(Converter::source);
        let mut is_shifted = self.is_open || current.is_some_and(|current| current != Encoding::HZ && has(b"\x0E"));
        // Templates and code have `~{` too, but never close it as HZ does.
        let may_be_hz = || has(b"~{") && (has(b"~}") || reader.piece.is_cut || current == Some(Encoding::HZ));
        if !self.is_open && (has(b"\x1B$") || may_be_hz()) {
            let guess = detect::guess(bytes, hints)?.filter(|&guess| is_shifting(guess));
            if let Some(guess) = guess.filter(|_| guess != current) {
                self.converter = Some(Converter::new(guess, Encoding::UTF_8));
            }
            is_shifted |= guess.is_some();
        }
        let Some(converter) = self.converter.as_mut().filter(|_| is_shifted) else { return Ok(None) };
        self.is_open = reader.piece.is_cut;

        // A byte at a time, to know which bytes each character came from.
        let (mut fed, mut buffer) = (0, [0; 64]);
        while fed < bytes.len() {
            let progress = converter.convert(&bytes[fed..=fed], &mut buffer);
            fed += progress.consumed;
            let taken = &bytes[reader.draft.read()..fed];
            let text = str::from_utf8(&buffer[..progress.written]).expect("a roomy buffer gets whole characters");
            if let Some(shift) = taken.strip_suffix(text.as_bytes()).filter(|_| !text.is_empty()) {
                if !shift.is_empty() {
                    reader.draft.decode(shift, "");
                }
                reader.draft.keep(text);
            } else if !text.is_empty() {
                reader.draft.decode(taken, text);
            }
            if progress.result.is_err() {
                reader.malformed(fed - reader.draft.read(), false);
            }
        }
        if !reader.rest().is_empty() {
            reader.draft.decode(reader.rest(), "");
        }
        Ok(Some(converter.source()))
    }
}
