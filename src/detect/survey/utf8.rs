//! How well the input does as UTF-8.

use crate::detect::tuning::COINCIDENCES;
use crate::simd::{ByteSet, Census, utf8_shapes};

pub const CONTINUATIONS: ByteSet = ByteSet::spanning(&[(0x80, 0xBF)]);

#[derive(Clone, Default)]
pub struct Utf8 {
    /// Continuation bytes in well-formed sequences: each would be a coincidence in another encoding.
    pub proof: u64,
    /// The first few values among them, since one coincidence can fill a column.
    pub values: ByteSet,
    variety: u32,
    /// Bytes that fit no sequence. A sequence that the end of the input cuts off does not count.
    pub strays: u64,
    /// Whether a whole block was beyond doubt UTF-8.
    pub has_sure_block: bool,
}

impl Utf8 {
    fn is_varied(&self) -> bool {
        self.variety >= COINCIDENCES
    }

    pub fn is_certain(&self) -> bool {
        match self.strays {
            0 => self.is_varied(),
            // The input is mixed, and the greater part decides.
            strays if self.has_sure_block => self.proof >= strays,
            strays => self.is_varied() && self.proof >= 16 + 3 * strays,
        }
    }

    pub fn is_possible(&self) -> bool {
        if self.has_sure_block { self.is_certain() } else { self.proof * 2 >= self.strays }
    }

    pub fn is_likely(&self) -> bool {
        self.is_possible() && self.proof > 0
    }

    /// Whether a part of the input is likely UTF-8, though most is not.
    pub fn is_outweighed(&self) -> bool {
        self.proof >= COINCIDENCES.into() && !self.is_possible()
    }

    /// Returns whether the block is beyond doubt UTF-8. `is_valid` says that it is known to be well-formed.
    #[inline(always)]
    pub fn absorb(&mut self, block: &[u8], census: &Census, is_valid: bool) -> bool {
        let (whole, cut) = block.split_at(if is_valid { block.len() } else { cut_start(block) });
        let was_valid = self.strays == 0;
        let (proof, strays) = if census.high > 4 * census.continuations + 8 {
            // Most of UTF-8's high bytes are continuations, so there is no need to look closer.
            (0, census.high)
        } else if is_valid || was_valid && census.continuations > 0 && simdutf8::basic::from_utf8(whole).is_ok() {
            (census.continuations - cut.len().saturating_sub(1) as u32, 0)
        } else if census.continuations == 0 {
            (0, census.high - cut.len() as u32)
        } else {
            // Shapes do not show overlong forms and surrogates, so the validator's word stands.
            let [leads, proof] = utf8_shapes(whole);
            (proof, (census.high - cut.len() as u32 - leads - proof).max(was_valid.into()))
        };
        self.proof += u64::from(proof);
        self.strays += u64::from(strays);
        if proof > strays && !self.is_varied() {
            self.note_variety(whole);
        }
        let is_sure = strays == 0 && proof >= COINCIDENCES && self.is_varied();
        self.has_sure_block |= is_sure;
        is_sure
    }

    #[inline(always)]
    fn note_variety(&mut self, mut bytes: &[u8]) {
        if bytes.len() <= 32 {
            self.values.0 |= bytes.iter().fold(0, |set, &byte| set | ByteSet::only(byte).0) & CONTINUATIONS.0;
            (self.variety, bytes) = (self.values.0.count_ones(), &[]);
        }
        while !self.is_varied()
            && let Some(at) = ByteSet(CONTINUATIONS.0 & !self.values.0).find(bytes)
        {
            self.values.0 |= ByteSet::only(bytes[at]).0;
            (self.variety, bytes) = (self.variety + 1, &bytes[at + 1..]);
        }
    }

    /// In input that is mostly legacy, leaves out a start that is UTF-8 and would only mislead.
    #[inline(always)]
    pub fn after_valid_start<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        if !self.is_outweighed() {
            return text;
        }
        let valid = &text[..str::from_utf8(text).map_or_else(|error| error.valid_up_to(), str::len)];
        let words = valid.iter().rposition(|&byte| byte <= b' ').map_or(0, |space| space + 1);
        if text[..words].is_ascii() { text } else { &text[words..] }
    }
}

/// Where a sequence that the end cuts off begins, or else the end.
fn cut_start(bytes: &[u8]) -> usize {
    let start = bytes.len().saturating_sub(3);
    let lead = bytes[start..].iter().rposition(|&byte| byte >= 0xC0).map(|at| start + at);
    let is_cut = |&lead: &usize| str::from_utf8(&bytes[lead..]).is_err_and(|error| error.error_len().is_none());
    lead.filter(is_cut).unwrap_or(bytes.len())
}
