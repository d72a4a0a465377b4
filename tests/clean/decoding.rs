use super::*;
use charwire::OnError;

#[test]
fn utf8_and_windows_1252_mix() {
    assert_eq!(clean(b"caf\xC3\xA9 \x93ferm\xE9\x94"), "café “fermé”");
    assert_eq!(clean(b"\x93ferm\xC3\xA9\x94"), "“fermé”");
    assert_eq!(clean(b"123\x99"), "123™");
    assert_eq!(clean(b"10 \xA7"), "10 §");
    assert_eq!(clean(b"na\xEFve"), "naïve");
    assert_eq!(clean(b"ACM\xC9\xAE CAF\xC9\x99"), "ACMÉ® CAFÉ™");
    assert_eq!(clean(b"au caf\xE9\xA0\xBB"), "au café\u{A0}»");
    assert_eq!(clean(["Москва ".as_bytes(), b"\x96", " столица".as_bytes()].concat()), "Москва – столица");
}

#[test]
fn any_legacy_encoding_mixes_with_utf8_between_and_within_lines() {
    for (text, legacy) in SENTENCES {
        for gap in ["\n", "\r\n", " ", "\t", ";"] {
            let (utf8, legacy) = (text.as_bytes(), &encode(text, legacy)[..]);
            assert_eq!(clean([utf8, legacy, utf8].join(gap.as_bytes())), [text; 3].join(gap));
        }
    }
}

#[test]
fn each_line_may_have_its_own_encoding() {
    let lines = SENTENCES.map(|(text, legacy)| encode(text, legacy));
    assert_eq!(clean(lines.join(&b'\n')), SENTENCES.map(|(text, _)| text).join("\n"));
}

#[test]
fn short_lines_follow_their_neighbours() {
    for (text, legacy) in [
        ("mięso\nProszę zamknąć okno, bo będzie padał deszcz.\nsą\ncię\n", "windows-1250"),
        ("я\nЗавтра утром мы поедем на дачу к бабушке.\nи\nда\n", "windows-1251"),
    ] {
        assert_eq!(clean(encode(text, legacy)), text);
    }
}

#[test]
fn odd_lines_of_a_long_legacy_stream_stay_in_its_encoding() {
    for (sentence, legacy, odd) in [
        (SENTENCES[11].0, "EUC-KR", "첫째, 우리는 간다\n맛이 짠 음식\n♡♥\n"),
        (SENTENCES[9].0, "GB18030", "啊啊啊啊啊啊啊啊啊啊啊啊\n使 用\n谢谢\n"),
        (SENTENCES[5].0, "IBM866", "fork() в Perl\nэто тип данных\n"),
        (SENTENCES[11].0, "Johab", "──────────────────\n"),
    ] {
        let text = format!("ascii\n{}{odd}", format!("{sentence}\n").repeat(20));
        assert_eq!(clean(encode(&text, legacy)), text);
    }
}

#[test]
fn a_file_in_one_encoding_is_read_as_the_converter_reads_it() {
    let declared = "<?xml version='1.0' encoding='windows-1257'?>\n<a>\n<b>formulė</b>\n</a>\n";
    let log = "user 王\nuser 张\nuser 刘\nuser 陈\nuser 李\nuser 陆\n";
    for (text, legacy) in [(log, "GBK"), (declared, "windows-1257"), ("login ok for user Möller\n", "IBM850")] {
        assert_eq!(clean(encode(text, legacy)), text);
    }
}

#[test]
fn far_into_a_legacy_stream_other_lines_are_still_noticed() {
    for (text, legacy) in SENTENCES {
        let (usual, other) = (format!("{text}\n").repeat(3000), SENTENCES[if text == SENTENCES[5].0 { 6 } else { 5 }]);
        let bytes = encode(&usual, legacy);
        for line in [encode(other.0, other.1), other.0.into(), text.into()] {
            let meant = if line == text.as_bytes() { text } else { other.0 };
            let input = [&bytes, &line[..], b"\n", &bytes].concat();
            assert!(clean(&input) == format!("{usual}{meant}\n{usual}"), "{meant} in {legacy}");
        }
    }
}

#[test]
fn appended_utf16_is_read_in_any_script() {
    for (text, legacy) in SENTENCES {
        let line = format!("{text}\r\n");
        for first in [line.clone().into_bytes(), encode(&line, legacy)] {
            assert_eq!(clean([first, encode(&line.repeat(2), "UTF-16LE")].concat()), line.repeat(3), "{legacy}");
        }
    }
}

