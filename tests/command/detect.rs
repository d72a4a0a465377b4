//! `detect`, and `convert` when it detects.

use crate::{Folder, Run, charwire};
use serde_json::{Value, json};
use std::fs::File;

const SAMPLE: &[u8] = include_bytes!("../../examples/sample.txt");
const FRENCH: &[u8] = b"Le caf\xe9 de la gare est ferm\xe9 jusqu'\xe0 la fin de l'\xe9t\xe9.\n";
const BINARY: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89";

fn detect(flags: &[&str], input: &[u8]) -> Value {
    charwire(&[&["detect", "--json"], flags].concat(), input).json_lines().remove(0)
}

#[test]
fn prints_a_line_for_each_file() {
    let folder = Folder::with(&[("ja", SAMPLE), ("empty", b""), ("png", BINARY), ("bom", b"\xef\xbb\xbf1")]);
    let text = folder.run(&["detect", "ja", "empty", "png", "bom"]).text();
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with("ja: Shift_JIS (ja, ") && lines[0].ends_with("%)"), "{text}");
    assert_eq!(lines[1..3], ["empty: empty", "png: binary"]);
    assert!(lines[3].starts_with("bom: UTF-8 (") && lines[3].ends_with("%, BOM)"), "{text}");
}

#[test]
#[cfg_attr(windows, ignore = "no file has such a name there")]
fn json_has_the_same_fields_for_any_input() {
    let folder = Folder::with(&[("a \"b\"\n", FRENCH), ("png", BINARY)]);
    let mut found = folder.run(&["detect", "--json", "a \"b\"\n", "png"]).json_lines();
    assert!(found[0]["confidence"].take().as_f64().unwrap() > 0.9);
    let french = json!({
        "path": "a \"b\"\n", "kind": "iso-8859", "encoding": "windows-1252", "language": "fr", "confidence": null, "bom": false
    });
    let binary =
        json!({ "path": "png", "kind": "binary", "encoding": null, "language": null, "confidence": 0., "bom": false });
    assert_eq!(found, [french, binary]);
}

#[test]
fn all_ranks_the_candidates() {
    let found = detect(&["--all"], b"\xe4\xe0");
    let candidates = found["candidates"].as_array().unwrap();
    assert!(
        candidates.len() > 1 && candidates.is_sorted_by_key(|candidate| -candidate["confidence"].as_f64().unwrap())
    );
    assert_eq!(candidates[0]["encoding"], found["encoding"]);
    assert_eq!(charwire(&["detect", "--all"], b"\xe4\xe0").text().lines().count(), candidates.len());
}

#[test]
fn each_hint_reaches_the_detector() {
    let encoding = |flags: &[&str]| detect(flags, b"\xe4\xe0")["encoding"].take();
    assert_eq!(encoding(&["--declared", "cp1251"]), "windows-1251");
    assert_eq!(encoding(&["--allow", "utf-8,iso-8859-7"]), "ISO-8859-7");
    assert_ne!(encoding(&["--exclude", encoding(&[]).as_str().unwrap()]), encoding(&[]));
    assert_eq!(detect(&["--language", "he_IL"], b"\xe4\xe0")["language"], "he");
    assert_eq!(detect(&["--limit", "6"], FRENCH)["encoding"], "US-ASCII");
    assert!(charwire(&["convert", "--fallback", "latin1"], BINARY).text().starts_with("\u{89}PNG"));
}

#[test]
fn a_limit_ends_an_endless_input() {
    let run =
        Run::of(Folder::with(&[]).command(&["detect", "--limit", "4096"]).stdin(File::open("/dev/zero").unwrap()));
    assert_eq!(run.text(), "(standard input): binary\n");
}

#[test]
fn a_character_cut_by_the_limit_is_no_damage() {
    assert_eq!(detect(&["--limit", "8"], "привет".replacen('п', "p", 1).as_bytes())["kind"], "unicode");
}

#[test]
fn bad_hints_are_wrong_usage() {
    for hint in [["--declared", "klingon"], ["--allow", "utf-8,klingon"], ["--limit", "0"]] {
        charwire(&[&["detect"], &hint[..]].concat(), b"").says(2, &[hint[0]]);
    }
}

