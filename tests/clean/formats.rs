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
fn a_quoted_field_of_tsv_may_span_lines_and_tabs() {
    assert_eq!(folded(Tsv, "\"a\nb 27”\"\t\"a\tb”\"\tc”\n"), "\"a\nb 27'\"\t\"a\tb'\"\tc\"\n");
}

#[test]
fn a_removal_uncovers_no_quote_that_merges_rows() {
    for gap in ["\u{200B}", "\u{FEFF}", "\x1D"] {
        let check = |format, input: &str, output| assert_eq!(folded(format, &input.replace('~', gap)), output);
        check(Csv, "1,~\"big,2\n3,b,4\n", "1,\"\"\"big\",2\n3,b,4\n");
        check(Csv, "1,~\"a\" \"b\",2\n", "1,\"\"\"a\"\" \"\"b\"\"\",2\n");
        check(Csv, "1,\"a\"~\"b,2\n3,b,4\n", "1,\"a\"'b,2\n3,b,4\n");
        check(Csv, "1,~\"whole\",2\n", "1,\"whole\",2\n");
        check(Tsv, "1\t~\"big\t2\n", "1\t'big\t2\n");
    }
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
    for name in ["UTF-16", "UTF-32BE", "IBM500", "ISO-8859-1"] {
        for declaration in ["<?xml version='1.0' encoding='@'?>", "\n<?xml\r\nversion='1.0'\n\nencoding=\n'@'\n?>"] {
            let page = |label| format!("{}\n<a encoding='latin1'>café</a>\n", declaration.replace('@', label));
            let set = |options: &mut CleanOptions| (options.format, options.source) = (Some(Xml), Some(encoding(name)));
            assert_eq!(clean_with(encode(&page(name), name), set), page("UTF-8"));
        }
    }
}

#[test]
fn xml_in_a_legacy_target_always_declares_it() {
    for (input, output) in [
        ("<?xml version='1.0' encoding='UTF-8'?><a/>", "<?xml version='1.0' encoding='KOI8-R'?><a/>"),
        ("\u{FEFF}<?xml version='1.0'?><a/>", "<?xml version='1.0' encoding=\"KOI8-R\"?><a/>"),
        ("<?xml version='1.0'\nstandalone='no'?>", "<?xml version='1.0'\nencoding=\"KOI8-R\" standalone='no'?>"),
        ("\n<a>\n</a>", "<?xml version=\"1.0\" encoding=\"KOI8-R\"?><a>\n</a>"),
        ("<?xml-stylesheet?>", "<?xml version=\"1.0\" encoding=\"KOI8-R\"?><?xml-stylesheet?>"),
    ] {
        assert_eq!(
            clean_with(input, |options| (options.format, options.target) = (Some(Xml), encoding("KOI8-R"))),
            output
        );
    }
}

#[test]
fn entities_keep_their_names_and_values() {
    let page = "<!DOCTYPE a [<!ENTITY été \"50％\"><!ENTITY % où ''>\n%où;]><a b='&été;％'>&été; é; %é;</a>";
    assert_eq!(
        folded(Xml, page),
        "<!DOCTYPE a [<!ENTITY ete \"50&#37;\"><!ENTITY % ou ''>\n%ou;]><a b='&ete;%'>&ete; e; %e;</a>"
    );
    assert_eq!(
        with_entities(Xml, page),
        "<!DOCTYPE a [<!ENTITY _xE9_t_xE9_ \"50&#xFF05;\"><!ENTITY % o_xF9_ ''>\n%o_xF9_;]>\
         <a b='&_xE9_t_xE9_;&#xFF05;'>&_xE9_t_xE9_; &#xE9;; %&#xE9;;</a>"
    );
    assert_eq!(folded(Xml, "<１a>&北京;</１a>"), "<_1a>&Bei_Jing;</_1a>");
}

#[test]
fn cleaning_makes_no_formula() {
    for (cell, safe) in [
        ("＝1+1", "'=1+1"),
        ("＠SUM(A1)", "'@SUM(A1)"),
        ("＋A1", "'+A1"),
        ("−5+3", "'-5+3"),
        ("– note", "'- note"),
        ("⇒x", "'=>x"),
        ("\u{200B}=A1", "'=A1"),
        ("\x19=A1", "'=A1"),
        ("\"＝A1\"", "\"'=A1\""),
        ("\u{200B}\"=A1\"", "\"'=A1\""),
        ("\"−5\"\"&A1\"", "\"'-5\"\"&A1\""),
        ("−5", "-5"),
        ("\"−1 234,5\"", "\"-1 234,5\""),
        ("＋1.5e−3", "+1.5e-3"),
        ("—", "-"),
        ("=A1−1", "=A1-1"),
        ("a＝b", "a=b"),
    ] {
        for (format, separator) in [(Csv, ','), (Tsv, '\t')] {
            let rows = |cell| format!("{cell}{separator}a\r\nb{separator}{cell}");
            assert_eq!(folded(format, &rows(cell)), rows(safe));
        }
    }
    assert_eq!(folded(Csv, "＝F(1，2),−1，5"), "\"'=F(1,2)\",\"-1,5\"");
    assert_eq!(folded(Csv, "\u{FEFF}=A1,b"), "=A1,b");
    // Wherever a long line is cut.
    for length in 4088..4098 {
        assert!(folded(Csv, &format!("{},\"＝A1\",b", "a".repeat(length))).ends_with("a,\"'=A1\",b"), "{length}");
        assert_eq!(folded(Csv, &format!("a,{}=A1", "\u{AD}".repeat(length))), "a,'=A1");
    }
}

#[test]
fn json_keys_that_become_one_are_reported() {
    let duplicates = |json: &str| {
        let set = |options: &mut CleanOptions| (options.format, options.repertoire) = (Some(Json), Repertoire::Ascii);
        let (mut cleaner, changes) = changes::watched(options(set));
        cleaner.clean_all(json.as_bytes()).unwrap();
        let found = changes.try_iter().filter(|change| change.0 == charwire::ChangeKind::DuplicateKey);
        Vec::from_iter(found.map(|change| format!("{}:{}", change.1, change.4)))
    };
    assert_eq!(duplicates("{\"résumé\": {\"a\": 1},\n\"resume\": 2}"), ["2:resume"]);
    assert_eq!(duplicates(r#"{"\u0065": 1, "é": 2, "\"}": 3, "“}": 4}"#), ["1:e", "1:\"}"]);
    assert_eq!(duplicates("[{\"a\": 1, \"a\u{200B}\": 2}]"), ["1:a"]);
    let long = "x ".repeat(3000);
    assert_eq!(duplicates(&format!("{{\"é{long}\": 1, \"è{long}\": 2}}")).len(), 1);
    for json in [
        r#"{"é": {"e": 1}, "a": {"e": "a"}, "b": ["e", "é"]}"#,
        "{\"é\": 1}\n{\"e\": 1}",
        r#"{"a": 1, "a": 2, "\u0061": 3, "é": 4, "é": 5}"#,
    ] {
        assert!(duplicates(json).is_empty(), "{json}");
    }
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
