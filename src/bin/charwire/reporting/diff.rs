//! What would change in a file, as a unified diff.

use super::display::{bytes_as_text, visible};
use diffy::{HunkRange, Line};
use std::io::{self, IsTerminal, Write};

/// A diff takes time by the square of the lines that differ, so past this many it is made of as many lines at a time.
const MOST_CHANGED: usize = 2000;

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
    let (length, changed) = (old.len().max(new.len()), old.iter().zip(&new).filter(|(old, new)| old != new).count());
    let step = if changed + old.len().abs_diff(new.len()) > MOST_CHANGED { MOST_CHANGED } else { length.max(1) };
    ["---", "+++"].iter().try_for_each(|side| print("1", &format!("{side} {name}")))?;
    for start in (0..length).step_by(step) {
        let [old, new] =
            [&old, &new].map(|lines| lines[start.min(lines.len())..lines.len().min(start + step)].concat());
        for hunk in diffy::create_patch(&old, &new).hunks() {
            let range = |range: HunkRange| format!("{},{}", start + range.start(), range.len());
            print("36", &format!("@@ -{} +{} @@", range(hunk.old_range()), range(hunk.new_range())))?;
            for line in hunk.lines() {
                let (sign, style, line) = match *line {
                    Line::Context(line) => (' ', "", line),
                    Line::Delete(line) => ('-', "31", line),
                    Line::Insert(line) => ('+', "32", line),
                };
                let text = line.trim_end_matches('\n');
                // `patch` needs the CR of a line end as it is.
                let (text, end) =
                    text.strip_suffix('\r').filter(|_| !is_terminal).map_or((text, ""), |text| (text, "\r"));
                print(style, &format!("{sign}{}{end}", Vec::from_iter(text.split('\t').map(visible)).join("\t")))?;
                if !line.ends_with('\n') {
                    print("", "\\ No newline at end of file")?;
                }
            }
        }
    }
    Ok(())
}
