//! Encodings and the converter, through the Rust API.

#[path = "../support/mod.rs"]
mod support;

mod adapters;
mod allocation;
mod cases;
mod conformance;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod descriptor;
mod differences;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod iconv;
mod marc8;
mod names;
mod properties;
mod runtimes;
mod web;

use charwire::{Converter, Counts, Encoding, ErrorKind, OnError};
use std::ops::Range;

fn named(name: &str) -> Encoding {
    Encoding::for_name(name).unwrap_or_else(|| panic!("unknown: {name}"))
}

/// All that a caller can see of a conversion that goes on after each error.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    output: Vec<u8>,
    /// Each with the length of the output before it.
    errors: Vec<(ErrorKind, Range<u64>, usize)>,
    counts: Counts,
}

/// Converts in pieces of `chunk` bytes into a buffer of `room`.
fn drive(converter: &mut Converter, input: &[u8], chunk: usize, room: usize) -> Outcome {
    let (mut outcome, mut buffer) = (Outcome::default(), vec![0; room]);
    converter.reset();
    for mut piece in input.chunks(chunk).map(Some).chain([None]) {
        loop {
            let progress = match piece {
                Some(piece) => converter.convert(piece, &mut buffer),
                None => converter.finish(&mut buffer),
            };
            piece = piece.map(|piece| &piece[progress.consumed..]);
            outcome.output.extend(&buffer[..progress.written]);
            match progress.result {
                Ok(()) => break assert!(piece.is_none_or(<[u8]>::is_empty)),
                Err(error) if error.kind() == ErrorKind::OutputFull => assert!(progress.written > 0),
                Err(error) => outcome.errors.push((error.kind(), error.span().unwrap(), outcome.output.len())),
            }
        }
    }
    Outcome { counts: converter.counts(), ..outcome }
}

fn whole(converter: &mut Converter, input: &[u8]) -> Outcome {
    drive(converter, input, usize::MAX, 4 * input.len() + 16)
}

fn converter(from: Encoding, to: Encoding, on_error: OnError) -> Converter {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(on_error);
    converter
}

/// The output, if there is no error.
fn strict(from: Encoding, to: Encoding, input: &[u8]) -> Option<Vec<u8>> {
    let outcome = whole(&mut Converter::new(from, to), input);
    outcome.errors.is_empty().then_some(outcome.output)
}

fn decode(from: Encoding, input: &[u8]) -> Option<String> {
    strict(from, Encoding::UTF_8, input).map(|text| String::from_utf8(text).unwrap())
}

fn encode(to: Encoding, text: impl ToString) -> Option<Vec<u8>> {
    strict(Encoding::UTF_8, to, text.to_string().as_bytes())
}
