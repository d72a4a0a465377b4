//! The language of one reading.

use super::race::shares_ascii;
use super::reading::{self, Chars};
use crate::detect::hints::Hints;
use crate::detect::model::{Language, Prior};
use crate::detect::survey::{Prose, Survey};
use crate::{Converter, Encoding, OnError};

pub fn language(survey: &mut Survey, head: &[u8], encoding: Encoding, hints: &Hints) -> Option<Language> {
    if shares_ascii(encoding) {
        of_prose(survey.prose(head), encoding, hints)
    } else {
        of_prose(&decoded_prose(head, encoding), Encoding::UTF_8, hints)
    }
}

fn of_prose(prose: &Prose, encoding: Encoding, hints: &Hints) -> Option<Language> {
    let mut score = reading::score(Encoding::US_ASCII, prose.plain());
    reading::read(&mut score, encoding, prose.marked());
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
