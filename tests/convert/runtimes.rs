//! Other runtimes, given the names that `name_in` answers, read what charwire writes.

use crate::differences::{Report, read, write};
use crate::support::{from_hex, project, run};
use charwire::{Encoding, Runtime};
use std::fs;
use std::process::Command;

const KNOWN: &str = include_str!("runtime-differences.txt");

/// The characters that come back, with their bytes. Runtimes disagree on controls and private use.
fn repertoire(encoding: Encoding) -> Vec<(char, Vec<u8>)> {
    let step = if write(encoding, 'ᚠ').is_some() { 97 } else { 1 };
    let chars = (' '..='\u{2FFFF}').step_by(step);
    let chars = chars.filter(|c| !c.is_control() && !matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{FEFF}'));
    let comes_back = |(c, code): &(char, Vec<u8>)| read(encoding, code).is_some_and(|text| text.ends_with(*c));
    chars.filter_map(|c| Some((c, write(encoding, c)?))).filter(comes_back).collect()
}

/// A name, and codes to read under it.
type Job = (&'static str, Vec<Vec<u8>>);

fn compare(runtime: Runtime, read_all: impl FnOnce(&[Job]) -> Vec<Option<String>>) {
    let named = Encoding::all().filter_map(|encoding| Some((encoding, encoding.name_in(runtime)?)));
    let named = Vec::from_iter(named.map(|(encoding, name)| (encoding, name, repertoire(encoding))));
    let jobs = named.iter().map(|(_, name, chars)| (*name, chars.iter().map(|(_, code)| code.clone()).collect()));
    let (mut answers, mut report) = (read_all(&Vec::from_iter(jobs)).into_iter(), Report::default());
    for (encoding, _, chars) in &named {
        for (c, _) in chars {
            let line = |kind| format!("{} {encoding} {kind}", runtime.name());
            match answers.next().unwrap().filter(|text| !text.contains(['\u{FFFD}', '\x1A'])) {
                None => report.note(line("lacks"), (*c).into()),
                Some(text) if text != c.to_string() => report.note(line("reads otherwise"), (*c).into()),
                Some(_) => {}
            }
        }
    }
    let own = KNOWN.lines().filter(|line| line.starts_with(runtime.name()));
    report.assert_is(&Vec::from_iter(own).join("\n"));
}

/// Runs a program on a file with a name and a code in hex on each line. It prints each code's UTF-8 in hex, or `-`.
fn ask(program: &str, script: &str, arguments: &[&str], jobs: &[Job]) -> Vec<Option<String>> {
    let hex = |code: &[u8]| String::from_iter(code.iter().map(|byte| format!("{byte:02x}")));
    let lines = jobs.iter().flat_map(|(name, codes)| codes.iter().map(move |code| format!("{name} {}\n", hex(code))));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, String::from_iter(lines)).unwrap();
    let script = project("tests/convert/readers").join(script);
    let answers = run(Command::new(program).arg(script).args(arguments).arg(file.path()));
    answers.lines().map(|line| (line != "-").then(|| String::from_utf8(from_hex(line)).unwrap())).collect()
}

#[test]
fn every_name_opens_here() {
    for encoding in Encoding::all() {
        for name in Runtime::ALL.iter().filter_map(|&runtime| encoding.name_in(runtime)) {
            let other = Encoding::for_name(name).unwrap_or_else(|| panic!("{name}"));
            if ["latin1", "ucs2", "utf16", "utf32"].contains(&name) {
                assert_eq!(encoding.name_in(Runtime::MySql), Some(name));
                continue;
            }
            for c in "Aéжαשกอ中한".chars() {
                let text = write(encoding, c).map(|code| read(other, &code).unwrap_or_default());
                assert!(text.is_none_or(|text| text.ends_with(c)), "{c} of {encoding} as {name}");
            }
        }
    }
    assert_eq!("PostgreSQL".parse(), Ok(Runtime::PostgreSql));
    assert!("perl".parse::<Runtime>().is_err());
}

#[test]
fn a_browser() {
    let read = |name: &str, code: &[u8]| {
        let encoding = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap();
        Some(encoding.decode_with_bom_removal(code).0.into_owned())
    };
    compare(Runtime::Browser, |jobs| {
        jobs.iter().flat_map(|(name, codes)| codes.iter().map(|code| read(name, code))).collect()
    });
}

#[test]
#[ignore = "the differences listed are those from Python 3.11"]
fn python() {
    compare(Runtime::Python, |jobs| ask("python3", "read.py", &["python"], jobs));
}

#[test]
#[ignore = "the differences listed are those from ICU 72"]
fn icu() {
    compare(Runtime::Icu, |jobs| ask("python3", "read.py", &["icu"], jobs));
}

#[test]
#[ignore = "the differences listed are those from PostgreSQL 15"]
fn postgresql() {
    compare(Runtime::PostgreSql, |jobs| ask("python3", "read.py", &["postgresql"], jobs));
}

#[test]
#[ignore = "the differences listed are those from Java 17"]
fn java() {
    compare(Runtime::Java, |jobs| ask("java", "Read.java", &[], jobs));
}

#[test]
#[ignore = "the differences listed are those from MySQL 8.4"]
fn mysql() {
    compare(Runtime::MySql, |jobs| ask("python3", "read.py", &["mysql"], jobs));
}

#[test]
#[ignore = "the differences listed are those from Ruby 3.1"]
fn ruby() {
    compare(Runtime::Ruby, |jobs| ask("ruby", "read.rb", &[], jobs));
}

#[test]
#[ignore = "needs Python, Java and Ruby"]
fn a_bom_is_no_part_of_the_text_under_the_name_for_it() {
    for (runtime, program, script, arguments) in [
        (Runtime::Python, "python3", "read.py", &["python"][..]),
        (Runtime::Icu, "python3", "read.py", &["icu"]),
        (Runtime::Java, "java", "Read.java", &[]),
        (Runtime::Ruby, "ruby", "read.rb", &[]),
    ] {
        let mut encodings = vec![Encoding::UTF_16LE, Encoding::UTF_16BE, Encoding::UTF_32LE, Encoding::UTF_32BE];
        encodings.extend((runtime == Runtime::Python).then_some(Encoding::UTF_8));
        let job = |&encoding: &Encoding| {
            let code = ['\u{FEFF}', 'é'].map(|c| write(encoding, c).unwrap()).concat();
            (encoding.name_with_bom_in(runtime).unwrap(), vec![code])
        };
        let answers = ask(program, script, arguments, &Vec::from_iter(encodings.iter().map(job)));
        assert_eq!(answers, vec![Some("é".into()); encodings.len()], "{runtime:?}");
    }
}
