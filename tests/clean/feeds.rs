//! Made-up tables that several writers filled.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// A legacy encoding, and given names and towns in its language.
type Country = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const COUNTRIES: [Country; 7] = [
    ("windows-1252", "Jürgen Björn Käthe Jörg Günther Sören Rüdiger Bärbel", "Köln München Gießen Lübeck Düsseldorf Würzburg Görlitz Fürth"),
    ("windows-1250", "Jiří Přemysl Zdeněk Věra Tomáš Růžena Ondřej Štěpán", "Plzeň Třebíč Děčín Přerov Kroměříž Havířov Litoměřice Břeclav"),
    ("windows-1251", "Иван Мария Сергей Ольга Дмитрий Наталья Пётр Юлия", "Москва Тверь Казань Самара Омск Воронеж Пермь Ярославль"),
    ("windows-1253", "Γιώργος Μαρία Νίκος Ελένη Δημήτρης Σοφία Κώστας Ειρήνη", "Αθήνα Πάτρα Λάρισα Βόλος Χανιά Καβάλα Σέρρες Ηράκλειο"),
    ("windows-1254", "Ayşe Çağla Yiğit Barış Işıl Doğan Tuğba Şükrü", "Eskişehir Muğla Diyarbakır Şanlıurfa Elazığ Aydın Kırşehir Niğde"),
    ("Shift_JIS", "山田太郎 佐藤花子 鈴木一郎 高橋美咲 田中健太 伊藤直子 渡辺さくら 中村大輔", "東京都 大阪市 横浜市 札幌市 京都市 神戸市 福岡市 名古屋市"),
    ("EUC-KR", "김민준 이서연 박지훈 최수빈 정하은 강도윤 조예준 윤지우", "서울시 부산시 대구시 인천시 광주시 대전시 울산시 수원시"),
];
const ROWS: usize = 24;

/// What comes before a row's first cell, between its cells, and after its last.
const LAYOUTS: [[&str; 3]; 6] = [
    ["7;", ";", "\r\n"],
    ["", "\t", "\t7\n"],
    ["7,\"", "\",\"", "\"\n"],
    ["7\x01", "\x01", "\x017\n"],
    ["(7,'", "','", "'),"],
    ["{\"id\": 7, \"name\": \"", "\", \"town\": \"", "\"}\n"],
];

/// The bytes of a cell, and the text that must come of them.
type Cell = (Vec<u8>, String);

fn value((_, names, towns): Country, row: usize, column: usize) -> &'static str {
    [names, towns][column].split(' ').cycle().nth(row + row / 8 * column).unwrap()
}

fn sound(text: &str) -> Cell {
    (text.into(), text.into())
}

fn legacy(text: &str, (encoding, ..): Country) -> Cell {
    (encode(text, encoding), text.into())
}

fn mojibake(text: &str, encoding: &str) -> Cell {
    (misread(text, encoding, "windows-1252").into(), text.into())
}

fn table([start, gap, end]: [&str; 3], cell: impl Fn(usize, usize) -> Cell) -> Cell {
    let (mut input, mut meant) = (Vec::new(), String::new());
    for row in 0..ROWS {
        for (bytes, text) in [sound(start), cell(row, 0), sound(gap), cell(row, 1), sound(end)] {
            input.extend(bytes);
            meant += &text;
        }
    }
    (input, meant)
}

fn check(layout: [&str; 3], cell: impl Fn(usize, usize) -> Cell) -> Result<(), TestCaseError> {
    let (input, meant) = table(layout, cell);
    prop_assert_eq!(clean(input), meant);
    Ok(())
}

fn two_countries() -> impl Strategy<Value = Vec<Country>> {
    subsequence(&COUNTRIES[..], 2).prop_shuffle()
}

