//! The kernels of every back end that this CPU can run give what their portable twins give.

use super::{Backend, Kind, Unit, portable};
use crate::encoding::Form;
use crate::{Converter, Encoding, OnError};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::fmt::Debug;

type Kernel<'a, From, To> = &'a dyn Fn(&[From], &mut [To]) -> (usize, usize);

fn agree<From, To: Copy + Default + PartialEq + Debug>(src: &[From], room: usize, kernels: [Kernel<From, To>; 2]) {
    // Also from past each stop, so that one early error does not leave the rest untested.
    let mut rest = src;
    while !rest.is_empty() {
        let [chosen, twin] = kernels.map(|kernel| {
            let mut dst = vec![To::default(); room];
            let (read, written) = kernel(rest, &mut dst);
            (read, dst[..written].to_vec())
        });
        assert_eq!(chosen, twin);
        rest = rest.get(twin.0 + 1..).unwrap_or_default();
    }
}

/// Runs of characters from one range, as text has them.
fn text() -> impl Strategy<Value = String> {
    let ranges = [
        '\0'..='\x7F',
        ' '..='\u{17F}',
        '\u{390}'..='\u{45F}',
        '\u{7F0}'..='\u{80F}',
        '\u{3000}'..='\u{30FF}',
        '\u{4E00}'..='\u{9FFF}',
        '\u{AC00}'..='\u{E0FF}',
        '\u{FF00}'..='\u{10010}',
    ];
    let run = (0..ranges.len(), prop_oneof![1..4usize, 1..150usize]);
    vec(
        run.prop_flat_map(move |(range, length)| vec(prop::char::ranges(vec![ranges[range].clone()].into()), length)),
        0..16,
    )
    .prop_map(|runs| runs.concat().into_iter().collect())
}

fn damaged(text: &str, to: Encoding, damage: &[(prop::sample::Index, u8)]) -> Vec<u8> {
    let (mut converter, mut bytes) = (Converter::new(Encoding::UTF_8, to), Vec::new());
    converter.set_on_error(OnError::Skip);
    converter.append(text.as_bytes(), &mut bytes).unwrap();
    bytes.push(0);
    damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes
}

fn check(encoding: Encoding, bytes: &[u8], units: &[Unit], room: usize) {
    macro_rules! both_ways {
        ($read:ident, $write:ident $(, $table:ident)?) => {
            for on in Backend::all().filter(|backend| backend.kind() != Kind::Portable) {
                agree(bytes, room, [&|s, d| on.$read($($table,)? s, d), &|s, d| portable::$read($($table,)? s, d)]);
                agree(units, room, [&|s, d| on.$write($($table,)? s, d), &|s, d| portable::$write($($table,)? s, d)]);
            }
        };
    }
    match encoding.form() {
        Form::Utf8 => both_ways!(utf8_to_units, units_to_utf8),
        Form::Page(page) => both_ways!(page_to_units, units_to_page, page),
        Form::MultiByte(set) => both_ways!(multi_byte_to_units, units_to_multi_byte, set),
        _ => {}
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn on_damaged_text(text in text(), damage in vec(any::<(prop::sample::Index, u8)>(), 0..4), room in prop_oneof![0..300usize, Just(4000)]) {
        for encoding in Encoding::all() {
            let (mut converter, mut held) = (Converter::new(encoding, Encoding::UTF_16LE), Vec::new());
            let bytes = damaged(&text, encoding, &damage);
            converter.set_on_error(OnError::Replace);
            converter.append(&bytes, &mut held).unwrap();
            let units = held.as_chunks_mut().0;
            if let Some((at, byte)) = damage.first().filter(|_| !units.is_empty()) {
                at.get_mut(units)[1] = *byte;
            }
            check(encoding, &bytes, units, room);
        }
    }
}

#[test]
fn on_every_pair_of_bytes_and_every_unit() {
    for encoding in [Encoding::UTF_8, Encoding::SHIFT_JIS, Encoding::GB18030, Encoding::WINDOWS_1252] {
        for value in 0..=u16::MAX {
            // At each place in a block and across its end, as the value changes.
            let (at, mut bytes, mut units) = (usize::from(value % 67), [b'a'; 136], [[b'a', 0]; 72]);
            bytes[at..at + 2].copy_from_slice(&value.to_be_bytes());
            bytes[at + 2] = if value & 0xF000 == 0xE000 { 0x80 } else { b'a' };
            units[at] = value.to_le_bytes();
            check(encoding, &bytes, &units, 300);
        }
    }
}
