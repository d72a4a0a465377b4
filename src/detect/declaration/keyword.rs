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
    // No branch, so that it compiles to vector code.
    let mut likely = [0; STEP];
    for (at, likely) in likely.iter_mut().enumerate() {
        for keyword in KEYWORDS {
            let is = |ahead: usize| u8::from(block[at + ahead] | 0x20 == keyword[ahead] | 0x20);
            *likely |= is(0) & is(2) & is(5);
        }
    }
    (likely != [0; STEP]).then(|| confirm(block, &likely))?
}

#[inline(never)]
fn confirm(block: &[u8; BLOCK], likely: &[u8; STEP]) -> Option<usize> {
    let is_keyword = |at: usize| KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(&block[at..at + LENGTH]));
    memchr::memchr_iter(1, likely).find(|&at| is_keyword(at))
}
