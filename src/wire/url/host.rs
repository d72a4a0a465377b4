//! Host names: UTS #46 both ways.

use super::spoof::{self, Suspicion};
use crate::fallible::headroom;
use crate::wire::reader::{Claim, Reader, as_utf8};
use crate::wire::{ReadOptions, WriteOptions, error_at, moved};
use crate::{Encoding, Error, ErrorKind, Result, Text};
use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};
use std::net::Ipv6Addr;

/// It also bounds what the idna crate allocates.
const LONGEST: usize = 4096;

/// A host name of at most 4096 bytes in ASCII, as DNS takes it. It may be an IP address, and have a port.
pub fn encode_host(host: &str, options: &WriteOptions) -> Result<String> {
    check_size(host.as_bytes())?;
    convert(host, options.strict, to_ascii)
}

/// A host name in Unicode, whether it came in Punycode or raw. To show one to a person, use [`display_host`].
pub fn decode_host(host: &[u8], options: &ReadOptions) -> Result<Text> {
    read(host, options, to_unicode)
}

/// A host name to show a person: in Unicode, or in Punycode with the reason. The languages of the hints, if there are
/// any, say which scripts that person reads.
pub fn display_host(host: &[u8], options: &ReadOptions) -> Result<(Text, Option<Suspicion>)> {
    let mut host = read(host, options, to_ascii)?;
    let unicode = convert(&host.text, options.strict, to_unicode);
    let suspicion = match &unicode {
        Ok(unicode) => spoof::check(split_port(unicode, options.strict).0, options.hints.scripts),
        Err(error) if error.kind() == ErrorKind::OutOfMemory => return Err(error.clone()),
        Err(_) => Some(Suspicion::Invalid),
    };
    host.text = unicode.ok().filter(|_| suspicion.is_none()).unwrap_or(host.text);
    Ok((host, suspicion))
}

fn check_size(host: &[u8]) -> Result<()> {
    if host.len() > LONGEST {
        return Err(Error::from(ErrorKind::TooLarge).because(c"the host name is longer than 4096 bytes"));
    }
    Ok(())
}

fn read(host: &[u8], options: &ReadOptions, form: fn(&str, bool) -> Option<String>) -> Result<Text> {
    check_size(host)?;
    let mut reader = Reader::new(options, host.len())?;
    if !host.is_ascii() && as_utf8(host).is_some() {
        reader.append(host, Claim::given(Encoding::UTF_8))?;
    } else {
        reader.read_unlabelled(host)?;
    }
    let Text { text, .. } = &reader.out;
    // A place in decoded text is no place in the input.
    let place = |span| if text.as_bytes() == host { span } else { 0..host.len() };
    let text = convert(text, options.strict, form).map_err(|error| moved(error, place))?;
    Ok(Text { text, ..reader.out })
}

/// The name, and the port with its colon.
fn split_port(host: &str, strict: bool) -> (&str, &str) {
    host.split_at(if strict { host.len() } else { port_start(host.as_bytes()) })
}

/// Where the colon before the port is, or the end if there is no port.
pub(super) fn port_start(host: &[u8]) -> usize {
    host.iter().rposition(|byte| !byte.is_ascii_digit()).filter(|&at| host[at] == b':').unwrap_or(host.len())
}

pub(super) fn is_ipv6(name: &[u8]) -> bool {
    let [b'[', address @ .., b']'] = name else { return false };
    str::from_utf8(address).is_ok_and(|address| address.parse::<Ipv6Addr>().is_ok())
}

fn convert(host: &str, strict: bool, convert: fn(&str, bool) -> Option<String>) -> Result<String> {
    // The idna crate would abort. One character can map to 18.
    headroom(256 * host.len())?;
    let (name, port) = split_port(host, strict);
    if !strict && is_ipv6(name.as_bytes()) {
        return Ok(host.to_ascii_lowercase());
    }
    if let Some(name) = convert(name, strict).filter(|name| !name.is_empty()) {
        return Ok(name + port);
    }
    let mut spans =
        name.split('.').scan(0, |at, label| Some(*at..*at + label.len()).inspect(|span| *at = span.end + 1));
    let culprit = spans.find(|span| convert(&name[span.clone()], strict).is_none());
    Err(error_at(ErrorKind::Malformed, culprit.unwrap_or(0..name.len()), c"not a valid host name"))
}

fn rules(strict: bool) -> (AsciiDenyList, Hyphens, DnsLength) {
    match strict {
        true => (AsciiDenyList::STD3, Hyphens::Check, DnsLength::Verify),
        false => (AsciiDenyList::URL, Hyphens::Allow, DnsLength::Ignore),
    }
}

fn to_ascii(name: &str, strict: bool) -> Option<String> {
    // The URL Standard lets any ASCII name through, even one with broken Punycode, because some exist.
    if !strict && name.is_ascii() {
        let is_allowed = |byte: u8| byte.is_ascii_graphic() && !b"#%/:<>?@[\\]^|".contains(&byte);
        return name.bytes().all(is_allowed).then(|| name.to_ascii_lowercase());
    }
    let (denied, hyphens, length) = rules(strict);
    Uts46::new().to_ascii(name.as_bytes(), denied, hyphens, length).ok().map(Into::into)
}

fn to_unicode(name: &str, strict: bool) -> Option<String> {
    let (denied, hyphens, _) = rules(strict);
    let (unicode, result) = Uts46::new().to_unicode(name.as_bytes(), denied, hyphens);
    let has_empty_label = || unicode.strip_suffix('.').unwrap_or(&unicode).split('.').any(str::is_empty);
    (result.is_ok() && !(strict && has_empty_label())).then(|| unicode.into())
}
