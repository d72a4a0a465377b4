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
fn controls_that_are_structure_stay_however_they_arrive() {
    for text in [
        "1\x01Anna\x01Bonn\n",
        "1\x01Anna\n2\x01Jürgen\nno fields\n3\x01\n",
        "1\x01Anna\n",
        "1\x01red\x02green\n",
        "8=FIX.4.2\x019=65\x0110=062\x01\n",
        "id\x1Fname\x1E",
        "./some/path/a.txt\0./some/path/b.txt\0",
        "\x0BMSH|a\rPID|b\r\x1C\r",
        "one page\x0Canother\x0Bline\n",
        "N\x08NA\x08AME and _\x08a file of the manual\n",
        "\x1B[1;31mFAILED\x1B[0m\x1B(B \x1B]0;a title\x07 \x1B]8;;x:y\x1B\\link\n",
        &"\x1B[1;31mred\x1B[0m".repeat(2000),
    ] {
        for chunk in [1, 7, 100_000] {
            let (output, errors) = stream(&mut Cleaner::new(CleanOptions::default()), text.as_bytes(), chunk, 64);
            assert!(output == text.as_bytes() && errors.is_empty(), "{text:.80?}");
        }
    }
}

#[test]
fn stray_controls_go() {
    assert_eq!(clean("one\x1D line\nanother line\na third\x1D\n"), "one line\nanother line\na third\n");
    assert_eq!(clean("one\x01 line\nanother line\n"), "one line\nanother line\n");
    assert_eq!(clean("a name that is padded\0\0\0\nand the end\x1A"), "a name that is padded\nand the end");
    assert_eq!(clean("1\x01An\x07na Berg\x01Bonn\x1B\n"), "1\x01Anna Berg\x01Bonn\n");
}

#[test]
fn an_escape_sequence_goes_as_a_whole() {
    let text = "\x1B[1;31mred\x1B[0m\x1B]0;title\x07\x01a\x01\x1Bb";
    assert_eq!(clean_with(text, |options| options.controls = Controls::Drop), "redab");
    assert_eq!(clean_with(text, |options| options.controls = Controls::Space), " red   a  b");
    assert_eq!(clean_with(text, |options| options.format = Some(charwire::FileFormat::Xml)), "redab");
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
