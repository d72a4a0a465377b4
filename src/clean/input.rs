//! The input that waits to be cleaned. A stream whose bytes cannot be cut into lines, such as UTF-16, waits as UTF-8.

use super::lines::line_start;
use crate::fallible::Put;
use crate::{Converter, Encoding, ErrorKind, Result};

/// The most that waits for a guess at its encoding.
pub const LOOKAHEAD: usize = 64 << 10;
/// How much of the stream's start is kept, for its declaration and its language.
pub const HEAD: usize = 8 << 10;
/// How much input is taken at once.
const PORTION: usize = 32 << 10;
/// What stands in converted input for a malformed sequence, and for a cut one at the end: the same in UTF-8.
const MALFORMED: u8 = 0xFF;
const TRUNCATED: u8 = 0xC2;

#[derive(Default)]
pub struct InputBuffer {
    bytes: Vec<u8>,
    start: usize,
    /// The bytes of the stream taken so far.
    taken: u64,
    conversion: Option<Conversion>,
}

struct Conversion {
    converter: Converter,
    /// If they are needed, the offset in the stream of each of `bytes`, and of the character to come.
    origins: Option<(Vec<u64>, u64)>,
}

impl InputBuffer {
    pub fn reset(&mut self) {
        self.bytes.clear();
        *self = Self { bytes: std::mem::take(&mut self.bytes), ..Self::default() };
    }

    pub fn waiting(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// The lines of the stream's start that are done with.
    pub fn head(&self) -> &[u8] {
        &self.bytes[..if self.start < HEAD { self.start } else { line_start(&self.bytes, HEAD) }]
    }

    /// All of the stream so far, up to `length` bytes of what waits, while little of it is done with.
    pub fn with_head(&self, length: usize) -> Option<&[u8]> {
        (self.start < HEAD).then(|| &self.bytes[..self.start + length])
    }

    pub fn advance(&mut self, length: usize) {
        self.start += length;
    }

    pub fn converted_from(&self) -> Option<Encoding> {
        self.conversion.as_ref().map(|conversion| conversion.converter.source())
    }

    /// The place in the stream of a place in what waits.
    pub fn offset(&self, at: usize) -> u64 {
        match self.conversion.as_ref().and_then(|conversion| conversion.origins.as_ref()) {
            Some((origins, next)) => origins.get(self.start + at).copied().unwrap_or(*next),
            None => self.taken.saturating_sub((self.waiting().len() - at) as u64),
        }
    }

    /// Converts the stream, of which nothing has been cleaned yet. Exact offsets take time.
    pub fn convert_from(&mut self, source: Encoding, needs_offsets: bool) -> Result<()> {
        let mut converter = Converter::new(source, Encoding::UTF_8);
        converter.set_keep_bom(true);
        let conversion = Some(Conversion { converter, origins: needs_offsets.then(Default::default) });
        let mut converted = Self { conversion, ..Self::default() };
        converted.make_room(self.bytes.len(), 2)?;
        while converted.taken < self.taken {
            converted.take(&self.bytes[converted.taken as usize..])?;
        }
        *self = converted;
        Ok(())
    }

    /// Takes some of `src`, and returns how much.
    pub fn take(&mut self, src: &[u8]) -> Result<usize> {
        let src = &src[..src.len().min(PORTION)];
        self.drop_cleaned();
        match &self.conversion {
            None => {
                self.make_room(self.bytes.len() + src.len(), 1)?;
                self.bytes.put(src)?;
                self.taken += src.len() as u64;
            }
            Some(Conversion { origins: None, .. }) => self.convert(Some(src))?,
            Some(_) => src.chunks(1).try_for_each(|byte| self.convert(Some(byte)))?,
        }
        Ok(src.len())
    }

    /// A long stream takes all its room at once, and so never holds two copies. Conversion needs `times` as much.
    fn make_room(&mut self, length: usize, times: usize) -> Result<()> {
        let room = if length > PORTION / 2 { times * (HEAD + LOOKAHEAD + PORTION) } else { 0 };
        Ok(self.bytes.try_reserve_exact(room.saturating_sub(self.bytes.len()))?)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.convert(None)
    }

    fn drop_cleaned(&mut self) {
        let cleaned = self.start.min(HEAD)..self.start;
        self.start = cleaned.start;
        self.bytes.drain(cleaned.clone());
        if let Some(Conversion { origins: Some((origins, _)), .. }) = &mut self.conversion {
            origins.drain(cleaned);
        }
    }

    /// `None` ends the input.
    fn convert(&mut self, mut src: Option<&[u8]>) -> Result<()> {
        let Some(Conversion { converter, origins }) = &mut self.conversion else { return Ok(()) };
        loop {
            let (end, most) = (self.bytes.len(), src.map_or(0, |src| (3 * src.len()).min(512)) + 32);
            // One more for a fault.
            self.bytes.try_reserve(most + 1)?;
            origins.iter_mut().try_for_each(|(origins, _)| origins.try_reserve(most + 1))?;
            self.bytes.resize(end + most, 0);
            let room = &mut self.bytes[end..];
            let progress = match src {
                Some(src) => converter.convert(src, room),
                None => converter.finish(room),
            };
            self.bytes.truncate(end + progress.written);
            if converter.source().is_ebcdic() {
                end_ebcdic_lines(&mut self.bytes, end);
            }
            src = src.map(|src| &src[progress.consumed..]);
            self.taken += progress.consumed as u64;
            let fault = progress.result.as_ref().err().and_then(|error| Some((error.kind(), error.span()?)));
            if let Some((origins, next)) = origins {
                origins.resize(self.bytes.len(), *next);
                origins.extend(fault.iter().map(|(_, span)| span.start));
                *next =
                    fault.as_ref().map_or(if progress.written > 0 { self.taken } else { *next }, |(_, span)| span.end);
            }
            self.bytes.extend(fault.map(|(kind, _)| if kind == ErrorKind::Truncated { TRUNCATED } else { MALFORMED }));
            if progress.result.is_ok() {
                return Ok(());
            }
        }
    }
}

/// Turns NEL, which would pass for a stray control, into LF.
fn end_ebcdic_lines(bytes: &mut Vec<u8>, mut from: usize) {
    while let Some(at) = bytes[from..].windows(2).position(|pair| pair == "\u{85}".as_bytes()) {
        from += at;
        bytes.remove(from);
        bytes[from] = b'\n';
    }
}
