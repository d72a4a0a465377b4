//! A single-byte encoding.

/// The table of a single-byte encoding, both ways.
pub struct Page {
    /// What each byte reads as.
    pub units: [u16; 256],
    /// For each hash of a character, the only byte that can read as it.
    slots: [u8; 1024],
    multiplier: u32,
    pub extends_ascii: bool,
    pub run: Run,
    /// The high half in rows of 16, as low bytes and high bytes, each row XORed with the one before: for shuffles.
    pub row_differences: [[[u8; 16]; 2]; 8],
    /// Letters written as a base and marks, in order; the third byte is 0 if there is just one mark.
    spellings: &'static [(u16, [u8; 3])],
}

/// The longest stretch of high bytes that reads as consecutive characters, which needs no look-up.
#[derive(Clone, Copy)]
pub struct Run {
    pub first_byte: u8,
    pub first_unit: u16,
    pub length: u16,
}

const fn slot(multiplier: u32, unit: u16) -> usize {
    ((unit as u32).wrapping_mul(multiplier) >> 22) as usize
}

impl Page {
    pub const UNASSIGNED: u16 = 0xFFFD;

    /// `last` is what all bytes read as, or the high half if the low half is ASCII. `multiplier` gives each character
    /// a slot of its own.
    pub(super) const fn new(multiplier: u32, last: &[u16]) -> Self {
        let (mut units, mut slots) = ([0; 256], [0; 1024]);
        let mut row_differences = [[[0; 16]; 2]; 8];
        let mut longest = Run { first_byte: 0, first_unit: 0, length: 0 };
        let (mut byte, mut run) = (0, longest);
        while byte < 256 {
            let unit = if byte + last.len() < 256 { byte as u16 } else { last[byte + last.len() - 256] };
            units[byte] = unit;
            if byte >= 128 {
                let [lows, highs] = &mut row_differences[byte / 16 - 8];
                let difference = if byte < 144 { unit } else { unit ^ units[byte - 16] };
                [lows[byte % 16], highs[byte % 16]] = difference.to_le_bytes();
            }
            if unit != Self::UNASSIGNED {
                assert!(slots[slot(multiplier, unit)] == 0);
                slots[slot(multiplier, unit)] = byte as u8;
                if byte <= 128 || unit != run.first_unit + run.length || units[byte - 1] != unit - 1 {
                    run = Run { first_byte: byte as u8, first_unit: unit, length: 0 };
                }
                run.length += 1;
                if byte >= 128 && run.length > longest.length {
                    longest = run;
                }
            }
            byte += 1;
        }
        Self {
            units,
            slots,
            multiplier,
            extends_ascii: last.len() == 128,
            run: longest,
            row_differences,
            spellings: &[],
        }
    }

    pub(super) const fn spelling(self, spellings: &'static [(u16, [u8; 3])]) -> Self {
        Self { spellings, ..self }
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
