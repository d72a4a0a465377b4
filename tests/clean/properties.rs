use super::changes::watched;
use super::*;
use charwire::{ChangeKind, Controls, FileFormat, LineEnds, Normalization, OnError};
use proptest::prelude::*;
use proptest::sample::select;

/// A sentence that is sound, in a legacy encoding or misread.
fn sentence() -> impl Strategy<Value = Vec<u8>> {
    let page = || select(&["windows-1252", "ISO-8859-1", "windows-1251", "macintosh", "IBM437"][..]);
    let sentence = || select(&SENTENCES[..]);
    prop_oneof![
        sentence().prop_map(|(text, _)| text.into()),
        sentence().prop_map(|(text, legacy)| encode(text, legacy)),
        sentence().prop_map(|(text, legacy)| misread(text, legacy, "windows-1252").into()),
        (sentence(), page()).prop_map(|((text, _), page)| misread(text, "UTF-8", page).into()),
    ]
}

/// Sentences and noise, in lines of any length.
fn feed(most_repeats: usize) -> impl Strategy<Value = Vec<u8>> {
    let noise = prop_oneof![
        "[ÃÂâÉ€™œ©\u{A0}\u{80}\u{99}é ?\u{FFFD}\u{FEFF}\u{301}\x1DaB]{1,8}".prop_map(String::into),
        "( |\n|\r|\r\n|,|\"|<a |>|&amp;|&#153;|\x1B\\$B|~\\{|CAFə)".prop_map(String::into),
        "(<\\?xml|\n| version='1'| encoding=|'gbk'|\\?>|\\{|\\}|\"[eé]\"|:|,|\"|＝|—|−5){1,8}".prop_map(String::into),
        prop::collection::vec(any::<u8>(), 1..12),
    ];
    let part = prop_oneof![sentence(), noise];
    let repeats = prop_oneof![9 => Just(1), 1 => 1..=most_repeats];
    prop::collection::vec((part, repeats), 0..10).prop_map(|parts: Vec<(Vec<u8>, usize)>| {
        parts.into_iter().flat_map(|(part, repeats)| part.repeat(repeats)).collect()
    })
}

prop_compose! {
    fn any_options()(
        source in select(&[None, None, None, Some("UTF-8"), Some("Shift_JIS"), Some("UTF-16"), Some("ISO-2022-JP")][..]),
        flags in any::<[bool; 4]>(),
        controls in select(&[Controls::Drop, Controls::Keep, Controls::Space, Controls::Stray][..]),
        repertoire in select(&[Repertoire::Unicode, Repertoire::Ascii, Repertoire::Entities][..]),
        format in prop::option::of(select(&[FileFormat::Csv, FileFormat::Tsv, FileFormat::Xml, FileFormat::Json][..])),
        target in select(&["UTF-8", "UTF-8", "UTF-8", "latin1", "UTF-16", "ISO-2022-JP", "Big5-HKSCS", "IBM037"][..]),
        on_error in select(&[OnError::Stop, OnError::Replace, OnError::Skip, OnError::Escape][..]),
    ) -> CleanOptions {
        options(|options| {
            (options.source, options.repair, options.decode_references) = (source.map(encoding), flags[0], flags[1]);
            (options.normalization, options.line_ends) = (flags[2].then_some(Normalization::Nfkc), flags[3].then_some(LineEnds::CrLf));
            options.target = encoding(target);
            (options.controls, options.repertoire, options.format, options.on_error) = (controls, repertoire, format, on_error);
        })
    }
}

