//! The character sets of MARC-8, and of ANSEL as GEDCOM extends it. In both, a mark stands before its letter.

/// One of the two encodings.
pub struct Marc8 {
    /// The set of the high bytes, until an escape names another.
    pub high: Set,
    pub has_escapes: bool,
}

pub static MARC_8: Marc8 = Marc8 { high: Set::ANSEL, has_escapes: true };
pub static GEDCOM: Marc8 = Marc8 { high: Set::GEDCOM, has_escapes: false };

/// A set of 94 characters, as its place in `FINALS`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Set(u8);

/// The last byte of each set's escape, in the order of preference for writing: ASCII, ANSEL, Cyrillic and its
/// extension, Greek, Hebrew, Arabic and its extension, subscripts, superscripts, and three Greek symbols.
const FINALS: &[u8] = b"BENQS234bpg";

/// The sets in that order, and then GEDCOM's: 94 little-endian units each, with 0 for an unassigned code.
static UNITS: &[[[u8; 2]; 94]] = include_bytes!("tables/marc-8.sets.bin").as_chunks().0.as_chunks().0;

/// The bounds of text that sorting skips, and the joiners.
const CONTROLS: [(u8, char); 4] = [(0x88, '\u{98}'), (0x89, '\u{9C}'), (0x8D, '\u{200D}'), (0x8E, '\u{200C}')];

/// The marks that span two letters: each, and Unicode's older characters for its halves. MARC-8 has a code for each
/// half, and the first is read as the whole.
pub const TIES: [[char; 3]; 2] = [['\u{361}', '\u{FE20}', '\u{FE21}'], ['\u{360}', '\u{FE22}', '\u{FE23}']];

pub fn is_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{5B0}'..='\u{5BD}' | '\u{5BF}' | '\u{5C1}' | '\u{64B}'..='\u{652}')
        || matches!(c, '\u{FB1E}' | '\u{FE20}'..='\u{FE23}')
}

impl Set {
    pub const ASCII: Self = Self(0);
    const ANSEL: Self = Self(1);
    const GEDCOM: Self = Self(FINALS.len() as u8);
    /// EACC, for Chinese, Japanese and Korean, and any other set for which there is no table.
    pub const UNKNOWN: Self = Self(u8::MAX);

    pub fn with_final(byte: u8) -> Option<Self> {
        FINALS.iter().position(|&known| known == byte).map(|at| Self(at as u8))
    }

    pub fn final_byte(self) -> u8 {
        FINALS[usize::from(self.0)]
    }

    /// Whether its escape is ESC and the final byte alone. `ESC s` ends it.
    pub fn has_short_escape(self) -> bool {
        self.final_byte().is_ascii_lowercase()
    }

    /// What a byte reads as, in whichever half the set stands.
    pub fn read(self, byte: u8) -> Option<char> {
        match byte {
            ..=b' ' | 0x7F => Some(byte.into()),
            0x80..=0xA0 => CONTROLS.iter().find(|control| control.0 == byte).map(|control| control.1),
            _ => {
                let unit = UNITS.get(usize::from(self.0))?.get(usize::from(byte & 0x7F) - 0x21)?;
                char::from_u32(u16::from_le_bytes(*unit).into()).filter(|&c| c != '\0')
            }
        }
    }

    /// The last code counts, since GEDCOM has its own for ß.
    fn code(self, c: char) -> Option<u8> {
        let unit = u16::try_from(c).ok()?.to_le_bytes();
        UNITS[usize::from(self.0)].iter().rposition(|&known| known == unit).map(|at| 0x21 + at as u8)
    }
}

impl Marc8 {
    /// A character's byte, and the set that the low bytes must be in for it, if that matters.
    pub fn code(&self, c: char) -> Option<(u8, Option<Set>)> {
        if c.is_ascii() {
            return (c != '\x1B' || !self.has_escapes).then_some((c as u8, Some(Set::ASCII)));
        }
        let c = TIES.iter().find(|tie| tie[1] == c).map_or(c, |tie| tie[0]);
        let control = CONTROLS.iter().find(|control| control.1 == c).map(|control| control.0);
        if let Some(byte) = control.or_else(|| Some(self.high.code(c)? | 0x80)) {
            return Some((byte, None));
        }
        let mut others = (Set::ANSEL.0 + 1..Set::GEDCOM.0).map(Set).filter(|_| self.has_escapes);
        others.find_map(|set| Some((set.code(c)?, Some(set))))
    }
}
