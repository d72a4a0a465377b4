//! The single-byte pages, as Rust source.

use crate::glibc::Glibc;
use crate::sources::{icu_read, java_page, python_page, web_read};
use std::array;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub type Page = [Option<char>; 256];

const FROM_WEB: &str = "ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8 ISO-8859-10 \
    ISO-8859-13 ISO-8859-14 ISO-8859-15 ISO-8859-16 windows-874 windows-1250 windows-1251 windows-1252 windows-1253 \
    windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 KOI8-R KOI8-U IBM866 macintosh x-mac-cyrillic \
    x-user-defined";
const FROM_GLIBC: &str = "US-ASCII ISO-8859-1 ISO-8859-9 ISO-8859-11 TIS-620 KOI8-T RK1048 PT154 VISCII IBM437 CP737 \
    IBM775 IBM850 IBM852 IBM855 IBM857 IBM858 IBM860 IBM861 IBM862 IBM863 IBM864 IBM865 IBM869 MAC-CENTRALEUROPE \
    IBM037 IBM273 IBM500 IBM1047 IBM1140 CP1125 MIK HP-ROMAN8 TCVN ARMSCII-8 GEORGIAN-PS MAC-SAMI";
/// The single bytes of encodings that also have codes of two.
const HALVES_FROM_GLIBC: &str = "ISO_6937 IBM930 IBM933 IBM935 IBM937 IBM939";
const FROM_ICU: &str = "x-mac-greek x-mac-turkish GSM0338";
const EBCDIC_FROM_ICU: &str = "IBM424 IBM875 IBM1026 IBM277 IBM278 IBM280 IBM284 IBM285 IBM297 IBM870 IBM871 IBM1025 \
    IBM1141 IBM1142 IBM1143 IBM1144 IBM1145 IBM1146 IBM1147 IBM1148 IBM1149";
const FROM_PYTHON: &str = "mac-arabic mac-croatian mac-farsi mac-romanian";
const FROM_JAVA: [(&str, &str); 2] = [("mac-hebrew", "x-MacHebrew"), ("mac-thai", "x-MacThai")];

fn web(name: &str) -> Page {
    let encoding = encoding_rs::Encoding::for_label(name.as_bytes()).expect("a label");
    array::from_fn(|byte| web_read(encoding, &[byte as u8]))
}

pub fn glibc(name: &str) -> Page {
    let decoder = Glibc::open(name);
    array::from_fn(|byte| decoder.read(&[byte as u8]))
}

pub fn icu(name: &str, line_feed: u8) -> Page {
    // GSM's escape would take the separator with it.
    let code = |byte| vec![if name == "GSM0338" && byte == 0x1B { 0xFF } else { byte }];
    icu_read(name, line_feed, &Vec::from_iter((0..=255).map(code))).try_into().expect("one a byte")
}

fn from_text(text: &str) -> Page {
    let chars = text.chars().map(|c| Some(c).filter(|&c| c != char::REPLACEMENT_CHARACTER));
    Vec::from_iter(chars).try_into().expect("one a byte")
}

pub fn pages() -> Vec<(&'static str, Page)> {
    let mut pages: Vec<_> = FROM_WEB.split(' ').map(|name| (name, web(name))).collect();
    pages.extend(FROM_GLIBC.split(' ').map(|name| (name, glibc(name))));
    pages.extend(HALVES_FROM_GLIBC.split(' ').map(|name| (name, glibc(name))));
    pages.extend(FROM_ICU.split(' ').map(|name| (name, icu(name, 0x0A))));
    pages.extend(EBCDIC_FROM_ICU.split(' ').map(|name| (name, icu(name, 0x25))));
    pages.extend(FROM_PYTHON.split(' ').map(|name| (name, from_text(&python_page(name)))));
    pages.extend(FROM_JAVA.map(|(name, in_java)| (name, from_text(&java_page(in_java)))));

    // ICU has IBM's order of the controls; files from DOS have ASCII's.
    let mut arabic = icu("ibm-720", 0x0A);
    arabic[..128].copy_from_slice(&glibc("US-ASCII")[..128]);
    pages.push(("CP720", arabic));

    // glibc's MAC-IS is not Apple's, which is Mac Roman with six letters.
    let mut icelandic = web("macintosh");
    for (byte, letter) in [(0xA0, 'Ý'), (0xDC, 'Ð'), (0xDD, 'ð'), (0xDE, 'Þ'), (0xDF, 'þ'), (0xE0, 'ý')] {
        icelandic[byte] = Some(letter);
    }
    pages.push(("x-mac-icelandic", icelandic));

    // As Unicode's table of it: with ASCII's controls, and the macron and middle dot of the other DOS pages.
    let mut hebrew = glibc("IBM856");
    hebrew[..128].copy_from_slice(&glibc("US-ASCII")[..128]);
    (hebrew[0xEE], hebrew[0xFA]) = (Some('¯'), Some('·'));
    pages.push(("CP856", hebrew));
    pages
}

