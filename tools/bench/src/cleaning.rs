//! How often a cleaner harms sound text, and how often it undoes a misreading.

use crate::corpus::Sentences;
use crate::ffi::Converter;
use crate::ffi::charwire::{Conversion, Text};
use crate::python::Peer;
use crate::snippets::Prose;
use crate::table::{Better, Table};
use std::collections::BTreeSet;
use std::ffi::CStr;

const CLEANERS: [&str; 2] = ["charwire", "ftfy"];
/// For each language and accident.
const LINES: usize = 50;

/// The encoding that a text was in, the one that it was read as, and its languages.
type Accidents = &'static [(&'static CStr, &'static CStr, &'static str)];

const ACCIDENTS: [(&str, Accidents); 5] = [
    (
        "UTF-8 read as a single-byte page",
        &[
            (c"UTF-8", c"windows-1252", "de el fr ja pl ru tr vi"),
            (c"UTF-8", c"ISO-8859-1", "es ko sv"),
            (c"UTF-8", c"windows-1250", "cs hu"),
            (c"UTF-8", c"windows-1251", "bg uk"),
            (c"UTF-8", c"macintosh", "fr pt"),
            (c"UTF-8", c"IBM437", "de zh-Hans"),
        ],
    ),
    (
        "Legacy text read as windows-1252",
        &[
            (c"windows-1250", c"windows-1252", "cs pl"),
            (c"windows-1251", c"windows-1252", "ru"),
            (c"windows-1253", c"windows-1252", "el"),
            (c"windows-1254", c"windows-1252", "tr"),
            (c"windows-1255", c"windows-1252", "he"),
            (c"IBM850", c"windows-1252", "de"),
            (c"macintosh", c"windows-1252", "fr"),
            (c"GBK", c"windows-1252", "zh-Hans"),
        ],
    ),
    (
        "Legacy text read as another single-byte page",
        &[
            (c"KOI8-R", c"windows-1251", "ru"),
            (c"windows-1251", c"KOI8-R", "ru"),
            (c"IBM866", c"windows-1251", "ru"),
            (c"IBM866", c"IBM437", "ru"),
            (c"windows-1252", c"IBM850", "de"),
            (c"windows-1252", c"macintosh", "fr"),
            (c"ISO-8859-2", c"windows-1250", "cs"),
            (c"Shift_JIS", c"IBM437", "ja"),
            (c"GBK", c"IBM437", "zh-Hans"),
        ],
    ),
    (
        "Text read as a set of East Asia",
        &[
            (c"UTF-8", c"GBK", "fr ru zh-Hans"),
            (c"UTF-8", c"Shift_JIS", "de ja"),
            (c"UTF-8", c"Big5", "es"),
            (c"UTF-8", c"CP949", "pt"),
            (c"Big5", c"GBK", "zh-Hant"),
            (c"Shift_JIS", c"GBK", "ja"),
        ],
    ),
    ("8-bit text read as UTF-16", &[(c"windows-1252", c"UTF-16LE", "en fr"), (c"UTF-8", c"UTF-16BE", "en")]),
];

/// The share of sound inputs that change, of damaged ones that come back, and of those that are garbled further.
pub fn tables(sentences: &Sentences) -> [Table; 3] {
    let mut ftfy = Peer::start("ftfy");
    let mut clean = |text: &str| {
        [Some(Text::clean(text.as_bytes()).string()), ftfy.as_mut().map(|ftfy| ftfy.ask(text.as_bytes()).to_owned())]
    };

    let mut harmed = Table::new("Sound text", "changed in a million", &CLEANERS, Better::Lower, 0);
    for (name, inputs) in sound(sentences) {
        let changed = Vec::from_iter(inputs.iter().map(|input| clean(input).map(|output| Some(output? != *input))));
        harmed.push_shares(format!("{} {name}", harmed.format(inputs.len() as f64)), &changed, 1e6);
    }

    let mut repaired = Table::new("Mojibake", "% exactly right", &CLEANERS, Better::Higher, 1);
    let mut garbled = Table::new("Mojibake", "% garbled further", &CLEANERS, Better::Lower, 1);
    for (name, accidents) in ACCIDENTS {
        let (mut right, mut worse) = (Vec::new(), Vec::new());
        for (meant, damaged) in misread(sentences, accidents) {
            let outputs = clean(&damaged);
            right.push(outputs.clone().map(|output| Some(output? == meant)));
            worse.push(outputs.map(|output| output.map(|output| output != meant && output != damaged)));
        }
        repaired.push_shares(name, &right, 100.);
        garbled.push_shares(name, &worse, 100.);
    }
    [harmed, repaired, garbled]
}

/// Distinct inputs with more than ASCII.
fn sound(sentences: &Sentences) -> [(&str, BTreeSet<String>); 4] {
    let is_fit = |text: &&str| !text.is_ascii() && !text.contains(char::is_control);
    let lines = || sentences.values().flatten().map(String::as_str).filter(is_fit);
    let words = || lines().flat_map(str::split_whitespace).filter(is_fit);
    [
        ("lines", lines().map(String::from).collect()),
        ("lines in capitals", lines().map(str::to_uppercase).collect()),
        ("words, each alone", words().map(String::from).collect()),
        ("words after `\\n` in a string", words().map(|word| format!("\"Error\\n{word}\"")).collect()),
    ]
}

/// Lines, and what an accident makes of them. Those that it leaves alone or loses bytes of are left out.
fn misread(sentences: &Sentences, accidents: Accidents) -> impl Iterator<Item = (String, String)> {
    let cases = accidents.iter().flat_map(|&(was, read_as, tags)| tags.split(' ').map(move |tag| (was, read_as, tag)));
    cases.flat_map(|(was, read_as, tag)| {
        let (mut writer, mut reader) = (Conversion::open(c"UTF-8", was), Conversion::open(read_as, c"UTF-8"));
        let damage = |line: &str| {
            let damaged = String::from_utf8(reader.output(&writer.output(line.as_bytes())?)?).ok()?;
            (damaged != line).then(|| (line.to_owned(), damaged))
        };
        Vec::from_iter(Prose::new(sentences, tag, was).text.lines().filter_map(damage).take(LINES))
    })
}
