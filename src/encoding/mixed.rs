//! Encodings that add codes of two bytes to a page.

use super::code_list::{Code, CodeList};
use super::{Page, Step};

/// A page, in which the bytes that lead or shift are unassigned, and the codes of two bytes.
pub struct Mixed {
    pub page: &'static Page,
    pub doubles: &'static CodeList,
    /// In EBCDIC, SI ends the double codes also where it comes in the middle of one.
    pub heeds_stray_shift: bool,
    /// Characters of the page that are only read.
    unwritten: &'static [char],
    /// Characters that it lacks, each with the one whose code it shares.
    twins: &'static [(char, char)],
}

impl Mixed {
    pub const fn new(page: &'static Page, doubles: &'static CodeList) -> Self {
        Self { page, doubles, heeds_stray_shift: true, unwritten: &[], twins: &[] }
    }

    pub const fn with_twins(self, twins: &'static [(char, char)]) -> Self {
        Self { twins, ..self }
    }

    pub const fn as_in_glibc(&self, unwritten: &'static [char]) -> Self {
        Self { heeds_stray_shift: false, unwritten, ..*self }
    }

    /// Reads the start of non-empty `bytes`, where a lead byte tells a double code.
    #[inline]
    pub fn read_prefixed(&self, bytes: &[u8]) -> Step {
        self.page.read(bytes[0]).map_or_else(|| self.doubles.read(bytes), |c| Step::Char(c, 1))
    }

    #[inline]
    pub fn write(&self, c: char) -> Option<Code> {
        let c = self.twins.iter().find(|twin| twin.0 == c).map_or(c, |twin| twin.1);
        let single =
            u16::try_from(c).ok().and_then(|unit| self.page.byte(unit)).filter(|_| !self.unwritten.contains(&c));
        single.map(|byte| ([byte, 0, 0, 0], 1)).or_else(|| self.doubles.write(c))
    }
}
