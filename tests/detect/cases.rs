//! Inputs of the kinds that break detectors. Their encodings and languages are model-labelled.

use super::support::from_hex;
use super::{assert_read_right, detect, encode, named, read};
use charwire::{Hints, Kind};
use serde_json::Value;

fn bytes_of(case: &Value) -> Vec<u8> {
    let piece = |part: &Value| {
        let text = || encode(part["text"].as_str().unwrap(), case["encoding"].as_str().unwrap());
        part["hex"].as_str().map_or_else(text, from_hex).repeat(part["repeat"].as_u64().unwrap_or(1) as usize)
    };
    case["parts"].as_array().map_or_else(|| piece(case), |parts| parts.iter().flat_map(piece).collect())
}

#[test]
fn reported_kinds_of_input_read_right() {
    let wrong: Vec<String> = include_str!("cases.jsonl")
        .lines()
        .filter_map(|line| {
            let case: Value = serde_json::from_str(line).unwrap();
            let bytes = bytes_of(&case);
            let best = detect(&bytes, &Hints::default()).candidates().next();
            let truth = case["encoding"].as_str().filter(|&name| name != "binary").map(named);
            let reads_right = best.map(|best| read(&bytes, best.encoding)) == truth.map(|truth| read(&bytes, truth));
            let language_right =
                case["language"].as_str().is_none_or(|tag| best.and_then(|best| best.language) == Some(tag));
            (!reads_right || !language_right).then(|| format!("{}: {best:?}", case["id"]))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn answers_have_their_fixed_names() {
    let hebrew = "הספרייה העירונית סגורה היום בגלל שיפוצים";
    let visual: String = hebrew.chars().rev().collect();
    for (text, written_in, answer) in [
        ("Le café est déjà fermé", "ISO-8859-1", "windows-1252"),
        ("Kapıyı açık bırakma, yağmur yağıyor", "ISO-8859-9", "windows-1254"),
        ("Școala „Ion Creangă” și grădinița sunt închise", "ISO-8859-16", "ISO-8859-16"),
        ("Das Frühstück kostet 12 € für Gäste, Getränke 3 €", "IBM00858", "IBM00858"),
        (hebrew, "ISO-8859-8-I", "windows-1255"),
        (&visual, "ISO-8859-8", "ISO-8859-8"),
        (&format!("{visual} {visual} ₪"), "windows-1255", "windows-1255"),
        ("Άκυρη επιλογή για το αρχείο", "windows-1253", "windows-1253"),
        ("Άκυρη επιλογή για το αρχείο", "ISO-8859-7", "ISO-8859-7"),
        ("今天上午仓库收到了一批新的货物", "GB2312", "GB18030"),
        ("회의 자료를 내일까지 보내 주세요", "EUC-KR", "EUC-KR"),
        ("오늘 점심은 똠양꿍을 먹으러 갑니다", "CP949", "CP949"),
        ("今天天氣很好，我們去公園散步", "Big5", "Big5"),
        ("我們今天在深水埗的市場買東西", "Big5-HKSCS", "Big5-HKSCS"),
        ("Stock count", "UTF-16", "UTF-16LE"),
        ("Größe [mm] der Bauteile!", "IBM500", "IBM500"),
        ("Grüße aus München", "UTF-7", "US-ASCII"),
    ] {
        let found = detect(&encode(text, written_in), &Hints::default()).encoding();
        assert_eq!(found.map(|encoding| encoding.name()), Some(answer), "{text}");
    }
}

#[test]
fn a_true_declaration_settles_a_doubt_and_a_false_one_is_overruled() {
    let found = |page: &str, encoding: &str| detect(&encode(page, encoding), &Hints::default()).encoding().unwrap();
    for page in [
        "<meta charset=iso-8859-2><p>č</p>",
        "<?xml version='1.0' encoding='ISO-8859-2'?><p>č</p>",
        "<%@ page contentType=\"text/html; charset=koi8-r\" pageEncoding=\"ISO-8859-2\" %><p>č</p>",
    ] {
        assert_eq!(read(b"\xe8", found(page, "ISO-8859-2")), "č", "{page}");
    }
    assert_eq!(
        found("<meta charset=koi8-r><p>Библиотека закрыта до понедельника</p>", "windows-1251").name(),
        "windows-1251"
    );
}

#[test]
fn markup_does_not_drown_the_language() {
    let script = "<script>function show(list) { return the.window.open(list); } // and then close it</script>\n";
    let page = format!("<html>{}<p>Die Bibliothek bleibt bis Montag geschlossen.</p>", script.repeat(600));
    for encoding in ["US-ASCII", "UTF-8"] {
        let best = detect(&encode(&page, encoding), &Hints::default()).candidates().next().unwrap();
        assert_eq!(best.language, Some("de"));
    }
}

#[test]
fn what_is_not_language_has_none() {
    for text in
        ["qZ7xKp2VbN9wLd4RtYh8MfC3sGj6XeU1aQo5WnB0", "12,5;13,0;14,25\n", "🚚📦", "x = f(y_1); if (x) { z[0] = 1; }"]
    {
        assert_eq!(detect(text.as_bytes(), &Hints::default()).candidates().next().unwrap().language, None, "{text}");
    }
}

#[test]
fn the_greater_part_decides_mixed_input() {
    let sentence = "Поезд отправляется через десять минут.\n";
    for (utf8, legacy, answer) in [(300, 1, "UTF-8"), (100, 3000, "windows-1251")] {
        let bytes = [sentence.repeat(utf8).into_bytes(), encode(sentence, "windows-1251").repeat(legacy)].concat();
        let mut detector = detect(&bytes, &Hints::default());
        assert_eq!((detector.encoding().unwrap().name(), detector.kind()), (answer, Kind::Mixed));
    }
}

#[test]
fn a_label_that_changes_nothing_adds_no_candidate() {
    for label in ["iso-2022-jp", "hz-gb-2312", "shift_jis", "utf-8"] {
        let mut hints = Hints::default();
        hints.set_declared(label).unwrap();
        let names: Vec<_> = detect(b"Plain words", &hints).candidates().map(|found| found.encoding.name()).collect();
        assert_eq!(names, ["US-ASCII"], "{label}");
    }
}

#[test]
fn excluding_an_extension_keeps_its_base() {
    for (text, base, extension) in [
        ("오늘 점심은 똠양꿍을 먹으러 갑니다", "EUC-KR", "CP949"),
        ("我們今天在深水埗的市場買東西", "Big5", "Big5-HKSCS"),
    ] {
        let mut hints = Hints::default();
        hints.exclude(named(extension));
        assert_eq!(detect(&encode(text, extension), &hints).encoding(), Some(named(base)));
    }
}

#[test]
fn what_people_type_to_try_an_encoding_reads_right() {
    for (text, written_in) in [
        ("Test äöü Test", "windows-1252"),
        ("test ÆØÅ æøå", "windows-1252"),
        ("ąćęłńóśźż", "ISO-8859-2"),
        ("ěščřžýáíé", "windows-1250"),
        ("ＡＢＣ１２３", "Shift_JIS"),
        ("ㅋㅋㅋ", "EUC-KR"),
    ] {
        assert_read_right(text, written_in);
    }
}

#[test]
fn a_forced_reading_is_confident_only_when_it_is_text() {
    let text = "Le café est déjà fermé ce soir, revenez demain";
    for name in ["UTF-16LE", "UTF-32BE", "IBM037"] {
        let mut hints = Hints::default();
        hints.allow(named(name));
        let confidence = |bytes: &[u8]| detect(bytes, &hints).candidates().next().unwrap().confidence;
        assert!(confidence(&encode(text, "windows-1252")) < 0.05, "{name}");
        assert!(confidence(&encode("The shop is closed tonight", name)) > 0.9, "{name}");
    }
}

#[test]
fn allowing_only_the_wrong_encoding_does_not_make_it_sure() {
    let confidence = |text: &str, written_in: &str| {
        let mut hints = Hints::default();
        hints.allow(named("KOI8-R"));
        detect(&encode(text, written_in), &hints).candidates().next().unwrap().confidence
    };
    let text = "Поезд отправляется через десять минут от третьей платформы";
    assert!(confidence(text, "windows-1251") < 0.1);
    assert!(confidence(text, "KOI8-R") > 0.99 && confidence("да", "KOI8-R") > 0.9);
}

#[test]
fn what_only_looks_like_a_shift_is_none() {
    for code in ["(format nil \"~{<~a>~}\" items)", "%{~{if~}}", "(format t \"~{[~a]~}\" rows)"] {
        assert_read_right(code, "US-ASCII");
    }
    assert_read_right("CÔTE D'IVOIRE,CI\nRÉUNION,RE\nSA\x1B$B!G\x1B(BUDI ARABIA,SA\nÅLAND,AX\n", "windows-1252");
    assert_read_right("今天天气很好", "HZ");
}

#[test]
fn rare_characters_in_valid_utf8_stay_utf8() {
    let stale = "<meta charset=iso-8859-1><p>Belgi\u{FFFD} en Itali\u{FFFD}</p>";
    for text in ["ʒ, Ʒ\n", "ɓ, Ɓ\n", stale] {
        assert_read_right(text, "UTF-8");
    }
}

#[test]
fn a_chart_of_all_characters_is_no_sure_text() {
    for gap in ["", " ", "\n"] {
        let chart: String = ('\u{A0}'..='ÿ').map(|char| format!("{char}{gap}")).collect();
        let best = detect(&encode(&chart, "ISO-8859-1"), &Hints::default()).candidates().next().unwrap();
        assert!(best.confidence < 0.5, "{best:?}");
    }
}
