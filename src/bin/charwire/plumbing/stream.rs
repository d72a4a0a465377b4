//! Drives a streaming object of the library from an input to a writer.

use super::Input;
use anyhow::Result;
use charwire::{AutoConverter, Converter, ErrorKind, Progress};
use std::io::Write;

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

/// Passes all of `input` through `stream`, and finishes it. Everything before a data error is written.
pub fn pump(stream: &mut impl Stream, input: &mut Input, output: &mut impl Write) -> Result<()> {
    let mut buffer = vec![0; 256 << 10];
    input.chunks(u64::MAX, |mut chunk| {
        drain(&mut buffer, output, |dst| {
            let progress = stream.feed(chunk, dst);
            chunk = &chunk[progress.consumed..];
            progress
        })
    })?;
    drain(&mut buffer, output, |dst| stream.end(dst))
}

/// Repeats a call until its output fits.
fn drain(buffer: &mut [u8], output: &mut impl Write, mut call: impl FnMut(&mut [u8]) -> Progress) -> Result<()> {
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
