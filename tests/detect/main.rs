//! The detector, and what converts with it.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod kinds;
mod properties;
mod tables;
mod transcode;
mod world;

use charwire::{Converter, Detector, Encoding, Hints, OnError};

fn named(name: &str) -> Encoding {
    Encoding::for_name(name).unwrap_or_else(|| panic!("no encoding {name}"))
}

fn convert(bytes: &[u8], from: Encoding, to: Encoding, on_error: OnError) -> Vec<u8> {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(on_error);
    let mut out = vec![0; bytes.len() * 4 + 16];
    let body = converter.convert(bytes, &mut out);
    body.result.unwrap();
    let end = converter.finish(&mut out[body.written..]);
    end.result.unwrap();
    out.truncate(body.written + end.written);
    out
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    convert(text.as_bytes(), Encoding::UTF_8, named(encoding), OnError::Stop)
}

fn read(bytes: &[u8], encoding: Encoding) -> String {
    String::from_utf8(convert(bytes, encoding, Encoding::UTF_8, OnError::Replace)).unwrap()
}

#[track_caller]
fn assert_read_right(text: &str, written_in: &str) {
    let bytes = encode(text, written_in);
    let found = detect(&bytes, &Hints::default()).encoding().expect("it is text");
    let start: String = text.chars().take(60).collect();
    assert!(read(&bytes, found) == text, "{start:?}, {} bytes of {written_in}, was read as {found}", bytes.len());
}

fn detect(bytes: &[u8], hints: &Hints) -> Detector {
    let mut detector = Detector::new().unwrap();
    detector.set_hints(hints);
    detector.feed(bytes).unwrap();
    detector.finish();
    detector
}
