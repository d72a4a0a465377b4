//! JSON, in which text can only stand in strings.

use crate::Result;
use crate::clean::change::ChangeKind;
use crate::clean::draft::{Editor, spans};
use crate::clean::hash::mix;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// How many keys of the open objects are remembered. It bounds the memory at about 5 MB.
const MOST_KEYS: usize = 100_000;

#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Outside,
    String,
    AfterBackslash,
    /// The digits of a `\u` that are still to come, and the value of those before.
    Hex(u8, u16),
}

/// The last string, which is a key if a colon follows.
#[derive(Clone, Copy, Default)]
struct Key {
    /// A hash of its depth and of what a parser will read.
    name: u64,
    /// A hash of its bytes in the input.
    input: u64,
    is_changed: bool,
}

#[derive(Default)]
pub struct Json {
    place: Place,
    depth: u64,
    last: Key,
    /// The keys of the open objects by name, and their depths and names in order.
    keys: HashMap<u64, Key, BuildHasherDefault<DefaultHasher>>,
    open: Vec<(u64, u64)>,
}

impl Json {
    pub fn protect(&mut self, text: &str, input: &[u8], editor: &mut Editor) {
        // The last string, as far as it is in this line.
        let mut string = 0..0;
        for (span, char) in spans(text) {
            let is_made = editor.is_made(span.start);
            match char {
                '"' | '\\' if is_made => editor.write(span.clone(), format_args!("\\{char}"), ChangeKind::Escaped),
                '\0'..' ' if is_made => {
                    editor.write(span.clone(), format_args!("\\u{:04x}", char as u8), ChangeKind::Escaped)
                }
                _ => {}
            }
            match (self.place, char) {
                (Place::Outside, _) if is_made => {}
                (Place::Outside, '"') => {
                    self.last = Key { name: mix(1, self.depth), ..Key::default() };
                    (self.place, string) = (Place::String, span.end..span.end);
                }
                (Place::Outside, '{') => self.depth += 1,
                (Place::Outside, '}') => self.close_object(),
                (Place::Outside, ':') => {
                    if editor.afford(self.add_key()) == Some(true) {
                        editor.remark(string.clone(), ChangeKind::DuplicateKey);
                    }
                }
                (Place::Outside, _) => {}
                (Place::String, '"') if !is_made => {
                    (self.place, string.end) = (Place::Outside, span.start);
                    self.compare(text, string.clone(), input, editor);
                }
                (Place::String, '\\') if !is_made => self.place = Place::AfterBackslash,
                _ => self.read(char),
            }
            if matches!(char, '\n' | '\r') && !is_made {
                self.end_line(text, string.start..span.end, input, editor);
                string = span.end..span.end;
            }
        }
        self.end_line(text, string.start..text.len(), input, editor);
    }

    fn end_line(&mut self, text: &str, string: Range<usize>, input: &[u8], editor: &Editor) {
        if !matches!(self.place, Place::Outside) {
            self.compare(text, string, input, editor);
        }
    }

    /// Reads a character of a string, so that an escape counts as what it stands for.
    fn read(&mut self, char: char) {
        let mut add = |unit: u16| {
            self.last.name = mix(self.last.name, unit.into());
            Place::String
        };
        self.place = match (self.place, char) {
            (Place::AfterBackslash, 'u') => Place::Hex(4, 0),
            (Place::AfterBackslash, _) => add("btn_fr".find(char).map_or(char as u16, |at| 8 + at as u16)),
            (Place::Hex(left, value), _) => match value << 4 | char.to_digit(16).unwrap_or(0) as u16 {
                unit if left == 1 => add(unit),
                value => Place::Hex(left - 1, value),
            },
            _ => char.encode_utf16(&mut [0; 2]).iter().fold(Place::String, |_, &unit| add(unit)),
        };
    }

    fn compare(&mut self, text: &str, string: Range<usize>, input: &[u8], editor: &Editor) {
        let input = &input[editor.origins(string.clone())];
        self.last.is_changed |= input != text[string].as_bytes();
        self.last.input = input.iter().fold(self.last.input, |hash, &byte| mix(hash, byte.into()));
    }

    /// Whether cleaning has made the key the same as an earlier one.
    fn add_key(&mut self) -> Result<bool> {
        let key = self.last;
        if let Some(earlier) = self.keys.get(&key.name) {
            return Ok(earlier.input != key.input && (earlier.is_changed || key.is_changed));
        }
        if self.open.len() < MOST_KEYS {
            self.keys.try_reserve(1)?;
            self.open.try_reserve(1)?;
            self.keys.insert(key.name, key);
            self.open.push((self.depth, key.name));
        }
        Ok(false)
    }

    fn close_object(&mut self) {
        while let Some((_, name)) = self.open.pop_if(|(depth, _)| *depth == self.depth) {
            self.keys.remove(&name);
        }
        self.depth = self.depth.saturating_sub(1);
    }
}
