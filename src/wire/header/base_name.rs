//! A file name that is safe to create in a folder, on Unix and on Windows.

use crate::fallible::{Put, headroom};
use crate::wire::is_active;
use crate::wire::writer::start_within;
use crate::{Result, Text};

/// What common file systems allow, in bytes.
const LONGEST: usize = 255;
const LONGEST_EXTENSION: usize = 32;

/// The last part of the path, made harmless. It is empty if nothing is left, as of `..`.
pub(super) fn of(mut path: Text) -> Result<Text> {
    let name = match path.text.as_bytes() {
        [drive, b':', ..] if drive.is_ascii_alphabetic() => &path.text[2..],
        _ => &path.text,
    };
    let mut safe = String::new();
    for c in name.rsplit(['/', '\\']).next().unwrap_or_default().chars() {
        let is_reserved = is_active(c) || matches!(c, '<' | '>' | ':' | '"' | '|' | '?' | '*');
        path.replaced += u64::from(is_reserved);
        safe.put(if is_reserved { '_' } else { c })?;
    }
    let name = trimmed(&safe);
    let guard = if is_device(name) { "_" } else { "" };
    let room = LONGEST - guard.len();
    path.replaced += u64::from(name.len() > room) + guard.len() as u64;
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= LONGEST_EXTENSION);
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    headroom(0)?;
    path.text = trimmed(&[guard, start_within(stem, room - extension.len()), extension].concat()).into();
    Ok(path)
}

/// Windows drops dots and spaces at the end, so that `a.php.` is `a.php`.
fn trimmed(name: &str) -> &str {
    name.trim_start_matches(' ').trim_end_matches([' ', '.'])
}

/// Whether Windows takes the name for a device, whatever its extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    let is_among = |names: &[&str], stem: &str| names.iter().any(|name| name.eq_ignore_ascii_case(stem));
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || matches!(c, '¹' | '²' | '³'));
    is_among(&["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"], stem)
        || port.is_some_and(|port| is_among(&["COM", "LPT"], port))
}
