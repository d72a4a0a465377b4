//! The converters other than glibc's that the tables are read from.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

fn only_char(text: &str) -> Option<char> {
    text.parse().ok()
}

pub fn web_read(encoding: &'static encoding_rs::Encoding, code: &[u8]) -> Option<char> {
    only_char(&encoding.decode_without_bom_handling_and_without_replacement(code)?)
}

pub fn web_write(encoding: &'static encoding_rs::Encoding, c: char) -> Option<Vec<u8>> {
    let text = c.to_string();
    let (code, _, unmappable) = encoding.encode(&text);
    (!unmappable).then(|| code.into_owned())
}

fn run(program: &str, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut child = (Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
        .unwrap_or_else(|error| panic!("{program}: {error}"));
    let mut stdin = child.stdin.take().expect("piped");
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).expect("it reads its input"));
        child.wait_with_output().expect("it ends")
    });
    assert!(output.status.success(), "{program} {arguments:?}");
    output.stdout
}

/// What ICU reads each code as. `separator` is the encoding's line feed.
pub fn icu_read(name: &str, separator: u8, codes: &[Vec<u8>]) -> Vec<Option<char>> {
    let others: Vec<&[u8]> = codes.iter().map(Vec::as_slice).filter(|code| *code != [separator]).collect();
    // An escape is several characters, so it cannot pass for a mapping.
    let text = run("uconv", &["-f", name, "-t", "UTF-8", "--from-callback", "escape-c"], &others.join(&separator));
    let text = String::from_utf8(text).expect("UTF-8");
    assert_eq!(text.split('\n').count(), others.len());
    let mut lines = text.split('\n');
    codes.iter().map(|code| if *code == [separator] { Some('\n') } else { only_char(lines.next()?) }).collect()
}

/// What ICU writes for each character, in an encoding that extends ASCII; nothing where it has no mapping.
pub fn icu_write(name: &str, chars: &[char]) -> Vec<Vec<u8>> {
    let text: String = chars.iter().flat_map(|&c| [c, '\n']).collect();
    let codes = run("uconv", &["-f", "UTF-8", "-t", name, "--to-callback", "skip"], text.as_bytes());
    codes.split(|&byte| byte == b'\n').take(chars.len()).map(<[u8]>::to_vec).collect()
}

/// What Python reads the 256 bytes of a page as.
pub fn python_page(name: &str) -> String {
    let program = format!("import sys; sys.stdout.buffer.write(bytes(range(256)).decode('{name}').encode())");
    String::from_utf8(run("python3", &["-c", &program], b"")).expect("UTF-8")
}

/// What Java reads the 256 bytes of a page as, with U+FFFD for the unassigned ones.
pub fn java_page(name: &str) -> String {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/tables/Page.java");
    String::from_utf8(run("java", &[program, name], b"")).expect("UTF-8")
}

/// What YAZ reads some MARC-8 as.
pub fn yaz_read(bytes: &[u8]) -> String {
    String::from_utf8(run("yaz-iconv", &["-f", "marc8", "-t", "utf8"], bytes)).expect("UTF-8")
}
