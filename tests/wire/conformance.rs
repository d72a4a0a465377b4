//! The standards' own test data. docs/wire.md lists the differences that are allowed here.

use crate::support::conformance;
use crate::{plain, reading, to};
use charwire::text::{self, Unit};
use charwire::wire::*;
use charwire::{Basis, Encoding};
use serde_json::Value;
use std::fs;

/// Characters that the data of Unicode 17 takes as unassigned, and so as invalid in a host name.
const NEW_IN_UNICODE_18: [char; 2] = ['\u{3E8AC}', '\u{3F8CD}'];

/// The cases of a JSON file, without its comments.
fn cases(path: &str) -> Vec<Value> {
    // Lone surrogates, which no UTF-8 holds.
    let json = fs::read_to_string(conformance(path)).unwrap().replace("\\ud900", "\\ufffd");
    serde_json::from_str::<Vec<Value>>(&json).unwrap().into_iter().filter(Value::is_object).collect()
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn html_prescan() {
    let strict = reading(|options| (options.strict, options.replace) = (true, true));
    let mut count = 0;
    for file in ["tests1.dat", "tests2.dat", "test-yahoo-jp.dat"] {
        let data = fs::read(conformance("html-prescan").join(file)).unwrap();
        let data: String = data.into_iter().map(char::from).collect();
        for case in data.split("#data\n").skip(1) {
            let (page, label) = case.split_once("\n#encoding\n").unwrap();
            let text = decode_body(&page.chars().map(|c| c as u8).collect::<Vec<_>>(), b"", &strict).unwrap();
            let found = text.encoding.filter(|_| matches!(text.basis, Basis::Bom | Basis::Declaration));
            assert_eq!(found.or(Some(Encoding::WINDOWS_1252)), Encoding::for_label(label), "{page}");
            count += 1;
        }
    }
    assert_eq!(count, 82);
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn mime_types() {
    // A header is bytes, so what is past Latin-1 stands in as a control, which is as invalid.
    let bytes = |text: &str| text.chars().map(|c| u8::try_from(c).unwrap_or(1)).collect::<Vec<_>>();
    let all = [cases("mime-type/mime-types.json"), cases("mime-type/generated-mime-types.json")].concat();
    assert_eq!(all.len(), 955);
    for case in all {
        let input = bytes(string(&case["input"]));
        if let Some(name) = case.get("encoding") {
            assert_eq!(content_type_charset(&input).ok().flatten().map(Encoding::name), name.as_str(), "{case}");
        }
        let expected = case["output"].as_str().map(|output| match output.split_once(";charset=") {
            Some((before, _)) => bytes(&format!("{before};charset=UTF-8")),
            None => bytes(&format!("{output};charset=UTF-8")),
        });
        assert_eq!(set_content_type_charset(&input, Encoding::UTF_8).ok(), expected, "{case}");
    }
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn percent_encoding() {
    let mut different = Vec::new();
    for case in cases("url/percent-encoding.json") {
        for (name, expected) in case["output"].as_object().unwrap() {
            let mut options = to(name);
            options.references = true;
            let got = encode_percent(string(&case["input"]), Part::Query, &options).unwrap();
            different.extend((got != *expected).then(|| format!("{name} {got}")));
        }
    }
    assert_eq!(different, [""; 0]);
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn forms() {
    let options =
        reading(|options| (options.encoding, options.strict, options.replace) = (Some(Encoding::UTF_8), true, true));
    let mut different = Vec::new();
    for case in cases("url/urlencoded-parser-data.json") {
        let form = decode_form(string(&case["input"]).as_bytes(), &options).unwrap();
        let fields: Value = form.fields().map(|(name, value)| vec![name, value]).collect();
        different.extend((fields != case["output"]).then(|| case["input"].clone()));
    }
    assert!(matches!(&different[..], [only] if string(only).starts_with("_charset_=")), "{different:?}");
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn hosts_as_in_the_url_standard() {
    let all = ["toascii", "IdnaTestV2", "IdnaTestV2-removed"].map(|name| cases(&format!("url/{name}.json"))).concat();
    assert_eq!(all.len(), 2778);
    let differs =
        |case: &Value| encode_host(string(&case["input"]), &to("UTF-8")).ok().as_deref() != case["output"].as_str();
    let different: Vec<_> = all.into_iter().filter(differs).map(|case| case["input"].clone()).collect();
    assert!(matches!(&different[..], [empty, _, _] if empty == ""), "{different:?}");
    assert!(different[1..].iter().all(|host| string(host).contains(NEW_IN_UNICODE_18)));
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn hosts_as_in_uts_46() {
    let (mut write, read) = (to("UTF-8"), reading(|options| options.strict = true));
    write.strict = true;
    let (data, mut count, mut different) =
        (fs::read_to_string(conformance("url/IdnaTestV2.txt")).unwrap(), 0, Vec::new());
    for line in data.lines().map(|line| line.split('#').next().unwrap()).filter(|line| !line.is_empty()) {
        let Ok(line) = text::unescape(&line.replace("\\x{", "\\u{")) else { continue };
        let columns: Vec<_> = line.split(';').map(|column| column.trim_matches([' ', '\t'])).collect();
        let first =
            |places: &[usize]| places.iter().map(|&at| columns[at]).find(|column| !column.is_empty()).unwrap_or("");
        let expected = |value: &[usize], status: &[usize]| {
            matches!(first(status), "" | "[]").then(|| first(value).replace("\"\"", ""))
        };
        let source = columns[0].replace("\"\"", "");
        let unicode = decode_host(source.as_bytes(), &read).ok().map(|text| text.text);
        if (unicode, encode_host(&source, &write).ok()) != (expected(&[1, 0], &[2]), expected(&[3, 1, 0], &[4, 2])) {
            different.push(source);
        }
        count += 1;
    }
    assert_eq!((count, different.len()), (6389, 4), "{different:?}");
    let is_newer = |host: &String| decode_host(host.as_bytes(), &read).unwrap().text.contains(NEW_IN_UNICODE_18);
    assert!(different.iter().all(is_newer), "{different:?}");
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn grapheme_clusters() {
    let (data, mut count) = (fs::read_to_string(conformance("grapheme/GraphemeBreakTest.txt")).unwrap(), 0);
    for line in data.lines().filter(|line| line.starts_with('÷')) {
        let chars = |cluster: &str| {
            let numbers = cluster.split('×').filter_map(|hex| u32::from_str_radix(hex.trim(), 16).ok());
            numbers.map(|number| char::from_u32(number).unwrap()).collect::<String>()
        };
        let clusters: Vec<_> =
            line.split('#').next().unwrap().split('÷').map(chars).filter(|it| !it.is_empty()).collect();
        let whole = clusters.concat();
        assert_eq!(text::length(&whole, Unit::Clusters), clusters.len(), "{line}");
        for kept in 0..clusters.len() {
            assert_eq!(text::truncate(&whole, Unit::Clusters, kept), clusters[..kept].concat(), "{line}");
        }
        count += 1;
    }
    assert_eq!(count, 853);
}

/// A header's value, without the headers that follow it.
fn value_of(case: &Value) -> &[u8] {
    let value = string(&case["header"]);
    let end = value.match_indices('\n').find(|(at, _)| !value[at + 1..].starts_with([' ', '\t']));
    &value.as_bytes()[..end.map_or(value.len(), |(at, _)| at)]
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn encoded_words() {
    let mut different = Vec::new();
    for (index, case) in cases("rfc2047/unstructured.json").iter().enumerate() {
        let (got, expected) = (decode_header(value_of(case), &plain()).unwrap().text, string(&case["expected"]));
        if got != expected {
            assert_eq!(got.replace(' ', ""), expected.replace(' ', ""));
            different.push(index);
        }
    }
    // No space is made up between a word and text that touches it.
    assert_eq!(different, [21, 22, 27, 28]);

    // Addresses are not parsed, but every word of every name must be there.
    let addresses: Vec<_> =
        cases("rfc2047/address.json").into_iter().filter(|case| string(&case["header"]).contains("?=")).collect();
    assert_eq!(addresses.len(), 21);
    for case in addresses {
        let got = decode_header(value_of(&case), &plain()).unwrap().text;
        let groups = case["expected"]["Group"].as_array().into_iter().flatten();
        let lists = groups.clone().map(|group| &group["addresses"]).chain([&case["expected"]["List"]]);
        let names =
            lists.filter_map(Value::as_array).flatten().chain(groups).filter_map(|entry| entry["name"].as_str());
        assert!(names.flat_map(str::split_whitespace).all(|word| got.contains(word)) && !got.contains("?="), "{got}");
    }
}

#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn parameters() {
    let (mut count, mut different) = (0, Vec::new());
    for (index, case) in cases("rfc2047/content_type.json").iter().enumerate() {
        let value = String::from_utf8_lossy(value_of(case)).replace("title*", "name*").replace("URL*", "name*");
        let attributes = case["expected"]["attributes"].as_array().into_iter().flatten();
        let is_name = |pair: &&Value| ["name", "filename", "title", "url"].contains(&string(&pair[0]));
        if let Some(pair) = attributes.clone().find(is_name).filter(|_| value.contains("=?") || value.contains('*')) {
            let got = decode_filename(value.as_bytes(), &plain()).unwrap().text;
            different.extend((got != pair[1]).then_some(index));
            count += 1;
        }
    }
    // One repeats the charset in each continuation, and one keeps the spaces between words.
    assert_eq!((count, different), (12, vec![31, 34]));
}
