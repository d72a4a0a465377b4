use crate::{failure, named};
use charwire::ErrorKind;
use charwire::text::*;

#[test]
fn four_lengths() {
    let lengths = |text| [Unit::Bytes, Unit::CodePoints, Unit::Utf16, Unit::Clusters].map(|unit| length(text, unit));
    assert_eq!(lengths("🤔"), [4, 1, 2, 1]);
    assert_eq!(lengths("ப்"), [6, 2, 2, 1]);
    assert_eq!(lengths("\r\n🇫🇷🇩🇪"), [18, 6, 10, 3]);
}

#[test]
fn truncation_keeps_clusters_whole() {
    assert_eq!(truncate("aப்b", Unit::Bytes, 6), "a");
    assert_eq!(truncate("a🤔b", Unit::Utf16, 3), "a🤔");
    assert_eq!(truncate("🇫🇷🇩🇪", Unit::CodePoints, 3), "🇫🇷");
    assert_eq!(truncate("🇫🇷🇩🇪", Unit::Clusters, 0), "");
    assert_eq!(fit("a日本", named("Shift_JIS"), 4), Ok("a日"));
    assert_eq!(fit("日本語", named("ISO-2022-JP"), 11), Ok("日本"));
    assert_eq!(fit("abc", named("UTF-16"), 6), Ok("ab"));
    assert_eq!(fit("ab日", named("KOI8-R"), 2), Ok("ab"));
    assert_eq!(failure(fit("ab日", named("KOI8-R"), 3)), (ErrorKind::Unmappable, Some(2)));
}

#[test]
fn validation_gives_the_first_fault() {
    assert_eq!(validate(b"\x93\xFA", named("Shift_JIS")), Ok(()));
    assert_eq!(failure(validate(b"a\x93", named("Shift_JIS"))), (ErrorKind::Truncated, Some(1)));
    assert_eq!(failure(validate(b"ab\xC0\x80", named("UTF-8"))), (ErrorKind::Malformed, Some(2)));
}

#[test]
fn escapes_go_both_ways() {
    let cases = [
        (Style::CodePoint, "U+0061 U+30C4 U+1F914 U+0022"),
        (Style::Backslash, r"a\u30C4\uD83E\uDD14\u0022"),
        (Style::Reference, "a&#x30C4;&#x1F914;&#x22;"),
    ];
    for (style, escaped) in cases {
        assert_eq!(escape("aツ🤔\"", style).unwrap(), escaped);
        assert_eq!(unescape(escaped).unwrap(), "aツ🤔\"");
    }
    assert_eq!(unescape(r"&#12484; \u{30c4} \U000030C4 U+30C4U+30C4 x").unwrap(), "ツ ツ ツ ツツ x");
    assert_eq!(unescape(r"CPU+1000 C:\users \\u0041 &#; \u12").unwrap(), r"CPU+1000 C:\users \\u0041 &#; \u12");
    for bad in [r"a\uD83E", r"a\uDD14\uD83E", "a&#x110000;"] {
        assert_eq!(failure(unescape(bad)), (ErrorKind::Malformed, Some(1)));
    }
}

#[test]
fn inspection_accounts_for_every_byte() {
    let pieces: Vec<_> = inspect(b"a\x1B$BF|K", named("ISO-2022-JP")).collect();
    assert_eq!(
        pieces,
        [(Piece::Char('a'), 0..1), (Piece::Shift, 1..4), (Piece::Char('日'), 4..6), (Piece::Malformed, 6..7)]
    );
}
