//! What became of one file.

use super::messages::note;
use anyhow::Result;
use charwire::Encoding;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Read,
    Written,
    Sound,
    Unsound,
    Changed,
    ToChange,
    Unchanged,
    LeftAlone,
    Skipped,
    Backup,
    Failed,
}

impl Fate {
    pub fn words(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Written => "written",
            Self::Sound => "sound",
            Self::Unsound => "not sound",
            Self::Changed => "changed",
            Self::ToChange => "would change",
            Self::Unchanged => "unchanged",
            Self::LeftAlone => "left alone",
            Self::Skipped => "skipped as binary",
            Self::Backup => "skipped as backup",
            Self::Failed => "failed",
        }
    }
}

#[derive(Default)]
pub struct Record {
    /// For standard error, each after the file's name.
    pub notes: Vec<String>,
    /// What the summary counts the file under, such as its encoding.
    pub group: Option<&'static str>,
    pub encoding: Option<Encoding>,
    /// `None` if the encoding was no guess.
    pub confidence: Option<f64>,
    /// Why it was left alone, or failed.
    pub reason: Option<String>,
    /// How many changes of each kind were made.
    pub counts: Vec<(&'static str, u64)>,
}

impl Record {
    pub fn leave_alone(&mut self, reason: String) -> Fate {
        self.notes.push(format!("left alone: {reason}"));
        self.counts.clear();
        self.reason = Some(reason);
        Fate::LeftAlone
    }

    /// Prints the notes and any error on standard error.
    pub fn tell(&mut self, name: &str, fate: Result<Fate>) -> Fate {
        self.notes.iter().for_each(|text| note(format_args!("{name}: {text}")));
        fate.unwrap_or_else(|error| {
            note(format_args!("{name}: {}", self.reason.insert(format!("{error:#}"))));
            Fate::Failed
        })
    }

    /// Its entry in the manifest.
    pub fn json(&self, path: &str, fate: Fate) -> Value {
        // Rounded down, so that it never seems to reach a threshold that it missed.
        let confidence = self.encoding.map(|_| (self.confidence.unwrap_or(1.) * 1e4).floor() / 1e4);
        json!({
            "path": path,
            "encoding": self.encoding.map(Encoding::name),
            "confidence": confidence,
            "action": fate.words().replace(' ', "-"),
            "reason": self.reason,
            "counts": Map::from_iter(self.counts.iter().map(|&(kind, count)| (kind.into(), count.into()))),
        })
    }
}
