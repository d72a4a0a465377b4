//! The words without which no line is a declaration.

use crate::simd::{Keywords, find_keyword};

/// Of `coding`, `charset`, `character set`, `SET NAMES`, `inputenc`, GEDCOM's and HL7's headers, and `msgid ""`.
static KEYWORDS: Keywords =
    Keywords::new([*b"coding", *b"harset", *b"racter", *b"t name", *b"putenc", *b"1 char", *b"msh|^~", *b"gid \"\""]);

/// Where the first keyword is, in any case.
#[inline]
pub fn find(bytes: &[u8]) -> Option<usize> {
    find_keyword(&KEYWORDS, bytes)
}
