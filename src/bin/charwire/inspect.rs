//! `charwire inspect`

use crate::plumbing::{Inputs, Output, Source, encoding, json_text, visible};
use anyhow::{Context, Result, ensure};
use charwire::text::{self, Piece, Unit};
use charwire::{Converter, Detector, Encoding, Kind};
use clap::ValueHint;
use serde_json::json;
use std::ffi::OsString;
use std::io::{Read, Write};
use std::ops::Range;
use std::path::PathBuf;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The table of this much has four million lines.
const LONGEST: usize = 4 << 20;

/// Show each character with its code point and its bytes
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Show the bytes that the text has in this encoding, not those of the input
    #[arg(short, long, value_name = "ENCODING", value_parser = encoding)]
    to: Option<Encoding>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Inspect this text, not a file
    #[arg(long, conflicts_with = "file", allow_hyphen_values = true)]
    text: Option<OsString>,
    /// The file to read, of at most 4 MiB; - is standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    file: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut output = Output::stdout();
        if let Some(text) = &self.text {
            self.inspect(text.as_encoded_bytes(), text.to_str().map(|_| Encoding::UTF_8), &mut output)?;
            return output.commit();
        }
        Inputs { files: vec![self.file.clone()] }.each(output, |input, output| {
            let mut bytes = Vec::new();
            input.take(LONGEST as u64 + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() <= LONGEST, "the input is longer than 4 MiB (pass a part of it, as with head -c)");
            self.inspect(&bytes, None, output)
        })
    }

    fn inspect(&self, bytes: &[u8], known: Option<Encoding>, output: &mut Output) -> Result<()> {
        let from = self.source.encoding().or(known).map_or_else(|| self.detect(bytes), Ok)?;
        let mut table = Table::of(bytes, from);
        if let Some(to) = self.to.filter(|&to| to != from) {
            table.convert(to);
        }
        if self.json { table.print_json(from, output) } else { table.print(output) }
    }

    fn detect(&self, bytes: &[u8]) -> Result<Encoding> {
        let mut detector = Detector::new()?;
        detector.set_hints(&self.source.hints()?);
        detector.feed(bytes)?;
        detector.finish();
        let empty = (detector.kind() == Kind::Empty).then_some(Encoding::US_ASCII);
        detector
            .encoding()
            .or(empty)
            .context("the input is binary data (name its encoding with --from to see it anyway)")
    }
}

struct Row {
    piece: Piece,
    /// In the table's bytes. It is empty for what the table's encoding lacks.
    span: Range<usize>,
    /// Counted from 0; only characters have one.
    cluster: Option<usize>,
    is_unmappable: bool,
}

impl Row {
    fn without_text(piece: Piece, span: Range<usize>) -> Self {
        Self { piece, span, cluster: None, is_unmappable: false }
    }

    fn char(&self) -> Option<char> {
        if let Piece::Char(c) = self.piece { Some(c) } else { None }
    }

    fn kind(&self) -> &'static str {
        match self.piece {
            _ if self.is_unmappable => "unmappable",
            Piece::Char(_) => "character",
            Piece::Shift => "shift",
            _ => "malformed",
        }
    }
}

struct Table {
    encoding: Encoding,
    bytes: Vec<u8>,
    rows: Vec<Row>,
    /// In code points, UTF-16 units and clusters.
    lengths: [usize; 3],
}

impl Table {
    fn of(bytes: &[u8], encoding: Encoding) -> Self {
        let mut rows: Vec<_> =
            text::inspect(bytes, encoding).map(|(piece, span)| Row::without_text(piece, span)).collect();
        let mut lengths = [0; 3];
        // No cluster reaches across a fault.
        for rows in rows.split_mut(|row| row.piece == Piece::Malformed) {
            let text: String = rows.iter().filter_map(Row::char).collect();
            let mut characters = rows.iter_mut().filter(|row| row.char().is_some());
            for cluster in text.graphemes(true) {
                characters.by_ref().take(cluster.chars().count()).for_each(|row| row.cluster = Some(lengths[2]));
                lengths[2] += 1;
            }
            lengths[0] += text::length(&text, Unit::CodePoints);
            lengths[1] += text::length(&text, Unit::Utf16);
        }
        Self { encoding, bytes: bytes.into(), rows, lengths }
    }

