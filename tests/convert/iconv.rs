//! The iconv interface beside glibc's: the same result, errno, pointers and bytes, but for the listed differences.
//! `CHARWIRE_SHOW=TEXT` prints the calls behind the lines that start with that text.

use crate::descriptor::{Call, Descriptor};
use crate::differences::{Report, assert_lines_are};
use crate::support::run;
use charwire::Encoding;
use libc::{E2BIG, EINVAL};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

const KNOWN: &str = include_str!("iconv-differences.txt");

/// Ours and glibc's.
struct Both([Descriptor; 2]);

impl Both {
    fn open(from: &str, to: &str) -> Option<Self> {
        Some(Self([Descriptor::of_charwire(from, to)?, Descriptor::of_glibc(from, to)?]))
    }

    fn whole(&self, input: &[u8]) -> [Call; 2] {
        self.0.each_ref().map(|descriptor| descriptor.whole(input))
    }
}

fn glibc_names() -> Vec<String> {
    let list = run(Command::new("iconv").arg("-l"));
    list.split([' ', ',', '\n']).filter(|name| !name.is_empty()).map(|name| name.trim_end_matches('/').into()).collect()
}

/// Each name that both open, with the title that its differences are listed under.
fn shared_names() -> Vec<(String, String)> {
    let is_shared = |name: &String| Both::open(name, "UTF-8").is_some();
    let ours = |name: &str| Encoding::for_name(name).filter(|_| !name.ends_with("EXT")).map(Encoding::name);
    let title = |name: &str| ours(name).map_or_else(|| name.replace("ISO2022CN", "ISO-2022-CN-"), String::from);
    glibc_names().into_iter().filter(is_shared).map(|name| (title(&name), name)).collect()
}

fn show(line: &str, details: std::fmt::Arguments) {
    if std::env::var("CHARWIRE_SHOW").is_ok_and(|start| line.starts_with(&start)) {
        eprintln!("{line}: {details}");
    }
}

/// What glibc writes each character as, of those that it writes.
fn repertoire(writer: &Descriptor) -> BTreeMap<char, Vec<u8>> {
    chars(writer).filter_map(|c| Some((c, writer.convert(c.to_string().as_bytes())?))).collect()
}

/// The BMP, the ends of the other planes, and all of the second if the charset has any ideographs.
fn chars(writer: &Descriptor) -> impl Iterator<Item = char> + use<> {
    let last_ideograph = if writer.convert("一".as_bytes()).is_some() { '\u{2FFFF}' } else { '\u{20000}' };
    let ends = ['\u{10000}', '😀', '\u{E0001}', '\u{E007F}', '\u{E0080}', '\u{F0000}', '\u{10FFFF}'];
    ('\0'..='\u{FFFF}').chain('\u{20000}'..=last_ideograph).chain(ends)
}

/// The bytes after which one or two more make a code, where that is not the start of the input.
fn prefixes(title: &str) -> Vec<Vec<u8>> {
    let escapes = |ends: &[&str]| ends.iter().map(|end| format!("\x1B{end}").into_bytes()).collect();
    match title {
        "EUC-JP" | "EUC-JP-MS" | "EUC-JIS-2004" => vec![vec![0x8F]],
        "EUC-TW" => (0xA1..=0xB0).map(|plane| vec![0x8E, plane]).collect(),
        "ISO-2022-JP" => escapes(&["$B", "$@", "(J"]),
        "ISO-2022-JP-2" => escapes(&["$B", "(J", "(I", "$A", "$(C", "$(D", ".A\x1BN", ".F\x1BN"]),
        "ISO-2022-JP-3" => escapes(&["$B", "(J", "(I", "$(O", "$(Q", "$(P"]),
        "ISO-2022-KR" => escapes(&["$)C\x0E"]),
        "ISO-2022-CN" => escapes(&["$)A\x0E", "$)G\x0E", "$*H\x1BN"]),
        "IBM930" | "IBM933" | "IBM935" | "IBM937" | "IBM939" => vec![vec![0x0E]],
        _ => vec![],
    }
}

