//! Conversion in bulk, to and from UTF-16.
//!
//! Each kernel converts whole characters until the input ends, the output is full, or it meets something that it
//! leaves to the converter: an error, or a rare form. It returns how many items it read and wrote, and may scribble on
//! the rest of the output.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod blocks;
mod portable;
#[cfg(test)]
mod tests;

pub use portable::{copy_bmp, put_units, units_to_utf32};

use crate::encoding::{MultiByte, Page};

/// A code unit of UTF-16, little-endian and unaligned, so that callers' buffers can be slices of it.
pub type Unit = [u8; 2];

/// Defines each kernel as the fastest version of that name that this CPU can run.
macro_rules! kernels {
    ($($name:ident($($table:ident: $Table:ty,)? [$From:ty] => [$To:ty]);)*) => {$(
        pub fn $name($($table: $Table,)? src: &[$From], dst: &mut [$To]) -> (usize, usize) {
            let portable = |src: &[$From], dst: &mut [$To]| portable::$name($($table,)? src, dst);
            #[cfg(target_arch = "x86_64")]
            if avx2::is_available() {
                // SAFETY: the CPU has the features that the kernel is compiled for.
                return blocks::alternate(src, dst, |src, dst| unsafe { avx2::$name($($table,)? src, dst) }, portable);
            }
            portable(src, dst)
        }
    )*};
}

kernels! {
    utf8_to_units([u8] => [Unit]);
    units_to_utf8([Unit] => [u8]);
    page_to_units(page: &Page, [u8] => [Unit]);
    units_to_page(page: &Page, [Unit] => [u8]);
    multi_byte_to_units(set: &MultiByte, [u8] => [Unit]);
    units_to_multi_byte(set: &MultiByte, [Unit] => [u8]);
}
