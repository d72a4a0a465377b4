//! The languages that the model knows, and their vector lanes. The trainer compiles this file too.

use super::layout::{BIT, Role};
use std::ffi::CStr;
use std::ops::Range;

/// An alphabet with an n-gram table of its own. A word is a run of letters of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Cyrillic,
    Arabic,
    Cjk,
    HalfWidthKana,
    Greek,
    Hebrew,
    Thai,
    Georgian,
    Armenian,
    Devanagari,
    Bengali,
    Tamil,
    /// Any other. All its letters cost the same.
    Other,
    /// Last, since it is by far the widest.
    Latin,
}

impl Script {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = {
        use Script::*;
        [Cyrillic, Arabic, Cjk, HalfWidthKana, Greek, Hebrew, Thai, Georgian, Armenian, Devanagari, Bengali, Tamil,
            Other, Latin]
    };

    /// Its languages, as BCP 47 tags.
    #[rustfmt::skip]
    pub const fn tags(self) -> &'static [&'static CStr] {
        match self {
            Self::Latin => &[
                c"en", c"af", c"az", c"br", c"ca", c"cs", c"cy", c"da", c"de", c"eo", c"es", c"et", c"eu", c"fi", c"fr",
                c"fy", c"ga", c"gl", c"hr", c"hsb", c"hu", c"id", c"is", c"it", c"ku", c"lt", c"lv", c"mt", c"nb", c"nl",
                c"pl", c"pt", c"ro", c"sk", c"sl", c"sq", c"sv", c"sw", c"tl", c"tr", c"uz", c"vi",
            ],
            Self::Cyrillic => &[c"ru", c"be", c"bg", c"kk", c"ky", c"mk", c"mn", c"sr", c"tg", c"tt", c"uk"],
            Self::Arabic => &[c"ar", c"fa", c"ur"],
            Self::Cjk => &[c"ja", c"ko", c"zh-Hans", c"zh-Hant"],
            Self::HalfWidthKana => &[c"ja"],
            Self::Greek => &[c"el"],
            Self::Hebrew => &[c"he", c"yi"],
            Self::Thai => &[c"th"],
            Self::Georgian => &[c"ka"],
            Self::Armenian => &[c"hy"],
            Self::Devanagari => &[c"hi", c"mr", c"ne"],
            Self::Bengali => &[c"bn"],
            Self::Tamil => &[c"ta"],
            Self::Other => &[],
        }
    }

    /// A lane for each of its languages, then the open lane, which stands for any other language in the script.
    pub const fn lanes(self) -> Range<usize> {
        let (mut start, mut index) = (0, 0);
        loop {
            match Self::ALL[index] {
                // Japanese is one language in both.
                Self::HalfWidthKana if index == self as usize => {
                    return Self::Cjk.lanes().start..Self::Cjk.lanes().start + 1;
                }
                Self::HalfWidthKana => {}
                script if index == self as usize => return start..start + script.tags().len() + 1,
                script => start += script.tags().len() + 1,
            }
            index += 1;
        }
    }

    /// The cost of meeting a letter that its table lacks.
    pub const fn unknown_letter(self) -> i32 {
        if matches!(self, Self::Other) { 4 * BIT } else { 13 * BIT }
    }

    /// The role of its words.
    pub const fn role(self) -> Role {
        match self {
            Self::Latin => Role::Latin,
            Self::Cjk | Self::HalfWidthKana | Self::Thai => Role::RunOn,
            _ => Role::Spaced,
        }
    }
}

/// After English, the languages that are written most, and those that are written least.
pub const LARGE: &str = "ar de es fr it ja ko nl pl pt ru tr zh-Hans zh-Hant";
pub const REGIONAL: &str = "az br cy eo eu fy ga gl hsb is ku ky mn mt sw tg tl tt uz yi";

/// The Latin letters that are typed for Cyrillic ones, and the other way round, because they look the same.
#[rustfmt::skip]
pub const LOOK_ALIKES: [(u8, char); 20] = [
    (b'a', 'а'), (b'c', 'с'), (b'e', 'е'), (b'i', 'і'), (b'o', 'о'), (b'p', 'р'), (b'x', 'х'), (b'y', 'у'), (b'A', 'А'),
    (b'B', 'В'), (b'C', 'С'), (b'E', 'Е'), (b'H', 'Н'), (b'I', 'І'), (b'K', 'К'), (b'M', 'М'), (b'O', 'О'), (b'P', 'Р'),
    (b'T', 'Т'), (b'X', 'Х'),
];

/// The costs that one vector holds.
pub const VECTOR: usize = 16;
/// How many lanes are read at once for a Latin letter, and for any other.
pub const WIDE: usize = (Script::Latin.tags().len() + 1).next_multiple_of(VECTOR);
pub const NARROW: usize = {
    let (mut most, mut index) = (0, 0);
    while index < Script::Latin as usize {
        assert!(Script::ALL[index] as usize == index);
        let count = Script::ALL[index].tags().len() + 1;
        most = if count > most { count } else { most };
        index += 1;
    }
    assert!(most <= WIDE);
    most.next_multiple_of(VECTOR)
};
/// All lanes, with room for the last script's whole vectors.
pub const LANES: usize = (Script::Latin.lanes().start + WIDE).next_multiple_of(VECTOR);
