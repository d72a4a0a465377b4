//! iconv(3)'s contract on the core, with glibc's meanings and habits.

use super::core::{Buffers, Core, Stop};
use super::encoder::Encoder;
use super::neighbour::{Followed, Neighbour};
use super::queue::{CAPACITY, Queue};
use crate::encoding::{Form, Meaning};
use crate::spelling::{fit, spell};

/// Why a call failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// `E2BIG`.
    OutputFull,
    /// `EILSEQ`: bad input, or a character that the target lacks.
    Illegal,
    /// `EINVAL`.
    Incomplete,
}

/// An argument of `iconv_open`: a name, and what follows its second slash.
pub struct Request<'a> {
    name: &'a [u8],
    suffixes: &'a [u8],
}

impl<'a> Request<'a> {
    pub fn parse(text: &'a [u8]) -> Self {
        let slash_from = |start: usize| Some(start + text[start..].iter().position(|&byte| byte == b'/')?);
        let (name, suffixes) = text.split_at(slash_from(0).and_then(|at| slash_from(at + 1)).unwrap_or(text.len()));
        Self { name: name.strip_suffix(b"/").unwrap_or(name), suffixes }
    }

    pub fn is_for_locale(&self) -> bool {
        self.name.trim_ascii().is_empty()
    }

    pub fn meaning(&self) -> Option<Meaning> {
        // Quotes and line ends come along from headers and settings.
        let start = self.name.iter().position(u8::is_ascii_alphanumeric)?;
        let end = self.name.iter().rposition(u8::is_ascii_alphanumeric)?;
        Meaning::of(&self.name[start..=end])
    }

    fn asks_for(&self, suffix: &[u8]) -> bool {
        !self.suffixes.is_empty()
            && self
                .suffixes
                .split(|byte| matches!(byte, b'/' | b','))
                .any(|word| word.trim_ascii().eq_ignore_ascii_case(suffix))
    }
}

pub struct Iconv {
    source: Meaning,
    target: Meaning,
    core: Core,
    /// For `//TRANSLIT`.
    neighbour: Option<Neighbour>,
    /// For `//IGNORE`.
    skips: bool,
}

/// Buffers with their input hidden.
struct OutputOnly<'a, B>(&'a mut B);

impl<B: Buffers> Buffers for OutputOnly<'_, B> {
    fn input(&self) -> &[u8] {
        &[]
    }

    fn room(&self) -> usize {
        self.0.room()
    }

    fn advance(&mut self, _: usize, output: &[u8]) {
        self.0.advance(0, output);
    }
}

impl Iconv {
    /// Only the target's suffixes count.
    pub fn new(source: Meaning, target: Meaning, request: &Request) -> Self {
        let may_lack = !matches!(target.codec.form, Form::Utf8 | Form::Utf16(_) | Form::Utf32(_));
        let neighbour = (may_lack && request.asks_for(b"TRANSLIT")).then(|| Neighbour::new(source.codec));
        let core = Core::new(source.codec, target.codec);
        Self { source, target, core, neighbour, skips: request.asks_for(b"IGNORE") }
    }

    pub fn reset(&mut self) {
        self.core = Core::new(self.source.codec, self.target.codec);
        self.neighbour = self.neighbour.map(|_| Neighbour::new(self.source.codec));
    }

    /// Converts all of the input, and says how many characters it spelled otherwise.
    pub fn convert(&mut self, buffers: &mut impl Buffers) -> Result<usize, Failure> {
        // Clearing the large scratch space would cost more than a short conversion.
        if buffers.input().len().min(buffers.room()) <= 256 {
            self.convert_through(buffers, &mut [0; 512])
        } else {
            self.convert_through(buffers, &mut [0; 8192])
        }
    }

    fn convert_through(&mut self, buffers: &mut impl Buffers, scratch: &mut [u8]) -> Result<usize, Failure> {
        let mut neighbour = self.neighbour;
        let result = self.convert_followed(&mut Followed { buffers, neighbour: neighbour.as_mut() }, scratch);
        self.neighbour = neighbour;
        result
    }

    fn convert_followed(&mut self, buffers: &mut Followed<impl Buffers>, scratch: &mut [u8]) -> Result<usize, Failure> {
        // What `//IGNORE` dropped: bad input, and characters that the target lacks.
        let (mut spelled, mut has_skipped, mut has_left_out) = (0, false, false);
        loop {
            match self.core.convert_exactly(buffers, scratch) {
                // As in glibc, a count of spellings takes the place of the error. PHP drops the text at an error.
                Stop::InputEmpty if spelled == 0 && (has_skipped || has_left_out) => return Err(Failure::Illegal),
                Stop::InputEmpty => return Ok(spelled),
                Stop::OutputFull => return Err(Failure::OutputFull),
                Stop::Cut | Stop::Malformed if self.stops_for_room_first(buffers) => return Err(Failure::OutputFull),
                stop if stop == Stop::Cut || stop == Stop::Malformed && self.seems_cut(buffers.input()) => {
                    return Err(if has_left_out { Failure::Illegal } else { Failure::Incomplete });
                }
                // Language tags are no text.
                Stop::Unmappable('\u{E0000}'..='\u{E007F}') => {}
                Stop::Unmappable(c) if self.write_best_fit(c, buffers)? => {}
                Stop::Unmappable(c) if self.spell(c, buffers)? => spelled += 1,
                _ if !self.skips => return Err(Failure::Illegal),
                Stop::Unmappable(_) => has_left_out = true,
                _ => {
                    self.skip_bad_input(buffers)?;
                    has_skipped = true;
                    continue;
                }
            }
            let length = self.core.pass(buffers.input());
            buffers.advance(length, &[]);
        }
    }

