//! Walking folders.

use crate::{BINARY, FRENCH, Folder, LATIN, Run};
use std::fs::File;

fn paths(run: Run) -> Vec<String> {
    run.says(0, &[]).lines().iter().map(|line| line.split(": ").next().unwrap().into()).collect()
}

#[test]
fn every_file_comes_in_order_but_those_of_version_control() {
    let names = ["t/.git/config", "t/.gitignore", "t/.hidden", "t/a/z", "t/b", "t/c/.git", "t/c/.svn/entries", "t/c/d"];
    let folder = Folder::with(&names.map(|name| (name, &b"*\n"[..])));
    assert_eq!(paths(folder.run(&["detect", "-r", "t"])), ["t/.gitignore", "t/.hidden", "t/a/z", "t/b", "t/c/d"]);
    assert_eq!(paths(folder.run(&["detect", "-r", "t/b", "t/a"])), ["t/b", "t/a/z"]);
    assert_eq!(paths(folder.run(&["detect", "-r"]))[0], "./t/.gitignore");
    folder.run(&["detect", "-r", "absent", "t"]).says(1, &["absent: ", "5 read, 1 failed"]);
}

#[test]
fn globs_include_and_exclude() {
    let folder =
        Folder::with(&["t/a.csv", "t/b.txt", "t/old/c.csv", "t/x/D.CSV", "t/x/old.csv"].map(|name| (name, LATIN)));
    let matching = |globs: &[&str]| {
        let globs = globs.iter().flat_map(|glob| ["--glob", glob]);
        paths(folder.run(&Vec::from_iter(["detect", "-r", "t"].into_iter().chain(globs))))
    };
    assert_eq!(matching(&["!old/", "*.csv"]), ["t/a.csv", "t/x/D.CSV", "t/x/old.csv"]);
    assert_eq!(matching(&["!old.*", "x/**"]), ["t/x/D.CSV"]);
    assert_eq!(matching(&["!*.csv"]), ["t/b.txt"]);
    assert_eq!(matching(&["old/"]), ["t/old/c.csv"]);
    assert_eq!(matching(&["/x", "!*.csv"]), [""; 0]);
    assert_eq!(matching(&["#x", "/b.*"]), ["t/b.txt"]);
    assert_eq!(matching(&["#x"]), [""; 0]);
    for bad in ["{a", "[a", "", " ", "!"] {
        folder.run(&["detect", "-r", "t", "--glob", bad]).says(2, &["--glob"]);
    }
    folder.run(&["detect", "t/a.csv", "--glob", "*"]).says(2, &["--recursive"]);
}

#[test]
fn joined_output_is_in_order_however_long_each_file_takes() {
    let contents =
        Vec::from_iter((0..300).map(|index| format!("{index} é\n").repeat(if index % 100 == 1 { 99_000 } else { 1 })));
    let names = Vec::from_iter((0..300).map(|index| format!("t/{index:03}")));
    let files = names.iter().zip(&contents).map(|(name, content)| (&**name, content.as_bytes()));
    let folder = Folder::with(&Vec::from_iter(files.chain([("t/0", BINARY)])));
    for command in ["convert", "clean"] {
        let run =
            folder.run(&[command, "-r", "t"]).says(0, &["301 files: 300 UTF-8, 1 binary", "300 written, 1 skipped"]);
        assert!(run.stdout == contents.concat().as_bytes());
    }
    let wide = folder.run(&["convert", "-r", "t", "-t", "UTF-16"]).stdout;
    assert!(wide == crate::encoded(&contents.concat(), "UTF-16"));
}

#[test]
fn the_output_is_no_input_when_it_lies_in_the_tree() {
    let folder = Folder::with(&[("a", LATIN), ("all", b"old"), ("log", b"old")]);
    let log = File::options().append(true).open(folder.path("log")).unwrap();
    Run::of(folder.command(&["convert", "-r", "--glob", "!all"]).stdout(log)).says(0, &["1 file:"]);
    folder.run(&["convert", "-r", "--glob", "!log", "-o", "all"]).says(0, &["1 file:"]);
    assert_eq!(folder.read("all"), FRENCH.as_bytes());
}