#[test]
fn binary_data_is_refused_unless_the_caller_insists() {
    let gzip = b"\x1F\x8B\x08\0\0\0\0\0\0\x03\xCB\x48\xCD\xC9\xC9\xE7\x02\0\x20\x30\x3A\x36\x06\0\0\0";
    let image = [&b"P5\n16 16\n255\n"[..], &Vec::from_iter(0..=255)].concat();
    for input in [&gzip[..], &[0, 1, 2, 3, 4, 5, 6, 7], &image] {
        let decoded = charwire::decode(input, &Default::default(), OnError::Replace);
        assert_eq!([charwire::clean(input).unwrap_err().kind(), decoded.unwrap_err().kind()], [ErrorKind::NotText; 2]);
        assert_eq!(stream(&mut Cleaner::new(CleanOptions::default()), input, 3, 64).1[0].1.kind(), ErrorKind::NotText);
        assert!(!clean_with(input, |options| options.source = Some(Encoding::WINDOWS_1252)).contains('\u{FFFD}'));
        assert!(
            !clean_with(input, |options| options.hints.set_fallback(Some(Encoding::WINDOWS_1252))).contains('\u{FFFD}')
        );
    }
}

#[test]
fn the_confidence_falls_when_later_input_shows_that_the_start_was_misread() {
    let confidence = |start: &str| {
        let text = start.repeat(100_000 / start.len()) + &format!("{}\n", SENTENCES[2].0).repeat(10);
        let mut cleaner = Cleaner::new(CleanOptions::default());
        (cleaner.clean_all(&encode(&text, "windows-1250")).unwrap() == text, cleaner.confidence())
    };
    assert!(matches!(confidence("1 Müller 20 ł\n"), (true, _) | (false, ..0.9)));
    assert!(matches!(confidence("Größe der Tür: 2 m\n"), (true, 0.9..)));
}

#[test]
fn appended_utf16_that_starts_like_a_line_end_is_a_fault_and_the_next_line_is_read() {
    for first in ["上海服务器已启动\r\n", "不能打开文件\r\n"] {
        let input = [b"start\r\n".to_vec(), encode(&format!("{first}第二行内容\r\n"), "UTF-16LE")].concat();
        let text = clean(&input);
        assert!(text.ends_with("\u{FFFD}\n第二行内容\r\n"), "{text:?}");
    }
}

#[test]
fn two_faults_of_one_byte_both_have_its_place() {
    let mut cleaner = Cleaner::new(options(|options| {
        (options.source, options.on_error) = (Some(encoding("UTF-7-IMAP")), OnError::Stop);
    }));
    assert_eq!(cleaner.clean_all(b"x&a b").unwrap_err().span(), Some(2..3));
}

#[test]
#[ignore = "needs CHARWIRE_CORPUS"]
fn real_files_that_convert_without_a_fault_are_cleaned_without_one() {
    let (corpus, mut files) = (std::path::PathBuf::from(std::env::var_os("CHARWIRE_CORPUS").unwrap()), 0);
    let list = |folder| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    for path in ["files", "wild"].into_iter().flat_map(|part| list(corpus.join(part))).flat_map(list) {
        let (bytes, mut detector) = (std::fs::read(&path).unwrap(), charwire::Detector::new().unwrap());
        detector.feed(&bytes).unwrap();
        detector.finish();
        if detector.encoding().is_some_and(|best| Converter::new(best, Encoding::UTF_8).convert_all(&bytes).is_ok()) {
            let mut cleaner = Cleaner::new(CleanOptions::default());
            cleaner.clean_all(&bytes).unwrap();
            assert_eq!(cleaner.count(charwire::ChangeKind::Malformed), 0, "{path:?}");
            files += 1;
        }
    }
    assert!(files > 500);
}

#[test]
fn a_late_byte_tells_which_of_two_pages_it_was() {
    let text = "Die Größe der Äpfel überrascht alle.\n".repeat(300) + "Proszę o dowód.\n";
    assert!(clean(encode(&text, "windows-1250")) == text);
}

#[test]
fn streams_that_are_not_ascii_compatible_are_detected() {
    let text = "Ihre Bestellung ist fertig.\nDie Äpfel kommen morgen früh.\n";
    for name in ["UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "IBM037"] {
        assert_eq!(clean(encode(text, name)), text, "{name}");
    }
    assert_eq!(clean(encode("\nfirst line", "UTF-16LE")), "\nfirst line");
    assert_eq!(clean_with(encode("a\u{85}b", "IBM037"), |options| options.source = Some(encoding("IBM037"))), "a\nb");
}

