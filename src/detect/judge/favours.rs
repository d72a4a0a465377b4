//! The encodings that a BOM, a label or the caller speaks for. Each gets a head start that the bytes can make up.

use crate::Encoding;
use crate::detect::hints::{Hints, stand_ins};
use crate::detect::model::BIT;
use crate::detect::survey::UTF8_BOM;

/// What decided an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// Nothing was left to decide: the caller named the encoding, or the input is ASCII.
    Given,
    /// A byte order mark.
    Bom,
    /// A label that came with the input, as in a header.
    Label,
    /// A declaration inside the document.
    Declaration,
    /// The bytes themselves: a guess.
    Detection,
    /// The caller's fallback, because nothing else told.
    Fallback,
}

pub const FALLBACK: i32 = 7 * BIT;
const DECLARED: i32 = 18 * BIT;

const MARKS: [(Encoding, &[u8]); 6] = [
    (Encoding::UTF_8, UTF8_BOM),
    (Encoding::UTF_32LE, b"\xFF\xFE\0\0"),
    (Encoding::UTF_32BE, b"\0\0\xFE\xFF"),
    (Encoding::UTF_16LE, b"\xFF\xFE"),
    (Encoding::UTF_16BE, b"\xFE\xFF"),
    (Encoding::GB18030, b"\x84\x31\x95\x33"),
];

pub fn has_bom(head: &[u8], encoding: Encoding) -> bool {
    MARKS.iter().any(|&(marked, mark)| marked == encoding && head.starts_with(mark))
}

/// A head start, and the weightiest reason for it.
#[derive(Clone, Copy)]
pub struct Favour {
    pub start: i32,
    pub basis: Basis,
}

impl Favour {
    pub const NONE: Self = Self { start: 0, basis: Basis::Detection };
}

pub struct Favours<'a> {
    pub head: &'a [u8],
    pub hints: &'a Hints,
    pub declaration: Option<Encoding>,
}

impl Favours<'_> {
    pub fn of(&self, encoding: Encoding) -> Favour {
        let is = |named: Option<Encoding>| named.into_iter().flat_map(stand_ins).any(|named| named == encoding);
        let reasons = [
            (has_bom(self.head, encoding), DECLARED, Basis::Bom),
            (is(self.hints.declared), DECLARED, Basis::Label),
            (is(self.declaration), DECLARED, Basis::Declaration),
            (is(self.hints.fallback), FALLBACK, Basis::Fallback),
        ];
        let first = reasons.into_iter().find(|&(holds, ..)| holds);
        first.map_or(Favour::NONE, |(_, start, basis)| Favour { start, basis })
    }

    /// Calls `invite` for each encoding that is weighed however unlikely it looks. One may come twice.
    #[inline(always)]
    pub fn invite(&self, mut invite: impl FnMut(Encoding)) {
        let marked = MARKS.iter().find(|(_, mark)| self.head.starts_with(mark)).map(|&(encoding, _)| encoding);
        for named in [marked, self.hints.declared, self.declaration, self.hints.fallback].into_iter().flatten() {
            stand_ins(named).filter(|&encoding| self.hints.permits(encoding)).for_each(&mut invite);
        }
        if self.hints.restricts() {
            Encoding::all().filter(|&encoding| self.hints.names(encoding)).flat_map(stand_ins).for_each(invite);
        }
    }
}
