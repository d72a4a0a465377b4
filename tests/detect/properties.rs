//! What holds for any input.

use super::support::seeded;
use super::{detect, encode, read};
use charwire::{Detector, Encoding, Hints, Kind};
use proptest::prelude::*;
use proptest::{collection, option, sample};

/// Runs of real text, markup and noise, long enough to pass the detector's blocks and its head.
pub fn inputs() -> impl Strategy<Value = Vec<u8>> {
    let texts = [
        ("<p>Plain words, and more. </p>", "US-ASCII"),
        ("crème brûlée ", "windows-1252"),
        ("crème brûlée ", "UTF-8"),
        ("абвгдежзик", "UTF-8"),
        ("летний дождь\n", "KOI8-R"),
        ("予定表を確認する", "Shift_JIS"),
        ("予定表を確認する", "ISO-2022-JP"),
        ("今天天气很好", "GB18030"),
        ("今天天气很好", "HZ"),
        ("Stock count ", "UTF-16LE"),
    ];
    let piece = prop_oneof![
        3 => sample::select(texts.map(|(text, encoding)| encode(text, encoding)).to_vec()),
        1 => collection::vec(any::<u8>(), 0..12),
    ];
    let run = (piece, prop_oneof![4 => 1..4usize, 1 => 100..2000usize]).prop_map(|(piece, times)| piece.repeat(times));
    collection::vec(run, 0..5).prop_map(|runs| runs.concat())
}

pub fn hints() -> impl Strategy<Value = Hints> {
    let encoding = || option::weighted(0.2, sample::select(Encoding::all().collect::<Vec<_>>()));
    let languages = sample::select(&["", "", "ru", "ja_JP", "de, fr;q=0.5"]);
    (encoding(), encoding(), encoding(), encoding(), languages, option::weighted(0.2, 0..9000u64)).prop_map(
        |(declared, allowed, excluded, fallback, languages, limit)| {
            let mut hints = Hints::default();
            // Not every name is a label.
            _ = hints.set_declared(declared.map_or("", |encoding| encoding.name()));
            allowed.into_iter().for_each(|encoding| hints.allow(encoding));
            excluded.into_iter().for_each(|encoding| hints.exclude(encoding));
            hints.set_fallback(fallback);
            hints.set_languages(languages).unwrap();
            hints.set_limit(limit);
            hints
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chunks_questions_and_reuse_change_nothing(bytes in inputs(), earlier in inputs(), hints in hints(), size in prop_oneof![1..9usize, 9..6000usize]) {
        let mut chunked = detect(&earlier, &hints);
        chunked.encoding();
        chunked.reset();
        for (number, chunk) in bytes.chunks(size).enumerate() {
            chunked.feed(chunk).unwrap();
            if number.is_power_of_two() {
                chunked.candidates().next();
            }
        }
        chunked.finish();
        let answer = |mut detector: Detector| (detector.candidates().collect::<Vec<_>>(), detector.kind(), detector.has_bom());
        prop_assert_eq!(answer(chunked), answer(detect(&bytes, &hints)));
    }

    #[test]
    fn candidates_are_distinct_readings_in_order(bytes in inputs()) {
        let mut detector = detect(&bytes, &Hints::default());
        let candidates: Vec<_> = detector.candidates().collect();
        prop_assert_eq!(candidates.is_empty(), matches!(detector.kind(), Kind::Empty | Kind::Binary));
        prop_assert!(candidates.is_sorted_by(|a, b| a.confidence >= b.confidence));
        prop_assert!(candidates.iter().map(|candidate| candidate.confidence).sum::<f64>() < 1.000_001);
        // Visual Hebrew differs in its order alone.
        let logical = candidates.iter().filter(|candidate| candidate.encoding.name() != "ISO-8859-8");
        let mut readings: Vec<String> = logical.map(|candidate| read(&bytes, candidate.encoding)).collect();
        readings.sort();
        prop_assert!(readings.windows(2).all(|pair| pair[0] != pair[1]), "{candidates:?}");
    }
}

#[test]
fn one_accent_is_found_anywhere() {
    let plain = "The warehouse opens at seven.\n".repeat(3000).into_bytes();
    for at in (4080..4110).chain(32_750..32_790).chain([0, plain.len()]) {
        for encoding in ["UTF-8", "windows-1252"] {
            let bytes = [&plain[..at], &encode(" café ", encoding), &plain[at..]].concat();
            assert_eq!(detect(&bytes, &Hints::default()).encoding().unwrap().name(), encoding, "at {at}");
        }
    }
}
