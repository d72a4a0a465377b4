//! `charwire inspect`

use crate::reading::{Input, Source, chunks, encoding, examine};
use crate::replacing::Output;
use crate::reporting::{Fate, json_text, visible};
use crate::walking::{Batch, Inputs};
use anyhow::{Context, Result};
use charwire::text::{Inspector, Piece};
use charwire::{Converter, Detector, Encoding, Kind};
use clap::ValueHint;
use serde_json::json;
use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::PathBuf;
use unicode_segmentation::GraphemeCursor;
use unicode_width::UnicodeWidthStr;

/// A pipe is detected by this much of its start.
const LONGEST_START: u64 = 4 << 20;
const BOM: char = '\u{FEFF}';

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
    /// The file to read; - is standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    file: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut output = Output::stdout();
        let Some(text) = &self.text else {
            let inputs = Inputs::one(&self.file);
            return Batch::new(&inputs, &[]).run(output, |input, job| self.inspect_input(input, job.output));
        };
        let bytes = text.as_encoded_bytes();
        let from = match self.source.encoding().or(text.to_str().map(|_| Encoding::UTF_8)) {
            Some(from) => from,
            None => best(self.examine(bytes, None)?)?,
        };
        self.inspect(bytes, from, &mut output)?;
        output.commit()
    }

    fn inspect_input(&self, mut input: Input, output: &mut dyn Write) -> Result<Fate> {
        let mut start = Vec::new();
        let from = if let Some(from) = self.source.encoding() {
            from
        } else if let Some(detector) = input.preview(|input| self.examine(input, None))? {
            best(detector)?
        } else if input.by_ref().take(LONGEST_START + 1).read_to_end(&mut start)? as u64 <= LONGEST_START {
            self.inspect(&start[..], best(self.examine(&start[..], None)?)?, output)?;
            return Ok(Fate::Read);
        } else {
            let from = best(self.examine(&start[..], Some(LONGEST_START))?)?;
            if from == Encoding::US_ASCII { Encoding::UTF_8 } else { from }
        };
        self.inspect(start.chain(input), from, output)?;
        Ok(Fate::Read)
    }

    fn examine(&self, input: impl Read, limit: Option<u64>) -> Result<Detector> {
        let (mut hints, limit) = (self.source.hints()?, self.source.limit().into_iter().chain(limit).min());
        hints.set_limit(limit);
        examine(input, &hints, limit)
    }

    fn inspect(&self, input: impl Read, from: Encoding, output: &mut dyn Write) -> Result<()> {
        let mut table = Table::begin(from, self.to.unwrap_or(from), self.json, output)?;
        let (mut inspector, mut waiting) = (Inspector::new(from), Vec::new());
        let mut take = |chunk: &[u8], is_last| {
            waiting.extend(chunk);
            let mut at = 0;
            while let Some((piece, length)) = inspector.next(&waiting[at..], is_last) {
                table.add(piece, &waiting[at..at + length])?;
                at += length;
            }
            waiting.drain(..at);
            Ok(table.output.flush()?)
        };
        chunks(input, |chunk| take(chunk, false))?;
        take(&[], true)?;
        table.end()
    }
}

fn best(mut detector: Detector) -> Result<Encoding> {
    let empty = (detector.kind() == Kind::Empty).then_some(Encoding::US_ASCII);
    detector.encoding().or(empty).context("the input is binary data (name its encoding with --from to see it anyway)")
}

/// Counts grapheme clusters as their characters come.
#[derive(Default)]
struct Clusters {
    count: u64,
    current: String,
}

impl Clusters {
    /// Whether the character starts a cluster.
    fn add(&mut self, c: char) -> bool {
        // Only the two ends of an endless cluster can matter to what follows.
        const END: usize = 1024;
        if self.current.len() > 4 * END {
            let boundary = |from| (from..).find(|&at| self.current.is_char_boundary(at)).unwrap_or(from);
            let middle = boundary(END)..boundary(3 * END);
            self.current.drain(middle);
        }
        let at = self.current.len();
        self.current.push(c);
        let starts = GraphemeCursor::new(at, self.current.len(), true).is_boundary(&self.current, 0).unwrap_or(true);
        if starts {
            self.current.drain(..at);
            self.count += 1;
        }
        starts
    }
}

struct Row<'a> {
    piece: Piece,
    /// None for what the table's encoding lacks.
    bytes: &'a [u8],
    /// Counted from 0, and whether this is its first character. Only characters of the input have one.
    cluster: Option<(u64, bool)>,
    is_unmappable: bool,
}

