//! What other code may ask of an encoding. Each answer follows from its form in the registry.

use super::{CodeList, Encoding, Form};

impl Encoding {
    /// Whether it is a form of Unicode, and so may start with a BOM.
    pub(crate) const fn is_unicode(self) -> bool {
        match self.form() {
            Form::Utf8 | Form::Utf16(_) | Form::Ucs2(_) | Form::Utf32(_) | Form::Cesu8 { .. } | Form::Utf7(_) => true,
            Form::MultiByte(set) => set.has_all_of_unicode(),
            _ => false,
        }
    }

    /// Whether it has no state and reads any ASCII text as that text.
    pub(crate) const fn is_ascii_compatible(self) -> bool {
        match self.form() {
            Form::Utf8 | Form::Cesu8 { .. } => true,
            Form::Page(page) => page.extends_ascii,
            Form::Prefixed(mixed) => mixed.page.extends_ascii,
            Form::MultiByte(set) => set.extends_ascii(),
            _ => false,
        }
    }

    /// Whether it is a 7-bit encoding that shifts between character sets: ISO-2022 or HZ.
    pub(crate) const fn shifts(self) -> bool {
        self.is_iso_2022() || matches!(self.form(), Form::Hz)
    }

    /// Whether it shifts with the controls ESC, SO and SI.
    pub(crate) const fn is_iso_2022(self) -> bool {
        matches!(self.form(), Form::Iso2022Jp(_) | Form::Iso2022Kr(_) | Form::Iso2022Cn(_))
    }

    /// Whether what a byte means can depend on a shift or a mark before it, so that only a `Decoder` can read it.
    pub(crate) const fn has_state(self) -> bool {
        self.shifts() || matches!(self.form(), Form::Utf7(_) | Form::Mixed(_) | Form::Marc8(_))
    }

    /// Whether ASCII text at the start of a stream reads as itself. HZ and UTF-7 give `~` and `+` other meanings.
    pub(crate) const fn starts_in_ascii(self) -> bool {
        self.is_ascii_compatible() || self.is_iso_2022() || matches!(self.form(), Form::Marc8(_))
    }

    pub(crate) const fn is_ebcdic(self) -> bool {
        matches!(self.form(), Form::Page(page) if page.is_ebcdic()) || matches!(self.form(), Form::Mixed(_))
    }

    /// The bytes in a code unit: 2 in UTF-16 and UCS-2, 4 in UTF-32, and else 1.
    pub(crate) const fn unit_length(self) -> usize {
        self.form().unit_length()
    }

    /// Whether ASCII's letters are other bytes in it, as in UTF-16 and EBCDIC.
    pub(crate) const fn moves_ascii_letters(self) -> bool {
        self.unit_length() > 1 || self.is_ebcdic()
    }
}

impl Form {
    pub(crate) const fn unit_length(self) -> usize {
        match self {
            Self::Utf16(_) | Self::Ucs2(_) => 2,
            Self::Utf32(_) => 4,
            _ => 1,
        }
    }

    /// The list that has the pairs which it writes.
    pub(crate) const fn pair_list(self) -> Option<&'static CodeList> {
        match self {
            Self::MultiByte(set) => set.pair_list(),
            Self::Iso2022Jp(encoding) => match encoding.paired_set() {
                Some(set) => set.pair_list(),
                None => None,
            },
            _ => None,
        }
    }
}
