//! The guessed encodings, as the trainer writes in them and compares them.

use crate::guessed::{CLASSIFIED, GUESSED};
use charwire::{Converter, Encoding};
use rustc_hash::FxHashMap;

pub struct Page {
    /// The languages that were commonly written in it.
    pub tags: Vec<&'static str>,
    /// Its characters past ASCII, in order.
    pub chars: Vec<char>,
    pub is_multi_byte: bool,
    pub is_ebcdic: bool,
    /// Whether it has a line's characters in the order in which they are shown.
    pub is_visual: bool,
    codes: FxHashMap<char, Vec<u8>>,
    /// What each high byte reads as by itself.
    readings: Vec<Option<Vec<u8>>>,
}

impl Page {
    /// One for each of `GUESSED`.
    pub fn all() -> Vec<Self> {
        GUESSED.iter().map(|&(name, _, tags)| Self::new(name, tags)).collect()
    }

    fn new(name: &str, tags: &'static str) -> Self {
        let encoding = Encoding::for_name(name).expect("a known name");
        let (mut writer, mut reader) =
            (Converter::new(Encoding::UTF_8, encoding), Converter::new(encoding, Encoding::UTF_8));
        let code = |char: char| {
            let (mut code, text) = ([0; 8], char.to_string());
            writer.reset();
            let progress = writer.convert(text.as_bytes(), &mut code);
            let length = progress.written + writer.finish(&mut code[progress.written..]).written;
            (progress.result.is_ok() && length > 0).then(|| (char, code[..length].to_vec()))
        };
        let is_text = |char: &char| !matches!(char, '\u{80}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}');
        let codes: Vec<(char, Vec<u8>)> = ('\0'..'\u{FFFD}').filter(is_text).filter_map(code).collect();
        Self {
            tags: tags.split(' ').collect(),
            chars: codes.iter().filter(|(char, code)| !char.is_ascii() && code.len() <= 2).map(|pair| pair.0).collect(),
            is_multi_byte: codes.len() > 1000,
            is_ebcdic: codes.contains(&('A', vec![0xC1])),
            is_visual: name == "ISO-8859-8",
            codes: codes.into_iter().collect(),
            readings: (0x80..=0xFF).map(|byte| reader.convert_all(&[byte]).ok()).collect(),
        }
    }

    pub fn code(&self, char: char) -> Option<&[u8]> {
        self.codes.get(&char).map(Vec::as_slice)
    }

    fn reads_alike(&self, other: &Self, byte: usize) -> bool {
        let is_apart = self.is_multi_byte || other.is_multi_byte || self.is_visual != other.is_visual;
        !is_apart && self.readings[byte] == other.readings[byte]
    }
}

pub const VALUES: usize = 128;

/// A high byte's place in the detector's `ByteSet`.
pub fn bit_of(byte: u8) -> usize {
    usize::from((byte & 0xF) * 8 + (byte >> 4 & 7))
}

/// For each encoding that has a lane and each high byte, the lanes that read it as the same character.
pub fn twins(pages: &[Page]) -> Vec<u64> {
    let mut twins = vec![0; CLASSIFIED * VALUES];
    for (lane, byte) in (0..CLASSIFIED).flat_map(|lane| (0..VALUES).map(move |byte| (lane, byte))) {
        let alike = (0..CLASSIFIED).filter(|&other| other == lane || pages[lane].reads_alike(&pages[other], byte));
        twins[lane * VALUES + bit_of(byte as u8)] = alike.map(|other| 1 << other).sum();
    }
    twins
}
