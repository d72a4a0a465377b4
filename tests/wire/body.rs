use crate::{encoded, failure, named, plain, reading};
use charwire::wire::{content_type_charset, decode_body, rewrite_declaration, set_content_type_charset};
use charwire::{Basis, ErrorKind};

const RUSSIAN: &str = "Завтра в городе обещают тёплую погоду.";

#[test]
fn the_first_possible_label_decides() {
    let meta = |label: &str| format!("<meta charset={label}>{RUSSIAN}");
    let cases = [
        (format!("\u{FEFF}{}", meta("koi8-r")), "UTF-8", "text/html;charset=koi8-r", Basis::Bom),
        (format!("\u{FEFF}{RUSSIAN}"), "UTF-16BE", "text/plain;charset=utf-8", Basis::Bom),
        (meta("koi8-r"), "windows-1251", "text/html; charset=\"cp1251\"", Basis::Label),
        (RUSSIAN.into(), "UTF-16LE", "text/plain; charset=utf-16", Basis::Label),
        ("plain".into(), "KOI8-R", "text/plain; charset=koi8-r", Basis::Label),
        (meta("koi8-r"), "KOI8-R", "text/html", Basis::Declaration),
        (meta("koi8-r"), "KOI8-R", "text/html; charset=utf-8", Basis::Declaration),
        (meta("koi8-r"), "KOI8-R", "text/html; charset=iso-8859-1", Basis::Declaration),
        (meta("koi8-r"), "KOI8-R", "text/html; charset=utf-7", Basis::Declaration),
        (meta("utf-16"), "UTF-8", "nonsense", Basis::Declaration),
        (format!("\r\n<?xml version='1.0' encoding='IBM866'?>{RUSSIAN}"), "IBM866", "", Basis::Declaration),
        (
            format!("<%@ page contentType='text/html;charset=utf-8' %><%@page pageEncoding=\"KOI8-R\"%>{RUSSIAN}"),
            "KOI8-R",
            "",
            Basis::Declaration,
        ),
        (format!("<%@ page contentType=\"text/html; charset=KOI8-R\" %>{RUSSIAN}"), "KOI8-R", "", Basis::Declaration),
        (format!("<!-- <meta charset=koi8-r> -->{RUSSIAN}"), "windows-1251", "", Basis::Detection),
        (meta("utf-8"), "windows-1251", "text/html; charset=utf-8", Basis::Detection),
        (RUSSIAN.into(), "UTF-8", "text/plain; charset=windows-1251", Basis::Detection),
        (RUSSIAN.into(), "UTF-8", "text/plain; charset=utf-16", Basis::Detection),
    ];
    for (text, name, content_type, basis) in cases {
        let got = decode_body(&encoded(&text, name), content_type.as_bytes(), &plain()).unwrap();
        let expected = (text.trim_start_matches('\u{FEFF}'), Some(named(name)), basis);
        assert_eq!((&*got.text, got.encoding, got.basis), expected, "{content_type}");
    }
}

#[test]
fn the_media_type_says_which_declaration_counts() {
    const META: &str = "<meta charset='koi8-r'/>";
    let xml = |label| format!("<?xml version='1.0' encoding='{label}'?>{META}");
    let cases = [
        (format!("[\"{META}\"]"), "UTF-8", "application/json; charset=iso-8859-1", Basis::Label),
        (format!("[\"{META}\"]"), "UTF-8", "Application/LD+JSON", Basis::Label),
        (format!("[\"{META}\"]"), "windows-1252", "application/json; charset=iso-8859-1", Basis::Label),
        (format!("[\"{META}\"]"), "UTF-16LE", "application/json", Basis::Detection),
        (META.into(), "UTF-8", "image/svg+xml", Basis::Label),
        (META.into(), "windows-1252", "text/xml", Basis::Detection),
        (META.into(), "windows-1252", "text/plain", Basis::Detection),
        (xml("macintosh"), "macintosh", "application/xhtml+xml", Basis::Declaration),
        (
            "<?xml version='1.0' encoding='koi8-r'?><meta charset=macintosh>".into(),
            "macintosh",
            "text/html",
            Basis::Declaration,
        ),
        ("<?xml version='1.0' encoding='macintosh'?>".into(), "macintosh", "text/html", Basis::Declaration),
        ("@charset \"macintosh\";".into(), "macintosh", "text/css", Basis::Declaration),
    ];
    for (start, name, content_type, basis) in cases {
        let text = start + " café au lait";
        let got = decode_body(&encoded(&text, name), content_type.as_bytes(), &plain()).unwrap();
        assert_eq!((&got.text, got.encoding, got.basis), (&text, Some(named(name)), basis), "{content_type}");
    }
    let strict = reading(|options| options.strict = true);
    assert_eq!(failure(decode_body(b"\"\xE9\"", b"application/json", &strict)), (ErrorKind::Malformed, Some(1)));
}

