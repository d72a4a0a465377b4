//! File names in Content-Disposition.
#![no_main]

use charwire::Encoding;
use charwire::wire::{decode_filename, encode_filename};
use charwire_fuzz::Case;
use charwire_fuzz::wire::{checked, is_printable, literal, read_options, write_options};

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (input, options) = (case.bytes(2000), read_options(&mut case));
    match checked(input.len(), decode_filename(&input, &options)).map(|read| read.text) {
        Some(name) if options.base_name => {
            assert!(name.len() <= 255 && !name.ends_with(['.', ' ']), "{name:?}");
            assert!(!name.contains(|c: char| c.is_control() || "/\\:".contains(c)), "{name:?}");
        }
        Some(name) => assert!(options.keep_breaks || !name.contains(['\r', '\n', '\0'])),
        None => {}
    }

    let name = case.text(2000);
    let value = encode_filename(&name, &write_options(&mut case)).unwrap();
    assert!(is_printable(&value) && value.matches('"').count() == 2 && !value.contains('\\'), "{value:?}");
    assert_eq!(decode_filename(value.as_bytes(), &literal(Encoding::UTF_8)).unwrap().text, name, "{value}");
});
