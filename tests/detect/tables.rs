//! What tables, logs and code do and prose does not. The texts are made up, and their encodings model-labelled.

use super::support::seeded;
use super::{assert_read_right, detect, encode, named, read};
use charwire::{Hints, OnError, decode};
use proptest::prelude::*;
use proptest::sample;

const CELLS: [(&str, &str); 21] = [
    ("Temp 21 °C", "windows-1252"),
    ("dose 5 µg", "windows-1252"),
    ("7 m³", "windows-1252"),
    ("12 m²", "windows-1252"),
    ("7\u{A0}kg", "windows-1252"),
    ("Nº 12", "windows-1252"),
    ("3 août", "windows-1252"),
    ("£40", "windows-1252"),
    ("Nexø", "windows-1252"),
    ("ASTRUP ALLÉ 453", "windows-1252"),
    ("7 Kč", "windows-1250"),
    ("Dvořák", "ISO-8859-2"),
    ("7 шт", "windows-1251"),
    ("系统", "GB18030"),
    ("東京都", "Shift_JIS"),
    ("total 2500円", "Shift_JIS"),
    ("12年", "Shift_JIS"),
    ("8,\u{A0},14", "windows-1252"),
    ("R1 is 5 Ω", "UTF-8"),
    ("id,ə,3", "UTF-8"),
    ("½", "UTF-8"),
];

#[test]
fn a_cell_reads_right_however_often_it_repeats() {
    for (cell, encoding) in CELLS {
        for rows in [1, 2, 3, 50, 20_000] {
            assert_read_right(&format!("{cell}\n").repeat(rows), encoding);
        }
    }
}

#[test]
fn a_sign_between_all_fields_does_not_overrule_a_true_label() {
    let mut hints = Hints::default();
    hints.set_declared("windows-1252").unwrap();
    let cells = ["Bob", "Paris", "Müller", "closed", "Ann", "Rome", "José"];
    for sign in "¬§¦¤·µ¶±".chars() {
        let row = |row: usize| format!("{row}{sign}{}{sign}{}{sign}Lee\n", cells[row % 7], cells[row / 7 % 7]);
        for rows in [2, 500] {
            let table: String = (0..rows).map(row).collect();
            assert_eq!(decode(&encode(&table, "windows-1252"), &hints, OnError::Stop).unwrap().text, table);
        }
    }
}

#[test]
fn any_character_can_part_the_fields_of_a_table() {
    let (towns, states) = (["Leeds", "York", "Bath", "Hull", "Derby"], ["open", "closed", "", "new"]);
    for (names, encoding, delimiters) in [
        (["Smith", "Jones", "Lee"], "windows-1252", "¬§¦¤·¶£þÇ"),
        (["Müller", "Jörg", "Weiß"], "windows-1252", "¬§¦¤·¶£þÇ"),
        (["Müller", "Jörg", "Weiß"], "IBM850", "¬│"),
        (["Šťastný", "Dvořák", "Žižka"], "windows-1250", "¬§¦¤·¶Ç"),
        (["Иванов", "Петрова", "Сергей"], "windows-1251", "¬§¦¤·¶"),
    ] {
        for (delimiter, rows) in delimiters.chars().flat_map(|delimiter| [(delimiter, 6), (delimiter, 3000)]) {
            let row =
                |row: usize| [&row.to_string(), names[row % 3], towns[row % 5], states[row % 4]].join("\t") + "\r\n";
            let table = format!("Export\r\n{}END\r\n", String::from_iter((0..rows).map(row)));
            assert_read_right(&table.replace('\t', &delimiter.to_string()), encoding);
        }
    }
}

#[test]
fn no_break_spaces_before_names_are_no_letters() {
    let row = |(day, name)| format!("{day}/08/15,Eastwick,\u{A0}{name}\n");
    let table: String = (10..).zip(["K Toland", "M Harrow", "A Reed", "S Finch", "D Webb"]).map(row).collect();
    assert_read_right(&table, "windows-1252");
}

#[test]
fn half_of_a_double_byte_character_is_no_delimiter() {
    let names = ["あい", "のぶ", "けん", "まり", "ゆう", "さき", "れお"];
    let row = |row: usize| format!("{row}{}{}\n", names[row % 7], row * 3);
    assert_read_right(&String::from_iter((0..12).map(row)), "EUC-JP");
}

