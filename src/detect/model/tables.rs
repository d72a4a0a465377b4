//! Reads the trained tables, which `layout` describes.

use super::features::{LANES, ROWS};
use super::languages::Script;
use super::layout::{Case, FIRST_LETTER, Glyph, LETTER, ORDER, PAGE, Place, ROLES, SIZES, SPECIAL, Size, UNKNOWN};
use crate::simd::{ByteSet, Lanes};
use std::hint::select_unpredictable;
use std::ops::Range;

static GLYPHS: &[u8] = include_bytes!("glyphs.bin");
static NGRAMS: &[u8] = include_bytes!("ngrams.bin");
static SHAPES: &[u8] = include_bytes!("shapes.bin");
static CLASSIFIER: &Aligned<[u8]> = &Aligned(*include_bytes!("classifier.bin"));
static TWINS: &[u8] = include_bytes!("twins.bin");

/// No row of weights lies across two cache lines.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

const PAGES_START: usize = 2 * 0x11_0000 / PAGE;

#[inline(always)]
fn array<const N: usize>(table: &'static [u8], at: usize) -> &'static [u8; N] {
    table[at..at + N].try_into().expect("N bytes")
}

impl Glyph {
    #[inline(always)]
    pub fn of(char: char) -> Self {
        Self::of_code(char as usize)
    }

    /// Half of a surrogate pair is junk.
    #[inline(always)]
    pub fn of_unit(unit: u16) -> Self {
        Self::of_code(unit.into())
    }

    #[inline(always)]
    fn of_code(code: usize) -> Self {
        let page = usize::from(u16::from_le_bytes(*array(GLYPHS, code / PAGE * 2)));
        let glyph = u32::from_le_bytes(*array(GLYPHS, PAGES_START + (page * PAGE + code % PAGE) * 4));
        Self { letter: glyph as u16, kind: (glyph >> 16) as u8, cost: (glyph >> 24) as u8 }
    }

    #[inline(always)]
    pub fn is_letter(self) -> bool {
        const { assert!(LETTER as usize + 4 * Script::ALL.len() <= 256 && ROLES <= LETTER as usize) };
        self.kind >= LETTER
    }

    #[inline(always)]
    pub fn script(self) -> Script {
        Script::ALL[usize::from((self.kind & !LETTER) / 4).min(Script::ALL.len() - 1)]
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        usize::from(self.kind % 4)
    }

    /// The letter, if it is one of ASCII's.
    #[inline(always)]
    pub fn ascii_letter(self) -> Option<u8> {
        let first = if self.size() == Size::AsciiCapital as usize { b'A' } else { b'a' };
        let number = self.letter.wrapping_sub(FIRST_LETTER);
        (number < 26 && self.script() == Script::Latin).then(|| first + number as u8)
    }

    /// What a letter costs in the language that uses it most, or a sign anywhere: a quick stand-in for a `Score`.
    #[inline(always)]
    pub fn cost_alone(self) -> i32 {
        i32::from(self.cost) + if self.letter == UNKNOWN { self.script().unknown_letter() } else { 0 }
    }

    /// What a letter costs beyond its n-gram.
    #[inline(always)]
    pub(super) fn rarity(self) -> i32 {
        if self.letter == UNKNOWN { self.cost.into() } else { 0 }
    }
}

impl Script {
    /// `lanes`, without the sums.
    #[inline(always)]
    pub(super) fn own_lanes(self) -> Range<usize> {
        static RANGES: [(usize, usize); Script::ALL.len()] = {
            let (mut lanes, mut script) = ([(0, 0); Script::ALL.len()], 0);
            while script < lanes.len() {
                lanes[script] = (Script::ALL[script].lanes().start, Script::ALL[script].lanes().end);
                script += 1;
            }
            lanes
        };
        RANGES[self as usize].0..RANGES[self as usize].1
    }
}

/// What a letter of this size costs after `case`.
#[inline(always)]
pub fn size_cost(case: Case, size: usize) -> i32 {
    SHAPES[SIZES * case as usize + size].into()
}

/// What a role costs in this place, beyond a sign's own cost.
#[inline(always)]
pub fn role_cost(place: Place, role: u8) -> i32 {
    (SHAPES[SIZES * Case::COUNT + place.index() * ROLES + usize::from(role)] as i8).into()
}

/// A place in one word, as a place in its script's trie.
pub struct Walk {
    nodes: &'static [[u8; 4]],
    costs: &'static [u8],
    lanes: usize,
    /// Where the children of the last letter count from, those of the last two, and so on; 0 if there are none.
    children: [usize; ORDER - 1],
}

impl Walk {
    #[inline(always)]
    pub fn new(script: Script, start: u16) -> Self {
        let number = |at: usize| u32::from_le_bytes(*array(NGRAMS, script as usize * 8 + at)) as usize;
        let (nodes, costs) = NGRAMS[number(0)..].split_at(4 * number(4));
        let mut walk = Self { nodes: nodes.as_chunks().0, costs, lanes: script.own_lanes().len(), children: [0; _] };
        walk.children[0] = walk.node(start.into()).1;
        walk
    }

    /// A slot's last letter and where its children count from.
    #[inline(always)]
    fn node(&self, slot: usize) -> (u16, usize) {
        let node = self.nodes.get(slot).map_or(u32::MAX, |&node| u32::from_le_bytes(node));
        (node as u16, (node >> 16) as usize)
    }

    /// Lanes past the script's hold whatever follows.
    #[inline(always)]
    pub fn costs<const N: usize>(&self, slot: usize) -> Lanes<N> {
        Lanes::widen(&self.costs[slot * self.lanes..])
    }

    /// What `letter` costs here in each lane, by the longest n-gram that the table has.
    #[inline(always)]
    pub fn step<const N: usize>(&mut self, letter: u16) -> Lanes<N> {
        let mut longest = usize::from(letter);
        let mut next = self.node(longest).1;
        for length in 0..ORDER - 1 {
            let slot = std::mem::replace(&mut self.children[length], next) + usize::from(letter);
            let (last, own_children) = self.node(slot);
            longest = select_unpredictable(last == letter, slot, longest);
            next = select_unpredictable(last == letter, own_children, 0);
        }
        self.costs(longest)
    }

    /// What `letter` costs in each lane in a run of special letters, if it is any language's.
    #[inline(always)]
    pub fn special<const N: usize>(&self, letter: u16) -> Option<Lanes<N>> {
        let slot = self.node(SPECIAL.into()).1 + usize::from(letter);
        (self.node(slot).0 == letter).then(|| self.costs(slot))
    }
}

#[inline(always)]
pub fn weights() -> &'static [[u8; LANES / 2]; ROWS] {
    CLASSIFIER.0.as_chunks().0.first_chunk().expect("all rows")
}

#[inline(always)]
pub fn lane_biases() -> [i16; LANES] {
    let biases = array::<{ 2 * LANES }>(&CLASSIFIER.0, ROWS * LANES / 2).as_chunks().0;
    std::array::from_fn(|lane| i16::from_le_bytes(biases[lane]))
}

/// The values that are common in the lane's encoding, away from ASCII letters and beside one.
#[inline(always)]
pub fn usual_values(lane: usize) -> [ByteSet; 2] {
    [0, 1].map(|side| {
        ByteSet(u128::from_le_bytes(*array(&CLASSIFIER.0, ROWS * LANES / 2 + 2 * LANES + (2 * lane + side) * 16)))
    })
}

#[inline(always)]
pub fn twins(lane: usize) -> &'static [[u8; 8]; 128] {
    TWINS[lane * 128 * 8..].as_chunks().0.first_chunk().expect("a lane")
}
