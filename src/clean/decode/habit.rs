//! Which legacy encoding a line is in. A short line says little, so the lines around it have a voice.

use crate::clean::judge::{BIT, Judge, is_separator, read};
use crate::simd::utf8_shapes;
use crate::{Encoding, Result};

/// How much legacy text settles what is usual in the stream.
const SAMPLE: usize = 4096;
/// The head start of the stream's usual encoding, and of the previous line's.
const USUAL: i32 = 14 * BIT;
const PREVIOUS: i32 = 8 * BIT;

#[derive(Default)]
pub struct Habit {
    pub previous: Option<Encoding>,
    usual: Option<Encoding>,
    recent: Vec<u8>,
    pub has_looked_ahead: bool,
}

impl Habit {
    /// Learns from the input that follows the first line that is not UTF-8.
    pub fn look_ahead(&mut self, judge: &mut Judge, bytes: &[u8]) -> Result<()> {
        self.has_looked_ahead = true;
        let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        let legacy: Vec<&[u8]> = lines.filter(|line| str::from_utf8(line).is_err()).collect();
        if legacy.len() > 1 {
            self.usual = judge.guess(&without_utf8(&legacy.concat()))?;
        }
        Ok(())
    }

    pub fn choose(&mut self, judge: &mut Judge, line: &[u8]) -> Result<Option<Encoding>> {
        let sample = without_utf8(line);
        let Some(own) = judge.guess(&sample)? else { return Ok(None) };
        let rivals = [(self.usual, USUAL), (self.previous, PREVIOUS), (Some(own), 0)];
        let mut rivals: Vec<_> = rivals.into_iter().filter_map(|(rival, start)| Some((rival?, start))).collect();
        rivals.dedup_by_key(|(rival, _)| *rival);
        if rivals.len() > 1 {
            rivals.sort_by_cached_key(|&(rival, head_start)| {
                let mut text = String::new();
                read(&sample, rival, &mut text);
                let controls = text.matches(char::is_control).count() as i32;
                judge.cost_in(&text, rival) + controls * 20 * BIT - head_start
            });
        }
        self.previous = Some(rivals[0].0);
        self.recent.extend(sample.iter().chain(b"\n"));
        if self.recent.len() >= SAMPLE {
            self.usual = judge.guess(&self.recent)?;
            self.recent.clear();
        }
        Ok(self.previous)
    }
}

/// The bytes less their controls and what is very likely UTF-8, both of which would mislead the detector.
fn without_utf8(bytes: &[u8]) -> Vec<u8> {
    let printable = |byte: u8| if byte.is_ascii_control() { b' ' } else { byte };
    if utf8_shapes(bytes)[0] == 0 {
        return bytes.iter().copied().map(printable).collect();
    }
    let mut sample = Vec::with_capacity(bytes.len());
    for word in bytes.split_inclusive(|&byte| is_separator(byte)) {
        if !word.is_ascii() && str::from_utf8(word).is_ok() {
            continue;
        }
        let mut at = 0;
        while let Some(&byte) = word.get(at) {
            let after_letter = at > 0 && word[at - 1].is_ascii_alphabetic();
            let run = super::utf8_run(&word[at..]);
            let is_utf8 = run.len() >= 9
                || run.starts_with(|char| matches!(char, '\u{2010}'..='\u{2026}'))
                || (after_letter && run.starts_with(|char| matches!(char, 'À'..='ž')));
            if !is_utf8 {
                sample.push(printable(byte));
            }
            at += if is_utf8 { run.len() } else { 1 };
        }
    }
    sample
}
