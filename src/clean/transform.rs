//! The steps that decoded text goes through: references, repairs, controls, and the form that the caller asked for.

use super::adapter::Adapter;
use super::controls::ControlFilter;
use super::decode::Decoder;
use super::draft::Draft;
use super::options::{CleanOptions, Controls};
use super::references;
use super::repair::Repairer;
use crate::simd::vectorised;

pub struct Transformer {
    repairer: Repairer,
    pub controls: ControlFilter,
    pub adapter: Adapter,
}

impl Transformer {
    pub fn new(options: &CleanOptions) -> Self {
        Self { repairer: Repairer::default(), controls: ControlFilter::default(), adapter: Adapter::new(options) }
    }

    pub fn reset(&mut self, options: &CleanOptions) {
        self.controls = ControlFilter::default();
        self.adapter.reset(options);
    }

    /// Runs the steps before the adapter's. `next_line` is for the controls.
    pub fn restore(&mut self, options: &CleanOptions, draft: &mut Draft, decoder: Option<&Decoder>, next_line: &[u8]) {
        if options.decode_references {
            draft.edit(references::decode);
        }
        if options.repair {
            let read = draft.read();
            self.repairer.repair(options, draft, decoder.into_iter().flat_map(|decoder| decoder.runs(read)));
        }
        if first_mark(options, draft.text()).is_some() {
            draft.edit(|text, editor| self.controls.apply(options, text, next_line, editor));
        }
    }
}

/// The first place where text with no accidents may still need a step: a control, a BOM, a reference or the shift of HZ.
pub fn first_mark(options: &CleanOptions, text: &str) -> Option<usize> {
    let is_idle =
        options.controls == Controls::Keep && !options.repair && !options.decode_references && options.source.is_some();
    if is_idle { None } else { find_mark(text, options.decode_references) }
}

pub fn find_mark(text: &str, has_references: bool) -> Option<usize> {
    const BLOCK: usize = 32;
    let reference = if has_references { b'&' } else { 0 };
    let is_mark = |byte: u8, next: u8| {
        let is_control = ((byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r')) | (byte == 0x7F);
        let is_pair =
            ((byte == 0xC2) & (next < 0xA0)) | ((byte == 0xEF) & (next == 0xBB)) | ((byte == b'~') & (next == b'{'));
        is_control | is_pair | (byte == reference)
    };
    let (bytes, mut at) = (text.as_bytes(), 0);
    if bytes.len() > BLOCK {
        vectorised(
            #[inline(always)]
            || {
                while let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 1 }>()
                    && !(0..BLOCK).fold(false, |any, at| any | is_mark(block[at], block[at + 1]))
                {
                    at += BLOCK;
                }
            },
        );
    }
    (at..bytes.len()).find(|&at| is_mark(bytes[at], bytes.get(at + 1).copied().unwrap_or(0)))
}
