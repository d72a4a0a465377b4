use crate::{BINARY, DOUBTFUL, FRENCH, Folder, LATIN, charwire, encoded, mixed};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

fn tree() -> Folder {
    let utf8 = FRENCH.as_bytes();
    Folder::with(&[("a", LATIN), ("b", utf8), ("c", BINARY), ("d", DOUBTFUL), ("e", b""), ("m", &mixed())])
}

#[test]
fn only_what_is_sure_and_differs_is_changed() {
    let (folder, long_ago) = (tree(), SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000));
    let names = folder.names();
    for name in &names {
        File::options().write(true).open(folder.path(name)).unwrap().set_modified(long_ago).unwrap();
    }
    let summary = "1 changed, 2 unchanged, 2 left alone, 1 skipped as binary, 0 failed";
    let words = [
        "a: changed (windows-1252 at 9",
        "6 files: ",
        "d: left alone: it may be",
        "m: left alone: it mixes",
        "charwire clean",
        summary,
    ];
    assert_eq!(folder.run(&["convert", "-r", "--in-place", "."]).says(1, &words).stdout, b"");
    assert_eq!((folder.read("a"), &folder.names()), (FRENCH.into(), &names));
    assert!(names[1..].iter().all(|name| fs::metadata(folder.path(name)).unwrap().modified().unwrap() == long_ago));

    folder.run(&["convert", "--in-place", "--min-confidence", "0", "d"]).says(0, &["1 changed"]);
    folder.run(&["clean", "-r", "--in-place", "."]).says(0, &["1 changed, 4 unchanged"]);
    assert_eq!((folder.read("m"), folder.read("c")), (FRENCH.repeat(31).into(), BINARY.into()));
    folder.run(&["check", "-r"]).says(0, &["5 sound"]);
}

#[test]
fn a_mixed_file_is_as_sure_as_its_least_sure_part() {
    let content = ["Товар отправлен со склада.\n".repeat(5).as_bytes(), DOUBTFUL].concat();
    let folder = Folder::with(&[("f", &content)]);
    folder.run(&["clean", "--in-place", "f"]).says(1, &["left alone: its least sure part", "1 mixed"]);
    assert_eq!(folder.read("f"), content);
    folder.run(&["clean", "--in-place", "--min-confidence", "0", "f"]).says(0, &["1 changed"]);
}

#[test]
fn a_dry_run_names_what_would_change_or_be_left_alone() {
    let folder = tree();
    let run =
        folder.run(&["convert", "-r", "--in-place", "--dry-run", "--backup", "~", "."]).says(1, &["1 would change"]);
    let starts =
        ["./a: would change (windows-1252 at 9", "./d: would be left alone (", "./m: would be left alone (mixed)"];
    assert!(
        run.lines().len() == 3 && run.lines().iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{run:?}"
    );
    assert_eq!((folder.read("a"), folder.names().len()), (LATIN.into(), 6));
}

#[test]
fn a_backup_is_never_converted_or_overwritten() {
    let folder = Folder::with(&[("a", LATIN), ("b", b"plain")]);
    let convert = |to| folder.run(&["convert", "-r", "--in-place", "--backup", ".bak", "-t", to, "."]);
    convert("UTF-8").says(0, &["1 changed"]);
    convert("UTF-8").says(0, &["0 changed, 2 unchanged"]);
    convert("ISO-8859-15").says(1, &["a.bak exists already", "1 failed"]);
    assert_eq!((folder.read("a"), folder.read("a.bak")), (FRENCH.into(), LATIN.into()));
    // Without extended attributes, backups are listed in a file.
    let names = folder.names().into_iter().filter(|name| name != ".charwire-backups");
    assert_eq!(Vec::from_iter(names), ["a", "a.bak", "b"]);
}

#[test]
fn a_later_run_knows_a_backup_until_it_is_moved_back() {
    let folder = Folder::with(&[("a", LATIN), ("copied", b"new"), ("copied.orig", LATIN)]);
    folder.run(&["convert", "--in-place", "--backup", ".2020", "a"]).says(0, &["1 changed"]);
    for flags in [&["-r", "."][..], &["-r", ".", "--backup", ".other", "--force"], &["a.2020", "copied.orig"]] {
        folder.run(&[&["clean", "--in-place"], flags].concat()).says(0, &["0 changed", "2 skipped as backup"]);
    }
    fs::rename(folder.path("a.2020"), folder.path("a")).unwrap();
    folder.run(&["convert", "--in-place", "a"]).says(0, &["1 changed"]);
}

#[test]
fn the_manifest_tells_of_each_file() {
    let run = tree().run(&["convert", "--in-place", "--json", "a", "b", "d", "absent"]).says(1, &[]);
    let objects: Vec<Value> =
        serde_json::Deserializer::from_slice(&run.stdout).into_iter().map(Result::unwrap).collect();
    assert_eq!(
        Vec::from_iter(objects.iter().map(|it| &it["action"])),
        ["changed", "unchanged", "left-alone", "failed"]
    );
    assert!(objects[0]["encoding"] == "windows-1252" && objects[0]["confidence"].as_f64() > Some(0.9));
    assert!(objects[2]["confidence"].as_f64() < Some(0.9) && objects[2]["reason"].as_str().unwrap().contains("may be"));
    assert!(objects[3]["path"] == "absent" && objects[3]["encoding"].is_null() && objects[3]["reason"].is_string());

    let folder = Folder::with(&[("a", "cafÃ©\n".as_bytes())]);
    let expected = json!({
        "path": "a", "encoding": "UTF-8", "confidence": 1., "action": "written", "reason": null, "counts": { "repaired": 1 }
    });
    assert_eq!(folder.run(&["clean", "--json", "a", "-o", "b"]).json_lines(), [expected]);
    folder.run(&["clean", "--json", "a"]).says(2, &["--in-place", "--output"]);
    folder.run(&["clean", "--json", "a", "-o", "-"]).says(1, &["standard output"]);
}

