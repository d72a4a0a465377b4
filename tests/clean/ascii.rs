use super::*;
use charwire::OnError;

#[test]
fn text_folds_to_its_nearest_spelling() {
    for (text, folded) in [
        ("™ ® © € • …", "(TM) (R) (C) EUR * ..."),
        ("“a” ‘b’ „c“ «d» e–f—g", "\"a\" 'b' \"c\" \"d\" e-f-g"),
        ("crème brûlée, cre\u{300}me, Łódź, Straße", "creme brulee, creme, Lodz, Strasse"),
        ("Москва, Жук, ЖУК, Αθήνα", "Moskva, Zhuk, ZHUK, Athena"),
        ("Œuvre, ÆON, Azərbaycan", "Oeuvre, AEON, Azerbaycan"),
        ("a ≠ b, a =\u{338} b, a ≮ b, a ≢ b, a ≤ b, a → b", "a != b, a != b, a !< b, a !== b, a <= b, a -> b"),
        ("1½ ½ 10² 10⁻³ m² H₂O", "1 1/2 1/2 10^2 10^-3 m2 H2O"),
        ("ﬁ Ａ１，\u{A0}so\u{AD}ft\u{200B}", "fi A1, soft"),
        ("北京。", "Bei Jing."),
    ] {
        assert_eq!(ascii_with(text, |_| {}), folded);
    }
}

#[test]
fn a_language_has_its_habits() {
    let folded = |text, tag: &str| ascii_with(text, |options| options.language = Some(tag.into()));
    assert_eq!(folded("Müller, Mu\u{308}ller, Übel, ÜBEL", "de_AT"), "Mueller, Mueller, Uebel, UEBEL");
    assert_eq!(folded("Århus, Tromsø, Ærø", "da"), "Aarhus, Tromsoe, Aeroe");
    assert_eq!(folded("Ålesund", "NB-no"), "Aalesund");
    assert_eq!(folded("Müller, Århus", "fr"), "Muller, Arhus");
    assert_eq!(folded("東京", "ja"), "??");
}

#[test]
fn what_has_no_substitute_follows_the_policy() {
    let folded = |policy| ascii_with("é☃\u{E000}!", |options| options.on_error = policy);
    assert_eq!(folded(OnError::Replace), "e??!");
    assert_eq!(folded(OnError::Skip), "e!");
    assert_eq!(folded(OnError::Escape), "e&#x2603;&#xE000;!");
    let strict = options(|options| (options.repertoire, options.on_error) = (Repertoire::Ascii, OnError::Stop));
    let error = Cleaner::new(strict).clean_all("é\n™☃!".as_bytes()).unwrap_err();
    assert_eq!((error.kind(), error.span()), (ErrorKind::Unmappable, Some(6..9)));
}

#[test]
fn entities_are_hexadecimal() {
    let text = clean_with("日本語 & 😀", |options| options.repertoire = Repertoire::Entities);
    assert_eq!(text, "&#x65E5;&#x672C;&#x8A9E; & &#x1F600;");
}

#[test]
fn every_character_folds_to_printable_ascii_and_no_negation_is_lost() {
    let all: String = ('\u{A0}'..='\u{2FFFF}').flat_map(|char| [char, '\n']).collect();
    let folded = ascii_with(&all, |options| options.repair = false);
    assert_eq!(folded.lines().count(), all.lines().count());
    for (char, spelling) in all.lines().zip(folded.lines()) {
        assert!(spelling.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{char}");
        if unicode_normalization::UnicodeNormalization::nfd(char).any(|part| part == '\u{338}') {
            assert!(spelling.starts_with(['!', '?']), "{char}: {spelling}");
        }
    }
}
