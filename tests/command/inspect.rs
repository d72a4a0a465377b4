use crate::charwire;
use serde_json::json;

#[test]
fn the_table_groups_clusters_and_marks_the_rest() {
    let expected = "\
cluster  char       decimal  code point   offset  hex  dec  binary
      0  e              101  U+0065            0   65  101  01100101
         ◌\u{301}              769  U+0301            1   CC  204  11001100
                                               2   81  129  10000001
         malformed                             3   FF  255  11111111
      1  \\u{1b}          27  U+001B            4   1B   27  00011011

bytes         5 (UTF-8)
code points   3
UTF-16 units  3
clusters      2
";
    assert_eq!(charwire(&["inspect", "-f", "utf-8"], b"e\xCC\x81\xFF\x1B").text(), expected);
}

#[test]
fn json_has_the_bytes_of_the_target() {
    let table = charwire(&["inspect", "--json", "-t", "UTF-16BE", "--text", "abஐह🤔"], b"").json_lines().remove(0);
    let rows = table["characters"].as_array().unwrap().iter();
    let bytes: Vec<_> =
        rows.flat_map(|row| row["bytes"].as_array().unwrap()).map(|byte| byte.as_u64().unwrap()).collect();
    assert_eq!(bytes, [0x00, 0x61, 0x00, 0x62, 0x0B, 0x90, 0x09, 0x39, 0xD8, 0x3E, 0xDD, 0x14]);
    assert_eq!(table["lengths"], json!({"bytes": 12, "code_points": 5, "utf16_units": 6, "clusters": 5}));
}

#[test]
fn the_source_is_detected_and_what_the_target_lacks_is_marked() {
    let table = charwire(&["inspect", "--json", "-t", "ascii"], b"cr\xE8me br\xFBl\xE9e").json_lines().remove(0);
    assert_eq!((&table["source"], &table["characters"][2]["kind"]), (&json!("windows-1252"), &json!("unmappable")));
}

#[test]
fn characters_and_clusters_reach_across_chunks() {
    let endless = format!("e{}", "\u{301}".repeat(5000));
    let text = endless + &"あ🇩🇪🇫🇷👩‍👩‍👧क्षि\r\n".repeat(1500);
    for (name, text, clusters) in [("UTF-8", &*text, 9001), ("ISO-2022-JP", &"aあい".repeat(7001), 21_003)] {
        let bytes = crate::encoded(text, name);
        let table = crate::piped(&["inspect", "-f", name], &bytes).text();
        assert!(bytes.len() > 64 << 10 && !table.contains("malformed"));
        assert!(table.contains(&format!("code points   {}\n", text.chars().count())));
        assert!(table.ends_with(&format!("clusters      {clusters}\n")));
    }
}
