//! The Encoding Standard's labels and indexes, and ICU's mapping tables.

use crate::differences::{Report, read, write};
use crate::named;
use crate::support::{conformance, from_hex};
use charwire::Encoding;
use std::collections::BTreeMap;
use std::fs;

type Table = BTreeMap<Vec<u8>, char>;

fn text_of(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(conformance(path)).unwrap()).into_owned()
}

fn scalar(hex: &str) -> char {
    char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap()
}

/// Each encoding's heading, name and labels.
fn standard() -> Vec<(String, String, Vec<String>)> {
    let groups: Vec<serde_json::Value> = serde_json::from_str(&text_of("whatwg-encoding/encodings.json")).unwrap();
    let string = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let mut encodings = Vec::new();
    for group in &groups {
        for encoding in group["encodings"].as_array().unwrap() {
            let labels = encoding["labels"].as_array().unwrap().iter().map(string).collect();
            encodings.push((string(&group["heading"]), string(&encoding["name"]), labels));
        }
    }
    assert_eq!(encodings.len(), 40);
    encodings
}

fn index(name: &str) -> Vec<(u32, char)> {
    let text = text_of(&format!("whatwg-encoding/index-{name}.txt"));
    let entry = |line: &str| {
        let mut fields = line.split_whitespace();
        Some((fields.next()?.parse().ok()?, scalar(fields.next()?.strip_prefix("0x")?)))
    };
    text.split('\n').filter_map(entry).collect()
}

/// An index by the codes that `code` makes of its pointers, with ASCII.
fn table(name: &str, code: impl Fn(u32) -> Vec<u32>) -> Table {
    let entries = index(name).into_iter().map(|(pointer, c)| (code(pointer), c));
    let entries =
        entries.filter_map(|(code, c)| Some((code.iter().map(|&n| n.try_into().ok()).collect::<Option<_>>()?, c)));
    entries.chain((0..128).map(|byte| (vec![byte], char::from(byte)))).collect()
}

