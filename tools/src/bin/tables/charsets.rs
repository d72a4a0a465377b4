//! glibc's charsets, where they differ from the encodings of the same names: for the iconv interface.

use crate::Files;
use crate::glibc::{self, Glibc};
use crate::lists::{Mapping, Reads, code_list};
use crate::multi_byte::common;
use crate::pages::{self, Page, constant, definition, rows};
use std::collections::{BTreeMap, BTreeSet};

/// glibc's name for each page, and ours after `=` if it is another.
const PAGES: &str = "ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8 ISO-8859-10 \
    ISO-8859-13 ISO-8859-14 ISO-8859-15 ISO-8859-16 IBM874=windows-874 CP1250=windows-1250 CP1251=windows-1251 \
    CP1252=windows-1252 CP1253=windows-1253 CP1254=windows-1254 CP1255=windows-1255 CP1256=windows-1256 \
    CP1257=windows-1257 CP1258=windows-1258 KOI8-R KOI-8=KOI8-R KOI8-U KOI8-RU=KOI8-U IBM866 MACINTOSH=macintosh \
    MAC-UK=x-mac-cyrillic CP10007=x-mac-cyrillic MAC-IS=x-mac-icelandic IBM856=CP856 TCVN5712-1=TCVN ARMSCII-8 IBM037 \
    IBM273 IBM500 IBM1047 IBM1140 IBM424 IBM875 IBM1026 IBM277 IBM278 IBM280 IBM284 IBM285 IBM297 IBM870 IBM871 \
    IBM1025 IBM1141 IBM1142 IBM1143 IBM1144 IBM1145 IBM1146 IBM1147 IBM1148 IBM1149";

/// Each multi-byte charset, the mapping that it patches, and whether it keeps that one's rare codes.
const PATCHED: [(&str, &str, bool); 15] = [
    ("SJIS", "shift-jis", true),
    ("CP932", "shift-jis", true),
    ("SHIFT_JISX0213", "shift-jis-2004", true),
    ("EUC-JP", "euc-jp", true),
    ("EUC-JP-MS", "euc-jp-ms", true),
    ("EUC-JISX0213", "euc-jis-2004", true),
    ("EUC-CN", "gb2312", false),
    ("GBK", "gbk", false),
    ("GB18030", "gb18030", true),
    ("BIG5", "big5", false),
    ("BIG5HKSCS", "big5-hkscs", true),
    ("EUC-TW", "euc-tw", true),
    ("EUC-KR", "euc-kr", true),
    ("UHC", "cp949", true),
    ("JOHAB", "johab", true),
];

/// The charsets with state, and their forms.
const OTHERS: [(&str, &str); 13] = [
    ("UTF-7", "Utf7(&utf7::GLIBC_MAIL)"),
    ("UTF-7-IMAP", "Utf7(&utf7::GLIBC_IMAP)"),
    ("ISO-2022-JP", "Iso2022Jp(&iso2022::GLIBC_JP)"),
    ("ISO-2022-JP-2", "Iso2022Jp(&iso2022::GLIBC_JP_2)"),
    ("ISO-2022-JP-3", "Iso2022Jp(&iso2022::GLIBC_JP_3)"),
    ("ISO-2022-KR", "Iso2022Kr(&iso2022::GLIBC_KR)"),
    ("ISO-2022-CN", "Iso2022Cn(&iso2022::GLIBC_CN)"),
    ("ISO-2022-CN-EXT", "Iso2022Cn(&iso2022::GLIBC_CN_EXT)"),
    ("IBM930", "Mixed(&sets::IBM930.as_in_glibc(&['\\\\', '~']))"),
    ("IBM933", "Mixed(&sets::IBM933.as_in_glibc(&[]))"),
    ("IBM935", "Mixed(&sets::IBM935.as_in_glibc(&[]))"),
    ("IBM937", "Mixed(&sets::IBM937.as_in_glibc(&[]))"),
    ("IBM939", "Mixed(&sets::IBM939.as_in_glibc(&['\\\\', '~']))"),
];

/// The characters that are written as bytes that read back as another, with that one.
fn best_fits<'a>(charset: &Glibc, writes: impl Iterator<Item = (char, &'a Vec<u8>)>) -> Vec<(char, char)> {
    writes.filter_map(|(c, code)| Some((c, charset.read(code).filter(|&back| back != c)?))).collect()
}

fn entry(name: &str, form: &str, fits: &[(char, char)]) -> String {
    let mut seen = BTreeSet::new();
    let names = glibc::names(name).into_iter().filter(|name| seen.insert(name.replace(['-', '_'], "")));
    let fits = Vec::from_iter(fits.iter().map(|&(c, fit)| format!("[0x{:04X},0x{:04X}]", c as u32, fit as u32)));
    let fits = if fits.len() > 2 { format!("\n{}", rows(&fits, 7)) } else { fits.join(",") };
    format!(
        "Charset {{ names: names!({:?}), form: Form::{form}, best_fits: &[{fits}] }},\n",
        Vec::from_iter(names).join(" ")
    )
}

