//! Whole buffers at once, appended to memory that grows fallibly.

use super::{Converter, Progress};
use crate::simd::as_text;
use crate::{Encoding, ErrorKind, Result};

impl Converter {
    /// Converts a whole text as a stream of its own. `counts` then tells what the error policy did.
    ///
    /// ```
    /// use charwire::{Converter, Encoding};
    ///
    /// let bytes = Converter::new(Encoding::UTF_8, "cp1251".parse()?).convert_all("мир".as_bytes())?;
    /// assert_eq!(bytes, b"\xEC\xE8\xF0");
    /// # Ok::<(), charwire::Error>(())
    /// ```
    pub fn convert_all(&mut self, src: &[u8]) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        self.reset();
        self.append(src, &mut out).map(|()| out)
    }

    /// Converts `src` as the rest of the stream, finishes, and appends the output. An error leaves what came before it.
    pub(crate) fn append(&mut self, src: &[u8], out: &mut Vec<u8>) -> Result<()> {
        out.try_reserve(src.len())?;
        self.pour(src, &mut |bytes| {
            out.try_reserve(bytes.len())?;
            out.extend_from_slice(bytes);
            Ok(())
        })
    }

    /// `append` for a converter whose target is UTF-8.
    pub(crate) fn append_text(&mut self, src: &[u8], out: &mut String) -> Result<()> {
        debug_assert_eq!(self.target(), Encoding::UTF_8);
        out.try_reserve(src.len())?;
        let result = self.pour(src, &mut |bytes| {
            let text = as_text(bytes).expect("a roomy buffer gets whole characters");
            out.try_reserve(text.len())?;
            out.push_str(text);
            Ok(())
        });
        result.map_err(|error| error.while_reading(self.source().c_name()))
    }

    // Inlined, its buffer would stay on the stack while the caller detects.
    #[inline(never)]
    fn pour(&mut self, src: &[u8], take: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        // Clearing the large buffer would cost more than converting a short input.
        match src.len() {
            ..=256 => self.pour_through(&mut [0; 512], src, take),
            257..=2048 => self.pour_through(&mut [0; 4096], src, take),
            _ => self.pour_through(&mut [0; 16384], src, take),
        }
    }

    fn pour_through(
        &mut self,
        buffer: &mut [u8],
        mut src: &[u8],
        take: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        loop {
            let is_end = src.is_empty();
            let Progress { consumed, written, result } =
                if is_end { self.finish(buffer) } else { self.convert(src, buffer) };
            src = &src[consumed..];
            if written > 0 {
                take(&buffer[..written])?;
            }
            match result {
                Err(error) if error.kind() != ErrorKind::OutputFull => return Err(error),
                Ok(()) if is_end => return Ok(()),
                _ => {}
            }
        }
    }
}
