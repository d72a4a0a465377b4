//! The vector scan for characters that call for a look.

use crate::simd::vectorised;
use std::ops::ControlFlow;

/// Whether a character that calls for a look starts with `byte`. The common letters of most languages do not, where
/// they stand as usual: mojibake always has something else among them.
#[inline(always)]
fn is_mark(previous: u8, byte: u8, next: u8, third: u8) -> bool {
    let within = |byte: u8, low: u8, high: u8| byte.wrapping_sub(low) <= high - low;
    let control = ((byte < 0x20) & (byte != b'\t') & (byte != b'\n') & (byte != b'\r')) | (byte == 0x7F);
    let symbol =
        (byte == 0xC2) | (byte == 0xE2) | ((byte == 0xEF) & ((next == 0xBB) | (next == 0xAC) | (next == 0xA3)));

    // Small letters that the Central European pages share with Latin-1: á ä ç é í ó ô ö ú ü.
    let shared = (next == 0xA1) | (next == 0xA4) | (next == 0xA7) | (next == 0xA9) | (next == 0xAD);
    let shared = shared | within(next, 0xB3, 0xB4) | (next == 0xB6) | (next == 0xBA) | (next == 0xBC);
    let latin1 = (byte == 0xC3) & !shared;
    // Œ œ Ÿ ƒ
    let windows_1252 = within(byte, 0xC5, 0xC6) & (within(next, 0x92, 0x93) | (next == 0xB8));
    let in_company = within(third, 0xC2, 0xE0) | (third >= 0xE2) | within(previous, b'A', b'Z');
    let latin = latin1 | windows_1252 | (within(byte, 0xC3, 0xCB) & (in_company | (previous >= 0x80)));

    // ё є і ї ј ў count only after a capital.
    let common = (next == 0x91) | (next == 0x94) | within(next, 0x96, 0x98) | (next == 0x9E);
    let small_cyrillic = (byte == 0xD1) & (next >= 0x90) & (!common | within(previous, 0x90, 0xAF));
    let cyrillic = small_cyrillic | ((byte == 0xD0) & (next < 0x90)) | (byte == 0xD2);
    let after_latin = (byte >= 0xCC) & (byte != 0xE1) & within(previous | 0x20, b'a', b'z');
    control | symbol | latin | cyrillic | after_latin | ((byte == b'~') & (next == b'{'))
}

pub fn each_mark<T>(bytes: &[u8], mut visit: impl FnMut(usize) -> ControlFlow<T>) -> ControlFlow<T> {
    const WIDTH: usize = 64;
    vectorised(
        #[inline(always)]
        || {
            for start in (0..bytes.len()).step_by(WIDTH) {
                let mut padded = [b' '; WIDTH + 3];
                let window = start.checked_sub(1).and_then(|from| bytes[from..].first_chunk()).unwrap_or_else(|| {
                    let part = &bytes[start.saturating_sub(1)..bytes.len().min(start + WIDTH + 2)];
                    padded[usize::from(start == 0)..][..part.len()].copy_from_slice(part);
                    &padded
                });
                let (mut flags, mut any) = ([0u8; WIDTH], 0);
                for lane in 0..WIDTH {
                    flags[lane] = u8::from(is_mark(window[lane], window[lane + 1], window[lane + 2], window[lane + 3]));
                    any |= flags[lane];
                }
                if any == 0 {
                    continue;
                }
                // The multiplication gathers the low bits of eight bytes into the top byte.
                let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                let mut marks = flags.as_chunks().0.iter().rev().fold(0, |marks, eight| marks << 8 | gather(eight));
                while marks != 0 {
                    visit(start + marks.trailing_zeros() as usize)?;
                    marks &= marks - 1;
                }
            }
            ControlFlow::Continue(())
        },
    )
}
