//! How long a text is, and how much of it fits.

use crate::{Converter, Encoding, ErrorKind, Progress, Result};
use unicode_segmentation::UnicodeSegmentation;

/// What a length counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Bytes of UTF-8.
    Bytes,
    /// Unicode code points.
    CodePoints,
    /// Code units of UTF-16, as Java, JavaScript and Windows count.
    Utf16,
    /// Extended grapheme clusters: what a reader takes for one character.
    Clusters,
}

/// The length of a text.
pub fn length(text: &str, unit: Unit) -> usize {
    match unit {
        Unit::Bytes => text.len(),
        Unit::CodePoints => text.chars().count(),
        Unit::Utf16 => text.chars().count() + text.bytes().filter(|&byte| byte >= 0xF0).count(),
        Unit::Clusters => text.graphemes(true).count(),
    }
}

/// The longest start of a text that is within `limit` and splits no cluster.
pub fn truncate(text: &str, unit: Unit, limit: usize) -> &str {
    // No unit is smaller than a byte.
    if text.len() <= limit {
        return text;
    }
    let mut total = 0;
    let first_left_out = text.grapheme_indices(true).find(|(_, cluster)| {
        total += if unit == Unit::Clusters { 1 } else { length(cluster, unit) };
        total > limit
    });
    &text[..first_left_out.map_or(text.len(), |(at, _)| at)]
}

/// The longest start of a text that splits no cluster and takes at most `limit` bytes in an encoding, with any BOM and
/// closing shift. A character that the encoding lacks is an error unless the limit is reached before it.
pub fn fit(text: &str, encoding: Encoding, limit: usize) -> Result<&str> {
    let mut converter = Converter::new(Encoding::UTF_8, encoding);
    converter.set_keep_bom(true);
    let (mut buffer, mut written, mut closed) = ([0; 256], 0, 0);
    for (at, cluster) in text.grapheme_indices(true) {
        if closed == limit && written == closed {
            return Ok(&text[..at]);
        }
        let mut rest = cluster.as_bytes();
        written += count(|| {
            let progress = converter.convert(rest, &mut buffer);
            rest = &rest[progress.consumed..];
            progress
        })?;
        let mut ending = converter.clone();
        closed = written + count(|| ending.finish(&mut buffer))?;
        if closed > limit {
            return Ok(&text[..at]);
        }
    }
    Ok(text)
}

/// How many bytes a streaming call writes, repeated until it is done.
pub(super) fn count(mut call: impl FnMut() -> Progress) -> Result<usize> {
    let mut total = 0;
    loop {
        let Progress { written, result, .. } = call();
        total += written;
        if !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutputFull) {
            return result.map(|()| total);
        }
    }
}
