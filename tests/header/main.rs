//! The committed header is what the source generates, and names just what the library exports.

mod abi;
mod derived;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};
use support::{built_library, project, run};

fn generate() -> String {
    let version = format!(
        "\n#define CHARWIRE_VERSION \"{}\"\n#define CHARWIRE_VERSION_MAJOR {}\n#define CHARWIRE_VERSION_MINOR {}\n\
         #define CHARWIRE_VERSION_PATCH {}\n",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    );
    let preamble = fs::read_to_string(project("src/ffi/preamble.h")).unwrap();
    // cbindgen's own guards carry `//` comments, which C89 lacks.
    let config = cbindgen::Config {
        language: cbindgen::Language::C,
        header: Some(format!("{preamble}\n#ifndef CHARWIRE_H\n#define CHARWIRE_H")),
        no_includes: true,
        sys_includes: vec!["stddef.h".into(), "stdint.h".into()],
        after_includes: Some(format!("{version}\n#ifdef __cplusplus\nextern \"C\" {{\n#endif")),
        trailer: Some("#ifdef __cplusplus\n}\n#endif\n\n#endif".into()),
        documentation_style: cbindgen::DocumentationStyle::Doxy,
        usize_is_size_t: true,
        style: cbindgen::Style::Type,
        line_length: 120,
        ..Default::default()
    };
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(project("src/ffi/mod.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    fold_short_comments(&String::from_utf8(header).unwrap())
}

/// Puts a comment of one line on one line, not three.
fn fold_short_comments(header: &str) -> String {
    let mut folded = String::new();
    let mut lines = &header.lines().collect::<Vec<_>>()[..];
    loop {
        lines = match lines {
            ["/**", text, " */", rest @ ..] => {
                folded += &format!("/*{} */\n", text.trim_start());
                rest
            }
            [line, rest @ ..] => {
                folded += &format!("{line}\n");
                rest
            }
            [] => return folded,
        }
    }
}

#[test]
fn committed_header_and_its_other_forms_are_current() {
    let header = generate();
    for (file, content) in [
        ("include/charwire.cdef", derived::cdef(&header)),
        ("share/man3/charwire.3", derived::man_page(&header)),
        ("include/charwire.h", header),
    ] {
        if env::var_os("CHARWIRE_UPDATE").is_some() {
            fs::write(project(file), &content).unwrap();
        }
        let current = fs::read_to_string(project(file)).unwrap() == content;
        assert!(current, "{file} is stale: run `CHARWIRE_UPDATE=1 cargo test --test header`");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn header_declares_just_the_exported_symbols() {
    let declared: BTreeSet<String> = derived::functions(&generate()).into_iter().collect();
    let symbols = run(Command::new("nm").args(["-D", "--defined-only"]).arg(built_library()));
    let exported: BTreeSet<String> = symbols.lines().filter_map(|line| Some(line.rsplit(' ').next()?.into())).collect();
    assert!(declared.contains("charwire_version"));
    assert_eq!(declared, exported);
}
