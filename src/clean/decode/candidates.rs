//! Proposes writers for the words that the known ones do not explain, and admits those that prove their prior.

use super::cells::{Word, cells};
use super::guess::take_sample;
use super::history::History;
use super::prices::{Price, Reading, Window, words};
use super::proof::Claim;
use super::reading::{Char, IMPOSSIBLE};
use super::undo::{Written, can_write};
use super::writer::Writer;
use crate::clean::change::Accident;
use crate::clean::lines::{LONGEST, without_cut_char};
use crate::clean::{hash, tuning};
use crate::detect::price;
use crate::fallible::Put;
use crate::{Encoding, Result};
use arrayvec::ArrayVec;

/// Writers are proposed for so many words of a cell at a time, and so many of them get credit for those.
const HEARD: usize = 3;
const CREDITED: usize = 2;
/// Proposing may read this many bytes, and so many more for each of the window. That bounds the work on noise.
const WORK: (usize, usize) = (1 << 17, 2);

/// The words at hand.
#[derive(Clone, Copy)]
struct Suspect<'a> {
    window: &'a Window<'a>,
    words: &'a [Word],
    history: &'a History,
}

#[derive(Default)]
pub struct Proposer {
    work: usize,
    reading: Reading,
    written: Written,
    damaged: Vec<Char>,
    sample: Vec<u8>,
    /// The best that the known writers make of each word.
    standing: ArrayVec<Price, HEARD>,
    /// The most that the suspects so far can prove. A rarer accident is not looked for.
    suspicion: i32,
    /// From the words at hand, and from all before them.
    offers: Vec<Claim>,
    claims: Vec<Claim>,
}

impl Proposer {
    pub fn propose(&mut self, window: &Window, all: &[Word], history: &mut History) -> Result<()> {
        (self.work, self.suspicion) = (0, 0);
        self.claims.clear();
        let most_work = WORK.0 + WORK.1 * window.bytes.len();
        for words in cells(all).flat_map(parts).filter(|part| part.iter().any(|word| !word.is_repeat)) {
            let start = words.iter().find(|word| word.own.len() > LONGEST).map(|long| start_of(long, window.bytes));
            let words = start.as_ref().map_or(words, std::slice::from_ref);
            // The writer that they prove may not explain all of them.
            while self.work < most_work
                && !history.writers.is_full()
                && let Some(claim) = self.examine(Suspect { window, words, history })?
            {
                history.add(claim.writer, claim.prior, claim.confidence());
            }
        }
        Ok(())
    }

    /// Credits the writers that read the words best, and returns one that this proves.
    fn examine(&mut self, suspect @ Suspect { window, history, .. }: Suspect) -> Result<Option<Claim>> {
        if self.is_explained(suspect)? {
            return Ok(None);
        }
        self.offers.clear();
        if history.literal == Writer::SOUND {
            self.propose_encodings(suspect)?;
        }
        let mut damaged = Some(history.literal).filter(|_| window.repairs);
        while let Some(writer) = damaged {
            damaged = self.propose_accidents(suspect, writer)?;
        }
        self.offers.sort_unstable_by_key(|offer| offer.prior - offer.proof);
        self.offers.dedup_by_key(|offer| offer.letters);
        for &offer in self.offers.iter().take(CREDITED) {
            let earlier = self.claims.iter().position(|claim| claim.writer == offer.writer);
            let mut claim = earlier.map_or(Claim::new(offer.writer, window, history), |at| self.claims.swap_remove(at));
            claim.add(offer, window);
            if claim.proof >= claim.prior {
                return Ok(Some(claim));
            }
            self.claims.put(claim)?;
        }
        Ok(None)
    }

    /// Whether the screen passes the reading of a known writer. If not, it finds what others have to beat.
    fn is_explained(&mut self, suspect: Suspect) -> Result<bool> {
        // What is valid UTF-8 is seldom anything else, however it reads.
        let is_utf8 = suspect.words.iter().all(|word| str::from_utf8(&suspect.window.bytes[word.own.clone()]).is_ok());
        for known in suspect.history.writers.iter().filter(|known| !is_utf8 || !known.writer.is_legacy()) {
            if self.read(suspect, known.writer)? <= 0 {
                return Ok(true);
            }
        }
        self.standing.clear();
        for known in &suspect.history.writers {
            self.read(suspect, known.writer)?;
            self.reading.price(suspect.window, known.writer, suspect.words);
            self.standing.extend(self.reading.prices.iter().skip(self.standing.len()).copied());
            for (best, &own) in self.standing.iter_mut().zip(&self.reading.prices) {
                let most_proof = best.most_proof.min(own.most_proof);
                *best = Price { most_proof, ..std::cmp::min_by_key(*best, own, |price| price.cost) };
            }
        }
        let suspects = self.standing.iter().filter(|best| best.score > 0);
        self.suspicion = self.suspicion / 2
            + suspects.map(|best| best.most_proof.min(best.excess + tuning::BEYOND_EXCESS).max(0)).sum::<i32>();
        Ok(false)
    }

    /// Returns the worst of the words' scores.
    fn read(&mut self, Suspect { window, words, .. }: Suspect, writer: Writer) -> Result<i32> {
        self.work += words.iter().map(|word| word.span.len()).sum::<usize>();
        self.reading.read(window, writer, words)?;
        Ok(self.reading.prices.iter().map(|price| price.score).max().unwrap_or(0))
    }

