//! Detection and conversion together.

use super::properties::{hints, inputs};
use super::support::seeded;
use super::{detect, encode, named, read};
use charwire::{AutoConverter, Basis, Encoding, Error, ErrorKind, Hints, OnError, decode};
use proptest::prelude::*;

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    output: Vec<u8>,
    /// Each with the length of the output before it.
    errors: Vec<(usize, Error)>,
    source: Option<Encoding>,
}

fn stream(bytes: &[u8], hints: &Hints, chunk: usize, room: usize) -> Outcome {
    let mut converter = AutoConverter::new(hints, Encoding::UTF_8).unwrap();
    let (mut outcome, mut buffer, mut rest) = (Outcome::default(), vec![0; room], bytes);
    loop {
        let is_end = rest.is_empty();
        let progress = if is_end {
            converter.finish(&mut buffer)
        } else {
            converter.convert(&rest[..chunk.min(rest.len())], &mut buffer)
        };
        rest = &rest[progress.consumed..];
        outcome.output.extend(&buffer[..progress.written]);
        match progress.result {
            Ok(()) if is_end => break,
            Err(error) if error.kind() != ErrorKind::OutputFull => outcome.errors.push((outcome.output.len(), error)),
            _ => {}
        }
        if outcome.errors.last().is_some_and(|(_, error)| error.kind() == ErrorKind::NotText) {
            break;
        }
    }
    Outcome { source: converter.source(), ..outcome }
}

const ROW: &str = "1042,2021-03-04,warehouse,shipped,18.50\n";

#[test]
fn text_after_any_amount_of_ascii_is_read_right() {
    let late = [
        ("商品は明日の午前中に発送します。\n", "Shift_JIS"),
        ("商品は明日の午前中に発送します。\n", "ISO-2022-JP"),
        ("商品は明日の午前中に発送します。\n", "UTF-8"),
        ("товар отправлен со склада\n", "KOI8-R"),
    ];
    for (text, encoding) in late {
        for before in [0, 65_530, 131_060, 131_071, 500_000] {
            let text = [&ROW.repeat(before / ROW.len() + 1)[..before], text, &ROW.repeat(5000), text].concat();
            let outcome = stream(&encode(&text, encoding), &Hints::default(), 50_000, 30_000);
            assert!(
                outcome == Outcome { output: text.into(), errors: vec![], source: Some(named(encoding)) },
                "{encoding} after {before}"
            );
        }
    }
}

#[test]
fn a_late_letter_still_tells_near_twins_apart() {
    let text = ["Le café est fermé. ".repeat(20_000), "Le cœur de l'œuvre coûte 14 €.".into()].concat();
    let outcome = stream(&encode(&text, "ISO-8859-15"), &Hints::default(), 4096, 4096);
    assert!(outcome.output == text.as_bytes() && outcome.source == Some(named("ISO-8859-15")));
}

#[test]
fn a_guess_from_one_early_character_does_not_spoil_the_rest() {
    let japanese = "商品は明日の午前中に発送します。\n";
    for (early, late, encoding) in [
        (&b"\xA1\xA2"[..], japanese, "EUC-JP"),
        (b"\xA9", japanese, "UTF-8"),
        (b"\xC4\xC1", "товар отправлен со склада\n", "KOI8-R"),
    ] {
        let rest = [ROW.repeat(5000), late.repeat(5000)].concat();
        let outcome = stream(&[early, b"\n", &encode(&rest, encoding)].concat(), &Hints::default(), 50_000, 30_000);
        assert!(outcome.output.ends_with(rest.as_bytes()) && outcome.source == Some(named(encoding)), "{encoding}");
    }
}

#[test]
fn errors_count_source_bytes_and_a_stray_bom_is_dropped() {
    let body = encode("この設定ファイルは起動するときに読み込まれます。", "Shift_JIS");
    let bytes = [b"\xEF\xBB\xBF", &body[..], b"\xFF", &body].concat();
    let at = 3 + body.len() as u64;
    let outcome = stream(&bytes, &Hints::default(), 7, 5);
    assert_eq!(outcome.output, read(&body, Encoding::SHIFT_JIS).repeat(2).into_bytes());
    assert_eq!(outcome.errors.iter().map(|(_, error)| error.span()).collect::<Vec<_>>(), [Some(at..at + 1)]);
    assert_eq!(decode(&bytes, &Hints::default(), OnError::Stop).unwrap_err().span(), Some(at..at + 1));
    assert_eq!(decode(&bytes, &Hints::default(), OnError::Replace).unwrap().replaced, 1);
}

