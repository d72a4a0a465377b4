//! The user's own substitutions, and the file that stores them. docs/cleaning.md describes the format, which every
//! later release must still read.

use super::change::ChangeKind;
use super::draft::Editor;
use super::normal::{Form, Normalizer};
use crate::fallible::Put;
use crate::{Error, ErrorKind, Result};
use std::collections::HashMap;
use std::ffi::CStr;
use std::fmt;
use std::hash::{BuildHasherDefault, DefaultHasher};

const LONGEST_KEY: usize = 64;
const LONGEST_VALUE: usize = 256;
/// 200,000 pairs, each in up to three normalization forms.
const MOST_PAIRS: usize = 600_000;

type Pairs = HashMap<String, String, BuildHasherDefault<DefaultHasher>>;

/// Pairs of a text and what to write for it. The longest that matches wins.
#[derive(Clone, Debug, Default)]
pub struct Substitutions {
    pairs: Pairs,
    /// For each first byte, a bit for each length of key. Empty until there is a pair.
    lengths: Vec<u64>,
    warnings: Vec<MapError>,
}

/// Why a map file was refused, or what is doubtful in one that was not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapError {
    /// The line at fault, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub error: Error,
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.error)
    }
}

impl std::error::Error for MapError {}

impl Substitutions {
    /// Adds a pair, in place of any earlier one for `from`. `from` has 1 to 64 bytes and no line end; `to` has up to
    /// 256 bytes. There may be 200,000 pairs.
    pub fn insert(&mut self, from: &str, to: &str) -> Result<()> {
        if from.is_empty() || from.contains(['\n', '\r']) {
            return Err(
                Error::from(ErrorKind::InvalidArgument).because(c"the text to replace is empty or has a line end")
            );
        }
        if from.len() > LONGEST_KEY || to.len() > LONGEST_VALUE {
            return Err(too_long());
        }
        // Editors differ in whether they compose accents. A mere twin, such as `;` for the Greek question mark, is
        // another matter.
        let mut normalizer = Normalizer::default();
        let others = [owned(normalizer.normalize(from, Form::Nfc)?)?, owned(normalizer.normalize(from, Form::Nfd)?)?];
        let others = others.iter().filter(|other| other.chars().count() != from.chars().count());
        for form in others.map(String::as_str).filter(|other| other.len() <= LONGEST_KEY).chain([from]) {
            let pair = (owned(form)?, owned(to)?);
            self.reserve(usize::from(!self.pairs.contains_key(form)))?;
            self.put(pair);
        }
        Ok(())
    }

    /// Adds the pairs of a map file, or none of them if a line is bad.
    pub fn load(&mut self, file: &[u8]) -> std::result::Result<(), MapError> {
        let (mut read, mut line) = (Self::default(), 0);
        self.warnings.clear();
        let mut rest = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file);
        while !rest.is_empty() {
            let (text, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
            rest = after.strip_prefix(b"\r\n").or(after.get(1..)).unwrap_or_default();
            line += 1;
            read.read_line(line, text).map_err(|error| MapError { line, error })?;
        }
        let new = read.pairs.keys().filter(|from| !self.pairs.contains_key(*from)).count();
        self.reserve(new).map_err(|error| MapError { line, error })?;
        read.pairs.into_iter().for_each(|pair| self.put(pair));
        self.warnings = read.warnings;
        Ok(())
    }

    /// The lines of the file last loaded that apply, but perhaps not as they were meant.
    pub fn warnings(&self) -> &[MapError] {
        &self.warnings
    }

