//! Where mail differs from the web.

use crate::{failure, named, plain, reading, to};
use charwire::wire::*;
use charwire::{Basis, ErrorKind};

fn mail() -> ReadOptions {
    reading(|options| options.mail = true)
}

#[test]
fn the_charset_is_read_in_every_legal_form() {
    for value in [
        "text/plain; charset=koi8-r (Plain text)",
        "text/plain; charset = \"koi8-r\"",
        "text/plain; charset='koi8-r'",
        "text/plain; charset*=us-ascii'en'koi8%2Dr",
        "text/plain; charset*1=\"-r\"; charset*0=koi8",
        "(a (nested) \\) charset=utf-8) text / plain (b);\r\n\tCHARSET (c) =\r\n (d) koi8-r;\r\n",
        "text/plain; name=\"(; charset=utf-8\"; charset=koi8-r",
    ] {
        assert_eq!(mail_charset(value.as_bytes()), Ok(Some(named("KOI8-R"))), "{value}");
        let got = decode_body(b"\xC4\xC1", value.as_bytes(), &mail()).unwrap();
        assert_eq!((&*got.text, got.basis), ("да", Basis::Label), "{value}");
    }
    assert_eq!(mail_charset(b"text/plain; charset=us-ascii (Plain text)"), Ok(Some(named("windows-1252"))));
    assert_eq!(mail_charset(b"text/plain; charset=unknown-8bit"), Ok(None));
    assert_eq!(failure(mail_charset(b"text/plain; charset=x")).0, ErrorKind::UnknownEncoding);
    assert_eq!(failure(mail_charset(b"text; charset=utf-8")).0, ErrorKind::Malformed);
}

#[test]
fn utf7_counts_in_mail_alone() {
    let (body, content_type) = (b"Gr+APwA3w-e +ADw-b+AD4-", b"text/plain; charset=utf-7");
    assert_eq!(decode_body(body, content_type, &mail()).unwrap().text, "Grüße <b>");
    let web = decode_body(body, content_type, &plain()).unwrap();
    assert_eq!((web.text.as_bytes(), web.replaced), (&body[..], 1));
    assert_eq!(decode_filename(b"a; filename=\"=?utf-7?q?+AOk-?=\"", &mail()).unwrap().text, "é");
    assert_eq!(decode_filename(b"a; filename*=utf-7''%2BAOk-", &mail()).unwrap().text, "é");
}

#[test]
fn the_wider_forms_of_iso_2022_jp_are_read() {
    let (body, content_type) = (b"\x1B$BF|K\\\x1B$(CGQ19\x1B(B", b"text/plain; charset=iso-2022-jp-2");
    assert_eq!(decode_body(body, content_type, &mail()).unwrap().text, "日本한국");
}

#[test]
fn an_unknown_label_is_refused_or_counted() {
    type Decode = fn(&ReadOptions) -> charwire::Result<u64>;
    let decoders: [Decode; 5] = [
        |options| Ok(decode_body(b"<?xml version='1.0' encoding='x-nonesuch'?>", b"text/xml", options)?.replaced),
        |options| Ok(decode_body(b"text", b"text/plain; charset=x-nonesuch", options)?.replaced),
        |options| Ok(decode_header(b"=?x-nonesuch?q?text?=", options)?.replaced),
        |options| Ok(decode_filename(b"a; filename*=x-nonesuch''text", options)?.replaced),
        |options| Ok(decode_form(b"_charset_=x-nonesuch&a=b", options)?.replaced()),
    ];
    for decode in decoders {
        assert_eq!(decode(&plain()), Ok(1));
        assert_eq!(decode(&reading(|options| (options.mail, options.replace) = (true, true))), Ok(1));
        for options in [mail(), reading(|options| options.strict = true)] {
            assert_eq!(failure(decode(&options)).0, ErrorKind::UnknownEncoding);
        }
    }
}

#[test]
fn setting_the_charset_keeps_the_rest() {
    let set = |value: &str| set_mail_charset(value.as_bytes(), named("UTF-8")).map(|it| String::from_utf8(it).unwrap());
    for (value, expected) in [
        ("Text/Plain\r\n", "Text/Plain; charset=UTF-8"),
        ("text/plain; charset = \"us-ascii\" (Plain text)", "text/plain; charset=UTF-8 (Plain text)"),
        (
            "text/plain;\r\n charset*0=koi8; name=\"a\r\n b\";\r\n charset*1=-r; format = flowed",
            "text/plain; charset=UTF-8; name=\"a\r\n b\"; format = flowed",
        ),
        ("text/plain; name=\"open", "text/plain; charset=UTF-8; name=\"open"),
    ] {
        assert_eq!(set(value).unwrap(), expected);
    }
    assert_eq!(failure(set("text/plain; a=b\r\nBcc: c")), (ErrorKind::Malformed, Some(15)));
    let web = set_content_type_charset(b"text/plain;\r\n name=\"a\r\n b.txt\"", named("UTF-8")).unwrap();
    assert_eq!(web, b"text/plain;name=\"a b.txt\";charset=UTF-8");
}