    /// Gives each character the bytes that it has in another encoding.
    fn convert(&mut self, to: Encoding) {
        let (mut converter, mut buffer) = (Converter::new(Encoding::UTF_8, to), [0; 64]);
        converter.set_keep_bom(true);
        self.rows.retain(|row| row.piece != Piece::Shift);
        // These two start with a BOM, which gets its own row.
        const BOM: Piece = Piece::Char('\u{FEFF}');
        if matches!(to, Encoding::UTF_16 | Encoding::UTF_32) && self.rows.first().is_some_and(|row| row.piece != BOM) {
            self.rows.insert(0, Row::without_text(BOM, 0..0));
        }
        (self.encoding, self.bytes) = (to, Vec::new());
        let mut add = |bytes: &[u8]| {
            self.bytes.extend(bytes);
            self.bytes.len() - bytes.len()..self.bytes.len()
        };
        for row in &mut self.rows {
            let progress = converter.convert(String::from_iter(row.char()).as_bytes(), &mut buffer);
            (row.span, row.is_unmappable) = (add(&buffer[..progress.written]), progress.result.is_err());
        }
        let written = converter.finish(&mut buffer).written;
        self.rows.extend((written > 0).then(|| Row::without_text(Piece::Shift, add(&buffer[..written]))));
    }

    fn print(&self, output: &mut Output) -> Result<()> {
        let width = self.bytes.len().to_string().len().max("cluster".len());
        writeln!(
            output,
            "{:>width$}  char       decimal  code point  {:>width$}  hex  dec  binary",
            "cluster", "offset"
        )?;
        let mut previous = None;
        for row in &self.rows {
            // The rest of a cluster stands under its first character, without a number.
            let cluster = row.cluster.filter(|_| row.cluster != previous).map(|number| number.to_string());
            previous = row.cluster.or(previous);
            let about = match row.char() {
                Some(c) => {
                    let (shown, number) = (shown(c), u32::from(c));
                    format!(
                        "{shown}{:pad$} {number:>8}  U+{number:04X}",
                        "",
                        pad = 9usize.saturating_sub(shown.width())
                    )
                }
                None => row.kind().into(),
            };
            let mut left =
                format!("{:>width$}  {about}{:pad$}", cluster.unwrap_or_default(), "", pad = 30 - about.width());
            if row.span.is_empty() {
                writeln!(
                    output,
                    "{}",
                    format!("{left}  {}", if row.is_unmappable { row.kind() } else { "" }).trim_end()
                )?;
            }
            for (offset, byte) in row.span.clone().zip(&self.bytes[row.span.clone()]) {
                writeln!(output, "{left}  {offset:>width$}   {byte:02X}  {byte:>3}  {byte:08b}")?;
                left = " ".repeat(width + 32);
            }
        }
        let ([code_points, units, clusters], bytes) = (self.lengths, self.bytes.len());
        writeln!(output, "\nbytes         {bytes} ({})\ncode points   {code_points}", self.encoding)?;
        Ok(writeln!(output, "UTF-16 units  {units}\nclusters      {clusters}")?)
    }

    /// One object, written a row at a time because a tree of it would be a hundred times the input.
    fn print_json(&self, from: Encoding, output: &mut Output) -> Result<()> {
        let ([code_points, units, clusters], bytes) = (self.lengths, self.bytes.len());
        let lengths = json!({ "bytes": bytes, "code_points": code_points, "utf16_units": units, "clusters": clusters });
        let (from, to) = (json!(from.name()), json!(self.encoding.name()));
        write!(output, r#"{{"source":{from},"encoding":{to},"lengths":{lengths},"characters":["#)?;
        for (index, row) in self.rows.iter().enumerate() {
            let object = json!({
                "kind": row.kind(),
                "character": row.char(),
                "code_point": row.char().map(u32::from),
                "cluster": row.cluster,
                "offset": row.span.start,
                "bytes": self.bytes[row.span.clone()],
            });
            write!(output, "{}{}", if index == 0 { "" } else { "," }, json_text(&object))?;
        }
        Ok(writeln!(output, "]}}")?)
    }
}

/// A character as it can stand alone in a terminal.
fn shown(c: char) -> String {
    let alone = c.to_string();
    let is_mark = unicode_normalization::char::is_combining_mark(c);
    match c {
        ' ' => "' '".into(),
        _ if c.is_control() => visible(alone),
        _ if is_mark => format!("◌{c}"),
        _ if c.is_whitespace() || alone.width() == 0 || visible(&alone) != alone => c.escape_unicode().to_string(),
        _ => alone,
    }
}
