//! Estimates what each high byte costs in each legacy encoding, whatever the language.

use crate::corpus::Corpus;
use crate::glyphs::Glyphs;
use crate::guessed::{COLUMNS, GUESSED, Side, sieve_rows};
use crate::languages::Script;
use crate::layout::{BIT, LETTER, Place, Role, Size};
use crate::shapes::Shapes;
use crate::{byte, cost};
use charwire::{Converter, Encoding, OnError};
use std::collections::BTreeSet;

const ROWS: usize = Side::BEFORE.len() * Side::AFTER.len() * 128;
/// How many words stand for a language.
const WORDS: usize = 8_000;
/// No row counts for more, else an encoding of many languages, each with one favourite letter, would beat all others.
const LARGEST_SHARE: f64 = 0.07;
/// The weight of a language that the encoding can spell, but was seldom used for.
const UNUSUAL: f64 = 0.5;
/// An encoding expects a character if that costs no more than this beyond the least that it does in any.
const EXPECTED: i32 = 4 * BIT;

fn convert(bytes: &[u8], from: Encoding, to: Encoding) -> Vec<u8> {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(OnError::Skip);
    let mut out = vec![0; bytes.len() * 4 + 16];
    let written = converter.convert(bytes, &mut out).written;
    out.truncate(written);
    out
}

fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    convert(text.as_bytes(), Encoding::UTF_8, encoding)
}

/// The language's words in proportion to their weight, in each style of writing, with how much a byte counts in it. The
/// sieve must not rule a style out, so that is far more than its true share.
fn styles(corpus: &Corpus) -> Vec<(String, f64)> {
    let marked: Vec<_> = corpus.words.iter().filter(|(word, _)| !word.is_ascii()).collect();
    let step = marked.iter().map(|(_, weight)| weight).sum::<f64>() / WORDS as f64;
    let (mut usual, mut due) = (String::new(), 0.);
    for (word, weight) in marked {
        due += weight / step;
        while due >= 1. {
            let mut letters = word.chars();
            usual.extend(letters.next().map(|first| match usual.len() % 5 {
                0 => first.to_uppercase().next().unwrap_or(first),
                _ => first,
            }));
            usual.extend([letters.as_str(), " "]);
            due -= 1.;
        }
    }
    let mut styles = vec![(usual.to_uppercase(), 0.8)];
    if corpus.script == Script::Cyrillic {
        let twin = |char| "аеорс".chars().zip("aeopc".chars()).find(|pair| pair.0 == char).map_or(char, |pair| pair.1);
        styles.push((usual.chars().map(twin).collect(), 0.15));
    }
    if corpus.script == Script::Latin {
        let special: Vec<char> = corpus.letters.range('\u{80}'..).copied().collect();
        let runs: String = special.iter().flat_map(|&letter| [letter, letter, letter, letter, ' ']).collect();
        styles.extend([(runs.to_uppercase(), 0.1), (runs, 0.1)]);
    }
    styles.push((usual, 1.));
    styles
}

/// Whether the encoding has nearly all the special letters that the text uses.
fn can_spell(text: &str, encoding: Encoding) -> bool {
    let special: String = text.chars().filter(|char| !char.is_ascii()).step_by(37).collect();
    let read_back = convert(&encode(&special, encoding), encoding, Encoding::UTF_8);
    read_back.len() * 10 >= special.len() * 9
}

/// Each row's share of the text's high bytes.
fn shares(bytes: &[u8]) -> Vec<f64> {
    let mut counts = vec![0.; ROWS];
    sieve_rows(bytes, |_, row| {
        counts[row] += 1.;
        true
    });
    let total = counts.iter().sum::<f64>().max(1.);
    counts.into_iter().map(|count| count / total).collect()
}

/// The probability that each row has in any language, for the signs and foreign letters that the corpus lacks.
fn floors(encoding: Encoding, glyphs: &Glyphs, shapes: &Shapes) -> Vec<f64> {
    let probability = |cost: i32| libm::exp2(-f64::from(cost) / f64::from(BIT));
    let in_word = |role: u8| {
        let after_word = Place::START.then(Role::Latin as u8);
        (shapes.lift(after_word.index(), role.into()) + shapes.lift(after_word.then(role).index(), 0)).max(0)
    };
    let mut floors = vec![probability(24 * BIT); ROWS];
    let chars: String = ('\u{80}'..='\u{FFFD}').collect();
    let held = convert(&encode(&chars, encoding), encoding, Encoding::UTF_8);
    for char in String::from_utf8_lossy(&held).chars() {
        let (bytes, glyph) = (encode(char.encode_utf8(&mut [0; 4]), encoding), glyphs.get(char));
        let own = match (glyph.kind, bytes.len()) {
            (_, 0 | 3..) => continue,
            // Codes, addresses and names are often all in full width.
            _ if matches!(char, 'Ａ'..='Ｚ' | 'ａ'..='ｚ') => 12 * BIT,
            // Alphabets and kana are few, unlike ideographs and syllables.
            (LETTER.., _) if matches!(char, '\u{3100}'..'Ａ') => 24 * BIT,
            (LETTER.., _) => 15 * BIT,
            (role, 1) if role == Role::Drawing as u8 => 8 * BIT,
            // Where there is little else, signs are most of the high bytes.
            _ => i32::from(glyph.cost) - 3 * BIT,
        };
        for row in rows_anywhere(&bytes) {
            let (before, after) =
                (Side::BEFORE[row / 128 / Side::AFTER.len()], Side::AFTER[row / 128 % Side::AFTER.len()]);
            let is_in_latin_word = matches!(before, Side::Letter | Side::Capital);
            let out_of_place = match glyph.kind.checked_sub(LETTER) {
                None if is_in_latin_word && after == Side::Letter && bytes.len() == 1 => in_word(glyph.kind),
                None => 0,
                Some(kind) if kind / 4 != Script::Latin as u8 => i32::from(is_in_latin_word) * 8 * BIT,
                Some(kind) => i32::from(kind % 4 == Size::OtherCapital as u8 && before == Side::Letter) * 6 * BIT,
            };
            floors[row] += probability(own + out_of_place);
        }
    }
    floors.into_iter().map(|floor| floor.min(probability(6 * BIT))).collect()
}

