//! A vector scan for the words without which no line is a declaration.

use crate::simd::vectorised;

const LENGTH: usize = 6;
/// Of `coding`, `charset`, `character set`, `SET NAMES`, `inputenc`, GEDCOM's and HL7's headers, and `msgid ""`.
const KEYWORDS: [[u8; LENGTH]; 8] =
    [*b"coding", *b"harset", *b"racter", *b"t name", *b"putenc", *b"1 char", *b"msh|^~", *b"gid \"\""];
const STEP: usize = 32;
const BLOCK: usize = STEP + LENGTH - 1;

/// Where the first keyword is, in any case.
#[inline]
pub fn find(bytes: &[u8]) -> Option<usize> {
    vectorised(
        #[inline(always)]
        || {
            let mut at = 0;
            while let Some(block) = bytes[at..].first_chunk() {
                if let Some(found) = find_in(block) {
                    return Some(at + found);
                }
                at += STEP;
            }
            let mut last = [0; BLOCK];
            last[..bytes.len() - at].copy_from_slice(&bytes[at..]);
            find_in(&last).map(|found| at + found)
        },
    )
}

#[inline(always)]
fn find_in(block: &[u8; BLOCK]) -> Option<usize> {
    // No branch, and no loop but that over the bytes, so that it compiles to vector code.
    let (mut likely, mut any) = ([0; STEP], 0);
    for at in 0..STEP {
        let [first, third, last] = [block[at] | 0x20, block[at + 2] | 0x20, block[at + 5] | 0x20];
        macro_rules! is_one_of {
            ($($row:literal)*) => {{
                const { assert!([$($row),*].len() == KEYWORDS.len()) };
                $((first == KEYWORDS[$row][0]) & (third == KEYWORDS[$row][2]) & (last == KEYWORDS[$row][5]))|*
            }};
        }
        likely[at] = u8::from(is_one_of!(0 1 2 3 4 5 6 7));
        any |= likely[at];
    }
    if any == 0 { None } else { confirm(block, &likely) }
}

#[inline(never)]
fn confirm(block: &[u8; BLOCK], likely: &[u8; STEP]) -> Option<usize> {
    let is_keyword = |at: usize| KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(&block[at..at + LENGTH]));
    memchr::memchr_iter(1, likely).find(|&at| is_keyword(at))
}
