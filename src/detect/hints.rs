//! What the caller knows or expects.

use super::model::{BIT, Costs, Guesses, Prior};
use super::scripts::Scripts;
use crate::encoding::EncodingSet;
use crate::{Encoding, ErrorKind, Result};

/// What the caller knows about the input. A label, a language and a fallback tip the balance; the bytes can overrule
/// them.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) declared: Option<Encoding>,
    pub(crate) fallback: Option<Encoding>,
    pub(crate) limit: Option<u64>,
    pub(crate) languages: Option<Prior>,
    /// What those languages make of each encoding.
    pub(super) lanes: Option<Costs>,
    pub(crate) scripts: Option<Scripts>,
    /// For a format in which what looks like a declaration is only text.
    pub(crate) ignores_declaration: bool,
    /// An empty `allowed` allows all.
    allowed: EncodingSet,
    excluded: EncodingSet,
}

impl Hints {
    pub(crate) const NONE: Self = Self {
        declared: None,
        fallback: None,
        limit: None,
        languages: None,
        lanes: None,
        scripts: None,
        ignores_declaration: false,
        allowed: EncodingSet::EMPTY,
        excluded: EncodingSet::EMPTY,
    };

    /// Sets the label that came with the input, in its web meaning: `iso-8859-1` is windows-1252. An empty label
    /// clears the hint; an unknown one does too, and is an error.
    pub fn set_declared(&mut self, label: &str) -> Result<()> {
        self.declared = Encoding::for_label(label);
        if self.declared.is_none() && !label.is_empty() { Err(ErrorKind::UnknownEncoding.into()) } else { Ok(()) }
    }

    /// Sets the languages to expect, as a locale (`ko_KR.eucKR`) or an Accept-Language value (`de-CH, fr;q=0.8`).
    /// Languages that the model lacks are passed over, so an empty list clears the hint. A list of more than 4 KiB is
    /// refused.
    pub fn set_languages(&mut self, list: &str) -> Result<()> {
        if list.len() > 4096 {
            return Err(ErrorKind::TooLarge.into());
        }
        let tags = ranges(list).flat_map(|(range, cost)| tags_for(range).map(|tag| (tag, cost)));
        self.languages = Prior::expecting(tags);
        self.lanes = self.languages.as_ref().map(|languages| {
            let mut costs = Costs::ZERO;
            for lane in Guesses::ALL.lanes() {
                let usual = Prior::of(Guesses::encoding(lane));
                costs.0[lane] = (usual.and(languages).least() - usual.least()) as i16;
            }
            costs
        });
        self.scripts = Scripts::of(ranges(list).map(|(range, _)| range));
        Ok(())
    }

    /// Adds to the encodings that may be answered. Until the first call, all may.
    pub fn allow(&mut self, encoding: Encoding) {
        self.allowed.extend(answers_for(encoding));
    }

    /// Rules an encoding out, even an allowed one.
    pub fn exclude(&mut self, encoding: Encoding) {
        // An extension does not take the encoding that it extends with it.
        let is_apart = matches!(encoding, Encoding::CP949 | Encoding::BIG5_HKSCS);
        self.excluded.extend(answers_for(encoding).filter(|&answer| !is_apart || answer == encoding));
    }

    /// Sets the encoding to prefer when the bytes do not tell, and to convert binary input from.
    pub fn set_fallback(&mut self, encoding: Option<Encoding>) {
        self.fallback = encoding;
    }

    /// Examines only the first `bytes` of the input.
    pub fn set_limit(&mut self, bytes: Option<u64>) {
        self.limit = bytes;
    }

    pub(crate) fn permits(&self, encoding: Encoding) -> bool {
        (self.allowed.is_empty() || self.allowed.contains(encoding)) && !self.excluded.contains(encoding)
    }

    /// Whether the encoding is permitted under the name that the detector answers for it.
    pub(crate) fn permits_reading(&self, encoding: Encoding) -> bool {
        stand_ins(encoding).any(|answer| self.permits(answer))
    }

