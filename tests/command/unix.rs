//! Modes, owners, links, devices and signals.

use crate::files::from_latin1;
use crate::{FRENCH, Folder, LATIN, Run};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};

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
fn output_errors_name_the_output() {
    let folder = Folder::with(&[("a", b"1")]);
    folder.run(&from_latin1(&["-o", "absent/out", "a"])).says(1, &["absent/out: No such file"]);
    folder.run(&from_latin1(&["-o", "/dev/full", "a"])).says(1, &["/dev/full: No space left"]);
}

#[test]
fn file_names_cannot_drive_the_terminal() {
    let name = OsStr::from_bytes(b"a\x1b[2J\n\xff\xe2\x80\xae");
    let run = Run::of(Folder::with(&[]).command(&from_latin1(&[])).arg(name));
    assert_eq!(run.says(1, &[r"charwire: a\u{1b}[2J\n\xff\u{202e}: No such"]).stderr.lines().count(), 1);
    Folder::with(&[]).run(&["list", "--a\u{9b}2J"]).says(2, &[r"'--a\u{9b}2J'"]);
}

/// The command, after a line of shell.
fn after(folder: &Folder, setup: &str, arguments: &[&str]) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh", env!("CARGO_BIN_EXE_charwire")]);
    shell.args(arguments).current_dir(folder.path(""));
    shell
}

/// A command that is writing its draft, and has been sent a signal.
fn signalled(folder: &Folder, setup: &str, signal: Signal) -> Child {
    let mut child = after(folder, setup, &from_latin1(&["-o", "out"])).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the command is at work when this returns.
    child.stdin.as_mut().unwrap().write_all(&vec![b'x'; 2 << 20]).unwrap();
    assert_eq!(folder.names().len(), 1);
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    child
}

