//! The encodings that a BOM, a label or the caller speaks for. Each gets a head start that the bytes can make up.

use super::ranking::Basis;
use crate::Encoding;
use crate::detect::hints::{Hints, stand_ins};
use crate::detect::survey::UTF8_BOM;
use crate::detect::{declaration, tuning};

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

pub struct Claims<'a> {
    hints: &'a Hints,
    /// The weightiest reason first.
    named: [(Option<Encoding>, Basis); 4],
    is_empty: bool,
}

impl<'a> Claims<'a> {
    #[inline(always)]
    pub fn new(head: &[u8], hints: &'a Hints, reads_declaration: bool) -> Self {
        let mut marks =
            MARKS.iter().filter(|_| head.first().is_some_and(|first| matches!(first, 0 | 0x84 | 0xEF | 0xFE | 0xFF)));
        let marked = marks.find(|(_, mark)| head.starts_with(mark)).map(|&(encoding, _)| encoding);
        let declaration = if reads_declaration && !hints.ignores_declaration { declaration::find(head) } else { None };
        let named = [
            (marked, Basis::Bom),
            (hints.declared, Basis::Label),
            (declaration.map(|found| found.encoding), Basis::Declaration),
            (hints.fallback, Basis::Fallback),
        ];
        Self { hints, named, is_empty: named.iter().all(|(named, _)| named.is_none()) && !hints.restricts() }
    }

    /// Whether nothing speaks for or against any encoding.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// The cost of meeting an encoding that is otherwise of this rarity, and what speaks for it.
    #[inline(always)]
    pub fn prior(&self, encoding: Encoding, rarity: i32) -> (i32, Basis) {
        if self.is_empty { (rarity, Basis::Detection) } else { self.claimed_prior(encoding, rarity) }
    }

    fn claimed_prior(&self, encoding: Encoding, rarity: i32) -> (i32, Basis) {
        let is = |named: Option<Encoding>| named.into_iter().flat_map(stand_ins).any(|named| named == encoding);
        match self.named.into_iter().find(|&(named, _)| is(named)) {
            Some((_, Basis::Fallback)) => (rarity.min(0) + tuning::FALLBACK, Basis::Fallback),
            Some((_, basis)) => (rarity.min(0) + tuning::DECLARED, basis),
            None => (rarity, Basis::Detection),
        }
    }

    /// Calls `invite` for each encoding that is weighed however unlikely it looks. One may come twice.
    #[inline(always)]
    pub fn invite(&self, mut invite: impl FnMut(Encoding)) {
        if self.is_empty {
            return;
        }
        for named in self.named.into_iter().filter_map(|(named, _)| named) {
            stand_ins(named).filter(|&encoding| self.hints.permits(encoding)).for_each(&mut invite);
        }
        if self.hints.restricts() {
            Encoding::all().filter(|&encoding| self.hints.names(encoding)).flat_map(stand_ins).for_each(invite);
        }
    }
}
