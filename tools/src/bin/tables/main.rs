//! Writes `src/encoding/tables` from encoding_rs, glibc's iconv and ICU's `uconv` command.
//!
//! `cargo run -p charwire-tools --bin tables`. Debian 12 (glibc 2.36, ICU 72) gives the committed bytes.

mod multi_byte;
mod pages;
mod sources;

use std::path::Path;
use std::{fs, io};

/// Each file's name and content.
fn tables() -> Vec<(String, Vec<u8>)> {
    let mut tables = multi_byte::files();
    tables.push(("pages.rs".into(), pages::source().into_bytes()));
    tables
}

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../src/encoding/tables"))
}

fn main() -> io::Result<()> {
    tables().into_iter().try_for_each(|(name, content)| fs::write(folder().join(name), content))
}

#[test]
#[ignore = "needs the iconv and uconv of Debian 12"]
fn committed_tables_are_current() {
    for (name, content) in tables() {
        assert!(fs::read(folder().join(&name)).unwrap() == content, "{name} is stale");
    }
}
