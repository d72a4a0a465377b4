//! Tables of the shuffles that squeeze unwanted bytes out of sixteen, for CPUs that have no instruction for it.

/// Drops each unit whose bit is set.
pub static UNITS: Shuffles = Shuffles::dropping([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]);
/// Drops the second byte of each code of two whose bit is set.
pub static CODES: Shuffles =
    Shuffles::dropping([KEPT, 0, KEPT, 1, KEPT, 2, KEPT, 3, KEPT, 4, KEPT, 5, KEPT, 6, KEPT, 7]);
/// For codes of three bytes and a pad, with two bits each: the lower drops the second byte, and the higher the first.
pub static THREES: Shuffles = Shuffles::dropping([1, 0, KEPT, PAD, 3, 2, KEPT, PAD, 5, 4, KEPT, PAD, 7, 6, KEPT, PAD]);

const PAD: u8 = 16;
const KEPT: u8 = 17;

/// For each choice of eight bits, the shuffle that moves the bytes that stay to the front.
#[repr(align(64))]
pub struct Shuffles([[u8; 16]; 256]);

impl Shuffles {
    /// `rules` says when each byte is dropped: if that bit of the choice is set, always if `PAD`, never if `KEPT`.
    const fn dropping(rules: [u8; 16]) -> Self {
        let (mut table, mut choice) = ([[0; 16]; 256], 0);
        while choice < 256 {
            let (mut from, mut to) = (0, 0);
            while from < 16 {
                if (choice | 1 << PAD) >> rules[from] & 1 == 0 {
                    table[choice][to] = from as u8;
                    to += 1;
                }
                from += 1;
            }
            choice += 1;
        }
        Self(table)
    }

    #[inline(always)]
    pub fn get(&self, choice: u8) -> &[u8; 16] {
        &self.0[usize::from(choice)]
    }
}
