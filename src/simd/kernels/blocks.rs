//! Makes a whole kernel of one that takes only blocks.

use super::Unit;

/// Runs a vector kernel, which takes only whole blocks of plain text, and its twin for a stretch wherever it stops.
#[inline]
pub fn alternate<From: Item, To: Item>(
    src: &[From],
    dst: &mut [To],
    vector: impl Fn(&[From], &mut [To]) -> (usize, usize),
    portable: impl Fn(&[From], &mut [To]) -> (usize, usize),
) -> (usize, usize) {
    const STRETCH: usize = 72;
    const LONGEST_CHARACTER: usize = 4;
    let (mut read, mut written) = (0, 0);
    loop {
        let by_vector = vector(&src[read..], &mut dst[written..]);
        (read, written) = (read + by_vector.0, written + by_vector.1);
        if read == src.len() {
            return (read, written);
        }
        if let Some(count) = padded(&src[read..], &mut dst[written..], &vector) {
            return (src.len(), written + count);
        }
        let by_twin = portable(&src[read..src.len().min(read + STRETCH)], &mut dst[written..]);
        (read, written) = (read + by_twin.0, written + by_twin.1);
        if by_twin.0 + LONGEST_CHARACTER <= STRETCH {
            return (read, written);
        }
    }
}

/// Converts all of a short input as one block, filled up with spaces, and says how much it wrote.
#[inline]
fn padded<From: Item, To: Item>(
    src: &[From],
    dst: &mut [To],
    vector: impl Fn(&[From], &mut [To]) -> (usize, usize),
) -> Option<usize> {
    if !(8..=64).contains(&src.len()) {
        return None;
    }
    let (mut block, mut room) = ([From::SPACE; 66], [To::SPACE; 224]);
    block[..src.len()].copy_from_slice(src);
    let (read, written) = vector(&block, &mut room);
    let count = written - read.checked_sub(src.len())?;
    // With no room to spare, the twin may stop earlier.
    dst.get_mut(..=count)?[..count].copy_from_slice(&room[..count]);
    Some(count)
}

pub trait Item: Copy {
    const SPACE: Self;
}

impl Item for u8 {
    const SPACE: Self = b' ';
}

impl Item for Unit {
    const SPACE: Self = [b' ', 0];
}