/// The rows of one character, with each kind of neighbour.
fn rows_anywhere(char: &[u8]) -> BTreeSet<usize> {
    let befores: [&[u8]; 5] = [b" ", b"a", b"A", b"\xB0\xB1", &b"\xB0\xB1"[..char.len()]];
    let mut found = BTreeSet::new();
    for (before, after) in befores.into_iter().flat_map(|before| [b" ", b"a", b"\xB2"].map(|after| (before, after))) {
        sieve_rows(&[before, char, after].concat(), |at, row| {
            found.extend((before.len()..before.len() + char.len()).contains(&at).then_some(row));
            true
        });
    }
    found
}

/// The bytes of `sieve.bin`.
pub fn train(corpora: &[Corpus], glyphs: &Glyphs, shapes: &Shapes) -> Vec<u8> {
    let styles: Vec<_> = corpora.iter().map(styles).collect();
    let mut table = vec![u8::MAX; (ROWS - 1) * GUESSED.len() + COLUMNS];
    for (column, (name, _, tags)) in GUESSED.iter().enumerate() {
        let encoding = Encoding::for_name(name).expect("a known name");
        let mut likeliest = vec![0f64; ROWS];
        for (corpus, styles) in corpora.iter().zip(&styles) {
            let is_usual = tags.split(' ').any(|tag| tag == corpus.tag);
            // The East Asian sets have a few accented letters, which nobody writes words with.
            let is_wide = corpus.script == Script::Latin && encode("日", encoding).len() > 1;
            let is_spelled = can_spell(&styles[styles.len() - 1].0, encoding);
            if !is_spelled && (!is_usual || corpus.script == Script::HalfWidthKana) || is_wide {
                continue;
            }
            for (text, weight) in styles {
                let weight = weight * if is_usual { 1. } else { UNUSUAL };
                for (best, share) in likeliest.iter_mut().zip(shares(&encode(text, encoding))) {
                    *best = best.max(weight * share.min(LARGEST_SHARE));
                }
            }
        }
        for (row, floor) in floors(encoding, glyphs, shapes).into_iter().enumerate() {
            table[row * GUESSED.len() + column] = byte(cost(likeliest[row] + floor));
        }
    }
    even_out(&mut table);
    table
}

/// A byte that two encodings read alike, and both expect, must not tell them apart. Else its small gaps would add up in
/// favour of the one with more languages.
fn even_out(table: &mut [u8]) {
    let twins = twin_sets();
    for (row, costs) in table.chunks_exact_mut(GUESSED.len()).take(ROWS).enumerate() {
        let before = costs.to_vec();
        for (column, cost) in costs.iter_mut().enumerate() {
            let alike = before.iter().zip(0..).filter(|(_, other)| twins[column * 128 + row % 128] >> other & 1 != 0);
            let least = alike.fold(*cost, |least, (&other, _)| least.min(other));
            if i32::from(*cost - least) <= EXPECTED {
                *cost = least;
            }
        }
    }
}

/// For each encoding and high byte, the encodings that read it as the same character.
fn twin_sets() -> Vec<u128> {
    let high_bytes: Vec<u8> = (0x80..=0xFF).collect();
    let readings: Vec<Option<Vec<Vec<u8>>>> = GUESSED
        .iter()
        .map(|(name, ..)| {
            let read = |bytes: &[u8]| convert(bytes, Encoding::for_name(name).expect("a known name"), Encoding::UTF_8);
            let alone: Vec<Vec<u8>> = high_bytes.iter().map(|&byte| read(&[byte])).collect();
            // Visual Hebrew has the same characters as logical Hebrew, but not the same text.
            (alone.concat() == read(&high_bytes) && *name != "ISO-8859-8").then_some(alone)
        })
        .collect();
    let of = |column: usize, byte: usize| readings[column].as_ref().map(|chars| &chars[byte]);
    let agree = |a: usize, b: usize, byte: usize| a == b || (of(a, byte).is_some() && of(a, byte) == of(b, byte));
    let twins = |own, byte| (0..GUESSED.len()).fold(0, |set, other| set | u128::from(agree(own, other, byte)) << other);
    (0..GUESSED.len()).flat_map(|own| (0..128).map(move |byte| twins(own, byte))).collect()
}

/// The bytes of `twins.bin`.
pub fn twins() -> Vec<u8> {
    let sets = twin_sets();
    let distinct: Vec<u128> = sets.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
    let numbers = sets.iter().flat_map(|set| (distinct.partition_point(|other| other < set) as u16).to_le_bytes());
    numbers.chain(distinct.iter().flat_map(|set| set.to_le_bytes())).collect()
}
