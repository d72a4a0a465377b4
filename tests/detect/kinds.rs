//! Binary and mixed input, and what a text tells of its input.

use super::{detect, encode};
use charwire::wire::{decode_body, decode_form, decode_header};
use charwire::{ErrorKind, Hints, Kind, OnError, decode};

const FRENCH: &str = "Le café est déjà fermé.\r\nLa boulangerie à côté ouvre très tôt en été.\r\n";
const GREEK: &str = "Η βιβλιοθήκη είναι κλειστή σήμερα λόγω επισκευών.\n";
const RUSSIAN: &str = "Поезд отправляется через десять минут.\r\nБилеты можно купить в кассе вокзала.\r\n";

fn kind(bytes: &[u8]) -> Kind {
    detect(bytes, &Hints::default()).kind()
}

#[test]
fn binary_input_that_is_mostly_text_is_binary() {
    let words = "Returns the number of open orders for the given customer. ".repeat(40);
    let code =
        b"\xA7\r\r\n\0\0\0\0\x91\x3C\x5E\x65\x10\x09\0\0\xE3\0\0\0\x02\0\0\0\x97\0\x64\x01\x5A\x04\x29\x03\xFA\x05";
    let pdf = [b"%PDF-1.4\n%\xE2\xE3\xCF\xD3\n1 0 obj\n(", words.as_bytes(), b")\nendobj\n%%EOF\n"].concat();
    let mut tar = vec![0; 512];
    tar[..9].copy_from_slice(b"notes.txt");
    tar[257..262].copy_from_slice(b"ustar");
    for bytes in
        [[&code[..], words.as_bytes(), b"\xDA\x06orders\x72\x11\0\0"].concat(), pdf, [tar, words.into()].concat()]
    {
        assert_eq!(kind(&bytes), Kind::Binary, "{:?}", &bytes[..9]);
    }
}

#[test]
fn padding_leaves_text_text() {
    for padding in [0, 0x1A] {
        assert_eq!(kind(&[encode(FRENCH, "windows-1252"), vec![padding; 4000]].concat()), Kind::Iso8859);
    }
}

#[test]
fn two_encodings_in_one_input_are_mixed() {
    for [(first, one), (second, other)] in [
        [(FRENCH, "windows-1252"), (RUSSIAN, "windows-1251")],
        [(RUSSIAN, "windows-1251"), (FRENCH, "windows-1252")],
        [(RUSSIAN, "KOI8-R"), ("Отчёт сохранён в общей папке отдела\r\n", "IBM866")],
        [(FRENCH, "windows-1252"), ("商品は明日の午前中に発送します。\r\n", "Shift_JIS")],
        [
            ("今天天气很好，我们一起去公园散步，然后回家吃饭。图书馆因为修理屋顶今天不开门。\n", "GBK"),
            (GREEK, "windows-1253"),
        ],
        [("圖書館因為修理屋頂今天不開門，請明天再來。\n", "Big5"), (GREEK, "windows-1253")],
        [(FRENCH, "UTF-8"), (FRENCH, "windows-1252")],
        [(FRENCH, "UTF-16"), ("Backup finished without errors.\r\n", "US-ASCII")],
        [(RUSSIAN, "UTF-16"), (RUSSIAN, "windows-1251")],
        [("Backup started.\r\n", "US-ASCII"), (RUSSIAN, "UTF-16LE")],
        [(RUSSIAN, "UTF-8"), ("Backup finished without errors.\r\n", "UTF-16LE")],
    ] {
        for times in [1, 2000] {
            let alone = encode(&first.repeat(times), one);
            assert_ne!(kind(&alone), Kind::Mixed, "{one} {times}");
            assert_eq!(kind(&[alone, encode(second, other)].concat()), Kind::Mixed, "{one} {times}, then {other}");
        }
    }
}

#[test]
fn halves_of_two_characters_are_no_word_of_utf8() {
    assert_eq!(kind(&encode("他們用的是柴油與煤", "GB18030")), Kind::Legacy);
}

#[test]
fn a_text_tells_its_confidence_and_kind() {
    let told =
        |bytes: &[u8]| decode(bytes, &Hints::default(), OnError::Replace).map(|text| (text.confidence, text.kind));
    assert_eq!(told(b""), Ok((1., Kind::Empty)));
    assert_eq!(told(b"plain"), Ok((1., Kind::Ascii)));
    assert!(matches!(told(&encode(RUSSIAN, "KOI8-R")), Ok((0.99.., Kind::Iso8859))));
    assert!(matches!(told(b"\xF0\xE8"), Ok((..0.9, _))));
    let header = decode_header(b"\xF0\xE8", &Default::default()).unwrap();
    assert_eq!(Ok((header.confidence, header.kind)), told(b"\xF0\xE8"));
}

#[test]
fn every_call_reads_a_field_alike() {
    for (field, encoding) in [("系统", "GBK"), ("Möller", "IBM850"), ("José", "windows-1252"), ("½", "UTF-8")] {
        let (bytes, options) = (encode(field, encoding), Default::default());
        let escaped: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
        assert_eq!(decode(&bytes, &Hints::default(), OnError::Stop).unwrap().text, field);
        assert_eq!(decode_header(&bytes, &options).unwrap().text, field);
        let form = decode_form(format!("q={escaped}").as_bytes(), &options).unwrap();
        assert_eq!(form.fields().next(), Some(("q", field)));
    }
}

#[test]
fn arrays_of_small_integers_are_binary_and_wide_text_is_not() {
    let drawn =
        |from: u32, size: u32| (0..90u32).map(|at| from + (at * at * 31 + at * 7) % 97 % size).collect::<Vec<_>>();
    for numbers in [(101..109).collect(), (1000..1100).collect(), drawn(65, 26), drawn(1040, 64), drawn(300, 97)] {
        let narrow: Vec<u8> = numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect();
        let wide: Vec<u8> = numbers.iter().flat_map(|number| number.to_be_bytes()).collect();
        assert_eq!([kind(&narrow), kind(&wide)], [Kind::Binary; 2], "{numbers:?}");
    }
    assert_eq!(kind(b"\0\x01\x02\x03"), Kind::Binary);
    for text in
        ["test", "12345", "1,2,3\n4,5,6\n", "{3F2504E0-4F89-11D3-9A0C-0305E82C3301}", "Привет", "東京都", "編集"]
    {
        assert_eq!(["UTF-16LE", "UTF-32BE"].map(|name| kind(&encode(text, name))), [Kind::Unicode; 2], "{text}");
    }
}

#[test]
fn a_label_does_not_make_binary_data_text() {
    let gzip = b"\x1F\x8B\x08\0\0\0\0\0\0\x03\xCB\x48\xCD\xC9\xC9\xE7\x02\0\x20\x30\x3A\x36\x06\0\0\0";
    let failure = decode_body(gzip, b"text/plain; charset=iso-8859-1", &Default::default()).unwrap_err();
    assert_eq!(failure.kind(), ErrorKind::NotText);
}
