//! Asks the detector what some bytes are.

use super::cells::Word;
use crate::detect::{Verdict, examine};
use crate::fallible::Put;
use crate::{Encoding, Hints, Kind, Result};

/// The detector's answer.
#[derive(Clone, Copy)]
pub struct Guess {
    pub encoding: Option<Encoding>,
    pub kind: Kind,
    pub confidence: f64,
}

/// Unless the bytes are `is_whole`, they may stop inside a character.
#[inline(never)]
pub fn guess(bytes: &[u8], is_whole: bool, hints: &Hints) -> Result<Guess> {
    let answer = |verdict: &Verdict| {
        let encoding = verdict.readings().first().map(|best| best.encoding);
        Guess { encoding, kind: verdict.kind(), confidence: verdict.confidence(0) }
    };
    if is_whole {
        return examine(bytes, hints, answer);
    }
    let mut hints = hints.clone();
    hints.limit = Some(hints.limit.unwrap_or(u64::MAX).min(bytes.len().saturating_sub(1) as u64));
    examine(bytes, &hints, answer)
}

/// The encoding of words that are known to be in a legacy one, and the confidence in it.
pub fn guess_legacy(words: &[u8], declared: Option<Encoding>, hints: &Hints) -> Result<Option<(Encoding, f64)>> {
    let mut hints = hints.clone();
    (hints.declared, hints.limit, hints.ignores_declaration) = (declared, None, true);
    Encoding::all().filter(|&encoding| !is_legacy(encoding)).for_each(|encoding| hints.exclude(encoding));
    guess(words, true, &hints).map(|found| found.encoding.zip(Some(found.confidence)))
}

/// Gathers enough words to tell their encoding, without the controls that would make them look like binary data.
pub fn take_sample<'a>(words: impl Iterator<Item = &'a Word>, bytes: &[u8], sample: &mut Vec<u8>) -> Result<()> {
    const ENOUGH: usize = 4 << 10;
    sample.clear();
    for word in words {
        sample.put(&bytes[word.span.clone()])?;
        sample.last_mut().filter(|last| last.is_ascii_control()).into_iter().for_each(|last| *last = b'\n');
        if sample.len() >= ENOUGH {
            break;
        }
    }
    Ok(())
}

/// Whether the encoding can share a line with UTF-8.
pub fn is_legacy(encoding: Encoding) -> bool {
    const CESU_8: Encoding = Encoding::named("CESU-8");
    !encoding.has_state()
        && !encoding.moves_ascii_letters()
        && ![Encoding::UTF_8, CESU_8, Encoding::US_ASCII].contains(&encoding)
}
