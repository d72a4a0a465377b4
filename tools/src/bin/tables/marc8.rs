//! The sets of MARC-8 and of GEDCOM's ANSEL, in the layout that `src/encoding/marc8.rs` describes.

use crate::lists::number;
use crate::sources::yaz_read;

/// What GEDCOM 5.5 adds to ANSEL: two boxes, an e and an o on the middle of the line, ß, and a slash through a letter.
const GEDCOM: [(u8, char); 6] = [(0xBE, '□'), (0xBF, '■'), (0xCD, 'e'), (0xCE, 'o'), (0xCF, 'ß'), (0xFC, '\u{338}')];

/// YAZ drops these, since it reads the first half of a tie as the whole.
const SECOND_HALVES: [(u8, char); 2] = [(0xEC, '\u{FE21}'), (0xFB, '\u{FE23}')];

fn set(escape: &str, additions: &[(u8, char)]) -> Vec<u8> {
    let read = |byte: u8| {
        let added = additions.iter().find(|(code, _)| code & 0x7F == byte).map(|&(_, c)| c);
        // The space is there to carry a mark.
        added.or_else(|| yaz_read(&[b"\x1B", escape.as_bytes(), &[byte, b' ']].concat()).trim().parse().ok())
    };
    (0x21..0x7F).flat_map(|byte| number(read(byte).map_or(0, |c| c as usize))).collect()
}

pub fn file() -> Vec<u8> {
    let others = ["(N", "(Q", "(S", "(2", "(3", "(4", "b", "p", "g"].map(|escape| set(escape, &[])).concat();
    [set("(B", &[]), set("(!E", &SECOND_HALVES), others, set("(!E", &[&SECOND_HALVES[..], &GEDCOM].concat())].concat()
}
