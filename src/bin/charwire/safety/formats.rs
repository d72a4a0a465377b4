//! The known formats that are text, but depend on their bytes.

use crate::reading::Part;
use crate::reporting::visible;
use regex::bytes::{Regex, RegexBuilder};
use std::ffi::OsStr;
use std::path::Path;
use std::sync::OnceLock;

/// What a format does not survive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Harm {
    AnyChange,
    NewEncoding,
    NewEncodingWithoutBom,
}

struct Format {
    harm: Harm,
    reason: &'static str,
    /// Parted by spaces; empty for any name.
    extensions: &'static str,
    /// A regular expression for what it holds, in which `§` is a byte beyond ASCII.
    pattern: &'static str,
    /// One for what shows that it is harmless after all.
    unless: Option<&'static str>,
}

const fn counting(reason: &'static str, pattern: &'static str) -> Format {
    Format { harm: Harm::AnyChange, reason, extensions: "", pattern, unless: None }
}

const fn fixed(reason: &'static str, extensions: &'static str, pattern: &'static str) -> Format {
    Format { harm: Harm::NewEncoding, reason, extensions, pattern, unless: None }
}

const FORMATS: &[Format] = &[
    counting("a serialised string of PHP counts its bytes", r#"\bs:\d+:\\*(""?|&quot;)([^"]|"+[^";])*?"*§"#),
    counting(
        "a string of SQL holds raw bytes",
        r"_(binary|latin\d|cp\d+|koi8[ru]|[su]jis|gbk|big5|euckr) ?'([^'\\]|\\(?s:.)|'')*?\\?§",
    ),
    Format {
        unless: Some(r"[,(]0x[0-9A-F]{2}"),
        // Up to the `UNLOCK` or `DROP` that follows the table's rows.
        ..counting(
            "a binary column may hold raw bytes",
            r"` ((tiny|medium|long)?blob\b|(var)?binary\()([^\n]|\n+[^\nUD])*?§",
        )
    },
    counting("a Content-Length counts its bytes", r"(?im)content-length: *\d+\r?$(?s:.)*?§"),
    counting("its chunks count their bytes", r"(?m)^[0-9a-fA-F]+\r\n.*§(?s:.)*\r\n0\r\n\r\n"),
    counting("it is a pickle", r"\A[(Vc](?s:.)*\np\d+\n[a-z]*\.\z"),
    counting("it is MessagePack", r"\A[\x91-\x9F]?[\x81-\x8F][\xA2-\xB4][a-z_]{2,}[\xA1-\xBF\xD9\xDA](?s:.)*[^\n]\z"),
    counting("it is CBOR", r"\A[\x81-\x97]?[\xA1-\xA9](b\w{2}|c\w{3}|d\w{4}|e\w{5}|f\w{6}|g\w{7})[xy](?s:.)*[^\n]\z"),
    counting("a message of FIX counts its bytes", r"8=FIXT?\.\d\.\d\x019=.*?§"),
    counting(
        "it is signed",
        r"(?m)^(-----BEGIN PGP SIGNED MESSAGE|# SIG # Begin|DKIM-Signature:)|<(\w+:)?SignatureValue\b",
    ),
    counting("its table of tags counts bytes", r"\x1F\r?\nTag Table:"),
    counting("a table of tags counts bytes", r"\A\x0C\r?\n.+,\d+\r?\n"),
    counting("an archive checks its bytes", r"(?m)^(=ybegin |# This is a shell archive)"),
    counting("a printer reads its bytes by a font", r"\A(\x04?%!(PS|\s)|\x1B%-12345X|\x1BE\x1B|StartFontMetrics)"),
    counting("RTF has code pages of its own", r"\A\s*\{\\rtf"),
    fixed("Java reads properties as ISO-8859-1", "properties", ""),
    fixed("Windows fixes the encoding of a registry file", "", r"\A\s*(Windows Registry Editor Version|REGEDIT4)"),
    fixed("Windows fixes the encoding of such a file", "reg bat cmd vbs vbp", ""),
    fixed(
        "Windows fixes the encoding of such a file",
        "inf rc",
        r"(?im)^(\[Version\]|STRINGTABLE|LANGUAGE |BEGIN\r?$)",
    ),
    fixed("Visual Basic reads the system's code page", "", r"(?m)^Attribute VB_Name = "),
    fixed("its header fixes its encoding", "", r"\A(UNA.{6}\s*)?UNB\+UNO[A-KX]:"),
    fixed("its header fixes its encoding", "", r"(?m)^#FORMAT PC8"),
    fixed("a character constant must stay one byte", "c h cc cpp cxx hpp", r"(case|[=(,{]) *'§'"),
    fixed("groff reads macros byte by byte", "tmac", ""),
    fixed("patterns for hyphenation are read byte by byte", "", r"\A(\s*%.*\n)*\s*\\(patterns|hyphenation)\{"),
    Format { harm: Harm::NewEncodingWithoutBom, ..fixed("PowerShell would need --bom", "ps1 psm1 psd1", "") },
];

/// Files that hold the encoding, the offsets or the checksum of another: its extension, and theirs in place of that.
const COMPANIONS: [(&str, &str); 5] =
    [("dic", "aff"), ("mid", "mif"), ("dat", "idx"), ("dict", "index"), ("csv", "cpg")];
/// The same, by what they add to its name.
const ADDED: [&str; 7] = ["dat", "idx", "sig", "asc", "md5", "sha1", "sha256"];

const PROGRAMS: &str = "c cc cpp cs go h hpp java js kt lua mjs php pl pm py r rb rs scala sh swift t ts";

fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|own| extensions.split(' ').any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

pub fn is_program(path: &Path, head: &[u8]) -> bool {
    has_extension(path, PROGRAMS) || head.starts_with(b"#!")
}

/// Looks for them in one file.
pub struct Formats {
    /// The rows that its name and the change leave.
    rows: Vec<usize>,
    pub reason: Option<String>,
}

impl Formats {
    pub fn new(path: &Path, is_recoded: bool, writes_bom: bool) -> Self {
        let applies = |format: &Format| {
            let is_harmed = match format.harm {
                Harm::AnyChange => true,
                Harm::NewEncoding => is_recoded,
                Harm::NewEncodingWithoutBom => is_recoded && !writes_bom,
            };
            is_harmed && (format.extensions.is_empty() || has_extension(path, format.extensions))
        };
        let swapped =
            COMPANIONS.iter().filter(|(own, _)| has_extension(path, own)).map(|(_, other)| path.with_extension(other));
        let added = ADDED.iter().map(|added| [path.as_os_str(), added.as_ref()].join(OsStr::new(".")).into());
        let companion = swapped.chain(added).find(|other| other.is_file());
        Self {
            rows: (0..FORMATS.len()).filter(|&row| applies(&FORMATS[row])).collect(),
            reason: companion.map(|other| format!("{} describes its bytes", visible(other))),
        }
    }

    pub fn scan(&mut self, part: &Part) {
        static COMPILED: [OnceLock<(Regex, Option<Regex>)>; FORMATS.len()] = [const { OnceLock::new() }; FORMATS.len()];
        let find = |&row: &usize| {
            let Format { reason, pattern, unless, .. } = FORMATS[row];
            let is_of_start = pattern.is_empty() || pattern.starts_with(r"\A");
            let (pattern, unless) = COMPILED[row].get_or_init(|| (compile(pattern), unless.map(compile)));
            let found = pattern.find(part.text).filter(|_| part.is_first || !is_of_start)?;
            let line = if is_of_start { String::new() } else { format!(", on line {}", part.line(found.start())) };
            unless.as_ref().is_none_or(|unless| !unless.is_match(part.text)).then(|| format!("{reason}{line}"))
        };
        self.reason = self.reason.take().or_else(|| self.rows.iter().find_map(find));
    }
}

/// A regular expression over bytes.
pub fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(&pattern.replace('§', r"[\x80-\xFF]")).unicode(false).build().expect("the patterns are valid")
}
