//! The character sets of the 7-bit encodings that shift, and which of them each encoding has. Each set is that of an
//! EUC encoding or an ISO page, with the high bits off.

use super::{MultiByte, Page, Step, pages, sets};
use Set::*;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Set {
    #[default]
    Ascii,
    JisRoman,
    JisKana,
    JisX0208,
    JisX0212,
    /// The first plane of JIS X 0213, in the edition of 2000.
    JisX0213Of2000,
    JisX0213Of2004,
    JisX0213Plane2,
    KsX1001,
    Gb2312,
    IsoIr165,
    /// A plane of CNS 11643.
    Cns(u8),
    /// The high half of ISO-8859-1.
    Latin,
    /// The high half of ISO-8859-7.
    Greek,
}

/// The ten characters that JIS X 0213 gained in 2004.
const ADDED_IN_2004: [[u8; 2]; 10] = [*b".!", *b"/~", *b"OT", *b"O~", *b"t'", *b"~z", *b"~{", *b"~|", *b"~}", *b"~~"];

/// One of the encodings.
pub struct Iso2022 {
    /// The escapes that are read. A set is announced with the first of its own.
    pub escapes: &'static [(&'static [u8], Set)],
    /// The sets that are written, the preferred ones first.
    pub written: &'static [Set],
    /// EUC-JP, EUC-CN, EUC-KR and EUC-TW, in the editions that it takes its sets from.
    tables: [&'static MultiByte; 4],
    /// Microsoft's: half-width katakana are also read after SO and as high bytes, and are widened if they have no set.
    pub has_loose_kana: bool,
    /// Half-width katakana are written between SO and SI.
    pub shifts_kana: bool,
    /// glibc's: ESC, SO and SI that do not shift are text, and a bad code is one byte long.
    pub is_glibcs: bool,
}

const JP_ESCAPES: &[(&[u8], Set)] = &[
    (b"\x1B(B", Ascii),
    (b"\x1B$B", JisX0208),
    (b"\x1B(J", JisRoman),
    (b"\x1B$@", JisX0208),
    (b"\x1B(I", JisKana),
    (b"\x1B$(D", JisX0212),
    (b"\x1B&@\x1B$B", JisX0208),
];
const JP_2_ESCAPES: &[(&[u8], Set)] = &[
    (b"\x1B(B", Ascii),
    (b"\x1B$B", JisX0208),
    (b"\x1B(J", JisRoman),
    (b"\x1B$@", JisX0208),
    (b"\x1B(I", JisKana),
    (b"\x1B$(D", JisX0212),
    (b"\x1B$A", Gb2312),
    (b"\x1B$(C", KsX1001),
    (b"\x1B.A", Latin),
    (b"\x1B.F", Greek),
    // Python writes this one.
    (b"\x1B$(A", Gb2312),
];
const JP_3_ESCAPES: &[(&[u8], Set)] = &[
    (b"\x1B(B", Ascii),
    (b"\x1B$B", JisX0208),
    (b"\x1B(J", JisRoman),
    (b"\x1B$@", JisX0208),
    (b"\x1B(I", JisKana),
    (b"\x1B$(O", JisX0213Of2000),
    (b"\x1B$(Q", JisX0213Of2004),
    (b"\x1B$(P", JisX0213Plane2),
];
const CN_ESCAPES: &[(&[u8], Set)] = &[
    (b"\x1B$)A", Gb2312),
    (b"\x1B$)G", Cns(1)),
    (b"\x1B$*H", Cns(2)),
    (b"\x1B$+I", Cns(3)),
    (b"\x1B$+J", Cns(4)),
    (b"\x1B$+K", Cns(5)),
    (b"\x1B$+L", Cns(6)),
    (b"\x1B$+M", Cns(7)),
    (b"\x1B$)E", IsoIr165),
];

const WIDE: [&MultiByte; 4] = [&sets::EUC_JP, &sets::GB2312, &sets::EUC_KR, &sets::EUC_TW];
const STANDARD: [&MultiByte; 4] = [&sets::GLIBC_EUC_JP, &sets::GLIBC_EUC_CN, &sets::GLIBC_EUC_KR, &sets::GLIBC_EUC_TW];

