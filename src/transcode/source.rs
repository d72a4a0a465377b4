//! The encoding to convert from, once detection has had its say.

use crate::detect::{Reading, UTF8_BOM};
use crate::{Basis, Encoding, ErrorKind, Hints, Result};

/// `is_partial` says that the rest of the input will not be examined.
#[inline(always)]
pub fn source(best: Option<&Reading>, is_empty: bool, is_partial: bool, hints: &Hints) -> Result<(Encoding, Basis)> {
    let best = match best {
        Some(best) => (best.encoding, best.basis),
        None if is_empty => (Encoding::US_ASCII, Basis::Given),
        None => return Ok((hints.fallback.ok_or(ErrorKind::NotText)?, Basis::Fallback)),
    };
    Ok(if is_partial && best.0 == Encoding::US_ASCII { after_ascii(hints).unwrap_or(best) } else { best })
}

/// An ASCII start promises nothing about the rest.
fn after_ascii(hints: &Hints) -> Option<(Encoding, Basis)> {
    let hinted = [(hints.declared, Basis::Label), (hints.fallback, Basis::Fallback)];
    let hinted = hinted.into_iter().filter_map(|(encoding, basis)| Some((encoding?, basis)));
    let others = [Encoding::UTF_8, Encoding::WINDOWS_1252].into_iter().chain(Encoding::all());
    let others = others.filter(|&encoding| encoding != Encoding::US_ASCII).map(|encoding| (encoding, Basis::Detection));
    hinted.chain(others).find(|&(encoding, _)| encoding.starts_in_ascii() && hints.permits_reading(encoding))
}

/// The length of a UTF-8 BOM that the body has overruled.
pub fn stray_bom(start: &[u8], source: Encoding) -> usize {
    let is_stray = start.starts_with(UTF8_BOM) && source != Encoding::UTF_8 && source.starts_in_ascii();
    if is_stray { UTF8_BOM.len() } else { 0 }
}
