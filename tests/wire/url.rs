use crate::{failure, from, named, plain, reading, to};
use charwire::wire::*;
use charwire::{Basis, ErrorKind};

#[test]
fn percent_encoding_in_any_encoding() {
    let cases = [
        ("今", Part::Component, "UTF-8", "%E4%BB%8A"),
        ("p1&/pw?", Part::Path, "UTF-8", "p1%26/pw%3F"),
        ("p1&/pw?", Part::Path, "UTF-16BE", "p1%00%26/pw%00%3F"),
        ("a/b c", Part::Component, "IBM037", "a%61b%40c"),
        ("q=テ 表&%", Part::Query, "Shift_JIS", "q=%83e%20%95\\&%25"),
        ("う", Part::Query, "ISO-2022-JP", "%1B$B$%26%1B(B"),
    ];
    for (text, part, name, escaped) in cases {
        assert_eq!(encode_percent(text, part, &to(name)).unwrap(), escaped);
        assert_eq!(decode_percent(escaped.as_bytes(), &from(name)).unwrap().text, text);
    }
    assert_eq!(decode_percent(b"N%CAe%E5", &from("UTF-16BE")).unwrap().text, "今日");
    assert_eq!(decode_percent(b"100%+%E4%bb%8a", &plain()).unwrap().text, "100%+今");
    assert_eq!(failure(decode_percent(b"%41b%FF", &from("UTF-8"))), (ErrorKind::Malformed, Some(4)));
    assert_eq!(failure(encode_percent("a é", Part::Path, &to("KOI8-R"))), (ErrorKind::Unmappable, Some(2)));
}

fn values(form: &Form) -> Vec<&str> {
    form.fields().map(|(_, value)| value).collect()
}

#[test]
fn a_form_finds_its_encoding() {
    let cases = [
        ("?a=1+2&&b", plain(), &["1 2", ""][..], "US-ASCII", Basis::Given),
        ("a=%C3%A9", plain(), &["é"], "UTF-8", Basis::Detection),
        ("a=%C4%C1&_CHARSET_=koi8-r", from("windows-1251"), &["да", "koi8-r"], "KOI8-R", Basis::Label),
        ("a=%80", from("ISO-8859-1"), &["€"], "windows-1252", Basis::Given),
        ("a=%C3%A9", from("UTF-16LE"), &["é"], "UTF-8", Basis::Given),
        (
            "a=%FF&b=%CC%EE%F1%EA%E2%E0&c=%F3%EB%E8%F6%E0",
            plain(),
            &["я", "Москва", "улица"],
            "windows-1251",
            Basis::Detection,
        ),
        ("a=%93%8C%8B%9E&b=%E5%A4%A7%E9%98%AA", from("Shift_JIS"), &["東京", "大阪"], "Shift_JIS", Basis::Detection),
        ("a=%CC%EE%F1%EA%E2%E0&b=%D0%B4%D0%BE%D0%BC", plain(), &["Москва", "дом"], "windows-1251", Basis::Detection),
        ("a=%CC%EE%F1%EA%E2%E0", from("UTF-8"), &["Москва"], "windows-1251", Basis::Detection),
        // Both are valid UTF-8 by chance.
        ("a=%C5%AE&b=%D0%A1", from("GBK"), &["女", "小"], "GBK", Basis::Given),
        ("a=%1B%24BF%7CK%5C%1B%28B", plain(), &["日本"], "ISO-2022-JP", Basis::Detection),
    ];
    for (escaped, options, expected, name, basis) in cases {
        let form = decode_form(escaped.as_bytes(), &options).unwrap();
        assert_eq!((&values(&form)[..], form.encoding(), form.basis()), (expected, named(name), basis), "{escaped}");
    }
}

#[test]
fn a_form_has_other_escapes_only_on_request() {
    let escaped = b"a=%26%2326085%3B%26%2360%3B&b=%u65E5%uD83E%uDD14%25u65E5";
    assert_eq!(values(&decode_form(escaped, &plain()).unwrap()), ["&#26085;&#60;", "%u65E5%uD83E%uDD14%u65E5"]);
    let options = reading(|options| (options.references, options.percent_u) = (true, true));
    assert_eq!(values(&decode_form(escaped, &options).unwrap()), ["日&#60;", "日🤔%u65E5"]);
    assert_eq!(failure(decode_form(b"a=%uD83Ex", &options)), (ErrorKind::Malformed, Some(2)));

    let mut options = to("windows-1251");
    assert_eq!(failure(encode_form([("a", "b"), ("c", "я日")], &options)), (ErrorKind::Unmappable, Some(5)));
    options.references = true;
    assert_eq!(encode_form([("a b", "я日&"), ("", "")], &options).unwrap(), "a+b=%FF%26%2326085%3B%26&=");
}

