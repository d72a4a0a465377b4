//! A multi-byte encoding as its differences from another, which spares it tables of its own.

use super::Step;
use super::code_list::{Code, CodeList, take_count};

/// The file has the fields in order.
pub struct Patch {
    /// The characters that the encoding below may read where this one reads otherwise.
    pub misread: CharSet,
    /// The characters that the encoding below writes otherwise.
    pub miswritten: CharSet,
    /// This encoding's codes for those characters, and the codes that the one below lacks.
    pub list: CodeList,
}

impl Patch {
    pub const fn new(file: &'static [u8]) -> Self {
        let (misread, rest) = CharSet::take(file);
        let (miswritten, rest) = CharSet::take(rest);
        Self { misread, miswritten, list: CodeList::new(rest) }
    }

    /// Reads the start of `bytes`, which the encoding below reads as `below`.
    #[inline]
    pub fn read(&self, bytes: &[u8], below: Step) -> Step {
        match below {
            Step::Char(c, _) if !self.misread.contains(c.into()) => below,
            Step::Pair(..) => below,
            _ => self.read_own(bytes, below),
        }
    }

    #[cold]
    fn read_own(&self, bytes: &[u8], below: Step) -> Step {
        let short = self.list.read(bytes);
        if !matches!(short, Step::Malformed(_)) || !self.list.is_lead(bytes[0]) {
            return short;
        }
        // Longer codes have the same shape in both encodings.
        let long = |length: u8| Some(Step::Char(self.list.character(bytes.get(..length.into())?)?, length));
        long(3).or_else(|| long(4)).unwrap_or(match below {
            Step::Cut => Step::Cut,
            Step::Char(_, length @ 3..) | Step::Malformed(length @ 3..) => Step::Malformed(length),
            _ => short,
        })
    }

    /// The code for a character, which the encoding below writes as `below`.
    #[inline]
    pub fn write(&self, c: char, below: Option<Code>) -> Option<Code> {
        below.filter(|_| !self.miswritten.contains(c.into())).or_else(|| self.list.write(c))
    }
}

/// A bit for each character. The file has the lengths of the fields, then the fields.
pub struct CharSet {
    /// Which block each 256 characters have. It is empty or covers the BMP; what is past its end is not in the set.
    index: &'static [u8],
    blocks: &'static [[u8; 32]],
}

impl CharSet {
    const fn take(file: &'static [u8]) -> (Self, &'static [u8]) {
        let (index_length, rest) = take_count(file);
        let (block_count, rest) = take_count(rest);
        assert!(index_length == 0 || index_length >= 256);
        let (index, rest) = rest.split_at(index_length);
        let (blocks, rest) = rest.split_at(32 * block_count);
        (Self { index, blocks: blocks.as_chunks().0 }, rest)
    }

    #[inline(always)]
    pub fn contains(&self, scalar: u32) -> bool {
        let block = self.index.get(scalar as usize >> 8).and_then(|&block| self.blocks.get(usize::from(block)));
        block.is_some_and(|block| block[scalar as usize >> 3 & 31] >> (scalar & 7) & 1 != 0)
    }

    /// How many little-endian units come before the first that is in the set.
    pub fn count_outside(&self, units: &[[u8; 2]]) -> usize {
        let Some(index) = self.index.first_chunk::<256>() else { return units.len() };
        let bit = |&[low, high]: &[u8; 2]| {
            let words = self.blocks[usize::from(index[usize::from(high)])].as_chunks().0;
            u64::from_le_bytes(words[usize::from(low >> 6)]) >> (low & 63)
        };
        // With no early exit inside a chunk, its look-ups overlap.
        let is_outside = |chunk: &&[[u8; 2]; 8]| chunk.iter().fold(0, |any, unit| any | bit(unit)) & 1 == 0;
        let clear = 8 * units.as_chunks().0.iter().take_while(is_outside).count();
        clear + units[clear..].iter().take_while(|unit| bit(unit) & 1 == 0).count()
    }
}
