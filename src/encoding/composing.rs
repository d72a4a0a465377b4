//! A page that is read as glibc reads the Hebrew and Vietnamese ones: a letter and its marks become one character.

use super::Page;

pub struct Composing {
    pub page: &'static Page,
    /// Whether each byte is a letter that waits for a mark.
    waits: [bool; 256],
    /// Whether each byte is sure to let the letter before it out as it is.
    is_plain: [bool; 256],
    /// In order: a letter, a mark's byte, what they make, and whether that waits for a further mark.
    joins: &'static [(u16, u8, u16, bool)],
}

impl Composing {
    pub const fn new(page: &'static Page, letters: &[u8], joins: &'static [(u16, u8, u16, bool)]) -> Self {
        let (mut waits, mut is_plain) = ([false; 256], [false; 256]);
        let mut at = 0;
        while at < 256 {
            is_plain[at] = page.units[at] != Page::UNASSIGNED;
            if at < letters.len() {
                waits[letters[at] as usize] = true;
            }
            at += 1;
        }
        let mut rest = joins;
        while let [(_, mark, ..), others @ ..] = rest {
            is_plain[*mark as usize] = false;
            rest = others;
        }
        Self { page, waits, is_plain, joins }
    }

    pub fn waits(&self, byte: u8) -> bool {
        self.waits[usize::from(byte)]
    }

    pub fn is_plain(&self, byte: u8) -> bool {
        self.is_plain[usize::from(byte)]
    }

    /// What a letter makes with the byte after it, and whether that waits for a further mark.
    pub fn join(&self, letter: char, byte: u8) -> Option<(char, bool)> {
        let found = self.joins.binary_search_by_key(&(letter.into(), byte), |join| (u32::from(join.0), join.1)).ok()?;
        Some((char::from_u32(self.joins[found].2.into())?, self.joins[found].3))
    }
}
