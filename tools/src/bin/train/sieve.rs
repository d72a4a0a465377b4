//! Estimates what each high byte costs in each legacy encoding, whatever the language.

use crate::corpus::Corpus;
use crate::cost;
use crate::glyphs::Glyphs;
use crate::layout::{BIT, Class, LEGACY, SIEVE_LANES, sieve_rows};
use charwire::{Converter, Encoding, OnError};

/// Four things that can stand before a byte, and three after it.
const ROWS: usize = 4 * 3 * 128;
const IN_CAPITALS: f64 = 0.15;

fn convert(bytes: &[u8], from: Encoding, to: Encoding) -> Vec<u8> {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(OnError::Skip);
    let mut out = vec![0; bytes.len() * 4 + 16];
    let written = converter.convert(bytes, &mut out).written;
    out.truncate(written);
    out
}

/// Each row's share of the high bytes of one language in one encoding.
fn shares(corpus: &Corpus, encoding: Encoding) -> Vec<f64> {
    let mut counts = vec![0.; ROWS];
    for (line, weight) in &corpus.text {
        // Half-width kana are in the corpus for their own table's sake, not in their true proportion.
        let weight = if line.contains(|char| ('ｦ'..='ﾟ').contains(&char)) { weight / 8. } else { *weight };
        for (line, weight) in [(line, weight), (&line.to_uppercase(), weight * IN_CAPITALS)] {
            sieve_rows(&convert(line.as_bytes(), Encoding::UTF_8, encoding), |row| counts[row] += weight);
        }
    }
    let total = counts.iter().sum::<f64>().max(corpus.text.len() as f64 / 4.);
    counts.iter().map(|count| count / total).collect()
}

/// The probability that a byte has anywhere, for the symbols and foreign letters that the corpus lacks.
fn floor(byte: u8, encoding: Encoding, glyphs: &Glyphs) -> f64 {
    let text = String::from_utf8(convert(&[byte], encoding, Encoding::UTF_8)).expect("UTF-8");
    let bits = match text.chars().next().map(|char| glyphs.get(char)) {
        Some(glyph) if glyph.kind == Class::Drawing as u8 => 11.,
        Some(glyph) if glyph.kind & 0xF > Class::Uncased as u8 => f64::from(glyph.cost) / f64::from(BIT),
        Some(_) => 16.,
        None => 19.,
    };
    libm::exp2(-bits)
}

/// The bytes of `sieve.bin`.
pub fn train(corpora: &[Corpus], glyphs: &Glyphs) -> Vec<u8> {
    let mut table = vec![u8::MAX; ROWS * SIEVE_LANES];
    for (lane, (name, _, tags)) in LEGACY.iter().enumerate() {
        let encoding = Encoding::for_name(name).expect("a known name");
        let written = corpora.iter().filter(|corpus| tags.split(' ').any(|tag| tag == corpus.tag));
        let languages: Vec<Vec<f64>> = written.map(|corpus| shares(corpus, encoding)).collect();
        for row in 0..ROWS {
            let likeliest = languages.iter().map(|shares| shares[row]).fold(0., f64::max);
            table[row * SIEVE_LANES + lane] = cost(likeliest + floor(row as u8 | 0x80, encoding, glyphs));
        }
    }
    table
}

/// The bytes of `twins.bin`.
pub fn twins() -> Vec<u8> {
    let high_bytes: Vec<u8> = (0x80..=0xFF).collect();
    let readings: Vec<Option<Vec<Vec<u8>>>> = LEGACY
        .iter()
        .map(|(name, ..)| {
            let read = |bytes: &[u8]| convert(bytes, Encoding::for_name(name).expect("a known name"), Encoding::UTF_8);
            let alone: Vec<Vec<u8>> = high_bytes.iter().map(|&byte| read(&[byte])).collect();
            // Visual Hebrew has the same characters as logical Hebrew, but not the same text.
            (alone.concat() == read(&high_bytes) && *name != "ISO-8859-8").then_some(alone)
        })
        .collect();
    let twin = |byte: usize, lane: usize| {
        let of = |lane: usize| readings.get(lane)?.as_ref().map(|chars| &chars[byte]);
        (0..lane).find(|&other| of(lane).is_some() && of(other) == of(lane)).unwrap_or(lane) as u8
    };
    (0..128).flat_map(|byte| (0..SIEVE_LANES).map(move |lane| twin(byte, lane))).collect()
}
