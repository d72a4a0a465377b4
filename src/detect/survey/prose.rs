//! The words that tell the language: running text, without tags, scripts, styles, URLs or code.

use super::controls::ESC;
use crate::fallible::fill;
use arrayvec::ArrayVec;
use memchr::{memchr_iter, memchr3};

/// How much text is looked through for words. Markup is skipped much faster, and counts for less.
const BUDGET: usize = 16 * 1024;
const MARKUP_DISCOUNT: usize = 64;
/// With all the ASCII words that fit, this many bytes of others are enough.
const ENOUGH_MARKED: usize = 256;

#[derive(Clone, Default)]
pub struct Prose {
    plain: ArrayVec<u8, 1536>,
    marked: ArrayVec<u8, 2048>,
    /// What ends the markup that the last block ended in.
    closer: Option<&'static [u8]>,
    spent: usize,
    second_look: bool,
    words: usize,
    /// Pieces with the punctuation of source code.
    code: usize,
}

fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// For bytes that start with `<`, `&` or a terminal's escape: how many of them to skip at once, and what then ends the markup.
fn opening(bytes: &[u8]) -> (usize, Option<&'static [u8]>) {
    const SPANS: [(&[u8], &[u8]); 4] =
        [(b"<script", b"</script"), (b"<style", b"</style"), (b"<!--", b"-->"), (b"<%", b"%>")];
    let opens_tag = |byte: &u8| byte.is_ascii_alphabetic() || b"/!?".contains(byte);
    match SPANS.iter().find(|(opener, _)| starts_with(bytes, opener)) {
        Some((opener, closer)) => (opener.len(), Some(closer)),
        None if bytes[0] == ESC => {
            (bytes.iter().take(16).position(u8::is_ascii_alphabetic).map_or(1, |end| end + 1), None)
        }
        None if bytes.starts_with(b"<![CDATA[") => (9, None),
        None if bytes[0] == b'<' => (1, bytes.get(1).is_some_and(opens_tag).then_some(b">")),
        // Feeds escape the markup that they carry.
        None if bytes.starts_with(b"&lt;") && bytes.get(4).is_some_and(opens_tag) => (4, Some(b">")),
        None => (bytes.iter().take(10).position(|&byte| byte == b';').map_or(1, |end| end + 1), None),
    }
}

/// Where the markup ends.
fn closing(bytes: &[u8], closer: &[u8]) -> Option<usize> {
    if closer == b">" {
        // A tag that was never one, as in `a<b`, ends with the next tag or paragraph.
        let end = |at: usize| match bytes[at..] {
            [b'>', ..] | [b'\n', b'\n' | b'\r', ..] => Some(at + 1),
            [b'&', b'g', b't', b';', ..] => Some(at + 4),
            _ => None,
        };
        return memchr::memchr3_iter(b'>', b'&', b'\n', bytes).find_map(end);
    }
    memchr_iter(closer[0], bytes).find(|&at| starts_with(&bytes[at..], closer)).map(|at| at + closer.len())
}

/// Whether ASCII without spaces is a word, with at most the punctuation that sentences put on one.
fn is_word(piece: &[u8]) -> bool {
    let is_letter = u8::is_ascii_alphabetic;
    let (Some(first), Some(last)) = (piece.iter().position(is_letter), piece.iter().rposition(is_letter)) else {
        return false;
    };
    let all = |bytes: &[u8], marks: &[u8]| bytes.iter().all(|byte| is_letter(byte) || marks.contains(byte));
    all(&piece[..first], b"\"'(-") && all(&piece[first..last], b"'-") && all(&piece[last..], b"\"').,:;!?-")
}

impl Prose {
    pub fn absorb(&mut self, mut block: &[u8], has_high_bytes: bool) {
        // However long the ASCII before them, the first other words get a hearing.
        if self.is_done() && has_high_bytes && self.marked.is_empty() && !self.second_look {
            (self.second_look, self.spent, self.closer) = (true, 0, None);
        }
        while !block.is_empty() && !self.is_done() {
            let skipped = match self.closer {
                Some(closer) => {
                    let end = closing(block, closer);
                    self.closer = self.closer.filter(|_| end.is_none());
                    self.spent += end.unwrap_or(block.len()) / MARKUP_DISCOUNT;
                    end.unwrap_or(block.len())
                }
                None => match memchr3(b'<', b'&', ESC, block) {
                    Some(0) => {
                        let (length, closer) = opening(block);
                        self.closer = closer;
                        length
                    }
                    end => self.take_words(&block[..end.unwrap_or(block.len())]),
                },
            };
            self.spent += 1;
            block = &block[skipped..];
        }
    }

    fn take_words(&mut self, text: &[u8]) -> usize {
        for piece in text.split(|&byte| byte <= b' ') {
            if self.is_done() {
                break;
            }
            self.spent += piece.len() + 1;
            if !piece.is_ascii() {
                self.words += 1;
                fill(&mut self.marked, piece);
                fill(&mut self.marked, b" ");
            } else if is_word(piece) {
                self.words += 1;
                fill(&mut self.plain, piece);
                fill(&mut self.plain, b" ");
            } else if piece.iter().any(|byte| b"{}=_#[\\@;".contains(byte)) {
                self.code += 1;
            }
        }
        text.len()
    }

    fn is_done(&self) -> bool {
        self.spent >= BUDGET
            || self.marked.remaining_capacity() == 0
            || (self.plain.remaining_capacity() == 0 && self.marked.len() >= ENOUGH_MARKED)
    }

    /// The ASCII words, unless they are those of a program.
    pub fn plain(&self) -> &[u8] {
        if self.code >= 2 && self.code * 4 > self.words { &[] } else { &self.plain }
    }

    /// The words with a byte past 7F.
    pub fn marked(&self) -> &[u8] {
        &self.marked
    }
}
