//! A set of encodings.

use super::Encoding;

/// A set of encodings, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EncodingSet([u64; Encoding::COUNT.div_ceil(64)]);

impl EncodingSet {
    pub const EMPTY: Self = Self([0; _]);

    pub const fn insert(&mut self, encoding: Encoding) {
        self.0[encoding.index() / 64] |= 1 << (encoding.index() % 64);
    }

    pub const fn contains(&self, encoding: Encoding) -> bool {
        self.0[encoding.index() / 64] >> (encoding.index() % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }
}

impl Extend<Encoding> for EncodingSet {
    fn extend<I: IntoIterator<Item = Encoding>>(&mut self, encodings: I) {
        encodings.into_iter().for_each(|encoding| self.insert(encoding));
    }
}
