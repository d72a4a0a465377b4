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

#[test]
fn prints_the_names_of_another_runtime() {
    let list = charwire(&["list", "--name-for", "Python"], b"").text();
    let name_of = |ours: &str| list.lines().find_map(|line| line.strip_prefix(&format!("{ours} "))).map(str::trim);
    assert_eq!((name_of("Shift_JIS"), name_of("EUC-TW")), (Some("cp932"), Some("-")));
    let list = charwire(&["list", "--json", "--name-for", "java"], b"").json_lines();
    let name_of = |ours: &str| &list.iter().find(|entry| entry["name"] == ours).unwrap()["runtime_name"];
    assert_eq!((name_of("macintosh").as_str(), name_of("VISCII").is_null()), (Some("x-MacRoman"), true));
}
