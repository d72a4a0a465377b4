//! A hash that is the same on every machine, as trained tables and results must be. The screen's trainer compiles it too.

/// Adds a value to a hash. The high bits of the result are the well mixed ones.
#[inline(always)]
pub const fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub const fn of_bytes(mut bytes: &[u8]) -> u64 {
    let mut hash = 1;
    while let [first, rest @ ..] = bytes {
        (hash, bytes) = (mix(hash, *first as u64), rest);
    }
    hash
}
