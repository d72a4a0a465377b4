//! From bytes to text, for every part of the wire: believe a label unless the bytes speak against it, else guess.

use super::ReadOptions;
use crate::detect::{self, Reading, Verdict};
use crate::fallible::{HANDLE_ROOM, Put};
use crate::simd::as_text;
use crate::{Basis, Converter, Encoding, ErrorKind, Kind, OnError, Result, Text};
use memchr::{memchr, memmem};

/// An encoding, and who says so.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub encoding: Encoding,
    pub basis: Basis,
    /// What the judge made of it, if it was asked.
    confidence: f64,
    is_mixed: bool,
}

impl Claim {
    pub const GUESSED_UTF_8: Self = Self::new(Encoding::UTF_8, Basis::Detection);

    pub const fn new(encoding: Encoding, basis: Basis) -> Self {
        Self { encoding, basis, confidence: 1., is_mixed: false }
    }

    pub fn given(encoding: Encoding) -> Self {
        Self::new(encoding, Basis::Given)
    }

    pub fn label(encoding: Encoding) -> Self {
        Self::new(encoding, Basis::Label)
    }

    /// What a browser sends from a page in this encoding.
    pub fn as_submitted(self) -> Self {
        let on_the_web = Encoding::for_label(self.encoding.name()).filter(|&encoding| !encoding.moves_ascii_letters());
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
        text.try_reserve_exact(capacity + HANDLE_ROOM)?;
        let (encoding, basis) = (Some(Encoding::US_ASCII), Basis::Given);
        Ok(Self { options, out: Text { text, encoding, basis, replaced: 0, confidence: 1., kind: Kind::Ascii } })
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
            None if is_plain(bytes) => self.append_plain(bytes),
            _ => self.append(bytes, self.choose(bytes, claim)?),
        }
    }

    /// `read`, for bytes that carry no label.
    pub fn read_unlabelled(&mut self, bytes: &[u8]) -> Result<()> {
        if is_plain(bytes) { self.append_plain(bytes) } else { self.read(bytes, self.expected()) }
    }

    /// The encoding that `read` would use: the claim if the bytes bear it out, and else the judge's choice.
    pub fn choose(&self, bytes: &[u8], claim: Option<Claim>) -> Result<Claim> {
        match claim {
            Some(claim) if self.options.strict || is_beyond_doubt(bytes, claim.encoding)? => return Ok(claim),
            None if is_plain(bytes) && self.options.hints.permits(Encoding::UTF_8) => return Ok(Claim::GUESSED_UTF_8),
            _ => {}
        }
        let mut hints = self.options.hints.clone();
        (hints.declared, hints.limit, hints.ignores_declaration) = (claim.map(|claim| claim.encoding), None, true);
        detect::examine(bytes, &hints, |verdict| self.decide(bytes, claim, verdict))
    }

    fn decide(&self, bytes: &[u8], claim: Option<Claim>, verdict: &Verdict) -> Claim {
        let is_usable = |best: &Reading| best.basis == Basis::Label || !best.encoding.moves_ascii_letters();
        let Some(rank) = verdict.readings().iter().position(is_usable) else {
            // Controls have made it look binary.
            let fallback = self.options.hints.fallback.map(|encoding| Claim::new(encoding, Basis::Fallback));
            let last_resort =
                Claim::new(as_utf8(bytes).map_or(Encoding::WINDOWS_1252, |_| Encoding::UTF_8), Basis::Detection);
            return claim.unwrap_or(Claim { confidence: 0., ..fallback.unwrap_or(last_resort) });
        };
        let best = verdict.readings()[rank];
        let chosen = match claim {
            // The label leaves the order of the bytes open.
            Some(claim) if claim.encoding == Encoding::UTF_16 && best.encoding.unit_length() == 2 => {
                Some(Claim { encoding: best.encoding, ..claim })
            }
            // Damaged text with shifts reads best as ASCII, which is never what was meant.
            Some(claim) if !best.encoding.shifts() && has_shift_of(claim.encoding, bytes) => Some(claim),
            _ => claim.filter(|claim| best.basis == Basis::Label || best.encoding == claim.encoding),
        };
        Claim {
            confidence: verdict.confidence(rank),
            is_mixed: verdict.is_mixed(),
            ..chosen.unwrap_or(Claim::new(best.encoding, best.basis))
        }
    }

    /// Whether the bytes are UTF-8 though `legacy` was expected.
    pub fn is_plainly_utf8(&self, bytes: &[u8], legacy: Encoding) -> Result<bool> {
        let is_possible = legacy != Encoding::UTF_8 && !bytes.is_ascii() && as_utf8(bytes).is_some();
        Ok(is_possible && self.choose(bytes, Some(Claim::label(legacy)))?.encoding == Encoding::UTF_8)
    }

    /// Appends bytes whose encoding is settled.
    pub fn append(&mut self, bytes: &[u8], claim: Claim) -> Result<()> {
        self.note(claim);
        if matches!(self.out.kind, Kind::Ascii | Kind::Unicode) && (!is_plain(bytes) || claim.encoding.has_state()) {
            self.out.kind = Kind::of_text(claim.encoding, [bytes, &[]]);
        }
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

    /// The text as a whole reports its weakest basis and confidence, and its first legacy encoding if it has one.
    pub fn note(&mut self, claim: Claim) {
        self.out.basis = self.out.basis.max(claim.basis);
        self.out.confidence = self.out.confidence.min(claim.confidence);
        if claim.is_mixed {
            self.out.kind = Kind::Mixed;
        }
        if matches!(self.out.encoding, Some(Encoding::US_ASCII | Encoding::UTF_8))
            && claim.encoding != Encoding::US_ASCII
        {
            self.out.encoding = Some(claim.encoding);
        }
    }

    fn decode(&mut self, bytes: &[u8], encoding: Encoding, on_error: OnError) -> Result<()> {
        if encoding == Encoding::UTF_8
            && let Some(text) = as_text(bytes)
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
    bytes.chunks(256).all(|part| part.iter().fold(true, |is_plain, &byte| is_plain & (byte < 0x80) & (byte != ESC)))
}

pub(super) fn as_utf8(bytes: &[u8]) -> Option<&str> {
    as_text(bytes).filter(|_| !is_shifted(bytes))
}

fn is_shifted(bytes: &[u8]) -> bool {
    bytes.is_ascii() && memchr(ESC, bytes).is_some_and(|at| bytes.get(at + 1) == Some(&b'$'))
}

fn has_shift_of(encoding: Encoding, bytes: &[u8]) -> bool {
    let shift: &[u8] = if encoding == Encoding::HZ { b"~{" } else { b"\x1B$" };
    encoding.shifts() && bytes.is_ascii() && memmem::find(bytes, shift).is_some()
}

/// Whether there is nothing for the judge to weigh against the claim: the bytes are ASCII, or they are well-formed in an
/// encoding that other text seldom is by chance.
fn is_beyond_doubt(bytes: &[u8], claimed: Encoding) -> Result<bool> {
    if claimed == Encoding::UTF_8 {
        return Ok(as_utf8(bytes).is_some());
    }
    if !claimed.has_state() && !claimed.moves_ascii_letters() {
        return Ok(is_plain(bytes));
    }
    if claimed == Encoding::UTF_16 && !matches!(bytes, [] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Ok(false);
    }
    match Converter::new(claimed, Encoding::UTF_8).append_text(bytes, &mut String::new()) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(error),
        result => Ok(result.is_ok()),
    }
}
