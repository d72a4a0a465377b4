//! The charwire command, run as a user runs it.
#![cfg(feature = "cli")]

mod check;
mod clean;
mod convert;
mod detect;
mod files;
mod in_place;
mod inspect;
mod list;
// Other systems allow no name that is not Unicode.
#[cfg(target_os = "linux")]
mod rename;
mod safety;
mod trees;
#[cfg(unix)]
mod unix;
mod warnings;
mod wire;

use std::fs;
use std::io::{Seek, Write};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use tempfile::TempDir;

const FRENCH: &str = "Le café est déjà fermé, et la fenêtre du château est cassée.\n";
const LATIN: &[u8] = b"Le caf\xe9 est d\xe9j\xe0 ferm\xe9, et la fen\xeatre du ch\xe2teau est cass\xe9e.\n";
const BINARY: &[u8] =
    b"\x1f\x8b\x08\0\0\0\0\0\0\x03\xcb\x48\xcd\xc9\xc9\x57\x28\xcf\x2f\xca\x49\xe1\x02\0\x2d\x3b\x08\xaf\x0c\0\0\0";
/// A letter that is in many alphabets.
const DOUBTFUL: &[u8] = b"\xfe\n";

fn mixed() -> Vec<u8> {
    [&LATIN.repeat(30), FRENCH.as_bytes()].concat()
}

fn encoded(text: &str, encoding: &str) -> Vec<u8> {
    charwire(&["convert", "-f", "utf-8", "-t", encoding], text.as_bytes()).stdout
}

/// A scratch folder to run the command in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, content) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), content).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_charwire"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

/// Runs the command with `input` on its standard input.
fn charwire(arguments: &[&str], input: &[u8]) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    Run::of(Folder::with(&[]).command(arguments).stdin(file))
}

/// `charwire`, through a pipe, which cannot be read twice.
fn piped(arguments: &[&str], input: &[u8]) -> Run {
    let (reader, mut writer) = std::io::pipe().unwrap();
    thread::scope(|scope| {
        // The command may refuse the input before its end.
        scope.spawn(move || _ = writer.write_all(input));
        Run::of(Folder::with(&[]).command(arguments).stdin(Stdio::from(reader)))
    })
}

impl Run {
    /// The lines of the output, with `/` between folders on any system.
    fn lines(&self) -> Vec<String> {
        str::from_utf8(&self.stdout).unwrap().lines().map(|line| line.replace(MAIN_SEPARATOR, "/")).collect()
    }

    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self { code: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }

    /// The output of a run that must succeed without a word.
    #[track_caller]
    fn bytes(self) -> Vec<u8> {
        assert_eq!((self.code, &*self.stderr), (Some(0), ""));
        self.stdout
    }

    #[track_caller]
    fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    fn json_lines(self) -> Vec<serde_json::Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the exit status, and that the message holds each of `words`.
    #[track_caller]
    fn says(self, code: i32, words: &[&str]) -> Self {
        assert!(self.code == Some(code) && words.iter().all(|word| self.stderr.contains(word)), "{self:?}");
        self
    }
}
