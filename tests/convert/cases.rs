//! Single inputs with their right results, each in one piece and byte by byte.

use crate::support::from_hex;
use crate::{Outcome, converter, decode, drive, encode, named, whole};
use charwire::ErrorKind::{Malformed, Truncated, Unmappable};
use charwire::{Converter, Encoding, OnError};

fn both_ways_of_cutting(converter: &mut Converter, input: &[u8]) -> Outcome {
    let outcome = whole(converter, input);
    assert_eq!(drive(converter, input, 1, 1), outcome, "{converter:?} {input:02X?}");
    outcome
}

#[track_caller]
fn check(converter: &mut Converter, input: &[u8], expected: &[u8]) {
    let Outcome { output, errors, .. } = both_ways_of_cutting(converter, input);
    let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
    assert_eq!((shown(&output), errors), (shown(expected), vec![]), "{converter:?} {}", shown(input));
}

fn reader(name: &str) -> Converter {
    Converter::new(named(name), Encoding::UTF_8)
}

fn writer(name: &str) -> Converter {
    Converter::new(Encoding::UTF_8, named(name))
}

#[test]
fn faults_reported_of_other_tools() {
    for line in include_str!("cases.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| case[name].as_str().unwrap();
        let mut converter = Converter::new(named(field("from")), named(field("to")));
        check(&mut converter, &from_hex(field("hex")), &from_hex(field("expected_hex")));
    }
}

#[test]
fn text_and_bytes_correspond() {
    let pairs: &[(&str, &str, &[u8])] = &[
        ("UTF-16", "a😀", b"\xFF\xFEa\0\x3D\xD8\x00\xDE"),
        ("UTF-16BE", "a😀", b"\0a\xD8\x3D\xDE\x00"),
        ("UTF-32", "a", b"\xFF\xFE\0\0a\0\0\0"),
        ("UCS-2", "a€", b"a\0\xAC\x20"),
        ("UCS-4", "😀", b"\0\x01\xF6\x00"),
        ("UTF-7", "1 + 1 ≠ 3.", b"1 +- 1 +ImA 3."),
        ("UTF-7", "é-éa😀<", b"+AOk--+AOk-a+2D3eAAA8-"),
        ("IBM037", "Hi [1]\n", b"\xC8\x89\x40\xBA\xF1\xBB\x25"),
        ("CP720", "\x1A\x1C\x7Fسلام", b"\x1A\x1C\x7F\xAB\xE9\x9F\xEA"),
        ("Shift_JIS", "ｱ表\\\u{E000}", b"\xB1\x95\x5C\x5C\xF0\x40"),
        ("EUC-JP", "ｱ丂①", b"\x8E\xB1\x8F\xB0\xA1\xAD\xA1"),
        ("GB18030", "€\u{80}😀", b"\xA2\xE3\x81\x30\x81\x30\x94\x39\xFC\x36"),
        ("Big5-HKSCS", "Ê\u{304}Êaê\u{30C}ê", b"\x88\x62\x88\x66a\x88\xA5\x88\xA7"),
        ("Big5-HKSCS", "\u{27267}", b"\x87\x45"),
        ("EUC-TW", "一乂", b"\xC4\xA1\x8E\xA2\xA1\xA1"),
        ("Johab", "한₩", b"\xD0\x65\x5C"),
        ("ISO-2022-JP", "¥1\\駅\n", b"\x1B(J\\1\x1B(B\\\x1B$B1X\x1B(B\n"),
        ("ISO-2022-KR", "a한 글", b"\x1B$)Ca\x0EGQ\x0F \x0E1[\x0F"),
        ("ISO-2022-CN", "汉\n漢乂", b"\x1B$)A\x0E::\x0F\n\x1B$)G\x0EiG\x1B$*H\x1BN!!\x0F"),
        ("ISO-2022-CN", "漢く", b"\x1B$)G\x0EiG\x0F\x1B$)A\x0E$/\x0F"),
        ("HZ", "~汉a", b"~~~{::~}a"),
        ("UTF-8-SIG", "é", b"\xEF\xBB\xBF\xC3\xA9"),
        ("CESU-8", "\0é😀", b"\0\xC3\xA9\xED\xA0\xBD\xED\xB8\x80"),
        ("MUTF-8", "a\0😀", b"a\xC0\x80\xED\xA0\xBD\xED\xB8\x80"),
        ("UTF-7-IMAP", "~peter/台北/é&a+", b"~peter/&U,BTFw-/&AOk-&-a+"),
        ("ISO_6937", "Čaý ł", b"\xCFCa\xC2y \xF8"),
        ("GSM-03.38", "@é€[Δ\x0C", b"\0\x05\x1B\x65\x1B\x3C\x10\x1B\x0A"),
        ("Shift_JIS-2004", "\\𩸽か\u{309A}か˩˥", b"\\\xFC\x6B\x82\xF5\x82\xA9\x86\x85"),
        ("EUC-JIS-2004", "𠮟鷗𩸽か\u{309A}", b"\xCF\xD4\xFE\xE5\x8F\xFD\xCC\xA4\xF7"),
        ("EUC-JP-MS", "①髙\u{E000}", b"\xAD\xA1\x8F\xF4\xFB\xF5\xA1"),
        ("CP51932", "①髙", b"\xAD\xA1\xFC\xE2"),
        ("CP50221", "①ｱa", b"\x1B$B-!\x1B(I1\x1B(Ba"),
        ("ISO-2022-JP-1", "丂〜", b"\x1B$(D0!\x1B$B!A\x1B(B"),
        ("ISO-2022-JP-2", "한 «\n«", b"\x1B$(CGQ\x1B(B \x1B.A\x1BN+\n\x1B.A\x1BN+"),
        ("ISO-2022-JP-3", "①𠮟𩸽", b"\x1B$(O-!\x1B$(QOT\x1B$(P}L\x1B(B"),
        ("ISO-2022-JP-2004", "①か\u{309A}", b"\x1B$(Q-!$w\x1B(B"),
        ("IBM277", "ÆØÅ", b"\x7B\x7C\x5B"),
        ("IBM01141", "ß€", b"\xA1\x9F"),
        ("IBM930", "Aｱ一1", b"\xC1\x81\x0E\x45\x41\x0F\xF1"),
        ("IBM939", "a一", b"\x81\x0E\x45\x41\x0F"),
        ("IBM933", "가", b"\x0E\x88\x61\x0F"),
        ("ISO-10646-UCS-2", "Aé", b"\0A\0\xE9"),
        ("iso-2022-jp-ms", "ｱ", b"\x1B(I1\x1B(B"),
        ("cp50222", "aｱ駅ｲ", b"a\x0E1\x0F\x1B$B1X\x1B(B\x0E2\x0F"),
        ("x-mac-croatian", "Šč", b"\xA9\xE8"),
    ];
    for (name, text, bytes) in pairs {
        check(&mut reader(name), bytes, text.as_bytes());
        check(&mut writer(name), text.as_bytes(), bytes);
    }
}

