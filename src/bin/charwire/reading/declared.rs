//! What an input says its encoding is.

use super::input::Input;
use super::parts::{Part, Parts};
use super::stream::chunks;
use anyhow::Result;
use charwire::Encoding;
use charwire::scanner::Scanner;

pub struct Declaration {
    pub encoding: Encoding,
    pub label: String,
    pub line: u64,
    /// Where it ends.
    pub offset: u64,
}

/// The first declaration of a known encoding, in an input that has been read and shares ASCII. Of a pipe, only the start
/// is left to look at.
pub fn first_declaration(input: &mut Input) -> Result<Option<Declaration>> {
    let (mut scanner, mut parts, mut start, mut first) = (Scanner::default(), Parts::new(Encoding::UTF_8), 0, None);
    let mut take = |part: &Part| {
        let found = scanner.scan(part.text).into_iter().find_map(|declared| {
            let (encoding, label) = (declared.encoding()?, String::from_utf8_lossy(&declared.label).into());
            let (line, offset) = (part.line(declared.place.start), start + declared.place.end as u64);
            Some(Declaration { encoding, label, line, offset })
        });
        (start, first) = (start + part.text.len() as u64, first.take().or(found));
        Ok(())
    };
    if input.preview(|input| chunks(input, |chunk| Ok(parts.push(chunk, &mut take)?)))?.is_none() {
        parts.push(input.head(), &mut take)?;
    }
    parts.finish(&mut take)?;
    Ok(first)
}
