//! Whole URLs, to readable text and back. Each section has its own encoding.

use super::form::as_submitted;
use super::host::is_ipv6;
use super::percent::{escape, escape_at, escaped_length, unescape};
use super::sections::{Scheme, Sections};
use super::{display_host, encode_host};
use crate::encoding::Step;
use crate::fallible::Put;
use crate::wire::reader::{Claim, Reader, as_utf8};
use crate::wire::writer::put_escape;
use crate::wire::{ReadOptions, WriteOptions, error_at, from, is_active};
use crate::{Encoding, ErrorKind, Result, Text};
use std::ops::Range;

/// A URL of at most 2 MiB as text to show a person. The host of a web or `file:` URL is as [`display_host`] gives it. `options.encoding` is
/// that of the query, and of the path of a `file:` URL. Whatever would change the URL's structure, could not be seen or
/// is malformed stays escaped, so nothing is lost.
pub fn decode_url(url: &[u8], options: &ReadOptions) -> Result<Text> {
    let Sections { scheme, lead, user, host, port, path, query, fragment } = Sections::of(url)?;
    let mut reader = Reader::new(options, url.len())?;
    let mut bytes = Vec::new();
    reader.append_plain(&url[lead.clone()])?;
    // A user name in Unicode could pass for the host.
    put_as_ascii(&url[user], &mut reader.out.text)?;
    if scheme.has_opaque_host() || !put_host(&url[host.clone()], &mut reader)? {
        put_as_ascii(&url[host], &mut reader.out.text)?;
    }
    reader.append_plain(&url[port])?;
    // `%6Aavascript:` is a relative path, and must not gain a scheme.
    let may_gain_scheme = lead.is_empty() && url.get(path.start) != Some(&b'/') && url[path.clone()].contains(&b':');
    let inside = lead.start + 1..fragment.end;
    for (span, is_legacy) in [(path, scheme == Scheme::File), (query, true), (fragment, false)] {
        bytes.clear();
        unescape(&url[span.clone()], false, &mut bytes)?;
        let claim = match () {
            () if bytes.is_ascii() => Claim::given(Encoding::US_ASCII),
            () if scheme == Scheme::Mailto || !is_legacy && as_utf8(&bytes).is_some() => Claim::given(Encoding::UTF_8),
            () => reader.choose(&bytes, reader.expected())?,
        };
        reader.note(claim);
        let shows = |c: char, span: &Range<usize>| match c {
            // Spaces around a URL get trimmed.
            ' ' => inside.contains(&span.start) && inside.contains(&span.end),
            // Not the dot, which could make a `..`.
            '\0'..='\x7F' => !may_gain_scheme && (c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '~')),
            _ => is_visible(c),
        };
        put_readable(url, span.start, &bytes, claim.encoding, shows, &mut reader.out.text)?;
    }
    Ok(reader.out)
}

/// Appends a host name as it is shown, if it is one.
fn put_host(host: &[u8], reader: &mut Reader) -> Result<bool> {
    let mut bytes = Vec::new();
    unescape(host, false, &mut bytes)?;
    match display_host(&bytes, reader.options) {
        // An escaped colon starts no port.
        Ok((shown, _)) if is_ipv6(host) || !shown.text.bytes().any(|byte| is_unsafe(byte) || byte == b':') => {
            reader.note(Claim::new(shown.encoding.unwrap_or(Encoding::US_ASCII), shown.basis));
            reader.out.text.put(&*shown.text).map(|()| true)
        }
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(error),
        _ => Ok(false),
    }
}

/// Appends a section that stands at `at` and whose unescaped form is `bytes`, with the characters that it `shows`.
fn put_readable(
    url: &[u8],
    mut at: usize,
    mut bytes: &[u8],
    encoding: Encoding,
    shows: impl Fn(char, &Range<usize>) -> bool,
    out: &mut String,
) -> Result<()> {
    while !bytes.is_empty() {
        let (c, length) = encoding.first_char(bytes);
        let span = at..at + escaped_length(&url[at..], length);
        match c.filter(|&c| shows(c, &span)) {
            Some(c) => out.put(c)?,
            None => put_as_ascii(&url[span.clone()], out)?,
        }
        if let Step::Pair(_, mark) = encoding.form().read(bytes) {
            out.put(mark)?;
        }
        (at, bytes) = (span.end, &bytes[length..]);
    }
    Ok(())
}

/// Appends text with its escapes as they are, and new ones for whatever is not printable ASCII. A lone percent sign
/// gets one too, or it could join what is decoded after it.
fn put_as_ascii(escaped: &[u8], out: &mut String) -> Result<()> {
    escaped.iter().enumerate().try_for_each(|(at, &byte)| {
        let stays = if byte == b'%' { escape_at(&escaped[at..]).is_some() } else { byte.is_ascii_graphic() };
        if stays { out.put(char::from(byte)) } else { put_escape('%', byte, out) }
    })
}

