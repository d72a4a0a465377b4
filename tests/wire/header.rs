use crate::{encoded, failure, from, plain, reading, to};
use charwire::wire::{decode_filename, decode_header, encode_filename, encode_header};
use charwire::{Basis, ErrorKind};

#[test]
fn words_as_mailers_write_them() {
    let cases: [(&[u8], &str, Basis); 19] = [
        (b" plain\r\n\ttext ", "plain text", Basis::Given),
        (b"Re: =?iso-8859-1?Q?d=E9j=E0_vu?= !", "Re: déjà vu !", Basis::Label),
        (b"=?utf-8?B?w6k=?= =?utf-8?B?w6k=?=", "éé", Basis::Label),
        (b"=?utf-8?B?w6k?= =?utf-8?B?w6k?=", "éé", Basis::Label),
        (b"=?utf-8?B?5pel5?= =?utf-8?B?pys?=", "日本", Basis::Label),
        (b"=?utf-8?B?5pc=?=\r\n =?UTF-8?Q?=A5?=", "日", Basis::Label),
        (b"=?ISO-2022-JP?B?GyRCRnwbKEI=?= =?ISO-2022-JP?B?GyRCS1wbKEI=?=", "日本", Basis::Label),
        (b"=?ISO-2022-JP?B?GyRCRnw=?= =?ISO-2022-JP?B?S1wbKEI=?=", "日本", Basis::Label),
        (b"=?utf-7?Q?+AOk-?=", "é", Basis::Label),
        (b"=?iso-8859-1?Q?Gr=F6=DFe_gr=F6=DFer?=", "Größe größer", Basis::Label),
        (b"=?iso-8859-1?Q?caf=C3=A9?=", "café", Basis::Detection),
        (b"=?utf-8?Q?cr=E8me_br=FBl=E9e?=", "crème brûlée", Basis::Detection),
        (b"=?iso-8859-1?Q?=CF=F0=E8=E2=E5=F2=2C_=EC=E8=F0?=", "Привет, мир", Basis::Detection),
        (b"=?us-ascii?B?GyRCRnxLXBsoQg==?=", "日本", Basis::Detection),
        (b"=?unknown-8bit?Q?caf=C3=A9?=", "café", Basis::Detection),
        (b"=?utf-8?B?not*base64?= =?utf-8?Q?cut", "=?utf-8?B?not*base64?= =?utf-8?Q?cut", Basis::Given),
        ("naïve =?koi8-r?Q?=C4=C1?=".as_bytes(), "naïve да", Basis::Detection),
        (b"\xCF\xF0\xE8\xE2\xE5\xF2,\r\n \xEC\xE8\xF0", "Привет, мир", Basis::Detection),
        (b"\x1B$BF|K\\\x1B(B", "日本", Basis::Detection),
    ];
    for (value, text, basis) in cases {
        let got = decode_header(value, &plain()).unwrap();
        assert_eq!((&*got.text, got.basis, got.replaced), (text, basis, 0), "{}", value.escape_ascii());
    }
}

#[test]
fn faults_are_errors_or_counted() {
    let mut strict = reading(|options| options.strict = true);
    assert_eq!(failure(decode_header(b"a =?utf-8?Q?=FF?=", &strict)), (ErrorKind::Malformed, Some(2)));
    assert_eq!(failure(decode_header(b"a =?x?Q?b?=", &strict)), (ErrorKind::UnknownEncoding, Some(2)));
    assert_eq!(failure(decode_header(b"=?utf-8?B?YWJjZ?=", &plain())), (ErrorKind::Malformed, Some(0)));
    assert_eq!(failure(decode_header(&[b'a'; (256 << 10) + 1], &plain())).0, ErrorKind::TooLarge);
    strict.replace = true;
    assert_eq!(decode_header(b"=?utf-8?Q?=FF?=", &strict).unwrap().replaced, 1);

    let value = b"=?utf-8?Q?a=0D=0Ab=00?=c\nd";
    let got = decode_header(value, &plain()).unwrap();
    assert_eq!((&*got.text, got.replaced), ("a  b c d", 4));
    assert_eq!(decode_header(value, &reading(|options| options.keep_breaks = true)).unwrap().text, "a\r\nb\0c\nd");
}