#[test]
fn a_unit_in_every_row_is_no_delimiter() {
    let row = |row: usize| {
        format!("Station {row}: {}°{} {}°{}\n", row * 7 % 90, ["N", "S"][row % 2], row * 11, ["E", "W"][row % 2])
    };
    let text = String::from_iter((0..16).map(row));
    for encoding in ["windows-1252", "IBM850"] {
        assert_read_right(&text, encoding);
    }
}

#[test]
fn repeats_do_not_overrule_a_true_label_declaration_or_language() {
    // Each is more likely something else.
    for (cell, label, language) in [("ė", "windows-1257", "lt"), ("陆", "gbk", "zh"), ("ש", "windows-1255", "he")] {
        let rows = format!("<td>{cell}</td>\n").repeat(5000);
        let page = format!("<?xml version=\"1.0\" encoding=\"{label}\"?>{rows}");
        let (mut labelled, mut expected) = (Hints::default(), Hints::default());
        labelled.set_declared(label).unwrap();
        expected.set_languages(language).unwrap();
        let cases = [(&rows, labelled), (&page, Hints::default()), (&rows, expected)];
        // One character of valid UTF-8 outweighs a language.
        for (text, hints) in cases.into_iter().take(if language == "zh" { 2 } else { 3 }) {
            assert!(decode(&encode(text, label), &hints, OnError::Stop).unwrap().text == *text, "{label} {hints:?}");
        }
    }
}

#[test]
fn a_late_country_is_heard() {
    let german = ["Jürgen Möller;Hauptstraße;Lübeck", "Käthe Weiß;Mühlenweg;Göttingen", "Jörg Bär;Am Hügel;Fürth"];
    let german =
        [german.join("\n"), "Björn Öztürk;Schloßallee;Köln\nDörte Krämer;Färbergasse;Düren\n".into()].join("\n");
    for (late, encoding) in [
        ("Jiří Dvořák;Křižíkova;Děčín\n", "windows-1250"),
        ("Łukasz Wiśniewski;Długa;Łódź\n", "ISO-8859-2"),
        ("Ayşe Yıldırım;Bağdat Caddesi;Eskişehir\n", "windows-1254"),
        ("Jānis Bērziņš;Brīvības iela;Rīga\n", "windows-1257"),
    ] {
        for times in [1, 100, 5000] {
            assert_read_right(&(german.repeat(times) + late), encoding);
        }
    }
}

#[test]
fn habits_of_typing_read_right() {
    for (text, encoding) in [
        ("Пocлe дoлгoгo пepepывa мaгaзин cнoвa oткpыт", "windows-1251"),
        ("Home | News | Contact us | About the company", "IBM037"),
        ("Stop! The gate is closed, please wait here!", "IBM500"),
        ("<?xml version=\"1.0\" encoding=\"IBM01140\"?><price>12 €</price>", "IBM01140"),
        ("The ticket costs 12 € and the guide book is 5 € more", "IBM01140"),
    ] {
        assert_read_right(text, encoding);
    }
}

#[test]
fn the_letter_of_an_escape_is_no_part_of_a_word() {
    for (word, encoding) in [("Übersicht", "windows-1252"), ("Řádky", "windows-1250"), ("Άγνωστο", "windows-1253")]
    {
        for escape in ["\\n", "%s", "\\fI"] {
            assert_read_right(&format!("printf(\"{escape}{word}\");"), encoding);
        }
    }
}

#[test]
fn special_letters_read_right_in_any_order() {
    for [a, b, c] in [['æ', 'ø', 'å'], ['ä', 'ö', 'ü'], ['å', 'ä', 'ö']] {
        for order in [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]] {
            assert_read_right(&format!("test {}\n", String::from_iter(order)), "windows-1252");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn repeating_rows_never_changes_the_reading(
        cell in prop_oneof![
            sample::select(CELLS.to_vec()).prop_map(|(cell, encoding)| encode(cell, encoding)),
            proptest::collection::vec(prop_oneof![b'a'..=b'z', 0xA0..=0xFFu8], 1..12),
        ],
        rows in prop_oneof![2..20usize, 20..4000usize],
    ) {
        let row = |number: usize| [format!("{number};").as_bytes(), &cell, b";ok, all done\n"].concat();
        let reading = |bytes: &[u8]| read(&row(1), detect(bytes, &Hints::default()).encoding().unwrap_or(named("UTF-8")));
        prop_assert_eq!(reading(&(1..=rows).flat_map(row).collect::<Vec<u8>>()), reading(&row(1)));
    }
}
