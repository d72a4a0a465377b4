//! A single-byte encoding.

/// The table of a single-byte encoding, both ways.
pub struct Page {
    /// What each byte reads as.
    pub units: [u16; 256],
    /// For each hash of a character, the only byte that can read as it.
    slots: [u8; 1024],
    multiplier: u32,
    pub extends_ascii: bool,
    /// Letters written as a base and marks, in order; the third byte is 0 if there is just one mark.
    spellings: &'static [(u16, [u8; 3])],
    /// What most text is made of: ASCII, the page's own letters, and the general punctuation.
    #[allow(dead_code, reason = "only vector kernels read it")]
    pub windows: [Window; 3],
}

/// The byte, or else 0, for each of the 128 characters from `start` on.
#[allow(dead_code, reason = "only vector kernels read it")]
pub struct Window {
    pub start: u16,
    pub bytes: [u8; 128],
}

impl Window {
    const fn at(start: u16) -> Self {
        Self { start, bytes: [0; 128] }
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
        let mut windows = [Window::at(0), Window::at(window_start), Window::at(0x2000)];
        while byte < 256 {
            let unit = if byte + last.len() < 256 { byte as u16 } else { last[byte + last.len() - 256] };
            units[byte] = unit;
            // Of two bytes for one character, the first is written.
            if unit != Self::UNASSIGNED && units[slots[slot(multiplier, unit)] as usize] != unit {
                assert!(slots[slot(multiplier, unit)] == 0);
                slots[slot(multiplier, unit)] = byte as u8;
                let mut number = 0;
                while number < windows.len() {
                    if let place @ ..128 = unit.wrapping_sub(windows[number].start) {
                        windows[number].bytes[place as usize] = byte as u8;
                    }
                    number += 1;
                }
            }
            byte += 1;
        }
        Self { units, slots, multiplier, extends_ascii: last.len() == 128, spellings: &[], windows }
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