#[test]
#[ignore = "the differences listed are those from glibc 2.36"]
fn every_code_of_every_shared_name() {
    let (mut report, names) = (Report::default(), shared_names());
    assert!(names.len() > 600, "{}", names.len());
    for (title, name) in &names {
        let mut compare = |verb: &str, both: &Both, key: u64, input: &[u8]| {
            let [ours, theirs] = both.whole(input);
            if ours != theirs {
                show(&format!("{title} {verb}"), format_args!("{name} {input:02X?} {ours:02X?} {theirs:02X?}"));
                let kind = match (ours.result, theirs.result) {
                    (Ok(_), Ok(_)) => "otherwise",
                    (Ok(_), Err(_)) => "more",
                    (Err(_), Ok(_)) => "less",
                    (Err(_), Err(_)) => "with another error",
                };
                report.note(format!("{title} {verb} {kind}"), key);
            }
            theirs
        };
        let (reader, writer) = (Both::open(name, "UTF-8").unwrap(), Both::open("UTF-8", name).unwrap());
        let write = |c: char| compare("writes", &writer, c.into(), c.to_string().as_bytes()).output;
        let long_codes = Vec::from_iter(chars(&writer.0[1]).map(write).filter(|code| code.len() > 1));
        // A new one for each BOM, since glibc's keeps the byte order after a reset.
        let mut read = |code: &[u8]| {
            let fresh = code.starts_with(b"\xFE\xFF").then(|| Both::open(name, "UTF-8").unwrap());
            let key = code.iter().fold(0, |key, &byte| key << 8 | u64::from(byte));
            compare("reads", fresh.as_ref().unwrap_or(&reader), key, code).result == Err(EINVAL)
        };
        for prefix in [vec![]].into_iter().chain(prefixes(title)) {
            for first in 0..=255 {
                if read(&[&prefix[..], &[first]].concat()) {
                    (0..=255).for_each(|second| _ = read(&[&prefix[..], &[first, second]].concat()));
                }
            }
        }
        long_codes.iter().for_each(|code| _ = read(code));
    }
    report.assert_is(KNOWN.split_once("## Streams").unwrap().0);
}

/// Drives both as a careful caller would: it keeps a cut tail, and steps over a bad byte. Gives the first difference.
fn drive(both: &Both, input: &[u8], random: &mut TestRng) -> Option<(Vec<u8>, usize, [Call; 2])> {
    let (most_input, most_room) = ([4, 40, 40_000][below(random, 3)], [9, 40, 40_000][below(random, 3)]);
    let (mut start, mut end, mut is_behind) = (0, 0, false);
    loop {
        let is_flush = end == input.len() && !is_behind;
        if !is_behind {
            end = input.len().min(end + 1 + below(random, most_input));
        }
        let (piece, room) = (&input[start..end], below(random, most_room));
        let calls = both.0.each_ref().map(|descriptor| descriptor.call((!is_flush).then_some(piece), room));
        if calls[0] != calls[1] {
            return Some((piece.into(), room, calls));
        }
        start += calls[0].consumed;
        is_behind = match calls[0].result {
            Err(E2BIG) => !is_flush,
            _ if is_flush => return None,
            Ok(_) | Err(EINVAL) => false,
            Err(_) => {
                start = end.min(start + 1);
                start < end
            }
        };
    }
}

