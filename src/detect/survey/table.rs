//! Tables whose fields are parted by a byte past 7F, such as `¬` or `þ`. Read as a letter, it would join them into words
//! of no language.

use crate::fallible::fill;
use crate::simd::{ByteSet, vectorised};
use arrayvec::ArrayVec;

/// How many rows are compared, and how many it takes.
const MOST_ROWS: usize = 16;
const FEWEST_ROWS: usize = 3;
/// Those below are the leads of Shift_JIS and GB18030, which stand beside letters and digits too.
const FIRST_DELIMITER: u8 = 0xA0;
const DELIMITERS: ByteSet = ByteSet::spanning(&[(FIRST_DELIMITER, 0xFF)]);
/// Rows are compared only if so many bytes have a few seams, which prose lacks.
const GLANCE: usize = 512;

/// The byte that every row has equally often, between fields that differ from row to row.
pub fn delimiter(text: &[u8]) -> Option<u8> {
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', text);
    // The first line may be a title, and the last a total or cut short.
    let mut start = ends.next()? + 1;
    if seams_within_lines(&text[start..text.len().min(start + GLANCE)]) < FEWEST_ROWS {
        return None;
    }
    let (mut rows, mut count, mut values) = ([&text[..0]; MOST_ROWS], 0, DELIMITERS);
    for end in ends {
        if count == MOST_ROWS || values.0 == 0 || count >= FEWEST_ROWS && text[end..].trim_ascii_start().is_empty() {
            break;
        }
        let row = &text[std::mem::replace(&mut start, end + 1)..end];
        if !row.is_empty() {
            values.0 &= row.iter().fold(0, |set, &byte| set | ByteSet::only(byte).0);
            (rows[count], count) = (row, count + 1);
        }
    }
    let rows = Some(&rows[..count]).filter(|_| count >= FEWEST_ROWS)?;
    (FIRST_DELIMITER..=u8::MAX).find(|&value| values.has(value) && parts_fields(value, rows))
}

/// It has no branch, and counts in a byte for each lane, so that it compiles to vector code.
fn seams_within_lines(text: &[u8]) -> usize {
    const LANES: usize = 32;
    let mut padded = [0; GLANCE + 2];
    padded[..text.len()].copy_from_slice(text);
    vectorised(
        #[inline(always)]
        || {
            let mut seams = [0u8; LANES];
            for start in (0..text.len().min(GLANCE)).step_by(LANES) {
                let window = &padded[start..start + LANES + 2];
                for lane in 0..LANES {
                    let (before, byte, after) = (window[lane], window[lane + 1], window[lane + 2]);
                    let is_within = (before > b'\r') & (after > b'\r');
                    seams[lane] += u8::from(is_within & (byte >= FIRST_DELIMITER) & is_seam(before, after));
                }
            }
            seams.into_iter().map(usize::from).sum()
        },
    )
}

fn parts_fields(value: u8, rows: &[&[u8]]) -> bool {
    let count = |row| memchr::memchr_iter(value, row).count();
    let columns = count(rows[0]);
    if columns < 2 || rows[1..].iter().any(|row| count(row) != columns) {
        return false;
    }
    // In a double-byte set, a run of high bytes has an even length.
    let has_odd_run = |row: &&[u8]| row.split(u8::is_ascii).any(|run| run.len() % 2 == 1 && run.contains(&value));
    if !rows.iter().any(has_odd_run) {
        return false;
    }
    // A repeated message has equal counts too, but the same bytes around them, and a unit such as `°` has few letters.
    let (mut changes, mut seams, mut letters) = ([0; 2], 0, 0u64);
    let letter = |side: u8| if side.is_ascii_alphabetic() || !side.is_ascii() { 1 << (side % 64) } else { 0 };
    for (above, row) in rows.iter().zip(&rows[1..]) {
        for (above, own) in sides(value, above).zip(sides(value, row)) {
            seams += usize::from(is_seam(own[0], own[1]));
            for side in (0..2).filter(|&side| own[side] != above[side]) {
                changes[side] += 1;
                letters |= letter(own[side]) | letter(above[side]);
            }
        }
    }
    changes[0].min(changes[1]).min(seams) >= rows.len() / 2 && letters.count_ones() as usize > rows.len().min(8) / 2
}

/// The bytes before and after each place of the value, with a tab for the value itself and for a row's ends.
fn sides(value: u8, row: &[u8]) -> impl Iterator<Item = [u8; 2]> {
    let side = move |at: usize| row.get(at).copied().filter(|&byte| byte != value).unwrap_or(b'\t');
    memchr::memchr_iter(value, row).map(move |at| [side(at.wrapping_sub(1)), side(at + 1)])
}

/// Whether what stands between these bytes is more like the end of a field than a letter of a word.
#[inline(always)]
fn is_seam(before: u8, after: u8) -> bool {
    let is_edge = |side: u8| side.is_ascii_digit() | (side < b' ');
    is_edge(before) | is_edge(after) | (before.is_ascii_lowercase() & after.is_ascii_uppercase())
}

/// Some of a table's fields, one a line.
pub type Fields = ArrayVec<u8, 2048>;

/// Takes a few fields for each other value past 7F, and only one once half the room is gone.
pub fn take_fields(texts: [&[u8]; 2], delimiter: u8, fields: &mut Fields) {
    const LONGEST: usize = 48;
    let mut counts = [0u8; 128];
    for field in texts.into_iter().flat_map(|text| text.split(move |&byte| byte == delimiter || byte < b' ')) {
        let most = if fields.len() < fields.capacity() / 2 { 4 } else { 1 };
        let is_wanted = |byte: &u8| !byte.is_ascii() && counts[usize::from(byte & 0x7F)] < most;
        if let Some(first) = field.iter().position(is_wanted) {
            let near = &field[first.saturating_sub(LONGEST / 2)..field.len().min(first + LONGEST / 2)];
            for byte in near.iter().filter(|byte| !byte.is_ascii()) {
                counts[usize::from(byte & 0x7F)] = counts[usize::from(byte & 0x7F)].saturating_add(1);
            }
            fill(fields, near);
            fill(fields, b"\n");
        }
    }
}