#[test]
fn reading_is_wide() {
    let pairs: &[(&str, &[u8], &str)] = &[
        ("UTF-16", b"\xFE\xFF\0a", "a"),
        ("UTF-16", b"a\0", "a"),
        ("UTF-32", b"\0\0\xFE\xFF\0\0\0a", "a"),
        ("UTF-7", b"+/v8-<a>+AOk", "<a>é"),
        ("GB2312", b"\xE9\x46\x94\x39\xFC\x36", "镕😀"),
        ("EUC-KR", b"\x8C\x63", "똠"),
        ("Big5", b"\x88\x62", "Ê\u{304}"),
        ("EUC-TW", b"\x8E\xA1\xC4\xA1", "一"),
        ("ISO-2022-JP", b"\x1B$@1X\n1X\x1B(I1\x1B$(D0!\x1B&@\x1B$B1X", "駅\n駅ｱ丂駅"),
        ("ISO-2022-KR", b"\x0EGQ GQ\nGQ", "한 한\nGQ"),
        ("ISO-2022-CN", b"\x1B$+I\x1BO!!", "丨"),
        ("CP50220", b"\x1B(I1\x1B(Ba\x0E2\x0Fb\xB3", "ｱaｲbｳ"),
        ("CP50221", b"\x1B)I\xB9\xDD=\x1B$B7r\x1B(J", "ｹﾝ=健"),
        ("ISO-10646-UCS-2", b"\xFF\xFEa\0", "a"),
        ("GSM-03.38", b"a\x1BAb\x1B\x1B\x1B\0", "aAb @"),
        ("UTF-7-IMAP", b"&AOk-\r\nb", "é\r\nb"),
        ("ARMSCII-8", b"\xA5\xB2\xA4", "(Ա)"),
        ("HZ", b"a~\nb~\r\n~{::\nc", "ab汉\nc"),
    ];
    for (name, bytes, text) in pairs {
        check(&mut reader(name), bytes, text.as_bytes());
    }
}

#[test]
fn writing_is_narrow() {
    let lacking = [
        ("US-ASCII", 'é'),
        ("ISO-8859-1", '€'),
        ("windows-1253", '\u{FFFD}'),
        ("UCS-2", '😀'),
        ("GB2312", '镕'),
        ("GBK", '😀'),
        ("EUC-KR", '똠'),
        ("Big5", '嘅'),
        ("Big5", '\u{27267}'),
        ("ISO-2022-JP", 'ｱ'),
        ("ISO-2022-JP", '丂'),
        ("ISO-2022-JP", '\x1B'),
        ("ISO-2022-KR", '\x0E'),
        ("ISO-2022-KR", '똠'),
        ("ISO-2022-CN", '\x0F'),
        ("HZ", '镕'),
        ("EUC-JIS-2004", '髙'),
        ("ISO-2022-JP-1", '한'),
        ("GSM-03.38", '`'),
        ("IBM930", 'é'),
        ("IBM939", '\x0E'),
    ];
    for (name, c) in lacking {
        assert_eq!(encode(named(name), c), None, "{name} {c}");
    }
}

