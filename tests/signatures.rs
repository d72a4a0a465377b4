//! Binary formats that are mostly text, and text that starts like one.

use charwire::{Detector, Kind};

fn kind(bytes: &[u8]) -> Kind {
    let mut detector = Detector::new().unwrap();
    detector.feed(bytes).unwrap();
    detector.finish();
    detector.kind()
}

#[test]
fn a_header_makes_text_binary() {
    let text = b"Le caf\xE9 de la gare est ferm\xE9 jusqu'\xE0 la fin de l'\xE9t\xE9. ".repeat(200);
    let dbase = [&b"\x03\x7C\x03\x0E\x18\0\0\0\x41\0\x2F\0"[..], &[0; 20], b"NAME\0\0\0\0\0\0\0C"].concat();
    let cpio = [&b"070701"[..], &[b'0'; 104], b"notes\0"].concat();
    let headers: [&[u8]; 12] = [
        &dbase,
        &cpio,
        b"00097nam  2200037 a 4500245005900000\x1E10\x1Fa",
        b"\x80\x02]q\0(X",
        b"\x80\x03cshop.orders\nOrder\n",
        b"\x80\x04\x95\x20\x2C\0\0\0\0\0\0",
        b"(lp0\nV",
        b"P5\n# made by a scanner\n100 112\n255\n",
        b"P6 64 58 255\n",
        b"P4\n800 112\n",
        b"d8:announce",
        b"VimCrypt~03!",
    ];
    for header in headers {
        assert_eq!(kind(&[header, &text].concat()), Kind::Binary, "{}", header.escape_ascii());
    }
}

#[test]
fn text_that_starts_alike_is_text() {
    for text in
        ["P5 10 20 30 screws\n", "P6\t10\t20\t255\n", "P5\n10 nails\n", "P2\n2 2\n255\n1 2 3 4\n", &"07070".repeat(40)]
    {
        assert_eq!(kind(text.as_bytes()), Kind::Ascii, "{text:?}");
    }
    let chinese: Vec<u8> =
        "考据是一种研究历史和语言的方法，需要很多时间。".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(kind(&chinese), Kind::Unicode);
}
