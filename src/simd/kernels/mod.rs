//! Conversion in bulk, to and from UTF-16.
//!
//! Each kernel converts whole characters until the input ends, the output is full, or it meets something that it
//! leaves to the converter: an error, or a rare form. It returns how many items it read and wrote, and may scribble on
//! the rest of the output.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod shared;
#[cfg(test)]
mod tests;

pub use portable::{copy_bmp, multi_byte_to_utf8, put_units, units_to_utf32};

use super::backend::{Backend, Kind, on};
use crate::encoding::{MultiByte, Page};

/// A code unit of UTF-16, little-endian and unaligned, so that callers' buffers can be slices of it.
pub type Unit = [u8; 2];

/// Defines each kernel for a given back end, and for the fastest.
macro_rules! kernels {
    ($($name:ident($($table:ident: $Table:ty,)? [$From:ty] => [$To:ty]);)*) => {$(
        impl Backend {
            #[inline]
            fn $name(self, $($table: $Table,)? src: &[$From], dst: &mut [$To]) -> (usize, usize) {
                let own = |src: &[$From], dst: &mut [$To]| on!(self, $name($($table,)? src, dst));
                let twin = |src: &[$From], dst: &mut [$To]| portable::$name($($table,)? src, dst);
                if self.kind() == Kind::Portable { twin(src, dst) } else { blocks::alternate(src, dst, own, twin) }
            }
        }

        pub fn $name($($table: $Table,)? src: &[$From], dst: &mut [$To]) -> (usize, usize) {
            Backend::fastest().$name($($table,)? src, dst)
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

/// A shortcut past UTF-16. Unlike a kernel it may stop anywhere: where that way would be faster.
pub fn page_to_utf8(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    on!(Backend::fastest(), page_to_utf8(page, src, dst))
}

/// The shortcut in the other direction.
pub fn utf8_to_page(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    on!(Backend::fastest(), utf8_to_page(page, src, dst))
}
