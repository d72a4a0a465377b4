//! What the output says its own encoding is: rewritten on the way, or found false at the end.

use super::mentions::{Mentions, in_file_name};
use crate::reading::{Part, Parts, Verdict, convert_all, encode};
use charwire::Encoding;
use charwire::scanner::{Declared, Scanner};
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

/// Passes a document on.
pub struct Declarations<W> {
    parts: Parts,
    document: Document<W>,
    is_live: bool,
    /// Past this many bytes, nothing more is looked for that is not to be rewritten.
    reach: u64,
    /// How many bytes it has taken.
    pub length: u64,
}

struct Document<W> {
    output: W,
    encoding: Encoding,
    rewrites: bool,
    scanner: Scanner,
    mentions: Option<Mentions>,
    has_declared: bool,
    /// What the first declaration said, if it was rewritten.
    rewritten: Option<(u64, Declared)>,
    /// The first declaration that stays although it names another encoding, with its line.
    stale: Option<(u64, Declared)>,
    is_ascii: bool,
}

/// A line that names another encoding than the document's.
pub struct Falsehood {
    pub line: u64,
    pub claim: String,
    pub can_be_rewritten: bool,
}

impl Display for Falsehood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} {}", self.line, self.claim)
    }
}

impl<W: Write> Declarations<W> {
    /// For a document in `encoding`. If it `rewrites`, the declarations are made to name that.
    pub fn new(output: W, encoding: Encoding, rewrites: bool) -> Self {
        let (scanner, mentions, stale) = (Scanner::default(), None, None);
        let document = Document {
            output,
            encoding,
            rewrites,
            scanner,
            mentions,
            has_declared: false,
            rewritten: None,
            stale,
            is_ascii: true,
        };
        Self { parts: Parts::new(encoding), document, is_live: false, reach: u64::MAX, length: 0 }
    }

    /// Also looks for other lines that name an encoding.
    pub fn with_mentions(mut self, is_wanted: bool) -> Self {
        self.document.mentions = is_wanted.then(Mentions::default);
        self
    }

    /// For output that replaces nothing, where a warning is not worth slowing a long stream. A live one is not held back.
    pub fn for_stream(self, is_live: bool) -> Self {
        Self { is_live, reach: 4 << 20, ..self }
    }

    /// Writes what was held back.
    pub fn finish(&mut self) -> io::Result<()> {
        self.parts.finish(|part| self.document.take(part))
    }

    /// The declaration by which a reader would misread what was written.
    pub fn false_declaration(&self) -> Option<Falsehood> {
        let Document { encoding, is_ascii, ref stale, rewrites, .. } = self.document;
        let (line, declared) = stale.as_ref()?;
        let label = String::from_utf8_lossy(&declared.label);
        let reads_ascii = |encoding| convert_all(b"<?xml", encoding, Encoding::UTF_8) == b"<?xml";
        let is_false = match declared.encoding() {
            // XML in UTF-16 needs no label.
            _ if label.is_empty() => !is_ascii && !encode("<", encoding).contains(&0),
            Some(named) if Encoding::for_label(named.name()) == Some(encoding) => false,
            named => !is_ascii || ![encoding].into_iter().chain(named).all(reads_ascii),
        };
        let claim = format!("declares {}", if label.is_empty() { "no encoding, and so UTF-8" } else { &label });
        is_false.then(|| Falsehood {
            line: *line,
            claim,
            can_be_rewritten: !rewrites && declared.relabel(encoding).is_some(),
        })
    }

    /// What the rewritten declaration or else the file's name said, if the text was read as something quite different.
    /// Latin-1 and UTF-8 do not count, since templates and defaults put them on any text.
    pub fn overruled(&self, path: &Path, read_as: Encoding) -> Option<String> {
        let Document { encoding, ref mentions, ref rewritten, .. } = self.document;
        let (named, claim) = match rewritten.as_ref().filter(|(_, declared)| !declared.is_quoted) {
            Some((line, it)) => {
                (it.encoding()?, format!("line {line} declares {}", String::from_utf8_lossy(&it.label)))
            }
            None => in_file_name(path).map(|named| (named, format!("its name says {named}")))?,
        };
        let named = Encoding::for_label(named.name())?;
        let is_default = named == Encoding::WINDOWS_1252 || named.name().starts_with("UTF-");
        (!is_default && mentions.as_ref()?.share_read_right(named, read_as, encoding) < 0.5).then_some(claim)
    }

    /// A false declaration, or another line that names the encoding of the `old` document.
    pub fn falsehood(&self, old: Verdict) -> Option<Falsehood> {
        let Document { encoding, ref mentions, ref scanner, .. } = self.document;
        self.false_declaration().or_else(|| {
            let mention = mentions.as_ref().filter(|_| !scanner.is_container())?.first_false(old, encoding)?;
            Some(Falsehood { line: mention.line, claim: format!("names {}", mention.name), can_be_rewritten: false })
        })
    }
}

impl<W: Write> Document<W> {
    fn take(&mut self, part: &Part) -> io::Result<()> {
        let (mut copied, mut masked) = (0, None);
        for declared in self.scanner.scan(part.text) {
            let place = declared.place.clone();
            if let Some(label) = declared.relabel(self.encoding).filter(|_| self.rewrites) {
                self.output.write_all(&part.bytes[copied..place.start * part.width])?;
                self.output.write_all(&encode(&label, self.encoding))?;
                copied = place.end * part.width;
                masked.get_or_insert_with(|| part.text.to_vec())[place]
                    .iter_mut()
                    .filter(|byte| byte.is_ascii_graphic())
                    .for_each(|byte| *byte = b'?');
                if !std::mem::replace(&mut self.has_declared, true) {
                    self.rewritten = Some((part.line(declared.place.start), declared));
                }
            } else if !declared.is_quoted {
                // A dump may name another encoding for a while, and its first says what the rest is in.
                let counts =
                    !std::mem::replace(&mut self.has_declared, true) || self.rewrites || !self.scanner.is_container();
                if counts && self.stale.is_none() && declared.contradicts(self.encoding) {
                    self.stale = Some((part.line(place.start), declared));
                }
            }
        }
        if let Some(mentions) = self.mentions.as_mut() {
            mentions.take_sample(part);
            if !self.scanner.is_container() {
                let is_prose = self.has_declared && self.scanner.is_markup;
                mentions.scan(&part.with_text(masked.as_deref().unwrap_or(part.text)), is_prose);
            }
        }
        if self.rewrites { self.output.write_all(&part.bytes[copied..]) } else { Ok(()) }
    }
}

impl<W: Write> Write for Declarations<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let document = &mut self.document;
        document.is_ascii = document.is_ascii && bytes.is_ascii() && memchr::memmem::find(bytes, b"\x1B$").is_none();
        if !document.rewrites {
            document.output.write_all(bytes)?;
        }
        if document.rewrites || self.length < self.reach {
            self.parts.push(bytes, |part| document.take(part))?;
        }
        self.length += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_live && self.document.rewrites {
            self.parts.flush(|part| self.document.take(part))?;
        }
        self.document.output.flush()
    }
}
