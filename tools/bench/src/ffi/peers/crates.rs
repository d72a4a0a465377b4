//! The peers that come as crates. None keeps a handle between inputs.

use crate::ffi::{Converter, Detector};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use compact_enc_det::DetectHints;
use encoding_rs::{DecoderResult, EncoderResult, Encoding, UTF_8, UTF_16LE, WINDOWS_1252};
use std::ffi::CStr;

struct Chardetng;

pub fn chardetng() -> Box<dyn Detector> {
    Box::new(Chardetng)
}

impl Detector for Chardetng {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        // It leaves BOMs to its caller.
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            return encoding.name();
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow).name()
    }
}

struct CompactEncDet {
    answer: String,
}

pub fn compact_enc_det() -> Box<dyn Detector> {
    Box::new(CompactEncDet { answer: String::new() })
}

impl Detector for CompactEncDet {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        let hints = DetectHints { ignore_7bit_mail_encodings: false, ..DetectHints::default() };
        self.answer = compact_enc_det::detect_encoding(bytes, hints).mime_name;
        &self.answer
    }
}

/// What a program without charwire does to get UTF-8: validate, else detect and convert.
pub fn glue(detector: &mut dyn Detector, bytes: &[u8]) -> Vec<u8> {
    if simdutf::validate_utf8(bytes) {
        return bytes.to_vec();
    }
    let encoding = Encoding::for_label(detector.detect(bytes).as_bytes()).unwrap_or(WINDOWS_1252);
    encoding.decode(bytes).0.into_owned().into_bytes()
}

enum EncodingRs {
    ToUtf8(&'static Encoding),
    ToUtf16(&'static Encoding),
    FromUtf8(&'static Encoding),
}

pub fn encoding_rs(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    Some(Box::new(match (Encoding::for_label(from.to_bytes())?, Encoding::for_label(to.to_bytes())?) {
        (from, to) if to == UTF_8 => EncodingRs::ToUtf8(from),
        (from, to) if to == UTF_16LE => EncodingRs::ToUtf16(from),
        (from, to) if from == UTF_8 => EncodingRs::FromUtf8(to),
        _ => return None,
    }))
}

impl Converter for EncodingRs {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize> {
        match self {
            Self::ToUtf8(from) => {
                let mut decoder = from.new_decoder_without_bom_handling();
                let (result, _, length) = decoder.decode_to_utf8_without_replacement(src, dst, true);
                (result == DecoderResult::InputEmpty).then_some(length)
            }
            Self::ToUtf16(from) => {
                let mut decoder = from.new_decoder_without_bom_handling();
                let (result, _, length) = decoder.decode_to_utf16_without_replacement(src, units(dst), true);
                (result == DecoderResult::InputEmpty).then_some(2 * length)
            }
            Self::FromUtf8(to) => {
                // Its encoder takes only valid text, so it is timed with its own validator.
                let text = UTF_8.decode_without_bom_handling_and_without_replacement(src)?;
                let (result, _, length) = to.new_encoder().encode_from_utf8_without_replacement(&text, dst, true);
                (result == EncoderResult::InputEmpty).then_some(length)
            }
        }
    }
}

enum Simdutf {
    ToUtf16,
    FromUtf16,
}

pub fn simdutf(from: &CStr, to: &CStr) -> Option<Box<dyn Converter>> {
    Some(Box::new(match (from.to_bytes(), to.to_bytes()) {
        (b"UTF-8", b"UTF-16LE") => Simdutf::ToUtf16,
        (b"UTF-16LE", b"UTF-8") => Simdutf::FromUtf16,
        _ => return None,
    }))
}

impl Converter for Simdutf {
    fn convert(&mut self, src: &[u8], dst: &mut [u8]) -> Option<usize> {
        assert!(dst.len() >= 2 * src.len() && src.as_ptr().cast::<u16>().is_aligned());
        // SAFETY: the units are aligned, and neither direction more than doubles the length.
        let length = unsafe {
            match self {
                Self::ToUtf16 => 2 * simdutf::convert_utf8_to_utf16le(src.as_ptr(), src.len(), units(dst).as_mut_ptr()),
                Self::FromUtf16 => {
                    simdutf::convert_utf16le_to_utf8(src.as_ptr().cast(), src.len() / 2, dst.as_mut_ptr())
                }
            }
        };
        (length > 0).then_some(length)
    }
}

fn units(bytes: &mut [u8]) -> &mut [u16] {
    // SAFETY: any two bytes are a u16.
    let (unaligned, units, _) = unsafe { bytes.align_to_mut() };
    assert!(unaligned.is_empty());
    units
}
