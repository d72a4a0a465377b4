//! Compiles each program in c-tests and runs it against the shared library of this build. On other systems,
//! `ctest` runs them.
#![cfg(target_os = "linux")]

mod support;

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};
use support::{built_library, project, run};

fn compiler(cpp: bool, standard: &str) -> Command {
    let mut command = cc::Build::new()
        .cpp(cpp)
        .target(env!("CHARWIRE_TARGET"))
        .host(env!("CHARWIRE_HOST"))
        .opt_level(0)
        .debug(true)
        .cargo_metadata(false)
        .std(standard)
        .include(project("include"))
        .get_compiler()
        .to_command();
    command.args(["-Wall", "-Wextra", "-Werror", "-pedantic"]);
    command
}

/// The command in `CHARWIRE_C_RUNNER`, such as valgrind or an emulator, runs the programs if it is set.
fn runner() -> String {
    env::var("CHARWIRE_C_RUNNER").unwrap_or_default()
}

#[test]
fn header_is_pedantic_c89_and_cpp98() {
    for (cpp, standard, language) in [(false, "c89", "c"), (true, "c++98", "c++")] {
        run(compiler(cpp, standard).args(["-fsyntax-only", "-x", language]).arg(project("include/charwire.h")));
    }
}

/// Builds a program against the shared library of this build, and runs it.
fn build_and_run(compile: &mut Command, source: &Path) {
    let work = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let library = work.path().join(concat!("libcharwire.so.", env!("CARGO_PKG_VERSION_MAJOR")));
    std::os::unix::fs::symlink(built_library(), &library).unwrap();
    let program = work.path().join(source.file_stem().unwrap());
    compile.arg(source).arg("-Wl,--as-needed").arg(&library);
    run(compile.args(["-pthread", "-ldl", "-Wl,-rpath,$ORIGIN", "-o"]).arg(&program));
    run(Command::new("env").args(runner().split_whitespace()).arg(&program));
}

fn run_programs(folder: &str, extension: &str) {
    let mut started = 0;
    // A thread each, so that one failure hides no other.
    thread::scope(|scope| {
        for source in fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            if source.extension() != Some(extension.as_ref()) {
                continue;
            }
            let mut compile = if extension == "c" { compiler(false, "c99") } else { compiler(true, "c++11") };
            scope.spawn(move || build_and_run(&mut compile, &source));
            started += 1;
        }
    });
    assert!(started > 0);
}

#[test]
fn cpp_programs_pass() {
    run_programs("c-tests", "cpp");
}

#[test]
fn c_programs_pass() {
    run_programs("c-tests", "c");
    // These watch or limit the heap, the stack and the process, which a runner would have taken over.
    if runner().is_empty() && cfg!(target_env = "gnu") {
        run_programs("c-tests/native", "c");
    }
}

#[test]
#[ignore = "streams 16 GiB"]
fn slow_programs_pass() {
    run_programs("c-tests/slow", "c");
}

#[test]
fn cpp_wrapper_works_without_exceptions_and_with_string_view() {
    let flags = ["-fno-exceptions", "-fno-rtti", "-Wconversion", "-Wshadow"];
    build_and_run(compiler(true, "c++17").args(flags), &project("c-tests/wrapper.cpp"));
}
