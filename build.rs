//! Gives the shared library its SONAME, and the C tests their target.

use std::env;

fn main() {
    let var = |name: &str| env::var(name).expect("Cargo sets it");
    if var("CARGO_CFG_TARGET_OS") == "linux" {
        // Not `rustc-cdylib-link-arg`, which would rename every cdylib that depends on this crate.
        println!("cargo::rustc-link-arg=-Wl,-soname,libcharwire.so.{}", var("CARGO_PKG_VERSION_MAJOR"));
    }
    println!("cargo::rustc-env=CHARWIRE_TARGET={}", var("TARGET"));
    println!("cargo::rustc-env=CHARWIRE_HOST={}", var("HOST"));
    println!("cargo::rerun-if-changed=build.rs");
}
