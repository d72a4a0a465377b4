//! The fast path: whole runs of characters, up to the first that needs care.

use super::decoder::Decoder;
use super::encoder::Encoder;
use crate::encoding::{Form, Order};
use crate::simd::kernels::{self, Unit};

/// Up to here, one pass without vectors is faster than two with them.
const SHORT: usize = 96;
const SMALL_BLOCK: usize = 128;
const LARGE_BLOCK: usize = 2048;

/// Converts a start of `src`, perhaps none of it, and gives the bytes read and written. `streak` is how many bytes
/// have gone by since the last awkward spot.
pub fn convert(
    decoder: &mut Decoder,
    encoder: &mut Encoder,
    src: &[u8],
    dst: &mut [u8],
    streak: usize,
) -> (usize, usize) {
    match (decoder.form, encoder.form) {
        (Form::Utf8, Form::Utf8) => copy_utf8(src, dst),
        (Form::Utf16(Order::Little), Form::Utf8) => {
            let (units, written) = kernels::units_to_utf8(src.as_chunks().0, dst);
            (2 * units, written)
        }
        (_, Form::Utf16(Order::Little)) if decoder.wastes_nothing() => {
            let (read, units) = decoder.read_units(src, dst.as_chunks_mut().0);
            (read, 2 * units)
        }
        _ => {
            let (read, written) = shortcut(decoder, encoder, src, dst);
            let (src, dst, streak) = (&src[read..], &mut dst[written..], streak.saturating_add(read));
            let relayed = match src.len() {
                0 => (0, 0),
                1..=SMALL_BLOCK => relay::<SMALL_BLOCK>(decoder, encoder, src, dst, streak),
                _ => relay::<LARGE_BLOCK>(decoder, encoder, src, dst, streak),
            };
            (read + relayed.0, written + relayed.1)
        }
    }
}

#[inline]
fn shortcut(decoder: &Decoder, encoder: &Encoder, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    match (decoder.form, encoder.form) {
        (Form::Page(page), Form::Utf8) => kernels::page_to_utf8(page, src, dst),
        (Form::MultiByte(set), Form::Utf8) if src.len() <= SHORT && decoder.wastes_nothing() => {
            kernels::multi_byte_to_utf8(set, src, dst)
        }
        (Form::Utf8, Form::Page(page)) => kernels::utf8_to_page(page, src, dst),
        _ => (0, 0),
    }
}

fn copy_utf8(src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    let src = &src[..src.len().min(dst.len())];
    let valid = simdutf8::compat::from_utf8(src).map_or_else(|error| error.valid_up_to(), str::len);
    dst[..valid].copy_from_slice(&src[..valid]);
    (valid, valid)
}

/// Converts by way of UTF-16, in blocks that stay in the first-level cache.
#[inline(never)]
fn relay<const BLOCK: usize>(
    decoder: &mut Decoder,
    encoder: &mut Encoder,
    src: &[u8],
    dst: &mut [u8],
    streak: usize,
) -> (usize, usize) {
    let (mut read, mut written, mut units) = (0, 0, [Unit::default(); BLOCK]);
    loop {
        let (src, dst) = (&src[read..], &mut dst[written..]);
        // Blocks grow with the streak, so that the work thrown away at a stop is in proportion to the work kept. They
        // shrink as the output fills, since a unit may make four bytes.
        let room = (streak.saturating_add(read).min(dst.len() / 4).clamp(SMALL_BLOCK, BLOCK) & !63).min(dst.len());
        let before = *decoder;
        let (mut length, decoded) = decoder.read_units(src, &mut units[..room]);
        let (encoded, wrote) = encoder.write_units(&units[..decoded], dst);
        if encoded < decoded {
            // Decoding just that many again finds where in the input the encoder stopped.
            *decoder = before;
            length = decoder.read_units(src, &mut units[..encoded]).0;
        }
        (read, written) = (read + length, written + wrote);
        // A surrogate pair may leave one unit of room.
        if encoded == 0 || encoded + 1 < room || length == src.len() {
            return (read, written);
        }
        let (length, wrote) = shortcut(decoder, encoder, &src[length..], &mut dst[wrote..]);
        (read, written) = (read + length, written + wrote);
    }
}
