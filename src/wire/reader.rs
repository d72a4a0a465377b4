//! From bytes to text, for every part of the wire: believe a label unless the bytes speak against it, else guess.

use super::ReadOptions;
use crate::detect::Detector;
use crate::detect::model::{BIT, Prior, Score};
use crate::encoding::Form;
use crate::fallible::Put;
use crate::{Basis, Converter, Encoding, ErrorKind, Hints, OnError, Result, Text};
use memchr::{memchr, memchr_iter};
use std::iter;

/// An encoding, and who says so.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub encoding: Encoding,
    pub basis: Basis,
}

impl Claim {
    pub const GUESSED_UTF_8: Self = Self { encoding: Encoding::UTF_8, basis: Basis::Detection };

    pub fn given(encoding: Encoding) -> Self {
        Self { encoding, basis: Basis::Given }
    }

    pub fn label(encoding: Encoding) -> Self {
        Self { encoding, basis: Basis::Label }
    }

    /// What a browser sends from a page in this encoding.
    pub fn as_submitted(self) -> Self {
        let on_the_web = Encoding::for_label(self.encoding.name()).filter(|&encoding| !is_foreign(encoding));
        Self { encoding: on_the_web.unwrap_or(Encoding::UTF_8), ..self }
    }
}

/// Builds one text from pieces that may each have their own encoding. Errors count offsets from the piece.
pub(super) struct Reader<'a> {
    pub options: &'a ReadOptions,
    pub out: Text,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a ReadOptions, capacity: usize) -> Result<Self> {
        let mut text = String::new();
        // One more for the NUL that C gets.
        text.try_reserve(capacity + 1)?;
        Ok(Self { options, out: Text { text, encoding: Some(Encoding::US_ASCII), basis: Basis::Given, replaced: 0 } })
    }

    /// What the caller says of bytes without a label.
    pub fn expected(&self) -> Option<Claim> {
        self.options
            .encoding
            .map(Claim::given)
            .or(self.options.hints.declared.map(Claim::label))
            .map(Claim::as_submitted)
    }

    /// Appends bytes in the claimed encoding if they bear it out, and in the likeliest one if not.
    pub fn read(&mut self, bytes: &[u8], claim: Option<Claim>) -> Result<()> {
        match claim {
            Some(claim) if self.attempt(bytes, claim)? => Ok(()),
            Some(claim) => self.append(bytes, self.settle(bytes, Some(claim))?),
            None if is_plain(bytes) => self.append_plain(bytes),
            None => self.append(bytes, self.settle(bytes, None)?),
        }
    }

    /// `read`, for bytes that carry no label.
    pub fn read_unlabelled(&mut self, bytes: &[u8]) -> Result<()> {
        if is_plain(bytes) { self.append_plain(bytes) } else { self.read(bytes, self.expected()) }
    }

    /// Appends the bytes if nothing in them casts doubt on the claim.
    pub fn attempt(&mut self, bytes: &[u8], claim: Claim) -> Result<bool> {
        if self.options.strict {
            return self.append(bytes, claim).map(|()| true);
        }
        if self.is_plainly_utf8(bytes, claim.encoding) || looks_mislabelled(bytes, claim.encoding) {
            return Ok(false);
        }
        let start = self.out.text.len();
        match self.decode(bytes, claim.encoding, OnError::Stop) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => return Err(error),
            Ok(()) if claim.encoding.byte_table().is_none() || !has_c1_control(&self.out.text[start..]) => {
                self.note(claim);
                return Ok(true);
            }
            _ => self.out.text.truncate(start),
        }
        Ok(false)
    }

    /// The encoding that `read` would use.
    pub fn choose(&self, bytes: &[u8], claim: Option<Claim>) -> Result<Claim> {
        match claim {
            Some(claim) if self.options.strict || Self::new(self.options, 0)?.attempt(bytes, claim)? => Ok(claim),
            _ => self.settle(bytes, claim),
        }
    }

    /// Weighs bytes against a claim that is in doubt, or that is missing. The claim comes back if it is still the best.
    pub fn settle(&self, bytes: &[u8], claim: Option<Claim>) -> Result<Claim> {
        let hints = &self.options.hints;
        let rival = claim.map(|claim| claim.encoding).or(hints.fallback).filter(|&rival| rival != Encoding::UTF_8);
        let is_utf8 = rival.map_or_else(|| as_utf8(bytes).is_some(), |rival| self.is_plainly_utf8(bytes, rival));
        if is_utf8 && hints.permits(Encoding::UTF_8) {
            return Ok(Claim::GUESSED_UTF_8);
        }
        let mut hints = Hints::clone(hints);
        // One high byte at the end could start UTF-8, but that must not outweigh its being a letter, as in "José".
        let has_only_last = bytes.split_last().is_some_and(|(last, rest)| !last.is_ascii() && rest.is_ascii());
        let declared = claim.map(|claim| claim.encoding).filter(|&label| !(has_only_last && label == Encoding::UTF_8));
        (hints.declared, hints.limit) = (declared, None);
        let mut detector = Detector::of(bytes, &hints)?;
        let best = detector.ranking().iter().find(|best| best.basis == Basis::Label || !is_foreign(best.encoding));
        Ok(match (best, claim, hints.fallback) {
            (Some(best), Some(claim), _) if best.basis == Basis::Label || best.encoding == claim.encoding => claim,
            (Some(best), ..) => Claim { encoding: best.encoding, basis: best.basis },
            // Controls have made it look binary.
            (None, Some(claim), _) => claim,
            (None, None, Some(encoding)) => Claim { encoding, basis: Basis::Fallback },
            (None, None, None) => Claim { encoding: Encoding::WINDOWS_1252, basis: Basis::Detection },
        })
    }

    /// Whether the bytes are UTF-8 though `legacy` was expected. A short text in a legacy encoding can be valid UTF-8
    /// by chance, as 女 in GBK is, so the model must find the reading much the likelier.
    pub fn is_plainly_utf8(&self, bytes: &[u8], legacy: Encoding) -> bool {
        const BEYOND_CHANCE: usize = 6;
        const MARGIN: i32 = 8 * BIT;
        if legacy == Encoding::UTF_8 || is_foreign(legacy) {
            return false;
        }
        let Some(text) = as_utf8(bytes).filter(|text| !text.is_ascii()) else { return false };
        let mut high = text.char_indices().filter(|(_, c)| !c.is_ascii());
        let first = high.next().map_or(0, |(at, _)| at);
        if high.nth(BEYOND_CHANCE - 2).is_some() {
            return true;
        }
        // It ends after ASCII, which is between characters in both readings.
        let end = (first + 32..bytes.len()).find(|&at| bytes[at].is_ascii()).map_or(bytes.len(), |at| at + 1);
        let sample = &text[first.saturating_sub(16)..end];
        let (mut as_utf8, mut as_legacy, mut rest) = (Score::default(), Score::default(), sample.as_bytes());
        as_utf8.add(sample.chars());
        as_legacy.add(iter::from_fn(|| {
            let (c, length) = (!rest.is_empty()).then(|| legacy.first_char(rest))?;
            c.inspect(|_| rest = &rest[length..])
        }));
        !rest.is_empty() || as_utf8.cost_with(&self.options.hints.weigh(&Prior::BY_USE)) + MARGIN < as_legacy.cost()
    }

    /// Appends bytes whose encoding is settled.
    pub fn append(&mut self, bytes: &[u8], claim: Claim) -> Result<()> {
        self.note(claim);
        self.decode(bytes, claim.encoding, self.on_error())
    }

    pub fn append_plain(&mut self, ascii: &[u8]) -> Result<()> {
        self.decode(ascii, Encoding::UTF_8, OnError::Stop)
    }

    /// Deals with a fault in the syntax.
    pub fn fault(&mut self, error: crate::Error) -> Result<()> {
        if !self.options.replace {
            return Err(error);
        }
        self.out.replaced += 1;
        self.out.text.put(char::REPLACEMENT_CHARACTER)
    }

    pub fn on_error(&self) -> OnError {
        if self.options.replace { OnError::Replace } else { OnError::Stop }
    }

    /// The text as a whole reports its weakest basis, and its first legacy encoding if it has one.
    pub fn note(&mut self, claim: Claim) {
        self.out.basis = self.out.basis.max(claim.basis);
        if matches!(self.out.encoding, Some(Encoding::US_ASCII | Encoding::UTF_8))
            && claim.encoding != Encoding::US_ASCII
        {
            self.out.encoding = Some(claim.encoding);
        }
    }

    fn decode(&mut self, bytes: &[u8], encoding: Encoding, on_error: OnError) -> Result<()> {
        if encoding == Encoding::UTF_8
            && let Ok(text) = simdutf8::basic::from_utf8(bytes)
        {
            return self.out.text.put(text);
        }
        let mut converter = Converter::new(encoding, Encoding::UTF_8);
        converter.set_on_error(on_error);
        converter.set_keep_bom(!matches!(encoding, Encoding::UTF_16 | Encoding::UTF_32));
        converter.append_text(bytes, &mut self.out.text)?;
        self.out.replaced += converter.counts().replaced;
        Ok(())
    }

    /// Undoes the `&#26085;` in the text from `start` on, if the caller asked for it. A browser never writes ASCII that
    /// way, so `&#60;` is what the user typed.
    pub fn undo_references(&mut self, start: usize) -> Result<()> {
        if !self.options.references || !self.out.text[start..].contains("&#") {
            return Ok(());
        }
        let mut escaped = String::new();
        escaped.put(&self.out.text[start..])?;
        self.out.text.truncate(start);
        let mut pieces = escaped.split("&#");
        self.out.text.extend(pieces.next());
        // The text only shrinks, so it has the room.
        for piece in pieces {
            let (digits, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count());
            match (digits.parse().ok().and_then(char::from_u32), rest.strip_prefix(';')) {
                (Some(c @ '\u{A0}'..), Some(rest)) => self.out.text.extend([c.encode_utf8(&mut [0; 4]), rest]),
                _ => self.out.text.extend(["&#", piece]),
            }
        }
        Ok(())
    }
}