    pub(super) fn restricts(&self) -> bool {
        !self.allowed.is_empty() || !self.excluded.is_empty()
    }

    /// Whether the caller named the encoding as a possible answer.
    pub(super) fn names(&self, encoding: Encoding) -> bool {
        self.allowed.contains(encoding) && !self.excluded.contains(encoding)
    }

    /// `prior`, with the expected languages favoured.
    #[inline(always)]
    pub(crate) fn weigh(&self, prior: &Prior) -> Prior {
        self.languages.as_ref().map_or_else(|| prior.clone(), |languages| languages.and(prior))
    }
}

/// The encodings that the detector weighs in place of this one, because they read all that it does.
pub(super) fn stand_ins(encoding: Encoding) -> impl Iterator<Item = Encoding> {
    const UTF_8_SIG: Encoding = Encoding::named("UTF-8-SIG");
    let (first, second) = match encoding {
        Encoding::GB2312 | Encoding::GBK => (Encoding::GB18030, None),
        UTF_8_SIG => (Encoding::UTF_8, None),
        Encoding::CP949 => (Encoding::EUC_KR, None),
        Encoding::BIG5_HKSCS => (Encoding::BIG5, None),
        Encoding::UTF_16 => (Encoding::UTF_16LE, Some(Encoding::UTF_16BE)),
        Encoding::UTF_32 => (Encoding::UTF_32LE, Some(Encoding::UTF_32BE)),
        Encoding::UCS_2 | Encoding::UCS_2LE => (Encoding::UTF_16LE, None),
        Encoding::UCS_2BE => (Encoding::UTF_16BE, None),
        Encoding::UCS_4 | Encoding::UCS_4BE => (Encoding::UTF_32BE, None),
        Encoding::UCS_4LE => (Encoding::UTF_32LE, None),
        _ => (encoding, None),
    };
    [first].into_iter().chain(second)
}

fn answers_for(encoding: Encoding) -> impl Iterator<Item = Encoding> {
    let extension = |answer| match answer {
        Encoding::EUC_KR => Encoding::CP949,
        Encoding::BIG5 => Encoding::BIG5_HKSCS,
        _ => answer,
    };
    stand_ins(encoding).flat_map(move |answer| [answer, extension(answer)])
}

/// Each locale or language range that the list accepts, with a cost that grows as its weight falls and its place gets
/// later.
fn ranges(list: &str) -> impl Iterator<Item = (&str, i32)> {
    list.split([',', ':']).zip(0..).filter_map(|(item, place)| {
        let (range, parameter) = item.split_once(';').unwrap_or((item, ""));
        let weight: f64 = parameter.split_once('=').and_then(|(_, q)| q.trim().parse().ok()).unwrap_or(1.);
        let cost = ((1. - weight.clamp(0., 1.)) * f64::from(4 * BIT)) as i32 + place.min(3) * BIT;
        (weight > 0.).then_some((range.trim(), cost))
    })
}

/// The model's tags for a locale or a language range.
fn tags_for(range: &str) -> [&str; 2] {
    let parts = || range.split(['-', '_', '.', '@']);
    let has = |names: &[&str]| parts().skip(1).any(|part| names.iter().any(|name| name.eq_ignore_ascii_case(part)));
    let primary = parts().next().unwrap_or_default();
    let is = |name: &str| primary.eq_ignore_ascii_case(name);
    match primary {
        _ if is("zh") && has(&["Hans", "CN", "SG"]) && !has(&["Hant"]) => ["zh-Hans", ""],
        _ if is("zh") && has(&["Hant", "TW", "HK", "MO"]) => ["zh-Hant", ""],
        _ if is("zh") => ["zh-Hans", "zh-Hant"],
        _ if is("no") || is("nn") => ["nb", ""],
        _ if is("iw") => ["he", ""],
        _ if is("fil") => ["tl", ""],
        _ if is("kmr") => ["ku", ""],
        // In Latin letters, these are all but Croatian.
        _ if is("bs") || is("sr") => ["hr", "sr"],
        _ => [primary, ""],
    }
}
