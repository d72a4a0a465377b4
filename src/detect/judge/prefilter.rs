//! The first stage for legacy text: shows the classifier as much of the input as it takes to tell the encodings apart.

use super::claims::Claims;
use super::evidence::Evidence;
use super::ranking::HOPELESS;
use crate::detect::model::{
    CHUNK, Classifier, Costs, EBCDIC_LANE, Glyph, Guesses, Role, UNKNOWN_LANE, Variant, lane_rarity,
};
use crate::detect::tuning;
use crate::simd::ByteSet;

/// A text this long is first read in the middle, in case it starts with something unlike the rest.
const LONG: usize = 2048;

pub struct Prefilter {
    /// Counted from the best of `permitted`.
    pub costs: Costs,
    /// The lead that settles the answer.
    pub margin: i32,
    /// How many bytes have said something new.
    count: i32,
    pub permitted: Guesses,
    /// The lanes that a label or a hint speaks for.
    pub claimed: Guesses,
    /// The input's values, as far as they were read. `is_complete` says that they all were.
    pub heard: ByteSet,
    pub is_complete: bool,
}

impl Prefilter {
    #[inline(always)]
    pub fn run(&Evidence { texts: [head, sample], delimiter, hints, .. }: &Evidence, claims: &Claims) -> Self {
        let mut costs = Costs::with_rarities::<{ tuning::RARITY_SHARE }>();
        let (mut permitted, mut claimed) = (Guesses::ALL, Guesses::default());
        if let Some(expected) = &hints.lanes {
            costs.add(expected);
        }
        claims.invite(|encoding| {
            if let Some(lane) = Guesses::lane_of(encoding).filter(|&lane| !claimed.has(lane)) {
                costs.0[lane] += (claims.prior(encoding, rarity_share(lane)).0 - rarity_share(lane)) as i16;
                claimed.0 |= 1 << lane;
            }
        });
        if hints.restricts() {
            permitted = Guesses::matching(|encoding| hints.permits(encoding));
        }

        if let Some(delimiter) = delimiter {
            // Any character may be chosen to part fields, however rare it is in text.
            let is_character = |char: char| Glyph::of(char).kind != Role::Junk as u8;
            for lane in Guesses::ALL
                .lanes()
                .filter(|&lane| !Guesses::encoding(lane).first_char(&[delimiter]).0.is_some_and(is_character))
            {
                costs.0[lane] += HOPELESS as i16;
            }
        }

        let (mut classifier, mut wanted, mut is_complete) = (Classifier::new(costs), ByteSet::ALL, true);
        let (mut count, mut batches, mut tiresome) = (0, 0, ByteSet::default());
        let middle = if head.len() < LONG { &[] } else { &head[head.len() / 2..] };
        for (text, is_glance) in [(middle, true), (head, false), (sample, false)] {
            let mut start = 0;
            while start < text.len() {
                if count >= tuning::BATCH && is_glance {
                    count = 0;
                    break;
                } else if count >= tuning::BATCH {
                    (count, batches) = (0, batches + 1);
                    tiresome = if batches % tuning::PATIENCE == 0 { classifier.heard } else { tiresome };
                    wanted = ByteSet(contested(&mut classifier, permitted).0 & !tiresome.0);
                    is_complete &= wanted == ByteSet::ALL;
                }
                if text.len() - start > CHUNK {
                    let Some(skipped) = wanted.find(&text[start..]) else { break };
                    start += skipped;
                }
                count += classifier.read(text, start, wanted);
                start += CHUNK;
            }
        }
        let Classifier { mut costs, mut heard, count, .. } = classifier;
        heard.0 |= delimiter.map_or(0, |delimiter| ByteSet::only(delimiter).0);
        costs.lower(costs.least(if permitted.0 == 0 { Guesses::ALL } else { permitted }));
        Self { costs, margin: margin(count), count: count as i32, permitted, claimed, heard, is_complete }
    }

    /// The permitted lanes that are within the margin.
    #[inline(always)]
    pub fn leaders(&self) -> Guesses {
        self.costs.at_most(self.margin, self.permitted)
    }

    /// What the bytes say against a lane.
    #[inline(always)]
    pub fn behind(&self, lane: usize) -> i32 {
        self.discounted(i32::from(self.costs.0[lane]) - rarity_share(lane) + lane_rarity(lane).min(tuning::NOT_USUAL))
    }

    /// How far a lane is ahead of an unknown encoding.
    #[inline(always)]
    pub fn over_unknown(&self, lane: usize) -> i32 {
        let lead = i32::from(self.costs.0[UNKNOWN_LANE]) - i32::from(self.costs.0[lane]);
        self.discounted(lead).max(lead - self.count * tuning::SETTLED_BYTE)
    }

    /// The bytes of one text have much in common, so each counts for less the more there are.
    #[inline(always)]
    fn discounted(&self, cost: i32) -> i32 {
        cost * tuning::HALF_AS_TELLING / (tuning::HALF_AS_TELLING + self.count)
    }

    pub fn may_be_ebcdic(&self) -> bool {
        i32::from(self.costs.0[EBCDIC_LANE]) <= self.margin * 2 / 3
    }

    /// How far this lane is ahead of those that the hints rule out. They count against those as much as a label does.
    #[inline(always)]
    pub fn over_excluded(&self, lane: usize) -> i32 {
        match Guesses(Guesses::ALL.0 & !self.permitted.0) {
            Guesses(0) => HOPELESS,
            excluded => {
                let others = Guesses(excluded.0 & !excluded.alike(lane, self.heard).0);
                self.costs.least(others) - tuning::DECLARED - i32::from(self.costs.0[lane])
            }
        }
    }
}

/// The part of the lane's rarity that its cost starts with.
#[inline(always)]
fn rarity_share(lane: usize) -> i32 {
    lane_rarity(lane) * tuning::RARITY_SHARE / 16
}

/// The classifier takes each byte for new evidence, though those of one text have much in common. So the more it has read,
/// the further ahead it must be.
#[inline(always)]
fn margin(count: usize) -> i32 {
    tuning::SETTLED + count as i32 * tuning::SETTLED_BYTE
}

/// The values that can still change the outcome. Counts the costs from the best, which keeps them small.
#[inline(always)]
fn contested(Classifier { costs, count, .. }: &mut Classifier, permitted: Guesses) -> ByteSet {
    let beam = margin(*count) + tuning::BEAM;
    costs.lower(costs.least(Guesses::ALL));
    let alive = costs.at_most(beam, Guesses::ALL);
    let is_open = permitted != Guesses::ALL || i32::from(costs.0[UNKNOWN_LANE].min(costs.0[EBCDIC_LANE])) < beam;
    let variants = Variant::ALL.iter().filter(|variant| alive.has(variant.lane));
    if is_open { ByteSet::ALL } else { variants.fold(alive.contested(), |set, variant| ByteSet(set.0 | variant.own.0)) }
}
