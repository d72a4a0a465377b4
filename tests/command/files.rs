//! Inputs, outputs and messages, which all subcommands share.

use crate::{FRENCH, Folder, LATIN, Run};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

pub fn from_latin1<'a>(rest: &[&'a str]) -> Vec<&'a str> {
    [&["convert", "-f", "latin1"], rest].concat()
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let folder = Folder::with(&[("a", b"1"), ("b", b"2")]);
    let run = folder.run(&from_latin1(&["a", "absent", ".", "b"]));
    assert_eq!(run.says(1, &["absent: ", "(os error 2)", ".: Is a directory (see --recursive)"]).stdout, b"12");
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let folder = Folder::with(&[("bad", b"caf\xe9!"), ("good", b"fine")]);
    for output in ["bad", "new"] {
        folder.run(&["convert", "-f", "utf-8", "-o", output, "good", "bad"]).says(1, &["bad: offset 3", "not written"]);
        assert_eq!(folder.read("bad"), b"caf\xe9!");
        assert_eq!(folder.names(), ["bad", "good"]);
    }
}

#[test]
fn appending_a_file_to_itself_is_refused() {
    let folder = Folder::with(&[("a", b"1")]);
    let append = File::options().append(true).open(folder.path("a")).unwrap();
    Run::of(folder.command(&from_latin1(&["a"])).stdout(append)).says(1, &["a: the input is also the output"]);
    assert_eq!(folder.read("a"), b"1");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::with(&[("big", &vec![b'x'; 2 << 20])]);
    let mut child =
        folder.command(&from_latin1(&["big"])).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_line_is_passed_on_before_the_input_ends() {
    let folder = Folder::with(&[]);
    let mut child = folder.command(&from_latin1(&[])).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"caf\xe9\n").unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(line.unwrap().unwrap(), "café");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_quiet_pipe_is_flushed_and_goes_on() {
    for arguments in [&["convert"][..], &["convert", "--rewrite-declaration"], &["clean"]] {
        let folder = Folder::with(&[]);
        let mut child = folder.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for (line, expected) in [(&b"start\n"[..], "start"), (LATIN, FRENCH.trim_end()), (b"ferm\xe9\n", "fermé")] {
            child.stdin.as_mut().unwrap().write_all(line).unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), expected);
        }
        assert!(child.wait().unwrap().success() && lines.next().is_none());
    }
}
