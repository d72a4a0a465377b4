//! Detects, then converts.

mod auto;

pub use auto::AutoConverter;

use crate::detect::{Detector, UTF8_BOM};
use crate::{Basis, Converter, Encoding, Error, ErrorKind, Hints, Kind, OnError, Result};

/// Decoded text, and how it came about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The text itself.
    pub text: String,
    /// The encoding that the input was read in, if any was decoded.
    pub encoding: Option<Encoding>,
    /// What decided that encoding.
    pub basis: Basis,
    /// How many faults in the input were replaced or skipped.
    pub replaced: u64,
    /// The probability that the text reads right; 1 where nothing was guessed.
    pub confidence: f64,
    /// What sort of input it was. Part of the text is likely wrong if this is [`Kind::Mixed`].
    pub kind: Kind,
}

// A confidence is never NaN.
impl Eq for Text {}

/// Detects the encoding of `bytes` and decodes them, without a BOM. Binary data is [`ErrorKind::NotText`] unless the
/// hints have a fallback.
///
/// ```
/// use charwire::{Hints, OnError, decode};
/// assert_eq!(decode(b"cr\xe8me br\xfbl\xe9e", &Hints::default(), OnError::Stop)?.text, "crème brûlée");
/// # Ok::<(), charwire::Error>(())
/// ```
pub fn decode(bytes: &[u8], hints: &Hints, on_error: OnError) -> Result<Text> {
    let is_partial = hints.limit.is_some_and(|limit| bytes.len() as u64 > limit);
    let mut detector = Detector::of(bytes, hints)?;
    let (encoding, basis) = source(&mut detector, is_partial)?;
    let mut converter = Converter::new(encoding, Encoding::UTF_8);
    converter.set_on_error(on_error);
    let stray = stray_bom(bytes, encoding);
    converter.skip(stray);
    let mut text = String::new();
    converter.append_text(&bytes[stray..], &mut text)?;
    let counts = converter.counts();
    let (kind, replaced) = (detector.kind(), counts.replaced + counts.skipped);
    let confidence = detector.confidence(0).unwrap_or(if kind == Kind::Empty { 1. } else { 0. });
    Ok(Text { text, encoding: Some(encoding), basis, replaced, confidence, kind })
}

/// The encoding to convert from. `is_partial` says that the rest of the input will not be examined.
fn source(detector: &mut Detector, is_partial: bool) -> Result<(Encoding, Basis)> {
    let Hints { declared, fallback, .. } = *detector.hints();
    let best = match detector.ranking().first().copied() {
        Some(best) => (best.encoding, best.basis),
        None if detector.kind() == Kind::Empty => (Encoding::US_ASCII, Basis::Given),
        None => return Ok((fallback.ok_or(Error::from(ErrorKind::NotText))?, Basis::Fallback)),
    };
    if !is_partial || best.0 != Encoding::US_ASCII {
        return Ok(best);
    }
    // An ASCII start promises nothing about the rest.
    let hinted = [(declared, Basis::Label), (fallback, Basis::Fallback)];
    let hinted = hinted.into_iter().filter_map(|(encoding, basis)| Some((encoding?, basis)));
    let others = [Encoding::UTF_8, Encoding::WINDOWS_1252].into_iter().chain(Encoding::all());
    let others = others.filter(|&encoding| encoding != Encoding::US_ASCII).map(|encoding| (encoding, Basis::Detection));
    let is_usable =
        |&(encoding, _): &(Encoding, _)| encoding.starts_in_ascii() && detector.hints().permits_reading(encoding);
    Ok(hinted.chain(others).find(is_usable).unwrap_or(best))
}

/// The length of a UTF-8 BOM that the body has overruled.
fn stray_bom(start: &[u8], source: Encoding) -> usize {
    let is_stray = start.starts_with(UTF8_BOM) && source != Encoding::UTF_8 && source.starts_in_ascii();
    if is_stray { UTF8_BOM.len() } else { 0 }
}
