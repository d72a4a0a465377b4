//! A first, quick look at all legacy encodings at once, one vector lane each, that knows bytes but no words.

use super::lanes::Lanes;
use super::layout::{BIT, LEGACY, SIEVE_LANES, sieve_rows};
use super::tables::sieve_costs;

/// One look takes in this many high bytes, whose costs fit 16 bits.
const ROWS: usize = 64;
/// A text this long gets a second look, in the middle, in case it starts with something unlike the rest.
const LONG: usize = 2048;

const RARITIES: [u16; SIEVE_LANES] = {
    let (mut costs, mut lane) = ([u16::MAX / 2; SIEVE_LANES], 0);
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
    let mut survivors = 0;
    for text in [head, middle, sample] {
        survivors |= look(text, allowed, slack).0;
    }
    // Nothing to go by leaves the most used.
    Lanes(if survivors == 0 { allowed.0 & allowed.0.wrapping_neg() } else { survivors })
}

#[inline(always)]
fn look(text: &[u8], allowed: Lanes, slack: i32) -> Lanes {
    let (mut costs, mut rows) = (RARITIES, 0);
    sieve_rows(
        text,
        #[inline(always)]
        |row| {
            let row = sieve_costs(row);
            (0..SIEVE_LANES).for_each(|lane| costs[lane] += u16::from(row[lane]));
            rows += 1;
            rows < ROWS
        },
    );
    let best = match allowed {
        _ if rows == 0 => return Lanes(0),
        Lanes::ALL => costs.iter().fold(u16::MAX, |best, &cost| best.min(cost)),
        _ => allowed.iter().map(|lane| costs[lane]).min().unwrap_or(0),
    };
    let limit = best + (13 * BIT + slack + rows as i32 * BIT * 5 / 8) as u16;
    Lanes(Lanes::from_test(|lane| costs[lane] <= limit).0 & allowed.0)
}
