//! What is rewritten in place, and what is left alone.

use crate::{FRENCH, Folder, LATIN, charwire, encoded, piped};

const COMMANDS: [&str; 2] = ["convert", "clean"];

/// A document in windows-1252, with a French sentence for each `§` and that sentence's length for each `№`.
fn document(text: &str) -> Vec<u8> {
    encoded(&filled(text), "windows-1252")
}

fn filled(text: &str) -> String {
    text.replace('§', FRENCH.trim_end()).replace('№', &(LATIN.len() - 1).to_string())
}

#[track_caller]
fn assert_left_alone(name: &str, content: &[u8], reason: &str) {
    for command in COMMANDS {
        let folder = Folder::with(&[(name, content)]);
        folder.run(&[command, "-r", "--in-place", "."]).says(1, &["left alone: ", reason, "--force"]);
        assert!(folder.read(name) == content && folder.names() == [name]);
        folder.run(&[command, "--in-place", "--force", name]).says(0, &["1 changed"]);
    }
}

#[track_caller]
fn assert_becomes(content: &[u8], expected: &str) {
    for command in COMMANDS {
        let folder = Folder::with(&[("f", content)]);
        folder.run(&[command, "--in-place", "f"]).says(0, &["f: changed ("]);
        assert!(folder.read("f") == expected.as_bytes(), "{:.300}", String::from_utf8_lossy(&folder.read("f")));
        folder.run(&["check", "f"]).text();
    }
}

#[test]
fn declarations_are_rewritten_and_checked_wherever_they_stand() {
    let filler = "-- Nothing but a long comment.\n".repeat(20_000);
    for (text, old, new) in [
        (
            "SET client_encoding = '¤';\nCREATE DATABASE a ENCODING = 'LATIN1';\n§\n…SET client_encoding = '¤';\n",
            "LATIN1",
            "UTF8",
        ),
        ("/*!40101 SET NAMES ¤ */;\n) DEFAULT CHARSET=latin1;\n('<meta charset=latin1>§')\n", "latin1", "utf8mb4"),
        ("<?xml version='1.0' encoding='¤'?>\n<!-- Once in ISO-8859-1 -->\n<a>§</a>", "latin1", "UTF-8"),
        ("…\n=encoding ¤\n\n§\n", "latin1", "UTF-8"),
        ("§\n…% Local Variables:\n% coding: ¤\n% End:\n", "latin-1", "utf-8"),
        (
            "…msgid \"\"\nmsgstr \"Content-Type: text/plain; \"\n\"charset=¤\\n\"\n\nmsgid \"latin1\"\nmsgstr \"§\"\n",
            "CP1252",
            "UTF-8",
        ),
    ] {
        for line_end in ["\n", "\r\n"] {
            let with = |label| text.replace('¤', label).replace('…', &filler).replace('\n', line_end);
            assert_becomes(&document(&with(old)), &filled(&with(new)));
            let found = piped(&["check"], filled(&with(old)).as_bytes()).says(1, &[]).lines().remove(0);
            let line = 1 + text[..text.find('¤').unwrap()].replace('…', &filler).matches('\n').count();
            assert!(found.contains(&format!(":{line}: declaration: declares {old}")), "{found}");
        }
    }
}

#[test]
fn a_late_declaration_is_evidence() {
    let with = |label| format!("ė\n{}; Local Variables:\n; coding: {label}\n; End:\n", "; a comment\n".repeat(4000));
    assert_becomes(&encoded(&with("cp1257"), "cp1257"), &with("utf-8"));
}

#[test]
fn a_declaration_is_rewritten_in_a_wide_target_too() {
    let xml = |label| format!("<?xml version='1.0' encoding='{label}'?><a>{FRENCH}</a>");
    for target in ["UTF-16", "UTF-32BE", "IBM500"] {
        let folder = Folder::with(&[("f", &encoded(&xml("latin1"), "latin1"))]);
        folder.run(&["convert", "--in-place", "-t", target, "f"]).says(0, &["1 changed"]);
        assert_eq!(folder.read("f"), encoded(&xml(target), target));
    }
}

#[test]
fn a_declaration_that_cannot_be_made_true_holds_the_file() {
    assert_left_alone("f", &document("SET NAMES binary;\n§\n"), "line 1 declares binary");
    let folder = Folder::with(&[("f", filled("msgid \"\"\nmsgstr \"charset=UTF-8\"\n#§\n").as_bytes())]);
    folder.run(&["convert", "--in-place", "-t", "macintosh", "f"]).says(1, &["line 2 declares UTF-8"]);
}