#[test]
fn a_diff_shows_what_would_change_and_drives_no_terminal() {
    let old = [&b"\x1B[2J\tone\r\n"[..], LATIN, "cafÃ© fermÃ©".as_bytes()].concat();
    let folder = Folder::with(&[("a", &old), ("b", b"sound\n")]);
    let run = folder.run(&["clean", "--dry-run", "--diff", "a", "b"]).says(0, &["1 would change, 1 unchanged"]);
    let (latin, end) = (LATIN.trim_ascii_end().escape_ascii(), "\\ No newline at end of file");
    let expected = format!(
        "--- a\n+++ a\n@@ -1,3 +1,3 @@\n \\u{{1b}}[2J\tone\r\n-{latin}\n-cafÃ© fermÃ©\n{end}\n+{FRENCH}+café fermé\n{end}\n"
    );
    assert_eq!((String::from_utf8(run.stdout).unwrap(), folder.read("a")), (expected, old));
    folder.run(&["clean", "--in-place", "--diff", "a"]).says(2, &["--dry-run"]);
}

#[test]
fn a_named_source_converts_no_file_twice_and_no_binary_in_a_tree() {
    let folder = Folder::with(&[("t/a", LATIN), ("t/c", BINARY), ("t/u/b", LATIN)]);
    let convert = || folder.run(&["convert", "-r", "--in-place", "-f", "latin1", "t", "t/u", "t/a", "./t"]);
    convert().says(0, &["3 files", "2 changed", "1 skipped"]);
    convert().says(1, &["it is UTF-8, not ISO-8859-1", "2 left alone"]);
    assert_eq!([folder.read("t/a"), folder.read("t/c")], [FRENCH.as_bytes(), BINARY]);
    folder.run(&["convert", "--in-place", "t/c"]).says(1, &["binary", "--from"]);

    let folder = Folder::with(&[("a", &encoded(&format!("\u{FEFF}\u{FEFF}{FRENCH}"), "UTF-16BE"))]);
    folder.run(&["convert", "--in-place", "-f", "UTF-16", "a"]).says(0, &["1 changed"]);
}

#[test]
fn a_late_difference_and_a_shorter_result_are_whole() {
    let rows = "1042,shipped,18.50\n".repeat(20_000);
    let folder =
        Folder::with(&[("late", &[rows.as_bytes(), LATIN].concat()), ("end", format!("{rows}\x1A").as_bytes())]);
    folder.run(&["clean", "--in-place", "--controls", "stray", "late", "end"]).says(0, &["2 changed"]);
    assert!(folder.read("late") == format!("{rows}{FRENCH}").as_bytes() && folder.read("end") == rows.as_bytes());
}

#[test]
fn nothing_is_lost_unless_that_is_asked_for() {
    let folder = Folder::with(&[("a", "snow ☃\n".as_bytes())]);
    for lossy in [["convert", "--to=ascii"], ["clean", "--ascii"]] {
        folder.run(&[&lossy[..], &["--in-place", "a"]].concat()).says(1, &["offset 5", "1 failed"]);
        assert_eq!((folder.read("a"), folder.names().len()), ("snow ☃\n".into(), 1));
    }
    folder.run(&["clean", "--ascii", "--in-place", "--on-error", "replace", "a"]).says(0, &["no substitute: 1"]);
    assert_eq!(folder.read("a"), b"snow ?\n");
}

#[test]
fn declarations_are_rewritten_unless_they_are_only_quoted() {
    let xml = |label: &str| format!("<?xml version='1.0' encoding='{label}'?><a>{FRENCH}</a>");
    let script = |label: &str| format!("print '<meta charset={label}>{FRENCH}'");
    let manual = format!("Write `<meta charset=latin1>`. {FRENCH}");
    for command in ["convert", "clean"] {
        let [old_xml, old_script] = [xml("latin1"), script("latin1")].map(|text| encoded(&text, "latin1"));
        let folder = Folder::with(&[("a", &old_xml), ("b", &old_script), ("c", manual.as_bytes()), ("kept", &old_xml)]);
        folder.run(&[command, "--in-place", "a", "b", "c"]).says(0, &["2 changed, 1 unchanged"]);
        folder.run(&[command, "--in-place", "--keep-declaration", "kept"]).says(0, &["1 changed"]);
        let texts = ["a", "b", "kept"].map(|name| String::from_utf8(folder.read(name)).unwrap());
        assert_eq!(texts, [xml("UTF-8"), script("UTF-8"), xml("latin1")]);
    }
}

#[test]
fn flags_that_would_do_nothing_are_wrong_usage() {
    for flags in
        ["--in-place", "--in-place -r", "--in-place a -o b", "--dry-run a", "--backup ~ a", "--min-confidence 0.5 a"]
    {
        charwire(&Vec::from_iter(["convert"].into_iter().chain(flags.split(' '))), b"").says(2, &["--in-place"]);
    }
    charwire(&["clean", "--in-place", "--min-confidence", "90", "a"], b"").says(2, &["from 0 to 1"]);
    charwire(&["clean", "--in-place", "--backup=", "a"], b"").says(2, &[".bak"]);
    charwire(&["convert", "--in-place", "-"], LATIN).says(1, &["only a regular file"]);
}
