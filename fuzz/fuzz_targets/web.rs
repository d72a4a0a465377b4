//! Every encoding of the web reads any bytes as encoding_rs does.
#![no_main]

use charwire::{Converter, Encoding, OnError};
use charwire_fuzz::Case;
use std::sync::LazyLock;

static WEB: LazyLock<Vec<(Encoding, &encoding_rs::Encoding)>> = LazyLock::new(|| {
    let theirs = |ours: Encoding| encoding_rs::Encoding::for_label_no_replacement(ours.name().as_bytes());
    let pairs = Encoding::all().filter_map(|ours| Some((ours, theirs(ours)?)));
    pairs.filter(|(ours, theirs)| Encoding::for_name(theirs.name()) == Some(*ours)).collect()
});

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let ((ours, theirs), bytes) = (case.pick(&WEB), case.bytes(6000));
    let (expected, has_faults) = theirs.decode_without_bom_handling(&bytes);
    let mut converter = Converter::new(ours, Encoding::UTF_8);
    converter.set_on_error(OnError::Replace);
    converter.set_keep_bom(true);
    let text = String::from_utf8(converter.convert_all(&bytes).unwrap()).unwrap();
    // Ours reads more of ISO-2022-JP, as mail needs, and recovers otherwise.
    if ours != Encoding::ISO_2022_JP || !has_faults {
        assert_eq!((&*text, converter.counts().replaced > 0), (&*expected, has_faults), "{ours}");
    }
});
