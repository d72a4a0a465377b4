//! What a charset label means, and what becomes of one that means nothing.

use super::error_at;
use super::reader::Reader;
use crate::{Encoding, ErrorKind, Result};
use std::ops::Range;

/// What a label says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// There is none, or it admits that the sender did not know.
    Absent,
    Known(Encoding),
    Unknown,
}

impl Label {
    /// Only mail may use UTF-7, which can hide markup.
    pub fn of(label: &[u8], is_mail: bool) -> Self {
        const ADMISSIONS: [&str; 3] = ["", "unknown-8bit", "x-unknown"];
        let Ok(label) = str::from_utf8(label.trim_ascii()) else { return Self::Unknown };
        match Encoding::for_name(label) {
            Some(encoding @ (Encoding::UTF_7 | Encoding::UTF_16)) if is_mail => Self::Known(encoding),
            None if ADMISSIONS.iter().any(|known| known.eq_ignore_ascii_case(label)) => Self::Absent,
            _ => Encoding::for_label(label).map_or(Self::Unknown, Self::Known),
        }
    }

    /// The encoding, for a caller who wants nothing but that.
    pub fn encoding(self) -> Result<Option<Encoding>> {
        match self {
            Self::Absent => Ok(None),
            Self::Known(encoding) => Ok(Some(encoding)),
            Self::Unknown => Err(ErrorKind::UnknownEncoding.into()),
        }
    }

    /// The encoding to read with. An unknown label is an error or a counted fault: in mail it may well name a 7-bit
    /// encoding, which no detection would notice.
    pub fn heed(self, span: Range<usize>, reader: &mut Reader) -> Result<Option<Encoding>> {
        let options = reader.options;
        if self == Self::Unknown && (options.strict || options.mail && !options.replace) {
            return Err(error_at(ErrorKind::UnknownEncoding, span, c"the charset is unknown"));
        }
        reader.out.replaced += u64::from(self == Self::Unknown);
        Ok(self.encoding().unwrap_or(None))
    }
}
