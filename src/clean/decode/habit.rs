//! Which legacy encoding a line is in. A short line says little, so the lines around it have a voice.

use crate::clean::judge::{BIT, Judge, is_separator, read};
use crate::simd::utf8_shapes;
use crate::{Encoding, Result};

/// How much legacy text settles what is usual in the stream.
const SAMPLE: usize = 4096;
/// The least head start of the stream's usual encoding, and that of the previous line's.
const USUAL: i32 = 14 * BIT;
const PREVIOUS: i32 = 8 * BIT;
/// The head start of windows-1252 for a byte or two on their own, which in a feed are most often a Western name or sign.
const WESTERN: i32 = 8 * BIT;
/// The cost of learning from a new byte that the usual encoding was another all along.
const REFINEMENT: i32 = 3 * BIT;
/// How many of the lines ahead are guessed one by one.
const TRIED_AHEAD: usize = 12;

/// How long the stream has kept to something, as the cost of its ceasing to.
#[derive(Clone, Copy, Default)]
pub struct Trust(pub i32);

impl Trust {
    const FULL: i32 = 20 * BIT;

    pub fn update(&mut self, is_kept: bool) {
        self.0 = if is_kept { (self.0 + 2 * BIT).min(Self::FULL) } else { self.0 / 3 };
    }
}

#[derive(Default)]
pub struct Habit {
    pub previous: Option<Encoding>,
    usual: Option<Encoding>,
    in_usual: Trust,
    /// The high bytes that were read in the usual encoding, a bit each.
    witnesses: u128,
    pub without_utf8: Trust,
    recent: Vec<u8>,
    pub has_looked_ahead: bool,
}

impl Habit {
    /// Learns from the input that follows the first line that is not UTF-8.
    pub fn look_ahead(&mut self, judge: &mut Judge, bytes: &[u8]) -> Result<()> {
        self.has_looked_ahead = true;
        let lines = || bytes.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_ascii());
        let samples: Vec<Vec<u8>> = lines().filter(|line| str::from_utf8(line).is_err()).map(without_utf8).collect();
        let all = samples.join(&b'\n');
        let has_no_utf8 = count_high(&all) * 10 >= count_high(bytes) * 9;
        if samples.len() > 1 {
            (self.usual, self.witnesses) = (judge.guess(&all)?, high_set(&all));
            for sample in samples[1..].iter().take(TRIED_AHEAD) {
                self.pick(judge, sample)?;
                self.without_utf8.update(has_no_utf8);
            }
            self.previous = None;
        }
        Ok(())
    }

    pub fn choose(&mut self, judge: &mut Judge, line: &[u8]) -> Result<Option<Encoding>> {
        let sample = without_utf8(line);
        self.pick(judge, &sample)?;
        self.recent.extend(sample.iter().chain(b"\n"));
        if self.recent.len() >= SAMPLE {
            // The recent lines may be mostly markup, and tell less than those before.
            let recent = std::mem::take(&mut self.recent);
            let usual = self.best(judge, &recent, None)?;
            if usual != self.usual {
                (self.usual, self.witnesses) = (usual, high_set(&recent));
            }
        }
        Ok(self.previous)
    }

    fn pick(&mut self, judge: &mut Judge, sample: &[u8]) -> Result<()> {
        self.previous = self.best(judge, sample, self.previous)?;
        let is_usual = self.previous.is_some_and(|picked| self.may_be_usual(picked));
        self.in_usual.update(is_usual);
        if is_usual {
            self.usual = self.previous;
            self.witnesses |= high_set(sample);
        }
        Ok(())
    }

    /// Whether the encoding reads all that made another the usual one just the same.
    fn may_be_usual(&self, encoding: Encoding) -> bool {
        let Some(usual) = self.usual.filter(|&usual| usual != encoding) else { return true };
        let tables = usual.byte_table().zip(encoding.byte_table());
        tables.is_some_and(|(one, other)| {
            (0..128).all(|bit| self.witnesses >> bit & 1 == 0 || one[128 + bit] == other[128 + bit])
        })
    }

    fn best(&self, judge: &mut Judge, sample: &[u8], previous: Option<Encoding>) -> Result<Option<Encoding>> {
        let Some(own) = judge.guess(sample)? else { return Ok(None) };
        // The model overrates what odd lines cost, such as rows of symbols, and the more so the longer they are.
        let usual = USUAL + self.in_usual.0 + count_high(sample).min(64) as i32 * self.in_usual.0 / 12;
        let own_start = if self.usual.is_some() && self.may_be_usual(own) { usual - REFINEMENT } else { 0 };
        let is_first_clue = self.usual.is_none() && !judge.has_hints() && count_high(sample) <= 2;
        let western = is_first_clue.then_some(Encoding::WINDOWS_1252);
        let rivals = [(self.usual, usual), (western, WESTERN), (Some(own), own_start), (previous, PREVIOUS)];
        let mut rivals: Vec<_> = rivals.into_iter().filter_map(|(rival, start)| Some((rival?, start))).collect();
        if rivals.iter().all(|&(rival, _)| rival == own) {
            return Ok(Some(own));
        }
        rivals.sort_by_cached_key(|&(rival, head_start)| {
            let mut text = String::new();
            read(sample, rival, &mut text);
            let controls = text.matches(|char| matches!(char, '\u{80}'..='\u{9F}')).count() as i32;
            judge.cost_in(&text, rival) + controls * 20 * BIT - head_start
        });
        Ok(Some(rivals[0].0))
    }
}

pub fn high_set(bytes: &[u8]) -> u128 {
    bytes.iter().filter(|byte| !byte.is_ascii()).fold(0, |set, byte| set | 1 << (byte - 0x80))
}

pub fn count_high(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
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