#[test]
fn references_read_back_from_a_long_text() {
    let text = format!("é{}🤔{}", "日本語".repeat(40), "한".repeat(40));
    for name in ["Shift_JIS", "ISO-2022-JP", "KOI8-R"] {
        let (mut write, mut read) = (to(name), from(name));
        (write.references, read.references) = (true, true);
        let escaped = encode_form([("a", &*text)], &write).unwrap();
        assert_eq!(values(&decode_form(escaped.as_bytes(), &read).unwrap()), [&text]);
    }
}

#[test]
fn a_form_has_a_limit() {
    assert_eq!(decode_form("a&".repeat(100_000).as_bytes(), &plain()).unwrap().fields().len(), 100_000);
    assert_eq!(failure(decode_form("a&".repeat(100_001).as_bytes(), &plain())).0, ErrorKind::TooLarge);
}

#[test]
fn urls_go_both_ways() {
    let cases = [
        (
            "http://xn--e1afmkfd.xn--p1ai:81/%D0%B4%D0%B0?q=%EC%E8%F0#%D1%8F",
            "windows-1251",
            "http://пример.рф:81/да?q=мир#я",
        ),
        (
            "https://u%40:p@[::1]/a%20b%2F%3F%23%25?x=%26%3D%2B",
            "UTF-8",
            "https://u%40:p@[::1]/a b%2F%3F%23%25?x=%26%3D%2B",
        ),
        ("/%2E%2E/%0D%0A%00%E2%80%AE%E2%80%8B%20", "UTF-8", "/%2E%2E/%0D%0A%00%E2%80%AE%E2%80%8B%20"),
        ("mailto:%C3%A9@example.org?subject=%D1%8F", "windows-1251", "mailto:é@example.org?subject=я"),
        ("file:///C:/%97%5C%92%E8%95%5C.txt", "Shift_JIS", "file:///C:/予定表.txt"),
        ("http://xn--80ak6aa92e.com/", "UTF-8", "http://xn--80ak6aa92e.com/"),
        ("%6Aavascript:x", "UTF-8", "%6Aavascript:x"),
    ];
    for (url, name, readable) in cases {
        assert_eq!(decode_url(url.as_bytes(), &from(name)).unwrap().text, readable);
        assert_eq!(encode_url(readable, &to(name)).unwrap(), url);
    }
}

#[test]
fn urls_may_be_raw_or_odd() {
    let raw = ["http://例え.jp/é?q=".as_bytes(), b"\xCC\xEE\xF1\xEA\xE2\xE0"].concat();
    let got = decode_url(&raw, &plain()).unwrap();
    assert_eq!((&*got.text, got.encoding), ("http://例え.jp/é?q=Москва", Some(named("windows-1251"))));
    let decode = |url: &str| decode_url(url.as_bytes(), &plain()).unwrap().text;
    assert_eq!(decode("http://a%2Fb%3A1/%%34%31\u{202E}"), "http://a%2Fb%3A1/%2541%E2%80%AE");
    assert_eq!(decode("mailto:a?x=%FF"), "mailto:a?x=%FF");
    assert_eq!(encode_url("http://a\\@b/\"\r\n%", &to("UTF-8")).unwrap(), "http://a/@b/%22%0D%0A%25");
    assert_eq!(encode_url("?カ", &to("ISO-2022-JP")).unwrap(), "?%1B$B%25%2B%1B(B");
    assert_eq!(encode_url("file://C:/é", &to("UTF-8")).unwrap(), "file://C:/%C3%A9");
    assert_eq!(failure(encode_url("file://\0:/", &to("UTF-8"))).0, ErrorKind::Malformed);
    assert_eq!(failure(encode_url("http://a.b c/", &to("UTF-8"))), (ErrorKind::Malformed, Some(9)));
    assert_eq!(failure(encode_url("http://a／b/", &to("UTF-8"))).0, ErrorKind::Malformed);
}

#[test]
fn strict_rules_are_for_the_name_and_not_the_port() {
    let (mut write, read) = (to("UTF-8"), reading(|options| options.strict = true));
    write.strict = true;
    for (readable, url) in
        [("http://bücher.de:8080/é", "http://xn--bcher-kva.de:8080/%C3%A9"), ("//[::1]:81", "//[::1]:81")]
    {
        assert_eq!(encode_url(readable, &write).unwrap(), url);
        assert_eq!(decode_url(url.as_bytes(), &read).unwrap().text, readable);
    }
    assert_eq!(failure(encode_url("http://a_b:80/", &write)), (ErrorKind::Malformed, Some(7)));
    for url in ["http://:80/", "http://a%3A80/", "http://a:1:2/", "http://a:b/"] {
        assert_eq!(failure(encode_url(url, &to("UTF-8"))).0, ErrorKind::Malformed, "{url}");
    }
}

#[test]
fn the_host_of_another_scheme_is_opaque() {
    for url in ["s3://MyBucket/k", "postgresql://u@%2Fvar%2Frun:5432/db", "ssh://xn--bcher-kva.de", "redis://[::1]:1"] {
        assert_eq!(encode_url(url, &to("UTF-8")).unwrap(), url);
        assert_eq!(decode_url(url.as_bytes(), &plain()).unwrap().text, url);
    }
    assert_eq!(encode_url("app://Bücher\"/", &to("UTF-8")).unwrap(), "app://B%C3%BCcher%22/");
    assert_eq!(failure(encode_url("s3://a b/", &to("UTF-8"))), (ErrorKind::Malformed, Some(6)));
}

