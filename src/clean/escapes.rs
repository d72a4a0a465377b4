//! Characters that are written in ASCII, behind which mojibake can hide.

use super::options::{CleanOptions, FileFormat};
use super::references;

/// The kinds of escape that count as the characters that they stand for.
#[derive(Clone, Copy)]
pub struct Escapes {
    pub json: bool,
    pub references: bool,
}

impl Escapes {
    pub fn of(options: &CleanOptions) -> Self {
        let json = options.repair && options.format == Some(FileFormat::Json);
        Self { json, references: options.repair && options.decode_references }
    }

    /// The character of the escape that `bytes` start with, and its length.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Option<(char, usize)> {
        match bytes {
            [b'\\', b'\\', ..] if self.json => Some(('\\', 2)),
            [b'\\', b'u', digits @ ..] if self.json => {
                let code = digits
                    .get(..4)?
                    .iter()
                    .try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?));
                char::from_u32(code?).filter(|char| !char.is_ascii()).zip(Some(6))
            }
            [b'&', ..] if self.references => references::first_char(bytes),
            _ => None,
        }
    }

    /// The place of the first escape of a character past ASCII.
    pub fn find(self, bytes: &[u8]) -> Option<usize> {
        let is_foreign = |at: &usize| self.read(&bytes[*at..]).is_some_and(|(char, _)| !char.is_ascii());
        (self.json || self.references).then(|| memchr::memchr2_iter(b'\\', b'&', bytes).find(is_foreign))?
    }
}
