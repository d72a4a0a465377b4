//! What to judge EBCDIC by. Its words are not the survey's, since it has other bytes for its letters and its space.

use super::evidence::Evidence;
use crate::detect::survey::{EBCDIC_SPACE, Seen};
use crate::fallible::fill;
use arrayvec::ArrayVec;

const LINE_ENDS: [u8; 3] = [0x0D, 0x15, 0x25];
/// Any new word is taken until there are this many bytes, and later only one with a byte that is still rare.
const FIRST_WORDS: usize = 256;
const LONGEST_WORD: usize = 24;

/// The input's distinct words, with each byte value among them.
pub fn digest(evidence: &Evidence) -> ArrayVec<u8, 1024> {
    let (mut digest, mut seen, mut counts) = (ArrayVec::new(), Seen::default(), [0u8; 256]);
    // The survey's sample has a word on each line.
    let later = evidence.texts[1].split(|&byte| byte == b'\n');
    let words = later.flat_map(|text| text.split(|&byte| byte == EBCDIC_SPACE));
    let words = evidence.head.split(|byte| *byte == EBCDIC_SPACE || LINE_ENDS.contains(byte)).chain(words);
    for word in words.flat_map(|word| word.chunks(LONGEST_WORD)) {
        let least = word.iter().map(|&byte| counts[usize::from(byte)]).min().unwrap_or(0);
        if (digest.len() < FIRST_WORDS || least < 2) && (seen.insert(word) || least == 0) {
            word.iter().for_each(|&byte| counts[usize::from(byte)] = counts[usize::from(byte)].saturating_add(1));
            fill(&mut digest, word);
            fill(&mut digest, &[EBCDIC_SPACE]);
        }
    }
    digest
}
