//! From a name or a label to an encoding.

use super::{Encoding, REGISTRY};

const SLOT_COUNT: usize = 2048;

const fn counts(byte: &u8) -> bool {
    !matches!(byte, b'-' | b'_' | b' ')
}

fn spelling(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().copied().filter(counts).map(|byte| byte.to_ascii_lowercase())
}

/// The same for all spellings of a name.
const fn first_slot(mut name: &[u8]) -> usize {
    let mut hash = 0u32;
    while let [byte, rest @ ..] = name {
        if counts(byte) {
            hash = hash.rotate_left(5) ^ (*byte | 0x20) as u32;
        }
        name = rest;
    }
    (hash.wrapping_mul(0x9E37_79B1) >> 21) as usize
}

const EMPTY: [u8; 2] = [u8::MAX; 2];

/// A hash table of every name, as its encoding's number and its own, so that opening a converter is cheap.
static SLOTS: [[u8; 2]; SLOT_COUNT] = {
    let (mut slots, mut encoding) = ([EMPTY; SLOT_COUNT], 0);
    while encoding < REGISTRY.len() {
        let (names, mut name) = (REGISTRY[encoding].names, 0);
        while name < names.len() {
            let mut slot = first_slot(names[name].to_bytes());
            while slots[slot][0] != EMPTY[0] {
                slot = (slot + 1) % SLOT_COUNT;
            }
            slots[slot] = [encoding as u8, name as u8];
            name += 1;
        }
        encoding += 1;
    }
    slots
};

impl Encoding {
    /// The encoding that a programmer means by `name`, without regard to case, `-`, `_` and spaces.
    pub fn for_name(name: &str) -> Option<Self> {
        let name = name.as_bytes();
        (first_slot(name)..)
            .map(|slot| SLOTS[slot % SLOT_COUNT])
            .take_while(|slot| *slot != EMPTY)
            .find(|&[encoding, number]| {
                let known = REGISTRY[usize::from(encoding)].names[usize::from(number)].to_bytes();
                known.eq_ignore_ascii_case(name) || spelling(known).eq(spelling(name))
            })
            .map(|[encoding, _]| Self(encoding))
    }

    /// The encoding that a label from the wire means on the web: `iso-8859-1` is windows-1252. A label that the web
    /// lacks or blocks means what the name means, but never UTF-7, which can hide markup.
    pub fn for_label(label: &str) -> Option<Self> {
        const LATIN_5: Encoding = Encoding::named("ISO-8859-9");
        const THAI: Encoding = Encoding::named("ISO-8859-11");
        const TIS_620: Encoding = Encoding::named("TIS-620");
        let label = label.trim_ascii();
        Some(match Self::for_name(label)? {
            Self::UTF_7 => return None,
            Self::US_ASCII | Self::ISO_8859_1 => Self::WINDOWS_1252,
            LATIN_5 => const { Self::named("windows-1254") },
            THAI | TIS_620 => const { Self::named("windows-874") },
            Self::GB2312 => Self::GBK,
            Self::BIG5_HKSCS => Self::BIG5,
            Self::CP949 if label.eq_ignore_ascii_case("windows-949") => Self::EUC_KR,
            Self::UTF_16 | Self::UCS_2 => Self::UTF_16LE,
            other => other,
        })
    }

    /// The encoding with this canonical name. In a constant, any other name fails to compile.
    pub(crate) const fn named(name: &str) -> Self {
        let mut encoding = Self(0);
        while !encoding.c_name().to_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            encoding.0 += 1;
        }
        encoding
    }
}