    /// Passes a run of bad sequences, unless the character after it has no room: the next call can then tell of them.
    fn skip_bad_input(&mut self, buffers: &mut impl Buffers) -> Result<(), Failure> {
        let (mut ahead, input, mut read) = (self.core.clone(), buffers.input(), 0);
        let room = &mut [0; CAPACITY][..buffers.room().min(CAPACITY)];
        loop {
            read += ahead.pass(&input[read..]);
            match ahead.clone().convert_one(&input[read..], room) {
                (.., Some(Stop::Malformed)) if !self.seems_cut(&input[read..]) => {}
                (_, 0, Some(Stop::OutputFull)) => return Err(Failure::OutputFull),
                _ => break,
            }
        }
        self.core = ahead;
        buffers.advance(read, &[]);
        Ok(())
    }

    /// For `WCHAR_T`, glibc looks at the room before the input. gdb would drop the character that came with a fault.
    fn stops_for_room_first(&self, buffers: &impl Buffers) -> bool {
        self.target.is_wide
            && buffers.room() < self.target.codec.form.unit_length()
            && buffers.input().len() >= self.source.codec.form.unit_length()
    }

    /// glibc waits for all the bytes that a lead of UTF-8 announces, also where none could make a character.
    fn seems_cut(&self, input: &[u8]) -> bool {
        matches!((self.source.codec.form, input), (Form::Utf8, [lead @ 0xC2..=0xFD, rest @ ..])
            if input.len() < lead.leading_ones() as usize && rest.iter().all(|byte| byte & 0xC0 == 0x80))
    }

    /// Says whether there is one.
    fn write_best_fit(&mut self, c: char, buffers: &mut impl Buffers) -> Result<bool, Failure> {
        let Some(fit) = self.target.best_fit(c) else { return Ok(false) };
        self.write(&[fit.encode_utf8(&mut [0; 4])], buffers).map(|()| true)
    }

    /// Says whether spellings were asked for.
    fn spell(&mut self, c: char, buffers: &mut Followed<impl Buffers>) -> Result<bool, Failure> {
        let Some(&mut Neighbour { last, .. }) = buffers.neighbour else { return Ok(false) };
        let has = |c| Encoder::has(self.target.codec.form, c);
        let Some(mut spelling) = spell(c, has) else { return self.write(&["?"], buffers).map(|()| true) };
        // What follows may come only with the next call, so it counts as a character of neither case.
        let [sign, spelling] = fit(&mut spelling, [last, c, '0']);
        let sign = if sign.chars().all(has) { sign } else { " " };
        self.write(&[sign, spelling], buffers).map(|()| true)
    }

    /// Writes all of a text that the target has, or none of it.
    fn write(&mut self, pieces: &[&str], buffers: &mut impl Buffers) -> Result<(), Failure> {
        let encode = |encoder: &mut Encoder, c: char| {
            let mut queue = Queue::default();
            encoder.write(c, &mut queue.sink());
            // A letter that waited for a mark would keep `pass` from taking the character that it stands for.
            encoder.release(&mut queue.sink());
            queue
        };
        let (mut trial, text) = (*self.core.encoder(), pieces.iter().flat_map(|piece| piece.chars()));
        if text.clone().map(|c| encode(&mut trial, c).len()).sum::<usize>() > buffers.room() {
            return Err(Failure::OutputFull);
        }
        text.for_each(|c| buffers.advance(0, encode(self.core.encoder(), c).bytes()));
        Ok(())
    }

    /// Writes what waits, returns the output to its first state, and resets.
    pub fn flush(&mut self, buffers: &mut impl Buffers) -> Result<usize, Failure> {
        self.core.end_input();
        let spelled = self.convert_through(&mut OutputOnly(buffers), &mut [0; 2 * CAPACITY])?;
        let (mut encoder, mut end) = (*self.core.encoder(), Queue::default());
        encoder.close(&mut end.sink());
        if end.len() > buffers.room() {
            return Err(Failure::OutputFull);
        }
        buffers.advance(0, end.bytes());
        self.reset();
        Ok(spelled)
    }
}
