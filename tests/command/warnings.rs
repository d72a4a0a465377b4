//! Nothing is lost unseen, from a pipe as from a file.

use crate::{BINARY, DOUBTFUL, FRENCH, Folder, LATIN, charwire, encoded, mixed, piped};

#[test]
fn binary_input_is_refused_unless_its_encoding_is_named() {
    for (run, command) in [charwire, piped].into_iter().flat_map(|run| [(run, "convert"), (run, "clean")]) {
        for content in [BINARY.to_vec(), BINARY.repeat(9000)] {
            assert_eq!(run(&[command], &content).says(1, &["binary data", "--from"]).stdout, b"");
        }
        for flag in ["--from", "--fallback"] {
            assert!(!run(&[command, flag, "latin1"], BINARY).says(0, &[]).stdout.is_empty());
        }
    }
}

#[test]
fn a_doubtful_guess_is_pointed_out() {
    for (run, command) in [charwire, piped].into_iter().flat_map(|run| [(run, "convert"), (run, "clean")]) {
        run(&[command], DOUBTFUL).says(0, &["doubtful guess"]);
        assert_eq!(run(&[command], LATIN).text(), FRENCH);
    }
}

#[test]
fn mixed_input_is_pointed_out_and_never_overwritten() {
    let late = [&LATIN.repeat(9000), FRENCH.repeat(30).as_bytes()].concat();
    for content in [mixed(), late] {
        for run in [charwire, piped] {
            run(&["convert", "--on-error", "replace"], &content).says(0, &["mixes encodings", "charwire clean"]);
        }
        let folder = Folder::with(&[("f", &content)]);
        folder.run(&["convert", "--on-error", "replace", "f", "-o", "./f"]).says(1, &["charwire clean", "not written"]);
        assert!(folder.read("f") == content);
        folder.run(&["clean", "f", "-o", "f"]).text();
    }
}

#[test]
fn two_pages_and_text_appended_to_utf16_are_mixed_too() {
    let russian = "Товар отправлен со склада, и покупатель ждёт посылку.\n";
    let german = encoded(&"Die Tür wurde geändert, bitte prüfen Sie die Größe.\n".repeat(5), "windows-1252");
    let two_pages = [german, encoded(&russian.repeat(5), "windows-1251")].concat();
    let appended =
        [encoded(&FRENCH.repeat(5), "UTF-16"), b"The backup finished without any errors.\n".repeat(5)].concat();
    for content in [two_pages, appended] {
        for run in [charwire, piped] {
            run(&["convert", "--on-error", "replace"], &content).says(0, &["mixes encodings"]);
        }
        let folder = Folder::with(&[("f", &content)]);
        folder.run(&["convert", "--in-place", "f"]).says(1, &["left alone: it mixes"]);
        assert!(
            folder.run(&["check", "f"]).says(1, &[]).stdout.starts_with(b"f:1: mixed") && folder.read("f") == content
        );
    }
}

#[test]
fn clean_leaves_8_bit_lines_in_utf16_alone() {
    let wide = encoded(FRENCH, "UTF-16LE");
    let content = [&wide[..], b"The backup finished well.\r\n\n", &wide].concat();
    let folder = Folder::with(&[("f", &content)]);
    folder.run(&["clean", "--in-place", "f"]).says(1, &["left alone: it mixes", "8-bit"]);
    folder.run(&["clean", "f", "-o", "f"]).says(1, &["8-bit"]);
    assert!(folder.read("f") == content);
    piped(&["clean"], &content).says(0, &["mixes encodings", "8-bit"]);
}

#[test]
fn a_short_line_of_appended_utf16_is_not_binary() {
    for line in ["错误：找不到文件\r\n", "Привет мир\r\n", "一起去\r\n"] {
        let content = [b"log start\r\n", &encoded(line, "UTF-16LE")[..]].concat();
        assert_eq!(charwire(&["clean"], &content).text(), format!("log start\r\n{line}"));
    }
}

#[test]
fn clean_reads_the_start_of_a_long_file_by_its_end() {
    for (first, last, encoding) in
        [("陆", "张三 系统 错误 王五", "GBK"), ("ОК", "Не удалось открыть файл", "windows-1251")]
    {
        let log = format!("user={first} ok\n{}{last}\n", "INFO user=bob ok\n".repeat(5000));
        assert!(charwire(&["clean"], &encoded(&log, encoding)).text() == log, "{encoding}");
    }
}

#[test]
fn a_pipe_owns_up_to_a_wrong_start() {
    let rows = "1042,shipped,18.50\n".repeat(12_000);
    let content = encoded(&["И\n", &rows].concat(), "KOI8-R");
    let content = [content, encoded(&"товар отправлен со склада\n".repeat(20), "KOI8-R")].concat();
    for command in ["convert", "clean"] {
        let whole = charwire(&[command], &content).bytes();
        assert!(piped(&[command], &content).says(0, &["doubtful guess", "misread"]).stdout != whole);
    }
}

#[test]
fn a_declaration_that_is_now_false_is_pointed_out() {
    let xml =
        |label: &str, text: &str| encoded(&format!("<?xml version='1.0' encoding='{label}'?><a>{text}</a>"), label);
    for (run, command) in [charwire, piped].into_iter().flat_map(|run| [(run, "convert"), (run, "clean")]) {
        run(&[command], &xml("latin1", FRENCH)).says(0, &["line 1 declares latin1", "--rewrite-declaration"]);
        run(&[command], &xml("UTF-16", "plain")).says(0, &["line 1 declares UTF-16"]);
        run(&[command], &xml("latin1", "plain")).text();
        assert_eq!(run(&[command, "--rewrite-declaration"], &xml("latin1", FRENCH)).bytes(), xml("UTF-8", FRENCH));
    }
    let unlabelled = "<?xml version='1.0'?><a>é</a>".as_bytes();
    charwire(&["convert", "-t", "latin1"], unlabelled).says(0, &["declares no encoding"]);
    charwire(&["convert", "-t", "UTF-16"], unlabelled).bytes();
}

#[test]
fn a_file_that_is_its_own_output_is_guarded_as_in_place() {
    let counted = b"a:1:{s:4:\"note\";s:26:\"La fen\xEAtre est d\xE9j\xE0 ferm\xE9e\";}\n";
    let declared = b"<?xml version='1.0' encoding='ISO-8859-1'?><a>La fen\xEAtre est d\xE9j\xE0 ferm\xE9e</a>\n";
    for verb in ["convert", "clean"] {
        for (content, reason, remedy) in
            [(&counted[..], "counts its bytes", "--force"), (declared, "ISO-8859-1", "--rewrite-declaration")]
        {
            let folder = Folder::with(&[("f", content)]);
            folder.run(&[verb, "f", "-o", "f"]).says(1, &[reason, remedy, "not written"]);
            assert_eq!(folder.read("f"), content);
            folder.run(&[verb, remedy, "f", "-o", "f"]).text();
            assert!(String::from_utf8(folder.read("f")).unwrap().contains("déjà fermée"));
        }
    }
}
