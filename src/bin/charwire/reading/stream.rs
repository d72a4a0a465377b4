//! Drives a streaming object of the library from an input to a writer.

use super::live::Pause;
use anyhow::Result;
use charwire::{AutoConverter, Cleaner, Converter, Encoding, ErrorKind, OnError, Progress};
use std::io::{self, Read, Write};

/// The streaming calls that the library's handles have in common.
pub trait Stream {
    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress;
    fn end(&mut self, dst: &mut [u8]) -> Progress;

    /// Writes what is held back, as far as the input so far allows.
    fn pause(&mut self, dst: &mut [u8]) -> Progress {
        self.feed(&[], dst)
    }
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
    fn pause(&mut self, dst: &mut [u8]) -> Progress {
        self.flush(dst)
    }

    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.convert(src, dst)
    }

    fn end(&mut self, dst: &mut [u8]) -> Progress {
        self.finish(dst)
    }
}

impl Stream for Cleaner {
    fn pause(&mut self, dst: &mut [u8]) -> Progress {
        self.flush(dst)
    }

    fn feed(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.clean(src, dst)
    }

    fn end(&mut self, dst: &mut [u8]) -> Progress {
        self.finish(dst)
    }
}

/// Hands `input` to `take` piece by piece as it arrives. An empty piece is a pause.
pub fn chunks(mut input: impl Read, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut buffer = [0; 64 << 10];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(size) => take(&buffer[..size])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.get_ref().is_some_and(|error| error.is::<Pause>()) => take(&[])?,
            Err(error) => return Err(error.into()),
        }
    }
}

/// Converts a short text, and leaves out what it cannot.
pub fn convert_all(text: &[u8], from: Encoding, to: Encoding) -> Vec<u8> {
    let mut converter = Converter::new(from, to);
    converter.set_on_error(OnError::Skip);
    converter.convert_all(text).unwrap_or_default()
}

/// The bytes of `text` inside a document, and so with no byte order mark of their own.
pub fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    // The first U+FEFF is dropped as the source's own.
    convert_all(format!("\u{FEFF}{text}").as_bytes(), Encoding::UTF_8, without_bom(encoding))
}

pub fn without_bom(encoding: Encoding) -> Encoding {
    match encoding {
        Encoding::UTF_16 => Encoding::UTF_16LE,
        Encoding::UTF_32 => Encoding::UTF_32LE,
        _ if encoding.name() == "UTF-8-SIG" => Encoding::UTF_8,
        other => other,
    }
}

/// Passes all of `input` through `stream`, and finishes it. Everything before a data error is written.
pub fn pump(stream: &mut impl Stream, input: impl Read, output: &mut dyn Write) -> Result<()> {
    let mut buffer = vec![0; 256 << 10];
    chunks(input, |mut chunk| {
        if chunk.is_empty() {
            return drain(&mut buffer, output, |dst| stream.pause(dst));
        }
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