    /// Tries a writer. Returns its cost with its prior, if it reads some word, in a new way, and with a score under `limit`.
    fn consider(&mut self, suspect: Suspect, writer: Writer, limit: i32) -> Result<Option<i32>> {
        self.read(suspect, writer)?;
        let is_idle = writer.repairs() && !self.reading.chars.iter().any(|own| own.is_repaired);
        if is_idle || self.reading.prices.iter().all(|price| price.score >= limit) {
            return Ok(None);
        }
        self.reading.price(suspect.window, writer, suspect.words);
        let mut offer = Claim::new(writer, suspect.window, suspect.history);
        let prices = self.reading.prices.iter().zip(&self.standing);
        for (word, (&price, &standing)) in words(&self.reading.chars, suspect.words).zip(prices) {
            offer.hear(suspect.window, word, price, standing);
        }
        if offer.proof > 0 {
            self.offers.put(offer)?;
        }
        Ok(Some(self.reading.prices.iter().map(|price| price.cost).sum::<i32>() + offer.prior))
    }

    fn propose_encodings(&mut self, suspect @ Suspect { window, words, .. }: Suspect) -> Result<()> {
        if window.main != Writer::SOUND {
            self.consider(suspect, Writer::SOUND, IMPOSSIBLE)?;
        }
        let is_legacy = |word: &&Word| str::from_utf8(&window.bytes[word.own.clone()]).is_err();
        take_sample(words.iter().filter(is_legacy), window.bytes, &mut self.sample)?;
        if !self.sample.is_empty() {
            let has_utf8 = self.sample.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
            let both = Some(Encoding::WINDOWS_1252).filter(|&page| has_utf8 && window.hints.permits(page));
            let leaders = price::leaders(&self.sample, window.hints).into_iter().chain(window.label).map(Writer::of);
            for writer in leaders.chain(both.map(|page| Writer::of(page).with_utf8())) {
                self.consider(suspect, writer, IMPOSSIBLE)?;
            }
        }
        Ok(())
    }

    /// Tries each accident that may have befallen the text that `writer` gives. Returns the likeliest misreading of
    /// UTF-8, which may hide another.
    fn propose_accidents(&mut self, suspect: Suspect, writer: Writer) -> Result<Option<Writer>> {
        self.read(suspect, writer)?;
        std::mem::swap(&mut self.damaged, &mut self.reading.chars);
        // The word that is most in need of a repair.
        let need = |&(at, price): &(usize, &Price)| (self.standing[at].score > 0, price.score);
        let worst = self.reading.prices.iter().enumerate().filter(|(_, price)| !price.is_malformed).max_by_key(need);
        let Some((worst, &Price { score: score @ 1.., .. })) = worst else { return Ok(None) };
        let (mut tried, mut likeliest) = (ArrayVec::<u64, 32>::new(), None);
        for &read_as in tuning::MISREADERS.iter().flat_map(|(_, encodings)| *encodings) {
            let Some(as_utf8) = writer.after(Accident { was: Encoding::UTF_8, read_as }) else { break };
            let is_worth = |was| Accident { was, read_as }.prior() <= self.suspicion;
            let (may_be_utf8, may_be_legacy) = (is_worth(Encoding::UTF_8), is_worth(Encoding::WINDOWS_1252));
            let word = words(&self.damaged, suspect.words).nth(worst).unwrap_or_default();
            if !may_be_utf8 && !may_be_legacy || !can_write(word, read_as) {
                continue;
            }
            self.written.write(&self.damaged, Accident { was: read_as, read_as })?;
            let fingerprint = hash::of_bytes(&self.written.bytes);
            if tried.contains(&fingerprint) {
                continue;
            }
            tried.push(fingerprint);
            if may_be_utf8 && let Some(cost) = self.consider(suspect, as_utf8, IMPOSSIBLE)? {
                likeliest = likeliest.filter(|&(_, least)| least <= cost).or(Some((as_utf8, cost)));
                if !as_utf8.is_unusual() && self.reading.prices.iter().all(|price| price.score <= 0) {
                    return Ok(None);
                }
            }
            if !may_be_legacy {
                continue;
            }
            let is_first = read_as == Encoding::WINDOWS_1252 && !writer.repairs();
            let swapped = (read_as == Encoding::UTF_16LE).then_some(Encoding::UTF_16BE);
            let others = price::leaders(&self.written.bytes, suspect.window.hints).into_iter().chain(swapped);
            let others = others.filter(|&was| was != read_as).filter_map(|was| writer.after(Accident { was, read_as }));
            for earlier in others.chain(is_first.then_some(Writer { is_lowered: true, ..as_utf8 })) {
                self.consider(suspect, earlier, score)?;
            }
        }
        Ok(likeliest.map(|(writer, _)| writer))
    }
}

/// The words of a cell, `HEARD` at a time. The last part overlaps the one before, since a word alone tells little.
fn parts(cell: &[Word]) -> impl Iterator<Item = &[Word]> {
    (0..cell.len())
        .step_by(HEARD)
        .map(|start| cell.len().min(start + HEARD))
        .map(|end| &cell[end.saturating_sub(HEARD)..end])
}

/// Enough of a very long word to tell its writer.
fn start_of(word: &Word, bytes: &[u8]) -> Word {
    let own = word.own.start..word.own.start + without_cut_char(&bytes[word.own.start..][..LONGEST]).len();
    Word { span: own.clone(), own, ..*word }
}
