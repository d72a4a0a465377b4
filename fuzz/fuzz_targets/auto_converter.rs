//! The converter that detects its source, and the one call that does the same.
#![no_main]

use charwire::{AutoConverter, Encoding, ErrorKind, OnError, decode};
use charwire_fuzz::stream::chunked;
use charwire_fuzz::{Case, POLICIES, convert};

/// What the converter holds back before it chooses.
const HELD: usize = 128 << 10;

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (hints, to, on_error) =
        (case.hints(), case.optional_encoding().unwrap_or(Encoding::UTF_8), case.pick(&POLICIES));
    let input = case.bytes(2 * HELD + 5000);
    let mut converter = AutoConverter::new(&hints, to).unwrap();
    converter.set_on_error(on_error);
    let mut run = |chunk, room| (chunked(&mut converter, &input, chunk, room), converter.source(), converter.counts());
    let expected = run(usize::MAX, 1 << 16);
    let least = input.len() / 1000;
    assert!(run(least + case.size(), least + case.size()) == expected);

    let (outcome, source, _) = expected;
    assert!(outcome.is_binary || convert(to, Encoding::UTF_8, OnError::Stop, &outcome.output).errors.is_empty());
    if input.len() <= HELD && to == Encoding::UTF_8 {
        match decode(&input, &hints, on_error) {
            Ok(text) => assert_eq!((text.text.as_bytes(), text.encoding), (&outcome.output[..], source)),
            Err(error) if error.kind() == ErrorKind::NotText => assert!(outcome.is_binary),
            Err(error) => assert_eq!(error.span().as_ref(), Some(&outcome.errors[0].1)),
        }
    }
});
