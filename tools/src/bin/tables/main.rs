//! Writes `src/encoding/tables` from encoding_rs, glibc's iconv, ICU's `uconv` command, Python, Java and YAZ.
//!
//! `cargo run -p charwire-tools --bin tables`. Debian 12 (glibc 2.36, ICU 72, Java 17, YAZ 5.34) gives the committed bytes.

mod charsets;
mod glibc;
mod lists;
mod marc8;
mod multi_byte;
mod pages;
mod sources;

use std::path::Path;
use std::{fs, io};

/// Each file's name and content.
type Files = Vec<(String, Vec<u8>)>;

fn tables() -> Files {
    let (pages, sets) = (pages::pages(), multi_byte::sets());
    let source = ("pages.rs".into(), pages::source(&pages).into_bytes());
    [charsets::files(&pages, &sets.mappings), sets.files, vec![source, ("marc-8.sets.bin".into(), marc8::file())]]
        .concat()
}

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../src/encoding/tables"))
}

fn main() -> io::Result<()> {
    tables().into_iter().try_for_each(|(name, content)| fs::write(folder().join(name), content))
}

#[test]
#[ignore = "needs the iconv, uconv, Python, Java and YAZ of Debian 12"]
fn committed_tables_are_current() {
    for (name, content) in tables() {
        assert!(fs::read(folder().join(&name)).unwrap() == content, "{name} is stale");
    }
}