#[test]
fn a_decoded_name_cannot_change_the_addresses() {
    let options = reading(|options| options.phrase = true);
    for (value, expected) in [
        ("=?utf-8?q?M=C3=BCller=2C_Hans?= <h@example.org>", "\"Müller, Hans\" <h@example.org>"),
        ("=?utf-8?q?J=C3=B6rg?= <j@example.org>, b@example.org", "Jörg <j@example.org>, b@example.org"),
        ("=?l1?q?M=FCller?=\r\n =?utf-8?q?=2C_Hans?= <h@x>", "\"Müller, Hans\" <h@x>"),
        ("=?l1?q?=22a=5C=22_=3Cb@y=3E?= <a@x>", r#""\"a\\\" <b@y>" <a@x>"#),
        ("\"=?l1?q?a=2C_=22b?=\" <a@x>, =?l1?q?c=3B?= <c@x>", r#""a, \"b" <a@x>, "c;" <c@x>"#),
        ("a@x (=?l1?q?b=29=2C_c?=)", r"a@x (b\), c)"),
        ("\"\\=?l1?q?=22=2C?=\" <a@x>", r#""\\\"," <a@x>"#),
    ] {
        assert_eq!(decode_header(value.as_bytes(), &options).unwrap().text, expected);
    }
    assert_eq!(decode_header(b"=?l1?q?a=2C_b?=", &plain()).unwrap().text, "a, b");
}

#[test]
fn a_file_name_has_no_stand_in_and_folds_between_characters() {
    let mut options = to("UTF-8");
    options.mail = true;
    assert_eq!(encode_filename("a b.pdf", &options).unwrap(), "attachment; filename=\"a b.pdf\"");
    assert_eq!(encode_filename("日.pdf", &options).unwrap(), "attachment; filename*=UTF-8''%E6%97%A5.pdf");
    options.fold = true;
    for name in (0..90).flat_map(|length| ["a", "aé", "日", "a🤔"].map(|piece| piece.repeat(length))) {
        let value = encode_filename(&name, &options).unwrap();
        assert!(format!("Content-Disposition: {value}").lines().all(|line| line.len() <= 78), "{value}");
        assert!(value.lines().all(|line| decode_percent(line.as_bytes(), &crate::from("UTF-8")).is_ok()), "{value}");
        assert_eq!(decode_filename(value.as_bytes(), &mail()).unwrap().text, name);
    }
}

#[test]
fn no_stray_bracket_or_media_type_hides_a_charset() {
    let value = b"text/plain; name=a(1.txt; charset=koi8-r";
    assert_eq!(mail_charset(value), Ok(Some(named("KOI8-R"))));
    assert_eq!(set_mail_charset(value, named("UTF-8")).unwrap(), b"text/plain; charset=UTF-8; name=a(1.txt");
    assert_eq!(decode_body(b"\"+AOk-\"", b"application/json; charset=utf-7", &mail()).unwrap().text, "\"é\"");
    let strict = reading(|options| options.strict = true);
    assert_eq!(decode_body(b"\"\xE9\"", b"application/json; charset=latin1", &strict).unwrap().text, "\"é\"");
}

#[test]
fn damaged_text_with_shifts_is_a_fault_and_not_ascii() {
    let replacing = reading(|options| options.replace = true);
    for (body, charset) in [(&b"\x1B$B2q5D$N;qN"[..], "iso-2022-jp"), (b"~{VPND~} see ~user", "hz-gb-2312")] {
        let content_type = format!("text/plain; charset={charset}");
        assert!(decode_body(body, content_type.as_bytes(), &mail()).is_err(), "{charset}");
        let text = decode_body(body, content_type.as_bytes(), &replacing).unwrap();
        assert!(text.replaced == 1 && text.text.starts_with(['会', '中']), "{text:?}");
    }
    assert!(decode_header(b"=?ISO-2022-JP?B?GyRCMnE1RCROO3FO?=", &mail()).is_err());
}

#[test]
fn a_word_of_utf16_may_have_either_order() {
    for word in ["=?utf-16?b?AEgAZQBsAGwAbw==?=", "=?utf-16?b?SABlAGwAbABvAA==?=", "=?utf-16?b?/v8ASABlAGwAbABv?="] {
        assert_eq!(decode_header(word.as_bytes(), &mail()).unwrap().text, "Hello", "{word}");
    }
}

#[test]
fn words_in_an_address_stay_encoded() {
    let read = |value: &str| decode_header(value.as_bytes(), &reading(|options| options.phrase = true)).unwrap().text;
    for value in ["x@=?utf-8?q?bank?=.example", "<=?utf-8?q?ceo?=@example.org>", "=?utf-8?q?a?=.b@example.org"] {
        assert_eq!(read(value), value);
    }
    assert_eq!(read("a@example.org,=?utf-8?q?Zo=C3=AB?=<z@example.org>"), "a@example.org,Zoë<z@example.org>");
}

#[test]
fn a_comment_is_no_part_of_a_file_name() {
    for (value, name) in [
        ("attachment (filename=x.exe); filename=a.txt", "a.txt"),
        ("attachment; filename=a.txt (comment)", "a.txt"),
        ("attachment; filename (a) = (b; filename=x.exe) \"a (1).txt\" (c)", "a (1).txt"),
        ("attachment; filename=report (1).pdf", "report (1).pdf"),
        ("attachment; filename=a(1.txt", "a(1.txt"),
        ("attachment; name=\x1B$BF|\x1B(B; filename=a.txt (b)", "a.txt"),
    ] {
        assert_eq!(decode_filename(value.as_bytes(), &mail()).unwrap().text, name, "{value}");
    }
    assert_eq!(decode_filename(b"attachment; filename=a (1)", &plain()).unwrap().text, "a (1)");
}
