//! Names the encoding and language of unknown bytes. `survey` keeps a bounded record of the input, and `judge` asks
//! the `model` how probable that is under each encoding.

pub(crate) mod declaration;
mod hints;
mod judge;
mod model;
pub(crate) mod price;
mod scripts;
pub(crate) mod signature;
mod survey;
mod tuning;

pub use hints::Hints;
pub(crate) use judge::Reading;
pub use judge::{Basis, Kind};
pub(crate) use scripts::Scripts;
pub(crate) use survey::UTF8_BOM;

use crate::fallible::Boxed;
use crate::{Encoding, ErrorKind, Result};
use judge::{Evidence, Judge};
use model::Language;
use std::fmt;
use survey::{Blocks, HEAD, Kept, Survey};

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
    judge: Judge,
    /// Whether the judge has seen all of `input`.
    judged: bool,
}

struct Input {
    hints: Hints,
    kept: Kept,
    blocks: Blocks,
    /// Large, and each move of a detector would be a copy on the stack.
    survey: Boxed<Survey>,
    finished: bool,
    past_limit: bool,
}

impl Input {
    /// Calls `work` with the survey of all input so far, what it keeps, and the hints.
    fn surveyed<T>(&mut self, work: impl FnOnce(&mut Survey, &mut Kept, &Hints) -> T) -> T {
        if self.finished { work(&mut self.survey, &mut self.kept, &self.hints) } else { self.surveyed_ahead(work) }
    }

    /// More may come, and must find the blocks cut as if nobody had asked. Inlined, the copy would stay on the stack.
    #[inline(never)]
    fn surveyed_ahead<T>(&mut self, work: impl FnOnce(&mut Survey, &mut Kept, &Hints) -> T) -> T {
        let mut with_rest = Survey::clone(&self.survey);
        with_rest.absorb(self.blocks.rest(), &mut self.kept);
        work(&mut with_rest, &mut self.kept, &self.hints)
    }

    fn examine<T>(&mut self, examine: impl FnOnce(&Evidence) -> T) -> T {
        let is_whole = self.finished && !self.past_limit;
        self.surveyed(|survey, kept, hints| examine(&Evidence::new(survey.texts(kept), &survey.tally, hints, is_whole)))
    }
}

impl Detector {
    /// Allocates all that the detector will ever need.
    pub fn new() -> Result<Self> {
        let (hints, kept, blocks, survey) = (Hints::default(), Kept::new()?, Blocks::new()?, Boxed::new()?);
        let input = Input { hints, kept, blocks, survey, finished: false, past_limit: false };
        Ok(Self { input, judge: Judge::new()?, judged: false })
    }

    /// A detector that has seen all of `bytes`.
    pub(crate) fn of(bytes: &[u8], hints: &Hints) -> Result<Self> {
        let mut detector = Self::new()?;
        detector.set_hints(hints);
        detector.feed(bytes)?;
        detector.finish();
        Ok(detector)
    }

    /// Replaces the hints. A limit cannot take back input that was fed before it.
    pub fn set_hints(&mut self, hints: &Hints) {
        self.input.hints = hints.clone();
        self.judged = false;
    }

    /// Takes the next chunk.
    pub fn feed(&mut self, data: &[u8]) -> Result<()> {
        let Input { hints, kept, blocks, survey, finished, past_limit } = &mut self.input;
        if *finished {
            return Err(ErrorKind::WrongState.into());
        }
        let taken = survey.tally.length + blocks.rest().len() as u64;
        let room = hints.limit.map_or(u64::MAX, |limit| limit.saturating_sub(taken));
        *past_limit |= data.len() as u64 > room;
        let data = &data[..room.min(data.len() as u64) as usize];
        kept.head.extend_from_slice(&data[..data.len().min(HEAD - kept.head.len())]);
        blocks.feed(data, |block| survey.absorb(block, kept));
        self.judged &= data.is_empty() && !*past_limit;
        Ok(())
    }

    /// Ends the input. Until then it counts as a prefix, which may stop inside a character.
    pub fn finish(&mut self) {
        let input = &mut self.input;
        if !input.finished {
            input.survey.absorb(input.blocks.rest(), &mut input.kept);
            (input.finished, self.judged) = (true, false);
        }
    }

    /// Forgets the input and keeps the hints.
    pub fn reset(&mut self) {
        let input = &mut self.input;
        input.kept.head.clear();
        input.blocks.reset();
        input.survey.reset();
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
        self.ranking();
        self.input.examine(|evidence| self.judge.kind(evidence))
    }

    /// Whether the input starts with the best candidate's byte order mark, or with that of UTF-8 whatever follows.
    pub fn has_bom(&mut self) -> bool {
        let best = self.encoding();
        [best, Some(Encoding::UTF_8)]
            .into_iter()
            .flatten()
            .any(|encoding| judge::has_bom(&self.input.kept.head, encoding))
    }

    pub(crate) fn ranking(&mut self) -> &[Reading] {
        if !self.judged {
            self.input.examine(|evidence| self.judge.rank(evidence));
            self.judged = true;
        }
        self.judge.ranking()
    }

    pub(crate) fn language(&mut self, rank: usize) -> Option<Language> {
        let encoding = self.ranking().get(rank)?.encoding;
        self.input.surveyed(|survey, kept, hints| judge::language(survey, &kept.head, encoding, hints))
    }

    pub(crate) fn confidence(&mut self, rank: usize) -> Option<f64> {
        self.ranking().get(rank)?;
        Some(self.input.examine(|evidence| judge::confidence(evidence, self.judge.ranking(), rank)))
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
