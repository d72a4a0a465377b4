//! What sort of input a reading implies.

use super::{Evidence, chars};
use crate::Encoding;
use crate::detect::model::BIT;
use crate::detect::survey::UTF8_BOM;

/// What sort of input the detector was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// No bytes.
    Empty,
    /// ASCII alone.
    Ascii,
    /// UTF-8, UTF-16 or UTF-32.
    Unicode,
    /// A single-byte extension of ASCII, with bytes 80 to 9F unused.
    Iso8859,
    /// A single-byte extension of ASCII, with bytes 80 to 9F in use.
    Extended,
    /// Any other legacy encoding: multi-byte, shifting or EBCDIC.
    Legacy,
    /// UTF-8 and legacy bytes together.
    Mixed,
    /// Not text.
    Binary,
}

impl Kind {
    /// A name in lower case, such as `iso-8859`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Ascii => "ascii",
            Self::Unicode => "unicode",
            Self::Iso8859 => "iso-8859",
            Self::Extended => "extended",
            Self::Legacy => "legacy",
            Self::Mixed => "mixed",
            Self::Binary => "binary",
        }
    }

    pub(in crate::detect) fn of(Evidence { head, survey, .. }: &Evidence, best: Option<Encoding>) -> Self {
        let Some(best) = best else { return if survey.length == 0 { Self::Empty } else { Self::Binary } };
        let texts = survey.texts(head);
        match best {
            _ if !best.is_ascii_compatible() => match best.name().starts_with("UTF") {
                true => Self::Unicode,
                false => Self::Legacy,
            },
            _ if survey.high == 0 && head[0].is_ascii() => Self::Ascii,
            Encoding::UTF_8 if survey.utf8.strays == 0 => Self::Unicode,
            Encoding::UTF_8 => Self::Mixed,
            _ if survey.utf8.has_sure_block || has_utf8_word(head, best) || has_utf8_word(texts[1], best) => {
                Self::Mixed
            }
            _ if best.byte_table().is_none() => Self::Legacy,
            _ if texts.iter().copied().flatten().any(|byte| matches!(byte, 0x80..0xA0)) => Self::Extended,
            _ => Self::Iso8859,
        }
    }
}

fn has_utf8_word(text: &[u8], legacy: Encoding) -> bool {
    const CLEARLY: i32 = 14 * BIT;
    let mut words = text
        .strip_prefix(UTF8_BOM)
        .unwrap_or(text)
        .split(|&byte| byte <= b' ')
        .filter(|word| !word.is_ascii() && str::from_utf8(word).is_ok());
    words.any(|word| chars::score(Encoding::UTF_8, word).cost() + CLEARLY < chars::score(legacy, word).cost())
}
