//! Compares an encoding with another party's idea of it, and names the differences briefly.

use charwire::{Converter, Encoding};
use std::collections::BTreeSet;

/// One short input at a time, with nothing allocated but the result.
pub fn convert_one(from: Encoding, to: Encoding, input: &[u8]) -> Option<Vec<u8>> {
    let (mut converter, mut buffer) = (Converter::new(from, to), [0; 64]);
    converter.set_keep_bom(true);
    let first = converter.convert(input, &mut buffer);
    first.result.ok()?;
    let last = converter.finish(&mut buffer[first.written..]);
    last.result.ok().map(|()| buffer[..first.written + last.written].to_vec())
}

pub fn read(encoding: Encoding, code: &[u8]) -> Option<String> {
    convert_one(encoding, Encoding::UTF_8, code).map(|text| String::from_utf8(text).unwrap())
}

pub fn write(encoding: Encoding, c: char) -> Option<Vec<u8>> {
    convert_one(Encoding::UTF_8, encoding, c.encode_utf8(&mut [0; 4]).as_bytes())
}

/// The differences found, a line for each encoding and kind.
#[derive(Default)]
pub struct Report(std::collections::BTreeMap<String, BTreeSet<u64>>);

impl Report {
    /// Notes how our result for a code or a character differs from theirs, if it does.
    fn compare<T: PartialEq>(&mut self, title: &str, verb: &str, key: u64, ours: Option<T>, theirs: Option<T>) {
        let kind = match (ours, theirs) {
            (ours, theirs) if ours == theirs => return,
            (Some(_), None) => "more",
            (None, _) => "less",
            _ => "otherwise",
        };
        self.note(format!("{title} {verb} {kind}"), key);
    }

    pub fn note(&mut self, line: String, key: u64) {
        self.0.entry(line).or_default().insert(key);
    }

    pub fn compare_reading(&mut self, title: &str, encoding: Encoding, code: &[u8], theirs: Option<String>) {
        let key = code.iter().fold(0, |key, &byte| key << 8 | u64::from(byte));
        self.compare(title, "reads", key, read(encoding, code), theirs);
    }

    pub fn compare_writing(&mut self, title: &str, encoding: Encoding, c: char, theirs: Option<Vec<u8>>) {
        self.compare(title, "writes", c.into(), write(encoding, c), theirs);
    }

    #[track_caller]
    pub fn assert_is(&self, known: &str) {
        let line = |(title, keys): (&String, &BTreeSet<u64>)| {
            let hex: Vec<_> = keys.iter().map(|key| format!("{key:02X}")).collect();
            match &hex[..] {
                [first, .., last] if hex.len() > 12 => format!("{title}: {} from {first} to {last}", hex.len()),
                _ => format!("{title}: {}", hex.join(" ")),
            }
        };
        assert_lines_are(self.0.iter().map(line).collect(), known);
    }
}

/// Fails unless the lines are just those in the file, whose `#` lines are comments.
#[track_caller]
pub fn assert_lines_are(found: BTreeSet<String>, known: &str) {
    let known = known.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect();
    let list = |a: &BTreeSet<String>, b| a.difference(b).map(|line| format!("{line}\n")).collect::<String>();
    assert!(found == known, "not listed:\n{}listed, but not found:\n{}", list(&found, &known), list(&known, &found));
}
