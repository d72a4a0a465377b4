use super::*;
use charwire::{Controls, LineEnds, Normalization};

#[test]
fn controls_are_dropped_kept_or_spaced() {
    let text = "\u{FEFF}a\x1Db\0\tc\x7F\u{81}\r\n\u{FEFF}d\r";
    assert_eq!(clean("X\x1C"), "X");
    assert_eq!(clean(text), "ab\tc\r\nd\r");
    assert_eq!(clean_with(text, |options| options.controls = Controls::Keep), text);
    assert_eq!(clean_with(text, |options| options.controls = Controls::Space), "a b \tc  \r\nd\r");
}

#[test]
fn line_ends_become_one_kind() {
    let text = "a\r\nb\rc\n\r\r\nd";
    assert_eq!(clean(text), text);
    assert_eq!(clean_with(text, |options| options.line_ends = Some(LineEnds::Lf)), "a\nb\nc\n\n\nd");
    assert_eq!(clean_with(text, |options| options.line_ends = Some(LineEnds::CrLf)), "a\r\nb\r\nc\r\n\r\n\r\nd");
}

#[test]
fn normalization_is_asked_for() {
    let text = "e\u{301} ﬁ Ａ \u{1112}\u{1161}\u{11AB} a\u{307}\u{323}";
    assert_eq!(clean(text), text);
    assert_eq!(clean_with(text, |options| options.normalization = Some(Normalization::Nfc)), "é ﬁ Ａ 한 ạ\u{307}");
    assert_eq!(clean_with(text, |options| options.normalization = Some(Normalization::Nfkc)), "é fi A 한 ạ\u{307}");
    let long = "e\u{301}\u{1112}\u{1161}".repeat(3000);
    assert!(clean_with(long, |options| options.normalization = Some(Normalization::Nfc)) == "é하".repeat(3000));
}

#[test]
fn references_are_decoded_when_asked() {
    let decoded = |text: &str| clean_with(text, |options| options.decode_references = true);
    assert_eq!(clean("&eacute;"), "&eacute;");
    assert_eq!(decoded("&#153; &#x65E5;&#X672c; &eacute;&fjlig; &copy 2020 &amp;lt;"), "™ 日本 éfj © 2020 &lt;");
    assert_eq!(decoded("&#55357;&#56832; caf&Atilde;&copy;&#29; &CounterClockwiseContourIntegral;"), "😀 café ∳");
    for text in
        ["?a=1&region=2&copy=3&para=4&notes", "AT&T &; &# &#x; &nosuch; &#0; &#xD800; &#x110000; &#99999999999;"]
    {
        assert_eq!(decoded(text), text);
    }
    assert!(decoded(&"&eacute;x".repeat(2000)) == "éx".repeat(2000));
}

#[test]
fn every_named_reference_is_known() {
    for entity in entities::ENTITIES.iter() {
        assert_eq!(clean_with(entity.entity, |options| options.decode_references = true), entity.characters);
    }
}
