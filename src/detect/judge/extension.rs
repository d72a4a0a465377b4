//! Some encodings are named by their extension where the text needs that.

use super::chars::{Chars, VISUAL};
use super::evidence::Evidence;
use crate::simd::{ByteSet, find_by_side};
use crate::{Converter, Encoding, ErrorKind, Progress};

pub fn in_use(encoding: Encoding, &Evidence { texts, tally, hints, .. }: &Evidence) -> Encoding {
    let is_junk = |char| matches!(char, '\u{80}'..='\u{9F}' | '¤' | char::REPLACEMENT_CHARACTER);
    let beyond = |extension| (extension, reads_more(extension, encoding, texts));
    let (extended, is_used) = match encoding {
        Encoding::EUC_KR => {
            let clues = const { [ByteSet::spanning(&[(0x81, 0xA0)]), ByteSet::ALL] };
            (Encoding::CP949, has(encoding, texts, clues, |code| code < 0xA100 || code & 0xFF < 0xA1))
        }
        Encoding::BIG5 => {
            let leads = const { [ByteSet::spanning(&[(0x81, 0xA0), (0xC6, 0xC8), (0xFA, 0xFE)]); 2] };
            let is_added = |code| matches!(code, ..0xA100 | 0xC6A1..0xC940 | 0xFA00..);
            (Encoding::BIG5_HKSCS, has(encoding, texts, leads, is_added))
        }
        Encoding::SHIFT_JIS => beyond(const { Encoding::named("Shift_JIS-2004") }),
        Encoding::EUC_JP => beyond(const { Encoding::named("EUC-JIS-2004") }),
        Encoding::UTF_8 if tally.utf8.strays > 0 => beyond(const { Encoding::named("CESU-8") }),
        // Visual order has a name only in the narrower page.
        VISUAL => {
            (const { Encoding::named("windows-1255") }, texts.iter().any(|text| Chars::new(VISUAL, text).any(is_junk)))
        }
        _ => return encoding,
    };
    if is_used && hints.permits(extended) { extended } else { encoding }
}

/// The encoding that `in_use` would have named so.
pub fn base_of(extended: Encoding) -> Encoding {
    match extended {
        Encoding::CP949 => Encoding::EUC_KR,
        Encoding::BIG5_HKSCS => Encoding::BIG5,
        _ => extended,
    }
}

/// Whether the base finds faults in the texts, and the extension none.
pub fn reads_more(extension: Encoding, base: Encoding, texts: [&[u8]; 2]) -> bool {
    let has_fault = |encoding: Encoding| {
        texts.into_iter().any(|mut text| {
            let (mut converter, mut room) = (Converter::new(encoding, Encoding::UTF_16LE), [0; 2048]);
            loop {
                let Progress { consumed, result, .. } = converter.convert(text, &mut room);
                match result {
                    Err(error) if error.kind() == ErrorKind::OutputFull => text = &text[consumed..],
                    _ => return result.is_err(),
                }
            }
        })
    };
    has_fault(base) && !has_fault(extension)
}

/// Whether a character's code of two bytes passes the test. Each such code has a byte that `find_by_side` finds by `clues`.
fn has(encoding: Encoding, texts: [&[u8]; 2], clues: [ByteSet; 2], test: impl Fn(u16) -> bool) -> bool {
    texts.into_iter().any(|text| {
        let mut done = 0;
        while let Some(clue) = find_by_side(clues, text, done) {
            // A run of high bytes starts with a character.
            let start = clue - text[done..clue].iter().rev().take_while(|byte| matches!(byte, 0x81..=0xFE)).count() % 2;
            let Some(&code) = text[start..].first_chunk() else { break };
            if test(u16::from_be_bytes(code)) && matches!(encoding.first_char(&text[start..]), (Some(_), 2)) {
                return true;
            }
            done = clue + 1 + usize::from(start == clue);
        }
        false
    })
}
