//! What sort of input a reading implies.

use super::chars::shares_ascii;
use super::evidence::Evidence;
use crate::Encoding;
use crate::simd::ByteSet;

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
    /// More than one encoding: UTF-8 and legacy bytes, two legacy encodings, or UTF-16 and 8-bit text.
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

    /// The kind of text that is all in this encoding.
    pub(crate) fn of_text(encoding: Encoding, texts: [&[u8]; 2]) -> Self {
        const C1: ByteSet = ByteSet::spanning(&[(0x80, 0x9F)]);
        let has = |values: ByteSet| texts.iter().any(|text| values.find(text).is_some());
        match encoding {
            _ if shares_ascii(encoding) && !has(ByteSet::ALL) => Self::Ascii,
            _ if encoding.is_unicode() && encoding != Encoding::GB18030 => Self::Unicode,
            _ if !shares_ascii(encoding) || encoding.byte_table().is_none() => Self::Legacy,
            _ if has(C1) => Self::Extended,
            _ => Self::Iso8859,
        }
    }

    pub(super) fn of_unmixed(Evidence { head, texts, tally, .. }: &Evidence, best: Encoding) -> Self {
        // The sample leaves out what is plainly UTF-8.
        if best == Encoding::UTF_8 && tally.high > 0 { Self::Unicode } else { Self::of_text(best, [head, texts[1]]) }
    }
}
