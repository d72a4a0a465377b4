//! Text on the wire, lengths and escapes, through the Rust API.

mod body;
mod conformance;
mod header;
mod locale;
mod mail;
mod properties;
#[path = "../support/mod.rs"]
mod support;
mod text;
mod url;

use charwire::wire::{ReadOptions, WriteOptions};
use charwire::{Converter, Encoding, ErrorKind, Result};
use std::fmt::Debug;

fn named(name: &str) -> Encoding {
    Encoding::for_name(name).unwrap()
}

fn reading(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

fn plain() -> ReadOptions {
    ReadOptions::default()
}

fn from(name: &str) -> ReadOptions {
    reading(|options| options.encoding = Some(named(name)))
}

fn to(name: &str) -> WriteOptions {
    let mut options = WriteOptions::default();
    options.encoding = named(name);
    options
}

fn try_encode(text: &str, encoding: Encoding) -> Result<Vec<u8>> {
    let (mut converter, mut out) = (Converter::new(Encoding::UTF_8, encoding), vec![0; 12 * text.len() + 16]);
    converter.set_keep_bom(true);
    let first = converter.convert(text.as_bytes(), &mut out);
    first.result?;
    let last = converter.finish(&mut out[first.written..]);
    out.truncate(first.written + last.written);
    last.result.map(|()| out)
}

fn encoded(text: &str, name: &str) -> Vec<u8> {
    try_encode(text, named(name)).unwrap()
}

/// The kind and offset of a call that must fail.
#[track_caller]
fn failure<T: Debug>(result: Result<T>) -> (ErrorKind, Option<u64>) {
    let error = result.unwrap_err();
    (error.kind(), error.span().map(|span| span.start))
}