impl<'a> Row<'a> {
    fn new(piece: Piece, bytes: &'a [u8]) -> Self {
        Self { piece, bytes, cluster: None, is_unmappable: false }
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

/// Prints each row as it comes, and the lengths at the end.
struct Table<'a> {
    output: &'a mut dyn Write,
    is_json: bool,
    encoding: Encoding,
    /// Gives each character its bytes, unless they are those of the input.
    converter: Option<Converter>,
    has_rows: bool,
    bytes: u64,
    code_points: u64,
    units: u64,
    clusters: Clusters,
}

impl<'a> Table<'a> {
    fn begin(from: Encoding, encoding: Encoding, is_json: bool, output: &'a mut dyn Write) -> Result<Self> {
        if is_json {
            write!(
                output,
                r#"{{"source":{},"encoding":{},"characters":["#,
                json!(from.name()),
                json!(encoding.name())
            )?;
        } else {
            writeln!(output, "cluster  char       decimal  code point   offset  hex  dec  binary")?;
        }
        let mut converter = (encoding != from).then(|| Converter::new(Encoding::UTF_8, encoding));
        converter.iter_mut().for_each(|converter| converter.set_keep_bom(true));
        let clusters = Clusters::default();
        Ok(Self { output, is_json, encoding, converter, has_rows: false, bytes: 0, code_points: 0, units: 0, clusters })
    }

    fn add(&mut self, piece: Piece, bytes: &[u8]) -> Result<()> {
        let mut row = Row::new(piece, bytes);
        match piece {
            Piece::Char(c) => {
                let starts = self.clusters.add(c);
                row.cluster = Some((self.clusters.count - 1, starts));
                (self.code_points, self.units) = (self.code_points + 1, self.units + c.len_utf16() as u64);
            }
            Piece::Shift if self.converter.is_some() => return Ok(()),
            Piece::Shift => {}
            // No cluster reaches across a fault.
            _ => self.clusters.current.clear(),
        }
        // These two start with a BOM, which gets its own row.
        let needs_bom = !self.has_rows && matches!(self.encoding, Encoding::UTF_16 | Encoding::UTF_32);
        if needs_bom && self.converter.is_some() && piece != Piece::Char(BOM) {
            self.convert(Row::new(Piece::Char(BOM), &[]))?;
        }
        self.convert(row)
    }

    fn convert(&mut self, row: Row) -> Result<()> {
        let Some(converter) = &mut self.converter else { return self.print(row) };
        let mut buffer = [0; 64];
        let progress = converter.convert(String::from_iter(row.char()).as_bytes(), &mut buffer);
        self.print(Row { bytes: &buffer[..progress.written], is_unmappable: progress.result.is_err(), ..row })
    }

    fn print(&mut self, row: Row) -> Result<()> {
        if self.is_json {
            let object = json!({
                "kind": row.kind(),
                "character": row.char(),
                "code_point": row.char().map(u32::from),
                "cluster": row.cluster.map(|(number, _)| number),
                "offset": self.bytes,
                "bytes": row.bytes,
            });
            write!(self.output, "{}{}", if self.has_rows { "," } else { "" }, json_text(&object))?;
        } else {
            self.print_lines(&row)?;
        }
        (self.has_rows, self.bytes) = (true, self.bytes + row.bytes.len() as u64);
        Ok(())
    }

    fn print_lines(&mut self, row: &Row) -> Result<()> {
        // The rest of a cluster stands under its first character, without a number.
        let cluster = row.cluster.filter(|&(_, starts)| starts).map(|(number, _)| number.to_string());
        let about = match row.char() {
            Some(c) => {
                let (shown, number) = (shown(c), u32::from(c));
                format!("{shown}{:pad$} {number:>8}  U+{number:04X}", "", pad = 9usize.saturating_sub(shown.width()))
            }
            None => row.kind().into(),
        };
        let mut left = format!("{:>7}  {about}{:pad$}", cluster.unwrap_or_default(), "", pad = 30 - about.width());
        if row.bytes.is_empty() {
            let line = format!("{left}  {}", if row.is_unmappable { row.kind() } else { "" });
            writeln!(self.output, "{}", line.trim_end())?;
        }
        for (offset, byte) in (self.bytes..).zip(row.bytes) {
            writeln!(self.output, "{left}  {offset:>7}   {byte:02X}  {byte:>3}  {byte:08b}")?;
            left = " ".repeat(39);
        }
        Ok(())
    }

    fn end(mut self) -> Result<()> {
        let mut buffer = [0; 64];
        let written = self.converter.as_mut().map_or(0, |converter| converter.finish(&mut buffer).written);
        if written > 0 {
            self.print(Row::new(Piece::Shift, &buffer[..written]))?;
        }
        let Self { output, encoding, bytes, code_points, units, clusters: Clusters { count: clusters, .. }, .. } = self;
        if self.is_json {
            let lengths =
                json!({ "bytes": bytes, "code_points": code_points, "utf16_units": units, "clusters": clusters });
            return Ok(writeln!(output, r#"],"lengths":{lengths}}}"#)?);
        }
        writeln!(output, "\nbytes         {bytes} ({encoding})\ncode points   {code_points}")?;
        Ok(writeln!(output, "UTF-16 units  {units}\nclusters      {clusters}")?)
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
