//! A writer is the history of a cell: the encoding that its bytes are in, and the misreadings that its text went through.

use crate::Encoding;
use crate::clean::change::Accident;
use crate::clean::tuning;
use crate::detect::price;
use crate::encoding::Step;
use crate::encoding::unicode::read_cesu8;

/// Published text has up to four layers of damage.
pub const LAYERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Writer {
    pub source: Source,
    /// The last to happen comes first.
    pub accidents: [Option<Accident>; LAYERS],
    /// Whether the text was put in lower case after them.
    pub is_lowered: bool,
}

/// How bytes become characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub encoding: Encoding,
    /// Whether what is valid UTF-8 is read as that, with surrogates paired as Java writes them.
    pub prefers_utf8: bool,
}

impl Source {
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Step {
        match self.prefers_utf8.then(|| read_cesu8(false, bytes)) {
            Some(char @ Step::Char(..)) => char,
            _ => self.encoding.form().read(bytes),
        }
    }
}

impl Writer {
    /// UTF-8 that nothing befell.
    pub const SOUND: Self = Self::of(Encoding::UTF_8).with_utf8();

    pub const fn of(encoding: Encoding) -> Self {
        Self { source: Source { encoding, prefers_utf8: false }, accidents: [None; _], is_lowered: false }
    }

    pub const fn with_utf8(mut self) -> Self {
        self.source.prefers_utf8 = true;
        self
    }

    /// The same writer with an accident before its others, if there is room.
    pub fn after(mut self, accident: Accident) -> Option<Self> {
        *self.accidents.iter_mut().find(|layer| layer.is_none())? = Some(accident);
        Some(self)
    }

    pub fn accidents(&self) -> impl DoubleEndedIterator<Item = Accident> {
        self.accidents.into_iter().flatten()
    }

    pub fn repairs(&self) -> bool {
        self.accidents[0].is_some()
    }

    /// Whether it only decodes, and from a legacy encoding.
    pub fn is_legacy(&self) -> bool {
        !self.repairs() && self.source.encoding != Encoding::UTF_8
    }

    /// The encoding that the text was first written in.
    pub fn origin(&self) -> Encoding {
        self.accidents().next_back().map_or(self.source.encoding, |first| first.was)
    }

    pub fn is_unusual(&self) -> bool {
        !self.accidents().all(Accident::is_usual)
    }

    pub fn misreaders_rarity(&self) -> i32 {
        self.accidents().map(|accident| rarity(accident.read_as)).max().unwrap_or(0)
    }

    /// What a stream pays for having this writer beside its first.
    pub fn prior(&self) -> i32 {
        let Source { encoding, prefers_utf8 } = self.source;
        match (self.repairs(), encoding) {
            (true, _) => {
                self.accidents().map(|one| one.prior() - tuning::MISREAD_AGAIN).sum::<i32>()
                    + tuning::MISREAD_AGAIN
                    + i32::from(self.is_lowered) * tuning::MISHAP
            }
            (false, Encoding::UTF_8) => tuning::MIXED,
            (false, _) => price::rarity(encoding) + if prefers_utf8 { tuning::MISHAP } else { tuning::MIXED },
        }
    }
}

impl Accident {
    /// Whether it is UTF-8 that was read in a single-byte page. Any bytes are something in some legacy encoding, and a
    /// double-byte character is often UTF-8 by chance.
    pub(super) fn is_usual(self) -> bool {
        self.was == Encoding::UTF_8 && self.read_as.byte_table().is_some()
    }

    pub(super) fn prior(self) -> i32 {
        match self.was {
            Encoding::UTF_8 => tuning::MISREAD_UTF8 + 2 * rarity(self.read_as),
            was => tuning::MISREAD_LEGACY + 2 * rarity(self.read_as) + price::rarity(was),
        }
    }
}

fn rarity(misreader: Encoding) -> i32 {
    tuning::MISREADERS.iter().find(|(_, encodings)| encodings.contains(&misreader)).map_or(0, |&(rarity, _)| rarity)
}
