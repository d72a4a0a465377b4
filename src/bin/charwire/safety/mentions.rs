//! The general check for a line that names the file's old encoding, as mail, vCards and programs do.

use super::formats::compile;
use crate::reading::{Part, Verdict, convert_all, encode, without_bom};
use charwire::{Encoding, Kind};
use regex::bytes::Regex;
use std::path::Path;
use std::sync::LazyLock;

/// Whatever follows these words names an encoding, if it can.
static INTRODUCED: LazyLock<Regex> = LazyLock::new(|| {
    compile(r#"(?i)(?:char(?:acter)?[ _-]?set|code[ _-]?(?:page|set)|coding|chcp|ccsid|cpg)[\s"':=(>_-]{0,8}([\w-]+)"#)
});
/// These are names wherever they stand.
static UNMISTAKABLE: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?ix) iso[-_\ ]?8859[-_\ p]?\d\d? | (windows-|ansi_|mswin)\d{3,4} | koi8[-_]?[ru]? | shift[-_]?jis | euc[-_]?(jp|kr|cn|tw)
        | iso-2022-(jp|kr|cn) | gb_?2312 | gb18030 | ks_c_5601 | tis-?620 | mac[-_]?(roman|cyrillic) | utf-?(8|16|32)([lb]e)?
        | (?<short> (\b|_)((cp|win|ibm|ms)[-_]?\d{3,4} | latin[-_]?\d\d? | 8859[-_/]\d\d? | [su]jis | gbk | big-?5)\b )",
    )
});
/// In capitals, a short name may be an article's number or a school subject, unless its line has one of these.
static CONTEXT: LazyLock<Regex> =
    LazyLock::new(|| compile(r"(?i)enc|decod|char|conv|locale|lang|names|set\b|utf|page"));
/// What stands for the page of whatever system wrote the file.
const SYSTEM_PAGES: [&str; 6] = ["ansi", "oem", "dos", "windows", "ibmpc", "pc8"];
/// How far around a name its context is looked for, and how much text tells whether two encodings read it alike.
const NEAR: usize = 100;
const SAMPLE: usize = 4096;

pub struct Mention {
    pub line: u64,
    pub name: String,
    /// `None` for the system's page.
    encoding: Option<Encoding>,
}

/// The first mention of each encoding in a result.
#[derive(Default)]
pub struct Mentions {
    found: Vec<Mention>,
    /// The first text that goes beyond ASCII.
    sample: Vec<u8>,
}

impl Mentions {
    pub fn take_sample(&mut self, part: &Part) {
        if self.sample.is_empty()
            && let Some(high) = part.text.iter().position(|byte| !byte.is_ascii())
        {
            self.sample.extend(part.bytes[high * part.width..].iter().take(SAMPLE));
        }
    }

    /// In a page that has declared its encoding, a name that stands among words `is_prose`.
    pub fn scan(&mut self, part: &Part, is_prose: bool) {
        let text = part.text;
        let introduced = INTRODUCED.captures_iter(text).filter_map(|found| found.get(1));
        let unmistakable = UNMISTAKABLE.captures_iter(text).filter_map(|found| {
            let name = Some(found.get_match()).filter(|name| !is_prose || !text[..name.start()].ends_with(b" "))?;
            let line_start = text[..name.start()].iter().rev().take(NEAR).take_while(|&&byte| byte != b'\n').count();
            let line_end = text[name.end()..].iter().take(NEAR).take_while(|&&byte| byte != b'\n').count();
            let line = &text[name.start() - line_start..name.end() + line_end];
            let is_plain = found.name("short").is_none()
                || name.as_bytes().iter().any(u8::is_ascii_lowercase) && !name.as_bytes()[0].is_ascii_uppercase();
            (is_plain || line.trim_ascii() == name.as_bytes() || CONTEXT.is_match(line)).then_some(name)
        });
        for found in introduced.chain(unmistakable) {
            let name = String::from_utf8_lossy(found.as_bytes());
            let (encoding, small) = (named(&name), name.to_ascii_lowercase());
            let is_name =
                encoding.is_some() || SYSTEM_PAGES.iter().any(|page| small == *page || small.starts_with("windows"));
            if is_name && self.found.iter().all(|earlier| earlier.encoding != encoding) {
                self.found.push(Mention { line: part.line(found.start()), name: name.into(), encoding });
            }
        }
    }

    /// The first that was true of the `old` file, and is not of a result in `target`.
    pub fn first_false(&self, old: Verdict, target: Encoding) -> Option<&Mention> {
        let was_true = |mention: &&Mention| match (mention.encoding, old.encoding) {
            (Some(named), _) if named == Encoding::US_ASCII || self.share_read_right(named, target, target) == 1. => {
                false
            }
            _ if old.kind == Kind::Mixed => true,
            (_, None) => false,
            (None, Some(old_encoding)) => old.kind != Kind::Unicode && old_encoding != Encoding::US_ASCII,
            (Some(named), Some(old)) => self.share_read_right(named, old, target) >= 0.5,
        };
        self.found.iter().filter(was_true).min_by_key(|mention| mention.line)
    }

    /// How much of the text beyond ASCII, written in `actual`, reads right as `named`. Latin-1 is said of windows-1252.
    pub fn share_read_right(&self, named: Encoding, actual: Encoding, target: Encoding) -> f64 {
        let is_kept = |text: &str| convert_all(&encode(text, actual), named, Encoding::UTF_8) == text.as_bytes();
        // A name of UTF-16 seldom tells the byte order.
        let form = named.name().get(..6).filter(|form| form.starts_with("UTF-"));
        if named == actual || form.is_some_and(|form| actual.name().starts_with(form)) {
            return 1.;
        }
        let sample = convert_all(&self.sample, without_bom(target), Encoding::UTF_8);
        let sample = String::from_utf8_lossy(&sample);
        let foreign = Vec::from_iter(sample.matches(|char: char| !char.is_ascii()).take(64));
        match foreign.len() {
            _ if !is_kept("a") => 0.,
            0 => 1.,
            count => foreign.iter().filter(|char| is_kept(char)).count() as f64 / count as f64,
        }
    }
}

/// The encoding in a name such as `slovak_cp1250.vim`.
pub fn in_file_name(path: &Path) -> Option<Encoding> {
    named(str::from_utf8(UNMISTAKABLE.find(path.file_name()?.as_encoded_bytes())?.as_bytes()).ok()?)
}

fn named(name: &str) -> Option<Encoding> {
    let number = &name[name.trim_end_matches(|char: char| char.is_ascii_digit()).len()..];
    Encoding::for_name(name).or_else(|| match name.contains("8859") {
        true => Encoding::for_name(&format!("ISO-8859-{number}")),
        false => Encoding::for_name(number),
    })
}
