//! Reads the trained tables, which `layout` describes.

use super::layout::{BOUNDARY, Class, Glyph, MAX_LANES, PAGE, SIEVE_LANES, Script};
use std::hint::select_unpredictable;

static GLYPHS: &[u8] = include_bytes!("glyphs.bin");
static NGRAMS: &[u8] = include_bytes!("ngrams.bin");
static SIEVE: &[u8] = include_bytes!("sieve.bin");
static TWINS: &[u8] = include_bytes!("twins.bin");

const PAGES_START: usize = 2 * 0x11_0000 / PAGE;

#[inline(always)]
fn array<const N: usize>(table: &'static [u8], at: usize) -> &'static [u8; N] {
    table[at..at + N].try_into().expect("N bytes")
}

impl Class {
    pub const ALL: [Self; 13] = {
        use Class::*;
        [Lower, Upper, Uncased, Digit, Plain, Joiner, Quote, Prefix, Suffix, Measure, Symbol, Drawing, Junk]
    };
}

impl Glyph {
    #[inline(always)]
    pub fn of(char: char) -> Self {
        let code = char as usize;
        let page = usize::from(u16::from_le_bytes(*array(GLYPHS, code / PAGE * 2)));
        let glyph = u32::from_le_bytes(*array(GLYPHS, PAGES_START + (page * PAGE + code % PAGE) * 4));
        Self { letter: glyph as u16, kind: (glyph >> 16) as u8, cost: (glyph >> 24) as u8 }
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        Class::ALL[usize::from(self.kind & 0xF).min(Class::Junk as usize)]
    }

    #[inline(always)]
    pub fn is_letter(self) -> bool {
        self.kind & 0xF <= Class::Uncased as u8
    }

    #[inline(always)]
    pub fn script(self) -> Script {
        Script::ALL[usize::from(self.kind >> 4).min(Script::Other as usize)]
    }

    /// What a letter costs in the language that uses it most, or a symbol anywhere: a quick stand-in for a `Score`.
    pub fn cost_alone(self) -> i32 {
        let own = if self.is_letter() {
            let costs = Walk::new(self.script()).costs::<MAX_LANES>(usize::from(self.letter));
            costs[..self.script().languages().len()].iter().copied().min().unwrap_or(0)
        } else {
            0
        };
        i32::from(own) + i32::from(self.cost)
    }
}

/// A place in one word, as a place in its script's trie.
pub struct Walk {
    nodes: &'static [[u8; 4]],
    costs: &'static [u8],
    languages: usize,
    /// Where the children of the last letter, and of the last two, count from.
    after_one: usize,
    after_two: usize,
}

impl Walk {
    #[inline(always)]
    pub fn new(script: Script) -> Self {
        let number = |at: usize| u32::from_le_bytes(*array(NGRAMS, script as usize * 8 + at)) as usize;
        let (nodes, costs) = NGRAMS[number(0)..].split_at(4 * number(4));
        let languages = script.languages().len();
        let mut walk = Self { nodes: nodes.as_chunks().0, costs, languages, after_one: 0, after_two: 0 };
        walk.after_one = walk.node(usize::from(BOUNDARY)).1;
        walk
    }

    /// A slot's last letter and where its children count from.
    #[inline(always)]
    fn node(&self, slot: usize) -> (u16, usize) {
        let node = self.nodes.get(slot).map_or(u32::MAX, |&node| u32::from_le_bytes(node));
        (node as u16, (node >> 16) as usize)
    }

    /// Lanes past the script's languages hold whatever follows.
    #[inline(always)]
    fn costs<const LANES: usize>(&self, slot: usize) -> &'static [u8; LANES] {
        array(self.costs, slot * self.languages)
    }

    /// What `letter` costs here in each language, by the longest n-gram that the table has.
    #[inline(always)]
    pub fn step<const LANES: usize>(&mut self, letter: u16) -> &'static [u8; LANES] {
        let single = usize::from(letter);
        let (pair, triple) = (self.after_one + single, self.after_two + single);
        let (pair_end, after_pair) = self.node(pair);
        let shorter = select_unpredictable(pair_end == letter, pair, single);
        let longest = select_unpredictable(self.node(triple).0 == letter, triple, shorter);
        self.after_one = self.node(single).1;
        self.after_two = select_unpredictable(pair_end == letter, after_pair, 0);
        self.costs(longest)
    }
}

#[inline(always)]
pub fn sieve_costs(row: usize) -> &'static [u8; SIEVE_LANES] {
    array(SIEVE, row * SIEVE_LANES)
}

#[inline(always)]
pub fn twins(lane: usize, high_byte: u8) -> u64 {
    u64::from_le_bytes(*array(TWINS, (lane * 128 + usize::from(high_byte & 0x7F)) * 8))
}
