//! The single-byte pages that text gets misread in, looked up backwards.

use crate::Encoding;
use crate::clean::judge::BIT;

/// Each page with the cost, in bits, of its being the one that misread some UTF-8.
const PAGES: [(&str, i32); 23] = [
    ("windows-1252", 0),
    ("windows-1251", 3),
    ("windows-1250", 3),
    ("macintosh", 3),
    ("IBM437", 4),
    ("IBM850", 4),
    ("ISO-8859-15", 7),
    ("ISO-8859-2", 4),
    ("windows-1254", 4),
    ("windows-1257", 5),
    ("windows-1253", 5),
    ("windows-1256", 5),
    ("KOI8-R", 5),
    ("IBM866", 5),
    ("IBM852", 6),
    ("KOI8-U", 7),
    ("windows-1255", 7),
    ("windows-1258", 7),
    ("windows-874", 7),
    ("ISO-8859-7", 8),
    ("ISO-8859-13", 8),
    ("x-mac-cyrillic", 8),
    ("x-mac-ce", 8),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Page(usize);

impl Page {
    pub const WINDOWS_1252: Self = Self(0);
    pub const WINDOWS_1251: Self = Self(1);
    pub const WINDOWS_1253: Self = Self(10);

    /// The pages whose bits are set, the likeliest first.
    pub fn each(set: u32) -> impl Iterator<Item = Self> {
        (0..PAGES.len()).map(Self).filter(move |page| page.is_among(set))
    }

    pub fn is_among(self, set: u32) -> bool {
        set >> self.0 & 1 != 0
    }

    pub fn rarity(self) -> i32 {
        PAGES[self.0].1 * BIT
    }

    /// The high byte that shows as this character.
    #[inline]
    pub fn byte(self, char: char) -> Option<u8> {
        Some(TABLE.bytes[row(char)][self.0]).filter(|&byte| byte != 0)
    }
}

/// The pages in which a character's byte plays each part in UTF-8, a bit each.
#[derive(Clone, Copy)]
pub struct Roles {
    pub lead: u32,
    /// Leads of three or four bytes.
    pub long_lead: u32,
    pub continuation: u32,
}

impl Roles {
    #[inline]
    pub fn of(char: char) -> Self {
        TABLE.roles[row(char)]
    }
}

/// The high byte that shows as this character in windows-1252 or in Latin-1.
#[inline]
pub fn windows_1252_byte(char: char) -> Option<u8> {
    Page::WINDOWS_1252.byte(char)
}

/// What a C1 control's byte is in windows-1252. Other characters stay.
#[inline]
pub fn as_windows_1252(char: char) -> char {
    match char {
        '\u{80}'..='\u{9F}' => char::from_u32(const { units("windows-1252") }[char as usize].into()).unwrap_or(char),
        _ => char,
    }
}

const fn units(name: &str) -> &'static [u16; 256] {
    Encoding::named(name).byte_table().expect("a single-byte page")
}

/// The pages' characters are below this, but for the Apple logo and two ligatures.
const DENSE: usize = 0x2700;
const ROWS: usize = 1024;

struct Table {
    /// Row 0 is that of the characters that no page has.
    rows: [u16; DENSE + 3],
    bytes: [[u8; PAGES.len()]; ROWS],
    roles: [Roles; ROWS],
}

const fn slot(code: usize) -> usize {
    match code {
        ..DENSE => code,
        0xF8FF => DENSE,
        0xFB01 => DENSE + 1,
        0xFB02 => DENSE + 2,
        _ => 0,
    }
}

#[inline]
fn row(char: char) -> usize {
    usize::from(TABLE.rows[slot(char as usize)]) % ROWS
}

static TABLE: Table = {
    let roles = [Roles { lead: 0, long_lead: 0, continuation: 0 }; ROWS];
    let mut table = Table { rows: [0; DENSE + 3], bytes: [[0; PAGES.len()]; ROWS], roles };
    let (mut page, mut used) = (0, 1);
    while page < PAGES.len() {
        let units = units(PAGES[page].0);
        // A page with the letters of Latin-1 stands for its ISO twin too, which has controls for punctuation.
        let has_twin = units[0xC3] == 0xC3 && units[0x93] == 0x201C;
        let mut byte = 0x80;
        while byte <= 0xFF {
            table.add(units[byte] as usize, page, byte as u8, &mut used);
            // Some decoders pass an unassigned byte through.
            if units[byte] == 0xFFFD || (has_twin && byte < 0xA0) {
                table.add(byte, page, byte as u8, &mut used);
            }
            byte += 1;
        }
        page += 1;
    }
    table
};

impl Table {
    const fn add(&mut self, code: usize, page: usize, byte: u8, used: &mut u16) {
        let slot = slot(code);
        if slot < 0x80 {
            return;
        }
        if self.rows[slot] == 0 {
            self.rows[slot] = *used;
            *used += 1;
        }
        let row = self.rows[slot] as usize;
        self.bytes[row][page] = byte;
        self.roles[row].lead |= (matches!(byte, 0xC2..=0xF4) as u32) << page;
        self.roles[row].long_lead |= (matches!(byte, 0xE0..=0xF4) as u32) << page;
        self.roles[row].continuation |= (matches!(byte, 0x80..=0xBF) as u32) << page;
    }
}
