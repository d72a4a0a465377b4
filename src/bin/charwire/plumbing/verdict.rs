//! What the detector says of an input.

use super::input::Input;
use super::stream::chunks;
use anyhow::Result;
use charwire::{Detector, Encoding, Hints, Kind};
use std::fmt::{self, Display};
use std::io::{self, Read};

/// A detector that has seen all of `input`, or as much as the `limit` of its hints needs.
pub fn examine(input: impl Read, hints: &Hints, limit: Option<u64>) -> Result<Detector> {
    let mut detector = Detector::new()?;
    detector.set_hints(hints);
    // One byte past the limit tells the detector that what it examined is only a prefix.
    chunks(input.take(limit.map_or(u64::MAX, |limit| limit.saturating_add(1))), |chunk| Ok(detector.feed(chunk)?))?;
    detector.finish();
    Ok(detector)
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub kind: Kind,
    /// `None` for empty and binary input.
    pub encoding: Option<Encoding>,
    /// `None` where no guess can make the output wrong: for ASCII, and for text that is in the target already.
    pub confidence: Option<f64>,
}

impl Verdict {
    /// For input that is to be written in `target`.
    pub fn new(kind: Kind, encoding: Option<Encoding>, target: Encoding, confidence: impl FnOnce() -> f64) -> Self {
        let is_guess = !matches!(kind, Kind::Empty | Kind::Ascii | Kind::Binary) && encoding != Some(target);
        Self { kind, encoding, confidence: is_guess.then(confidence) }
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

    pub fn is_under(&self, least: f64) -> bool {
        self.confidence.is_some_and(|confidence| confidence < least)
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::group(self.kind, self.encoding))?;
        match self.confidence.filter(|_| self.kind != Kind::Mixed) {
            // Rounded down, so that it never seems to reach a threshold that it missed.
            Some(confidence) => write!(f, " at {:.1}%", (confidence * 1e3).floor() / 10.),
            None => Ok(()),
        }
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
