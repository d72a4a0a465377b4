//! Detection in a stream.

use super::hints::Hints;
use super::judge::{self, Evidence, Kind, Ranking, Reading};
use super::model::Language;
use super::survey::table::Fields;
use super::survey::{Blocks, HEAD, Prose, Survey, sample_room};
use super::text::Text;
use crate::fallible::Boxed;
use crate::{Encoding, ErrorKind, Result};
use std::fmt;

/// One distinct reading of the input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The most used of the encodings that read the input this way.
    pub encoding: Encoding,
    /// A BCP 47 tag, or `None` if the text is not language.
    pub language: Option<&'static str>,
    /// The probability that the text reads right.
    pub confidence: f64,
}

/// Takes input in chunks, in bounded memory, and can be asked at any time.
///
/// ```
/// let mut detector = charwire::Detector::new()?;
/// detector.feed(b"\xcf\xf0\xe8\xe2\xe5\xf2, \xec\xe8\xf0")?;
/// detector.finish();
/// let best = detector.candidates().next().unwrap();
/// assert_eq!((best.encoding.name(), best.language), ("windows-1251", Some("ru")));
/// # Ok::<(), charwire::Error>(())
/// ```
pub struct Detector {
    input: Input,
    ranking: Ranking,
    /// Whether `ranking` is of all of `input`.
    judged: bool,
}

struct Input {
    hints: Hints,
    head: Vec<u8>,
    sample: Vec<u8>,
    blocks: Blocks,
    /// Large, and each move of a detector would be a copy on the stack.
    record: Boxed<Record>,
    finished: bool,
    past_limit: bool,
}

#[derive(Clone, Default)]
struct Record {
    survey: Survey,
    /// The words that tell the language, gathered only once the input outgrows the head.
    prose: Option<Prose>,
}

impl Record {
    /// Takes the next block. The head reaches to this block's end at least, or is full.
    #[inline(always)]
    fn absorb(&mut self, block: &[u8], head: &[u8], sample: &mut Vec<u8>) {
        let (high, survey) = (self.survey.tally.high, &mut self.survey);
        survey.absorb(block, false, sample);
        if survey.tally.length > HEAD as u64 {
            self.gather(&head[..self.survey.in_head], block, self.survey.tally.high > high);
        }
    }

    #[inline(never)]
    fn gather(&mut self, head: &[u8], block: &[u8], has_high_bytes: bool) {
        let is_first = self.prose.is_none();
        let prose = self.prose.get_or_insert_default();
        if is_first {
            prose.absorb(head, true);
        }
        prose.absorb(block, has_high_bytes);
    }
}

impl Input {
    /// Calls `work` with what there is to judge of all input so far.
    #[inline(always)]
    fn examine<T>(&mut self, work: impl FnOnce(&Evidence, Option<&Prose>) -> T) -> T {
        if self.finished { self.examine_with(&self.record, work) } else { self.examine_ahead(work) }
    }

    /// More may come, and must find the blocks cut as if nobody had asked. Inlined, the copy would stay on the stack.
    #[inline(never)]
    fn examine_ahead<T>(&mut self, work: impl FnOnce(&Evidence, Option<&Prose>) -> T) -> T {
        let mut with_rest = Record::clone(&self.record);
        with_rest.absorb(self.blocks.rest(), &self.head, &mut self.sample);
        self.examine_with(&with_rest, work)
    }

    #[inline(always)]
    fn examine_with<T>(&self, record: &Record, work: impl FnOnce(&Evidence, Option<&Prose>) -> T) -> T {
        let (texts, is_whole) = (record.survey.texts(&self.head, &self.sample), self.finished && !self.past_limit);
        let evidence = Evidence::new(&self.head, texts, &record.survey.tally, &self.hints, is_whole);
        work(&evidence.without_delimiter(&mut Fields::new()), record.prose.as_ref())
    }
}

impl Detector {
    /// Allocates all that the detector will ever need.
    pub fn new() -> Result<Self> {
        let (mut head, sample, blocks, record) = (Vec::new(), sample_room()?, Blocks::new()?, Boxed::new()?);
        head.try_reserve_exact(HEAD)?;
        let input = Input { hints: Hints::default(), head, sample, blocks, record, finished: false, past_limit: false };
        Ok(Self { input, ranking: Ranking::default(), judged: false })
    }

    /// Replaces the hints. A limit cannot take back input that was fed before it.
    pub fn set_hints(&mut self, hints: &Hints) {
        self.input.hints = hints.clone();
        self.judged = false;
    }

