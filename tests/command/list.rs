use crate::charwire;
use charwire::Encoding;

#[test]
fn prints_each_encoding_with_names_that_open_it() {
    let list = charwire(&["list"], b"").text();
    assert_eq!(list.lines().count(), Encoding::all().count());
    for (line, encoding) in list.lines().zip(Encoding::all()) {
        assert!(line.starts_with(encoding.name()));
        assert!(line.split_whitespace().all(|name| Encoding::for_name(name) == Some(encoding)), "{line}");
    }
}

#[test]
fn json_gives_aliases_and_the_name_for_iconv() {
    let list = charwire(&["list", "--json"], b"").json_lines();
    let entry = list.iter().find(|entry| entry["name"] == "Shift_JIS").unwrap();
    assert_eq!(entry["iconv_name"], "CP932");
    assert!(
        entry["aliases"].as_array().unwrap().iter().any(|alias| alias.as_str().unwrap().eq_ignore_ascii_case("sjis"))
    );
}