/// A multiplier under which no two of the page's characters share one of 1,024 slots.
fn perfect_multiplier(page: &Page) -> u32 {
    let is_perfect = |multiplier: &u32| {
        let mut taken = [None; 1024];
        let slot = |c: char| (u32::from(c).wrapping_mul(*multiplier) >> 22) as usize;
        page.iter().rev().flatten().all(|&c| *taken[slot(c)].get_or_insert(c) == c)
    };
    (1..=u32::MAX).map(|n| n.wrapping_mul(0x9E37_79B1)).find(is_perfect).expect("one of four billion")
}

/// The start of the 128 characters that hold the most of the page's letters outside ASCII, small ones above all.
fn window_start(page: &Page) -> u32 {
    let high = || page.iter().flatten().copied().filter(|c| !c.is_ascii());
    let worth = |c: char| 1 + 2 * u32::from(c.is_alphabetic()) + 4 * u32::from(c.is_lowercase());
    let held = |start: &u32| high().filter(|&c| u32::from(c).wrapping_sub(*start) < 128).map(worth).sum::<u32>();
    high().map(u32::from).max_by_key(held).unwrap_or(0x80)
}

/// The letters that the page lacks but can spell with a base and one or two marks, the shortest way.
fn spellings(page: &Page) -> Vec<(char, Vec<u8>)> {
    let having = |wanted: fn(char) -> bool| -> Vec<(u8, char)> {
        (0..=255).zip(page).filter_map(|(byte, c)| Some((byte, c.filter(|&c| wanted(c))?))).collect()
    };
    let (bases, marks) = (having(char::is_alphabetic), having(is_combining_mark));
    let extend = |spellings: &[Vec<(u8, char)>]| -> Vec<Vec<(u8, char)>> {
        spellings.iter().flat_map(|start| marks.iter().map(move |&mark| [start, &[mark][..]].concat())).collect()
    };
    let with_one = extend(&bases.iter().map(|&base| vec![base]).collect::<Vec<_>>());
    let candidates: Vec<(String, Vec<u8>)> = (with_one.iter().chain(&extend(&with_one)))
        .map(|parts| (parts.iter().map(|part| part.1).nfd().collect(), parts.iter().map(|part| part.0).collect()))
        .collect();
    ('\u{80}'..='\u{FFFF}')
        .filter(|&c| c.is_alphabetic() && !page.contains(&Some(c)) && c.nfd().count() > 1)
        .filter_map(|c| {
            let decomposed: String = c.nfd().collect();
            Some((c, candidates.iter().find(|(text, _)| *text == decomposed)?.1.clone()))
        })
        .collect()
}

pub fn rows(items: &[String], width: usize) -> String {
    items.chunks(width).map(|row| format!("    {},\n", row.join(","))).collect()
}

pub fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

/// The definition of a page's static.
pub fn definition(name: &str, page: &Page, spellings: &[(char, Vec<u8>)]) -> String {
    let extends_ascii = (0..128u8).all(|byte| page[usize::from(byte)] == Some(byte.into()));
    let units: Vec<_> = (page[if extends_ascii { 128 } else { 0 }..].iter())
        .map(|c| format!("0x{:04X}", u32::from(c.unwrap_or(char::REPLACEMENT_CHARACTER))))
        .collect();
    let (constant, multiplier, window) = (constant(name), perfect_multiplier(page), window_start(page));
    let mut source = format!("\npub static {constant}: Page = Page::new(0x{multiplier:08X}, 0x{window:04X}, &[\n");
    source += &rows(&units, 16);
    if !spellings.is_empty() {
        let entry = |(c, bytes): &(char, Vec<u8>)| {
            let third = bytes.get(2).unwrap_or(&0);
            format!("(0x{:04X},[0x{:02X},0x{:02X},0x{third:02X}])", u32::from(*c), bytes[0], bytes[1])
        };
        source += "]).spelling(&[\n";
        source += &rows(&Vec::from_iter(spellings.iter().map(entry)), 4);
    }
    source + "]);\n"
}

pub fn source(pages: &[(&str, Page)]) -> String {
    let mut source = String::from("//! Generated by tools/src/bin/tables.\n\nuse crate::encoding::Page;\n");
    for (name, page) in pages {
        let has_marks = matches!(*name, "windows-1255" | "windows-1258" | "TCVN");
        source += &definition(name, page, &if has_marks { spellings(page) } else { Vec::new() });
    }
    source
}
