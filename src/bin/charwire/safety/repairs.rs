//! What a cleaner's repairs of mojibake rest on.

use charwire::{Change, Encoding};

/// In a sound file, a few odd words always read better in some other legacy encoding. Damage has at least this share.
const LEAST_SHARE: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Repairs {
    /// The least sure one's confidence, and its line.
    pub least_sure: Option<(f64, u64)>,
    /// The bytes beyond ASCII in those of text that was not UTF-8, whose misreading leaves no plain marks.
    legacy_bytes: u64,
}

impl Repairs {
    pub fn add(&mut self, change: &Change) {
        let Some(accident) = change.accident else { return };
        if self.least_sure.is_none_or(|(least, _)| change.confidence < least) {
            self.least_sure = Some((change.confidence, change.line));
        }
        if accident.was != Encoding::UTF_8 {
            self.legacy_bytes += count_high(change.before);
        }
    }

    /// Whether they may be such odd words, in a file that has `high` bytes beyond ASCII.
    pub fn are_sparse(&self, high: u64) -> bool {
        self.legacy_bytes > 0 && (self.legacy_bytes as f64) < high as f64 * LEAST_SHARE
    }
}

pub fn count_high(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|byte| !byte.is_ascii()).count() as u64
}