#[test]
fn a_third_column_may_have_one_character_in_each_cell() {
    let [german, russian, korean] = [0, 2, 6].map(|place| COUNTRIES[place]);
    let surnames = "김 이 박 최 정 강 조 윤".split(' ').cycle();
    let cells = (0..ROWS).zip(surnames).flat_map(|(row, surname)| {
        let (name, town) = (legacy(value(russian, row, 0), russian), legacy(value(german, row, 1), german));
        [name, sound(";"), town, sound(";"), legacy(surname, korean), sound("\n")]
    });
    let (input, meant): (Vec<_>, String) = cells.unzip();
    assert_eq!(clean(input.concat()), meant);
}

proptest! {
    #![proptest_config(support::seeded(100))]

    #[test]
    fn each_column_may_have_its_own_encoding(countries in two_countries(), layout in select(&LAYOUTS[..])) {
        check(layout, |row, column| legacy(value(countries[column], row, column), countries[column]))?;
    }

    #[test]
    fn each_row_may_have_its_own_encoding(countries in two_countries(), layout in select(&LAYOUTS[..]), turns: [bool; ROWS]) {
        let country = |row: usize| countries[usize::from(turns[row])];
        check(layout, |row, column| legacy(value(country(row), row, column), country(row)))?;
    }

    #[test]
    fn each_cell_may_have_its_own_history(
        country in select(&COUNTRIES[..]),
        layout in select(&LAYOUTS[..]),
        ways in vec(0..3, 2 * ROWS),
    ) {
        check(layout, |row, column| match (ways[2 * row + column], value(country, row, column)) {
            (0, text) => sound(text),
            (1, text) => legacy(text, country),
            (_, text) => mojibake(text, "UTF-8"),
        })?;
    }

    #[test]
    fn one_misread_column_is_repaired(country in select(&COUNTRIES[..]), layout in select(&LAYOUTS[..]), damaged in 0..2usize) {
        let cell = |row, column| match value(country, row, column) {
            text if column == damaged => mojibake(text, country.0),
            text => sound(text),
        };
        // A name may pass for one of another language, and then stays as it is.
        let (input, meant) = table(layout, cell);
        let (input, cleaned) = (String::from_utf8(input.clone()).unwrap(), clean(input));
        let words = |text: &str| Vec::from_iter(text.split(|char: char| char < '0' || char == ';').map(String::from));
        let rows = words(&cleaned).into_iter().zip(words(&meant)).filter(|(cleaned, meant)| cleaned != meant);
        let left = Vec::from_iter(rows.map(|(cleaned, _)| cleaned));
        prop_assert!(left.len() <= ROWS / 4 && left.iter().all(|word| input.contains(word)), "{left:?}");
    }

    #[test]
    fn a_cut_character_is_marked_and_nothing_is_invented(
        country in select(&COUNTRIES[..]),
        layout in select(&LAYOUTS[..]),
        cuts in vec(0..8usize, ROWS),
    ) {
        check(layout, |row, column| {
            let text = value(country, row, column);
            let inside = (0..text.len()).filter(|&at| !text.is_char_boundary(at)).nth(cuts[row]);
            let bytes = &text.as_bytes()[..inside.filter(|_| row % 3 == column).unwrap_or(text.len())];
            (bytes.into(), String::from_utf8_lossy(bytes).into())
        })?;
    }
}

#[test]
fn a_long_mixed_feed_is_right_in_every_window_and_for_any_chunks() {
    let (mut input, mut meant) = (Vec::new(), String::new());
    for row in 0..12_000 {
        let (first, second) = (COUNTRIES[1], COUNTRIES[2 + row / 5000]);
        for (bytes, text) in
            [legacy(value(first, row, 0), first), sound(";"), legacy(value(second, row, 1), second), sound("\n")]
        {
            input.extend(bytes);
            meant += &text;
        }
    }
    assert!(clean(&input) == meant);
    assert!(stream(&mut Cleaner::new(CleanOptions::default()), &input, 777, 999).0 == meant.as_bytes());
}
