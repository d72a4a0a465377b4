use crate::{BINARY, FRENCH, Folder, LATIN, encoded, mixed, piped};
use serde_json::Value;

#[test]
fn sound_text_and_binary_data_pass_without_a_word() {
    let files: [(&str, &[u8]); 8] = [
        ("utf8", FRENCH.as_bytes()),
        ("bom", "\u{FEFF}é\r\n".as_bytes()),
        ("empty", b""),
        ("colours", b"a \x1b[31mred\x1b[0m word\x0c\n"),
        ("gzip", BINARY),
        ("ascii.xml", b"<?xml version='1.0' encoding='ISO-8859-1'?><a/>"),
        ("spelling.html", "<meta charset=utf8>é".as_bytes()),
        ("manual.md", "Écrivez `<meta charset=latin1>`.".as_bytes()),
    ];
    assert_eq!(Folder::with(&files).run(&[&["check"], &files.map(|file| file.0)[..]].concat()).text(), "");
}

#[test]
fn each_fault_has_its_line_and_cause() {
    let cases: [(&[u8], u64, &str); 8] = [
        (&[b"one\r\ntwo\rthree\n", LATIN].concat(), 4, "legacy"),
        (&encoded(FRENCH, "UTF-16"), 1, "legacy"),
        (&encoded("Subject\n\n商品は明日の午前中に発送します。\n", "ISO-2022-JP"), 3, "legacy"),
        (&mixed(), 1, "mixed"),
        (&[FRENCH.repeat(9000).as_bytes(), LATIN].concat(), 9001, "mixed"),
        (&format!("{FRENCH}Le cafÃ© est fermÃ©.\n").into_bytes(), 2, "mojibake"),
        (&format!("<html>\r\n<meta charset=iso-8859-1>{FRENCH}").into_bytes(), 2, "declaration"),
        (b"<?xml version='1.0' encoding='UTF-16'?><a/>", 1, "declaration"),
    ];
    for (content, line, cause) in cases {
        let run = piped(&["check", "--json"], content).says(1, &[]);
        let object: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!((object["line"].as_u64(), object["cause"].as_str()), (Some(line), Some(cause)), "{object}");
    }
    piped(&["check"], &[FRENCH.as_bytes(), b"\xE2\x82"].concat()).says(1, &[]);
}

#[test]
fn a_tree_is_listed_in_order_and_summed_up() {
    let folder = Folder::with(&[("t/a", LATIN), ("t/b", b"fine"), ("t/c", BINARY), ("t/d", "cafÃ©".as_bytes())]);
    let lines = folder.run(&["check", "-r", "t"]).says(1, &["4 files", "1 sound, 2 not sound, 1 skipped"]).lines();
    assert!(lines.len() == 2 && lines[0].starts_with("t/a:1: legacy: windows-1252"), "{lines:?}");
    assert!(lines[1].starts_with("t/d:1: mojibake: ") && lines[1].contains("Ã©"), "{lines:?}");
}
