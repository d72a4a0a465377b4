//! What holds for every encoding, as source and as target.

use crate::stream::{chunked, whole};
use crate::{Case, POLICIES, convert, on_back_end};
use charwire::{Converter, Encoding, OnError};
use std::sync::LazyLock;

const UTF_8: Encoding = Encoding::UTF_8;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    SingleByte,
    MultiByte,
    Shifting,
    Unicode,
}

impl Family {
    fn of(encoding: Encoding) -> Self {
        let is = |starts: &[&str]| starts.iter().any(|start| encoding.name().starts_with(start));
        match () {
            _ if is(&["ISO-2022", "HZ", "UTF-7", "CP5022", "IBM93", "MARC", "ANSEL"]) => Self::Shifting,
            _ if is(&["UTF", "UCS", "CESU", "MUTF", "ISO-10646"]) => Self::Unicode,
            _ if convert(UTF_8, encoding, OnError::Skip, "中".as_bytes()).output.is_empty() => Self::SingleByte,
            _ => Self::MultiByte,
        }
    }

    pub fn check(self, data: &[u8]) {
        static MEMBERS: LazyLock<Vec<(Family, Encoding)>> =
            LazyLock::new(|| Encoding::all().map(|encoding| (Family::of(encoding), encoding)).collect());
        let members = Vec::from_iter(MEMBERS.iter().filter(|member| member.0 == self).map(|member| member.1));
        let mut case = Case::new(data);
        let (encoding, other) = (case.pick(&members), case.optional_encoding().unwrap_or(UTF_8));
        let bytes = case.bytes(6000);
        match case.number() % 3 {
            0 => converts(&mut case, encoding, other, &bytes),
            1 => converts(&mut case, other, encoding, &bytes),
            _ => comes_back(encoding, &bytes),
        }
    }
}

fn converts(case: &mut Case, from: Encoding, to: Encoding, input: &[u8]) {
    let (mut converter, [keep_bom, write_bom, ..]) = (Converter::new(from, to), case.flags());
    converter.set_on_error(case.pick(&POLICIES));
    converter.set_keep_bom(keep_bom);
    converter.set_write_bom(write_bom);
    let expected = (whole(&mut converter, input), converter.counts());
    assert_eq!((chunked(&mut converter, input, case.size(), case.size()), converter.counts()), expected);
    for rank in [1, usize::MAX] {
        assert_eq!((on_back_end(rank, || whole(&mut converter, input)), converter.counts()), expected);
    }

    let (outcome, counts) = expected;
    assert_eq!(convert(to, UTF_8, OnError::Stop, &outcome.output).errors, [], "{from} to {to}");
    converter.set_on_error(OnError::Stop);
    let told = outcome.errors.len() as u64 + counts.replaced + counts.skipped + counts.escaped;
    assert_eq!(told, whole(&mut converter, input).errors.len() as u64, "{from} to {to}");
}

/// Whatever an encoding reads, and can write, comes back.
fn comes_back(encoding: Encoding, bytes: &[u8]) {
    let read = |bytes: &[u8]| convert(encoding, UTF_8, OnError::Skip, bytes);
    // The letter keeps U+FEFF from passing for a BOM.
    let write = |text: &[u8]| convert(UTF_8, encoding, OnError::Stop, &[b"a", text].concat());
    let text = read(bytes).output;
    // Some of ISO-2022-JP's kin read these from a set that they do not write, and write their full-width twins.
    let has_twin = str::from_utf8(&text).unwrap().contains(|c| matches!(c, '¥' | '‾' | '\u{FF61}'..='\u{FF9F}'));
    let may_widen = has_twin && ["CP50220", "ISO-2022-JP-3", "ISO-2022-JP-2004"].contains(&encoding.name());
    let written = write(&text);
    let back = read(&written.output);
    assert_eq!(back.errors, []);
    // MARC-8's ties are read as a whole, and where their second half stands is not kept.
    let has_tie = str::from_utf8(&text).unwrap().contains(['\u{FE21}', '\u{FE23}']);
    if written.errors.is_empty() && !may_widen && !(has_tie && ["MARC-8", "ANSEL"].contains(&encoding.name())) {
        assert_eq!(String::from_utf8_lossy(&back.output[1..]), String::from_utf8_lossy(&text), "{encoding}");
    }
}