#[test]
fn a_declaration_is_found_at_any_place() {
    for padding in 0..200 {
        let page = format!("<p>{}<META CharSet=koi8-r>", "x".repeat(padding));
        assert_eq!(decode_body(page.as_bytes(), b"", &plain()).unwrap().encoding, Some(named("KOI8-R")));
    }
}

#[test]
fn strict_follows_the_label_and_the_fallback_comes_last() {
    let mut strict = reading(|options| options.strict = true);
    assert_eq!(decode_body("é".as_bytes(), b"a/b;charset=latin1", &strict).unwrap().text, "Ã©");
    assert_eq!(failure(decode_body(b"\xEF\xBB\xBFcaf\xE9s", b"", &strict)), (ErrorKind::Malformed, Some(6)));
    strict.replace = true;
    let got = decode_body(b"caf\xE9s", b"a/b;charset=utf-8", &strict).unwrap();
    assert_eq!((&*got.text, got.replaced), ("caf\u{FFFD}s", 1));

    let binary = b"\0\x01\x02\0\0\x03\xE0\x04\0\0\0\x05\x06";
    assert_eq!(failure(decode_body(binary, b"", &plain())).0, ErrorKind::NotText);
    let fallback = reading(|options| options.hints.set_fallback(Some(named("KOI8-R"))));
    assert_eq!(decode_body(binary, b"", &fallback).unwrap().basis, Basis::Fallback);
}

#[test]
fn content_type_is_read_and_set() {
    assert_eq!(content_type_charset(b"text/html; Charset=\"ISO-8859-1\""), Ok(Some(named("windows-1252"))));
    assert_eq!(content_type_charset(b"text/html"), Ok(None));
    assert_eq!(failure(content_type_charset(b"text/html;charset=x")).0, ErrorKind::UnknownEncoding);
    assert_eq!(failure(content_type_charset(b"html")).0, ErrorKind::Malformed);
    let set = |value: &[u8]| String::from_utf8(set_content_type_charset(value, named("UTF-8")).unwrap()).unwrap();
    assert_eq!(set(b"Text/Plain; charset=koi8-r; a=\"b c\"; charset=x"), "text/plain;charset=UTF-8;a=\"b c\"");
    assert_eq!(set(b"text/plain; a=\"b\r\nSet-Cookie: c\""), "text/plain;charset=UTF-8");
}

#[test]
fn declarations_are_rewritten_in_any_encoding() {
    let pages = [
        ("<?xml version=\"1.0\" encoding='@'?><meta http-equiv=Content-Type content='text/html; charset=@'/>é", None),
        ("<!-- <meta charset=old> --><meta charset=\" @ \"><meta charset='${x}'><p>charset=old", None),
        ("<%@ page pageEncoding=\"@\" contentType=\"text/html;charset=@\" %>", None),
        ("<?xml version='1.0' encoding=\"@\" standalone='yes'?>", Some("<?xml version='1.0' standalone='yes'?>")),
    ];
    for name in ["windows-1252", "UTF-16", "UTF-16BE", "UTF-32LE", "IBM037", "GB18030"] {
        for (page, before) in pages {
            let with = |label: &str| page.replace('@', label).replace(&format!("<%{label}"), "<%@");
            let before = encoded(&before.map_or(with("old"), Into::into), name);
            assert_eq!(rewrite_declaration(&before, named(name)).unwrap(), encoded(&with(name), name), "{name} {page}");
        }
    }
    for page in ["<?xml version='1.0'?><a/>", "<meta charset=utf-8>", "", "no markup"] {
        assert_eq!(rewrite_declaration(page.as_bytes(), named("UTF-8")).unwrap(), page.as_bytes());
    }
}
