//! The fast path: whole runs of characters, up to the first that needs care.

use super::decoder::Decoder;
use super::encoder::Encoder;
use crate::encoding::{Form, Order};
use crate::simd::kernels;

/// Converts a start of `src`, perhaps none of it, and gives the bytes read and written.
pub fn convert(decoder: &mut Decoder, encoder: &mut Encoder, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    match (decoder.form, encoder.form) {
        (Form::Utf8, Form::Utf8) => copy_utf8(src, dst),
        (Form::Utf16(Order::Little), Form::Utf8) => {
            let (units, written) = kernels::units_to_utf8(src.as_chunks().0, dst);
            (2 * units, written)
        }
        (_, Form::Utf16(Order::Little)) => {
            let (read, units) = decoder.read_units(src, dst.as_chunks_mut().0);
            (read, 2 * units)
        }
        _ => {
            // Small blocks first, so that the work thrown away at a stop is in proportion to the work kept.
            let mut relay = Relay { decoder, encoder, src, dst, read: 0, written: 0 };
            let _ = relay.blocks::<128>(1) && relay.blocks::<512>(2) && relay.blocks::<4096>(usize::MAX);
            (relay.read, relay.written)
        }
    }
}

fn copy_utf8(src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    let src = &src[..src.len().min(dst.len())];
    let valid = simdutf8::compat::from_utf8(src).map_or_else(|error| error.valid_up_to(), str::len);
    dst[..valid].copy_from_slice(&src[..valid]);
    (valid, valid)
}

/// A conversion by way of UTF-16, in blocks that stay in the first-level cache.
struct Relay<'a> {
    decoder: &'a mut Decoder,
    encoder: &'a mut Encoder,
    src: &'a [u8],
    dst: &'a mut [u8],
    read: usize,
    written: usize,
}

impl Relay<'_> {
    /// Converts up to `count` blocks, and says whether there may be more.
    #[inline(never)]
    fn blocks<const UNITS: usize>(&mut self, count: usize) -> bool {
        let mut units = [[0; 2]; UNITS];
        (0..count).all(|_| self.block(&mut units))
    }

    fn block(&mut self, units: &mut [kernels::Unit]) -> bool {
        let (src, dst) = (&self.src[self.read..], &mut self.dst[self.written..]);
        let room = units.len().min(dst.len() / self.encoder.expansion());
        let before = *self.decoder;
        let (mut read, decoded) = self.decoder.read_units(src, &mut units[..room]);
        let (encoded, written) = self.encoder.write_units(&units[..decoded], dst);
        if encoded < decoded {
            // Decoding just that many again finds where in the input the encoder stopped.
            *self.decoder = before;
            read = self.decoder.read_units(src, &mut units[..encoded]).0;
        }
        self.read += read;
        self.written += written;
        // A surrogate pair may leave one unit of room.
        encoded > 0 && encoded + 1 >= room && read < src.len()
    }
}
