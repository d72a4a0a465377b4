//! Drives a stream through buffers of any size, and holds it to the rules for streaming calls.

use charwire::{AutoConverter, Cleaner, Converter, ErrorKind, Progress};
use std::ops::Range;

pub trait Stream {
    fn restart(&mut self);

    /// `None` ends the input.
    fn push(&mut self, src: Option<&[u8]>, dst: &mut [u8]) -> Progress;
}

macro_rules! streams {
    ($($Stream:ty: $feed:ident),*) => {$(
        impl Stream for $Stream {
            fn restart(&mut self) {
                self.reset();
            }

            fn push(&mut self, src: Option<&[u8]>, dst: &mut [u8]) -> Progress {
                match src {
                    Some(src) => self.$feed(src, dst),
                    None => self.finish(dst),
                }
            }
        }
    )*};
}

streams!(Converter: convert, AutoConverter: convert, Cleaner: clean);

/// What a caller sees who goes on after each error.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub output: Vec<u8>,
    /// Each with the length of the output before it.
    pub errors: Vec<(ErrorKind, Range<u64>, usize)>,
    pub is_binary: bool,
}

pub fn whole(stream: &mut impl Stream, input: &[u8]) -> Outcome {
    chunked(stream, input, usize::MAX, 4 * input.len() + 16)
}

/// A new stream, in pieces of `chunk` bytes into a buffer of `room`.
pub fn chunked(stream: &mut impl Stream, input: &[u8], chunk: usize, room: usize) -> Outcome {
    let (mut outcome, mut buffer) = (Outcome::default(), vec![0; room]);
    stream.restart();
    for mut piece in input.chunks(chunk).map(Some).chain([None]) {
        loop {
            let Progress { consumed, written, result, .. } = stream.push(piece, &mut buffer);
            piece = piece.map(|piece| &piece[consumed..]);
            outcome.output.extend(&buffer[..written]);
            let Err(error) = result else { break };
            match error.kind() {
                ErrorKind::OutputFull => assert!(written > 0),
                ErrorKind::NotText => return Outcome { is_binary: true, ..outcome },
                kind => {
                    let span = error.span().expect("a data error has a place");
                    assert!(!span.is_empty() && span.end <= input.len() as u64, "{kind:?} at {span:?}");
                    outcome.errors.push((kind, span, outcome.output.len()));
                }
            }
        }
        assert!(piece.is_none_or(<[u8]>::is_empty));
    }
    assert!(outcome.errors.is_sorted_by_key(|(_, span, _)| span.start));
    outcome
}
