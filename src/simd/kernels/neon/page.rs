//! Between UTF-16 and the single-byte pages.

use super::super::shared::{sparse, units_of, write_others};
use super::*;
use crate::encoding::Page;

/// A table of 128 bytes.
type Table = [uint8x16x4_t; 2];

#[inline(always)]
fn table(mut row: impl FnMut(usize) -> Vector) -> Table {
    let ([a, b, c, d], [e, f, g, h]) = (quarters(&mut row), quarters(|at| row(64 + at)));
    [uint8x16x4_t(a, b, c, d), uint8x16x4_t(e, f, g, h)]
}

/// Looks each index up; one from 128 on gives the byte of `otherwise`.
#[inline]
#[target_feature(enable = "neon")]
fn look_up([first, second]: Table, indexes: Vector, otherwise: Vector) -> Vector {
    vqtbx4q_u8(vqtbx4q_u8(otherwise, first, indexes), second, veorq_u8(indexes, bytes(64)))
}

#[target_feature(enable = "neon")]
pub fn page_to_units(page: &Page, src: &[u8], dst: &mut [Unit]) -> (usize, usize) {
    let half = |start: usize| {
        let byte = |which: usize| table(|at| load_units(&units_of(page)[start + at..])[which]);
        [byte(0), byte(1)]
    };
    let done = if page.extends_ascii {
        read_blocks(half(128), src, dst, |block| [block, bytes(0)])
    } else {
        let [lows, highs] = half(0);
        read_blocks(half(128), src, dst, |block| [look_up(lows, block, block), look_up(highs, block, block)])
    };
    (done, done)
}

/// The tables are for the high half of the page, and `read_low` reads the rest.
#[inline]
#[target_feature(enable = "neon")]
fn read_blocks(
    [lows, highs]: [Table; 2],
    src: &[u8],
    dst: &mut [Unit],
    read_low: impl Fn(Vector) -> [Vector; 2],
) -> usize {
    let mut done = 0;
    for (block, room) in src.as_chunks::<64>().0.iter().zip(dst.as_chunks_mut::<64>().0) {
        let mut highest = bytes(0);
        for (part, room) in block.as_chunks::<16>().0.iter().zip(room.as_chunks_mut::<16>().0) {
            let ([low, high], indexes) = (read_low(load(part)), veorq_u8(load(part), bytes(0x80)));
            let high = look_up(highs, indexes, high);
            store_units(room, [look_up(lows, indexes, low), high]);
            highest = vmaxq_u8(highest, high);
        }
        if vmaxvq_u8(highest) == Page::UNASSIGNED.to_be_bytes()[0] {
            break;
        }
        done += 64;
    }
    done
}

#[target_feature(enable = "neon")]
pub fn units_to_page(page: &Page, src: &[Unit], dst: &mut [u8]) -> (usize, usize) {
    let [basic, letters, _] = &page.windows;
    let (basic_table, letter_table) = (table(|at| load(&basic.bytes[at..])), table(|at| load(&letters.bytes[at..])));
    let mut done = 0;
    for (block, room) in src.as_chunks::<16>().0.iter().zip(dst.as_chunks_mut::<16>().0) {
        // Each unit's place among the 128 from `start` on. Narrowing saturates, so any other stays out of the table.
        let places = |start: u16| {
            let place =
                |at: usize| vsubq_u16(vreinterpretq_u16_u8(load(block[at..].as_flattened())), vdupq_n_u16(start));
            vqmovn_high_u16(vqmovn_u16(place(0)), place(8))
        };
        let (ascii, letter) = (places(0), look_up(letter_table, places(letters.start), bytes(0)));
        let found = match page.extends_ascii {
            true => vbslq_u8(vcltq_u8(ascii, bytes(0x80)), ascii, letter),
            false => look_up(basic_table, ascii, letter),
        };
        store(room, found);
        // Narrowing keeps the middle of each two flags, which is four bits of either.
        let others = vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(vreinterpretq_u16_u8(vceqzq_u8(found)))));
        if let Some(at) = write_others(page, block, room, others & 0x1111_1111_1111_1111, 4) {
            return (done + at, done + at);
        }
        done += 16;
    }
    (done, done)
}

#[target_feature(enable = "neon")]
pub fn page_to_utf8(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    sparse::page_to_utf8(page, src, dst, |block| high_bits(block))
}

#[target_feature(enable = "neon")]
pub fn utf8_to_page(page: &Page, src: &[u8], dst: &mut [u8]) -> (usize, usize) {
    sparse::utf8_to_page(page, src, dst, |block| high_bits(block))
}