#[test]
fn words_are_written_only_where_needed() {
    let mut options = to("UTF-8");
    assert_eq!(encode_header("Re: Doe, J.", &options).unwrap(), "Re: Doe, J.");
    assert_eq!(encode_header("a\r\nBcc: b", &options).unwrap(), "=?UTF-8?Q?a=0D=0ABcc=3A_b?=");
    assert_eq!(encode_header("日本語", &options).unwrap(), "=?UTF-8?B?5pel5pys6Kqe?=");
    assert_eq!(encode_header("日本", &to("ISO-2022-JP")).unwrap(), "=?ISO-2022-JP?B?GyRCRnxLXBsoQg==?=");
    assert_eq!(failure(encode_header("ab日", &to("KOI8-R"))), (ErrorKind::Unmappable, Some(2)));
    options.phrase = true;
    assert_eq!(encode_header("Doe, J", &options).unwrap(), "=?UTF-8?Q?Doe=2C_J?=");
}

#[test]
fn file_names_as_clients_send_them() {
    let cases = [
        ("attachment; filename=a.txt", "a.txt"),
        ("inline", ""),
        ("form-data; name=\"filename=x\"; filename=\"\"", ""),
        ("attachment; FILENAME = \"a;\\\"b\\\\.txt\"; filename=second", "a;\"b\\.txt"),
        ("attachment; filename=\"x\"; filename*=UTF-8''%E2%82%AC.txt", "€.txt"),
        ("attachment; filename*=iso-8859-1'en'%A3.txt; filename=\"x\"", "£.txt"),
        ("attachment; filename*1*=%AC; filename*2=\"%41.txt\"; filename*0*=utf-8''%E2%82; filename=x", "€%41.txt"),
        ("attachment; filename*0=\"=?utf-8?B?5pel\"; filename*1=\"5pys?=\"", "日本"),
        ("attachment; filename=\"=?utf-8?Q?=C3=A9?=.txt\"", "é.txt"),
        ("attachment; filename=\"na%C3%AFve%20plan.txt\"", "naïve plan.txt"),
        ("attachment; filename=\"50%ab 100%.txt\"", "50%ab 100%.txt"),
        ("attachment; filename=\"a%2Fb.txt\"", "a%2Fb.txt"),
        ("form-data; name=f; filename=\"%22é%22.txt\"", "\"é\".txt"),
        ("form-data; filename=\"C:\\Users\\me\\new.txt\"", "C:\\Users\\me\\new.txt"),
        ("form-data; filename=\"\\\\host\\share\\a.txt\"", "\\\\host\\share\\a.txt"),
        ("image/png; name=a.png", "a.png"),
        ("attachment; filename*=utf-8''a%0D%0Ab", "a  b"),
    ];
    for (value, name) in cases {
        assert_eq!(decode_filename(value.as_bytes(), &plain()).unwrap().text, name, "{value}");
    }
    assert_eq!(decode_filename(b"a; filename=%B1%A8%B8%E6.doc", &from("GBK")).unwrap().text, "报告.doc");
}

#[test]
fn a_faulty_form_of_the_name_gives_way_to_a_sound_one() {
    for faulty in ["*=", "*=UTF-8''", "*=b.txt", "*=UTF-8'b.txt", "*=UTF-8''%E9.txt", "*=UTF-8''50%.txt", "*1=b.txt"] {
        let got = decode_filename(format!("attachment; filename{faulty}; filename=\"ok.txt\"").as_bytes(), &plain());
        assert_eq!(got.unwrap().text, "ok.txt", "{faulty}");
    }
    let got = decode_filename(b"attachment; filename*=x''b.txt; filename=ok.txt", &plain()).unwrap();
    assert_eq!((&*got.text, got.replaced), ("ok.txt", 1));
    assert_eq!(decode_filename(b"attachment; filename*=b%20c.txt; filename=\"\"", &plain()).unwrap().text, "b c.txt");
}

