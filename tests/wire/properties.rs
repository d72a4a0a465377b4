use crate::support::seeded;
use crate::{plain, reading, to, try_encode};
use charwire::text::{self, Style, Unit};
use charwire::wire::*;
use charwire::{Encoding, ErrorKind};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Text that is rich in whatever has a meaning somewhere on the wire.
fn text() -> impl Strategy<Value = String> {
    let syntax = "=?|?=|=?utf-8?q?|%|%41|%u65E5|&#65;|\\u0041|U+0041|\r\n| |  |\"|\\|;|/|+|~|'|word|é|Ж|日本|表|🤔|\u{301}|\u{FEFF}|\0";
    let piece = prop_oneof![3 => select(syntax.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

/// An encoding, and text that it reads back as it was written.
fn encodable() -> impl Strategy<Value = (Encoding, String)> {
    let encodings = prop_oneof![Just(Encoding::UTF_8), select(Encoding::all().collect::<Vec<_>>())];
    (encodings, text()).prop_map(|(encoding, text)| {
        let survives = |c: &char| {
            let bytes = try_encode(&format!("a{c}"), encoding).unwrap_or_default();
            let chars = text::inspect(&bytes, encoding).filter(|(piece, _)| *piece != text::Piece::Shift);
            chars.last().is_some_and(|(piece, span)| piece == text::Piece::Char(*c) && !span.is_empty())
        };
        let is_doubtful = |c: char| encoding != Encoding::UTF_8 && ('\u{300}'..'\u{370}').contains(&c);
        (encoding, text.chars().filter(|&c| !is_doubtful(c)).filter(survives).collect())
    })
}

/// Bytes that are rich in syntax, for decoders that must take anything.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let syntax = "=?utf-8?b?|=?sjis?q?|=?utf-7?q?|?=|=|%|%E6|%97|%u|%uD83E|&|&#|;|\"|\\|*|*0*|''|; filename|a/b|charset=|_charset_=|gbk|http://|file:|@|:|?|#|xn--|.|\r\n| |<meta |<?xml |<%@page |version=|>|\x1B$B|w6k|é|(|)|%22";
    let piece = prop_oneof![4 => select(syntax.split('|').collect::<Vec<_>>()).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..3)];
    vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

fn exactly(encoding: Encoding) -> ReadOptions {
    reading(|options| (options.encoding, options.strict, options.keep_breaks) = (Some(encoding), true, true))
}

/// Whether a label for it means the same, or more.
fn has_true_label(encoding: Encoding) -> bool {
    Encoding::for_label(encoding.name()) == Some(encoding)
}

fn is_printable(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn headers_round_trip((encoding, text) in encodable(), fold: bool) {
        let mut options = to(if has_true_label(encoding) { encoding.name() } else { "UTF-8" });
        options.fold = fold;
        let value = encode_header(&text, &options).unwrap();
        assert!(is_printable(&value.replace(if fold { "\r\n " } else { " " }, "")) && !value.contains('"'));
        if value.starts_with("=?") {
            prop_assert!(value.split_whitespace().all(|word| word.len() <= 75));
            assert!(!fold || format!("Subject: {value}").lines().all(|line| line.len() <= 76));
        }
        prop_assert_eq!(decode_header(value.as_bytes(), &exactly(encoding)).unwrap().text, text);
    }

    #[test]
    fn file_names_round_trip(name in text()) {
        let value = encode_filename(&name, &to("UTF-8")).unwrap();
        prop_assert!(is_printable(&value) && value.matches('"').count() == 2 && !value.contains('\\'));
        prop_assert_eq!(decode_filename(value.as_bytes(), &exactly(Encoding::UTF_8)).unwrap().text, name);
    }

    #[test]
    fn percent_round_trips((encoding, text) in encodable(), part in select(vec![Part::Component, Part::Path, Part::Query, Part::Form])) {
        let escaped = encode_percent(&text, part, &to(encoding.name())).unwrap();
        prop_assert!(is_printable(&escaped) && !escaped.contains([' ', '"', '\'', '#', '<']));
        let mut options = exactly(encoding);
        options.plus = part == Part::Form;
        prop_assert_eq!(decode_percent(escaped.as_bytes(), &options).unwrap().text, text, "{}", escaped);
    }

    #[test]
    fn forms_round_trip((encoding, name) in encodable()) {
        // These cannot spell the syntax of a form, so it is written in UTF-8.
        let encoding = if has_true_label(encoding) && !["HZ-GB-2312", "GSM-03.38"].contains(&encoding.name()) { encoding } else { Encoding::UTF_8 };
        let value: String = name.chars().rev().collect();
        let fields = [(&*name, &*value), ("", ""), (&*value, "x")];
        let escaped = encode_form(fields, &to(encoding.name())).unwrap();
        let form = decode_form(escaped.as_bytes(), &exactly(encoding)).unwrap();
        prop_assert_eq!(form.fields().collect::<Vec<_>>(), fields, "{}", escaped);
    }

    #[test]
    fn urls_round_trip(path in text(), query in text(), host in select(vec!["a.example", "bücher.example:81", "例え.jp"])) {
        let url = encode_url(&format!("https://{host}/{path}?{query}"), &to("UTF-8")).unwrap();
        prop_assert!(is_printable(&url) && !url.contains([' ', '"', '<']));
        let readable = decode_url(url.as_bytes(), &exactly(Encoding::UTF_8)).unwrap().text;
        prop_assert!(!readable.contains(char::is_control));
        // Decoding also undoes needless escapes of letters.
        let again = encode_url(&readable, &to("UTF-8")).unwrap();
        prop_assert_eq!(&decode_url(again.as_bytes(), &exactly(Encoding::UTF_8)).unwrap().text, &readable);
        assert!(again == url || format!("{path}{query}").contains('%'));
    }

    #[test]
    fn hosts_round_trip(labels in vec(vec(select("az09üßжλ日本한".chars().collect::<Vec<_>>()), 1..9), 1..4)) {
        let host = labels.iter().map(String::from_iter).collect::<Vec<_>>().join(".");
        let ascii = encode_host(&host, &to("UTF-8")).unwrap();
        prop_assert!(is_printable(&ascii));
        prop_assert_eq!(decode_host(ascii.as_bytes(), &plain()).unwrap().text, host);
    }

    #[test]
    fn escapes_round_trip(text in text(), style in select(vec![Style::CodePoint, Style::Backslash, Style::Reference])) {
        let escaped = text::escape(&text, style).unwrap();
        prop_assert!(is_printable(&escaped) && !escaped.contains(['"', '<']));
        prop_assert_eq!(text::unescape(&escaped).unwrap(), text);
    }

    #[test]
    fn what_is_kept_fits_and_one_more_cluster_does_not((encoding, text) in encodable(), limit in 0..60usize) {
        let kept = text::fit(&text, encoding, limit).unwrap();
        let clusters = text::length(kept, Unit::Clusters);
        prop_assert_eq!(text::truncate(&text, Unit::Clusters, clusters), kept);
        prop_assert!(try_encode(kept, encoding).unwrap().len() <= limit);
        let more = text::truncate(&text, Unit::Clusters, clusters + 1);
        prop_assert!(kept == text || try_encode(more, encoding).unwrap().len() > limit);
    }

    #[test]
    fn decoders_take_anything(bytes in noise(), encoding in proptest::option::of(select(Encoding::all().collect::<Vec<_>>())), more: bool) {
        let mut options = reading(|options| (options.encoding, options.replace) = (encoding, true));
        (options.references, options.percent_u, options.base_name) = (more, more, more);
        (options.mail, options.phrase) = (more, more);
        for decode in [decode_header, decode_filename, decode_url] {
            prop_assert!(!decode(&bytes, &options).unwrap().text.contains(['\r', '\n', '\0']));
        }
        prop_assert!(!more || !decode_filename(&bytes, &options).unwrap().text.contains(['/', '\\']));
        decode_percent(&bytes, &options).unwrap();
        if let Ok(value) = set_mail_charset(&[b"a/b;", &bytes[..]].concat(), Encoding::UTF_7) {
            prop_assert_eq!(mail_charset(&value), Ok(Some(Encoding::UTF_7)), "{}", value.escape_ascii());
        }
        decode_form(&bytes, &options).unwrap();
        let encoding = encoding.filter(|&encoding| encoding != Encoding::UTF_7).unwrap_or(Encoding::UTF_8);
        rewrite_declaration(&bytes, encoding).unwrap();
        prop_assert_eq!(text::inspect(&bytes, encoding).map(|(_, span)| span.len()).sum::<usize>(), bytes.len());
        let url = encode_url(&String::from_utf8_lossy(&bytes), &to("UTF-8"));
        prop_assert!(url.as_deref().map_or(true, is_printable));
        for error in [decode_body(&bytes, &bytes, &options).err(), display_host(&bytes, &options).err(), url.err()].into_iter().flatten() {
            prop_assert!(matches!(error.kind(), ErrorKind::NotText | ErrorKind::Malformed));
        }
    }
}