#[test]
fn twins_are_written_but_never_as_ascii() {
    for (name, text, read_back) in [
        ("Shift_JIS", "¥‾〜～−‖—¢£¬", "￥￣～～－∥―￠￡￢"),
        ("EUC-JP", "¥‾〜～−‖—¢£¬", "￥￣～～－∥―￠￡￢"),
        ("ISO-2022-JP", "¥‾〜～−", "¥‾～～－"),
        ("CP50220", "ｶﾞﾊﾟｳﾞﾄﾞｱﾞｶﾟﾂﾞｶ", "ガパヴドア゛カ゜ヅカ"),
        ("ISO_6937", "Đđ", "Ðđ"),
        ("EUC-JP-MS", "¥‾〜", "￥￣～"),
        ("CP50220", "ｱｶﾞ", "アガ"),
        ("GB2312", "・―", "·—"),
        ("windows-1255", "\u{FB2C}", "\u{5E9}\u{5BC}\u{5C1}"),
        ("windows-1258", "ợỳ", "ơ\u{323}y\u{300}"),
    ] {
        assert_eq!(decode(named(name), &encode(named(name), text).unwrap()).unwrap(), read_back);
    }
}

#[test]
fn errors_have_their_kind_and_place() {
    let faults: &[(&str, &[u8], _, _, &str)] = &[
        ("UTF-8", b"a\xC0b", Malformed, 1..2, "ab"),
        ("UTF-8", b"a\xF0\x9F\x98b", Malformed, 1..4, "ab"),
        ("UTF-8", b"\xEF\xBB\xBFa\xE2\x82", Truncated, 4..6, "a"),
        ("US-ASCII", b"a\xE9b", Malformed, 1..2, "ab"),
        ("UTF-16LE", b"a\0\x3D\xD8b\0", Malformed, 2..4, "ab"),
        ("UTF-16LE", b"a\0\x3D\xD8\0", Truncated, 2..5, "a"),
        ("UCS-2", b"a\0\x3D\xD8", Malformed, 2..4, "a"),
        ("UTF-32BE", b"\0\0\0a\0\x11\0\0", Malformed, 4..8, "a"),
        ("UTF-7", b"a+ b", Malformed, 1..2, "a b"),
        ("UTF-7", b"+AGE-+2D0-b", Malformed, 6..9, "ab"),
        ("UTF-7", b"+AGF-b", Malformed, 3..4, "ab"),
        ("UTF-7", b"+AGF", Truncated, 3..4, "a"),
        ("Shift_JIS", b"a\x81\"", Malformed, 1..2, "a\""),
        ("Shift_JIS", b"a\x81", Truncated, 1..2, "a"),
        ("EUC-JP", b"a\x8F\xB0\"", Malformed, 1..3, "a\""),
        ("GB18030", b"a\x810\"", Malformed, 1..2, "a0\""),
        ("GB18030", b"a\x810\x81", Truncated, 1..4, "a"),
        ("ISO-2022-JP", b"a\x1B$Z", Malformed, 1..2, "a$Z"),
        ("ISO-2022-JP", b"a\x1B$B1", Truncated, 4..5, "a"),
        ("CESU-8", b"a\xED\xA0\xBDb", Malformed, 1..4, "ab"),
        ("CESU-8", b"a\xED\xB8\x80b", Malformed, 1..4, "ab"),
        ("CESU-8", b"a\xED\xA0\xBD\xED", Truncated, 1..5, "a"),
        ("CESU-8", b"a\xF0b", Malformed, 1..2, "ab"),
        ("UTF-7-IMAP", b"&AGE b", Malformed, 3..4, "a b"),
        ("UTF-7-IMAP", b"&AGE", Truncated, 3..4, "a"),
        ("ISO_6937", b"a\xC2\"", Malformed, 1..2, "a\""),
        ("GSM-03.38", b"a\x1B", Truncated, 1..2, "a"),
        ("Shift_JIS-2004", b"a\xFC\"", Malformed, 1..2, "a\""),
        ("IBM939", b"\x81\x0E\x45\x0F\x82", Malformed, 2..3, "ab"),
        ("HZ", b"a~b", Malformed, 1..2, "ab"),
    ];
    for (name, input, kind, span, text) in faults {
        let outcome = both_ways_of_cutting(&mut reader(name), input);
        assert_eq!(outcome.errors, [(*kind, span.clone(), 1)], "{name} {input:02X?}");
        assert_eq!(outcome.output, text.as_bytes());
    }
}

