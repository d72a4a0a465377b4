//! Asks the detector what some bytes are.

use crate::{Detector, Encoding, Hints, Result};

/// A detector that is made when it is first needed, and then used again.
#[derive(Default)]
pub struct Guesser(Option<Detector>);

impl Guesser {
    /// The detector, with no input.
    pub fn start(&mut self, hints: &Hints) -> Result<&mut Detector> {
        let detector = match &mut self.0 {
            Some(detector) => detector,
            unmade => unmade.insert(Detector::new()?),
        };
        detector.reset();
        detector.set_hints(hints);
        Ok(detector)
    }

    /// The detector, having seen `bytes`.
    pub fn examine(&mut self, bytes: &[u8], is_whole: bool, hints: &Hints) -> Result<&mut Detector> {
        let detector = self.start(hints)?;
        detector.feed(bytes)?;
        if is_whole {
            detector.finish();
        }
        Ok(detector)
    }

    /// The detector as it was left.
    pub fn resume(&mut self) -> &mut Detector {
        self.0.as_mut().expect("started")
    }
}

/// Whether the encoding can share a line with UTF-8.
pub fn is_legacy(encoding: Encoding) -> bool {
    const CESU_8: Encoding = Encoding::named("CESU-8");
    !encoding.has_state()
        && !encoding.moves_ascii_letters()
        && ![Encoding::UTF_8, CESU_8, Encoding::US_ASCII].contains(&encoding)
}

/// The hints, for bytes that are known to be in such an encoding.
pub fn legacy_only(hints: &Hints) -> Hints {
    let mut hints = hints.clone();
    Encoding::all().filter(|&encoding| !is_legacy(encoding)).for_each(|encoding| hints.exclude(encoding));
    hints.limit = None;
    hints
}