#[test]
fn a_few_legacy_bytes_are_not_ebcdic() {
    for text in ["N°", "n°"] {
        assert_eq!(clean(encode(text, "windows-1252")), text);
    }
}

#[test]
fn lines_of_iso_2022_are_decoded_among_others() {
    for (text, name) in [(SENTENCES[8].0, "ISO-2022-JP"), (SENTENCES[11].0, "ISO-2022-KR"), (SENTENCES[9].0, "HZ")] {
        let text = format!("{text}\n{}\n", text.repeat(300));
        assert_eq!(clean(["café ~ 1\n".as_bytes(), &encode(&text, name), b"~"].concat()), format!("café ~ 1\n{text}~"));
    }
    assert_eq!(clean("<p th:insert=\"~{footer :: copy}\">"), "<p th:insert=\"~{footer :: copy}\">");
}

#[test]
fn hz_needs_its_closing_mark() {
    assert_eq!(clean("a?~{Wt\r\n"), "a?~{Wt\r\n");
}

#[test]
fn a_long_line_is_never_cut_inside_a_character() {
    for (text, legacy) in SENTENCES {
        let long = format!("1{}", text.repeat(400));
        assert!(clean(&long) == long && clean(encode(&long, legacy)) == long, "{legacy}");
        assert!(clean(misread(&long, legacy, "windows-1252")) == long, "{legacy} misread");
        assert!(clean(misread(&long, "UTF-8", "windows-1252")) == long, "{text}");
    }
}

#[test]
fn hints_and_a_named_source_are_obeyed() {
    assert_eq!(clean_with(b"\xE0", |options| options.hints.allow(encoding("KOI8-R"))), "Ю");
    assert_eq!(clean_with(b"a\xE0", |options| options.hints.allow(Encoding::UTF_8)), "a\u{FFFD}");
    assert_eq!(clean_with(b"caf\xE9", |options| options.source = Some(encoding("ISO-8859-7"))), "cafι");
    assert_eq!(clean_with(b"CAF\xC9\x99 \xE9!", |options| options.source = Some(Encoding::UTF_8)), "CAFə \u{FFFD}!");
}

#[test]
fn cut_and_split_characters_are_recognised() {
    assert_eq!(clean(&"Москва столица".as_bytes()[..26]), "Москва столиц\u{FFFD}");
    assert_eq!(clean(&"您订购的商品".as_bytes()[..17]), "您订购的商\u{FFFD}");
    assert_eq!(clean(b"nice \xED\xA0\xBD\xED\xB8\x80"), "nice 😀");
}

#[test]
fn faults_in_a_detected_shifting_line_have_their_place() {
    let line = encode(&format!("{}\n", SENTENCES[8].0), "ISO-2022-JP");
    let faults = |input: &[&[u8]]| {
        let strict = options(|options| options.on_error = OnError::Stop);
        let errors = stream(&mut Cleaner::new(strict), &input.concat(), 3, 2).1;
        Vec::from_iter(errors.into_iter().map(|(_, error)| (error.kind(), error.span().unwrap())))
    };
    let (long, end) = (line[..line.len() - 1].repeat(20), 20 * (line.len() as u64 - 1));
    assert_eq!(faults(&[&long, b"\x1B$B$"]), [(ErrorKind::Truncated, end + 3..end + 4)]);
    let two_escapes = [(ErrorKind::Malformed, end..end + 1), (ErrorKind::Malformed, end + 2..end + 3)];
    assert_eq!(faults(&[&long, b"\x1B$\x1Bz\n"]), two_escapes);
}

#[test]
fn errors_have_their_place_in_the_input() {
    let stop = |source: &str, input: &[u8]| {
        let strict = options(|options| (options.source, options.on_error) = (Some(encoding(source)), OnError::Stop));
        let (output, errors) = stream(&mut Cleaner::new(strict), input, 3, 2);
        (output, errors.into_iter().map(|(at, error)| (at, error.kind(), error.span().unwrap())).collect::<Vec<_>>())
    };
    use ErrorKind::*;
    assert_eq!(
        stop("UTF-8", b"a\x1D\xFFb\n\xE2\x82"),
        (b"ab\n".into(), vec![(1, Malformed, 2..3), (3, Truncated, 5..7)])
    );
    assert_eq!(stop("UTF-16LE", b"a\0\0\xDCb\0c"), (b"ab".into(), vec![(1, Malformed, 2..4), (2, Truncated, 6..7)]));
}