#[test]
fn convert_detects_each_file_on_its_own() {
    let folder = Folder::with(&[("ja", SAMPLE), ("png", BINARY), ("fr", FRENCH)]);
    let run = folder.run(&["convert", "ja", "png", "fr"]).says(1, &["png: ", "binary", "--from"]);
    let text = String::from_utf8(run.stdout).unwrap();
    assert!(
        text.starts_with("こんにちは。")
            && text.ends_with("行います。\nLe café de la gare est fermé jusqu'à la fin de l'été.\n")
    );
}

#[test]
fn the_name_can_be_that_of_another_runtime() {
    let japanese = crate::encoded("商品は明日の午前中に発送します。\n", "Shift_JIS");
    assert!(crate::charwire(&["detect", "--name-for", "Python"], &japanese).text().contains(": cp932 (ja, "));
    for (encoding, name) in [("UTF-8-SIG", ": utf-8-sig ("), ("UTF-16", ": utf-16 (")] {
        let signed = crate::encoded("Grüße\n", encoding);
        assert!(crate::charwire(&["detect", "--name-for", "python"], &signed).text().contains(name));
    }
    let hz = crate::encoded("我们明天上午开会讨论这个问题。\n", "HZ-GB-2312");
    assert_eq!(
        crate::charwire(&["detect", "--name-for", "iconv"], &hz).says(1, &["iconv has no name for HZ"]).stdout,
        b""
    );
    let object = crate::charwire(&["detect", "--json", "--name-for", "iconv"], &hz).json_lines().remove(0);
    assert_eq!((&object["encoding"], object.get("runtime_name")), (&"HZ-GB-2312".into(), Some(&().into())));
}

#[test]
fn an_explanation_shows_the_words_in_which_the_candidates_differ() {
    let input = b"id,name\n7,\xf0\xe8\n";
    let candidates = detect(&["--explain"], input)["candidates"].take();
    let candidates = candidates.as_array().unwrap();
    assert!((2..=5).contains(&candidates.len()));
    let text = charwire(&["detect", "--explain"], input).text();
    for candidate in candidates {
        let read = charwire(&["convert", "-f", candidate["encoding"].as_str().unwrap()], input).text();
        let word = candidate["words"][0].as_str().unwrap();
        assert!(!word.is_ascii() && read.contains(word) && text.contains(&format!("\n  words: {word}")), "{candidate}");
    }
    assert_eq!(charwire(&["detect", "--explain"], BINARY).text(), "(standard input): binary\n");
    assert_eq!(detect(&["--explain"], b"")["candidates"], json!([]));
    assert!(!charwire(&["detect", "--explain"], b"\xf0\xe8\x1b[2J\x9b\n").text().contains(['\x1B', '\u{9B}']));
}

#[test]
fn an_explanation_tells_what_spoke_for_a_candidate() {
    let late = [b"\xe4\xe0\n", &b"#\n".repeat(20_000)[..], b"=encoding cp1251\n"].concat();
    let cases: [(&[&str], &[u8], &str); 6] = [
        (&[], b"\xef\xbb\xbfa", "a byte order mark"),
        (&[], b"<html>\n<meta charset=cp1251>\xe4\xe0", "line 2 declares cp1251"),
        (&[], &late, "line 20002 declares cp1251"),
        (&["--declared", "cp1251"], b"\xe4\xe0", "--declared cp1251"),
        (&["--declared", "koi8-r"], crate::FRENCH.as_bytes(), "--declared koi8-r, which the bytes overruled"),
        (&["--language", "fr_FR"], FRENCH, "--language fr"),
    ];
    for (flags, input, evidence) in cases {
        assert_eq!(detect(&[&["--explain"], flags].concat(), input)["candidates"][0]["evidence"], json!([evidence]));
    }
    assert!(crate::piped(&["detect", "--explain"], cases[1].1).text().contains("\n  evidence: line 2 declares cp1251"));
}
