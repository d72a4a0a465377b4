//! Lists of codes and patches, in the layouts that `src/encoding/code_list.rs` and `patch.rs` describe.

use std::collections::{BTreeMap, BTreeSet};

pub type Reads = BTreeMap<Vec<u8>, char>;
pub type Writes = BTreeMap<char, Vec<u8>>;
/// A code, and the letter and mark that it reads as.
pub type Pair = ([u8; 2], char, char);

/// All that an encoding reads and writes.
#[derive(Clone, Default)]
pub struct Mapping {
    pub reads: Reads,
    pub writes: Writes,
    pub pairs: Vec<Pair>,
    /// For each lead byte, the first and last byte that it takes with it when the two are no code.
    pub leads: BTreeMap<u8, [u8; 2]>,
}

pub fn number(value: usize) -> [u8; 2] {
    u16::try_from(value).expect("16 bits").to_le_bytes()
}

pub fn code_list(mapping: &Mapping) -> Vec<u8> {
    let value = |code: &[u8]| code.iter().fold(0u32, |value, &byte| value << 8 | u32::from(byte));
    let records = Vec::from_iter(BTreeMap::from_iter(mapping.reads.iter().map(|(code, &c)| (value(code), c))));
    let (mut runs, mut next) = (Vec::new(), None);
    for (at, &(code, _)) in records.iter().enumerate() {
        if next.replace(code + 1) != Some(code) {
            runs.push([&code.to_le_bytes()[..], &number(at)].concat());
        }
    }
    runs.push([&[0xFF; 4][..], &number(records.len())].concat());

    let mut file = [number(mapping.pairs.len()), number(runs.len()), number(records.len())].concat();
    file.extend((0..=255).flat_map(|byte| mapping.leads.get(&byte).copied().unwrap_or_default()));
    file.extend(mapping.pairs.iter().flat_map(|&(code, a, b)| [code, number(a as usize), number(b as usize)].concat()));
    file.extend(runs.concat());
    file.extend(records.iter().flat_map(|&(_, c)| u32::from(c).to_le_bytes().into_iter().take(3)));
    let place = |(&c, code): (&char, &Vec<u8>)| records.binary_search(&(value(code), c)).ok();
    file.extend(mapping.writes.iter().filter_map(place).flat_map(number));
    file
}

fn char_set(chars: &BTreeSet<char>) -> Vec<u8> {
    let mut all = vec![[0u8; 32]; chars.last().map_or(0, |&c| (c as usize).max(0xFFFF) / 256 + 1)];
    chars.iter().map(|&c| c as usize).for_each(|c| all[c / 256][c % 256 / 8] |= 1 << (c % 8));
    let blocks = Vec::from_iter(BTreeSet::from_iter(all.iter().copied()));
    let index =
        all.iter().map(|block| u8::try_from(blocks.partition_point(|known| known < block)).expect("few blocks"));
    [&number(all.len())[..], &number(blocks.len()), &Vec::from_iter(index), blocks.as_flattened()].concat()
}

impl Mapping {
    /// Keeps a bad sequence from taking an ASCII byte with it.
    pub fn spare_ascii(&mut self) {
        self.leads.values_mut().for_each(|trails| *trails = [0x80, 0xFF]);
    }

    /// What it writes that `base` does not write alike.
    pub fn writes_beyond<'a>(&'a self, base: &'a Self) -> impl Iterator<Item = (char, &'a Vec<u8>)> {
        self.writes.iter().filter(|(c, code)| base.writes.get(c) != Some(code)).map(|(&c, code)| (c, code))
    }

    /// The file that turns `base` into this mapping, but for the characters that read back as others.
    pub fn patch(&self, base: &Self) -> Vec<u8> {
        let misread = base.reads.iter().filter(|(code, c)| self.reads.get(*code) != Some(c)).map(|(_, &c)| c);
        let misread = BTreeSet::from_iter(misread);
        let miswritten = BTreeSet::from_iter(base.writes_beyond(self).map(|(c, _)| c));

        let writes: Writes = self.writes_beyond(base).map(|(c, code)| (c, code.clone())).collect();
        let mut own = Self { writes, ..self.clone() };
        own.reads.retain(|code, c| {
            base.reads.get(code) != Some(c) || misread.contains(c) || own.writes.get(c) == Some(code)
        });
        [char_set(&misread), char_set(&miswritten), code_list(&own)].concat()
    }
}

pub const EUC: std::ops::RangeInclusive<u8> = 0xA1..=0xFE;

/// The 94 by 94 codes that follow a prefix.
pub fn plane(prefix: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    EUC.flat_map(|row| EUC.map(move |cell| [row, cell])).map(move |code| [&prefix[..], &code].concat())
}
