//! Reads header text: RFC 2047's encoded words as mailers really write them, and raw bytes between them.

use super::quoting::Place;
use super::{check_size, is_line_break, split_at_first, without_breaks};
use crate::fallible::Put;
use crate::wire::label::Label;
use crate::wire::reader::{Claim, Reader, is_plain};
use crate::wire::url::hex_byte;
use crate::wire::{ReadOptions, error_at, from, moved};
use crate::{Encoding, ErrorKind, Result, Text};
use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, STANDARD_NO_PAD};
use memchr::{memchr_iter, memmem};
use std::iter;
use std::ops::Range;

/// Decodes a header's value of at most 256 KiB: unfolds it, trims it, and reads its encoded words and raw bytes.
pub fn decode_header(value: &[u8], options: &ReadOptions) -> Result<Text> {
    check_size(value)?;
    let mut reader = Reader::new(options, value.len())?;
    read(value, true, options.phrase, &mut reader)?;
    Ok(without_breaks(reader))
}

/// In a header that `has_addresses`, what the words spell is kept from becoming syntax.
pub(super) fn read(value: &[u8], is_mail: bool, has_addresses: bool, reader: &mut Reader) -> Result<()> {
    let raw = if is_plain(value) { None } else { Some(reader.choose(value, reader.expected())?) };
    let value = value.trim_ascii_end();
    let mut at = value.len() - value.trim_ascii_start().len();
    let is_gap = |gap: Range<usize>| value[gap].trim_ascii().is_empty();
    let mut words = words(value).filter(|word| !(has_addresses && is_in_address(value, &word.span))).peekable();
    let (mut run, mut place) = (Run::default(), Place::default());
    // Where the text of the current neighbouring words starts.
    let mut phrase = None;
    while let Some(first) = words.next() {
        if phrase.is_none() {
            let start = reader.out.text.len();
            read_raw(&value[at..first.span.start], raw, reader).map_err(from(at))?;
            reader.out.text[start..].bytes().for_each(|byte| place.pass(byte));
            phrase = Some(reader.out.text.len());
        }
        // RFC 2231 allows a language after a star.
        let label = Label::of(split_at_first(first.label, |&byte| byte == b'*').0, is_mail);
        let encoding = label.heed(first.span.clone(), reader)?;
        // A character, or a shift of ISO-2022, may go on in the next word. Each word of these three starts afresh.
        let joins = !matches!(encoding, Some(Encoding::UTF_7 | Encoding::UTF_16 | Encoding::UTF_32));
        at = first.span.end;
        run.add(&first)?;
        while let Some(next) =
            words.next_if(|next| joins && next.label.eq_ignore_ascii_case(first.label) && is_gap(at..next.span.start))
        {
            at = next.span.end;
            run.add(&next)?;
        }
        run.end(encoding, first.span.start..at, reader)?;
        if let Some(start) = phrase.take_if(|_| words.peek().is_none_or(|next| !is_gap(at..next.span.start)))
            && has_addresses
        {
            place.protect(&mut reader.out.text, start)?;
        }
    }
    read_raw(&value[at..], raw, reader).map_err(from(at))
}

/// Whether a word is part of an address, where RFC 2047 allows none and decoding it would give another address.
fn is_in_address(value: &[u8], word: &Range<usize>) -> bool {
    const LONGEST_PART: usize = 64;
    let is_syntax = |byte: &&u8| byte.is_ascii_whitespace() || b"@<>\"(),;".contains(byte);
    matches!(value[..word.start].iter().rev().take(LONGEST_PART).find(is_syntax), Some(b'@' | b'<'))
        || matches!(value[word.end..].iter().take(LONGEST_PART).find(is_syntax), Some(b'@' | b'>'))
}

/// Appends text outside words. A fold and the spaces around it become one space.
fn read_raw(raw: &[u8], claim: Option<Claim>, reader: &mut Reader) -> Result<()> {
    let mut rest = raw;
    while !rest.is_empty() {
        let (line, after) = split_at_first(rest, is_line_break);
        let (space, after) = split_at_first(after, |byte| !byte.is_ascii_whitespace());
        let is_fold = matches!(space.last(), Some(b' ' | b'\t'));
        let line = if is_fold { line.trim_ascii_end() } else { &rest[..line.len() + space.len()] };
        match claim {
            Some(claim) => reader.append(line, claim).map_err(from(raw.len() - rest.len()))?,
            None => reader.append_plain(line)?,
        }
        reader.out.text.put(if is_fold { " " } else { "" })?;
        rest = after;
    }
    Ok(())
}

