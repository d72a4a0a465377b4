//! The manual pages and shell completions in share/ are what the command's definition generates. They are committed
//! so that a cross build need not run the command.

use crate::Command;
use clap::CommandFactory;
use clap_complete::Shell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

fn check(folder: &str, generate: impl Fn(&Path) -> io::Result<()>) {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    if env::var_os("CHARWIRE_UPDATE").is_some() {
        fs::remove_dir_all(&committed).unwrap();
        fs::create_dir(&committed).unwrap();
        generate(&committed).unwrap();
    }
    let fresh = tempfile::tempdir().unwrap();
    generate(fresh.path()).unwrap();
    let current = files(&committed) == files(fresh.path());
    assert!(current, "{folder} is stale: run `CHARWIRE_UPDATE=1 cargo test --bin charwire`");
}

fn files(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn manual_pages_are_current() {
    check("share/man", |folder| clap_mangen::generate_to(Command::command(), folder));
}

#[test]
fn completions_are_current() {
    check("share/completions", |folder| {
        [Shell::Bash, Shell::Fish, Shell::Zsh].into_iter().try_for_each(|shell| {
            clap_complete::generate_to(shell, &mut Command::command(), "charwire", folder).map(drop)
        })
    });
}
