//! Inputs, outputs and messages, which all subcommands share.

use crate::{Folder, Run};
use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

fn from_latin1<'a>(rest: &[&'a str]) -> Vec<&'a str> {
    [&["convert", "-f", "latin1"], rest].concat()
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let folder = Folder::with(&[("a", b"1"), ("b", b"2")]);
    let run = folder.run(&from_latin1(&["a", "absent", ".", "b"]));
    assert_eq!(run.says(1, &["absent: No such file", ".: Is a directory"]).stdout, b"12");
}

#[test]
fn the_output_may_be_the_input_and_keeps_its_mode_and_links() {
    let folder = Folder::with(&[("file", b"caf\xe9")]);
    fs::set_permissions(folder.path("file"), Permissions::from_mode(0o640)).unwrap();
    symlink("file", folder.path("link")).unwrap();
    folder.run(&from_latin1(&["-o", "link", "file"])).bytes();
    assert_eq!(folder.read("file"), "café".as_bytes());
    assert_eq!(fs::metadata(folder.path("file")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.path("link").is_symlink());
    assert_eq!(folder.names(), ["file", "link"]);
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
fn an_interruption_leaves_nothing_behind() {
    let folder = Folder::with(&[]);
    let mut child = folder.command(&from_latin1(&["-o", "out"])).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the command is at work when this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&vec![b'x'; 2 << 20]).unwrap();
    assert_eq!(folder.names().len(), 1);
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert!(folder.names().is_empty());
}

#[test]
fn output_errors_name_the_output() {
    let folder = Folder::with(&[("a", b"1")]);
    folder.run(&from_latin1(&["-o", "absent/out", "a"])).says(1, &["absent/out: No such file"]);
    folder.run(&from_latin1(&["-o", "/dev/full", "a"])).says(1, &["/dev/full: No space left"]);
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
fn file_names_cannot_drive_the_terminal() {
    let name = OsStr::from_bytes(b"a\x1b[2J\n\xff\xe2\x80\xae");
    let run = Run::of(Folder::with(&[]).command(&from_latin1(&[])).arg(name));
    assert_eq!(run.says(1, &[r"charwire: a\u{1b}[2J\n\xff\u{202e}: No such"]).stderr.lines().count(), 1);
    Folder::with(&[]).run(&["list", "--a\u{9b}2J"]).says(2, &[r"'--a\u{9b}2J'"]);
}
