//! Names, labels and locales.

use crate::named;
use charwire::Encoding;

#[test]
fn every_name_opens_its_own_encoding_however_it_is_spelled() {
    for encoding in Encoding::all() {
        for name in encoding.aliases().chain([encoding.name()]) {
            for spelling in [name.into(), name.to_uppercase(), name.replace(['-', '_'], ""), name.replace('-', " ")] {
                assert_eq!(Encoding::for_name(&spelling), Some(encoding), "{spelling}");
            }
        }
    }
}

#[test]
fn near_misses_do_not_open() {
    for name in ["", "-", "UTF-9", "UTF-8\0", "UTF-8//IGNORE", "ISO-8859-12", "replacement", "ütf-8", &"8".repeat(999)]
    {
        assert_eq!(Encoding::for_name(name), None, "{name}");
    }
}

#[test]
fn a_name_is_exact_and_a_label_has_its_web_meaning() {
    for (spelling, name, label) in [
        ("latin_1", "ISO-8859-1", "windows-1252"),
        ("ascii", "US-ASCII", "windows-1252"),
        ("latin5", "ISO-8859-9", "windows-1254"),
        ("tis620", "TIS-620", "windows-874"),
        ("euc_cn", "GB2312", "GBK"),
        ("utf16", "UTF-16", "UTF-16LE"),
        ("csUnicode", "ISO-10646-UCS-2", "UTF-16LE"),
        ("utf32", "UTF-32", "UTF-32"),
        ("cp949", "CP949", "CP949"),
        ("cp037", "IBM037", "IBM037"),
        ("hz", "HZ-GB-2312", "HZ-GB-2312"),
    ] {
        assert_eq!(named(spelling).name(), name);
        assert_eq!(Encoding::for_label(&format!("\t{spelling}\r\n")), Some(named(label)));
    }
    for name in Encoding::UTF_7.aliases().chain(["UTF-7"]) {
        assert_eq!(Encoding::for_label(name), None);
    }
}

#[test]
fn locales_have_their_usual_encoding() {
    for (locale, name) in [
        ("ko", Some("EUC-KR")),
        ("ja_JP.UTF-8", Some("Shift_JIS")),
        ("zh", Some("GB18030")),
        ("zh_TW", Some("Big5")),
        ("ZH-hant", Some("Big5")),
        ("zh-HK", Some("Big5-HKSCS")),
        ("zh-Hans-HK", Some("GB18030")),
        ("sr", Some("windows-1251")),
        ("sr_RS@latin", Some("windows-1250")),
        ("de_DE@euro", Some("windows-1252")),
        ("C", Some("US-ASCII")),
        ("hi", None),
        ("", None),
    ] {
        assert_eq!(Encoding::for_locale(locale).map(Encoding::name), name, "{locale}");
    }
}

#[test]
fn the_names_that_other_systems_print_open() {
    for (name, meaning) in [
        ("utf8mb4", "UTF-8"),
        ("AL32UTF8", "UTF-8"),
        ("utf-8-sig", "UTF-8-SIG"),
        ("WIN1251", "windows-1251"),
        ("WIN866", "IBM866"),
        ("EUC_JIS_2004", "EUC-JIS-2004"),
        ("WE8MSWIN1252", "windows-1252"),
        ("JA16SJIS", "Shift_JIS"),
        ("Cp1252", "windows-1252"),
        ("MS932", "Shift_JIS"),
        ("ISO8859_15_FDIS", "ISO-8859-15"),
        ("65001", "UTF-8"),
        ("cp28592", "ISO-8859-2"),
        ("20866", "KOI8-R"),
        ("eucjpms", "EUC-JP-MS"),
        ("CP51932", "EUC-JP"),
    ] {
        assert_eq!(name.parse().map(Encoding::name), Ok(meaning));
    }
    assert_eq!("utf8mb5".parse::<Encoding>().unwrap_err().kind(), charwire::ErrorKind::UnknownEncoding);
    assert_eq!(Encoding::for_label("utf-8-sig"), Some(Encoding::UTF_8));
    assert_eq!(Encoding::for_label("utf-7-imap"), None);
}
