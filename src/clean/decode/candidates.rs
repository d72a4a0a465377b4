//! Proposes writers for the cells that the known ones do not explain.

use super::cells::Word;
use super::guess::put_words;
use super::prices::{Reading, Window};
use super::reading::{Char, IMPOSSIBLE};
use super::undo::{Written, has_utf8_shape};
use super::writer::Writer;
use crate::clean::change::Accident;
use crate::clean::tuning;
use crate::detect::price;
use crate::fallible::Put;
use crate::{Encoding, Result};
use arrayvec::ArrayVec;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// So many writers of a cell are remembered as its likeliest.
const SHORTLIST: usize = 2;

/// Writers are proposed for so many words of a cell.
const HEARD: usize = 3;

/// A writer that a stream has, or may have.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub writer: Writer,
    /// What the stream must still pay for having it.
    pub prior: i32,
    /// What it saves on the suspects of this window.
    pub gain: i32,
    /// The most that the window can speak for it.
    pub most_gain: i32,
    /// How many words it wrote, with those of earlier windows counting less.
    pub uses: f64,
    /// That the stream has this writer and not a similar one.
    pub confidence: f64,
    /// Whether this is its first window.
    pub is_new: bool,
}

impl Candidate {
    pub fn new(writer: Writer, prior: i32, confidence: f64) -> Self {
        Self { writer, prior, gain: 0, most_gain: i32::MAX, uses: 0., confidence, is_new: true }
    }

    /// Whether it may be worth its prior. Cells that were not suspects may make up the other half.
    pub fn is_promising(&self) -> bool {
        2 * self.gain > self.prior
    }

    fn debt(&self) -> i32 {
        (self.prior - self.gain).max(0)
    }
}

/// What may be proposed.
pub struct Search<'a> {
    pub window: Window<'a>,
    /// The writer that takes the bytes at their word: sound UTF-8, or the source that the caller named.
    pub literal: Writer,
    pub repairs: bool,
    /// What a new legacy encoding costs beside its prior.
    pub surcharge: i32,
    pub candidates: &'a mut Vec<Candidate>,
}

impl Search<'_> {
    fn prior(&self, writer: Writer) -> i32 {
        writer.prior() + if writer.is_legacy() { self.surcharge } else { 0 }
    }
}

#[derive(Default)]
pub struct Proposer {
    /// How many bytes it has read, as a measure of its work.
    pub work: usize,
    /// The scores of the cell, and less and less of those of the suspects before it.
    suspicion: i32,
    reading: Reading,
    written: Written,
    damaged: Vec<Char>,
    sample: Vec<u8>,
    /// The least that each word of the cell costs under the writers that have paid.
    least: Vec<i32>,
    /// Each writer with its gain, and that less its debt.
    shortlist: ArrayVec<(Writer, i32, i32), { SHORTLIST + 1 }>,
}

impl Proposer {
    /// Starts on a window.
    pub fn reset(&mut self) {
        (self.work, self.suspicion) = (0, 0);
    }

    /// Looks into a cell, unless a writer that has paid reads it well. The first candidate is the stream's main writer.
    pub fn examine(&mut self, search: &mut Search, cell: &[Word]) -> Result<()> {
        // A writer that a few words gave may not explain the rest.
        let paid = |search: &Search| search.candidates.iter().filter(|known| known.debt() == 0).count();
        for _ in 0..cell.len().div_ceil(HEARD) {
            let before = paid(search);
            self.examine_worst(search, cell)?;
            if paid(search) == before {
                break;
            }
        }
        Ok(())
    }

    fn examine_worst(&mut self, search: &mut Search, cell: &[Word]) -> Result<()> {
        // The words that the best of those writers reads worst.
        let (mut suspicion, mut worst) = (i32::MAX, 0);
        for (place, known) in search.candidates.iter_mut().enumerate().filter(|(_, known)| known.debt() == 0) {
            self.read(&search.window, known.writer, cell)?;
            let (mut sum, mut most) = (0, (i32::MIN, 0));
            for (word, score) in self.reading.scores(cell).enumerate() {
                (sum, most) = (sum + score.max(0), most.max((score, word)));
            }
            if most.0 <= if place == 0 { tuning::SUSPECT } else { tuning::PLAIN } {
                known.gain = known.gain.max(i32::from(place > 0));
                return Ok(());
            }
            (suspicion, worst) = (suspicion, worst).min((sum, most.1));
        }
        self.suspicion = self.suspicion / 2 + suspicion;
        let cell = &cell[worst.min(cell.len().saturating_sub(HEARD))..];
        let cell = &cell[..cell.len().min(HEARD)];
        self.shortlist.clear();
        self.least.clear();
        self.least.try_reserve(cell.len())?;
        self.least.resize(cell.len(), IMPOSSIBLE);
        for known in search.candidates.iter_mut().filter(|known| known.debt() == 0) {
            self.read(&search.window, known.writer, cell)?;
            if self.gain(&search.window, known.writer, cell)? > 0 {
                known.gain = known.gain.max(1);
            }
            self.least.iter_mut().zip(&self.reading.prices).for_each(|(least, price)| *least = price.cost.min(*least));
        }
        if search.literal == Writer::SOUND {
            self.propose_encodings(search, cell)?;
        }
        let mut damaged = Some(search.literal).filter(|_| search.repairs);
        while let Some(writer) = damaged {
            damaged = self.propose_accidents(search, writer, cell)?;
        }
        for &(writer, gain, _) in &self.shortlist {
            let new = Candidate { gain, ..Candidate::new(writer, search.prior(writer), 1.) };
            match search.candidates.iter_mut().find(|known| known.writer == writer) {
                Some(known) => known.gain += gain,
                None => search.candidates.put(new)?,
            }
        }
        Ok(())
    }

