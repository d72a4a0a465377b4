use super::*;
use charwire::Substitutions;

fn mapped(map: &[u8], text: &str) -> String {
    ascii_with(text, |options| options.substitutions.load(map).unwrap())
}

#[test]
fn version_1_opens_for_good() {
    assert_eq!(
        mapped(include_bytes!("version-1.map"), "™ € # № a\u{A0}b😀 北京 北 é&"),
        "[tm] E No # a b Peking North e and "
    );
}

#[test]
fn a_bad_line_is_refused_with_its_number_and_cause() {
    for (map, line, cause) in [
        (&b"a\tb\r\n\r\nno tab"[..], 3, "no tab"),
        (b"# old Mac\ra\tb\tc", 2, "second tab"),
        (b"a\tb\n\xE9\te", 2, "UTF-8"),
        (b"\xFF\xFEa\0\t\0b\0", 1, "UTF-8"),
        (b"U+D800\tx", 1, "not a character"),
        (b"x\tU+41", 1, "not a character"),
        (b"U++041\tx", 1, "not a character"),
        (b"\tx", 1, "empty"),
        (b"U+000A\tx", 1, "line end"),
        (b"a\tb\na\tc", 2, "earlier line"),
        (b"a\t\"\"\"\"", 1, "spreadsheet"),
        (b"#!charwire-map 2\na\tb", 1, "later charwire"),
        (&[b"a\t", &[b'x'; 257][..]].concat(), 1, "over 256"),
    ] {
        let mut substitutions = Substitutions::default();
        let error = substitutions.load(map).unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{error}");
        assert_eq!(clean_with("a", |options| options.substitutions = substitutions), "a");
    }
}

#[test]
fn a_trailing_space_is_kept_and_warned_of() {
    let map = "ü\tue \r\nU+00A0\t \n&\tU+0020 U+002B \nö\toe \t# a comment\nä\t ae\t# x \n™\t  ".as_bytes();
    assert_eq!(mapped(map, "Müller"), "Mue ller");
    let mut substitutions = Substitutions::default();
    substitutions.load(map).unwrap();
    assert_eq!(Vec::from_iter(substitutions.warnings().iter().map(|warning| warning.line)), [1, 4, 6]);
    assert!(substitutions.warnings()[0].to_string().starts_with("line 1: the substitute ends in a space"));
    substitutions.load(b"a\tb").unwrap();
    assert_eq!(substitutions.warnings(), []);
}

#[test]
fn accents_match_however_they_are_composed() {
    for map in ["é\tE\n\u{37E}\t?", "e\u{301}\tE\n\u{37E}\t?"] {
        assert_eq!(mapped(map.as_bytes(), "é e\u{301} e; \u{37E}"), "E E e; ?");
    }
}

#[test]
fn substitutions_apply_once_and_before_folding() {
    assert_eq!(mapped("a\tb\nb\ta\n☃\tnévé".as_bytes(), "ab☃"), "baneve");
    let text = clean_with("“é”", |options| {
        options.substitutions.insert("“", "<").unwrap();
        options.substitutions.insert("“", "„").unwrap();
    });
    assert_eq!(text, "„é”");
}
