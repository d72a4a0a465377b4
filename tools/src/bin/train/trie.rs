//! Packs n-grams into a double-array trie: a node's child for a letter is at the node's base plus that letter.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The numbers of some letters.
type Gram = Vec<u16>;

/// Marks slots that are nobody's child.
const NO_LETTER: u16 = u16::MAX;

/// The trie's bytes and its number of slots.
pub fn pack(nodes: &BTreeMap<Gram, Vec<u8>>) -> (Vec<u8>, usize) {
    let mut children = BTreeMap::<&[u16], Vec<&Gram>>::new();
    nodes.keys().for_each(|gram| children.entry(&gram[..gram.len() - 1]).or_default().push(gram));
    let mut families: Vec<_> = children.into_iter().collect();
    // Single letters first, at base 0, which so stands for "no children" too. Then the hardest to fit.
    families.sort_by_key(|(parent, children)| (!parent.is_empty(), Reverse(children.len())));

    let mut slots: Vec<Option<&Gram>> = vec![None; 1 << 17];
    let (mut bases, mut taken, mut first_free) = (BTreeMap::new(), BTreeSet::new(), 0);
    for (parent, children) in families {
        let offset = |gram: &Gram| usize::from(gram[gram.len() - 1]);
        // Bases are unique, so a slot's letter alone proves whose child it is.
        let fits =
            |base: &usize| children.iter().all(|gram| slots[base + offset(gram)].is_none()) && !taken.contains(base);
        let base = (usize::saturating_sub(first_free, offset(children[0]))..).find(fits).expect("an endless range");
        children.iter().for_each(|gram| slots[base + offset(gram)] = Some(gram));
        first_free += slots[first_free..].iter().take_while(|slot| slot.is_some()).count();
        taken.insert(base);
        bases.insert(parent, u16::try_from(base).expect("a trie of at most 65,536 slots"));
    }

    let count = slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let blank = vec![0; nodes.values().next().map_or(0, Vec::len)];
    let (mut bytes, mut costs) = (Vec::new(), Vec::new());
    for slot in &slots[..count] {
        let letter = slot.filter(|gram| gram.len() > 1).map_or(NO_LETTER, |gram| gram[gram.len() - 1]);
        bytes.extend(letter.to_le_bytes());
        bytes.extend(slot.and_then(|gram| bases.get(&gram[..])).unwrap_or(&0).to_le_bytes());
        costs.extend(slot.map_or(&blank, |gram| &nodes[gram]));
    }
    ([bytes, costs].concat(), count)
}