#[test]
fn an_ascii_start_within_the_limit_does_not_rule_out_the_rest() {
    let mut hints = Hints::default();
    hints.set_limit(Some(4));
    assert_eq!(decode("the café".as_bytes(), &hints, OnError::Stop).unwrap().text, "the café");
    hints.set_fallback(Some(Encoding::WINDOWS_1252));
    let text = decode(b"the caf\xE9", &hints, OnError::Stop).unwrap();
    assert_eq!((&*text.text, text.basis), ("the café", Basis::Fallback));
    assert_eq!(stream(b"the caf\xE9", &hints, 1, 1).output, "the café".as_bytes());
}

#[test]
fn the_rest_past_a_limit_is_read_as_the_hints_say() {
    let limited = |change: fn(&mut Hints)| {
        let mut hints = Hints::default();
        hints.set_limit(Some(4));
        change(&mut hints);
        hints
    };
    let either = |hints: &mut Hints| ["US-ASCII", "KOI8-R"].into_iter().for_each(|name| hints.allow(named(name)));
    for (text, encoding, hints) in [
        ("the café", "windows-1252", limited(|hints| hints.exclude(Encoding::UTF_8))),
        ("the склад", "KOI8-R", limited(either)),
        ("the 商品", "ISO-2022-JP", limited(|hints| hints.set_declared("iso-2022-jp").unwrap())),
    ] {
        let bytes = encode(text, encoding);
        assert_eq!(decode(&bytes, &hints, OnError::Stop).unwrap().text, text);
        assert_eq!(stream(&bytes, &hints, 1, 1).output, text.as_bytes());
    }
}

#[test]
fn a_stray_bom_before_iso_2022_is_dropped() {
    let text = "この設定ファイルは起動するときに読み込まれます。";
    let bytes = [b"\xEF\xBB\xBF", &encode(text, "ISO-2022-JP")[..]].concat();
    assert_eq!(decode(&bytes, &Hints::default(), OnError::Stop).unwrap().text, text);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn chunks_change_nothing(start in inputs(), rows in prop_oneof![Just(0), 1500..4000usize], end in inputs(), hints in hints(), chunk in 1..9000usize, room in 1..9000usize) {
        let bytes = [start, ROW.repeat(rows).into(), end].concat();
        let (cut, whole) = (stream(&bytes, &hints, chunk, room), stream(&bytes, &hints, usize::MAX, 1 << 20));
        prop_assert!(cut == whole && str::from_utf8(&whole.output).is_ok());
    }

    #[test]
    fn a_short_stream_is_read_as_the_detector_says(bytes in inputs()) {
        let (hints, bytes) = (Hints::default(), &bytes[..bytes.len().min(100_000)]);
        let outcome = stream(bytes, &hints, 999, 999);
        let text = decode(bytes, &hints, OnError::Skip).ok();
        prop_assert_eq!(outcome.source, detect(bytes, &hints).encoding().or(bytes.is_empty().then_some(Encoding::US_ASCII)));
        prop_assert!(outcome.output == text.map(|text| text.text).unwrap_or_default().into_bytes());
    }
}

#[test]
fn a_limit_inside_a_bom_gives_the_same_in_a_stream() {
    let mut hints = Hints::default();
    hints.set_fallback(Some(named("KOI8-R")));
    for bytes in [&b"\xEF\xBB\xBF\xC4\xC1"[..], b"a\xC4"] {
        for limit in 0..5 {
            hints.set_limit(Some(limit));
            let (streamed, whole) = (stream(bytes, &hints, 1, 1), decode(bytes, &hints, OnError::Skip).unwrap());
            assert_eq!((streamed.output, streamed.source), (whole.text.into_bytes(), whole.encoding), "{limit}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn one_call_answers_as_the_detector_does(bytes in inputs(), hints in hints()) {
        let mut detector = detect(&bytes, &hints);
        if let (Ok(text), Some(best)) = (decode(&bytes, &hints, OnError::Replace), detector.candidates().next()) {
            prop_assert_eq!(text.confidence, best.confidence);
            prop_assert!(text.encoding == Some(best.encoding) || best.encoding == Encoding::US_ASCII);
        }
        if let Ok(text) = decode(&bytes, &hints, OnError::Replace) {
            prop_assert_eq!(text.kind, detector.kind());
        }
    }
}
