//! Many short strings from one source, whose writers are chosen together.

use super::change::{Accident, Observer};
use super::decode::Sight;
use super::options::CleanOptions;
use super::stream::{Rest, Stream, WINDOW};
use crate::fallible::Put;
use crate::{Encoding, Error, Result};

/// What became of one of many strings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cleaned {
    /// The text that was meant.
    pub text: String,
    /// The encoding of the bytes that were given. It is UTF-8 for ASCII too.
    pub encoding: Encoding,
    /// The misreading that was undone; the earliest, if there were several.
    pub accident: Option<Accident>,
    /// The probability that the text reads right.
    pub confidence: f64,
    /// Whether the text differs from the bytes that were given.
    pub is_changed: bool,
}

/// Cleans the values, and has `take` take each result.
pub fn clean<T: AsRef<[u8]>>(
    stream: &mut Stream,
    options: &CleanOptions,
    observer: &mut Option<Observer>,
    values: impl IntoIterator<Item = T>,
    mut take: impl FnMut(&mut Cleaned) -> Result<()>,
) -> Result<()> {
    let (mut values, mut batch, mut lines) = (values.into_iter().enumerate().peekable(), Vec::new(), Vec::new());
    let mut cleaned =
        Cleaned { text: String::new(), encoding: Encoding::UTF_8, accident: None, confidence: 1., is_changed: false };
    let mut passed = 0;
    let has_lines = options.source.is_none_or(Encoding::is_ascii_compatible);
    while values.peek().is_some() {
        // The decoder sees each value as a line. One that is too long for that is judged as it is read.
        lines.clear();
        while let Some(value) =
            values.next_if(|(_, value)| batch.is_empty() || lines.len() + value.as_ref().len() < WINDOW)
        {
            let bytes = &value.1.as_ref()[..value.1.as_ref().len().min(WINDOW)];
            lines.try_reserve(bytes.len() + 1)?;
            lines.extend(bytes.iter().map(|&byte| if byte < b' ' { b' ' } else { byte }).chain([b'\n']));
            batch.put(value)?;
        }
        let is_decided = has_lines && lines.len() <= WINDOW;
        if is_decided {
            stream.decoder.decide(options, Sight { head: &[], window: &lines, is_whole: true, guess: None })?;
        }
        for (index, value) in batch.drain(..) {
            let (value, decoder) = (value.as_ref(), &mut stream.decoder);
            let runs = decoder.runs(value.len()).filter(|(range, ..)| !value[range.clone()].is_ascii());
            cleaned.confidence = runs.fold(1., |least, (.., confidence)| confidence.min(least));
            cleaned.text.clear();
            stream.restart(options, has_lines.then_some(index));
            let mut rest = value;
            while stream.refill(options, observer, &mut rest, Rest::Nothing)? {
                cleaned.text.put(stream.output.take().map_err(|error| moved(error, passed))?)?;
            }
            passed += value.len() as u64;
            stream.decoder.pass(b"\n", false);
            let journal = &mut stream.draft.journal;
            let source = journal.last_source.take();
            (cleaned.encoding, cleaned.accident) =
                (source.map_or(Encoding::UTF_8, |(encoding, _)| encoding), journal.last_accident.take());
            cleaned.confidence = cleaned.confidence.min(source.map_or(1., |(_, confidence)| confidence));
            cleaned.is_changed = cleaned.text.as_bytes() != value;
            take(&mut cleaned)?;
        }
    }
    Ok(())
}

/// The error with its place in all the values, of which `passed` bytes came before its own.
fn moved(error: Error, passed: u64) -> Error {
    error.span().map_or(error.clone(), |span| Error::at(error.kind(), passed + span.start, span.end - span.start))
}
