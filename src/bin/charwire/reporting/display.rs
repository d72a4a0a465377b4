//! Text from outside, made safe to print.

use serde_json::Value;
use std::ffi::OsStr;

/// Whether a terminal would act on a character, or reorder the line for it.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A file name or argument as text, with `\xNN` for each byte that is not UTF-8.
pub fn as_text(name: &OsStr) -> String {
    bytes_as_text(name.as_encoded_bytes())
}

pub fn bytes_as_text(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

fn escape_active(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) { safe += &escape(c) } else { safe.push(c) }
    }
    safe
}

/// Text or a file name for one line of a terminal: controls are spelled out, as in `\n` and `\u{1b}`.
pub fn visible(text: impl AsRef<OsStr>) -> String {
    escape_active(&as_text(text.as_ref()), |c| c.escape_default().to_string())
}

/// A file name as one argument that a shell takes for nothing else.
pub fn shell_word(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref();
    match name.to_str().filter(|name| !name.contains(is_active)) {
        Some(name) if name.chars().all(|c| c.is_alphanumeric() || "/._-+,:@".contains(c)) => name.into(),
        Some(name) => format!("'{}'", name.replace('\'', r"'\''")),
        None => format!("$'{}'", name.as_encoded_bytes().escape_ascii()),
    }
}

/// JSON on one line. It also escapes the controls that JSON allows raw, since it may reach a terminal.
pub fn json_text(value: &Value) -> String {
    escape_active(&value.to_string(), |c| format!("\\u{:04x}", u32::from(c)))
}