/// The definition of a static that says how a page's letters join the marks after them, if they do.
fn composing(name: &str, charset: &Glibc) -> Option<String> {
    let held = Vec::from_iter((0..=255).filter(|&byte| charset.holds(&[byte])));
    let (mut starts, mut joins) = (Vec::from_iter(held.iter().map(|&byte| vec![byte])), BTreeSet::new());
    while let Some(start) = starts.pop() {
        for mark in 0..=255 {
            let code = [&start[..], &[mark]].concat();
            if let Some(joined) = charset.read(&code) {
                joins.insert((charset.read(&start)? as u32, mark, joined as u32, charset.holds(&code)));
                starts.extend(charset.holds(&code).then_some(code));
            }
        }
    }
    let join = |(letter, mark, joined, is_held)| format!("(0x{letter:04X},0x{mark:02X},0x{joined:04X},{is_held})");
    let joins = rows(&Vec::from_iter(joins.into_iter().map(join)), 4);
    let bytes = rows(&Vec::from_iter(held.iter().map(|byte| format!("0x{byte:02X}"))), 22);
    let definition =
        format!("\nstatic COMPOSING_{name}: Composing = Composing::new(&{name}, &[\n{bytes}], &[\n{joins}]);\n");
    (!held.is_empty()).then_some(definition)
}

/// The codes of ISO-IR-165 that are not as in GB 2312.
fn iso_ir_165() -> Vec<u8> {
    let charset = Glibc::open("ISO-2022-CN-EXT");
    let read = |escape: &[u8], code: &[u8]| charset.read(&[escape, code].concat());
    let own = |code: Vec<u8>| {
        let c = read(b"\x1B$)E\x0E", &code).filter(|&c| read(b"\x1B$)A\x0E", &code) != Some(c))?;
        Some((code, c))
    };
    let codes = (0x21..0x7F).flat_map(|row| (0x21..0x7F).map(move |cell| vec![row, cell]));
    let reads = Reads::from_iter(codes.filter_map(own));
    let writes = reads.iter().filter(|(_, c)| !c.is_ascii()).map(|(code, &c)| (c, code.clone())).collect();
    code_list(&Mapping { reads, writes, ..Mapping::default() })
}

pub fn files(our_pages: &[(&str, Page)], mappings: &BTreeMap<&str, Mapping>) -> Files {
    let (mut files, mut statics, mut entries) = (Files::new(), String::new(), String::new());
    for item in PAGES.split(' ') {
        let (name, ours) = item.split_once('=').unwrap_or((item, item));
        let (charset, page, own) = (Glibc::open(name), pages::glibc(name), constant(name));
        let writes = BTreeMap::from_iter(charset.writes('\u{FFFF}'));
        let fits = best_fits(&charset, writes.iter().filter(|(_, code)| code.len() == 1).map(|(&c, code)| (c, code)));
        let spellings = Vec::from_iter(writes.into_iter().filter(|(_, code)| code.len() > 1));
        if let Some(composing) = composing(&own, &charset) {
            statics += &(definition(name, &page, &spellings) + &composing);
            entries += &entry(name, &format!("Composing(&COMPOSING_{own})"), &fits);
        } else if !our_pages.contains(&(ours, page)) {
            statics += &definition(name, &page, &spellings);
            entries += &entry(name, &format!("Page(&{own})"), &fits);
        } else if !fits.is_empty() {
            entries += &entry(name, &format!("Page(&pages::{})", constant(ours)), &fits);
        }
    }
    for (name, base, keeps_rare) in PATCHED {
        let base = if keeps_rare { mappings[base].clone() } else { common(&mappings[base]) };
        let charset = Glibc::open(name);
        let mapping = charset.mapping(&base);
        files.push((format!("glibc-{}.patch.bin", name.to_lowercase().replace('_', "-")), mapping.patch(&base)));
        let fits = best_fits(&charset, mapping.writes_beyond(&base));
        entries += &entry(name, &format!("MultiByte(&sets::GLIBC_{})", constant(name)), &fits);
    }
    for (name, form) in OTHERS {
        let charset = Glibc::open(name);
        let writes = BTreeMap::from_iter(charset.writes('\u{FFFF}'));
        entries += &entry(name, form, &best_fits(&charset, writes.iter().map(|(&c, code)| (c, code))));
    }
    files.push(("iso-ir-165.list.bin".into(), iso_ir_165()));
    let source = format!(
        "//! Generated by tools/src/bin/tables.\n\n\
        use crate::encoding::name_list::names;\n\
        use crate::encoding::{{Charset, Composing, Form, Page, iso2022, pages, sets, utf7}};\n\n\
        pub static CHARSETS: &[Charset] = &[\n{entries}];\n{statics}"
    );
    files.push(("charsets.rs".into(), source.into_bytes()));
    files
}