pub static JP: Iso2022 = Iso2022::new(JP_ESCAPES, WIDE, &[Ascii, JisRoman, JisX0208]);
pub static CP50220: Iso2022 = Iso2022 { has_loose_kana: true, ..JP };
pub static CP50221: Iso2022 = Iso2022 { written: &[Ascii, JisRoman, JisX0208, JisKana], ..CP50220 };
pub static CP50222: Iso2022 = Iso2022 { shifts_kana: true, ..CP50221 };
pub static JP_1: Iso2022 = Iso2022::new(JP_ESCAPES, STANDARD, &[Ascii, JisRoman, JisX0208, JisX0212]);
pub static JP_2: Iso2022 =
    Iso2022::new(JP_2_ESCAPES, STANDARD, &[Ascii, JisRoman, JisX0208, JisX0212, Latin, Greek, Gb2312, KsX1001]);
pub static JP_3: Iso2022 =
    Iso2022::new(JP_3_ESCAPES, STANDARD, &[Ascii, JisX0208, JisX0213Of2000, JisX0213Of2004, JisX0213Plane2]);
pub static JP_2004: Iso2022 = Iso2022 { written: &[Ascii, JisX0208, JisX0213Of2004, JisX0213Plane2], ..JP_3 };
pub static KR: Iso2022 = Iso2022::new(&[(b"\x1B$)C", KsX1001)], WIDE, &[Ascii, KsX1001]);
pub static CN: Iso2022 = Iso2022::new(CN_ESCAPES, WIDE, &[Ascii, Gb2312, Cns(1), Cns(2)]);
pub static HZ: Iso2022 = Iso2022::new(&[], WIDE, &[Ascii, Gb2312]);

pub static GLIBC_JP: Iso2022 = JP.as_in_glibc(4, JP.written);
pub static GLIBC_JP_2: Iso2022 =
    JP_2.as_in_glibc(10, &[Ascii, JisRoman, JisX0208, JisX0212, Latin, Greek, Gb2312, KsX1001, JisKana]);
pub static GLIBC_JP_3: Iso2022 =
    JP_3.as_in_glibc(8, &[Ascii, JisRoman, JisX0208, JisKana, JisX0213Of2000, JisX0213Of2004, JisX0213Plane2]);
pub static GLIBC_KR: Iso2022 = KR.as_in_glibc(1, KR.written);
pub static GLIBC_CN: Iso2022 = CN.as_in_glibc(3, &[Ascii, Gb2312, Cns(2), Cns(1)]);
pub static GLIBC_CN_EXT: Iso2022 =
    CN.as_in_glibc(9, &[Ascii, Gb2312, Cns(2), IsoIr165, Cns(1), Cns(3), Cns(4), Cns(5), Cns(6), Cns(7)]);

