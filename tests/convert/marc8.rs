//! MARC-8 and GEDCOM's ANSEL, whose marks change places with their letters.

use crate::support::run;
use crate::{converter, decode, drive, encode, named, whole};
use charwire::ErrorKind::{Malformed, Truncated, Unmappable};
use charwire::{Encoding, OnError};
use std::process::Command;
use unicode_normalization::UnicodeNormalization;

/// Texts as they are read, with their bytes.
const SAMPLES: [(&str, &[u8]); 8] = [
    ("Łe\u{301}s\u{327} ß€", b"\xA1\xE2e\xF0s \xC7\xC8"),
    ("Vie\u{323}\u{302}t ơ\u{301}", b"Vi\xF2\xE3et \xE2\xBC"),
    ("t\u{361}sar", b"\xEBt\xECsar"),
    ("Жук, ёж", b"\x1B(NvUK\x1B(B, \x1B(QD\x1B(NV\x1B(B"),
    ("α\u{301}β", b"\xE2\x1B(Sab\x1B(B"),
    ("ש\u{5B8}\u{5C1}ל", b"\x1B(2AMyl\x1B(B"),
    ("پ\u{64E}ب", b"\x1B(3n\x1B(4)\x1B(3H\x1B(B"),
    ("H₂O²", b"H\x1Bb2\x1BsO\x1Bp2\x1Bs"),
];

#[test]
fn marks_change_places_with_their_letters() {
    let marc = named("MARC-8");
    for (text, bytes) in SAMPLES {
        assert_eq!(drive(&mut converter(marc, Encoding::UTF_8, OnError::Stop), bytes, 1, 1).output, text.as_bytes());
        assert_eq!(decode(marc, bytes).as_deref(), Some(text));
        assert_eq!(encode(marc, text).as_deref(), Some(bytes), "{text}");
        let composed = encode(marc, text.nfc().collect::<String>()).and_then(|bytes| decode(marc, &bytes));
        assert!(composed.unwrap().nfd().eq(text.nfd()), "{text}");
    }
    assert_eq!(encode(marc, "t\u{FE20}s\u{FE21}").unwrap(), b"\xEBt\xECs");
}

#[test]
fn every_form_of_escape_is_read_and_a_subfield_starts_afresh() {
    let bytes = b"\x1B,NA\x1FaA\x1B)N\xC1\x1B-Q\xC0\x1B)!E\xE2a\x1Bgb\x1Bsb\x1B(NA\nA";
    assert_eq!(decode(named("MARC-8"), bytes).unwrap(), "а\x1FaAаґa\u{301}βbа\nA");
}

#[test]
fn gedcom_has_more_letters_and_no_escapes() {
    let ansel = named("ANSEL");
    assert_eq!(decode(ansel, b"M\xE8uller \xCF\xC7 \xBE\x1B(N").unwrap(), "Mu\u{308}ller ßß □\x1B(N");
    assert_eq!(encode(ansel, "Müß").unwrap(), b"M\xE8u\xCF");
    assert_eq!(encode(ansel, "ж"), None);
}

#[test]
fn faults_are_told_with_their_place() {
    let marc = named("MARC-8");
    for (bytes, kind, span, text) in [
        (&b"a\xE2"[..], Truncated, 1..2, "a"),
        (b"a\xE2\nb", Malformed, 1..2, "a\nb"),
        (b"a\xAFb", Malformed, 1..2, "ab"),
        (b"a\x1B$1!0!\x1B(Bb", Malformed, 4..7, "ab"),
        (b"a\x1B(Zx\x1B(Bb", Malformed, 4..5, "ab"),
    ] {
        let outcome = whole(&mut converter(marc, Encoding::UTF_8, OnError::Stop), bytes);
        assert_eq!((&outcome.errors[..], &outcome.output[..]), (&[(kind, span, 1)][..], text.as_bytes()));
    }
    for text in ["\u{301}", "\n\u{301}", "中", "\u{212A}", "\x1B", &format!("a{}", "\u{301}".repeat(10))] {
        let errors = whole(&mut converter(Encoding::UTF_8, marc, OnError::Stop), text.as_bytes()).errors;
        assert!(matches!(errors[..], [(Unmappable, ..)]), "{text}");
    }
}

#[test]
#[ignore = "needs yaz-iconv"]
fn yaz_and_charwire_read_each_others_text() {
    let marc = named("MARC-8");
    let yaz = |from: &str, to: &str, input: &[u8]| {
        let (given, got) = (tempfile::NamedTempFile::new().unwrap(), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&given, input).unwrap();
        run(Command::new("yaz-iconv").args(["-f", from, "-t", to]).arg(given.path()).stdout(got.reopen().unwrap()));
        std::fs::read(got).unwrap()
    };
    // Each character that has a code, behind a letter in case it is a mark. YAZ drops the second half of a tie.
    let words = (' '..'\u{FE20}').filter(|c| !c.is_control()).map(|c| format!("o{c}x "));
    let words = words.filter(|word| encode(marc, word).and_then(|bytes| decode(marc, &bytes)).as_ref() == Some(word));
    let words = Vec::from_iter(words);
    assert!(words.len() > 550);
    // In short pieces, since yaz-iconv misplaces a mark that ends one of its buffers.
    for text in words.chunks(3).map(<[String]>::concat).chain(SAMPLES.map(|(text, _)| text.into())) {
        assert_eq!(String::from_utf8(yaz("marc8", "utf8", &encode(marc, &text).unwrap())).unwrap(), text);
        assert_eq!(decode(marc, &yaz("utf8", "marc8", text.as_bytes())).unwrap(), text);
    }
}
