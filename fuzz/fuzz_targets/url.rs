//! Whole URLs and host names.
#![no_main]

use charwire::wire::{decode_host, decode_url, display_host, encode_host, encode_url};
use charwire_fuzz::Case;
use charwire_fuzz::wire::{checked, is_printable, read_options, write_options};

fn urls(case: &mut Case) {
    let (input, options) = (case.bytes(1000), read_options(case));
    if let Some(shown) = checked(input.len(), decode_url(&input, &options)) {
        assert!(!shown.text.contains(|c: char| c.is_control() || c == '\u{202E}'), "{shown:?}");
        for delimiter in *b"/?#:" {
            let count = |url: &[u8]| url.iter().filter(|&&byte| byte == delimiter).count();
            // A delimiter can be lost as a trail byte, but none may appear.
            assert!(count(shown.text.as_bytes()) <= count(&input), "{shown:?}");
        }
    }

    let (text, options) = (case.text(1000), write_options(case));
    if let Some(url) = checked(text.len(), encode_url(&text, &options)) {
        assert!(is_printable(&url) && !url.contains([' ', '"', '<', '>']), "{url:?}");
        assert_eq!(encode_url(&url, &options), Ok(url));
    }
}

fn hosts(case: &mut Case) {
    let (input, reading) = (case.bytes(300), read_options(case));
    checked(input.len(), decode_host(&input, &reading));
    if let Some((shown, suspicion)) = checked(input.len(), display_host(&input, &reading)) {
        assert!(suspicion.is_none() || shown.text.is_ascii());
        assert!(!shown.text.contains(|c: char| c.is_control() || " /\\?#@".contains(c)), "{shown:?}");
    }

    let (name, mut writing) = (case.text(300), write_options(case));
    writing.strict = reading.strict;
    let Some(ascii) = checked(name.len(), encode_host(&name, &writing)) else { return };
    assert!(is_printable(&ascii) && !ascii.contains([' ', '/', '\\', '?', '#', '@']), "{ascii:?}");
    if let Some(unicode) = checked(ascii.len(), decode_host(ascii.as_bytes(), &reading)).filter(|_| !name.is_ascii()) {
        assert_eq!(encode_host(&unicode.text, &writing), Ok(ascii));
    }
}

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    case.pick(&[urls, hosts])(&mut case);
});
