//! What would change in a file, as a unified diff.

use super::display::{bytes_as_text, visible};
use similar::{ChangeTag, TextDiff};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// After this long, a diff that is right but longer than need be will do.
const PATIENCE: Duration = Duration::from_secs(2);

/// Bytes that are not UTF-8 appear as `\xNN`, and controls are spelled out.
pub fn write_diff(output: &mut dyn Write, name: &str, old: &[u8], new: &[u8]) -> io::Result<()> {
    let is_terminal = io::stdout().is_terminal();
    let is_coloured = is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut print = |style: &str, line: &str| match is_coloured && !style.is_empty() {
        true => writeln!(output, "\x1B[{style}m{line}\x1B[0m"),
        false => writeln!(output, "{line}"),
    };
    let [old, new] = [old, new].map(bytes_as_text);
    let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    for (index, hunk) in diff.unified_diff().iter_hunks().enumerate() {
        if index == 0 {
            ["---", "+++"].iter().try_for_each(|side| print("1", &format!("{side} {name}")))?;
        }
        print("36", &hunk.header().to_string())?;
        for change in hunk.iter_changes() {
            let (sign, style) = match change.tag() {
                ChangeTag::Equal => (' ', ""),
                ChangeTag::Delete => ('-', "31"),
                ChangeTag::Insert => ('+', "32"),
            };
            let line = change.value().trim_end_matches('\n');
            // `patch` needs the CR of a line end as it is.
            let (text, end) = line.strip_suffix('\r').filter(|_| !is_terminal).map_or((line, ""), |text| (text, "\r"));
            print(style, &format!("{sign}{}{end}", Vec::from_iter(text.split('\t').map(visible)).join("\t")))?;
            if !change.value().ends_with('\n') {
                print("", "\\ No newline at end of file")?;
            }
        }
    }
    Ok(())
}
