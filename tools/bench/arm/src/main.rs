//! Converts a file so many times, and prints the result. `run` starts it.

use charwire::{Converter, Encoding};
use std::hint::black_box;
use std::io::{self, Write};
use std::{env, fs};

fn with_charwire(from: &str, to: &str, src: &[u8], dst: &mut [u8]) -> Option<usize> {
    let mut converter = Converter::new(Encoding::for_name(from)?, Encoding::for_name(to)?);
    let body = converter.convert(src, dst);
    let tail = converter.finish(&mut dst[body.written..]);
    body.result.and(tail.result).ok().map(|()| body.written + tail.written)
}

fn with_encoding_rs(from: &str, to: &str, src: &[u8], dst: &mut [u8]) -> Option<usize> {
    let [from, to] = [from, to].map(|name| encoding_rs::Encoding::for_label(name.as_bytes()));
    if to? == encoding_rs::UTF_8 {
        return Some(from?.new_decoder_without_bom_handling().decode_to_utf8_without_replacement(src, dst, true).2);
    }
    // Its encoder takes only valid text, so it is counted with its own validator.
    let text = from?.decode_without_bom_handling_and_without_replacement(src)?;
    Some(to?.new_encoder().encode_from_utf8_without_replacement(&text, dst, true).2)
}

fn main() -> io::Result<()> {
    let [library, from, to, file, times] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err(io::Error::other("usage: charwire-count charwire|encoding_rs FROM TO FILE TIMES"));
    };
    let convert = if library == "charwire" { with_charwire } else { with_encoding_rs };
    let (src, mut length) = (fs::read(file)?, 0);
    let mut dst = vec![0; 4 * src.len() + 64];
    for _ in 0..times.parse().map_err(io::Error::other)? {
        length = convert(from, to, black_box(&src), &mut dst).ok_or(io::Error::other("cannot convert"))?;
    }
    io::stdout().write_all(&dst[..length])
}