struct Word<'a> {
    span: Range<usize>,
    label: &'a [u8],
    is_base64: bool,
    text: &'a [u8],
}

/// The encoded words. They may touch other text, hold spaces and folds, and be of any length.
fn words(value: &[u8]) -> impl Iterator<Item = Word<'_>> {
    const LONGEST_LABEL: usize = 64;
    let (mut signs, mut free) = (memchr_iter(b'=', value), 0);
    iter::from_fn(move || {
        loop {
            let start = signs.find(|&start| start >= free)?;
            let [_, b'?', rest @ ..] = &value[start..] else { continue };
            let length = rest.iter().take(LONGEST_LABEL).take_while(|&&byte| byte != b'?' && byte.is_ascii_graphic());
            let (label, rest) = rest.split_at(length.count());
            let [b'?', form @ (b'B' | b'b' | b'Q' | b'q'), b'?', rest @ ..] = rest else { continue };
            let text = &rest[..memmem::find(rest, b"?=")?];
            free = value.len() - rest.len() + text.len() + 2;
            let is_base64 = matches!(form, b'B' | b'b');
            let is_digit =
                |byte: &u8| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b"+/=".contains(byte);
            if !is_base64 || text.iter().all(is_digit) {
                return Some(Word { span: start..free, label, is_base64, text });
            }
        }
    })
}

/// The bytes of adjacent words that have the same label.
#[derive(Default)]
struct Run {
    bytes: Vec<u8>,
    /// Base64 digits that are not decoded yet.
    digits: Vec<u8>,
    has_stray_digit: bool,
}

impl Run {
    fn add(&mut self, word: &Word) -> Result<()> {
        self.bytes.try_reserve(word.text.len() + 3)?;
        if !word.is_base64 {
            self.flush_digits()?;
            self.add_quoted(word.text);
            return Ok(());
        }
        self.digits.try_reserve(word.text.len())?;
        for &byte in word.text {
            match byte {
                b'=' => self.flush_digits()?,
                _ if byte.is_ascii_whitespace() => {}
                _ => self.digits.push(byte),
            }
        }
        // Some mailers leave the padding out, and some cut one base64 text anywhere. Digits that could not end a text
        // wait for the next word.
        let rest = &self.digits[self.digits.len() / 4 * 4..];
        if STANDARD_NO_PAD.decode_slice(rest, &mut [0; 3]).is_ok() { self.flush_digits() } else { Ok(()) }
    }

    fn add_quoted(&mut self, mut text: &[u8]) {
        while let [byte, rest @ ..] = text {
            text = rest;
            match (byte, hex_byte(rest)) {
                (b'=', Some(byte)) => {
                    self.bytes.push(byte);
                    text = &rest[2..];
                }
                (b'\r' | b'\n', _) => text = rest.trim_ascii_start(),
                (b'_', _) => self.bytes.push(b' '),
                _ => self.bytes.push(*byte),
            }
        }
    }

    fn flush_digits(&mut self) -> Result<()> {
        const LENIENT: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
        if self.digits.len() % 4 == 1 {
            self.has_stray_digit = self.digits.pop().is_some();
        }
        self.bytes.try_reserve(self.digits.len() + 3)?;
        LENIENT.decode_vec(&self.digits, &mut self.bytes).expect("only digits, and not one too many");
        self.digits.clear();
        Ok(())
    }

    /// Appends the run's text, and makes way for the next. Errors point to all its words.
    fn end(&mut self, encoding: Option<Encoding>, span: Range<usize>, reader: &mut Reader) -> Result<()> {
        self.flush_digits()?;
        reader.read(&self.bytes, encoding.map(Claim::label)).map_err(|error| moved(error, |_| span.clone()))?;
        if self.has_stray_digit {
            reader.fault(error_at(ErrorKind::Malformed, span, c"the base64 of an encoded word is cut"))?;
        }
        self.bytes.clear();
        self.has_stray_digit = false;
        Ok(())
    }
}
