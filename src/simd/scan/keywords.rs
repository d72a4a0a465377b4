//! A few words of ASCII, laid out to be looked for all at once.

pub const LENGTH: usize = 6;
/// How many places are tried at a time.
pub const STEP: usize = 32;

/// Eight words, to be found in any case.
pub struct Keywords {
    pub(super) words: [[u8; LENGTH]; 8],
    /// For each place in a word and each low half of a byte, a bit for each word that has it there.
    #[allow(dead_code, reason = "not every back end has a use for it")]
    pub(super) halves: [[u8; 16]; LENGTH],
}

impl Keywords {
    pub const fn new(words: [[u8; LENGTH]; 8]) -> Self {
        let (mut halves, mut at) = ([[0; 16]; LENGTH], 0);
        while at < words.len() * LENGTH {
            let (word, place) = (at / LENGTH, at % LENGTH);
            halves[place][words[word][place] as usize & 0xF] |= 1 << word;
            at += 1;
        }
        Self { words, halves }
    }

    /// Where the first of them is. `likely` gives a bit for each place of a block where one may start.
    #[inline(always)]
    pub(super) fn find(&self, bytes: &[u8], likely: impl Fn(&[u8; STEP + LENGTH - 1]) -> u32) -> Option<usize> {
        let mut at = 0;
        while let Some(block) = bytes[at..].first_chunk() {
            if let found @ Some(_) = self.confirm(bytes, at, likely(block)) {
                return found;
            }
            at += STEP;
        }
        let mut last = [0x80; STEP + LENGTH - 1];
        last[..bytes.len() - at].copy_from_slice(&bytes[at..]);
        self.confirm(bytes, at, likely(&last))
    }

    #[inline(always)]
    fn confirm(&self, bytes: &[u8], start: usize, mut places: u32) -> Option<usize> {
        while places != 0 {
            let at = start + places.trailing_zeros() as usize;
            if self.has(bytes.get(at..at + LENGTH)?) {
                return Some(at);
            }
            places &= places - 1;
        }
        None
    }

    #[cold]
    fn has(&self, found: &[u8]) -> bool {
        self.words.iter().any(|word| word.eq_ignore_ascii_case(found))
    }
}
