//! Whole documents: which label counts, and keeping the declaration true.

use super::header::media_type;
use super::label::Label;
use super::reader::{Claim, Reader, as_utf8};
use super::{ReadOptions, from, writer};
use crate::detect::declaration::{self, Syntax};
use crate::detect::{UTF8_BOM, is_binary};
use crate::fallible::Put;
use crate::{Basis, Encoding, Error, ErrorKind, Hints, Result, Text};
use std::cell::LazyCell;
use std::iter;
use std::ops::Range;

/// How far into a document a declaration counts, in code units.
const PRESCAN: usize = declaration::REACH;

/// How much of a stream [`rewrite_declaration`] needs to see, in bytes. What follows stays as it is.
pub const HEAD_LENGTH: usize = 4 * PRESCAN + 4;

const BOMS: [(&[u8], Encoding); 5] = [
    (UTF8_BOM, Encoding::UTF_8),
    (b"\xFF\xFE\0\0", Encoding::UTF_32LE),
    (b"\0\0\xFE\xFF", Encoding::UTF_32BE),
    (b"\xFF\xFE", Encoding::UTF_16LE),
    (b"\xFE\xFF", Encoding::UTF_16BE),
];

fn bom(bytes: &[u8]) -> Option<(usize, Encoding)> {
    BOMS.iter().find(|(mark, _)| bytes.starts_with(mark)).map(|&(mark, encoding)| (mark.len(), encoding))
}

/// What a media type says about the encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Html,
    Xml,
    Json,
    Css,
    /// Text in which a declaration is mere text.
    Plain,
    Unknown,
}

impl Format {
    fn of(essence: &[u8]) -> Self {
        let ends_with = |ends: [&[u8]; 2]| ends.iter().any(|end| essence.ends_with(end));
        match essence {
            b"text/html" => Self::Html,
            b"text/css" => Self::Css,
            _ if ends_with([b"/xml", b"+xml"]) => Self::Xml,
            b"application/x-ndjson" | b"application/jsonl" => Self::Json,
            _ if ends_with([b"/json", b"+json"]) => Self::Json,
            b"text/plain" | b"text/csv" | b"text/tab-separated-values" | b"text/markdown" => Self::Plain,
            _ if ends_with([b"/javascript", b"/x-javascript"]) => Self::Plain,
            _ => Self::Unknown,
        }
    }

    /// The kinds of declaration that count, in their order. `None` is any.
    fn syntaxes(self) -> Option<&'static [Syntax]> {
        match self {
            Self::Html => Some(&[Syntax::Html, Syntax::Xml, Syntax::Jsp]),
            Self::Xml => Some(&[Syntax::Xml]),
            Self::Css => Some(&[Syntax::Css]),
            Self::Json | Self::Plain => Some(&[]),
            Self::Unknown => None,
        }
    }
}

/// Where a document has a label of one of these kinds that means nothing. A template such as `${charset}` is no label.
fn unknown_label(head: &[u8], syntaxes: &[Syntax]) -> Option<Range<usize>> {
    let is_label = |label: &[u8]| label.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte));
    let is_unknown = |label: &[u8]| is_label(label) && Label::of(label, false) == Label::Unknown;
    syntaxes.first()?;
    let found =
        declaration::labels(head).find(|(syntax, place)| syntaxes.contains(syntax) && is_unknown(&head[place.clone()]));
    found.map(|(_, place)| place)
}

