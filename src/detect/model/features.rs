//! What the classifier sees of a high byte and its neighbours. The trainer compiles this file too.

use super::guessed::CLASSIFIED;

/// The classifier has a lane for each of the first of `GUESSED`, and two more.
pub const LANES: usize = 64;
/// Text in an encoding that the detector does not know.
pub const UNKNOWN_LANE: usize = CLASSIFIED;
pub const EBCDIC_LANE: usize = CLASSIFIED + 1;
const _: () = assert!(EBCDIC_LANE < LANES);

/// Features are hashed to this many rows of weights.
pub const ROWS: usize = 1 << 14;
/// The most rows that one byte has.
pub const MOST_ROWS: usize = 8;

/// Text is read in chunks of this many bytes.
pub const CHUNK: usize = 32;
const BEFORE: usize = 8;

/// A chunk with the bytes around it. Line ends stand for what is outside the text.
pub type Window = [u8; BEFORE + CHUNK + 8];

/// The window on the chunk at `start`, in `room` if it reaches past the text.
#[inline(always)]
pub fn window<'a>(text: &'a [u8], start: usize, room: &'a mut Window) -> &'a Window {
    let from = start.saturating_sub(BEFORE);
    match text[from..].first_chunk() {
        Some(inside) if start >= BEFORE => inside,
        _ => {
            *room = [b'\n'; _];
            let (part, room_part) = (&text[from..], &mut room[BEFORE - (start - from)..]);
            let length = part.len().min(room_part.len());
            room_part[..length].copy_from_slice(&part[..length]);
            room
        }
    }
}

#[inline(always)]
pub fn chunk(window: &Window) -> &[u8; CHUNK] {
    window[BEFORE..].first_chunk().expect("a window holds a chunk")
}

/// A byte as a neighbour: its class, and the byte that stands for all that say the same as it does.
#[derive(Clone, Copy)]
struct Neighbour {
    class: u8,
    byte: u8,
}

const HIGH: u8 = 7;

static NEIGHBOURS: [Neighbour; 256] = {
    let (mut neighbours, mut at) = ([Neighbour { class: 0, byte: 0 }; 256], 0);
    while at < neighbours.len() {
        let (class, byte) = match at as u8 {
            ..b' ' | b',' | b';' | b'"' | b'<' | b'>' => (0, b'\n'),
            b' ' => (1, b' '),
            b'0'..=b'9' => (2, b'0'),
            letter @ b'a'..=b'z' => (3, letter),
            letter @ b'A'..=b'Z' => (4, letter),
            sign @ (b'\\' | b'%') => (5, sign),
            ..b'@' => (6, b'.'),
            // These can be the second half of a character.
            b'|' => (0, b'|'),
            sign @ ..0x80 => (6, sign),
            high => (HIGH, high),
        };
        neighbours[at] = Neighbour { class, byte };
        at += 1;
    }
    neighbours
};

#[inline(always)]
fn hash(feature: u8, [first, second, third]: [u8; 3], size: usize) -> usize {
    (u32::from_le_bytes([first, second, third, feature]).wrapping_mul(0x9E37_79B1) >> (32 - size.ilog2())) as usize
}

/// The contexts met so far, by a hash. Now and then a new one passes for old.
#[derive(Default)]
pub struct Contexts([u64; 32]);

impl Contexts {
    /// Adds the byte at `at` in the chunk, and returns whether it is new between these neighbours.
    #[inline(always)]
    pub fn insert(&mut self, window: &Window, at: usize) -> bool {
        let byte = |at: usize| NEIGHBOURS[usize::from(window[at])].byte;
        let at = BEFORE + at % CHUNK;
        let bit = hash(0, [byte(at - 1), window[at], byte(at + 1)], 64 * 32);
        let is_new = self.0[bit / 64] >> (bit % 64) & 1 == 0;
        self.0[bit / 64] |= 1 << (bit % 64);
        is_new
    }
}

/// Writes the rows of the high byte at `at` in the chunk, and returns how many of them count.
#[inline(always)]
pub fn rows(window: &Window, at: usize, rows: &mut [u16; MOST_ROWS]) -> usize {
    let at = at % CHUNK;
    let [far_left, left, own, right, far_right] =
        [0, 1, 2, 3, 4].map(|offset| NEIGHBOURS[usize::from(window[at + BEFORE - 2 + offset])]);
    // Whether it is the first or the second of a pair, as far as the start of its run of high bytes is in sight.
    let before = u64::from_le_bytes(*window[at..].first_chunk().expect("a window starts before its chunk"));
    let run = ((!before & 0x8080_8080_8080_8080).leading_zeros() / 8) as u8;
    let place = left.class + [0, 0, 1, 0, 1, 0, 1, 0, 2][usize::from(run)];

    let row = |feature, bytes| hash(feature, bytes, ROWS) as u16;
    let small = |neighbour: Neighbour| neighbour.byte | if neighbour.class == 4 { 0x20 } else { 0 };
    rows[0] = row(0, [own.byte, 0, 0]);
    rows[1] = row(1, [place, own.byte, right.class]);
    rows[2] = row(2, [own.byte, right.byte, 0]);
    rows[3] = row(3, [far_left.class << 3 | left.class, own.byte >> 5, right.class << 3 | far_right.class]);
    if left.class == HIGH {
        return 4;
    }
    rows[4] = row(2, [left.byte, own.byte, 0]);
    if right.class == HIGH {
        return 5;
    }
    rows[5] = row(4, [small(far_left), small(left), own.byte]);
    rows[6] = row(4, [small(left), own.byte, small(right)]);
    rows[7] = row(4, [own.byte, small(right), small(far_right)]);
    MOST_ROWS
}
