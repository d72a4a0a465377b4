//! Shared by the integration tests, each of which uses a part.
#![allow(dead_code)]

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of the public test data. Tests that call this are `#[ignore]`d, and CI runs them with the variable set.
pub fn conformance(path: &str) -> PathBuf {
    let folder = env::var_os("CHARWIRE_CONFORMANCE").expect("set CHARWIRE_CONFORMANCE to the folder of test data");
    Path::new(&folder).join(path)
}

/// The shared library of this build, which Cargo leaves beside the test program.
pub fn built_library() -> PathBuf {
    env::current_exe().unwrap().with_file_name(format!(
        "{}charwire{}",
        env::consts::DLL_PREFIX,
        env::consts::DLL_SUFFIX
    ))
}

/// The standard output of a command that must succeed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Property tests are seeded, so that a failure repeats. An emulated run sets `CHARWIRE_FEW_CASES` to keep it short.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let cases = if env::var_os("CHARWIRE_FEW_CASES").is_some() { cases.div_ceil(20) } else { cases };
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn from_hex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}
