use super::*;
use charwire::{ChangeKind, OnError};

fn cleaner(target: &str, set: impl FnOnce(&mut CleanOptions)) -> Cleaner {
    Cleaner::new(options(|options| {
        options.target = encoding(target);
        set(options);
    }))
}

#[test]
fn what_the_target_has_is_kept_and_the_rest_is_spelled() {
    for (target, input, output) in [
        ("ISO-8859-1", "Müller € “Łódź”", "Müller EUR \"Lódz\""),
        ("windows-1252", "Müller € “Łódź”", "Müller € “Lódz”"),
        ("ISO-8859-1", "Cafe\u{301} Nguyễn 5\u{212B} 1⅓", "Café Nguyên 5Å 1 1/3"),
        ("ISO-8859-2", "București, țară", "Bucureşti, ţară"),
        ("ISO-8859-7", "ἀρχή Жук", "αρχή Zhuk"),
        ("KOI8-R", "«Жук» №5 — crème", "\"Жук\" No5 - creme"),
        ("ISO-2022-JP", "ｶﾞｽ café", "カ゛ス cafe"),
        ("windows-1258", "Việt e\u{301}", "Việt e\u{301}"),
        ("Big5-HKSCS", "Ê\u{304} Ê", "Ê\u{304} Ê"),
        ("IBM037", "[é] €\n", "[é] EUR\n"),
        ("UTF-16", "€😀", "€😀"),
        ("US-ASCII", "crème™", "creme(TM)"),
    ] {
        let (mut cleaner, expected) = (cleaner(target, |_| {}), encode(output, target));
        assert_eq!(stream(&mut cleaner, input.as_bytes(), 1, 1), (expected.clone(), vec![]), "{output}");
        assert_eq!(cleaner.clean_all(input.as_bytes()).unwrap(), output);
        assert_eq!(cleaner.clean_to_bytes(input.as_bytes()).unwrap(), expected);
    }
}

#[test]
fn habits_apply_only_to_what_the_target_lacks() {
    let german = |target| cleaner(target, |options| options.language = Some("de".into())).clean_all("Tür".as_bytes());
    assert_eq!([german("latin1").unwrap(), german("KOI8-R").unwrap()], ["Tür", "Tuer"]);
}

#[test]
fn what_has_no_spelling_follows_the_policy() {
    use OnError::*;
    for (policy, output) in [(Replace, "é?é"), (Skip, "éé"), (Escape, "é&#x2603;é"), (Stop, "éé")] {
        let mut cleaner = cleaner("latin1", |options| options.on_error = policy);
        let (bytes, errors) = stream(&mut cleaner, "é☃é".as_bytes(), 2, 3);
        assert_eq!((bytes, cleaner.count(ChangeKind::NoSubstitute)), (encode(output, "latin1"), 1));
        let errors = Vec::from_iter(errors.iter().map(|(at, error)| (*at, error.kind(), error.span())));
        assert_eq!(errors, Vec::from_iter((policy == Stop).then_some((1, ErrorKind::Unmappable, Some(2..5)))));
    }
}

#[test]
fn every_target_can_write_all_that_is_made_for_it() {
    let chars = (0x20..0x600).chain(0x1E00..0x2200).chain(0x3000..0x3100).chain(0xFB00..0xFC00).chain(0xFF00..0xFFF0);
    let text: String = chars.filter_map(char::from_u32).collect();
    for target in Encoding::all().map(Encoding::name) {
        let mut cleaner = cleaner(target, |options| (options.source, options.repair) = (Some(Encoding::UTF_8), false));
        let expected = encode(&cleaner.clean_all(text.as_bytes()).unwrap(), target);
        assert!(cleaner.clean_to_bytes(text.as_bytes()).unwrap() == expected, "{target}");
    }
}
