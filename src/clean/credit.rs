//! Trying every encoding on a line is slow, so a stream of noise may not ask for it all the time.

use super::tuning;

/// The work that a stream may still ask for, in bytes that are priced. It depends on the bytes alone, not on a clock.
#[derive(Clone, Copy)]
pub struct Credit {
    left: i64,
    /// What the stream has earned in all.
    earned: u64,
}

impl Default for Credit {
    fn default() -> Self {
        Self { left: tuning::CREDIT, earned: 0 }
    }
}

impl Credit {
    /// Earns by the bytes before `place`.
    pub fn earn(&mut self, place: u64) {
        let earned = place / tuning::BYTES_A_CREDIT;
        let more = earned - std::mem::replace(&mut self.earned, earned);
        self.left = self.left.saturating_add_unsigned(more).min(tuning::CREDIT);
    }

    pub fn spend(&mut self, bytes: usize) {
        self.left -= bytes as i64;
    }

    /// Gives back most of what was spent since it was `earlier`, for work that paid.
    pub fn refund(&mut self, earlier: Self) {
        self.left += (earlier.left - self.left) / 16 * 15;
    }

    pub fn is_left(&self) -> bool {
        self.left > 0
    }
}