#[test]
fn bytes_of_iso_2022_jp_are_no_syntax() {
    // Between them they have byte 22 in each half of a character, `%22` by chance, two backslashes, and `%F0`.
    for name in ["見積あ\"ア\".xls", "※□■メモ→ア♪", "ソシャゲ課金", "本樛", "テ鯵"] {
        let sent = String::from_utf8(encoded(name, "ISO-2022-JP")).unwrap().replace('"', "%22");
        let value = format!("form-data; name=\"f\"; filename=\"{sent}\"");
        assert_eq!(decode_filename(value.as_bytes(), &from("ISO-2022-JP")).unwrap().text, name);
    }
    let in_mail = encoded("attachment; filename=\"あの見積書.xls\"; size=1", "ISO-2022-JP");
    assert_eq!(decode_filename(&in_mail, &plain()).unwrap().text, "あの見積書.xls");
}

#[test]
fn a_trail_byte_is_no_backslash() {
    let base_name = reading(|options| options.base_name = true);
    for (path, name) in [
        ("予定表示.txt", "予定表示.txt"),
        ("今月の予定表", "今月の予定表"),
        ("C:\\予定表\\ソフトの表.xls", "ソフトの表.xls"),
    ] {
        for after in ["", "; size=1"] {
            let value = encoded(&format!("form-data; name=\"f\"; filename=\"{path}\"{after}"), "Shift_JIS");
            assert_eq!(decode_filename(&value, &plain()).unwrap().text, path);
            assert_eq!(decode_filename(&value, &base_name).unwrap().text, name);
        }
    }
    assert_eq!(decode_filename(b"a; filename=\"\x95\\\\.txt\"", &from("Shift_JIS")).unwrap().text, "表.txt");
}

#[test]
fn a_base_name_is_safe() {
    let (long, cut) = (format!("{}.txt", "é".repeat(200)), format!("{}.txt", "é".repeat(125)));
    let cases = [
        ("../../etc/passwd", "passwd"),
        ("..", ""),
        ("a/.. ", ""),
        ("C:a.txt", "a.txt"),
        ("run.php. .", "run.php"),
        ("a\0\n\u{202E}b:c", "a___b_c"),
        ("nul.txt", "_nul.txt"),
        ("COM1", "_COM1"),
        (&*long, &*cut),
    ];
    for (name, safe) in cases {
        let value = encode_filename(name, &to("UTF-8")).unwrap();
        assert_eq!(decode_filename(value.as_bytes(), &reading(|options| options.base_name = true)).unwrap().text, safe);
    }
}

#[test]
fn a_file_name_is_written_with_a_fallback() {
    let write = |name| encode_filename(name, &to("UTF-8")).unwrap();
    assert_eq!(write("a b.txt"), "attachment; filename=\"a b.txt\"");
    assert_eq!(write("é日.txt"), "attachment; filename=\"e_.txt\"; filename*=UTF-8''%C3%A9%E6%97%A5.txt");
    assert_eq!(write("\"\r\n"), "attachment; filename=\"___\"; filename*=UTF-8''%22%0D%0A");
}

#[test]
fn the_bom_of_each_word_is_no_text() {
    let text = "é".repeat(30);
    assert_eq!(decode_header(encode_header(&text, &to("UTF-32")).unwrap().as_bytes(), &plain()).unwrap().text, text);
}

#[test]
fn a_last_letter_overrules_a_label_of_utf8() {
    let decode = |word: &str| charwire::wire::decode_header(word.as_bytes(), &Default::default()).map(|read| read.text);
    for (word, text) in [("Jos=E9", "José"), ("caf=E9", "café"), ("Gru=DF", "Gruß")] {
        assert_eq!(decode(&format!("=?utf-8?q?{word}?=")).unwrap(), text);
    }
    for cut in ["caf=C3", "=E6=97=A5=E6", "Hello_=E2=80"] {
        assert!(decode(&format!("=?utf-8?q?{cut}?=")).is_err(), "{cut}");
    }
}