fn below(random: &mut TestRng, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

/// Runs of the characters given and of ASCII, with the marks and letters that may pair.
fn text(chars: &[char], random: &mut TestRng) -> String {
    let mut text = String::new();
    for _ in 0..[3, 20, 300][below(random, 3)] {
        let word = match below(random, 8) {
            0..3 => ["plain text ", "a", "\n", "1, 2. ", "-+&\\~"][below(random, 5)].into(),
            3 => ["か\u{309A}", "か", "Ê\u{304}", "ê", "e\u{323}", "ש\u{5BC}\u{5C1}"][below(random, 6)].into(),
            _ => String::from_iter(chars[below(random, chars.len())..].iter().take(1 + below(random, 12))),
        };
        text.extend(word.chars().filter(|c| chars.binary_search(c).is_ok()));
    }
    text
}

#[test]
#[ignore = "the differences listed are those from glibc 2.36"]
fn seeded_streams_with_cuts_faults_and_small_buffers() {
    let (mut found, mut seen) = (BTreeMap::<String, BTreeSet<&str>>::new(), BTreeSet::new());
    for (title, name) in shared_names() {
        let writer = Descriptor::of_glibc("UTF-8", &name).unwrap();
        // One name of each charset.
        let probe = ["\\", "€", "①", "é", "Ґ", "ў", "Ð", "ё", "丨"].map(|text| writer.convert(text.as_bytes()));
        if !seen.insert((title.clone(), probe)) {
            continue;
        }
        let is_plain = |(c, code): &(char, Vec<u8>)| !code.is_empty() && !matches!(c, '\x0E' | '\x0F' | '\x1B');
        let chars = Vec::from_iter(repertoire(&writer).into_iter().filter(is_plain).map(|(c, _)| c));
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
        for (verb, kind) in ["reading", "writing"].into_iter().flat_map(|verb| KINDS.map(|kind| (verb, kind))) {
            for _ in 0..40 {
                let mut text = text(&chars, &mut random);
                if verb == "writing" && kind != "sound" {
                    let at = text.char_indices().map(|(at, _)| at).take(1 + below(&mut random, 40)).last();
                    text.insert(at.unwrap_or(0), ['ᚠ', '😀'][below(&mut random, 2)]);
                }
                let mut input = if verb == "reading" { writer.whole(text.as_bytes()).output } else { text.into() };
                for _ in 0..if kind == "sound" { 0 } else { 1 + below(&mut random, 3) } {
                    input.insert(below(&mut random, input.len() + 1), random.next_u32() as u8);
                }
                let other = ["UTF-8", "UTF-16BE"][below(&mut random, 2)];
                let (from, to) = if verb == "reading" { (&*name, other) } else { ("UTF-8", &*name) };
                let both = Both::open(from, &format!("{to}//{}", if kind == "ignoring" { "IGNORE" } else { "" }));
                if let Some((piece, room, calls)) = drive(&both.unwrap(), &input, &mut random) {
                    let line = format!("{title} {verb}");
                    show(&format!("{line} {kind}"), format_args!("{from} {to} {piece:02X?} into {room}: {calls:02X?}"));
                    found.entry(line).or_default().insert(kind);
                }
            }
        }
    }
    let lines = found.iter().map(|(line, kinds)| format!("{line}: {}", Vec::from_iter(kinds.clone()).join(" ")));
    assert_lines_are(lines.collect(), KNOWN.split_once("## Streams").unwrap().1);
}

/// Without faults, with them, and with them under `//IGNORE`.
const KINDS: [&str; 3] = ["sound", "faulty", "ignoring"];

#[test]
#[ignore = "needs glibc's list of modules"]
fn every_alias_of_a_charset_opens_if_one_does() {
    let folder = format!("/usr/lib/{}-linux-gnu/gconv", std::env::consts::ARCH);
    let list = ["gconv-modules", "gconv-modules.d/gconv-modules-extra.conf"]
        .map(|file| std::fs::read_to_string(format!("{folder}/{file}")).unwrap())
        .concat();
    let mut count = 0;
    for line in list.lines() {
        if let ["alias", alias, name] =
            Vec::from_iter(line.split_whitespace().map(|word| word.trim_end_matches('/')))[..]
        {
            assert_eq!(Encoding::for_name(alias).is_some(), Encoding::for_name(name).is_some(), "{line}");
            count += 1;
        }
    }
    assert!(count > 800);
}

#[test]
fn every_name_of_ours_opens() {
    for name in Encoding::all().flat_map(|encoding| encoding.aliases().chain([encoding.name()])) {
        let [writer, reader] = [("UTF-8", name), (name, "UTF-8")].map(|(from, to)| Descriptor::of_charwire(from, to));
        let bytes = writer.and_then(|writer| writer.convert(b"A1"));
        assert_eq!(reader.zip(bytes).and_then(|(reader, bytes)| reader.convert(&bytes)), Some(b"A1".into()), "{name}");
    }
}
