//! Every encoding of the web beside encoding_rs, on arbitrary bytes.

use crate::support::seeded;
use crate::{converter, named, whole};
use charwire::{Encoding, OnError};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;

/// Those whose name in a browser is their own.
static WEB: LazyLock<Vec<(Encoding, &encoding_rs::Encoding)>> = LazyLock::new(|| {
    let in_both =
        |ours: Encoding| Some((ours, encoding_rs::Encoding::for_label_no_replacement(ours.name().as_bytes())?));
    Encoding::all().filter_map(in_both).filter(|(ours, theirs)| named(theirs.name()) == *ours).collect()
});

/// Noise, with the bytes that lead, trail and shift more common than chance would have them.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let escapes: &[&[u8]] =
        &[b"\x1B$B", b"\x1B(B", b"\x1B(J", b"\x1B(I", b"\x1B$@", b"\x8F", b"\x8E", b"\xD8", b"\xDC"];
    let piece = prop_oneof![
        vec(any::<u8>(), 1..4),
        vec(0xA1..=0xFEu8, 2..40),
        vec(0x21..=0x7Eu8, 2..80),
        (0x81..=0xFEu8, b'0'..=b'9').prop_map(|(lead, digit)| vec![lead, digit]),
        select(escapes).prop_map(<[u8]>::to_vec),
    ];
    vec(piece, 0..10).prop_map(|pieces| pieces.concat())
}

#[test]
fn all_are_there() {
    assert_eq!(WEB.len(), 39);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn text_and_faults_are_read_alike(bytes in bytes()) {
        for &(ours, theirs) in WEB.iter() {
            let mut reader = converter(ours, Encoding::UTF_8, OnError::Replace);
            reader.set_keep_bom(true);
            let (expected, has_faults) = theirs.decode_without_bom_handling(&bytes);
            // Ours reads more, as mail needs, and recovers otherwise.
            if ours != Encoding::ISO_2022_JP || !has_faults {
                let text = String::from_utf8(whole(&mut reader, &bytes).output).unwrap();
                prop_assert_eq!(text, expected, "{}", ours);
            }
        }
    }

    #[test]
    fn what_both_write_is_written_alike(bytes in bytes()) {
        for &(ours, theirs) in WEB.iter().filter(|(_, theirs)| theirs.output_encoding() == *theirs) {
            // The standard writes the first two as ASCII, and the rest with codes outside the set that Big5 keeps to.
            let is_shared = |c: &char| !matches!(c, '¥' | '‾' | '仝') && crate::encode(ours, c).is_some()
                && !theirs.encode(&c.to_string()).2;
            let text: String = theirs.decode_without_bom_handling(&bytes).0.chars().filter(is_shared).collect();
            let mut writer = converter(Encoding::UTF_8, ours, OnError::Stop);
            writer.set_keep_bom(true);
            prop_assert_eq!(whole(&mut writer, text.as_bytes()).output, &*theirs.encode(&text).0, "{}", ours);
        }
    }
}