#[test]
fn any_other_line_that_names_the_old_encoding_holds_the_file() {
    for line in [
        "Content-Type: text/plain; charset=\"iso-8859-1\"",
        "SET ISO8859-15",
        "N;CHARSET=Windows-1252:Berg",
        "<xsl:output encoding='Latin1'/>",
        "mysql_query('SET NAMES latin1');",
        "#pragma code_page(1252)",
        "CHARSET:1252",
        "ANSI_1252",
        "NLS_LANG=FRENCH_FRANCE.WE8MSWIN1252",
        "LANG=fr_FR.ISO8859-1",
        "CharacterSet=ANSI",
        "open(name, 'r', 'cp1252')",
    ] {
        let content = document(&format!("§\r\n{line}\r\n"));
        assert_left_alone("f", &content, "line 2 names ");
        for run in [charwire, piped] {
            run(&["convert"], &content).says(0, &["line 2 names ", "but the output is UTF-8"]);
        }
    }
}

#[test]
fn numbers_and_words_that_name_nothing_hold_nothing() {
    for text in [
        "item;code;price\n§;1252;850\n§;CP1252;1250\n",
        "§\nThe encoding of the video is H.264, and the character set of the cast is large.\n",
        "§\nMonday: Latin1, then sport\n",
        "§\nAnswer in charset=utf-8 or charset=us-ascii, never in Shift_JIS.\n",
        "11 Rue Molière\n§\n",
        "§\x07\n",
        "§\0§\0",
        "1\x01§\n2\x01§",
        "id;text\n№;§\n61;§\n62;§\n",
        "1\n00:00:01,000 --> 00:00:04,000\n§\n\n2\n00:00:05,000 --> 00:00:09,000\n§\n",
        "s:3:\"abc\"; §\n",
    ] {
        assert_becomes(&document(text), &filled(text));
    }
}

#[test]
fn text_that_counts_its_bytes_is_left_alone() {
    for (text, reason) in [
        ("a:1:{i:0;s:№:\"§\";}", "PHP"),
        ("INSERT INTO t VALUES ('s:99:\\\"<a b=\\\"c\\\">§\\\";');", "PHP"),
        ("INSERT INTO t VALUES (_binary 'a\\'§');", "raw bytes"),
        ("CREATE TABLE `t` (\n  `b` blob\n);\nINSERT INTO `t` VALUES ('§');\nUNLOCK TABLES;\n", "raw bytes"),
        ("WARC/1.0\r\nContent-Length: №\r\n\r\n§\r\n", "Content-Length"),
        ("-----BEGIN PGP SIGNED MESSAGE-----\n\n§\n", "signed"),
        ("№:§,", "line 1 counts"),
        ("d4:name№:§4:sizei3ee", "line 1 counts"),
        ("*1\r\n$№\r\n§\r\n", "line 2 counts"),
        ("blob\ndata №\n§\n", "line 2 counts"),
        ("a|№|§|\nb|5|fermé|\nc|7|fenêtre|\n", "line 1 counts"),
        ("<s length='№'>§</s>\n", "line 1 counts"),
        ("19\n5\nfermé\n19\n7\nfenêtre\n19\n№\n§\n", "line 2 counts"),
        ("5Hfermé,7Hfenêtre,№H§,\n", "line 1 counts"),
        ("\x08\x05\x12?§", "binary fields"),
        ("\n<§\n<§", "binary fields"),
        ("§\0\0\0§\0\0\0", "binary fields"),
        ("00№§\n0005fermé\n0007fenêtre\n", "line 1 counts"),
    ] {
        assert_left_alone("f", &document(text), reason);
    }
}

#[test]
fn text_that_fixes_its_encoding_is_left_alone() {
    for (name, text, reason) in [
        ("a.eps", "%!PS-Adobe-3.0\n(§) show\n", "printer"),
        ("a.doc", "{\\rtf1\\ansi §}", "RTF"),
        ("a.PROPERTIES", "note=§\n", "Java"),
        ("a.bat", "echo §\r\n", "Windows"),
        ("a.ps1", "echo '§'\r\n", "--bom"),
        ("a.c", "/* § */\nif (c == 'é') {}\n", "line 2"),
    ] {
        assert_left_alone(name, &document(text), reason);
    }
    assert_left_alone("a", &encoded(&filled("Windows Registry Editor Version 5.00\r\n§"), "UTF-16"), "registry");
    let folder = Folder::with(&[("fr.dic", LATIN), ("fr.aff", b"SET ISO8859-1\n"), ("a.ps1", LATIN)]);
    folder.run(&["convert", "--in-place", "--bom", "fr.dic", "a.ps1"]).says(1, &["fr.aff describes", "1 changed"]);
}

