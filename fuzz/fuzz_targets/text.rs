//! Lengths, truncation, validation, inspection and escapes.
#![no_main]

use charwire::text::{Style, Unit, escape, fit, inspect, length, truncate, unescape, validate};
use charwire::{Encoding, OnError};
use charwire_fuzz::wire::{checked, is_printable};
use charwire_fuzz::{Case, convert};

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (input, encoding) = (case.bytes(1500), case.encoding());
    let first_error = convert(encoding, Encoding::UTF_8, OnError::Stop, &input).errors.into_iter().next();
    assert_eq!(validate(&input, encoding).err().and_then(|error| error.span()), first_error.map(|error| error.1));
    let end = inspect(&input, encoding).fold(0, |end, (piece, place)| {
        assert_eq!(place.start, end, "{piece:?}");
        place.end
    });
    assert_eq!(end, input.len());

    let (text, limit) = (case.text(1500), case.size());
    let unit = case.pick(&[Unit::Bytes, Unit::CodePoints, Unit::Utf16, Unit::Clusters]);
    let kept = truncate(&text, unit, limit);
    assert!(text.starts_with(kept) && length(kept, unit) <= limit);
    assert_eq!(kept == text, length(&text, unit) <= limit);
    if let Some(kept) = checked(text.len(), fit(&text, encoding, limit)) {
        let written = convert(Encoding::UTF_8, encoding, OnError::Stop, kept.as_bytes());
        assert!(written.errors.is_empty() && written.output.len() <= limit, "{kept:?} in {encoding}");
    }

    checked(text.len(), unescape(&text));
    let escaped = escape(&text, case.pick(&[Style::CodePoint, Style::Backslash, Style::Reference])).unwrap();
    assert!(is_printable(&escaped) && !escaped.contains(['"', '\'', '<', '>']), "{escaped:?}");
    assert_eq!(unescape(&escaped), Ok(text), "{escaped}");
});