    fn read_line(&mut self, number: u64, line: &[u8]) -> Result<()> {
        let line = str::from_utf8(line).ok().filter(|line| !line.contains('\0'));
        // Joining files leaves a BOM before a later line.
        let line = line.ok_or(bad(c"the map is not saved as UTF-8"))?.trim_start_matches(['\u{FEFF}', ' ']);
        if let Some(version) = line.strip_prefix("#!charwire-map") {
            let unknown = bad(c"this version of the map format needs a later charwire");
            return if version.trim() == "1" { Ok(()) } else { Err(unknown) };
        }
        if line.trim_ascii().is_empty() || line.trim_ascii().starts_with('#') {
            return Ok(());
        }
        let (from, rest) = line.split_once('\t').ok_or(bad(c"no tab between the text and its substitute"))?;
        let (to, comment) = rest.split_once('\t').unwrap_or((rest, ""));
        if !comment.trim_ascii().is_empty() && !comment.trim_ascii().starts_with('#') {
            return Err(bad(c"a second tab is followed by something other than a # comment"));
        }
        // One space alone is a common substitute.
        if to.ends_with(' ') && to != " " && !is_code_points(to) {
            let error = bad(c"the substitute ends in a space, which is kept: write it as code points if that is meant");
            self.warnings.put(MapError { line: number, error })?;
        }
        let (from, to) = (field(from.trim_ascii())?, field(to)?);
        if self.pairs.get(&from).is_some_and(|earlier| *earlier != to) {
            return Err(bad(c"an earlier line gives this text another substitute"));
        }
        self.insert(&from, &to).map_err(|error| match error.kind() {
            ErrorKind::InvalidArgument => bad(error.message()),
            _ => error,
        })
    }

    fn reserve(&mut self, more: usize) -> Result<()> {
        if self.pairs.len() + more > MOST_PAIRS {
            return Err(Error::from(ErrorKind::TooLarge).because(c"too many substitutions"));
        }
        self.lengths.try_reserve_exact(256 - self.lengths.len())?;
        self.lengths.resize(256, 0);
        Ok(self.pairs.try_reserve(more)?)
    }

    fn put(&mut self, (from, to): (String, String)) {
        self.lengths[usize::from(from.as_bytes()[0])] |= 1 << (from.len() - 1);
        self.pairs.insert(from, to);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub(super) fn apply(&self, text: &str, editor: &mut Editor) {
        let mut at = 0;
        while at < text.len() {
            let found = self.longest_at(text, at);
            let end = at + found.map_or(1, |(from, _)| from.len());
            if let Some((_, to)) = found.filter(|(from, to)| from != to) {
                editor.replace(at..end, to, ChangeKind::Mapped);
            }
            at = end;
        }
    }

    fn longest_at(&self, text: &str, at: usize) -> Option<(&String, &String)> {
        let mut lengths = *self.lengths.get(usize::from(text.as_bytes()[at]))?;
        while let Some(bit) = lengths.checked_ilog2() {
            if let Some(pair) = text.get(at..=at + bit as usize).and_then(|key| self.pairs.get_key_value(key)) {
                return Some(pair);
            }
            lengths ^= 1 << bit;
        }
        None
    }
}

/// One side of a pair: text, or code points such as `U+0065 U+0301`.
fn field(text: &str) -> Result<String> {
    if text.len() > 16 * LONGEST_VALUE {
        return Err(too_long());
    }
    if text.len() > 2 && text.starts_with('"') && text.ends_with('"') {
        return Err(bad(c"a spreadsheet may have added these quotes: write U+0022 for a quote"));
    }
    if !is_code_points(text) {
        return owned(text);
    }
    let code_point = |word: &str| {
        let digits = word.strip_prefix(['U', 'u'])?.strip_prefix('+')?;
        let is_hex = (4..=6).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        char::from_u32(u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?)
    };
    let mut chars = String::new();
    for word in text.split_ascii_whitespace() {
        chars.put(code_point(word).ok_or(bad(c"not a character: write U+ and 4 to 6 hex digits"))?)?;
    }
    Ok(chars)
}

fn is_code_points(field: &str) -> bool {
    matches!(field.trim_ascii().as_bytes(), [b'U' | b'u', b'+', ..])
}

fn owned(text: &str) -> Result<String> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len())?;
    copy.push_str(text);
    Ok(copy)
}

fn bad(cause: &'static CStr) -> Error {
    Error::from(ErrorKind::Malformed).because(cause)
}

fn too_long() -> Error {
    Error::from(ErrorKind::TooLarge).because(c"the text is over 64 bytes, or its substitute over 256")
}