const ESC: u8 = 0x1B;

/// Whether the bytes are ASCII and mean just that, which those of ISO-2022 do not.
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |is_plain, &byte| is_plain & (byte < 0x80) & (byte != ESC))
}

pub(super) fn as_utf8(bytes: &[u8]) -> Option<&str> {
    simdutf8::basic::from_utf8(bytes).ok().filter(|_| !is_shifted(bytes))
}

fn is_shifted(bytes: &[u8]) -> bool {
    memchr(ESC, bytes).is_some_and(|at| bytes.get(at + 1) == Some(&b'$')) && bytes.is_ascii()
}

/// Whether ASCII letters are other bytes in it, as in UTF-16 and EBCDIC.
pub(super) fn is_foreign(encoding: Encoding) -> bool {
    match encoding.form() {
        Form::Utf16(_) | Form::Ucs2(_) | Form::Utf32(_) => true,
        _ => encoding.byte_table().is_some_and(|table| table[usize::from(b'a')] != u16::from(b'a')),
    }
}

/// Signs of a wrong label that decoding would not trip over. Software that knows no better says Latin-1 of anything,
/// but Western text seldom has high bytes side by side, or the lead bytes of Shift_JIS.
fn looks_mislabelled(bytes: &[u8], encoding: Encoding) -> bool {
    let is_odd = |pair: &&[u8]| pair[0] & pair[1] >= 0x80 || matches!(pair[0], 0x81..=0x89);
    encoding.is_ascii_compatible() && is_shifted(bytes)
        || encoding == Encoding::WINDOWS_1252 && !bytes.is_ascii() && bytes.windows(2).filter(is_odd).nth(1).is_some()
}

fn has_c1_control(text: &str) -> bool {
    memchr_iter(0xC2, text.as_bytes()).any(|at| text.as_bytes()[at + 1] < 0xA0)
}
