//! A first, quick look at all legacy encodings at once, one vector lane each, that knows bytes but no words.

use super::guessed::{COLUMNS, GUESSED, sieve_rows};
use super::guesses::Guesses;
use super::tables::sieve_costs;
use crate::detect::tuning;
use crate::simd::{ByteSet, near_least};

/// One look takes in this many high bytes, whose costs fit 16 bits.
const ROWS: usize = 32;
/// A text this long gets a second look, in the middle, in case it starts with something unlike the rest.
const LONG: usize = 2048;

/// A start that no look makes up for.
const OUT: u16 = u16::MAX / 2;

const fn rarities() -> [u16; COLUMNS] {
    let (mut costs, mut place) = ([OUT; COLUMNS], 0);
    while place < GUESSED.len() {
        costs[place] = Guesses::rarity(place) as u16;
        place += 1;
    }
    costs
}

/// Those of `allowed` that are close enough to the best of them to deserve a proper reading. `slack` widens that.
/// `utf8_byte` is the most that a byte costs as UTF-8, if the input is that; none may be close to it.
#[inline(always)]
pub fn sieve([head, sample]: [&[u8]; 2], allowed: Guesses, slack: i32, utf8_byte: Option<i32>) -> Guesses {
    let middle = if head.len() < LONG { &[] } else { &head[head.len() / 2..] };
    let middle = &middle[memchr::memchr2(b' ', b'\n', middle).unwrap_or(middle.len())..];
    let mut start = const { rarities() };
    Guesses(Guesses::ALL.0 & !allowed.0).places().for_each(|place| start[place] = OUT);
    let mut survivors = 0;
    for text in [head, middle, sample] {
        survivors |= look(text, &start, slack, utf8_byte).0 & allowed.0;
    }
    // Nothing to go by leaves the most used.
    Guesses(if survivors == 0 && utf8_byte.is_none() { allowed.0 & allowed.0.wrapping_neg() } else { survivors })
}

#[inline(always)]
fn look(text: &[u8], start: &[u16; COLUMNS], slack: i32, utf8_byte: Option<i32>) -> Guesses {
    let (mut rows, mut count) = ([sieve_costs(0); ROWS], 0);
    let (mut seen, mut values) = ([0u64; 32], ByteSet::default());
    sieve_rows(
        text,
        #[inline(always)]
        |at, row| {
            // A byte with the same neighbours as before says nothing new. Digits and spaces are all alike.
            let beside = |at: usize| text.get(at).filter(|&&byte| byte > b'@').map_or(0, |&byte| u32::from(byte));
            let key = beside(at.wrapping_sub(1)) << 16 | u32::from(text[at]) << 8 | beside(at + 1);
            let hash = (key.wrapping_mul(0x9E37_79B1) >> 21) as usize;
            rows[count % ROWS] = sieve_costs(row);
            count += usize::from(seen[hash / 64] >> (hash % 64) & 1 == 0);
            seen[hash / 64] |= 1 << (hash % 64);
            values.0 |= ByteSet::only(text[at]).0;
            count < ROWS
        },
    );
    if count == 0 {
        return Guesses::NONE;
    }
    let limit = |least: u16| {
        let count = count as i32;
        let as_utf8 = utf8_byte.map_or(i32::MAX, |byte| count * byte);
        let least = i32::from(least).min(as_utf8);
        (least + tuning::SIEVE + count * tuning::SIEVE_BYTE + slack).min(i32::from(OUT) - 1) as u16
    };
    let near = Guesses(near_least(start, &rows[..count], limit));
    // What was not looked at may yet tell apart the encodings that agree so far.
    let first = near.first().filter(|_| count == ROWS);
    Guesses(near.0 | first.map_or(0, |first| Guesses::alike(first, values).0))
}
