use crate::{Folder, charwire};

#[test]
fn cleans_standard_input() {
    assert_eq!(
        charwire(&["clean"], b"caf\xC3\xA9 \x93ferm\xE9\x94\x1D\n").says(0, &["stray controls dropped: 1"]).stdout,
        "café “fermé”\n".as_bytes()
    );
    assert_eq!(charwire(&["clean"], b"").text(), "");
}

#[test]
fn each_flag_reaches_the_library() {
    for (flags, input, expected) in [
        ("--ascii", "Müller™", "Muller(TM)"),
        ("--ascii --language de-CH,fr", "Müller", "Mueller"),
        ("--entities", "日本", "&#x65E5;&#x672C;"),
        ("--ascii --format JSON", "\"“a”\"", "\"\\\"a\\\"\""),
        ("--no-repair", "cafÃ©", "cafÃ©"),
        ("--no-repair -f latin1", "café", "cafÃ©"),
        ("--controls space", "a\x1Db", "a b"),
        ("--decode-references", "&#153;", "™"),
        ("--normalize NFKC", "ﬁ", "fi"),
        ("--line-ends crlf", "a\n", "a\r\n"),
    ] {
        let arguments: Vec<_> = ["clean"].into_iter().chain(flags.split(' ')).collect();
        assert_eq!(charwire(&arguments, input.as_bytes()).text(), expected, "{flags}");
    }
    charwire(&["clean", "--ascii", "--entities"], b"").says(2, &["--entities"]);
}

#[test]
fn losses_are_never_silent() {
    let input = "a☃b".as_bytes();
    assert_eq!(charwire(&["clean", "--ascii"], input).says(0, &["no substitute: 1"]).stdout, b"a?b");
    assert_eq!(
        charwire(&["clean", "--ascii", "--on-error", "skip"], input).says(0, &["no substitute: 1"]).stdout,
        b"ab"
    );
    assert_eq!(
        charwire(&["clean", "--ascii", "--on-error", "stop"], input).says(1, &["offset 1", "--map"]).stdout,
        b"a"
    );
    charwire(&["clean", "-f", "utf-8"], b"a\xFF").says(0, &["malformed sequences: 1"]);
}

#[test]
fn the_report_lists_what_had_no_substitute_by_frequency() {
    let run = charwire(&["clean", "--ascii", "--report"], "é☂\n☃☃\x1D".as_bytes());
    let lines: Vec<_> =
        run.stderr.lines().map(|line| line.trim_start_matches("charwire: (standard input): ")).collect();
    let expected = [
        "control characters: 1",
        "characters written in ASCII: 1",
        "characters with no substitute: 3",
        "no substitute for U+2603 ☃: 2, first on line 2",
        "no substitute for U+2602 ☂: 1, first on line 1",
    ];
    assert_eq!(lines, expected);
    charwire(&["clean", "--report"], b"fine").says(0, &["no changes"]);
}

#[test]
fn the_report_names_each_misreading() {
    let run = charwire(&["clean", "--report"], "ok\nъДТБЧУФЧХКФЕ\ncafÃ© fermÃ©\n".as_bytes());
    run.says(
        0,
        &[
            "was KOI8-R, read as windows-1251: 1, first on line 2",
            "was UTF-8, read as windows-1252: 2, first on line 3",
        ],
    );
}

#[test]
fn a_map_applies_and_a_bad_one_leaves_the_output_alone() {
    let folder = Folder::with(&[("in", "☃™".as_bytes()), ("good", "☃\tsnow\n".as_bytes()), ("bad", b"a\tb\nc\n")]);
    folder.run(&["clean", "--map", "bad", "in", "-o", "in"]).says(1, &["bad: line 2: no tab"]);
    folder.run(&["clean", "--map", "absent", "in"]).says(1, &["absent"]);
    assert_eq!(folder.run(&["clean", "--ascii", "--map", "good", "in", "in", "-o", "in"]).text(), "");
    assert_eq!(folder.read("in"), b"snow(TM)snow(TM)");
}

#[test]
fn a_target_keeps_what_it_has_and_joined_files_get_one_bom() {
    let run = charwire(&["clean", "-t", "ISO-8859-1", "--report"], "Müller € “Łódź”".as_bytes());
    assert_eq!(run.says(0, &["characters spelled for the target: 5"]).stdout, b"M\xFCller EUR \"L\xF3dz\"");
    let folder = Folder::with(&[("a", b"a"), ("b", b"b")]);
    assert_eq!(folder.run(&["clean", "-t", "UTF-16", "a", "b"]).bytes(), b"\xFF\xFEa\0b\0");
}

#[test]
fn keys_that_fold_to_one_and_doubtful_lines_of_a_map_are_told() {
    let json = "{\"é\": 1,\n\"e\": 2}".as_bytes();
    let folder = Folder::with(&[("in", json), ("map", "ü\tue \n".as_bytes())]);
    let fold = |flags: &[&str]| folder.run(&[&["clean", "--ascii", "--format", "json", "in"], flags].concat());
    fold(&[]).says(0, &["JSON keys that became the same as another: 1"]);
    fold(&["--report"]).says(0, &["line 2: the key ", "twice"]);
    fold(&["--in-place"]).says(1, &["would now drop a value"]);
    assert_eq!(folder.read("in"), json);
    folder.run(&["clean", "--map", "map", "in"]).says(0, &["map: line 1"]);
}