    fn read(&mut self, window: &Window, writer: Writer, cell: &[Word]) -> Result<()> {
        self.work += cell.iter().map(|word| word.span.len()).sum::<usize>();
        self.reading.read(window, writer, cell)
    }

    /// Prices the reading, and tells what it saves on the words that it reads better.
    fn gain(&mut self, window: &Window, writer: Writer, cell: &[Word]) -> Result<i32> {
        self.reading.price(window, writer, cell)?;
        Ok(self
            .least
            .iter()
            .zip(&self.reading.prices)
            .filter(|(_, price)| price.is_telling)
            .map(|(least, price)| (least - price.cost - price.doubt / 2).max(0))
            .sum())
    }

    /// Tries a writer on the cell. Returns its cost and debt, if it reads some word, in a new way, and with a score
    /// under `limit`.
    fn consider(&mut self, search: &Search, writer: Writer, cell: &[Word], limit: i32) -> Result<Option<i32>> {
        self.read(&search.window, writer, cell)?;
        if !self.reading.is_possible() || writer.repairs() && !self.reading.chars.iter().any(|own| own.is_repaired) {
            return Ok(None);
        }
        if limit < i32::MAX && self.reading.most_suspect()?.1 >= limit {
            return Ok(None);
        }
        let gain = self.gain(&search.window, writer, cell)?;
        let debt =
            search.candidates.iter().find(|known| known.writer == writer).map_or(search.prior(writer), Candidate::debt);
        if gain > 0 {
            let place = self.shortlist.partition_point(|&(.., net)| net >= gain - debt);
            self.shortlist.insert(place, (writer, gain, gain - debt));
            self.shortlist.truncate(SHORTLIST);
        }
        Ok(Some(self.reading.prices.iter().map(|price| price.cost).sum::<i32>() + debt))
    }

    fn propose_encodings(&mut self, search: &mut Search, cell: &[Word]) -> Result<()> {
        self.consider(search, Writer::SOUND, cell, i32::MAX)?;
        self.sample.clear();
        let words = cell.iter().map(|word| &search.window.bytes[word.span.clone()]);
        words.filter(|word| str::from_utf8(word).is_err()).try_for_each(|word| put_words(&mut self.sample, word))?;
        if self.sample.is_empty() {
            return Ok(());
        }
        for encoding in price::leaders(&self.sample, search.window.hints) {
            self.consider(search, Writer::of(encoding), cell, i32::MAX)?;
        }
        let has_utf8 = self.sample.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
        if has_utf8 && search.window.hints.permits(Encoding::WINDOWS_1252) {
            self.consider(search, Writer::of(Encoding::WINDOWS_1252).with_utf8(), cell, i32::MAX)?;
        }
        Ok(())
    }

    /// Tries each accident that may have befallen the text that `writer` gives. Returns the likeliest misreading of
    /// UTF-8, which may hide another.
    fn propose_accidents(&mut self, search: &mut Search, writer: Writer, cell: &[Word]) -> Result<Option<Writer>> {
        self.read(&search.window, writer, cell)?;
        if self.reading.prices.iter().all(|price| price.cost >= tuning::MALFORMED) {
            return Ok(None);
        }
        let (suspect, score) = self.reading.most_suspect()?;
        if score <= tuning::PLAIN {
            return Ok(None);
        }
        std::mem::swap(&mut self.damaged, &mut self.reading.chars);
        let (mut tried, mut likeliest) = (ArrayVec::<u64, 32>::new(), None);
        for &read_as in tuning::MISREADERS.iter().flat_map(|(_, encodings)| *encodings) {
            let Some(as_utf8) = writer.after(Accident { was: Encoding::UTF_8, read_as }) else { break };
            let Some(has_shape) = has_utf8_shape(&suspect, read_as) else { continue };
            let is_worth = |was| Accident { was, read_as }.prior() <= tuning::GAIN_OVER_SCORE * self.suspicion;
            let (may_be_utf8, may_be_legacy) =
                (has_shape || read_as.unit_length() > 1 && is_worth(Encoding::UTF_8), is_worth(Encoding::WINDOWS_1252));
            if !may_be_utf8 && !may_be_legacy {
                continue;
            }
            self.written.write(&self.damaged, Accident { was: read_as, read_as })?;
            let fingerprint = FxBuildHasher.hash_one(&self.written.bytes);
            if tried.contains(&fingerprint) {
                continue;
            }
            tried.push(fingerprint);
            if may_be_utf8 && let Some(cost) = self.consider(search, as_utf8, cell, i32::MAX)? {
                if self.reading.scores(cell).all(|score| score <= tuning::PLAIN) {
                    return Ok(None);
                }
                likeliest = likeliest.filter(|&(_, least)| least <= cost).or(Some((as_utf8, cost)));
            }
            if has_shape && read_as == Encoding::WINDOWS_1252 && !writer.repairs() {
                self.consider(search, Writer { is_lowered: true, ..as_utf8 }, cell, score)?;
            }
            let swapped = (read_as == Encoding::UTF_16LE).then_some(Encoding::UTF_16BE);
            let others = may_be_legacy
                .then(|| price::leaders(&self.written.bytes, search.window.hints).into_iter().chain(swapped));
            for was in others.into_iter().flatten().filter(|&was| was != read_as) {
                if let Some(earlier) = writer.after(Accident { was, read_as }) {
                    self.consider(search, earlier, cell, score)?;
                }
            }
        }
        Ok(likeliest.map(|(writer, _)| writer))
    }
}