#[test]
fn a_host_cannot_close_the_quotes_around_its_url() {
    for url in ["http://a\"b`{}/", "http://a%22b%60%7B%7D/", "http://a＂b｀｛｝/"] {
        assert_eq!(encode_url(url, &to("UTF-8")).unwrap(), "http://a%22b%60%7B%7D/");
    }
    for url in ["http://a%22b/", "http://a%EF%BC%82b/"] {
        assert_eq!(decode_url(url.as_bytes(), &plain()).unwrap().text, url);
    }
}

#[test]
fn hosts_go_both_ways() {
    assert_eq!(encode_host("Bücher。example:8080", &to("UTF-8")).unwrap(), "xn--bcher-kva.example:8080");
    for host in ["XN--BCHER-KVA.example", "BÜCHER.example"] {
        assert_eq!(decode_host(host.as_bytes(), &plain()).unwrap().text, "bücher.example");
    }
    assert_eq!(failure(encode_host("a\r\nb", &to("UTF-8"))).0, ErrorKind::Malformed);
    assert_eq!(failure(decode_host(&[b'a'; 4097], &plain())).0, ErrorKind::TooLarge);
}

#[test]
fn a_host_is_shown_in_unicode_only_if_it_cannot_fool() {
    let cases = [
        ("bücher.de", "ja", None),
        ("cæsar.dk", "", None),
        ("kırmızı.com.tr", "", None),
        ("日本語とabc.jp", "en, ja;q=0.5", None),
        ("пример.com", "", None),
        ("оса.рф", "ru_RU.UTF-8", None),
        ("भारत.in", "hi", None),
        ("xn--a.com", "", Some(Suspicion::Invalid)),
        ("pаypal.com", "ru", Some(Suspicion::MixedScripts)),
        ("аррӏе.com", "ru", Some(Suspicion::LookAlike)),
        ("ріхеӏ.com", "", Some(Suspicion::LookAlike)),
        ("mıcrosoft.com", "", Some(Suspicion::LookAlike)),
        ("i❤.ws", "", Some(Suspicion::UnusualCharacter)),
        ("mi\u{307}crosoft.com", "", Some(Suspicion::UnusualCharacter)),
        ("mı\u{307}crosoft.com", "", Some(Suspicion::UnusualCharacter)),
        ("garcı\u{301}a.com.tr", "", Some(Suspicion::UnusualCharacter)),
        ("j\u{323}\u{307}ava.com", "", Some(Suspicion::UnusualCharacter)),
        ("café\u{301}.com", "", Some(Suspicion::UnusualCharacter)),
        ("x\u{300}\u{301}\u{302}\u{303}\u{304}.com", "", Some(Suspicion::UnusualCharacter)),
        ("ก\u{E48}\u{E48}.th", "", Some(Suspicion::UnusualCharacter)),
        ("bank·com.net", "", Some(Suspicion::UnusualCharacter)),
        ("bank・com.net", "", Some(Suspicion::UnusualCharacter)),
        ("col·legi.cat", "", None),
        ("パン・ミルク.jp", "", None),
        ("việt.vn", "", None),
        ("żółć.pl", "", None),
        ("ที่นี่.th", "", None),
        ("a‐b.com", "", Some(Suspicion::LookAlike)),
        ("пример.рф", "en, ru;q=0", Some(Suspicion::UnfamiliarScript)),
        ("例え.jp", "zh", Some(Suspicion::UnfamiliarScript)),
    ];
    for (host, languages, suspicion) in cases {
        let ascii = encode_host(host, &to("UTF-8")).unwrap();
        let options = reading(|options| options.hints.set_languages(languages).unwrap());
        for given in [host, &ascii] {
            let (shown, reason) = display_host(given.as_bytes(), &options).unwrap();
            assert_eq!((&*shown.text, reason), (if suspicion.is_some() { &*ascii } else { host }, suspicion), "{host}");
        }
    }
}

#[test]
fn an_error_in_a_legacy_host_has_its_place_in_the_input() {
    let host = crate::encoded("правительство.a b", "KOI8-R");
    for error in [decode_host(&host, &from("KOI8-R")).unwrap_err(), display_host(&host, &from("KOI8-R")).unwrap_err()] {
        assert_eq!(error.span(), Some(0..host.len() as u64));
    }
}

#[test]
fn neither_a_reference_nor_a_trail_byte_starts_a_fragment() {
    let mut options = to("KOI8-R");
    options.references = true;
    assert_eq!(encode_url("/?q=日#a", &options).unwrap(), "/?q=%26%2326085%3B#a");
    assert_eq!(encode_url("/?q=ぃ", &to("ISO-2022-JP")).unwrap(), "/?q=%1B$B$%23%1B(B");
}
