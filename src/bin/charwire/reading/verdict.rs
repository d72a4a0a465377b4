//! What the detector says of an input.

use super::declared::first_declaration;
use super::flags::HintFlags;
use super::input::Input;
use super::stream::chunks;
use anyhow::Result;
use charwire::{Detector, Encoding, Hints, Kind};
use std::fmt::{self, Display};
use std::io::{self, Read};

/// A guess that is less likely than this is doubtful.
pub const SURE: f64 = 0.9;
/// Past this, a file is not read again for a declaration.
const CERTAIN: f64 = 0.99;
/// The library itself reads a declaration in this much of the start.
const HEAD: u64 = 16 << 10;

/// A detector that has seen all of `input`, or as much as the `limit` of its hints needs.
pub fn examine(input: impl Read, hints: &Hints, limit: Option<u64>) -> Result<Detector> {
    let mut detector = Detector::new()?;
    detector.set_hints(hints);
    // One byte past the limit tells the detector that what it examined is only a prefix.
    chunks(input.take(limit.map_or(u64::MAX, |limit| limit.saturating_add(1))), |chunk| Ok(detector.feed(chunk)?))?;
    detector.finish();
    Ok(detector)
}

/// `examine` for an input that can be read twice; `None` for any other. A declaration counts wherever it stands, and the
/// flag tells of one that the library would have missed.
pub fn examine_whole(input: &mut Input, hints: &Hints, flags: &HintFlags) -> Result<Option<(Detector, bool)>> {
    let limit = flags.limit;
    let Some(mut detector) = input.preview(|input| examine(input, hints, limit))? else { return Ok(None) };
    let is_long = input.metadata.as_ref().is_some_and(|metadata| metadata.len() > HEAD) && limit.is_none();
    let is_open =
        is_long && flags.declared.is_none() && matches!(detector.kind(), Kind::Iso8859 | Kind::Extended | Kind::Legacy);
    let declared = if is_open && detector.candidates().next().is_some_and(|best| best.confidence < CERTAIN) {
        first_declaration(input)?
    } else {
        None
    };
    let late = declared.filter(|declared| declared.offset >= HEAD);
    if let Some(late) = &late {
        let mut hints = hints.clone();
        _ = hints.set_declared(late.encoding.name());
        detector.set_hints(&hints);
    }
    Ok(Some((detector, late.is_some())))
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub kind: Kind,
    /// `None` for empty and binary input.
    pub encoding: Option<Encoding>,
    /// `None` where no guess can make the output wrong: for ASCII, and for text that is in the target already.
    pub confidence: Option<f64>,
    /// Whether it rests on a declaration past the start of the input.
    pub is_declared_late: bool,
}

impl Verdict {
    /// For input that is to be written in `target`.
    pub fn new(kind: Kind, encoding: Option<Encoding>, target: Encoding, confidence: impl FnOnce() -> f64) -> Self {
        let is_guess = !matches!(kind, Kind::Empty | Kind::Ascii | Kind::Binary) && encoding != Some(target);
        Self { kind, encoding, confidence: is_guess.then(confidence), is_declared_late: false }
    }

    /// For input that was not examined, since the user named its encoding.
    pub fn named(encoding: Encoding) -> Self {
        let kind = if encoding.name().starts_with("UTF-") { Kind::Unicode } else { Kind::Legacy };
        Self { kind, encoding: Some(encoding), confidence: None, is_declared_late: false }
    }

    pub fn of(detector: &mut Detector, target: Encoding) -> Self {
        let (kind, encoding) = (detector.kind(), detector.encoding());
        Self::new(kind, encoding, target, || detector.candidates().next().map_or(0., |best| best.confidence))
    }

    /// What the summary counts it under.
    pub fn group(kind: Kind, encoding: Option<Encoding>) -> &'static str {
        encoding
            .filter(|_| !matches!(kind, Kind::Empty | Kind::Mixed | Kind::Binary))
            .map_or(kind.name(), Encoding::name)
    }

    /// Rounded down, so that it never seems to reach a threshold that it missed.
    pub fn percent(confidence: f64) -> String {
        format!("{:.1}%", (confidence * 1e3).floor() / 10.)
    }

    pub fn is_under(&self, least: f64) -> bool {
        self.confidence.is_some_and(|confidence| confidence < least)
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::group(self.kind, self.encoding))?;
        self.confidence.map_or(Ok(()), |confidence| write!(f, " at {}", Self::percent(confidence)))
    }
}

/// An input that is detected as it is read.
pub struct Watched<'a, 'b> {
    input: &'a mut Input<'b>,
    pub detector: Detector,
    /// A terminal would wait for a second end.
    has_ended: bool,
}

impl<'a, 'b> Watched<'a, 'b> {
    pub fn new(input: &'a mut Input<'b>, hints: &Hints) -> Result<Self> {
        let mut detector = Detector::new()?;
        detector.set_hints(hints);
        Ok(Self { input, detector, has_ended: false })
    }
}

impl Read for Watched<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended || buffer.is_empty() {
            return Ok(0);
        }
        let size = self.input.read(buffer)?;
        self.detector.feed(&buffer[..size]).map_err(io::Error::other)?;
        if size == 0 {
            self.has_ended = true;
            self.detector.finish();
        }
        Ok(size)
    }
}
