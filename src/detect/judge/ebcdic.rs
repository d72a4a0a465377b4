//! What to judge EBCDIC by. Its words are not the survey's, since it has other bytes for its letters and its space.

use super::evidence::Evidence;
use crate::Encoding;
use crate::detect::survey::{Buffer, Seen};

/// The pages that are guessed unasked, the most used first.
pub const PAGES: [Encoding; 8] = [
    Encoding::named("IBM037"),
    Encoding::named("IBM500"),
    Encoding::named("IBM1047"),
    Encoding::named("IBM273"),
    Encoding::named("IBM01140"),
    Encoding::named("IBM1026"),
    Encoding::named("IBM875"),
    Encoding::named("IBM424"),
];

const SPACE: u8 = 0x40;
const LINE_ENDS: [u8; 3] = [0x0D, 0x15, 0x25];
/// Any new word is taken until there are this many bytes, and later only one with a byte that is still rare.
const FIRST_WORDS: usize = 256;
const LONGEST_WORD: usize = 24;

/// Whether the input starts with EBCDIC's spaces, or mostly with what it has for printable ASCII.
#[inline(always)]
pub fn is_possible(head: &[u8]) -> bool {
    let (start, more) = (&head[..head.len().min(64)], &head[..head.len().min(512)]);
    let count = |bytes: &[u8], value| memchr::memchr_iter(value, bytes).count();
    // ASCII's space and line end are controls in EBCDIC, but can be part of a packed number.
    if start.contains(&b' ') || count(more, b' ') + count(more, b'\n') > count(more, SPACE) + 1 {
        return false;
    }
    let table = PAGES[0].byte_table().expect("a single-byte page");
    let mut credit = 9;
    let is_english = !start.is_ascii()
        && start.iter().all(|&byte| {
            credit += if matches!(table[usize::from(byte)], 0x20..=0x7E | 0x9 | 0xA | 0xD | 0x85) { 1 } else { -3 };
            credit >= 0
        });
    is_english || count(start, SPACE) > start.len() / 24
}

/// The input's distinct words, with each byte value among them.
pub fn digest(evidence: &Evidence) -> Buffer<1024> {
    let (mut digest, mut seen, mut counts) = (Buffer::default(), Seen::default(), [0u8; 256]);
    // The survey's sample has a word on each line.
    let later = evidence.texts[1].split(|&byte| byte == b'\n');
    let words = later.flat_map(|text| text.split(|&byte| byte == SPACE));
    let words = evidence.head.split(|byte| *byte == SPACE || LINE_ENDS.contains(byte)).chain(words);
    for word in words.flat_map(|word| word.chunks(LONGEST_WORD)) {
        let least = word.iter().map(|&byte| counts[usize::from(byte)]).min().unwrap_or(0);
        if (digest.len() < FIRST_WORDS || least < 2) && (seen.insert(word) || least == 0) {
            word.iter().for_each(|&byte| counts[usize::from(byte)] = counts[usize::from(byte)].saturating_add(1));
            digest.extend(word);
            digest.push(SPACE);
        }
    }
    digest
}
