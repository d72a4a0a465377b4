//! Compiles the C side of the `c_api` target.

fn main() {
    cc::Build::new().file("src/script.c").includes(["../include", "../c-tests"]).compile("script");
    for input in ["src/script.c", "../include", "../c-tests"] {
        println!("cargo::rerun-if-changed={input}");
    }
}
