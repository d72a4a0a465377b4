//! What the vector back ends share. It is inlined into them, and so compiled for their features.

pub mod batches;
pub mod shuffles;
pub mod sparse;

use super::Unit;
use crate::encoding::Page;

/// The page's table as kernels load it. Vector kernels run only on little-endian CPUs.
#[inline(always)]
pub fn units_of(page: &Page) -> &[Unit; 256] {
    // SAFETY: the two arrays have one size, and bytes need no alignment.
    unsafe { &*page.units.as_ptr().cast() }
}

/// Writes the units that no window had, for each of which `others` has one bit among its `stride`. Gives the place of
/// the first that the page lacks.
#[inline(always)]
pub fn write_others(page: &Page, block: &[Unit], room: &mut [u8], mut others: u64, stride: usize) -> Option<usize> {
    while others != 0 {
        let at = others.trailing_zeros() as usize / stride;
        let Some(byte) = page.byte(u16::from_le_bytes(block[at])) else { return Some(at) };
        room[at] = byte;
        others &= others - 1;
    }
    None
}

/// Decodes UTF-8 in blocks of 64 bytes. `decode` takes the characters that start in one, checks that each byte from the
/// third to the second after the block continues a character just if it should, and says how many units it wrote.
#[inline(always)]
pub fn of_utf8(
    src: &[u8],
    dst: &mut [Unit],
    decode: impl Fn(&[u8; 66], &mut [Unit; 64]) -> Option<usize>,
) -> (usize, usize) {
    let continues = |byte: &u8| byte & 0xC0 == 0x80;
    if !matches!(src, [first, second, ..] if !continues(first) && continues(second) == (*first >= 0xC0)) {
        return (0, 0);
    }
    let (mut rest, mut written) = (src, 0);
    while let (Some(block), Some(room)) = (rest.first_chunk(), dst[written..].first_chunk_mut())
        && let Some(count) = decode(block, room)
    {
        (rest, written) = (&rest[64..], written + count);
    }
    (src.len() - rest.len() + rest.iter().take(2).take_while(|byte| continues(byte)).count(), written)
}
