//! Control characters: which are the structure of the text, and which are stray.

use super::change::ChangeKind;
use super::draft::Editor;
use super::lines::LONGEST;
use super::options::{CleanOptions, Controls, FileFormat};

pub const BOM: char = '\u{FEFF}';
const ESC: u8 = 0x1B;
const BACKSPACE: u8 = 0x08;
const RECORD_SEPARATOR: u8 = 0x1E;

/// A set of ASCII controls, one bit each.
type Set = u128;

const fn set(mut bytes: &[u8]) -> Set {
    let mut bits = 0;
    while let [byte, rest @ ..] = bytes {
        (bits, bytes) = (bits | 1 << *byte, rest);
    }
    bits
}

/// Those that programs put between fields. The others are what is left of a dash or a quote, or mark a lost character.
const SEPARATORS: Set = set(b"\0\x01\x02\x03\x04\x05\x06\x07\x0E\x0F\x10\x11\x12\x14\x1C\x1D\x1E\x1F\x7F");
/// These are used together, for outer and inner fields, so that one vouches for another.
const FAMILIES: [Set; 2] = [set(b"\x01\x02\x03"), set(b"\x1E\x1F")];
/// At the start of a line these part records of several lines.
const BEFORE_RECORDS: Set = set(b"\0\x01\x02\x03\x1C\x1E\x1F");

/// Remembers which controls part the fields of a stream.
#[derive(Default)]
pub struct ControlFilter {
    separators: Set,
}

impl ControlFilter {
    /// Whether `apply` needs the line after this one.
    pub fn needs_next_line(&self, options: &CleanOptions, line: &[u8]) -> bool {
        options.controls == Controls::Stray && runs(line).any(|control| control & !self.separators != 0)
    }

    /// Takes the controls out of a line that the options do not keep.
    pub fn apply(&mut self, options: &CleanOptions, line: &str, next_line: &[u8], editor: &mut Editor) {
        let stand_in = match options.controls {
            Controls::Keep => return,
            Controls::Stray | Controls::Drop => "",
            Controls::Space => " ",
        };
        self.learn(line.as_bytes(), next_line);
        let (bytes, mut at) = (line.as_bytes(), 0);
        while let Some(char) = line[at..].chars().next() {
            let escape = escape_length(&bytes[at..]);
            let span = at..at + escape.unwrap_or(char.len_utf8());
            let stays = || match options.format {
                _ if options.controls != Controls::Stray => false,
                // Their parsers refuse controls, but for the one that starts a record of a JSON text sequence.
                Some(FileFormat::Xml) => false,
                Some(FileFormat::Json) => at == 0 && bytes[0] == RECORD_SEPARATOR,
                _ => escape.is_some() || self.is_structure(bytes, at),
            };
            match char {
                '\t' | '\n' | '\r' => {}
                BOM => editor.replace(span.clone(), "", ChangeKind::Bom),
                _ if char.is_control() && !stays() => editor.replace(span.clone(), stand_in, ChangeKind::Control),
                _ => {}
            }
            at = span.end;
        }
    }

    /// A separator comes again, in its own line or the next.
    fn learn(&mut self, line: &[u8], next_line: &[u8]) {
        let mut seen = 0;
        for control in runs(line) {
            self.separators |= seen & control;
            seen |= control;
        }
        if next_line.is_empty() {
            // Nothing can tell, as when a live stream is flushed, and to join two fields would be the worse mistake.
            let parts_text = |bytes: &[u8]| matches!(bytes, [b' '..=0xFF, 0x01 | 0x1F, b' '..=0xFF]);
            line.windows(3)
                .filter(|bytes| parts_text(bytes))
                .flat_map(runs)
                .for_each(|control| self.separators |= control);
        } else if seen & !self.separators != 0 {
            runs(next_line).for_each(|control| self.separators |= seen & control);
        }
    }

    fn is_structure(&self, line: &[u8], at: usize) -> bool {
        match line[at] {
            b'\x0B' | b'\x0C' => true,
            // Overstriking: something is written over what came before.
            BACKSPACE => at > 0 && !matches!(line.get(at + 1), None | Some(b'\r' | b'\n')),
            // The piece of a long line may end inside an escape sequence.
            ESC => line.len() >= LONGEST / 2 && line[at + 1..].iter().all(|byte| matches!(byte, b'[' | b'0'..=b';')),
            control => (self.separators | if at == 0 { BEFORE_RECORDS } else { 0 }) & bit(control) != 0,
        }
    }
}

fn bit(byte: u8) -> Set {
    Set::unbounded_shl(1, byte.into())
}

/// The family of each run of a control that may be a separator. A run counts once, as it may be padding.
fn runs(line: &[u8]) -> impl Iterator<Item = Set> {
    let may_separate = |at: &usize| line[*at].is_ascii_control() && SEPARATORS & bit(line[*at]) != 0;
    let starts = (0..line.len()).filter(may_separate).filter(|&at| at == 0 || line[at - 1] != line[at]);
    starts.map(|at| bit(line[at])).map(|own| FAMILIES.into_iter().find(|family| family & own != 0).unwrap_or(own))
}

/// The length of the whole escape sequence that `bytes` start with, as ECMA-48 and terminals have them.
fn escape_length(bytes: &[u8]) -> Option<usize> {
    let &[ESC, kind, ref rest @ ..] = bytes else { return None };
    let length = match kind {
        b'[' => {
            let parameters = rest.iter().take_while(|byte| matches!(byte, b'!'..=b'?')).count();
            matches!(rest.get(parameters)?, b'@'..=b'~').then_some(parameters + 1)?
        }
        // A string, such as a title or a link, up to a bell or `ESC \`.
        b']' | b'P' | b'^' | b'_' => match rest.iter().position(u8::is_ascii_control).map(|end| (end, &rest[end..]))? {
            (end, [0x07, ..]) => end + 1,
            (end, [ESC, b'\\', ..]) => end + 2,
            _ => return None,
        },
        b'#'..=b'/' => {
            let intermediates = rest.iter().take_while(|byte| matches!(byte, b'#'..=b'/')).count();
            matches!(rest.get(intermediates)?, b'0'..=b'~').then_some(intermediates + 1)?
        }
        b'7' | b'8' | b'=' | b'>' | b'D' | b'E' | b'H' | b'M' | b'c' => 0,
        _ => return None,
    };
    Some(2 + length)
}