#[test]
fn a_signal_leaves_nothing_behind() {
    for signal in [
        Signal::SIGHUP,
        Signal::SIGINT,
        Signal::SIGQUIT,
        Signal::SIGTERM,
        Signal::SIGXFSZ,
        Signal::SIGUSR1,
        Signal::SIGALRM,
    ] {
        // A test that runs in the background inherits some as ignored, and cannot send those.
        let probe = Command::new("sh").args(["-c", &format!("ulimit -c 0; kill -{} $$", signal as i32)]).status();
        if probe.unwrap().success() {
            assert_ne!(signal, Signal::SIGTERM);
            continue;
        }
        let folder = Folder::with(&[]);
        let mut child = signalled(&folder, "ulimit -c 0", signal);
        let _still_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert!(folder.names().is_empty(), "{signal}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in [Signal::SIGHUP, Signal::SIGINT] {
        let folder = Folder::with(&[]);
        let mut child = signalled(&folder, "trap '' HUP INT", signal);
        child.stdin.as_mut().unwrap().write_all(&vec![b'x'; 2 << 20]).unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(folder.read("out").len(), 4 << 20);
    }
}

#[test]
fn a_limit_on_file_size_leaves_the_file_as_it_was() {
    let content = LATIN.repeat(2000);
    let folder = Folder::with(&[("file", &content)]);
    for arguments in [&["convert", "--in-place", "file"][..], &["convert", "file", "-o", "file"]] {
        assert_ne!(Run::of(&mut after(&folder, "ulimit -c 0; ulimit -f 8", arguments)).code, Some(0));
        assert!(folder.names() == ["file"] && folder.read("file") == content);
    }
}

#[test]
fn a_file_changed_in_place_keeps_its_mode_owner_and_attributes() {
    let folder = Folder::with(&[("file", LATIN)]);
    let path = folder.path("file");
    // Only root can give a file away, and not every file system has attributes.
    let _ = chown(&path, Some(1234), Some(5678));
    let attribute = xattr::set(&path, "user.origin", b"supplier").ok().map(|()| b"supplier".to_vec());
    fs::set_permissions(&path, Permissions::from_mode(0o4750)).unwrap();
    let identity = || fs::metadata(&path).map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
    let before = identity();
    folder.run(&["convert", "--in-place", "file"]).says(0, &["1 changed"]);
    assert_eq!((folder.read("file"), identity()), (FRENCH.into(), before));
    assert_eq!(xattr::get(&path, "user.origin").unwrap_or(None), attribute);
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_is_held_open_is_left_alone() {
    let folder = Folder::with(&[("log", LATIN)]);
    let mut writer = after(&folder, "exec 3>>log; echo; read -r line; exit", &[]);
    let mut writer = writer.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writer.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    for flag in ["--dry-run", "--backup=~"] {
        folder.run(&["convert", "--in-place", flag, "log"]).says(1, &["left alone: another program has it open"]);
    }
    assert!(folder.read("log") == LATIN && folder.names() == ["log"]);
    writer.wait().unwrap();
    folder.run(&["convert", "--in-place", "log"]).says(0, &["1 changed"]);
}

#[test]
fn a_dry_run_fails_where_the_real_one_does() {
    const NOBODY: u32 = 65534;
    let long = "n".repeat(254);
    let folder = Folder::with(&[("closed/f", LATIN), ("open/foreign", LATIN), (&format!("open/{long}"), LATIN)]);
    let is_root = chown(folder.path("closed/f"), Some(NOBODY), Some(NOBODY)).is_ok();
    for (name, mode) in
        [("", 0o755), ("closed", 0o555), ("open", 0o777), ("open/foreign", 0o666), (&format!("open/{long}"), 0o666)]
    {
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }
    // Another user may not reach the folder of the build.
    assert!(
        Command::new("cp").arg(env!("CARGO_BIN_EXE_charwire")).arg(folder.path("charwire")).status().unwrap().success()
    );
    let cases = [("closed/f", "its folder"), (&format!("open/{long}"), "too long"), ("open/foreign", "its owner")];
    for (name, cause) in &cases[..if is_root { 3 } else { 2 }] {
        for flags in [&["--dry-run"][..], &[]] {
            let mut command = Command::new(folder.path("charwire"));
            command.args(["convert", "--in-place", "--backup=.old", name]).args(flags).current_dir(folder.path(""));
            Run::of(if is_root { command.uid(NOBODY).gid(NOBODY) } else { &mut command }).says(1, &[cause, "1 failed"]);
        }
    }
    fs::set_permissions(folder.path("closed"), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_walk_follows_no_link_and_opens_no_pipe() {
    let folder = Folder::with(&[("tree/file", LATIN), ("outside/file", LATIN)]);
    for (target, link) in [("../outside", "tree/folder"), ("../outside/file", "tree/link"), (".", "tree/loop")] {
        symlink(target, folder.path(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(folder.path("tree/pipe")).status().unwrap().success());
    folder.run(&["convert", "-r", "--in-place", "tree"]).says(0, &["1 file:", "1 changed"]);
    assert_eq!(folder.read("outside/file"), LATIN);
    folder.run(&["convert", "--in-place", "tree/pipe"]).says(1, &["only a regular file"]);
    folder.run(&["convert", "-r", "--in-place", "tree/folder", "tree/link"]).says(0, &["1 file:", "1 changed"]);
    assert!(folder.path("tree/link").is_symlink() && folder.read("outside/file") == FRENCH.as_bytes());
}

#[test]
fn the_command_in_the_message_settles_a_doubtful_file() {
    let name = "-it's $a file";
    let folder = Folder::with(&[(name, b"7,\xf0\xe8\n")]);
    let run = folder.run(&["clean", "--in-place", "--dry-run", "--line-ends", "crlf", "--backup", ".old", "--", name]);
    let message = run.says(1, &["left alone: it may be ", "% (\"", "\") or "]).stderr;
    let (readings, rest) = message.split_once("; to settle it: charwire ").unwrap();
    Run::of(&mut after(
        &folder,
        &format!("exec \"$@\" {}", rest.lines().next().map(|line| format!("{line} #")).unwrap()),
        &[],
    ))
    .says(0, &["1 changed"]);
    let text = String::from_utf8(folder.read(name)).unwrap();
    assert!(text.ends_with("\r\n") && text.contains(readings.split('"').nth(1).unwrap()) && folder.names().len() == 2);
}