proptest! {
    #![proptest_config(support::seeded(400))]

    #[test]
    fn dropping_controls_leaves_none(input in feed(3)) {
        let once = clean_with(&input, |options| {
            options.controls = Controls::Drop;
            options.hints.set_fallback(Some(Encoding::WINDOWS_1252));
        });
        let is_stray = |char: char| (char.is_control() && !"\t\r\n".contains(char)) || char == '\u{FEFF}';
        prop_assert!(!once.contains(is_stray));
    }

    #[test]
    fn cleaning_twice_changes_nothing(parts in prop::collection::vec((sentence(), "[ \n\t,]"), 0..10)) {
        let input = Vec::from_iter(parts.into_iter().flat_map(|(part, gap)| [part, gap.into()].concat()));
        let once = clean(&input);
        prop_assert_eq!(clean(once.as_bytes()), once);
    }

    #[test]
    fn one_call_gives_what_a_stream_gives(input in feed(3), (text, legacy) in select(&SENTENCES[..]), times in 0..3usize) {
        for input in [input, encode(&format!("start\n{}", text.repeat(times)), legacy)] {
            prop_assert_eq!(charwire::clean(&input), Cleaner::new(CleanOptions::default()).clean_all(&input));
        }
    }

    #[test]
    fn output_errors_and_changes_are_the_same_for_any_chunking(
        input in feed(200),
        options in any_options(),
        chunk in prop_oneof![1..8usize, 1..6000usize],
        room in 1..40usize,
    ) {
        let ((mut whole, changes), (mut cut, changes_of_cut)) = (watched(options.clone()), watched(options.clone()));
        let expected = stream(&mut whole, &input, usize::MAX, 1 << 16);
        prop_assert_eq!(&stream(&mut cut, &input, chunk, room), &expected);
        prop_assert_eq!(&stream(&mut Cleaner::new(options.clone()), &input, chunk, 4096), &expected);
        let changes = Vec::from_iter(changes.try_iter());
        prop_assert!(changes.is_sorted_by_key(|change| change.2));
        prop_assert_eq!(Vec::from_iter(changes_of_cut.try_iter()), changes);
        let text = convert(&expected.0, options.target.name(), "UTF-8");
        prop_assert!(options.repertoire == Repertoire::Unicode || text.is_ascii());
        prop_assert!(!expected.1.is_empty() || whole.clean_to_bytes(&input) == Ok(expected.0));
    }

    #[test]
    fn a_reset_cleaner_is_as_good_as_new(earlier in feed(3), input in feed(3), options in any_options()) {
        let mut cleaner = Cleaner::new(options.clone());
        let _ = cleaner.clean(&[&earlier[..], &[b'\n'; 9000]].concat(), &mut [0; 100]);
        cleaner.reset();
        let mut new = Cleaner::new(options);
        prop_assert_eq!(stream(&mut cleaner, &input, 100, 100), stream(&mut new, &input, 100, 100));
        prop_assert!(ChangeKind::ALL.iter().all(|&kind| cleaner.count(kind) == new.count(kind)));
    }

    #[test]
    fn normalization_is_the_standard_one(text in "[ae=ﬁᾂ한ᄀ\u{1161}\u{11A8}\u{300}-\u{308}\u{323}\u{338}\u{344}\u{345}\u{9C7}\u{9BE}\u{F73}Åǖｶﾞ]{0,12}") {
        use unicode_normalization::UnicodeNormalization;
        let normal = |form| clean_with(&text, |options| (options.repair, options.source, options.normalization) = (false, Some(Encoding::UTF_8), Some(form)));
        prop_assert_eq!(normal(Normalization::Nfc), text.nfc().collect::<String>());
        prop_assert_eq!(normal(Normalization::Nfkc), text.nfkc().collect::<String>());
    }

    #[test]
    fn sound_sentences_in_any_company_are_kept(
        parts in prop::collection::vec((select(&SENTENCES[..]), any::<bool>(), "[ \n\t,]?"), 1..100),
    ) {
        let part = |((text, _), shouts, gap): ((&str, &str), bool, String)| if shouts { text.to_uppercase() } else { text.into() } + &gap;
        let text: String = parts.into_iter().map(part).collect();
        prop_assert_eq!(clean(&text), text);
    }
}
