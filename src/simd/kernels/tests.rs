//! The kernels of every back end that this CPU can run give what their portable twins give.

use super::*;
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

/// What a shortcut writes is what the way through UTF-16 makes of the bytes that it read.
fn is_a_start(src: &[u8], room: usize, shortcut: Kernel<u8, u8>, read: Kernel<u8, Unit>, write: Kernel<Unit, u8>) {
    let mut rest = src;
    while !rest.is_empty() {
        let mut dst = vec![0; room];
        let (length, written) = shortcut(rest, &mut dst);
        let (mut units, mut expected) = (vec![[0; 2]; length], vec![0; 3 * length]);
        let (decoded, count) = read(&rest[..length], &mut units);
        assert_eq!((decoded, write(&units[..count], &mut expected)), (length, (count, written)));
        assert_eq!(dst[..written], expected[..written]);
        rest = rest.get(length + 50..).unwrap_or_default();
    }
}

/// Runs of characters from one range, as text has them.
fn text() -> impl Strategy<Value = String> {
    let ranges = [
        '\0'..='\x7F',
        ' '..='\u{83}',
        'a'..='z',
        ' '..='\u{17F}',
        '\u{390}'..='\u{45F}',
        '\u{7F0}'..='\u{80F}',
        '\u{3000}'..='\u{30FF}',
        '\u{4E00}'..='\u{9FFF}',
        '\u{AC00}'..='\u{E0FF}',
        '\u{FF00}'..='\u{10010}',
        '\u{2000}'..='\u{203F}',
        '\u{10000}'..='\u{10FFFF}',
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
        Form::Page(page) => {
            both_ways!(page_to_units, units_to_page, page);
            let mut utf8 = vec![0; 3 * units.len()];
            let length = portable::units_to_utf8(units, &mut utf8).1;
            utf8.truncate(length);
            // The page's own bytes are damaged UTF-8.
            utf8.extend(bytes);
            for backend in Backend::all() {
                is_a_start(
                    bytes,
                    room,
                    &|s, d| on!(backend, page_to_utf8(page, s, d)),
                    &|s, d| portable::page_to_units(page, s, d),
                    &portable::units_to_utf8,
                );
                is_a_start(
                    &utf8,
                    room,
                    &|s, d| on!(backend, utf8_to_page(page, s, d)),
                    &portable::utf8_to_units,
                    &|s, d| portable::units_to_page(page, s, d),
                );
            }
        }
        Form::MultiByte(set) => both_ways!(multi_byte_to_units, units_to_multi_byte, set),
        _ => {}
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn on_damaged_text(text in text(), damage in vec(any::<(prop::sample::Index, u8)>(), 0..4), room in prop_oneof![0..600usize, Just(4000)]) {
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
    for encoding in
        [Encoding::UTF_8, Encoding::SHIFT_JIS, Encoding::GB18030, Encoding::WINDOWS_1252, Encoding::named("IBM037")]
    {
        for value in 0..=u16::MAX {
            // At each place in a block and across its end, as the value changes.
            let (at, mut bytes, mut units) = (usize::from(value % 67), [b'a'; 200], [[b'a', 0]; 200]);
            bytes[at..at + 2].copy_from_slice(&value.to_be_bytes());
            // As many continuations as a lead of UTF-8 calls for, and the other half of a surrogate pair.
            bytes[at + 2..][..(value.leading_ones() as usize).clamp(2, 4) - 2].fill(0x80);
            units[at + 1] = if value & 0xFC01 == 0xD800 { [0x35, 0xDE] } else { units[0] };
            units[at] = value.to_le_bytes();
            check(encoding, &bytes, &units, 600);
        }
    }
}
