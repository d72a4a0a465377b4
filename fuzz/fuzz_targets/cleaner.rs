//! The cleaner with any options, and its map files.
#![no_main]

use charwire::{Change, CleanOptions, Cleaner, Controls, FileFormat, LineEnds, Normalization, Repertoire, clean};
use charwire::{Converter, Encoding, ErrorKind, OnError};
use charwire_fuzz::stream::{chunked, whole};
use charwire_fuzz::{Case, POLICIES, portably};
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use std::sync::mpsc;

fn options(case: &mut Case, input: &[u8]) -> CleanOptions {
    use FileFormat::*;
    let mut options = CleanOptions::default();
    let (has_map, is_german, is_map);
    [options.repair, options.decode_references, has_map, is_german, is_map, ..] = case.flags();
    (options.source, options.hints) = (case.optional_encoding(), case.hints());
    options.controls = case.pick(&[Controls::Drop, Controls::Keep, Controls::Space, Controls::Stray]);
    options.normalization = case.pick(&[None, Some(Normalization::Nfc), Some(Normalization::Nfkc)]);
    options.line_ends = case.pick(&[None, Some(LineEnds::Lf), Some(LineEnds::CrLf)]);
    options.repertoire = case.pick(&[Repertoire::Unicode, Repertoire::Ascii, Repertoire::Entities]);
    options.format = case.pick(&[None, Some(Csv), Some(Tsv), Some(Xml), Some(Json)]);
    options.on_error = case.pick(&POLICIES);
    options.target = case.optional_encoding().unwrap_or(options.target);
    options.language = is_german.then(|| "de".into());
    if has_map {
        options.substitutions.load("é\t\"é\",<\nab\t\n".as_bytes()).unwrap();
    }
    if is_map && let Err(error) = options.substitutions.load(&input[..input.len().min(200)]) {
        assert!(error.line <= input.len() as u64);
    }
    options
}

fn is_unusable(char: char) -> bool {
    matches!(
        CodePointMapData::<GeneralCategory>::new().get(char),
        GeneralCategory::Unassigned | GeneralCategory::PrivateUse
    )
}

/// The input as valid text that was misread, and perhaps lost some bytes by it.
fn misread(input: &[u8], page: Encoding) -> Vec<u8> {
    let mut converter = Converter::new(page, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    converter.convert_all(input).unwrap()
}

fn by_default(input: &[u8]) {
    assert_eq!(clean(input), Cleaner::new(CleanOptions::default()).clean_all(input));
    let text = match clean(input) {
        Err(error) if error.kind() == ErrorKind::NotText => return,
        text => text.unwrap(),
    };
    assert!(!text.contains(|c: char| matches!(c, '\u{80}'..='\u{9F}' | '\u{FEFF}')), "{text:?}");
    if let Ok(valid) = str::from_utf8(input) {
        let made = text.chars().find(|&char| is_unusable(char) && !valid.contains(char));
        assert!(made.is_none(), "{made:?} in {text:?} from {valid:?}");
    }
}

/// Neither a flush after each part nor the parts as values of a column can fail, but for a data error that was asked for.
fn in_parts(options: &CleanOptions, input: &[u8], size: usize) {
    let mut options = options.clone();
    options.on_error = OnError::Replace;
    let (mut cleaner, mut room) = (Cleaner::new(options), vec![0; 64 * input.len() + 1024]);
    let parts = input.chunks(size.max(input.len() / 16).max(1));
    for part in parts.clone() {
        cleaner.clean(part, &mut room).result.and(cleaner.flush(&mut room).result).unwrap();
    }
    cleaner.finish(&mut room).result.unwrap();
    let values = cleaner.clean_many(parts.clone()).unwrap();
    assert_eq!(values.len(), parts.len());
    for (value, part) in values.iter().zip(parts) {
        assert!((0.0..=1.0).contains(&value.confidence) && value.is_changed == (value.text.as_bytes() != part));
    }
}

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let input = case.bytes(20_000);
    match case.number() % 4 {
        0 => return by_default(&input),
        1 => return by_default(&misread(&input, case.optional_encoding().unwrap_or(Encoding::UTF_8))),
        _ => {}
    }
    let mut options = options(&mut case, &input);
    // Binary data would end the stream.
    options.hints.set_fallback(Some(Encoding::WINDOWS_1252));
    in_parts(&options, &input, case.size());
    let mut cleaner = Cleaner::new(options.clone());
    let expected = whole(&mut cleaner, &input);
    let mut reader = Converter::new(options.target, Encoding::UTF_8);
    reader.set_keep_bom(true);
    let text = String::from_utf8(whole(&mut reader, &expected.output).output).unwrap();
    assert!(options.repertoire == Repertoire::Unicode || text.trim_start_matches('\u{FEFF}').is_ascii(), "{text:?}");

    // Neither reuse, nor an observer, nor chunks, nor the CPU changes the result.
    let (sender, changes) = mpsc::channel();
    cleaner.reset();
    cleaner
        .set_observer(Some(Box::new(move |change: &Change| sender.send((change.offset, change.line)).unwrap())))
        .unwrap();
    assert_eq!(portably(|| chunked(&mut cleaner, &input, case.size(), case.size())), expected);
    let places = Vec::from_iter(changes.try_iter());
    assert!(places.is_sorted() && places.iter().all(|place| place.0 <= input.len() as u64), "{places:?}");
});
