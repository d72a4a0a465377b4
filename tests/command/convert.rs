use crate::{Folder, charwire};

#[test]
fn converts_between_named_encodings() {
    assert_eq!(charwire(&["convert", "-f", "latin1"], b"caf\xe9").text(), "café");
    assert_eq!(charwire(&["convert", "-f", "koi8-r", "-t", "cp1251", "-"], b"\xc4\xc1").bytes(), b"\xe4\xe0");
    assert_eq!(charwire(&["convert", "-f", "utf8", "-t", "iso-2022-jp"], "あ".as_bytes()).bytes(), b"\x1b$B$\"\x1b(B");
}

#[test]
fn long_input_comes_through_whole() {
    let text = "aя€🤔".repeat(100_000);
    let wide = charwire(&["convert", "-f", "utf-8", "-t", "utf-32be"], text.as_bytes()).bytes();
    assert!(charwire(&["convert", "-f", "utf-32be"], &wide).text() == text);
}

#[test]
fn bad_data_stops_with_the_file_the_offset_and_the_cause() {
    let folder = Folder::with(&[("bad", b"ab\xffcd"), ("cut", b"abc\xc3"), ("alef", "aא".as_bytes())]);
    let run = folder.run(&["convert", "-f", "utf-8", "-t", "latin1", "bad", "cut", "alef"]);
    let causes = ["bad: offset 2: malformed", "cut: offset 3: the input ends", "alef: offset 1: the target cannot"];
    assert_eq!(run.says(1, &causes).stdout, b"ababca");
}

#[test]
fn each_policy_reports_what_it_changed() {
    for (policy, output, report) in
        [("replace", "a?b", "replaced 1"), ("skip", "ab", "skipped 1"), ("escape", "a&#x5D0;b", "escaped 1")]
    {
        let run = charwire(&["convert", "-f", "utf-8", "-t", "latin1", "--on-error", policy], "aאb".as_bytes());
        assert_eq!(run.says(0, &[report]).stdout, output.as_bytes());
    }
}

#[test]
fn joined_files_get_one_bom() {
    let folder = Folder::with(&[("empty", b""), ("a", b"\xef\xbb\xbfa"), ("b", b"\xef\xbb\xbfb")]);
    let joined = |flags: &[&str]| folder.run(&[&["convert", "-f", "utf-8", "empty", "a", "b"], flags].concat()).bytes();
    assert_eq!(joined(&[]), b"ab");
    assert_eq!(joined(&["--bom"]), b"\xef\xbb\xbfab");
    assert_eq!(joined(&["-t", "utf-8-sig"]), b"\xef\xbb\xbfab");
    assert_eq!(joined(&["-t", "utf-16"]), b"\xff\xfea\0b\0");
    assert_eq!(joined(&["-t", "utf-32"]), b"\xff\xfe\0\0a\0\0\0b\0\0\0");
}

#[test]
fn an_unknown_name_is_wrong_usage() {
    charwire(&["convert", "-f", "klingon"], b"").says(2, &["klingon", "charwire list"]);
    charwire(&["convert", "-t", "auto"], b"").says(2, &["unknown encoding"]);
}

#[test]
fn a_file_is_read_in_the_encoding_of_the_whole() {
    let rows = "1042,shipped,18.50\n".repeat(12_000);
    for (early, late, encoding) in [
        ("я\n", "товар отправлен со склада\n", "KOI8-R"),
        ("、\n", "商品は明日の午前中に発送します。\n", "EUC-JP"),
        ("", "商品は明日の午前中に発送します。\n", "ISO-2022-JP"),
        ("", "商品は明日の午前中に発送します。\n", "UTF-16BE"),
    ] {
        let text = [early, &rows, &late.repeat(20)].concat();
        let bytes = charwire(&["convert", "-f", "utf-8", "-t", encoding], text.as_bytes()).bytes();
        assert!(charwire(&["convert"], &bytes).text() == text, "{encoding}");
    }
}
