//! The kernels for any CPU. The vector kernels must agree with these, and leave their ends to them.

use super::Unit;
use crate::encoding::unicode::{read_utf8, read_utf16, write_utf8};
use crate::encoding::{MultiByte, Order, Page, Step};

/// Writes a character if it fits, and gives its length.
#[inline(always)]
pub fn put_units(c: char, dst: &mut [Unit]) -> Option<usize> {
    match *c.encode_utf16(&mut [0; 2]) {
        [high, low] => *dst.first_chunk_mut()? = [high.to_le_bytes(), low.to_le_bytes()],
        _ => *dst.first_mut()? = (c as u16).to_le_bytes(),
    }
    Some(c.len_utf16())
}

/// The unit that the low bytes of a word make in UTF-8, and their count, if they are a valid two or three.
#[inline(always)]
pub fn two_or_three(word: u32) -> Option<(u16, usize)> {
    let two = ((word & 0x1F) << 6 | word >> 8 & 0x3F) as u16;
    let three = ((word & 0x0F) << 12 | word >> 2 & 0xFC0 | word >> 16 & 0x3F) as u16;
    if word & 0xC0E0 == 0x80C0 && two >= 0x80 {
        Some((two, 2))
    } else {
        (word & 0xC0_C0F0 == 0x80_80E0 && three >= 0x800 && three & 0xF800 != 0xD800).then_some((three, 3))
    }
}

/// The surrogates that the bytes of a word make in UTF-8, if they are a valid four.
#[inline(always)]
pub fn four(word: u32) -> Option<[Unit; 2]> {
    let scalar = (word & 7) << 18 | word << 4 & 0x3_F000 | word >> 10 & 0xFC0 | word >> 24 & 0x3F;
    let pair = [0xD800 - 0x40 + (scalar >> 10) as u16, 0xDC00 | scalar as u16 & 0x3FF];
    (word & 0xC0C0_C0F8 == 0x8080_80F0 && matches!(scalar, 0x1_0000..=0x10_FFFF)).then(|| pair.map(u16::to_le_bytes))
}

pub fn utf8_to_units(src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    loop {
        while let (Some(bytes), Some(room)) = (src[read..].first_chunk::<8>(), dst[written..].first_chunk_mut::<8>()) {
            let word = u64::from_le_bytes(*bytes);
            let (length, count) = if word & 0x80 == 0 {
                *room = bytes.map(|byte| [byte, 0]);
                let ascii = (word & 0x8080_8080_8080_8080).trailing_zeros() as usize / 8;
                (ascii, ascii)
            } else if let Some((unit, length)) = two_or_three(word as u32) {
                room[0] = unit.to_le_bytes();
                (length, 1)
            } else if let Some(pair) = four(word as u32) {
                room[..2].copy_from_slice(&pair);
                (4, 2)
            } else {
                break;
            };
            (read, written) = (read + length, written + count);
        }
        if read < src.len()
            && let Step::Char(c, length) = read_utf8(&src[read..])
            && let Some(count) = put_units(c, &mut dst[written..])
        {
            (read, written) = (read + usize::from(length), written + count);
        } else {
            return (read, written);
        }
    }
}

pub fn units_to_utf8(src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    loop {
        while let (Some(units), Some(room)) = (src[read..].first_chunk::<8>(), dst[written..].first_chunk_mut::<28>()) {
            let units = units.map(u16::from_le_bytes);
            if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
                room[..8].copy_from_slice(&units.map(|unit| unit as u8));
                written += 8;
            } else if units.iter().fold(true, |all, unit| all & (unit & 0xF800 != 0xD800)) {
                written += units.iter().fold(0, |at, &unit| {
                    let (code, length) = write_utf8(char::from_u32(unit.into()).unwrap_or_default());
                    room[at..at + 4].copy_from_slice(&code);
                    at + length
                });
            } else {
                break;
            }
            read += 8;
        }
        let Step::Char(c, length) = read_utf16(Order::Little, src[read..].as_flattened()) else { break };
        let Some(room) = dst[written..].get_mut(..c.len_utf8()) else { break };
        (read, written) = (read + usize::from(length / 2), written + c.encode_utf8(room).len());
    }
    (read, written)
}

pub fn units_to_utf32(order: Order, src: &[Unit], dst: &mut [[u8; 4]]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let Some(slot) = dst.get_mut(written)
        && let Step::Char(c, length) = read_utf16(Order::Little, src[read..].as_flattened())
    {
        *slot = order.arrange(u32::from(c).to_le_bytes());
        (read, written) = (read + usize::from(length / 2), written + 1);
    }
    (read, written)
}

