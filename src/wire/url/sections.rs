//! Cuts a URL where a browser would, without judging it.

use super::host::port_start;
use crate::{Error, ErrorKind, Result};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scheme {
    /// The reference is relative.
    None,
    /// One of the web's, in which a backslash is a slash.
    Web,
    File,
    Mailto,
    Other,
}

/// The places of a URL's sections, in order and without gaps. Any may be empty.
pub(super) struct Sections {
    pub scheme: Scheme,
    /// The scheme, and the slashes after it.
    pub lead: Range<usize>,
    /// With its `@`.
    pub user: Range<usize>,
    pub host: Range<usize>,
    /// With its colon.
    pub port: Range<usize>,
    pub path: Range<usize>,
    /// With its `?`.
    pub query: Range<usize>,
    /// With its `#`.
    pub fragment: Range<usize>,
}

impl Sections {
    /// Leaves out the white space around the URL.
    pub fn of(url: &[u8]) -> Result<Self> {
        if url.len() > 2 << 20 {
            return Err(Error::from(ErrorKind::TooLarge).because(c"the URL is longer than 2 MiB"));
        }
        let url = url.trim_ascii_end();
        let start = url.len() - url.trim_ascii_start().len();
        let next = |from: usize, is_end: &dyn Fn(u8) -> bool| {
            (from..url.len()).find(|&at| is_end(url[at])).unwrap_or(url.len())
        };
        let colon = next(start, &|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b'+' | b'-' | b'.'));
        let is = |name: &str| url[start..colon].eq_ignore_ascii_case(name.as_bytes());
        let scheme = match () {
            () if url.get(colon) != Some(&b':') || !url[start].is_ascii_alphabetic() => Scheme::None,
            () if ["http", "https", "ws", "wss", "ftp"].into_iter().any(is) => Scheme::Web,
            () if is("file") => Scheme::File,
            () if is("mailto") => Scheme::Mailto,
            () => Scheme::Other,
        };
        let is_slash = |byte| byte == b'/' || byte == b'\\' && scheme.takes_backslash();
        let after = if scheme == Scheme::None { start } else { colon + 1 };
        let slashes = next(after, &|byte| !is_slash(byte)) - after;
        let (user, path) = if slashes >= 2 {
            let user = after + if scheme == Scheme::Web { slashes } else { 2 };
            (user, next(user, &|byte| is_slash(byte) || matches!(byte, b'?' | b'#')))
        } else {
            (after, after)
        };
        let host = (user..path).rfind(|&at| url[at] == b'@').map_or(user, |at| at + 1);
        let port = host + port_start(&url[host..path]);
        let query = next(path, &|byte| matches!(byte, b'?' | b'#'));
        let fragment = next(query, &|byte| byte == b'#');
        Ok(Self {
            scheme,
            lead: start..user,
            user: user..host,
            host: host..port,
            port: port..path,
            path: path..query,
            query: query..fragment,
            fragment: fragment..url.len(),
        })
    }
}

impl Scheme {
    /// Whether its hosts are any text that the scheme likes, and not names for DNS.
    pub fn has_opaque_host(self) -> bool {
        matches!(self, Self::Mailto | Self::Other)
    }

    pub fn takes_backslash(self) -> bool {
        matches!(self, Self::Web | Self::File)
    }
}
