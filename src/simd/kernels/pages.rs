//! What the vector kernels for single-byte pages share.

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
