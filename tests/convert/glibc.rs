//! The converter beside glibc's iconv: every encoding that they share, code by code and character by character.

use crate::descriptor::Descriptor;
use crate::differences::{Report, read, write};
use crate::{decode, encode};
use charwire::Encoding;

/// glibc's reader and writer.
fn open(encoding: Encoding, name: &str) -> (Descriptor, Descriptor) {
    Descriptor::of_glibc(name, "UTF-8").zip(Descriptor::of_glibc("UTF-8", narrow_name(encoding))).unwrap()
}

fn shared() -> impl Iterator<Item = (Encoding, &'static str)> {
    Encoding::all().filter_map(|encoding| Some((encoding, encoding.iconv_name()?)))
}

/// glibc's name for the set that we write, which for some is narrower than the one we read.
fn narrow_name(encoding: Encoding) -> &'static str {
    let is_narrow = [Encoding::GB2312, Encoding::GBK, Encoding::EUC_KR].contains(&encoding);
    if is_narrow { encoding.name() } else { encoding.iconv_name().unwrap() }
}

/// The codes that may be one character of an encoding.
fn codes(encoding: Encoding) -> Vec<Vec<u8>> {
    let extend = |starts: Vec<Vec<u8>>, bytes: std::ops::RangeInclusive<u8>| -> Vec<Vec<u8>> {
        starts.iter().flat_map(|start| bytes.clone().map(move |byte| [start, &[byte][..]].concat())).collect()
    };
    let plane = |prefixes: &[&[u8]], bytes: std::ops::RangeInclusive<u8>| {
        extend(extend(prefixes.iter().map(|prefix| prefix.to_vec()).collect(), bytes.clone()), bytes)
    };
    let singles = extend(vec![vec![]], 0..=255);
    let leads = || singles[0x81..].iter().filter(|byte| read(encoding, byte).is_none()).cloned().collect::<Vec<_>>();
    let pairs = || [singles.clone(), extend(leads(), 0x30..=0xFE)].concat();
    match encoding.name() {
        "EUC-JP" | "EUC-JP-MS" | "EUC-JIS-2004" => [pairs(), plane(&[b"\x8F"], 0xA1..=0xFE)].concat(),
        "EUC-TW" => [pairs(), extend(extend(extend(vec![vec![0x8E]], 0xA1..=0xB0), 0xA1..=0xFE), 0xA1..=0xFE)].concat(),
        "GB18030" => {
            let starts = extend([0x81, 0x82, 0x83, 0x84, 0x90, 0xE3].map(|lead| vec![lead]).into(), 0x30..=0x39);
            [pairs(), extend(extend(starts, 0x81..=0xFE), 0x30..=0x39)].concat()
        }
        "Shift_JIS" | "GB2312" | "GBK" | "Big5" | "Big5-HKSCS" | "EUC-KR" | "CP949" | "Johab" | "Shift_JIS-2004"
        | "ISO_6937" => pairs(),
        "IBM930" | "IBM933" | "IBM935" | "IBM937" | "IBM939" => [plane(&[b"\x0E"], 0x40..=0xFE), singles].concat(),
        "ISO-2022-JP" => plane(&[b"\x1B$B"], 0x21..=0x7E),
        "ISO-2022-KR" => plane(&[b"\x1B$)C\x0E"], 0x21..=0x7E),
        "ISO-2022-CN" => plane(&[b"\x1B$)A\x0E", b"\x1B$)G\x0E", b"\x1B$*H\x1BN"], 0x21..=0x7E),
        name if ["UTF", "UCS", "ISO-2022-JP-"].iter().any(|start| name.starts_with(start)) => {
            chars().filter_map(|c| write(encoding, c)).collect()
        }
        _ => singles,
    }
}

/// The planes that legacy encodings reach, and the last character.
fn chars() -> impl Iterator<Item = char> {
    ('\0'..='\u{2FFFF}').chain(['\u{10FFFF}']).filter(|&c| c != '\u{FEFF}')
}

#[test]
#[ignore = "the differences listed are those from glibc 2.36"]
fn differences_are_the_known_ones() {
    let mut report = Report::default();
    for (encoding, name) in shared() {
        let (reader, writer) = open(encoding, name);
        let has_bom = [Encoding::UTF_16, Encoding::UTF_32].contains(&encoding);
        for code in codes(encoding).iter().filter(|_| !has_bom) {
            let theirs = reader.convert(code).map(|text| String::from_utf8(text).unwrap());
            report.compare_reading(encoding.name(), encoding, code, theirs);
        }
        for c in chars() {
            report.compare_writing(encoding.name(), encoding, c, writer.convert(c.to_string().as_bytes()));
        }
    }
    report.assert_is(include_str!("glibc-differences.txt"));
}

#[test]
#[ignore = "needs glibc's converter modules"]
fn each_reads_the_long_text_that_the_other_writes() {
    for (encoding, name) in shared() {
        let (reader, writer) = open(encoding, name);
        let is_agreed = |c: &char| {
            let text = c.to_string().into_bytes();
            let (ours, theirs) = (write(encoding, *c), writer.convert(&text));
            ours.and_then(|code| reader.convert(&code)).as_ref() == Some(&text)
                && theirs.and_then(|code| decode(encoding, &code)).map(String::into_bytes) == Some(text)
        };
        // Scripts take turns, so that the stateful encodings shift often. glibc would compose marks with letters.
        let scattered = (0..20_000u32).flat_map(|n| [n * 7919 % 0x10000, n * 31 % 0x500, 32 + n % 95, 10 + n % 40]);
        let is_mark = |c: &char| matches!(c, '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}');
        let text: String = scattered.filter_map(char::from_u32).filter(|c| !is_mark(c)).filter(is_agreed).collect();
        assert!(text.len() > 10_000);
        for line in text.split_inclusive('\n').chain([&text[..]]) {
            let read_by_glibc = encode(encoding, line).and_then(|bytes| reader.convert(&bytes));
            assert!(read_by_glibc.as_deref() == Some(line.as_bytes()), "glibc reading {encoding}: {line:.80}");
            // glibc's writers of these can lose a shift or a tilde, and then glibc cannot read the line either.
            let written = writer.convert(line.as_bytes()).unwrap();
            let is_sound = reader.convert(&written).as_deref() == Some(line.as_bytes());
            let may_fail = ["ISO-2022-CN", "ISO-2022-JP-1", "ISO-2022-JP-2"].contains(&encoding.name());
            assert!(is_sound || may_fail, "{encoding}");
            let is_read = decode(encoding, &written).as_deref() == Some(line);
            assert!(is_read || !is_sound, "reading glibc's {encoding}: {line:.80}");
        }
    }
}
