use super::*;
use charwire::{Cleaned, OnError};

fn many(values: &[Vec<u8>]) -> Vec<Cleaned> {
    Cleaner::new(CleanOptions::default()).clean_many(values).unwrap()
}

#[test]
fn values_that_are_hopeless_alone_are_read_together() {
    for (texts, name) in
        [(["я", "Отчёт за май", "да", "Письмо директору"], "IBM866"), (["王", "会议记录", "李", "年度报告"], "GB18030")]
    {
        for (cleaned, text) in many(&texts.map(|text| encode(text, name))).into_iter().zip(texts) {
            assert_eq!((&*cleaned.text, cleaned.encoding, cleaned.accident), (text, encoding(name), None));
            assert!(cleaned.is_changed && cleaned.confidence > 0.5);
        }
    }
}

#[test]
fn each_value_tells_what_became_of_it() {
    let values = ["", "plain", "Zürich", "two\r\nlines\n", "KÃ¶ln\nMÃ¼nchen"].map(Vec::from);
    let told = many(&values).into_iter().map(|own| (own.text, own.is_changed, own.accident.map(|one| one.to_string())));
    let kept = values[..4].iter().map(|value| (String::from_utf8(value.clone()).unwrap(), false, None));
    let repaired = ("Köln\nMünchen".into(), true, Some("was UTF-8, read as windows-1252".into()));
    assert_eq!(Vec::from_iter(told), Vec::from_iter(kept.chain([repaired])));
    assert_eq!(many(&[]), []);
}

#[test]
fn any_number_of_values_of_any_length_keep_their_order() {
    let text = |index: usize| format!("{index} {}", SENTENCES[5].0.repeat(if index == 4000 { 3000 } else { 1 }));
    let values =
        Vec::from_iter((0..5000).map(|index| encode(&text(index), ["windows-1251", "UTF-8", "KOI8-R"][index % 3])));
    let cleaned = many(&values);
    assert_eq!(cleaned.len(), values.len());
    assert!(
        cleaned.iter().enumerate().all(|(index, own)| own.text == text(index) && own.is_changed == (index % 3 != 1))
    );
}

#[test]
fn options_apply_and_an_error_has_its_place_among_all_the_bytes() {
    let mut cleaner = Cleaner::new(options(|options| {
        (options.source, options.repertoire, options.on_error) =
            (Some(encoding("UTF-16LE")), Repertoire::Ascii, OnError::Stop);
    }));
    assert_eq!(cleaner.clean_many([b"\xE9\0", b"\xFC\0"]).unwrap()[1].text, "u");
    assert_eq!(cleaner.clean_many([&b"a\0b\0"[..], b"c\0\0\xDC"]).unwrap_err().span(), Some(6..8));
}
