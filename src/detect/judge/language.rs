//! The language of one reading.

use super::chars::{self, Chars, shares_ascii};
use crate::detect::hints::Hints;
use crate::detect::model::{Language, Prior};
use crate::detect::survey::{Prose, without_bom};
use crate::{Converter, Encoding, OnError};

/// `gathered` has the words of an input that is longer than its head.
pub fn language(head: &[u8], gathered: Option<&Prose>, encoding: Encoding, hints: &Hints) -> Option<Language> {
    match gathered {
        _ if !shares_ascii(encoding) => of_prose(&decoded_prose(head, encoding), Encoding::UTF_8, hints),
        Some(prose) => of_prose(prose, encoding, hints),
        None => {
            let mut prose = Prose::default();
            prose.absorb(without_bom(head), true);
            of_prose(&prose, encoding, hints)
        }
    }
}

fn of_prose(prose: &Prose, encoding: Encoding, hints: &Hints) -> Option<Language> {
    let mut score = chars::score(Encoding::US_ASCII, prose.plain());
    chars::read(&mut score, encoding, prose.marked());
    match score.is_in_other_script() {
        true => Chars::new(encoding, prose.marked()).find_map(Language::by_script),
        false => score.language(&hints.weigh(&Prior::of(encoding).and(Prior::by_use()))),
    }
}

fn decoded_prose(mut head: &[u8], encoding: Encoding) -> Prose {
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    let (mut prose, mut block) = (Prose::default(), [0; 4096]);
    while !head.is_empty() {
        let progress = converter.convert(head, &mut block);
        head = &head[progress.consumed..];
        let block = &block[..progress.written];
        prose.absorb(block, !block.is_ascii());
    }
    prose
}
