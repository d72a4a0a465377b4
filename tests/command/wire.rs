use crate::charwire;
use serde_json::json;

#[test]
fn each_kind_goes_both_ways() {
    let cases = [
        ("header", "日本語", "=?UTF-8?B?5pel5pys6Kqe?="),
        ("filename", "é.txt", "attachment; filename=\"e.txt\"; filename*=UTF-8''%C3%A9.txt"),
        ("percent", "今", "%E4%BB%8A"),
        ("form", "a b\té\nc\t", "a+b=%C3%A9&c="),
        ("url", "http://例え.jp/é", "http://xn--r8jz45g.jp/%C3%A9"),
        ("host", "bücher.de", "xn--bcher-kva.de"),
        ("escape", "ツ", "\\u30C4"),
    ];
    for (kind, text, wire) in cases {
        assert_eq!(charwire(&["encode", kind, text], b"").text(), format!("{wire}\n"));
        assert_eq!(charwire(&["decode", kind, wire], b"").text(), format!("{text}\n"));
    }
    assert_eq!(
        charwire(&["encode", "percent", "--part", "path", "-t", "UTF-16BE", "p1&/pw?"], b"").text(),
        "p1%00%26/pw%00%3F\n"
    );
}

#[test]
fn a_form_keeps_its_lines_and_its_json_can_be_encoded() {
    assert_eq!(charwire(&["decode", "form", "a=1%0A2%09"], b"").text(), "a\t1\\n2\\t\n");
    let form = charwire(&["decode", "form", "--json", "-f", "koi8-r", "a=%C4%C1"], b"").json_lines().remove(0);
    assert_eq!(
        form,
        json!({"fields": [{"name": "a", "value": "да"}], "encoding": "KOI8-R", "basis": "given", "replaced": 0})
    );
    assert_eq!(charwire(&["encode", "form", "--json", "-t", "koi8-r", &form.to_string()], b"").text(), "a=%C4%C1\n");
}

#[test]
fn faults_and_suspicions_are_told() {
    charwire(&["decode", "percent", "-f", "utf-8", "ab%FF"], b"").says(1, &["offset 2"]);
    charwire(&["decode", "percent", "-f", "utf-8", "--replace", "ab%FF"], b"").says(0, &["replaced 1"]);
    charwire(&["encode", "header", "-t", "koi8-r", "日"], b"").says(1, &["offset 0", "KOI8-R"]);
    let run = charwire(&["decode", "host", "--display", "xn--80ak6aa92e.com"], b"").says(0, &["look-alike"]);
    assert_eq!(run.stdout, b"xn--80ak6aa92e.com\n");
}

#[test]
fn mail_has_its_flags() {
    assert_eq!(charwire(&["decode", "header", "--phrase", "=?l1?q?a=2C_b?= <c@x>"], b"").text(), "\"a, b\" <c@x>\n");
    assert_eq!(charwire(&["encode", "filename", "--mail", "é"], b"").text(), "attachment; filename*=UTF-8''%C3%A9\n");
    charwire(&["decode", "header", "=?x?q?a?="], b"").says(0, &["unknown charset"]);
    charwire(&["decode", "header", "--mail", "=?x?q?a?="], b"").says(1, &["the charset is unknown"]);
}

#[test]
fn convert_rewrites_the_declaration_on_request() {
    let tail = "x".repeat(200_000);
    let page = [b"<?xml version='1.0' encoding='ISO-8859-1'?><a>caf\xE9", tail.as_bytes()].concat();
    let expected = format!("<?xml version='1.0' encoding='UTF-8'?><a>café{tail}");
    assert_eq!(charwire(&["convert", "--rewrite-declaration"], &page).text(), expected);
    assert!(charwire(&["convert"], &page).stdout.starts_with(b"<?xml version='1.0' encoding='ISO-8859-1'"));
}
