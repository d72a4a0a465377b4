//! What the classifier sees of a high byte and its neighbours. The trainer compiles this file too.

use super::guessed::{CLASSIFIED, GUESSED};
use super::tuning;

/// The classifier has a lane for each of the first of `GUESSED`, and two more.
pub const LANES: usize = 64;
/// Text in an encoding that the detector does not know.
pub const UNKNOWN_LANE: usize = CLASSIFIED;
pub const EBCDIC_LANE: usize = CLASSIFIED + 1;
const _: () = assert!(EBCDIC_LANE == LANES - 1);

/// How seldom the lane's text is met.
#[inline(always)]
pub const fn lane_rarity(lane: usize) -> i32 {
    match lane {
        UNKNOWN_LANE => tuning::UNKNOWN,
        EBCDIC_LANE => tuning::RARE,
        _ => GUESSED[lane].1,
    }
}

/// Features are hashed to this many rows of weights. Row 0 is all zeros, and stands for a feature that does not apply.
pub const ROWS: usize = 1 << 15;
/// A weight has four bits, so that twice as many fit. It counts from `ZERO`, in steps of this cost.
pub const STEP: i16 = 3;
pub const ZERO: i16 = 8;
pub const FEATURES: usize = 8;

/// Text is read in chunks of this many bytes.
pub const CHUNK: usize = 32;
const BEFORE: usize = 5;

/// A chunk with the bytes around it. Line ends stand for what is outside the text.
pub type Window = [u8; 3 * CHUNK / 2];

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
    beside(window, 0)
}

// The classes of a neighbour.
const EDGE: u8 = 0;
const SPACE: u8 = 1;
const DIGIT: u8 = 2;
const SMALL: u8 = 3;
const CAPITAL: u8 = 4;
const ESCAPE: u8 = 5;
const SIGN: u8 = 6;
const HIGH: u8 = 7;

#[inline(always)]
fn class(byte: u8) -> u8 {
    let is = |signs: &[u8]| signs.iter().fold(false, |any, &sign| any | (byte == sign));
    let mut class = SIGN;
    for (applies, own) in [
        ((byte < b' ') | is(b",;\"<>|"), EDGE),
        (byte == b' ', SPACE),
        (byte.wrapping_sub(b'0') < 10, DIGIT),
        (byte.wrapping_sub(b'a') < 26, SMALL),
        (byte.wrapping_sub(b'A') < 26, CAPITAL),
        (is(b"\\%"), ESCAPE),
        (byte > 0x7F, HIGH),
    ] {
        class = if applies { own } else { class };
    }
    class
}

/// The features of each byte of a chunk. They mean something only for the high ones.
pub struct Features {
    /// By feature, then by byte. Those from the fifth on apply only after ASCII.
    pub rows: [Numbers; FEATURES],
    /// A hash of each byte with its two neighbours.
    contexts: Numbers,
}

/// A number for each byte of a chunk.
type Numbers = [u16; CHUNK];

/// Loops this simple compile to vector code.
#[inline(always)]
fn each<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    for (at, own) in values.iter_mut().enumerate() {
        *own = value(at);
    }
    values
}

impl Features {
    #[inline(always)]
    pub fn of(window: &Window) -> Self {
        let classes: Window = each(|at| class(window[at]));
        // Below the bytes that can be the second half of a character, those of a class all say the same.
        let bytes: Window = each(|at| if window[at] < b'@' { classes[at] } else { window[at] });
        let smalls: Window = each(|at| bytes[at] | u8::from(classes[at] == CAPITAL) << 5);
        let [far_left, left, right, far_right] =
            [beside(&classes, -2), beside(&classes, -1), beside(&classes, 1), beside(&classes, 2)];
        let (before, own, after) = (beside(&bytes, -1), beside(&bytes, 0), beside(&bytes, 1));

        // Whether it is the first or the second of a pair, as far as the start of its run of high bytes is in sight.
        let place = each(|at| {
            let [first, second, third, fourth, fifth] =
                *window[at..].first_chunk().expect("a window starts before its chunk");
            let (two, three) = (fifth & fourth, fifth & fourth & third);
            left[at] + ((two ^ three ^ (three & second)) >> 7) + ((three & second & first) >> 7)
        });
        let shape_before = each(|at| far_left[at] << 3 | left[at]);
        let shape_after = each(|at| right[at] << 3 | far_right[at]);
        let after_ascii: Numbers = each(|at| if left[at] == HIGH { 0 } else { u16::MAX });
        let between_ascii: Numbers = each(|at| if right[at] == HIGH { 0 } else { after_ascii[at] });
        let (always, none) = (&[u16::MAX; CHUNK], &[0; CHUNK]);
        Self {
            rows: [
                rows(0, [none, own, none], always),
                rows(1, [&place, own, right], always),
                rows(2, [none, own, after], always),
                rows(3, [&shape_before, &each(|at| own[at] & 0xE0), &shape_after], always),
                rows(4, [before, own, none], &after_ascii),
                rows(5, [beside(&smalls, -1), own, beside(&smalls, -2)], &between_ascii),
                rows(6, [beside(&smalls, -1), own, beside(&smalls, 1)], &between_ascii),
                rows(7, [beside(&smalls, 2), own, beside(&smalls, 1)], &between_ascii),
            ],
            contexts: rows(0, [before, own, after], always),
        }
    }
}

/// What stands this far from each byte of the chunk.
#[inline(always)]
fn beside(window: &Window, offset: isize) -> &[u8; CHUNK] {
    window[BEFORE.wrapping_add_signed(offset)..].first_chunk().expect("a window reaches past its chunk")
}

/// Hashes three bytes to a row. It takes 16 bits, of which a vector holds many.
#[inline(always)]
fn rows(feature: u16, [first, second, third]: [&[u8; CHUNK]; 3], applies: &Numbers) -> Numbers {
    each(|at| {
        let pair = (u16::from(first[at]) << 8 | u16::from(second[at])).wrapping_mul(0xD1B5);
        let mixed = (pair ^ pair >> 7).wrapping_add(feature << 8 | u16::from(third[at])).wrapping_mul(0x9E37);
        mixed >> (16 - ROWS.ilog2()) & applies[at]
    })
}

/// The contexts met so far, by a hash. Now and then a new one passes for old.
#[derive(Default)]
pub struct Contexts([u64; 32]);

impl Contexts {
    /// Adds the byte at `at` in the chunk, and returns whether it is new between its neighbours.
    #[inline(always)]
    pub fn insert(&mut self, features: &Features, at: usize) -> bool {
        let bit = usize::from(features.contexts[at % CHUNK] >> 4);
        let is_new = self.0[bit / 64] >> (bit % 64) & 1 == 0;
        self.0[bit / 64] |= 1 << (bit % 64);
        is_new
    }
}
