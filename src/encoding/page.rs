//! A single-byte encoding.

/// The table of a single-byte encoding, both ways.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub struct Page {
    /// What each byte reads as.
    pub units: [u16; 256],
    /// For each hash of a character, the only byte that can read as it.
    slots: [u8; 1024],
    multiplier: u32,
    pub extends_ascii: bool,
    /// Letters written as a base and marks, in order; the third byte is 0 if there is just one mark.
    spellings: &'static [(u16, [u8; 3])],
    /// The high half of `units`, each XORed with its byte, for vector kernels.
    pub low_bytes: Rows,
    pub high_bytes: Rows,
    /// From A0 on it is ISO-8859-1, so those two are zeros past their third row.
    pub ends_as_latin_1: bool,
    /// The high byte, or 0, for each of the 128 characters from `window_start` on, where most of the page's are.
    pub window: Rows,
    pub window_start: u16,
}

/// 128 bytes for vector shuffles: in rows of 16, each XORed with the one before.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub struct Rows(pub [[u8; 16]; 8]);

impl Rows {
    const fn new(bytes: [u8; 128]) -> Self {
        let (mut rows, mut at) = ([[0; 16]; 8], 0);
        while at < 128 {
            rows[at / 16][at % 16] = bytes[at] ^ if at < 16 { 0 } else { bytes[at - 16] };
            at += 1;
        }
        Self(rows)
    }
}

const fn slot(multiplier: u32, unit: u16) -> usize {
    ((unit as u32).wrapping_mul(multiplier) >> 22) as usize
}

impl Page {
    pub const UNASSIGNED: u16 = 0xFFFD;

    /// `last` is what all bytes read as, or the high half if the low half is ASCII. `multiplier` gives each character
    /// a slot of its own.
    pub(super) const fn new(multiplier: u32, window_start: u16, last: &[u16]) -> Self {
        let (mut units, mut slots, mut byte) = ([0; 256], [0; 1024], 0);
        let [mut low_bytes, mut high_bytes, mut window] = [[0; 128]; 3];
        let mut ends_as_latin_1 = true;
        while byte < 256 {
            let unit = if byte + last.len() < 256 { byte as u16 } else { last[byte + last.len() - 256] };
            units[byte] = unit;
            // Of two bytes for one character, the first is written.
            if unit != Self::UNASSIGNED && units[slots[slot(multiplier, unit)] as usize] != unit {
                assert!(slots[slot(multiplier, unit)] == 0);
                slots[slot(multiplier, unit)] = byte as u8;
            }
            if byte >= 128 {
                [low_bytes[byte - 128], high_bytes[byte - 128]] = (unit ^ byte as u16).to_le_bytes();
                ends_as_latin_1 &= byte < 0xA0 || unit == byte as u16;
                if let place @ ..128 = unit.wrapping_sub(window_start) {
                    window[place as usize] = byte as u8;
                }
            }
            byte += 1;
        }
        Self {
            units,
            slots,
            multiplier,
            extends_ascii: last.len() == 128,
            spellings: &[],
            low_bytes: Rows::new(low_bytes),
            high_bytes: Rows::new(high_bytes),
            ends_as_latin_1,
            window: Rows::new(window),
            window_start,
        }
    }

    pub(super) const fn spelling(self, spellings: &'static [(u16, [u8; 3])]) -> Self {
        Self { spellings, ..self }
    }

    pub const fn is_ebcdic(&self) -> bool {
        self.units[0xC1] == b'A' as u16
    }

    #[inline]
    pub fn read(&self, byte: u8) -> Option<char> {
        let unit = self.units[usize::from(byte)];
        char::from_u32(unit.into()).filter(|_| unit != Self::UNASSIGNED)
    }

    #[inline]
    pub fn byte(&self, unit: u16) -> Option<u8> {
        let byte = self.slots[slot(self.multiplier, unit)];
        (self.units[usize::from(byte)] == unit).then_some(byte)
    }

    /// A base and marks for a letter that the page lacks.
    pub fn spell(&self, unit: u16) -> Option<&'static [u8]> {
        let bytes = &self.spellings[self.spellings.binary_search_by_key(&unit, |entry| entry.0).ok()?].1;
        Some(bytes.strip_suffix(&[0]).unwrap_or(bytes))
    }
}
