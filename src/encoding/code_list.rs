//! Codes that are searched for, since their tables should be small.

use super::Step;

/// A code of up to four bytes, and its length.
pub type Code = ([u8; 4], usize);

/// A code of two bytes that reads as two characters.
pub struct Pair {
    pub code: [u8; 2],
    pub letter: char,
    pub mark: char,
}

/// Characters by their codes, which count as big-endian numbers. The file has the lengths of `pairs`, `runs` and
/// `chars`, then the fields in order. Numbers in it are little-endian.
pub struct CodeList {
    /// For a lead byte, the first and last byte that it takes with it when the two are no code. For others, zeros.
    leads: &'static [[u8; 2]],
    /// The code's bytes, the letter and the mark.
    pairs: &'static [[u8; 6]],
    /// For each run of consecutive codes, the first code and where its character is. The last only ends the others.
    runs: &'static [[u8; 6]],
    chars: &'static [[u8; 3]],
    /// Where the characters that are written are, in their own order.
    by_char: &'static [[u8; 2]],
}

fn first_code(&[a, b, c, d, ..]: &[u8; 6]) -> u32 {
    u32::from_le_bytes([a, b, c, d])
}

fn first_place(&[.., a, b]: &[u8; 6]) -> usize {
    u16::from_le_bytes([a, b]).into()
}

fn scalar([a, b, c]: [u8; 3]) -> u32 {
    u32::from_le_bytes([a, b, c, 0])
}

/// Splits off the count that a file starts with.
pub(super) const fn take_count(file: &[u8]) -> (usize, &[u8]) {
    let [low, high, rest @ ..] = file else { panic!("not a whole table") };
    (u16::from_le_bytes([*low, *high]) as usize, rest)
}

impl CodeList {
    pub const fn new(file: &'static [u8]) -> Self {
        let (pair_count, rest) = take_count(file);
        let (run_count, rest) = take_count(rest);
        let (char_count, rest) = take_count(rest);
        let (leads, rest) = rest.split_at(2 * 256);
        let (pairs, rest) = rest.split_at(6 * pair_count);
        let (runs, rest) = rest.split_at(6 * run_count);
        let (chars, by_char) = rest.split_at(3 * char_count);
        Self {
            leads: leads.as_chunks().0,
            pairs: pairs.as_chunks().0,
            runs: runs.as_chunks().0,
            chars: chars.as_chunks().0,
            by_char: by_char.as_chunks().0,
        }
    }

    pub const fn has_pairs(&self) -> bool {
        !self.pairs.is_empty()
    }

    pub fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        let unit = |low, high| char::from_u32(scalar([low, high, 0])).unwrap_or_default();
        self.pairs.iter().map(move |&[a, b, c, d, e, f]| Pair { code: [a, b], letter: unit(c, d), mark: unit(e, f) })
    }

    pub fn is_lead(&self, byte: u8) -> bool {
        self.leads[usize::from(byte)] != [0; 2]
    }

    /// The character of exactly this code.
    pub fn character(&self, code: &[u8]) -> Option<char> {
        let code = code.iter().fold(0, |number, &byte| number << 8 | u32::from(byte));
        let after = self.runs.partition_point(|run| first_code(run) <= code);
        let [run, next] = self.runs[after.checked_sub(1)?..].first_chunk()?;
        let chars = &self.chars[first_place(run)..first_place(next)];
        char::from_u32(scalar(*chars.get((code - first_code(run)) as usize)?))
    }

    /// What a code of two bytes reads as.
    pub fn double(&self, code: [u8; 2]) -> Option<Step> {
        let pair = || self.pairs().find(|pair| pair.code == code).map(|pair| Step::Pair(pair.letter, pair.mark));
        self.character(&code).map(|c| Step::Char(c, 2)).or_else(pair)
    }

    /// Reads a code of one or two bytes from the start of non-empty `bytes`.
    pub fn read(&self, bytes: &[u8]) -> Step {
        match *bytes {
            [first, ..] if !self.is_lead(first) => Step::of(self.character(&[first]), 1),
            [lead, trail, ..] => self.double([lead, trail]).unwrap_or_else(|| {
                let [first, last] = self.leads[usize::from(lead)];
                Step::Malformed(1 + u8::from((first..=last).contains(&trail)))
            }),
            _ => Step::Cut,
        }
    }

    pub fn write(&self, c: char) -> Option<Code> {
        let place_of = |place: &[u8; 2]| usize::from(u16::from_le_bytes(*place));
        let found = self.by_char.binary_search_by_key(&c.into(), |place| scalar(self.chars[place_of(place)])).ok()?;
        let place = place_of(&self.by_char[found]);
        let run = &self.runs[self.runs.partition_point(|run| first_place(run) <= place) - 1];
        let code = first_code(run) + (place - first_place(run)) as u32;
        let unused = (code | 1).leading_zeros() / 8;
        Some(((code << (8 * unused)).to_be_bytes(), 4 - unused as usize))
    }
}
