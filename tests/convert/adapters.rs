//! Conversion in one call, and as `io::Read` and `io::Write`.

use crate::{converter, encode};
use charwire::{
    AutoConverter, Converter, ConvertingReader, ConvertingWriter, Encoding, Error, ErrorKind, Hints, OnError,
};
use std::io::{self, Read, Write};

/// Moves a few bytes a call, and fails every third call in a way that passes.
struct Unsteady<T>(T, usize);

impl<T> Unsteady<T> {
    fn allowance(&mut self, wanted: usize) -> io::Result<usize> {
        self.1 += 1;
        if self.1.is_multiple_of(3) { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(wanted.min(self.1 % 7 + 1)) }
    }
}

impl<R: Read> Read for Unsteady<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.allowance(buffer.len()).and_then(|length| self.0.read(&mut buffer[..length]))
    }
}

impl<W: Write> Write for Unsteady<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.allowance(bytes.len()).and_then(|length| self.0.write(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn patiently<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            result => return result,
        }
    }
}

fn fault(error: io::Error) -> (ErrorKind, u64) {
    assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    let error: Error = error.downcast().unwrap();
    (error.kind(), error.span().unwrap().start)
}

#[test]
fn one_call_is_a_stream_of_its_own() {
    let mut converter = converter(Encoding::UTF_8, Encoding::ISO_2022_JP, OnError::Replace);
    for _ in 0..2 {
        assert_eq!(converter.convert_all("駅😀駅".as_bytes()).unwrap(), b"\x1B$B1X\x1B(B?\x1B$B1X\x1B(B");
        assert_eq!(converter.counts().replaced, 1);
    }
    let error = Converter::new(Encoding::UTF_8, Encoding::UTF_16).convert_all(b"ab\xC3").unwrap_err();
    assert_eq!((error.kind(), error.span()), (ErrorKind::Truncated, Some(2..3)));
}

#[test]
fn nothing_is_lost_to_short_or_failing_calls() {
    let text = "駅 and ¥ 駅".repeat(3000);
    let bytes = encode(Encoding::ISO_2022_JP, &text).unwrap();
    for room in [1, 5, 100_000] {
        let converter = Converter::new(Encoding::ISO_2022_JP, Encoding::UTF_8);
        let (mut reader, mut buffer) = (ConvertingReader::new(Unsteady(&bytes[..], 0), converter), vec![0; room]);
        let mut read = Vec::new();
        while let length @ 1.. = patiently(|| reader.read(&mut buffer)).unwrap() {
            read.extend(&buffer[..length]);
        }
        assert!(text.as_bytes() == read as Vec<u8>);

        let converter = Converter::new(Encoding::UTF_8, Encoding::ISO_2022_JP);
        let (mut writer, mut rest) = (ConvertingWriter::new(Unsteady(Vec::new(), 0), converter), text.as_bytes());
        while !rest.is_empty() {
            rest = &rest[patiently(|| writer.write(&rest[..room.min(rest.len())])).unwrap()..];
        }
        patiently(|| writer.finish()).unwrap();
        assert!(writer.into_inner().0 == bytes);
    }
}

#[test]
fn a_reader_reports_faults_in_order_and_goes_on() {
    let mut reader = ConvertingReader::new(&b"a\xFFb\xC3"[..], Converter::new(Encoding::UTF_8, Encoding::UTF_8));
    let mut text = Vec::new();
    assert_eq!((fault(reader.read_to_end(&mut text).unwrap_err()), text.len()), ((ErrorKind::Malformed, 1), 1));
    assert_eq!((fault(reader.read_to_end(&mut text).unwrap_err()), text.len()), ((ErrorKind::Truncated, 3), 2));
    assert_eq!(reader.read_to_end(&mut text).unwrap(), 0);
}

#[test]
fn a_writer_reports_faults_by_the_end() {
    let mut writer = ConvertingWriter::new(Vec::new(), Converter::new(Encoding::UTF_8, Encoding::US_ASCII));
    writer.write_all("aé".as_bytes()).unwrap();
    assert_eq!(fault(writer.flush().unwrap_err()), (ErrorKind::Unmappable, 1));
    writer.write_all(b"b\xC3").unwrap();
    assert_eq!(fault(writer.finish().unwrap_err()), (ErrorKind::Truncated, 4));
    writer.finish().unwrap();
    assert_eq!(writer.write(b"c").unwrap_err().kind(), io::ErrorKind::InvalidInput);
    assert_eq!(writer.into_inner(), b"ab");
}

#[test]
fn both_can_detect_their_source() {
    let text = "今日は駅の近くで友達と昼ご飯を食べました。";
    let bytes = encode(Encoding::SHIFT_JIS, text).unwrap();
    let detecting = || AutoConverter::new(&Hints::default(), Encoding::UTF_8).unwrap();
    assert_eq!(io::read_to_string(ConvertingReader::new(&bytes[..], detecting())).unwrap(), text);
    let mut writer = ConvertingWriter::new(Vec::new(), detecting());
    writer.write_all(&bytes).and_then(|()| writer.finish()).unwrap();
    assert_eq!(writer.into_inner(), text.as_bytes());
}