/// Decodes a body by the first of these that the bytes do not rule out: its BOM, the charset of `content_type`, its
/// own declaration, `options.encoding`, detection, the fallback of the hints. The media type says which declarations
/// count, and makes JSON, and XML without one, UTF-8. Binary data is [`ErrorKind::NotText`], whatever its label, unless the
/// hints have a fallback.
pub fn decode_body(body: &[u8], content_type: &[u8], options: &ReadOptions) -> Result<Text> {
    let (essence, label) = media_type(content_type, options.mail)?;
    let format = Format::of(&essence);
    let mut reader = Reader::new(options, body.len())?;
    let (start, marked) = bom(body).map_or((0, None), |(length, encoding)| (length, Some(encoding)));
    let (rest, head) = (&body[start..], &body[..body.len().min(PRESCAN)]);
    if let Some(encoding) = marked.filter(|&encoding| encoding != Encoding::UTF_8) {
        reader.append(rest, Claim::new(encoding, Basis::Bom)).map_err(from(start))?;
        return Ok(reader.out);
    }
    let may_be_wide = head.contains(&0);
    let default = (matches!(format, Format::Json | Format::Xml) && !may_be_wide).then_some(Encoding::UTF_8);
    // On the web JSON has no charset parameter, so one counts only for bytes that cannot be JSON.
    let label = match default {
        Some(_) if format == Format::Json && !options.mail && as_utf8(rest).is_some() => default,
        _ => label.heed(0..0, &mut reader)?.or(options.hints.declared),
    };
    let declared = LazyCell::new(|| {
        format.syntaxes().map_or_else(|| declaration::find(head), |kinds| declaration::find_among(head, kinds))
    });
    if marked.is_none()
        && label.is_none()
        && declared.is_none()
        && let Some(place) = unknown_label(head, format.syntaxes().unwrap_or_default())
    {
        Label::Unknown.heed(place, &mut reader)?;
    }
    if options.hints.fallback.is_none() {
        let mut hints = Hints::default();
        hints.declared = label.or(options.encoding);
        if is_binary(body, &hints)? {
            return Err(ErrorKind::NotText.into());
        }
    }
    let (on_error, passed_over) = (reader.on_error(), reader.out.replaced);
    let detect = |declared| {
        let mut hints = options.hints.clone();
        (hints.declared, hints.ignores_declaration) = (declared, format != Format::Unknown);
        crate::decode(body, &hints, on_error).map(|text| Text { replaced: text.replaced + passed_over, ..text })
    };
    // Nearly any bytes are valid UTF-16 or EBCDIC, and UTF-16 is often valid UTF-8: only the model can tell.
    if !options.strict && marked.is_none() && label.is_some_and(|label| label.moves_ascii_letters() || may_be_wide) {
        match detect(label) {
            Err(error) if error.kind() == ErrorKind::NotText => {}
            result => return result,
        }
    }
    let claims = [(marked, Basis::Bom), (label, Basis::Label)]
        .into_iter()
        .chain(iter::once_with(|| (declared.as_ref().map(|found| found.encoding), Basis::Declaration)))
        .chain([(options.encoding, Basis::Given), (default, Basis::Label)]);
    for claim in claims.filter_map(|(encoding, basis)| Some(Claim::new(encoding?, basis))) {
        let chosen = reader.choose(rest, Some(claim))?;
        if chosen.encoding == claim.encoding {
            reader.append(rest, chosen).map_err(from(start))?;
            return Ok(reader.out);
        }
    }
    detect(None)
}

/// Makes the declarations of a document name the encoding that it is in: those of XML, JSP, HTML, CSS and PO files, and
/// coding lines. An XML declaration that names none gets one unless that is UTF-8.
pub fn rewrite_declaration(document: &[u8], encoding: Encoding) -> Result<Vec<u8>> {
    let encoding = writer::without_signature(encoding);
    if encoding == Encoding::UTF_7 {
        return Err(Error::from(ErrorKind::InvalidArgument).because(c"markup cannot declare UTF-7"));
    }
    let (start, marked) = bom(document).unzip();
    let (start, units) = match encoding {
        Encoding::UTF_16 => (start, marked.unwrap_or(Encoding::UTF_16LE)),
        Encoding::UTF_32 => (start, marked.unwrap_or(Encoding::UTF_32LE)),
        Encoding::ISO_2022_KR => (document.starts_with(b"\x1B$)C").then_some(4), encoding),
        _ => (start, encoding),
    };
    // One byte for each code unit, so that the markup reads as ASCII and places are easy to map back.
    let (start, units) = (start.unwrap_or(0), if units.moves_ascii_letters() { units } else { Encoding::US_ASCII });
    let mut out = Vec::new();
    writer::encode("<", units, &mut out)?;
    let width = out.len();
    let narrow = |unit| match units.first_char(unit).0 {
        Some('\u{85}') => b'\n',
        char => char.filter(char::is_ascii).map_or(0x80, |char| char as u8),
    };
    let mut head = Vec::new();
    head.try_reserve(PRESCAN)?;
    head.extend(document[start..].chunks_exact(width).take(PRESCAN).map(narrow));

    out.clear();
    let mut copied = 0;
    for declaration::Edit { place, text } in declaration::edits(&head, encoding)? {
        out.put(&document[copied..start + place.start * width])?;
        writer::encode(&text, units, &mut out)?;
        copied = start + place.end * width;
    }
    out.put(&document[copied..])?;
    Ok(out)
}
