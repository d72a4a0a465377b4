//! What holds for every encoding and every input.

use crate::support::seeded;
use crate::{converter, decode, drive, encode, named, whole};
use charwire::{Encoding, OnError};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::sync::LazyLock;
use unicode_normalization::char::is_combining_mark;

const POLICIES: [OnError; 4] = [OnError::Stop, OnError::Replace, OnError::Skip, OnError::Escape];

fn is_single_byte(encoding: Encoding) -> bool {
    let outcome = whole(&mut converter(Encoding::UTF_8, encoding, OnError::Replace), "語가".as_bytes());
    outcome.output.len() == 2 && outcome.counts.replaced == 2 && encoding != named("MARC-8")
}

/// The pages share one engine, so together they get no more of the cases than the others.
fn encoding() -> impl Strategy<Value = Encoding> {
    let (pages, others): (Vec<_>, Vec<_>) = Encoding::all().partition(|&encoding| is_single_byte(encoding));
    prop_oneof![1 => select(pages), 3 => select(others), 1 => Just(Encoding::UTF_8)]
}

fn text() -> impl Strategy<Value = String> {
    let words = [
        "plain text ",
        "+-~\\&",
        "\r\n",
        "déjà ",
        "Tiếng Việt",
        "слово ",
        "λόγος",
        "שָׁלוֹם",
        "日本語のｶﾅ",
        "¥‾〜",
        "汉字",
        "漢字乂",
        "한글 똠",
        "Ê",
        "か",
        "\u{309A}",
        "˩",
        "˥",
        "𩸽«€",
        "\u{304}",
        "😀",
        "\u{27267}",
        "\u{FEFF}",
        "\u{FFFD}",
        "\x1B\x0E\0",
    ];
    let word =
        prop_oneof![4 => select(words.to_vec()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    vec((word, prop_oneof![8 => 1..3usize, 2 => 1..40usize, 1 => 1..400usize]), 0..12)
        .prop_map(|runs| runs.iter().map(|(word, times)| word.repeat(*times)).collect())
}

/// Text in an encoding, with bytes put in and the end perhaps cut.
fn input() -> impl Strategy<Value = (Encoding, Vec<u8>)> {
    let shifts: &[&[u8]] = &[
        b"\x1B$B",
        b"\x1B(I",
        b"\x1B$)G",
        b"\x1B$+I",
        b"\x1BN",
        b"\x1BO",
        b"\x0E",
        b"~{",
        b"+2D",
        b"\x8E",
        b"\x8F",
        b"\x0F",
        b"\x1B$(Q",
        b"\x1B.F",
        b"\x1B(N",
        b"\x1B$1",
        b"\xEB\xE2",
        b"&2D",
        b"\xED\xA0\xBD",
    ];
    let junk = prop_oneof![vec(any::<u8>(), 1..6), select(shifts).prop_map(<[u8]>::to_vec)];
    (encoding(), text(), vec((any::<Index>(), junk), 0..4), 0..3usize).prop_map(|(encoding, text, junk, cut)| {
        let mut bytes = whole(&mut converter(Encoding::UTF_8, encoding, OnError::Skip), text.as_bytes()).output;
        for (at, junk) in junk {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..at, junk);
        }
        bytes.truncate(bytes.len().saturating_sub(cut));
        (encoding, bytes)
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn cutting_changes_nothing(
        (from, bytes) in input(), to in encoding(), on_error in select(&POLICIES), boms: (bool, bool),
        chunk in 1..200usize, room in 1..300usize,
    ) {
        let mut converter = converter(from, to, on_error);
        converter.set_keep_bom(boms.0);
        converter.set_write_bom(boms.1);
        let expected = whole(&mut converter, &bytes);
        prop_assert_eq!(&drive(&mut converter, &bytes, 1, 1), &expected);
        prop_assert_eq!(&drive(&mut converter, &bytes, chunk, room), &expected);
        prop_assert_eq!(&drive(&mut converter, &bytes, usize::MAX, room), &expected);
    }

    #[test]
    fn output_is_valid_and_every_loss_is_told((from, bytes) in input(), to in encoding()) {
        let [stop, replace, skip, escape] = POLICIES.map(|on_error| whole(&mut converter(from, to, on_error), &bytes));
        for outcome in [&stop, &replace, &skip, &escape] {
            prop_assert!(decode(to, &outcome.output).is_some());
            let counted = outcome.counts.replaced + outcome.counts.skipped + outcome.counts.escaped;
            prop_assert_eq!(outcome.errors.len() + counted as usize, stop.errors.len());
        }
        prop_assert_eq!(stop.output, skip.output);
        prop_assert!(stop.errors.is_sorted_by_key(|error| error.1.start));
        prop_assert!(stop.errors.iter().all(|error| !error.1.is_empty() && error.1.end <= bytes.len() as u64));
    }

    #[test]
    fn text_comes_back(encoding in encoding(), text in text()) {
        let comes_back = |text: &str| encode(encoding, format!("a{text}")).and_then(|bytes| decode(encoding, &bytes)) == Some(format!("a{text}"));
        // These limit the marks on a letter, and have their own tests.
        let may_stand = |c: &char| !is_combining_mark(*c) || !["MARC-8", "ANSEL"].contains(&encoding.name());
        let held: String = text.chars().filter(|c| may_stand(c) && comes_back(&c.to_string())).collect();
        prop_assert!(comes_back(&held));
    }

    #[test]
    fn utf8_is_read_as_the_standard_library_reads_it(bytes in vec(prop_oneof![any::<u8>(), 0x80..0xC0u8], 0..100), text in text()) {
        let bytes = [b"a", text.as_bytes(), &bytes, text.as_bytes()].concat();
        let expected = String::from_utf8_lossy(&bytes);
        let to = |target| whole(&mut converter(Encoding::UTF_8, target, OnError::Replace), &bytes).output;
        prop_assert_eq!(to(Encoding::UTF_8), expected.as_bytes());
        prop_assert_eq!(to(Encoding::UTF_16LE), expected.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
}

/// Every character but the line feed and the BOM, each on a line.
static LINES: LazyLock<String> = LazyLock::new(|| {
    let chars = ('\0'..='\u{33000}').chain('\u{F0000}'..='\u{F2000}').chain(['\u{10FFFF}']);
    chars.filter(|c| !matches!(c, '\n' | '\u{FEFF}')).flat_map(|c| [c, '\n']).collect()
});

#[test]
fn only_listed_characters_come_back_changed_and_none_as_ascii() {
    let spelled = ["windows-1255", "windows-1258", "TCVN", "MARC-8", "ANSEL"].map(named);
    for encoding in Encoding::all().filter(|encoding| !spelled.contains(encoding)) {
        let bytes = whole(&mut converter(Encoding::UTF_8, encoding, OnError::Skip), LINES.as_bytes()).output;
        let back = decode(encoding, &bytes).unwrap();
        let pairs = LINES.split('\n').zip(back.split('\n')).filter(|(line, back)| !back.is_empty() && line != back);
        let changed: String = pairs.inspect(|(_, back)| assert!(!back.is_ascii())).map(|(line, _)| line).collect();
        let expected = match encoding.name() {
            "Shift_JIS" | "EUC-JP" | "EUC-JP-MS" => "¢£¥¬—‖‾−〜",
            "ISO_6937" => "Đ",
            "ISO-2022-JP" | "CP50221" | "CP50222" => "¢£¬—‖−〜",
            "CP50220" => &String::from_iter("¢£¬—‖−〜".chars().chain('\u{FF61}'..='\u{FF9F}')),
            "Shift_JIS-2004" | "EUC-JIS-2004" | "ISO-2022-JP-3" | "ISO-2022-JP-2004" => "¥‾",
            "GB2312" | "HZ-GB-2312" | "ISO-2022-CN" => "―・",
            // GB 18030-2022 gave these private-use characters' codes to standard ones.
            "GBK" | "GB18030" => {
                "\u{E78D}\u{E78E}\u{E78F}\u{E790}\u{E791}\u{E792}\u{E793}\u{E794}\u{E795}\u{E796}\u{E81E}\u{E826}\u{E82B}\u{E82C}\u{E832}\u{E843}\u{E854}\u{E864}"
            }
            _ => "",
        };
        assert_eq!(changed, expected, "{encoding}");
    }
}