#[test]
fn a_file_whose_text_stays_is_not_touched() {
    let files: [(&str, &[u8]); 4] = [
        ("a.rb", b"# encoding: us-ascii\nputs /[\\x80-\\xff]/\n"),
        ("b.csv", "\u{FEFF}id;été\r\n".as_bytes()),
        ("c.pl", b"my $mark = \"\x01\"; # and a stray \x1D\n"),
        ("d.xml", "<?xml version='1.0' encoding='latin1'?><a>été</a>".as_bytes()),
    ];
    let folder = Folder::with(&files);
    for command in COMMANDS {
        folder.run(&[command, "-r", "--in-place", "."]).says(0, &["0 changed, 4 unchanged"]);
    }
    folder.run(&["convert", "--in-place", "--rewrite-declaration", "d.xml"]).says(0, &["1 changed"]);
    folder.run(&["clean", "--in-place", "--controls", "stray", "c.pl"]).says(0, &["controls dropped: 1", "1 changed"]);
    let folder = Folder::with(&[("f", "\u{FEFF}Le cafÃ© fermÃ©\r\n".as_bytes())]);
    folder.run(&["clean", "--in-place", "f"]).says(0, &["1 changed"]);
    folder.run(&["clean", "--in-place", "--controls", "drop", "f"]).says(0, &["1 unchanged"]);
    assert_eq!(folder.read("f"), "\u{FEFF}Le café fermé\r\n".as_bytes());
}

#[test]
fn records_of_a_fixed_width_get_a_warning() {
    let content = document("0001 §   12\n0002 §   34\n0003 §   56\n");
    let warning = ["fixed width of 70 bytes"];
    Folder::with(&[("f", &content)]).run(&["convert", "--in-place", "f"]).says(0, &warning);
    piped(&["clean"], &content).says(0, &warning);
    charwire(&["convert", "-t", "IBM850"], &content).bytes();
}

#[test]
fn an_array_of_small_integers_stays() {
    let array = Vec::from_iter((101u32..109).flat_map(u32::to_le_bytes));
    let folder = Folder::with(&[("a", &array), ("b", b"\0\x01\x02\x03")]);
    for command in COMMANDS {
        assert!(folder.run(&[command, "-r", "--in-place", "."]).stderr.contains("0 changed"));
    }
}

#[test]
fn binary_data_needs_more_than_a_named_source() {
    let folder = Folder::with(&[("f", &[b"%PDF-1.4\n", LATIN].concat())]);
    folder.run(&["convert", "--in-place", "-f", "latin1", "f"]).says(1, &["left alone: it is binary"]);
    folder.run(&["convert", "--in-place", "-f", "latin1", "--force", "f"]).says(0, &["1 changed"]);
}

#[test]
fn a_telling_declaration_is_not_overruled_unasked() {
    let russian = "Склад закрывается рано, предупредите всех сотрудников.\n".repeat(5);
    let with = |label| format!("scriptencoding {label}\n{russian}");
    assert_becomes(&encoded(&with("latin1"), "cp1251"), &with("utf-8"));
    let folder = Folder::with(&[("f", &encoded(&with("cp1250"), "cp1251"))]);
    folder.run(&["convert", "--in-place", "f"]).says(1, &["line 1 declares cp1250, but it reads like windows-1251"]);
    folder.run(&["convert", "--in-place", "-f", "cp1251", "f"]).says(0, &["1 changed"]);
    let content = encoded(&russian, "cp1251");
    let folder = Folder::with(&[("a_cp1251.txt", &content), ("b.koi8-r", &content)]);
    folder.run(&["convert", "-r", "--in-place", "."]).says(1, &["b.koi8-r: left alone: its name says", "1 changed"]);
}

#[test]
fn mojibake_in_a_program_is_repaired_only_if_the_file_is_named() {
    let folder = Folder::with(&[("test.py", "assert fix('cafÃ© fermÃ©')\n".as_bytes()), ("old.py", LATIN)]);
    folder.run(&["clean", "-r", "--in-place", "."]).says(1, &["test.py: left alone: a program", "1 changed"]);
    folder.run(&["clean", "--in-place", "test.py"]).says(0, &["1 changed"]);
}

#[test]
fn a_few_misread_words_and_lost_bytes_need_a_word_from_the_user() {
    let (sound, misread) =
        ("Товар отправлен со склада, и покупатель ждёт посылку.\n", "ъДТБЧУФЧХКФЕ, ДПТПЗЙЕ ДТХЪШС\n");
    let (few, all) = (sound.repeat(30) + misread, misread.repeat(3));
    let folder = Folder::with(&[("few", few.as_bytes()), ("all", all.as_bytes())]);
    folder.run(&["clean", "-r", "--in-place", "."]).says(1, &["few: left alone: only a few words", "all: changed"]);
    folder
        .run(&["clean", "--in-place", "-f", "utf-8", "--min-confidence", "1", "few"])
        .says(1, &["line 31 may be mojibake"]);
    folder.run(&["clean", "--in-place", "few"]).says(0, &["1 changed"]);

    let folder = Folder::with(&[("f", "He said â€œcafÃ© fermÃ©â€? and left.\n".as_bytes())]);
    folder.run(&["clean", "--in-place", "f"]).says(1, &["U+FFFD", "--on-error"]);
    folder.run(&["clean", "--in-place", "--on-error", "replace", "f"]).says(0, &["1 changed"]);
}
