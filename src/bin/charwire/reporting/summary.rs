//! What became of the files of a run.

use super::messages::note;
use super::record::Fate;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub struct Summary {
    groups: BTreeMap<&'static str, u64>,
    fates: BTreeMap<Fate, u64>,
}

impl Summary {
    /// It names the `usual` fates even if no file meets them.
    pub fn new(usual: &[Fate]) -> Self {
        Self { groups: BTreeMap::new(), fates: usual.iter().chain([&Fate::Failed]).map(|&fate| (fate, 0)).collect() }
    }

    pub fn add(&mut self, group: Option<&'static str>, fate: Fate) {
        *self.groups.entry(group.unwrap_or("unknown")).or_default() += 1;
        *self.fates.entry(fate).or_default() += 1;
    }

    pub fn has_failure(&self) -> bool {
        [Fate::Unsound, Fate::LeftAlone, Fate::Failed].iter().any(|fate| self.fates.get(fate) > Some(&0))
    }

    pub fn print(&self) {
        let mut groups = Vec::from_iter(&self.groups);
        groups.sort_by_key(|&(_, count)| Reverse(count));
        let groups: Vec<_> = groups.iter().map(|(group, count)| format!("{count} {group}")).collect();
        match self.groups.values().sum() {
            0u64 => note("no files"),
            1 => note(format_args!("1 file: {}", groups[0])),
            files => note(format_args!("{files} files: {}", groups.join(", "))),
        }
        note(Vec::from_iter(self.fates.iter().map(|(fate, count)| format!("{count} {}", fate.words()))).join(", "));
    }
}
