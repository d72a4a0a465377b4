//! Forms and percent-encoding.
#![no_main]

use charwire::Encoding;
use charwire::wire::{Part, decode_form, decode_percent, encode_form, encode_percent};
use charwire_fuzz::Case;
use charwire_fuzz::wire::{checked, holds, is_printable, literal, read_options, write_options};

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (input, options) = (case.bytes(2000), read_options(&mut case));
    checked(input.len(), decode_percent(&input, &options));
    if let Some(form) = checked(input.len(), decode_form(&input, &options)) {
        let fields = input.strip_prefix(b"?").unwrap_or(&input).split(|&byte| byte == b'&');
        assert_eq!(form.fields().count(), fields.filter(|field| !field.is_empty()).count());
    }

    let (text, options) = (case.text(2000), write_options(&mut case));
    let (part, mut reading) =
        (case.pick(&[Part::Component, Part::Path, Part::Query, Part::Form]), literal(options.encoding));
    reading.plus = part == Part::Form;
    let Some(escaped) = checked(text.len(), encode_percent(&text, part, &options)) else { return };
    assert!(is_printable(&escaped) && !escaped.contains([' ', '"', '#', '<', '>', '\'']), "{escaped:?}");
    if holds(options.encoding, &text) {
        assert_eq!(
            decode_percent(escaped.as_bytes(), &reading).unwrap().text,
            text,
            "{escaped} in {}",
            options.encoding
        );
    }

    let fields = Vec::from_iter(text.split('\n').map(|line| line.split_once('\t').unwrap_or(("", line))));
    let Some(query) = checked(text.len(), encode_form(fields.iter().copied(), &options)) else { return };
    assert!(query.split('&').count() == fields.len() && query.matches('=').count() == fields.len(), "{query}");
    let names_another = fields.iter().any(|(name, _)| name.eq_ignore_ascii_case("_charset_"));
    if matches!(options.encoding, Encoding::UTF_8 | Encoding::SHIFT_JIS | Encoding::GB18030 | Encoding::ISO_2022_JP)
        && holds(options.encoding, &text)
        && !names_another
    {
        assert_eq!(Vec::from_iter(decode_form(query.as_bytes(), &reading).unwrap().fields()), fields, "{query}");
    }
});