impl Iso2022 {
    const fn new(escapes: &'static [(&[u8], Set)], tables: [&'static MultiByte; 4], written: &'static [Set]) -> Self {
        Self { escapes, written, tables, has_loose_kana: false, shifts_kana: false, is_glibcs: false }
    }

    /// glibc knows only the first `escapes`.
    const fn as_in_glibc(&self, escapes: usize, written: &'static [Set]) -> Self {
        Self { is_glibcs: true, ..Self::new(self.escapes.split_at(escapes).0, STANDARD, written) }
    }

    /// The EUC encoding whose pairs it has, if any.
    pub const fn paired_set(&self) -> Option<&'static MultiByte> {
        if matches!(self.written, [.., JisX0213Plane2]) { Some(&sets::EUC_JIS_2004) } else { None }
    }

    /// Whether it writes half-width katakana as full-width ones.
    pub fn widens_kana(&self) -> bool {
        self.has_loose_kana && !self.written.contains(&JisKana)
    }

    /// Whether a set of 96 characters also has the C1 controls.
    pub fn has_c1_in(&self, set: Option<Set>) -> bool {
        self.is_glibcs && set == Some(Latin)
    }

    /// The EUC encoding that holds a set of two-byte codes, and the bytes that come before them there.
    #[inline(always)]
    fn home(&self, set: Set) -> (&'static MultiByte, [u8; 2], usize) {
        let [japanese, chinese, korean, taiwanese] = self.tables;
        match set {
            JisX0212 => (japanese, [0, 0x8F], 1),
            JisX0213Of2000 | JisX0213Of2004 => (&sets::EUC_JIS_2004, [0; 2], 0),
            JisX0213Plane2 => (&sets::EUC_JIS_2004, [0, 0x8F], 1),
            Gb2312 | IsoIr165 => (chinese, [0; 2], 0),
            KsX1001 => (korean, [0; 2], 0),
            Cns(1) => (taiwanese, [0; 2], 0),
            Cns(plane) => (taiwanese, [0x8E, 0xA0 + plane], 2),
            _ => (japanese, [0; 2], 0),
        }
    }

    /// The EUC encoding whose codes of two bytes are the set, for the sets that most text is in.
    #[inline(always)]
    pub fn main_table(&self, set: Set) -> Option<&'static MultiByte> {
        matches!(set, JisX0208 | Gb2312 | KsX1001).then(|| self.home(set).0)
    }

    /// What a row and a cell read as in a set of two-byte codes, with the length 2.
    #[inline(always)]
    pub fn read(&self, set: Set, row: u8, cell: u8) -> Option<Step> {
        if set == IsoIr165
            && let Some(own) = sets::ISO_IR_165.double([row, cell])
        {
            return Some(own);
        }
        let (table, [a, b], prefix_length) = self.home(set);
        let common = table.read_common([row | 0x80, cell | 0x80]).filter(|_| prefix_length == 0);
        let rare = || table.read(&[a, b, row | 0x80, cell | 0x80][2 - prefix_length..]);
        match common.map_or_else(rare, |c| Step::Char(c, 2)) {
            // GB18030 fills the gaps of GB 2312 with private use.
            Step::Char('\u{E000}'..='\u{F8FF}', _) if matches!(set, Gb2312 | IsoIr165) => None,
            Step::Char(c, length) if usize::from(length) == prefix_length + 2 => Some(Step::Char(c, 2)),
            pair @ Step::Pair(..) => Some(pair),
            _ => None,
        }
    }

    /// A character's code in a set. The second byte is 0 if it has only one.
    #[inline(always)]
    pub fn code(&self, set: Set, c: char) -> Option<[u8; 2]> {
        match (set, c) {
            // In the text, these would change how the rest reads.
            (_, '\x1B' | '\x0E' | '\x0F') if !self.is_glibcs => None,
            (Ascii, ..='\x7F') => Some([c as u8, 0]),
            (JisRoman, '¥') => Some([b'\\', 0]),
            (JisRoman, '‾') => Some([b'~', 0]),
            (JisRoman, '\\' | '~') => None,
            (JisRoman, ..='\x7F') if c > ' ' || !self.is_glibcs => Some([c as u8, 0]),
            (JisKana, '\u{FF61}'..='\u{FF9F}') => Some([(c as u32 - 0xFF40) as u8, 0]),
            (Ascii | JisRoman | JisKana, _) | (_, ..='\x7F') | (JisX0208, '¥' | '‾') => None,
            (IsoIr165, _) => sets::ISO_IR_165.write(c).map(|([row, cell, ..], _)| [row, cell]),
            (Latin | Greek, _) => {
                let byte = set.page()?.byte(c.try_into().ok()?)?;
                (byte >= 0xA0 || self.has_c1_in(Some(set))).then_some([byte & 0x7F, 0])
            }
            _ => {
                let (table, prefix, prefix_length) = self.home(set);
                let (row, cell) = match (table.write(c)?, prefix_length) {
                    (([row @ 0xA1..=0xFE, cell, ..], 2), 0) => (row, cell),
                    (([shift, row, cell, _], 3), 1) if shift == prefix[1] => (row, cell),
                    (([shift, plane, row, cell], 4), 2) if [shift, plane] == prefix => (row, cell),
                    _ => return None,
                };
                Some([row & 0x7F, cell & 0x7F]).filter(|code| set != JisX0213Of2000 || !ADDED_IN_2004.contains(code))
            }
        }
    }
}

impl Set {
    /// The page that a set of 96 characters is the high half of.
    pub fn page(self) -> Option<&'static Page> {
        match self {
            Latin => Some(&pages::ISO_8859_1),
            Greek => Some(&pages::ISO_8859_7),
            _ => None,
        }
    }
}
