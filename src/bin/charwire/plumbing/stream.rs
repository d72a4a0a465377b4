//! Drives a streaming object of the library from an input to a writer.

use anyhow::Result;
use charwire::{AutoConverter, Cleaner, Converter, Encoding, ErrorKind, OnError, Progress};
use std::io::{self, Read, Write};

/// The streaming calls that the library's handles have in common.
pub trait Stream {
    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress;
    fn end(&mut self, dst: &mut [u8]) -> Progress;
}

impl Stream for Converter {
    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.convert(src, dst)
    }

    fn end(&mut self, dst: &mut [u8]) -> Progress {
        self.finish(dst)
    }
}

impl Stream for AutoConverter {
    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.convert(src, dst)
    }

    fn end(&mut self, dst: &mut [u8]) -> Progress {
        self.finish(dst)
    }
}

impl Stream for Cleaner {
    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.clean(src, dst)
    }

    fn end(&mut self, dst: &mut [u8]) -> Progress {
        self.finish(dst)
    }
}

/// Hands `input` to `take` piece by piece as it arrives.
pub fn chunks(mut input: impl Read, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut buffer = [0; 64 << 10];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(size) => take(&buffer[..size])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Converts a short text, and leaves out what it cannot.
pub fn convert_all(text: &[u8], from: Encoding, to: Encoding) -> Vec<u8> {
    let (mut converter, mut converted) = (Converter::new(from, to), Vec::new());
    converter.set_on_error(OnError::Skip);
    pump(&mut converter, text, &mut converted).expect("nothing stops it");
    converted
}

/// Passes all of `input` through `stream`, and finishes it. Everything before a data error is written.
pub fn pump(stream: &mut impl Stream, input: impl Read, output: &mut dyn Write) -> Result<()> {
    let mut buffer = vec![0; 256 << 10];
    chunks(input, |mut chunk| {
        drain(&mut buffer, output, |dst| {
            let progress = stream.feed(chunk, dst);
            chunk = &chunk[progress.consumed..];
            progress
        })
    })?;
    drain(&mut buffer, output, |dst| stream.end(dst))
}

/// Repeats a call until its output fits.
fn drain(buffer: &mut [u8], output: &mut dyn Write, mut call: impl FnMut(&mut [u8]) -> Progress) -> Result<()> {
    loop {
        let Progress { written, result, .. } = call(buffer);
        output.write_all(&buffer[..written])?;
        if !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutputFull) {
            // The next read may wait for a long time, as behind `tail -f`.
            output.flush()?;
            return Ok(result?);
        }
    }
}
