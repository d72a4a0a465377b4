//! Bodies, their declarations, and Content-Type.
#![no_main]

use charwire::Encoding;
use charwire::wire::{content_type_charset, decode_body, rewrite_declaration, set_content_type_charset};
use charwire_fuzz::Case;
use charwire_fuzz::wire::{checked, read_options};

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (input, options, encoding) = (case.bytes(20_000), read_options(&mut case), case.encoding());
    let (content_type, body) = input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let body = body.strip_prefix(b"\n").unwrap_or(body);
    if let Some(text) = checked(body.len(), decode_body(body, content_type, &options)) {
        // An unknown label counts too, in the header and in the document.
        assert!(options.replace || text.replaced <= 2);
    }

    checked(content_type.len(), content_type_charset(content_type));
    if let Some(value) = checked(content_type.len(), set_content_type_charset(content_type, encoding)) {
        assert!(!value.iter().any(|byte| b"\r\n\0".contains(byte)));
        assert_eq!(set_content_type_charset(&value, encoding).as_ref(), Ok(&value));
        // The web's label for CP949 is that of EUC-KR.
        if Encoding::for_label(encoding.name()) == Some(encoding) && encoding != Encoding::CP949 {
            assert_eq!(content_type_charset(&value), Ok(Some(encoding)));
        }
    }

    // A longer name can push a later declaration out of the part that counts.
    if let Some(rewritten) = checked(body.len(), rewrite_declaration(body, encoding)).filter(|_| body.len() < 4000) {
        assert_eq!(rewrite_declaration(&rewritten, encoding), Ok(rewritten));
    }
});
