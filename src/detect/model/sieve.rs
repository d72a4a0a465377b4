//! A first, quick look at all legacy encodings at once, one vector lane each, that knows bytes but no words.

use super::lanes::Lanes;
use super::layout::{BIT, LEGACY, SIEVE_LANES, sieve_rows};
use super::tables::sieve_costs;
use crate::simd::near_least;

/// One look takes in this many high bytes, whose costs fit 16 bits.
const ROWS: usize = 32;
/// A text this long gets a second look, in the middle, in case it starts with something unlike the rest.
const LONG: usize = 2048;

/// A start that no look makes up for.
const OUT: u16 = u16::MAX / 2;

const RARITIES: [u16; SIEVE_LANES] = {
    let (mut costs, mut lane) = ([OUT; SIEVE_LANES], 0);
    while lane < LEGACY.len() {
        costs[lane] = (LEGACY[lane].1 * BIT) as u16;
        lane += 1;
    }
    costs
};

/// Those of `allowed` that are close enough to the best of them to deserve a proper reading. `slack` widens that.
#[inline(always)]
pub fn sieve([head, sample]: [&[u8]; 2], allowed: Lanes, slack: i32) -> Lanes {
    let middle = if head.len() < LONG { &[] } else { &head[head.len() / 2..] };
    let middle = &middle[memchr::memchr2(b' ', b'\n', middle).unwrap_or(middle.len())..];
    let mut start = RARITIES;
    Lanes(Lanes::ALL.0 & !allowed.0).iter().for_each(|lane| start[lane] = OUT);
    let mut survivors = 0;
    for text in [head, middle, sample] {
        survivors |= look(text, &start, slack).0 & allowed.0;
    }
    // Nothing to go by leaves the most used.
    Lanes(if survivors == 0 { allowed.0 & allowed.0.wrapping_neg() } else { survivors })
}

#[inline(always)]
fn look(text: &[u8], start: &[u16; SIEVE_LANES], slack: i32) -> Lanes {
    let (mut rows, mut count) = ([sieve_costs(0); ROWS], 0);
    sieve_rows(
        text,
        #[inline(always)]
        |row| {
            rows[count % ROWS] = sieve_costs(row);
            count += 1;
            count < ROWS
        },
    );
    if count == 0 {
        return Lanes(0);
    }
    let (rows, count) = (&rows[..count], count as i32);
    let limit = |least: u16| {
        // Where even the best fits badly, the text is unlike what the sieve knows, and its word counts for less.
        let misfit = (i32::from(least) - (6 + 7 * count) * BIT).max(0);
        (i32::from(least) + 11 * BIT + count * BIT * 5 / 8 + slack + 3 * misfit).min(u16::MAX.into()) as u16
    };
    Lanes(near_least(start, rows, limit))
}