    /// Takes the next chunk.
    pub fn feed(&mut self, data: &[u8]) -> Result<()> {
        let Input { hints, head, sample, blocks, record, finished, past_limit } = &mut self.input;
        if *finished {
            return Err(ErrorKind::WrongState.into());
        }
        let taken = record.survey.tally.length + blocks.rest().len() as u64;
        let room = hints.limit.map_or(u64::MAX, |limit| limit.saturating_sub(taken));
        *past_limit |= data.len() as u64 > room;
        let data = &data[..room.min(data.len() as u64) as usize];
        head.extend_from_slice(&data[..data.len().min(HEAD - head.len())]);
        blocks.feed(data, |block| record.absorb(block, head, sample));
        self.judged &= data.is_empty() && !*past_limit;
        Ok(())
    }

    /// Ends the input. Until then it counts as a prefix, which may stop inside a character.
    pub fn finish(&mut self) {
        let input = &mut self.input;
        if !input.finished {
            input.record.absorb(input.blocks.rest(), &input.head, &mut input.sample);
            (input.finished, self.judged) = (true, false);
        }
    }

    /// Forgets the input and keeps the hints.
    pub fn reset(&mut self) {
        let input = &mut self.input;
        input.head.clear();
        input.blocks.reset();
        input.record.survey.reset();
        input.record.prose = None;
        (input.finished, input.past_limit, self.judged) = (false, false, false);
    }

    /// The best candidate's encoding, without the work of its language and confidence. `None` for empty and binary
    /// input.
    pub fn encoding(&mut self) -> Option<Encoding> {
        self.ranking().first().map(|reading| reading.encoding)
    }

    /// The candidates, the best first. Empty and binary input have none.
    pub fn candidates(&mut self) -> impl Iterator<Item = Candidate> {
        (0..).map_while(|rank| {
            let encoding = self.ranking().get(rank)?.encoding;
            Some(Candidate {
                encoding,
                language: self.language(rank).map(Language::tag),
                confidence: self.confidence(rank)?,
            })
        })
    }

    /// What sort of input this is.
    pub fn kind(&mut self) -> Kind {
        let best = self.encoding();
        self.input.examine(|evidence, _| judge::kind(evidence, best))
    }

    /// Shows a person what sets the candidate of this rank apart: up to five words of the input that the candidates do
    /// not all read alike, one a line, as this one reads them. Every rank gets the same words, and a candidate without a
    /// rival gets none. The rest of the result describes the candidate; its basis is what spoke for it.
    ///
    /// ```
    /// let mut detector = charwire::Detector::new()?;
    /// detector.feed(b"id,name\n7,\xf0\xe8\n")?;
    /// detector.finish();
    /// assert_ne!(detector.explain(0)?.text, detector.explain(1)?.text);
    /// # Ok::<(), charwire::Error>(())
    /// ```
    pub fn explain(&mut self, rank: usize) -> Result<Text> {
        let Reading { encoding, basis, .. } = *self.ranking().get(rank).ok_or(ErrorKind::InvalidArgument)?;
        let text =
            self.input.examine(|evidence, _| judge::telling_words(evidence, &self.ranking.readings, encoding))?;
        let (confidence, kind) = (self.confidence(rank).unwrap_or(0.), self.kind());
        Ok(Text { text, encoding: Some(encoding), basis, replaced: 0, confidence, kind })
    }

    /// Whether the input starts with the best candidate's byte order mark, or with that of UTF-8 whatever follows.
    pub fn has_bom(&mut self) -> bool {
        let best = self.encoding();
        [best, Some(Encoding::UTF_8)].into_iter().flatten().any(|encoding| judge::has_bom(&self.input.head, encoding))
    }

    pub(crate) fn ranking(&mut self) -> &[Reading] {
        if !self.judged {
            self.ranking = Ranking::default();
            self.input.examine(|evidence, _| judge::rank(evidence, &mut self.ranking));
            self.judged = true;
        }
        &self.ranking.readings
    }

    pub(crate) fn language(&mut self, rank: usize) -> Option<Language> {
        let encoding = self.ranking().get(rank)?.encoding;
        self.input.examine(|evidence, prose| judge::language(evidence.head, prose, encoding, evidence.hints))
    }

    pub(crate) fn confidence(&mut self, rank: usize) -> Option<f64> {
        self.ranking().get(rank)?;
        Some(self.input.examine(|evidence, _| judge::confidence(evidence, &self.ranking, rank)))
    }

    pub(crate) fn hints(&self) -> &Hints {
        &self.input.hints
    }
}

impl fmt::Debug for Detector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Detector").field("finished", &self.input.finished).finish_non_exhaustive()
    }
}
