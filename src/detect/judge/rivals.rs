//! The words by which a person can choose between the readings.

use super::chars::shares_ascii;
use super::ebcdic;
use super::evidence::Evidence;
use super::ranking::Reading;
use crate::detect::survey::{EBCDIC_SPACE, Words, in_word};
use crate::fallible::Put;
use crate::{Converter, Encoding, OnError, Result};

const MOST_WORDS: usize = 5;
/// Readings with no words in common are shown by this many bytes.
const START: usize = 48;

/// A few stretches of the input that the readings do not all read alike, one a line, as `encoding` has them.
pub fn telling_words(evidence: &Evidence, readings: &[Reading], encoding: Encoding) -> Result<String> {
    let mut out = String::new();
    let mut show = |stretches: &mut dyn Iterator<Item = &[u8]>| -> Result<()> {
        let mut count = 0;
        for stretch in stretches {
            let own = read(stretch, encoding)?;
            let mut differs = false;
            for other in readings {
                differs |= read(stretch, other.encoding)? != own;
            }
            if differs {
                out.put(if count > 0 { "\n" } else { "" })?;
                own.chars()
                    .try_for_each(|char| out.put(if char.is_control() { char::REPLACEMENT_CHARACTER } else { char }))?;
                count += 1;
            }
            if count == MOST_WORDS {
                break;
            }
        }
        Ok(())
    };
    if readings.iter().all(|reading| shares_ascii(reading.encoding)) {
        show(&mut Words::all(evidence.texts).map(without_sides))?;
    } else if readings.iter().all(|reading| reading.encoding.is_ebcdic()) {
        show(&mut ebcdic::digest(evidence).split(|&byte| byte == EBCDIC_SPACE))?;
    } else {
        let shifted = &evidence.tally.controls.shifted[..];
        show(&mut if shifted.is_empty() { evidence.head } else { shifted }.chunks(START).take(1))?;
    }
    Ok(out)
}

/// A sign from `@` on may be the second byte of a character.
fn without_sides(word: &[u8]) -> &[u8] {
    let start = word.iter().position(|&byte| in_word(byte)).unwrap_or(0);
    let end = word.iter().rposition(|&byte| in_word(byte) || byte >= b'@').map_or(0, |last| last + 1);
    &word[start..end]
}

fn read(bytes: &[u8], encoding: Encoding) -> Result<String> {
    let (mut converter, mut text) = (Converter::new(encoding, Encoding::UTF_8), String::new());
    converter.set_on_error(OnError::Replace);
    converter.append_text(bytes, &mut text).map(|()| text)
}