#[test]
fn overlong_surrogate_and_long_utf8_is_malformed() {
    for hex in ["c080", "c1bf", "e09fbf", "f08fbfbf", "eda080", "edbfbf", "f4908080", "f888808080", "fc8480808080"] {
        for (before, target) in (0..70).flat_map(|n| [(n, "UTF-8"), (n, "UTF-16LE"), (n, "GB18030")]) {
            let input = ["é".repeat(before).as_bytes(), &from_hex(hex), &[b'a'; 70]].concat();
            let (kind, span, _) = whole(&mut writer(target), &input).errors.remove(0);
            assert_eq!((kind, span.start), (Malformed, 2 * before as u64), "{hex}");
        }
    }
}

#[test]
fn all_before_an_error_is_delivered() {
    for (name, text, before) in [("UTF-7", "é", &b"+AOk-"[..]), ("Big5-HKSCS", "Ê", b"\x88\x66")] {
        let outcome = both_ways_of_cutting(&mut writer(name), &[text.as_bytes(), b"\xFF"].concat());
        assert_eq!((&outcome.output[..], outcome.errors), (before, vec![(Malformed, 2..3, before.len())]));
    }
    let outcome = both_ways_of_cutting(&mut Converter::new(Encoding::BIG5, Encoding::ISO_8859_1), b"a\x88\x62b");
    assert_eq!((&outcome.output[..], outcome.errors), (&b"a\xCAb"[..], vec![(Unmappable, 1..3, 2)]));
}

#[test]
fn policies_count_what_they_do() {
    let input = b"a\xFF\xD7\x90\xE2";
    let expected: &[(&str, _, &[u8], _)] = &[
        ("ISO-8859-1", OnError::Replace, b"a???", (3, 0, 0)),
        ("ISO-8859-1", OnError::Skip, b"a", (0, 3, 0)),
        ("ISO-8859-1", OnError::Escape, b"a&#xFFFD;&#x5D0;&#xFFFD;", (2, 0, 1)),
        ("UTF-8", OnError::Replace, "a\u{FFFD}א\u{FFFD}".as_bytes(), (2, 0, 0)),
        ("IBM037", OnError::Replace, b"\x81\x6F\x6F\x6F", (3, 0, 0)),
    ];
    for (name, on_error, output, counted) in expected {
        let mut converter = converter(Encoding::UTF_8, named(name), *on_error);
        check(&mut converter, input, output);
        let counts = converter.counts();
        assert_eq!((counts.replaced, counts.skipped, counts.escaped), *counted);
    }
    let mail = |on_error| converter(Encoding::UTF_8, Encoding::ISO_2022_JP, on_error);
    check(&mut mail(OnError::Escape), "駅😀".as_bytes(), b"\x1B$B1X\x1B(B&#x1F600;");
    check(&mut mail(OnError::Replace), "ｱ".as_bytes(), b"\x1B$B%\"\x1B(B");
}

#[test]
fn boms_follow_the_options() {
    let expected: &[(&str, bool, bool, &str, &[u8])] = &[
        ("UTF-8", false, false, "\u{FEFF}\u{FEFF}a", b"\xEF\xBB\xBFa"),
        ("UTF-8", true, false, "\u{FEFF}a", b"\xEF\xBB\xBFa"),
        ("UTF-8", true, false, "a", b"a"),
        ("UTF-8", true, true, "\u{FEFF}a", b"\xEF\xBB\xBFa"),
        ("UTF-8", false, true, "", b"\xEF\xBB\xBF"),
        ("UTF-16BE", false, true, "a", b"\xFE\xFF\0a"),
        ("UTF-16", true, false, "\u{FEFF}a", b"\xFF\xFEa\0"),
        ("UTF-16", false, false, "", b""),
        ("ISO-8859-1", false, true, "a", b"a"),
    ];
    for (name, keep, write, text, output) in expected {
        let mut converter = writer(name);
        converter.set_keep_bom(*keep);
        converter.set_write_bom(*write);
        check(&mut converter, text.as_bytes(), output);
    }
    check(&mut reader("UTF-16LE"), b"\xFE\xFF", "\u{FFFE}".as_bytes());
}

#[test]
#[ignore = "converts 4 GiB"]
fn offsets_go_past_four_gibibytes() {
    let (mut converter, input, mut output) = (reader("UTF-8"), vec![b'a'; 1 << 16], vec![0; 1 << 16]);
    for _ in 0..1 << 16 {
        assert_eq!(converter.convert(&input, &mut output).result, Ok(()));
    }
    let error = converter.convert(b"a\xFF", &mut output).result.unwrap_err();
    assert_eq!(error.span(), Some((1 << 32) + 1..(1 << 32) + 2));
}
