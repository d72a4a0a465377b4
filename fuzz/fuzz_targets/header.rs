//! Header text and its encoded words.
#![no_main]

use charwire::Encoding;
use charwire::wire::{decode_header, encode_header};
use charwire_fuzz::Case;
use charwire_fuzz::wire::{checked, holds, is_printable, literal, read_options, write_options};

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (input, options) = (case.bytes(2000), read_options(&mut case));
    if let Some(read) = checked(input.len(), decode_header(&input, &options)) {
        assert!(options.keep_breaks || !read.text.contains(['\r', '\n', '\0']));
    }

    let (text, options) = (case.text(2000), write_options(&mut case));
    let Some(value) = checked(text.len(), encode_header(&text, &options)) else { return };
    assert!(if options.fold { value.split("\r\n ").all(is_printable) } else { is_printable(&value) }, "{value:?}");
    assert!(value.split_ascii_whitespace().all(|word| word.len() <= 75 || !word.starts_with("=?")), "{value}");
    let encoding = options.encoding;
    if Encoding::for_label(encoding.name()) == Some(encoding) && holds(encoding, &text) {
        assert_eq!(decode_header(value.as_bytes(), &literal(Encoding::UTF_8)).unwrap().text, text, "{value}");
    }
});