/// Every code of the table reads right, no other short code reads, and each character is written as one of its codes.
fn compare(report: &mut Report, encoding: Encoding, table: &Table, written: &Table) {
    assert!(table.len() >= 200);
    let title = encoding.name();
    let leads = (0x80..=255).filter(|&lead| table.len() > 256 && read(encoding, &[lead]).is_none());
    let short =
        (0..=255).map(|byte| vec![byte]).chain(leads.flat_map(|lead| (0..=255).map(move |trail| vec![lead, trail])));
    for code in short.chain(table.keys().cloned()) {
        report.compare_reading(title, encoding, &code, table.get(&code).map(char::to_string));
    }
    for (code, &c) in written {
        let another = write(encoding, c).filter(|ours| written.get(ours) == Some(&c));
        report.compare_writing(title, encoding, c, another.or(Some(code.clone())));
    }
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn labels_mean_what_the_encoding_standard_says() {
    for (_, name, labels) in standard() {
        for label in labels.iter().filter(|label| *label != "replacement") {
            let expected = named(if name == "replacement" { label } else { &name });
            assert_eq!(Encoding::for_label(label), Some(expected), "{label}");
            assert!(name == "replacement" || expected.name().eq_ignore_ascii_case(&name));
        }
    }
}

fn compare_with_the_encoding_standard(report: &mut Report) {
    let mut check = |name: &str, table: Table| compare(report, named(name), &table, &table);
    for (_, name, _) in standard().iter().filter(|(heading, ..)| heading == "Legacy single-byte encodings") {
        check(name, table(name.to_lowercase().trim_end_matches("-i"), |pointer| vec![pointer + 128]));
    }
    let skipping = |offset: u32, from: u32, gap: u32| offset + if offset < from { 0 } else { gap };
    let kana =
        |prefix: &'static [u8]| (0xA1..=0xDF).zip('\u{FF61}'..).map(move |(byte, c)| ([prefix, &[byte]].concat(), c));

    let shift_jis = |p: u32| vec![0x81 + skipping(p / 188, 0x1F, 0x40), 0x40 + skipping(p % 188, 0x3F, 1)];
    let mut jis = table("jis0208", shift_jis);
    jis.extend(kana(b"").chain([(vec![0x80], '\u{80}')]));
    jis.extend((8836..=10715).zip('\u{E000}'..).map(|(p, c)| (shift_jis(p).iter().map(|&n| n as u8).collect(), c)));
    check("Shift_JIS", jis);

    let mut euc = table("jis0208", |p| vec![0xA1 + p / 94, 0xA1 + p % 94]);
    euc.extend(table("jis0212", |p| vec![0x8F, 0xA1 + p / 94, 0xA1 + p % 94]).into_iter().chain(kana(b"\x8E")));
    check("EUC-JP", euc);

    check("CP949", table("euc-kr", |p| vec![0x81 + p / 190, 0x41 + p % 190]));
    check("Big5-HKSCS", table("big5", |p| vec![0x81 + p / 157, 0x40 + skipping(p % 157, 0x3F, 0x22)]));

    let mut gb = table("gb18030", |p| vec![0x81 + p / 190, 0x40 + skipping(p % 190, 0x3F, 1)]);
    gb.insert(vec![0x80], '€');
    check("GBK", gb.clone());
    let ranges = index("gb18030-ranges");
    for p in (0..39420).chain((189_000..1_237_576).step_by(97)) {
        let (start, first) = ranges[ranges.partition_point(|range| range.0 <= p) - 1];
        let c = if p == 7457 { '\u{E7C7}' } else { char::from_u32(u32::from(first) + p - start).unwrap() };
        gb.insert(
            [p / 12600 + 0x81, p / 1260 % 10 + 0x30, p / 10 % 126 + 0x81, p % 10 + 0x30].map(|n| n as u8).into(),
            c,
        );
    }
    check("GB18030", gb);

    for (pointer, c) in index("jis0208").into_iter().filter(|(pointer, _)| *pointer < 94 * 94) {
        let code = [0x1B, b'$', b'B', 0x21 + (pointer / 94) as u8, 0x21 + (pointer % 94) as u8];
        report.compare_reading("ISO-2022-JP", Encoding::ISO_2022_JP, &code, Some(c.into()));
        assert_eq!(read(Encoding::ISO_2022_JP, &write(Encoding::ISO_2022_JP, c).unwrap()), Some(c.into()));
    }
    for (half, (_, wide)) in ('\u{FF61}'..).zip(index("iso-2022-jp-katakana")) {
        let mut replacing = crate::converter(Encoding::UTF_8, Encoding::ISO_2022_JP, charwire::OnError::Replace);
        let replaced = crate::whole(&mut replacing, half.to_string().as_bytes()).output;
        assert_eq!(read(Encoding::ISO_2022_JP, &replaced), Some(wide.into()));
        report.compare_writing("ISO-2022-JP", Encoding::ISO_2022_JP, half, Some(replaced));
    }
}

/// The lines of a `.ucm` file that have one of these flags.
fn ucm(text: &str, flags: &[&str]) -> Table {
    let entry = |line: &str| {
        let [unicode, code, flag, ..] = line.strip_prefix("<U")?.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        flags.contains(&flag).then(|| (from_hex(&code.replace("\\x", "")), scalar(unicode.trim_end_matches('>'))))
    };
    text.lines().filter_map(entry).collect()
}

fn compare_with_icu(report: &mut Report) {
    let files = fs::read_dir(conformance("mappings")).unwrap().map(|entry| entry.unwrap().file_name());
    let files: Vec<_> = files.filter_map(|name| Some(name.to_str()?.strip_suffix(".ucm")?.to_owned())).collect();
    assert_eq!(files.len(), 34);
    for file in files {
        let text = text_of(&format!("mappings/{file}.ucm"));
        let name = match file.split('-').collect::<Vec<_>>()[..] {
            ["windows" | "ibm", number, ..] => format!("IBM{}", number.split('_').next().unwrap()),
            ["macos", number, ..] => match number {
                "29" => "x-mac-ce".into(),
                "6_2" => "x-mac-greek".into(),
                "35" => "x-mac-turkish".into(),
                _ => "x-mac-icelandic".into(),
            },
            ["euc", ..] => "EUC-TW".into(),
            ["cns", ..] => {
                compare_cns_planes(report, &ucm(&text, &["|0", "|3"]));
                continue;
            }
            [_, name, ..] => name.into(),
            _ => panic!("{file}"),
        };
        compare(report, named(&name), &ucm(&text, &["|0", "|3"]), &ucm(&text, &["|0"]));
    }
}

fn compare_cns_planes(report: &mut Report, table: &Table) {
    for (code, c) in table {
        let shift = match code[0] & 0xF {
            1 => b"\x1B$)G\x0E".to_vec(),
            2 => b"\x1B$*H\x1BN".to_vec(),
            plane @ 3..=7 => vec![0x1B, b'$', b'+', b'F' + plane, 0x1B, b'O'],
            _ => continue,
        };
        let title = format!("ISO-2022-CN plane {}", code[0] & 0xF);
        report.compare_reading(&title, Encoding::ISO_2022_CN, &[&shift, &code[1..]].concat(), Some(c.to_string()));
    }
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn differences_from_the_tables_are_the_known_ones() {
    let mut report = Report::default();
    compare_with_the_encoding_standard(&mut report);
    compare_with_icu(&mut report);
    report.assert_is(include_str!("conformance-differences.txt"));
}