fn is_visible(c: char) -> bool {
    let is_blank = matches!(c, '\u{AD}' | '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}')
        || matches!(c, '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}')
        || matches!(c, '\u{FFF0}'..='\u{FFFF}' | '\u{E0000}'..='\u{E007F}');
    !is_blank && !is_active(c) && !c.is_whitespace()
}

/// Readable text of at most 2 MiB as a URL in ASCII, with its escapes as they are. `options.encoding` is that of the
/// query, and of the path of a `file:` URL; `mailto:` and all else is in UTF-8.
pub fn encode_url(url: &str, options: &WriteOptions) -> Result<String> {
    let Sections { scheme, lead, user, host, port, path, query, fragment } = Sections::of(url.as_bytes())?;
    let utf8 = WriteOptions { encoding: Encoding::UTF_8, ..*options };
    let legacy = if scheme == Scheme::Mailto { utf8 } else { as_submitted(options) };
    let mut out = String::new();
    let put_slashed = |span: Range<usize>, options, out: &mut String| {
        let mut at = span.start;
        for piece in url[span].split_inclusive(|c| c == '\\' && scheme.takes_backslash()) {
            let name = piece.strip_suffix('\\').filter(|_| scheme.takes_backslash());
            put_escaped(name.unwrap_or(piece), b"", options, out).map_err(from(at))?;
            out.put(if name.is_some() { "/" } else { "" })?;
            at += piece.len();
        }
        Result::Ok(())
    };
    put_slashed(lead, &utf8, &mut out)?;
    if let Some(name) = url[user].strip_suffix('@') {
        put_escaped(name, b"@", &utf8, &mut out)?;
        out.put('@')?;
    }
    let name = &url[host.clone()];
    // `file://C:/` has a drive where the host would be.
    let is_drive =
        scheme == Scheme::File && matches!(url.as_bytes()[host.start..port.end], [b'A'..=b'Z' | b'a'..=b'z', b':']);
    if is_drive || name.is_empty() && port.is_empty() {
        out.put(name)?;
    } else {
        put_escaped(&ascii_host(name, scheme, options).map_err(from(host.start))?, b"", &utf8, &mut out)?;
    }
    out.put(&url[port])?;
    put_slashed(path, if scheme == Scheme::File { &legacy } else { &utf8 }, &mut out)?;
    put_escaped(&url[query.clone()], b"'", &legacy, &mut out).map_err(from(query.start))?;
    if let Some(name) = url[fragment].strip_prefix('#') {
        out.put('#')?;
        put_escaped(name, b"#", &utf8, &mut out)?;
    }
    Ok(out)
}

/// The host, but for its percent escapes.
fn ascii_host(host: &str, scheme: Scheme, options: &WriteOptions) -> Result<String> {
    let malformed = |span| Err(error_at(ErrorKind::Malformed, span, c"not a valid host name"));
    if is_ipv6(host.as_bytes()) {
        return encode_host(host, &WriteOptions::default());
    }
    if scheme.has_opaque_host() && !host.is_empty() {
        let mut opaque = String::new();
        return match host.bytes().position(|byte| b"\0\t\n\r :<>[\\]^|".contains(&byte)) {
            Some(at) => malformed(at..at + 1),
            None => opaque.put(host).map(|()| opaque),
        };
    }
    let mut bytes = Vec::new();
    unescape(host.as_bytes(), false, &mut bytes)?;
    if bytes.contains(&b':') {
        return malformed(0..host.len());
    }
    // With its escapes still in it, a host that is not UTF-8 is refused.
    encode_host(as_utf8(&bytes).unwrap_or(host), options)
}

/// Punctuation that could end the text around a URL. The URL Standard lets some of it into a host name.
fn is_unsafe(byte: u8) -> bool {
    b"\"<>\\^`{|}".contains(&byte)
}

/// Escapes what no URL may hold, and `also`.
fn put_escaped(text: &str, also: &[u8], options: &WriteOptions, out: &mut String) -> Result<()> {
    let keeps = |byte: u8| byte.is_ascii_graphic() && byte != b'%' && !is_unsafe(byte) && !also.contains(&byte);
    let mut at = 0;
    for piece in text.split('%') {
        if at > 0 {
            out.put(if escape_at(&text.as_bytes()[at - 1..]).is_some() { "%" } else { "%25" })?;
        }
        escape(piece, keeps, options, out).map_err(from(at))?;
        at += piece.len() + 1;
    }
    Ok(())
}
