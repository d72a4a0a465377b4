use super::*;
use charwire::FileFormat::{self, *};
use proptest::prelude::*;

fn folded(format: FileFormat, text: &str) -> String {
    ascii_with(text, |options| options.format = Some(format))
}

fn with_entities(format: FileFormat, text: &str) -> String {
    clean_with(text, |options| (options.format, options.repertoire) = (Some(format), Repertoire::Entities))
}

#[test]
fn csv_keeps_its_fields() {
    assert_eq!(folded(Csv, "“a”,\"“b”\n，\",c，d,é\r\n"), "\"\"\"a\"\"\",\"\"\"b\"\"\n,\",\"c,d\",e\r\n");
    assert_eq!(folded(Csv, "a;b\n1,5；;x，y"), "a;b\n\"1,5;\";x,y");
    assert_eq!(with_entities(Csv, "a;b\né;\"é\""), "a;b\n\"&#xE9;\";\"&#xE9;\"");
    // A title must not make a whole row one field.
    assert_eq!(folded(Csv, "Prices, 2020\n“a”;b"), "Prices, 2020\n'a';b");
    assert_eq!(folded(Csv, "5\" nail，x,b"), "5\" nail x,b");
    let long = folded(Csv, &format!("a,{},b", "“x”，y ".repeat(2000)));
    assert!(long == format!("a,{},b", "'x' y ".repeat(2000)));
}

#[test]
fn tsv_gets_no_quotes_that_open_a_field() {
    assert_eq!(folded(Tsv, "“a”\tb “c”\t＼t\t\"“d”\""), "'a\"\tb \"c\"\t/t\t\"'d'\"");
    let text = clean_with("a&#9;b&#10;c\td", |options| (options.format, options.decode_references) = (Some(Tsv), true));
    assert_eq!(text, "a b c\td");
}

#[test]
fn xml_stays_well_formed() {
    assert_eq!(
        folded(Xml, "<café a=\"“x’\" b='“x’'>≤ ＆ → “y” &amp;</café>"),
        "<cafe a=\"&quot;x'\" b='\"x&#39;'>&lt;= &amp; -&gt; \"y\" &amp;</cafe>"
    );
    assert_eq!(folded(Xml, "<a>\u{338}</a>"), "<a>?</a>");
    assert_eq!(folded(Xml, "<!-- it's —— a –--><a>＜</a>"), "<!-- it's _- a _--><a>&lt;</a>");
    assert_eq!(folded(Xml, "<![CDATA[＜]]＞]]>＜"), "<![CDATA[<]]]]>&gt;<![CDATA[]]>&lt;");
    assert_eq!(with_entities(Xml, "<é>é<![CDATA[é]]></é>"), "<_xE9_>&#xE9;<![CDATA[]]>&#xE9;<![CDATA[]]></_xE9_>");
    let text =
        clean_with("&lt;&eacute;&amp;#xE9;", |options| (options.format, options.decode_references) = (Some(Xml), true));
    assert_eq!(text, "&lt;é&amp;#xE9;");
}

#[test]
fn removing_a_character_makes_no_xml_syntax() {
    for gap in ["\u{200B}", "\u{FEFF}", "\u{AD}", "\x1D"] {
        let check = |input: &str, output: &str| assert_eq!(folded(Xml, &input.replace('|', gap)), output, "{gap:?}");
        check("<![CDATA[]]|><b/>]]>", "<![CDATA[]]]]><![CDATA[><b/>]]>");
        check("<![CDATA[]|]><b/>|]]>＜", "<![CDATA[]]]><![CDATA[]><b/>]]>&lt;");
        check("<![CDATA[]|]]>＜", "<![CDATA[]]]><![CDATA[]]>&lt;");
        check("<a>]]|> ]|]></a>", "<a>]]&gt; ]&#93;></a>");
        check("<!-- -|-> --><?p ?|> ?>", "<!-- - -> --><?p ? > ?>");
        // Wherever a long line is cut.
        for length in 4075..4095 {
            let text = folded(Xml, &format!("<![CDATA[{}]]{gap}><b/>]]>", "a".repeat(length)));
            assert!(text.ends_with("a]]]]><![CDATA[><b/>]]>"), "{length} {gap:?}");
        }
    }
}

#[test]
fn syntax_before_a_normalized_character_stays_syntax() {
    for (format, input, output) in [
        (Json, "[\"™\",\n\u{A0}\"＂\"]", "[\"TM\",\n \"\\\"\"]"),
        (Csv, "a,ﬁ,\"™\"\n²,，,b", "a,fi,\"TM\"\n2,\",\",b"),
        (Tsv, "a\tﬁ\n²\tb", "a\tfi\n2\tb"),
        (Json, "\"\\n\u{301}\\u00ea\u{301}e\u{301}\"", "\"\\n\u{301}\\u00ea\u{301}é\""),
        (Xml, "<a>\u{338}=\u{338}</a>", "<a>\u{338}≠</a>"),
        (Xml, "<a b=\"™\">ﬁ＜</a>", "<a b=\"TM\">fi&lt;</a>"),
    ] {
        let form = Some(charwire::Normalization::Nfkc);
        assert_eq!(clean_with(input, |options| (options.format, options.normalization) = (Some(format), form)), output);
    }
}

#[test]
fn an_xml_declaration_names_the_new_encoding() {
    let text =
        clean_with(b"<?xml version='1.0' encoding='latin1'?><a>caf\xE9</a>", |options| options.format = Some(Xml));
    assert_eq!(text, "<?xml version='1.0' encoding='UTF-8'?><a>café</a>");
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn json_parses_to_the_folded_strings(strings in prop::collection::vec("[a\"\\\\“”＼＂，é\n]{0,8}", 0..4)) {
        let fold = |text: &str, format| ascii_with(text, |options| (options.repair, options.format) = (false, format));
        let parsed: Vec<String> = serde_json::from_str(&fold(&serde_json::to_string(&strings).unwrap(), Some(Json))).unwrap();
        prop_assert_eq!(parsed, strings.iter().map(|text| fold(text, None)).collect::<Vec<_>>());
    }

    #[test]
    fn csv_is_what_a_writer_would_make_of_the_folded_fields(
        rows in prop::collection::vec(prop::collection::vec("[a \",“”，é\n]{0,6}", 2..4), 1..4),
    ) {
        let fold = |text: &str, format| ascii_with(text, |options| (options.repair, options.format) = (false, format));
        let write = |convert: &dyn Fn(&str) -> String| {
            let field = |text: String| if text.contains(['"', ',', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
            rows.iter().map(|row| row.iter().map(|text| field(convert(text))).collect::<Vec<_>>().join(",") + "\r\n").collect::<String>()
        };
        prop_assert_eq!(fold(&write(&str::to_owned), Some(Csv)), write(&|text| fold(text, None)));
    }
}
