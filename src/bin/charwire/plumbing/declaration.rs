//! What the output says its own encoding is: rewritten on the way, or found false at the end.

use super::stream::convert_all;
use charwire::{Encoding, wire};
use std::io::{self, Write};

/// Passes a document on, and keeps its start.
pub struct Declarations<W> {
    output: W,
    encoding: Encoding,
    head: Vec<u8>,
    /// While the head is held back: whether to rewrite markup that the document merely quotes.
    rewrites: Option<bool>,
    is_ascii: bool,
}

/// A declaration that does not name the document's encoding.
pub struct Stale {
    pub line: usize,
    /// `None` where XML names no encoding.
    label: Option<String>,
    /// Whether it is markup in a document that does not start as markup, such as a manual or a program.
    is_quoted: bool,
}

impl<W: Write> Declarations<W> {
    /// Changes nothing.
    pub fn watch(output: W, encoding: Encoding) -> Self {
        Self { output, encoding, head: Vec::new(), rewrites: None, is_ascii: true }
    }

    /// Makes the declarations name `encoding`.
    pub fn rewrite(output: W, encoding: Encoding, also_quoted: bool) -> Self {
        Self { rewrites: Some(also_quoted), ..Self::watch(output, encoding) }
    }

    /// Writes what was held back.
    pub fn release(&mut self) -> io::Result<()> {
        let Some(also_quoted) = self.rewrites.take() else { return Ok(()) };
        if also_quoted || self.stale().is_some_and(|stale| !stale.is_quoted) {
            self.head = wire::rewrite_declaration(&self.head, self.encoding).map_err(io::Error::other)?;
        }
        self.output.write_all(&self.head)
    }

    /// The declaration by which a reader would misread what was written.
    pub fn false_one(&self) -> Option<Stale> {
        let reads_ascii = |encoding| convert_all(b"<?xml", encoding, Encoding::UTF_8) == b"<?xml";
        let is_false = |stale: &Stale| match stale.label.as_deref() {
            // XML in UTF-16 needs no label.
            None => !self.is_ascii && !self.head.contains(&0),
            Some(label) if [Encoding::for_name(label), Encoding::for_label(label)].contains(&Some(self.encoding)) => {
                false
            }
            Some(label) if self.is_ascii => {
                ![self.encoding].into_iter().chain(Encoding::for_name(label)).all(reads_ascii)
            }
            Some(_) => true,
        };
        self.stale().filter(|stale| !stale.is_quoted && is_false(stale))
    }

    /// The first place that the library would rewrite.
    fn stale(&self) -> Option<Stale> {
        let rewritten = wire::rewrite_declaration(&self.head, self.encoding).ok().filter(|new| *new != self.head)?;
        let [old, new] = [&self.head, &rewritten].map(|text| convert_all(text, self.encoding, Encoding::UTF_8));
        let at = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let is_in_label = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        let start = at - old[..at].iter().rev().take_while(is_in_label).count();
        let label = &old[start..at + old[at..].iter().take_while(is_in_label).count()];
        let is_added = new[start..].trim_ascii_start().starts_with(b"encoding=");
        let before = String::from_utf8_lossy(&old[..start]).replace("\r\n", "\n");
        let mut lines = before.split(['\r', '\n']);
        Some(Stale {
            line: lines.clone().count(),
            label: (!is_added).then(|| String::from_utf8_lossy(label).into()),
            is_quoted: !before.trim_start().starts_with('<') && lines.next_back()?.contains('<'),
        })
    }
}

impl Stale {
    /// What it says, in words.
    pub fn claim(&self) -> String {
        format!("declares {}", self.label.as_deref().unwrap_or("no encoding, and so UTF-8"))
    }
}

impl<W: Write> Write for Declarations<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_ascii = self.is_ascii && bytes.is_ascii() && !bytes.contains(&0x1B);
        let (start, rest) = bytes.split_at(bytes.len().min(wire::HEAD_LENGTH.saturating_sub(self.head.len())));
        self.head.extend(start);
        match self.rewrites {
            None => self.output.write_all(bytes)?,
            Some(_) if rest.is_empty() => {}
            Some(_) => {
                self.release()?;
                self.output.write_all(rest)?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