/// Copies up to the first surrogate, from one byte order to another.
pub fn copy_bmp(from: Order, to: Order, src: &[Unit], dst: &mut [Unit]) -> (usize, usize) {
    let [mask, surrogate] = [0xF8, 0xD8].map(|high| u16::from_le_bytes(from.arrange([0, high])));
    let is_surrogate = |unit: &Unit| u16::from_le_bytes(*unit) & mask == surrogate;
    let src = &src[..src.len().min(dst.len())];
    // A block with no early exit compiles to vector code.
    let blocks = src.as_chunks::<32>().0.iter();
    let clear = 32 * blocks.take_while(|block| !block.iter().fold(false, |any, unit| any | is_surrogate(unit))).count();
    let count = clear + src[clear..].iter().take_while(|unit| !is_surrogate(unit)).count();
    dst[..count].copy_from_slice(&src[..count]);
    if from != to {
        dst[..count].iter_mut().for_each(|unit| *unit = u16::from_le_bytes(*unit).to_be_bytes());
    }
    (count, count)
}

pub fn page_to_units(page: &Page, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let unit = |&byte: &u8| page.units[usize::from(byte)].to_le_bytes();
    let is_character = |unit: &Unit| *unit != Page::UNASSIGNED.to_le_bytes();
    // With no early exit inside a block, its look-ups overlap.
    let blocks = src.as_chunks::<16>().0.iter().zip(dst.as_chunks_mut::<16>().0);
    let whole = 16
        * blocks
            .map_while(|(block, room)| {
                room.iter_mut()
                    .zip(block)
                    .fold(true, |all, (slot, byte)| {
                        *slot = unit(byte);
                        all & is_character(slot)
                    })
                    .then_some(())
            })
            .count();
    let rest = src[whole..].iter().map(unit).take_while(is_character);
    let count = whole + dst[whole..].iter_mut().zip(rest).map(|(slot, unit)| *slot = unit).count();
    (count, count)
}

/// Without vectors there is no shortcut, in this direction or the other.
pub fn page_to_utf8(_: &Page, _: &[u8], _: &mut [u8]) -> (usize, usize) {
    (0, 0)
}

pub use page_to_utf8 as utf8_to_page;

pub fn units_to_page(page: &Page, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let bytes = src.iter().map_while(|&unit| page.byte(u16::from_le_bytes(unit)));
    let count = dst.iter_mut().zip(bytes).map(|(slot, byte)| *slot = byte).count();
    (count, count)
}

pub fn multi_byte_to_units(set: &MultiByte, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let (Some(&first), Some(slot)) = (src.get(read), dst.get_mut(written)) {
        let (unit, length) = match src.get(read + 1) {
            Some(&trail) if set.is_lead(first) => (set.unit(u16::from_be_bytes([first, trail])), 2),
            _ => (set.unit(first.into()), 1),
        };
        if unit >= MultiByte::NO_UNIT {
            break;
        }
        *slot = unit.to_le_bytes();
        (read, written) = (read + length, written + 1);
    }
    (read, written)
}

/// A shortcut past UTF-16 for input too short to repay two passes with vectors. It may stop anywhere.
#[inline(never)]
pub fn multi_byte_to_utf8(set: &MultiByte, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    loop {
        // Most characters grow from two bytes to three. The grid has none for a first byte that is no lead.
        let pairs = src[read..].as_chunks().0.iter().zip(dst[written..].as_chunks_mut().0);
        let count = pairs.map_while(|(&pair, room)| {
            let (code, unit) = (u16::from_be_bytes(pair), set.unit(u16::from_be_bytes(pair)));
            (code >= 0x8100 && (0x800..MultiByte::NO_UNIT).contains(&unit))
                .then(|| *room = [0xE0 | (unit >> 12) as u8, 0x80 | (unit >> 6) as u8 & 0x3F, 0x80 | unit as u8 & 0x3F])
        });
        let count = count.count();
        (read, written) = (read + 2 * count, written + 3 * count);

        let (rest, Some(room)) = (&src[read..], dst[written..].first_chunk_mut::<8>()) else { break };
        let (unit, length) = match (rest, rest.first_chunk::<8>()) {
            ([0..0x80, ..], Some(&eight)) if set.extends_ascii() => {
                let ascii = (u64::from_le_bytes(eight) & 0x8080_8080_8080_8080).trailing_zeros() as usize / 8;
                (*room, read, written) = (eight, read + ascii, written + ascii);
                continue;
            }
            (&[lead, trail, ..], _) if set.is_lead(lead) => (set.unit(u16::from_be_bytes([lead, trail])), 2),
            (&[single, ..], _) => (set.unit(single.into()), 1),
            _ => break,
        };
        let Some(c) = char::from_u32(unit.into()).filter(|_| unit < MultiByte::NO_UNIT) else { break };
        (read, written) = (read + length, written + c.encode_utf8(room).len());
    }
    (read, written)
}

/// Needs room for two bytes to write one, which spares it a branch on the length.
pub fn units_to_multi_byte(set: &MultiByte, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let mut written = 0;
    for (read, &unit) in src.iter().enumerate() {
        let code = set.code(u16::from_le_bytes(unit));
        match dst.get_mut(written..written + 2) {
            Some(room) if code != MultiByte::NO_CODE => room.copy_from_slice(&code),
            _ => return (read, written),
        }
        written += 1 + usize::from(code[1] != 0);
    }
    (src.len(), written)
}
