//! What names mean to glibc's iconv, where that is not what they mean to the converter.

use super::charsets::CHARSETS;
use super::name_list::{Key, NameIndex, Names, names};
use super::{Codec, Encoding, Form, Order};

/// A charset of glibc's.
pub struct Charset {
    pub names: Names,
    pub form: Form,
    /// In order: each character that it lacks but writes as another, and that other.
    pub best_fits: &'static [[u16; 2]],
}

const NATIVE: Order = if cfg!(target_endian = "big") { Order::Big } else { Order::Little };

/// The forms in the byte order of the machine, and whether each has a BOM.
static IN_NATIVE_ORDER: [(Names, Form, bool); 5] = [
    (names!("UTF-16"), Form::Utf16(NATIVE), true),
    (names!("UTF-32"), Form::Utf32(NATIVE), true),
    (names!("UNICODE csUnicode"), Form::Ucs2(NATIVE), true),
    (names!("UCS-2 ISO-10646/UCS2 OSF00010100 OSF00010101 OSF00010102"), Form::Ucs2(NATIVE), false),
    (names!("WCHAR_T"), if cfg!(windows) { Form::Utf16(NATIVE) } else { Form::Utf32(NATIVE) }, false),
];

const fn names_of(number: usize) -> Names {
    if number < CHARSETS.len() { CHARSETS[number].names } else { IN_NATIVE_ORDER[number - CHARSETS.len()].0 }
}

static INDEX: NameIndex<512> = {
    let (mut index, mut number) = (NameIndex::EMPTY, 0);
    while number < CHARSETS.len() + IN_NATIVE_ORDER.len() {
        index.add(number, names_of(number));
        number += 1;
    }
    index
};

/// What a name means in the iconv interface.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub codec: Codec,
    /// It is `WCHAR_T`, which glibc converts to in one step and not two.
    pub is_wide: bool,
    best_fits: &'static [[u16; 2]],
}

impl Meaning {
    /// glibc's meaning, or for a name that glibc lacks the converter's.
    pub fn of(name: &[u8]) -> Option<Self> {
        let plain = |codec| Self { codec, is_wide: false, best_fits: &[] };
        let key = Key::new(name);
        let Some(number) = INDEX.find(key, names_of) else {
            return Encoding::for_key(key).map(|encoding| plain(encoding.codec()));
        };
        Some(match CHARSETS.get(number) {
            Some(&Charset { form, best_fits, .. }) => Self { best_fits, ..plain(Codec::new(form, false)) },
            None => {
                let (names, form, has_bom) = IN_NATIVE_ORDER[number - CHARSETS.len()];
                Self { is_wide: names.start_with("WCHAR_T"), ..plain(Codec::new(form, has_bom)) }
            }
        })
    }

    /// The character that is written, unasked and uncounted, in place of one that the charset lacks.
    pub fn best_fit(&self, c: char) -> Option<char> {
        let found = self.best_fits.binary_search_by_key(&c.into(), |fit| u32::from(fit[0])).ok()?;
        char::from_u32(self.best_fits[found][1].into())
    }
}
