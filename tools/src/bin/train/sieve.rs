//! Estimates what each high byte costs in each legacy encoding, whatever the language.

use crate::corpus::Corpus;
use crate::cost;
use crate::glyphs::Glyphs;
use crate::layout::{BIT, Class, LEGACY, SIEVE_LANES, sieve_rows};
use charwire::{Converter, Encoding, OnError};
use std::collections::BTreeSet;

/// Four things that can stand before a byte, and three after it.
const ROWS: usize = 4 * 3 * 128;
/// How much a byte counts in an unusual style. The sieve must not rule one out, so it is far more than its true share.
const UNUSUAL: f64 = 0.45;
/// The share of each byte of a recital.
const RECITED: f64 = 0.004;
/// Else an encoding of many languages, each with one favourite letter, would beat all others on any text.
const LARGEST_SHARE: f64 = 0.07;

fn convert(bytes: &[u8], from: Encoding, to: Encoding) -> Vec<u8> {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(OnError::Skip);
    let mut out = vec![0; bytes.len() * 4 + 16];
    let written = converter.convert(bytes, &mut out).written;
    out.truncate(written);
    out
}

/// Each row's share of the high bytes of one language in one encoding, in the style of writing that uses it most.
fn shares(corpus: &Corpus, encoding: Encoding) -> Vec<f64> {
    let (mut usual, mut capitals, mut half_width) = (vec![0.; ROWS], vec![0.; ROWS], vec![0.; ROWS]);
    for (line, weight) in &corpus.text {
        let count = |line: &str, counts: &mut [f64]| {
            sieve_rows(&convert(line.as_bytes(), Encoding::UTF_8, encoding), |row| {
                counts[row] += weight;
                true
            })
        };
        count(line, if line.contains(|char| ('ｦ'..='ﾟ').contains(&char)) { &mut half_width } else { &mut usual });
        count(&if corpus.tag == "tr" { line.replace('i', "İ") } else { line.clone() }.to_uppercase(), &mut capitals);
    }
    let mut recited = vec![0.; ROWS];
    for (recital, _) in &corpus.recitals {
        for style in [recital.clone(), recital.to_uppercase()] {
            sieve_rows(&convert(style.as_bytes(), Encoding::UTF_8, encoding), |row| {
                recited[row] = RECITED;
                true
            });
        }
    }
    // A language that seldom leaves ASCII says little about the bytes that it does use.
    let total = |counts: &[f64]| counts.iter().sum::<f64>().max(corpus.text.len() as f64 / 4.);
    let styles = [(&usual, total(&usual)), (&capitals, total(&capitals) / UNUSUAL), (&half_width, total(&half_width))];
    (0..ROWS).map(|row| styles.iter().map(|(counts, total)| counts[row] / total).fold(recited[row], f64::max)).collect()
}

/// The probability that each row has in any language, for the symbols and foreign letters that the corpus lacks.
fn floors(encoding: Encoding, glyphs: &Glyphs) -> Vec<f64> {
    let bits = |bits: f64| libm::exp2(-bits);
    let mut floors = vec![bits(19.); ROWS];
    for char in '\u{80}'..='\u{FFFD}' {
        let glyph = glyphs.get(char);
        let bytes = convert(char.to_string().as_bytes(), Encoding::UTF_8, encoding);
        let probability = match (glyph.kind & 0xF, bytes.len()) {
            (_, 0 | 3..) => continue,
            // Codes, addresses and names are often all in full width.
            _ if matches!(char, 'Ａ'..='Ｚ' | 'ａ'..='ｚ') => bits(12.),
            // Alphabets and kana are few, unlike ideographs and syllables.
            (class, _) if class <= Class::Uncased as u8 => {
                bits(if matches!(char, '\u{3100}'..'Ａ') { 25. } else { 17. })
            }
            (class, 1) if class == Class::Drawing as u8 => bits(if "─═│║".contains(char) { 6. } else { 8.5 }),
            _ => bits(f64::from(glyph.cost) / f64::from(BIT)),
        };
        rows_anywhere(&bytes).into_iter().for_each(|row| floors[row] += probability);
    }
    floors.into_iter().map(|floor| floor.min(bits(6.))).collect()
}

/// The rows of one character, with each kind of neighbour.
fn rows_anywhere(char: &[u8]) -> BTreeSet<usize> {
    let high_count = |bytes: &[u8]| bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let befores: [&[u8]; 4] = [b" ", b"a", b"\xB0\xB1", &b"\xB0\xB1"[..char.len()]];
    let mut found = BTreeSet::new();
    for (before, after) in befores.into_iter().flat_map(|before| [b" ", b"a", b"\xB2"].map(|after| (before, after))) {
        let mut rows = Vec::new();
        sieve_rows(&[before, char, after].concat(), |row| {
            rows.push(row);
            true
        });
        found.extend(rows.into_iter().skip(high_count(before)).take(high_count(char)));
    }
    found
}

/// The bytes of `sieve.bin`.
pub fn train(corpora: &[Corpus], glyphs: &Glyphs) -> Vec<u8> {
    let mut table = vec![u8::MAX; ROWS * SIEVE_LANES];
    for (lane, (name, _, tags)) in LEGACY.iter().enumerate() {
        let encoding = Encoding::for_name(name).expect("a known name");
        let written = corpora.iter().filter(|corpus| tags.split(' ').any(|tag| tag == corpus.tag));
        let languages: Vec<Vec<f64>> = written.map(|corpus| shares(corpus, encoding)).collect();
        let floors = floors(encoding, glyphs);
        for row in 0..ROWS {
            let likeliest = languages.iter().map(|shares| shares[row]).fold(0., f64::max).min(LARGEST_SHARE);
            table[row * SIEVE_LANES + lane] = cost(likeliest + floors[row]);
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
    let of = |lane: usize, byte: usize| readings.get(lane)?.as_ref().map(|chars| &chars[byte]);
    let agree = |a: usize, b: usize, byte: usize| a == b || (of(a, byte).is_some() && of(a, byte) == of(b, byte));
    let twins = |lane, byte| (0..LEGACY.len()).fold(0, |set, other| set | u64::from(agree(lane, other, byte)) << other);
    (0..LEGACY.len()).flat_map(|lane| (0..128).flat_map(move |byte| twins(lane, byte).to_le_bytes())).collect()
}
