//! The character before the one that is being converted, which `//TRANSLIT` needs: 1½ is not 11/2.

use super::core::Buffers;
use super::decoder::Decoder;
use crate::encoding::{Codec, Form, Step};

/// Follows the input with a decoder of its own, since the fast path does not see characters.
#[derive(Clone, Copy)]
pub struct Neighbour {
    decoder: Decoder,
    pub last: char,
}

impl Neighbour {
    pub fn new(source: Codec) -> Self {
        Self { decoder: Decoder::of(source), last: ' ' }
    }

    fn follow(&mut self, input: &[u8], taken: usize) {
        let mut at = match self.decoder.form {
            Form::Utf8 => input[..taken].iter().rposition(|byte| byte & 0xC0 != 0x80).unwrap_or(0),
            Form::Page(_) => taken.saturating_sub(1),
            _ => 0,
        };
        while at < taken {
            let length;
            (self.last, length) = match self.decoder.read(&input[at..]) {
                Step::Char(c, length) => (c, length),
                Step::Pair(_, mark) => (mark, 2),
                Step::Shift(length) | Step::Malformed(length) => (self.last, length),
                Step::Cut => return,
            };
            at += usize::from(length);
        }
    }
}

/// Buffers whose input a neighbour may follow.
pub struct Followed<'a, B> {
    pub buffers: &'a mut B,
    pub neighbour: Option<&'a mut Neighbour>,
}

impl<B: Buffers> Buffers for Followed<'_, B> {
    fn input(&self) -> &[u8] {
        self.buffers.input()
    }

    fn room(&self) -> usize {
        self.buffers.room()
    }

    #[inline]
    fn advance(&mut self, read: usize, output: &[u8]) {
        if let Some(neighbour) = &mut self.neighbour {
            neighbour.follow(self.buffers.input(), read);
        }
        self.buffers.advance(read, output);
    }
}
