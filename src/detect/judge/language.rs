//! The language of one reading.

use super::{Evidence, chars};
use crate::detect::hints::Hints;
use crate::detect::model::{Language, Prior};
use crate::detect::survey::Prose;
use crate::{Converter, Encoding, OnError};

pub fn language(evidence: &mut Evidence, encoding: Encoding) -> Option<Language> {
    if encoding.is_ascii_compatible() {
        of_prose(evidence.survey.prose(evidence.head), encoding, evidence.hints)
    } else {
        of_prose(&decoded_prose(evidence.head, encoding), Encoding::UTF_8, evidence.hints)
    }
}

fn of_prose(prose: &Prose, encoding: Encoding, hints: &Hints) -> Option<Language> {
    let mut score = chars::score(Encoding::US_ASCII, prose.plain());
    chars::read(&mut score, encoding, prose.marked());
    score.is_language().then(|| score.language(&hints.weigh(Prior::of(encoding))))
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
